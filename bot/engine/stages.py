"""A manoeuvre as data: its options, its named stages and its entry in a ruleset."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeVar, get_type_hints

from msgspec import Struct

from bot.engine.checks import Check
from bot.model.terms import Edge

if TYPE_CHECKING:
    from bot.engine.scene import Scene

# Options of these two types are typed as names and reach the rule as ids.
One = Annotated[int, "one creature"]
Many = Annotated[tuple[int, ...], "many creatures"]


class Opening(Struct, frozen=True, array_like=True):
    """A foe's chance to strike at a mover."""

    foe: int
    reaction: str
    at: str | None = None  # where the mover is then


class Attempt(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What every manoeuvre is told. A subclass adds its own options, and whatever its stages hand on."""

    actor: int = 0
    target: One = 0
    edge: Edge | None = None
    bonus: str = ""
    force: bool = False
    answer: str = ""
    openings: tuple[Opening, ...] = ()
    after_openings: str = ""  # the stage that follows them
    squares: tuple[str, ...] = ()  # the way it goes on a map

    def aided(self, check: Check) -> Check:
        """The actor's check, with the typed edge and bonus."""
        if self.edge:
            check.lean(1 if self.edge == "advantage" else -1, "declared", "declared")
        check.bonus = self.bonus
        return check


M = TypeVar("M", bound=Attempt)


@dataclass(frozen=True, slots=True)
class Stage(Generic[M]):
    """Part of a rule that a stored question can name. The name is stored, so it must never change its meaning."""

    name: str
    run: Callable[["Scene", M], None]


STAGES: dict[str, Stage[Any]] = {}


def stage(name: str) -> Callable[[Callable[["Scene", M], None]], Stage[M]]:
    def register(run: Callable[["Scene", M], None]) -> Stage[M]:
        STAGES[name] = Stage(name, run)
        return STAGES[name]

    return register


@dataclass(frozen=True)
class Manoeuvre:
    name: str
    begin: Callable[["Scene", Any], None]
    has_odds: bool = False
    by_gm: bool = False  # the GM's alone, with no actor

    @cached_property
    def attempt(self) -> type[Attempt]:
        attempt: type[Attempt] = get_type_hints(self.begin)["attempt"]
        return attempt

    @property
    def explanation(self) -> str:
        """The rule's docstring, which is what /rules shows."""
        return inspect.getdoc(self.begin) or ""

    @cached_property
    def options(self) -> dict[str, object]:
        return get_type_hints(self.attempt, include_extras=True)


MANOEUVRES: dict[str, dict[str, Manoeuvre]] = {}  # by ruleset, then by name
Rule = TypeVar("Rule", bound=Callable[["Scene", Any], None])


def manoeuvre(name: str, *rulesets: str, has_odds: bool = False, by_gm: bool = False) -> Callable[[Rule], Rule]:
    """Makes a function the rule for `name` in those rulesets; with none named, in all."""

    def register(begin: Rule) -> Rule:
        for key in rulesets or ("",):
            MANOEUVRES.setdefault(key, {})[name] = Manoeuvre(name, begin, has_odds, by_gm)
        return begin

    return register
