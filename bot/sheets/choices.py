"""Subclasses and races as players name them, those that the SRD lacks included."""

import re

from msgspec.structs import replace

from bot.model.abilities import Feature
from bot.model.stats import Stats
from bot.model.vocabulary import Vocabulary
from bot.spelling import clean_name

_RACE = re.compile(r"\b(?:half[- ](?:elf|orc)|elf|dwarf|halfling|gnome|human|tiefling|dragonborn|orc|goliath|drow)\b")


def choice_named(name: str, words: Vocabulary) -> str | None:
    return next((one for one in (name, words.aliases.get(name)) if one in words.features), None)


def split_off_race(phrase: str) -> list[str]:
    """Cuts "wood elf gloom stalker" into the race and the rest."""
    cut = max((race.end() for race in _RACE.finditer(phrase)), default=0)
    return [part for part in (phrase[:cut].strip(), phrase[cut:].strip()) if part]


def parent_race(name: str, words: Vocabulary) -> str | None:
    """For a subrace that these rules lack: "elf" for a wood elf."""
    race = re.fullmatch(rf"(?:[a-z]+ )??({_RACE.pattern})", name)
    return choice_named("elf" if race[1] == "drow" else race[1], words) if race else None


def with_note(stats: Stats, name: str, words: Vocabulary, *, wanted: bool = True) -> Stats:
    """The sheet with or without the note that Fracas lacks this choice."""
    if race := parent_race(name, words):
        text = f"Whatever it has that every {race} does not. State its speed, and type the rest into abilities."
    else:
        text = "Fracas does not have this. To have its features run, type them into abilities."
    note = Feature(clean_name(name.title()), text)
    others = tuple(feature for feature in stats.features if feature != note)
    return replace(stats, features=(*others, note) if wanted else others)
