"""Which ability a character fights with."""

from bot.model.abilities import Attack
from bot.model.stats import Stats

UNARMED = "unarmed strike"


def weapon_ability(stats: Stats, attack: Attack) -> str:
    """Strength in melee and Dexterity at range. With a finesse weapon, the better of the two."""
    if "finesse" in attack.properties:
        return max(("str", "dex"), key=stats.modifier)
    return "str" if attack.melee else "dex"


def light_weapons(stats: Stats) -> list[Attack]:
    return [attack for attack in stats.attacks if attack.melee and "light" in attack.properties]
