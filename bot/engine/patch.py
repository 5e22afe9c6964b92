"""The difference between two states of an encounter: what is stored, and what undo applies."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.battlemap import BattleMap
from bot.engine.creature import Creature
from bot.engine.encounter import Clock, Encounter, Question, Setup, Trail
from bot.engine.names import index_names


class Patch(Struct, frozen=True, omit_defaults=True):
    setup: Setup | None = None
    clock: Clock | None = None
    order: tuple[int, ...] | None = None
    questions: tuple[Question, ...] | None = None
    map: BattleMap | None = None
    trail: Trail | None = None
    creatures: dict[int, Creature | None] = {}  # None for one that is gone


_PARTS = tuple(name for name in Patch.__struct_fields__ if name != "creatures")


def difference(before: Encounter, after: Encounter, touched: Iterable[int]) -> tuple[Patch, Patch]:
    """The patches that lead back to `before` and on to `after`."""
    parts = [name for name in _PARTS if getattr(before, name) is not getattr(after, name)]
    back, on = (
        Patch(**{name: getattr(state, name) for name in parts}, creatures={i: state.creatures.get(i) for i in touched})
        for state in (before, after)
    )
    return back, on


def whole(fight: Encounter) -> Patch:
    return Patch(**{name: getattr(fight, name) for name in _PARTS}, creatures={**fight.creatures})


def patched(fight: Encounter, patches: Iterable[Patch]) -> Encounter:
    creatures: dict[int, Creature | None] = {**fight.creatures}
    parts: dict[str, object] = {}
    for patch in patches:
        creatures |= patch.creatures
        parts |= {name: value for name in _PARTS if (value := getattr(patch, name)) is not None}
    kept = {key: creature for key, creature in creatures.items() if creature}
    return replace(fight, **parts, creatures=kept, ids_by_name=index_names(kept.values()))
