"""The name and the size line above a stat block's figures."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.importing.statblocks.layouts import Row
from bot.importing.statblocks.prose_5e import section_named
from bot.model.stats import SIZES
from bot.spelling import MAX_NAME

SIZE = re.compile(rf"(?i)\b(?:{'|'.join(SIZES)})\b")
_TYPES = (
    *("aberration", "animal", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend", "giant"),
    *("humanoid", "magical beast", "monstrosity", "monstrous humanoid", "ooze", "outsider", "plant", "swarm"),
    *("undead", "vermin"),
)
SIZE_AND_TYPE = re.compile(rf"{SIZE.pattern}(?:-size)?(?: or \w+)? (?:{'|'.join(_TYPES)})\b")
_SIZE_LINE = re.compile(rf"{SIZE.pattern}(?:-size)?(?:,? [^.:]{{1,120}})?")
_NAMES_NOTHING = re.compile(r"(?i)stat ?blocks?|stats|statistics|combat|description|lore|overview|tactics|source\b.*")
_LINES_UP_TO_A_HEADING = 80
_LINES_UP_TO_A_NAME = 3


class Title(NamedTuple):
    start: int  # the first row that belongs to the block
    name: str = ""
    size: str = ""  # with the type
    between: Sequence[Row] = ()  # other rows below the name


def is_size_line(row: Row) -> bool:
    return not row.label and not row.heading and _SIZE_LINE.fullmatch(row.text) is not None


def _is_name(row: Row) -> bool:
    if section_named(row.text) or _NAMES_NOTHING.fullmatch(row.text):
        return False
    if row.heading:
        return True
    is_prose = re.search(r"[a-z]{3}[.!?]$|: ", row.text) or len(row.text) > 2 * MAX_NAME
    return not is_prose and not (row.label and re.search(r"\d|:", row.text))


def _name_row(rows: Sequence[Row], below: int, earliest: int) -> int | None:
    """The nearest heading, unless a likely name stands right above the block and not right below that heading."""
    above = [at for at in range(below - 1, max(earliest, below - _LINES_UP_TO_A_HEADING) - 1, -1) if _is_name(rows[at])]
    heading = next((at for at in above if rows[at].heading), None)
    nearest = next((at for at in above if at >= below - _LINES_UP_TO_A_NAME), None)
    if heading is None or nearest is None:
        return nearest if heading is None else heading
    return nearest if nearest == below - 1 and rows[nearest].text[0].isupper() else heading


def title_above(rows: Sequence[Row], first: int, earliest: int) -> Title:
    """`first` is the block's first labelled row, and `earliest` the first that the block before it can spare."""
    if rows[first].label == "name":
        return Title(first)
    near = range(first - 1, max(earliest, first - _LINES_UP_TO_A_NAME) - 1, -1)
    sized = next((at for at in near if is_size_line(rows[at]) and SIZE_AND_TYPE.match(rows[at].text)), None)
    # "Huge Spider" is a name, unless a name stands above it.
    if sized is None and first - 1 > earliest and is_size_line(rows[first - 1]) and _is_name(rows[first - 2]):
        sized = first - 1
    named = _name_row(rows, first if sized is None else sized, earliest)
    if named is None:
        return Title(first) if sized is None else Title(sized, rows[sized].text)
    name, between = rows[named].text, [rows[at] for at in range(named + 1, first) if at != sized]
    if sized is not None:
        return Title(named, name, rows[sized].text, between)
    # The size can also end the name's line, or stand in a sentence below it.
    if (size := SIZE_AND_TYPE.search(name, 1)) and not rows[named].heading:
        return Title(named, name[: size.start()].strip(" ,(-"), name[size.start() :], between)
    for row in reversed(between[-_LINES_UP_TO_A_NAME:]):
        if size := SIZE_AND_TYPE.search(row.text):
            return Title(named, name, row.text[size.start() :], [other for other in between if other is not row])
    return Title(named, name, "", between)
