"""The sample fight that the practice table and the demo both begin with."""

import contextlib
from collections.abc import AsyncIterator

from bot.practice.table import Table, open_table

GM, BRAK, PIP, NEWCOMER = SEATS = ("GM", "Brak's player", "Pip's player", "New player")

_SET_UP = (
    "/encounter start rules:5e name:Ambush at the ruin",
    f"/encounter add name:Brak player:{BRAK} level:3 hp:31 ac:16 str:16 con:14 initiative:19"
    " bonuses:athletics +5, intimidation +2 attacks:longsword +5 1d8+3 slashing",
    f"/encounter add name:Pip player:{PIP} level:3 hp:21 ac:14 size:small speed:25 dex:17 initiative:16"
    " bonuses:acrobatics +7 attacks:shortsword +5 1d6+3 piercing; shortbow +5 1d6+3 piercing",
    "/encounter add name:Ogre initiative:12",
    "/encounter add name:Goblin count:3 initiative:8",
    "/map new width:13 height:7",
    "/map paint area:F1-F2, G1, F7, K5-K6 terrain:wall",
    "/map paint area:C1-D2, H6-I7 terrain:difficult",
    "/map place creature:Brak at:B4",
    "/map place creature:Pip at:B6",
    "/map place creature:Ogre at:I3",
    "/map place creature:Goblin at:L2-M3",
    "/map place creature:Goblin 1 at:E6",
)
# Alone against four, Brak must outlast the tour whatever the dice do.
_SOLO = (
    "/encounter remove creature:Pip",
    "/encounter edit creature:Brak hp:90 ac:18 bonuses:athletics +7, acrobatics +5, intimidation +2",
    "/encounter edit creature:Goblin attacks:scimitar +4 1d6+2 slashing",
)


@contextlib.asynccontextmanager
async def sample_table(*, is_solo: bool = False) -> AsyncIterator[Table]:
    """Round 1 has begun, and Brak is up."""
    async with open_table(SEATS) as table:
        for line in (*_SET_UP, *(_SOLO if is_solo else ()), "/init roll"):
            await table.seats[GM].type(line)
        yield table
