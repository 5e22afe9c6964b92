"""Casting spells, summoning, teleporting and changing shape."""

import re

from bot import dice
from bot.engine.bestiary import monster
from bot.model.abilities import Call, End, If, Step
from bot.model.casting import Casting
from bot.model.terms import SELF, Aim
from bot.sheets.abilities.draft import Effect, finished
from bot.sheets.abilities.phrases.deeds import one_of
from bot.sheets.abilities.reading import Match, Reading, expect, phrase
from bot.sheets.abilities.spellcasting import spells_named
from bot.sheets.abilities.wording import COUNT, DICE, SIZE, number
from bot.sheets.weapons import singular


@phrase(
    r"(?:can )?teleports?(?: itself)?(?: along with any equipment it is wearing or carrying)? up to (\d{1,4}) feet"
    r"(?: to an unoccupied (?:space|spot|location)(?:(?: that)? (?:it|USER) can see)?|$)"
)
def teleports(reading: Reading, match: Match) -> None:
    expect(reading.subject == "user")
    reading.add(Call("teleport", {"feet": int(match[1])}, who="user"))


def _cast(said: str) -> Call:
    name, _, level = said.strip().partition(" (level ")
    return Call("cast", {"spell": name, "level": int(level[0])} if level[:1].isdecimal() else {"spell": name})


@phrase(
    r"(?:uses spellcasting to cast|casts) (?:the )?"
    r"(?P<spells>[a-z'/ ()\d-]{2,140}?)(?: spell)?(?P<self> on itself)?(?: on TARGET)?(?P<twice> twice)?"
    r"(?: in response to (?:the|that) spell's trigger)?(?: requiring no \w+ components)?(?: (?:and )?using "
    r"(?:the same spellcasting ability as spellcasting"
    r"|(?P<ability>\w{3}) as the spell-?casting ability)(?: \(spell save dc (?P<dc>\d\d?)\))?)?(?= and it| and the|$)"
)
def casts(reading: Reading, match: Match) -> None:
    expect(reading.subject == "user" and not reading.is_standing)
    if re.match(r"(?:a|one) (?:cantrip|spell)\b", match["spells"]):
        reading.add(Call("cast", who="user"))
        return
    names = spells_named(reading.printed)
    options: dict[str, Step] = {said.title(): _cast(said) for said in names}
    if match["ability"] or match["dc"]:
        reading.casting = Casting(match["ability"] or "cha", int(match["dc"] or 0))
    reading.spells = [said.partition(" (")[0] for said in names]
    if match["self"]:
        reading.moment.aim = SELF
    reading.add(*[one_of(options)] * (2 if match["twice"] else 1))


@phrase(r"casts a spell from its list of prepared spells using a spell slot as normal")
def casts_any(reading: Reading, _: Match) -> None:
    reading.add(Call("cast", who="user"))


@phrase(rf"(?:calls|summons) (?P<count>{DICE}|{COUNT}|an?) (?P<name>[a-z' -]{{2,40}})$")
def summons(reading: Reading, match: Match) -> None:
    name = match["name"].replace("swarms", "swarm")
    found = monster(name, reading.block.words.key) or monster(
        singular(name).replace("wolve", "wolf"), reading.block.words.key
    )
    expect(found and reading.subject == "user")
    assert found
    count = match["count"] if "d" in match["count"] else str(number(match["count"]))
    reading.add(Call("summon", {"name": found.name, "count": dice.checked(count)}, who="user"))


@phrase(
    r"(?:can )?(?:enters?|shifts?|teleports?) (?:from |to )?the (?:ethereal|material) plane (?:from|to) the \w+ "
    r"plane or vice versa"
)
def goes_ethereal(reading: Reading, _: Match) -> None:
    expect(reading.subject == "user")
    away = Effect("ethereal", "user", traits=["absent"])
    reading.add(If(("has:ethereal",), (End(("ethereal",), who="user"),), finished([away]), who="user"))


@phrase(
    r"(?:it|USER) is visible on the material plane while [\w ]{1,60} it can't affect or be affected by anything on "
    r"the other plane"
)
def how_ethereal_works(reading: Reading, _: Match) -> None:
    expect(reading.moment.do)


@phrase(
    r"(?:polymorphs?|shape-shifts?) (?:into|to resemble) (?P<forms>.{1,250}?) or (?:back into|it returns to) its "
    r"(?:true|\w+ form).{0,40}"
)
def changes_shape(reading: Reading, match: Match) -> None:
    """A form changes size and speed. One that takes another creature's figures is left to the GM."""
    expect(reading.subject == "user" and "challenge" not in match[0])
    forms: dict[str, dict[str, int | str]] = {}
    for name, speeds in re.findall(r"(\w+) \(([^()]*)\)", match["forms"]):
        gaits = re.findall(r"(?:(burrow|climb|fly|swim) (?:speed )?)?(\d{1,3})", speeds)
        forms[name] = {gait or "walk": int(feet) for gait, feet in gaits}
    stats = reading.block.stats
    own: dict[str, int | str] = {"walk": stats.speed, **stats.speeds} if forms else {"size": stats.size}
    for size in () if forms else re.findall(SIZE, match["forms"]) or [stats.size]:
        forms[f"{size} form"] = {"size": size}
    options = {
        name.capitalize(): Call("change shape", {"form": name, **given}, who="user") for name, given in forms.items()
    }
    reading.add(one_of({**options, "True form": Call("change shape", {"form": "its own", **own}, who="user")}))


@phrase(
    r"(?:other than its [\w ]{1,20} )?its (?:game )?statistics (?:other than its (?:size|speed|size and speed) )?are "
    r"the same in each form"
    r"(?: except for (?:its speed|the speed changes noted))?"
)
def same_in_each_form(reading: Reading, _: Match) -> None:
    expect(reading.moment.do)


@phrase(
    rf"creates ({COUNT}) \w+(?: of \w+)? each of which can strike a target USER can see within (\d{{1,3}}) feet"
    r"(?: of it)?"
)
def bolts(reading: Reading, match: Match) -> None:
    reading.times = number(match[1])
    reading.moment.aim = Aim(range=int(match[2]), count=reading.times)
