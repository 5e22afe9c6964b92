"""Small readers that every field shares."""

import csv
import re
from collections.abc import Iterable
from difflib import get_close_matches
from importlib.resources import files

from bot.errors import Refusal
from bot.model.terms import MAX_NUMBER
from bot.model.vocabulary import Vocabulary
from bot.spelling import tidy

NOTHING = ("none", "-", "--", "n/a", "nil")
FEET = r"(?: ?(?:feet|foot|ft\b\.?|'))?"
SPELL_LEVEL = r"(?:cantrips?|level \d|\d(?:st|nd|rd|th)(?:[ -]level|(?= ?[(:])))"
# In a list of spells: "2nd level (3 slots):".
SPELL_HEADING = rf"\b(?P<level>{SPELL_LEVEL})(?: spells)?(?: ?\((?P<slots>[^()]{{0,30}})\))? ?:"


def shortened(text: str, length: int) -> str:
    """One printable line."""
    line = "".join(filter(str.isprintable, " ".join(text[: 5 * length].split())))
    return f"{line[:length]}…" if len(line) > length else line


def quoted(text: str) -> str:
    return f'"{shortened(text, 40)}"'


def suggestion(word: str, known: Iterable[str]) -> str:
    return "".join(f" Did you mean {near}?" for near in get_close_matches(word[:60], list(known), n=1, cutoff=0.75))


def without_notes(text: str) -> str:
    """Drops what stands in brackets, as in "15 (chain shirt)"."""
    return " ".join(re.sub(r"\([^()]*\)|\[[^\[\]]*\]", " ", text).split())


def spell_level(text: str) -> int:
    """Of a match of SPELL_LEVEL."""
    return int(next(filter(str.isdecimal, text), 0))


def tight_dice(text: str) -> str:
    """Makes "1 d6 + 3" into "1d6 +3"."""
    return re.sub(r"(?i)(?<=\d) ?d ?(?=\d)", "d", re.sub(r"(?i)([+-]) (?=d?\d)", r"\1", text))


def entries(text: str, separators: str = ",;") -> list[str]:
    """The items of a list. A line break separates too; a separator in brackets does not."""
    items = re.findall(rf"(?:\([^()\n]*\)|[^{separators}\n])+", text)
    return [item for item in map(tidy, items) if item]


def whole(text: str, what: str, least: int = -MAX_NUMBER, most: int = MAX_NUMBER) -> int:
    # Spreadsheets write 27 as 27.0 or 27,00. Three zeros could as well be thousands, and are refused.
    match = re.fullmatch(r"([+-]?) ?(\d{1,9})(?:[.,]00?)?", text)
    if not match or not least <= int(match[1] + match[2]) <= most:
        raise Refusal(f"{what} takes a whole number from {least:,} to {most:,}, not {quoted(text)}.")
    return int(match[1] + match[2])


def uses_thac0(words: Vocabulary) -> bool:
    """Such rules count Hit Dice and weapon lengths, and an attack needs no bonus."""
    return "thac0" in words.other_bonuses


def table(ruleset: str, name: str) -> list[dict[str, str]]:
    with files("data").joinpath(ruleset).joinpath(name).open(encoding="utf-8") as lines:
        return list(csv.DictReader(lines))
