"""How conditions, attacks and damage work in 5e."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.checks import Check, Rolled
from bot.engine.features import has_trait, incapacity, is_immune
from bot.engine.modifiers import modifiers_for
from bot.engine.nearness import near
from bot.engine.ruleset import AttackRoll, Harm, Part, Ruleset, example_foe
from bot.engine.scene import Scene
from bot.engine.sight import can_see
from bot.engine.situation import NO_FACTS, Facts
from bot.engine.stages import Attempt
from bot.engine.triggers import Run
from bot.model.abilities import Action, Attack, Feature
from bot.model.battlemap import FEET
from bot.model.casting import Casting
from bot.model.creature import Condition, Creature
from bot.model.narration import strong
from bot.model.stats import Stats, proficiency
from bot.model.terms import Damage, Pool
from bot.rules.common.initiative import ByCreature
from bot.rules.common.spells.repertoire import reaction_spells
from bot.rules.common.strike import against
from bot.rules.fifth import dying, falling_off
from bot.rules.fifth.basic_actions import BASIC_ACTIONS
from bot.rules.fifth.classes.arms import UNARMED
from bot.rules.fifth.classes.build import build_of
from bot.rules.fifth.classes.casting import class_castings, slots
from bot.rules.fifth.classes.rolls import aim_with_features, check_with_training, weapon_damage
from bot.rules.fifth.condition_table import better, worse
from bot.rules.fifth.conditions import follow_from
from bot.rules.fifth.grapple import escape_by_contest
from bot.rules.fifth.opportunity import OPPORTUNITY
from bot.rules.fifth.vocabulary import VOCABULARY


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
    basic_actions: Sequence[Action] = BASIC_ACTIONS
    escape_checks = ("athletics", "acrobatics")
    has_advantage = True
    counts_slots = True
    evades_while_helpless = True
    strikes_without_actions = True
    has_reckless_charge = True
    creatures_are_difficult = True
    mounting_takes_half_speed = True
    squeezing = Feature("squeezing", modifiers=(worse("attack", "dex save"), better("attacked")))

    def granted(self, creature: Creature) -> tuple[Feature, ...]:
        features = self._from_build(creature)
        if reactions := reaction_spells(self, creature):
            names = {feature.name for feature in features}
            return (*features, *(spell for spell in reactions if spell.name not in names))
        return features

    def _from_build(self, creature: Creature) -> tuple[Feature, ...]:
        if not (creature.classes or creature.traits):
            return ()
        build = build_of(creature, self.words.key)
        if not (build.passing_features and creature.conditions):
            return build.features
        return (*build.features, *(feature for during, feature in build.passing_features if creature.has(during)))

    def slots(self, stats: Stats) -> tuple[Pool, ...]:
        return slots(stats, self.words.key)

    def castings(self, stats: Stats) -> tuple[Casting, ...]:
        return stats.casting + class_castings(stats, self.words.key) if stats.classes or stats.traits else stats.casting

    def lets_through(self, mover: Creature, other: Creature) -> bool:
        is_nimble = mover.sizes_above(other) < 0 and "nimble" in build_of(mover, self.words.key).traits
        return mover.side == other.side or is_nimble or abs(mover.sizes_above(other)) >= 2

    def check(
        self, scene: Scene, creature: Creature, name: str, other: Creature | None = None, facts: Facts = NO_FACTS
    ) -> Check:
        return check_with_training(scene, creature, name, other, facts)

    def escape_grapple(self, scene: Scene, run: Run, hold: Condition) -> None:
        escape_by_contest(scene, run, hold)

    def unarmed_strike(self, creature: Creature) -> Attack:
        strength = creature.modifier("str")
        damage = Damage(str(max(0, 1 + strength)), "bludgeoning")
        return Attack(UNARMED, strength + proficiency(creature.level), (damage,), ("natural",))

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
        attacker = swing.check.who
        aim_with_features(scene, swing)
        if swing.ranged and attacker.at and swing.gap is not None:
            if 0 < swing.attack.range < swing.gap:
                swing.check.disadvantages.append("long range")
            foes = (c for c in near(scene, attacker) if c.side != attacker.side and not (c.hidden or c.down))
            if any(not incapacity(scene, foe) and can_see(scene, foe, attacker) for foe in foes):
                swing.check.disadvantages.append("a foe within 5 ft")

    def hits(self, scene: Scene, swing: AttackRoll) -> bool:
        attacker, target = swing.check.who, swing.target
        ac = target.ac + sum(amount for amount, _ in swing.armour)
        keener = modifiers_for(scene, attacker, ("threat",), target, swing.facts)
        threat = min(20, swing.attack.threat, 20 + sum(each.amount for each in keener))

        def judge(rolled: Rolled) -> str:
            if rolled.natural == 1:
                return "natural 1"
            return "critical" if rolled.natural >= threat else "hit" if rolled.total >= ac else "miss"

        verdict, rolled = scene.test(judge, swing.check), scene.last_roll
        hit, is_plain = verdict in ("hit", "critical"), verdict in ("hit", "miss")
        swing.margin = rolled.total - ac if rolled and is_plain else None
        helpless = _is_close(swing) and target.conditions and has_trait(scene, target, "close hits are critical")
        swing.critical = hit and bool(not is_plain or helpless) and not is_immune(scene, target, "critical hits")
        natural = f"natural {rolled.natural}" if rolled else ""
        if swing.critical:
            scene.say(f"{strong('Critical hit')} ({helpless or natural}): the damage dice are rolled twice.")
        else:
            why = against(scene, target, ac, swing.armour) if is_plain else f" ({natural})"
            scene.say_verdict(f"{strong('Hit' if hit else 'Miss')}{why}.")
        return hit

    def damage(
        self, scene: Scene, swing: AttackRoll, parts: Sequence[Part], bonuses: Sequence[tuple[int, str]]
    ) -> list[Harm]:
        harms = [weapon_damage(scene, swing, parts[0])]
        harms += [part.rolled(scene.dice.roll(part.dice, twice_the_dice=swing.critical)) for part in parts[1:]]
        for amount, cause in bonuses:
            harms[0] = harms[0].plus(amount, cause)
        return [replace(harm, amount=harm.amount * swing.multiplier) for harm in harms]

    def lose_hit_points(self, scene: Scene, creature: Creature, amount: int, facts: Facts) -> None:
        dying.lose(scene, creature, amount, critical=facts.critical)

    def set_hit_points(self, scene: Scene, creature: Creature, hp: int) -> None:
        dying.set_to(scene, creature, hp)

    def slay(self, scene: Scene, creature: Creature) -> None:
        dying.die(scene, creature)

    def on_turn(self, scene: Scene, creature: Creature) -> None:
        if dying.is_dying(creature):
            dying.death_save(scene, dying.DeathSave(actor=creature.id))

    def on_condition(self, scene: Scene, creature: Creature, name: str) -> None:
        follow_from(scene, creature, name)
        if name == "prone":
            falling_off.after_knockdown(scene, scene[creature.id])

    def on_push(self, scene: Scene, creature: Creature) -> None:
        falling_off.after_push(scene, creature)

    def morale_exemption(self, scene: Scene, creature: Creature) -> str:
        is_fearless = any(is_immune(scene, creature, fear) for fear in ("frightened", "turned"))
        return "is immune to fear" if is_fearless or "fearless" in creature.traits else ""


def _is_close(swing: AttackRoll) -> bool:
    return not swing.ranged if swing.gap is None else swing.gap <= FEET
