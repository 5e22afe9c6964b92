"""A 3.5 character's classes, and the numbers of a weapon that is given by its name alone."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.abilities import Attack
from bot.model.stats import MAX_ATTACKS, RoutineEntry, Stats
from bot.model.terms import Damage, enchantment
from bot.rules.third import figures
from bot.sheets.text import quoted, suggestion
from bot.sheets.weapons import Weapon, filled_in, follows_sheet, listed_weapon

# A Medium weapon's dice, and the same weapon's when Small and when Large.
_RESIZED = {
    "1d2": ("1", "1d3"),
    "1d3": ("1d2", "1d4"),
    "1d4": ("1d3", "1d6"),
    "1d6": ("1d4", "1d8"),
    "1d8": ("1d6", "2d6"),
    "1d10": ("1d8", "2d8"),
    "1d12": ("1d10", "3d6"),
    "2d4": ("1d6", "2d6"),
    "2d6": ("1d10", "3d6"),
}


def require_tables(classes: Iterable[str], stats: Stats) -> None:
    """Another class, such as a prestige class, needs the base attack to be stated."""
    for name in classes:
        if name not in figures.CLASSES and "base attack" not in stats.bonuses:
            hint = suggestion(name, figures.CLASSES) or f" It has {', '.join(figures.CLASSES)}."
            raise Refusal(
                f"Fracas has no 3.5 tables for {quoted(name)}.{hint} For another class, state the totals too, as in"
                " bonuses:base attack +4, fortitude +5."
            )


def _from_sheet(attack: Attack, weapon: Weapon, stats: Stats) -> Attack:
    if weapon.name == figures.UNARMED:
        return replace(figures.unarmed_strike(stats), name=attack.name, from_sheet=True)
    name, strength, dexterity = attack.name.lower(), stats.modifier("str"), stats.modifier("dex")
    ability = dexterity if not attack.melee or figures.is_finessed(stats, attack) else strength
    if "crossbow" in attack.properties:
        strength = 0
    elif weapon.name in ("longbow", "shortbow"):
        strength = min(0, strength)
    elif attack.melee and "two-handed" in attack.properties and strength > 0:
        strength = strength * 3 // 2
    plus = enchantment(name)
    is_masterwork = bool(re.search(r"\b(?:masterwork|mwk?)\b", name))
    bonus = figures.base_attack(stats) + figures.size_modifier(stats) + ability + (plus or is_masterwork)
    bulk = figures.bulk(stats)
    dice = _RESIZED[weapon.dice][bulk > 0] if bulk and weapon.dice else weapon.dice
    damage = (Damage(figures.with_bonus(dice, strength + plus), weapon.damage_type),) if dice else ()
    return replace(attack, bonus=bonus, damage=damage)


def _completed(attack: Attack, stats: Stats) -> Attack:
    weapon = listed_weapon(attack.name, "3.5") if follows_sheet(attack) else None
    return filled_in(attack, _from_sheet(attack, weapon, stats)) if weapon else attack


def worked_out(stats: Stats, *, has_new_attacks: bool, states_routine: bool) -> Stats:
    """With its named weapons' numbers and, unless one is stated, the full attack that its base attack gives."""
    if figures.class_level(stats, "monk") and all(attack.name.lower() != figures.UNARMED for attack in stats.attacks):
        fists = replace(figures.unarmed_strike(stats), from_sheet=True)
        stats = replace(stats, attacks=(*stats.attacks, fists)[:MAX_ATTACKS])
    stats = replace(stats, attacks=tuple(_completed(attack, stats) for attack in stats.attacks))
    was_derived = "routine" in stats.derived and not has_new_attacks
    if states_routine or (stats.routine and not was_derived):
        return replace(stats, derived=())
    first, count = next(iter(stats.attacks), None), figures.attacks_a_round(stats)
    is_wielded = (
        first and (first.from_sheet or "natural" not in first.properties) and "crossbow" not in first.properties
    )
    if not (first and is_wielded and count > 1 and (stats.classes or first.from_sheet or not stats.challenge)):
        return replace(stats, routine=(), derived=())
    blows = tuple(RoutineEntry(first.name, first.bonus - 5 * later if later else None) for later in range(count))
    return replace(stats, routine=blows, derived=("routine",))
