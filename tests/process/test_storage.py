"""What is stored is bounded, can be withdrawn, and can be deleted."""

import msgspec
import pytest

from bot.engine import lifecycle, roster
from bot.engine.characters import ALONE
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.model.abilities import Feature
from bot.model.encounter import Encounter
from bot.model.export import export, read_export
from bot.model.stats import Stats
from bot.rules import RULESETS, VOCABULARIES
from bot.service import Caller, Service
from bot.store import history, room
from bot.store.database import StorageError, require_safe_for_several_writers
from bot.store.journal import SNAPSHOT_EVERY
from tests.process.helpers import query
from tests.wire.messages import snowflake
from tests.wire.table import user

JOINED = "gm> /encounter start\nana> /character save name:Mira hp:30\nana> /character join name:Mira"
LEGION = "gm*3> /encounter add name:Goblin count:100"


@pytest.fixture
def guild(game):
    """A server of its own, for this channel and its second."""
    guild_of = game.room.table.discord.guild_of
    guild_of[game.case.channel] = guild_of[f"{game.case.channel}2"] = snowflake()
    return int(guild_of[game.case.channel])


@pytest.fixture
def ana(game, guild):
    return Caller(int(user("ana")["id"]), int(game.case.channel), guild)


def service(game):
    return game.room.table.bot.service


def rows(game, sql, *values):
    return query(game.room.table.database_path, sql, *values)


def wound(game, caller):
    change = service(game).change(caller, "table", lambda scene: scene.update(scene[1], hp=7), lambda scene: scene)
    return game.room.run(change)


@pytest.mark.parametrize("earlier", [1, SNAPSHOT_EVERY - 3])
def test_a_change_that_is_taken_back_leaves_no_trace(game, ana, earlier):
    game.play(f"{JOINED}\ngm*{earlier}> /damage target:Mira amount:0")
    before = rows(game, "SELECT * FROM changes WHERE channel = ?", ana.channel)
    assert game.room.run(service(game).take_back(ana, wound(game, ana)))
    assert rows(game, "SELECT * FROM changes WHERE channel = ?", ana.channel) == before
    game.play("? Mira hp=30\n! crash\n? Mira hp=30\nana> /character list\n? says 30/30")
    game.play("gm> /damage target:Mira amount:1\n! crash\n? Mira hp=29")


def test_a_change_stands_once_another_has_followed(game, ana):
    game.play(JOINED)
    scene = wound(game, ana)
    game.play("gm> /encounter add name:Ogre")
    assert not game.room.run(service(game).take_back(ana, scene))
    game.play("? Mira hp=7")


@pytest.mark.parametrize("last", ["gm> /encounter show", "gm> /encounter end"])
def test_an_edit_is_taken_back_in_a_fight_and_between_fights(game, ana, last):
    game.play(f"{JOINED}\n{last}")
    edit = service(game).alone(ana, game["Mira"].sheet, lambda s: s.update(s[ALONE], hp=7), lambda s: s, is_edit=True)
    scene = game.room.run(edit)
    game.play("ana> /character list\n? says 7/30")
    assert game.room.run(service(game).take_back(ana, scene))
    game.play("ana> /character list\n? says 30/30")


def test_history_is_bounded_in_bytes(game, ana, monkeypatch):
    monkeypatch.setattr(history, "HISTORY_BYTES", 1_000_000)
    game.play(f"{LEGION}\ngm> /encounter save name:Legion\ngm*12> /encounter load name:Legion")
    ((size,),) = rows(game, "SELECT sum(length(onward) + length(back)) FROM changes WHERE channel = ?", ana.channel)
    assert 200_000 < size <= 1_000_000
    game.play("! crash\ngm> /undo\n? creatures=300")


@pytest.mark.usefixtures("guild")
@pytest.mark.parametrize(
    ("limit", "whose"), [("MEMBER_BYTES", "you can store"), ("SERVER_BYTES", "a server can store")]
)
def test_ended_fights_give_way_and_then_storing_is_refused(game, monkeypatch, limit, whose):
    game.play(f"{LEGION}\ngm> /encounter save name:Legion\ngm> /encounter load name:Legion")
    monkeypatch.setattr(room, limit, 300_000)
    for line in ("gm@2> /encounter add name:Ogre", "gm> /encounter save name:More", "gm> /bestiary keep"):
        game.play(f"{line}\n? says {whose}")
    game.play(
        "gm> /encounter end\ngm@2> /encounter add name:Ogre\n? says Ogre joins\ngm> /undo\n? says nothing to undo"
    )


def test_a_deleted_channel_leaves_nothing_and_frees_its_characters(game, ana):
    game.play(f"{JOINED}\ngm*{SNAPSHOT_EVERY}> /heal target:Mira amount:1\ngm> /damage target:Mira amount:4")
    game.room.run(service(game).forget_channels([ana.channel]))
    for table in ("changes", "snapshots", "trackers", "channels", "characters"):
        assert not rows(game, f"SELECT 1 FROM {table} WHERE channel = ?", ana.channel)
    game.play("gm@2> /encounter start\nana@2> /character join name:Mira\n? says 26/30")


def test_a_member_deletes_their_data_and_the_fight_goes_on(game, ana):
    game.play(f"{JOINED}\nana*{SNAPSHOT_EVERY}> /heal target:Mira amount:1\ngm> /encounter save name:Night")
    game.play("ana@2> /encounter add name:Imp\nana@2> /bestiary keep\nana@2> /encounter save name:Mine")
    game.play("ana> /forgetme\nana> /character list\n? says Mira\nana> [Delete]")
    for table in ("changes", "snapshots", "channels", "characters", "monsters", "prepared"):
        assert str(ana.user) not in repr(rows(game, f"SELECT * FROM {table} WHERE guild = ?", ana.guild))
    game.play(
        "gm> /damage target:Mira amount:4\n? Mira hp=26\ngm*2> /undo\ngm> /encounter load name:Night\n? Mira hp=30"
    )


def test_it_reaches_a_server_that_another_process_has_in_memory(game, ana):
    game.play(f"{JOINED}\ngm> /damage target:Mira amount:4")
    other_process = Service(game.room.table.database)
    game.room.run(other_process.forget_member(ana._replace(guild=ana.guild + 1, channel=5)))
    game.play(f"gm*{SNAPSHOT_EVERY}> /heal target:Mira amount:1\ngm> /encounter log\ngm> /undo\n? Mira hp=30")
    for table in ("changes", "snapshots"):
        assert str(ana.user) not in repr(rows(game, f"SELECT * FROM {table} WHERE channel = ?", ana.channel))


def fight_of(count, text_bytes):
    scene = Scene(Encounter(), RULESETS["5e"], user=5)
    lifecycle.start(scene, RULESETS["5e"])
    features = tuple(Feature(f"Trait {number}", "x" * 1000) for number in range(text_bytes // 1000))
    roster.add(scene, [Stats(name="Dragon", max_hp=200, features=features)] * count)
    return scene.fight


def test_a_full_fight_of_large_creatures_is_exported_and_read_again():
    fight = fight_of(500, 7000)
    document = export(fight)
    assert len(document) < 1.02 * len(msgspec.json.encode(fight.creatures))
    assert read_export(document, VOCABULARIES) == fight


def test_a_fight_that_could_not_be_imported_again_is_refused():
    with pytest.raises(Refusal, match="MB of stat blocks"):
        fight_of(500, 20_000)


@pytest.mark.parametrize("version", [(3, 34, 1), (3, 44, 5), (3, 45, 0), (3, 50, 6), (3, 51, 2)])
def test_several_writers_are_refused_where_the_log_can_be_corrupted(version):
    with pytest.raises(StorageError, match="several processes"):
        require_safe_for_several_writers(version)
    for fixed in ((3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 53, 0)):
        require_safe_for_several_writers(fixed)
