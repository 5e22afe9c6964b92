"""What shared rules ask of a ruleset."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from bot.engine.checks import Check
from bot.engine.stages import MANOEUVRES, Attempt, Manoeuvre
from bot.model.abilities import Attack
from bot.model.creature import Condition, Creature
from bot.model.stats import ABILITIES, Stats, modifier_of
from bot.model.vocabulary import Vocabulary

if TYPE_CHECKING:
    from bot.engine.scene import Scene


@dataclass(slots=True)
class AttackRoll:
    """One attack about to be rolled."""

    check: Check
    target: Creature
    attack: Attack
    ranged: bool
    gap: int | None  # feet, where known
    multiplier: int = 1
    multiplied_by: str = ""
    at_charger: bool = False
    critical: bool = False

    def multiply(self, times: int, cause: str) -> None:
        self.multiplier, self.multiplied_by = times, cause


class Harm(NamedTuple):
    amount: int
    type: str = ""
    dice: str = ""  # how it was rolled


def example_foe(*, ac: int, score: int) -> Stats:
    """With that score in every ability."""
    name = f"AC {ac}, {modifier_of(score):+} to checks"
    return Stats(name=name, max_hp=999, ac=ac, scores=dict.fromkeys(ABILITIES, score))


class Initiative(ABC):
    @abstractmethod
    def roll(self, scene: "Scene") -> None:
        """Rolls for whoever has not, and begins round 1 if it has not begun."""

    @abstractmethod
    def pass_turn(self, scene: "Scene") -> None: ...

    @abstractmethod
    def set(self, scene: "Scene", creature: Creature, value: int) -> None: ...

    @abstractmethod
    def arrange(self, scene: "Scene") -> None:
        """Puts the tracker in order after creatures came or changed."""


class Ruleset(ABC):
    words: Vocabulary
    initiative: Initiative
    opportunity: str  # the reaction that movement provokes
    examples: Sequence[Stats]  # stand-ins for a secret opponent in /odds
    has_advantage = False
    has_reckless_charge = False
    diagonals_alternate = False
    creatures_are_difficult = False  # whether crossing another's space costs double
    provokes_within_reach = False  # whether leaving any threatened square provokes, or only leaving reach
    action_stoppers: tuple[str, ...] = ("turned",)  # conditions that leave a creature only its movement
    routine_name = "Multiattack"
    action_name = "action"

    @cached_property
    def manoeuvres(self) -> dict[str, Manoeuvre]:
        return MANOEUVRES[""] | MANOEUVRES[self.words.key]

    @cached_property
    def _incapacities(self) -> list[str]:
        return [name for name, effect in self.words.conditions.items() if effect.stops_actions]

    @cached_property
    def _helpless(self) -> list[str]:
        return [name for name, effect in self.words.conditions.items() if effect.helpless]

    def incapacity(self, creature: Creature) -> str:
        """The condition that keeps it from acting, if any."""
        return creature.has(*self._incapacities) if creature.conditions else ""

    def helplessness(self, creature: Creature) -> str:
        return creature.has(*self._helpless) if creature.conditions else ""

    def shields(self, creature: Creature, harm: str) -> bool:
        """Whether a condition it has makes it immune to a damage type or another condition."""
        return False

    def is_immune(self, creature: Creature, condition: str) -> bool:
        return creature.immune_to(condition) or self.shields(creature, condition)

    def speed(self, creature: Creature) -> int:
        return int(math.prod(map(self.pace, creature.conditions), start=creature.speed))

    def pace(self, condition: Condition) -> float:
        """The share of its speed that a condition leaves a creature."""
        effect = self.words.conditions.get(condition.name)
        return effect.speed if effect else 1

    def hobbles(self, creature: Creature) -> str:
        """The conditions that slow or hold it."""
        return ", ".join(str(condition) for condition in creature.conditions if self.pace(condition) < 1)

    def lets_through(self, mover: Creature, other: Creature) -> bool:
        """Whether ordinary movement may cross the other's space."""
        return mover.side == other.side or bool(self.helplessness(other))

    def to_meet(self, creature: Creature, save: str) -> int | None:
        """The number a save must meet when no DC is given, where the sheet holds one."""
        return None

    def special_save(self, scene: "Scene", attempt: Attempt, name: str) -> bool:
        """Rolls a save that has a rule of its own, and returns whether `name` was one."""
        return False

    def save_holds(self, natural: int, total: int, dc: int) -> bool:
        return total >= dc

    def before_attack(self, scene: "Scene", attacker: Creature) -> None:  # noqa: B027 - optional
        """Refuses what this ruleset forbids of an attacker."""

    def before_moving(self, scene: "Scene", mover: Creature) -> None:  # noqa: B027
        """Refuses what this ruleset forbids of a mover."""

    def provoking(self, scene: "Scene", mover: Creature, way: Sequence[str], *, disengage: bool) -> Sequence[str]:
        """The part of a plain move that can provoke."""
        return () if disengage else way

    def after_attack(self, scene: "Scene", attacker: Creature) -> None:  # noqa: B027
        """Takes what attacking costs."""

    def on_condition(self, scene: "Scene", creature: Creature, name: str) -> None:  # noqa: B027
        """Applies what follows from gaining a condition."""

    def on_turn(self, scene: "Scene", creature: Creature) -> None:  # noqa: B027
        """Rolls what the start of its turn calls for."""

    @abstractmethod
    def check(self, scene: "Scene", creature: Creature, name: str) -> Check:
        """A skill, an ability or a save, by its key in the vocabulary."""

    @abstractmethod
    def aim(self, scene: "Scene", swing: AttackRoll) -> None:
        """Adds to an attack roll what conditions and range do to it."""

    @abstractmethod
    def hits(self, scene: "Scene", swing: AttackRoll) -> bool: ...

    @abstractmethod
    def damage(self, scene: "Scene", swing: AttackRoll) -> list[Harm]: ...

    def vulnerable(self, amount: int) -> int:
        return amount * 2

    def resists_all(self, creature: Creature) -> bool:
        return False

    @abstractmethod
    def lose_hit_points(self, scene: "Scene", creature: Creature, amount: int, *, critical: bool) -> None:
        """Takes them, with whatever falling or dying follows."""

    @abstractmethod
    def set_hit_points(self, scene: "Scene", creature: Creature, hp: int) -> None:
        """Healing or a GM's edit: it is up or down as the number says."""

    @abstractmethod
    def concentration(self, creature: Creature, damage: int) -> str:
        """The reminder that damage calls for, if any."""

    @abstractmethod
    def morale_exemption(self, creature: Creature) -> str:
        """Why it makes no morale check, as the end of a sentence; or an empty string."""
