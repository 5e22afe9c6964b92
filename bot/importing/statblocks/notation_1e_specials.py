"""The special attacks and defences of a 1e stat block: OSRIC's headed paragraphs, and the classic one-line lists."""

import re
from collections.abc import Iterable, Iterator

from bot.sheets.abilities import Entry
from bot.sheets.text import NOTHING, entries, tidy

HEADINGS = ("surprise and initiative", "initiative and surprise", "immunities and resistances")
HEADINGS += ("special features", "special attacks")
_ENDS = ("language", "languages")

_WORD = r"(?:[A-Z][\w'/-]*|\+\d,?)"
_TITLE = re.compile(
    rf"(?:(?:Melee|Ranged?) Attack: )?(?P<name>{_WORD},?(?: (?:{_WORD},?|and|or|of|to|by|as|in|at|on|upon|be|but|from|with|the))*"
    r"(?: ?\([^()]{1,40}\))?) ?(?:[.:] |[.:]$|$)(?<!ft\. )"
)
_NOT_TITLES = re.compile(r"At Will|Hit Mods|\w* ?Results? Mods|Mods|ATK|DEF|Example|NA|Undead|Strength$|Thief$|Guide|Class |D$")
# What a bare word in a classic list is taken to mean.
_USUAL = {
    r"poison(?:ous)?(?: \w+)?|venom": "Anyone hit must save vs poison or die.",
    r"paraly[sz]\w+(?: \w+)?": "Anyone hit must save vs paralysis or be paralyzed for 3d4 turns.",
    r"(?:energy|level) drain": "A hit drains 1 level.",
    r"gaze turns to stone|petrifying gaze": "Anyone who meets its gaze must save vs petrification or be turned to stone.",
    r"regenerat\w+": "Regenerates 1 hp per round.",
}


def headed_entries(lines: Iterable[str]) -> Iterator[Entry]:
    """An entry begins where a line does, with a title, after a finished sentence. One with no title takes its heading's."""
    section, name, text = "", "", ""
    for line in (*map(tidy, lines), _ENDS[0]):
        is_heading = line.lower().rstrip(":") in (*HEADINGS, *_ENDS)
        title = _TITLE.match(line) if not text or text.endswith((".", ")", '"')) else None
        title = None if title and _NOT_TITLES.match(title["name"]) else title
        if (is_heading or title) and section and (text or name):
            yield Entry("", name or section.capitalize(), text)
        if is_heading:
            section, name, text = "" if line.lower().rstrip(":") in _ENDS else line.lower().rstrip(":"), "", ""
        elif title:
            name, text = title["name"], line[title.end() :]
        elif re.search(r"[a-z] ?-$", text) and line[:1].islower():  # a word broken over two lines
            text = text[:-1].rstrip() + line
        else:
            text = f"{text} {line}".strip()


def listed_entries(line: str) -> Iterator[Entry]:
    for item in entries(line):
        if item not in NOTHING and item != "standard":
            wording = next((text for sign, text in _USUAL.items() if re.fullmatch(sign, item)), item)
            name = " ".join(re.findall(r"[a-z][a-z'-]*", item.partition("(")[0])[:4])
            yield Entry("", name.capitalize()[:40] or "Special", wording.replace("hit must", f"hit by its {item.split()[-1]} must") if " " in item else wording)
