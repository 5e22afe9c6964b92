"""/encounter start, settings, gm, ban, cancel and end."""

from typing import Annotated, TypedDict, Unpack, get_args

import discord
from msgspec.structs import replace

from bot.engine import lifecycle, questions
from bot.engine.access import authorise
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.model.encounter import ChargeRule, Monsters, Prompts
from bot.model.narration import listing, plural, strong
from bot.rules import RULESETS, autoplay
from bot.spelling import clean_name
from bot.ui.app import Interaction
from bot.ui.cards import tell
from bot.ui.message import Button, Message
from bot.ui.respond import change, current, look, require_same_fight, send, usual_rules
from bot.ui.slash import Option, slash
from bot.ui.views import on_press
from cogs.options import Rules

MAX_GMS = 25
MAX_BANNED = 100
Charge = Annotated[ChargeRule, Option("5e: the standard charge, or the reckless one")]


class Settings(TypedDict, total=False):
    charge: Charge
    prompts: Annotated[Prompts, Option("Who is asked questions; the rest take the default answer")]
    monsters: Annotated[Monsters, Option("auto: Fracas plays the GM's creatures, with no need to press")]
    player_dice: Annotated[bool, Option("Players may enter real dice too")]
    secret_stats: Annotated[bool, Option("Keep the numbers of the GM's creatures from players")]
    joining: Annotated[bool, Option("Anyone may bring a character in")]


class Lifecycle:
    @slash()
    async def start(
        self,
        interaction: Interaction,
        rules: Rules | None = None,
        charge: Charge = "standard",
        name: Annotated[str, Option("A name for the fight")] = "",
    ) -> None:
        """Begin a fight in this channel, with you as its GM"""
        fight, key = await current(interaction), rules or await usual_rules(interaction)
        if not (fight.setup.running and fight.order):
            await change(interaction, "founder", lambda scene: _start(scene, key, charge, name, may_replace=False))
            return
        authorise(fight, interaction.user.id, "gm")
        lifecycle.require_charge_rule(RULESETS[key], charge)
        values = (fight.setup.id, key, charge[0], name and clean_name(name))
        buttons = [
            Button("Replace it", "replace", values, discord.ButtonStyle.danger),
            Button("Keep it", "keep", (fight.setup.id,)),
        ]
        text = f"A fight with {plural(len(fight.order), 'creature')} is under way here. Replace it with a new one?"
        await send(interaction, Message(text, buttons=buttons, private=True))

    @slash()
    async def settings(self, interaction: Interaction, **changes: Unpack[Settings]) -> None:
        """GM: see or change how this fight is run"""

        def act(scene: Scene) -> None:
            lifecycle.require_charge_rule(scene.rules, changes.get("charge"))
            scene.change(setup=replace(scene.fight.setup, **changes))
            scene.card.title = "Settings"
            for key, hint in Settings.__annotations__.items():
                value = strong(f"{key}: {getattr(scene.fight.setup, key)}")
                scene.say(f"{value}{' (changed)' if key in changes else ''} · {get_args(hint)[1].description}")
            if changes.get("monsters") == "auto":
                autoplay.take_over(scene)

        await (change(interaction, "gm", act) if changes else look(interaction, "anyone", act))

    @slash()
    async def gm(
        self,
        interaction: Interaction,
        member: Annotated[discord.Member, Option("Who becomes a GM")],
        remove: Annotated[bool, Option("They stop being one instead")] = False,
    ) -> None:
        """Name another GM. With Manage Server, take over"""
        if member.bot:
            raise Refusal("A bot cannot be a GM. Choose a person.")

        def act(scene: Scene) -> None:
            others = [*_without(scene.fight.setup.gms, member.id)]
            # The first GM is the one who is pinged, which after a takeover is the new one.
            gms = others if remove else [*others, member.id] if scene.by_gm and others else [member.id, *others]
            if not 1 <= len(gms) <= MAX_GMS:
                raise Refusal(f"A fight has from 1 to {MAX_GMS} GMs.")
            banned = tuple(user for user in scene.fight.setup.banned if user not in gms)
            setup = replace(scene.fight.setup, gms=tuple(gms), banned=banned)
            # Or an ousted GM could undo their way back in, as the GM of the fight before.
            scene.change(setup=replace(setup, former_gms=()) if interaction.permissions.manage_guild else setup)
            scene.card.title = f"{clean_name(member.display_name)} is {'no longer' if remove else 'now'} a GM"

        await change(interaction, "anyone" if interaction.permissions.manage_guild else "gm", act)

    @slash()
    async def ban(
        self,
        interaction: Interaction,
        member: Annotated[discord.Member, Option("Who may no longer join or act")],
        remove: Annotated[bool, Option("Lift the ban instead")] = False,
    ) -> None:
        """GM: keep a member out of this fight, and of your next ones here"""

        def act(scene: Scene) -> None:
            setup = scene.fight.setup
            if member.id in setup.gms:
                raise Refusal("That is a GM of this fight. Use /encounter gm with remove:True first.")
            others = _without(setup.banned, member.id)
            if len(others) >= MAX_BANNED:
                raise Refusal(f"A fight bans {MAX_BANNED} members at most. Try /encounter settings joining:False.")
            scene.change(setup=replace(setup, banned=others if remove else (*others, member.id)))
            scene.card.title = f"{clean_name(member.display_name)} is {'no longer ' if remove else ''}banned here"
            if not remove and (theirs := [str(c) for c in scene.fight if c.player == member.id]):
                scene.say(f"The GM can play {listing(theirs)}, or use /encounter remove.")

        await change(interaction, "gm", act)

    @slash()
    async def cancel(self, interaction: Interaction) -> None:
        """GM: close every open question"""

        def act(scene: Scene) -> None:
            if not scene.fight.questions:
                raise Refusal("No question is open.")
            questions.cancel_all(scene)

        await change(interaction, "gm", act)

    @slash()
    async def end(self, interaction: Interaction) -> None:
        """GM: end the fight, with a summary. /undo brings it back"""
        await change(interaction, "gm", lifecycle.end)


def _without(users: tuple[int, ...], user: int) -> tuple[int, ...]:
    return tuple(other for other in users if other != user)


def _start(scene: Scene, rules: str, charge: ChargeRule, name: str, *, may_replace: bool) -> None:
    if scene.fight.setup.running and scene.fight.order and not may_replace:
        raise Refusal("A fight has just begun here. Type /encounter start again to replace it.")
    lifecycle.start(scene, RULESETS[rules], charge, name)
    scene.card.title = f"{scene.fight.setup.name} ({rules}) begins" if name else f"A {rules} fight begins"
    if charge == "reckless":
        scene.say("Charges are reckless: see /rules.")
    scene.say("The GM adds creatures with /encounter add, and players bring theirs with /character join.")


@on_press("replace")
async def replace_fight(interaction: Interaction, encounter: str, rules: str, charge: str, *name: str) -> None:
    def act(scene: Scene) -> None:
        require_same_fight(scene.fight, encounter)
        _start(scene, rules, "reckless" if charge == "r" else "standard", ":".join(name), may_replace=True)

    done = Message("Replaced. /undo brings the old fight back.", private=True, replaces=True)
    await change(interaction, "founder", act, lambda scene: [done, *tell(scene)])


@on_press("keep")
async def keep_fight(interaction: Interaction, _encounter: str) -> None:
    await send(interaction, Message("The fight goes on.", private=True, replaces=True))
