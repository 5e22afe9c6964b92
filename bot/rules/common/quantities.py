"""The numbers that content can add with `plus`. Each docstring words one for /lookup."""

from collections.abc import Callable

from bot.engine.situation import QUANTITIES, Situation, quantity
from bot.model.stats import ABILITIES, proficiency


def _modifier(ability: str) -> Callable[[Situation], int]:
    return lambda situation: situation.owner.modifier(ability)


QUANTITIES.update({ability: _modifier(ability) for ability in ABILITIES})


@quantity("proficiency")
def _proficiency(situation: Situation) -> int:
    """Its proficiency bonus."""
    return proficiency(situation.owner.level)


@quantity("level")
def _level(situation: Situation, name: str = "") -> int:
    """Its {} level."""
    owner = situation.owner
    return sum(each.level for each in owner.classes if each.name == name) if name else owner.level


@quantity("spellcasting")
def _spellcasting(situation: Situation) -> int:
    """The caster's spellcasting modifier."""
    return situation.power.modifier


@quantity("slot")
def _slot(situation: Situation) -> int:
    """The level of the slot."""
    return situation.power.slot


@quantity("damage")
def _damage(situation: Situation) -> int:
    """The damage."""
    return situation.facts.damage


@quantity("concentration dc")
def _concentration_dc(situation: Situation) -> int:
    """Half the damage, and at least 10."""
    return max(10, situation.facts.damage // 2)


@quantity("exhaustion")
def _exhaustion(situation: Situation) -> int:
    """Its level of exhaustion."""
    return situation.user.level_of("exhaustion")
