"""Plain movement on a map."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.engine.battlemap import Square
from bot.engine.board import Board, offsets
from bot.engine.creature import PARTY, Creature
from bot.engine.moves import Move, manoeuvre, stage
from bot.engine.pathfinding import shortest_way
from bot.engine.placing import board_of, require_room, travel
from bot.engine.scene import Scene
from bot.engine.survey import Survey
from bot.engine.turns import note_out_of_turn, spend
from bot.errors import Refusal
from bot.rules.common.acting import feet_left, require_mobile
from bot.rules.common.reactions import openings, run_the_gauntlet

TURNED_KEEP_AWAY = 30


class Walk(Move, frozen=True):
    to: str = ""
    disengage: bool = False
    dash: bool = False


@manoeuvre("move")
def walk(scene: Scene, move: Walk) -> None:
    """On a map, takes the shortest way to a square within the speed left this turn, and asks foes that it provokes.

    Difficult ground costs double, and nobody cuts the corner of a wall. Allies and the helpless can be crossed but
    not stopped on; the dead take up no room. dash spends the action to double the speed, and disengage spends it to
    move without provoking (in 3.5, from the first square only). A turned creature may take no step that brings it
    closer, within 30 ft, to what turned it.
    """
    actor = scene[move.actor]
    if not actor.at:
        raise Refusal(f"{actor} is not on a map. The GM can use /map new and /map place.")
    scene.card.title = f"{actor} moves"
    steed, board, ground = require_mobile(scene, actor), board_of(scene), Survey(scene)
    start, goal = board.space(actor)[0], scene.fight.map.find(move.to)
    if goal == start:
        raise Refusal(f"{actor} is already at {goal}.")
    require_room(board, steed, goal)
    note_out_of_turn(scene, actor)
    for deed in ("dash",) * move.dash + ("disengage",) * move.disengage:
        spend(scene, steed, scene.rules.action_name)
        scene.record(steed, deed)
    left = feet_left(scene, steed) * (2 if move.dash and not scene.fight.clock.round else 1)
    foes = ground.foes_near(actor, [start, goal], spare=2)
    found = shortest_way(board, scene.rules, steed, goal, _steps_allowed(scene, board, actor), foes)
    if found is None:
        fear = f" that keeps a turned creature {TURNED_KEEP_AWAY} ft away" if actor.has("turned") else ""
        raise Refusal(f"There is no way from {start} to {goal}{fear}. The GM can use /map place.")
    way, feet = found
    if feet > left:
        able = scene.fight.number(steed, f"only {left} ft", "less than that")
        scene.forbid(f"It is {feet} ft to {goal}, and {steed} can go {able} this turn. Go less far, or add dash:True.")
    squares = tuple(map(str, way))
    is_careful = move.disengage or bool(scene.since_its_turn(steed, "disengage"))
    passed = ground.passed(actor, scene.rules.provoking(scene, steed, squares, disengage=is_careful))
    scene.record(steed, "feet", feet)
    scene.step("The move", scene.about(actor, f"{feet} ft from {start} to {goal}{', disengaging' * is_careful}."))
    chances = openings(scene, move, scene.rules.opportunity, (), passed)
    run_the_gauntlet(scene, replace(move, squares=squares), chances, then=_arrive)


@stage("move.arrive")
def _arrive(scene: Scene, move: Walk) -> None:
    actor = scene[move.actor]
    scene.finish(True, f"{actor} arrives{travel(scene, actor, move.squares)}.")


def _steps_allowed(scene: Scene, board: Board, mover: Creature) -> Callable[[Square, Square], bool]:
    turned = mover.condition("turned")
    if turned is None or scene.force:
        return lambda _at, _step: True
    feared = [c for c in scene.fight if (c.id == turned.source if turned.source else c.side == PARTY != mover.side)]
    spaces = [board.space(c) for c in feared if c.at and not (c.down or c.hidden)]
    width = board.space(mover)[1]

    def may_step(at: Square, step: Square) -> bool:
        gaps = ([board.feet(*offsets(here, width, *space)) for here in (at, step)] for space in spaces)
        return all(after > TURNED_KEEP_AWAY or after >= before for before, after in gaps)

    return may_step
