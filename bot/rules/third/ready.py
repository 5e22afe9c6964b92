"""A weapon set against a charge."""

from msgspec.structs import replace

from bot.engine.endings import lift
from bot.engine.pools import spend
from bot.engine.scene import Scene
from bot.engine.stages import manoeuvre
from bot.errors import Refusal
from bot.model.abilities import Attack
from bot.model.creature import Creature, Ending
from bot.rules.common.moving.chances import Reaction
from bot.rules.common.ready import Ready, readied, ready_weapon
from bot.rules.common.strike import Blow, strike


def _impale(scene: Scene, foe: Creature, charger: Creature, weapon: Attack) -> None:
    lift(scene, foe, "set")
    blow = Blow(actor=foe.id, target=charger.id, attack=weapon, at_charger=True)
    strike(scene, replace(blow, multiplier=2, multiplied_by="a set weapon"))


SET_WEAPON = Reaction(
    "3.5.set",
    "A set weapon",
    "{foe} has braced for this, and strikes {mover} first.",
    lambda _scene, foe, _charger: readied(foe, "set"),
    _impale,
    is_asked=False,
)


@manoeuvre("ready", "3.5")
def ready(scene: Scene, attempt: Ready) -> None:
    """As a standard action, set a spear, longspear, trident or halberd. Until your next turn, the first creature that
    charges you is struck before it can attack, for double damage.
    """
    if attempt.kind != "set":
        raise Refusal(
            "Declaring a missile against a charge is a 1e rule. In 3.5, use kind:set, or /attack when it comes."
        )
    scene.rules.before_attack(scene, scene[attempt.actor])
    ready_weapon(scene, attempt, Ending("start", attempt.actor, 1), "its next turn")
    spend(scene, scene[attempt.actor], scene.rules.action_name)
