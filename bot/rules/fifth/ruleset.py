"""How conditions, attacks and damage work in 5e."""

from bot.engine.checks import Check, Rolled
from bot.engine.placing import map_ground
from bot.engine.ruleset import AttackRoll, Harm, Ruleset, example_foe
from bot.engine.scene import Scene
from bot.engine.stages import Attempt
from bot.model.battlemap import FEET
from bot.model.creature import Condition, Creature
from bot.model.narration import strong
from bot.rules.common.checks import plain_check
from bot.rules.common.initiative import ByCreature
from bot.rules.common.strike import against
from bot.rules.fifth import dying
from bot.rules.fifth.conditions import exhaustion, follow_from
from bot.rules.fifth.opportunity import OPPORTUNITY
from bot.rules.fifth.vocabulary import VOCABULARY

_DEFENCELESS = ("paralyzed", "petrified", "stunned", "unconscious")


class Fifth(Ruleset):
    """Any advantage and any disadvantage cancel to one d20. A tied contest is lost by whoever started it.

    A natural 20 on an attack is a critical hit, which rolls the damage dice twice, and a natural 1 misses; on any
    other roll they are only numbers. Doubling comes next, then resistance (half, rounded down), then vulnerability.
    A creature has one reaction, which comes back as its turn starts.

    At 0 hit points a GM's creature dies. A player's falls unconscious and rolls a death save as each of its turns
    starts: 10 or more succeeds, a 1 counts as two failures, and a 20 brings it round. Three successes make it stable
    and three failures kill it. Damage at 0 is a failure, or two from a critical hit, and damage beyond 0 that reaches
    its maximum kills outright.
    """

    words = VOCABULARY
    initiative = ByCreature()
    opportunity = OPPORTUNITY.key
    examples = (example_foe(ac=12, score=10), example_foe(ac=15, score=16), example_foe(ac=18, score=22))
    has_advantage = True
    has_reckless_charge = True
    creatures_are_difficult = True

    def pace(self, condition: Condition) -> float:
        if condition.name == "exhaustion":
            return 0 if condition.level >= 5 else 0.5 if condition.level >= 2 else 1
        return super().pace(condition)

    def lets_through(self, mover: Creature, other: Creature) -> bool:
        return mover.side == other.side or abs(mover.sizes_above(other)) >= 2

    def check(self, scene: Scene, creature: Creature, name: str) -> Check:
        check = plain_check(self.words, creature, name)
        if not creature.conditions or name == "initiative":
            return check
        if name not in self.words.saves:
            check.disadvantages += creature.all_of("poisoned", "frightened") + exhaustion(creature, 1)
            return check
        check.disadvantages += exhaustion(creature, 3)
        if name == "dex save":
            check.advantages += creature.all_of("dodging")
            check.disadvantages += creature.all_of("restrained")
        if name in ("str save", "dex save"):
            check.doomed = creature.has(*_DEFENCELESS)
        return check

    def special_save(self, scene: Scene, attempt: Attempt, name: str) -> bool:
        if is_death_save := name in ("death", "death save"):
            dying.save_by_hand(scene, attempt)
        return is_death_save

    def before_attack(self, scene: Scene, attacker: Creature) -> None:
        if scene.this_turn(attacker, "charge"):
            scene.forbid(f"{attacker} has charged, and can neither move nor attack again this turn.")

    def before_moving(self, scene: Scene, mover: Creature) -> None:
        self.before_attack(scene, mover)

    def aim(self, scene: Scene, swing: AttackRoll) -> None:
        check, attacker, target = swing.check, swing.check.who, swing.target
        if attacker.conditions:
            check.advantages += attacker.all_of("invisible")
            check.advantages += ["clinging"] * attacker.has_from("clinging", target)
            check.disadvantages += attacker.all_of("blinded", "frightened", "poisoned", "prone", "restrained")
            check.disadvantages += exhaustion(attacker, 3)
        if target.conditions:
            check.advantages += [f"target {name}" for name in target.all_of("blinded", "restrained", *_DEFENCELESS)]
            check.disadvantages += [f"target {name}" for name in target.all_of("invisible", "dodging")]
            if target.has("prone"):
                check.lean(1 if _is_close(swing) else -1, "target prone", "target prone, from afar")
        if swing.ranged and attacker.at and swing.gap is not None:
            if 0 < swing.attack.range < swing.gap:
                check.disadvantages.append("long range")
            beside = map_ground(scene).facing(attacker, [attacker.at], FEET)
            if any(not (self.incapacity(scene[foe]) or scene[foe].has("blinded")) for foe in beside):
                check.disadvantages.append("a foe within 5 ft")

    def hits(self, scene: Scene, swing: AttackRoll) -> bool:
        target = swing.target

        def judge(rolled: Rolled) -> str:
            if rolled.natural in (1, 20):
                return f"natural {rolled.natural}"
            return "hit" if rolled.total >= target.ac else "miss"

        verdict = scene.test(judge, swing.check)
        hit = verdict in ("hit", "natural 20")
        helpless = _is_close(swing) and target.has("paralyzed", "unconscious")
        swing.critical = hit and bool(verdict == "natural 20" or helpless) and not target.immune_to("critical hits")
        if swing.critical:
            scene.say(f"{strong('Critical hit')} ({helpless or verdict}): the damage dice are rolled twice.")
        else:
            why = against(scene, target, target.ac) if verdict in ("hit", "miss") else f" ({verdict})"
            scene.say(f"{strong('Hit' if hit else 'Miss')}{why}.")
        return hit

    def damage(self, scene: Scene, swing: AttackRoll) -> list[Harm]:
        rolls = ((scene.dice.roll(part.dice, twice_the_dice=swing.critical), part.type) for part in swing.attack.damage)
        return [Harm(roll.total * swing.multiplier, kind, roll.text) for roll, kind in rolls]

    def resists_all(self, creature: Creature) -> bool:
        return bool(creature.has("petrified"))

    def shields(self, creature: Creature, harm: str) -> bool:
        return harm in ("poison", "poisoned") and bool(creature.has("petrified"))

    def lose_hit_points(self, scene: Scene, creature: Creature, amount: int, *, critical: bool) -> None:
        dying.lose(scene, creature, amount, critical=critical)

    def set_hit_points(self, scene: Scene, creature: Creature, hp: int) -> None:
        dying.set_to(scene, creature, hp)

    def on_turn(self, scene: Scene, creature: Creature) -> None:
        if dying.is_dying(creature):
            dying.death_save(scene, dying.death_check(creature))

    def on_condition(self, scene: Scene, creature: Creature, name: str) -> None:
        follow_from(scene, creature, name)

    def concentration(self, creature: Creature, damage: int) -> str:
        if not creature.has("concentrating"):
            return ""
        return f"{creature} is concentrating: it needs a Constitution save, {strong(f'DC {max(10, damage // 2)}')}."

    def morale_exemption(self, creature: Creature) -> str:
        is_fearless = creature.immune_to("frightened") or creature.immune_to("turned") or "fearless" in creature.traits
        return "is immune to fear" * is_fearless


def _is_close(swing: AttackRoll) -> bool:
    return not swing.ranged if swing.gap is None else swing.gap <= FEET
