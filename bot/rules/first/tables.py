"""The figures of 1e: THAC0, saves, what ability scores give, and weapon lengths."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from bot.model.abilities import Attack
from bot.model.creature import Creature
from bot.model.stats import SIZES, Stats

T = TypeVar("T")
Saves = Mapping[int, tuple[int, int, int, int, int]]

# In every table here, a row holds from its level, Hit Dice or score up to the next row's.
_MONSTER_THAC0 = {2: 16, 4: 15, 6: 13, 8: 12, 10: 10, 12: 9, 14: 8, 16: 7, 18: 5, 20: 4, 22: 3, 24: 2}
_FIGHTER_THAC0 = {level: 21 - level for level in range(21)}
_CLERIC_THAC0 = {0: 20, 4: 18, 7: 16, 10: 14, 13: 12, 16: 10, 19: 9}
_THIEF_THAC0 = {0: 21, 5: 19, 9: 16, 13: 14, 17: 12}
_MAGIC_USER_THAC0 = {0: 21, 6: 19, 11: 16, 16: 14}

SAVE_COLUMNS = {
    "wand save": 0,
    "breath save": 1,
    **dict.fromkeys(("death save", "paralysis save", "poison save"), 2),
    "petrification save": 3,
    "spell save": 4,
}
_FIGHTER_SAVES: Saves = {
    0: (18, 20, 16, 17, 19),
    1: (16, 17, 14, 15, 17),
    3: (15, 16, 13, 14, 16),
    5: (13, 13, 11, 12, 14),
    7: (12, 12, 10, 11, 13),
    9: (10, 9, 8, 9, 11),
    11: (9, 8, 7, 8, 10),
    13: (7, 5, 5, 6, 8),
    15: (6, 4, 4, 5, 7),
    17: (5, 4, 3, 4, 6),
    19: (4, 3, 2, 3, 5),
}
_PALADIN_SAVES: Saves = {
    level: (max(2, wand - 2), max(2, breath - 2), max(2, death - 2), max(2, stone - 2), max(2, spell - 2))
    for level, (wand, breath, death, stone, spell) in _FIGHTER_SAVES.items()
}
_CLERIC_SAVES: Saves = {
    0: (14, 16, 10, 13, 15),
    4: (13, 15, 9, 12, 14),
    7: (11, 13, 7, 10, 12),
    10: (10, 12, 6, 9, 11),
    13: (9, 11, 5, 8, 10),
    16: (8, 10, 4, 7, 9),
    19: (6, 8, 2, 5, 7),
}
_THIEF_SAVES: Saves = {
    0: (14, 16, 13, 12, 15),
    5: (12, 15, 12, 11, 13),
    9: (10, 14, 11, 10, 11),
    13: (8, 13, 10, 9, 9),
    17: (6, 12, 9, 8, 7),
}
_MAGIC_USER_SAVES: Saves = {
    0: (11, 15, 14, 13, 12),
    6: (9, 13, 13, 11, 10),
    11: (7, 11, 11, 9, 8),
    16: (5, 9, 10, 7, 6),
}
_MINDLESS_SAVES: Saves = {
    0: (18, 20, 16, 17, 19),
    1: (16, 17, 14, 15, 17),
    3: (16, 17, 13, 15, 17),
    5: (15, 16, 11, 14, 16),
    7: (15, 16, 10, 14, 16),
    9: (13, 13, 8, 12, 14),
    11: (13, 13, 7, 12, 14),
    13: (12, 12, 5, 11, 13),
    15: (12, 12, 4, 11, 13),
    17: (10, 9, 3, 9, 11),
    19: (10, 9, 2, 9, 11),
}
_STRENGTH = {0: (-3, -1), 4: (-2, -1), 6: (-1, 0), 8: (0, 0), 16: (0, 1), 17: (1, 1), 18: (1, 2), 19: (3, 6)}
_AGILITY = {0: -3, 4: -2, 5: -1, 6: 0, 16: 1, 17: 2, 18: 3}

# The condition that holds the points lost from each score.
LOSSES = {"str": "weakened", "dex": "numbed", "int": "dulled", "wis": "addled"}


class ClassTables(NamedTuple):
    thac0: Mapping[int, int]
    saves: Saves
    more_attacks: tuple[int, ...] = ()  # the levels of three attacks in two rounds, and of two a round


CLASSES = {
    "assassin": ClassTables(_THIEF_THAC0, _THIEF_SAVES),
    "cleric": ClassTables(_CLERIC_THAC0, _CLERIC_SAVES),
    "druid": ClassTables(_CLERIC_THAC0, _CLERIC_SAVES),
    "fighter": ClassTables(_FIGHTER_THAC0, _FIGHTER_SAVES, (7, 13)),
    "illusionist": ClassTables(_MAGIC_USER_THAC0, _MAGIC_USER_SAVES),
    "magic-user": ClassTables(_MAGIC_USER_THAC0, _MAGIC_USER_SAVES),
    "monk": ClassTables(_CLERIC_THAC0, _THIEF_SAVES),
    "paladin": ClassTables(_FIGHTER_THAC0, _PALADIN_SAVES, (7, 13)),
    "ranger": ClassTables(_FIGHTER_THAC0, _FIGHTER_SAVES, (8, 15)),
    "thief": ClassTables(_THIEF_THAC0, _THIEF_SAVES),
}


def row(table: Mapping[int, T], at: int) -> T:
    return table[max((least for least in table if least <= at), default=min(table))]


def level_of(creature: Creature) -> int:
    """Its level or Hit Dice, less any that were drained."""
    return max(0, creature.level - creature.level_of("drained"))


def class_levels(creature: Creature) -> dict[str, int]:
    """A drain takes each level from the class that is then highest."""
    levels = {one.name: one.level for one in creature.classes if one.name in CLASSES}
    for _ in range(min(creature.level_of("drained"), sum(levels.values()))):
        levels[max(levels, key=levels.__getitem__)] -= 1
    return levels


def thac0(creature: Creature) -> int:
    if "thac0" in creature.bonuses:
        return creature.bonuses["thac0"] + creature.level_of("drained")
    if levels := class_levels(creature):
        return min(row(CLASSES[name].thac0, level) for name, level in levels.items())
    dice, bonus = level_of(creature), creature.hit_dice_bonus
    if creature.player:
        return 21 - dice
    if dice >= 2:
        return row(_MONSTER_THAC0, dice)
    return 21 if dice == 0 or bonus < -1 else 20 if bonus < 0 else 18 if bonus else 19


def save_number(creature: Creature, save: str) -> int:
    """The stated number, or else the best of its classes', or else that of its Hit Dice."""
    if save in creature.bonuses:
        return creature.bonuses[save]
    column = SAVE_COLUMNS[save]
    if levels := class_levels(creature):
        return min(row(CLASSES[name].saves, level)[column] for name, level in levels.items())
    if stated := [
        creature.bonuses[key] for key, its in SAVE_COLUMNS.items() if its == column and key in creature.bonuses
    ]:
        return stated[0]
    dice, bonus = level_of(creature), creature.hit_dice_bonus
    dice = dice + 1 if bonus > 0 else 0 if bonus < 0 and dice == 1 else dice  # 1+1 saves as 2, and 1-1 as under 1
    return row(_MINDLESS_SAVES if creature.scores.get("int") == 0 else _FIGHTER_SAVES, dice)[column]


def needed_to_hit(thac0: int, ac: int) -> int:
    plain = thac0 - ac
    return max(20, plain - 5) if plain > 20 else plain


def score_of(creature: Creature, ability: str) -> int:
    return max(0, creature.scores.get(ability, 10) - creature.level_of(LOSSES[ability]))


def strength_bonuses(score: int) -> tuple[int, int]:
    """To hit, and to damage."""
    return row(_STRENGTH, score)


def agility(score: int) -> int:
    """What Dexterity adds to a missile's roll, and takes off the segments of surprise."""
    return row(_AGILITY, score)


def dexterity_bonus(creature: Stats) -> int:
    """What the sheet's AC owes to Dexterity."""
    return armour_from(creature.scores.get("dex", 10))


def armour_from(dexterity: int) -> int:
    return max(0, min(4, dexterity - 14))


def length_of(creature: Creature, weapon: Attack) -> float:
    if weapon.length is not None:
        return weapon.length
    above_medium = SIZES.index(creature.size) - SIZES.index("medium")
    if above_medium > 1 or "tall" in creature.traits:
        return 8
    return {1: 4, 0: 2}.get(above_medium, 1)
