"""Autocomplete. It shows a player nothing that the table could not see."""

import contextlib
import re
from collections.abc import Callable, Iterable
from itertools import chain, islice

from discord.app_commands import Choice

from bot.engine.access import usual_actors
from bot.engine.features import own_features
from bot.engine.ruleset import Ruleset
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.model.creature import FOES, PARTY, Creature
from bot.model.encounter import Encounter
from bot.model.names import find
from bot.model.stats import TRAITS
from bot.model.terms import DAMAGE_TYPES
from bot.rules.common.actions import usable
from bot.rules.common.checks import skill_names
from bot.spelling import fold
from bot.ui.app import Interaction
from bot.ui.respond import current, rules_here
from bot.ui.slash import Suggest

MOST = 25
LONGEST = 100
Choices = list[Choice[str]]


def _choices(names: Iterable[str], head: str = "") -> Choices:
    whole = (f"{head}{name}" for name in names if len(head) + len(name) <= LONGEST)
    return [Choice(name=text, value=text) for text in islice(whole, MOST)]


def matching(names: Iterable[str], typed: str, head: str = "") -> Choices:
    """Those that begin so, then those that hold it."""
    key, folded = fold(typed), {name.casefold(): name for name in names}
    begun = (name for known, name in folded.items() if known.startswith(key))
    return _choices(chain(begun, (name for known, name in folded.items() if known.find(key) > 0)), head)


def _last_of_list(typed: str) -> tuple[str, str]:
    *earlier, last = re.split(r"(?<=[,;])", typed)
    return last, "".join([*earlier, " "]) if earlier else ""


async def _fight(interaction: Interaction) -> tuple[Encounter, bool]:
    fight = await current(interaction)
    return (fight, fight.is_gm(interaction.user.id)) if fight.setup.running else (Encounter(), False)


def _creatures(fight: Encounter, typed: str, keep: Callable[[Creature], object], head: str = "") -> Choices:
    """Stops at a full list, so a large fight costs no more than a small one."""
    key, names = fold(typed), fight.ids_by_name.items()
    ids = chain((i for name, i in names if name.startswith(key)), (i for name, i in names if name.find(key) > 0))
    return _choices((c.name for c in map(fight.creatures.__getitem__, ids) if keep(c)), head)


async def creatures(interaction: Interaction, typed: str) -> Choices:
    fight, gm = await _fight(interaction)
    return _creatures(fight, typed, lambda creature: gm or not creature.hidden)


async def targets(interaction: Interaction, typed: str) -> Choices:
    (fight, gm), (last, head) = await _fight(interaction), _last_of_list(typed)
    found = _creatures(fight, typed, lambda creature: gm or not creature.hidden) if head else []
    return found or _creatures(fight, last, lambda creature: gm or not creature.hidden, head)


async def actors(interaction: Interaction, typed: str) -> Choices:
    fight, gm = await _fight(interaction)
    return _creatures(fight, typed, lambda creature: gm or fight.player_of(creature) == interaction.user.id)


async def creature_lists(interaction: Interaction, typed: str) -> Choices:
    (fight, gm), (last, head) = await _fight(interaction), _last_of_list(typed)
    groups = (group for c in fight if gm or not c.hidden for group in (c.side, c.name.rstrip("0123456789").strip()))
    ones = _creatures(fight, last, lambda creature: gm or not creature.hidden, head)
    return [*{choice.name: choice for choice in [*matching(filter(None, groups), last, head), *ones]}.values()][:MOST]


async def sides(interaction: Interaction, typed: str) -> Choices:
    fight, gm = await _fight(interaction)
    return matching([PARTY, FOES, *(c.side for c in fight if gm or not c.hidden)], typed)


async def creature_in(interaction: Interaction, option: str) -> tuple[Creature | None, bool]:
    """The creature that another option names, and whether this user may see its sheet."""
    fight, gm = await _fight(interaction)
    found = usual_actors(fight, interaction.user.id)[:1] if option == "actor" else []
    if typed := getattr(interaction.namespace, option):
        found = []
        with contextlib.suppress(Refusal):
            found = [find(fight, typed, gm=gm)]
    return (found[0], gm or not fight.is_secret(found[0])) if found else (None, False)


async def attacks(interaction: Interaction, typed: str) -> Choices:
    actor, may_see = await creature_in(interaction, "actor")
    if not (actor and may_see):
        return []
    takes_routine = actor.routine and interaction.command and interaction.command.name in ("attack", "odds")
    routine = [(await rules_here(interaction)).routine_name] if takes_routine else []
    return matching([*(attack.name for attack in actor.attacks), *routine], typed)


async def abilities(interaction: Interaction, typed: str) -> Choices:
    (actor, may_see), rules = await creature_in(interaction, "actor"), await rules_here(interaction)
    if not (actor and may_see):
        return matching((action.name for action in rules.basic_actions), typed)
    return matching(usable(Scene(await current(interaction), rules), actor), typed)


async def options_asked(interaction: Interaction, typed: str) -> Choices:
    (actor, may_see), rules = await creature_in(interaction, "actor"), await rules_here(interaction)
    held = own_features(Scene(await current(interaction), rules), actor) if actor and may_see else []
    return matching((each.feature.name for each in held if any(t.asks for t in each.feature.triggers)), typed)


async def held_items(interaction: Interaction, typed: str) -> Choices:
    target, may_see = await creature_in(interaction, "target")
    held = (attack.name for attack in target.attacks if "natural" not in attack.properties) if target else ()
    return matching(held, typed) if may_see else []


async def conditions_held(interaction: Interaction, typed: str) -> Choices:
    target, _ = await creature_in(interaction, "target")
    return (
        matching((str(c) if c.name == "disarmed" else c.name for c in target.conditions), typed)
        if target
        else await conditions(interaction, typed)
    )


def _from_rules(words: Callable[[Ruleset], Iterable[str]]) -> Suggest:
    async def suggest(interaction: Interaction, typed: str) -> Choices:
        return matching(words(await rules_here(interaction)), typed)

    return suggest


conditions = _from_rules(lambda rules: (name for name in rules.words.conditions if name not in ("clinging", "holding")))
skills = _from_rules(lambda rules: skill_names(rules.words))
saves = _from_rules(lambda rules: (name.removesuffix(" save") for name in rules.words.saves))
damage_types = _from_rules(lambda _: DAMAGE_TYPES)


async def traits(interaction: Interaction, typed: str) -> Choices:
    words = (await rules_here(interaction)).words
    defences = [f"{kind} {harm}" for kind in ("resist", "immune", "vulnerable") for harm in DAMAGE_TYPES]
    return matching(
        [*TRAITS, *words.features, *defences, *(f"immune {name}" for name in words.conditions)], *_last_of_list(typed)
    )
