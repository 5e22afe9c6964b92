"""Figures that follow from a sheet: base attack, base saves, size modifiers and the unarmed strike."""

from bot.model.abilities import Attack
from bot.model.battlemap import FEET
from bot.model.stats import SIZES, Stats
from bot.model.terms import Damage

# Each class's base attack in quarters of its level, and its good saves.
CLASSES = {
    "barbarian": (4, ("fortitude",)),
    "bard": (3, ("reflex", "will")),
    "cleric": (3, ("fortitude", "will")),
    "druid": (3, ("fortitude", "will")),
    "fighter": (4, ("fortitude",)),
    "monk": (3, ("fortitude", "reflex", "will")),
    "paladin": (4, ("fortitude",)),
    "ranger": (4, ("fortitude", "reflex")),
    "rogue": (3, ("reflex",)),
    "sorcerer": (2, ("will",)),
    "wizard": (2, ("will",)),
    "adept": (2, ("will",)),
    "aristocrat": (3, ("will",)),
    "commoner": (2, ()),
    "expert": (3, ("will",)),
    "warrior": (4, ("fortitude",)),
}
UNARMED = "unarmed strike"
_SIZE_MODIFIERS = dict(zip(SIZES, (8, 4, 2, 1, 0, -1, -2, -4, -8), strict=True))
_FISTS = dict(zip(SIZES, ("1", "1", "1", "1d2", "1d3", "1d4", "1d6", "1d8", "2d6"), strict=True))
_FINESSE = ("rapier", "whip", "spiked chain")
_TALL_REACH = {"large": 10, "huge": 15, "gargantuan": 20, "colossal": 30}
_MONK_FISTS = {  # a step for every four levels
    "small": ("1d4", "1d6", "1d8", "1d10", "2d6", "2d8"),
    "medium": ("1d6", "1d8", "1d10", "2d6", "2d8", "2d10"),
    "large": ("1d8", "2d6", "2d8", "3d6", "3d8", "4d8"),
}


def class_level(stats: Stats, name: str) -> int:
    return sum(each.level for each in stats.classes if each.name == name)


def base_attack(stats: Stats) -> int:
    by_class = sum(each.level * CLASSES[each.name][0] // 4 for each in stats.classes if each.name in CLASSES)
    return stats.bonuses.get("base attack", by_class)


def base_save(stats: Stats, save: str) -> int:
    known = (each for each in stats.classes if each.name in CLASSES)
    return sum(2 + each.level // 2 if save in CLASSES[each.name][1] else each.level // 3 for each in known)


def attacks_a_round(stats: Stats) -> int:
    """A second at +6, a third at +11 and a fourth at +16."""
    return min(4, max(1, (base_attack(stats) + 4) // 5))


def size_modifier(stats: Stats) -> int:
    """To attack rolls and AC."""
    return _SIZE_MODIFIERS[stats.size]


def bulk(stats: Stats) -> int:
    """The size modifier of a grapple, a trip or a bull rush."""
    return 4 * (SIZES.index(stats.size) - SIZES.index("medium"))


def touch_ac(stats: Stats) -> int:
    return stats.bonuses.get("touch ac", 10 + stats.modifier("dex") + size_modifier(stats))


def with_bonus(dice: str, bonus: int) -> str:
    return f"{dice}{bonus:+}" if bonus else dice


def unarmed_strike(stats: Stats) -> Attack:
    """A monk's is lethal, and anyone else's is not."""
    monk = class_level(stats, "monk")
    dice = _MONK_FISTS[stats.size][min(5, monk // 4)] if monk and stats.size in _MONK_FISTS else _FISTS[stats.size]
    strength = stats.modifier("str")
    ability = max(strength, stats.modifier("dex")) if "weapon finesse" in stats.traits else strength
    return Attack(
        UNARMED,
        base_attack(stats) + ability + size_modifier(stats),
        (Damage(with_bonus(dice, strength), "bludgeoning"),),
        ("natural", "light") if monk else ("natural", "light", "nonlethal"),
        bare_reach(stats),
    )


def bare_reach(stats: Stats) -> int:
    """How far its hands or natural weapons reach. A giant's club shows its reach, but a man's longspear does not."""
    if limbs := [attack.reach for attack in stats.attacks if attack.melee and "natural" in attack.properties]:
        return max(limbs)
    wielded = max((attack.reach for attack in stats.attacks if attack.melee), default=FEET)
    return min(wielded, _TALL_REACH.get(stats.size, FEET))


def is_finessed(stats: Stats, weapon: Attack) -> bool:
    """Whether Weapon Finesse has it attack with Dexterity."""
    if "weapon finesse" not in stats.traits or stats.modifier("dex") <= stats.modifier("str"):
        return False
    return bool({"light", "natural"}.intersection(weapon.properties)) or weapon.name.lower().endswith(_FINESSE)
