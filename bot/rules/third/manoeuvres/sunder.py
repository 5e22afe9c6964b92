"""The sunder."""

import re

from bot.engine.conditions import inflict
from bot.engine.endings import end_conditions
from bot.engine.nearness import note_melee
from bot.engine.pools import spend_attack
from bot.engine.ruleset import Harm
from bot.engine.scene import Scene
from bot.engine.stages import manoeuvre, stage
from bot.errors import Refusal
from bot.model.creature import Condition, Creature
from bot.model.narration import strong
from bot.model.terms import enchantment
from bot.rules.common.weapons import attack_named
from bot.rules.third.attack import plain_damage, qualities_of
from bot.rules.third.figures import bulk
from bot.rules.third.manoeuvres.at_weapons import AtWeapon, attack_roll, take_aim, weapon_of
from bot.rules.third.manoeuvres.opening import STEP_ONE, end, feat, is_stopped, open_with
from bot.rules.third.opposed import later_attack, wins
from bot.rules.third.provoking import provocation

_PROVOKES = provocation("sunder", "hacks at what {foe} holds", STEP_ONE)
_BLADE = re.compile(r"sword|dagger|rapier|scimitar|falchion|kukri|sickle|kama|knife|blade")
_METAL_HAFT = re.compile(r"mace|chain|gauntlet")
# Hardness and hit points. Of shields, the first whose words are all in the name.
_SHIELDS = {
    "buckler": (10, 5),
    "tower": (5, 20),
    "light steel": (10, 10),
    "light": (5, 7),
    "wood": (5, 15),
    "": (10, 20),
}


def toughness(owner: Creature, item: str) -> tuple[int, int]:
    """The item's hardness and hit points."""
    name, weapon = item.lower(), attack_named(owner, item)
    properties = weapon.properties if weapon else ()
    heft = 0 if "light" in properties else 2 if "two-handed" in properties else 1
    if "shield" in name or "buckler" in name:
        hardness, hp = next(found for words, found in _SHIELDS.items() if all(w in name for w in words.split()))
    elif "ranged" in properties:
        hardness, hp = 5, 5
    elif _METAL_HAFT.search(name):
        hardness, hp = 10, 20 if heft else 10
    else:
        hardness, hp = 10 if _BLADE.search(name) else 5, (2, 5, 10)[heft]
    plus = enchantment(name)
    hardness = 20 if "adamantine" in properties else hardness
    return hardness + 2 * plus, max(1, int(hp * 2 ** (bulk(owner) // 4))) + 10 * plus


@manoeuvre("sunder", "3.5", has_odds=True)
def sunder(scene: Scene, attempt: AtWeapon) -> None:
    """In place of a melee attack with a slashing or bludgeoning weapon, against a weapon or a shield.

    1. The defender may take an attack of opportunity.

    2. You make opposed attack rolls: +4 with a two-handed weapon, -4 with a light or natural one, and +4 a size step
    for the larger.

    3. Win, and the item takes your damage, less its hardness. Fracas keeps count, and at 0 hit points the item is
    destroyed. An item that is no known weapon or shield counts as a one-handed hafted weapon.

    Improved Sunder adds 4, and the defender gets no attack of opportunity.
    """
    attempt, actor = take_aim(scene, attempt, "sunders the gear of"), scene[attempt.actor]
    weapon = weapon_of(actor, attempt.attack)
    if not weapon.damage:
        raise Refusal(f"{weapon.name} deals no damage, so it cannot sunder.")
    kinds = {*(part.type for part in weapon.damage[:1]), *qualities_of(actor, weapon)}
    if not kinds & {"slashing", "bludgeoning", ""}:
        scene.forbid(f"A sunder takes a slashing or bludgeoning weapon, and {weapon.name} is neither.")
    spend_attack(scene, actor)
    open_with(scene, attempt, _PROVOKES, feat(actor, "Improved Sunder"), _hack)


@stage("3.5.sunder.hack")
def _hack(scene: Scene, attempt: AtWeapon) -> None:
    if is_stopped(scene, attempt):
        return
    actor, target, item = scene[attempt.actor], scene[attempt.target], attempt.item
    weapon = weapon_of(actor, attempt.attack)
    note_melee(scene, actor, target)
    scene.step("Step 2: opposed attack rolls")
    mine = attempt.aided(attack_roll(scene, actor, target, weapon))
    mine.modifiers += later_attack(scene, actor)
    mine.add(4, feat(actor, "Improved Sunder"))
    theirs = attack_roll(scene, target, actor, weapon_of(target, item), attempt.two_hands)
    if not (scene.rules.helplessness(target) or wins(scene, mine, theirs)):
        end(scene, attempt, f"{target} turns the blow aside.", won=False)
        return
    scene.decided("Success")
    harm = next(iter(plain_damage(scene, actor, target, weapon)), Harm(0, "", "none"))
    hardness, hp = toughness(target, item)
    hardness = 0 if "adamantine" in weapon.properties and hardness < 20 else hardness
    dealt = max(0, harm.amount - hardness)
    rolled = scene.fight.number(actor, f" ({harm.dice})")
    scene.step("Step 3: the damage", f"{harm.amount}{rolled} against hardness {hardness} leaves {strong(dealt)}.")
    earlier = [c for c in target.conditions if (c.name, c.item) == ("damaged", item)]
    left = hp - dealt - sum(condition.level for condition in earlier)
    if left > 0:
        if dealt:
            inflict(scene, target, Condition("damaged", item, level=dealt))
        end(scene, attempt, f"The {item} of {target} has {left} of {hp} hit points left.", won=True)
        return
    end_conditions(scene, target, earlier)
    for name in ("sundered", "disarmed"):
        inflict(scene, target, Condition(name, item))
    end(scene, attempt, f"The {item} of {target} is destroyed.", won=True)
