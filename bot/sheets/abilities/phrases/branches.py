"""On what the rest of a sentence depends."""

import re

from msgspec.structs import replace

from bot.model.abilities import Call
from bot.sheets.abilities.clauses import described, opposite, read_clauses, run_up
from bot.sheets.abilities.draft import Branch, Gate
from bot.sheets.abilities.reading import Match, Reading, UnreadError, expect, phrase
from bot.sheets.abilities.wording import SIZE


@phrase(rf"(?:an? )?(?={SIZE} or smaller|non-?\w|creature |target )\w[\w-]*")
def one_that_is_hit(reading: Reading, match: Match) -> None:
    """As in "A Large or smaller creature hit by the net"."""
    expect(reading.hit is not None and not reading.save and not reading.effects)
    only, end = described(reading, match.string, match.start())
    struck = re.compile(
        r"(?:(?:hit|struck|damaged) (?:(?:by|with) (?:this|the|its|an?) (?:[\w-]+ ){0,3}?)?)?(?=(?:is|are|must|makes) )"
    )
    if not (found := struck.match(match.string, end)):
        raise UnreadError
    reading.subject, reading.skip_to = "target", found.end()
    _open_branch(reading, only)


@phrase(r"on a crit(?:ical hit)?", frames=True)
def on_a_critical_hit(reading: Reading, match: Match) -> None:
    expect(reading.hit is not None and not match.start())
    _open_branch(reading, ["critical"])


@phrase(r"(if|while|when|as long as|provided(?: that)?|unless)", frames=True)
def depending(reading: Reading, match: Match) -> None:
    when, reading.skip_to = read_clauses(reading, match.string, match.end())
    if match[1] == "unless":
        expect(len(when) == 1)
        when = [opposite(when)]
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


@phrase(r"after moving (?:at least )?(\d{1,3}) feet(?: or more)? (?:in a straight line|straight toward a target)")
def after_a_run(reading: Reading, match: Match) -> None:
    expect(reading.is_standing)
    reading.when += run_up(reading, match)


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
