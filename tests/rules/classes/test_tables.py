"""The class files, checked against the sources' tables and against the engine's registries."""

import msgspec
import pytest

from bot.engine.situation import read_predicate, read_quantity
from bot.model.casting import ClassLevel
from bot.model.stats import Stats
from bot.rules import RULESETS
from bot.rules.common.spellbook import spells
from bot.rules.common.steps import PROCEDURES
from bot.rules.fifth.classes.choices import CHOICES_2024, SPELLINGS
from bot.rules.fifth.classes.entries import (
    GENERAL,
    definitions,
    entries_of,
    feature_as_gained,
    features_named,
    needs_of,
)
from bot.rules.fifth.classes.tables import LINEAGES, class_tables

FILES = [(rules, name) for rules in LINEAGES for name in (*class_tables(rules), GENERAL)]


def features_in(rules, name):
    return {title: fields for title, fields in definitions(rules, name).items() if title not in ("shared", "scale")}


def needed(rules, name):
    return {trait for fields in features_in(rules, name).values() for trait in needs_of(fields)}


def records_in(value):
    if isinstance(value, dict):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ():
        yield from records_in(inner)


@pytest.mark.parametrize(("rules", "name"), [file for file in FILES if file[1] != GENERAL])
def test_every_feature_of_the_source_is_there_at_its_level(rules, name):
    ours, source = features_in(rules, name), class_tables(rules)[name].features
    assert {title: ours.get(title, {}).get("level") for title in source} == source


@pytest.mark.parametrize(("rules", "name"), FILES)
def test_every_entry_is_run_or_worded_and_names_only_what_the_engine_knows(rules, name):
    for level in range(1, 21):
        for entry in entries_of(rules, name, level, frozenset(needed(rules, name))):
            assert entry != type(entry)(type(entry.feature)(entry.feature.name)), f"{entry.feature.name} does nothing"
            for record in records_in(msgspec.to_builtins(entry.feature)):
                assert all(map(read_predicate, record.get("when", ())))
                assert all(map(read_quantity, record.get("plus", ())))
                assert "procedure" not in record or record["procedure"] in PROCEDURES


@pytest.mark.parametrize("rules", LINEAGES)
def test_the_traits_that_can_be_typed_are_those_that_the_files_use(rules):
    used = {
        trait: name for _, name in FILES for trait in needed(rules, name) if not trait.endswith(("mastery", "weapons"))
    }
    assert used == {trait: CHOICES_2024[trait] or GENERAL for trait in RULESETS[rules].words.features}
    assert set(SPELLINGS.values()) <= used.keys()


@pytest.mark.parametrize(
    ("rules", "classes", "expected"),
    [
        ("5e", {"wizard": 5}, [4, 3, 2]),
        ("5e", {"paladin": 1}, []),
        ("5e-2024", {"paladin": 1}, [2]),
        ("5e", {"paladin": 5, "fighter": 3}, [4, 2]),
        ("5e", {"paladin": 5, "sorcerer": 3}, [4, 3, 2]),
        ("5e-2024", {"paladin": 5, "sorcerer": 3}, [4, 3, 3]),
        ("5e", {"ranger": 4, "wizard": 3}, [4, 3, 2]),
        ("5e", {"ranger": 3, "paladin": 3}, [3]),
        ("5e", {"warlock": 2, "bard": 1}, [2, 2]),
        ("5e", {"warlock": 13}, [3, 1, 1]),
    ],
)
def test_slots(rules, classes, expected):
    stats = Stats(name="Kit", max_hp=1, classes=tuple(ClassLevel(*pair) for pair in classes.items()))
    assert [pool.size for pool in RULESETS[rules].slots(stats)] == expected


@pytest.mark.parametrize(("rules", "name"), FILES)
def test_every_spell_that_a_feature_gives_is_in_the_book(rules, name):
    for entry in entries_of(rules, name, 20, frozenset(needed(rules, name))):
        given = {
            *entry.innate,
            *(spell for names in (*entry.spells.values(), *entry.daily.values()) for spell in names),
        }
        assert given <= spells(rules).keys()


def test_a_class_that_the_tables_lack_gives_nothing():
    """As in an export that someone has edited."""
    classes = (ClassLevel("artificer", 3), ClassLevel("monk", 0), ClassLevel("wizard", 1))
    stats = Stats(name="Kit", max_hp=1, classes=classes, rules="6e")
    assert [pool.size for pool in RULESETS["5e"].slots(stats)] == [2]
    assert [casting.source for casting in RULESETS["5e"].castings(stats)] == ["wizard"]


@pytest.mark.parametrize("rules", LINEAGES)
def test_every_feature_has_something_to_look_up(rules):
    for place in features_named(rules).values():
        _, feature = feature_as_gained(rules, *place)
        assert feature != type(feature)(feature.name, traits=feature.traits)
