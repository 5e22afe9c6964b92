"""How a special attack reaches its victims: on a hit, as a gaze or an aura, or as an action with an area."""

import re

from msgspec.structs import replace

from bot import dice
from bot.model.abilities import (
    Action,
    Apply,
    Attack,
    Aura,
    Call,
    Each,
    Feature,
    Hurt,
    If,
    Share,
    Steps,
    Strike,
    Trigger,
)
from bot.model.terms import SELF, Aim, Cost, Lasting, Modifier, Pool, Power
from bot.rules.third.content.kinds import PAST_RESISTANCE
from bot.rules.third.figures import base_attack, size_modifier
from bot.sheets.third.effects import HEALS, Effect
from bot.sheets.third.special import DICE, Special

Made = list[Feature | Action | Attack]
_ON_A_HIT = r"^with |hit by|hits with|struck by|bitten|on a hit|(?:time|whenever) it hits"
_BY_CONTACT = re.compile(r"\bcontact\b|\brot\b")
_GAZE_RANGE = 30
_HALF_SEEN = Modifier(("miss chance",), 20, group="miss chance", when=("target has:averting",))
_MOST_DARTS = 10


def _area(special: Special) -> Aim | None:
    distance = special.number(r"range(?: of)? # ft")
    if size := special.number(r"# ft(?:[- ]long)? cone|cone(?: up to| of)? # ft"):
        return Aim("cone", size=size)
    if size := special.number(r"# ft(?:[- ]long)? line|line(?: of)? # ft"):
        return Aim("line", size=size)
    if size := special.number(r"# ft cube"):
        return Aim("cube", size=size)
    if size := special.number(r"# ft[- ]?(?:radius|spread|burst)"):
        is_aimed = (distance or special.is_spell) and not special.says("radius from")
        aim = Aim("sphere", distance or 400, size) if is_aimed else Aim("around", size=size)
        return replace(aim, spreads=special.says(r"\d ft[- ]?(?:radius )?spread"))
    size = special.number(r"within (?:a )?# ft")
    return Aim("around", size=size) if size and not special.says(r"\b(?:single|one)\b[a-z ]*within") else None


def limited(special: Special, action: Action) -> Action:
    """With what it costs, and how often it can be used."""
    uses = special.number(r"#(?: times)? ?(?:/| per | a )(?:day|night|hour|week)|# every \d+ (?:hours|minutes)")
    pool = Pool(special.title, uses) if uses else None
    is_free = special.says(r"free action")
    if is_free and not pool:
        pool = Pool("Eye rays" if "eye ray" in special.title else special.title, refills="own turn")
    action = replace(action, cost=Cost("nothing" if is_free else "action", pool), magical=special.kind in ("su", "sp"))
    wait = re.search(rf"every ({DICE}|\d+) rounds|per (minute)", special.text)
    if not wait and "breath" not in special.title.lower():
        return action
    if wait is None and uses:
        return action
    rounds = "1d4" if wait is None else wait[1] or "10"
    name = "recharging its breath" if "breath" in special.title.lower() else f"recharging {special.title.lower()}"
    lasts = Lasting(dice=dice.checked(rounds)) if "d" in rounds else Lasting(int(rounds))
    resting = If(("in turns",), (Apply(name, lasts=lasts, who="user"),), who="user")
    return replace(action, steps=(*action.steps, resting), when=(*action.when, f"not has:{name}"))


def as_cast(special: Special, action: Action) -> Feature | Action:
    """A spell provokes attacks of opportunity, and meets spell resistance."""
    if not special.is_spell:
        return action
    power = Power(
        level=special.number(r"caster level #"), slot=special.number(r"level # spell"), spell=True, magical=True
    )
    traits = (PAST_RESISTANCE,) if special.says(r"no spell resistance|\b(?:sr|spell resistance):? no\b") else ()
    return Feature(action.name, actions=(action,), traits=traits, power=power)


def _touch(special: Special, steps: Steps) -> Steps:
    stats, is_ranged = special.stats, special.says(r"ranged touch")
    bonus = base_attack(stats) + size_modifier(stats) + stats.modifier("dex" if is_ranged else "str")
    if stated := re.search(
        r"([+-]\d{1,2}) (?:ranged|melee) touch|touch(?: attack)?,? \(?([+-]\d{1,2})\b", special.text
    ):
        bonus = int(stated[1] or stated[2])
    first = steps[0]
    damage, rest = (first.damage, steps[1:]) if isinstance(first, Hurt) else ((), steps)
    attack = Attack(special.title, bonus, damage, ("ranged", "touch") if is_ranged else ("touch",), on_hit=rest)
    return (Strike(own=attack),)


def as_action(special: Special, effect: Effect) -> Feature | Action:
    steps, distance = effect.steps, special.number(r"range(?: of)? # ft|within # ft|up to # ft")
    aim = _area(special) or Aim(range=distance or (400 if special.is_spell and not special.says("touch") else 0))
    if special.says(r"(?:^|, )self,"):
        aim = SELF
    elif special.says(rf"{HEALS}|an ally|\d allies"):
        aim = Aim(range=distance, affects="allies")
    elif special.says(r"(?:ranged|melee) touch"):
        steps, aim = (
            _touch(special, steps),
            Aim(range=distance or (100 if special.says("ranged touch") else 0), affects="foes"),
        )
    elif not aim.is_area or special.says(r"foes only"):
        aim = replace(aim, affects="foes")
    if (count := special.number(r"up to # (?:creatures|targets|foes|allies)")) > 1 and aim != SELF:
        aim = replace(aim, count=count)
    if (darts := special.number(r"# (?:darts|missiles|rays),? (?:that )?each")) > 1:
        steps = (Share(steps, min(darts, _MOST_DARTS)),)
    sizes = special.sizes_above(99)
    when = (*effect.when, *([f"target larger by at most:{sizes}"] if sizes < 9 else []))
    return as_cast(special, limited(special, Action(special.title, steps, aim=replace(aim, when=when))))


def each_turn_near(special: Special, effect: Effect, feet: int, *when: str) -> Feature:
    trigger = Trigger("turn start", effect.steps, (*when, *effect.when))
    aura = Aura(Aim("around", size=feet, affects="foes"), Feature(special.title, triggers=(trigger,)))
    return Feature(special.title, aura=aura)


def delivered(special: Special, effect: Effect) -> Made:
    name, steps, when = special.title, effect.steps, effect.when
    area = _area(special)

    def on(*triggers: Trigger) -> Made:
        return [Feature(name, triggers=triggers)]

    if special.says(r"^when (?:killed|it dies)") and area:
        return on(Trigger("dies", (Each(replace(area, when=when), steps, who="user"),)))
    if "gaze" in name.lower():
        feet = special.number(r"# ft", _GAZE_RANGE)
        steps = (If(("target has:averting",), (Call("percent chance", {"percent": 50}, steps),), steps),)
        stare = Action(name, steps, aim=Aim(range=feet, affects="foes", when=("target can see", *when)), magical=True)
        gaze = each_turn_near(special, Effect(steps, when), feet, "sees its source")
        return [replace(gaze, modifiers=(_HALF_SEEN,)), stare]
    if "aura" in name.lower() or special.says(r"(?:begins|starts) its turn"):
        return [each_turn_near(special, effect, area.size if area else 5)]
    if special.says(r"creatures? (?:striking|that strikes|who strikes)"):
        natural = ("attack is:natural",) if special.says(r"unarmed") else ("within:5",)
        return on(Trigger("was hit", steps, ("melee", *natural, *when)))
    if special.says(r"successful grapple check"):
        return on(Trigger("wins grapple", steps, (*(["attack is:pin"] if special.says(r"\bpins?\b") else []), *when)))
    if special.says(r"each round (?:that )?it (?:holds|maintains|remains attached)"):
        return on(
            Trigger(
                "turn start", (Call("to those it holds", do=(If(when, steps),) if when else steps),), ("has:grappling",)
            )
        )
    if special.says(r"hits with both|hits twice"):
        return on(Trigger("has hit", (Call("second hit", {"name": name}, steps),), (*special.with_its_attack, *when)))
    if special.says(_ON_A_HIT) or special.says(r"incubation"):
        is_by_injury = (
            special.save and special.save[0] == "fortitude" and not _BY_CONTACT.search(f"{name} {special.text}")
        )
        return on(
            Trigger("has hit", steps, (*special.with_its_attack, *(["blow tells"] if is_by_injury else []), *when))
        )
    return [as_action(special, effect)]
