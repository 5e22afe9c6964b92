"""Choosing what to attack with."""

from collections.abc import Collection

from msgspec.structs import replace

from bot.engine import pools
from bot.engine.features import has_trait
from bot.engine.scene import Scene
from bot.engine.situation import Facts, Situation, holds
from bot.errors import Refusal
from bot.model.abilities import Attack
from bot.model.creature import Creature
from bot.model.names import pick
from bot.rules.common.acting import cannot_go_on
from bot.spelling import fold


def by_later_words(typed: str, names: Collection[str]) -> str:
    """ "+1 mace" for "mace", or "Fire Breath" for "breath", if no name begins so and only one holds those words."""
    key = fold(typed)
    if any(fold(name).startswith(key) for name in names):
        return typed
    found = [name for name in names if f" {key} " in f"{fold(name)} "]
    return found[0] if len(found) == 1 else typed


def choose_attack(scene: Scene, attacker: Creature, typed: str, *, melee: bool = False) -> Attack:
    if typed:
        by_name = {attack.name: attack for attack in attacker.attacks}
        attack = by_name[pick(by_later_words(typed, by_name), by_name, f"an attack of {attacker}")]
    else:
        kept = (a for a in attacker.attacks if not melee and not attacker.dropped(a))
        found = attacker.weapon or next(kept, None) or next((a for a in attacker.attacks if a.melee or not melee), None)
        if found is None:
            raise Refusal(
                f"{attacker} has no {'melee attack' if melee else 'attack'}. The GM can give it one with "
                f"/encounter edit, such as attacks:{scene.rules.words.example_attack}."
            )
        attack = found
    if melee and not attack.melee:
        scene.forbid(f"This takes a melee attack, and {attack.name} is ranged.")
    if attacker.dropped(attack):
        if any((c.name, c.item) == ("sundered", attack.name) for c in attacker.conditions):
            scene.forbid(f"The {attack.name} of {attacker} is destroyed.")
        scene.forbid(f"{attacker} has dropped its {attack.name}. Once it is picked up, /condition remove disarmed.")
    if attack.cost and (lack := pools.lack(scene, attacker, attack.cost)):
        scene.forbid(f"{attacker} {lack}.")
    return attack


def attack_named(attacker: Creature, name: str) -> Attack | None:
    """The attack that an earlier stage chose, unless it has since been lost."""
    return next((attack for attack in attacker.attacks if attack.name.casefold() == name.casefold()), None)


def routine_of(attacker: Creature) -> list[Attack]:
    blows = ((attack_named(attacker, entry.attack), entry.bonus) for entry in attacker.routine)
    return [a if bonus is None else replace(a, bonus=bonus) for a, bonus in blows if a and not attacker.dropped(a)]


def can_strike(scene: Scene, creature: Creature) -> bool:
    """Out of its turn."""
    stoppers = ["cannot attack", "no reactions", "no opportunity attacks"]
    stoppers += [] if scene.rules.strikes_without_actions else ["only moves"]
    return not (cannot_go_on(scene, creature) or any(has_trait(scene, creature, trait) for trait in stoppers))


def can_use_on(scene: Scene, attacker: Creature, target: Creature, attack: Attack) -> bool:
    """Not with jaws that are full, say, or a stomp at one who is standing."""
    return not attack.when or holds(attack.when, Situation(scene, attacker, target, Facts(attack=attack)))


def weapon_against(scene: Scene, attacker: Creature, target: Creature) -> Attack | None:
    """Its first melee attack that can be made on that target."""
    for attack in attacker.attacks:
        if not attack.melee or attacker.dropped(attack) or (attack.cost and pools.lack(scene, attacker, attack.cost)):
            continue
        is_wieldy = not scene.rules.why_unwieldy(scene, attacker, target, attack)
        if is_wieldy and can_use_on(scene, attacker, target, attack):
            return attack
    return None
