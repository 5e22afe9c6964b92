"""Checks and saving throws that are typed in."""

from msgspec.structs import replace

from bot.engine.scene import Scene
from bot.engine.stages import Attempt, Many, manoeuvre
from bot.model.names import pick
from bot.model.stats import ABILITIES
from bot.rules.common.checks import save_named, skill_names
from bot.rules.common.hit_points import named
from bot.rules.common.saving import Saving, roll_save
from bot.spelling import fold


class SkillCheck(Attempt, frozen=True):
    skill: str = ""
    dc: int | None = None


class SavingThrow(Attempt, frozen=True):
    ability: str = ""
    dc: int | None = None
    targets: Many = ()  # who saves, in place of the actor


@manoeuvre("check")
def check(scene: Scene, attempt: SkillCheck) -> None:
    """A d20 plus the skill's stated bonus, or else the ability modifier. Meeting the DC is a success."""
    words, actor, dc = scene.rules.words, scene[attempt.actor], attempt.dc
    key = words.aliases.get(fold(attempt.skill), fold(attempt.skill))
    if key not in ABILITIES:
        key = pick(key, skill_names(words), f"a skill or ability in {words.key}")
        key = key if key in words.skills else key[:3]
    roll = attempt.aided(scene.rules.check(scene, actor, key))
    scene.card.title = f"{actor} makes a check"
    scene.step(roll.label if dc is None else f"{roll.label}, DC {dc}")
    if dc is None:
        scene.roll(roll)
    else:
        closing = f"{actor} falls short of the DC.", f"{actor} meets the DC."
        roll_save(
            scene, Saving(actor=actor.id, ability=key, dc=dc, edge=attempt.edge, bonus=attempt.bonus, closing=closing)
        )


@manoeuvre("save")
def save(scene: Scene, attempt: SavingThrow) -> None:
    """A d20 plus the save's stated bonus, or else the ability modifier. Meeting the DC is a success. With targets,
    each of them saves, in tracker order.
    """
    savers = [scene[key] for key in attempt.targets or (attempt.actor,)]
    first, is_alone = savers[0], len(savers) == 1
    scene.card.title = f"{first} makes a saving throw" if is_alone else f"{named(scene, savers)} make saving throws"
    if is_alone and scene.rules.special_save(scene, replace(attempt, actor=first.id), fold(attempt.ability)):
        return
    key = save_named(scene.rules.words, attempt.ability)
    own = scene.rules.to_meet(first, key) if is_alone else None
    needs = scene.fight.number(first, f", needing {own}") if own else ""
    scene.step(f"{scene.rules.check(scene, first, key).label}{needs if attempt.dc is None else f', DC {attempt.dc}'}")
    for saver in savers:
        roll = attempt.aided(scene.rules.check(scene, saver, key))
        if attempt.dc is None and scene.rules.to_meet(saver, key) is None and not roll.doomed:
            scene.roll(roll)
            continue
        closing = (f"{saver} fails the save.", f"{saver} makes the save.") if is_alone else None
        saving = Saving(actor=saver.id, ability=key, dc=attempt.dc, edge=attempt.edge, bonus=attempt.bonus)
        roll_save(scene, replace(saving, closing=closing))
