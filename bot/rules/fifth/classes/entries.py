"""What each class gives at a level, from data/<rules>/classes/<class>.toml. Races and feats are in general.toml.

Each table of a file is one feature under its name. It holds the fields of a Feature and of an Entry, and these:

    level       the class level that gives it
    needs       the trait that it also takes, or a list of which any will do, or a table of traits, each with its
                own values for `$names`

`$name` stands for `level`, a column of the class's table, an entry of the file's `[scale]` (values by the level at
which they start) or an entry of its `[shared]`.

A later revision's file is laid over the earlier one's, key by key within a feature. `dropped` lists what it removes.
"""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from importlib.resources import files
from string import Template
from typing import Any

import msgspec
from msgspec.structs import replace

from bot.model.abilities import Feature
from bot.model.narration import listing
from bot.model.stats import Size
from bot.rules.fifth.classes.tables import LINEAGES, class_tables

GENERAL = "general"
Table = dict[str, Any]


class Unarmored(msgspec.Struct, frozen=True):
    abilities: tuple[str, ...]
    base: int = 10


class Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A feature, with what it does to the figures of a sheet."""

    feature: Feature
    while_has: str = ""  # the feature works only during this condition
    attacks: int = 1  # in one Attack action
    speed: int = 0  # feet more
    size: Size | None = None
    unarmored: Unarmored | None = None
    weapons: tuple[str, ...] = ()  # that it is proficient with
    masteries: int = 0
    martial_die: str = ""
    critical_dice: int = 0  # further weapon dice on a critical hit
    great_weapon: str = ""  # the operator for a two-handed weapon's damage dice
    proficient: tuple[str, ...] = ()  # skills and saves
    half_proficient: tuple[str, ...] = ()  # abilities, for their other checks, or "skills"
    rounds_up: bool = False  # that half
    rest_die: str = ""  # more healing for those who spend hit dice with it
    spells: dict[int, tuple[str, ...]] = {}  # always prepared, by level
    daily: dict[int, tuple[str, ...]] = {}  # cast once between long rests with no slot, by level
    innate: dict[str, int] = {}  # uses with no slot; 0 is at will
    cast_at: dict[str, int] = {}  # the level of such a spell, if that is above its own


@cache
def definitions(rules: str, name: str) -> Table:
    merged: Table = {"shared": {}, "scale": {}}
    for revision in LINEAGES[rules]:
        file = files("data").joinpath(revision).joinpath("classes").joinpath(f"{name}.toml")
        tables = tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}
        for feature in tables.pop("dropped", ()):
            del merged[feature]
        for feature, fields in tables.items():
            merged[feature] = merged.get(feature, {}) | fields
    return merged


def needs_of(fields: Table) -> Mapping[str, Table]:
    """The traits that give a feature, each with its values."""
    needs = fields.get("needs", {})
    if isinstance(needs, dict):
        return needs
    return {trait: {} for trait in ([needs] if isinstance(needs, str) else needs)}


def _filled(value: Any, names: Table) -> Any:  # noqa: ANN401 - TOML of any shape
    if isinstance(value, dict):
        return {_filled(key, names): _filled(inner, names) for key, inner in value.items()}
    if isinstance(value, list):
        return [_filled(inner, names) for inner in value]
    if not isinstance(value, str) or "$" not in value:
        return value
    named = names.get(value[1:])
    return (
        _filled(named, names) if isinstance(named, dict | list) else _filled(Template(value).substitute(names), names)
    )


def _entry(name: str, fields: Table, names: Table) -> Entry:
    filled = _filled({"name": name} | {k: v for k, v in fields.items() if k not in ("level", "needs")}, names)
    feature = {key: filled.pop(key) for key in Feature.__struct_fields__ if key in filled}
    return msgspec.convert({"feature": feature, **filled}, Entry, strict=False)


def _entries(rules: str, name: str, level: int, traits: frozenset[str]) -> Iterator[Entry]:
    features = dict(definitions(rules, name))
    columns = {} if name == GENERAL else class_tables(rules)[name].columns
    names = {
        key: by_level[max((start for start in by_level if int(start) <= level), key=int)]
        for key, by_level in features.pop("scale").items()
    }
    names |= {key: column[level - 1] for key, column in columns.items()} | features.pop("shared") | {"level": level}
    for title, fields in features.items():
        if fields.get("level", 1) <= level:
            needs = needs_of(fields)
            for values in [values for trait, values in needs.items() if trait in traits] if needs else [{}]:
                yield _entry(title, fields, names | values)


@lru_cache(maxsize=1024)
def entries_of(rules: str, name: str, level: int, traits: frozenset[str]) -> tuple[Entry, ...]:
    return tuple(_entries(rules, name, level, traits))


def features_named(rules: str) -> dict[str, tuple[str, str]]:
    """For looking features up: by each name in lower case, its file and its name there."""
    return {
        title.lower(): (name, title)
        for name in (GENERAL, *class_tables(rules))
        for title in definitions(rules, name)
        if title not in ("shared", "scale") and "$" not in title
    }


def feature_as_gained(rules: str, name: str, title: str) -> tuple[int, Feature]:
    """The level that gives it, and the feature at that level."""
    fields = definitions(rules, name)[title]
    level = fields.get("level", 3 if name != GENERAL else 1)  # metamagic and invocations state none
    found = entries_of(rules, name, level, frozenset([*needs_of(fields)][:1]))
    entry = next(entry for entry in found if entry.feature.name == title)
    return fields.get("level", 0), replace(entry.feature, text=entry.feature.text or " ".join(_in_words(entry)))


def _in_words(entry: Entry) -> Iterator[str]:
    """What it does to the figures of a sheet."""
    if entry.attacks > 1:
        yield f"Its multiattack is {entry.attacks} attacks with its first weapon."
    if entry.masteries:
        yield f"It masters the first {entry.masteries} weapons in its attacks."
    if entry.critical_dice:
        yield "A critical hit in melee rolls another of the weapon's damage dice."
    if entry.proficient or entry.weapons:
        yield f"It is proficient in {listing([*entry.proficient, *entry.weapons])}."
    if entry.half_proficient:
        yield "It adds half its proficiency bonus to checks in which it is not proficient."
    if entry.rest_die:
        yield f"Those who spend hit dice in a short rest with it regain {entry.rest_die} more."
    for level, spells in entry.spells.items():
        yield f"From level {level} it always has {listing(spells)}."
    for level, spells in entry.daily.items():
        yield f"From level {level} it casts {listing(spells)} once a day with no slot."
