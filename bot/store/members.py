"""Deleting what is stored about one member."""

from bot.store.database import Database, Statement

NOBODY = 1  # stands for a member whose data is deleted; no Discord id is this small
_OWNED = ("characters", "monsters", "prepared")
_IN_CHANGES = ("cards", "onward", "back")
# Another process may have the fight in memory. This makes its next commit conflict, so that it reads the fight again.
_EMPTY_CHANGE = (
    "INSERT INTO changes (channel, revision, guild, encounter, kind, origin, user, at, label, cards, onward, back) "
    f"SELECT channel, revision + 1, guild, encounter, 'sheet', revision + 1, {NOBODY}, at, '', "
    "CAST('[]' AS BLOB), CAST('{}' AS BLOB), CAST('{}' AS BLOB) "
    "FROM changes WHERE channel = ? ORDER BY revision DESC LIMIT 1"
)


def _holds_id(columns: tuple[str, ...]) -> str:
    """An id has 17 digits or more, so that in JSON it can be mistaken for nothing else."""
    return " OR ".join(f"instr(CAST({column} AS TEXT), ?2)" for column in columns)


def _without_member(table: str, columns: tuple[str, ...], where: str, place: int, member: int) -> Statement:
    changes = ", ".join(f"{column} = CAST(replace({column}, ?2, '{NOBODY}') AS BLOB)" for column in columns)
    return f"UPDATE {table} SET {changes} WHERE {where} = ?1 AND ({_holds_id(columns)})", (place, str(member))


class Members:
    """It searches a server or a channel at a time, so that other commands get the database in between."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def delete_saved_things(self, member: int) -> None:
        """Their own, and their id from the fights that others have saved."""
        await self._database.run_together(*((f"DELETE FROM {table} WHERE owner = ?", (member,)) for table in _OWNED))
        for (guild,) in await self._database.run("SELECT DISTINCT guild FROM prepared"):
            await self._database.run(*_without_member("prepared", ("export",), "guild", guild, member))

    async def channels_naming(self, member: int) -> list[int]:
        sql = (
            f"SELECT 1 FROM changes WHERE channel = ?1 AND ({_holds_id(('user', *_IN_CHANGES))}) UNION ALL "
            f"SELECT 1 FROM snapshots WHERE channel = ?1 AND ({_holds_id(('state',))}) UNION ALL "
            f"SELECT 1 FROM channels WHERE channel = ?1 AND ({_holds_id(('owner',))}) LIMIT 1"
        )
        channels = await self._database.run("SELECT channel FROM channels")
        return [channel for (channel,) in channels if await self._database.run(sql, (channel, str(member)))]

    async def remove_from(self, channel: int, member: int) -> None:
        """The fight and its history stay whole for the others who played."""
        await self._database.run_together(
            (f"UPDATE changes SET user = {NOBODY} WHERE channel = ? AND user = ?", (channel, member)),
            (f"UPDATE channels SET owner = {NOBODY} WHERE channel = ? AND owner = ?", (channel, member)),
            _without_member("changes", _IN_CHANGES, "channel", channel, member),
            _without_member("snapshots", ("state",), "channel", channel, member),
            (_EMPTY_CHANGE, (channel,)),
        )
