"""The tracker's Join button."""

from bot.engine.access import HOW_TO_JOIN, require_may_join
from bot.engine.ruleset import Ruleset
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.ui.app import Interaction
from bot.ui.message import Entry, Menu, Message
from bot.ui.panel.place import PER_MENU
from bot.ui.respond import caller, require_same_fight, send
from bot.ui.views import on_press
from cogs.character.joining import join
from cogs.character.shared import owned

MOST_MENUS = 5


@on_press("join")
async def join_by_button(interaction: Interaction, encounter: str, _part: str = "", sheet: str = "") -> None:
    """It asks which character only if the player has several to bring."""

    def admit(scene: Scene) -> Ruleset:
        require_same_fight(scene.fight, encounter)
        require_may_join(scene)
        return scene.rules

    who = caller(interaction)
    rules = await interaction.client.service.read(who, "anyone", admit)
    if not (saved := (await owned(interaction, rules)).values()):
        raise Refusal(f"You have no {rules.words.key} characters in this server. You can {HOW_TO_JOIN}")
    free = [c for c in saved if (not c.playing or c.plays_outside(who.channel)) and sheet in ("", str(c.id))]
    if not free:
        raise Refusal("You have no such character left to bring. /character save makes another.")
    if len(free) == 1:
        await join(interaction, free[0])
        return
    entries = [Entry(character.stats.name, str(character.id)) for character in free[: MOST_MENUS * PER_MENU]]
    starts = range(0, len(entries), PER_MENU)
    menus = [Menu("Choose a character", "join", (encounter, at), entries[at : at + PER_MENU]) for at in starts]
    await send(interaction, Message("Who joins the fight?", menus=menus, private=True))
