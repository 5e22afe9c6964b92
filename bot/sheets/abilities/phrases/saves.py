"""Saving throws, their outcomes and their repeats."""

import re

from bot.model.abilities import Call, End, Hurt
from bot.model.terms import Lasting, Modifier
from bot.sheets.abilities.draft import Branch, Effect, Gate, Moment, Node, Test
from bot.sheets.abilities.reading import Match, Reading, UnreadError, expect, phrase
from bot.sheets.abilities.targets import read_targets
from bot.sheets.abilities.wording import CONDITION, DAMAGES, SAVE, SPAN, TYPE, damages, span
from bot.sheets.bonuses import bonus_key

_AGAINST = r"(?: \(target's choice\))?(?: against (?P<against>this magic|magic|disease|poison|fear|being [a-z]+))?"
_HALF = rf"(?:only )?half(?: as much| the| of the| that| this)?(?: (?P<type>{TYPE}))?(?: damage)?(?: only)?"
_FAILED = (
    r"(?:on a fail(?:ed save|ure|ed one)?|if (?:it|TARGET) fails(?: (?:the|this|its) save|(?! the | this | its "
    r"| an? ))|if the save fails)(?! by )"
)
_PASSED = (
    r"(?:on a success(?:ful (?:save|one))?|with a success(?:ful save)?|if (?:it|TARGET) (?:succeeds|saves)"
    r"(?: on the save)?"
    r"|if (?:the|its|TARGET's|a creature's|a target's) save (?:is successful|succeeds))"
)
_REPEATS = r"(?:can |must |may )?(?:also )?(?:repeats?|re-?attempts?) (?:the|this|its) (?:\w{3} )?save"
_ENDS = r"(?:ending|ends) (?:the|this) (?:\w+ )?\w+(?: on itself| early)?"


def _test(reading: Reading, match: Match) -> Test:
    words = reading.block.words
    names = [bonus_key(f"{name} save", words) or bonus_key(name, words) for name in match["save"].split(" or ")]
    expect(all(name in words.saves for name in names))
    test = Test("|".join(map(str, names)), int(match["dc"] or match["late"] or 0), reading.subject)
    against = match.groupdict().get("against") or ""
    test.against += [against] if against in ("disease", "poison") else []
    return test


def _begin(reading: Reading, test: Test) -> None:
    reading.add(test)
    reading.save = test
    reading.first_save = test


def _save(reading: Reading) -> Test:
    if not reading.save:
        raise UnreadError
    return reading.save


@phrase(
    r"(?:must |has to |can |to )?(?:then )?(?:succeeds? (?:on|at)|makes?(?: on)?|attempts?|rolls?"
    rf"|pass) {SAVE}{_AGAINST}"
    r"(?P<or> or(?: else)?)?",
    rf"USER can force (?:it|TARGET) to make {SAVE}{_AGAINST}(?P<or>)",
    rf"(?:must )?{SAVE}{_AGAINST}(?P<or> or)",
    frames=True,
)
def makes_a_save(reading: Reading, match: Match) -> None:
    expect(not reading.within and not reading.is_standing)
    if match[0].startswith("USER"):
        reading.subject = "target"
    test = _test(reading, match)
    _begin(reading, test)
    if match["or"] or re.match(r"taking|becoming|falling|suffering|being", match.string[match.end() :]):
        reading.into = test.failed


@phrase(
    r"(?P<save>\w{3,9}) save: dc (?P<dc>\d{1,2})(?P<late>)(?: (?P<many>each|any|one|up to \w+|TARGET))?", frames=True
)
def save_heading(reading: Reading, match: Match) -> None:
    reading.subject = "target"
    test = _test(reading, match)
    if match["many"] and match["many"] != "TARGET":
        reading.skip_to = read_targets(reading, match["many"], match.string, match.end())
    _begin(reading, test)


@phrase(
    rf"(?:first )?failure:|{_FAILED}|(?:a|each|any) (?:creature|target) that fails(?: (?:the|this) save)?", frames=True
)
def on_a_failure(reading: Reading, match: Match) -> None:
    save = _save(reading)
    if reading.into is save.failed and reading.made:  # it closes "taking 2d6 damage on a failed save"
        return
    expect(not reading.made or reading.made[-1][1] is save or reading.into is not reading.start)
    if save is not reading.first_save and not save.failed:
        save.failed.append(End())
    reading.subject = "target"
    if not (reading.branch and reading.into is reading.branch.otherwise):
        reading.start = reading.into = save.failed


@phrase(r"second failure:", frames=True)
def on_a_second_failure(reading: Reading, _: Match) -> None:
    save = _save(reading)
    expect(save is not reading.first_save)
    save.failed.append(End())
    reading.start = reading.into = save.failed


@phrase(r"failure by (\d\d?) or more:", frames=True)
def on_a_bad_failure(reading: Reading, match: Match) -> None:
    from_here = reading.first_save
    expect(from_here)
    assert from_here
    reading.branch = Branch([f"failed by:{match[1]}"])
    from_here.failed.append(reading.branch)
    reading.start = reading.into = reading.branch.then


@phrase(rf"success:|{_PASSED}|(?:a|each|any) (?:creature|target) that (?:succeeds(?: on the save)?|successfully saves)")
def on_a_success(reading: Reading, match: Match) -> None:
    save = reading.first_save if match[0].startswith("success") else _save(reading)
    expect(save and not reading.made)
    assert save
    reading.into, reading.subject = save.passed, "target"
    if match[0].startswith("success"):
        reading.start, reading.save = save.passed, save


@phrase(r"failure or success:")
def either_way(reading: Reading, _: Match) -> None:
    reading.start = reading.into = reading.moment.do


@phrase(rf"(?:or )?(?:takes? |taking )?{_HALF}(?: {_PASSED})?")
def half_damage(reading: Reading, _: Match) -> None:
    save = _save(reading)
    expect(save.damage)
    save.half = True


@phrase(
    rf"(?:isn't|aren't|not|doesn't become) (?:knocked |flung away or knocked )?(?:{CONDITION}|pushed|moved)"
    rf"(?: (?:or|nor) (?:knocked )?(?:{CONDITION}|pushed))?(?: {_PASSED})?",
    rf"(?:suffers no (?:other|additional|further) effects?|avoids the \w+)(?: {_PASSED})?",
)
def spared(reading: Reading, _: Match) -> None:
    save = _save(reading)
    expect(save.half or reading.into is save.passed)


def _against_what_went_before(reading: Reading, test: Test, kind: str | None, *, half: bool) -> None:
    """Some books give the harm first and the save after it."""
    before: list[Node] = reading.into
    if reading.hit and (kind or not before):
        parts = [part for part in reading.hit[1:] if part.type == kind or (not kind and half)]
        expect(parts)
        test.damage, reading.hit = parts, [part for part in reading.hit if part not in parts]
    expect(not reading.save and (before or test.damage))
    for node in before:
        if isinstance(node, Hurt):
            test.damage += node.damage
        else:
            test.failed.append(node)
    before.clear()
    test.half, test.who = half, "target"
    _begin(reading, test)


@phrase(
    rf"or (?:takes? )?{_HALF}(?: and (?:isn't|aren't) (?:knocked )?\w+)? (?:with|on|if it makes|if they make) {SAVE}",
    rf"(?:a|each|any) (?:creature|target) that (?:makes|succeeds on) {SAVE} takes {_HALF}",
    rf"{SAVE} (?:halves (?:the|this)(?: (?P<type>{TYPE}))? damage|reduces (?:the )?(?:\w+ )?damage (?:by|to) half)"
    r"(?: and (?:prevents|negates|avoids) (?:the |being )?\w+(?: condition| effect| prone)?)?",
    rf"\(?{SAVE}(?: for)? {_HALF}\)?",
    rf"\(?(?P<save>reflex|fortitude|will) dc (?P<dc>\d\d?)(?P<late>)(?: for)? {_HALF}\)?",
)
def halved_by_a_save(reading: Reading, match: Match) -> None:
    _against_what_went_before(reading, _test(reading, match), match["type"], half=True)


@phrase(
    rf"unless (?:it|they|TARGET) (?:makes?|succeeds? on) {SAVE}",
    rf"\(?{SAVE} negates\)?",
    r"\(?(?P<save>reflex|fortitude|will) dc (?P<dc>\d\d?)(?P<late>) negates\)?",
)
def negated_by_a_save(reading: Reading, match: Match) -> None:
    _against_what_went_before(reading, _test(reading, match), None, half=False)


def _repeat(reading: Reading, effect: Effect, moment: Moment) -> Test:
    first = reading.first_save
    if not first:
        raise UnreadError
    again = Test(first.ability, first.dc, passed=[End()], against=[*first.against])
    again.against += [effect.name] if effect.listed else []
    effect.at(moment).append(again)
    reading.save = again
    return again


@phrase(
    rf"(?:at the (?P<first>end|start) of (?:each of )?its turns? (?:TARGET|it|a creature|an? \w+ \w+) )?{_REPEATS}"
    r"(?: (?:at the (?P<edge>end|start) of|on) (?:each of )?its (?:subsequent )?turns?)?"
    r"(?P<seen> with disadvantage if USER is (?:within|in) (?:its )?line of sight)?",
)
def repeats_each_turn(reading: Reading, match: Match) -> None:
    expect("its turn" in match[0] or "subsequent" in match[0])
    on_start = "start" in (match["first"], match["edge"])
    again = _repeat(reading, reading.within or reading.effect_named(), Moment("turn start" if on_start else "turn end"))
    if match["seen"]:
        again.modifiers.append(Modifier(("save",), edge="disadvantage", when=("sees source",)))


@phrase(rf"{_REPEATS} at the end of its next turn(?: if it is still \w+)?", rf"(?:when|at which point) it {_REPEATS}")
def repeats_once(reading: Reading, _: Match) -> None:
    effect = reading.within or reading.effect_named()
    _repeat(reading, effect, Moment("turn end", [f"running out:{effect.name}"]))
    effect.lasts = Lasting(until="end")


@phrase(
    rf"(?:whenever|each time|if) (?:TARGET|it|the \w+ target) (?:takes damage|suffers any harm[\w ]{{0,40}}?) "
    rf"(?:TARGET|it) {_REPEATS}",
    rf"each time USER or [\w' ]{{1,30}} do anything harmful to TARGET it {_REPEATS}",
    rf"{_REPEATS} (?:whenever|each time) it takes damage(?: as well as after every 24 hours[\w ]{{0,50}}USER)?",
)
def repeats_when_hurt(reading: Reading, _: Match) -> None:
    _repeat(reading, reading.effect_named(), Moment("damaged"))


@phrase(
    rf"(?:or )?{_ENDS} {_PASSED}|the (?:effect|\w+ condition) ends(?: on (?:it|TARGET|itself))?"
    rf"|a successful save {_ENDS}"
)
def success_ends_it(reading: Reading, _: Match) -> None:
    expect(_save(reading) is not reading.first_save)


@phrase(rf"after ({SPAN}) it succeeds automatically")
def at_most(reading: Reading, match: Match) -> None:
    reading.effect_named().lasts = span(match[1])


@phrase(
    rf"(?P<either>(?:{_PASSED}|if TARGET successfully saves against the effect) or (?:if )?the effect (?:on it )?ends"
    rf"(?: (?:for|on) it)? (?:TARGET|it) )?(?:is|becomes) immune to [\w' -]{{1,60}}?(?: \([^()]{{1,30}}\))? "
    rf"for (?:the next )?(?P<span>{SPAN})",
)
def immune_afterwards(reading: Reading, match: Match) -> None:
    save = reading.first_save
    expect(save and (match["either"] or reading.into is save.passed or reading.into is _save(reading).passed))
    assert save
    name = f"immune to {reading.name.lower()}"[:60]
    immunity = Effect(name, lasts=span(match["span"]), outlasts=True)
    save.passed.append(immunity)
    if match["either"] and reading.effects:
        reading.effect_named().at(Moment("ends")).append(immunity)
    reading.moment.only.append(f"not target has from user:{name}")


@phrase(rf"(?P<damage>{DAMAGES})")
def damage_alone(reading: Reading, match: Match) -> None:
    """As after "Failure:"."""
    save = _save(reading)
    expect(reading.into is save.failed and not save.damage)
    save.damage += damages(match["damage"])


@phrase(
    rf"(?:must (?:succeed on|make)) {SAVE} at the (?P<edge>start|end) of (?:each of )?(?P<whose>its|USER's) turns?"
    r"(?P<or> or)",
    frames=True,
)
def saves_each_turn(reading: Reading, match: Match) -> None:
    effect, test = reading.within or reading.effect_named(), _test(reading, match)
    moment = Moment("turn start" if match["edge"] == "start" else "turn end")
    moment.watches = "self" if match["whose"] == "its" else "source"
    effect.at(moment).append(test)
    reading.save, reading.into, reading.within = test, test.failed, None
    reading.first_save = reading.first_save or test


@phrase(r"if its save result is (\d\d?) or (?:lower|less)", frames=True)
def on_a_low_result(reading: Reading, match: Match) -> None:
    save = _save(reading)
    reading.branch = Branch([f"failed by:{max(1, save.dc - int(match[1]))}"])
    save.failed.append(reading.branch)
    reading.into = reading.branch.then


@phrase(r"must succeed on a str contest against USER or", frames=True)
def contest(reading: Reading, _: Match) -> None:
    lost = Gate(Call("contest of strength"))
    reading.add(lost)
    reading.into = lost.do
