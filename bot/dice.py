"""Every die, rolled by d20 within limits, with faces from a real table used first."""

import random
import re
import threading
import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import d20

from bot.errors import Refusal

MAX_LENGTH = 100
MAX_DICE = 100
MAX_SIDES = 1000
MAX_OPERATORS = 4
MAX_ROLLS = 300  # rerolls and explosions included
MAX_FACES = 1000
ENTERED = "✎"

_SIGNS = str.maketrans(dict.fromkeys("−–—‐‑‒", "-") | {"×": "*", "÷": "/"})
_roller = d20.Roller(d20.RollContext(MAX_ROLLS))
_parser_lock = threading.Lock()  # imports are read in threads, and d20's parser keeps state


class Face(NamedTuple):
    number: int
    entered: bool = False

    def __str__(self) -> str:
        return f"{self.number}{ENTERED}" if self.entered else str(self.number)


class Roll(NamedTuple):
    total: int
    on_dice: int  # what the dice alone show, without bonuses
    text: str  # such as "2d6 (3, 4) +2"


def _nodes(node: Any) -> Iterator[Any]:  # noqa: ANN401 - d20 has no type hints
    yield node
    for child in node.children:
        yield from _nodes(child)


def _tidy(typed: str) -> str:
    text = unicodedata.normalize("NFKC", re.sub(r"\[[^\]]*\]", "", typed)).translate(_SIGNS).lower()
    if re.search(r"\d\s+\d", text):
        raise Refusal(f'"{typed}" has two numbers with nothing between them. Write dice like 2d6+3.')
    return re.sub(r"[\s\u200b\ufeff]+", "", text).replace("d%", "d100").replace("x", "*")


@lru_cache(maxsize=512)
def _parse(typed: str) -> Any:  # noqa: ANN401
    if len(typed) > MAX_LENGTH:
        raise Refusal(f"A dice expression can be {MAX_LENGTH} characters at most.")
    text = _tidy(typed)
    try:
        with _parser_lock:
            tree = _roller.parse(text)
    except (d20.RollError, RecursionError, IndexError):
        raise Refusal(f'"{typed}" is not dice. Write a number, or dice like 2d6+3 or 4d6kh3.') from None
    dice = [node for node in _nodes(tree) if isinstance(node, d20.ast.Dice)]
    if sum(node.num for node in dice) > MAX_DICE:
        raise Refusal(f"One roll can have {MAX_DICE} dice at most.")
    if any(not 1 <= node.size <= MAX_SIDES for node in dice):
        raise Refusal(f"A die has from 1 to {MAX_SIDES:,} sides.")
    if len(re.findall(r"k|p|rr|ro|ra|e|mi|ma", text)) > MAX_OPERATORS:
        raise Refusal(f"One roll can have {MAX_OPERATORS} operators, such as keep or reroll, at most.")
    return tree


def checked(typed: str) -> str:
    """The expression in its plain spelling, or a refusal if it is not dice within the limits."""
    _parse(typed)
    return _tidy(typed)


def read_faces(typed: str) -> tuple[int, ...]:
    words = re.findall(r"[^\s,;]+", typed)
    if len(words) > MAX_FACES:
        raise Refusal(f"dice takes {MAX_FACES:,} faces at most.")
    for word in words:
        if not (word.isdecimal() and len(word) <= len(str(MAX_SIDES))):
            raise Refusal(f'"{word[:20]}" is not a face of a die. Give dice as numbers, such as 14 7 3.')
    return tuple(100 if word == "00" else int(word) for word in words)


def _double_dice(node: Any) -> Any:  # noqa: ANN401
    return d20.ast.Dice(node.num * 2, node.size) if isinstance(node, d20.ast.Dice) else node


class _Describer(d20.SimpleStringifier):  # type: ignore[misc]
    """Writes a roll as "2d6 (3, 4) +2", and adds up its dice on the way."""

    def describe(self, result: Any, entered: int) -> Roll:  # noqa: ANN401
        self._on_dice, self._entered = 0, entered
        text = self.stringify(result.expr.roll)
        return Roll(result.total, self._on_dice, text)

    def _str_binop(self, node: Any) -> str:  # noqa: ANN401
        return f"{self._stringify(node.left)} {node.op}{' ' * (node.op not in '+-')}{self._stringify(node.right)}"

    def _str_dice(self, node: Any) -> str:  # noqa: ANN401
        faces = []
        for die in node.values:
            face = die.values[-1].number
            faces.append(f"{face}{ENTERED * (self._entered > 0)}{'' if die.kept else ' dropped'}")
            self._on_dice += face * die.kept
            self._entered -= 1
        return f"{node.num}d{node.size}{self._str_ops(node.operations)} ({', '.join(faces)})"


_describer = _Describer()


class Dice:
    """The dice of one command. A wrong face is refused, unless `lenient`: then it and the rest are dropped."""

    def __init__(self, faces: Iterable[int] = (), *, lenient: bool = False) -> None:
        self.faces = deque(faces)
        self.used = 0
        self.complaint = ""
        self._lenient = lenient

    def randrange(self, sides: int) -> int:
        """Stands in for `random` inside d20, which has no other way to take a known face."""
        if self.faces:
            face = self.faces.popleft()
            if 1 <= face <= sides:
                self.used += 1
                return face - 1
            self.complaint = f"A d{sides} has no face {face}"
            if not self._lenient:
                raise Refusal(f"{self.complaint}. Give dice in the order that the rules roll them.")
            self.faces.clear()
        return random.randrange(sides)

    def face(self, sides: int) -> Face:
        used = self.used
        d20.expression.random = self
        return Face(d20.Die.new(sides).number, self.used > used)

    def roll(self, expression: str, *, twice_the_dice: bool = False) -> Roll:
        tree = _parse(expression)
        if twice_the_dice:
            tree = d20.utils.tree_map(_double_dice, tree)
        used = self.used
        d20.expression.random = self
        try:
            result = _roller.roll(tree, _describer)
            return _describer.describe(result, self.used - used)
        except d20.TooManyRolls:
            raise Refusal(f"That takes more than {MAX_ROLLS} dice with its rerolls. Reroll fewer faces.") from None
        except (d20.RollError, OverflowError, ValueError) as error:
            raise Refusal(f'"{expression}" cannot be rolled. {error}') from None
