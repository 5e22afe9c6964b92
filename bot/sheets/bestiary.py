"""The bundled monsters of any ruleset.

A table is either finished sheets (see bot.engine.bestiary) or data/<ruleset>/monsters.csv. There `aliases` holds other
whole names, separated by semicolons, and every other column is a key of `mapping.build` in the typed syntax.
"""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from fractions import Fraction
from functools import cache

from bot.engine.bestiary import Listing, listings, monster
from bot.model.stats import Stats
from bot.model.terms import MAX_NAME
from bot.model.vocabulary import Vocabulary
from bot.sheets.mapping import build
from bot.sheets.text import entries, table, tidy

_SUGGESTIONS = 4
_RATING = r"(1/[248]|0?\.\d{1,3}|\d{1,2})"
_BY_CHALLENGE = re.compile(rf"(?:cr|challenge):? ?{_RATING}(?: ?(?:-|to) ?{_RATING})?((?: [a-z]{{1,20}}){{0,4}})")


@cache
def _rows(ruleset: str) -> dict[str, dict[str, str]]:
    """By name and alias in lower case. A monster found by an alias goes by it; a name wins over an alias."""
    rows = table(ruleset, "monsters.csv")
    aliases = {alias.casefold(): row | {"name": alias} for row in rows for alias in entries(row.pop("aliases"), ";")}
    return aliases | {tidy(row["name"]).casefold(): row for row in rows}


@cache
def _names(ruleset: str) -> tuple[str, ...]:
    return tuple(sorted([one.name for one in listings(ruleset)] or [r["name"] for r in table(ruleset, "monsters.csv")]))


@cache
def _spellings(ruleset: str) -> dict[str, str]:
    """Every name and alias, by its lower case."""
    listed = {name.casefold(): name for one in listings(ruleset) for name in (*one.aliases, one.name)}
    return listed or {key: row["name"] for key, row in _rows(ruleset).items()}


def find(name: str, words: Vocabulary) -> Stats | None:
    key = tidy(name).casefold()
    if listings(words.key):
        return monster(key, words.key)
    row = _rows(words.key).get(key)
    return build(row, words) if row else None


def names(words: Vocabulary) -> Sequence[str]:
    return _names(words.key)


def near(name: str, words: Vocabulary) -> list[str]:
    """Misspellings first, then names that hold this one."""
    known, typed = _spellings(words.key), tidy(name).casefold()[:MAX_NAME]
    keys = get_close_matches(typed, known, n=_SUGGESTIONS, cutoff=0.75)
    keys += sorted((key for key in known if len(typed) > 2 and (typed in key or key in typed.split())), key=len)
    return list(dict.fromkeys(known[key] for key in keys))[:_SUGGESTIONS]


def by_challenge(typed: str, words: Vocabulary) -> list[Listing]:
    """For "cr 2", "cr 1/4-1" or "cr 3 undead": the monsters of that rating, weakest first. Otherwise none."""
    asked = _BY_CHALLENGE.fullmatch(tidy(typed).casefold())
    if not asked:
        return []
    least, most, said = Fraction(asked[1]), Fraction(asked[2] or asked[1]), asked[3].split()
    rated = (one for one in listings(words.key) if one.challenge and least <= Fraction(one.challenge) <= most)
    found = [one for one in rated if all(word in f"{one.name.casefold()} {one.type}" for word in said)]
    return sorted(found, key=lambda one: Fraction(one.challenge))
