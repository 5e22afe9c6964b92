"""Reading a whole typed line, such as `/charge target:Ogre`, as Discord reads one that is pasted in."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from discord import AppCommandOptionType, app_commands
from simcord import MemberActor

from bot.errors import Refusal
from bot.model.names import pick

_OPTION = re.compile(r"\s([a-z_]+):", re.IGNORECASE)
_CREATURES = ("actor", "target", "targets", "creature")
Command = app_commands.Command[Any, ..., Any]


def read_line(
    line: str, tree: app_commands.CommandTree[Any], members: Mapping[str, MemberActor]
) -> tuple[str, dict[str, object]]:
    """The command's full name, and its options as the types that it declares."""
    head, *pairs = _OPTION.split(line.strip().removeprefix("/"))
    command, unnamed = _command(head.split(), tree)
    parameters = {parameter.display_name: parameter for parameter in command.parameters}
    typed = _options(pairs, parameters)
    if unknown := next((key for key in typed if key not in parameters), None):
        way_out = _near(unknown, parameters, "") or f" It takes {', '.join(parameters) or 'none'}."
        raise Refusal(f"/{command.qualified_name} has no option {unknown}.{way_out}")
    missing = [key for key, parameter in parameters.items() if parameter.required and not typed.get(key)]
    if unnamed and not missing:
        raise Refusal(f'"{unnamed}" needs the name of an option before it, as in target:Ogre.')
    if unnamed:  # Discord opens the first required option by itself
        typed[missing.pop(0)] = unnamed
    if missing:
        needs = " and ".join(f"{key}: ({parameters[key].description})" for key in missing)
        raise Refusal(f"/{command.qualified_name} needs {needs}.")
    return command.qualified_name, {key: _value(parameters[key], text, members) for key, text in typed.items() if text}


def _options(pairs: list[str], parameters: Mapping[str, app_commands.Parameter]) -> dict[str, str]:
    """A word with a colon that is nothing like an option is part of the text before it, as "multiattack:" is."""
    typed: dict[str, str] = {}
    for word, text in zip(pairs[::2], pairs[1::2], strict=True):
        last = next(reversed(typed), "")
        is_in_text = last in parameters and _is_prose(parameters[last])
        if is_in_text and not get_close_matches(word.lower(), [*parameters], 1, 0.8):
            typed[last] += f" {word}:{text}"
        else:
            typed[word.lower()] = text
    return {key: text.strip() for key, text in typed.items()}


def _is_prose(parameter: app_commands.Parameter) -> bool:
    return parameter.type is AppCommandOptionType.string and parameter.display_name not in _CREATURES


def _command(words: list[str], tree: app_commands.CommandTree[Any]) -> tuple[Command, str]:
    """The command that the words begin with, and the rest of them."""
    commands = {c.qualified_name: c for c in tree.walk_commands() if isinstance(c, app_commands.Command)}
    for length in range(len(words), 0, -1):
        if command := commands.get(" ".join(words[:length]).lower()):
            return command, " ".join(words[length:])
    typed = " ".join(words[:2]).lower()
    raise Refusal(f"There is no command /{typed}.{_near(typed, commands, '/')} Type / alone to see them all.")


def _near(typed: str, known: Iterable[str], prefix: str) -> str:
    return "".join(f" Did you mean {prefix}{name}?" for name in get_close_matches(typed, [*known], 1, 0.5))


def _value(parameter: app_commands.Parameter, text: str, members: Mapping[str, MemberActor]) -> object:
    name = parameter.display_name
    choices: dict[str, object] = {str(key).lower(): c.value for c in parameter.choices for key in (c.value, c.name)}
    match parameter.type:
        case AppCommandOptionType.user:
            return members[pick(text.removeprefix("@"), [*members], "at this table")]
        case AppCommandOptionType.attachment:
            raise Refusal("A file cannot be typed. Pick the command from the list that / opens.")
        case AppCommandOptionType.boolean:
            choices = {"true": True, "false": False}
        case AppCommandOptionType.integer if not choices:
            if not re.fullmatch(r"[+-]?\d{1,15}", text):
                raise Refusal(f"{name} takes a whole number.")
            return int(text)
    if choices and text.lower() not in choices:
        raise Refusal(f"{name} is one of: {'; '.join([choice.name for choice in parameter.choices] or choices)}.")
    return choices.get(text.lower(), text)
