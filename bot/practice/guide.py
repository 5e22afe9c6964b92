"""The practice table's GM and guide. After each of the newcomer's moves, it says what to try next."""

from typing import NamedTuple

import discord

from bot.engine.scene import Scene
from bot.model.creature import Creature
from bot.model.encounter import Encounter
from bot.practice.sample import BRAK, GM
from bot.practice.table import Table
from bot.rules import RULESETS
from bot.rules.offers.planning import Repertoire
from bot.rules.offers.plans import Plan
from bot.ui.message import Message
from bot.ui.views import buttons_on, view_of

MENU = "**Manoeuvres and other actions**"
LAST_GUIDED_ROUND = 4


class Lesson(NamedTuple):
    offer: str
    title: str  # how the card of one that was made begins
    hint: str


LESSONS = (
    Lesson("Charge", "Brak charges", f"Press **Act**, open {MENU}, and pick **Charge** to rush the ogre."),
    Lesson(
        "Tumble (bonus)", "Brak tries to tumble", f"Slip through a foe's space: **Act**, {MENU}, **Tumble (bonus)**."
    ),
    Lesson("Overrun", "Brak tries to overrun", f"Force your way through a foe: **Act**, {MENU}, **Overrun**."),
)
WELCOME = "**Welcome.** You play Brak, and the monsters run themselves."
END_TURN = "Now press **End turn**, and Fracas plays the monsters."
CHOOSE = "A defender's choice is a button on the card. Pick one, and the rule goes on."
FAREWELL = (
    "The GM has called for a morale check, and that is the tour. Fight on with **Act** and **Again**, or type `/help`. "
    "For a fight of your own, pick the GM under **Viewing as**, at the top, and type `/encounter start`."
)


class Guide:
    def __init__(self, table: Table) -> None:
        self._table, self._gm = table, table.seats[GM]
        self._channel = table.bot.get_partial_messageable(table.channel.id)
        self._welcome: discord.Message | None = None  # while it has buttons
        self._is_over = False
        self._sample = 0  # the id of the fight that it guides

    async def welcome(self) -> None:
        for message in self._table.channel.history():
            await message.delete()  # the setting up is no part of the tour
        await self._set("prompts:players")
        await self._gm.type("/encounter show")
        # The turn's buttons move down to the hint that names them, so that the map can stand just above both.
        turn = self._table.channel.history()[-1]
        buttons = view_of(Message(buttons=buttons_on(turn)))
        await turn.delete()
        await self._gm.type("/map show")
        self._welcome = await self._channel.send(f"{WELCOME}\n👉 {LESSONS[0].hint}", view=buttons)
        await self._table.env.settle()
        self._sample = (await self._fight()).setup.id
        self._table.seats[BRAK].after_acting = self._go_on

    async def _fight(self) -> Encounter:
        return await self._table.bot.service.current(self._table.channel.id)

    async def _go_on(self) -> None:
        if self._welcome:
            await self._welcome.edit(view=None)
            self._welcome = None
        fight = await self._fight()
        if not (fight.setup.id == self._sample and fight.setup.running and fight.clock.round):
            return
        if not fight.questions and fight.setup.monsters != "auto" and not self._is_braks_turn(fight):
            await self._open_for_the_monsters(fight)
        if not self._is_over:
            await self._advise(await self._fight())

    async def _open_for_the_monsters(self, fight: Encounter) -> None:
        """The first to act shoves Brak, so that he has a choice to make. After that they run themselves."""
        shove = _plan(fight, fight.acting()[0], "Shove") if not self._has_met("Ogre tries to shove") else None
        if shove and not shove.walk:
            await self._gm.type("/shove target:Brak")
        if not (await self._fight()).questions:
            await self._set("monsters:auto")

    async def _set(self, setting: str) -> None:
        """Without the card of settings, which is no part of the tour."""
        if answer := (await self._gm.type(f"/encounter settings {setting}")).response:
            await answer.message.delete()

    async def _advise(self, fight: Encounter) -> None:
        if fight.questions:
            await self._say(CHOOSE)
            return
        left = [lesson for lesson in LESSONS if not self._has_met(lesson.title)]
        if not self._is_braks_turn(fight) or fight.clock.round > LAST_GUIDED_ROUND or not left:
            self._is_over = True
            await self._gm.type("/morale")
            await self._gm.type("/encounter show")
            await self._say(FAREWELL)
        else:
            possible = (lesson.hint for lesson in left if _plan(fight, fight.acting()[0], lesson.offer))
            await self._say(next(possible, END_TURN))

    @staticmethod
    def _is_braks_turn(fight: Encounter) -> bool:
        return any(creature.name == "Brak" for creature in fight.acting())

    def _has_met(self, title: str) -> bool:
        embeds = (embed for message in self._table.channel.history() for embed in message.embeds)
        return any((embed.title or "").startswith(title) for embed in embeds)

    async def _say(self, hint: str) -> None:
        """From the bot, since the page opens at the bot's last message."""
        await self._channel.send(f"👉 {hint}")
        await self._table.env.settle()


def _plan(fight: Encounter, creature: Creature, name: str) -> Plan | None:
    able = Repertoire(Scene(fight, RULESETS[fight.setup.rules], user=fight.setup.gms[0]), creature)
    return next((able.sample(offer) for offer in able.offers if offer.name == name), None)
