"""Common traits that can be typed by name alone, in wording that the reader runs."""

import re

from bot.sheets.abilities.entries import Entry
from bot.sheets.text import without_notes

KNOWN_TRAITS = {
    "aggressive": "As a bonus action, the monster can move up to its speed toward an enemy it can see.",
    "blood frenzy": "The monster has advantage on melee attacks against a creature that doesn't have all its hp.",
    "brave": "The monster has advantage on saves against being frightened.",
    "cunning action": "As a bonus action, the monster can take the Dash, Disengage or Hide action.",
    "dark devotion": "The monster has advantage on saves against being charmed or frightened.",
    "evasion": (
        "If the monster is subjected to an effect that allows it to make a Dex save to take only half damage, it takes "
        "none on a success and half on a failure."
    ),
    "fey ancestry": "The monster has advantage on saves against being charmed, and magic can't put it to sleep.",
    "flyby": "The monster doesn't provoke opportunity attacks when it flies out of an enemy's reach.",
    "legendary resistance": "If the monster fails a save, it can choose to succeed instead.",
    "magic resistance": "The monster has advantage on saves against magic.",
    "magic weapons": "The monster's weapon attacks are magical.",
    "martial advantage": (
        "Once per turn, the monster deals an extra 2d6 damage with a weapon attack if an ally is within 5 feet of the "
        "target."
    ),
    "nimble escape": "As a bonus action, the monster can take the Disengage or Hide action.",
    "pack tactics": "The monster has advantage on attacks if the target is within 5 feet of an ally of the monster.",
    "parry": "The monster adds 2 to its AC against one melee attack that would hit it.",
    "reckless": (
        "At the start of its turn, the monster can gain advantage on all melee weapon attack rolls during that turn, "
        "but attack rolls against it have advantage until the start of its next turn."
    ),
    "sunlight sensitivity": "While in sunlight, the monster has disadvantage on attack rolls.",
    "sure-footed": "The monster has advantage on Strength and Dexterity saves against being knocked prone.",
    "undead fortitude": (
        "If damage reduces the monster to 0 hp, it makes a Con save (DC 5 + the damage taken) unless the damage is "
        "radiant or from a critical hit."
    ),
}
_FIGURE = re.compile(r" \(?\+?(\d{1,2}(?:d\d{1,2})?)\)?$")
_USUAL_FIGURES = {"martial advantage": "2d6", "parry": "2"}


def known_name(name: str) -> str | None:
    """The key of "Parry (+4)" or "legendary resistance 2"."""
    key = without_notes(_FIGURE.sub("", name)).lower()
    return key if key in KNOWN_TRAITS else None


def worded(entry: Entry) -> Entry:
    """A known trait's name alone, with its wording. A figure after the name takes the place of the usual one."""
    key = None if entry.text else known_name(entry.name)
    if not key:
        return entry
    name, text, figure = entry.name, KNOWN_TRAITS[key], _FIGURE.search(entry.name)
    if key == "legendary resistance" and (figure or "(" not in name):
        name = f"{key.title()} ({figure[1] if figure else 3}/Day)"
    elif figure and key in _USUAL_FIGURES:
        name, text = key.title(), text.replace(_USUAL_FIGURES[key], figure[1])
    elif figure:
        name = f"{key.title()} ({figure[1]})"
    return entry._replace(name=name, text=text)
