"""The opportunity attack, which takes a reaction."""

from msgspec.structs import replace

from bot.engine.pools import has_reaction
from bot.engine.scene import Scene
from bot.engine.sight import can_see
from bot.engine.situation import Facts
from bot.model.abilities import Attack
from bot.model.creature import Creature
from bot.rules.common.moving.chances import Reaction
from bot.rules.common.strike import Blow, strike
from bot.rules.common.weapons import weapon_against


def _weapon(scene: Scene, foe: Creature, mover: Creature) -> Attack | None:
    return weapon_against(scene, foe, mover) if has_reaction(scene, foe) and can_see(scene, foe, mover) else None


def _swing(scene: Scene, foe: Creature, mover: Creature, weapon: Attack) -> Blow:
    scene.record(foe, "reaction")
    return Blow(actor=foe.id, target=mover.id, attack=weapon, facts=Facts(tags=("opportunity",)))


def with_momentum(blow: Blow, cause: str) -> Blow:
    """What a reckless charge gives either side: advantage, and double damage from a spear or lance."""
    blow = replace(blow, advantages=(*blow.advantages, cause))
    if "spear" in blow.attack.properties or "lance" in blow.attack.properties:
        return replace(blow, multiplier=2, multiplied_by="a spear or lance in a charge")
    return blow


OPPORTUNITY = Reaction(
    "5e.opportunity",
    "Opportunity attack",
    "{mover} leaves the reach of {foe}, who may use its reaction to attack.",
    _weapon,
    lambda scene, *blow: strike(scene, _swing(scene, *blow)),
    may_aim_at_mount=True,
)
AT_THE_RECKLESS = Reaction(
    "5e.reckless",
    "Opportunity attack",
    "{mover} runs recklessly past {foe}, who may use its reaction to attack with advantage.",
    _weapon,
    lambda scene, *blow: strike(scene, with_momentum(_swing(scene, *blow), "reckless charger")),
    may_aim_at_mount=True,
)
