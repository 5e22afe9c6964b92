"""Knocking something from a foe's grasp."""

from msgspec.structs import replace

from bot.engine.conditions import inflict
from bot.engine.pools import spend_attack
from bot.engine.scene import Scene
from bot.engine.stages import Attempt, manoeuvre, stage
from bot.engine.triggers import fire
from bot.errors import Refusal
from bot.model.abilities import Attack
from bot.model.creature import Condition, Creature
from bot.model.names import pick
from bot.rules.common.acting import opponents, require_attack, require_range, require_reach
from bot.rules.common.strike import aim, blow_of
from bot.rules.common.weapons import attack_named, choose_attack
from bot.rules.fifth.contest import ask_skill, contest
from bot.spelling import clean_name, fold


class Disarm(Attempt, frozen=True):
    attack: str = ""
    item: str = ""
    two_hands: bool | None = None


@manoeuvre("disarm", "5e", has_odds=True)
def disarm(scene: Scene, attempt: Disarm) -> None:
    """In place of one attack, pit your attack roll against the target's choice of Athletics or Acrobatics.

    You have advantage with a two-handed weapon, and disadvantage if the item is held in both hands. The target has
    advantage if it is larger than you, and disadvantage if smaller. A natural 20 is only a number here.

    A win deals no damage: the item drops, and cannot be used until disarmed is removed. Natural weapons cannot be lost.
    """
    actor, target = opponents(scene, attempt, "tries to disarm")
    require_attack(scene, actor, target)
    weapon = choose_attack(scene, actor, attempt.attack)
    if weapon.melee:
        require_reach(scene, actor, target, weapon.reach)
    else:
        require_range(scene, actor, target, weapon)
    held = _held(scene, target, attempt.item)
    item = held.name if held else clean_name(attempt.item, "An item")
    two_hands = bool(held and "two-handed" in held.properties) if attempt.two_hands is None else attempt.two_hands
    spend_attack(scene, actor)
    scene.step(
        "The attempt", f"In place of one attack: strike the {item} loose{' from both hands' if two_hands else ''}."
    )
    ask_skill(scene, replace(attempt, attack=weapon.name, item=item, two_hands=two_hands), then=_contest)


def _held(scene: Scene, target: Creature, typed: str) -> Attack | None:
    """The weapon meant, or None for some other item."""
    if not typed:
        weapons = (a for a in target.attacks if "natural" not in a.properties and not target.dropped(a))
        if found := next(weapons, None):
            return found
        raise Refusal(f"{target} holds no weapon, and natural weapons cannot be disarmed. Name something with item.")
    begun = {a.name: a for a in target.attacks if fold(a.name).startswith(fold(typed))}
    if not begun:
        return None
    weapon = begun[pick(typed, begun, f"held by {target}")]
    if "natural" in weapon.properties:
        scene.forbid(f"{weapon.name} is a natural weapon, and cannot be disarmed.")
    if target.dropped(weapon):
        raise Refusal(f"{target} has already dropped its {weapon.name}. Name another item.")
    return weapon


@stage("5e.disarm.contest")
def _contest(scene: Scene, attempt: Disarm) -> None:
    actor, target = scene[attempt.actor], scene[attempt.target]
    fire(scene, "contests", actor, target.id)
    weapon = attack_named(actor, attempt.attack)
    if weapon is None:
        scene.finish(False, f"{actor} no longer has its {attempt.attack}.")
        return
    blow = aim(scene, blow_of(attempt, weapon)).check
    if "two-handed" in weapon.properties:
        blow.advantages.append("two-handed weapon")
    if attempt.two_hands:
        blow.disadvantages.append("item held in both hands")
    grip = scene.rules.check(scene, target, attempt.answer)
    grip.lean(target.sizes_above(actor), "larger", "smaller")
    scene.record(actor, "attack")
    scene.step(f"Attack roll against {grip.label}")
    contest(scene, attempt, blow, grip, _result)


@stage("5e.disarm.result")
def _result(scene: Scene, attempt: Disarm) -> None:
    target = scene[attempt.target]
    if attempt.hits:
        dropped = inflict(scene, target, Condition("disarmed", attempt.item))
        regain = "Once the item is picked up, /condition remove ends this." if scene[target.id].has("disarmed") else ""
        scene.finish(True, f"{dropped} It takes no damage.", regain)
    else:
        scene.finish(False, f"{target} keeps hold of its {attempt.item}.")
