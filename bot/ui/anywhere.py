"""Commands that work on the channel's fight, or with no fight on the caller's own saved character."""

from collections.abc import Mapping
from functools import partial

from bot.engine.access import HOW_TO_JOIN, NO_FIGHT
from bot.engine.questions import conclude
from bot.engine.scene import Scene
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
    if "targets" not in typed or not await _help_friends(interaction, actor, manoeuvre, typed):
        await _alone(interaction, actor, lambda scene: carry_out(scene, manoeuvre, typed))


async def change_anywhere(interaction: Interaction, name: str, act: Act) -> None:
    """As `change_signed`. With no fight, `name` picks among the caller's characters."""
    if (await current(interaction)).setup.running:
        await change_signed(interaction, act)
    else:
        await _alone(interaction, name, act)


async def last_party(interaction: Interaction) -> list[Character]:
    """The saved characters of this channel's ended fight that have not gone on to another table."""
    who, fight = caller(interaction), await current(interaction)
    sheets = [] if fight.setup.running else [creature.sheet for creature in fight if creature.sheet]
    saved = await interaction.client.service.characters.by_id(who.guild, sheets)
    party = (saved[sheet] for sheet in sheets if sheet in saved)
    return [character for character in party if character.channel in (0, who.channel) and not character.playing]


async def change_together(interaction: Interaction, party: list[Character], act: Act) -> None:
    sheets = [character.id for character in party]
    await commit(interaction, partial(interaction.client.service.together, caller(interaction), sheets, act), tell)


async def _help_friends(interaction: Interaction, actor: str, manoeuvre: str, typed: Mapping[str, object]) -> bool:
    """A character of the last fight can heal the others of it. Returns whether the caller's is one."""
    who, fight, party = caller(interaction), await current(interaction), await last_party(interaction)
    if len(party) < 2 or who.user in fight.setup.banned or all(character.owner != who.user for character in party):
        return False
    owned = await interaction.client.service.characters.owned(who.guild, who.user)
    helper = _meant(owned if actor else [c for c in party if c.owner == who.user], actor, fight.setup.rules)
    if all(character.id != helper.id for character in party):
        return False

    def act(scene: Scene) -> None:
        carry_out(scene, manoeuvre, {**typed, "actor": helper.stats.name})
        conclude(scene)
        _require_harmless(scene)

    await change_together(interaction, party, act)
    return True


def _require_harmless(scene: Scene) -> None:
    """Between fights there is no GM to watch, and no /undo."""
    for new in (creature for creature in scene.fight if creature.player != scene.user):
        old = scene.before.creatures[new.id]
        if scene.last_roll or new.hp < old.hp or new.temporary_hp < old.temporary_hp or new.down > old.down:
            raise Refusal("Between fights, characters can only heal and help one another.")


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
