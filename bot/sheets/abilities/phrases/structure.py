"""Who a sentence is about, and on what it depends."""

import re

from msgspec.structs import replace

from bot.model.abilities import Call
from bot.model.terms import Aim, Takes
from bot.sheets.abilities.clauses import described, read_clauses
from bot.sheets.abilities.draft import Around, Branch, Gate
from bot.sheets.abilities.reading import Match, Reading, UnreadError, expect, phrase
from bot.sheets.abilities.targets import read_area, read_targets
from bot.sheets.abilities.wording import BEARS_ON_A_FIGHT, CONDITION, COUNT, SIZE


@phrase(r"(?:(?P<user>USER)|(?P<target>TARGET)|it|they|its)(?:'s)?(?: also| then| instead)?", "which")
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


@phrase(
    r"(?:a|each|any|an affected|the affected) (?:creature|target)(?:'s)?|each of those creatures|a creature (?:struck"
    r"|hit) by (?:this|the \w+) attack|affected creatures"
)
def one_of_the_targets(reading: Reading, match: Match) -> None:
    expect(reading.moment.aim or reading.hit is not None or reading.effects or reading.save)
    expect(
        not match.string.startswith(
            ("in ", "within ", "that ", "of ", "other ", "or ", "caught ", "grappled ", "hit "), match.end()
        )
    )
    reading.subject = "target"


@phrase(
    rf"(?:an?|the|each|that) ({CONDITION}) (?:creature|target)(?:'s)?",
    rf"an? (?:creature|target) ({CONDITION}) (?:in this way|this way|by this \w+)",
    r"(?:an?|the) \w{3,12}ed (?:creature|target)()(?= (?:can )?repeats?\b)",
)
def one_with_a_condition(reading: Reading, match: Match) -> None:
    reading.within = reading.effect_named(match[1]) if match[1] else reading.effect_named()
    reading.subject = "target"


@phrase(rf"(?:an? )?(?={SIZE} or smaller|non-?\w|creature |target )\w[\w-]*")
def one_that_is_hit(reading: Reading, match: Match) -> None:
    """As in "A Large or smaller creature hit by the net"."""
    expect(reading.hit is not None and not reading.save and not reading.effects)
    only, end = described(reading, match.string, match.start())
    struck = re.compile(
        r"(?:(?:hit|struck) (?:(?:by|with) (?:this|the|its|an?) (?:[\w-]+ ){0,3}?)?)?(?=(?:is|are|must|makes) )"
    )
    if not (found := struck.match(match.string, end)):
        raise UnreadError
    reading.subject, reading.skip_to = "target", found.end()
    _open_branch(reading, only)


@phrase(r"on a crit(?:ical hit)?", frames=True)
def on_a_critical_hit(reading: Reading, match: Match) -> None:
    expect(reading.hit is not None and not match.start())
    _open_branch(reading, ["critical"])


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
    expect(not reading.is_standing and re.search(r"\bdc \d", match.string) and " each " not in match.string)
    reading.skip_to = read_area(reading, match.string, match.end() - len(match[0].split()[-1]) - 1)


@phrase(r"(if|while|when|as long as|provided(?: that)?|unless)", frames=True)
def depending(reading: Reading, match: Match) -> None:
    when, reading.skip_to = read_clauses(reading, match.string, match.end())
    if match[1] == "unless":
        expect(len(when) == 1)
        when = [when[0].removeprefix("not ") if when[0].startswith("not ") else f"not {when[0]}"]
    expect(not match.string.startswith(("or ", "against "), reading.skip_to))  # only part of it is understood
    comes_last = bool(match.start()) and (reading.skip_to == len(match.string) or not _follows_a_joint(match))
    if reading.is_trait and "after run-up" in when:
        reading.begin("has hit", *when)
        reading.subject = "target"
    elif comes_last and reading.modified and reading.is_standing:
        for effect, place in reading.modified:
            effect.modifiers[place] = replace(effect.modifiers[place], when=(*effect.modifiers[place].when, *when))
    elif comes_last:
        _wrap_latest(reading, when)
    elif reading.is_standing:
        reading.when += when
    else:
        _open_branch(reading, when)


def _follows_a_joint(match: Match) -> bool:
    return match.string[: match.start()].endswith(("and ", "but ", ": ", "addition ", "otherwise "))


def _wrap_latest(reading: Reading, when: list[str]) -> None:
    is_of_the_event = reading.moment.on == "hits" or not any("target" in one for one in when)
    if reading.moment.on and not reading.moment.is_aura and is_of_the_event:
        reading.moment.when += when
        return
    if reading.moment.is_aura:
        reading.moment.only += when
        return
    expect(reading.made)
    holder, node = reading.made[-1]
    expect(holder and holder[-1] is node)
    holder[-1] = Branch(when, [node])


def _open_branch(reading: Reading, when: list[str]) -> None:
    if any(one.startswith("failed by") for one in when):
        expect(reading.first_save)
        assert reading.first_save
        reading.into = reading.first_save.failed
    branch = Branch(when)
    save = reading.first_save
    if when == ["target hp at most:0"] and save and save.damage and reading.into[-1:] == [save]:
        # It is the save's own damage that must bring the target down, not the blow before it.
        reading.into[-1] = Branch(["not target hp at most:0"], [save, branch], [save])
        reading.branch, reading.into = branch, branch.then
        return
    is_first = not reading.moment.do and not reading.moment.on and reading.hit is None
    if is_first and all(one.startswith(("has:", "not has:", "holding")) for one in when):
        reading.moment.when += when
        return
    reading.add(branch)
    reading.branch, reading.into = branch, branch.then


@phrase(r"(?:it )?otherwise", frames=True)
def otherwise(reading: Reading, _: Match) -> None:
    expect(reading.branch and reading.branch.when and not reading.branch.otherwise)
    assert reading.branch
    reading.into, reading.subject = reading.branch.otherwise, "target"


@phrase(r"is (?:subjected to|targeted once by) the following effect|must make the following save", frames=True)
def the_following(reading: Reading, _: Match) -> None:
    reading.start = reading.into


@phrase(r"(?:as|using) an? (bonus action|action)|can (?:use|take) (?:a|its) (bonus action|action) to")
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
    reading.once_a_turn = True


@phrase(r"USER can't take this action again until the start of its next turn")
def once_a_round(reading: Reading, _: Match) -> None:
    reading.once_a_round = True


@phrase(r"on each of its turns|on its turn|\(target's choice\)|\(USER's choice\)|in this way|this way|hit or miss:")
def nothing_more(reading: Reading, match: Match) -> None:
    expect("turn" not in match[0] or reading.subject == "user")


@phrase(
    r"if (?:both|two)(?: (?P<name>[\w ]{1,25}?))?(?: attacks)? (?:hit|strike) (?:the same|one|an?)(?= )",
    r"if (?P<name>)(?:a creature|TARGET) is hit by this attack twice (?:in|on) (?:the same|a single|one) turn",
    frames=True,
)
def hit_twice(reading: Reading, match: Match) -> None:
    only, end = described(reading, match.string, match.end()) if "twice" not in match[0] else ([], match.end())
    named = reading.block.attacks.get((match["name"] or "").removesuffix(" attacks"))
    if reading.hit is None:
        reading.begin("has hit", *([f"attack is:{named.lower()}"] if named else []))
    turn = re.compile(r"(?:(?:in|on) (?:the same|a single|one) turn )?").match(match.string, end)
    branch = Branch(only)
    reading.add(Gate(Call("second hit", {"name": reading.name.lower()}), [branch]))
    reading.start = reading.into = branch.then
    reading.subject, reading.skip_to = "target", turn.end() if turn else end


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
    expect(reading.hit is not None)
    is_spared = "other" in match[0] and not match[0].startswith("TARGET")
    around = Around(Aim("around" if is_spared else "sphere", size=int(match[1])), who="target")
    reading.add(around)
    reading.into, reading.subject = around.do, "target"
