"""Deleting what is stored about one member."""

from bot.store.database import Database, Statement

NOBODY = 1  # stands for a member whose data is deleted; no Discord id is this small
_OWNED = ("characters", "monsters", "prepared")


def _without_member(table: str, columns: tuple[str, ...], where: str, place: int, member: int) -> Statement:
    """An id has 17 digits or more, so that in JSON it can be mistaken for nothing else."""
    changes = ", ".join(f"{column} = CAST(replace({column}, ?2, '{NOBODY}') AS BLOB)" for column in columns)
    holds_it = " OR ".join(f"instr(CAST({column} AS TEXT), ?2)" for column in columns)
    return f"UPDATE {table} SET {changes} WHERE {where} = ?1 AND ({holds_it})", (place, str(member))


class Members:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def delete_saved_things(self, guild: int, member: int) -> None:
        """Their own, in every server; and their id from the fights that others have saved in this one."""
        await self._database.run_together(
            *((f"DELETE FROM {table} WHERE owner = ?", (member,)) for table in _OWNED),
            _without_member("prepared", ("export",), "guild", guild, member),
        )

    async def remove_from(self, channel: int, member: int) -> None:
        """The fight and its history stay whole for the others who played."""
        await self._database.run_together(
            (f"UPDATE changes SET user = {NOBODY} WHERE channel = ? AND user = ?", (channel, member)),
            (f"UPDATE channels SET owner = {NOBODY} WHERE channel = ? AND owner = ?", (channel, member)),
            _without_member("changes", ("cards", "onward", "back"), "channel", channel, member),
            _without_member("snapshots", ("state",), "channel", channel, member),
        )
