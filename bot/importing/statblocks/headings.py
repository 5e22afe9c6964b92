"""What the headings of a spreadsheet, or the keys of plain JSON, mean."""

import re
from collections.abc import Iterable, Sequence

from bot.errors import Refusal
from bot.importing.raw_creature import RawCreature, located
from bot.importing.statblocks.notation_5e import level_of, senses_of
from bot.model.stats import ABILITIES, MAX_CREATURES
from bot.model.vocabulary import Vocabulary
from bot.sheets.bonuses import bonus_key
from bot.sheets.mapping import KEYS
from bot.sheets.text import NOTHING, entries, quoted, tidy, uses_thac0, whole, without_notes

# Of two columns with one meaning the earlier spelling wins, as Max HP does over HP.
_SPELLINGS = {
    "name": ("name", "creature name", "monster name", "character name", "creature", "monster", "character", "npc"),
    "hp": (
        *("max hp", "hp max", "maximum hp", "max hit points", "maximum hit points", "hit point maximum"),
        *("hit points max", "hp", "hit points", "hps", "average hp", "avg hp", "health"),
    ),
    "ac": ("ac", "armor class", "armour class"),
    "speed": ("speed", "move", "movement", "spd", "mv"),
    "level": ("level", "lvl"),
    "size": ("size",),
    **{ability: (ability, name.lower()) for ability, name in ABILITIES.items()},
    "bonuses": ("bonuses",),
    "skills": ("skills",),
    "saves": ("saves", "saving throws"),
    "attacks": ("attacks", "attack", "weapons", "weapon"),
    "traits": ("traits",),
    "resist": ("resistances", "damage resistances"),
    "immune": ("immunities", "damage immunities"),
    "immune to": ("condition immunities",),
    "vulnerable": ("vulnerabilities", "damage vulnerabilities"),
    "senses": ("senses",),
    "languages": ("languages", "language"),
    "count": ("count", "quantity", "qty", "number", "amount"),
    "challenge": ("cr", "challenge", "challenge rating"),
    "hit dice": ("hit dice", "hd"),
}
_RANKED = {
    spelling.replace(" ", ""): (meaning, rank)
    for meaning, spellings in _SPELLINGS.items()
    for rank, spelling in enumerate(spellings)
}
_CHANGES_THE_MEANING = re.compile(r"\b(?:m|met(?:re|er)s|sq|squares|current|temp|mod|modifier|touch|ascending)\b")


def meaning_of(heading: str, words: Vocabulary) -> tuple[str, int] | None:
    """The column's meaning, and how good a spelling of it this is."""
    text = tidy(heading[:100]).lower().replace("_", " ")
    for spelling in (text, text if _CHANGES_THE_MEANING.search(text) else without_notes(text)):
        meaning, rank = _RANKED.get(re.sub(r"\W", "", spelling), ("", 0))
        if meaning == "hit dice":
            return ("level", len(_SPELLINGS["level"])) if uses_thac0(words) else None
        if meaning:
            return meaning, rank
        if bonus := bonus_key(re.sub(r" (?:bonus|mod|modifier)$", "", spelling), words):
            return bonus, 0
    return None


def columns_of(headings: Sequence[str], words: Vocabulary) -> dict[str, int]:
    """The position of the column for each meaning."""
    best: dict[str, tuple[int, int]] = {}
    for position, heading in enumerate(headings):
        if found := meaning_of(heading, words):
            meaning, rank = found
            if meaning in best and best[meaning][0] == rank:
                raise Refusal(f"Two columns are headed {quoted(heading)}. Remove or rename one.")
            best[meaning] = min(best.get(meaning, (rank, position)), (rank, position))
    if "level" in best:
        best.pop("challenge", None)
    return {meaning: position for meaning, (_, position) in best.items()}


def _items(cell: str) -> Iterable[str]:
    return (item for item in entries(cell.lower()) if item not in NOTHING)


def _typed(meaning: str, cell: str) -> tuple[str, str]:
    """The typed key and text for a column that is not itself a typed key."""
    match meaning:
        case "challenge":
            return "level", "" if tidy(cell) in NOTHING else level_of(tidy(cell))
        case "senses":
            return "traits", ", ".join(senses_of(cell))
        case "resist" | "immune" | "immune to" | "vulnerable":
            return "traits", ", ".join(f"{meaning} {item}" for item in _items(cell))
        case "skills":
            return "bonuses", ", ".join(_items(cell))
        case "saves":
            return "bonuses", ", ".join(re.sub(r"^([a-z]+)(?: save)?", r"\1 save", item) for item in _items(cell))
    return "bonuses", ", ".join(f"{meaning} {item}" for item in _items(cell))


def loose_row(place: str, cells: Iterable[tuple[str, str, str]]) -> RawCreature:
    """From the meaning, label and text of each cell."""
    fields: dict[str, str] = {}
    labels: dict[str, str] = {}
    count = 1
    for meaning, label, cell in cells:
        key, text = meaning, cell
        with located(f"{place}, {label}"):
            if meaning == "count":
                count = whole(tidy(cell) or "1", "count", 1, MAX_CREATURES)
                continue
            if meaning not in KEYS:
                key, text = _typed(meaning, cell) if cell.strip() else ("", "")
        if key in fields and tidy(text).lower() not in ("", *NOTHING):
            fields[key], labels[key] = f"{fields[key]}, {text}", f"{labels[key]} or {label}"
        elif key:
            fields.setdefault(key, text)
            labels.setdefault(key, label)
    return RawCreature(place, fields, [], labels, count, from_bestiary=True)
