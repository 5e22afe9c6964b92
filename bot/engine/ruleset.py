"""What shared rules ask of a ruleset."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.dice import Roll
from bot.engine.checks import Check
from bot.engine.situation import NO_FACTS, Facts
from bot.engine.stages import MANOEUVRES, Attempt, Manoeuvre
from bot.model.abilities import Action, Attack, Feature
from bot.model.battlemap import Square
from bot.model.casting import Casting
from bot.model.creature import Condition, Creature
from bot.model.stats import ABILITIES, Stats, modifier_of, proficiency
from bot.model.terms import Pool
from bot.model.vocabulary import Vocabulary

if TYPE_CHECKING:
    from bot.engine.scene import Scene
    from bot.engine.triggers import Run


class AttackRoll(Struct):
    """One attack, as a ruleset judges it."""

    check: Check
    target: Creature
    attack: Attack
    facts: Facts
    multiplier: int = 1
    multiplied_by: str = ""
    at_charger: bool = False
    critical: bool = False
    armour: list[tuple[int, str]] = []  # how much features improve the target's AC
    margin: int | None = None  # set by `hits`: the total less what was needed, unless a natural roll decided it

    @property
    def ranged(self) -> bool:
        return self.facts.ranged

    @property
    def gap(self) -> int | None:
        return self.facts.gap

    def multiply(self, times: int, cause: str) -> None:
        self.multiplier, self.multiplied_by = times, cause


class Harm(Struct, frozen=True, array_like=True):
    """Damage that has been rolled."""

    amount: int
    type: str = ""
    dice: str = ""  # how it was rolled
    faces: tuple[int, ...] = ()

    def plus(self, amount: int, cause: str) -> "Harm":
        return replace(self, amount=self.amount + amount, dice=f"{self.dice} {amount:+} {cause}") if amount else self


class Part(Struct, frozen=True, array_like=True):
    """Damage still to be rolled."""

    dice: str
    type: str = ""
    cause: str = ""

    def rolled(self, roll: Roll) -> Harm:
        return Harm(roll.total, self.type, f"{roll.text} {self.cause}".strip(), roll.faces)


def example_foe(*, ac: int, score: int) -> Stats:
    """With that score in every ability."""
    name = f"AC {ac}, {modifier_of(score):+} to checks"
    return Stats(name=name, max_hp=999, ac=ac, scores=dict.fromkeys(ABILITIES, score))


class Initiative(ABC):
    @abstractmethod
    def roll(self, scene: "Scene") -> None:
        """Rolls for whoever has not, and schedules round 1 if it has not begun."""

    @abstractmethod
    def surprise(self, scene: "Scene", creatures: Sequence[Creature]) -> None:
        """For those whom the GM names as caught unawares, just before `roll`."""

    @abstractmethod
    def pass_turn(self, scene: "Scene") -> None:
        """Schedules the end of this turn and the start of the next."""

    @abstractmethod
    def set(self, scene: "Scene", creature: Creature, value: int) -> None: ...

    @abstractmethod
    def arrange(self, scene: "Scene") -> None:
        """Puts the tracker in order after creatures came or changed."""

    def rearrange(self, scene: "Scene") -> None:
        """As `arrange`, after a change of initiative that must cost nobody a turn."""
        self.arrange(scene)


class Ruleset(ABC):
    words: Vocabulary
    initiative: Initiative
    opportunity: str  # the reaction that movement provokes
    examples: Sequence[Stats]  # stand-ins for a secret opponent in /odds
    basic_actions: Sequence[Action]  # what anyone can /use
    extends: tuple[str, ...] = ()  # rulesets whose manoeuvres it has, unless it has its own
    escape_checks: tuple[str, ...] = ("str",)
    has_advantage = False
    counts_slots = False
    evades_while_helpless = False
    strikes_without_actions = False  # whether one that "only moves" on its turn still has opportunity attacks
    one_slot_a_turn = False  # in place of the limit on spells in a turn with a bonus action spell
    has_reckless_charge = False
    diagonals_alternate = False
    creatures_are_difficult = False  # whether crossing another's space costs double
    provokes_within_reach = False  # whether leaving any threatened square provokes, or only leaving reach
    crawl: int | None = None  # feet for a whole move while prone; otherwise crawling costs double
    standing_takes: Literal["half its speed", "a move action", "its action"] = "half its speed"
    mounting_takes_half_speed = False
    disengaging_doubles_speed = False
    squeezing: Feature | None = None  # what a creature has while it stays in a gap too narrow for it
    routine_name = "Multiattack"
    action_name = "action"
    # By class or race, what it gives that is not run, each with the level that it comes at. The sheet names these.
    unrun_features: Mapping[str, Mapping[str, int]] = MappingProxyType({})

    @cached_property
    def manoeuvres(self) -> dict[str, Manoeuvre]:
        keys = ("", *self.extends, self.words.key)
        return {name: found for key in keys for name, found in MANOEUVRES.get(key, {}).items()}

    def granted(self, creature: Creature) -> tuple[Feature, ...]:
        """The features that follow from its classes, its named traits and its reaction spells. It must be cheap."""
        return ()

    def slots(self, stats: Stats) -> tuple[Pool, ...]:
        return ()

    def castings(self, stats: Stats) -> tuple[Casting, ...]:
        return stats.casting

    def attacks_allowed(self, scene: "Scene", creature: Creature) -> int:
        """With one action."""
        return max(1, len(creature.routine))

    def features_of(self, condition: Condition) -> Sequence[Feature]:
        """What the rules say of its name, its own effect, and the conditions that either implies."""
        if condition.effect is None:
            return self._features_by_name.get(condition.name, ())
        names = (condition.name, *condition.effect.implies)
        return [*(feature for name in names for feature in self._features_by_name.get(name, ())), condition.effect]

    @cached_property
    def _features_by_name(self) -> dict[str, tuple[Feature, ...]]:
        known = self.words.conditions
        return {name: (feature, *(known[implied] for implied in feature.implies)) for name, feature in known.items()}

    def gives_trait(self, condition: Condition, trait: str) -> bool:
        return any(trait in feature.traits for feature in self.features_of(condition))

    def helplessness(self, creature: Creature) -> str:
        return next((c.name for c in creature.conditions if self.gives_trait(c, "helpless")), "")

    def lets_through(self, mover: Creature, other: Creature) -> bool:
        """Whether ordinary movement may cross the other's space."""
        return mover.side == other.side or bool(self.helplessness(other))

    def moving_takes_action(self, scene: "Scene", creature: Creature) -> bool:
        """Whether going farther than a step is its one action of the turn."""
        return False

    def to_meet(self, creature: Creature, save: str) -> int | None:
        """The number a save must meet when no DC is given, where the sheet holds one."""
        return None

    def usual_dc(self, creature: Creature) -> int:
        """For an ability of its own that states none."""
        return 8 + proficiency(creature.level) + max(map(creature.modifier, ABILITIES))

    def unarmed_strike(self, creature: Creature) -> Attack | None:
        """The blow that anyone can make without listing it, in rules that have one."""
        return None

    def special_save(self, scene: "Scene", attempt: Attempt, name: str) -> bool:
        """Rolls a save that has a rule of its own, and returns whether `name` was one."""
        return False

    def save_holds(self, natural: int, total: int, dc: int) -> bool:
        return total >= dc

    def attack_selectors(self, swing: AttackRoll) -> tuple[str, ...]:
        """Which modifiers count in the attack roll."""
        return ("attack",)

    def damage_selectors(self, swing: AttackRoll) -> tuple[str, ...]:
        return ("damage",)

    def before_attack(self, scene: "Scene", attacker: Creature) -> None:  # noqa: B027 - optional
        """Refuses what this ruleset forbids of an attacker."""

    def before_routine(self, scene: "Scene", attacker: Creature) -> None:  # noqa: B027
        """Refuses a multiattack or full attack that this ruleset forbids."""

    def instead_of(self, scene: "Scene", attacker: Creature, attacks: Sequence[Attack], ran: int) -> Sequence[Attack]:
        """What attacks outside a routine become after a run of so many feet, or after earlier ones; or nothing."""
        return ()

    def before_striking(self, scene: "Scene", attacker: Creature, target: Creature, weapon: Attack) -> None:  # noqa: B027
        """Refuses a weapon that this ruleset forbids against that target."""

    def why_unwieldy(self, scene: "Scene", attacker: Creature, target: Creature, weapon: Attack) -> str:
        """Why it cannot use that weapon on that target just now, as a sentence; or an empty string."""
        return ""

    def threatens(self, scene: "Scene", mover: Creature, foe: Creature, at: Square) -> bool:
        """Whether the foe could strike at the mover on that square, which is in its reach."""
        return True

    def resists_magic(self, scene: "Scene", run: "Run", target: Creature) -> bool:
        """Rolls and tells whether a magical action fails against one target, before any save."""
        return False

    def before_shooting(self, scene: "Scene", attacker: Creature, weapon: Attack) -> None:  # noqa: B027
        """Refuses what this ruleset forbids of one who shoots or throws."""

    def with_range(self, weapon: Attack) -> Attack:
        """With the range that these rules give it, if it was stored with none."""
        return weapon

    def before_moving(self, scene: "Scene", mover: Creature) -> None:  # noqa: B027
        """Refuses what this ruleset forbids of a mover."""

    def after_attack(self, scene: "Scene", attacker: Creature) -> None:  # noqa: B027
        """Takes what attacking costs."""

    def on_condition(self, scene: "Scene", creature: Creature, name: str) -> None:  # noqa: B027
        """Applies what follows from gaining a condition."""

    def on_push(self, scene: "Scene", creature: Creature) -> None:  # noqa: B027
        """Applies what follows from being moved against its will."""

    def on_turn(self, scene: "Scene", creature: Creature) -> None:  # noqa: B027
        """Rolls what the start of its turn calls for."""

    def escape_grapple(self, scene: "Scene", run: "Run", hold: Condition) -> None:
        """An attempt to break a hold that has no DC."""
        scene.say("These rules have no roll to escape that hold. The GM can end it with /condition remove.")

    @abstractmethod
    def check(
        self, scene: "Scene", creature: Creature, name: str, other: Creature | None = None, facts: Facts = NO_FACTS
    ) -> Check:
        """A skill, an ability or a save, by its key in the vocabulary. `other` is who forces or opposes it."""

    @abstractmethod
    def aim(self, scene: "Scene", swing: AttackRoll) -> None:
        """Adds to an attack roll what range and position do to it."""

    @abstractmethod
    def hits(self, scene: "Scene", swing: AttackRoll) -> bool: ...

    @abstractmethod
    def damage(
        self, scene: "Scene", swing: AttackRoll, parts: Sequence[Part], bonuses: Sequence[tuple[int, str]]
    ) -> list[Harm]:
        """The first part is the weapon's own, and `bonuses` are added to it."""

    def qualities_of(self, scene: "Scene", attacker: Creature, attack: Attack) -> tuple[str, ...]:
        """What the attack counts as against defences."""
        return attack.properties

    def ignores_damage(self, scene: "Scene", target: Creature, kinds: Collection[str], source: int) -> str:
        """Why damage that got past its defences does nothing after all, or an empty string. It may roll."""
        return ""

    def nonlethal_part(
        self, scene: "Scene", target: Creature, dealt: Mapping[str, int], qualities: Collection[str]
    ) -> int:
        """How much of the damage, given by type, costs no hit points."""
        return 0

    def special_damage(self, scene: "Scene", target: Creature, amount: str, kind: str) -> bool:
        """Deals typed damage of a kind that has a rule of its own, and returns whether `kind` was one."""
        return False

    def vulnerable(self, amount: int) -> int:
        return amount * 2

    @abstractmethod
    def lose_hit_points(self, scene: "Scene", creature: Creature, amount: int, facts: Facts) -> None:
        """Takes them, with whatever falling or dying follows."""

    @abstractmethod
    def set_hit_points(self, scene: "Scene", creature: Creature, hp: int) -> None:
        """Healing or a GM's edit: it is up or down as the number says."""

    @abstractmethod
    def slay(self, scene: "Scene", creature: Creature) -> None:
        """Kills it outright."""

    def concentration(self, creature: Creature, damage: int) -> str:
        """The reminder that damage calls for, if any."""
        return ""

    @abstractmethod
    def morale_exemption(self, scene: "Scene", creature: Creature) -> str:
        """Why it makes no morale check, as the end of a sentence; or an empty string."""
