"""Names in letters that the font has, and the initials that tell them apart."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, product
from string import ascii_lowercase
from typing import NamedTuple

_ALPHABETS = {
    "абвгдежзиклмнопрстуфхцчшщъыьэюяієґјљњђћџ": (
        "a,b,v,g,d,e,zh,z,i,k,l,m,n,o,p,r,s,t,u,f,kh,ts,ch,sh,shch,,y,,e,yu,ya,i,ye,g,j,lj,nj,dj,c,dz"
    ),
    "αβγδεζηθικλμνξοπρσςτυφχψω": "a,b,g,d,e,z,e,th,i,k,l,m,n,x,o,p,r,s,s,t,y,ph,ch,ps,o",
    "æœøßðþłđħı’–—": "ae,oe,o,ss,d,th,l,d,h,i,',-,-",
}
_SPELLINGS = {
    letter: latin for letters, row in _ALPHABETS.items() for letter, latin in zip(letters, row.split(","), strict=True)
}
_SYLLABLE = re.compile(r"(?:HIRAGANA LETTER|KATAKANA LETTER|HANGUL SYLLABLE) ([A-Z]+)")
_NUMBERED = re.compile(r"(.+) ([1-9][0-9]{0,2})")


class Initials(NamedTuple):
    kind: str  # the name without its number
    letters: str
    number: str

    def __str__(self) -> str:
        return self.letters + self.number


def _spelt(character: str) -> str:
    if syllable := _SYLLABLE.fullmatch(unicodedata.name(character, "")):
        return syllable[1].lower()
    parts = unicodedata.normalize("NFKD", character.lower())
    latin = "".join(part if " " <= part <= "~" else _SPELLINGS.get(part, "") for part in parts)
    return latin.capitalize() if character.isupper() else latin


def romanised(text: str) -> str:
    """As much of the text as can be spelt in ASCII, which may be none."""
    return " ".join("".join(c if " " <= c <= "~" else _spelt(c) for c in text).split())


def _candidates(kind: str, *, numbered: bool) -> Iterator[str]:
    parts = re.findall(r"[a-z]+", romanised(kind).lower().replace("'", "")) or ["x"]
    if len(parts) > 1 and parts[0] in ("the", "a", "an"):
        del parts[0]
    first, *rest = chain.from_iterable(parts)
    first = first.upper()
    if numbered or not rest:
        yield first
    yield from (first + part[0].upper() for part in parts[1:])
    clearest = sorted(rest, key=lambda letter: letter in "il")  # small and bold, these two look alike
    yield from (first + letter for letter in (*clearest, *ascii_lowercase))
    yield from (first + "".join(pair) for pair in product(ascii_lowercase, repeat=2))


def _split(name: str) -> tuple[str, str]:
    match = _NUMBERED.fullmatch(name)
    return (match[1], match[2]) if match else (name, "")


def _letters_by_kind(names: Iterable[tuple[str, str]]) -> dict[str, str]:
    numbered: dict[str, bool] = {}
    for kind, number in names:
        numbered[kind] = numbered.get(kind, False) or bool(number)
    taken: set[str] = set()
    chosen = {}
    for kind in numbered:
        chosen[kind] = next(c for c in _candidates(kind, numbered=numbered[kind]) if c.lower() not in taken)
        taken.add(chosen[kind].lower())
    return chosen


@lru_cache(maxsize=32)
def initials_of(names: tuple[str, ...]) -> tuple[Initials, ...]:
    """Different for each name. Earlier names choose first, so a newcomer of another kind renames nobody."""
    split = [_split(name) for name in names]
    letters = _letters_by_kind(split)
    return tuple(Initials(kind, letters[kind], number) for kind, number in split)
