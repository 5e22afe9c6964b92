"""How attacks, damage and dying work in 1e."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.checks import Check
from bot.engine.features import is_immune
from bot.engine.ruleset import AttackRoll, Harm, Part, Ruleset
from bot.engine.scene import Scene
from bot.engine.situation import NO_FACTS, Facts
from bot.engine.triggers import Run
from bot.model.abilities import Attack, Feature
from bot.model.creature import Condition, Creature
from bot.model.narration import secret, strong
from bot.model.stats import Stats
from bot.rules.common.basic_actions import EVERYONES
from bot.rules.common.checks import label_of, plain_check, with_features
from bot.rules.common.strike import against
from bot.rules.first import defences, dying, grants, grapple, missiles, tables
from bot.rules.first.initiative import BySide
from bot.rules.first.reactions import FLEEING, has_spent_its_attack
from bot.rules.first.tables import SAVE_COLUMNS, dexterity_bonus, needed_to_hit, thac0
from bot.rules.first.unarmed import UNARMOURED, is_wrestling
from bot.rules.first.vocabulary import VOCABULARY

_DAGGER = 1  # foot


class First(Ruleset):
    """Each round every side rolls a d6, the party first; the higher acts first, and tied sides share a turn.

    AC descends. A hit needs the d20 and bonuses to meet THAC0 less the target's AC; where that is over 20, it needs 5
    less, but never under 20. There are no automatic hits, misses or criticals. Unless stated, THAC0 goes by class or
    Hit Dice; a player with no class fights as a fighter. Prone, stunned and helpless targets are hit at +4, and lose
    their Dexterity bonus. A blow at a target that cannot be seen is at -4, and a missile at -2 for each range step past
    the first.

    A save against breath, death, paralysis, petrification, poison, spells or wands must meet a number on a d20: the
    stated one, or else that of the class or Hit Dice. A save by an ability is a d20 plus its bonus, against a DC. A 1
    always fails.

    At 0 hit points a GM's creature dies. A player's is unconscious and loses 1 hit point as each round ends, until it
    is healed or made stable, and dies at -10.
    """

    words = VOCABULARY
    initiative = BySide()
    opportunity = FLEEING.key
    examples = tuple(
        Stats(name=f"AC {ac}, {hd} Hit Dice", max_hp=999, ac=ac, level=hd) for ac, hd in ((7, 2), (4, 5), (1, 9))
    )
    basic_actions = (*EVERYONES, grapple.KEEP_HOLD)
    unrun_features = grants.UNRUN
    routine_name = "Routine"
    standing_takes = "its action"

    def check(
        self, scene: Scene, creature: Creature, name: str, other: Creature | None = None, facts: Facts = NO_FACTS
    ) -> Check:
        check = Check(creature, label_of(name)) if name in SAVE_COLUMNS else plain_check(self.words, creature, name)
        return with_features(scene, check, name, other, facts)

    def to_meet(self, creature: Creature, save: str) -> int | None:
        return tables.save_number(creature, save) if save in SAVE_COLUMNS else None

    def save_holds(self, natural: int, total: int, dc: int) -> bool:
        return natural > 1 and total >= dc

    def granted(self, creature: Creature) -> tuple[Feature, ...]:
        return grants.granted(creature)

    def resists_magic(self, scene: Scene, run: Run, target: Creature) -> bool:
        return defences.resists_magic(scene, run, target)

    def escape_grapple(self, scene: Scene, run: Run, hold: Condition) -> None:
        grapple.escape(scene, run, hold)

    def attacks_allowed(self, scene: Scene, creature: Creature) -> int:
        """Three attacks in two rounds give the second in the odd rounds."""
        levels = tables.class_levels(creature).items()
        steps = max((sum(level >= at for at in tables.CLASSES[name].more_attacks) for name, level in levels), default=0)
        blows = 1 + (steps + scene.fight.clock.round % 2) // 2
        return max(len(creature.routine), scene.since_its_turn(creature, "rate of fire") or blows)

    def qualities_of(self, scene: Scene, attacker: Creature, attack: Attack) -> tuple[str, ...]:
        return (*attack.properties, "magical") if defences.plus_of(attacker, attack) else attack.properties

    def before_striking(self, scene: Scene, attacker: Creature, target: Creature, weapon: Attack) -> None:
        if "natural" not in weapon.properties and (weapon.length or 0) > _DAGGER and is_wrestling(scene, attacker):
            scene.forbid(f"{attacker} is in a grapple, where {weapon.name} is too long. A dagger or a fist will do.")

    def with_range(self, weapon: Attack) -> Attack:
        return missiles.with_range(weapon)

    def before_shooting(self, scene: Scene, attacker: Creature, weapon: Attack) -> None:
        if is_wrestling(scene, attacker):
            scene.forbid(f"{attacker} is in a grapple, and can neither shoot nor throw.")
        missiles.ready_to_shoot(scene, attacker, weapon)

    def before_attack(self, scene: Scene, attacker: Creature) -> None:
        if scene.this_round(attacker, "charged"):
            scene.forbid(f"{attacker} has charged, and can neither move nor attack again this round.")
        if has_spent_its_attack(scene, attacker):
            scene.forbid(f"{attacker} spent its attack for this round on a charger, and has no multi-attack.")
        if scene.this_round(attacker, "shot"):
            scene.note(f"{attacker} has shot at a charger this round: whether it has time for more is the GM's call.")

    def before_moving(self, scene: Scene, mover: Creature) -> None:
        if scene.this_round(mover, "charged") and not mover.mount:
            self.before_attack(scene, mover)

    def aim(self, scene: Scene, swing: AttackRoll) -> None:
        swing.check.add(_lost_strength(swing)[0], "weakened")
        step = self.with_range(swing.attack).range if swing.ranged else 0
        if step and swing.gap and not swing.at_charger:  # then it picks its moment
            swing.check.add(-2 * ((swing.gap - 1) // step), "range")

    def hits(self, scene: Scene, swing: AttackRoll) -> bool:
        attacker, target = swing.check.who, swing.target
        dexterity, changes = dexterity_bonus(target), [(-amount, cause) for amount, cause in swing.armour]
        if swing.at_charger or target.has("charging"):
            changes.append((dexterity or 1, "charging"))
        elif off_guard := _off_guard(scene, target):
            changes.append((dexterity, f"no Dexterity ({off_guard})"))
        elif target.has("numbed"):
            changes.append((dexterity - tables.armour_from(tables.score_of(target, "dex")), "numbed"))
        if attacker.has_from("swallowed", target):
            changes = [(UNARMOURED - target.ac, "from inside")]
        if swing.ranged:
            missiles.count_shot(scene, attacker, swing.attack)
        ac = target.ac + sum(amount for amount, _ in changes)
        needed = needed_to_hit(thac0(attacker), ac)
        hit = scene.test(lambda rolled: bool(rolled.total >= needed), swing.check)
        swing.margin = scene.last_roll.total - needed if scene.last_roll else None
        sums = f": THAC0 {thac0(attacker)} needs {needed}"
        if scene.fight.is_secret(attacker) or scene.fight.is_secret(target):
            sums = secret(sums)
        scene.say_verdict(f"{strong('Hit' if hit else 'Miss')}{against(scene, target, ac, changes)}{sums}.")
        return hit

    def damage(
        self, scene: Scene, swing: AttackRoll, parts: Sequence[Part], bonuses: Sequence[tuple[int, str]]
    ) -> list[Harm]:
        own, *extra = ((part, scene.dice.roll(part.dice)) for part in parts)
        weapon = own[0].rolled(replace(own[1], total=own[1].total + own[1].on_dice * (swing.multiplier - 1)))
        for amount, cause in (*bonuses, (_lost_strength(swing)[1], "weakened")):
            weapon = weapon.plus(amount, cause)
        weapon = defences.blunted(scene, swing, replace(weapon, amount=max(1, weapon.amount)))
        return [weapon, *(part.rolled(roll) for part, roll in extra)]

    def lose_hit_points(self, scene: Scene, creature: Creature, amount: int, facts: Facts) -> None:
        dying.wound(scene, creature, amount, facts)

    def set_hit_points(self, scene: Scene, creature: Creature, hp: int) -> None:
        most = max(1, creature.hp, creature.max_hp - dying.share_of_levels(creature, creature.level_of("drained")))
        dying.set_to(scene, creature, min(hp, most), is_stable=hp > creature.hp)

    def slay(self, scene: Scene, creature: Creature) -> None:
        dying.set_to(scene, creature, min(creature.hp, dying.DEAD_AT), is_stable=False)

    def concentration(self, creature: Creature, damage: int) -> str:
        return f"{creature} was casting, and the spell is spoiled." if creature.has("casting") else ""

    def morale_exemption(self, scene: Scene, creature: Creature) -> str:
        if creature.player:
            return "is a player character"
        if "fearless" in creature.traits or is_immune(scene, creature, "frightened"):
            return "is fearless"
        if gone := creature.has("fleeing", "surrendered"):
            return "is already fleeing" if gone == "fleeing" else "has already surrendered"
        return "has held twice, so fights to the end" if creature.morale_holds >= 2 else ""


def _off_guard(scene: Scene, target: Creature) -> str:
    return target.has("prone", "stunned") or scene.rules.helplessness(target)


def _lost_strength(swing: AttackRoll) -> tuple[int, int]:
    """What a loss of Strength takes from the roll and the damage, beyond what the attack already counts."""
    attacker = swing.check.who
    if not (attacker.has("weakened") and swing.attack.melee):
        return 0, 0
    hit, damage = tables.strength_bonuses(attacker.scores.get("str", 10))
    hit_now, damage_now = tables.strength_bonuses(tables.score_of(attacker, "str"))
    return hit_now - hit, damage_now - damage
