"""Dice that are more than a plain sum, such as 4d6kh3. The d20 library reads and rolls these."""

import threading
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import d20

from bot.dice.results import Face, Roll
from bot.errors import Refusal

if TYPE_CHECKING:
    from bot.dice.rolling import Dice

MAX_ROLLS = 300  # rerolls and explosions included

Tree = Any  # d20 has no type hints

_roller = d20.Roller(d20.RollContext(MAX_ROLLS))
# d20 parses and rolls with global state, and not every caller is on the event loop.
_parser_lock, _roller_lock = threading.Lock(), threading.Lock()


@lru_cache(maxsize=512)
def _tree_of(plain: str) -> Tree | None:
    """None if it is not dice. Trees are shared, so never change one."""
    try:
        with _parser_lock:
            return _roller.parse(plain)
    except (d20.RollError, RecursionError, IndexError):
        return None


def is_dice(plain: str) -> bool:
    return _tree_of(plain) is not None


def terms(plain: str) -> list[tuple[int, str]]:
    """What is added or taken away, each with its sign. Fractions are rounded once, so they keep the sum whole."""
    tree = _tree_of(plain).roll  # type: ignore[union-attr]
    signed = [(1, tree)] if "/" in plain or "." in plain else _signed(tree, 1)
    return [(sign, str(node).replace(" ", "")) for sign, node in signed]


def _signed(node: Tree, sign: int) -> list[tuple[int, Tree]]:
    if isinstance(node, d20.ast.BinOp) and node.op in ("+", "-"):
        return _signed(node.left, sign) + _signed(node.right, sign if node.op == "+" else -sign)
    if isinstance(node, d20.ast.UnOp):
        return _signed(node.value, sign if node.op == "+" else -sign)
    if isinstance(node, d20.ast.OperatedSet) and not node.operations:
        return _signed(node.value, sign)
    return [(sign, node)]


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


def roll(dice: "Dice", plain: str, typed: str) -> Roll:
    tree, used, faces = _tree_of(plain), dice.used, [*dice.faces]
    try:
        with _roller_lock:
            d20.expression.random = dice
            return _describer.describe(_roller.roll(tree, _describer), faces[: dice.used - used])
    except d20.TooManyRolls:
        raise Refusal(f"That takes more than {MAX_ROLLS} dice with its rerolls. Reroll fewer faces.") from None
    except (d20.RollError, OverflowError, ValueError) as error:
        raise Refusal(f'"{typed}" cannot be rolled. {error}') from None
