"""Commands that work on the channel's fight, or with no fight on saved characters.

Those are the caller's own, or the party of the channel's ended fight if the caller ran it or played in it.
"""

from collections.abc import Mapping
from functools import partial

from bot.engine.access import HOW_TO_JOIN, NO_FIGHT
from bot.engine.questions import conclude
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.model.character import Character
from bot.model.creature import Creature
from bot.model.names import pick
from bot.model.narration import listing, strong
from bot.rules.orders import carry_out
from bot.spelling import fold
from bot.ui.app import Interaction
from bot.ui.cards import tell
from bot.ui.respond import Act, caller, change_signed, commit, current, perform


async def perform_anywhere(
    interaction: Interaction, manoeuvre: str, common: Mapping[str, object], **own: object
) -> None:
    """As `perform`. With no fight, the actor option picks among saved characters."""
    if (await current(interaction)).setup.running:
        await perform(interaction, manoeuvre, common, **own)
        return
    typed = {name: value for name, value in {**own, **common}.items() if value is not None}
    act = partial(carry_out, name=manoeuvre, typed=typed)
    await _between_fights(interaction, str(typed.get("actor", "")), act, has_targets="targets" in typed)


async def change_anywhere(interaction: Interaction, name: str, act: Act) -> None:
    """As `change_signed`. With no fight, `name` picks among saved characters. A GM's empty name is the party."""
    if (await current(interaction)).setup.running:
        await change_signed(interaction, act)
    elif not name and await _was_gm(interaction) and (party := await _last_party(interaction)):
        await _together(interaction, party, act)
    else:
        await _between_fights(interaction, name, act, has_targets=False)


async def _between_fights(interaction: Interaction, name: str, act: Act, *, has_targets: bool) -> None:
    who, service = caller(interaction), interaction.client.service
    owned, party = await service.characters.owned(who.guild, who.user), await _last_party(interaction)
    own = [character for character in owned if fold(character.stats.name).startswith(fold(name))]
    is_own_here = any(character in party for character in own)
    if party and ((name and not own) or (has_targets and is_own_here and len(party) > 1)):
        await _together(interaction, party, act)
    else:
        character = _meant(owned, name, (await current(interaction)).setup.rules)
        await commit(interaction, partial(service.alone, who, character.id, act, is_edit=False), tell)


async def _was_gm(interaction: Interaction) -> bool:
    return (await current(interaction)).is_gm(interaction.user.id)


async def _last_party(interaction: Interaction) -> list[Character]:
    """The saved characters of the ended fight that have not gone on to another table. A stranger to it gets none."""
    who, fight = caller(interaction), await current(interaction)
    sheets = [creature.sheet for creature in fight if creature.sheet]
    saved = await interaction.client.service.characters.by_id(who.guild, sheets)
    party = [c for sheet in sheets if (c := saved.get(sheet)) and c.channel in (0, who.channel) and not c.playing]
    is_member = who.user not in fight.setup.banned and any(character.owner == who.user for character in party)
    return party if is_member or fight.is_gm(who.user) else []


async def _together(interaction: Interaction, party: list[Character], act: Act) -> None:
    def harmlessly(scene: Scene) -> None:
        act(scene)
        conclude(scene)
        if not scene.by_gm and any(_is_harmed(scene, other) for other in scene.fight if other.player != scene.user):
            raise Refusal("Between fights, characters can only heal and help one another.")

    service, sheets = interaction.client.service, [character.id for character in party]
    await commit(interaction, partial(service.together, caller(interaction), sheets, harmlessly), tell)


def _is_harmed(scene: Scene, creature: Creature) -> bool:
    """A d20 means an attack or a save. Between fights there is no GM to watch those, and no /undo."""
    old = scene.before.creatures.get(creature.id, creature)
    is_weaker = creature.hp < old.hp or creature.temporary_hp < old.temporary_hp or (creature.down and not old.down)
    return is_weaker or scene.last_roll is not None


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
