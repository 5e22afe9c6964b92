"""The cogs through simcord, which checks interactions as Discord does and can submit a form."""

from bot.practice.sample import BRAK, GM, NEWCOMER, PIP, sample_table
from bot.practice.table import new_bot, open_table

SHEET = "name,hp,ac\nWren,18,13"


async def creatures(table):
    return {creature.name: creature for creature in await table.bot.service.current(table.channel.id)}


async def test_a_command_changes_the_fight_and_shows_the_map():
    async with sample_table() as table:
        result = await table.seats[GM].type("/charge target:Ogre dice:7 16 6")
        assert not result.ephemeral
        assert "Success" in result.response.embeds[0].fields[-1].name
        assert result.response.attachments[0].filename.endswith(".png")
        assert (await creatures(table))["Ogre"].hp == 59 - 9


async def test_a_button_outlives_a_restart_and_is_for_its_chooser_alone():
    async with sample_table() as table:
        await table.seats[GM].type("/map place creature:Brak at:H4")
        await table.seats[GM].type("/overrun actor:Ogre target:Brak dice:19 19 2")
        await table.env.restart_bot(new_bot(table.database))
        assert (await table.seats[PIP].press("Prone")).ephemeral
        assert not (await creatures(table))["Brak"].has("prone")
        await table.seats[GM].press("Prone")
        assert (await creatures(table))["Brak"].has("prone")


async def test_autocomplete_offers_the_creatures_in_the_fight():
    async with sample_table() as table:
        choices = await table.seats[BRAK].autocomplete(table.channel, "charge", "target", "gob")
        assert {choice["value"] for choice in choices} == {"Goblin 1", "Goblin 2", "Goblin 3"}


async def test_creatures_are_pasted_into_a_form():
    async with open_table([GM]) as table:
        form = await table.seats[GM].type("/encounter import side:party")
        assert (await table.seats[GM].submit_modal(form, {"text": SHEET})).ephemeral
        wren = (await creatures(table))["Wren"]
        assert (wren.hp, wren.ac, wren.side) == (18, 13, "party")


async def test_a_paste_that_cannot_be_read_is_refused_privately():
    async with open_table([GM]) as table:
        form = await table.seats[GM].type("/encounter import")
        refusal = await table.seats[GM].submit_modal(form, {"text": "{"})
        assert refusal.ephemeral
        assert refusal.response.content
        assert not await creatures(table)


async def test_a_pasted_character_can_join_the_fight():
    async with sample_table() as table:
        seat = table.seats[NEWCOMER]
        assert (await seat.submit_modal(await seat.type("/character import"), {"text": SHEET})).ephemeral
        await seat.type("/character join name:Wren")
        wren = (await creatures(table))["Wren"]
        assert (wren.hp, wren.player) == (18, seat.id)
