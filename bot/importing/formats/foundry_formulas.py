"""Foundry's roll formulas, such as "2d6min3 + max(1, @abilities.cha.mod)"."""

import ast
import math
import operator
import re
from collections.abc import Callable

from bot.errors import Refusal
from bot.sheets.text import quoted

_LONGEST = 200
_REFERENCE = re.compile(r"@([a-zA-Z][\w.-]*\w)")
_DICE = re.compile(r"(?P<count>\d*|\(.*\))d(?P<sides>\d+)(?P<rule>(?:(?:min|max|k[hl]|r)[<=]{0,2}\d*)*)")
_RULES = {"min": "mi", "max": "ma", "r<=": "ro<=", "r=": "ro", "r": "ro"}
_FUNCTIONS = {"floor": math.floor, "ceil": math.ceil, "round": round, "max": max, "min": min, "abs": abs}
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


class Underived(Refusal):
    """A formula that only Foundry can work out."""


def _number(arithmetic: str) -> int:
    from simpleeval import InvalidExpression, SimpleEval

    if not re.fullmatch(r"(?:[0-9+*/(),.-]|floor|ceil|round|max|min|abs)+", arithmetic):
        raise ValueError(arithmetic)
    try:
        return math.floor(float(SimpleEval(_OPERATORS, _FUNCTIONS, {}).eval(arithmetic)))
    except (InvalidExpression, SyntaxError, TypeError, ArithmeticError):
        raise ValueError(arithmetic) from None


def _terms(formula: str) -> list[str]:
    """The terms of a sum, each with its sign."""
    terms, depth = [""], 0
    for character in formula:
        depth += (character == "(") - (character == ")")
        if character in "+-" and not depth and terms[-1][-1:] not in ("", "+", "-", "*", "/"):
            terms.append("")
        terms[-1] += character
    return [term for term in terms if term.strip("+")]


def _rolled(dice: re.Match[str]) -> str:
    rule = re.sub(r"min|max|r<=|r=|r", lambda word: _RULES[word[0]], dice["rule"])
    rule = re.sub(r"<=(\d+)", lambda most: f"<{int(most[1]) + 1}", rule)
    count = _number(dice["count"] or "1")
    return f"{count}d{dice['sides']}{rule}" if count > 0 and int(dice["sides"]) else ""


def worked_out(formula: str, value_of: Callable[[str], str]) -> tuple[str, int]:
    """The dice and the constant. `value_of` gives what a reference such as "prof" stands for."""
    bare = re.sub(r"\s|\[[^\[\]]*\]", "", _REFERENCE.sub(lambda found: value_of(found[1]), formula[: 2 * _LONGEST]))
    rolled, constant = "", 0
    try:
        if max(len(bare), len(formula)) > _LONGEST:
            raise ValueError(formula)
        for term in _terms(bare):
            unsigned = term.lstrip("+-")
            if not (dice := _DICE.fullmatch(unsigned)):
                constant += int(term) if re.fullmatch(r"[+-]?[0-9]+", term) else _number(term)
            elif text := _rolled(dice):
                rolled += ("-" if term[: -len(unsigned)].count("-") % 2 else "+") + text
    except ValueError:
        raise Underived(f"the formula {quoted(formula.strip('+'))} cannot be worked out") from None
    return rolled.removeprefix("+"), constant
