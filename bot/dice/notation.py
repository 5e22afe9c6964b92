"""Dice as people type them, brought to the one spelling that d20 reads, within limits."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bot.dice.loading import elaborate
from bot.errors import Refusal
from bot.spelling import fold

MAX_LENGTH = 100
MAX_COMMENT = 200
MAX_DICE = 100
MAX_SIDES = 1000
MAX_OPERATORS = 4
MAX_FACES = 1000

# One handful of dice in lower case, such as 4d6kh3, for readers of text that has dice inside it.
TERM = r"\d*d(?:\d+|%)(?:(?:k|p|d|rr|ro|ra|e|mi|ma)[hl<>]?\d+|[kd][hl](?![a-z])|!(?:[<>]?\d+)?)*"

_SPELLINGS = [
    (re.compile(typed), plain)
    for typed, plain in (
        (r"d%", "d100"),
        (r"x", "*"),
        (r"÷", "/"),
        (r"\+-", "-"),
        (r"(d(\d+)[a-z\d<>]*)!(?![=<>\d])", r"\1e\2"),  # 3d6! explodes on its highest face
        (r"(?<=\d)!(?!=)", "e"),
        (r"d([hl])", r"p\1"),  # 4d6dl1
        (r"(d\d+)d(?=\d)", r"\1pl"),  # 4d6d1
        (r"k(?![hl<>])", "kh"),  # to d20, 4d6k3 would keep only the threes
        (r"([kp][hl])(?!\d)", r"\g<1>1"),
    )
]
_LABEL = re.compile(r"\[([^\]]*)\]")
_BARE_LABEL = r"(?<=[\d)!]) ([^\W\d]{3,}(?: [^\W\d]{3,})*)"
_EDGE = re.compile(r"(?i)(?:\b(?:with|at) )?(?<![^\W\d])(?:(adv|dis)(?:adv)?\b|(adv|dis)(?:adv)?antage\b(?! of\b))")
_MORE_DICE = re.compile(r"[+*/]|[-(]? ?d?\d+(?!\d|st\b|nd\b|rd\b|th\b)")


class Part(NamedTuple):
    dice: str  # as `checked` spells it
    type: str  # the label as typed, in lower case; empty if there is none


class Term(NamedTuple):
    sign: str  # may be empty for the first
    number: int  # of dice, or the number itself if there are no sides
    sides: int


@lru_cache(maxsize=512)
def as_sum(plain: str) -> tuple[Term, ...]:
    """Empty unless it only adds and takes away dice and numbers, as nearly every roll does."""
    if not re.fullmatch(r"[+-]?(\d*d)?\d+([+-](\d*d)?\d+)*", plain, re.ASCII):
        return ()
    terms = re.findall(r"([+-]?)(?=[\dd])(\d*)(?:d(\d+))?", plain)
    return tuple(Term(sign, int(number or 1), int(sides or 0)) for sign, number, sides in terms)


def handfuls(plain: str) -> list[tuple[int, int]]:
    """The number and the sides of each."""
    return [(int(number or 1), int(sides)) for number, sides in re.findall(r"(\d*)d(\d+)", plain)]


def _is_dice(plain: str) -> bool:
    return bool(as_sum(plain)) or elaborate().is_dice(plain)


def _plain(text: str) -> str:
    text = text.replace(" ", "")
    for typed, plain in _SPELLINGS:
        text = typed.sub(plain, text)
    return text


def _edges(text: str) -> set[str]:
    return {(short or long).lower() for short, long in _EDGE.findall(text)}


def _with_edge(plain: str, edges: set[str]) -> str:
    """Rolls the d20 twice, or failing that the first lone die. Advantage and disadvantage cancel."""
    if len(edges) != 1:
        return plain
    lone = [*re.finditer(r"(?<![\da-z])1?d(\d+)(?![\da-z])", plain)]
    if not lone:
        raise Refusal("adv and dis need a single die to roll twice, as in 1d20+5 adv.")
    die = next((each for each in lone if each[1] == "20"), lone[0])
    return f"{plain[: die.start()]}2d{die[1]}{'kh1' if 'adv' in edges else 'kl1'}{plain[die.end() :]}"


@lru_cache(maxsize=512)
def checked(typed: str) -> str:
    """The expression in its plain spelling, or a refusal if it is not dice within the limits."""
    _check_length(typed)
    unlabelled = _LABEL.sub(" ", fold(typed))
    text = _EDGE.sub(" ", unlabelled)
    if re.search(r"\d +\d", text):
        raise Refusal(f'"{typed}" has two numbers with nothing between them. Write dice like 2d6+3.')
    if not _is_dice(plain := _plain(text)):
        raise Refusal(f'"{typed}" is not dice. Write a number, or dice like 2d6+3 or 4d6kh3.')
    plain = _with_edge(plain, _edges(unlabelled))
    dice = handfuls(plain)
    if sum(number for number, _ in dice) > MAX_DICE:
        raise Refusal(f"One roll can have {MAX_DICE} dice at most.")
    if any(not 1 <= sides <= MAX_SIDES for _, sides in dice):
        raise Refusal(f"A die has from 1 to {MAX_SIDES:,} sides.")
    if len(re.findall(r"k|p|rr|ro|ra|e|mi|ma", plain)) > MAX_OPERATORS:
        raise Refusal(f"One roll can have {MAX_OPERATORS} operators, such as keep or reroll, at most.")
    return plain


def _check_length(typed: str) -> None:
    if len(typed) > MAX_LENGTH:
        raise Refusal(f"A dice expression can be {MAX_LENGTH} characters at most.")


def split_comment(typed: str) -> tuple[str, str]:
    """The dice in their plain spelling, and the words that were typed among and after them."""
    if len(typed) > MAX_LENGTH + MAX_COMMENT:
        raise Refusal(f"A roll can be {MAX_LENGTH} characters at most, and its comment {MAX_COMMENT}.")
    # Words that more dice follow are a label, as in "2d6 fire + 1d4 cold".
    text = re.sub(_BARE_LABEL + r"(?= ?[+-] ?\d*[dD]\d)", r"[\1]", " ".join(_EDGE.sub(" ", typed).split()))
    words = _LABEL.sub(" ", text).replace("#", " #", 1).split()
    for end in range(len(words), 0, -1):
        dice, rest = " ".join(words[:end]), " ".join(words[end:])
        if len(dice) <= MAX_LENGTH and _is_dice(_plain(fold(dice))):
            if _MORE_DICE.match(fold(rest)):
                break
            comment = ", ".join(filter(None, (*_LABEL.findall(text), rest.lstrip("# "))))
            return checked(_with_edge(checked(dice), _edges(typed))), comment
    return checked(typed), ""


def typed_parts(typed: str) -> tuple[Part, ...]:
    """Splits "2d6[fire] + 1d4 cold + 3" into 2d6 fire and 1d4+3 cold.

    Added dice begin a part. A plain number belongs with the dice before it, unless both have labels.
    """
    _check_length(typed)
    text = re.sub(r" (?:plus|and) ", " + ", fold(typed).replace(" damage", ""))
    text = re.sub(_BARE_LABEL, lambda word: word[0] if _EDGE.search(word[0]) else f"[{word[1]}]", text)
    if not _LABEL.search(text):
        return (Part(checked(text), ""),)
    checked(_LABEL.sub(" ", text))  # the limits are for the whole
    parts: list[Part] = []
    for term in _terms(text):
        dice, labels = _LABEL.sub(" ", term), {label.strip() for label in _LABEL.findall(term)}
        if len(labels) > 1:
            raise Refusal(f'"{term.strip()}" has several types. Write each on its own, as in 2d6[fire] + 1d4[cold].')
        label, adds_dice = "".join(labels), "d" in dice and not _plain(dice).startswith("-")
        if parts and (label == parts[-1].type or not (adds_dice or (label and parts[-1].type))):
            parts[-1] = Part(parts[-1].dice + dice, label or parts[-1].type)
        else:
            parts.append(Part(dice, label))
    return tuple(Part(checked(dice).removeprefix("+"), label) for dice, label in parts)


def _terms(text: str) -> Iterator[str]:
    """Cuts before each plus or minus that follows a whole term."""
    depth = start = 0
    for mark in re.finditer(r"\[[^\]]*\]|[()+-]", text):
        depth += {"(": 1, ")": -1}.get(mark[0], 0)
        before = text[start : mark.start()]
        if mark[0] in "+-" and not depth and before.strip() and before.strip()[-1] not in "+-*/x":
            yield before
            start = mark.start()
    yield text[start:]


def read_faces(typed: str) -> tuple[int, ...]:
    words = re.findall(r"[^\s,;]+", typed)
    if len(words) > MAX_FACES:
        raise Refusal(f"dice takes {MAX_FACES:,} faces at most.")
    for word in words:
        if not (word.isdecimal() and len(word) <= len(str(MAX_SIDES))):
            raise Refusal(f'"{word[:20]}" is not a face of a die. Give dice as numbers, such as 14 7 3.')
    return tuple(100 if word == "00" else int(word) for word in words)
