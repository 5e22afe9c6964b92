"""Phrases for the small records: amounts, modifiers, costs, aims and durations."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.barriers import ATTACKING, ENTERING, LEAVING, REACHING, SEEING
from bot.model.narration import listing, plural
from bot.model.stats import ABILITIES
from bot.model.terms import Aim, Amount, Cost, Damage, Defence, Lasting, Modifier, Pool, RunUp
from bot.rules.common.registered_words import provided, quantity_text, when_text

GROWTH = "at levels 5, 11 and 17"
_FAR = 1000  # feet: past the edge of any map
_UNITS = ((14_400, "day"), (600, "hour"), (10, "minute"), (1, "round"))
_ROLLS = {
    "ac": "AC",
    "attack": "attack rolls",
    "attacked": "attack rolls against it",
    "check": "ability checks",
    "max hp": "its hit point maximum",
    "threat": "the lowest roll that is a critical hit",
}
_WAYS = {
    SEEING: "sight",
    ATTACKING: "attacks across it",
    REACHING: "attacks and spells across it",
    ENTERING: "a creature coming in",
    LEAVING: "a creature going out",
}
_REFILLS = {"any turn": "a turn", "own turn": "a round", "short rest": "a short rest", "long rest": "a day"}


def sentence(clause: str) -> str:
    if not clause:
        return ""
    return clause[0].upper() + clause[1:] + ("" if clause.endswith((".", "!", "?")) else ".")


def roll_name(key: str) -> str:
    """Makes "str save|dex save" into "Strength save or Dexterity save"."""
    return " or ".join(" ".join(ABILITIES.get(word, word) for word in one.split()) for one in key.split("|"))


def _sum(first: str, plus: tuple[str, ...]) -> str:
    parts = [first] if first not in ("", "0") else []
    return " + ".join([*parts, *map(quantity_text, plus)]).replace("+ minus ", "- ") or "0"


def per_slot_text(more: object, every: int = 1) -> str:
    return f"+{more} for each " + ("higher slot level" if every == 1 else f"{every} higher slot levels")


def amount_text(amount: Amount | Damage, unit: str = "") -> str:
    scaling = [per_slot_text(amount.per_slot, amount.every)] if amount.per_slot else []
    if amount.grows:
        scaling.append(f"+{amount.dice} {GROWTH}")
    text = f"{_sum(amount.dice, amount.plus)} {unit}".strip()
    return f"{text} ({', '.join(scaling)})" if scaling else text


def damage_text(damage: tuple[Damage, ...]) -> str:
    return " plus ".join(provided(amount_text(part, f"{part.type} damage".strip()), part.when) for part in damage)


def dc_text(dc: int, plus: tuple[str, ...] = ()) -> str:
    return f"DC {_sum(str(dc), plus)} " if dc or plus else ""


def defence_text(defence: Defence) -> str:
    harm = "all damage" if defence.against == "all" else defence.against
    text = {"resist": "resists", "immune": "is immune to", "vulnerable": "is vulnerable to"}[defence.kind] + f" {harm}"
    if defence.amount:
        text += f" by {defence.amount}"
    return f"{text} unless it is {' or '.join(defence.unless)}" if defence.unless else text


def defences_text(defences: Sequence[Defence]) -> list[str]:
    """Those that differ only in their harm are said together: "resists fire and cold"."""
    alike: dict[Defence, list[str]] = {}
    for defence in defences:
        alike.setdefault(replace(defence, against=""), []).append(defence.against)
    return [defence_text(replace(defence, against=listing(harms, most=20))) for defence, harms in alike.items()]


def _selected(key: str) -> str:
    return _ROLLS.get(key) or _WAYS.get(key) or roll_name(key) + ("s" if key.endswith(("save", "check")) else "")


def modifier_text(modifier: Modifier, rolls: str = "") -> str:
    rolls = rolls or listing([*map(_selected, modifier.to)])
    figure = " + ".join(part for part in (modifier.dice, str(modifier.amount or "")) if part)
    figure = f"{_sum(figure, modifier.plus)} {modifier.type}".strip()
    changes = []
    if modifier.to == ("damage die",):
        return provided(f"the weapon's die is {figure}", modifier.when)
    if modifier.fails and modifier.to[0] in _WAYS:
        changes.append(f"it stops {rolls}")
    elif modifier.fails:
        changes.append(f"fails {rolls}")
    if modifier.edge:
        changes.append(f"{modifier.edge} on {rolls}")
    if modifier.times != 1:
        factor = {0: "is 0", 0.5: "is halved", 2: "is doubled"}.get(modifier.times, f"×{modifier.times:g}")
        changes.append(f"{rolls} {factor}")
    if modifier.is_floor:
        changes.append(f"{rolls} is at least {figure}")
    elif modifier.amount or modifier.dice or modifier.plus:
        changes.append(f"{figure if figure.startswith('-') else '+' + figure} to {rolls}")
    return provided(" and ".join(changes) + (", once" if modifier.once else ""), modifier.when)


def pool_text(pool: Pool) -> str:
    if pool.refills == "recharge":
        return "recharge 6" if pool.recharge == 6 else f"recharge {pool.recharge}–6"
    return f"{_sum(str(pool.size), pool.plus)} {_REFILLS.get(pool.refills, 'in all')}"


def cost_text(cost: Cost, name: str = "") -> str:
    """`name` is the ability's, so that a pool of its own goes unnamed."""
    parts = {"nothing": [], "attack": ["in place of an attack"]}.get(cost.takes, [cost.takes])
    if cost.slot:
        parts.append(f"a slot of level {cost.slot} or higher")
    if cost.pool and cost.pool.name.casefold() == name.casefold() and cost.amount == 1:
        parts.append(pool_text(cost.pool))
    elif cost.pool:
        parts.append(f"spends {cost.amount} of its {cost.pool.name} ({pool_text(cost.pool)})")
    return ", ".join(parts)


def aim_text(aim: Aim) -> str:
    if aim.shape == "self":
        return provided("itself", aim.when)
    one, several = {"all": ("creature", "creatures"), "foes": ("foe", "foes"), "allies": ("ally", "allies")}[
        aim.affects
    ]
    if aim.count > 1:
        whom = f"up to {aim.count} {several}"
    else:
        whom = f"each {one}" if aim.is_area and not aim.count else f"one {one}"
    if aim.per_slot:
        whom += f" ({per_slot_text(aim.per_slot)})"
    within = " at any distance" if aim.range >= _FAR else f" within {aim.range} ft" if aim.range else ""
    where = {
        "creature": within or " in reach",
        "around": f" within {aim.size} ft",
        "sphere": f" in a {aim.size} ft radius{within}",
        "line": f" in a {aim.size} by {aim.width} ft line{within}",
    }.get(aim.shape, f" in a {aim.size} ft {aim.shape}{within}")
    corners = ", spreading round corners" if aim.spreads else ""
    return f"{whom}{where}{corners}" + (f", if {when_text(aim.when)}" if aim.when else "")


def span_text(rounds: int) -> str:
    size, unit = next(each for each in _UNITS if rounds % each[0] == 0)
    return plural(rounds // size, unit)


def lasting_text(lasts: Lasting) -> str:
    if lasts.until == "this turn":
        return "until this turn ends"
    if lasts.until:
        return f"until the {lasts.until} of the {lasts.whose}'s next turn"
    if lasts.dice:
        return f"for {lasts.dice}{f' + {lasts.rounds}' if lasts.rounds else ''} rounds"
    return f"for {span_text(lasts.rounds)}" if lasts.rounds else "until it is ended"


def run_up_text(run_up: RunUp) -> str:
    attack = listing(run_up.attacks, "or") or "a melee attack"
    return f"a run-up is {run_up.feet} ft straight at the target, then {attack}"
