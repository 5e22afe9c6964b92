"""Plain movement on a map."""

from msgspec.structs import replace

from bot.engine.barriers import closed_squares
from bot.engine.map_editing import require_map
from bot.engine.modifiers import speed_of
from bot.engine.placing import board_of, require_room
from bot.engine.pools import note_out_of_turn, spend
from bot.engine.scene import Scene
from bot.engine.stages import manoeuvre
from bot.errors import Refusal
from bot.grid.footing import SHARES_SPACE
from bot.grid.lines import line
from bot.grid.pathfinding import Ways
from bot.model.battlemap import FEET, Square
from bot.model.creature import Creature
from bot.rules.common.acting import require_able, require_able_to_walk, require_action, require_mobile
from bot.rules.common.moving import budget
from bot.rules.common.moving.chances import REACTIONS, Chance, provoked_by
from bot.rules.common.moving.dragging import held_by, release
from bot.rules.common.moving.dread import forbid_approach, require_no_closer
from bot.rules.common.moving.planning import Planner
from bot.rules.common.moving.running import run_ups, start_of_run
from bot.rules.common.moving.walk import Moving, Walk, after_walk, names, set_out


class Move(Moving, frozen=True):
    to: str = ""
    disengage: bool = False
    dash: bool = False
    let_go: bool = False
    ran_from: str | None = None


@manoeuvre("move")
def move(scene: Scene, attempt: Move) -> None:
    """On a map, walks the shortest way to a square within the speed left this turn. Foes that it provokes are asked in
    the order that it passes them.

    Difficult ground costs double, and so do crawling and a large creature's squeeze through a narrow gap. Nobody cuts
    the corner of a wall. Allies can be crossed but not stopped on; the dead take up no room. dash spends the action to
    add the speed again, and disengage spends it to move without provoking (in 3.5, from the first square only, and up
    to twice the speed). A grappler drags whom it holds at half speed, unless you add let_go. Within 30 ft of what
    turned it, a turned creature can only move away.
    """
    actor = scene[attempt.actor]
    if not actor.at:
        require_map(scene.fight)
        raise Refusal(f"{actor} is not on the map. The GM can set it down with /map place.")
    scene.card.title = f"{actor} moves"
    require_able_to_walk(scene, actor)
    steed, goal = require_mobile(scene, actor), scene.fight.map.find(attempt.to)
    actor = scene[actor.id]
    if actor.at in (None, str(goal)):
        raise Refusal(f"{actor} is already at {goal}." if actor.at else f"There is no room for {actor} to get down.")
    _spend_actions(scene, attempt, steed)
    goes_twice = attempt.dash or (attempt.disengage and scene.rules.disengaging_doubles_speed)
    planner = Planner(scene, actor, dash=goes_twice and not scene.fight.clock.round)
    board = board_of(scene) if scene.by_gm else planner.board
    if barrier := closed_squares(scene, actor).get(goal):
        scene.forbid(f"{barrier} keeps {actor} from {goal}.")
    require_room(board.bare if SHARES_SPACE in planner.footing.form else board, scene[steed.id], goal)
    require_no_closer(scene, actor, planner.dread, goal)
    way = _find_way(scene, actor, planner, goal)
    feet = budget.in_feet(scene, steed, planner.footing.halves(way))
    is_careful = attempt.disengage or bool(budget.used(scene, steed, budget.DISENGAGE))
    chances, how = _chances(scene, actor, way, is_careful=is_careful), ", disengaging" if is_careful else ""
    # A step that needed no such licence is plain movement, so that the mover may still go on.
    threats = (REACTIONS[c.reaction].ready_weapon(scene, actor, c, actor.at) for c in chances)
    if (
        not attempt.dash
        and _could_be_five_foot_step(scene, steed, planner, way)
        and (feet > planner.most or any(threats))
    ):
        budget.use(scene, steed, budget.STEPPED)
        chances, how = [], ": a five-foot step, which provokes nobody and is all of its movement this turn"
    else:
        has_dashed = goes_twice or budget.used(scene, steed, budget.DASH)
        is_at_its_limit = has_dashed or scene.rules.moving_takes_action(scene, steed)
        advice = "Go less far." if is_at_its_limit else "Go less far, or add dash:True."
        if budget.used(scene, steed, budget.FORGONE):
            advice = "Its attacks have left it only a five-foot step."
        budget.require_feet(scene, steed, feet, f"to {goal}", planner.most, advice)
    scene.step("The move", scene.about(actor, f"{feet} ft from {way[0]} to {goal}{how}."))
    walk = Walk(squares=names(way), chances=tuple(chances), pace=budget.pace_of(scene, steed))
    set_out(
        scene,
        replace(attempt, ran_from=start_of_run(scene, steed, way) if run_ups(scene, steed) else None),
        walk,
        then=_arrive,
    )


def _spend_actions(scene: Scene, attempt: Move, steed: Creature) -> None:
    note_out_of_turn(scene, scene[attempt.actor])
    for victim in held_by(scene, steed) if attempt.let_go else ():
        release(scene, steed, victim)
    if attempt.dash or attempt.disengage:
        require_able(scene, scene[attempt.actor])
    if attempt.disengage:
        require_action(scene, scene[attempt.actor])
    for deed, is_taken in ((budget.DASH, attempt.dash), (budget.DISENGAGE, attempt.disengage)):
        if is_taken:
            spend(scene, steed, scene.rules.action_name)
            budget.use(scene, steed, deed)


def _find_way(scene: Scene, mover: Creature, planner: Planner, goal: Square) -> list[Square]:
    """Forced where there is none, it is a straight line."""
    start, dread = planner.footing.start, planner.dread
    if dread.is_escape(start, goal) and (way := planner.ways.to(goal)):
        return way
    if dread.gaps and (way := Ways(planner.footing, planner.foes).to(goal)):
        forbid_approach(scene, mover)
        return way
    straight, closed = [start, *line(start, goal)], closed_squares(scene, mover)
    why = next((f"{closed[at]} closes" for at in straight if at in closed), "walls or foes close")
    scene.forbid(f"There is no way from {start} to {goal}: {why} it off.")
    return straight


def _chances(scene: Scene, mover: Creature, way: list[Square], *, is_careful: bool) -> list[Chance]:
    """Where every threatened square provokes, care covers only the square on which the turn began."""
    if is_careful and not scene.rules.provokes_within_reach:
        return []
    is_safe_start = is_careful and not budget.used(scene, scene.fight.steed(mover), budget.MOVED)
    return provoked_by(scene, mover, way, scene.rules.opportunity, first=1 if is_safe_start else 0)


def _could_be_five_foot_step(scene: Scene, steed: Creature, planner: Planner, way: list[Square]) -> bool:
    if not (scene.rules.provokes_within_reach and len(way) == 2) or budget.used(scene, steed, budget.MOVED):
        return False
    is_hampered = steed.has("prone") or planner.footing.tread(way[1]).toll > 1 or budget.pace_of(scene, steed) > 1
    return not is_hampered and speed_of(scene, steed) > FEET


@after_walk("move.arrive")
def _arrive(scene: Scene, attempt: Move) -> None:
    actor = scene[attempt.actor]
    scene.update(scene.fight.steed(actor), ran_from=attempt.ran_from)
    scene.finish(True, f"{actor} arrives{scene.fight.where(actor)}.", budget.what_is_left(scene, actor))
