"""How attacks, damage and dying work in 1e."""

from collections.abc import Sequence

from bot.engine.checks import Check
from bot.engine.features import is_immune
from bot.engine.ruleset import AttackRoll, Harm, Part, Ruleset
from bot.engine.scene import Scene
from bot.engine.situation import NO_FACTS, Facts
from bot.model.creature import Creature
from bot.model.narration import secret, strong
from bot.model.stats import Stats
from bot.rules.common.basic_actions import EVERYONES
from bot.rules.common.checks import label_of, plain_check, with_features
from bot.rules.common.strike import against
from bot.rules.first import dying
from bot.rules.first.initiative import BySide
from bot.rules.first.reactions import FLEEING, has_spent_its_attack
from bot.rules.first.tables import dexterity_bonus, needed_to_hit, thac0
from bot.rules.first.vocabulary import SAVES_TO_MEET, VOCABULARY


class First(Ruleset):
    """Each round every side rolls a d6, the party first; the higher acts first, and tied sides share a turn.

    AC descends. A hit needs the d20 and bonuses to meet THAC0 less the target's AC; where that is over 20, it needs 5
    less, but never under 20. There are no automatic hits, misses or criticals. Unless stated, a player's THAC0 is 21
    less its level, and a monster's goes by Hit Dice. Prone, stunned and helpless targets are hit at +4, and lose their
    Dexterity bonus. A blow at a target that cannot be seen is at -4.

    A stated save against breath, death, paralysis, petrification, poison, spells or wands is the number to meet on a
    d20. A save by an ability is a d20 plus its bonus, against a DC.

    At 0 hit points a GM's creature dies. A player's is unconscious and loses 1 hit point as each round ends, until it
    is healed or made stable, and dies at -10.
    """

    words = VOCABULARY
    initiative = BySide()
    opportunity = FLEEING.key
    examples = tuple(
        Stats(name=f"AC {ac}, {hd} Hit Dice", max_hp=999, ac=ac, level=hd) for ac, hd in ((7, 2), (4, 5), (1, 9))
    )
    basic_actions = EVERYONES
    routine_name = "Routine"

    def check(
        self, scene: Scene, creature: Creature, name: str, other: Creature | None = None, facts: Facts = NO_FACTS
    ) -> Check:
        check = Check(creature, label_of(name)) if name in SAVES_TO_MEET else plain_check(self.words, creature, name)
        return with_features(scene, check, name, other, facts)

    def to_meet(self, creature: Creature, save: str) -> int | None:
        return creature.bonuses.get(save) if save in SAVES_TO_MEET else None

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
        if swing.ranged and swing.gap and swing.attack.range and not swing.at_charger:  # then it picks its moment
            swing.check.add(-2 * ((swing.gap - 1) // swing.attack.range), "range")

    def hits(self, scene: Scene, swing: AttackRoll) -> bool:
        attacker, target = swing.check.who, swing.target
        dexterity, changes = dexterity_bonus(target), [(-amount, cause) for amount, cause in swing.armour]
        if swing.at_charger or target.has("charging"):
            changes.append((dexterity or 1, "charging"))
        elif off_guard := _off_guard(scene, target):
            changes.append((dexterity, f"no Dexterity ({off_guard})"))
        ac = target.ac + sum(amount for amount, _ in changes)
        needed = needed_to_hit(thac0(attacker), ac)
        hit = scene.test(lambda rolled: bool(rolled.total >= needed), swing.check)
        swing.margin = scene.last_roll.total - needed if scene.last_roll else None
        sums = f": THAC0 {thac0(attacker)} needs {needed}"
        if scene.fight.is_secret(attacker) or scene.fight.is_secret(target):
            sums = secret(sums)
        scene.say(f"{strong('Hit' if hit else 'Miss')}{against(scene, target, ac, changes)}{sums}.")
        return hit

    def damage(
        self, scene: Scene, swing: AttackRoll, parts: Sequence[Part], bonuses: Sequence[tuple[int, str]]
    ) -> list[Harm]:
        own, *extra = ((part, scene.dice.roll(part.dice)) for part in parts)
        weapon = own[0].rolled(own[1]._replace(total=own[1].total + own[1].on_dice * (swing.multiplier - 1)))
        for amount, cause in bonuses:
            weapon = weapon.plus(amount, cause)
        return [weapon._replace(amount=max(1, weapon.amount)), *(part.rolled(roll) for part, roll in extra)]

    def lose_hit_points(self, scene: Scene, creature: Creature, amount: int, facts: Facts) -> None:
        dying.set_to(scene, creature, creature.hp - amount, is_stable=False)

    def set_hit_points(self, scene: Scene, creature: Creature, hp: int) -> None:
        dying.set_to(scene, creature, hp, is_stable=hp > creature.hp)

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
