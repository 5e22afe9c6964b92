"""How attacks, damage and dying work in 3.5."""

from collections.abc import Sequence

from bot.engine.checks import Check, Rolled
from bot.engine.conditions import lift
from bot.engine.creature import Creature
from bot.engine.narration import strong
from bot.engine.ruleset import Harm, Ruleset, Swing
from bot.engine.scene import Scene
from bot.engine.stats import ABILITIES, Stats
from bot.rules.common.checks import ability_of, plain_check
from bot.rules.common.initiative import ByCreature
from bot.rules.common.strike import against
from bot.rules.third import dying
from bot.rules.third.conditions import armour_changes, attack_penalties, roll_penalties, weakness
from bot.rules.third.opportunity import OPPORTUNITY
from bot.rules.third.vocabulary import VOCABULARY


class Third(Ruleset):
    """An opposed check that ties goes to the higher modifier, and is rolled again if those are equal too.

    On an attack a natural 1 misses and a natural 20 hits. A hit in the weapon's threat range is critical if a second
    roll also hits. Multiplied damage is rolled that many times with its modifiers, two doublings make a tripling, and
    a hit deals at least 1. A creature has one attack of opportunity a round, and none while flat-footed before its
    first turn; Combat Reflexes lifts the second limit and adds its Dexterity bonus to the first.

    At 0 hit points a creature is disabled, from -1 to -9 dying, and at -10 dead. As its turn starts, a dying creature
    becomes stable on 10 or less on a d100, and otherwise loses 1 hit point. Any healing makes it stable.
    """

    words = VOCABULARY
    initiative = ByCreature()
    opportunity = OPPORTUNITY.key
    examples = tuple(
        Stats(
            name=f"AC {ac}, {(score - 10) // 2:+} to checks", max_hp=999, ac=ac, scores=dict.fromkeys(ABILITIES, score)
        )
        for ac, score in ((13, 10), (17, 16), (22, 22))
    )
    diagonals_alternate = True
    provokes_within_reach = True
    action_stoppers = ("turned", "nauseated", "panicked", "pinned")
    routine_name = "Full attack"
    action_name = "standard action"

    def lets_through(self, mover: Creature, other: Creature) -> bool:
        return super().lets_through(mover, other) or abs(mover.sizes_above(other)) >= 3

    def provoking(self, scene: Scene, mover: Creature, way: Sequence[str], *, disengage: bool) -> Sequence[str]:
        is_five_foot_step = len(way) == 2 and not scene.since_its_turn(mover, "feet")
        return way[1:] if disengage or is_five_foot_step else way

    def check(self, scene: Scene, creature: Creature, name: str) -> Check:
        check, ability = plain_check(self.words, creature, name), ability_of(self.words, name)
        check.label += " save" * (name in self.words.saves)
        check.modifiers += weakness(creature, ability)
        if name == "initiative":
            check.add(-4, creature.has("deafened"))
            return check
        check.modifiers += roll_penalties(creature)
        if name in self.words.skills and ability in ("str", "dex"):
            check.add(-4, creature.has("blinded"))
        if name == "reflex":
            check.add(-1, creature.has("slowed"))
        return check

    def save_holds(self, natural: int, total: int, dc: int) -> bool:
        return natural == 20 or (natural > 1 and total >= dc)

    def before_attack(self, scene: Scene, attacker: Creature) -> None:
        if scene.this_turn(attacker, "charge"):
            scene.forbid(f"A charge takes the whole turn: {attacker} can neither move nor attack again.")

    def before_moving(self, scene: Scene, mover: Creature) -> None:
        if not (mover.mount and "ride-by attack" in mover.traits):
            self.before_attack(scene, mover)
        if scene.this_turn(mover, "repulsed"):
            scene.forbid(f"A failed overrun has ended the movement of {mover} this turn.")

    def after_attack(self, scene: Scene, attacker: Creature) -> None:
        dying.strain(scene, attacker)

    def aim(self, scene: Scene, swing: Swing) -> None:
        if swing.ranged and swing.check.who.has("prone") and "crossbow" not in swing.attack.properties:
            scene.forbid(f"{swing.check.who} is prone, and can shoot only a crossbow.")
        swing.check.modifiers += attack_penalties(swing)
        if not swing.ranged:
            swing.check.add(4, self.helplessness(swing.target) and "target helpless")
        elif swing.gap and swing.attack.range:
            swing.check.add(-2 * ((swing.gap - 1) // swing.attack.range), "range")

    def hits(self, scene: Scene, swing: Swing) -> bool:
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

    def damage(self, scene: Scene, swing: Swing) -> list[Harm]:
        attacker, (own, *extra) = swing.check.who, swing.attack.damage
        penalties = [(-2, "sickened")] * bool(attacker.has("sickened"))
        penalties += weakness(attacker, "str") if swing.attack.melee else []
        rolls = [scene.dice.roll(own.dice) for _ in range(swing.multiplier)]
        total = sum(roll.total + sum(amount for amount, _ in penalties) for roll in rolls)
        terms = "".join(f" {amount:+} {cause}" for amount, cause in penalties)
        weapon = Harm(max(1, total), own.type, " + ".join(roll.text + terms for roll in rolls))
        return [weapon, *(Harm((roll := scene.dice.roll(part.dice)).total, part.type, roll.text) for part in extra)]

    def vulnerable(self, amount: int) -> int:
        return amount * 3 // 2

    def lose_hit_points(self, scene: Scene, creature: Creature, amount: int, *, critical: bool) -> None:
        dying.lose(scene, creature, amount)

    def set_hit_points(self, scene: Scene, creature: Creature, hp: int) -> None:
        dying.set_to(scene, creature, hp, is_stable=hp > creature.hp)

    def on_turn(self, scene: Scene, creature: Creature) -> None:
        if creature.has("dying"):
            dying.cling_to_life(scene, creature)

    def on_condition(self, scene: Scene, creature: Creature, name: str) -> None:
        if name == "stable" and creature.has("dying"):
            dying.set_to(scene, creature, creature.hp, is_stable=True)
        if self.incapacity(creature):
            lift(scene, creature, "concentrating", "set")

    def concentration(self, creature: Creature, damage: int) -> str:
        if not creature.has("concentrating"):
            return ""
        return f"{creature} needs a Concentration check, {strong(f'DC {10 + damage}')} plus the spell's level."

    def morale_exemption(self, creature: Creature) -> str:
        return "is immune to fear" if creature.immune_to("frightened") or "fearless" in creature.traits else ""


def _is_foiled(scene: Scene, swing: Swing) -> bool:
    """An attacker who cannot see its target misses half the time."""
    attacker = swing.check.who
    if "blindsight" in attacker.traits or not (attacker.has("blinded") or swing.target.has("invisible")):
        return False
    foiled = scene.test(lambda rolled: bool(rolled.total <= 50), Check(attacker, "striking blind", sides=100))
    scene.say("At 50 or less, the blow finds nothing." if foiled else "Over 50: the hit stands.")
    return foiled
