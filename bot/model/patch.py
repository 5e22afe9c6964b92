"""The difference between two states of an encounter: what is stored, and what undo applies."""

from collections.abc import Iterable
from functools import cache
from itertools import compress
from operator import attrgetter, is_not
from typing import Any

from msgspec import Raw, Struct, json, structs
from msgspec.structs import astuple, replace

from bot.model.battlemap import BattleMap
from bot.model.creature import Creature
from bot.model.encounter import Clock, Encounter, Question, Setup, Trail
from bot.model.names import index_names


class _Parts(Struct, frozen=True, omit_defaults=True):
    setup: Setup | None = None
    clock: Clock | None = None
    order: tuple[int, ...] | None = None
    questions: tuple[Question, ...] | None = None
    map: BattleMap | None = None
    trail: Trail | None = None


class Patch(_Parts, frozen=True):
    creatures: dict[int, Creature | None] = {}  # those that came, whole; None for one that went
    edits: dict[int, dict[str, Any]] = {}  # of those that stayed, only the fields that changed


class StoredPatch(_Parts, frozen=True):
    """A patch as it is read back. Its creatures' fields are still JSON, since a later patch may replace them."""

    creatures: dict[int, dict[str, Raw] | None] = {}
    edits: dict[int, dict[str, Raw]] = {}


_PARTS = _Parts.__struct_fields__
_parts_of = attrgetter(*_PARTS)
read_patch = json.Decoder(StoredPatch).decode


def difference(before: Encounter, after: Encounter, touched: Iterable[int]) -> tuple[Patch, Patch]:
    """The patches that lead back to `before` and on to `after`. What is unchanged is the very same object."""
    was, now = {}, {}
    for name in compress(_PARTS, map(is_not, _parts_of(before), _parts_of(after))):
        was[name], now[name] = getattr(before, name), getattr(after, name)
    back, onward = Patch(**was), Patch(**now)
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


def patched(fight: Encounter, patches: Iterable[StoredPatch]) -> Encounter:
    """Equal fields are decoded once and shared, so five hundred dragons take little more room than one."""
    creatures: dict[int, Creature | None] = {**fight.creatures}
    changes: dict[int, dict[str, Raw]] = {}
    parts: dict[str, object] = {}
    for patch in patches:
        parts |= {name: value for name in _PARTS if (value := getattr(patch, name)) is not None}
        for key, fields in patch.creatures.items():
            creatures[key], changes[key] = None, {**(fields or {})}
        for key, fields in patch.edits.items():
            changes.setdefault(key, {}).update(fields)
    decoders = _decoders()
    decode = cache(lambda name, text: decoders[name].decode(text))
    for key, fields in changes.items():
        if values := {name: decode(name, bytes(text)) for name, text in fields.items() if name in decoders}:
            creatures[key] = replace(old, **values) if (old := creatures[key]) else Creature(**values)
    kept = {key: creature for key, creature in creatures.items() if creature}
    return replace(fight, **parts, creatures=kept, watchers=None, ids_by_name=index_names(kept.values()))


def as_stored(fight: Encounter) -> Encounter:
    """The fight as it would be loaded."""
    return patched(Encounter(), [read_patch(json.encode(whole(fight)))])


@cache
def _decoders() -> dict[str, "json.Decoder[Any]"]:
    return {field.name: json.Decoder(field.type) for field in structs.fields(Creature)}
