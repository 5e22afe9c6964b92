"""/effect: a typed effect, with no spell behind it."""

from collections.abc import Sequence

from bot.engine.conditions import inflict
from bot.engine.scene import Scene
from bot.model.abilities import Apply
from bot.model.creature import Condition, Creature
from bot.rules.common.hit_points import named
from bot.rules.common.steps_effects import ending_of


def give_effect(scene: Scene, targets: Sequence[Creature], effect: Apply) -> None:
    scene.card.title = f"{named(scene, targets)}: {effect.condition}"
    for target in targets:
        ends = ending_of(scene, effect.lasts, target, target)
        inflict(scene, target, Condition(effect.condition, ends=ends, effect=effect.effect))
    if effect.effect:
        scene.say(effect.effect.text)
    scene.say("/condition remove ends it sooner." if effect.lasts else "It lasts until /condition remove ends it.")
    if effect.lasts and not scene.fight.clock.round:
        scene.note("Turns have not begun, so the time runs from /init roll.")
