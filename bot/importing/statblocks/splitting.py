"""Finds where each stat block in a text begins and ends."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.importing.statblocks.layouts import ARMOR, HEALTH, Layout
from bot.importing.statblocks.plain_text import Line
from bot.importing.statblocks.prose_5e import section_named
from bot.model.stats import SIZES

SIZE = re.compile(rf"(?i)\b(?:{'|'.join(SIZES)})\b")
_SIZE_LINE = re.compile(rf"{SIZE.pattern}(?:-size)?(?: [^.:]{{1,120}})?")
_INLINE_LABEL = re.compile(r"(?i)[,;]? (?=(?:initiative|hit points|hp|speed):? ?[+-]?\d)")
_FIRST_LABELS = {"name", "frequency", "size/type"}
_EARLY_LABELS = {*_FIRST_LABELS, *ARMOR, *HEALTH, "size", "size type", "initiative", "speed", "move", "no. appearing"}
_LINES_TO_THE_FIGURES = 24
_LONGEST_GAP = 4


class Row(NamedTuple):
    number: int
    text: str
    label: str
    value: str


class Block(NamedTuple):
    head: Sequence[Row]  # the name, and perhaps the size and type
    body: Sequence[Row]


def rows_of(lines: Sequence[Line], layout: Layout) -> list[Row]:
    rows: list[Row] = []
    for number, text in lines:
        # The 2024 layout puts Initiative beside AC, and people jot a whole block on one line.
        inline = layout.has_prose and layout.labelled(text)[0] in ARMOR | HEALTH
        if rows and rows[-1].label == "name" and _SIZE_LINE.fullmatch(text):
            rows.append(Row(number, text, "size type", text))
            continue
        parts = _INLINE_LABEL.split(text, maxsplit=3) if inline else [text]
        rows += [Row(number, part, *layout.labelled(part)) for part in parts]
    return rows


def _is_size_line(row: Row) -> bool:
    return not row.label and _SIZE_LINE.fullmatch(row.text) is not None


def _opens_block(rows: Sequence[Row], at: int) -> bool:
    """Whether labelled lines run from here to both AC and hit points, as prose that starts with "Speed" does not."""
    seen: set[str] = set()
    gap = 0
    for row in rows[at : at + _LINES_TO_THE_FIGURES]:
        gap = 0 if row.label else gap + 1
        if row.label in seen or section_named(row.text) or (gap > _LONGEST_GAP and not seen & _FIRST_LABELS):
            return False
        if row.label in _FIRST_LABELS and seen - _FIRST_LABELS:
            return False
        if _is_size_line(row) and "frequency" not in seen:  # the block begins further down
            return False
        seen |= {row.label} - {""}
        if seen & ARMOR and seen & HEALTH:
            return True
    return False


def _head(rows: Sequence[Row], at: int, earliest: int) -> int:
    """Where the name and size lines above this first labelled line begin."""
    start = at
    if rows[at].label != "name" and start > earliest and not rows[start - 1].label and not _is_prose(rows[start - 1]):
        start -= 1
        # "Huge Spider" is a name, unless a name stands above it.
        if _is_size_line(rows[start]) and start > earliest and _is_name(rows[start - 1]):
            start -= 1
    return start


def _is_name(row: Row) -> bool:
    return not _is_prose(row) and not (row.label and re.search(r"\d|:", row.text))


def _is_prose(row: Row) -> bool:
    return re.search(r"[a-z]{3}\.$", row.text[-4:]) is not None


def blocks_of(rows: Sequence[Row]) -> Iterator[Block]:
    """First comes whatever stands above the first block, with no head."""
    seen: set[str] = set()
    head = first = 0
    for at, row in enumerate(rows):
        if not row.label:
            continue
        sized = at > 0 and _is_size_line(rows[at - 1]) and row.label in ARMOR | HEALTH
        is_new = not seen or row.label in seen or (row.label in _FIRST_LABELS and seen & ARMOR)
        if is_new and row.label in _EARLY_LABELS and (sized or _opens_block(rows, at)):
            start = _head(rows, at, first + bool(seen))
            yield Block(rows[head:first], rows[first:start])
            seen, head, first = {row.label}, start, at
        elif seen:
            seen.add(row.label)
    yield Block(rows[head:first], rows[first:])
