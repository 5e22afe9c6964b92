"""How many bytes a member and a server may store."""

from bot.errors import Refusal
from bot.store.database import Database

MB = 2**20
MEMBER_BYTES = 32 * MB  # in one server
SERVER_BYTES = 256 * MB

_USED = """
    SELECT coalesce(sum(bytes) FILTER (WHERE owner = ?2), 0), coalesce(sum(bytes), 0) FROM (
        SELECT owner, bytes FROM channels WHERE guild = ?1
        UNION ALL SELECT owner, length(stats) FROM characters WHERE guild = ?1
        UNION ALL SELECT owner, length(stats) FROM monsters WHERE guild = ?1
        UNION ALL SELECT owner, length(export) FROM prepared WHERE guild = ?1
    )
"""
_WAYS_OUT = "End a fight, or use /encounter forget, /bestiary remove or /character delete."


class Room:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def to_clear(self, guild: int, member: int, size: int, keep: int) -> list[int]:
        """The channels whose ended fights must go, oldest first, for `size` more bytes to fit. Never `keep`."""
        ((own, everyones),) = await self._database.run(_USED, (guild, member))
        own_excess, server_excess = own + size - MEMBER_BYTES, everyones + size - SERVER_BYTES
        if own_excess <= 0 and server_excess <= 0:
            return []
        sql = "SELECT channel, owner, bytes FROM channels WHERE guild = ? AND channel <> ? AND NOT running ORDER BY at"
        cleared = []
        for channel, owner, freed in await self._database.run(sql, (guild, keep)):
            if server_excess > 0 or (own_excess > 0 and owner == member):
                cleared.append(channel)
                server_excess -= freed
                own_excess -= freed if owner == member else 0
        if own_excess > 0:
            raise Refusal(f"That would pass the {MEMBER_BYTES // MB} MB that you can store in a server. {_WAYS_OUT}")
        if server_excess > 0:
            raise Refusal(f"That would pass the {SERVER_BYTES // MB} MB that a server can store. {_WAYS_OUT}")
        return cleared
