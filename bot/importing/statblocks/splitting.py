"""Finds where each stat block in a text begins and ends."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.importing.statblocks.layouts import ARMOR, HEALTH, Layout, Row
from bot.importing.statblocks.markup import Line
from bot.importing.statblocks.prose_5e import section_named
from bot.importing.statblocks.titles import SIZE_AND_TYPE, Title, is_size_line, title_above

# The 2024 layout puts Initiative beside AC, and people jot a whole block on one line.
_INLINE_LABEL = re.compile(
    r"[,;]? (?=(?i:initiative|hit points|hp|speed|challenge|cr|proficiency bonus):? ?[+-]?\d"
    r"|(?:Saving Throws|Skills|Senses|Languages|(?:Damage|Condition) (?:Resistances|Immunities|Vulnerabilities))\b)"
)
_FIGURE = re.compile(r"[-(]?\d")
_FIRST_LABELS = {"name", "frequency", "size/type"}
_EARLY_LABELS = {*_FIRST_LABELS, *ARMOR, *HEALTH, "size", "size type", "initiative", "speed", "move", "no. appearing"}
_LINES_TO_THE_FIGURES = 24
_LONGEST_GAP = 4
_LABELS_ON_A_LINE = 12


class Block(NamedTuple):
    title: Title
    number: int  # of its first line
    body: Sequence[Row]


def rows_of(lines: Iterable[Line], layout: Layout) -> list[Row]:
    rows: list[Row] = []
    for line in lines:
        row = Row(line.number, line.text, *layout.labelled(line.text), line.heading, line.bold)
        if rows and rows[-1].label == "name" and is_size_line(row):
            rows.append(row._replace(label="size type"))
        elif layout.has_prose and row.label:
            parts = _INLINE_LABEL.split(line.text, maxsplit=_LABELS_ON_A_LINE)
            rows += [Row(line.number, part, *layout.labelled(part), line.heading, line.bold) for part in parts if part]
        else:
            rows.append(row)
    return rows


def _opens_block(rows: Sequence[Row], at: int) -> bool:
    """Whether labelled lines run from here to both AC and hit points, as prose that starts with "Speed" does not."""
    seen: set[str] = set()
    gap, has_figure = 0, False
    for row in rows[at : at + _LINES_TO_THE_FIGURES]:
        gap = 0 if row.label else gap + 1
        if row.label in seen or section_named(row.text) or (gap > _LONGEST_GAP and not seen & _FIRST_LABELS):
            return False
        if row.label in _FIRST_LABELS and seen - _FIRST_LABELS:
            return False
        if (is_size_line(row) and "frequency" not in seen) or (row.heading and not row.label):
            return False  # the block begins further down
        seen |= {row.label} - {""}
        # A template says in words how the armor class and the Hit Dice change.
        has_figure |= bool(_FIGURE.match(row.value if row.label in ARMOR | HEALTH else "" if row.label else row.text))
        if seen & ARMOR and seen & HEALTH:
            return has_figure or (not row.value and row.text.endswith(":"))
    return False


def blocks_of(rows: Sequence[Row]) -> Iterator[Block]:
    """First comes whatever stands above the first block, with no title."""
    seen: set[str] = set()
    title, first, last_figure = Title(0), 0, -1
    for at, row in enumerate(rows):
        if not row.label:
            continue
        sized = at > 0 and is_size_line(rows[at - 1]) and row.label in ARMOR | HEALTH
        sized = sized and (row.label in ARMOR or bool(SIZE_AND_TYPE.match(rows[at - 1].text)))
        is_new = not seen or row.label in seen or (row.label in _FIRST_LABELS and seen & ARMOR)
        if is_new and row.label in _EARLY_LABELS and (sized or _opens_block(rows, at)):
            following = title_above(rows, at, last_figure + 1)
            yield Block(title, rows[title.start].number, rows[first : following.start])
            seen, title, first, last_figure = {row.label}, following, at, at
        elif seen:
            if row.label in ARMOR | HEALTH and row.label not in seen:
                last_figure = at
            seen.add(row.label)
    if rows:
        yield Block(title, rows[title.start].number, rows[first:])
