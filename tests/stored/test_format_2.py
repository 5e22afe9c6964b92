"""What 0.2.0 stored opens whole."""

import json
import re

import pytest

from bot.model.export import export, read_export
from bot.rules import VOCABULARIES
from tests.stored.opening import FIXTURES, known_then, opened, room_on
from tests.wire.in_process import Game
from tests.wire.script import Case, read_cases

FOLDER = FIXTURES / "format-2"
ANSWERED = read_cases(FOLDER / "answered.txt")
CHANNELS = {title: str(number) for number, title in enumerate(ANSWERED, 1)}


@pytest.fixture
def stored(monkeypatch):
    with opened(room_on(FOLDER, monkeypatch)) as room:
        yield room


def export_of(title):
    return FOLDER / "exports" / f"{CHANNELS[title]}.json"


def exported_then(title):
    """Less the defaults that were sometimes written out."""
    return json.loads(re.sub(rb',"death_saves":\[0,0\]|,"type":"humanoid"', b"", export_of(title).read_bytes()))


def test_every_stored_fight_is_whole_and_goes_on(stored):
    for title, lines in ANSWERED.items():
        game, then = Game(stored, Case(stored.table, CHANNELS[title], None)), exported_then(title)
        assert known_then(game.export(), then) == then
        game.play("\n".join(["gm> /encounter show", *lines]))


@pytest.mark.parametrize("title", ANSWERED)
def test_an_export_is_whole_and_goes_on(room, title):
    file = export_of(title)
    now, then = json.loads(export(read_export(file.read_bytes(), VOCABULARIES))), exported_then(title)
    assert known_then(now, then) == then
    game = room.new_game(file.parent)
    game.play("\n".join([f"gm> /encounter import file:{file.name}", "gm> /encounter show", *ANSWERED[title]]))


def test_history_characters_bestiary_and_prepared_encounters_are_kept(stored):
    Game(stored, Case(stored.table, "1", None)).play("""
        gm*3> /undo
        ? Wren -concentrating
        gm> /bestiary list
        ? says Orc
        ana> /character list
        ? says Wren
        gm> /encounter end
    """)
    stored.new_game().play("gm> /encounter load name:Cellar\n? Wren hp=32\n? Ghoul at=P8")
