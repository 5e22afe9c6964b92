"""Those whom a mover holds go with it, or the hold ends."""

from bot.engine.endings import end_conditions
from bot.engine.features import has_trait
from bot.engine.placing import board_of, place
from bot.engine.scene import Scene
from bot.grid.lines import offsets
from bot.model.battlemap import FEET, Square, square
from bot.model.creature import Creature
from bot.rules.common.moving import zones


def held_by(scene: Scene, holder: Creature) -> list[Creature]:
    held = dict.fromkeys(c.source for c in scene[holder.id].conditions if c.name == "holding")
    return [scene[key] for key in held if key in scene.fight.creatures]


def is_burdened(scene: Scene, holder: Creature) -> bool:
    """Dragging halves its speed, unless the one held is two or more sizes smaller."""
    is_heavy = any(holder.sizes_above(victim) < 2 and not victim.has("dead") for victim in held_by(scene, holder))
    return is_heavy and not has_trait(scene, holder, "drags freely")


def release(scene: Scene, holder: Creature, victim: Creature) -> None:
    holds = [c for c in scene[holder.id].conditions if (c.name, c.source) == ("holding", victim.id)]
    end_conditions(scene, holder, holds)


def _is_parted(scene: Scene, holder: Creature, victim: Creature, pushed: int = 0) -> bool:
    reach = max((attack.reach for attack in holder.attacks if attack.melee), default=FEET)
    if not (holder.at and victim.at):  # they were side by side
        return FEET + pushed > reach
    board = board_of(scene)
    return not board.within(reach, *board.space(holder), victim)


def break_holds(scene: Scene, creature: Creature, pushed: int = 0) -> None:
    """Ends the holds, by it or on it, that no longer reach. Off a map, that goes by the feet that it was pushed."""
    zones.slip_free(scene, scene[creature.id])
    creature = scene[creature.id]
    holders = {c.parent.holder for c in creature.conditions if c.parent} & scene.fight.creatures.keys()
    pairs = [(scene[key], creature) for key in sorted(holders)] + [(creature, c) for c in held_by(scene, creature)]
    for holder, victim in pairs:
        if _is_parted(scene, holder, victim, pushed):
            release(scene, holder, victim)
    for grip in (c for c in creature.conditions if c.name == "grappling" and c.source in scene.fight.creatures):
        other = scene[grip.source]  # in 3.5 each holds the other, so either's reach is enough
        if _is_parted(scene, creature, other) and _is_parted(scene, other, creature):
            end_conditions(scene, creature, [grip])


def drag_along(scene: Scene, holder: Creature) -> bool:
    """Brings each that it would leave behind to the closest free square beside it. Returns whether an aura acts."""
    has_entered = False
    for victim in held_by(scene, holder):
        is_left = not (victim.carrier or victim.has("dead")) and _is_parted(scene, holder, victim)
        if is_left and (to := _beside(scene, holder, victim)):
            auras = zones.auras_over(scene, victim, square(victim.at or ""))
            place(scene, {victim.id: to})
            zones.slip_free(scene, scene[victim.id])
            has_entered |= zones.enter(scene, scene[victim.id], auras, to)
            if (line := scene.about(victim, f"{victim} is dragged along.")) not in scene.card.asides:
                scene.card.asides.append(line)
    return has_entered


def _beside(scene: Scene, holder: Creature, victim: Creature) -> Square | None:
    board = board_of(scene)
    start, width = board.space(victim)
    room = (at for at in board.around(holder, FEET, width) if board.is_free(at, victim))
    reached = (at for at in room if board.within(FEET, at, width, holder))
    return min(reached, key=lambda at: sum(offsets(at, 1, start, 1)), default=None)
