"""Narration as Discord shows it. Everything is escaped here, so nobody's text can format or ping."""

import re

from bot.model.narration import STRONG, reveal

_SPECIAL = re.compile(r"[\\*_~`|<>\[\]#@\x00-\x03\x05-\x09]")
_DIRECTION = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")  # one could turn a whole line around
_LINK = re.compile(r"(?<=:)(?=//)|(?<=\.)(?=gg/|com/)", re.IGNORECASE)  # Discord links invites that have no scheme


def _defuse(match: re.Match[str]) -> str:
    character, around = match[0], match.string[match.start() - 1 : match.end() + 1 : 2]
    if character == "_" and len(around) == 2 and around.isascii() and around.isalnum():
        return character  # inside a word, as in player_dice, one underscore formats nothing
    return "@\u200b" if character == "@" else "" if character < " " else f"\\{character}"


def _shown(text: str, *, gm: bool) -> str:
    shown = reveal(text, gm=gm)
    return shown if shown.isascii() else _DIRECTION.sub("", shown)


def markdown(text: str, *, gm: bool = False) -> str:
    safe = _SPECIAL.sub(_defuse, f"\n{_shown(text, gm=gm)}")
    if "/" in safe:
        safe = _LINK.sub("\u200b", safe)
    return safe.replace("\n-", "\n\\-").replace(STRONG, "**")[1:]


def heading(text: str, *, gm: bool = False) -> str:
    """For titles and field names, which are bold already."""
    return clip(markdown(text.replace(STRONG, ""), gm=gm), 250)


def plain(text: str, *, gm: bool = False) -> str:
    """For files, buttons and suggestions, where nothing is formatted."""
    return _shown(text, gm=gm).replace(STRONG, "")


def clip(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip("*\\") + "…"  # half a mark would format


def mention(user: int) -> str:
    return f"<@{user}>"


def unwrapped(docstring: str) -> str:
    """Each paragraph on one line, for Discord to wrap."""
    return re.sub(r"(?<!\n)\n(?!\n)", " ", docstring)
