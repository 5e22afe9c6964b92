"""What overbearing and grappling share: fending off, the unarmed attack roll, and their damage."""

from bot.engine.checks import Check
from bot.engine.features import has_trait, is_immune
from bot.engine.modifiers import add_to_check, modifiers_for, speed_of
from bot.engine.nearness import near, note_melee
from bot.engine.ruleset import Harm
from bot.engine.scene import Scene
from bot.engine.sight import can_see
from bot.engine.stages import Attempt
from bot.model.abilities import Attack
from bot.model.creature import Creature
from bot.model.narration import secret, strong
from bot.rules.common.harm import hurt
from bot.rules.common.strike import Blow, aim, armour_from_features
from bot.rules.common.weapons import can_strike
from bot.rules.first.defences import figure
from bot.rules.first.dying import bruise
from bot.rules.first.tables import dexterity_bonus, row, score_of, strength_bonuses

UNARMOURED = 10
_BY_SIZE = {"small": -2, "medium": 0, "large": 2, "huge": 6, "gargantuan": 10, "colossal": 10}
_TINY = -4
_BY_DEXTERITY = {0: 0, 15: 1, 19: 2}
_BY_TARGETS_ARMOUR = {0: 7, 1: 5, 4: 4, 6: 2, 9: 0}
_PILING_ON = 2


def size_modifier(creature: Creature) -> int:
    return _BY_SIZE.get(creature.size, _TINY)


def has_many_legs(creature: Creature) -> bool:
    """A dwarf is stable on two."""
    is_two_legged = "dwarf" in creature.tags or not all("natural" in one.properties for one in creature.attacks)
    return "quadruped" in creature.traits or (
        "stable" in creature.traits and bool(creature.attacks) and not is_two_legged
    )


def require_seizable(scene: Scene, target: Creature, condition: str) -> None:
    if has_many_legs(target):
        scene.forbid(f"{target} has too many legs to be {condition}.")
    elif has_trait(scene, target, f"cannot be {condition}") or is_immune(scene, target, condition):
        scene.forbid(f"{target} cannot be {condition}.")


def _held_weapon(creature: Creature) -> Attack | None:
    held = (one for one in creature.attacks if one.melee and "natural" not in one.properties)
    return next((one for one in held if not creature.dropped(one)), None)


def armour_of(scene: Scene, creature: Creature) -> int:
    """The AC of what it wears. A monster with no weapon in hand is taken to wear nothing."""
    if "armour" in creature.bonuses:
        return creature.bonuses["armour"]
    if worn := figure(scene, creature, "armour worn"):
        return UNARMOURED - worn
    wears_it = creature.player or creature.classes or _held_weapon(creature)
    if not wears_it or has_trait(scene, creature, "unarmoured"):
        return UNARMOURED
    return min(UNARMOURED, creature.ac + dexterity_bonus(creature))


def is_wrestling(scene: Scene, creature: Creature) -> bool:
    """In a hold of /grapple, on either end. Only those holds have a level."""
    held = (scene.fight.creatures.get(c.source) for c in creature.conditions if c.name == "holding")
    holds_one = any(c.level and c.source == creature.id for other in held if other for c in other.conditions)
    return holds_one or bool(creature.level_of("grappled"))


def _fends_off(scene: Scene, actor: Creature, target: Creature) -> bool:
    allies = (c for c in near(scene, target) if c.side == target.side and c.id != actor.id and not c.hidden)
    for guard in (target, *allies):
        weapon = _held_weapon(guard)
        is_hampered = guard.has("prone") or is_wrestling(scene, guard) or not can_see(scene, guard, actor)
        if weapon is None or is_hampered or not can_strike(scene, guard):
            continue
        scene.step("Fending off")
        swing = aim(scene, Blow(actor=guard.id, target=actor.id, attack=weapon))
        swing.armour = armour_from_features(scene, actor, guard, swing.facts)
        if scene.rules.hits(scene, swing):
            scene.finish(False, f"{guard} keeps {actor} at bay, and deals no damage.")
            return True
    return False


def _pace(scene: Scene, creature: Creature) -> int:
    return 2 * min(5, speed_of(scene, creature) // 30)


def gets_hold(scene: Scene, attempt: Attempt) -> bool:
    """Rolls the fending off and the unarmed attack. If either stops it, this ends the card."""
    actor, target = scene[attempt.actor], scene[attempt.target]
    if not is_wrestling(scene, actor) and _fends_off(scene, actor, target):
        return False
    check = Check(actor, "unarmed attack")
    needed = 2 + 2 * (UNARMOURED - max(0, armour_of(scene, actor)))
    if is_wrestling(scene, target) and not is_wrestling(scene, actor):
        needed = _PILING_ON
    else:
        own = row(_BY_DEXTERITY, score_of(actor, "dex")) + _pace(scene, actor)
        check.add(own, "speed and Dexterity")
        needed += _pace(scene, target) - row(_BY_TARGETS_ARMOUR, armour_of(scene, target))
        add_to_check(scene, check, actor, modifiers_for(scene, actor, ("attack",), target))
        add_to_check(scene, check, target, modifiers_for(scene, target, ("attacked",), actor), "target ")
    scene.step("The unarmed attack")
    is_hit: bool = scene.test(lambda rolled: rolled.natural > 1 and rolled.total >= needed, attempt.aided(check))
    sums = f": both armours and the target's speed make it need {needed}"
    is_secret = scene.fight.is_secret(actor) or scene.fight.is_secret(target)
    scene.say_verdict(f"{strong('Hit' if is_hit else 'Miss')}{secret(sums) if is_secret else sums}.")
    note_melee(scene, actor, target)
    if not is_hit:
        scene.finish(False, f"{actor} cannot get a grip on {target}.")
    return is_hit


def batter(scene: Scene, actor: Creature, target: Creature, damage: int, real: int) -> None:
    """The rest of the damage, with Strength's bonus, is temporary."""
    taken = hurt(scene, target, [Harm(real, "bludgeoning")], source=actor.id).amount if real else 0
    temporary = bruise(scene, target, damage - real + strength_bonuses(score_of(actor, "str"))[1])
    scene.say(f"{target} takes {strong(f'{taken} real and {temporary} temporary damage')}.")
