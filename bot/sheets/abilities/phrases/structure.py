"""Who a sentence is about, and what it takes to do."""

import re

from msgspec.structs import replace

from bot.model.abilities import Call
from bot.model.terms import Aim, Takes
from bot.sheets.abilities.draft import Around
from bot.sheets.abilities.reading import Match, Reading, expect, phrase
from bot.sheets.abilities.targets import read_area, read_targets
from bot.sheets.abilities.wording import BEARS_ON_A_FIGHT, CONDITION, COUNT, KIND, kinds_in

_AND_OTHERS = re.compile(r"and (?!its light)")
_KINDS = rf"{KIND}s?(?: (?:and |or )?{KIND}s?){{0,4}}"


@phrase(r"(?:(?P<user>USER)|(?P<target>TARGET)|it|they|its)(?:'s)?(?: also| then| instead)?", "which|that(?= must)")
def subject(reading: Reading, match: Match) -> None:
    named = match.groupdict()
    reading.subject = "user" if named.get("user") else "target" if named.get("target") else reading.subject
    if reading.moment.on in ("has hit", "was hit") and re.match(
        r"it (?:regains|gains) ", match.string[match.start() :]
    ):
        reading.subject = "user"
    is_opening = not (match.start() or reading.moment.do or reading.moment.aim or reading.moment.only)
    if is_opening and reading.hit is None and not reading.moment.on and match[0].startswith("it"):
        reading.subject = "user"
    expect(not match[0].endswith("instead ") or reading.branch)
    is_first = not match.start() or match.string[: match.start()].endswith(("and ", ": "))
    expect(not (is_first and _AND_OTHERS.match(match.string, match.end())))  # the next subject would take its place
    if named.get("user") and is_first and match.start():
        reading.leave_the_area()
    elif named.get("user") and is_first and not re.search(r"\b(?:TARGET|it|damage dealt|equal)\b", match.string):
        reading.leave_the_failure()
    if not match.start() and reading.subject == "user" and match[0].endswith("also "):
        _as_the_sentence_before(reading)


def _as_the_sentence_before(reading: Reading) -> None:
    """In "While bloodied, it is faster. It also has advantage", the second holds when and as long as the first."""
    reading.when += reading.earlier_when
    if reading.effects and reading.effects[-1].who == "user" and not reading.says_how_long:
        reading.lasts = reading.effects[-1].lasts


@phrase(
    r"(?:a|each|any|an affected|the affected) (?:creature|target)(?:'s)?|each of those creatures|each(?= must)"
    r"|a creature (?:struck|hit|damaged) by (?:this|the \w+) attack|affected creatures"
)
def one_of_the_targets(reading: Reading, match: Match) -> None:
    expect(reading.moment.aim or reading.hit is not None or reading.effects or reading.save)
    expect(
        not match.string.startswith(
            ("in ", "within ", "that ", "of ", "other ", "or ", "caught ", "grappled ", "hit "), match.end()
        )
    )
    reading.subject = "target"
    if match.string.startswith("each creature ") and not match.start():
        reading.leave_the_failure()


@phrase(
    rf"(?:an?|the|each|that) ({CONDITION}) (?:creature|target)(?:'s)?",
    rf"an? (?:creature|target) ({CONDITION}) (?:in this way|this way|by this \w+)",
    r"(?:an?|the) \w{3,12}ed (?:creature|target)()(?= (?:can )?repeats?\b)",
    r"(?:an?|the) (?:(burning)|sleeping) (?:creature|target)",
)
def one_with_a_condition(reading: Reading, match: Match) -> None:
    effect = reading.effect_named(match[1]) if match[1] else reading.effect_named()
    is_its_turn = any(reading.into is moment.do for moment in effect.moments)  # the sentence began with the time
    reading.within = None if is_its_turn else effect
    reading.subject = "target"


@phrase(
    rf"(?:USER (?:can )?(?:targets?|chooses?|touches) )?(each|every|any|all|one or more|(?:up to )?{COUNT}|an?|another)"
    r"(?! (?:successful|dc)\b)",
    r"()(?=creatures |targets |enemies |those )\w+",
    frames=True,
)
def targets(reading: Reading, match: Match) -> None:
    expect(reading.hit is None)
    everyone = match[1] in ("a", "an") and ("its turn" in match.string or (reading.moment.aim or False))
    how_many = "each" if everyone and (not reading.moment.aim or reading.moment.aim.is_area) else match[1]
    reading.skip_to = read_targets(reading, how_many, match.string, match.end() if match[1] else match.start())


@phrase(r"(?:(?:USER )?(?:breathes|exhales|spits|sprays) (?:[a-z]+ ){0,4}?an? )?(?=\d+ feet)\d+")
def bare_area(reading: Reading, match: Match) -> None:
    goes_on = re.compile(r".{1,40}?(?:cone|line|cube|radius)(?: of [a-z ]{1,25}?)? (?:and|that) (?=each |deals )")
    rest = goes_on.match(match.string, match.end())
    expect(not reading.is_standing and re.search(r"\bdc \d", match.string) and (rest or " each " not in match.string))
    end = read_area(reading, match.string, match.end() - len(match[0].split()[-1]) - 1)
    reading.skip_to = rest.end() if rest else end


@phrase(
    r"USER (?P<deed>[a-z' ]{3,80}?) and(?= (?:each|every|all) )",
    r"USER (?P<deed>[a-z' ]{3,60}? (?:at|on|toward))(?= (?:an?|one) [\w ]{1,60} (?:which|that) must )",
)
def flourish(reading: Reading, match: Match) -> None:
    """As in "It stamps its feet, and each creature..."."""
    expect(not (match.start() or reading.is_trait or reading.moment.do) and reading.hit is None)
    expect(not BEARS_ON_A_FIGHT.search(match["deed"]))


@phrase(
    rf"(?:this|the|its) \w+ (?:has no effect on|doesn't affect) (?P<kinds>{_KINDS})",
    rf"(?P<kinds>{_KINDS})(?: creatures)? are (?:unaffected|immune)(?: (?:by|to) (?:this|the) \w+)?",
)
def spares_some_kinds(reading: Reading, match: Match) -> None:
    expect(reading.hit is None and not reading.is_standing and match.end() == len(match.string))
    reading.moment.only.append(f"not target is:{'|'.join(kinds_in(match['kinds']))}")


@phrase(r"(?P<too>USER and )?(?:its |USER's |all |each )?all(?:y|ies) within (?P<feet>\d\d?) feet(?: of (?:USER|it))?")
def allies_nearby(reading: Reading, match: Match) -> None:
    expect(reading.is_standing and not (reading.always.modifiers or reading.always.defences))
    expect(re.match(r"(?:has|have|gains?|gets?) (?:advantage|an? \+|resistance)", match.string[match.end() :]))
    when = ("can act",) if match["too"] else ("can act", "not target is self")
    reading.shared = Aim("around", size=int(match["feet"]), affects="allies", when=when)


@phrase(r"USER and (?:(?:each|all)(?: of)? )?(?:its |USER's )?all(?:y|ies) within (\d{1,3}) feet(?: of (?:USER|it))?")
def itself_and_its_allies(reading: Reading, match: Match) -> None:
    expect(not (reading.is_trait or reading.moment.aim or reading.moment.do) and reading.hit is None)
    reading.moment.aim, reading.subject = Aim("sphere", size=int(match[1]), affects="allies"), "target"


@phrase(r"USER or (?:one|an?) (?:ally|willing creature|creature)(?: it can see)? within (\d{1,3}) feet(?: of it)?")
def itself_or_an_ally(reading: Reading, match: Match) -> None:
    expect(not (reading.is_standing or reading.moment.aim or reading.moment.do) and reading.hit is None)
    reading.moment.aim, reading.subject = Aim(range=int(match[1]), affects="allies"), "target"


@phrase(r"is (?:subjected to|targeted once by) the following effect|must make the following save", frames=True)
def the_following(reading: Reading, _: Match) -> None:
    reading.start = reading.into


@phrase(r"(?:as|using) an? action|can (?:use|take) (?:an?|its) action to")
@phrase(r"(?:as|using) a bonus action|can (?:use|take) (?:a|its) bonus action to", frames=True)
def as_an_action(reading: Reading, match: Match) -> None:
    expect(reading.subject == "user" or not reading.moment.do)
    expect(reading.hit is None)
    takes: Takes = "bonus action" if "bonus" in match[0] else "action"
    if reading.moment.on:
        reading.moment.cost = replace(reading.moment.cost, takes=takes)
    elif reading.is_trait or not any(isinstance(node, Call) for node in reading.moment.do[:-1]):
        reading.takes = takes


@phrase(r"once (?:per|each|on each of its) turns?")
def once_a_turn(reading: Reading, _: Match) -> None:
    expect(reading.is_trait and not reading.is_for_good)
    reading.once_a_turn = True


@phrase(r"USER can't take this action again until the start of its next turn")
def once_a_round(reading: Reading, _: Match) -> None:
    reading.once_a_round = True


@phrase(r"on each of its turns|on its turn|\(target's choice\)|\(USER's choice\)|in this way|this way")
def nothing_more(reading: Reading, match: Match) -> None:
    expect("turn" not in match[0] or reading.subject == "user")


@phrase(r"instead of dealing damage")
def instead_of_damage(reading: Reading, _: Match) -> None:
    expect(reading.hit)
    reading.is_instead = True


@phrase(
    r"(?:as|from|due to) (?!(?:if|long|well|the following|(?:an?|the|per the) (?:[\w']+ ){0,3}spell)\b)"
    r"[a-zA-Z' -]{3,120}$",
    r"(?:by|from) (?!(?:an?|half|the following)\b)(?:(?!\b(?:and|or|until|for|if|unless|while)\b)[a-zA-Z' -]){3,60}"
    r"(?= and | until | for |$)",
)
def description(reading: Reading, match: Match) -> None:
    """Such as "as pain courses through it"."""
    expect((reading.made or reading.within) and not BEARS_ON_A_FIGHT.search(match[0].replace("to turn to", "")))


@phrase(
    r"(?:TARGET and )?(?:each|all|every) (?:other )?creatures?(?: other than TARGET)? within (\d{1,3}) feet of "
    r"(?:TARGET|it)"
    r"(?: including TARGET)?",
    frames=True,
)
def those_near_the_target(reading: Reading, match: Match) -> None:
    aim = reading.moment.aim
    expect(reading.hit is not None or (aim and aim.range and not aim.is_area and not aim.count))
    is_spared = "other" in match[0] and not match[0].startswith("TARGET")
    around = Around(Aim("around" if is_spared else "sphere", size=int(match[1])), who="target")
    reading.add(around)
    reading.into, reading.subject = around.do, "target"
