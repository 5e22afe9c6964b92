"""The bundled monsters.

data/<ruleset>/monsters.csv is UTF-8 with one header row:

    name,aliases,size,hp,ac,speed,level,str,dex,con,int,wis,cha,bonuses,attacks,traits,languages

`aliases` holds other whole names, separated by semicolons. Every other column is a key of `mapping.build` in the
typed syntax, as `describe.fields_of` writes it, and may be blank except for `name` and `hp`.
"""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache

from bot.model.stats import Stats
from bot.model.terms import MAX_NAME
from bot.model.vocabulary import Vocabulary
from bot.sheets.mapping import KEYS, build
from bot.sheets.text import entries, table, tidy

COLUMNS = ("name", "aliases", *KEYS[1:])
_SUGGESTIONS = 4


@cache
def _rows(ruleset: str) -> dict[str, dict[str, str]]:
    """By name and alias in lower case. A monster found by an alias goes by it; a name wins over an alias."""
    rows = table(ruleset, "monsters.csv")
    aliases = {alias.casefold(): row | {"name": alias} for row in rows for alias in entries(row.pop("aliases"), ";")}
    return aliases | {tidy(row["name"]).casefold(): row for row in rows}


@cache
def _names(ruleset: str) -> tuple[str, ...]:
    return tuple(sorted(row["name"] for row in table(ruleset, "monsters.csv")))


def find(name: str, words: Vocabulary) -> Stats | None:
    row = _rows(words.key).get(tidy(name).casefold())
    return build(row, words) if row else None


def names(words: Vocabulary) -> Sequence[str]:
    return _names(words.key)


def near(name: str, words: Vocabulary) -> list[str]:
    """Misspellings first, then names that hold this one."""
    rows, typed = _rows(words.key), tidy(name).casefold()[:MAX_NAME]
    keys = get_close_matches(typed, rows, n=_SUGGESTIONS, cutoff=0.75)
    keys += sorted((key for key in rows if len(typed) > 2 and (typed in key or key in typed.split())), key=len)
    return list(dict.fromkeys(rows[key]["name"] for key in keys))[:_SUGGESTIONS]
