"""Whole lines typed into the practice table's message box."""

from bot.practice.lines import read_line
from bot.practice.sample import BRAK, GM
from bot.practice.table import open_table
from bot.ui.text import markdown

READINGS = {
    "/charge target:Goblin 1 distance:30": ("charge", {"target": "Goblin 1", "distance": 30}),
    " /Charge  Target: ogre force:TRUE": ("charge", {"target": "ogre", "force": True}),
    "/charge Goblin 1 edge:Advantage": ("charge", {"target": "Goblin 1", "edge": "advantage"}),
    "/encounter start rules:3.5 name:": ("encounter start", {"rules": "3.5"}),
    "/encounter add name:Bear attacks:claw +5 1d6; multiattack: claw x2 hp:9": (
        "encounter add",
        {"name": "Bear", "attacks": "claw +5 1d6; multiattack: claw x2", "hp": 9},
    ),
}
SLIPS = {
    "/": "no command",
    "/charg target:Ogre": "Did you mean /charge?",
    "/charge taget:Ogre": "Did you mean target?",
    "/attack target:Ogre weapon:sword": "has no option weapon",
    "/charge distance:30": "needs target",
    "/roll dc:3": "It takes expression",
    "/charge target:Ogre distance:far": "whole number",
    "/charge target:Ogre force:maybe": "force is one of",
    "/encounter start rules:4e": "rules is one of: 5e",
    "/morale Goblin": "name of an option",
    "/map new width:999 height:5": "width",
    "/encounter gm member:@nobody": "nobody",
    "/encounter import file:goblins.csv": "cannot be typed",
    "/encounter import side:foes": "opens a form",
}


async def test_a_line_becomes_a_command_with_typed_options():
    async with open_table([GM, BRAK]) as table:
        assert {line: read_line(line, table.bot.tree, table.seats) for line in READINGS} == READINGS
        _, options = read_line("/encounter gm member:@brak", table.bot.tree, table.seats)
        assert options == {"member": table.seats[BRAK]}


async def test_a_slip_is_explained_to_its_writer_alone():
    async with open_table([GM, BRAK]) as table:
        for line, hint in SLIPS.items():
            await table.seats[GM].send(table.channel, line)
            typed, answer = table.channel.history(viewer=table.seats[GM])[-1].content.split("\n", 1)
            assert typed == markdown(line)
            assert hint in answer
        assert not table.channel.history(viewer=table.seats[BRAK])


async def test_a_command_is_not_echoed_but_talk_is():
    async with open_table([GM, BRAK]) as table:
        await table.seats[GM].send(table.channel, "/encounter add name:Lurker hp:777")
        await table.seats[GM].send(table.channel, "Something stirs.")
        seen = table.channel.history(viewer=table.seats[BRAK])
        assert [message.content for message in seen if not message.author.bot] == ["Something stirs."]
        assert any("Lurker" in str(embed.to_dict()) for message in seen for embed in message.embeds)
