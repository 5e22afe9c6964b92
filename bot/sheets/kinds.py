"""What kind of creature it is: its type and tags, senses, speeds and challenge rating."""

import re

from bot.errors import Refusal
from bot.sheets.text import NOTHING, entries, quoted, suggestion, whole, without_notes
from bot.spelling import clean_name

TYPES = (
    *("aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend", "giant", "humanoid"),
    *("monstrosity", "ooze", "plant", "undead"),
    *("animal", "magical beast", "monstrous humanoid", "outsider", "vermin"),  # of 3.5
)
# The tags that can stand alone among the traits. After a type, in brackets, any tag can.
TAGS = (
    *("angel", "demon", "devil", "dragonborn", "dwarf", "elf", "gnoll", "gnome", "goblinoid", "goliath", "half-elf"),
    *("half-orc", "halfling", "human", "kobold", "orc", "shapechanger", "swarm", "tiefling", "titan"),
)
SENSES = ("blindsight", "darkvision", "tremorsense", "truesight")
MAX_TAGS = 10

_FRACTIONS = {"0": 10, "1/10": 10, "1/8": 25, "1/6": 25, "1/4": 50, "1/3": 50, "1/2": 100}
_WHOLE_RATINGS = (
    *(200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10_000, 11_500, 13_000, 15_000, 18_000),
    *(20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000, 90_000, 105_000, 120_000, 135_000, 155_000),
)
EXPERIENCE = _FRACTIONS | {str(rating): points for rating, points in enumerate(_WHOLE_RATINGS, 1)}
_DECIMALS = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}
_SENSE = re.compile(rf"({'|'.join(SENSES)}):? ?(\d{{1,6}})?")
_GAIT = re.compile(r"(walk|fly|swim|climb|burrow)(?:ing|ming)?")


def read_type(text: str) -> tuple[str, tuple[str, ...]]:
    """The type and tags in "humanoid (elf)" or "swarm of tiny beasts"."""
    tags = [tag for note in re.findall(r"\(([^()]*)\)", text) for tag in entries(note) if not tag.startswith("any")]
    name = without_notes(text)
    if swarm := re.fullmatch(r"swarm of (?:\w+ )?(\w+?)s?", name):
        name, tags = swarm[1].replace("monstrositie", "monstrosity"), ["swarm", *tags]
    if len(tags) > MAX_TAGS:
        raise Refusal(f"A creature can have {MAX_TAGS} tags at most.")
    kind = "humanoid" if name in NOTHING else clean_name(name, "A type")
    return kind, tuple(dict.fromkeys(clean_name(tag, "A tag") for tag in tags))


def sense_in(entry: str) -> tuple[str, int] | None:
    """The sense and its feet, which are 0 if they are not given."""
    sense = _SENSE.match(entry)
    return (sense[1], int(sense[2] or 0)) if sense else None


def read_senses(text: str) -> dict[str, int]:
    senses: dict[str, int] = {}
    for entry in entries(without_notes(text)):
        if sense := sense_in(entry):
            senses.setdefault(*sense)
        elif entry not in NOTHING and not entry.startswith("passive"):
            hint = suggestion(entry.split()[0], SENSES) or f" The senses are {', '.join(SENSES)}."
            raise Refusal(f"{quoted(entry)} is not a sense.{hint}")
    return senses


def read_other_speeds(text: str, best: int) -> dict[str, int]:
    """The feet of each gait in a speed that `read_speed` has accepted. Walking is listed if it is not the best."""
    speeds: dict[str, int] = {}
    for entry in entries(without_notes(text)):
        gait = _GAIT.search(entry)
        if feet := re.search(r'(\d{1,6})(?:\.0+)?(")?', entry):
            speeds.setdefault(gait[1] if gait else "walk", int(feet[1]) * (10 if feet[2] else 1))
    speeds.setdefault("walk", 0)
    return {gait: feet for gait, feet in speeds.items() if (gait, feet) != ("walk", best)}


def read_challenge(text: str) -> tuple[str, int]:
    """The rating and its experience, from "1/4", "3 (700 XP)" or "3 (XP 700; PB +2)"."""
    if without_notes(text) in (*NOTHING, "unknown"):
        return "", 0
    typed = re.match(r"(?:cr ?)?(\d{1,2}/\d{1,2}|0?[.,]\d{1,3}|\d{1,3})(?:[.,]0+)?(?![\d/.,]\d|\d)", text)
    rating = re.sub(r"^0?[.,]", "0.", typed[1]) if typed else ""
    rating = _DECIMALS.get(rating.rstrip("0"), "0" if rating == "0.0" else rating)
    if rating not in EXPERIENCE and not rating.isdigit():
        raise Refusal(f"{quoted(text)} is not a challenge rating. Write it like 1/4 or 3.")
    stated = re.search(r"\((?:xp )?(\d[\d,]{0,8})(?: ?xp|[;)]|, or| or)", text)
    return rating, whole(stated[1].replace(",", ""), "Experience", 0) if stated else EXPERIENCE.get(rating, 0)
