"""What classes, races and feats do to the dice themselves, which a Modifier cannot say."""

import re

from msgspec.structs import replace

from bot.engine.checks import Check
from bot.engine.features import incapacity
from bot.engine.ruleset import AttackRoll, Harm, Part
from bot.engine.scene import Scene
from bot.engine.situation import Facts
from bot.model.creature import Creature
from bot.rules.common.checks import ability_of, plain_check, with_features
from bot.rules.fifth.classes.build import build_of

_RELIABLE_FACE = 10
_DICE = re.compile(r"\d*(d\d+)")


def check_with_training(scene: Scene, creature: Creature, key: str, other: Creature | None, facts: Facts) -> Check:
    """A stated total already holds its proficiency."""
    words = scene.rules.words
    check = with_features(scene, plain_check(words, creature, key), key, other, facts)
    if not (creature.classes or creature.traits):
        return check
    build, ability, is_save = build_of(creature, words.key), ability_of(words, key), key.endswith(" save")
    if key not in creature.bonuses:
        check.base += build.training(key, ability)
    check.rerolls_ones = "rerolls ones" in build.traits
    if (
        "reliable talent" in build.traits
        and key in words.skills
        and (key in creature.bonuses or key in build.proficient)
    ):
        check.least_face = max(check.least_face, _RELIABLE_FACE)
    if ability == "str" and ("indomitable saves" if is_save else "indomitable might") in build.traits:
        check.least_face = max(check.least_face, creature.scores.get("str", 10) - check.modifier)
    return check


def aim_with_features(scene: Scene, swing: AttackRoll) -> None:
    check, target, key = swing.check, swing.target, scene.rules.words.key
    traits = build_of(check.who, key).traits
    check.rerolls_ones = "rerolls ones" in traits
    if "attacks the unseen" in traits:
        unseen = ("blinded", "target invisible", "target hiding")
        check.disadvantages[:] = [cause for cause in check.disadvantages if cause not in unseen]
    if check.advantages and "elusive" in build_of(target, key).traits and not incapacity(scene, target):
        check.advantages.clear()
        scene.say(f"{target} is elusive, so the attack has no advantage.")


def weapon_damage(scene: Scene, swing: AttackRoll, part: Part) -> Harm:
    """Rolls the first part of an attack's damage."""
    attacker, attack, dice = swing.check.who, swing.attack, part.dice
    build, die = build_of(attacker, scene.rules.words.key), _DICE.search(part.dice)
    if not build.entries or die is None or "spell" in attack.properties:
        return part.rolled(scene.dice.roll(dice, twice_the_dice=swing.critical))
    is_great = not swing.ranged and "two-handed" in attack.properties and dice[die.end() : die.end() + 1] in "+-"
    operator = "".join(entry.great_weapon for entry in build.entries) if is_great else ""
    dice = f"{dice[: die.end()]}{operator}{dice[die.end() :]}"
    roll = scene.dice.roll(dice, twice_the_dice=swing.critical)
    is_savage = "savage attacker" in build.traits and "natural" not in attack.properties
    if is_savage and not scene.this_turn(attacker, "savage attacker"):
        scene.record(attacker, "savage attacker")
        roll = max(roll, scene.dice.roll(dice, twice_the_dice=swing.critical), key=lambda each: each.total)
        part = replace(part, cause="(the better of two, for Savage Attacker)")
    harm = part.rolled(roll)
    for entry in build.entries if swing.critical and not swing.ranged else ():
        if entry.critical_dice:
            extra = scene.dice.roll(f"{entry.critical_dice}{die[1]}{operator}")
            harm = Harm(harm.amount + extra.total, harm.type, f"{harm.dice} + {extra.text} {entry.feature.name}")
    return harm
