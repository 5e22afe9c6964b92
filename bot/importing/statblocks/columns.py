"""A table with a column for each of several creatures, rewritten as one stat block after another."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.importing.statblocks.layouts import ARMOR, HEALTH, Layout
from bot.importing.statblocks.markup import Line
from bot.importing.statblocks.titles import SIZE_AND_TYPE

_MOST_COLUMNS = 20
_HEADER_ROWS = 6


def _values(line: Line) -> list[str]:
    cells = list(line.cells[1:])
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _title(header: Sequence[str], shared_name: str, column: int) -> tuple[str, str]:
    """The name and the size line. A column with no name of its own takes the table's."""
    text = " ".join(filter(None, header))
    sized = max((size.start() for size in SIZE_AND_TYPE.finditer(text)), default=len(text))
    name, size = text[:sized].strip(), text[sized:]
    return name or f"{shared_name}, {size.partition(' ')[0] or column + 1}", size


def _blocks(header: Sequence[Line], rows: Sequence[Line], health: list[str], shared_name: str) -> Iterator[Line]:
    width = len(health)
    for column in (at for at, dice in enumerate(health) if dice):  # a column can be a mere spacer
        # Counted from the right, since the empty cell above the labels is often lost.
        name, size = _title([line.cells[column - width] for line in header], shared_name, column)
        number = (header or rows)[0].number
        yield from (Line(number, text, heading) for text, heading in ((name, 6), (size, 0)) if text)
        for row in rows:
            values = row.cells[1:]
            if len(values) in (1, width) or len(_values(row)) == width:
                text = f"{row.cells[0]} {values[column if len(values) > 1 else 0]}".strip()
            else:
                text = f"Unaligned cells: {row.text}"
            if text:
                yield Line(row.number, text)


def _table(lines: list[Line], layout: Layout, shared_name: str) -> Iterator[Line]:
    labels = [layout.labelled(line.cells[0])[0] if line.cells[0] else "" for line in lines]
    health = next((line for line, label in zip(lines, labels, strict=True) if label in HEALTH), None)
    width = len(_values(health)) if health else 0
    if health and 1 < width <= _MOST_COLUMNS and ARMOR & {*labels} and not layout.labelled(health.cells[1])[0]:
        first = next(at for at, label in enumerate(labels) if label and label != "name")
        header = [line for line in lines[:first][-_HEADER_ROWS:] if len(line.cells) >= width]
        yield from (line for line in lines[:first] if line not in header)
        yield from _blocks(header, lines[first:], _values(health), shared_name)
    elif len(lines) > 1 and len(lines[0].cells) == len(lines[1].cells) and _are_labels(lines[0], layout):
        yield from (Line(lines[1].number, " ".join(pair)) for pair in zip(lines[0].cells, lines[1].cells, strict=True))
        yield from lines[2:]
    else:
        yield from lines


def _are_labels(line: Line, layout: Layout) -> bool:
    """As in a row of AC, HP and Speed, with the values beneath."""
    return all(cell and not layout.labelled(cell)[1] for cell in line.cells)


def _tables(lines: list[Line], layout: Layout) -> Iterator[list[Line]]:
    """Tables can follow one another with nothing between. The next begins at its header, above a label's repeat."""
    start, seen = 0, False
    for at, line in enumerate(lines):
        if line.cells[0] and layout.labelled(line.cells[0])[0] in ("hit dice", "hd"):
            if seen:
                top = at
                while top > start + 1 and top > at - 2 and not layout.labelled(lines[top - 1].text)[0]:
                    top -= 1
                yield lines[start:top]
                start = top
            seen = True
    yield lines[start:]


def one_column(lines: Sequence[Line], layout: Layout) -> Iterator[Line]:
    heading = above = ""
    for is_table, run in groupby(lines, key=lambda line: bool(line.cells)):
        if is_table:
            for table in _tables(list(run), layout):
                yield from _table(table, layout, heading or above)
        else:
            for line in run:
                heading, above = line.text if line.heading else heading, line.text
                yield line
