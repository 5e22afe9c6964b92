"""The answers of 3.5 to what shared rules ask."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from bot.engine.checks import Check
from bot.engine.endings import lift
from bot.engine.features import is_immune
from bot.engine.ruleset import AttackRoll, Harm, Part, Ruleset, example_foe
from bot.engine.scene import Scene
from bot.engine.situation import NO_FACTS, Facts
from bot.engine.triggers import Run
from bot.model.abilities import Attack, Call, Feature, If
from bot.model.battlemap import Square
from bot.model.creature import Condition, Creature
from bot.model.narration import strong
from bot.model.terms import Modifier
from bot.rules.common.basic_actions import EVERYONES, STAND_UP
from bot.rules.common.checks import plain_check, with_features
from bot.rules.common.initiative import ByCreature
from bot.rules.third import attack, dying, figures, full_attack, limits, monstrous, wounds
from bot.rules.third.attack import qualities_of
from bot.rules.third.conditions import changes_for, with_no_dexterity
from bot.rules.third.content import stances
from bot.rules.third.content.feats import OUTLASTS_DAMAGE
from bot.rules.third.content.granted import UNRUN, granted
from bot.rules.third.opportunity import OPPORTUNITY
from bot.rules.third.position import is_sheltered, opening_for, why_too_close
from bot.rules.third.vocabulary import VOCABULARY

_STAND_UP = replace(
    STAND_UP, steps=(Call("provoke by standing", who="user"), If(("can act",), STAND_UP.steps, who="user"))
)
_FEARS = {"shaken": 1, "frightened": 2}


def _fear_in_all(creature: Creature) -> str:
    """What several fears come to, or an empty string."""
    degrees = [_FEARS[c.name] for c in creature.conditions if c.name in _FEARS]
    if len(degrees) < 2 or creature.has("panicked"):
        return ""
    return "frightened" if sum(degrees) == 2 else "panicked"


class Third(Ruleset):
    """An opposed check that ties goes to the higher modifier, and is rolled again if those are equal too. On a
    save a natural 1 fails and a natural 20 succeeds.

    On an attack a natural 1 misses and a natural 20 hits. A hit in the weapon's threat range is critical if a second
    roll also hits. Multiplied damage is rolled that many times with its modifiers, two doublings make a tripling, and
    a hit deals at least 1. A creature has one attack of opportunity a round, and none while flat-footed before its
    first turn; Combat Reflexes lifts the second limit and adds its Dexterity bonus to the first. It has none against
    a foe it cannot see, or while grappling.

    At 0 hit points a creature is disabled, from -1 to -9 dying, and at -10 dead. As its turn starts, a dying creature
    becomes stable on 10 or less on a d100, and otherwise loses 1 hit point. Any healing makes it stable.
    Undead and constructs are destroyed at 0. Nonlethal damage staggers a creature when it equals its hit points, and
    knocks it out beyond that. 50 damage at once calls for a DC 15 Fortitude save against death.
    """

    words = VOCABULARY
    initiative = ByCreature()
    opportunity = OPPORTUNITY.key
    examples = (example_foe(ac=13, score=10), example_foe(ac=17, score=16), example_foe(ac=22, score=22))
    diagonals_alternate = True
    provokes_within_reach = True
    crawl = 5
    disengaging_doubles_speed = True
    squeezing = Feature("squeezing", modifiers=(Modifier(("attack", "ac"), -4),))
    standing_takes = "a move action"
    basic_actions = (*(_STAND_UP if each is STAND_UP else each for each in EVERYONES), *stances.EVERYONES)
    unrun_features = UNRUN
    escape_checks = ("str", "escape artist")
    routine_name = "Full attack"
    action_name = "standard action"

    def granted(self, creature: Creature) -> tuple[Feature, ...]:
        return granted(creature)

    def attacks_allowed(self, scene: Scene, creature: Creature) -> int:
        return full_attack.attacks_allowed(scene, creature)

    def instead_of(self, scene: Scene, attacker: Creature, attacks: Sequence[Attack], ran: int) -> Sequence[Attack]:
        return full_attack.one_at_a_time(scene, attacker, attacks, ran)

    def moving_takes_action(self, scene: Scene, creature: Creature) -> bool:
        return bool(full_attack.one_action(scene, creature))

    def unarmed_strike(self, creature: Creature) -> Attack:
        return figures.unarmed_strike(creature)

    def usual_dc(self, creature: Creature) -> int:
        return 10 + creature.level // 2 + max(creature.modifier("con"), creature.modifier("cha"))

    def lets_through(self, mover: Creature, other: Creature) -> bool:
        return super().lets_through(mover, other) or abs(mover.sizes_above(other)) >= 3

    def check(
        self, scene: Scene, creature: Creature, name: str, other: Creature | None = None, facts: Facts = NO_FACTS
    ) -> Check:
        check = with_features(scene, plain_check(self.words, creature, name), name, other, facts)
        if name in self.words.saves:
            check.label += " save"
            check.base += 0 if name in creature.bonuses else figures.base_save(creature, name)
        if name == "reflex" and other and not creature.has("in cover") and is_sheltered(scene, creature, other, facts):
            check.add(2, "cover")
        if name == "reflex" and (still := self.helplessness(creature)):
            weakened = sum(amount for amount, _ in changes_for(scene, creature, "dex"))
            check.modifiers += [(amount - weakened, cause) for amount, cause in with_no_dexterity(creature, still)]
        return check

    def attack_selectors(self, swing: AttackRoll) -> tuple[str, ...]:
        return "attack", "dex" if swing.ranged or figures.is_finessed(swing.check.who, swing.attack) else "str"

    def damage_selectors(self, swing: AttackRoll) -> tuple[str, ...]:
        return ("damage", "str") if swing.attack.melee or "thrown" in swing.attack.properties else ("damage",)

    def before_shooting(self, scene: Scene, attacker: Creature, weapon: Attack) -> None:
        if attacker.has("prone") and "crossbow" not in weapon.properties:
            scene.forbid(f"{attacker} is prone, and can shoot only a crossbow.")

    def save_holds(self, natural: int, total: int, dc: int) -> bool:
        return natural == 20 or (natural > 1 and total >= dc)

    def before_attack(self, scene: Scene, attacker: Creature) -> None:
        if attacker.has("swallowed"):
            scene.forbid(f"{attacker} is swallowed. It can /use cut free, with a light blade, or /use escape.")
        self._require_no_charge(scene, attacker)

    def _require_no_charge(self, scene: Scene, attacker: Creature) -> None:
        if scene.this_turn(attacker, "charge"):
            scene.forbid(f"A charge takes the whole turn: {attacker} can neither move nor attack again.")

    def before_routine(self, scene: Scene, attacker: Creature) -> None:
        if why := full_attack.why_no_full_attack(scene, attacker):
            scene.forbid(why)

    def before_striking(self, scene: Scene, attacker: Creature, target: Creature, weapon: Attack) -> None:
        why = limits.why_out_of_grasp(scene, attacker, target) or self.why_unwieldy(scene, attacker, target, weapon)
        if why:
            scene.forbid(why)

    def why_unwieldy(self, scene: Scene, attacker: Creature, target: Creature, weapon: Attack) -> str:
        return limits.why_not_in_a_grapple(scene, attacker, weapon) or why_too_close(scene, attacker, weapon, target)

    def threatens(self, scene: Scene, mover: Creature, foe: Creature, at: Square) -> bool:
        return opening_for(scene, foe, mover, at) is not None

    def gives_trait(self, condition: Condition, trait: str) -> bool:
        is_overruled = trait == "ends on damage" and super().gives_trait(condition, OUTLASTS_DAMAGE)
        return not is_overruled and super().gives_trait(condition, trait)

    def resists_magic(self, scene: Scene, run: Run, target: Creature) -> bool:
        return monstrous.resists(scene, run, target)

    def qualities_of(self, scene: Scene, attacker: Creature, attack: Attack) -> tuple[str, ...]:
        return qualities_of(attacker, attack)

    def ignores_damage(self, scene: Scene, target: Creature, kinds: Collection[str], source: int) -> str:
        return wounds.passes_through(scene, target, kinds, source)

    def nonlethal_part(
        self, scene: Scene, target: Creature, dealt: Mapping[str, int], qualities: Collection[str]
    ) -> int:
        return wounds.nonlethal_part(scene, target, dealt, qualities)

    def special_damage(self, scene: Scene, target: Creature, amount: str, kind: str) -> bool:
        return wounds.typed_damage(scene, target, amount, kind)

    def before_moving(self, scene: Scene, mover: Creature) -> None:
        if not (mover.mount and "ride-by attack" in mover.traits):
            self._require_no_charge(scene, mover)
        if mover.mount and mover.has("grappling"):
            scene.forbid(f"{mover} is grappling, and cannot ride on.")
        if scene.this_turn(mover, "repulsed"):
            scene.forbid(f"A failed overrun has ended the movement of {mover} this turn.")

    def after_attack(self, scene: Scene, attacker: Creature) -> None:
        full_attack.after_attack(scene, attacker)
        dying.strain(scene, attacker)

    def aim(self, scene: Scene, swing: AttackRoll) -> None:
        attack.aim(scene, swing)

    def hits(self, scene: Scene, swing: AttackRoll) -> bool:
        return attack.hits(scene, swing)

    def damage(
        self, scene: Scene, swing: AttackRoll, parts: Sequence[Part], bonuses: Sequence[tuple[int, str]]
    ) -> list[Harm]:
        return attack.damage(scene, swing, parts, bonuses)

    def vulnerable(self, amount: int) -> int:
        return amount * 3 // 2

    def lose_hit_points(self, scene: Scene, creature: Creature, amount: int, facts: Facts) -> None:
        dying.lose(scene, creature, amount, facts)

    def set_hit_points(self, scene: Scene, creature: Creature, hp: int) -> None:
        dying.set_to(scene, creature, min(hp, wounds.most_hit_points(creature)), is_stable=hp > creature.hp)

    def on_turn(self, scene: Scene, creature: Creature) -> None:
        if dying.is_bleeding_out(scene, creature):
            dying.cling_to_life(scene, creature)

    def on_condition(self, scene: Scene, creature: Creature, name: str) -> None:
        if name == "stable" and creature.has("dying"):
            dying.set_to(scene, creature, creature.hp, is_stable=True)
        if name == "dead":
            lift(scene, creature, "grappling", "swallowed")
        if name in _FEARS and (worse := _fear_in_all(creature)):
            scene.aside(creature, f"Fear adds up: while it all lasts, the GM plays {creature} as {worse}.")

    def slay(self, scene: Scene, creature: Creature) -> None:
        dying.set_to(scene, creature, min(creature.hp, dying.dead_at(scene, creature)), is_stable=False)

    def concentration(self, creature: Creature, damage: int) -> str:
        if not creature.has("concentrating"):
            return ""
        return f"{creature} needs a Concentration check, {strong(f'DC {10 + damage}')} plus the spell's level."

    def morale_exemption(self, scene: Scene, creature: Creature) -> str:
        return "is immune to fear" if is_immune(scene, creature, "frightened") or "fearless" in creature.traits else ""
