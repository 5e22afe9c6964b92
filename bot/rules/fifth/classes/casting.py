"""Spell slots, and the figures that each class casts with."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from msgspec.structs import replace

from bot.model.casting import Casting, ClassLevel
from bot.model.stats import Stats, proficiency
from bot.model.terms import Pool
from bot.rules.fifth.classes.build import build_of
from bot.rules.fifth.classes.entries import GENERAL, Entry
from bot.rules.fifth.classes.tables import MAX_LEVEL, class_tables

PACT_SLOTS = "pact slots"
_ARCANA = {6: 11, 7: 13, 8: 15, 9: 17}  # the warlock level that gives a slot of each level


def slot_pool(level: int, size: int) -> Pool:
    return Pool(f"level {level} slots", size, slot=level)


def _pools(counts: Sequence[int]) -> list[Pool]:
    return [slot_pool(level, size) for level, size in enumerate(counts, 1) if size]


def _shared_slots(rules: str, casters: Sequence[ClassLevel]) -> Sequence[int]:
    """One class has its own table. Several add up their levels, a half caster's halved, and use a wizard's."""
    tables = class_tables(rules)
    if len(casters) == 1:
        return tables[casters[0].name].slots[casters[0].level - 1]
    total = 0
    for one in casters:
        by_level = tables[one.name].slots
        is_full = by_level == tables["wizard"].slots
        total += one.level if is_full else (one.level + bool(by_level[0])) // 2  # rounded up if it casts from level 1
    return tables["wizard"].slots[min(total, MAX_LEVEL) - 1] if total else ()


@lru_cache(maxsize=1024)
def _class_slots(rules: str, classes: tuple[ClassLevel, ...]) -> tuple[Pool, ...]:
    tables = class_tables(rules)
    casters = [one for one in classes if one.name != "warlock" and tables[one.name].slots[one.level - 1]]
    pools = _pools(_shared_slots(rules, casters))
    for one in classes:
        if one.name == "warlock":
            pact = tables["warlock"].slots[one.level - 1]
            pools.append(Pool(PACT_SLOTS, pact[-1], "short rest", slot=len(pact)))
            pools += [
                Pool(f"level {slot} arcanum", slot=slot, is_exact=True)
                for slot, at in _ARCANA.items()
                if one.level >= at
            ]
    return tuple(sorted(pools, key=lambda pool: (pool.slot, pool.refills != "short rest")))


def slots(stats: Stats, rules: str) -> tuple[Pool, ...]:
    """Lowest first, and pact slots before others of their level. A stat block's slots win over a class's."""
    for casting in stats.casting:
        if casting.slots:
            return tuple(_pools(casting.slots))
    if not stats.classes:
        return ()
    build = build_of(stats, rules)
    return _class_slots(build.rules, build.classes)


def _gained(by_level: Mapping[int, tuple[str, ...]], level: int) -> Iterator[str]:
    return (spell for start, spells in by_level.items() if start <= level for spell in spells)


def _casting(stats: Stats, source: str, ability: str, entries: Sequence[Entry], level: int) -> Casting:
    bonus = stats.modifier(ability) + proficiency(stats.level)
    daily = {spell: 1 for entry in entries for spell in _gained(entry.daily, level)}
    return Casting(
        ability,
        max(0, stats.bonuses.get("spell dc", 8 + bonus)),
        stats.bonuses.get("spell attack", bonus),
        spells=tuple(spell for entry in entries for spell in _gained(entry.spells, level)),
        innate=daily | {spell: uses for entry in entries for spell, uses in entry.innate.items()},
        levels={spell: slot for entry in entries for spell, slot in entry.cast_at.items()},
        source=source,
    )


def class_castings(stats: Stats, rules: str) -> tuple[Casting, ...]:
    """One for each class that casts. A race's spells come last, from a source that has no list of its own."""
    build, castings = build_of(stats, rules), []
    for one in build.classes:
        table = build.table(one.name)
        if highest := len(table.slots[one.level - 1]):
            if one.name == "warlock":
                highest += sum(one.level >= at for at in _ARCANA.values())
            casting = _casting(stats, one.name, table.ability, build.entries_by_class[one.name], one.level)
            castings.append(replace(casting, highest=highest))
    general = build.entries_by_class.get(GENERAL, ())
    if any(entry.innate or entry.daily for entry in general):
        ability = "cha" if build.rules == "5e" else max(("cha", "int", "wis"), key=stats.modifier)
        castings.append(_casting(stats, GENERAL, ability, general, build.level))
    return tuple(castings)
