"""Staying on a mount in 5e, when rider or mount is pushed or knocked down."""

from bot.engine.conditions import inflict
from bot.engine.pools import has_reaction
from bot.engine.scene import Scene
from bot.engine.ties import unseat
from bot.engine.triggers import Run, run_steps
from bot.model.abilities import Call, Save
from bot.model.creature import Creature
from bot.rules.common.steps import procedure
from bot.rules.fifth.conditions import is_revised

_FALL = Call("fall off", who="user")
_HOLD_ON = Save("dex save", 10, failed=(_FALL,), who="user")
_LEAP = Call("leap clear", who="user")


def after_push(scene: Scene, creature: Creature) -> None:
    for rider in _riders(scene, creature):
        _then(scene, rider, _HOLD_ON)


def after_knockdown(scene: Scene, creature: Creature) -> None:
    """Under the 2014 rules nobody stays on a fallen mount."""
    for rider in _riders(scene, creature):
        _then(scene, rider, _HOLD_ON if rider.id == creature.id or is_revised(scene) else _LEAP)


def _riders(scene: Scene, creature: Creature) -> list[Creature]:
    """Itself if it rides, or else whoever rides it."""
    return [creature] if creature.mount else [c for c in scene.fight.creatures.values() if c.mount == creature.id]


def _then(scene: Scene, rider: Creature, step: Save | Call) -> None:
    run_steps(scene, Run(actor=rider.id, name="Staying mounted", steps=(step,)))


@procedure("fall off")
def fall_off(scene: Scene, run: Run, _call: Call) -> None:
    """Falls from its mount, and lands prone."""
    if (rider := scene[run.actor]).mount:
        unseat(scene, rider)
        scene.tell(rider, f"{rider} falls from the saddle. {inflict(scene, rider, 'prone')}")


@procedure("leap clear")
def leap_clear(scene: Scene, run: Run, call: Call) -> None:
    """Spends its reaction to land on its feet as its mount falls. With none, it falls too."""
    if (rider := scene[run.actor]).mount and has_reaction(scene, rider):
        scene.record(rider, "reaction")
        unseat(scene, rider)
        scene.tell(rider, f"{rider} uses its reaction to leap clear of its falling mount.")
    else:
        fall_off(scene, run, call)
