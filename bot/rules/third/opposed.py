"""Opposed checks, and the touch attack that often comes before one."""

from msgspec.structs import replace

from bot.engine.checks import Check, Rolled
from bot.engine.nearness import note_melee
from bot.engine.scene import Scene
from bot.model.abilities import Attack
from bot.model.creature import Creature
from bot.model.narration import secret
from bot.model.stats import ABILITIES
from bot.rules.common.strike import Blow, aim, armour_from_features
from bot.rules.third.attack import connects
from bot.rules.third.conditions import changes_for
from bot.rules.third.figures import attacks_a_round, bulk


def opposed_check(scene: Scene, creature: Creature, *abilities: str) -> Check:
    """The better of the abilities, with size. Which is better is one of a creature's secrets."""
    checks = [Check(creature, ABILITIES[a], creature.modifier(a), changes_for(scene, creature, a)) for a in abilities]
    check = max(checks, key=lambda check: check.modifier)
    if len(checks) > 1 and scene.fight.is_secret(creature):
        check.label = secret(check.label, "Strength or Dexterity")
        check.modifiers = [(amount, secret(cause)) for amount, cause in check.modifiers]
    check.add(bulk(creature), "size")
    return check


def pushing(scene: Scene, creature: Creature) -> Check:
    check = opposed_check(scene, creature, "str")
    check.modifiers += changes_for(scene, creature, "check")
    return check


def standing_firm(scene: Scene, creature: Creature, *abilities: str) -> Check:
    check = opposed_check(scene, creature, *abilities)
    if cause := scene.rules.helplessness(creature):  # as if the score were 0
        check = Check(creature, check.label, -5)
        check.label += f" ({cause})"
        check.add(bulk(creature), "size")
    elif "stable" in creature.traits or "quadruped" in creature.traits:
        check.add(4, "stability")
    check.modifiers += changes_for(scene, creature, "check")
    return check


def beats(mine: Rolled, theirs: Rolled) -> bool | None:
    """Of equal totals, the one with the lower die has the higher modifier, a typed bonus included."""
    lead = (mine.total - theirs.total) or (theirs.natural - mine.natural)
    return lead > 0 if lead else None


def wins(scene: Scene, starter: Check, *opponents: Check) -> bool:
    """One roll must beat them all. They roll in turn until one holds, so that /odds can weigh any number of them."""
    if len(opponents) == 1:
        return scene.test(beats, starter, *opponents)
    natural, total = scene.test(lambda rolled: (rolled.natural, rolled.total), starter)
    mine = replace(starter.showing(natural), total=total)
    for opponent in opponents:
        verdict = scene.test(lambda theirs: (beats(mine, theirs),), opponent)[0]
        if verdict is None:
            scene.say("A dead heat: both roll again.")
        if not (wins(scene, starter, opponent) if verdict is None else verdict):
            return False
    return True


def later_attack(scene: Scene, creature: Creature) -> tuple[tuple[int, str], ...]:
    """The penalty for the second and later attacks that its base attack allows. This one is already counted."""
    earlier = scene.since_its_turn(creature, "attacks") - 1
    return ((-5 * earlier, "later attack"),) if 0 < earlier < attacks_a_round(creature) else ()


def touches(scene: Scene, attacker: Creature, target: Creature, weapon: Attack) -> bool:
    """A melee touch attack that deals no damage."""
    touch = replace(weapon, name="touch attack", properties=(*weapon.properties, "touch"))
    swing = aim(scene, Blow(actor=attacker.id, target=target.id, attack=touch, modifiers=later_attack(scene, attacker)))
    swing.armour = armour_from_features(scene, target, attacker, swing.facts)
    note_melee(scene, attacker, target)
    return connects(scene, swing)[0]
