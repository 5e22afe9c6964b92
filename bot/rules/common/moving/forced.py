"""Being moved: pushed, pulled or teleported. It costs the creature nothing, and provokes nobody."""

from collections.abc import Sequence

from bot.engine.features import has_trait
from bot.engine.placing import board_of, place
from bot.engine.scene import Scene
from bot.engine.stages import State, stage
from bot.engine.ties import set_down, vanish
from bot.engine.triggers import Run
from bot.grid.lines import line, offsets
from bot.model.abilities import Call, Push
from bot.model.battlemap import FEET, MAX_SIDE, Square, square
from bot.model.creature import Creature
from bot.model.encounter import Trail
from bot.rules.common.moving import zones
from bot.rules.common.moving.dragging import break_holds
from bot.rules.common.moving.walk import Walk, go_on, names
from bot.rules.common.steps import living_targets, procedure, take_step


class Pushed(State, frozen=True, kw_only=True):
    """The actor is who is moved, and the target who moves it."""

    feet: int
    start: str | None = None


def shift(scene: Scene, creature: Creature, squares: Sequence[str]) -> None:
    """Schedules its move along the squares, which begin with its own, as far as they are free."""
    scene.then(go_on, Walk(actor=creature.id, squares=tuple(squares), is_pushed=True))


def push(scene: Scene, creature: Creature, away_from: Creature, feet: int) -> None:
    """Schedules a push, or with negative feet a pull, and the line that tells it. Walls and creatures stop it."""
    creature, away_from = scene[creature.id], scene[away_from.id]
    is_mapped = bool(creature.at and away_from.at)
    if is_mapped:
        shift(scene, creature, names(line_from(scene, creature, away_from, feet)))
    start = creature.at if is_mapped else None
    scene.then(_tell, Pushed(actor=creature.id, target=away_from.id, feet=feet, start=start))


def line_from(scene: Scene, creature: Creature, other: Creature, feet: int) -> list[Square]:
    board = board_of(scene)
    (start, width), (there, their_width) = board.space(creature), board.space(other)
    apart = offsets(start, width, there, their_width)
    dx, dy = (
        gap if (mine > theirs) == (feet > 0) else -gap for gap, mine, theirs in zip(apart, start, there, strict=True)
    )
    way = [start, *line(start, Square(start.x + dx, start.y + dy), min(abs(feet) // FEET, MAX_SIDE) or 1)]
    return [at for step, at in enumerate(way) if board.map.holds(at) and board.length(way[: step + 1]) <= abs(feet)]


@stage("push.tell", lapses=False)
def _tell(scene: Scene, pushed: Pushed) -> None:
    creature, other = scene[pushed.actor], scene[pushed.target]
    verb, way = ("pushed", "away from") if pushed.feet > 0 else ("pulled", "toward")
    if pushed.start is None:
        scene.tell(creature, f"{creature} is {verb} up to {abs(pushed.feet)} ft {way} {other}.")
        break_holds(scene, creature, max(0, pushed.feet))
    elif pushed.start == creature.at:
        scene.tell(creature, f"{creature} has no room to be {verb}.")
        return
    else:
        scene.tell(creature, f"{creature} is {verb} from {pushed.start} to {creature.at}.")
    scene.rules.on_push(scene, scene[creature.id])


@take_step.register
def _push(step: Push, scene: Scene, run: Run) -> None:
    pusher = scene.fight.creatures.get(run.cause, scene[run.actor])
    targets = living_targets(scene, run)
    if pusher.at and all(target.at for target in targets):  # those in front go first, to make room for the rest
        targets.sort(key=lambda target: board_of(scene).gap(pusher, target), reverse=step.feet > 0)
    for target in targets:
        push(scene, target, pusher, step.feet)


@procedure("teleport")
def _teleport(scene: Scene, run: Run, call: Call) -> None:
    """Teleports to the square aimed at."""
    user, board, most = scene[run.actor], board_of(scene), int(call.given.get("feet", 0))
    to = square(run.at) if user.at and run.at and board.map.holds(square(run.at)) else None
    if cause := has_trait(scene, user, "cannot teleport"):
        scene.tell(user, f"{user} cannot teleport: {cause}.")
    elif to and most and board.feet(*offsets(to, 1, board.space(user)[0], 1)) > most:
        scene.tell(user, f"{to} is too far for {user}, which stays where it is.")
    elif to:
        teleport(scene, user, to)
    else:
        unaimed = " No square was given in `at`, so the GM moves it with /map place." if user.at else ""
        scene.tell(user, f"{user} teleports.{unaimed}")
        vanish(scene, user)
        for holder, zone, _ in zones.unmapped_zones(scene):
            zones.set_inside(scene, user, holder, zone, is_inside=False)


def teleport(scene: Scene, creature: Creature, to: Square) -> None:
    """To that square or the nearest free one. It leaves behind its mount, its passengers and whoever holds it."""
    if (landing := board_of(scene).nearest_free(to, creature)) is None:
        scene.tell(creature, f"There is no room for {creature} at {to}.")
        return
    auras = zones.auras_over(scene, scene.fight.body(creature), square(creature.at) if creature.at else None)
    set_down(scene, creature)
    landing = board_of(scene).nearest_free(landing, scene[creature.id])
    place(scene, {creature.id: landing})
    if not creature.hidden:
        scene.change(trail=Trail())
        scene.card.shows_map = True
    scene.tell(creature, f"{creature} reappears{scene.fight.where(scene[creature.id])}.")
    break_holds(scene, creature)
    zones.enter(scene, creature, auras, landing)
