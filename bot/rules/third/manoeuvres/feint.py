"""The feint."""

from bot.engine.conditions import inflict
from bot.engine.modifiers import speed_of
from bot.engine.pools import note_out_of_turn, spend
from bot.engine.scene import Scene
from bot.engine.stages import Attempt, manoeuvre
from bot.model.creature import Condition, Ending
from bot.model.narration import secret
from bot.rules.common.moving import budget
from bot.rules.third.figures import base_attack
from bot.rules.third.manoeuvres.opening import face, feat
from bot.rules.third.opposed import wins


@manoeuvre("feint", "3.5", has_odds=True)
def feint(scene: Scene, attempt: Attempt) -> None:
    """A standard action in melee, or a move action with Improved Feint. It provokes nothing.

    Your Bluff goes against its Sense Motive plus its base attack. You have -4 against a foe that is no humanoid, and
    -8 against Intelligence 1 or 2. A mindless foe cannot be fooled.

    Win, and it has no Dexterity bonus to AC against your next melee attack, if you make that by the end of your next
    turn. That allows a sneak attack.
    """
    actor, target = face(scene, attempt, "feints at", scene[attempt.actor].reach)
    if "mindless" in target.traits or not target.scores.get("int", 10):
        scene.forbid(f"{target} is mindless, and cannot be fooled.")
    if feat(actor, "Improved Feint"):
        note_out_of_turn(scene, actor)
        budget.use(scene, actor, budget.SPENT, speed_of(scene, actor))
    else:
        spend(scene, actor, scene.rules.action_name)
    bluff = attempt.aided(scene.rules.check(scene, actor, "bluff", target))
    if target.scores.get("int", 10) <= 2:
        bluff.add(-8, "animal mind")
    elif target.type != "humanoid":
        bluff.add(-4, "not a humanoid")
    sense = scene.rules.check(scene, target, "sense motive", actor)
    sense.add(base_attack(target), secret("base attack") if scene.fight.is_secret(target) else "base attack")
    scene.step("Bluff against Sense Motive")
    if not wins(scene, bluff, sense):
        scene.finish(False, f"{target} is not fooled.")
        return
    inflict(scene, target, Condition("feinted", source=actor.id, ends=Ending("end", actor.id, 1)))
    scene.finish(True, f"{target} has no Dexterity bonus to AC against the next melee attack of {actor}.")
