"""A special ability's wording, from which each phrase that is understood is struck out."""

import re
from collections.abc import Iterator

from bot.model.terms import DAMAGE_TYPES, MAX_NUMBER, Lasting
from bot.sheets.attacks import rollable
from bot.spelling import tidy

MAX_WORDING = 2500  # characters that are read; this also bounds the work of every pattern

DICE = r"(?<![\d+-])(?:\d{1,3}d\d{1,3}(?:[+-]\d{1,3})?|\d{1,3}-\d{1,3}|\d{1,4})"
TYPE = rf"(?:{'|'.join(DAMAGE_TYPES)})"
_ROUNDS = {"round": 1, "minute": 1, "turn": 10, "hour": 60, "day": 1440}
DURATION = rf"(?P<span>{DICE}) (?:full |combat |melee )?(?P<unit>{'|'.join(_ROUNDS)})s?"

_NUMBERS = dict(zip(("one", "two", "three", "four", "five", "six", "ten"), (1, 2, 3, 4, 5, 6, 10), strict=True))
_SPELLINGS = (
    (r"saving throws?", "save"),
    (r"\b(?:vs\.?|versus)(?= )|(?<=save )against|(?<=saves )against", "vs"),
    (r"(?<=\d)[ -]?(?:ft\b\.?|foot|feet|')", " ft"),
    (r'"?\bto[ -]hit\b"?', "to-hit"),
    (r"(?<=\d) ?(?:hit points?|hp|points?)(?: (?:of|in|worth of))?\b", " hp"),
    (r"hit points?", "hp"),
    (r" hp(?= (?:\w+ )?damage)", ""),
    (r"\d+ \((\d+d\d+) ?([+-]?) ?(\d*)\)", r"\1\2\3"),
    (r"paraly[sz](?:ation|is)", "paralysis"),
    (r"paralys(?=e|ing)", "paralyz"),
    (r"petrifaction", "petrification"),
    (r"\bblunt\b|crushing(?= damage)", "bludgeoning"),
    (r"\bcutting\b", "slashing"),
    (r"electrical|electricity", "lightning"),
    (r"corrosi(?:on|ve)(?= damage)", "acid"),
    (r"\bbitten\b", "hit by its bite"),
    (r"\bstinger\b", "sting"),
    (r"\bhd\b", "hit dice"),
    (r"\ba (?=level\b(?! \d)|point\b|single )", "1 "),
)
# A sentence with any of these left in it says something that was not understood.
_SIGNS = re.compile(
    r"\d|\b(?:saves?|dies?|death|immune|unless|except|only|half|halved|double|cannot|can't|automatic\w*|penalty|bonus"
    r"|drains?|vulnerable|resist\w*|until(?! it passes| the)|until the (?:end|start)|spells?)\b"
)


class Scanner:
    def __init__(self, name: str, text: str) -> None:
        self.name = _plain(name)
        self.whole = self.left = _plain(text[:MAX_WORDING])
        self._is_cut = len(text) > MAX_WORDING

    def has(self, pattern: str) -> re.Match[str] | None:
        """Looks in the name too, and strikes nothing out."""
        return re.search(pattern, f"{self.name}. {self.whole}")

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := re.search(pattern, self.left):
            self.left = self.left[: found.start()] + "_" * len(found[0]) + self.left[found.end() :]
        return found

    def take_all(self, pattern: str) -> Iterator[re.Match[str]]:
        while found := self.take(pattern):
            yield found

    def drop(self, pattern: str) -> bool:
        return bool([*self.take_all(pattern)])

    @property
    def unread(self) -> list[str]:
        sentences = re.finditer(r"[^.]+", self.left)
        found = [self.whole[one.start() : one.end()].strip() for one in sentences if _SIGNS.search(one[0])]
        return [*found, "the rest"] if self._is_cut else found


def _plain(text: str) -> str:
    text = re.sub(rf"\b({'|'.join(_NUMBERS)})\b", lambda word: str(_NUMBERS[word[1]]), tidy(text).lower())
    for pattern, instead in _SPELLINGS:
        text = re.sub(pattern, instead, text)
    return text


def lasting(found: re.Match[str] | None) -> Lasting | None:
    """From a match that has DURATION in it. It is all in `dice`, which is worded in rounds: a 1e round is a minute."""
    if found is None or not found["span"]:
        return None
    dice, unit = rollable(found["span"]), _ROUNDS[found["unit"]]
    if dice.isdigit():
        return Lasting(dice=str(min(int(dice) * unit, MAX_NUMBER)))
    rolled, _, extra = dice.partition("+")
    scaled = rolled if unit == 1 else f"{rolled}*{unit}"
    return Lasting(dice=f"{scaled}+{min(int(extra) * unit, MAX_NUMBER)}" if extra else scaled)
