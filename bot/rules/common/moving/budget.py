"""The feet that a creature may move in a turn. A rider moves on its mount's legs, and the two share them by round."""

from operator import attrgetter

from bot.engine.modifiers import hobbles, speed_of
from bot.engine.scene import FORCED, Scene
from bot.model.battlemap import FEET
from bot.model.creature import Creature, Usage
from bot.rules.common.moving.dragging import is_burdened

SPENT, MOVED, STEPPED, DASH, DISENGAGE = "feet", "moved", "five-foot step", "dash", "disengage"
FORGONE = "move forgone"  # for a full-round action
_ODD_DIAGONAL, _RIDDEN = "odd diagonal", "ridden"


def _is_ridden(scene: Scene, steed: Creature) -> bool:
    return scene.this_round(steed, _RIDDEN) or steed.id in map(attrgetter("mount"), scene.fight.creatures.values())


def used(scene: Scene, steed: Creature, what: str) -> int:
    """How much of it since its turn began or, for a mount, in this round."""
    if (done := scene[steed.id].usage.get(what)) is None:
        return 0
    if done.tick == scene.fight.clock.tick:
        return done.amount
    if _is_ridden(scene, steed):
        return done.amount if done.round == scene.fight.clock.round else 0
    return scene.since_its_turn(steed, what)


def use(scene: Scene, steed: Creature, what: str, amount: int = 1) -> None:
    clock = scene.fight.clock
    if clock.round:
        done = {what: Usage(clock.round, clock.tick, used(scene, steed, what) + amount)}
        if _is_ridden(scene, steed):
            done[_RIDDEN] = Usage(clock.round, clock.tick, 1)
        scene.update(steed, usage=scene[steed.id].usage | done)


def feet_left(scene: Scene, steed: Creature, dashes: int = 0) -> int:
    """`dashes` are those not yet recorded, as none are in free play."""
    if used(scene, steed, STEPPED):
        return 0
    dashes += used(scene, steed, DASH)
    if scene.rules.disengaging_doubles_speed:
        dashes = dashes or used(scene, steed, DISENGAGE)
    if dashes and scene.rules.moving_takes_action(scene, scene[steed.id]):
        dashes = 0
    moves = dashes + (not used(scene, steed, FORGONE))
    return max(0, speed_of(scene, scene[steed.id]) * moves - used(scene, steed, SPENT))


def pace_of(scene: Scene, steed: Creature) -> int:
    """How many feet of speed a foot takes, when it drags someone or a whole move is one short crawl."""
    steed, crawl = scene[steed.id], scene.rules.crawl
    pace = max(1, speed_of(scene, steed) // crawl) if crawl and steed.has("prone") else 1
    return 2 * pace if steed.conditions and is_burdened(scene, steed) else pace


def in_feet(scene: Scene, steed: Creature, halves: int) -> int:
    """Where diagonals alternate, the count runs on from one move to the next in a turn."""
    return (halves + used(scene, steed, _ODD_DIAGONAL) % 2) // 2 * FEET


def pay(scene: Scene, steed: Creature, halves: int, pace: int, credit: int) -> int:
    """Pays for squares walked, first from the `credit` that an action has added. Returns what is left of that."""
    feet = in_feet(scene, steed, halves) * pace
    use(scene, steed, MOVED)
    use(scene, steed, SPENT, max(0, feet - credit))
    action = scene.rules.action_name
    if scene.rules.moving_takes_action(scene, steed) and used(scene, steed, SPENT) > FEET:
        scene.record(steed, action, 0 if scene.since_its_turn(steed, action) else 1)
    if halves % 2:
        use(scene, steed, _ODD_DIAGONAL)
    return max(0, credit - feet)


def require_speed(scene: Scene, steed: Creature) -> None:
    if not speed_of(scene, steed):
        scene.forbid(f"{steed} cannot move: {hobbles(scene, steed) or 'it has no speed'}.")
    if steed.inside:
        scene.forbid(f"{steed} cannot move: it is inside {scene[steed.inside]}.")
    if used(scene, steed, STEPPED):
        scene.forbid(f"{steed} took a five-foot step, which is all of its movement this turn.")


def require_feet(scene: Scene, steed: Creature, feet: int, where: str, most: int, advice: str = "") -> None:
    """Refuses a way that is longer than `most`. `where` follows its length, as in "to C4"."""
    if feet <= most:
        return
    able = scene.fight.number(steed, f"only {most // FEET * FEET} ft", "less than that")
    if scene[steed.id].has("prone"):
        crawls = scene.fight.number(steed, f" only {most // 2 // FEET * FEET} ft") if scene.rules.crawl is None else ""
        advice = f"It is prone, and crawls{crawls}: /use ability:stand up."
    forbid_too_far(scene, steed, f"It is {feet} ft {where}, and {steed} can go {able} this turn. {advice}".rstrip())


def forbid_too_far(scene: Scene, steed: Creature, reason: str) -> None:
    """Where it is forced, the table is not told that a secret speed fell short."""
    if scene.force:
        scene.note(scene.fight.number(steed, f"{FORCED} {reason}"))
    else:
        scene.forbid(reason)


def what_is_left(scene: Scene, mover: Creature) -> str:
    """A line for the card. There is none in free play, where each command has the whole speed."""
    steed = scene.fight.steed(scene[mover.id])
    if not (scene.fight.clock.round and steed.at):
        return ""
    return scene.fight.number(steed, f"Movement left: {feet_left(scene, steed)} ft.")
