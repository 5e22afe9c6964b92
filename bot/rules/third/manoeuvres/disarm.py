"""The disarm."""

from bot.engine.conditions import inflict
from bot.engine.features import incapacity
from bot.engine.nearness import note_melee
from bot.engine.pools import spend_attack
from bot.engine.scene import Scene
from bot.engine.stages import manoeuvre, stage
from bot.model.creature import Condition
from bot.rules.common.weapons import attack_named
from bot.rules.third.manoeuvres.at_weapons import AtWeapon, attack_roll, take_aim, weapon_of
from bot.rules.third.manoeuvres.opening import STEP_ONE, end, feat, is_stopped, open_with
from bot.rules.third.opposed import later_attack, wins
from bot.rules.third.provoking import provocation

_PROVOKES = provocation("disarm", "goes for what {foe} holds", STEP_ONE)
_DISARMING_WEAPONS = {"chain": 2, "flail": 2, "nunchaku": 2, "ranseur": 2, "whip": 2, "sai": 4}


@manoeuvre("disarm", "3.5", has_odds=True)
def disarm(scene: Scene, attempt: AtWeapon) -> None:
    """In place of a melee attack.

    1. The defender may take an attack of opportunity. If that deals damage, you fail.

    2. You make opposed attack rolls: +4 with a two-handed weapon, -4 with a light or natural one or none, and +4 a
    size step for the larger. A flail, chain, nunchaku, ranseur or whip adds 2, and a sai 4. The defender has -4 if
    the item is no melee weapon.

    3. Win, and the item falls, or is yours if you were unarmed. Lose, and a defender with a melee weapon may try to
    disarm you.

    Improved Disarm adds 4, and the defender gets neither the attack of opportunity nor the counter.
    """
    attempt, actor = take_aim(scene, attempt, "disarms"), scene[attempt.actor]
    if "spiked gauntlet" in attempt.item.lower():
        scene.forbid("A spiked gauntlet cannot be knocked loose.")
    spend_attack(scene, actor)
    open_with(scene, attempt, _PROVOKES, feat(actor, "Improved Disarm"), _bind)


@stage("3.5.disarm.bind")
def _bind(scene: Scene, attempt: AtWeapon) -> None:
    if is_stopped(scene, attempt, by_damage=True):
        return
    actor, target = scene[attempt.actor], scene[attempt.target]
    weapon, held = weapon_of(actor, attempt.attack), attack_named(target, attempt.item)
    is_fencing = bool(held and held.melee)
    note_melee(scene, actor, target)
    scene.step("Step 2: opposed attack rolls")
    mine = attempt.aided(attack_roll(scene, actor, target, weapon))
    mine.modifiers += later_attack(scene, actor)
    mine.add(4, feat(actor, "Improved Disarm"))
    mine.add(max(_DISARMING_WEAPONS.get(word, 0) for word in weapon.name.lower().split()), "disarming weapon")
    theirs = attack_roll(scene, target, actor, weapon_of(target, attempt.item), attempt.two_hands)
    theirs.add(0 if is_fencing else -4, "no melee weapon")
    is_bare = "natural" in weapon.properties
    if scene.rules.helplessness(target) or wins(scene, mine, theirs):
        scene.decided("Success")
        inflict(scene, target, Condition("disarmed", attempt.item))
        fate = f"{actor} now holds it" if is_bare else "it falls at its feet"
        end(scene, attempt, f"{target} loses its {attempt.item}, and {fate}.", won=True)
        return
    scene.decided("Failure")
    can_counter = is_fencing and not (is_bare or feat(actor, "Improved Disarm") or incapacity(scene, target))
    choices = {"counter": "Counter", "hold": "Hold"} if can_counter else {"hold": "Hold"}
    scene.ask(_counter, attempt, target.id, "counter", f"Does {target} try to disarm {actor}?", choices, "counter")


@stage("3.5.disarm.counter")
def _counter(scene: Scene, attempt: AtWeapon) -> None:
    actor, target, result = scene[attempt.actor], scene[attempt.target], ""
    if attempt.answer == "counter":
        scene.step("Step 3: the counter")
        theirs = attack_roll(scene, target, actor, weapon_of(target, attempt.item), attempt.two_hands)
        theirs.add(4, feat(target, "Improved Disarm"))
        result = f"{actor} keeps its {attempt.attack} too."
        if wins(scene, theirs, attack_roll(scene, actor, target, weapon_of(actor, attempt.attack))):
            inflict(scene, actor, Condition("disarmed", attempt.attack))
            result = f"The counter wins, and {actor} drops its {attempt.attack}."
    end(scene, attempt, f"{target} keeps its {attempt.item}.", result, won=False)
