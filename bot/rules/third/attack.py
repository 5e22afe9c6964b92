"""The attack roll, the critical hit and the damage."""

from collections.abc import Sequence

from bot.engine.checks import Check, Rolled
from bot.engine.features import is_immune
from bot.engine.ruleset import AttackRoll, Harm, Part
from bot.engine.scene import Scene
from bot.engine.sight import can_see
from bot.model.narration import strong
from bot.rules.common.strike import against
from bot.rules.third.conditions import armour_changes


def aim(scene: Scene, swing: AttackRoll) -> None:
    if swing.ranged and swing.gap and swing.attack.range:
        swing.check.add(-2 * ((swing.gap - 1) // swing.attack.range), "range")


def hits(scene: Scene, swing: AttackRoll) -> bool:
    target, changes = swing.target, armour_changes(scene, swing)
    ac = target.ac + sum(amount for amount, _ in changes)

    def lands(rolled: Rolled) -> bool:
        return rolled.natural == 20 or (rolled.natural > 1 and rolled.total >= ac)

    def judge(rolled: Rolled) -> tuple[bool, bool, str]:
        natural = f" (natural {rolled.natural})" if rolled.natural in (1, 20) else ""
        return lands(rolled), rolled.natural >= min(20, swing.attack.threat), natural

    hit, threatens, natural = scene.test(judge, swing.check)
    if scene.last_roll and not natural:
        swing.margin = scene.last_roll.total - ac
    scene.say(f"{strong('Hit' if hit else 'Miss')}{natural or against(scene, target, ac, changes)}.")
    if not hit:
        return False
    if _is_foiled(scene, swing):
        swing.margin = None
        return False
    if threatens and not is_immune(scene, target, "critical hits"):
        scene.say("It threatens a critical hit, which a second roll must confirm.")
        swing.critical = scene.test(lands, swing.check)
        scene.say(f"{strong('Critical hit')}." if swing.critical else "Not confirmed: an ordinary hit.")
    if swing.critical:
        causes = " and ".join(filter(None, (swing.multiplied_by, "a critical hit")))
        swing.multiply(swing.multiplier + swing.attack.multiplier - 1, causes)
    return True


def _is_foiled(scene: Scene, swing: AttackRoll) -> bool:
    """An attacker who cannot see its target misses half the time."""
    attacker = swing.check.who
    if can_see(scene, attacker, swing.target):
        return False
    foiled = scene.test(lambda rolled: bool(rolled.total <= 50), Check(attacker, "striking blind", sides=100))
    scene.say("At 50 or less, the blow finds nothing." if foiled else "Over 50: the hit stands.")
    return foiled


def damage(scene: Scene, swing: AttackRoll, parts: Sequence[Part], bonuses: Sequence[tuple[int, str]]) -> list[Harm]:
    """Only the weapon's own damage is multiplied."""
    own, *extra = parts
    rolls = [scene.dice.roll(own.dice) for _ in range(swing.multiplier)]
    total = sum(roll.total + sum(amount for amount, _ in bonuses) for roll in rolls)
    terms = "".join(f" {amount:+} {cause}" for amount, cause in bonuses)
    weapon = Harm(max(1, total), own.type, " + ".join(roll.text + terms for roll in rolls))
    return [weapon, *(part.rolled(scene.dice.roll(part.dice)) for part in extra)]
