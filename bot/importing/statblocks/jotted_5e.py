"""5e attacks that are jotted down in a few words."""

import re
from collections.abc import Sequence

from bot.importing.statblocks.layouts import Row
from bot.model.terms import DAMAGE_TYPES
from bot.sheets.text import quoted

_HARM = rf"\d{{1,3}}d\d{{1,3}}(?: ?[+-] ?\d{{1,3}})?(?: (?:{'|'.join(sorted(DAMAGE_TYPES))}))?"
_JOTTED = re.compile(
    r"(?i)(?!(?:two|three|four) )(?P<name>[a-z][a-z' -]{0,40}?)[:.,]? \(?(?P<bonus>[+-]\d{1,2})(?: to hit)?[,:;)]{0,2}"
    rf" \(?(?P<damage>{_HARM}(?: plus {_HARM}){{0,3}})(?: damage)?\)?(?:[,;] |\.?$)"
)
_LIST_LABEL = re.compile(r"(?i)(?:attacks?|weapons?|melee|(?P<ranged>ranged)): ")


def _typed(line: str) -> list[str]:
    """Each attack of "Attacks: claw +5 (1d6+3 slashing), bite +5 1d8". Nothing, unless that is all the line holds."""
    label = _LIST_LABEL.match(line)
    at = label.end() if label else 0
    kind = " ranged" if label and label["ranged"] else ""
    attacks = []
    while found := _JOTTED.match(line, at):
        attacks.append(f"{found['name']} {found['bonus']} {found['damage']}{kind}")
        at = found.end()
    return attacks if at == len(line) else []


def jotted_attacks(rows: Sequence[Row], notes: list[str]) -> tuple[str, list[Row]]:
    """The attacks that are jotted among the rows, in the typed syntax, and the other rows."""
    attacks, others = [], []
    for row in rows:
        if typed := _typed(row.text):
            attacks += typed
            notes.append(f"line {row.number} was read as typed attacks: {quoted(row.text)}")
        else:
            others.append(row)
    return "; ".join(attacks), others
