"""/character join, and its button to leave another fight."""

from functools import partial
from typing import Annotated

from discord import ButtonStyle

from bot.engine import characters, roster
from bot.engine.access import require_may_join
from bot.engine.characters import Characters
from bot.engine.map_editing import note_if_unplaced
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.model.character import Character, State
from bot.rules import RULESETS, are_kin
from bot.ui.app import Interaction
from bot.ui.cards import tell
from bot.ui.message import Button, whisper
from bot.ui.respond import caller, commit, require_same_rules, rules_here, send
from bot.ui.slash import Option, slash
from bot.ui.views import on_press
from cogs.character.shared import Mine, mine, tell_other_channel


class Joining:
    @slash()
    async def join(
        self,
        interaction: Interaction,
        name: Mine,
        full: Annotated[bool, Option("Join fully rested, not as the last fight left it")] = False,
    ) -> None:
        """Bring your character into this fight"""
        await join(interaction, await mine(interaction, await rules_here(interaction), name), rested=full)


async def join(interaction: Interaction, chosen: Character, *, rested: bool = False) -> None:
    who = caller(interaction)
    if chosen.plays_outside(who.channel):
        await _require_welcome(interaction)
        message = whisper(f"{chosen.stats.name} is in another fight, and a character is in one at a time.")
        message.content = f"{message.content} That fight is in <#{chosen.channel}>."
        message.buttons = [Button("Leave the other fight", "leave", (chosen.id, int(rested)), ButtonStyle.danger)]
        await send(interaction, message)
        return

    def act(scene: Scene, saved: Characters) -> None:
        if not are_kin(chosen.rules, scene.rules.words.key):
            require_same_rules(scene, RULESETS[chosen.rules])
        require_may_join(scene)
        if (character := saved.get(chosen.id)) is None or character.plays_outside(who.channel):
            raise Refusal("That character has just changed. Type the command again.")
        if character.playing:
            raise Refusal(f"{next(c for c in scene.fight if c.sheet == character.id)} is already in this fight.")
        joined = characters.join(scene, character, rested=rested)
        scene.say(f"{scene.fight.health_of(joined)}, AC {joined.ac}")
        if chosen.rules != scene.rules.words.key:
            scene.note(f"Its sheet is for {chosen.rules}, and it keeps the class features and spells of those rules.")
        if joined.has("dead"):
            scene.note("Rest does not raise the dead. If it has been raised, give it hit points with /character edit.")
        elif not rested and character.state != State(character.stats.max_hp):
            scene.note("It comes as the last fight left it. full:True joins rested.")
        note_if_unplaced(scene, joined)

    await commit(interaction, partial(interaction.client.service.bring, who, "anyone", [chosen.id], act), tell)


async def _require_welcome(interaction: Interaction) -> None:
    """Nobody should leave one fight only to be turned away from the next."""
    await interaction.client.service.read(caller(interaction), "anyone", require_may_join)


@on_press("leave")
async def leave_and_join(interaction: Interaction, sheet: str, rested: str) -> None:
    who, service = caller(interaction), interaction.client.service

    async def read() -> Character:
        character = (await service.characters.by_id(who.guild, [int(sheet)])).get(int(sheet))
        if character is None or character.owner != who.user:
            raise Refusal("That character is no longer among yours.")
        return character

    def leave(scene: Scene) -> None:
        if (creature := next((c for c in scene.fight if c.sheet == int(sheet)), None)) is None:
            raise Refusal("That character has just left. Use /character join again.")
        roster.remove(scene, creature)

    character = await read()
    if character.plays_outside(who.channel):
        await _require_welcome(interaction)
        cards = await service.change(who._replace(channel=character.channel), "anyone", leave, lambda s: s.cards)
        for card in (card for card in cards if card.audience != "gm"):
            await tell_other_channel(interaction, character.channel, card)
    await join(interaction, await read(), rested=bool(int(rested)))
