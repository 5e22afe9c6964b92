"""Skills, saves and other stated totals: `athletics +6, wis save +2`."""

import re
from collections.abc import Mapping

from bot.errors import Refusal
from bot.model.vocabulary import Vocabulary
from bot.sheets.text import NOTHING, entries, quoted, suggestion, whole

_NAME_FIRST = re.compile(r"(?P<name>thac0|.*?[^\d\s:=+-])[ :=]*(?P<total>[+-]? ?\d+)%?")
_TOTAL_FIRST = re.compile(r"(?P<total>[+-]? ?\d+)%? (?:to )?(?P<name>.+)")
REMOVAL = re.compile(r"(?:no |not |- ?)(?=[a-z])")


def bonus_key(name: str, words: Vocabulary) -> str | None:
    """The ruleset's own spelling of a skill, save or other bonus."""
    name = re.sub(r"saving throws?|saves", "save", name)
    name = words.aliases.get(name, name)
    return name if name in words.skills or name in words.saves or name in words.other_bonuses else None


def _known(name: str, words: Vocabulary) -> str:
    if key := bonus_key(name, words):
        return key
    known = [*words.other_bonuses, *words.saves, *words.skills]
    near = f" Did you mean {name} save?" if bonus_key(f"{name} save", words) else suggestion(name, known)
    raise Refusal(f"{quoted(name)} is not a bonus in {words.key}." + (near or f" Choose from {', '.join(known)}."))


def read_bonuses(text: str, words: Vocabulary, known: Mapping[str, int]) -> dict[str, int]:
    bonuses = dict(known)
    for entry in entries(text.lower()):
        if entry in NOTHING:
            bonuses.clear()
        elif removal := REMOVAL.match(entry):
            bonuses.pop(_known(entry[removal.end() :], words), None)
        elif entry != "thac0" and (match := _NAME_FIRST.fullmatch(entry) or _TOTAL_FIRST.fullmatch(entry)):
            key = _known(match["name"], words)
            bonuses[key] = whole(match["total"], key)
        else:
            example = f"{words.other_bonuses[0]} {'+3' if words.skills else '19'}"
            raise Refusal(f"The bonus {quoted(entry)} needs a name and a number, such as {example}.")
    return bonuses
