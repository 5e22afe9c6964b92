"""Sorts the lines of one stat block into labelled figures, ability scores and prose."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.errors import Refusal
from bot.importing.statblocks.layouts import ARMOR, Layout, Row
from bot.importing.statblocks.prose_5e import begins_entry, section_named
from bot.importing.statblocks.scores_5e import is_scores
from bot.importing.statblocks.titles import SIZE_AND_TYPE
from bot.model.terms import DAMAGE_TYPES
from bot.rules.fifth.vocabulary import VOCABULARY as FIFTH
from bot.sheets.text import quoted

MAX_VALUE = 2000
_LINES_IN_A_VALUE = 8
_UNFINISHED = re.compile(r"(?i)(?:[,;(]|\b(?:and|or|of|from|plus|passive|nonmagical|aren't))$")
_OWN_LABEL = re.compile(r"[A-Za-z][A-Za-z /'-]{0,30}:")
# The capitalised words with which a wrapped 5e figure goes on, as in "Deep / Speech".
_SECOND_WORDS = frozenset(
    (*DAMAGE_TYPES, *FIFTH.conditions, "attacks", "weapons", "nonmagical", "speech", "cant", "handling", "passive")
)


@dataclass
class Sorted:
    figures: dict[str, str] = field(default_factory=dict)  # by label
    scores: list[str] = field(default_factory=list)
    prose: list[Row] = field(default_factory=list)
    unknown: list[Row] = field(default_factory=list)


def _figures_follow(body: Sequence[Row], at: int, figures: dict[str, str], layout: Layout) -> bool:
    for row in body[at + 1 : at + _LINES_IN_A_VALUE]:
        if section_named(row.text):
            return False
        # A label alone on its line further down, with no colon, is a heading in the description.
        if row.label and row.label not in figures and (row.value or row.text.endswith(":")):
            return True
        if layout.has_prose and is_scores(row.text, continuing=False):
            return True
    return False


def _continues(value: str, row: Row, layout: Layout, *, figures_follow: bool) -> bool:
    """Whether this unlabelled line carries on the value above it. A line with a label of its own never does."""
    if row.heading or section_named(row.text) or _OWN_LABEL.match(row.text) or (row.bold and value):
        return False
    if not value or _UNFINISHED.search(value[-20:]) or value.count("(") > value.count(")"):
        return True
    if not row.text[0].isupper():
        return True
    if layout.has_prose:
        return not begins_entry(row.text) and re.split(r"\W", row.text)[0].lower() in _SECOND_WORDS
    return figures_follow


def _labelled(row: Row, above: str, layout: Layout) -> tuple[str, str]:
    """Among the figures, a label counts in lower case too."""
    if row.label or not layout.has_prose or _UNFINISHED.search(above[-20:]):
        return row.label, row.value
    if SIZE_AND_TYPE.match(row.text):
        return "size type", row.text
    return layout.labelled(row.text[0].upper() + row.text[1:])


def _take_stragglers(found: Sorted, rest: Sequence[Row], layout: Layout) -> None:
    """Labelled lines amid the prose would otherwise pass unseen."""
    for row in rest:
        if row.label in ARMOR and re.match(r"-?\d+(?:$|,? touch| ?\[| \()", row.value):
            raise Refusal(f"Line {row.number} has a second armor class. Give each creature a name, AC and hit points.")
        is_late = row.label and row.value and row.label not in found.figures and row.text[0].isupper()
        has_colon = bool(_OWN_LABEL.match(row.text))
        if is_late and layout.has_prose and not begins_entry(row.text):
            if row.bold or has_colon:
                found.figures[row.label] = row.value[:MAX_VALUE]
                continue
            found.unknown.append(row)
        elif is_late and has_colon:
            found.unknown.append(row)
        found.prose.append(row)


def sort_out(body: Sequence[Row], layout: Layout) -> Sorted:
    found, label = Sorted(), ""
    figures = found.figures
    for at, row in enumerate(body):
        own, value = _labelled(row, figures.get(label, ""), layout)
        follow = (not own or own in figures) and _figures_follow(body, at, figures, layout)
        if layout.has_prose and is_scores(row.text, continuing=bool(found.scores) and not label):
            label = ""
            found.scores.append(row.text)
        elif own and own not in figures:
            label = own
            figures[label] = value
        elif own.startswith(("damage ", "condition ")) and not begins_entry(row.text):
            label = own
            figures[label] += f"; {value}"
        elif (
            label and not (own and layout.has_prose) and _continues(figures[label], row, layout, figures_follow=follow)
        ):
            figures[label] = f"{figures[label]} {row.text}".strip()
        elif follow and own not in ARMOR and not section_named(row.text):
            label = ""
            is_trait = layout.has_prose and not own and begins_entry(row.text) and len(row.text.split()) > 6
            (found.prose if is_trait else found.unknown).append(row)
        else:
            _take_stragglers(found, body[at:], layout)
            break
        if len(figures.get(label, "")) > MAX_VALUE:
            raise Refusal(f"Its {label} is over {MAX_VALUE:,} characters. Leave out what is not part of the block.")
    return found


def not_understood(rows: Sequence[Row]) -> list[str]:
    return [f"line {row.number} was not understood: {quoted(row.text)}" for row in rows]
