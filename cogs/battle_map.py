"""/map new, paint, place, show and clear."""

from typing import Annotated, Literal

from discord.ext.commands import GroupCog

from bot.engine import map_editing
from bot.engine.access import all_named
from bot.engine.scene import Scene
from bot.engine.turns import whose_turn
from bot.model.battlemap import CLEAR, DIFFICULT, MAX_SIDE, STAIRS, WALL, Compass
from bot.ui import suggest
from bot.ui.app import Interaction
from bot.ui.cards import tell
from bot.ui.message import Message
from bot.ui.respond import caller, change, send
from bot.ui.slash import Option, slash

Squares = Annotated[int, Option("In 5 ft squares", within=(1, MAX_SIDE))]
Terrain = Literal["wall", "difficult", "stairs", "clear"]


class BattleMap(GroupCog, name="map", description="The battle map"):
    @slash()
    async def new(self, interaction: Interaction, width: Squares, height: Squares) -> None:
        """GM: make a blank map, in place of any other"""

        def act(scene: Scene) -> None:
            map_editing.lay_out(scene, width, height)
            scene.card.title, scene.card.shows_map = f"A new map, {width} by {height}", True
            scene.say("Draw with /map paint. /map place creature:party at:A1-B4 sets down a whole side.")

        await change(interaction, "gm", act)

    @slash()
    async def paint(
        self,
        interaction: Interaction,
        area: Annotated[str, Option("Such as C3, C3-E5, or several with commas")],
        terrain: Annotated[Terrain, Option("What is there")],
        rising: Annotated[Compass, Option("The way that stairs go up. Default: north")] = "north",
    ) -> None:
        """GM: draw walls, difficult ground or stairs"""

        def act(scene: Scene) -> None:
            mark = {"wall": WALL, "difficult": DIFFICULT, "clear": CLEAR, "stairs": STAIRS[rising]}[terrain]
            map_editing.paint(scene, area, mark)
            scene.card.title, scene.card.shows_map = f"{area.upper()}: {terrain}", True

        await change(interaction, "gm", act)

    @slash()
    async def place(
        self,
        interaction: Interaction,
        creature: Annotated[str, Option("A creature, a shared name or a side", suggest.creature_lists)],
        at: Annotated[str, Option("A square (a large creature's top left), or an area such as A1-C4")],
    ) -> None:
        """GM: set creatures on the map, with no rules applied"""

        def act(scene: Scene) -> None:
            map_editing.set_down(scene, all_named(scene, creature), at)
            scene.card.shows_map = True

        await change(interaction, "gm", act)

    @slash()
    async def show(self, interaction: Interaction) -> None:
        """Show the map"""

        def read(scene: Scene) -> list[Message]:
            map_editing.require_map(fight := scene.fight)
            turn = f", round {fight.clock.round}: {whose_turn(fight)} to act" if fight.clock.round else ""
            scene.card.title, scene.card.shows_map = f"{fight.setup.name}{turn}", True
            return tell(scene)

        await send(interaction, *await interaction.client.service.read(caller(interaction), "anyone", read))

    @slash()
    async def clear(self, interaction: Interaction) -> None:
        """GM: put the map away, and go on without one"""

        def act(scene: Scene) -> None:
            map_editing.require_map(scene.fight)
            map_editing.lay_out(scene, 0, 0)
            scene.card.title = "The map is put away"

        await change(interaction, "gm", act)
