"""What 0.1.0 stored opens whole."""

import gzip
import json

import msgspec
import pytest

from bot.model.export import read_export
from bot.rules import VOCABULARIES
from tests.process.helpers import query
from tests.stored.opening import FIXTURES, known_then, opened, room_on
from tests.wire.in_process import Game
from tests.wire.script import Case, read_cases

FOLDER = FIXTURES / "format-1"
ANSWERED = read_cases(FOLDER / "answered.txt")
CHANNELS = {title: str(number) for number, title in enumerate(ANSWERED, 1)}
# As the release itself read them, with the defaults that storage leaves out.
AS_READ = json.loads(gzip.decompress((FOLDER / "as-read.json.gz").read_bytes()))
POSTED_BUTTON = "answer:1799087172300820:4:1:block"


def spelt_out(value):
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.asdict(value)
    if isinstance(value, dict):
        return {str(key): spelt_out(part) for key, part in value.items()}
    if isinstance(value, (list, tuple, frozenset)):
        return [*map(spelt_out, sorted(value) if isinstance(value, frozenset) else value)]
    return value


def in_format_2(then):
    """`deeds` became `usage`. A question's one stage became its frames, which the answers below put to the test."""
    creatures = {
        key: {"usage" if name == "deeds" else name: part for name, part in creature.items()}
        for key, creature in then["creatures"].items()
    }
    moved = ("manoeuvre", "stage", "move", "needs")
    questions = [{key: part for key, part in question.items() if key not in moved} for question in then["questions"]]
    return then | {"creatures": creatures, "questions": questions}


@pytest.fixture
def unopened(monkeypatch):
    return room_on(FOLDER, monkeypatch)


@pytest.fixture
def stored(unopened):
    with opened(unopened) as room:
        yield room


def game_in(room, title):
    return Game(room, Case(room.table, CHANNELS[title], None))


def test_every_stored_fight_is_whole_and_goes_on(stored):
    for title, lines in ANSWERED.items():
        game, then = game_in(stored, title), in_format_2(AS_READ["database"][title])
        assert known_then(spelt_out(game.fight), then) == then
        game.play("\n".join(["gm> /encounter show", *lines]))


@pytest.mark.parametrize("title", ANSWERED)
def test_an_export_is_whole_and_goes_on(room, title):
    export, then = FOLDER / "exports" / f"{CHANNELS[title]}.json", in_format_2(AS_READ["exports"][title])
    assert known_then(spelt_out(read_export(export.read_bytes(), VOCABULARIES)), then) == then
    game = room.new_game(export.parent)
    game.play("\n".join([f"gm> /encounter import file:{export.name}", "gm> /encounter show", *ANSWERED[title]]))


def test_a_button_that_the_release_posted_still_answers(stored):
    game = game_in(stored, "3.5 overrun, at the block")
    game.play("gm> /encounter show")
    game.press("ben", (game.button("Block")[0], {"custom_id": POSTED_BUTTON}))
    game.play("? Sentry +prone")


def test_stored_history_is_told_and_undone_past_a_snapshot(stored):
    game_in(stored, "a long fight on a map").play("""
        ana> /encounter log
        ? says Hexed
        gm*52> /undo
        ? Ogre hp=99 -hexed
        ? Zoë hp=30 at=B4
        ? round=1
    """)


def test_characters_bestiary_and_prepared_encounters_are_kept(stored):
    game = stored.new_game()
    game.play("""
        gm> /encounter add name:Ogre
        ana> /character join name:Zoë
        ? says in another fight
        ana> [Leave the other fight]
        ? Ogre hp=99
        ? Zoë hp=26 max_hp=30
    """)
    assert [attack.name for attack in game["Zoë"].attacks] == ["longsword", "shortbow"]
    game.play("gm> /encounter load name:Mill\n? Zoë hp=26\n? creatures=7\n? Ghoul at=P10")


def test_a_kept_monster_goes_to_its_keeper_alone(stored):
    stored.new_game().play("ben> /bestiary list\n? hides Ogre\ngm> /bestiary list\n? says Ogre")


def test_a_character_in_a_stored_fight_still_follows_it(stored):
    game_in(stored, "a long fight on a map").play("""
        gm> /damage target:Zoë amount:6
        ana> /character list
        ? says 20/30
        gm*53> /undo
        ana> /character list
        ? says 30/30
    """)


def test_a_character_stored_in_two_fights_stays_in_the_one_played_last(unopened):
    first = int(CHANNELS["a long fight on a map"])
    for table in ("changes", "snapshots"):
        columns = [
            name for (name,) in query(unopened.table.database_path, f"SELECT name FROM pragma_table_info('{table}')")
        ]
        copy = f"INSERT INTO {table} SELECT 900, {', '.join(columns[1:])} FROM {table} WHERE channel = {first}"
        query(unopened.table.database_path, copy)
    with opened(unopened) as room:
        game_in(room, "a long fight on a map").play(
            "gm> /damage target:Zoë amount:6\nana> /character list\n? says 26/30"
        )
        Game(room, Case(room.table, "900", None)).play(
            "gm> /damage target:Zoë amount:1\nana> /character list\n? says 25/30"
        )
