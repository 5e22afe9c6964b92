"""Readying a weapon against a charge, in 3.5 and 1e."""

from collections.abc import Callable
from typing import Literal

from bot.engine.conditions import inflict
from bot.engine.endings import lift
from bot.engine.scene import Scene
from bot.engine.stages import Attempt
from bot.errors import Refusal
from bot.model.abilities import Attack
from bot.model.creature import Condition, Creature, Ending
from bot.rules.common.acting import require_able, require_action
from bot.rules.common.weapons import attack_named, choose_attack

Kind = Literal["set", "missile"]
_READIED: dict[Kind, tuple[str, str, Callable[[Attack], bool]]] = {
    "set": ("set", "be set against a charge", lambda attack: "set" in attack.properties),
    "missile": ("missile ready", "be shot or thrown", lambda attack: not attack.melee or "thrown" in attack.properties),
}


class Ready(Attempt, frozen=True):
    kind: Kind = "set"
    attack: str = ""


def ready_weapon(scene: Scene, attempt: Ready, ends: Ending, lasting: str) -> None:
    actor = scene[attempt.actor]
    condition, ability, suits = _READIED[attempt.kind]
    require_able(scene, actor)
    require_action(scene, actor)
    suitable = sorted((a for a in actor.attacks if suits(a)), key=lambda a: a.melee == (attempt.kind == "missile"))
    if not (attempt.attack or suitable or attempt.force):
        raise Refusal(f"{actor} has no weapon that can {ability}. The GM can give it one with /encounter edit.")
    weapon = choose_attack(scene, actor, attempt.attack or (suitable[0].name if suitable else ""))
    if not suits(weapon):
        scene.forbid(f"{weapon.name} cannot {ability}.")
    lift(scene, actor, "set", "missile ready")
    inflict(scene, actor, Condition(condition, weapon.name, ends=ends))
    scene.card.title = f"{actor} readies its {weapon.name}"
    scene.say(f"It {scene.rules.words.conditions[condition].text}. This lasts until it strikes, or {lasting}.")


def readied(creature: Creature, condition: str) -> Attack | None:
    found = creature.condition(condition)
    if found is None:
        return None
    weapon = attack_named(creature, found.item) or next(
        (a for a in creature.attacks for name, _, suits in _READIED.values() if name == condition and suits(a)), None
    )
    return weapon if weapon and not creature.dropped(weapon) else None
