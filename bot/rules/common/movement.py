"""Plain movement on a map."""

from msgspec.structs import replace

from bot.engine.map_editing import require_map
from bot.engine.placing import board_of, map_ground, require_room, travel
from bot.engine.pools import note_out_of_turn, spend
from bot.engine.scene import Scene
from bot.engine.stages import Attempt, manoeuvre, stage
from bot.errors import Refusal
from bot.grid.geometry import line
from bot.grid.pathfinding import shortest_way
from bot.model.battlemap import FEET, Square
from bot.model.creature import Creature
from bot.rules.common.acting import feet_left, require_action, require_mobile
from bot.rules.common.dread import Dread, forbid_approach, require_no_closer
from bot.rules.common.reactions import offer_reactions, openings


class Walk(Attempt, frozen=True):
    to: str = ""
    disengage: bool = False
    dash: bool = False


@manoeuvre("move")
def walk(scene: Scene, attempt: Walk) -> None:
    """On a map, takes the shortest way to a square within the speed left this turn, and asks foes that it provokes.

    Difficult ground costs double, and nobody cuts the corner of a wall. Allies can be crossed but not stopped on; the
    dead take up no room. dash spends the action to double the speed, and disengage spends it to move without
    provoking (in 3.5, from the first square only). Within 30 ft of what turned it, a turned creature can only move
    away.
    """
    actor = scene[attempt.actor]
    if not actor.at:
        require_map(scene.fight)
        raise Refusal(f"{actor} is not on the map. The GM can set it down with /map place.")
    scene.card.title = f"{actor} moves"
    steed, goal = require_mobile(scene, actor), scene.fight.map.find(attempt.to)
    actor, board = scene[actor.id], board_of(scene)
    if actor.at in (None, str(goal)):
        raise Refusal(f"{actor} is already at {goal}." if actor.at else f"There is no room for {actor} to get down.")
    require_room(board, scene[steed.id], goal)
    require_no_closer(scene, actor, goal)
    _spend_actions(scene, attempt, steed)
    left = feet_left(scene, steed) * (2 if attempt.dash and not scene.fight.clock.round else 1)
    way, halves = _find_way(scene, actor, goal)
    # Where diagonals alternate, the count runs on from one move to the next in a turn.
    feet = (halves + scene.since_its_turn(steed, "odd diagonal") % 2) // 2 * FEET
    if feet > left:
        able = scene.fight.number(steed, f"only {left} ft", "less than that")
        hint = "" if attempt.dash or scene.since_its_turn(steed, "dash") else ", or add dash:True"
        scene.forbid(f"It is {feet} ft to {goal}, and {steed} can go {able} this turn. Go less far{hint}.")
    squares = tuple(map(str, way))
    is_careful = attempt.disengage or bool(scene.since_its_turn(steed, "disengage"))
    passed = map_ground(scene).passed(actor, scene.rules.provoking(scene, steed, squares, disengage=is_careful))
    scene.record(steed, "feet", feet)
    if halves % 2:
        scene.record(steed, "odd diagonal")
    scene.step("The move", scene.about(actor, f"{feet} ft from {way[0]} to {goal}{', disengaging' * is_careful}."))
    chances = openings(scene, attempt, scene.rules.opportunity, (), passed)
    offer_reactions(scene, replace(attempt, squares=squares), chances, then=_arrive)


def _spend_actions(scene: Scene, attempt: Walk, steed: Creature) -> None:
    note_out_of_turn(scene, scene[attempt.actor])
    if attempt.disengage:
        require_action(scene, scene[attempt.actor])
    for deed in ("dash",) * attempt.dash + ("disengage",) * attempt.disengage:
        spend(scene, steed, scene.rules.action_name)
        scene.record(steed, deed)


def _find_way(scene: Scene, mover: Creature, goal: Square) -> tuple[list[Square], int]:
    """The way and its cost in half squares. Forced where there is none, it is a straight line."""
    board, foes, dread = board_of(scene), map_ground(scene).foes_of(mover), Dread(scene, mover)
    body, start = scene.fight.body(mover), board.space(mover)[0]
    found = shortest_way(board, scene.rules, body, goal, foes)
    if found is None:
        scene.forbid(f"There is no way from {start} to {goal}: walls or foes close it off.")
        way = [start, *line(start, goal)]
        found = way, 2 * board.length(way) // FEET
    if dread.gaps:
        if dread.is_escape(start, goal) and (shy := shortest_way(board, scene.rules, body, goal, foes, dread.allows)):
            return shy
        forbid_approach(scene, mover)
    return found


@stage("move.arrive")
def _arrive(scene: Scene, attempt: Walk) -> None:
    actor = scene[attempt.actor]
    where = travel(scene, actor, attempt.squares)
    if scene[actor.id].at == attempt.squares[-1]:
        scene.finish(True, f"{actor} arrives{where}.")
    else:
        scene.finish(False, f"The map has changed meanwhile, and {actor} ends its move{where}.")
