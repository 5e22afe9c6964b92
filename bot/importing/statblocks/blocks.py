"""Stat blocks as text, pasted or in a file."""

import re
from collections.abc import Iterator, Sequence

from bot.errors import Refusal
from bot.importing.raw_creature import RawCreature, Reading, located
from bot.importing.statblocks.layouts import ARMOR, LAYOUTS, Layout, check_ruleset
from bot.importing.statblocks.plain_text import plain_lines
from bot.importing.statblocks.prose_5e import begins_entry, is_scores, read_scores, read_sections, section_named
from bot.importing.statblocks.splitting import SIZE, Block, Row, blocks_of, rows_of
from bot.model.vocabulary import Vocabulary
from bot.sheets.text import quoted, without_notes

MAX_VALUE = 2000
_LINES_IN_A_VALUE = 8
_UNFINISHED = re.compile(r"(?:[,;(]|\b(?:and|or|from|plus|passive|nonmagical|aren't))$", re.IGNORECASE)


def _continues(value: str, body: Sequence[Row], at: int, block: dict[str, str], layout: Layout) -> bool:
    """Whether this unlabelled line carries on the value above it."""
    text = body[at].text
    if not value or _UNFINISHED.search(value[-20:]) or value.count("(") > value.count(")"):
        return True
    if layout.has_prose and begins_entry(text):
        return False
    # A label alone on its line further down, with no colon, is a heading in the description.
    ahead = (row for row in body[at + 1 : at + _LINES_IN_A_VALUE] if row.value or row.text.endswith(":"))
    return not text[0].isupper() or any(row.label and row.label not in block for row in ahead)


def _sorted_out(body: Sequence[Row], layout: Layout) -> tuple[dict[str, str], list[str], list[Row]]:
    """The text under each label, the lines of ability scores, and the prose below them."""
    block: dict[str, str] = {}
    scores: list[str] = []
    label = ""
    for at, row in enumerate(body):
        if layout.has_prose and is_scores(row.text, continuing=bool(scores) and not label):
            label = ""
            scores.append(row.text)
        elif row.label and row.label not in block:
            label = row.label
            block[label] = row.value
        elif label and not section_named(row.text) and _continues(block[label], body, at, block, layout):
            block[label] = f"{block[label]} {row.text}".strip()
        else:
            return block, scores, list(body[at:])
        if len(block.get(label, "")) > MAX_VALUE:
            raise Refusal(f"Its {label} is over {MAX_VALUE:,} characters. Leave out what is not part of the block.")
    return block, scores, []


def _stragglers(prose: Sequence[Row], block: dict[str, str], layout: Layout) -> list[str]:
    """Labelled lines amid the prose would otherwise pass unseen."""
    for row in prose:
        if row.label in ARMOR and re.match(r"-?\d+(?:$|,? touch| ?\[| \()", row.value):
            raise Refusal(f"Line {row.number} has a second armor class. Give each creature a name, AC and hit points.")
    late = [row for row in prose if row.label and row.label not in block and row.text[0].isupper()]
    notes = ["the text below the figures was not read"] * bool(prose and not layout.has_prose)
    late = [row for row in late if layout.has_prose or row.text[len(row.label) :].startswith(":")]
    return notes + [
        f"line {row.number} was not read: {quoted(row.text)}" for row in late[:3] if not begins_entry(row.text)
    ]


def _titled(name: str) -> str:
    return re.sub(r"\w[\w']*", lambda word: word[0].capitalize(), name)


def _loose(found: Block, layout: Layout, words: Vocabulary) -> RawCreature:
    head = dict(zip(("name", "size type"), (row.text for row in found.head), strict=False))
    name = head.get("name") or next((row.value for row in found.body if row.label == "name"), "")
    place = f"{quoted(name) if name else 'The stat block'} at line {(found.head or found.body)[0].number}"
    with located(place):
        check_ruleset("\n".join(row.text for row in found.body), words)
        block, scores, prose = _sorted_out(found.body, layout)
        notes = _stragglers(prose, block, layout)
        block = head | block | {"name": _titled(name) if name.isupper() else name}
        size = without_notes(block.get("size type") or block.get("size", "")).lower()
        if any(not re.search(r"\b(?:or|to|of)\b|[,;/-]", between) for between in SIZE.split(size)[1:-1]):
            raise Refusal("It has a column for each of several creatures. Paste one column at a time.")
        if layout.has_prose:
            abilities, saves = read_scores(scores)
            block |= abilities | read_sections([row.text for row in prose])
            block["saving throws"] = ", ".join([*saves, block.get("saving throws", "")])
        fields, left_out = layout.translate(block)
    return RawCreature(place, fields, left_out + notes)


def _creatures(rows: list[Row], layout: Layout, words: Vocabulary, notes: list[str]) -> Iterator[RawCreature]:
    blocks = blocks_of(rows)
    above = next(blocks)
    count = 0
    for block in blocks:
        count += 1
        yield _loose(block, layout, words)
    if not count:
        raise Refusal(
            "No creature was found. A stat block needs a name, then lines for armor class and hit points or Hit Dice."
            " A spreadsheet needs a header row with name and hp."
        )
    if armor := next((row for row in above.body if row.label in ARMOR), None):
        raise Refusal(f"The stat block around line {armor.number} has no hit points. Add them, or leave it out.")
    notes += [f"The text above the first stat block was not read: {quoted(row.text)}" for row in above.body[:1]]


def read_stat_blocks(text: str, words: Vocabulary) -> Reading:
    lines = plain_lines(text)
    check_ruleset("\n".join(line.text for line in lines), words)
    layout = LAYOUTS[words.key]
    notes: list[str] = []
    return Reading("stat block", _creatures(rows_of(lines, layout), layout, words, notes), notes)
