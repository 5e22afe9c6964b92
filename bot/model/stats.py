"""A creature's sheet: what stays the same from fight to fight."""

import unicodedata
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from bot.errors import Refusal

MAX_NAME = 60
MAX_CREATURES = 500
MAX_ATTACKS = 25
MAX_NUMBER = 1_000_000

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

Trait = Literal[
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
]
TRAITS: tuple[Trait, ...] = get_args(Trait)

Property = Literal[
    "ranged",  # cannot be used in melee
    "thrown",  # can be thrown; a melee weapon too, unless also ranged
    "two-handed",
    "natural",
    "spear",  # the spear and lance family, which a reckless charge doubles
    "lance",
    "set",  # can be set against a charge
    "crossbow",
    "touch",
    "magical",
    "silvered",
    "adamantine",
    "cold iron",
    "good",
    "evil",
    "lawful",
    "chaotic",
    "epic",
]
PROPERTIES: tuple[Property, ...] = get_args(Property)

PHYSICAL = ("bludgeoning", "piercing", "slashing")
DAMAGE_TYPES = (
    *PHYSICAL,
    *("acid", "cold", "electricity", "fire", "force", "lightning", "necrotic"),
    *("poison", "psychic", "radiant", "sonic", "thunder"),
)

Number = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Count = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]


class Damage(Struct, frozen=True, omit_defaults=True):
    dice: str  # as bot.dice.checked spells it; may be a plain number
    type: str = ""  # one of DAMAGE_TYPES, or empty


class Attack(Struct, frozen=True, omit_defaults=True):
    name: Name
    bonus: Number
    damage: Annotated[tuple[Damage, ...], Meta(max_length=8)]  # the weapon's own first; empty for a net or a web
    properties: tuple[Property, ...] = ()
    reach: Count = 5
    range: Count = 0  # feet without penalty (5e), or one increment (3.5, 1e); 0 if unknown
    long_range: Count = 0  # the farthest it carries; 0 if unknown
    threat: Count = 20
    multiplier: Annotated[int, Meta(ge=1, le=10)] = 2
    length: float | None = None  # feet, in 1e; None for a natural weapon, whose length goes by size

    @property
    def melee(self) -> bool:
        return "ranged" not in self.properties


class Defence(Struct, frozen=True, omit_defaults=True):
    kind: Literal["resist", "immune", "vulnerable"]
    against: str  # a damage type, "physical" (any weapon), a condition, or "critical hits"
    amount: Count = 0  # points taken off, as in 3.5; 0 means half
    unless: tuple[str, ...] = ()  # any one gets past: a Property, a damage type, or several joined by " and "


class RoutineEntry(Struct, frozen=True, omit_defaults=True):
    """One attack of a routine."""

    attack: Name
    bonus: Number | None = None  # where it differs from the attack's own, as in a 3.5 full attack


class Stats(Struct, frozen=True, kw_only=True):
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
    traits: tuple[Trait, ...] = ()
    defences: tuple[Defence, ...] = ()
    languages: tuple[Name, ...] = ()  # in lower case; empty if unknown, ("none",) if it has none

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


def clean_name(typed: str, what: str = "A name") -> str:
    """One line of printable text within the limit."""
    text = "".join(c for c in " ".join(typed.split()) if unicodedata.category(c) not in ("Cc", "Cs"))
    name = unicodedata.normalize("NFC", text).strip(" \u200b\ufeff")
    if not 1 <= len(name) <= MAX_NAME:
        raise Refusal(f"{what} takes from 1 to {MAX_NAME} characters, and this one has {len(name)}.")
    return name
