"""The predicates and quantities that content names, and the situation that they are judged in."""

from collections.abc import Callable, Collection
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from msgspec import Struct

from bot.errors import Refusal
from bot.model.abilities import Attack, Feature
from bot.model.creature import Condition, Creature
from bot.model.terms import Names, Power, Term

if TYPE_CHECKING:
    from bot.engine.scene import Scene


class Facts(Term, frozen=True, kw_only=True):
    """What is known of the attack, save or damage in hand."""

    name: str = ""  # of the spell or action, or the key of the roll
    attack: Attack | None = None
    ranged: bool = False
    gap: int | None = None  # feet, where known
    at: str | None = None  # the square that an area was aimed at
    ran: int = 0  # feet straight at the target, just before the attack
    edge: int = 0  # 1 with advantage, -1 with disadvantage
    critical: bool = False
    natural: int = 0  # the face of the attack's d20
    margin: int | None = None  # the total less the number to meet; None if a natural roll decided it
    damage: int = 0
    nonlethal: int = 0  # of that damage
    faces: tuple[int, ...] = ()  # of the attack's own damage dice
    by_type: tuple[tuple[str, int], ...] = ()  # the same damage
    # Such as "opportunity", "charging", "magical", "spell", and the damage types and conditions at stake.
    tags: Names = ()


NO_FACTS = Facts()
NO_POWER = Power()


class Held(NamedTuple):
    """A feature as someone has it."""

    feature: Feature
    condition: Condition | None = None  # that gives it
    source: int = 0  # who caused that condition, or whose aura it is
    is_aura: bool = False


class Situation(Struct):
    scene: "Scene"
    user: Creature
    target: Creature
    facts: Facts = NO_FACTS
    source: int = 0  # who caused the condition or aura being judged
    power: Power = NO_POWER
    detail: str = ""  # a predicate may leave words here for the card, such as an ally's name

    @property
    def owner(self) -> Creature:
        """Whose figures count in a quantity."""
        return self.scene.fight.creatures.get(self.source, self.user)


Entry = TypeVar("Entry")
Predicate = TypeVar("Predicate", bound=Callable[..., object])
Quantity = TypeVar("Quantity", bound=Callable[..., int])
PREDICATES: dict[str, Callable[..., object]] = {}
QUANTITIES: dict[str, Callable[..., int]] = {}


def register_once(registry: dict[str, Any], name: str, entry: Entry) -> Entry:
    if registry.setdefault(name, entry) is not entry:
        raise ValueError(f'"{name}" is registered twice')
    return entry


def predicate(name: str) -> Callable[[Predicate], Predicate]:
    """The function gets the situation, and the argument if there is one. Its docstring words it for /lookup."""

    def register(test: Predicate) -> Predicate:
        return register_once(PREDICATES, name, test)

    return register


def quantity(name: str) -> Callable[[Quantity], Quantity]:
    def register(measure: Quantity) -> Quantity:
        return register_once(QUANTITIES, name, measure)

    return register


def _bound(text: str, registry: dict[str, Callable[..., object]], what: str) -> Callable[[Situation], object]:
    name, _, argument = text.partition(":")
    function = registry.get(name)
    is_optional = bool(function and function.__defaults__ and not argument)
    if function is None or function.__code__.co_argcount != 1 + bool(argument or is_optional):
        raise Refusal(f'"{text[:60]}" is not a {what} that Fracas knows.')
    if not argument:
        return function
    if function.__annotations__.get(function.__code__.co_varnames[1]) is int:
        if not argument.removeprefix("-").isdecimal():
            raise Refusal(f'"{text[:60]}" needs a number after the colon.')
        return lambda situation: function(situation, int(argument))
    options = argument.split("|")
    if len(options) == 1:
        return lambda situation: function(situation, argument)
    return lambda situation: any(function(situation, option) for option in options)


@lru_cache(maxsize=2048)
def read_predicate(text: str) -> Callable[[Situation], object]:
    """Reads `name`, `name:argument`, `name:a|b`, `not ...` and `... or ...`."""
    if " or " in text:
        options = [*map(read_predicate, text.split(" or "))]
        return lambda situation: any(option(situation) for option in options)
    if text.startswith("not "):
        test = _bound(text.removeprefix("not "), PREDICATES, "condition for a rule")
        return lambda situation: not test(situation)
    return _bound(text, PREDICATES, "condition for a rule")


@lru_cache(maxsize=512)
def read_quantity(text: str) -> Callable[[Situation], int]:
    """Reads `name` and `name:argument`, after any of `half`, `minus` and `3 times`."""
    first, _, rest = text[:100].partition(" ")
    if first == "half":
        whole = read_quantity(rest)
        return lambda situation: whole(situation) // 2
    if first == "minus" or (first.isdecimal() and rest.startswith("times ")):
        factor, one = -1 if first == "minus" else int(first), read_quantity(rest.removeprefix("times "))
        return lambda situation: factor * one(situation)
    measure: Callable[[Situation], int] = _bound(text, QUANTITIES, "quantity")  # type: ignore[assignment, arg-type]
    return measure


def holds(when: Collection[str], situation: Situation) -> bool:
    for text in when:  # noqa: SIM110 - this runs for every roll, and a generator takes twice as long
        if not read_predicate(text)(situation):
            return False
    return True


def total(plus: Collection[str], situation: Situation) -> int:
    return sum(read_quantity(text)(situation) for text in plus) if plus else 0
