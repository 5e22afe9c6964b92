"""Finding bundled monsters by name, near name or challenge. bot.engine.bestiary loads their sheets."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from fractions import Fraction
from functools import cache

from bot.engine.bestiary import Listing, listings, monster
from bot.model.stats import Stats
from bot.model.vocabulary import Vocabulary
from bot.spelling import MAX_NAME, tidy

_SUGGESTIONS = 4
_RATING = r"(1/[248]|0?\.\d{1,3}|\d{1,2})"
_BY_CHALLENGE = re.compile(rf"(?:cr|challenge):? ?{_RATING}(?: ?(?:-|to) ?{_RATING})?((?: [a-z]{{1,20}}){{0,4}})")


@cache
def _names(ruleset: str) -> tuple[str, ...]:
    return tuple(sorted(one.name for one in listings(ruleset)))


@cache
def _spellings(ruleset: str) -> dict[str, str]:
    """Every name and alias, by its lower case."""
    return {name.casefold(): name for one in listings(ruleset) for name in (*one.aliases, one.name)}


def find(name: str, words: Vocabulary) -> Stats | None:
    return monster(tidy(name).casefold(), words.key)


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
