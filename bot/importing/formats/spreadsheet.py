"""CSV and TSV as spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from bot.errors import Refusal
from bot.importing.raw_creature import RawCreature, Reading, located
from bot.importing.statblocks.headings import columns_of, loose_row, meaning_of
from bot.model.vocabulary import Vocabulary
from bot.sheets.text import quoted

MAX_COLUMNS = 500
_SEPARATORS = ",;\t|"
_LINES_ABOVE_HEADER = 30
_NOT_A_CREATURE = re.compile(r"#\D.*|//.*|(?:grand |sub)?totals?:?|sum", re.IGNORECASE | re.DOTALL)


def _header(text: str, words: Vocabulary) -> tuple[int, str] | None:
    """The line that holds a name and the most other known headings, and its separator."""
    best, found = 0, None
    for number, line in enumerate(islice(io.StringIO(text), _LINES_ABOVE_HEADER)):
        for separator in _SEPARATORS:
            cells = line.split(separator, MAX_COLUMNS)[:MAX_COLUMNS]
            meanings = {known[0] for cell in cells if (known := meaning_of(cell, words))}
            # A lone "Monster" is more likely the title of a stat block than a header.
            if "name" in meanings and len(meanings) > best and (len(meanings) > 1 or "name" in line.lower()):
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


def _creatures(rows: Iterator[tuple[int, list[str]]], words: Vocabulary, notes: list[str]) -> Iterator[RawCreature]:
    number, headings = next(rows)
    if any(headings[MAX_COLUMNS:]):
        raise Refusal(f"A spreadsheet can have {MAX_COLUMNS} columns at most.")
    with located(f"Row {number}"):
        columns = columns_of(headings[:MAX_COLUMNS], words)
    ignored = [quoted(heading) for at, heading in enumerate(headings) if heading and at not in columns.values()]
    notes += [f"Columns not read: {', '.join(ignored)}"] * bool(ignored)
    notes += ["The initiative column was read as the bonus, not the score"] * ("initiative" in columns)
    width = max(at for at, heading in enumerate(headings) if heading) + 1
    skipped = []
    for number, row in rows:
        if (
            row == headings
            or not any(row[at] for at in columns.values() if at < len(row))
            or _NOT_A_CREATURE.fullmatch(next(filter(None, row)))
        ):
            skipped.append(str(number))
        elif stray := next(filter(None, row[width:]), None):
            raise Refusal(
                f"Row {number} has {quoted(stray)} beyond the last heading."
                " Give that column a heading, or put quotation marks around a cell that holds the separator."
            )
        else:
            cells = (
                (meaning, f"column {quoted(headings[at])}", "".join(row[at : at + 1]))
                for meaning, at in columns.items()
            )
            yield loose_row(f"Row {number}", cells)
    notes += [f"Rows skipped as notes, totals or headings: {', '.join(skipped)}"] * bool(skipped)


def read_spreadsheet(text: str, words: Vocabulary) -> Reading | None:
    """None unless the text has a header row."""
    header = _header(text, words)
    if header is None:
        return None
    notes: list[str] = []
    return Reading("spreadsheet", _creatures(_rows(text, *header), words, notes), notes)
