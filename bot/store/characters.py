"""Players' saved characters."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec import json

from bot.errors import Refusal
from bot.model.character import Character, State
from bot.model.stats import Stats
from bot.spelling import fold
from bot.store.database import Database, Statement

MAX_CHARACTERS = 50
_SELECT = "SELECT id, version, owner, rules, channel, playing, state_since, stats_since, state, stats FROM characters"


def _character(row: Sequence[Any]) -> Character:
    key, version, owner, rules, channel, playing, state_since, stats_since, state, stats = row
    return Character(
        id=key,
        version=version,
        owner=owner,
        rules=rules,
        stats=json.decode(stats, type=Stats),
        state=json.decode(state, type=State),
        channel=channel,
        playing=bool(playing),
        state_since=state_since,
        stats_since=stats_since,
    )


def rewriting(character: Character, version: int) -> Statement:
    """It fails, as a Conflict, unless `version` follows the stored one."""
    name, place = character.stats.name, (character.channel, character.playing)
    since, stored = (character.state_since, character.stats_since), map(json.encode, (character.state, character.stats))
    return (
        "UPDATE characters SET version = ?, key = ?, name = ?, channel = ?, playing = ?, state_since = ?, "
        "stats_since = ?, state = ?, stats = ? WHERE id = ?",
        (version, fold(name), name, *place, *since, *stored, character.id),
    )


class CharacterStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def by_id(self, guild: int, ids: Collection[int]) -> dict[int, Character]:
        if not ids:
            return {}
        sql = f"{_SELECT} WHERE id IN (SELECT value FROM json_each(?)) AND +guild = ?"
        return {row[0]: _character(row) for row in await self._database.run(sql, (json.encode([*ids]).decode(), guild))}

    async def owned(self, guild: int, owner: int) -> list[Character]:
        sql = f"{_SELECT} WHERE owner = ? AND guild = ? ORDER BY rules DESC, key"
        return [*map(_character, await self._database.run(sql, (owner, guild)))]

    async def names(self, guild: int, owner: int) -> list[tuple[str, str]]:
        """The ruleset and name of each."""
        sql = "SELECT rules, name FROM characters WHERE owner = ? AND guild = ? ORDER BY key"
        return await self._database.run(sql, (owner, guild))

    async def add(self, guild: int, owner: int, rules: str, sheets: Sequence[Stats]) -> None:
        """All or none."""
        if sum(known == rules for known, _ in await self.names(guild, owner)) + len(sheets) > MAX_CHARACTERS:
            raise Refusal(f"There is room for {MAX_CHARACTERS} characters a ruleset. Delete some first.")
        sql = "INSERT INTO characters (guild, owner, rules, key, name, state, stats) VALUES (?, ?, ?, ?, ?, ?, ?)"
        rows = ((fold(s.name), s.name, json.encode(State(s.max_hp)), json.encode(s)) for s in sheets)
        await self._database.run_together(*((sql, (guild, owner, rules, *row)) for row in rows))

    async def delete(self, character: int) -> None:
        await self._database.run("DELETE FROM characters WHERE id = ?", (character,))
