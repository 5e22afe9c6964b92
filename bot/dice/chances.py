"""What an expression may come to, without rolling it."""

import random
import re
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from bot.dice.loading import elaborate
from bot.dice.notation import as_sum, checked, handfuls
from bot.dice.rolling import Dice
from bot.errors import Refusal

MOST_PAIRS = 1500  # of totals, when two handfuls are added
MOST_THROWS = 2000  # of single dice, when each way that a handful can fall is tried
SAMPLED_DICE = 600

Chances = Mapping[int, Fraction]
_HANDFUL = re.compile(r"(\d+)d(\d+)")
_TOO_MANY = "Those dice can fall in too many ways to be weighed exactly."


class _OneMoreDie(Exception):
    def __init__(self, sides: int) -> None:
        self.sides = sides


class _KnownDice(Dice):
    def throw(self, sides: int) -> int:
        raise _OneMoreDie(sides)


class _SeededDice(Dice):
    def __init__(self) -> None:
        super().__init__()
        self._random = random.Random(0)

    def throw(self, sides: int) -> int:
        return self._random.randint(1, sides)


@lru_cache(maxsize=256)
def distribution(expression: str) -> Chances:
    """The exact chance of each total. Refuses dice that explode, or that have too many outcomes."""
    terms = _terms(checked(expression))
    chances: Chances = {0: Fraction(1)}
    for sign, term in terms:
        handful = _HANDFUL.fullmatch(term)
        count, single = (int(handful[1]), f"d{handful[2]}") if handful else (1, term)
        outcomes = _each_way(single)
        for _ in range(count):
            chances = _added(chances, {sign * total: chance for total, chance in outcomes.items()})
    return chances


@lru_cache(maxsize=1024)
def mean(expression: str) -> float:
    """Exact for sums of plain dice and for whatever `distribution` takes. Otherwise a fixed sample's estimate."""
    return sum(sign * _mean_of(term) for sign, term in _terms(checked(expression)))


def _mean_of(term: str) -> float:
    if handful := _HANDFUL.fullmatch(term):
        return int(handful[1]) * (int(handful[2]) + 1) / 2
    try:
        return float(sum(total * chance for total, chance in _each_way(term).items()))
    except Refusal:
        dice, count = _SeededDice(), sum(number for number, _ in handfuls(term))
        rolls = max(1, SAMPLED_DICE // max(1, count) ** 2)
        return sum(dice.roll(term).total for _ in range(rolls)) / rolls


def _terms(plain: str) -> list[tuple[int, str]]:
    """What is added or taken away, each with its sign."""
    if terms := as_sum(plain):
        return [(int(f"{sign}1"), f"{number}d{sides}" if sides else str(number)) for sign, number, sides in terms]
    return elaborate().terms(plain)


def _added(first: Chances, second: Chances) -> Chances:
    if len(first) * len(second) > MOST_PAIRS:
        raise Refusal(_TOO_MANY)
    chances: dict[int, Fraction] = defaultdict(Fraction)
    for one, chance in first.items():
        for other, its_chance in second.items():
            chances[one + other] += chance * its_chance
    return dict(chances)


def _each_way(plain: str) -> Chances:
    """Rolls the real dice with every run of faces that they can show."""
    chances: dict[int, Fraction] = defaultdict(Fraction)
    runs: list[tuple[tuple[int, ...], int]] = [((), 1)]
    throws = 0
    while runs:
        faces, ways = runs.pop()
        try:
            chances[_KnownDice(faces).roll(plain).total] += Fraction(1, ways)
        except _OneMoreDie as die:
            if (throws := throws + die.sides * (len(faces) + 1)) > MOST_THROWS:
                raise Refusal(_TOO_MANY) from None
            runs += [((*faces, face), ways * die.sides) for face in range(1, die.sides + 1)]
    return dict(chances)
