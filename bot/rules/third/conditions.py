"""What is left of a creature's Dexterity, and so of its armour class."""

from bot.engine.features import has_trait
from bot.engine.modifiers import modifiers_for
from bot.engine.ruleset import AttackRoll
from bot.engine.scene import Scene
from bot.engine.sight import can_see
from bot.model.creature import Creature
from bot.rules.third.figures import touch_ac
from bot.rules.third.position import has_cover

Changes = list[tuple[int, str]]


def is_flat_footed(scene: Scene, creature: Creature) -> bool:
    return bool((scene.fight.clock.round and not creature.turn_began) or creature.has("flat-footed"))


def changes_for(scene: Scene, creature: Creature, *selectors: str) -> Changes:
    return [(each.amount, each.cause) for each in modifiers_for(scene, creature, selectors) if each.amount]


def with_no_dexterity(creature: Creature, cause: str) -> Changes:
    """For one who cannot move at all."""
    return [(-5 - creature.modifier("dex"), f"Dexterity 0 ({cause})")]


def armour_changes(scene: Scene, swing: AttackRoll) -> Changes:
    target, changes = swing.target, [*swing.armour]
    if swing.at_charger or target.has("charging"):
        changes.append((-2, "charging"))
    if "touch" in swing.attack.properties:
        changes.append((touch_ac(target) - target.ac, "touch"))
    if not target.has("in cover") and has_cover(scene, swing.check.who, target, ranged=swing.ranged):
        changes.append((4, "cover"))
    return changes + _dexterity_lost(scene, swing)


def off_guard(scene: Scene, target: Creature, attacker: Creature, *, ranged: bool) -> str:
    """Why it has no Dexterity bonus to AC against this attacker, or an empty string."""
    if cause := has_trait(scene, target, "no Dexterity to AC") or scene.rules.helplessness(target):
        return cause
    if target.has("pinned") or (target.has("grappling") and not target.has_from("grappling", attacker)):
        return target.has("pinned") or "grappling"
    if target.has_from("feinted", attacker) and not ranged:
        return "feinted"
    if has_trait(scene, target, "uncanny dodge"):
        return ""
    if is_flat_footed(scene, target):
        return "flat-footed"
    if "blind-fight" in target.traits and not ranged:
        return ""
    return "" if can_see(scene, target, attacker) else "attacker unseen"


def _dexterity_lost(scene: Scene, swing: AttackRoll) -> Changes:
    """A cause is listed even when it comes to nothing, so that the list says nothing of a secret Dexterity."""
    target = swing.target
    if still := scene.rules.helplessness(target) or target.has("pinned"):
        return with_no_dexterity(target, still)
    weakened = changes_for(scene, target, "dex")
    if not (cause := off_guard(scene, target, swing.check.who, ranged=swing.ranged)):
        return weakened
    left = max(0, target.modifier("dex") + sum(amount for amount, _ in weakened))
    return [*weakened, (-left, f"no Dexterity ({cause})")]
