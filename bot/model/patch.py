"""The difference between two states of an encounter: what is stored, and what undo applies."""

from collections.abc import Iterable
from itertools import compress
from operator import is_not
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, replace

from bot.model.battlemap import BattleMap
from bot.model.creature import Creature
from bot.model.encounter import Clock, Encounter, Question, Setup, Trail
from bot.model.names import index_names


class Patch(Struct, frozen=True, omit_defaults=True):
    setup: Setup | None = None
    clock: Clock | None = None
    order: tuple[int, ...] | None = None
    questions: tuple[Question, ...] | None = None
    map: BattleMap | None = None
    trail: Trail | None = None
    creatures: dict[int, Creature | None] = {}  # those that came, whole; None for one that went
    edits: dict[int, dict[str, Any]] = {}  # of those that stayed, only the fields that changed


_PARTS = tuple(name for name in Patch.__struct_fields__ if name not in ("creatures", "edits"))


def difference(before: Encounter, after: Encounter, touched: Iterable[int]) -> tuple[Patch, Patch]:
    """The patches that lead back to `before` and on to `after`. What is unchanged is the very same object."""
    parts = [name for name in _PARTS if getattr(before, name) is not getattr(after, name)]
    back = Patch(**{name: getattr(before, name) for name in parts})
    onward = Patch(**{name: getattr(after, name) for name in parts})
    for key in touched:
        old, new = before.creatures.get(key), after.creatures.get(key)
        if old is None or new is None:
            back.creatures[key], onward.creatures[key] = old, new
            continue
        undone, done = back.edits[key], onward.edits[key] = {}, {}
        for name in compress(Creature.__struct_fields__, map(is_not, astuple(old), astuple(new))):
            undone[name], done[name] = getattr(old, name), getattr(new, name)
    return back, onward


def whole(fight: Encounter) -> Patch:
    return Patch(**{name: getattr(fight, name) for name in _PARTS}, creatures={**fight.creatures})


def patched(fight: Encounter, patches: Iterable[Patch]) -> Encounter:
    """`patches` are as read from storage, so their edits are plain JSON values."""
    creatures: dict[int, Creature | None] = {**fight.creatures}
    edits: dict[int, dict[str, Any]] = {}
    parts: dict[str, object] = {}
    for patch in patches:
        parts |= {name: value for name in _PARTS if (value := getattr(patch, name)) is not None}
        creatures |= patch.creatures
        for key in patch.creatures:
            edits.pop(key, None)
        for key, fields in patch.edits.items():
            edits.setdefault(key, {}).update(fields)
    for key, fields in edits.items():
        creatures[key] = msgspec.convert(msgspec.structs.asdict(creatures[key]) | fields, Creature, str_keys=True)  # type: ignore[arg-type]
    kept = {key: creature for key, creature in creatures.items() if creature}
    return replace(fight, **parts, creatures=kept, watchers=None, ids_by_name=index_names(kept.values()))
