"""Saving throws and their outcomes."""

import re

from bot.model.abilities import Call, End, Hurt
from bot.model.terms import Edge, Modifier
from bot.sheets.abilities.draft import Branch, Gate, Node, Test
from bot.sheets.abilities.reading import Match, Reading, UnreadError, expect, phrase
from bot.sheets.abilities.targets import read_targets
from bot.sheets.abilities.wording import CONDITION, KIND, PLUS, SAVE, TYPE, kinds_in, quantities
from bot.sheets.bonuses import bonus_key

_AGAINST = r"(?: \(target's choice\))?(?: against (?P<against>this magic|magic|disease|poison|fear|being [a-z]+))?"
HALF = rf"(?:only )?half(?: as much| the| of the| that| this)?(?: (?P<type>{TYPE}))?(?: damage)?(?: only)?"
_FAILED = (
    r"(?:on a fail(?:ed save|ure|ed one)?|if (?:it|TARGET) fails(?: (?:the|this|its) save|(?! the | this | its "
    r"| an? ))|if the save fails)(?! by )"
)
PASSED = (
    r"(?:on a success(?:ful (?:save|one))?|with a success(?:ful save)?|if (?:it|TARGET) (?:succeeds|saves)"
    r"(?: on the save)?"
    r"|if (?:the|its|TARGET's|a creature's|a target's) save (?:is successful|succeeds))"
)


def test_of(reading: Reading, match: Match) -> Test:
    words = reading.block.words
    names = [bonus_key(f"{name} save", words) or bonus_key(name, words) for name in match["save"].split(" or ")]
    expect(all(name in words.saves for name in names))
    test = Test("|".join(map(str, names)), int(match["dc"] or match["late"] or 0), reading.subject)
    test.plus = quantities(match.groupdict().get("plus"))
    against = match.groupdict().get("against") or ""
    test.against += [against] if against in ("disease", "poison") else []
    test.against += ["magical"] if "magic" in against or "magically" in reading.printed else []
    return test


def begin_save(reading: Reading, test: Test) -> None:
    reading.add(test)
    reading.save = test
    reading.first_save, reading.beside_save = test, reading.into


def _depends_on_failing(reading: Reading, save: Test, nodes: list[Node]) -> None:
    """For "A target takes 3d6 damage on a failed save", where the effect comes first."""
    expect(not any(isinstance(node, Branch | Test) for node in nodes))
    reading.into[:] = [node for node in reading.into if all(node is not moved for moved in nodes)]
    for node in nodes:
        if isinstance(node, Hurt) and not save.damage:
            save.damage += node.damage
        else:
            save.failed.append(node)
    reading.into = save.failed


def latest_save(reading: Reading) -> Test:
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
    test = test_of(reading, match)
    begin_save(reading, test)
    if match["or"] or re.match(r"taking|becoming|falling|suffering|being", match.string[match.end() :]):
        reading.into = test.failed


@phrase(rf"the (?:save )?dc (?:for (?:this|the) save )?(?:is |equals? )?(?:to )?(?P<dc>\d\d?)(?P<plus>{PLUS})?$")
def states_the_dc(reading: Reading, match: Match) -> None:
    save = latest_save(reading)
    expect(not save.dc)
    save.dc, save.plus = int(match["dc"]), quantities(match["plus"])


@phrase(
    rf"(?:unless (?:TARGET|it) (?:succeeds on|makes)|if (?:TARGET|it) fails|on a failed) (?=(?:an? )?dc ){SAVE}",
    frames=True,
)
def unless_it_saves(reading: Reading, match: Match) -> None:
    expect(not (reading.made or reading.within or reading.is_standing) and match.end() < len(match.string))
    reading.subject = "target"
    test = test_of(reading, match)
    begin_save(reading, test)
    reading.into = test.failed


@phrase(
    r"(?P<save>\w{3,9}) save: dc (?P<dc>\d{1,2})(?P<late>)(?: (?P<many>each|any|one|up to \w+|TARGET))?", frames=True
)
def save_heading(reading: Reading, match: Match) -> None:
    reading.subject = "target"
    test = test_of(reading, match)
    if match["many"] and match["many"] != "TARGET":
        reading.skip_to = read_targets(reading, match["many"], match.string, match.end())
    begin_save(reading, test)


@phrase(
    rf"(?:first )?failure:|{_FAILED}|(?:a|each|any) (?:creature|target) that fails(?: (?:the|this) save)?", frames=True
)
def on_a_failure(reading: Reading, match: Match) -> None:
    save = latest_save(reading)
    if reading.into is save.failed and reading.made:  # it closes "taking 2d6 damage on a failed save"
        return
    if before := [node for holder, node in reading.made if holder is reading.into and node is not save]:
        _depends_on_failing(reading, save, before)
        return
    if save is not reading.first_save and not save.failed:
        save.failed.append(End())
    reading.subject = "target"
    if not (reading.branch and reading.into is reading.branch.otherwise):
        reading.start = reading.into = save.failed
        reading.is_failure_open = ":" not in match[0] and save is reading.first_save


@phrase(r"second failure:", frames=True)
def on_a_second_failure(reading: Reading, _: Match) -> None:
    save = latest_save(reading)
    expect(save is not reading.first_save)
    save.failed.append(End())
    reading.start = reading.into = save.failed


@phrase(
    r"failure by (\d\d?) or more:",
    r"a (?:creature|target) that fails (?:the|this) save by (\d\d?) or more",
    frames=True,
)
def on_a_bad_failure(reading: Reading, match: Match) -> None:
    from_here = reading.first_save
    expect(from_here)
    assert from_here
    reading.branch = Branch([f"failed by:{match[1]}"])
    from_here.failed.append(reading.branch)
    reading.into, reading.subject = reading.branch.then, "target"
    reading.start = reading.into if match[0].startswith("failure") else reading.start


@phrase(rf"success:|{PASSED}|(?:a|each|any) (?:creature|target) that (?:succeeds(?: on the save)?|successfully saves)")
def on_a_success(reading: Reading, match: Match) -> None:
    save = reading.first_save if match[0].startswith("success") else latest_save(reading)
    has_a_subject = "that" in match[0] or match.string.startswith(("it ", "TARGET "), match.end())
    expect(save and (has_a_subject or not reading.made))
    assert save
    reading.into, reading.subject = save.passed, "target"
    if match[0].startswith("success"):
        reading.start, reading.save = save.passed, save
    elif reading.start is save.failed and save is reading.first_save:  # the failure's sentences are over
        reading.start = reading.beside_save


@phrase(
    r"failure or success:|(?:success or failure|pass or fail):?|either way|regardless(?: of the (?:save|result))?"
    r"|whether (?:it|TARGET|the save) (?:succeeds or fails|fails or succeeds|saves or not)"
)
def either_way(reading: Reading, match: Match) -> None:
    expect(not match.start())
    reading.start = reading.into = reading.moment.do


@phrase(
    rf"(?:or )?(?:takes? |taking )?{HALF}(?: {PASSED})?",
    rf"a successful save halves (?:the|this) damage|(?:the damage is )?halved {PASSED}",
    rf"{PASSED} the damage is halved",
)
def half_damage(reading: Reading, match: Match) -> None:
    save = latest_save(reading)
    kind = match.groupdict().get("type")
    halved = [part for part in save.damage if kind in (None, part.type)]
    expect(halved)
    if others := [part for part in save.damage if part not in halved]:  # "half the cold damage", and none of the rest
        save.failed.insert(0, Hurt((*others,)))
    save.damage, save.half = halved, True
    if reading.into is save.failed and match.string.startswith("and USER ", match.end()):
        reading.into = reading.after_the_save()


@phrase(
    rf"(?:isn't|aren't|not|doesn't become) (?:knocked |flung away or knocked )?(?:{CONDITION}|pushed|moved|infected)"
    rf"(?: (?:or|nor) (?:knocked )?(?:{CONDITION}|pushed))?(?: {PASSED})?",
    rf"(?:suffers no (?:other|additional|further) effects?|avoids the \w+)(?: {PASSED})?",
    rf"(?:no ongoing (?:\w+ )?damage|(?:stays?|remains?) standing|doesn't fall asleep"
    rf"|its speed isn't (?:reduced|halved))(?: {PASSED})?",
)
def spared(reading: Reading, _: Match) -> None:
    save = latest_save(reading)
    expect(save.half or reading.into is save.passed)


@phrase(rf"(?:or |and )?(?:takes? |taking )?(?:no damage|none) {PASSED}", rf"{PASSED} (?:it|TARGET) takes no damage")
def unharmed(reading: Reading, match: Match) -> None:
    save = latest_save(reading)
    expect(save.damage and not save.half)
    reading.into = reading.into if match.start() else save.passed


@phrase(
    rf"(?:an? )?(?P<kinds>{KIND}s?(?: (?:and |or )?{KIND}s?){{0,4}})(?: creatures?)? "
    r"(?:(?:has|have) (?P<edge>(?:dis)?advantage) on (?:this|the) save"
    r"|makes? (?:this|the) save with (?P<late>(?:dis)?advantage))"
)
def some_kinds_fare_otherwise(reading: Reading, match: Match) -> None:
    edge: Edge = "advantage" if (match["edge"] or match["late"]) == "advantage" else "disadvantage"
    kinds = f"is:{'|'.join(kinds_in(match['kinds']))}"
    latest_save(reading).modifiers.append(Modifier(("save",), edge=edge, when=(kinds,)))


@phrase(r"if its save result is (\d\d?) or (?:lower|less)", frames=True)
def on_a_low_result(reading: Reading, match: Match) -> None:
    save = latest_save(reading)
    expect(not save.plus)
    reading.branch = Branch([f"failed by:{max(1, save.dc - int(match[1]))}"])
    save.failed.append(reading.branch)
    reading.into = reading.branch.then


@phrase(r"must succeed on a str contest against USER or", frames=True)
def contest(reading: Reading, _: Match) -> None:
    lost = Gate(Call("contest of strength"))
    reading.add(lost)
    reading.into = lost.do
