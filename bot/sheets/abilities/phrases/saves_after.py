"""Saves that are told after their harm, or in shorthand."""

from bot.model.abilities import Hurt, Remind
from bot.sheets.abilities.draft import Node, Test
from bot.sheets.abilities.phrases.saves import HALF, begin_save, latest_save, test_of
from bot.sheets.abilities.reading import Match, Reading, expect, phrase
from bot.sheets.abilities.wording import DAMAGES, SAVE, TYPE, damages


def _against_what_went_before(reading: Reading, test: Test, kind: str | None, *, half: bool) -> None:
    """Some books give the harm first and the save after it."""
    before: list[Node] = reading.into
    if reading.hit and (kind or not before):
        parts = [part for part in reading.hit[1:] if part.type == kind or (not kind and half)]
        expect(parts)
        test.damage, reading.hit = parts, [part for part in reading.hit if part not in parts]
    expect(not reading.save and (before or test.damage or (half and reading.hit is None)))
    expect(not any(isinstance(node, Remind) for node in before))
    for node in before:
        if isinstance(node, Hurt):
            test.damage += node.damage
        else:
            test.failed.append(node)
    before.clear()
    test.half, test.who = half, "target"
    begin_save(reading, test)


@phrase(
    rf"or (?:takes? )?{HALF}(?: and (?:isn't|aren't) (?:knocked )?\w+)? "
    rf"(?:with|on|if (?:it|they) (?:makes?|succeeds? on)|(?:to|for) \w+ that makes?) {SAVE}",
    rf"(?:a|each|any) (?:creature|target) that (?:makes|succeeds on) {SAVE} takes {HALF}",
    rf"{SAVE} (?:halves (?:the|this)(?: (?P<type>{TYPE}))? damage|reduces (?:the )?(?:\w+ )?damage (?:by|to) half)"
    r"(?: and (?:prevents|negates|avoids) (?:the |being )?\w+(?: condition| effect| prone)?)?",
    rf"\(?{SAVE}(?: for)? {HALF}\)?",
    rf"(?P<type>)halved (?:on|with|by) {SAVE}",
    rf"\(?(?P<save>reflex|fortitude|will) dc (?P<dc>\d\d?)(?P<late>)(?: for)? {HALF}\)?",
)
def halved_by_a_save(reading: Reading, match: Match) -> None:
    _against_what_went_before(reading, test_of(reading, match), match["type"], half=True)


@phrase(
    rf"(?:unless (?:it|they|TARGET) (?:makes?|succeeds? on)|if (?:it|they|TARGET) fails?(?= an? dc)) {SAVE}",
    rf"\(?{SAVE} negates\)?",
    r"\(?(?P<save>reflex|fortitude|will) dc (?P<dc>\d\d?)(?P<late>) negates\)?",
)
def negated_by_a_save(reading: Reading, match: Match) -> None:
    _against_what_went_before(reading, test_of(reading, match), None, half=False)


@phrase(rf"(?P<damage>{DAMAGES})")
def damage_alone(reading: Reading, match: Match) -> None:
    """As after "Failure:", or in a GM's shorthand."""
    if reading.save is None and reading.moment.aim and reading.hit is None and not reading.moment.do:
        reading.add(Hurt((*damages(match["damage"]),)))
        return
    is_an_outcome = reading.into is reading.missed or (reading.save and reading.into is reading.save.passed)
    if is_an_outcome and match.string[: match.start()].endswith(": "):
        reading.add(Hurt((*damages(match["damage"]),)))
        return
    save = latest_save(reading)
    expect((reading.into is save.failed or (reading.hit is None and not save.failed)) and not save.damage)
    save.damage += damages(match["damage"])
    reading.into = save.failed


@phrase(rf"(?=dc \d|\w+ save \(?dc){SAVE}(?= \d|$)")
def save_alone(reading: Reading, match: Match) -> None:
    """As in "15 ft line, DC 12 Dex save, 3d6 acid"."""
    expect(not reading.save and reading.hit is None and not reading.moment.do and not reading.is_standing)
    begin_save(reading, test_of(reading, match))
