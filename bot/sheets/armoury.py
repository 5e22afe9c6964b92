"""The numbers of a 5e weapon that is given by its name alone, worked out from its wielder's sheet."""

from msgspec.structs import replace

from bot.model.abilities import Attack
from bot.model.stats import Stats, proficiency
from bot.model.terms import PROPERTIES, Damage, enchantment
from bot.rules.fifth.classes.arms import UNARMED, weapon_ability
from bot.rules.fifth.classes.build import Build
from bot.sheets.weapons import Weapon, filled_in, follows_sheet, listed_weapon

_STYLE_BONUS = 2  # of Archery and of Dueling


def _with_properties(attack: Attack, *added: str) -> Attack:
    return replace(attack, properties=tuple(name for name in PROPERTIES if name in (*attack.properties, *added)))


def _is_monk_weapon(attack: Attack, weapon: Weapon, build: Build) -> bool:
    if not attack.melee or weapon.name == UNARMED:
        return attack.melee
    if build.rules != "5e":
        return weapon.category == "simple" or "light" in attack.properties
    is_unwieldy = "two-handed" in weapon.words or "heavy" in weapon.words
    return weapon.name == "shortsword" or (weapon.category == "simple" and not is_unwieldy)


def _is_pact_weapon(stats: Stats, build: Build, attack: Attack) -> bool:
    first = next((one for one in stats.attacks if one.melee and "natural" not in one.properties), None)
    return "pact weapon" in build.traits and first is not None and first.name == attack.name


def _highest(dice: str) -> int:
    count, _, sides = dice.partition("d")
    return int(count) * int(sides or 1)


def _from_sheet(attack: Attack, weapon: Weapon, stats: Stats, build: Build) -> Attack:
    dice = weapon.versatile if weapon.versatile and "two-handed" in attack.properties else weapon.dice
    abilities = [weapon_ability(stats, attack)]
    martial_die = next((entry.martial_die for entry in build.entries if entry.martial_die), "")
    if martial_die and _is_monk_weapon(attack, weapon, build):
        abilities.append("dex")
        dice = max(dice, martial_die, key=_highest)
    is_pact = _is_pact_weapon(stats, build, attack)
    if is_pact and "charismatic pact" in build.traits:
        abilities.append("cha")
    if (is_pact and build.rules == "5e") or (weapon.name == UNARMED and "magical fists" in build.traits):
        attack = _with_properties(attack, "magical")

    to_hit = to_damage = max(map(stats.modifier, abilities)) + enchantment(attack.name)
    if is_pact or build.wields(weapon.name, weapon.category):
        to_hit += proficiency(stats.level)
    if "archery" in build.traits and not attack.melee:
        to_hit += _STYLE_BONUS
    if "dueling" in build.traits and attack.melee and not {"two-handed", "natural"}.intersection(attack.properties):
        to_damage += _STYLE_BONUS
    if dice.isdigit():
        dice = str(max(0, int(dice) + to_damage))
    elif dice and to_damage:
        dice += f"{to_damage:+}"
    kind = "force" if weapon.name == UNARMED and "force fists" in build.traits else weapon.damage_type
    return replace(attack, bonus=to_hit, damage=(Damage(dice, kind),) if dice else ())


def _mastered(attacks: list[Attack], build: Build) -> list[Attack]:
    """The first kinds of weapon listed, as many as its classes allow."""
    allowed, kinds, mastered = sum(entry.masteries for entry in build.entries), set[str](), []
    for attack in attacks:
        weapon = listed_weapon(attack.name, build.rules) or Weapon("")
        if weapon.mastery and len(kinds) < allowed and build.wields(weapon.name, weapon.category):
            kinds.add(weapon.name)
        mastered.append(replace(attack, mastery=weapon.mastery if weapon.name in kinds else ""))
    return mastered


def armed(stats: Stats, build: Build, *, is_new: bool) -> tuple[Attack, ...]:
    """Its attacks. `is_new` is for a sheet that had no class before, whose weapons may lack what classes look for."""
    attacks = list(stats.attacks)
    if not (stats.classes or any(follows_sheet(attack) or attack.mastery for attack in attacks)):
        return stats.attacks
    if any(entry.martial_die for entry in build.entries) and all(one.name.lower() != UNARMED for one in attacks):
        attacks.append(Attack(UNARMED, 0, (), ("natural",), from_sheet=True))
    for place, attack in enumerate(attacks):
        if weapon := listed_weapon(attack.name, build.rules):
            if follows_sheet(attack):
                attacks[place] = filled_in(attack, _from_sheet(attack, weapon, stats, build))
            elif stats.classes and is_new:
                attacks[place] = _with_properties(attack, *{"finesse", "light"}.intersection(weapon.words.split()))
    return tuple(_mastered(attacks, build))
