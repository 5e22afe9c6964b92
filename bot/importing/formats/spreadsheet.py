"""CSV and TSV as spreadsheets save them."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from bot.errors import Refusal
from bot.importing.formats.cells import row_creature
from bot.importing.formats.headings import columns_of, meaning_of
from bot.importing.formats.loose_cells import Cell
from bot.importing.raw_creature import RawCreature, Reading, located
from bot.model.vocabulary import Vocabulary
from bot.sheets.text import quoted

MAX_COLUMNS = 500
_SEPARATORS = ",;\t|"
_LINES_ABOVE_HEADER = 30
_ARMOR_CLASS = re.compile(r"(?i)\b(?:ac|armou?r class)(?:[^\w\n]|</?\w+>){1,20}\d")
_NOT_A_CREATURE = re.compile(r"#\D.*|//.*|(?:grand |sub)?totals?:?|sum", re.IGNORECASE | re.DOTALL)


def _header(text: str, words: Vocabulary) -> tuple[int, str] | None:
    """The line that holds a name and the most other known headings, and its separator."""
    # A stat block's page can have a line like a header by chance, but hardly one with both a name and hit points.
    needed = {"name", "hp"} if _ARMOR_CLASS.search(text) else {"name"}
    best, found = 0, None
    for number, line in enumerate(islice(io.StringIO(text), _LINES_ABOVE_HEADER)):
        for separator in _SEPARATORS:
            cells = line.split(separator, MAX_COLUMNS)[:MAX_COLUMNS]
            meanings = {known[0] for cell in cells if (known := meaning_of(cell, words))}
            # A lone "Monster" is more likely a title than a header.
            if needed <= meanings and len(meanings) > best and (len(meanings) > 1 or "name" in line.lower()):
                best, found = len(meanings), (number, separator)
    return found


def _rows(text: str, skipped: int, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds anything, with the number that a spreadsheet shows."""
    reader = csv.reader(
        islice(io.StringIO(text), skipped, None), delimiter=separator, skipinitialspace=True, strict=True
    )
    number = skipped
    try:
        for number, row in enumerate(reader, skipped + 1):
            if "".join(row).strip().strip("-: "):  # also passes the rule under a markdown table's header
                yield number, [cell.strip() for cell in row]
    except csv.Error:
        raise Refusal(f"Row {number + 1} has an overlong cell or a stray quotation mark. Check its quotes.") from None


def _creature(
    number: int, row: list[str], headings: list[str], columns: dict[str, int], words: Vocabulary
) -> RawCreature:
    width = max(at for at, heading in enumerate(headings) if heading) + 1
    if stray := next(filter(None, row[width:]), None):
        raise Refusal(
            f"Row {number} has {quoted(stray)} beyond the last heading."
            " Give that column a heading, or put quotation marks around a cell that holds the separator."
        )
    cells = [
        Cell(meaning, f"column {quoted(headings[at])}", row[at] if at < len(row) else "")
        for meaning, at in columns.items()
    ]
    return row_creature(f"Row {number}", cells, words)


def _creatures(
    rows: Iterator[tuple[int, list[str]]], words: Vocabulary, notes: list[str]
) -> Iterator[Callable[[], RawCreature]]:
    number, headings = next(rows)
    if any(headings[MAX_COLUMNS:]):
        raise Refusal(f"A spreadsheet can have {MAX_COLUMNS} columns at most.")
    headings = headings[:MAX_COLUMNS]
    with located(f"Row {number}"):
        columns = columns_of(headings, words)
    if ignored := [quoted(heading) for at, heading in enumerate(headings) if heading and at not in columns.values()]:
        notes.append(f"Columns not read: {', '.join(ignored)}")
    if "initiative" in columns:
        notes.append("The initiative column was read as the bonus, not the score")
    skipped = []
    for number, row in rows:
        is_empty = not any(row[at] for at in columns.values() if at < len(row))
        if row == headings or is_empty or _NOT_A_CREATURE.fullmatch(next(filter(None, row))):
            skipped.append(str(number))
        else:
            yield partial(_creature, number, row, headings, columns, words)
    if skipped:
        notes.append(f"Rows skipped as notes, totals or headings: {', '.join(skipped)}")


def read_spreadsheet(text: str, words: Vocabulary) -> Reading | None:
    """None unless the text has a header row."""
    header = _header(text, words)
    if header is None:
        return None
    notes: list[str] = []
    return Reading("spreadsheet", _creatures(_rows(text, *header), words, notes), notes)
