"""A creature's sheet: what stays the same from fight to fight."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from bot.model.abilities import Action, Attack, Feature
from bot.model.casting import Casting, ClassLevel
from bot.model.terms import MAX_NUMBER, Count, Defence, Name, Number

MAX_CREATURES = 500
MAX_ATTACKS = 25
MAX_ABILITIES = 100

Size = Literal["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
SIZES: tuple[Size, ...] = get_args(Size)
ABILITIES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}

# The plain marks that can be typed. A trait may also name one of the ruleset's features.
TRAITS = (
    "blindsight",
    "combat reflexes",
    "fearless",
    "flying",
    "ignores difficult terrain",
    "improved overrun",
    "leader",
    "multi-attack",
    "overloaded",
    "quadruped",
    "ride-by attack",
    "spirited charge",
    "stable",
    "tall",  # 12 ft or more tall or long, which lengthens natural weapons in 1e
    "trample",
    "tremorsense",
)


class RoutineEntry(Struct, frozen=True, omit_defaults=True):
    """One attack of a routine, or one of the creature's actions."""

    attack: Name
    bonus: Number | None = None  # where it differs from the attack's own, as in a 3.5 full attack


class Stats(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: Name
    max_hp: Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
    size: Size = "medium"
    ac: Number = 10
    speed: Count = 30
    level: Count = 1  # whole Hit Dice for a 1e monster; 0 for less than one die
    hit_dice_bonus: Number = 0  # the -1 of 1-1 Hit Dice, or the +2 of 4+2
    scores: dict[str, Count] = {}  # by the keys of ABILITIES; 10 where missing
    bonuses: dict[str, Number] = {}  # totals, by the ruleset's skills, saves and other_bonuses
    attacks: Annotated[tuple[Attack, ...], Meta(max_length=MAX_ATTACKS)] = ()
    routine: Annotated[tuple[RoutineEntry, ...], Meta(max_length=MAX_ATTACKS)] = ()  # a multiattack or full attack
    traits: tuple[Name, ...] = ()
    defences: tuple[Defence, ...] = ()
    languages: tuple[Name, ...] = ()  # in lower case; empty if unknown, ("none",) if it has none
    type: Name = "humanoid"
    tags: tuple[Name, ...] = ()  # such as "elf" or "shapechanger"
    senses: dict[str, Count] = {}  # feet of "blindsight", "darkvision", "tremorsense" and "truesight"
    speeds: dict[str, Count] = {}  # feet of "burrow", "climb", "fly" and "swim"
    challenge: str = ""  # such as "1/4"
    experience: Count = 0
    features: Annotated[tuple[Feature, ...], Meta(max_length=MAX_ABILITIES)] = ()
    actions: Annotated[tuple[Action, ...], Meta(max_length=MAX_ABILITIES)] = ()
    classes: tuple[ClassLevel, ...] = ()
    spells: tuple[Name, ...] = ()  # in lower case; empty for its classes' whole lists
    casting: tuple[Casting, ...] = ()
    rules: str = ""  # the revision that its classes, traits and spells follow; empty for the fight's
    derived: tuple[str, ...] = ()  # which of "ac", "speed" and "routine" were not stated, and so follow its classes

    def modifier(self, ability: str) -> int:
        return modifier_of(self.scores.get(ability, 10))

    def sizes_above(self, other: "Stats") -> int:
        return SIZES.index(self.size) - SIZES.index(other.size)

    def immune_to(self, harm: str) -> bool:
        return any(d.kind == "immune" and d.against == harm for d in self.defences)


def modifier_of(score: int) -> int:
    return (score - 10) // 2


def proficiency(level: int) -> int:
    return 2 + (max(level, 1) - 1) // 4
