"""Plain checks and saving throws."""

from bot.engine.checks import Check, Rolled
from bot.engine.scene import Scene
from bot.engine.stages import Attempt, manoeuvre
from bot.model.creature import Creature
from bot.model.names import fold, pick
from bot.model.stats import ABILITIES
from bot.model.vocabulary import Vocabulary


class SkillCheck(Attempt, frozen=True):
    skill: str = ""
    dc: int | None = None


class Save(Attempt, frozen=True):
    ability: str = ""
    dc: int | None = None


def skill_names(words: Vocabulary) -> list[str]:
    return [*words.skills, *(name.lower() for name in ABILITIES.values())]


def save_named(words: Vocabulary, typed: str) -> str:
    key = fold(typed).removesuffix("saving throw").removesuffix("save").strip()
    spellings = {name.removesuffix(" save"): save for name, save in words.aliases.items() if save in words.saves}
    spellings |= {save.removesuffix(" save"): save for save in words.saves}
    return spellings[pick(key, spellings, f"a saving throw in {words.key}")]


def label_of(key: str) -> str:
    """How a card names a skill, ability or save."""
    first, _, rest = key.partition(" ")
    return f"{ABILITIES.get(first, first.capitalize())} {rest}".strip()


def plain_check(words: Vocabulary, creature: Creature, key: str) -> Check:
    """Its stated bonus, or else the ability modifier."""
    return Check(creature, label_of(key), creature.bonuses.get(key, creature.modifier(ability_of(words, key))))


def ability_of(words: Vocabulary, key: str) -> str:
    return "dex" if key == "initiative" else words.skills.get(key) or words.saves.get(key, key)


def makes_save(scene: Scene, rolled: Rolled, dc: int) -> bool:
    return scene.rules.save_holds(rolled.natural, rolled.total, dc)


def saves(scene: Scene, check: Check, dc: int) -> bool:
    if check.doomed:
        scene.tell(check.who, f"{check.who} is {check.doomed}, and does not roll")
        return False
    return scene.test(lambda rolled: makes_save(scene, rolled, dc), check)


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
    total = scene.roll(roll).total
    if dc is not None:
        scene.finish(total >= dc, f"{actor} {'meets' if total >= dc else 'falls short of'} the DC.")


@manoeuvre("save")
def save(scene: Scene, attempt: Save) -> None:
    """A d20 plus the save's stated bonus, or else the ability modifier. Meeting the DC is a success."""
    actor = scene[attempt.actor]
    scene.card.title = f"{actor} makes a saving throw"
    if scene.rules.special_save(scene, attempt, fold(attempt.ability)):
        return
    key = save_named(scene.rules.words, attempt.ability)
    roll = attempt.aided(scene.rules.check(scene, actor, key))
    dc = scene.rules.to_meet(actor, key) if attempt.dc is None else attempt.dc
    needs = f", DC {dc}" if attempt.dc is not None else scene.fight.number(actor, f", needing {dc}" * (dc is not None))
    scene.step(f"{roll.label}{needs}")
    if dc is None and not roll.doomed:
        scene.roll(roll)
    else:
        holds = saves(scene, roll, dc or 0)
        scene.finish(holds, f"{actor} {'makes' if holds else 'fails'} the save.")
