"""All that a sheet's classes and named traits add up to. This runs on every roll, so it is cached."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from bot.model.abilities import Feature
from bot.model.casting import ClassLevel
from bot.model.stats import Stats, proficiency
from bot.model.terms import Names
from bot.rules.fifth.classes.arms import light_weapons
from bot.rules.fifth.classes.choices import CHOICES_2024
from bot.rules.fifth.classes.entries import GENERAL, Entry, entries_of
from bot.rules.fifth.classes.tables import LINEAGES, MAX_LEVEL, ClassTable, class_tables


@dataclass(frozen=True)
class Build:
    rules: str
    classes: tuple[ClassLevel, ...]
    level: int
    choices: frozenset[str]

    def table(self, name: str) -> ClassTable:
        return class_tables(self.rules)[name]

    @cached_property
    def entries_by_class(self) -> dict[str, tuple[Entry, ...]]:
        levels = {one.name: one.level for one in self.classes} | ({GENERAL: self.level} if self.choices else {})
        return {name: entries_of(self.rules, name, level, self.choices) for name, level in levels.items()}

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(entry for entries in self.entries_by_class.values() for entry in entries)

    @cached_property
    def features(self) -> tuple[Feature, ...]:
        """A feature that two classes give counts once. One that only changes the sheet's figures is left out."""
        always = (entry.feature for entry in self.entries if not entry.while_has)
        return tuple({feature.name: feature for feature in always if feature != Feature(feature.name)}.values())

    @cached_property
    def passing_features(self) -> tuple[tuple[str, Feature], ...]:
        """Each with the condition that it works during."""
        return tuple((entry.while_has, entry.feature) for entry in self.entries if entry.while_has)

    @cached_property
    def traits(self) -> frozenset[str]:
        return frozenset(trait for feature in self.features for trait in feature.traits)

    @cached_property
    def proficient(self) -> frozenset[str]:
        """Only the first class gives its saves."""
        saves = [f"{ability} save" for one in self.classes[:1] for ability in self.table(one.name).saves]
        return frozenset((*saves, *(key for entry in self.entries for key in entry.proficient)))

    @cached_property
    def _half_proficient(self) -> tuple[Entry, ...]:
        return tuple(entry for entry in self.entries if entry.half_proficient)

    def training(self, key: str, ability: str) -> int:
        """What proficiency adds to a skill, save or other check for which no total is stated."""
        bonus = proficiency(self.level)
        if key in self.proficient:
            return bonus
        if key.endswith(" save"):
            return 0
        kinds = {ability} if key in (ability, "initiative") else {ability, "skills"}
        halves = (e for e in self._half_proficient if kinds.intersection(e.half_proficient))
        return max(((bonus + entry.rounds_up) // 2 for entry in halves), default=0)

    def wields(self, weapon: str, category: str) -> bool:
        """Whether it is proficient. A creature with no class is, with whatever it carries."""
        trained = {name for one in self.classes for name in self.table(one.name).weapons}
        trained.update(name for entry in self.entries for name in entry.weapons)
        return not self.classes or not category or bool(trained & {weapon, category})


@lru_cache(maxsize=2048)
def _build(rules: str, classes: tuple[ClassLevel, ...], level: int, traits: tuple[str, ...], arms: Names) -> Build:
    """An edited export may hold a class or a level that the tables lack, and that gives nothing."""
    known = tuple(one for one in classes if one.name in class_tables(rules) and 1 <= one.level <= MAX_LEVEL)
    return Build(rules, known, max(level, 1), frozenset((*CHOICES_2024.keys() & traits, *arms)))


def _from_weapons(stats: Stats) -> tuple[str, ...]:
    """The feature files name these as they name traits."""
    masteries = tuple(f"{attack.mastery} mastery" for attack in stats.attacks if attack.mastery)
    return (*masteries, "two light weapons") if len(light_weapons(stats)) > 1 else masteries


def build_of(stats: Stats, rules: str) -> Build:
    """`rules` is the fight's revision, which counts only if the sheet names none."""
    arms = _from_weapons(stats) if stats.classes and stats.attacks else ()
    return _build(stats.rules if stats.rules in LINEAGES else rules, stats.classes, stats.level, stats.traits, arms)
