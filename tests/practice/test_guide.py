"""A newcomer who does only what the last hint says."""

import random
import re

import pytest

from bot.practice.guide import CHOOSE, FAREWELL, Guide
from bot.practice.sample import BRAK, sample_table
from bot.practice.table import labels


@pytest.mark.parametrize("seed", range(3))
async def test_the_tour_meets_all_five_things_in_a_few_presses(seed):
    random.seed(seed)
    async with sample_table(is_solo=True) as table:
        await Guide(table).welcome()
        brak, presses = table.seats[BRAK], []
        while FAREWELL not in (hint := (history := table.channel.history(viewer=brak))[-1].content):
            if "👉" not in hint:  # the panel asks on whom
                wanted = labels(history[-1])[:1]
            elif CHOOSE in hint:
                wanted = labels(next(m for m in reversed(history) if "your choice" in m.content))[:1]
            else:
                wanted = [word for word in re.findall(r"\*\*(.+?)\*\*", hint.partition("👉")[2]) if " and " not in word]
            for label in wanted:
                presses.append(label)
                await brak.press(label)
            assert len(presses) <= 20, presses
        titles = [embed.title or "" for message in history for embed in message.embeds]
        for met in ("Brak charges", "Ogre tries to shove", "Brak tries to tumble", "Brak tries to overrun", "Morale"):
            assert any(title.startswith(met) for title in titles), (met, presses)
        assert "The GM's creatures act" in titles
        assert "Settings" not in titles
