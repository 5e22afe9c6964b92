"""Import this message, through simcord."""

import pytest

from bot.practice.sample import GM, PIP, sample_table

BLOCK = "**Wren**\nSmall fey\nAC 13\nHP 18"


@pytest.mark.parametrize(("text", "files"), [(BLOCK, []), ("Here it is", [("wren.md", BLOCK.encode())])])
async def test_a_gm_imports_a_players_message_and_the_player_cannot(text, files):
    async with sample_table() as table:
        message = await table.seats[PIP].send(table.channel, text, attachments=files)

        async def hit_points_after(seat):
            assert (await table.seats[seat].context_menu(table.channel, "Import this message", message)).ephemeral
            return [c.hp for c in await table.bot.service.current(table.channel.id) if c.name == "Wren"]

        assert await hit_points_after(PIP) == []
        assert await hit_points_after(GM) == [18]
