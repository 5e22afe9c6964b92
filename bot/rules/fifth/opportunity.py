"""The opportunity attack, which takes a reaction."""

from bot.engine.ruleset import AttackRoll
from bot.engine.scene import Scene
from bot.model.abilities import Attack
from bot.model.battlemap import FEET
from bot.model.creature import Creature
from bot.rules.common.reactions import Reaction
from bot.rules.common.strike import aim, strike


def _weapon(scene: Scene, foe: Creature, mover: Creature) -> Attack | None:
    return None if scene.since_its_turn(foe, "reaction") else foe.weapon


def _swing(scene: Scene, foe: Creature, mover: Creature, weapon: Attack) -> AttackRoll:
    scene.record(foe, "reaction")
    return aim(scene, foe, mover, weapon, gap=FEET)


def with_momentum(swing: AttackRoll, cause: str) -> AttackRoll:
    """What a reckless charge gives either side: advantage, and double damage from a spear or lance."""
    swing.check.advantages.append(cause)
    if "spear" in swing.attack.properties or "lance" in swing.attack.properties:
        swing.multiply(2, "a spear or lance in a charge")
    return swing


OPPORTUNITY = Reaction(
    "5e.opportunity",
    "Opportunity attack",
    "{mover} leaves the reach of {foe}, who may use its reaction to attack.",
    _weapon,
    lambda scene, *blow: strike(scene, _swing(scene, *blow)),
)
AT_THE_RECKLESS = Reaction(
    "5e.reckless",
    "Opportunity attack",
    "{mover} runs recklessly past {foe}, who may use its reaction to attack with advantage.",
    _weapon,
    lambda scene, *blow: strike(scene, with_momentum(_swing(scene, *blow), "reckless charger")),
)
