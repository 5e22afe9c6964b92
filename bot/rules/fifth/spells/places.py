"""Spells that have a place of their own: zones that move or act later, weapons that float, and walls."""

from msgspec.structs import replace

from bot.engine.endings import end_and_tell
from bot.engine.nearness import is_in_aura
from bot.engine.placing import board_of, step_aside
from bot.engine.scene import Scene
from bot.engine.triggers import Run, run_steps
from bot.grid.areas import squares_in
from bot.grid.lines import cells, line, offsets
from bot.model.abilities import Apply, Call, Feature, Push, Save, Trigger
from bot.model.battlemap import FEET, WALL, Area, Square, square
from bot.model.creature import Condition, Creature
from bot.model.narration import strong
from bot.model.terms import Aim, Damage
from bot.rules.common.moving.zones import board_for
from bot.rules.common.steps import procedure
from bot.rules.common.steps_effects import give


def _own(scene: Scene, run: Run) -> Condition | None:
    """The caster's condition for this spell, as it now is."""
    conditions = scene[run.actor].conditions
    if run.condition:
        return next((c for c in conditions if c.key == run.condition.key), None)
    return next((c for c in conditions if c.name == run.name.lower()), None)


def _change(scene: Scene, holder: Creature, own: Condition, **changes: object) -> None:
    changed = replace(own, **changes)
    scene.update(holder, conditions=tuple(changed if c.key == own.key else c for c in scene[holder.id].conditions))
    scene.card.shows_map |= bool(holder.at and changed.at)


@procedure("move zone")
def move_zone(scene: Scene, run: Run, call: Call) -> None:
    """The area moves up to {feet} ft, to the square aimed at, or off a map onto the creatures named."""
    caster, own, most = scene[run.actor], _own(scene, run), int(call.given["feet"])
    at = run.at or next((scene[key].at for key in run.aimed if key != caster.id), None)
    if own is None:
        return
    if not (at and own.at):
        _change(scene, caster, own, within=tuple(key for key in run.aimed if key != caster.id))
    elif (feet := board_of(scene).feet(*offsets(square(own.at), 1, square(at), 1))) > most and not run.force:
        scene.say(f"{strong(run.name)} stays at {own.at}: {at} is {feet} ft from there, and it moves {most} ft.")
        return
    else:
        _change(scene, caster, own, at=at)
    scene.say(f"{strong(run.name)} moves{f' to {at}' if at else ''}.")


@procedure("drift")
def drift(scene: Scene, run: Run, call: Call) -> None:
    """On a map, the area moves {feet} ft away from the caster."""
    caster, own, feet = scene[run.actor], _own(scene, run), int(call.given["feet"])
    if not (own and own.effect and own.effect.aura):
        return
    aim, moved = own.effect.aura.aim, own
    before = [c.id for c in scene.fight if is_in_aura(scene, caster, own, aim, c)]
    if caster.at and own.at and caster.at != own.at:
        start, here = square(caster.at), square(own.at)
        way = line(start, here, max(offsets(start, 1, here, 1)) + feet // FEET)
        moved = replace(own, at=str([here, *filter(scene.fight.map.holds, way)][-1]))
        _change(scene, caster, own, at=moved.at)
        scene.tell(caster, f"{strong(run.name)} drifts to {moved.at}.")
    caught = [c.id for c in scene.fight if c.id not in before and is_in_aura(scene, caster, moved, aim, c)]
    carried = before if "carries" in call.given else []
    run_steps(scene, replace(run, steps=call.do, targets=(*carried, *caught)))
    run_steps(scene, replace(run, steps=(Push(feet),), targets=tuple(carried)))


@procedure("disperse")
def disperse(scene: Scene, run: Run, call: Call) -> None:
    """Any {name} of level {level} or lower ends, if it comes within {feet} ft of the square aimed at."""
    caster, board = scene[run.actor], board_of(scene)
    lit = squares_in(board, Aim("sphere", size=int(call.given["feet"])), caster, square(run.at) if run.at else None)
    for holder in [c for c in scene.fight if c.has(str(call.given["name"]))]:
        for zone in [c for c in holder.conditions if c.name == call.given["name"]]:
            effect = zone.effect
            if effect and effect.aura and (effect.power.slot if effect.power else 0) <= int(call.given["level"]):
                area = squares_in(board, effect.aura.aim, holder, square(zone.at) if zone.at else None)
                end_and_tell(scene, holder, [] if lit and lit.isdisjoint(area) else [zone])


@procedure("hover")
def hover(scene: Scene, run: Run, call: Call) -> None:
    """It goes beside the target, moving up to {feet} ft."""
    caster, own = scene[run.actor], _own(scene, run)
    for target in map(scene.__getitem__, run.targets[:1]):
        if own and target.at:
            board, most = board_of(scene), int(call.given["feet"])
            here, there = square(own.at or caster.at or target.at), board.space(target)
            spots = board.around(target, FEET, 1) or [there[0]]
            spot = min(spots, key=lambda spot: (max(offsets(here, 1, spot, 1)), sum(offsets(here, 1, spot, 1))))
            if own.at and (feet := board.feet(*offsets(here, 1, spot, 1))) > most and not run.force:
                steps = most // FEET
                x, y = (start + max(-steps, min(steps, end - start)) for start, end in zip(here, spot, strict=True))
                _change(scene, caster, own, at=str(type(here)(x, y)))
                scene.say(f"{strong(run.name)} has {feet} ft to go, and moves {most} ft toward {target}.")
                return
            _change(scene, caster, own, at=str(spot))
        elif own and own.effect and own.effect.aura:
            _change(scene, caster, own, within=(target.id,))
        run_steps(scene, replace(run, steps=call.do))


@procedure("count turn")
def count_turn(scene: Scene, run: Run, call: Call) -> None:
    """Count a turn, and take the next of any steps that follow, or the last again."""
    if own := _own(scene, run):
        _change(scene, scene[run.actor], own, level=own.level + 1)
        steps = call.do[own.level : own.level + 1] or call.do[-1:]
        run_steps(scene, replace(run, steps=steps, at=own.at, aimed=own.within))


@procedure("in zone")
def in_zone(scene: Scene, run: Run, call: Call) -> None:
    """For everyone in its area, within {radius} ft of the centre."""
    caster, zone, steps = scene[run.actor], run.condition, call.do
    if zone is None:
        return
    aim = Aim("sphere", size=int(call.given["radius"]), spreads=True, affects="foes" if "foes" in call.given else "all")
    inside = [c.id for c in scene.fight if is_in_aura(scene, caster, zone, aim, c)]
    if (die := call.given.get("adds")) and zone.level and isinstance(save := steps[0], Save):
        steps = (replace(save, damage=(*save.damage, Damage(f"{zone.level}{die}", save.damage[0].type))),)
    targets = tuple(inside[: int(call.given.get("foes", len(inside)))])
    run_steps(scene, replace(run, steps=steps, targets=targets, aimed=(), condition=None, parent=None))


def _paint(scene: Scene, marks: dict[Square, str]) -> None:
    battlemap = scene.fight.map
    for (x, y), mark in marks.items():
        battlemap = battlemap.painted(Area(range(x, x + 1), range(y, y + 1)), mark)
    scene.change(map=battlemap)
    scene.card.shows_map |= bool(marks)


@procedure("raise wall")
def raise_wall(scene: Scene, run: Run, call: Call) -> None:
    """On a map, the free squares of a line {length} ft long are wall for as long as the spell lasts."""
    caster, marks = scene[run.actor], {}
    if caster.at and run.at:
        board, at, length = board_for(scene, caster), square(run.at), int(call.given["length"])
        across, along = offsets(*board.space(caster), at, 1)
        line = Aim("line", FEET, FEET, length) if across > along else Aim("line", FEET, length)
        free = (cell for cell in sorted(squares_in(board, line, caster, at)) if cell not in board.standing)
        marks = {cell: scene.fight.map.terrain(*cell) for cell in free}
        _paint(scene, dict.fromkeys(marks, WALL))
        # The dead, the hidden and the banished leave no gap in it.
        for buried in [c for c in scene.fight if c.at and not marks.keys().isdisjoint(cells(*board.space(c)))]:
            step_aside(scene, buried)
    falls = Call("lower wall", {str(cell): mark for cell, mark in marks.items()}, who="user")
    give(
        scene,
        run,
        Apply(run.name.lower(), Feature(run.name, triggers=(Trigger("ends", (falls,)),))),
        caster,
        run.parent,
    )


@procedure("lower wall")
def lower_wall(scene: Scene, _run: Run, call: Call) -> None:
    """The ground is as it was."""
    battlemap, marks = scene.fight.map, {square(name): str(mark) for name, mark in call.given.items()}
    _paint(scene, {at: mark for at, mark in marks.items() if battlemap.holds(at) and battlemap.terrain(*at) == WALL})
