"""Writes reference.md from the commands that the bot registers: uv run python docs/make_reference.py"""

from collections.abc import Iterator
from pathlib import Path

from discord import AppCommandOptionType, app_commands

from bot.client import cog_classes

PAGE = Path(__file__).with_name("reference.md")
HEAD = """# Command reference

Made from the registered commands by `uv run python docs/make_reference.py`. Options in **bold** are required.
[Running a fight](commands.md) says who may use what.
"""
_KINDS = {
    AppCommandOptionType.boolean: "True, False",
    AppCommandOptionType.user: "a member",
    AppCommandOptionType.attachment: "a file",
}


def _takes(option: app_commands.Parameter) -> str:
    if option.choices:
        return ", ".join(choice.name for choice in option.choices)
    if option.min_value is not None:
        return f"{option.min_value:,} to {option.max_value:,}"
    return _KINDS.get(option.type, "text, with suggestions" if option.autocomplete else "text")


def _sections() -> Iterator[str]:
    commands = [command for cog in cog_classes() for command in cog().walk_app_commands()]
    for command in sorted(commands, key=lambda command: command.qualified_name):
        if isinstance(command, app_commands.Command):
            yield f"\n## /{command.qualified_name}\n\n{command.description}.\n"
            yield "\n| Option | Takes | Meaning |\n|---|---|---|\n" * bool(command.parameters)
            for option in command.parameters:
                name = f"**{option.name}**" if option.required else option.name
                yield f"| {name} | {_takes(option)} | {option.description} |\n"


def reference() -> str:
    return HEAD + "".join(_sections())


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
