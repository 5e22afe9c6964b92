"""Markdown and HTML, reduced to lines that remember only their headings, bold openings and table cells."""

import re
from functools import cache
from html.parser import HTMLParser
from typing import TYPE_CHECKING, NamedTuple

from bot.errors import Refusal
from bot.spelling import tidy

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

MAX_MARKS = 200_000  # the parser's time goes by these, far more than by plain text
MAX_LINE = 100_000

FRONT_MATTER = re.compile(r"\A---[ \t]*\n((?:[\w\"'].*:.*\n)(?:.*\n){0,2000}?)---[ \t]*$", re.MULTILINE)
_MARK = re.compile(r"[*_`\[\]<>&\\#]")
# What Obsidian and Homebrewery add to markdown. A fence is dropped so that what it holds is read like the rest.
_EXTENSIONS = re.compile(
    r"(?m)!\[\[[^\[\]\n]*\]\]|\[\[(?:[^\[\]|\n]*\|)?(?P<linked>[^\[\]|\n]*)\]\]|\[![\w|-]+\][+-]?|%%[^%\n]*%%"
    r"|^[> ]{0,9}(?:```|~~~)[^`\n]*$|^\^[\w-]+$|^\\(?:page|column)\w*|\{\{[^\s{}]*|\}\}|\{[.#][^{}\n]*\}"
)
# Obsidian's dice roller, as in `dice:1d6+2|avg|text(5)` (`1d6 + 2`) and `dice: d20+4` (`+4`).
_ROLLER = re.compile(r"`dice: ?(?P<dice>[^`|\\\n]{1,60})(?P<flags>[^`\n]{0,120})`(?: \(`(?P<shown>[^`\n]{1,60})`\))?")
_TIMES = re.compile(r"(?<=[\d\"'])\*(?=\d)")  # 1d6*2, and the 3"*12" of a 1e climber
# Python's HTML parser takes quadratic time over comments and tags that never close.
_COMMENT = re.compile(r"(?s)<!--.*?(?:-->|\Z)")
_NOT_A_TAG = re.compile(r"""<(?![/?!]?\w(?:[^<>"']|"[^<>"]*"|'[^<>']*')*+>)""")
_BLOCKS = frozenset(("br", "p", "div", "li", "tr", "table", "dt", "hr", "caption", "blockquote"))
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_WIDEST_CELL = 20
_MOST_REPEATED = 200_000  # characters, of the cells that span columns


class Line(NamedTuple):
    number: int
    text: str
    heading: int = 0  # its level
    bold: bool = False  # whether it starts in bold
    cells: tuple[str, ...] = ()  # if it may be a row of a table


class _Page(HTMLParser):
    """Cells are separated by bars. A processing instruction gives the number of the line that follows it."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._pieces: list[str] = []
        self._number = self._first_number = 1
        self._heading = 0
        self._bold = self._in_row = self._unseen = False
        self._cell_start, self._cell_width, self._repeated = 0, 1, 0

    def end_line(self) -> None:
        if self._pieces:
            self.lines.append(Line(self._first_number, "".join(self._pieces), self._heading, self._bold))
        self._pieces, self._bold = [], False

    def _add(self, text: str) -> None:
        if self._pieces or text.strip():
            self._first_number = self._first_number if self._pieces else self._number
            self._pieces.append(text)

    def _repeat_wide_cell(self) -> None:
        for _ in range(self._cell_width - 1):
            cell = "".join(self._pieces[self._cell_start :])
            self._repeated += len(cell)
            if self._repeated < _MOST_REPEATED:
                self._cell_start = len(self._pieces)
                self._pieces.append(cell)
        self._cell_width = 1

    def handle_pi(self, data: str) -> None:
        if re.fullmatch(r"[0-9]{1,9}", data):
            self._number = int(data)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("td", "th"):
            self._add("|")
            width = dict(attrs).get("colspan") or ""
            self._cell_start = len(self._pieces) - 1
            self._cell_width = min(int(width), _WIDEST_CELL) if re.fullmatch(r"[0-9]{1,3}", width) else 1
        elif self._in_row and tag in _BLOCKS and tag != "tr":
            self._add(" ")
        elif tag in _BLOCKS or tag in _HEADINGS:
            self.end_line()
            self._heading, self._in_row = _HEADINGS.get(tag, 0), tag == "tr"
        self._bold |= tag in ("strong", "b") and not self._pieces
        self._unseen = tag in ("script", "style", "title")

    def handle_endtag(self, tag: str) -> None:
        self._unseen = False
        if tag in ("td", "th"):
            self._repeat_wide_cell()
        elif tag in ("tr", "table") or (not self._in_row and (tag in _BLOCKS or tag in _HEADINGS)):
            if self._in_row:
                self._add("|")
            self.end_line()
            self._heading, self._in_row = 0, False

    def handle_data(self, data: str) -> None:
        for at, text in enumerate(data.split("\n")):
            if at:
                self._number += 1
                if self._in_row or self._heading:
                    self._add(" ")
                else:
                    self.end_line()
            if not self._unseen:
                self._add(text)


@cache
def markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # In pasted text, a wrapped "+ 3)" starts no list, and an indent or a line of dashes means nothing.
    return MarkdownIt("commonmark").disable(["list", "code", "lheading", "reference", "autolink"])


def check_marks(text: str) -> None:
    if len(text) - len(_MARK.sub("", text)) > MAX_MARKS or max(map(len, text.split("\n"))) > MAX_LINE:
        raise Refusal("This file holds too much markdown or HTML to read at once. Split it.")


def _without_roller(roll: re.Match[str]) -> str:
    if text := re.search(r"text\(([^()]*)\)", roll["flags"]):
        return f"{text[1]} ({roll['shown']})" if roll["shown"] else text[1]
    return roll["shown"] or roll["dice"]


def unmarked(text: str) -> list[Line]:
    if front := FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    text = _EXTENSIONS.sub(r"\g<linked>", _ROLLER.sub(_without_roller, text))
    if not _MARK.search(text):
        return [Line(number, line) for number, line in enumerate(text.split("\n"), 1) if line]
    parser, page = markdown(), _Page()
    tokens = parser.parse(_TIMES.sub(r"\\*", text))
    html = "".join(
        (f"<?{token.map[0] + 1}>" if token.map else "") + parser.renderer.render([token], parser.options, {})
        for token in tokens
    )
    page.feed(_NOT_A_TAG.sub("&lt;", _COMMENT.sub("", html)))
    page.close()
    page.end_line()
    return page.lines


def unmarked_text(text: str) -> str:
    """For markdown or HTML that stands in a field of a JSON or YAML file."""
    check_marks(text)
    return "\n".join(filter(None, (tidy(re.sub(r"[*_`]", "", line.text)) for line in unmarked(text))))
