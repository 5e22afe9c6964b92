"""The full attack with a weapon in each hand, which follows from a sheet."""

import re

from msgspec.structs import replace

from bot.model.abilities import Action, Attack, Call, Feature, Share, Strike
from bot.model.stats import Stats
from bot.model.terms import Aim
from bot.rules.third.figures import attacks_a_round, with_bonus

# Each feat gives the off hand one more attack than the one before it.
FEATS = ("two-weapon fighting", "improved two-weapon fighting", "greater two-weapon fighting")
_NOT_FOR_ONE_HAND = frozenset(("two-handed", "natural", "ranged", "touch"))


def two_weapon_attack(stats: Stats) -> tuple[Feature, ...]:
    """With its first two one-handed weapons. One who has the feat and lists only one is taken to have a pair."""
    rank = max((rank for rank, feat in enumerate(FEATS, 1) if feat in stats.traits), default=0)
    if not (rank or stats.classes):
        return ()
    held = [attack for attack in stats.attacks if attack.damage and _NOT_FOR_ONE_HAND.isdisjoint(attack.properties)][:2]
    if len(held) < (1 if rank else 2):
        return ()
    main, off = held[0], _at_half_strength(held[-1], stats)
    easing = 2 if "light" in off.properties else 0
    main_penalty, off_penalty = (4, 4) if rank else (6, 10)
    blows = (
        *_blows(main, main_penalty - easing, attacks_a_round(stats)),
        *_blows(off, off_penalty - easing, max(1, rank)),
    )
    when = ("can make a full attack", "not has:grappling")
    steps = (Call("take the whole turn", who="user"), Share(blows))
    action = Action("Two-weapon attack", steps, aim=Aim(range=min(main.reach, off.reach), affects="foes"), when=when)
    return (Feature("Two weapons", actions=(action,)),)


def _blows(weapon: Attack, penalty: int, count: int) -> list[Strike]:
    bonuses = (weapon.bonus - penalty - 5 * later for later in range(count))
    return [Strike(weapon.name, own=replace(weapon, bonus=bonus)) for bonus in bonuses]


def _at_half_strength(weapon: Attack, stats: Stats) -> Attack:
    """Damage that was stated is left as it is."""
    strength, (own, *extra) = stats.modifier("str"), weapon.damage
    found = re.fullmatch(r"(\w+)([+-]\d+)", own.dice)
    if not (found and weapon.from_sheet and strength > 0):
        return weapon
    return replace(
        weapon, damage=(replace(own, dice=with_bonus(found[1], int(found[2]) - strength + strength // 2)), *extra)
    )
