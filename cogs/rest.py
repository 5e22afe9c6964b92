"""/rest."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypedDict, Unpack

from discord.ext.commands import Cog

from bot.engine import access, questions
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.model.narration import Card, Step
from bot.rules.common.resting import Rest
from bot.rules.orders import carry_out
from bot.ui import suggest
from bot.ui.anywhere import change_anywhere
from bot.ui.app import Interaction
from bot.ui.embeds import card_embed
from bot.ui.message import Message
from bot.ui.respond import caller, current, send
from bot.ui.slash import Option, slash
from cogs.options import Faces, Force


class RestOptions(TypedDict, total=False):
    hit_dice: Annotated[int, Option("Short rest: the most hit dice to spend", within=(0, 100))]
    recover: Annotated[bool, Option("Short rest: also use Arcane Recovery or the like")]
    dice: Faces
    force: Force


class Resting(Cog):
    @slash()
    async def rest(
        self,
        interaction: Interaction,
        kind: Annotated[Literal["short", "long"], Option("An hour, or a night")],
        actor: Annotated[str, Option("Who rests. Default: your character, or for a GM the party", suggest.actors)] = "",
        **options: Unpack[RestOptions],
    ) -> None:
        """Rest, to regain hit points, spell slots and uses"""
        typed = {"kind": kind, **options}
        if not actor and (party := await _last_party(interaction)):
            await _rest_saved(interaction, party, typed)
            return
        is_in_fight = (await current(interaction)).setup.running

        def act(scene: Scene) -> None:
            if actor or not scene.by_gm:
                carry_out(scene, "rest", typed | ({"actor": actor} if actor and is_in_fight else {}))
            else:
                access.enter_dice(scene, options.get("dice"))
                everyone = Rest(
                    kind=kind,
                    hit_dice=options.get("hit_dice", 0),
                    recover=options.get("recover", False),
                    force=options.get("force", False),
                )
                questions.perform(scene, scene.rules.manoeuvres["rest"], everyone)

        await change_anywhere(interaction, actor, act)


async def _last_party(interaction: Interaction) -> list[int]:
    """For the GM of this channel's ended fight: its saved characters that have not gone on to another table."""
    who, fight = caller(interaction), await current(interaction)
    if fight.setup.running or who.user not in fight.setup.gms:
        return []
    saved = await interaction.client.service.characters.by_id(who.guild, [c.sheet for c in fight if c.sheet])
    return [key for key, character in saved.items() if character.channel in (0, who.channel) and not character.playing]


async def _rest_saved(interaction: Interaction, sheets: list[int], typed: Mapping[str, object]) -> None:
    if "dice" in typed and len(sheets) > 1:
        raise Refusal("Between fights, dice can be given for only one character. Its player can use /rest.")
    who, service = caller(interaction), interaction.client.service
    card = Card(f"The party takes a {typed['kind']} rest")
    for sheet in sheets:
        try:
            told = await service.alone(
                who, sheet, lambda scene: carry_out(scene, "rest", typed), lambda scene: scene.card, is_edit=False
            )
        except Refusal as refusal:
            card.steps.append(Step("", [str(refusal)]))
        else:
            card.steps += told.steps
    await send(interaction, Message(embed=card_embed(card, gm=False)[0]))
