"""Text as it comes from a PDF, a web page or markdown, reduced to plain lines."""

import html
import re
from typing import NamedTuple

from bot.sheets.text import tidy

_BREAKS = re.compile(r"(?i)<br ?/?>|</(?:p|tr|li|div|h\d)>")
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>|::|\||\{\{[^\s{}]*|\}\}")
_EMPHASIS = re.compile(r"\*\*+|(?<![\d\"'])\*(?!\d)|[_`\\]")  # 1e writes a climbing speed as 3"*12"
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_KEEPS_HYPHEN = re.compile(r"(?i)\b(?:one|two|flat|non|half|low|ride|man)-$")


class Line(NamedTuple):
    number: int
    text: str


def _plain(line: str) -> str:
    text = tidy(_EMPHASIS.sub("", _MARKUP.sub(" ", _LINK.sub(r"\1", html.unescape(re.sub(r"&#\w{9,}", "", line))))))
    if text == "-":
        return text  # a value, where "---" is a rule
    text = re.sub(r"^(?:[>#•]+ ?|- (?=[A-Za-z]))+", "", text)
    return text if text.strip("-=:~ ") else ""


def plain_lines(text: str) -> list[Line]:
    """Without markup or blank lines, and with words broken at a line's end made whole."""
    pieces: list[tuple[int, list[str]]] = []
    for number, marked in enumerate(text.replace("\u00ad\n", "-\n").split("\n"), 1):
        for line in filter(None, map(_plain, filter(None, _BREAKS.split(marked)))):
            before = pieces[-1][1][-1] if pieces else ""
            if line[0].islower() and re.fullmatch("[A-Za-z]-", before[-2:]):
                if not _KEEPS_HYPHEN.search(before[-6:]):
                    pieces[-1][1][-1] = before[:-1]
                pieces[-1][1].append(line)
            else:
                pieces.append((number, [line]))
    return [Line(number, "".join(parts)) for number, parts in pieces]
