"""The boons that spells give and stat blocks seldom do."""

import re

from bot import dice
from bot.model.abilities import Alter, End
from bot.model.terms import Defence, Modifier
from bot.sheets.abilities.draft import Effect, Moment
from bot.sheets.abilities.reading import Match, Reading, expect, phrase
from bot.sheets.abilities.wording import DAMAGE, DICE, TYPE, damages

_ROLLS = {"attack roll": "attack", "save": "save", "ability check": "check"}
_ROLL = f"(?:{'|'.join(_ROLLS)})"


def _effect(reading: Reading) -> Effect:
    expect(not reading.is_trait and reading.hit is None)
    return reading.bearer()


@phrase(r"(?:walking )?speed (?:is doubled|(?:increases|is increased) by (\d{1,3}) feet)")
def quickens(reading: Reading, match: Match) -> None:
    expect(reading.hit is None)
    faster = Modifier(("speed",), int(match[1] or 0), times=1 if match[1] else 2, when=(*reading.when,))
    reading.bearer().modifiers.append(faster)


@phrase(r"(?:gains?|has|have) a fly(?:ing)? speed of (\d{1,3}) feet(?: and can hover)?")
def flies(reading: Reading, match: Match) -> None:
    effect = _effect(reading)
    effect.modifiers.append(Modifier(("speed",), int(match[1]), is_floor=True))
    effect.traits.append("flying")


@phrase(r"(?:base )?ac (?:can't be less than|becomes) (\d\d)( (?:\+|plus) (?:its|USER's) dex modifier)?")
def least_armour(reading: Reading, match: Match) -> None:
    _effect(reading).modifiers.append(
        Modifier(("ac",), int(match[1]), plus=("dex",) if match[2] else (), is_floor=True)
    )


@phrase(rf"(?:have )?resistance to ((?:(?:all|and|{TYPE}) ){{1,8}})damage(?!.{{0,10}}(?:while|if|from|except))")
def resists(reading: Reading, match: Match) -> None:
    _effect(reading).defences += [Defence("resist", harm) for harm in match[1].split() if harm != "and"]


@phrase(rf"(melee )?(weapon )?attacks deal an (?:extra|additional) ({DAMAGE})(?: on a hit)?")
def keener_blows(reading: Reading, match: Match) -> None:
    when, (extra, *_) = tuple(word.strip() for word in match.groups()[:2] if word), damages(match[3])
    _effect(reading).modifiers.append(Modifier(("damage",), dice=extra.dice, type=extra.type, when=when))


@phrase(rf"next (melee )?(weapon )?hit deals an (?:extra|additional) ({DAMAGE})(?: to TARGET)?")
def one_keen_blow(reading: Reading, match: Match) -> None:
    when = [word.strip() for word in match.groups()[:2] if word]
    _effect(reading).at(Moment("hits", when)).extend([Alter("damage", damage=(*damages(match[3]),)), End()])


@phrase(
    rf"USER deals an (?:extra|additional) ({DAMAGE}) to TARGET (?:whenever|when|each time) USER hits it with an? "
    r"(weapon )?attack(?: roll)?"
)
def marks_its_quarry(reading: Reading, match: Match) -> None:
    reading.subject = "target"
    mark, (extra, *_) = _effect(reading), damages(match[1])
    when = (f"target has from user:{mark.name}", *(match[2] or "").split())
    reading.subject = "user"
    reading.bearer().modifiers.append(Modifier(("damage",), dice=extra.dice, type=extra.type, when=when))
    reading.subject = "target"


@phrase(
    rf"(?:must )?(add|subtract)s? ({DICE}) (?:to|from) (?:one|the next|its next) "
    rf"({_ROLL}(?: (?:or )?{_ROLL}){{0,2}})(?: it makes| of its choice)?"
)
def changes_one_roll(reading: Reading, match: Match) -> None:
    rolls, added = tuple(_ROLLS[roll] for roll in re.findall(_ROLL, match[3])), dice.checked(match[2])
    _effect(reading).modifiers.append(Modifier(rolls, dice=added if match[1] == "add" else f"-{added}", once=True))


@phrase(r"the next attack against TARGET has advantage")
def lights_it_up(reading: Reading, _: Match) -> None:
    reading.subject = "target"
    _effect(reading).modifiers.append(Modifier(("attacked",), edge="advantage", once=True))
