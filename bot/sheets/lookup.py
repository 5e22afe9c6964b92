"""The sheet that a typed name and typed stats mean together."""

from collections.abc import Mapping

from bot.errors import Refusal
from bot.model.narration import listing
from bot.model.stats import Stats
from bot.model.vocabulary import Vocabulary
from bot.sheets import bestiary
from bot.sheets.mapping import build
from bot.spelling import clean_name


def sheet_for(name: str, fields: Mapping[str, str], words: Vocabulary, kept: Stats | None = None) -> Stats:
    """A known monster, a kept one first, with the fields laid over it; or a new creature, which needs hp."""
    name = clean_name(name)
    if base := kept or bestiary.find(name, words):
        return build(fields, words, base)
    if "hp" not in fields and "class" not in fields:
        near = bestiary.near(name, words)
        hint = f"Did you mean {listing(near, 'or')}? " if near else ""
        raise Refusal(f'There is no {words.key} monster called "{name}". {hint}For a creature of your own, add hp.')
    return build({"name": name, **fields}, words)
