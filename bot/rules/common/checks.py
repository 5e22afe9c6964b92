"""Skills, abilities and saves by name, and the roll that a creature makes for one."""

from functools import lru_cache

from bot.engine.checks import Check, Rolled
from bot.engine.modifiers import add_to_check, modifiers_for
from bot.engine.scene import Scene
from bot.engine.situation import Facts
from bot.model.creature import Creature
from bot.model.names import pick
from bot.model.stats import ABILITIES
from bot.model.vocabulary import Vocabulary
from bot.spelling import fold


def skill_names(words: Vocabulary) -> list[str]:
    return [*words.skills, *(name.lower() for name in ABILITIES.values())]


def save_named(words: Vocabulary, typed: str) -> str:
    key = fold(typed).removesuffix("saving throw").removesuffix("save").strip()
    spellings = {name.removesuffix(" save"): save for name, save in words.aliases.items() if save in words.saves}
    spellings |= {save.removesuffix(" save"): save for save in words.saves}
    return spellings[pick(key, spellings, f"a saving throw in {words.key}")]


def save_key(words: Vocabulary, name: str) -> str:
    """For a save or check that content names, perhaps in another ruleset's words."""
    name = words.aliases.get(name, name).removesuffix(" check")
    if name in words.saves or name in words.skills or name in ABILITIES:
        return name
    ability = {"fortitude": "con", "reflex": "dex"}.get(name, name[:3] if name[:3] in ABILITIES else "wis")
    return next((save for save, its in words.saves.items() if its == ability), ability)


@lru_cache(maxsize=256)
def label_of(key: str) -> str:
    """How a card names a skill, ability or save."""
    first, _, rest = key.partition(" ")
    return f"{ABILITIES.get(first, first.capitalize())} {rest}".strip()


def ability_of(words: Vocabulary, key: str) -> str:
    return "dex" if key == "initiative" else words.skills.get(key) or words.saves.get(key, key)


def plain_check(words: Vocabulary, creature: Creature, key: str) -> Check:
    """Its stated bonus, or else the ability modifier."""
    stated = creature.bonuses.get(key)
    return Check(creature, label_of(key), creature.modifier(ability_of(words, key)) if stated is None else stated)


def with_features(scene: Scene, check: Check, key: str, other: Creature | None, facts: Facts) -> Check:
    """Adds the modifiers that select this roll. A bare ability, such as "str", selects all rolls made with it."""
    words = scene.rules.words
    ability = ability_of(words, key)
    if key in words.saves or key == "death save":
        selectors = [key, ability, "save"]
    else:
        selectors = [key, ability] if key == "initiative" else [key, ability, "check", f"{ability} check"]
    counted = modifiers_for(
        scene, scene[check.who.id], selectors, other, facts if facts.name else Facts(name=key, tags=facts.tags)
    )
    add_to_check(scene, check, check.who, counted)
    return check


def makes_save(scene: Scene, rolled: Rolled, dc: int) -> bool:
    return scene.rules.save_holds(rolled.natural, rolled.total, dc)


def saves(scene: Scene, check: Check, dc: int) -> bool:
    """A save that nothing can interrupt. `saving.roll_save` is the one that features can turn."""
    if check.doomed:
        scene.tell(check.who, f"{check.who} is {check.doomed}, and does not roll")
        return False
    return scene.test(lambda rolled: makes_save(scene, rolled, dc), check)
