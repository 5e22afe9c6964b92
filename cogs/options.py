"""Options that several commands share."""

from typing import Annotated, TypedDict

import discord

from bot.model.creature import Creature
from bot.model.stats import SIZES
from bot.model.terms import MAX_NUMBER, Edge
from bot.rules import RULESETS
from bot.ui import suggest
from bot.ui.slash import Command, Option

Target = Annotated[str, Option("Who it is aimed at", suggest.creatures)]
Subject = Annotated[str, Option("The creature", suggest.creatures)]
Actor = Annotated[str, Option("Who acts. Default: your creature, or for a GM whoever is up", suggest.actors)]
Weapon = Annotated[str, Option("Which attack. Default: the first melee attack", suggest.attacks)]
Passing = Annotated[str, Option("Foes passed on the way, with commas. A map works this out", suggest.creature_lists)]
Faces = Annotated[str, Option("Faces from real dice, in the order rolled, such as 14 7 3")]
Force = Annotated[bool, Option("GM: go ahead though the rules refuse it")]
Dc = Annotated[int, Option("The number to meet", within=(0, 1000))]
Rules = Annotated[str, Option("The ruleset", choices={key: key for key in RULESETS})]
OwnRules = Annotated[
    str, Option("Default: this fight's rules, or the server's", choices={key: key for key in RULESETS})
]
Upload = Annotated[
    discord.Attachment, Option("Stat blocks, notes, CSV, JSON or a PDF sheet. Leave out to paste instead")
]
Side = Annotated[str, Option("Default: party for a player's creature, otherwise foes", suggest.sides)]
MaxHp = Annotated[int, Option("Its maximum. hp sets what it has now", within=(1, MAX_NUMBER))]
Hidden = Annotated[bool, Option("Keep it off everything that players see")]


class Rolling(TypedDict, total=False):
    edge: Annotated[Edge, Option("5e: advantage or disadvantage from something Fracas cannot see")]
    bonus: Annotated[str, Option("Added to the roll, such as +2 or +1d4")]
    dice: Faces
    force: Force


class Acting(TypedDict, total=False):
    actor: Actor


class Common(Acting, Rolling, total=False):
    pass


_Score = Annotated[int, Option("Ability score. Default 10", within=(0, 999))]

# Spelled as a call because str and int are among the keys.
StatOptions = TypedDict(  # noqa: UP013
    "StatOptions",
    {
        "hp": Annotated[int, Option("Hit points", within=(-10, MAX_NUMBER))],
        "ac": Annotated[int, Option("Armour class. Default 10. In 1e, lower is better", within=(-99, 999))],
        "attacks": Annotated[
            str, Option("Weapons, such as: dagger; shortbow. Or with your own bonus and dice: spear +1 1d6+1")
        ],
        "bonuses": Annotated[str, Option("5e: athletics +6, wis save +2. 3.5: tumble +6, will +2. 1e: thac0 19")],
        "level": Annotated[str, Option("Level, or a 1e monster's Hit Dice such as 4+1. Default 1")],
        "size": Annotated[str, Option("Default: medium", choices={size: size for size in SIZES})],
        "speed": Annotated[int, Option("Feet a round. Default 30, or 120 in 1e", within=(0, 9999))],
        "str": _Score,
        "dex": _Score,
        "con": _Score,
        "int": _Score,
        "wis": _Score,
        "cha": _Score,
        "traits": Annotated[str, Option("Such as: stable, leader, resist fire, immune prone", suggest.traits)],
        "languages": Annotated[str, Option("With commas, such as: common, giant")],
        "class_": Annotated[str, Option("With its level, such as: fighter 3, or fighter 3, cleric 2")],
        "spells": Annotated[str, Option("5e: with commas, such as fire bolt, shield. Default: its class's whole list")],
        "abilities": Annotated[str, Option("In a stat block's wording, such as: Pack Tactics. It has advantage...")],
    },
    total=False,
)


def with_class_option(command: Command) -> Command:
    """For each command that takes StatOptions, since no parameter can be called class."""
    return discord.app_commands.rename(class_="class")(command)


def as_fields(stats: StatOptions) -> dict[str, str]:
    return {key.removesuffix("_"): str(value) for key, value in stats.items()}


def edited_fields(stats: StatOptions, label: str, max_hp: int | None, creature: Creature) -> dict[str, str]:
    """In an edit hp is what it has now. The maximum rises to meet it, and falls with it only for an unhurt monster."""
    hp = stats.get("hp", 0)
    follows = hp > creature.max_hp or (hp > 0 and creature.hp >= creature.max_hp and not creature.player)
    given = as_fields(stats) | {"hp": str(max_hp or (hp if follows else "")), "name": label}
    return {key: value for key, value in given.items() if value}
