"""Commands that work on the channel's fight, or with no fight on the caller's own saved character."""

from collections.abc import Mapping
from functools import partial

from bot.engine.access import HOW_TO_JOIN, NO_FIGHT
from bot.errors import Refusal
from bot.model.character import Character
from bot.model.names import fold, pick
from bot.model.narration import listing, strong
from bot.rules.orders import carry_out
from bot.ui.app import Interaction
from bot.ui.cards import tell
from bot.ui.respond import Act, caller, change_signed, commit, current, perform


async def perform_anywhere(
    interaction: Interaction, manoeuvre: str, common: Mapping[str, object], **own: object
) -> None:
    """As `perform`. With no fight, the actor option picks among the caller's characters."""
    if (await current(interaction)).setup.running:
        await perform(interaction, manoeuvre, common, **own)
        return
    typed = {name: value for name, value in {**own, **common}.items() if value is not None}
    actor = str(typed.pop("actor", ""))
    await _alone(interaction, actor, lambda scene: carry_out(scene, manoeuvre, typed))


async def change_anywhere(interaction: Interaction, name: str, act: Act) -> None:
    """As `change_signed`. With no fight, `name` picks among the caller's characters."""
    if (await current(interaction)).setup.running:
        await change_signed(interaction, act)
    else:
        await _alone(interaction, name, act)


async def _alone(interaction: Interaction, name: str, act: Act) -> None:
    who, service = caller(interaction), interaction.client.service
    owned = await service.characters.owned(who.guild, who.user)
    character = _meant(owned, name, (await current(interaction)).setup.rules)
    await commit(interaction, partial(service.alone, who, character.id, act, is_edit=False), tell)


def _meant(owned: list[Character], typed: str, last_rules: str) -> Character:
    """Of several that fit, the one for the rules that this channel last played."""
    if not owned:
        raise Refusal(f"{NO_FIGHT} With no fight this works on a saved character: {HOW_TO_JOIN}")
    if typed:
        name = pick(typed, [c.stats.name for c in owned], "among your characters, and there is no fight here")
        owned = [c for c in owned if fold(c.stats.name) == fold(name)]
    likely = [c for c in owned if c.rules == last_rules] or owned
    if len(likely) > 1 and not typed:
        raise Refusal(f"Say who acts with the actor option: {listing([strong(c.stats.name) for c in owned], 'or')}.")
    return likely[0]
