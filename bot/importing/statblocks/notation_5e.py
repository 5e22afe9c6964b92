"""A 5e creature, from a stat block of 2014 or 2024 or from any 5e file."""

import re
from dataclasses import dataclass, field

from bot.errors import Refusal
from bot.importing.raw_creature import RawCreature
from bot.importing.statblocks import figures_5e
from bot.importing.statblocks.defences_5e import DEFENCES, defences_of
from bot.importing.statblocks.loose_5e import mended
from bot.model.abilities import Attack, Feature
from bot.model.stats import ABILITIES, Stats
from bot.sheets.abilities import Entry
from bot.sheets.mapping import MAX_FIELD
from bot.sheets.text import quoted
from bot.spelling import tidy

LABELS = (
    *("armor class", "initiative", "hit points", "speed", "saving throws", "skills", *DEFENCES),
    *("gear", "senses", "languages", "challenge", "proficiency bonus"),
)


@dataclass
class Block5e:
    # By LABELS, the keys of ABILITIES, "name" and "size type". A character's also has "class", "level" and "spells".
    figures: dict[str, str]
    entries: list[Entry] = field(default_factory=list)
    attacks: list[Attack] = field(default_factory=list)
    features: list[Feature] = field(default_factory=list)  # a character's, each a name and its text
    blows: int = 1
    notes: list[str] = field(default_factory=list)
    base: Stats | None = None
    base_name: str = ""


def _bonuses(figures: dict[str, str], notes: list[str]) -> str:
    bonuses = []
    if initiative := re.match(r"[+-]? ?\d+", figures.get("initiative", "")):
        bonuses.append(f"initiative {initiative[0]}")
    elif figures.get("initiative"):
        notes.append(f"initiative not understood: {quoted(figures['initiative'])}")
    for label in ("saving throws", "skills"):
        bonuses += figures_5e.bonuses_of(label, figures.get(label, ""), notes)
    return ", ".join(bonuses)


def add_defences(raw: RawCreature, label: str, text: str) -> None:
    """One that holds only at times is kept as a trait, for the GM to apply."""
    typed, unread = defences_of(label, text)
    raw.fields["traits"] = ", ".join(filter(None, [raw.fields.get("traits"), *typed]))
    if unread:
        raw.notes.append(f"{label} not applied: {', '.join(unread)}")
        raw.features = [*raw.features, Feature(label.title(), "; ".join(unread)[:1000])]


def creature(place: str, block: Block5e) -> RawCreature:
    for label, text in block.figures.items():
        if len(text) > MAX_FIELD:
            raise Refusal(f"Its {label} is over {MAX_FIELD:,} characters.")
    figures = {label: text if label == "name" else tidy(text) for label, text in block.figures.items()}
    notes, kind = block.notes, figures.get("size type", "")
    fields = {key: figures.get(key, "") for key in ("name", "level", *ABILITIES)} | {
        "size": figures_5e.size_of(kind),
        "hp": figures_5e.hit_points_of(figures.get("hit points", "")),
        "ac": figures_5e.armor_class_of(figures.get("armor class", ""), notes),
        "speed": figures_5e.speed_of(figures.get("speed", ""), notes),
        "bonuses": _bonuses(figures, notes),
    }
    lists = {
        "type": figures_5e.type_of(figures.get("type") or kind),
        "challenge": figures.get("challenge", ""),
        "senses": figures_5e.senses_of(figures.get("senses", "")),
        "languages": figures_5e.languages_of(figures.get("languages", ""), notes),
        "class": figures.get("class", ""),
        "spells": figures.get("spells", ""),
    }
    entries = [mended(entry, notes) for entry in block.entries]
    raw = RawCreature(place, fields, notes, lists=lists, entries=entries, attacks=block.attacks)
    raw.features, raw.blows, raw.base, raw.base_name = block.features, block.blows, block.base, block.base_name
    for label in DEFENCES:
        add_defences(raw, label, figures.get(label, ""))
    return raw
