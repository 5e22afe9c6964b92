"""Getting on and off a mount."""

from bot.engine.modifiers import speed_of
from bot.engine.placing import get_aboard
from bot.engine.scene import Scene
from bot.engine.stages import Attempt, One, manoeuvre
from bot.engine.ties import unseat
from bot.errors import Refusal
from bot.model.battlemap import FEET
from bot.model.creature import Creature
from bot.rules.common.acting import cannot_go_on, require_able, require_reach
from bot.rules.common.moving import budget


class Mounting(Attempt, frozen=True):
    mount: One = 0


@manoeuvre("mount")
def mount(scene: Scene, attempt: Mounting) -> None:
    """A rider shares its mount's space, and moves and charges at its mount's speed.

    A player can mount a creature of their own side. The rider is put down if the mount dies. In 5e, getting on or off
    takes half the rider's own speed.
    """
    rider, steed = scene[attempt.actor], scene[attempt.mount]
    if rider.id == steed.id:
        raise Refusal(f"{rider} cannot ride itself. Say who rides with actor.")
    if rider.carrier:
        raise Refusal(f"{rider} is already on {scene[rider.carrier]}. Get off first.")
    if steed.carrier or steed.has("dead") or any(c.mount in (steed.id, rider.id) for c in scene.fight):
        raise Refusal(f"{steed} cannot take this rider: it is dead or carried, or one of the two already has a rider.")
    require_able(scene, rider)
    require_able(scene, steed)
    if rider.side != steed.side and not scene.by_gm:
        raise Refusal(f"{steed} is not on the side of {rider}. The GM can put a rider on it.")
    require_reach(scene, rider, steed, FEET)
    cost = _pay(scene, rider)
    if steed.sizes_above(rider) < 1:
        scene.note(f"{steed} is no larger than its rider: whether it can bear the load is the GM's call.")
    get_aboard(scene, scene.update(rider, mount=steed.id))
    scene.card.title = f"{rider} mounts {steed}"
    scene.say(f"They move together, at the mount's speed. {cost}".rstrip())


@manoeuvre("dismount")
def dismount(scene: Scene, attempt: Attempt) -> None:
    """The rider gets down, into the nearest free square."""
    rider = scene[attempt.actor]
    if not rider.mount:
        raise Refusal(f"{rider} is not mounted.")
    cost = "" if cannot_go_on(scene, rider) else _pay(scene, rider)  # the helpless are lifted down
    unseat(scene, rider)
    scene.card.title = f"{rider} dismounts"
    on_foot = f"{rider} is on foot{scene.fight.where(scene[rider.id])}."
    scene.say(" ".join(filter(None, (on_foot, cost, budget.what_is_left(scene, rider)))))


def _pay(scene: Scene, rider: Creature) -> str:
    """Takes what getting on or off costs, and returns the words for it."""
    if not (scene.rules.mounting_takes_half_speed and scene.fight.clock.round):
        return ""
    budget.require_speed(scene, rider)
    scene.rules.before_moving(scene, rider)
    if budget.feet_left(scene, rider) < (feet := speed_of(scene, rider) // 2):
        budget.forbid_too_far(scene, rider, f"That takes half the speed of {rider}, which has less left this turn.")
    budget.use(scene, rider, budget.SPENT, feet)
    return f"That takes half the speed of {rider}."
