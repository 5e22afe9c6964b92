"""Which ability a character fights with."""

from bot.model.abilities import Attack
from bot.model.stats import Stats
from bot.rules.fifth.classes.build import Build

UNARMED = "unarmed strike"


def is_pact_weapon(stats: Stats, build: Build, attack: Attack) -> bool:
    first = next((one for one in stats.attacks if one.melee and "natural" not in one.properties), None)
    return "pact weapon" in build.traits and first is not None and first.name == attack.name


def weapon_ability(stats: Stats, attack: Attack) -> str:
    """Strength in melee and Dexterity at range. With a finesse weapon, the better of the two."""
    if "finesse" in attack.properties:
        return max(("str", "dex"), key=stats.modifier)
    return "str" if attack.melee else "dex"
