"""Traits and reactions that hang on a blow, given or taken."""

import re

from bot.model.abilities import Alter
from bot.model.terms import RunUp
from bot.sheets.abilities.clauses import described
from bot.sheets.abilities.reading import Match, Reading, expect, phrase
from bot.sheets.abilities.wording import DAMAGES, damages

_WHEN = r"(?:if|when|whenever|each time|trigger:)"
_WHICH = r"(?P<which>(?:[\w-]+ ){0,2}?[\w-]+?)"
_TO_WHOM = r"(?: (?:to|against) (?P<whom>[\w' ]{1,60}?))?(?= if | while |$)"


def _kind_of_attack(reading: Reading, said: str) -> list[str]:
    """The predicates of "melee weapon", or of "bite"."""
    said = re.sub(r" ?\battacks?$", "", said.strip())
    if named := reading.block.attacks.get(said):
        return [f"attack is:{named.lower()}"]
    expect({*said.split()} <= {"melee", "ranged", "weapon", "spell"})
    return said.split()


def _whom(reading: Reading, said: str | None) -> list[str]:
    """The predicates of "prone targets", or of "an undead"."""
    said = (said or "").removeprefix("any ")
    when, end = described(reading, said, 0)
    expect(end == len(said))
    return when


@phrase(
    rf"{_WHEN} USER (?:hits|deals damage(?: to)?)(?: (?P<whom>an? [\w ]{{1,40}}?))? with (?:its|an?) {_WHICH}"
    r"(?= TARGET| it | USER)",
    rf"(?:an?|any) (?:creature|target) (?:hit|struck|damaged) by (?:USER's|its) {_WHICH}(?= must| takes| is | makes)",
    frames=True,
)
def hits_with(reading: Reading, match: Match) -> None:
    expect(reading.is_standing and "included in" not in match.string)
    whom = _whom(reading, match.groupdict().get("whom"))
    reading.begin("has hit", *_kind_of_attack(reading, match["which"]), *whom)
    reading.subject = "target"


@phrase(rf"{_WHEN} USER scores a critical hit(?: with (?:its|an?) {_WHICH}(?= TARGET| it | USER))?", frames=True)
def hits_critically(reading: Reading, match: Match) -> None:
    expect(reading.is_standing)
    reading.begin("has hit", "critical", *_kind_of_attack(reading, match["which"] or ""))
    reading.subject = "target"


@phrase(
    rf"(?:USER's|its) {_WHICH} deals? an? (?:extra|additional) (?P<damage>{DAMAGES})(?: on a hit)?{_TO_WHOM}",
    rf"(?:deals|can deal) an? (?:extra|additional) (?P<damage>{DAMAGES})"
    rf"(?: (?:(?:when it hits|to a creature it hits)(?: a target| a creature)? with|with) (?:its |an? )?{_WHICH})?"
    rf"(?P<edge> and has advantage on the attack roll)?{_TO_WHOM}",
)
def hits_harder(reading: Reading, match: Match) -> None:
    expect(reading.is_standing and reading.subject == "user")
    edge = ["advantage"] if match.groupdict().get("edge") else []
    if reading.run_up and (named := reading.block.attacks.get(match["which"] or "")):
        reading.run_up = RunUp(reading.run_up.feet, (named,))
    reading.begin("hits", *_kind_of_attack(reading, match["which"] or ""), *edge, *_whom(reading, match["whom"]))
    reading.add(Alter("damage", damage=(*damages(match["damage"]),)))


@phrase(
    rf"{_WHEN} (?:(?:a creature|an attacker|an enemy) misses (?:USER|it) with|USER is missed by) an? "
    r"(?P<which>(?:melee |ranged )?(?:weapon )?attack)",
    frames=True,
)
def it_is_missed(reading: Reading, match: Match) -> None:
    reading.begin("was missed", *_kind_of_attack(reading, match["which"]))
    reading.subject = "user"


@phrase(rf"{_WHEN} USER takes damage from a creature within (\d\d?) feet(?: of (?:it|USER))?", frames=True)
def it_is_hurt_from_near(reading: Reading, match: Match) -> None:
    reading.begin("damaged", "target is foe", f"within:{match[1]}")
    reading.subject = "user"


@phrase(r"can (?:use|take) (?:its|a) reaction to|as a reaction")
def as_a_reaction(reading: Reading, _: Match) -> None:
    expect(reading.moment.on and reading.subject == "user")
    reading.takes = "reaction"
