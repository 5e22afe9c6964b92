"""Parting creatures that ride, cling to, hold or have swallowed one another."""

from collections.abc import Callable

from bot.engine.endings import end_and_tell, end_conditions, lift
from bot.engine.placing import step_aside
from bot.engine.scene import Scene
from bot.model.creature import INSIDE, Creature

_GRIPS = ("holding", "grappling")  # the source of each is whom it grips


def unseat_passengers(scene: Scene, carrier: Creature) -> None:
    """Parts it from those it carries."""
    passengers = [c for c in scene.fight.creatures.values() if c.mount or (c.conditions and c.carrier)]
    scene.has_no_passengers = not passengers
    for passenger in (c for c in passengers if c.carrier == carrier.id):
        _unseat_and_tell(scene, passenger, carrier)


def _unseat_and_tell(scene: Scene, passenger: Creature, carrier: Creature | None) -> None:
    unseat(scene, passenger)
    if carrier and not (carrier.hidden or passenger.inside):
        scene.aside(passenger, f"{passenger} is no longer on {carrier}.")


def unseat(scene: Scene, passenger: Creature) -> None:
    lift(scene, passenger, "clinging")
    step_aside(scene, scene.update(passenger, mount=0))


def why_not_carried(scene: Scene, passenger: Creature, carrier: Creature) -> str:
    """Creatures that carried one another would have no ground under them."""
    if passenger.id in (carrier.id, *(under.id for under in scene.fight.carriers(carrier))):
        return "nothing can be carried by itself, or by what it carries"
    return "it is already inside another" if passenger.inside not in (0, carrier.id) else ""


def leave_carrier(scene: Scene, passenger: Creature) -> Creature:
    """For one that is taken up by another, as a rider is swallowed out of its saddle."""
    lift(scene, passenger, "clinging")
    return scene.update(passenger, mount=0) if passenger.mount else scene[passenger.id]


def vanish(scene: Scene, creature: Creature) -> None:
    """It leaves the place altogether, and nobody goes with it."""
    set_down(scene, creature)
    _end_grips(scene, creature, lambda _holder, _held: True)


def set_down(scene: Scene, creature: Creature, *, only_misfits: bool = False) -> None:
    """Parts it from its carrier and from those that it carries."""
    for passenger in [c for c in scene.fight if c.carrier and creature.id in (c.id, c.carrier)]:
        carrier = scene.fight.creatures.get(passenger.carrier)
        if only_misfits and carrier and carrier.sizes_above(passenger) > 0:
            continue
        if passenger.inside:
            end_and_tell(scene, passenger, [c for c in passenger.conditions if c.name in INSIDE])
        else:
            _unseat_and_tell(scene, passenger, carrier)


def fit_new_size(scene: Scene, creature: Creature) -> None:
    """A carrier must be the larger, and a grip holds one at most a size larger."""
    set_down(scene, creature, only_misfits=True)
    _end_grips(scene, creature, lambda holder, held: held.sizes_above(holder) > 1)
    step_aside(scene, scene[creature.id])


def _end_grips(scene: Scene, creature: Creature, must_end: Callable[[Creature, Creature], bool]) -> None:
    """Of those by it or on it."""
    creatures = scene.fight.creatures
    for holder in [c for c in scene.fight if c.has(*_GRIPS)]:
        grips = (c for c in holder.conditions if c.name in _GRIPS and creature.id in (holder.id, c.source))
        end_conditions(scene, holder, [c for c in grips if must_end(holder, creatures.get(c.source, holder))])
