"""Every die, rolled within limits, with faces from a real table used first. d20 rolls all but plain sums."""

import random
import re
import threading
from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import d20
from msgspec import Struct

from bot.dice.notation import Tree, checked, tree_of
from bot.errors import Refusal

MAX_ROLLS = 300  # rerolls and explosions included
ENTERED = "✎"

_roller = d20.Roller(d20.RollContext(MAX_ROLLS))
_roller_lock = threading.Lock()  # d20 rolls with global state, and not every caller is on the event loop


class Face(Struct, frozen=True, order=True):
    number: int
    entered: bool = False

    def __str__(self) -> str:
        return f"{self.number}{ENTERED}" if self.entered else str(self.number)


class Roll(Struct, frozen=True):
    total: int
    on_dice: int  # what the dice alone show, without bonuses
    text: str  # such as "2d6 (3, 4) +2"
    faces: tuple[int, ...] = ()  # of the dice that count


class _Term(NamedTuple):
    sign: str  # empty for the first
    number: int  # of dice, or the number itself if there are no sides
    sides: int


@lru_cache(maxsize=512)
def _as_sum(plain: str) -> tuple[_Term, ...]:
    """Empty unless it only adds and takes away dice and numbers, as nearly every roll does."""
    if not re.fullmatch(r"(\d*d)?\d+([+-](\d*d)?\d+)*", plain):
        return ()
    terms = re.findall(r"([+-]?)(?=[\dd])(\d*)(?:d(\d+))?", plain)
    return tuple(_Term(sign, int(number or 1), int(sides or 0)) for sign, number, sides in terms)


@lru_cache(maxsize=512)
def _doubled(plain: str) -> str:
    """Twice as many dice. A handful that keeps or drops some of its dice is rolled twice over."""

    def double(dice: re.Match[str]) -> str:
        if re.search("k|p|ra", dice[2]):
            return f"({dice[0]}+{dice[0]})"
        return f"{2 * int(dice[1] or 1)}{dice[2]}"

    return re.sub(r"(\d*)(d\d+(?:[a-z]+[<>]?\d+)*)", double, plain)


class _Describer(d20.SimpleStringifier):  # type: ignore[misc]
    """Writes a roll as "2d6 (3, 4) +2", and adds up its dice on the way. A rerolled die reads "1→4"."""

    def describe(self, result: Tree, entered: list[int]) -> Roll:
        self._faces: list[int] = []
        self._entered = entered
        text = self.stringify(result.expr.roll)
        return Roll(result.total, sum(self._faces), text, tuple(self._faces))

    def _str_binop(self, node: Tree) -> str:
        operator = node.op if node.op in "+-" else f"{node.op} "
        return f"{self._stringify(node.left)} {operator}{self._stringify(node.right)}"

    def _str_dice(self, node: Tree) -> str:
        # The whole handful is thrown first, and its rerolls and extra dice after it.
        throws = sum(len(die.values) for die in node.values)
        entered, self._entered = self._entered[:throws], self._entered[throws:]
        later, words = entered[node.num :], []
        for index, die in enumerate(node.values):
            faces: list[Face] = []
            for throw in die.values:
                number, *forced = throw.values
                if index < node.num and not faces:
                    is_entered = index < len(entered)
                elif is_entered := number in later:
                    later.remove(number)
                faces += [Face(number, is_entered), *map(Face, forced)]
            shown = "→".join(map(str, faces))
            words.append(shown if die.kept else f"{shown} dropped")
            if die.kept:
                self._faces.append(die.total)
        return f"{node.num}d{node.size}{self._str_ops(node.operations)} ({', '.join(words)})"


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
        return self.throw(sides) - 1

    def throw(self, sides: int) -> int:
        """A face that nobody entered."""
        return random.randrange(sides) + 1

    def face(self, sides: int) -> Face:
        if not self.faces:
            return Face(self.throw(sides))
        used = self.used
        return Face(self.randrange(sides) + 1, self.used > used)

    def roll(self, expression: str, *, twice_the_dice: bool = False) -> Roll:
        plain = _doubled(checked(expression)) if twice_the_dice else checked(expression)
        terms = _as_sum(plain)
        return self._add_up(terms) if terms else self._roll_with_d20(plain, expression)

    def _add_up(self, terms: Iterable[_Term]) -> Roll:
        total, words = 0, []
        thrown: list[int] = []
        for sign, number, sides in terms:
            amount, text = number, str(number)
            if sides:
                faces = [self.face(sides) for _ in range(number)]
                numbers = [face.number for face in faces]
                amount, text = sum(numbers), f"{number}d{sides} ({', '.join(map(str, faces))})"
                thrown += numbers
            total += -amount if sign == "-" else amount
            words.append(sign + text)
        return Roll(total, sum(thrown), " ".join(words), tuple(thrown))

    def _roll_with_d20(self, plain: str, expression: str) -> Roll:
        used, faces = self.used, [*self.faces]
        try:
            with _roller_lock:
                d20.expression.random = self
                return _describer.describe(_roller.roll(tree_of(plain), _describer), faces[: self.used - used])
        except d20.TooManyRolls:
            raise Refusal(f"That takes more than {MAX_ROLLS} dice with its rerolls. Reroll fewer faces.") from None
        except (d20.RollError, OverflowError, ValueError) as error:
            raise Refusal(f'"{expression}" cannot be rolled. {error}') from None
