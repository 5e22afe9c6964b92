"""What a 1e sheet works out: its classes by name, and a weapon that is given by its name alone."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.abilities import Attack
from bot.model.stats import Stats
from bot.model.terms import Damage, enchantment
from bot.rules.first.tables import CLASSES, agility, strength_bonuses
from bot.sheets.text import quoted, suggestion
from bot.sheets.weapons import filled_in, follows_sheet, listed_weapon

_SPELLINGS = dict.fromkeys(("magic user", "magicuser", "mu", "m-u", "mage", "wizard"), "magic-user")
_SPELLINGS |= {"rogue": "thief", "f": "fighter", "c": "cleric", "t": "thief"}
_LARGE_TARGET = "target is large"


def known_classes(levels: Mapping[str, int]) -> dict[str, int]:
    named = {_SPELLINGS.get(name, name): level for name, level in levels.items()}
    for name in (name for name in named if name not in CLASSES):
        hint = suggestion(name, CLASSES) or f" The classes are {', '.join(CLASSES)}."
        raise Refusal(f"{quoted(name)} is not a class in 1e.{hint} Write it like fighter 3, thief 4.")
    return named


def _plus(dice: str, bonus: int) -> str:
    plain, _, own = dice.partition("+")
    total = bonus + int(own or 0)
    return f"{plain}{total:+}" if total else plain


def _from_sheet(attack: Attack, stats: Stats) -> Attack:
    if (weapon := listed_weapon(attack.name, "1e")) is None:
        return attack
    to_hit, to_damage = strength_bonuses(stats.scores.get("str", 10))
    if not attack.melee:
        to_hit = agility(stats.scores.get("dex", 10))
        to_damage = to_damage if "thrown" in attack.properties else 0
    magic = enchantment(attack.name)
    damage: tuple[Damage, ...] = (Damage(_plus(weapon.dice, to_damage + magic), weapon.damage_type),)
    if weapon.large and weapon.large != weapon.dice:
        large = Damage(_plus(weapon.large, to_damage + magic), weapon.damage_type, (_LARGE_TARGET,))
        damage = (replace(damage[0], when=(f"not {_LARGE_TARGET}",)), large)
    return replace(attack, bonus=to_hit + magic, damage=damage)


def with_weapons_worked_out(stats: Stats) -> Stats:
    attacks = tuple(filled_in(one, _from_sheet(one, stats)) if follows_sheet(one) else one for one in stats.attacks)
    return replace(stats, attacks=attacks)
