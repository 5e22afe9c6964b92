"""A 3.5 block's special attacks and qualities as entries, each with the paragraph that describes it."""

import re
from collections.abc import Iterable, Mapping

from bot.importing.statblocks.notation_35_and_1e import Block
from bot.importing.statblocks.notation_35_traits import sort_qualities
from bot.sheets.abilities import Entry
from bot.sheets.text import NOTHING, entries
from bot.sheets.third.reader import is_known
from bot.sheets.third.special import title_of
from bot.sheets.weapons import singular
from bot.spelling import tidy

_PARAGRAPH = re.compile(r"(?:^|(?<=\. ))-?([A-Z][A-Za-z' /-]{2,40}?) ?(\((?:Ex|Su|Sp)\b[^()]{0,9}\))?: ?")
_MARKLESS = ("spell-like abilities", "spells")
_BLOW = re.compile(r"([a-z]+)\*? ?[+-] ?\d[\d/+-]*(?: melee| ranged)?(?: touch)?\*? ?\(([^()]*)\)|(swarm) \(([^()]*)\)")
_RIDERS = ("poison", "disease")
MOST_ENTRIES = 60


def paragraphs_in(lines: Iterable[str]) -> dict[str, Entry]:
    """By name in lower case. A line with no name carries on the paragraph above, and a blank one ends it."""
    found: dict[str, Entry] = {}
    last = ""
    for line in (tidy(re.sub(r"[*_\\]", "", line)) for line in lines):
        start = _PARAGRAPH.match(line)
        if start and (start[2] or start[1].lower() in _MARKLESS or is_known(start[1])):
            last = start[1].lower()
            found[last] = Entry("traits", f"{start[1]} {start[2] or ''}".strip(), line[start.end() :])
        elif not line or line.startswith(("Skills:", "Feats:")):
            last = ""
        elif last:
            found[last] = found[last]._replace(text=f"{found[last].text} {line}"[:3000])
    return found


def _attacks_with(block: Block, name: str) -> list[str]:
    """The attacks whose damage names it, as in "sting +5 melee (1d4 plus poison)"."""
    blows = _BLOW.findall(f"{block.line('attack')} {block.line('full attack')}")
    return [*dict.fromkeys(singular(a or c) for a, b, c, d in blows if re.search(rf"\b{re.escape(name)}\b", b or d))]


def read_specials(block: Block, paragraphs: Mapping[str, Entry], *, only_listed: bool = False) -> list[Entry]:
    """With `only_listed`, a paragraph that the block does not list is left out."""
    listed = [("actions", name) for name in entries(block.line("special attacks").rstrip("."))]
    listed += [("traits", name) for name in sort_qualities(block).others]
    listed += [("actions", name) for name in _RIDERS if _attacks_with(block, name)]
    found: dict[str, Entry] = {}
    for section, typed in listed:
        printed = re.sub(r"^(\+\d+) (.+)", r"\2 \1", typed)  # "+2 turn resistance"
        name = title_of(printed).lower()
        if printed in NOTHING or name in found or (name == "disease" and any("fever" in each for each in found)):
            continue
        paragraph = paragraphs.get(name, Entry("", "", ""))
        mark = re.search(r" \(.*", paragraph.name)
        blows = _attacks_with(block, "disease" if "fever" in name else name)
        text = f"With {' or '.join(blows)}. {paragraph.text}" if blows else paragraph.text
        found[name] = Entry(section, printed + (mark[0] if mark else ""), text.strip())
    return [*(found if only_listed else found | {k: v for k, v in paragraphs.items() if k not in found}).values()][
        :MOST_ENTRIES
    ]
