"""Magic resistance, and the plus that a weapon needs to do harm."""

from msgspec.structs import replace

from bot.engine.features import is_immune
from bot.engine.modifiers import modifiers_for
from bot.engine.ruleset import AttackRoll, Harm
from bot.engine.scene import Scene
from bot.engine.situation import Situation, predicate
from bot.engine.triggers import Run
from bot.model.abilities import Attack
from bot.model.creature import Creature
from bot.model.stats import SIZES
from bot.model.terms import enchantment
from bot.rules.first.tables import level_of, row

USUAL_CASTER = 11  # the level against which a stated magic resistance holds
_PER_LEVEL = 5
_PLUS_BY_HIT_DICE = {0: 0, 4: 1, 6: 2, 8: 3, 10: 4}


def figure(scene: Scene, creature: Creature, name: str) -> int:
    """A figure that is stated among its bonuses, or else given by its features."""
    if name in creature.bonuses:
        return creature.bonuses[name]
    return sum(each.amount for each in modifiers_for(scene, creature, (name,)))


def resists_magic(scene: Scene, run: Run, target: Creature) -> bool:
    caster = scene[run.actor]
    if is_immune(scene, target, "spells"):
        scene.tell(target, f"{target} is immune to {run.name}.")
        return True
    if not (stated := figure(scene, target, "magic resistance")) or target.has("dead"):
        return False
    chance = stated + _PER_LEVEL * (USUAL_CASTER - (run.power.level or level_of(caster)))
    face = scene.dice.face(100)
    needed = scene.fight.number(target, scene.fight.number(caster, f" against {max(0, chance)}%"))
    verdict = "is unaffected" if face.number <= chance else "does not resist"
    scene.tell(target, f"Magic resistance: d100 ({face}){needed}, and {target} {verdict}.")
    return face.number <= chance


def plus_of(attacker: Creature, attack: Attack) -> int:
    """The plus in its name. A magical weapon with none counts as +1, and a monster's Hit Dice stand in for a plus."""
    by_size = 0 if attacker.player or attacker.classes else row(_PLUS_BY_HIT_DICE, attacker.level)
    return max(enchantment(attack.name) or int("magical" in attack.properties), by_size)


@predicate("target is large")
def _target_is_large(now: Situation) -> bool:
    """The target is larger than medium."""
    return SIZES.index(now.target.size) > SIZES.index("medium")


@predicate("plus under")
def _plus_under(now: Situation, plus: int) -> bool:
    """The weapon is less than +{}."""
    attack = now.facts.attack
    return attack is not None and "spell" not in attack.properties and plus_of(now.target, attack) < plus


@predicate("target is proof against")
def _target_is_proof_against(now: Situation, harm: str) -> bool:
    """The target is immune to {}."""
    return is_immune(now.scene, now.target, harm)


def blunted(scene: Scene, swing: AttackRoll, harm: Harm) -> Harm:
    """A weapon's own damage, after the target's features that select "weapon damage taken"."""
    for each in modifiers_for(scene, swing.target, ("weapon damage taken",), swing.check.who, swing.facts):
        if harm.amount:
            harm = replace(harm, amount=int(harm.amount * each.modifier.times))
            effect = "halves the damage" if harm.amount or each.modifier.times else "stops the blow"
            scene.tell(swing.target, f"{each.cause} {effect}.")
    return harm
