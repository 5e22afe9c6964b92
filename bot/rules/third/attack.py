"""The attack roll, the miss chance, the critical hit and the damage."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.checks import Check, Rolled
from bot.engine.features import is_immune
from bot.engine.modifiers import modifiers_for
from bot.engine.ruleset import AttackRoll, Harm, Part
from bot.engine.scene import Scene
from bot.engine.sight import can_see
from bot.engine.situation import Facts, Situation
from bot.model.abilities import Attack
from bot.model.creature import Creature
from bot.model.narration import strong
from bot.rules.common.amounts import parts_of
from bot.rules.common.strike import against
from bot.rules.third.conditions import armour_changes, changes_for
from bot.rules.third.position import flanked_with, is_in_melee

COUP_DE_GRACE = "coup de grace"
NO_ATTACK_ROLL = "no attack roll"  # so Power Attack, which cost nothing, adds nothing
UNSEEN_CHANCE = 50
# Weapons that deal more than one type of damage, by the last word of the name.
_ALSO = {
    "bite": ("bludgeoning", "piercing", "slashing"),
    **dict.fromkeys(("claw", "talon", "rake", "foreclaw", "dagger", "halberd", "scythe"), ("piercing", "slashing")),
    "morningstar": ("bludgeoning", "piercing"),
}


def aim(scene: Scene, swing: AttackRoll) -> None:
    attacker = swing.check.who
    if not swing.ranged:
        swing.check.add(2, flanked_with(scene, attacker, swing.target))
        return
    if swing.gap and swing.attack.range:
        swing.check.add(-2 * ((swing.gap - 1) // swing.attack.range), "range")
    if "precise shot" not in attacker.traits and is_in_melee(scene, attacker, swing.target):
        swing.check.add(-4, "into a melee")


def connects(scene: Scene, swing: AttackRoll) -> tuple[bool, bool, int]:
    """Whether it hits, whether it threatens a critical hit, and the AC that it was against."""
    target, changes = swing.target, armour_changes(scene, swing)
    ac = target.ac + sum(amount for amount, _ in changes)

    def judge(rolled: Rolled) -> tuple[bool, bool, str]:
        natural = f" (natural {rolled.natural})" if rolled.natural in (1, 20) else ""
        return _lands(rolled, ac), rolled.natural >= min(20, swing.attack.threat), natural

    hit, threatens, natural = scene.test(judge, swing.check)
    if scene.last_roll and not natural:
        swing.margin = scene.last_roll.total - ac
    scene.say_verdict(f"{strong('Hit' if hit else 'Miss')}{natural or against(scene, target, ac, changes)}.")
    if hit and _is_foiled(scene, swing):
        hit, swing.margin = False, None
    return hit, threatens, ac


def _lands(rolled: Rolled, ac: int) -> bool:
    return rolled.natural == 20 or (rolled.natural > 1 and rolled.total >= ac)


def hits(scene: Scene, swing: AttackRoll) -> bool:
    attacker, target = swing.check.who, swing.target
    if "swarm" in attacker.tags and swing.attack.name == "swarm":
        scene.say(f"{attacker} swarms over {target}, and needs no roll.")
        return True
    if COUP_DE_GRACE in swing.facts.tags:
        scene.say(f"{strong('Critical hit')}, with no roll.")
        swing.critical = True
    else:
        if swing.ranged and target.has("grappling"):
            scene.note(f"{target} is grappling: the GM rolls for which of the grapplers a missile strikes.")
        hit, threatens, ac = connects(scene, swing)
        if not hit:
            return False
        if threatens and not is_immune(scene, target, "critical hits"):
            scene.say("It threatens a critical hit, which a second roll must confirm.")
            swing.critical = scene.test(lambda rolled: _lands(rolled, ac), swing.check)
            scene.say(f"{strong('Critical hit')}." if swing.critical else "Not confirmed: an ordinary hit.")
    if swing.critical:
        causes = " and ".join(filter(None, (swing.multiplied_by, "a critical hit")))
        swing.multiply(swing.multiplier + swing.attack.multiplier - 1, causes)
    return True


def miss_chance(scene: Scene, attacker: Creature, target: Creature) -> int:
    """In hundredths. Several do not add up."""
    if not can_see(scene, attacker, target):
        return UNSEEN_CHANCE
    if "blindsight" in attacker.traits:
        return 0
    return max((each.amount for each in modifiers_for(scene, target, ("miss chance",), attacker)), default=0)


def _is_foiled(scene: Scene, swing: AttackRoll) -> bool:
    attacker = swing.check.who
    if not (chance := miss_chance(scene, attacker, swing.target)):
        return False
    check = Check(
        attacker, "the miss chance" if can_see(scene, attacker, swing.target) else "striking blind", sides=100
    )
    foiled = scene.test(lambda rolled: bool(rolled.total <= chance), check)
    if foiled and "blind-fight" in attacker.traits and not swing.ranged:
        scene.say("Blind-Fight allows a second roll.")
        foiled = scene.test(lambda rolled: bool(rolled.total <= chance), check)
    scene.say(f"At {chance} or less, the blow finds nothing." if foiled else f"Over {chance}: the hit stands.")
    return foiled


def qualities_of(attacker: Creature, attack: Attack) -> tuple[str, ...]:
    """Its properties, and the other types of damage that the weapon counts as."""
    also = _ALSO.get(attack.name.lower().partition(" (")[0].rpartition(" ")[2], ())
    is_usual = attack.damage and attack.damage[0].type in also
    subdues = attack.melee and attacker.has("subduing")
    return (*attack.properties, *(also if is_usual else ()), *(("nonlethal",) if subdues else ()))


def damage(scene: Scene, swing: AttackRoll, parts: Sequence[Part], bonuses: Sequence[tuple[int, str]]) -> list[Harm]:
    """Only the weapon's own damage is multiplied."""
    if "touch" in swing.attack.properties:  # it is no weapon's damage, so damage reduction does not stop it
        parts = [replace(part, type="") if part.type == "physical" else part for part in parts]
    own, *extra = parts
    if "two-handed" in swing.attack.properties and swing.attack.melee and (more := _with_two_hands(scene, swing)):
        bonuses = [*bonuses, (more, "two hands")]
    rolls = [scene.dice.roll(own.dice) for _ in range(swing.multiplier)]
    total = sum(roll.total + sum(amount for amount, _ in bonuses) for roll in rolls)
    terms = "".join(f" {amount:+} {cause}" for amount, cause in bonuses)
    weapon = Harm(max(1, total), own.type, " + ".join(roll.text + terms for roll in rolls))
    return [weapon, *(part.rolled(scene.dice.roll(part.dice)) for part in extra)]


def _with_two_hands(scene: Scene, swing: AttackRoll) -> int:
    """The weapon's damage holds half as much again of its Strength, so a change to Strength changes that half too."""
    usual = swing.check.who.modifier("str")
    now = usual + sum(amount for amount, _ in changes_for(scene, swing.check.who, "str"))
    return max(0, now) // 2 - max(0, usual) // 2


def plain_damage(scene: Scene, attacker: Creature, target: Creature, weapon: Attack, *tags: str) -> list[Harm]:
    """A weapon's damage where there is no blow to land, as in a grapple or a sunder."""
    facts = Facts(attack=weapon, tags=tags)
    swing = AttackRoll(Check(attacker, ""), target, weapon, facts)
    parts = [
        replace(p, type=p.type or "physical")
        for p in parts_of(weapon.damage, Situation(scene, attacker, target, facts))
    ]
    counted = modifiers_for(scene, attacker, scene.rules.damage_selectors(swing), target, facts)
    return damage(scene, swing, parts, [(each.amount, each.cause) for each in counted if each.amount]) if parts else []
