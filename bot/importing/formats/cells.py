"""A row of a spreadsheet, or an object of plain JSON, as a creature."""

import re
from collections.abc import Iterable

from bot.importing.formats.headings import PROSE
from bot.importing.formats.loose_cells import Cell, as_typed
from bot.importing.raw_creature import RawCreature, family_of, located
from bot.importing.statblocks import figures_5e
from bot.importing.statblocks.defences_5e import DEFENCES
from bot.importing.statblocks.layouts import Row
from bot.importing.statblocks.markup import unmarked_text
from bot.importing.statblocks.notation_5e import add_defences
from bot.importing.statblocks.plain_text import plain_lines
from bot.importing.statblocks.prose_5e import begins_entry, read_entries, section_named
from bot.model.stats import MAX_CREATURES
from bot.model.vocabulary import Vocabulary
from bot.sheets.mapping import KEYS
from bot.sheets.text import NOTHING, entries, quoted, uses_thac0, whole, without_notes
from bot.spelling import tidy

_EMPTY = frozenset(("NA", "NaN", "nan", "NULL", "null", "#N/A"))  # as R, pandas, databases and Excel write it


def _items(text: str) -> list[str]:
    return [item for item in entries(text.lower()) if item not in NOTHING]


def _add(raw: RawCreature, key: str, cell: Cell, items: Iterable[str]) -> None:
    """Several columns can feed one field."""
    if text := ", ".join(items):
        raw.fields[key] = f"{raw.fields[key]}, {text}" if raw.fields.get(key) else text
        raw.labels = {**raw.labels, key: " or ".join(filter(None, (raw.labels.get(key), cell.label)))}


def _add_prose(raw: RawCreature, section: str, text: str) -> None:
    rows = [Row(line.number, line.text, heading=line.heading, bold=line.bold) for line in plain_lines(text)]
    if section == "stat block":  # its figures have columns of their own
        rows = rows[next((at for at, row in enumerate(rows) if section_named(row.text) or begins_entry(row.text)), 0) :]
    else:
        rows.insert(0, Row(0, section.title()))
    raw.entries += read_entries(rows, raw.notes)


def _take_5e(raw: RawCreature, cell: Cell) -> bool:
    """Reads a cell that is worded as in a stat block, if it is one."""
    meaning, text = cell.meaning, tidy(cell.text)
    if meaning in PROSE or (meaning == "traits" and begins_entry(unmarked_text(cell.text))):
        _add_prose(raw, meaning, cell.text)
    elif meaning in DEFENCES:
        add_defences(raw, meaning, text)
    elif meaning == "speed":
        _add(raw, "speed", cell, [figures_5e.speed_of(text, raw.notes)])
    elif meaning == "ac":
        _add(raw, "ac", cell, [figures_5e.armor_class_of(text, raw.notes)])
    elif meaning == "languages":
        raw.lists["languages"] = figures_5e.languages_of(text, raw.notes)
    elif meaning in ("skills", "saves") and without_notes(text) != text:
        raw.notes.append(f"what stands in brackets among its {meaning} was not read")
        _take(raw, cell._replace(text=without_notes(text)))
    else:
        return False
    return True


def _take(raw: RawCreature, cell: Cell) -> None:
    meaning, text = cell.meaning, cell.text
    match meaning:
        case "count":
            raw.count = whole(tidy(text), "count", 1, MAX_CREATURES)
        case "size":
            _add(raw, "size", cell, [re.split(r" or |/| to ", text)[0]])
        case "senses":
            raw.lists["senses"] = figures_5e.senses_of(tidy(text))
        case "type":
            raw.lists["type"] = figures_5e.type_of(text)
            raw.notes += [] if raw.lists["type"] else [f"{quoted(text)} is no creature type, and was not read"]
        case "class" | "spells" | "abilities":
            raw.lists[meaning] = text
        case "skills":
            _add(raw, "bonuses", cell, _items(text))
        case "saves":
            _add(raw, "bonuses", cell, (re.sub(r"^([a-z]+)(?: save)?", r"\1 save", item) for item in _items(text)))
        case _ if meaning in DEFENCES:
            _add(raw, "traits", cell, (f"{DEFENCES[meaning]} {item}" for item in _items(text)))
        case _ if meaning in KEYS:
            _add(raw, meaning, cell, [text])
        case _:
            _add(raw, "bonuses", cell, (f"{meaning} {item}" for item in _items(text)))


def _without_exponent(cell: Cell) -> Cell:
    is_number = re.fullmatch(r"-?[0-9](?:\.[0-9]{1,20})?[eE][+-]0[0-5]", cell.text)
    return cell._replace(text=f"{float(cell.text):g}") if is_number else cell


def row_creature(place: str, cells: list[Cell], words: Vocabulary) -> RawCreature:
    raw = RawCreature(place, {})
    given = [c for c in map(_without_exponent, cells) if tidy(c.text) and (c.meaning == "name" or c.text not in _EMPTY)]
    for cell in as_typed(given, raw.notes, uses_modifiers=not uses_thac0(words)):
        with located(f"{place}, {cell.label}"):
            if not (family_of(words) == "5e" and _take_5e(raw, cell)):
                _take(raw, cell)
    raw.labels = {cell.meaning: cell.label for cell in cells} | dict(raw.labels)
    if "class" in raw.lists and "level" in raw.fields and not re.search(r"\d", raw.lists["class"]):
        raw.lists["class"] += f" {raw.fields['level']}"
    if "hp" not in raw.fields:
        raw.base_name = raw.fields.get("name", "")
    return raw
