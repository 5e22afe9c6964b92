"""Predicates, quantities and procedures, each worded by the first line of its function's docstring.

`{}` in that line stands for the argument, and `{key}` for an entry of a Call's `given`. With no docstring the name is
shown as it stands, so a newly registered function needs nothing here.
"""

import re
from collections.abc import Callable, Mapping

from bot.engine.situation import PREDICATES, QUANTITIES
from bot.model.abilities import Call
from bot.model.stats import ABILITIES
from bot.model.terms import Names
from bot.rules.common.steps import PROCEDURES

_VERB = re.compile(r"\b(?:(can)|(is|was|are|would|ha(?:s|ve)(?= (?:\w+ed|taken|made|lost|just|begun|spent)\b))|has)\b")


def _summary(function: Callable[..., object] | None) -> str:
    line = ((function and function.__doc__) or "").strip().partition("\n")[0].removesuffix(".")
    return line if line[1:2].isupper() else line[:1].lower() + line[1:]


def _worded(text: str, registry: Mapping[str, Callable[..., object]]) -> str:
    name, _, argument = text.partition(":")
    argument = argument.replace("|", " or ")
    summary = _summary(registry.get(name))
    if summary and (not argument or "{}" in summary):
        return " ".join(summary.replace("{}", argument).split())
    return f"{name} {argument}".strip()


def _negated(clause: str) -> str:
    """The first verb takes the "not"."""
    verb = _VERB.search(clause)
    if verb is None:
        return f"it is untrue that {clause}"
    negative = "cannot" if verb[1] else f"{verb[2]} not" if verb[2] else "does not have"
    return clause[: verb.start()] + negative + clause[verb.end() :]


def _predicate(text: str) -> str:
    if text.startswith("not "):
        return _negated(_worded(text.removeprefix("not "), PREDICATES))
    return _worded(text, PREDICATES)


def when_text(when: Names) -> str:
    """Completes "if ..."."""
    return " and ".join(" or ".join(map(_predicate, either.split(" or "))) for either in when)


def provided(text: str, when: Names) -> str:
    return f"{text} if {when_text(when)}" if when else text


def quantity_text(text: str) -> str:
    if prefixed := re.fullmatch(r"(half|minus|\d+ times) (.+)", text):
        return f"{prefixed[1]} {quantity_text(prefixed[2])}"
    return f"{ABILITIES[text]} modifier" if text in ABILITIES else _worded(text, QUANTITIES)


def call_text(step: Call) -> str:
    summary = _summary(PROCEDURES.get(step.procedure))
    if not summary:
        given = ", ".join(f"{key} {value}" for key, value in step.given.items())
        return f"{step.procedure} ({given})" if given else step.procedure
    return re.sub(r"\{([\w ]+)\}", lambda key: str(step.given.get(key[1], "")).replace("|", " or "), summary)
