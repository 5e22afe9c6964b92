"""The attack roll, the critical hit and the damage."""

from bot.engine.checks import Check, Rolled
from bot.engine.ruleset import AttackRoll, Harm
from bot.engine.scene import Scene
from bot.model.narration import strong
from bot.rules.common.strike import against
from bot.rules.third.conditions import armour_changes, attack_penalties, sees, weakness


def aim(scene: Scene, swing: AttackRoll) -> None:
    attacker = swing.check.who
    if swing.ranged and attacker.has("prone") and "crossbow" not in swing.attack.properties:
        scene.forbid(f"{attacker} is prone, and can shoot only a crossbow.")
    swing.check.modifiers += attack_penalties(swing)
    if not swing.ranged:
        swing.check.add(4, scene.rules.helplessness(swing.target) and "target helpless")
    elif swing.gap and swing.attack.range:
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
    scene.say(f"{strong('Hit' if hit else 'Miss')}{natural or against(scene, target, ac, changes)}.")
    if not hit or _is_foiled(scene, swing):
        return False
    if threatens and not target.immune_to("critical hits"):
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
    if sees(attacker, swing.target):
        return False
    foiled = scene.test(lambda rolled: bool(rolled.total <= 50), Check(attacker, "striking blind", sides=100))
    scene.say("At 50 or less, the blow finds nothing." if foiled else "Over 50: the hit stands.")
    return foiled


def damage(scene: Scene, swing: AttackRoll) -> list[Harm]:
    """Only the weapon's own damage is multiplied."""
    attacker, (own, *extra) = swing.check.who, swing.attack.damage
    penalties = [(-2, "sickened")] * bool(attacker.has("sickened"))
    penalties += weakness(attacker, "str") if swing.attack.melee or "thrown" in swing.attack.properties else []
    rolls = [scene.dice.roll(own.dice) for _ in range(swing.multiplier)]
    total = sum(roll.total + sum(amount for amount, _ in penalties) for roll in rolls)
    terms = "".join(f" {amount:+} {cause}" for amount, cause in penalties)
    weapon = Harm(max(1, total), own.type, " + ".join(roll.text + terms for roll in rolls))
    return [weapon, *(Harm((roll := scene.dice.roll(part.dice)).total, part.type, roll.text) for part in extra)]
