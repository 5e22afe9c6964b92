"""The special attacks and defences of a 1e stat block: OSRIC's headed paragraphs, and the classic one-line lists."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from bot.model.terms import DAMAGE_TYPES
from bot.sheets.abilities import Entry
from bot.sheets.text import NOTHING, entries, without_notes
from bot.spelling import tidy

HEADINGS = (
    *("surprise and initiative", "initiative and surprise"),
    *("immunities and resistances", "special features", "special attacks"),
)
MOST_LINES = 400
MOST_ENTRIES = 40
_LISTS = ("special attacks", "special defences", "special defenses")
_ENDS = ("language", "languages")

_WORD = r"(?:[A-Z][\w'/-]*|\+\d,?)"
_SMALL_WORDS = "and|or|of|to|by|as|in|at|on|upon|be|but|from|with|the"
_TITLE = re.compile(
    rf"(?:(?:Melee|Ranged?) Attack: )?(?P<name>{_WORD},?(?: (?:{_WORD},?|{_SMALL_WORDS}))*"
    r"(?: ?\([^()]{1,40}\))?) ?(?:[.:] |[.:]$|$)(?<!ft\. )"
)
_NOT_TITLES = re.compile(
    r"At Will|Hit Mods|\w* ?Results? Mods|Mods|ATK|DEF|Example|NA|Undead|Strength$|Thief$|Guide|Class |D$"
)
# What a bare word in a classic list is taken to mean.
_CHANGE = r"(?:,? \(?(?:saves? (?:at )?)?(?P<change>[+-]\d)(?: (?:to|on) saves?)?\)?)?"
_USUAL = {
    rf"(?:weak )?(?:poison|venom)(?:ous)?(?P<part> bite| sting)?{_CHANGE}": (
        "Anyone hit{part} must save vs poison{change} or die."
    ),
    rf"paraly[sz]\w+(?P<part> bite| touch)?{_CHANGE}": (
        "Anyone hit{part} must save vs paralysis{change} or be paralyzed for 3d4 turns."
    ),
    r"(?:(?:energy|level) )?drains? \(?(?P<levels>\d) levels?\)?": "A hit drains {levels} levels.",
    r"(?:energy|level) drain": "A hit drains 1 level.",
    r"gaze turns to stone|petrifying gaze": "Anyone who meets its gaze must save vs stone or be turned to stone.",
}
_HARM = rf"(?:sleep|charm|hold|fear|paralysis|{'|'.join(DAMAGE_TYPES)})"
_MORE_HARMS = re.compile(rf"(?:and )?{_HARM}(?: and {_HARM})?(?: spells)?")


def headed_entries(lines: Iterable[str]) -> Iterator[Entry]:
    """An entry begins a line, with a title, after a finished sentence. One with no title takes its heading's."""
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


def _items(line: str) -> list[str]:
    """A comma does not end a save's wording, nor a list such as "immune to sleep, charm and cold"."""
    items: list[str] = []
    for item in entries(line, ";" if "save" in without_notes(line) else ",;"):
        if items and items[-1].startswith("immune to") and _MORE_HARMS.fullmatch(item):
            items[-1] += f", {item}"
        else:
            items.append(item)
    return items


def _listed_entries(line: str) -> Iterator[Entry]:
    """What is not understood keeps its own words, so that the GM still sees it."""
    for item in _items(line.lower()):
        if item in (*NOTHING, "standard"):
            continue
        usual = ((found, text) for sign, text in _USUAL.items() if (found := re.fullmatch(sign, item)))
        found, wording = next(usual, (None, item))
        if found:
            said = found.groupdict("")
            part, change = said.get("part"), said.get("change")
            wording = wording.format_map(
                said | {"part": part and f" by its{part}", "change": change and f" at {change}"}
            )
        elif re.search(r"poison|paraly|venom", item) and "save" in item:
            wording = f"A hit: {item}"
        name = " ".join(re.findall(r"[a-z][a-z'-]*", re.split(r"[(:]", item)[0])[:4])
        name = "Special weapons" if re.search(r"weapons? (?:\w+ )?to hit|hit only", item) else name
        yield Entry("", name.capitalize()[:40] or "Special", wording)


def read_specials(figures: Mapping[str, str], lines: Sequence[str]) -> list[Entry]:
    """A heading alone on its line is OSRIC's. A label with a list after it is the classic layout's."""
    if headed := [*headed_entries(lines[:MOST_LINES])] if any(line.lower() in HEADINGS for line in lines) else []:
        return headed[:MOST_ENTRIES]
    listed = [entry for label in _LISTS for entry in _listed_entries(figures.get(label, ""))]
    if percent := re.match(r"\d{1,3}(?= ?%)", figures.get("magic resistance", "")):
        listed.append(Entry("", "Magic Resistance", f"{percent[0]}%"))
    return listed[:MOST_ENTRIES]
