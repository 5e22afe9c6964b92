"""What conditions add to or take from a roll or an armour class."""

from bot.engine.ruleset import AttackRoll
from bot.engine.scene import Scene
from bot.model.creature import Creature

Changes = list[tuple[int, str]]


def _each(creature: Creature, amounts: dict[str, int]) -> Changes:
    return [(amounts[name], name) for name in creature.all_of(*amounts)]


def is_flat_footed(scene: Scene, creature: Creature) -> bool:
    return bool((scene.fight.clock.round and not creature.turn_began) or creature.has("flat-footed"))


def weakness(creature: Creature, ability: str) -> Changes:
    """What lowers the modifier of Strength or Dexterity itself."""
    if ability not in ("str", "dex"):
        return []
    tired = _each(creature, {"exhausted": -3}) or _each(creature, {"fatigued": -1})
    return tired + (_each(creature, {"entangled": -2}) if ability == "dex" else [])


def roll_penalties(creature: Creature) -> Changes:
    """On attacks, saves and checks alike. The degrees of fear do not add up."""
    return _each(creature, {"shaken": -2, "frightened": -2, "panicked": -2})[:1] + _each(creature, {"sickened": -2})


def sees(watcher: Creature, other: Creature) -> bool:
    return "blindsight" in watcher.traits or not (watcher.has("blinded") or other.has("invisible"))


def _is_unseen(swing: AttackRoll) -> bool:
    """Invisibility is no help against one who is blind already, or needs no eyes."""
    return not (sees(swing.target, swing.check.who) or swing.target.has("blinded"))


def attack_penalties(swing: AttackRoll) -> Changes:
    attacker = swing.check.who
    own = {"dazzled": -1, "entangled": -2, "slowed": -1} | ({} if swing.ranged else {"prone": -4})
    changes = _each(attacker, own) + roll_penalties(attacker) + weakness(attacker, "dex" if swing.ranged else "str")
    return changes + [(2, "invisible")] * _is_unseen(swing)


def armour_changes(scene: Scene, swing: AttackRoll) -> Changes:
    target = swing.target
    amounts = {"blinded": -2, "cowering": -2, "stunned": -2, "slowed": -1}
    changes = _each(target, amounts | ({"prone": 4} if swing.ranged else {"prone": -4, "pinned": -4}))
    if swing.at_charger or target.has("charging"):
        changes.append((-2, "charging"))
    if "touch" in swing.attack.properties:
        changes.append((target.bonuses.get("touch ac", 10 + target.modifier("dex")) - target.ac, "touch"))
    return changes + _dexterity_lost(scene, swing)


def _dexterity_lost(scene: Scene, swing: AttackRoll) -> Changes:
    """A cause is listed even when it comes to nothing, so that the list says nothing of a secret Dexterity."""
    target = swing.target
    dexterity, weakened = target.modifier("dex"), weakness(target, "dex")
    if still := scene.rules.helplessness(target) or target.has("pinned"):
        return [(-5 - dexterity, f"Dexterity 0 ({still})")]
    off_guard = (
        target.has("blinded", "cowering", "stunned", "grappling")
        or "flat-footed" * is_flat_footed(scene, target)
        or "attacker unseen" * _is_unseen(swing)
    )
    if not off_guard:
        return weakened
    left = max(0, dexterity + sum(amount for amount, _ in weakened))
    return [*weakened, (-left, f"no Dexterity ({off_guard})")]
