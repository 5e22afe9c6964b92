"""What a row's cells mean where they are not in the typed syntax. Each guess is noted."""

import re
from typing import NamedTuple

from bot.importing.statblocks.figures_5e import size_of
from bot.importing.statblocks.scores_5e import FROM_MODIFIERS, score_for
from bot.importing.statblocks.titles import SIZE_AND_TYPE
from bot.model.stats import ABILITIES
from bot.sheets.text import quoted
from bot.spelling import tidy

_OF_AN_ATTACK = ("to hit", "damage", "damage type")
_ONE_NAME = re.compile(r"[^\W\d][^\d,;/+]{0,60}")
_ONE_DAMAGE = re.compile(r"(?:\d{1,3} \()?(\d{0,3}[d-]\d{1,3}(?: ?[+-] ?\d{1,3})?)\)?( [a-z]{1,20})?")
_MONTHS = {"jan": 1, "feb": 2, "mar": 3, "apr": 4, "jun": 6, "aug": 8, "oct": 10}
_DAY_OR_MONTH = rf"(\d\d?|{'|'.join(_MONTHS)})"
_DATES = (
    re.compile(r"\d{4}-(\d\d)-(\d\d)[ 0:t]{0,9}"),
    re.compile(r"(\d\d?)[-./](\d\d?)[-./]\d{2,4}"),
    re.compile(rf"(?=.{{0,4}}[a-z]){_DAY_OR_MONTH}[-./ ]{{1,2}}{_DAY_OR_MONTH}(?:[-./]\d{{2,4}})?"),
)


class Cell(NamedTuple):
    meaning: str
    label: str  # where it stands
    text: str


def typed_attack(name: str, bonus: str, damage: str, kind: str) -> str:
    """Empty unless the parts are plainly those of one attack. In place of a name may stand the number of blows."""
    harm = _ONE_DAMAGE.fullmatch(damage.lower())
    name = f"attack x{name}" if name.isdecimal() else name or "attack"
    is_named = _ONE_NAME.fullmatch(re.sub(r" x\d$", "", name))
    if not (harm and is_named and re.fullmatch(r"(?:[+-]?\d{1,2})?", bonus) and re.fullmatch(r"[A-Za-z]*", kind)):
        return ""
    return tidy(f"{name} {f'{int(bonus):+}' if bonus else ''} {harm[1]}{harm[2] or ''} {kind}")


def _with_attack_joined(cells: list[Cell], notes: list[str], *, needs_bonus: bool) -> list[Cell]:
    parts = {cell.meaning: tidy(cell.text) for cell in cells}
    split = [cell for cell in cells if cell.meaning in _OF_AN_ATTACK]
    others = [cell for cell in cells if cell not in split]
    name, bonus, damage, kind = (parts.get(key, "") for key in ("attacks", *_OF_AN_ATTACK))
    if not bonus and re.fullmatch(r"[+-]\d{1,2}", name):
        name, bonus = "", name
    attack = typed_attack(name, bonus, damage, kind)
    unnamed = [cell for cell in others if cell.meaning != "attacks"]
    if attack and (bonus or not needs_bonus):
        return [*unnamed, Cell("attacks", split[0].label, attack)]
    if damage and name and not re.search(r"\dd\d", name):
        notes.append(f"{quoted(name)} with damage {quoted(damage)} could not be joined into one attack")
        return unnamed
    notes += [f"{cell.label} was not read" for cell in split]
    return others


def _with_scores(cells: list[Cell], notes: list[str]) -> list[Cell]:
    """A spreadsheet drops the plus of +3, so one sign marks the whole row as modifiers."""
    given = [tidy(cell.text) for cell in cells if cell.meaning in ABILITIES]
    if all(map(str.isdecimal, given)) or not all(re.fullmatch(r"[+-]?\d|\+10", text) for text in given):
        return cells
    notes.append(FROM_MODIFIERS)
    return [cell._replace(text=score_for(tidy(cell.text))) if cell.meaning in ABILITIES else cell for cell in cells]


def _date_as_fraction(text: str) -> str:
    """A spreadsheet turns 1/4 into the 4th of January, or the 1st of April."""
    date = next(filter(None, (pattern.fullmatch(text.lower()) for pattern in _DATES)), None)
    parts = sorted(_MONTHS.get(part) or int(part) for part in date.groups()) if date else [0]
    return f"1/{parts[1]}" if parts[0] == 1 and parts[1] > 1 else ""


def _as_meant(cell: Cell, notes: list[str]) -> Cell:
    if cell.meaning == "challenge" and (fraction := _date_as_fraction(cell.text)):
        notes.append(f"the date {quoted(cell.text)} was read as challenge {fraction}")
        return cell._replace(text=fraction)
    wounded = re.fullmatch(r"(\d{1,9}) ?/ ?(\d{1,9})", cell.text) if cell.meaning == "hp" else None
    if wounded and int(wounded[1]) <= int(wounded[2]):
        notes.append(f"of {quoted(cell.text)} hit points, the maximum was read")
        return cell._replace(text=wounded[2])
    return cell


def _size_apart(cell: Cell, notes: list[str]) -> list[Cell]:
    if cell.meaning != "size and type":
        return [cell]
    if SIZE_AND_TYPE.match(cell.text):
        return [Cell("size", cell.label, size_of(cell.text)), cell._replace(meaning="type")]
    notes.append(f"{cell.label} was not read")
    return []


def as_typed(cells: list[Cell], notes: list[str], *, uses_modifiers: bool) -> list[Cell]:
    cells = [_as_meant(part, notes) for cell in cells for part in _size_apart(cell, notes)]
    cells = _with_attack_joined(cells, notes, needs_bonus=uses_modifiers)
    return _with_scores(cells, notes) if uses_modifiers else cells
