"""The coup de grace."""

from msgspec.structs import replace

from bot.engine.features import incapacity
from bot.engine.scene import Scene
from bot.engine.situation import Facts
from bot.engine.stages import stage
from bot.engine.triggers import Run, run_steps
from bot.model.abilities import Apply, Call, If, Save
from bot.rules.common.steps import living_targets, procedure
from bot.rules.common.strike import Blow, strike
from bot.rules.third.attack import COUP_DE_GRACE
from bot.rules.third.figures import unarmed_strike
from bot.rules.third.provoking import provocation, provoke
from bot.spelling import fold

_PROVOKES = provocation("coup de grace", "stoops to finish a foe")
_SAVE_OR_DIE = If(("blow is lethal",), (Save("fortitude", 10, ("damage",), failed=(Apply("dead"),)),))


@procedure(COUP_DE_GRACE)
def _coup_de_grace(scene: Scene, run: Run, _call: Call) -> None:
    """Scores a critical hit with no roll. A survivor makes a Fortitude save against 10 plus the damage, or dies."""
    for target in living_targets(scene, run)[:1]:
        provoke(scene, scene[run.actor], _PROVOKES)
        scene.then(_deliver, replace(run, target=target.id))


@stage("3.5.coup de grace", lapses=False)
def _deliver(scene: Scene, run: Run) -> None:
    user = scene[run.actor]
    if incapacity(scene, user):
        scene.finish(False, f"{user} is stopped.")
        return
    held = [attack for attack in user.attacks if attack.damage and not user.dropped(attack)]
    chosen = next((attack for attack in held if run.choice and fold(attack.name).startswith(fold(run.choice))), None)
    weapon = chosen or user.weapon or next(iter(held), unarmed_strike(user))
    scene.step(f"The blow, with its {weapon.name}")
    weapon = replace(weapon, on_hit=(Call("coup de grace save"), *weapon.on_hit))
    strike(scene, Blow(actor=user.id, target=run.target, attack=weapon, facts=Facts(tags=(COUP_DE_GRACE,))))


@procedure("coup de grace save")
def _save_or_die(scene: Scene, run: Run, _call: Call) -> None:
    """A survivor makes a Fortitude save against 10 plus the damage, or dies."""
    run_steps(scene, replace(run, name="Coup de grace", steps=(_SAVE_OR_DIE,)))
