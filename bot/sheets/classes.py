"""A character's classes, and the figures that follow from them where none are stated."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.casting import ClassLevel
from bot.model.stats import RoutineEntry, Stats
from bot.model.vocabulary import Vocabulary
from bot.rules.fifth.classes.build import Build, build_of
from bot.rules.fifth.classes.choices import CHOICES_2024
from bot.rules.fifth.classes.tables import LINEAGES, MAX_LEVEL, class_tables
from bot.sheets.armoury import armed
from bot.sheets.choices import choice_named, parent_race, split_off_race, with_note
from bot.sheets.first_classes import known_classes, with_weapons_worked_out
from bot.sheets.routines import ROUTINE
from bot.sheets.text import NOTHING, entries, quoted, suggestion, uses_thac0, whole, without_notes
from bot.sheets.third.armoury import require_tables, worked_out
from bot.sheets.traits import with_traits
from bot.spelling import clean_name

MAX_CLASSES = 12
_MAX_OLDER_LEVEL = 40
_USUAL_AC = 10
_FIEND = "fiend patron"
_LEVEL_WORDS = re.compile(r"-?\b(?:levels?|lvl?)(?![a-z])\.?|(?<=\d)(?:st|nd|rd|th)\b|:")


def _named_levels(text: str) -> list[tuple[str, str]]:
    """From "wizard 5", "5th-level wizard", "Wizard (lvl 5)", "fighter 3 rogue 2" or "fighter/thief 4/5"."""
    text = _LEVEL_WORDS.sub(" ", text.lower()).replace(" and ", ",")
    text = without_notes(re.sub(r"\(\s*([\d/]+)\s*\)", r" \1", text))
    names, levels = re.sub(r"[\d/ ]+$|^[\d/ ]+", "", text).split("/"), re.findall(r"\d+", text)
    if len(names) == len(levels) > 1 and re.search(r"\d ?/ ?\d", text) and not re.search(r"\d", "".join(names)):
        return [*zip(map(str.strip, names), levels, strict=True)]
    named = [pair for entry in entries(text, ",;/+") if entry not in NOTHING for pair in _pairs(entry)]
    if len(named) > 1 and (unstated := next((name for name, level in named if not level), None)):
        raise Refusal(f"{quoted(unstated)} has no level. Give each class its own, as in fighter 3, cleric 2.")
    return [(name, level or "1") for name, level in named]


def _pairs(entry: str) -> list[tuple[str, str]]:
    if re.fullmatch(r"(\D+\d+)+", entry):
        return [(name.strip(), level) for name, level in re.findall(r"(\D+)(\d+)", entry)]
    match = re.fullmatch(r"(\d+) (\D+)", entry)
    return [(match[2], match[1]) if match else (entry, "")]


def _given_twice(name: str) -> Refusal:
    return Refusal(f"{quoted(name)} is given twice. Write each class once, with all its levels.")


def _levels(text: str, most: int) -> dict[str, int]:
    levels: dict[str, int] = {}
    for name, level in _named_levels(text):
        if name in levels:
            raise _given_twice(name)
        levels[clean_name(name, "A class")] = whole(level, f"The level of {quoted(name)}", 1, most)
    if len(levels) > MAX_CLASSES:
        raise Refusal(f"A creature can have {MAX_CLASSES} classes at most.")
    return levels


def _class_and_choices(typed: str, words: Vocabulary) -> tuple[str, list[str]]:
    """From "half-orc champion fighter", "cleric of life" or just "champion"."""
    known, said = class_tables(words.key), typed.split()
    classes = [word for word in said if word in known]
    if len(classes) == 1 and not re.search(r"\d", typed):
        before, _, after = f" {typed} ".partition(f" {classes[0]} ")
        return classes[0], [*split_off_race(before), re.sub(r"^(?:- )?(?:of (?:the )?)?", "", after)]
    named = split_off_race(typed)
    if owner := CHOICES_2024.get(choice_named(named[-1], words) or ""):
        return owner, named
    hint = ("" if classes else suggestion(said[-1], known)) or f" The classes are {', '.join(known)}."
    raise Refusal(
        f"{quoted(typed)} is not a class in {words.key}.{hint} "
        "Write it like wizard 5, or fighter 3, rogue 2. For any other class, leave class out and give level."
    )


def _fifth_levels(text: str, words: Vocabulary) -> tuple[dict[str, int], list[str]]:
    """The levels, and any race or subclass that was named with them, as in "elf fighter (champion) 5"."""
    levels: dict[str, int] = {}
    named = re.findall(r"\(([^()\d]*)\)", text.lower())
    for typed, level in _levels(text, MAX_LEVEL).items():
        name, choices = _class_and_choices(typed, words)
        if name in levels:
            raise _given_twice(name)
        levels[name] = level
        named += choices
    if sum(levels.values()) > MAX_LEVEL:
        raise Refusal(f"A character's levels add up to {MAX_LEVEL} at most.")
    return levels, [_FIEND if name == "fiend" else name for name in map(str.strip, named) if name]


def _older_levels(text: str, words: Vocabulary) -> dict[str, int]:
    levels = _levels(text, _MAX_OLDER_LEVEL)
    for race, *rest in map(split_off_race, levels):
        if rest:
            raise Refusal(
                f"In {words.key}, class takes no race. Put {quoted(race)} in traits, and state its size and speed."
            )
    return known_classes(levels) if uses_thac0(words) else levels


def read_classes(text: str, words: Vocabulary, stats: Stats) -> dict[str, Any]:
    """The changes to a sheet. It keeps the revision that it already follows."""
    is_fifth = words.key in LINEAGES
    levels, choices = _fifth_levels(text, words) if is_fifth else (_older_levels(text, words), [])
    changes: dict[str, Any] = {"classes": tuple(ClassLevel(*pair) for pair in levels.items())}
    if levels:
        changes["level"] = max(levels.values()) if uses_thac0(words) else sum(levels.values())
    if is_fifth:
        changes["rules"] = (stats.rules or words.key) if levels else ""
        for name in choices:
            is_known = choice_named(name, words) or parent_race(name, words)
            stats = with_traits(stats, name, words) if is_known else with_note(stats, name, words)
        changes |= {"traits": stats.traits, "tags": stats.tags, "features": stats.features}
    return changes


def _unstated(stats: Stats, words: Vocabulary, given: Mapping[str, str], base: Stats | None) -> tuple[str, ...]:
    if base and base.classes:
        unstated = {*base.derived}
    else:
        usual = {"ac": stats.ac == _USUAL_AC, "speed": stats.speed == words.usual_speed, "size": stats.size == "medium"}
        unstated = {"routine", *(key for key, is_usual in usual.items() if is_usual)}
    if "attacks" in given:
        unstated.add("routine")
    was_derived = base and "routine" in base.derived and base.routine == stats.routine and "attacks" not in given
    if (stats.routine and not was_derived) or ROUTINE.search(given.get("attacks", "")):
        unstated.discard("routine")
    return tuple(sorted(unstated - given.keys()))


def _figures(stats: Stats, build: Build, words: Vocabulary) -> dict[str, Any]:
    unarmored = (entry.unarmored for entry in build.entries if entry.unarmored)
    plain = _USUAL_AC + (stats.modifier("dex") if stats.classes else 0)
    blows = max((entry.attacks for entry in build.entries), default=1)
    weapon = next((attack.name for attack in stats.attacks if "spell" not in attack.properties), "")
    return {
        "ac": max((plain, *(one.base + sum(map(stats.modifier, one.abilities)) for one in unarmored))),
        "speed": words.usual_speed + sum(entry.speed for entry in build.entries),
        "size": next((entry.size for entry in build.entries if entry.size), "medium"),
        "routine": (RoutineEntry(weapon),) * blows if weapon and blows > 1 else (),
    }


def _as_meant(stats: Stats, given: Mapping[str, str], base: Stats | None) -> Stats:
    """With one class, `level` alone is that class's level. For a warlock, the trait `fiend` is its patron."""
    was_in_step = "class" in given or (base and sum(one.level for one in base.classes) == base.level)
    if len(stats.classes) == 1 and "level" in given and was_in_step and not re.search(r"\d", given.get("class", "")):
        level = whole(str(stats.level), "The level of a class", 1, MAX_LEVEL)
        stats = replace(stats, classes=(replace(stats.classes[0], level=level),))
    is_warlock = any(one.name == "warlock" for one in stats.classes)
    if is_warlock and "type" not in given and "fiend" in entries(given.get("traits", "").lower()):
        stats = replace(stats, type=base.type if base else "humanoid", traits=tuple(sorted({*stats.traits, _FIEND})))
    return stats


def fill_in(stats: Stats, words: Vocabulary, given: Mapping[str, str], base: Stats | None) -> Stats:
    """The sheet after an edit of the `given` fields, with all that is not stated worked out afresh."""
    if uses_thac0(words):
        return with_weapons_worked_out(stats)
    if words.key == "3.5":
        require_tables((each.name for each in stats.classes if "class" in given), stats)
        is_stated = bool(ROUTINE.search(given.get("attacks", "")))
        return worked_out(stats, has_new_attacks="attacks" in given, states_routine=is_stated)
    if words.key not in LINEAGES:
        return stats
    stats = _as_meant(stats, given, base)
    build = build_of(stats, words.key)
    stats = replace(stats, attacks=armed(stats, build, is_new=not (base and base.classes)))
    if not (stats.classes or stats.derived):
        return stats
    unstated = _unstated(stats, words, given, base)
    figures = {key: value for key, value in _figures(stats, build, words).items() if key in unstated}
    return replace(stats, derived=unstated if stats.classes else (), **figures)


def require_classes(stats: Stats) -> None:
    """Refuses a subclass or the like that would do nothing, for want of its class."""
    for trait in stats.traits:
        if (owner := CHOICES_2024.get(trait)) and all(one.name != owner for one in stats.classes):
            raise Refusal(
                f"{quoted(trait)} is for a {owner}. Give it that class, or take it off with traits:no {trait}."
            )


def class_feature_names(stats: Stats, words: Vocabulary) -> set[str]:
    """In lower case, so that an import need not keep as text what a class already gives."""
    given = build_of(stats, words.key).entries if words.key in LINEAGES else ()
    return {entry.feature.name.lower() for entry in given}
