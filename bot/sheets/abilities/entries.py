"""An entry of a stat block, and where entries begin in typed text."""

import re
from typing import NamedTuple

from bot.errors import Refusal
from bot.sheets.text import quoted
from bot.spelling import tidy

SECTIONS = ("traits", "actions", "bonus actions", "reactions", "legendary actions", "mythic actions", "lair actions")

_WORD = r"[A-Z][\w'-]{0,30}"
_NAME = rf"{_WORD}(?: (?:{_WORD}|of|the|and|or|in|on|to|from|with|an?|for|by|at)){{0,6}}(?: ?[(\[][^()]{{0,80}}[)\]])?"
_START = re.compile(
    rf"(?:^|(?<=[.;!] ))(?!(?:Melee|Ranged)[\w ]{{0,20}} Attack\b|Hit\.|At Higher|Using a Higher"
    rf"|Cantrip(?:\.| Upgrade))(?P<name>{_NAME})\. (?=\S)"
)
_MARKED_START = re.compile(r"(?<=[.;]) (?=[A-Z][A-Za-z' -]{2,40} \((?:Ex|Su|Sp)\):)")  # as 3.5 heads an entry
_BETWEEN_NAMES = re.compile(r"[,;](?![^()]{0,80}\))")
_LINE_START = re.compile(r"(?P<name>[^.:()]{1,60}(?:\([^()]{0,80}\))?)[.:] (?=\S)")
_CONTINUES = re.compile(
    r"[a-z\d•-]|(?i:cantrips?|at will|hit|(?:\w+ )?failure|success|response|casting time|range|components|duration)\b"
    r"|(?:If|When|While|Until|The|This|You|Each|On|It|An?|A[st]|Make|Choose) (?:[a-z]+ ){2}"
)
_OPENING = re.compile(r"(?i:legendary action uses:|[^.]{1,60} (?:can take|has) \w+ legendary action)")
_HEADING = re.compile(rf"((?i:{'|'.join(SECTIONS)}))(?: \(([^()]{{1,40}})\))?[:.]?")
# A command's option is one line, so a paste there has its headings among the entries.
_RUN_ON_HEADING = re.compile(rf"(?:^|(?<=[.!] ))(?={_WORD})({_HEADING.pattern}) (?={_NAME}\. |{_OPENING.pattern})")


class Entry(NamedTuple):
    section: str  # one of SECTIONS, or "" to judge by the wording
    name: str  # as printed, such as "Fire Breath (Recharge 5-6)". Empty for a section's opening paragraph
    text: str


def split_entries(typed: str) -> list[Entry]:
    """The entries of "Pack Tactics. The wolf has... Howl (1/Day). Each creature...". A name may stand alone."""
    found: list[Entry] = []
    section = ""
    lines = _RUN_ON_HEADING.sub(r"\n\1\n", _MARKED_START.sub("\n", typed.replace("*", ""))).splitlines()
    for line in filter(None, map(tidy, lines)):
        if heading := _HEADING.fullmatch(line):
            section = heading[1].lower()
            found += [Entry(section, "", heading[2])] if heading[2] else []
            continue
        starts = list(_START.finditer(line))
        if section == "legendary actions" and _OPENING.match(line):
            found.append(Entry(section, "", line[: starts[0].start()] if starts else line))
        elif not starts or starts[0].start():
            first = _LINE_START.match(line)
            if first and not (found and _CONTINUES.match(line)):
                starts = [first, *(start for start in starts if start.start() >= first.end())]
            elif found and found[-1].text:  # a further paragraph
                found[-1] = found[-1]._replace(text=f"{found[-1].text}\n{line}")
                continue
            elif all(len(name.split()) <= 5 for name in _BETWEEN_NAMES.split(line)):
                found += [
                    Entry(section, name.strip(" ."), "") for name in _BETWEEN_NAMES.split(line) if name.strip(" .")
                ]
                continue
            else:
                raise Refusal(f"The ability {quoted(line)} needs a name first, as in: Spit. The target is blinded.")
        ends = [*(start.start() for start in starts), len(line)][1:]
        found += [
            Entry(section, start["name"].strip(), line[start.end() : end].rstrip("; "))
            for start, end in zip(starts, ends, strict=True)
        ]
    return found
