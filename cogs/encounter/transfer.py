"""/encounter export, restoring one, and prepared encounters."""

from functools import partial
from typing import Annotated

from msgspec.structs import replace

from bot.engine.access import authorise
from bot.engine.characters import Characters
from bot.engine.lifecycle import restore
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.model.encounter import Encounter, Trail
from bot.model.export import export, read_export
from bot.model.names import pick
from bot.rules import RULESETS, VOCABULARIES
from bot.spelling import clean_name
from bot.ui import saved
from bot.ui.app import Interaction
from bot.ui.cards import repost, tell
from bot.ui.heavy import read_apart
from bot.ui.message import Message, whisper
from bot.ui.respond import caller, commit, current, send
from bot.ui.slash import Option, slash

Prepared = Annotated[str, Option("The name it is saved under", saved.prepared)]


class Transfer:
    @slash()
    async def export(self, interaction: Interaction) -> None:
        """GM: get the whole fight as a file, privately"""
        authorise(fight := await current(interaction), interaction.user.id, "gm")
        text = "The whole fight, secrets included. /encounter import restores it in any channel."
        await send(interaction, Message(text, private=True, file=("encounter.json", export(fight))))

    @slash()
    async def save(self, interaction: Interaction, name: Prepared) -> None:
        """GM: save the fight as it stands, to start later in any channel of this server"""
        who, store, name = caller(interaction), interaction.client.service.prepared, clean_name(name)
        authorise(fight := await current(interaction), who.user, "gm")
        was_there, document = await store.export(who.guild, who.user, name), export(fight, tied=True)
        await interaction.client.service.make_room(who, len(document) - len(was_there))
        await store.save(who.guild, who.user, name, document)
        message = whisper(f'Saved as "{name}". /encounter load starts it.')
        if was_there:
            message.content = f"{message.content} The one that it replaces is attached."
            message.file = ("replaced.json", was_there)
        await send(interaction, message)

    @slash()
    async def load(self, interaction: Interaction, name: Prepared) -> None:
        """Start a fight that you saved, with you as its GM"""
        _, document = await _prepared(interaction, name)
        if fight := await read_apart(interaction, partial(read_export, tied=True), document, VOCABULARIES):
            await _restore(interaction, fight)
        else:
            raise Refusal("That encounter has just been forgotten.")

    @slash()
    async def forget(self, interaction: Interaction, name: Prepared) -> None:
        """Delete a fight that you saved"""
        who, (name, document) = caller(interaction), await _prepared(interaction, name)
        await interaction.client.service.prepared.forget(who.guild, who.user, name)
        message = whisper(f'Forgot "{name}". Its export is attached, in case you want it back.')
        message.file = ("encounter.json", document)
        await send(interaction, message)


async def _prepared(interaction: Interaction, typed: str) -> tuple[str, bytes]:
    who, store = caller(interaction), interaction.client.service.prepared
    name = pick(typed, await store.names(who.guild, who.user), "among the fights you saved with /encounter save")
    return name, await store.export(who.guild, who.user, name)


def _placed(fight: Encounter, *, hidden: bool) -> Encounter:
    """`hidden` hides all the GM's creatures of an export. Without it, each is as the export has it."""
    if not hidden:
        return fight
    creatures = {key: c if c.player else replace(c, hidden=True) for key, c in fight.creatures.items()}
    if fight.questions:
        raise Refusal("This export has an open question, which names its creatures. Import it without hidden.")
    return replace(fight, creatures=creatures, trail=Trail())


async def restore_export(interaction: Interaction, fight: Encounter, *, hidden: bool) -> None:
    await _restore(interaction, _placed(fight, hidden=hidden))


async def _restore(interaction: Interaction, fight: Encounter) -> None:
    def show(scene: Scene) -> list[Message]:
        return [*tell(scene), *repost(scene.fight, scene.fight.questions, gm=True)]

    def act(scene: Scene, sheets: Characters) -> None:
        restore(scene, fight, RULESETS[fight.setup.rules], sheets, who.channel)

    who, tied = caller(interaction), [creature.sheet for creature in fight if creature.sheet]
    await commit(interaction, partial(interaction.client.service.bring, who, "founder", tied, act), show)
