"""The figures of 1e: THAC0, Dexterity and weapon lengths."""

from bot.model.abilities import Attack
from bot.model.creature import Creature
from bot.model.stats import SIZES

# Each holds from that many Hit Dice up to the next.
_THAC0 = {24: 2, 22: 3, 20: 4, 18: 5, 16: 7, 14: 8, 12: 9, 10: 10, 8: 12, 6: 13, 4: 15, 2: 16}


def thac0(creature: Creature) -> int:
    if "thac0" in creature.bonuses:
        return creature.bonuses["thac0"]
    dice, bonus = creature.level, creature.hit_dice_bonus
    if creature.player:
        return 21 - dice
    if dice >= 2:
        return next(value for least, value in _THAC0.items() if dice >= least)
    return 21 if dice == 0 or bonus < -1 else 20 if bonus < 0 else 18 if bonus else 19


def needed_to_hit(thac0: int, ac: int) -> int:
    plain = thac0 - ac
    return max(20, plain - 5) if plain > 20 else plain


def dexterity_bonus(creature: Creature) -> int:
    return max(0, min(4, creature.scores.get("dex", 10) - 14))


def length_of(creature: Creature, weapon: Attack) -> float:
    if weapon.length is not None:
        return weapon.length
    above_medium = SIZES.index(creature.size) - SIZES.index("medium")
    if above_medium > 1 or "tall" in creature.traits:
        return 8
    return {1: 4, 0: 2}.get(above_medium, 1)
