"""The attack of opportunity."""

from functools import partial

from bot.engine.scene import Scene
from bot.engine.sight import can_see
from bot.engine.situation import Facts
from bot.model.abilities import Attack
from bot.model.creature import Creature
from bot.rules.common.moving.chances import Reaction
from bot.rules.common.strike import Blow, strike
from bot.rules.third.conditions import is_flat_footed
from bot.rules.third.position import opening_for


def _weapon(scene: Scene, foe: Creature, mover: Creature) -> Attack | None:
    has_reflexes = "combat reflexes" in foe.traits
    allowed = 1 + max(0, foe.modifier("dex")) if has_reflexes else 1
    if scene.since_its_turn(foe, "opportunity") >= allowed:
        return None
    if "swarm" in foe.tags or foe.has("grappling"):
        return None
    if not can_see(scene, foe, mover) or (is_flat_footed(scene, foe) and not has_reflexes):
        return None
    return None if mover.has("in cover", "totally concealed") else opening_for(scene, foe, mover)


def _strike(scene: Scene, foe: Creature, mover: Creature, weapon: Attack, *, at_charger: bool = False) -> None:
    scene.record(foe, "opportunity")
    strike(
        scene,
        Blow(actor=foe.id, target=mover.id, attack=weapon, at_charger=at_charger, facts=Facts(tags=("opportunity",))),
    )


_TITLE = "Attack of opportunity"
_LEAVES = "{mover} leaves a square that {foe} threatens, so {foe} gets a free attack."
OPPORTUNITY = Reaction("3.5.opportunity", _TITLE, _LEAVES, _weapon, _strike)
AT_A_CHARGER = Reaction("3.5.charger", _TITLE, _LEAVES, _weapon, partial(_strike, at_charger=True))
AT_A_TUMBLER = Reaction(
    "3.5.tumbler", _TITLE, "The stumble gives {foe} a free swing at {mover}.", _weapon, _strike, needs_reach=False
)
AT_AN_OVERRUN = Reaction(
    "3.5.overrun",
    "Step 1: attack of opportunity",
    "{mover} pushes into the space of {foe}, so {foe} gets a free attack.",
    _weapon,
    _strike,
    may_aim_at_mount=True,
    needs_reach=False,
)
