"""Every bundled spell is cast, on a map and off it, and everything that it grants is then used."""

import random

import msgspec
import pytest

from bot.engine import questions
from bot.engine.features import actions_of
from bot.engine.scene import Scene
from bot.engine.situation import read_predicate, read_quantity
from bot.model.abilities import Call
from bot.model.casting import Casting
from bot.rules.common.spellbook import spells
from bot.rules.common.spells.rewriting import rewritten
from bot.rules.common.steps import PROCEDURES
from bot.sheets.wording import spell_lines
from tests.rules.bench import Bench

BOOKS = {"5e": 319, "5e-2024": 339}
SLOTS = (2,) * 9


def table(rules, on_a_map):
    bench = Bench(rules).map() if on_a_map else Bench(rules)
    casting = Casting("int", dc=30, attack=20, level=17, slots=SLOTS, spells=tuple(spells(rules)))
    for name, at, initiative, more in [
        ("Wren", "B2", 20, {"player": True, "casting": (casting,), "level": 17, "scores": {"int": 20}}),
        ("Brak", "B3", 15, {"player": True}),
        ("Orc", "C2", 10, {}),
    ]:
        bench.add(name, at=at if on_a_map else None, initiative=initiative, max_hp=500, **more)
    bench.begin()
    return bench


def settle(bench):
    while bench.fight.questions:
        question = bench.fight.questions[-1]
        bench.run(lambda scene, question=question: questions.answer(scene, question, question.default))


def aimed(action, on_a_map):
    if action.aim.shape == "self":
        return {}
    if any(isinstance(step, Call) and step.procedure == "teleport" for step in action.steps):
        return {"at": "D4"} if on_a_map else {}
    if action.aim.is_area and on_a_map:
        return {"at": "C2"}
    return {"targets": "Brak" if action.aim.affects == "allies" else "Orc"}


@pytest.mark.parametrize("rules", BOOKS)
@pytest.mark.parametrize("on_a_map", [False, True], ids=["no map", "map"])
def test_each_is_cast_and_spends_its_slot(rules, on_a_map):
    random.seed(14)
    bench = table(rules, on_a_map)
    start = bench.fight
    assert len(spells(rules)) == BOOKS[rules]
    for name, spell in spells(rules).items():
        bench.fight = start
        said = bench.do("cast", "Wren", spell=name, **aimed(spell.action, on_a_map))
        settle(bench)
        assert "cannot run" not in said, name
        assert bench["Wren"].spent == ({f"level {spell.level} slots": 1} if spell.level else {}), name
        assert ("is concentrating" in said) == bool(spell.action.concentration), name
        for action, _ in [*actions_of(Scene(bench.fight, bench.rules), bench["Wren"])]:
            if bench["Wren"].conditions:  # an earlier one may have ended the spell
                bench.use("Wren", action.name, force=True, **aimed(action, on_a_map))
                settle(bench)
        for _ in range(3):
            assert "cannot run" not in bench.next(), name
            settle(bench)


@pytest.mark.parametrize("rules", BOOKS)
def test_each_names_only_what_is_registered_and_can_be_worded(rules):
    def check(record):
        for text in getattr(record, "when", ()):
            read_predicate(text)
        for text in getattr(record, "plus", ()):
            read_quantity(text)
        assert not isinstance(record, Call) or record.procedure in PROCEDURES, record
        return record

    for spell in spells(rules).values():
        rewritten(spell, check)
        assert b'"*"' not in msgspec.json.encode(spell), spell.name
        assert "{" not in "".join(spell_lines(spell)), spell.name
