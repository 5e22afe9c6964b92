"""A rule as named stages with typed state, so that it can stop for a question and go on after a restart."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Generic, Literal, TypeVar, get_args, get_origin, get_type_hints

from msgspec import Struct

from bot.engine.checks import Check
from bot.engine.situation import register_once
from bot.model.encounter import Ask
from bot.model.terms import Edge

if TYPE_CHECKING:
    from bot.engine.scene import Scene

# Options of these types are typed as names and reach the rule as ids.
One = Annotated[int, "one creature"]
Many = Annotated[tuple[int, ...], "many creatures, in tracker order"]
InOrder = Annotated[tuple[int, ...], "many creatures, in the order typed"]
Several = Annotated[tuple[int, ...], "single creatures, in the order typed"]


class State(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a stage is told. A stage is skipped if its actor or its target has left the fight."""

    actor: int = 0
    target: One = 0
    force: bool = False
    answer: str = ""  # the key of the choice that was made


class Attempt(State, frozen=True, kw_only=True):
    """The options of a typed manoeuvre. A subclass adds its own, and whatever its stages hand on."""

    edge: Edge | None = None
    bonus: str = ""
    hits: int = 0  # filled in by `strike_all`

    def aided(self, check: Check) -> Check:
        """The actor's check, with the typed edge and bonus."""
        if self.edge:
            check.lean(1 if self.edge == "advantage" else -1, "declared", "declared")
        if self.bonus:
            check.dice.append((self.bonus, "bonus"))
        return check


S = TypeVar("S", bound=State)
M = TypeVar("M", bound=Attempt)


def recast(state: State, kind: type[S], **changes: object) -> S:
    """The same state as another type: the fields that they share, with these changes."""
    shared = {name: getattr(state, name) for name in kind.__struct_fields__ if hasattr(state, name)}
    fields: dict[str, Any] = shared | changes
    return kind(**fields)


def _state_of(rule: Callable[..., None]) -> Any:  # noqa: ANN401 - a subclass of State
    return get_type_hints(rule)[[*inspect.signature(rule).parameters][1]]


@dataclass(frozen=True)
class Stage(Generic[S]):
    """Part of a rule. Its name is stored in open questions, so it must never change its meaning."""

    name: str
    run: Callable[["Scene", S], None]
    lapses: bool

    @cached_property
    def state(self) -> type[State]:
        state: type[State] = _state_of(self.run)
        return state


class Frame(Struct, frozen=True):
    """A stage that is waiting its turn."""

    stage: Stage[Any]
    state: State
    ask: Ask | None = None  # what must be answered first


STAGES: dict[str, Stage[Any]] = {}


def stage(name: str, *, lapses: bool = True) -> Callable[[Callable[["Scene", S], None]], Stage[S]]:
    """A stage that `lapses` is given up if its actor or target falls while a question is open."""

    def register(run: Callable[["Scene", S], None]) -> Stage[S]:
        return register_once(STAGES, name, Stage(name, run, lapses))

    return register


@dataclass(frozen=True)
class Manoeuvre:
    name: str
    begin: Callable[["Scene", Any], None]
    has_odds: bool = False
    by_gm: bool = False  # the GM's alone, with no actor

    @cached_property
    def attempt(self) -> type[Attempt]:
        attempt: type[Attempt] = _state_of(self.begin)
        return attempt

    @property
    def explanation(self) -> str:
        """The rule's docstring, which is what /rules shows."""
        return inspect.getdoc(self.begin) or ""

    @cached_property
    def options(self) -> dict[str, object]:
        return get_type_hints(self.attempt, include_extras=True)

    @cached_property
    def choices(self) -> dict[str, tuple[str, ...]]:
        """For each option that takes one of a few words."""
        return {name: get_args(kind) for name, kind in self.options.items() if get_origin(kind) is Literal}


MANOEUVRES: dict[str, dict[str, Manoeuvre]] = {}  # by ruleset, then by name
Rule = TypeVar("Rule", bound=Callable[["Scene", Any], None])


def manoeuvre(name: str, *rulesets: str, has_odds: bool = False, by_gm: bool = False) -> Callable[[Rule], Rule]:
    """Makes a function the rule for `name` in those rulesets and any that extend them; with none named, in all."""

    def register(begin: Rule) -> Rule:
        for key in rulesets or ("",):
            MANOEUVRES.setdefault(key, {})[name] = Manoeuvre(name, begin, has_odds, by_gm)
        return begin

    return register
