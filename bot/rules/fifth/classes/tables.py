"""The figures of each class by level, from data/<rules>/classes.json."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import msgspec

MAX_LEVEL = 20
# Each revision with those that it builds on, the oldest first.
LINEAGES = {"5e": ("5e",), "5e-2024": ("5e", "5e-2024")}


class ClassTable(msgspec.Struct, frozen=True):
    hit_die: int
    saves: tuple[str, ...]
    weapons: tuple[str, ...]  # "simple", "martial" or a weapon's name
    ability: str  # for its spells; empty if it has none
    slots: tuple[tuple[int, ...], ...]  # by class level, then by spell level
    columns: dict[str, tuple[int | float | str, ...]]  # by class level
    features: dict[str, int]  # the source's names and levels, which the feature files must cover


@cache
def class_tables(rules: str) -> Mapping[str, ClassTable]:
    table = files("data").joinpath(rules).joinpath("classes.json")
    return msgspec.json.decode(table.read_bytes(), type=dict[str, ClassTable])
