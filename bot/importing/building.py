"""How what a reader hands over becomes a sheet."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from bot.importing.raw_creature import RawCreature
from bot.model.abilities import Feature
from bot.model.stats import ABILITIES, RoutineEntry, Stats
from bot.model.vocabulary import Vocabulary
from bot.sheets import bestiary
from bot.sheets.abilities import with_entries, with_records
from bot.sheets.choices import choice_named
from bot.sheets.classes import class_feature_names
from bot.sheets.mapping import BadField, build
from bot.sheets.text import NOTHING, entries, quoted, uses_thac0
from bot.sheets.traits import with_defences_as_traits
from bot.spelling import fold, tidy

_DERIVABLE = (
    "size",
    "ac",
    "speed",
    "level",
)  # a class or a challenge rating sets these, unless they are stated with it
_LONGEST_LIST = 500


def _defaults(raw: RawCreature, stats: Stats, words: Vocabulary) -> list[str]:
    usual = {
        "size": stats.size,
        "ac": f"AC {stats.ac}",
        "speed": f"speed {stats.speed}",
        "level": f"level {stats.level}",
    }
    given = {key for key, text in raw.fields.items() if tidy(text).lower() not in ("", *NOTHING)}
    if stats.challenge or stats.classes:
        given.add("level")
    used = [text for key, text in usual.items() if key not in given]
    scores = [ability for ability in ABILITIES if ability not in given]
    if scores and not uses_thac0(words):  # a 1e monster has no scores to give
        used.append("scores of 10" if len(scores) == len(ABILITIES) else f"10 for {', '.join(scores)}")
    if not stats.attacks:
        used.append("no attacks")
    return [f"not given, so taken as {', '.join(used)}"] if used else []


def _base(raw: RawCreature, words: Vocabulary, kept: Mapping[str, Stats]) -> tuple[Stats | None, list[str]]:
    if raw.base or not raw.base_name:
        return raw.base, []
    if base := kept.get(fold(raw.base_name)):
        return base, ["blanks come from the monster that you keep under that name"]
    if base := bestiary.find(raw.base_name, words):
        return base, ["blanks come from the bestiary"]
    return None, []


def _known_items(stats: Stats, key: str, text: str, words: Vocabulary, notes: list[str]) -> str:
    def fits(typed: str) -> bool:
        with suppress(BadField):
            return bool(build({key: typed}, words, stats))
        return False

    if not text.strip() or fits(text):
        return text
    items = entries(text)[:_LONGEST_LIST]
    known = list(filter(fits, items))
    known = known if fits(", ".join(known)) else []
    notes.append(f"{key} not understood: {', '.join(quoted(item) for item in items if item not in known)}")
    return ", ".join(known)


def _with_features(stats: Stats, features: Sequence[Feature], words: Vocabulary, notes: list[str]) -> Stats:
    """One that the class brings is there already, and one that the ruleset knows by name becomes a trait."""
    brought = class_feature_names(stats, words) if stats.classes else set()
    texts = []
    for feature in features:
        name = re.sub(r"^fighting style: ", "", fold(feature.name))
        if choice_named(name, words):
            with suppress(BadField):
                stats = build({"traits": name}, words, stats)
                continue
        if name not in brought:
            texts.append(feature)
    if texts and stats.classes:
        notes.append(f"kept as text: {', '.join(feature.name for feature in texts)}")
    return with_records(stats, features=texts)


def _without_own_aura(stats: Stats, words: Vocabulary, notes: list[str]) -> Stats:
    """Sheets count a paladin's aura in its saves, and so would the rules, a second time."""
    aura = max(1, stats.modifier("cha"))
    is_counted = all(
        save in stats.bonuses and stats.bonuses[save] >= stats.modifier(of) + aura for save, of in words.saves.items()
    )
    if not is_counted or not stats.classes or "aura of protection" not in class_feature_names(stats, words):
        return stats
    notes.append(f"its saves are {aura} lower than on the sheet, since Aura of Protection is added to each roll")
    return replace(stats, bonuses=stats.bonuses | {save: stats.bonuses[save] - aura for save in words.saves})


def sheet_of(raw: RawCreature, words: Vocabulary, kept: Mapping[str, Stats]) -> tuple[Stats, list[str]]:
    """The sheet, and notes of what was assumed or not understood."""
    base, notes = _base(raw, words, kept)
    is_namesake = base and fold(raw.fields.get("name", "")) == fold(base.name)
    stats = build(raw.fields | {"name": ""} if is_namesake else raw.fields, words, base)
    stats = with_records(stats, attacks=raw.attacks)
    if raw.blows > 1 and stats.attacks:
        stats = replace(stats, routine=(RoutineEntry(stats.attacks[0].name),) * raw.blows)
    if raw.lists:
        lists = {key: _known_items(stats, key, text, words, notes) for key, text in raw.lists.items()}
        stats = build(lists | {key: raw.fields.get(key, "") for key in _DERIVABLE}, words, stats)
    stats = _with_features(_without_own_aura(stats, words, notes), raw.features, words, notes)
    if raw.entries:
        stats, unread = with_entries(stats, raw.entries, words)
        stats = with_defences_as_traits(stats, words) if uses_thac0(words) else stats
        notes += unread
    return stats, [*([] if base else _defaults(raw, stats, words)), *raw.notes, *notes]
