"""Every die, rolled within limits, with faces from a real table used first."""

import random
import re
from collections import deque
from collections.abc import Iterable
from functools import lru_cache

from bot.dice.loading import elaborate
from bot.dice.notation import Term, as_sum, checked
from bot.dice.results import Face, Roll
from bot.errors import Refusal


@lru_cache(maxsize=512)
def _doubled(plain: str) -> str:
    """Twice as many dice. A handful that keeps or drops some of its dice is rolled twice over."""

    def double(dice: re.Match[str]) -> str:
        if re.search("k|p|ra", dice[2]):
            return f"({dice[0]}+{dice[0]})"
        return f"{2 * int(dice[1] or 1)}{dice[2]}"

    return re.sub(r"(\d*)(d\d+(?:[a-z]+[<>]?\d+)*)", double, plain)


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
        if terms := as_sum(plain):
            return self._add_up(terms)
        return elaborate().roll(self, plain, expression)

    def _add_up(self, terms: Iterable[Term]) -> Roll:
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
