"""What a cog calls: run this through the service, and answer."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial

from bot.engine.access import Role
from bot.engine.ruleset import Ruleset
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.model.encounter import Encounter
from bot.rules import DEFAULT_RULES, RULESETS
from bot.rules.orders import carry_out
from bot.service import Caller
from bot.ui.app import Interaction
from bot.ui.cards import private_card, tell
from bot.ui.delivery import show_or_take_back
from bot.ui.message import Message
from bot.ui.sending import Answer
from bot.ui.turn_buttons import with_turn_buttons

Act = Callable[[Scene], object]
Show = Callable[[Scene], list[Message]]


def caller(interaction: Interaction) -> Caller:
    if interaction.guild_id is None or interaction.channel_id is None:
        raise Refusal("Fracas plays in a server's channels and threads, not in direct messages.")
    return Caller(interaction.user.id, interaction.channel_id, interaction.guild_id)


async def current(interaction: Interaction) -> Encounter:
    return await interaction.client.service.current(caller(interaction).channel)


async def usual_rules(interaction: Interaction) -> str:
    return await interaction.client.service.servers.usual_rules(caller(interaction).guild) or DEFAULT_RULES


async def rules_here(interaction: Interaction, chosen: str | None = None) -> Ruleset:
    """The chosen rules, or those of this channel's fight, or the server's default."""
    setup = (await current(interaction)).setup
    return RULESETS[chosen or (setup.rules if setup.running else await usual_rules(interaction))]


async def send(interaction: Interaction, *messages: Message) -> int | None:
    answer: Answer = interaction.extras["answer"]
    return await answer.send(messages)


async def commit(interaction: Interaction, run: Callable[[Show], Awaitable[Sequence[Message]]], show: Show) -> None:
    app, scenes, slots = interaction.client, [], []
    answer: Answer = interaction.extras["answer"]

    def showing(scene: Scene) -> list[Message]:
        scenes.append(scene)
        messages = with_turn_buttons(scene, show(scene), always=interaction.message is not None)
        answer.is_private = answer.own(messages)[0].private
        slots.append(app.unshown.note(answer.seat.channel, scene.revision))
        return messages

    messages = None
    try:
        messages = await run(showing)
        await show_or_take_back(interaction, messages, lambda: app.service.take_back(caller(interaction), scenes[-1]))
    except asyncio.CancelledError:
        slots.clear()  # the bot is stopping, so its next start tells of the change
        raise
    finally:
        for slot in slots:
            app.unshown.clear(slot)
        if messages is not None:
            app.trackers.follow(interaction)
            app.upkeep.follow(interaction, is_urgent=bool(scenes[-1].before.questions))


async def change(interaction: Interaction, role: Role, act: Act, show: Show = tell) -> None:
    await commit(interaction, partial(interaction.client.service.change, caller(interaction), role, act), show)


async def change_signed(interaction: Interaction, act: Act) -> None:
    """For what a player may do to anyone: the card bears their name."""

    def show(scene: Scene) -> list[Message]:
        messages = tell(scene)
        if not scene.by_gm and (embed := messages[0].embed):
            embed.set_footer(text=" · ".join(filter(None, (f"by {interaction.user.display_name}", embed.footer.text))))
        return messages

    await change(interaction, "table", act, show)


async def look(interaction: Interaction, role: Role, act: Act) -> None:
    """Answers privately with a card, and changes nothing."""

    def read(scene: Scene) -> Message:
        act(scene)
        return private_card(scene.card, gm=scene.by_gm)

    await send(interaction, await interaction.client.service.read(caller(interaction), role, read))


async def perform(interaction: Interaction, manoeuvre: str, common: Mapping[str, object], **own: object) -> None:
    typed = {name: value for name, value in {**own, **common}.items() if value is not None}
    await change(interaction, "table", lambda scene: carry_out(scene, manoeuvre, typed))


def require_same_fight(fight: Encounter, encounter: str) -> None:
    if str(fight.setup.id) != encounter:
        raise Refusal("That button belongs to an earlier fight.")


def require_same_turn(fight: Encounter, encounter: object, tick: object) -> None:
    require_same_fight(fight, str(encounter))
    if str(fight.clock.tick) != str(tick):
        raise Refusal("That turn is already over. /encounter show says who is up.")


def require_same_rules(scene: Scene, rules: Ruleset) -> None:
    """For sheets that were read before the command's turn came."""
    if scene.rules is not rules:
        raise Refusal("The fight has just changed its rules. Type the command again.")
