"""The one mapping from loose fields to a sheet, for typed options, imports and the bestiaries alike."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.stats import ABILITIES, Stats
from bot.model.vocabulary import Vocabulary
from bot.rules.common.spellbook import usual_names
from bot.sheets.abilities import with_typed
from bot.sheets.bonuses import read_bonuses
from bot.sheets.classes import fill_in, read_classes, require_classes
from bot.sheets.figures import read_hit_points, read_level, read_size, read_speed
from bot.sheets.kinds import read_challenge, read_other_speeds, read_senses, read_type
from bot.sheets.routines import with_attacks
from bot.sheets.text import NOTHING, SPELL_HEADING, entries, quoted, whole, without_notes
from bot.sheets.traits import with_senses, with_traits
from bot.spelling import clean_name, tidy

# In the order read. `level` follows `challenge` and `class`, so that a stated level wins. `traits` follows `speed`, so
# that it can take away the flying that a speed gives.
KEYS = (
    *("name", "size", "type", "hp", "ac", "speed", "challenge", "class", "level", *ABILITIES),
    *("bonuses", "attacks", "senses", "traits", "languages", "spells", "abilities"),
)
MAX_FIELD = 6000  # the longest option that Discord sends
MAX_LANGUAGES = 30
MAX_SPELLS = 400


class BadField(Refusal):
    """Lets an import say which column or line was at fault."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


def _languages(text: str) -> tuple[str, ...]:
    names = [name for name in entries(text.lower().replace(" and ", ",")) if name != "unknown"]
    if len(names) > MAX_LANGUAGES:
        raise Refusal(f"A creature can have {MAX_LANGUAGES} languages at most.")
    return tuple(dict.fromkeys("none" if name in NOTHING else clean_name(name, "A language") for name in names))


def _spells(text: str) -> tuple[str, ...]:
    unheaded = re.sub(rf"(?:\. )?{SPELL_HEADING}", ", ", text.lower())
    names = [clean_name(name, "A spell's name") for name in entries(unheaded) if name not in NOTHING]
    if len(names) > MAX_SPELLS:
        raise Refusal(f"A creature can have {MAX_SPELLS} spells at most.")
    return tuple(dict.fromkeys(spell for name in names for spell in usual_names(name)))


def _figure(key: str, text: str, words: Vocabulary, stats: Stats) -> dict[str, Any]:
    match key:
        case "size":
            return {"size": read_size(text, words)}
        case "hp":
            return {"max_hp": read_hit_points(text)}
        case "ac":
            return {"ac": whole(without_notes(text) or text, "ac")}
        case "speed":
            speed, flies = read_speed(text, words)
            traits = tuple(sorted({*stats.traits, "flying"})) if flies else stats.traits
            return {"speed": speed, "speeds": read_other_speeds(text, speed), "traits": traits}
        case "type":
            return dict(zip(("type", "tags"), read_type(text), strict=True))
        case "challenge":
            rating, experience = read_challenge(text)
            levels = {"level": max(1, int(rating))} if rating.isdigit() else {"level": 1} if rating else {}
            return {"challenge": rating, "experience": experience if words.experience_by_challenge else 0, **levels}
        case "level":
            return dict(zip(("level", "hit_dice_bonus"), read_level(text, words), strict=True))
    score = without_notes(text) or text
    scores = stats.scores | {key: 10 if score in NOTHING else whole(score, key, 0)}
    return {"scores": {ability: score for ability, score in scores.items() if score != 10}}


def _changes(key: str, text: str, words: Vocabulary, stats: Stats) -> dict[str, Any]:
    match key:
        case "name":
            return {"name": clean_name(text)}
        case "bonuses":
            return {"bonuses": read_bonuses(text, words, stats.bonuses)}
        case "class":
            return read_classes(text, words, stats)
        case "spells":
            return {"spells": _spells(text)}
        case "languages":
            return {"languages": _languages(text)}
    return _figure(key, tidy(text).lower(), words, stats)


def _with_field(stats: Stats, key: str, text: str, words: Vocabulary) -> Stats:
    if len(text) > MAX_FIELD:
        raise Refusal(f"{key} takes {MAX_FIELD:,} characters at most.")
    match key:
        case "attacks":
            return with_attacks(stats, text, words)
        case "senses":
            return with_senses(stats, read_senses(tidy(text).lower()))
        case "traits":
            return with_traits(stats, text, words)
        case "abilities":
            return with_typed(stats, text, words)
    return replace(stats, **_changes(key, text, words, stats))


def build(fields: Mapping[str, str], words: Vocabulary, base: Stats | None = None) -> Stats:
    """The sheet that these fields describe, over `base` if given, whose type it keeps. A blank field is not given."""
    for key in fields.keys() - KEYS:
        raise BadField(key, f"{quoted(key)} is not a stat. The stats are {', '.join(KEYS)}.")
    given = {key: fields[key] for key in KEYS if tidy(fields.get(key, ""))}
    if base is None and "name" not in given:
        raise BadField("name", "A creature needs a name.")
    if base is None and "hp" not in given:
        raise BadField("hp", f"{quoted(given['name'])} needs hit points. Give hp, such as 11.")
    stats = base or Stats(name="unnamed", max_hp=1, speed=words.usual_speed)
    for key, text in given.items():
        try:
            stats = _with_field(stats, key, text, words)
            if key == "traits" or (key == "class" and "traits" not in given):
                require_classes(stats)
        except Refusal as refusal:
            raise BadField(key, str(refusal)) from None
    return fill_in(stats, words, given, base)
