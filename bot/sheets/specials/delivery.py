"""How a special attack reaches its victim: with a hit, as an action, by a gaze or an aura, or on its owner's death."""

import re

from msgspec.structs import replace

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
from bot.model.stats import Stats
from bot.model.terms import SELF, Aim, Cost, Lasting, Names, Pool, Property
from bot.rules.common.aiming import all_steps
from bot.sheets.abilities.records import Records
from bot.sheets.specials.scanner import Scanner
from bot.sheets.weapons import singular

SIGHT = 30  # feet, for a gaze or an aura with no stated reach
FAR = 300  # feet, for an action with no stated range
_HIT = r"\b(?:hits?|bites?|stings?|touch(?:es)?|struck|claws?)\b(?! dice)"
_SPELL_NAMES = (
    r"magic missile|fireball|lightning bolt|cone of cold|ice storm|flame strike|(?:hold|charm) (?:person|monster)"
    r"|shocking grasp|burning hands|(?:cure|cause) \w+ wounds"
)
_TIMES = {"once": 1, "twice": 2, "thrice": 3}


def _victims(scan: Scanner) -> Names:
    when = []
    if scan.take(r"except elves"):
        when.append("not target is:elf")
    if size := scan.take(r"\b(small|medium|large|huge) or smaller"):
        when.append(f"target size at most:{size[1]}")
    if level := scan.take(r"(?:under|below|less than) (?:level )?(\d{1,2})(?:th level| hit dice)?"):
        when.append(f"target level under:{level[1]}")
    if scan.take(r"(?:1 |a )?prone (?:foe|creature)"):
        when.append("target has:prone")
    if scan.take(r"(?:1 |a )?(?:foe|creature) that it holds"):
        when.append("target has from user:grappled")
    return tuple(when)


def _aim(scan: Scanner) -> Aim | None:
    def feet(pattern: str) -> int:
        found = scan.take(pattern)
        return int(next(filter(None, found.groups()))) if found else 0

    if radius := feet(r"(\d{1,3}) ft[ -]radius(?! at)"):
        return Aim("sphere", feet(r"(?:within|range(?: of)?) (\d{1,4}) ft") or FAR, radius)
    if around := scan.take(r"(?:all|anyone|everyone|each \w+|all (?:creatures|foes)) within (\d{1,3}) ft"):
        return Aim("around", size=int(around[1]), affects="foes" if "foe" in around[0] else "all")
    if scan.has(r"\bcone\b|\bline\b|\bstream\b|\bbolt\b|\bcloud\b|\bcube\b") and (size := feet(r"(\d{1,3}) ft")):
        scan.drop(r"\d+ ft (?:wide|high|(?:in )?radius|(?:in )?diameter)")
        if scan.has(r"\bcone\b"):
            return Aim("cone", size=size)
        return Aim("cube" if scan.has(r"\bcloud\b|\bcube\b") else "line", size=size)
    several = scan.take(r"up to (\d{1,2}) (?:creatures|targets|persons)")
    one = scan.take(r"\b1 (?:creature|target|person|foe)")
    reach = feet(r"(?:within|range(?: of)?) (\d{1,4}) ft")
    return Aim(range=reach, count=int(several[1]) if several else 0) if reach or several or one else None


def _uses(scan: Scanner, name: str) -> Pool | None:
    daily = r"(?:(\d{1,2})|(once|twice|thrice))(?: times)?(?: ?/ ?| per | a )day"
    found = re.search(daily, scan.name) or scan.take(daily)
    scan.drop(daily)
    pool = "breath" if "breath" in scan.name else name
    return Pool(pool, int(found[1] or _TIMES[found[2]])) if found else None


def _action(scan: Scanner, stats: Stats, name: str, steps: Steps, aim: Aim) -> Action:
    when: Names = ()
    if darts := scan.take(r"(\d{1,2}) (?:missiles|darts|spikes)"):
        steps, aim = (Share(steps, int(darts[1])),), replace(aim, count=int(darts[1]))
    if wait := scan.take(r"(?:once )?every (?:(\d{1,3}) (?:combat )?rounds|other round)"):
        rest = Apply("recovering", lasts=Lasting(dice=wait[1] or "2"), who="user")
        steps, when = (*steps, If(("in turns",), (rest,), who="user")), ("not has:recovering",)
    is_free = scan.take(r"in addition to its (?:normal )?(?:attacks?|bite)|besides its attacks")
    is_magical = is_spell(scan, stats)
    if is_magical and aim.shape == "creature" and not aim.range and not scan.has("touch"):
        aim = replace(aim, range=FAR)
    scan.drop(r"\bspells?\b")
    cost = Cost("nothing" if is_free else "action", _uses(scan, name))
    return Action(name, steps, cost, aim, when, magical=is_magical)


def _attacks_named(scan: Scanner, stats: Stats) -> list[str]:
    names = (one.name for one in stats.attacks if one.name != "attack")
    return [name for name in names if scan.has(rf"\b{re.escape(singular(name.lower()))}s?\b")]


def _comes_with_a_hit(scan: Scanner, stats: Stats) -> bool:
    if not scan.has(_HIT) or scan.has(r"\bgaze\b|\baura\b") or re.search(rf"{_SPELL_NAMES}|/day", scan.name):
        return False
    return not stats.classes or bool(_attacks_named(scan, stats) or scan.has(r"anyone hit|\ba hit\b"))


def is_spell(scan: Scanner, stats: Stats) -> bool:
    """So that magic resistance counts against it."""
    is_caster = any(one.name not in ("fighter", "thief", "assassin", "monk") for one in stats.classes)
    return bool(scan.has(rf"spell|\bcasts?\b|magic|{_SPELL_NAMES}") or (is_caster and not scan.has("breath")))


def _on_a_hit(scan: Scanner, stats: Stats, name: str, steps: Steps, when: Names) -> Trigger:
    named = _attacks_named(scan, stats)
    when = (f"attack is:{'|'.join(named)}" if named else "melee", *when)
    if not named and any(isinstance(step, Strike) for step in all_steps(steps)):
        when += (f"not attack is:{name}",)  # or its own blows would set it off again
    if natural := scan.take(r"(?:natural|roll of) (1\d|20)(?: or (?:more|better))?"):
        when += (f"rolled at least:{natural[1]}",)
    if margin := scan.take(r"by (\d) or more"):
        when += (f"hit by:{margin[1]}",)
    if scan.take(r"on a charge"):
        when += ("charging",)
    if scan.has(r"\bboth\b"):
        steps = (Call("second hit", {"name": name}, steps),)
    pool = _uses(scan, name)
    return Trigger("has hit", steps, when, Cost("nothing", pool))


def _missile(scan: Scanner, name: str, steps: Steps) -> Attack:
    step = scan.take(r"range increment(?: is| of)? (\d{1,3}) ft(?: \([^()]*\))?")
    reach = scan.take(r"(?:range(?: of)?|within|up to) (\d{1,4}) ft")
    bonus = scan.take(r"at (\+\d)")
    first = steps[0]
    properties: tuple[Property, ...] = ("ranged",) if step or reach else ("natural",)
    pool = _uses(scan, name)
    return Attack(
        name.lower(),
        int(bonus[1]) if bonus else 0,
        first.damage if isinstance(first, Hurt) else (),
        properties,
        range=int(step[1]) if step else int(reach[1]) if reach else 0,
        long_range=int(reach[1]) if reach and step else 5 * int(step[1]) if step else 0,
        on_hit=steps[1:] if isinstance(first, Hurt) else steps,
        cost=Cost("attack", pool) if pool else None,
    )


def deliver(scan: Scanner, stats: Stats, steps: Steps, into: Records) -> None:
    name, victims = into.name, _victims(scan)
    if scan.take(r"(?:needs|makes?) an attack roll"):
        into.attacks.append(replace(_missile(scan, name, steps), when=victims))
        return
    aim = _aim(scan)
    trigger = None
    if scan.take(r"when it dies"):
        trigger = Trigger("dies", (Each(aim or Aim("around", size=5), steps, who="user"),))
    elif scan.take(r"when it is hit in melee"):
        trigger = Trigger("was hit", steps, ("melee", *victims))
    elif scan.take(r"when it is first attacked"):
        trigger = Trigger("attacked", (Call("once a fight", do=steps),), victims)
    elif aim is None and _comes_with_a_hit(scan, stats):
        trigger = _on_a_hit(scan, stats, name, steps, victims)
    if trigger:
        into.features.append(Feature(name, triggers=(trigger,)))
    elif scan.has(r"\baura\b") or scan.has(r"meet(?:s|ing)? (?:its|the)(?: \w+'s)? gaze"):
        _radiate(scan, steps, aim, victims, into)
    else:
        aim = (
            SELF
            if scan.take(r"\bitself\b") and aim is None
            else aim or Aim(range=0 if victims or scan.has("touch") else FAR)
        )
        into.actions.append(_action(scan, stats, name, steps, replace(aim, when=victims)))


def _radiate(scan: Scanner, steps: Steps, aim: Aim | None, victims: Names, into: Records) -> None:
    """A gaze works each round on those who look, and an aura once on each foe. /use serves off a map."""
    name, is_gaze = into.name, not scan.has(r"\baura\b")
    if is_gaze:
        victims += ("target can see", "not target has:averting", "can act")
        scan.drop(r"save each time")
    else:
        steps = (Call("once a fight", do=steps),)
    victims += ("not target has:petrified|unconscious",)
    feet = (aim.size or aim.range) if aim else SIGHT
    around = Aim("around", size=feet or SIGHT, affects="foes", when=victims)
    felt = Feature(name, triggers=(Trigger("turn start", steps),))
    into.features.append(
        Feature(name, aura=Aura(replace(around, when=(*victims, "in view")) if is_gaze else around, felt))
    )
    into.actions.append(Action(name, steps, Cost("nothing"), around))
