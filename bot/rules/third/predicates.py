"""What 3.5 content can ask with `when`. Each docstring words one for /lookup."""

from bot.engine.features import action_named, has_trait, is_immune
from bot.engine.sight import can_see
from bot.engine.situation import Situation, predicate
from bot.rules.common.volley import Volley
from bot.rules.third import attack, wounds
from bot.rules.third.conditions import off_guard
from bot.rules.third.content.kinds import UNLIVING
from bot.rules.third.figures import base_attack
from bot.rules.third.position import flanked_with


@predicate("on guard")
def _on_guard(now: Situation) -> bool:
    """It has its Dexterity bonus to AC."""
    return not off_guard(now.scene, now.user, now.target, ranged=now.facts.ranged)


@predicate("target on guard")
def _target_on_guard(now: Situation) -> bool:
    """The target has its Dexterity bonus to AC."""
    return not off_guard(now.scene, now.target, now.user, ranged=now.facts.ranged)


@predicate("catches off guard")
def _catches_off_guard(now: Situation) -> bool:
    """A target with vitals, in plain sight within 30 ft, is flanked or has lost its Dexterity bonus to AC."""
    scene, user, target, facts = now.scene, now.user, now.target, now.facts
    is_too_far = facts.ranged and (facts.gap or 0) > 30
    if is_too_far or is_immune(scene, target, "critical hits") or attack.miss_chance(scene, user, target):
        return False
    flanking = "" if facts.ranged else flanked_with(scene, user, target)
    now.detail = flanking or off_guard(scene, target, user, ranged=facts.ranged)
    return bool(now.detail and facts.attack and facts.attack.damage)


@predicate("states")
def _states(now: Situation, total: str) -> bool:
    """Its {} is stated on its sheet."""
    return total in now.user.bonuses


@predicate("base attack at least")
def _base_attack_at_least(now: Situation, least: int) -> bool:
    """Its base attack is at least +{}."""
    return base_attack(now.user) >= least


@predicate("mapped within")
def _mapped_within(now: Situation, feet: int) -> bool:
    """The map puts the target within {} ft."""
    return now.facts.gap is not None and now.facts.gap <= feet


@predicate("target larger by at most")
def _target_larger_by_at_most(now: Situation, sizes: int) -> bool:
    """The target's size, less its own, is at most {}."""
    return now.target.sizes_above(now.owner) <= sizes


@predicate("target lives")
def _target_lives(now: Situation) -> bool:
    """The target is a living creature."""
    return not has_trait(now.scene, now.target, UNLIVING)


@predicate("target flies")
def _target_flies(now: Situation) -> bool:
    """The other creature is airborne."""
    return now.target.flies


@predicate("target has fewer dice")
def _target_has_fewer_dice(now: Situation) -> bool:
    """The target has fewer Hit Dice than it has."""
    return now.target.level < now.owner.level


@predicate("target dice at most")
def _target_dice_at_most(now: Situation, most: int) -> bool:
    """The target has {} Hit Dice or fewer."""
    return now.target.level <= most


@predicate("target has from owner")
def _target_has_from_owner(now: Situation, name: str) -> bool:
    """The target is already {}."""
    return now.target.has_from(name, now.owner)


@predicate("sees its source")
def _sees_its_source(now: Situation) -> bool:
    """It can see whoever this comes from."""
    return not (now.owner.hidden or now.user.has("blinded")) and can_see(now.scene, now.user, now.owner)


@predicate("target is kin")
def _target_is_kin(now: Situation) -> bool:
    """The target is one of its own kind."""
    one, other = (creature.name.rstrip(" 0123456789") for creature in (now.owner, now.target))
    return one == other


@predicate("last blow")
def _last_blow(now: Situation) -> bool:
    """It has no more attacks to make."""
    volley = now.scene.pending(Volley)
    return volley is None or not volley.blows or now.target.down


@predicate("blow tells")
def _blow_tells(now: Situation) -> bool:
    """The blow wounds, or needs only to touch."""
    weapon = now.facts.attack
    return bool(now.facts.damage) or weapon is None or not weapon.damage or "touch" in weapon.properties


@predicate("hurt by an area")
def _hurt_by_an_area(now: Situation) -> bool:
    """The damage is from an area."""
    action, _ = action_named(now.scene, now.target, now.facts.name)
    return bool(action and action.aim.is_area and now.facts.damage > 1)


@predicate("hurt by command")
def _hurt_by_command(now: Situation) -> bool:
    """The damage was typed in."""
    return not (now.facts.name or now.facts.attack or now.target.id != now.user.id)


@predicate("blow is lethal")
def _blow_is_lethal(now: Situation) -> bool:
    """The damage is lethal."""
    weapon = now.facts.attack
    if weapon is None:
        return False
    dealt = {part.type: 1 for part in weapon.damage}
    return wounds.nonlethal_part(now.scene, now.target, dealt, attack.qualities_of(now.user, weapon)) < len(dealt)
