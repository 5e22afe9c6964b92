"""Putting finished records on a sheet."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.abilities import Action, Attack, Feature
from bot.model.casting import Casting
from bot.model.stats import MAX_ABILITIES, MAX_ATTACKS, TRAITS, RoutineEntry, Stats
from bot.model.terms import MAX_TEXT, PROPERTIES
from bot.sheets.text import quoted, suggestion

T = TypeVar("T", bound=Attack | Feature | Action)
Shown = TypeVar("Shown", Feature, Action)


@dataclass
class Records:
    """What one entry became."""

    name: str
    section: str
    attacks: list[Attack] = field(default_factory=list)
    features: list[Feature] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    casting: list[Casting] = field(default_factory=list)
    restrictions: list[tuple[str, str]] = field(default_factory=list)  # an attack's name, and a predicate for it
    routine: tuple[str, ...] = ()
    refusal: str = ""  # why it could not be read at all
    unrun: list[str] = field(default_factory=list)  # sentences that bear on a fight and are only shown
    asides: list[str] = field(default_factory=list)  # sentences that do not bear on one
    caveats: list[str] = field(default_factory=list)  # notes beside a name or in a list, which are only shown

    def show(self, caveats: Sequence[str]) -> None:
        """An action shows them each time that it is used, and anything else on the sheet."""
        if not caveats:
            return
        self.caveats += caveats
        text = " ".join(f"{one[0].upper()}{one[1:].rstrip('.')}." for one in caveats)
        if self.actions:
            self.actions[0] = _with_text(self.actions[0], text)
        else:
            self.features[:1] = [_with_text(next(iter(self.features), Feature(self.name)), text)]


def _with_text(record: Shown, text: str) -> Shown:
    return replace(record, text=f"{text} {record.text}".strip()[:MAX_TEXT])


def _merged(known: Iterable[T], new: Iterable[T], most: int, what: str) -> tuple[T, ...]:
    records = {record.name.casefold(): record for record in (*known, *new)}
    if len(records) > most:
        raise Refusal(f"A creature can have {most} {what} at most.")
    return tuple(records.values())


def with_records(
    stats: Stats, *, attacks: Iterable[Attack] = (), features: Iterable[Feature] = (), actions: Iterable[Action] = ()
) -> Stats:
    """Each record is added, or replaces the one of its name."""
    return replace(
        stats,
        attacks=_merged(stats.attacks, attacks, MAX_ATTACKS, "attacks"),
        features=_merged(stats.features, features, MAX_ABILITIES, "traits"),
        actions=_merged(stats.actions, actions, MAX_ABILITIES, "actions"),
    )


def _calls(record: object) -> Iterator[tuple[str, str]]:
    """The attacks and actions that a record's steps name, given the record as plain data."""
    if isinstance(record, dict):
        if record.get("step") in ("use", "strike"):
            yield record["step"], str(record.get("action") or record.get("attack") or "").casefold()
        record = [*record.values()]
    if isinstance(record, list | tuple):
        for part in record:
            yield from _calls(part)


def _require_no_loop(stats: Stats) -> None:
    uses = {("strike", one.name.casefold()): {*_calls(msgspec.to_builtins(one.on_hit))} for one in stats.attacks}
    uses |= {("use", one.name.casefold()): {*_calls(msgspec.to_builtins(one.steps))} for one in stats.actions}
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as loop:
        names = " uses ".join(quoted(name) for _, name in reversed(loop.args[1][-5:]))
        raise Refusal(f"These abilities would never end: {names}. Take one use out.") from None


def storable(records: Records) -> Records:
    for made in (records.attacks, records.features, records.actions, records.casting):
        for record in made:
            try:
                msgspec.convert(msgspec.to_builtins(record), type(record))
            except msgspec.ValidationError:
                raise Refusal(f"{quoted(records.name)} is too long, or has a name or number out of bounds.") from None
    return records


def _magical(attack: Attack) -> Attack:
    return replace(attack, properties=tuple(one for one in PROPERTIES if one in (*attack.properties, "magical")))


def _is_follow_up(attack: Attack) -> bool:
    return any(when.startswith("target has") for when in attack.when)


def _castings(stats: Stats, new: Sequence[Casting]) -> tuple[Casting, ...]:
    """New lists replace the old. One with no ability joins the first, and one with no spells is a last resort."""
    lists = [casting for casting in new if casting.ability and (casting.spells or casting.innate)] or [*stats.casting]
    lists = lists or [casting for casting in new if casting.ability][:1]
    for more in (casting for casting in new if not casting.ability):
        first = lists[0] if lists else Casting("cha")
        lists[:1] = [replace(first, innate=first.innate | more.innate, shared=first.shared | more.shared)]
    return (*lists,)


def with_read(stats: Stats, read: Sequence[Records]) -> Stats:
    """A new entry replaces all that an older one of its name made."""
    names = {one.name.casefold() for one in read}
    stats = with_records(
        replace(
            stats,
            features=tuple(feature for feature in stats.features if feature.name.casefold() not in names),
            actions=tuple(action for action in stats.actions if action.name.split(" (")[0].casefold() not in names),
        ),
        attacks=[attack for one in read for attack in one.attacks],
        features=[feature for one in read for feature in one.features],
        actions=[action for one in read for action in one.actions],
    )
    for name, when in (restriction for one in read for restriction in one.restrictions):
        limited = [
            replace(one, when=(*one.when, when)) for one in stats.attacks if one.name == name and when not in one.when
        ]
        stats = with_records(stats, attacks=limited)
    _require_no_loop(stats)
    if any(one.attacks for one in read):  # the first is the default, so those that need a helpless target come last
        stats = replace(stats, attacks=(*sorted(stats.attacks, key=_is_follow_up),))
    if any("magical attacks" in feature.traits for feature in stats.features):
        stats = replace(stats, attacks=tuple(map(_magical, stats.attacks)))
    marks = {trait for feature in stats.features for trait in feature.traits if trait in TRAITS}
    stats = replace(stats, traits=tuple(sorted({*stats.traits, *marks})))
    routine = next((tuple(map(RoutineEntry, one.routine)) for one in read if one.routine), stats.routine)
    return replace(stats, routine=routine, casting=_castings(stats, [each for one in read for each in one.casting]))


def ability_names(stats: Stats) -> list[str]:
    return [*(feature.name for feature in stats.features), *(action.name for action in stats.actions)]


def without(stats: Stats, names: Sequence[str]) -> Stats:
    known = [name.casefold() for name in ability_names(stats)]
    unwanted = {name.casefold() for name in names}
    for name in unwanted - {*known}:
        raise Refusal(f"It has no trait or action called {quoted(name)}.{suggestion(name, known)}")
    return replace(
        stats,
        features=tuple(feature for feature in stats.features if feature.name.casefold() not in unwanted),
        actions=tuple(action for action in stats.actions if action.name.casefold() not in unwanted),
        routine=tuple(
            blow
            for blow in stats.routine
            if blow.attack.casefold() not in unwanted - {a.name.casefold() for a in stats.attacks}
        ),
    )
