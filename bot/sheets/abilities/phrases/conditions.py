"""Conditions, and being pushed or banished."""

import re

from bot.model.abilities import End, Push
from bot.model.terms import Defence
from bot.sheets.abilities.draft import Moment
from bot.sheets.abilities.reading import Match, Reading, expect, phrase
from bot.sheets.abilities.wording import CONDITION, COUNT, STATES, TYPE, conditions_in, number, span

_BECOMES = r"(?:is|are|be|being|becomes?|becoming|falls?|falling|turns?|lands?|landing|remains?)(?: also| instead)?"
_KNOCKED = r"(?:knocked |rendered |thrown )?"


def _give_all(reading: Reading, names: list[str]) -> None:
    known = reading.block.words.conditions
    expect(all(name in known or name in STATES for name in names))
    if reading.is_standing:
        expect(names == ["invisible"] and reading.subject == "user" and not reading.when)
        reading.always.modifiers += known["invisible"].modifiers
        reading.always.traits += known["invisible"].traits
        return
    for name in names:
        is_a_later_stage = (
            reading.save is not reading.first_save and reading.save and reading.into is reading.save.failed
        )
        reading.give(name).outlasts = bool(is_a_later_stage)


@phrase(
    rf"{_BECOMES} {_KNOCKED}(?P<names>{CONDITION}(?: (?:and )?{_KNOCKED}{CONDITION}){{0,3}})"
    r"(?: of (?:USER|it)| by (?:USER|it|webbing|webs|pain|fear|ice|vines|the \w+)"
    r"| in ice| with [\w' ]{1,30}?(?= until| for|$))?"
    r"(?P<again> on a failure)?"
    r"(?: instead of the \w+ condition)?(?: \(escape dc (?P<escape>\d\d?)\))?",
)
def becomes(reading: Reading, match: Match) -> None:
    names = conditions_in(match["names"])
    expect(not {"grappled", "swallowed", "engulfed"} & {*names} and (not match["escape"] or names == ["restrained"]))
    save = reading.save
    if match["again"] and save and save is not reading.first_save:
        save.failed.append(End())
        reading.into = save.failed
    _give_all(reading, names)
    if match["escape"]:
        reading.effect_named("restrained").escape = int(match["escape"])


@phrase(rf"{_KNOCKED}({CONDITION})(?! (?:creature|target))")
def and_becomes(reading: Reading, match: Match) -> None:
    before = match.string[: match.start()]
    follows_the_hit = reading.hit and before == "and "
    expect((reading.made or follows_the_hit) and before.endswith(("and ", "save or ")) and match[1] != "grappled")
    _give_all(reading, [match[1]])


@phrase(
    r"(?:falls?|falling) asleep(?: remaining unconscious)?",
    r"(?:contracts?|(?:is|be|becomes?) (?:also )?infected with) (?:[\w' -]{1,30} )?(disease|fever|pox|plague|rot)"
    r"(?: \(see [\w' ]{1,30}\))?",
    r"receives an (?:\w+ )?(wound)(?: if it doesn't have one)?",
    r"(?:begins|starts) (?:to )?(bleed)(?:ing)?",
)
def other_states(reading: Reading, match: Match) -> None:
    name = "unconscious" if "asleep" in match[0] else "wounded" if match[1] in ("wound", "bleed") else "diseased"
    _give_all(reading, [name])


@phrase(
    r"begins to turn to stone|(?:is |be )?(?:unable to breathe|suffocating|at risk of suffocating)"
    r"(?: unless it can breathe water)?|can't (?:breathe(?: or speak)?|speak or breathe)"
)
def slow_to_matter(reading: Reading, _: Match) -> None:
    """Breath lasts for minutes, and the rest of the sentence gives the stone's effect."""


@phrase(rf"(?:gains?|suffers?|takes?|gaining) (an?|another|{COUNT}) (?:levels? of exhaustion|exhaustion levels?)")
def exhausts(reading: Reading, match: Match) -> None:
    expect("exhaustion" in reading.block.words.conditions and number(match[1]) <= 6)
    for _ in range(number(match[1])):
        reading.give("exhaustion")


@phrase(
    rf"(?:{_BECOMES} )?(?P<how>pushed|knocked|flung|thrown|hurled|shoved|pulled|dragged)(?: back| away)? (?:up to "
    r"|up )?"
    r"(?P<feet>\d{1,3}) feet(?: straight| directly)?(?: (?:away|back|backward)(?: from (?:USER|it))?"
    r"| (?:toward|closer to) (?:USER|it))?"
    r"(?: in a random direction)?",
    r"(?:USER )?(?:can )?(?P<how>push|pull|move)(?:es|s)? TARGET (?:up to )?(?P<feet>\d{1,3}) feet(?: straight)? "
    r"(?:away(?: from (?:it|itself|USER))?|(?:toward|closer to) (?:it|itself|USER)|closer)",
)
def pushed(reading: Reading, match: Match) -> None:
    is_its_own_move = reading.subject == "user" and re.search(r"\b(?:USER|it) $", match.string[: match.start()])
    expect(not reading.is_standing and not (is_its_own_move and "TARGET" not in match[0]))
    pulls = match["how"].startswith(("pull", "drag")) or "toward" in match[0] or "closer" in match[0]
    reading.add(Push(-int(match["feet"]) if pulls else int(match["feet"])))
    reading.subject = "target"


@phrase(
    r"(?:is|becomes) immune to (?:being )?(?P<what>[\w ]{1,60}?)(?: damage)?(?= while| until| for|$)",
    rf"can't be (?:knocked )?(?P<what>\w+(?: (?:or )?{CONDITION}){{0,4}})",
)
def immunity(reading: Reading, match: Match) -> None:
    from_list = re.findall(rf"\b(?:{CONDITION}|surprised|{TYPE})\b", match["what"])
    expect(from_list and len(from_list) >= len(match["what"].replace(" and ", " ").replace(" or ", " ").split()))
    expect(not reading.when and not match.string.startswith(("while", "if"), match.end()))
    reading.bearer().defences += [Defence("immune", name) for name in from_list]


@phrase(
    r"(?:turns|becomes?|is) invisible until (?:it attacks|USER's concentration)"
    r"(?:(?!damage|turn|round|minute|moves)[\w' ]){0,120}?"
    r"(?: up to (?P<span>1 hour))?"
    r"(?: \(as if concentrating on a spell\))?$"
)
def vanishes(reading: Reading, match: Match) -> None:
    reading.subject, reading.concentration = "user", span(match["span"] or "1 day")
    unseen = reading.give("invisible")
    for event in ("has hit", "has missed", "contests", "casts"):
        unseen.at(Moment(event)).append(End(("invisible", "concentrating")))


@phrase(r"and its light")
def with_its_light(reading: Reading, _: Match) -> None:
    expect(reading.subject == "user")


@phrase(r"(?:is|be) transported to a harmless demiplane", r"(?:is|be) banished to an? [\w ]{1,30}?(?= until| for|$)")
def banished(reading: Reading, _: Match) -> None:
    reading.bearer().traits.append("absent")


@phrase(r"at which point it reappears in [\w' ]{1,90}")
def comes_back(reading: Reading, _: Match) -> None:
    expect("absent" in reading.effect_named().traits)


@phrase(r"(?:lose|loses) concentration")
def loses_concentration(reading: Reading, _: Match) -> None:
    reading.add(End(("concentrating",)))
