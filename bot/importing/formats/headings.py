"""What the headings of a spreadsheet, or the keys of plain JSON, mean."""

import re
from collections.abc import Sequence

from bot.errors import Refusal
from bot.importing.raw_creature import family_of
from bot.model.stats import ABILITIES
from bot.model.vocabulary import Vocabulary
from bot.sheets.bonuses import bonus_key
from bot.sheets.text import quoted, uses_thac0, without_notes
from bot.spelling import tidy

# Of two columns with one meaning the earlier spelling wins, as Max HP does over HP.
_SPELLINGS = {
    "name": ("name", "creature name", "monster name", "character name", "creature", "monster", "character", "npc"),
    "hp": (
        *("max hp", "hp max", "maximum hp", "max hit points", "maximum hit points", "hit point maximum"),
        *("hit points max", "hp", "hit points", "hps", "average hp", "avg hp", "hp number", "health"),
    ),
    "ac": ("ac", "armor class", "armour class"),
    "speed": ("speed", "move", "movement", "spd", "mv"),
    "level": ("level", "lvl"),
    "size": ("size",),
    "size and type": ("size and type", "size type", "meta"),
    **{ability: (ability, name.lower()) for ability, name in ABILITIES.items()},
    "bonuses": ("bonuses",),
    "skills": ("skills",),
    "saves": ("saves", "saving throws"),
    "attacks": ("attacks", "attack", "weapons", "weapon"),
    "to hit": ("to hit", "attack bonus", "hit bonus", "atk bonus"),
    "damage": ("damage", "dmg"),
    "damage type": ("damage type",),
    "traits": ("traits",),
    "damage resistances": ("resistances", "damage resistances"),
    "damage immunities": ("immunities", "damage immunities"),
    "condition immunities": ("condition immunities",),
    "damage vulnerabilities": ("vulnerabilities", "damage vulnerabilities"),
    "senses": ("senses",),
    "languages": ("languages", "language"),
    "count": ("count", "quantity", "qty", "number", "amount"),
    "challenge": ("cr", "challenge", "challenge rating"),
    "hit dice": ("hit dice", "hd"),
    "type": ("type", "creature type"),
    "class": ("class", "classes", "class and level", "class level"),
    "spells": ("spells",),
    "abilities": ("abilities", "special abilities", "features"),
}
# Columns of prose, which only 5e has a reader for.
PROSE = ("actions", "bonus actions", "reactions", "legendary actions", "stat block")
_SPELLINGS |= {section: (section,) for section in PROSE} | {"stat block": ("stat block", "full text")}
_RANKED = {
    spelling.replace(" ", ""): (meaning, rank)
    for meaning, spellings in _SPELLINGS.items()
    for rank, spelling in enumerate(spellings)
}
_CHANGES_THE_MEANING = re.compile(r"\b(?:m|met(?:re|er)s|sq|squares|current|temp|mod|modifier|touch|ascending)\b")


def usual_meaning(key: str) -> str:
    """Of a key that is spelt as a heading, whatever the rules."""
    return _RANKED.get(key.lower().replace("_", ""), ("", 0))[0]


def meaning_of(heading: str, words: Vocabulary) -> tuple[str, int] | None:
    """The column's meaning, and how good a spelling of it this is."""
    text = tidy(heading[:100]).lower().replace("_", " ")
    for spelling in (text, text if _CHANGES_THE_MEANING.search(text) else without_notes(text)):
        meaning, rank = _RANKED.get(re.sub(r"\W", "", spelling), ("", 0))
        if meaning == "hit dice":
            return ("level", len(_SPELLINGS["level"])) if uses_thac0(words) else None
        if (meaning in PROSE and family_of(words) != "5e") or (meaning == "to hit" and uses_thac0(words)):
            return None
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
    return {meaning: position for meaning, (_, position) in best.items()}
