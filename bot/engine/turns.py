"""What happens as any turn begins and ends, whoever's it is."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.conditions import count_down
from bot.engine.creature import Creature
from bot.engine.scene import Scene


def begin_round(scene: Scene) -> None:
    if scene.fight.clock.round:
        count_down(scene, "round")
    scene.change(clock=replace(scene.fight.clock, round=scene.fight.clock.round + 1))


def begin_turn(scene: Scene, creatures: Sequence[Creature]) -> None:
    tick = scene.fight.clock.tick + 1
    scene.change(clock=replace(scene.fight.clock, tick=tick))
    count_down(scene, "start", {creature.id for creature in creatures})
    for creature in creatures:
        if not scene[creature.id].has("dead"):
            scene.rules.on_turn(scene, scene.update(creature, turn_began=tick))


def end_turn(scene: Scene, creatures: Sequence[Creature]) -> None:
    count_down(scene, "end", {creature.id for creature in creatures})


def spend(scene: Scene, actor: Creature, what: str) -> None:
    """Takes an action or a bonus action. Class features bend both limits so often that a breach is only noted."""
    note_out_of_turn(scene, actor)
    if scene.since_its_turn(actor, what):
        scene.note(f"{actor} has already used its {what} this turn.")
    scene.record(actor, what)


def note_out_of_turn(scene: Scene, actor: Creature) -> None:
    if scene.fight.clock.round and not scene.fight.is_acting(actor):
        scene.note(f"{actor} is acting out of turn.")
