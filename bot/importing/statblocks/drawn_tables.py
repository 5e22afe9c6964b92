"""Tables drawn with dashes and spaces, as Pandoc writes them, rewritten with a bar between cells."""

import re
from itertools import pairwise, zip_longest

_COLUMN_RULE = re.compile(r" +-{3,}(?: -{3,}){1,20} *")
_RULE = re.compile(r" *-{3,}[ -]*")
_GRID_RULE = re.compile(r"\+[-=:+]+\+ *")


def _merge(lines: list[str], rows: dict[int, list[str]]) -> None:
    """Writes a row that is wrapped over several lines on the first of them."""
    for at in rows:
        lines[at] = ""
    if rows:
        columns = zip_longest(*rows.values(), fillvalue="")
        lines[min(rows)] = f"|{'|'.join(' '.join(piece.strip() for piece in column) for column in columns)}|"


def _bar_grids(lines: list[str]) -> None:
    rules = [at for at, line in enumerate(lines) if _GRID_RULE.fullmatch(line)]
    for top, bottom in pairwise(rules):
        if all(line.startswith("|") for line in lines[top + 1 : bottom]):
            _merge(lines, {at: lines[at].strip()[1:-1].split("|") for at in range(top + 1, bottom)})


def _bar_ruled(lines: list[str], rule: int) -> None:
    """The rule's gaps mark the columns, both in the header above it and in the indented rows below."""
    edges = [0, *(gap.end() for gap in re.finditer("- ", lines[rule].rstrip())), None]
    first = last = rule
    while first and lines[first - 1].startswith(" ") and not _RULE.fullmatch(lines[first - 1]):
        first -= 1
    while last + 1 < len(lines) and lines[last + 1][:1] in ("", " ") and not _RULE.fullmatch(lines[last + 1]):
        last += 1
    for at in range(first, last + 1):
        cells = [lines[at][start:end].strip() for start, end in pairwise(edges)]
        lines[at] = f"|{'|'.join(cells)}|" if any(cells) and at != rule else ""
    if last + 1 < len(lines) and _RULE.fullmatch(lines[last + 1]):
        lines[last + 1] = ""


def with_barred_rows(text: str) -> str:
    """Every line keeps its number."""
    lines = text.split("\n")
    _bar_grids(lines)
    for at, line in enumerate(lines):
        if _COLUMN_RULE.fullmatch(line):
            _bar_ruled(lines, at)
    return "\n".join(lines)
