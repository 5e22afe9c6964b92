"""The part of migration 2 that SQL cannot do. It runs in that migration's transaction."""

import sqlite3
from collections.abc import Iterator

from msgspec import json
from msgspec.structs import replace

from bot.model.character import State, state_of
from bot.model.creature import Creature
from bot.model.encounter import Encounter
from bot.model.patch import patched, read_patch, whole
from bot.model.upgrade import upgrade_export, upgrade_patch
from bot.rules import VOCABULARIES
from bot.spelling import fold


def convert(connection: sqlite3.Connection) -> None:
    connection.create_function("patch_2", 1, lambda stored: json.encode(upgrade_patch(json.decode(stored))))
    connection.create_function("stats_2", 1, _stats)
    connection.create_function("state_2", 1, lambda hp: json.encode(State(hp)))
    connection.execute("UPDATE snapshots SET state = patch_2(state)")
    connection.execute("UPDATE changes SET onward = patch_2(onward), back = patch_2(back)")
    connection.execute(
        "INSERT INTO characters (id, guild, owner, rules, key, name, state, stats) SELECT id, guild, owner, rules, "
        "key, name, state_2(min(hp, json_extract(stats, '$.max_hp'))), stats_2(stats) FROM sheets WHERE owner <> 0"
    )
    connection.execute(
        "INSERT INTO monsters (guild, owner, rules, key, name, stats) "
        "SELECT guild, keeper, rules, key, name, stats_2(stats) FROM sheets WHERE owner = 0"
    )
    connection.execute("DROP TABLE sheets")
    connection.create_function("key_2", 1, fold)  # format 2 tells fewer spellings of a name apart
    for table in ("characters", "monsters", "prepared"):
        connection.execute(f"UPDATE OR IGNORE {table} SET key = key_2(name)")
    for channel, guild, at, fight in _fights(connection):
        _measure(connection, channel, guild, at, fight)
        if copies := _seat_characters(connection, channel, fight):
            _untie(connection, channel, fight, copies)
    for (row,) in connection.execute("SELECT rowid FROM prepared").fetchall():
        _convert_prepared(connection, row)


def _stats(stored: str) -> bytes:
    return json.encode(upgrade_patch({"creatures": {"1": json.decode(stored)}})["creatures"]["1"])


def _fights(connection: sqlite3.Connection) -> Iterator[tuple[int, int, int, Encounter]]:
    """The most recently played come first."""
    channels = "SELECT channel, guild, max(at) FROM changes GROUP BY channel ORDER BY max(rowid) DESC"
    for channel, guild, at in connection.execute(channels).fetchall():
        rows = connection.execute(
            "SELECT revision, state FROM snapshots WHERE channel = ?1 UNION ALL "
            "SELECT revision, onward FROM changes WHERE channel = ?1 "
            "AND revision > coalesce((SELECT revision FROM snapshots WHERE channel = ?1), 0) ORDER BY revision",
            (channel,),
        )
        yield channel, guild, at, patched(Encounter(), (read_patch(patch) for _, patch in rows))


def _measure(connection: sqlite3.Connection, channel: int, guild: int, at: int, fight: Encounter) -> None:
    connection.execute(
        "INSERT INTO channels SELECT ?1, ?2, ?3, ?4, ?5, sum(length(cards) + length(onward) + length(back)) "
        "FROM changes WHERE channel = ?1",
        (channel, guild, next(iter(fight.setup.gms), 0), fight.setup.running, at),
    )


def _seat_characters(connection: sqlite3.Connection, channel: int, fight: Encounter) -> list[Creature]:
    """Format 1 saved hit points only, so the rest comes from a fight that agrees with them.

    A character could also be in several running fights. It stays in the one played last; the rest are returned.
    """
    copies = []
    for creature in (c for c in fight if c.sheet):
        sql = "SELECT state, channel, playing FROM characters WHERE id = ?"
        for stored, last_channel, is_playing in connection.execute(sql, (creature.sheet,)).fetchall():
            agrees = json.decode(stored, type=State).hp == creature.hp
            if fight.setup.running and is_playing:
                copies.append(creature)
            elif fight.setup.running or (agrees and not last_channel):
                state = json.encode(state_of(creature, VOCABULARIES[fight.setup.rules])) if agrees else stored
                sql = "UPDATE characters SET state = ?, channel = ?, playing = ? WHERE id = ?"
                connection.execute(sql, (state, channel, fight.setup.running, creature.sheet))
    return copies


def _untie(connection: sqlite3.Connection, channel: int, fight: Encounter, copies: list[Creature]) -> None:
    untied = replace(fight, creatures=fight.creatures | {copy.id: replace(copy, sheet=0) for copy in copies})
    sql = "REPLACE INTO snapshots SELECT channel, guild, max(revision), ? FROM changes WHERE channel = ?"
    connection.execute(sql, (json.encode(whole(untied)), channel))


def _convert_prepared(connection: sqlite3.Connection, row: int) -> None:
    """Format 1 forgot which creatures were saved characters. A player's creature of the same name is one."""
    guild, stored = connection.execute("SELECT guild, export FROM prepared WHERE rowid = ?", (row,)).fetchone()
    document = upgrade_export(json.decode(stored))
    document["format"] = 2
    for creature in document["creatures"]:
        sql = "SELECT id FROM characters WHERE owner = ? AND guild = ? AND rules = ? AND key = ?"
        for (key,) in connection.execute(
            sql, (creature.get("player"), guild, document["rules"], fold(creature["name"]))
        ):
            creature["sheet"] = key
    connection.execute("UPDATE prepared SET export = ? WHERE rowid = ?", (json.encode(document), row))
