"""Text as keyboards, phones and word processors vary it, brought to one spelling."""

import re
import unicodedata
from itertools import filterfalse
from typing import Literal

from bot.errors import Refusal

MAX_NAME = 60

_PLAIN = str.maketrans(
    dict.fromkeys("−–—‐‑‒―", "-") | dict.fromkeys("’‘′", "'") | dict.fromkeys("“”″", '"') | {"×": "x", "⁄": "/"}
)
_BLANKS = "\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0"  # letters, marks and symbols that draw nothing
# These draw nothing either, but shape their neighbours: emoji sequences, flags, and Persian or Indic words.
_SHAPERS = re.compile("[\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e007f\U000e0100-\U000e01ef]")


def printable(text: str, form: Literal["NFC", "NFKC"] = "NFC") -> str:
    """One line, without control characters, direction overrides or anything else that cannot be seen."""
    if not (text.isascii() and text.isprintable()):
        for unseen in filterfalse(_is_kept, set(text)):
            text = text.replace(unseen, "")
        text = unicodedata.normalize(form, text)
    return " ".join(text.split())


def _is_kept(character: str) -> bool:
    if unicodedata.category(character) in ("Cc", "Cf", "Cs"):
        return character.isspace() or bool(_SHAPERS.match(character))
    return character not in _BLANKS


def tidy(text: str) -> str:
    """One line, with plain dashes, quotes, digits and spaces."""
    return printable(text) if text.isascii() else printable(text.translate(_PLAIN), "NFKC").translate(_PLAIN)


def fold(text: str) -> str:
    """What two spellings of one name have in common, whatever their case, spacing or quotes."""
    if text.isascii() and text.isprintable():
        return " ".join(text.lower().split())
    return tidy(_SHAPERS.sub("", text)).casefold()


def squeeze(text: str) -> str:
    """What is left of a name without its spaces, hyphens and apostrophes, which people type or leave out at will."""
    return re.sub("[ '-]", "", fold(text))


def clean_name(typed: str, what: str = "A name") -> str:
    """A name as its owner spelled it, on one line that can be seen and is within the limit."""
    name = printable(typed)
    if all(unicodedata.category(character)[0] in "MZ" for character in fold(name)):  # only accents and spaces
        name = ""
    if not 1 <= len(name) <= MAX_NAME:
        raise Refusal(f"{what} takes from 1 to {MAX_NAME} characters that can be seen, and this one has {len(name)}.")
    return name
