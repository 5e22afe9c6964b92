"""The saving throw that decides a grapple or a shove in the 2024 rules, and the grapple."""

from msgspec.structs import replace

from bot.engine.scene import Scene
from bot.engine.situation import Facts
from bot.engine.stages import Attempt, M, Stage, manoeuvre, stage
from bot.engine.triggers import Run
from bot.model.creature import Creature
from bot.model.stats import ABILITIES, proficiency
from bot.rules.common.checks import label_of
from bot.rules.common.saving import Saving, roll_save
from bot.rules.fifth.contest import PREVAILS
from bot.rules.fifth.grapple import begin_grapple, seize

_SAVES = ("str save", "dex save")


def unarmed_dc(creature: Creature) -> int:
    """A monk of these rules may use Dexterity."""
    is_monk = creature.rules != "5e" and any(one.name == "monk" for one in creature.classes)
    return 8 + proficiency(creature.level) + max(map(creature.modifier, ("str", "dex") if is_monk else ("str",)))


def ask_save(scene: Scene, attempt: M, then: Stage[M]) -> None:
    target = scene[attempt.target]
    checks = {key: scene.rules.check(scene, target, key) for key in _SAVES}
    choices = {key: ABILITIES[key[:3]] for key in _SAVES}
    if not scene.fight.is_secret(target):
        choices = {key: f"{name} ({checks[key].modifier:+})" for key, name in choices.items()}
    best = max(_SAVES, key=lambda key: checks[key].modifier + 4 * checks[key].edge)
    if all(check.doomed for check in checks.values()):
        scene.then(then, replace(attempt, answer=best))
    else:
        scene.ask(then, attempt, target.id, "save", f"Which save does {target} make?", choices, best)


def resist(scene: Scene, attempt: M, against: str, then: Stage[M], *, helped_by: str = "") -> None:
    """The actor rolls nothing, so an edge or a bonus typed for it counts against the target's save."""
    actor, dc = scene[attempt.actor], unarmed_dc(scene[attempt.actor])
    scene.step(f"{label_of(attempt.answer)}{scene.fight.number(actor, f', DC {dc}')}")
    saving = Saving(
        actor=attempt.target,
        ability=attempt.answer,
        dc=dc,
        forced_by=actor.id,
        facts=Facts(tags=(against,)),
        edge=attempt.edge and ("disadvantage" if attempt.edge == "advantage" else "advantage"),
        bonus=attempt.bonus and f"-({attempt.bonus})",
        advantages=(helped_by,) if helped_by else (),
        run=Run(actor=actor.id),
        failed=(PREVAILS,),
    )
    roll_save(scene, saving)
    scene.then(then, attempt)


@manoeuvre("grapple", "5e-2024", has_odds=True)
def grapple(scene: Scene, attempt: Attempt) -> None:
    """In place of one attack, make a target in reach and at most one size larger than you choose a Strength or
    Dexterity save, against 8 + your Strength modifier + your proficiency bonus.

    If it fails it is grappled: it has no speed, and attacks anyone else at disadvantage. That lasts until you let go
    or cannot act, you are parted, or it escapes with /use, by Athletics or Acrobatics against the same DC.
    """
    begin_grapple(scene, attempt)
    ask_save(scene, attempt, _resist_grapple)


@stage("5e-2024.grapple.save")
def _resist_grapple(scene: Scene, attempt: Attempt) -> None:
    resist(scene, attempt, "grappled", _grappled)


@stage("5e-2024.grapple.result")
def _grappled(scene: Scene, attempt: Attempt) -> None:
    if attempt.hits:
        seize(scene, attempt, escape=unarmed_dc(scene[attempt.actor]))
    else:
        scene.finish(False, f"{scene[attempt.target]} twists free.")
