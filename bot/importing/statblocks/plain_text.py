"""Text as it comes from a PDF, a web page or markdown, reduced to plain lines."""

import re

from bot.importing.statblocks.drawn_tables import with_barred_rows
from bot.importing.statblocks.markup import Line, check_marks, unmarked
from bot.spelling import tidy

# Markup that was not closed, and so is still there. 1e writes a climbing speed as 3"*12".
_STRAY_MARKS = re.compile(r"\*\*+|(?<![\d\"'])\*(?!\d)|[_`\\]")
_BULLET = re.compile(r"^(?:[>#•]+ ?|[-+] (?=[A-Za-z])|title: )+")
_KEEPS_HYPHEN = re.compile(r"(?i)\b(?:one|two|flat|non|half|low|ride|man)-$")


def _plain(text: str) -> str:
    # Converters write a minus as two hyphens, and a dash as three.
    return re.sub("-{2,}|⏤", "-", tidy(_STRAY_MARKS.sub("", text.replace("::", " "))))


def _cells(text: str) -> tuple[str, ...]:
    if "|" in text:
        cells = text.strip().removeprefix("|").removesuffix("|").split("|")
    else:
        cells = text.split("\t") if "\t" in text else re.split(" {2,}", text.strip())
    return tuple(map(_plain, cells)) if len(cells) > 1 else ()


def _cleaned(line: Line) -> Line | None:
    text = _plain(line.text.replace("|", " "))
    if not text.strip("-=:~+ ") and line.text.strip() not in ("-", "–", "—"):  # a lone dash is a value, not a rule
        return None
    text = _BULLET.sub("", text)
    return line._replace(text=text, cells=_cells(line.text)) if text else None


def plain_lines(text: str) -> list[Line]:
    """Without markup or blank lines, and with words broken at a line's end made whole."""
    check_marks(text)
    pieces: list[tuple[Line, list[str]]] = []
    for line in filter(None, map(_cleaned, unmarked(with_barred_rows(text.replace("\u00ad\n", "-\n"))))):
        before = pieces[-1][1][-1] if pieces else ""
        if line.text[0].islower() and re.fullmatch("[A-Za-z]-", before[-2:]) and not line.cells:
            if not _KEEPS_HYPHEN.search(before[-6:]):
                pieces[-1][1][-1] = before[:-1]
            pieces[-1][1].append(line.text)
        else:
            pieces.append((line, [line.text]))
    return [line._replace(text="".join(parts)) for line, parts in pieces]
