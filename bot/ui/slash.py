"""Declaring a slash command in one place: its docstring describes it, and each option is an annotated parameter."""

import inspect
from collections.abc import Awaitable, Callable, Coroutine, Iterator, Mapping
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from discord import app_commands

from bot.errors import Refusal
from bot.store.database import StorageError
from bot.ui.app import Interaction
from bot.ui.funnel import funnel

Suggest = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]
Command = app_commands.Command[Any, ..., None]


@dataclass(frozen=True, slots=True, eq=False)
class Option:
    description: str
    suggest: Suggest | None = None
    within: tuple[int, int] | None = None
    choices: Mapping[str, str] | None = None  # labels by value, where a Literal will not do


def _declared(callback: Callable[..., Any]) -> Iterator[tuple[str, Any, Option, object]]:
    """Each option's name, type, Option and default. `**options: Unpack[Some]` stands for all the keys of Some."""
    hints = get_type_hints(callback, include_extras=True)
    for parameter in [*inspect.signature(callback).parameters.values()][2:]:
        hint = hints[parameter.name]
        if parameter.kind is parameter.VAR_KEYWORD:
            shared = get_type_hints(get_args(hint)[0], include_extras=True)
            yield from ((name, *_unwrap(each), None) for name, each in shared.items())
        else:
            yield parameter.name, *_unwrap(hint), parameter.default


def _unwrap(hint: object) -> tuple[Any, Option]:
    if get_origin(hint) in (Union, UnionType):
        return _unwrap(next(each for each in get_args(hint) if each is not NoneType))
    kind, *_, option = get_args(hint)
    if get_origin(kind) in (Union, UnionType):
        kind = next(each for each in get_args(kind) if each is not NoneType)
    return kind, option


def slash(name: str = "") -> Callable[[Callable[..., Awaitable[None]]], Command]:
    def declare(callback: Callable[..., Awaitable[None]]) -> Command:
        declared = list(_declared(callback))
        options = {key: option for key, _, option, _ in declared}

        async def run(interaction: Interaction, cog: object, given: dict[str, Any]) -> None:
            typed = {key: value for key, value in given.items() if value is not None}
            for key, value in typed.items():
                if (within := options[key].within) and not within[0] <= value <= within[1]:
                    raise Refusal(f"{key} goes from {within[0]:,} to {within[1]:,}.")
            interaction.extras["options"] = typed
            await callback(cog, interaction, **typed)

        async def receive(cog: object, interaction: Interaction, **given: object) -> None:
            await funnel(interaction, run, cog, given)

        # discord.py reads the options from the signature, and tells a method by its qualified name.
        receive.__qualname__ = callback.__qualname__
        receive.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
            [
                *list(inspect.signature(callback).parameters.values())[:2],
                *(_parameter(key, kind, option, default) for key, kind, option, default in declared),
            ]
        )
        app_commands.describe(**{key: option.description for key, option in options.items()})(receive)
        app_commands.autocomplete(**{key: _quietly(o.suggest) for key, o in options.items() if o.suggest})(receive)
        labels = {key: option.choices.items() for key, option in options.items() if option.choices}
        app_commands.choices(
            **{key: [app_commands.Choice(name=n, value=v) for v, n in items] for key, items in labels.items()}
        )(receive)
        return app_commands.command(
            name=name or callback.__name__,
            description=inspect.getdoc(callback) or "",
            extras={"run": run},  # for a form that the command opened
        )(receive)

    return declare


def _quietly(suggest: Suggest) -> Suggest:
    """Suggestions have no way to show an error; the command will, once it is sent."""

    async def suggestions(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            return await interaction.client.flood.admit(interaction.user.id).spend(suggest(interaction, typed))
        except (Refusal, StorageError):
            return []

    return suggestions


def _parameter(name: str, kind: Any, option: Option, default: object) -> inspect.Parameter:  # noqa: ANN401
    annotation = app_commands.Range[kind, option.within[0], option.within[1]] if option.within else kind
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
