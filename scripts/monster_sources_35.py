"""The 3.5 SRD's monsters as stat blocks, each with the paragraphs that describe its abilities."""

import html
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bot.importing.statblocks.notation_35_specials import paragraphs_in
from bot.sheets.abilities import Entry
from bot.spelling import tidy

_LABELS = {"base_attack_grapple": "base attack", "space_reach": "space/reach"}
_NOT_A_MONSTER = re.compile(r"Combat|Tactics|Training|Subraces|Skills|Construction")


class Source(NamedTuple):
    block: dict[str, str]  # by label
    paragraphs: dict[str, Entry]  # by the ability's name in lower case


class Section(NamedTuple):
    chapter: str
    heading: str
    text: str


def words_of(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall("[a-z]+", text.lower())}


def tables_in(text: str) -> list[list[list[str]]]:
    def cells(row: str) -> list[str]:
        found = re.findall(r"<t[dh]\b[^>]*>(.*?)</t[dh]>", row)
        return [html.unescape(re.sub(r"<[^>]*>", "", cell)).strip() for cell in found]

    return [[*map(cells, table.split("</tr>")[:-1])] for table in re.findall(r"<table.*?</table>", text, re.DOTALL)]


def sections_of(path: Path) -> list[Section]:
    sections = [Section("", "", "")]
    for line in path.read_text().splitlines():
        heading = re.match(r"(#{2,}) (.*)", line)
        if heading and not _NOT_A_MONSTER.match(heading[2]):
            sections.append(Section(heading[2] if heading[1] == "##" else sections[-1].chapter, heading[2], ""))
        elif line.strip():
            sections[-1] = sections[-1]._replace(text=f"{sections[-1].text}{'' if heading else line}\n")
    return sections


def _paragraphs(name: str, family: str, sections: list[Section]) -> dict[str, Entry]:
    """Those of its family's chapter, where a section that is named after the monster wins over the rest."""
    own = words_of(name)
    chapter = [each for each in sections if words_of(each.chapter) in (words_of(family), own)]
    chapter = chapter or [
        each for each in sections if each.heading and words_of(each.heading) <= own | words_of(family)
    ]
    chapters = {each.chapter for each in chapter}
    related = [each for each in sections if each.chapter in chapters][::-1]

    def fit(section: Section) -> int:
        heading = words_of(section.heading)
        return len(heading) if heading <= own and section.heading != section.chapter else 0

    found: dict[str, Entry] = {}
    for section in sorted(related, key=fit):
        found |= paragraphs_in("" if line.startswith("<") else line for line in section.text.splitlines())
    return found


def read_monsters(folder: Path) -> Iterator[Source]:
    """`folder` holds monsters.json and markdown/."""
    sections = {path.name: sections_of(path) for path in (folder / "markdown").glob("monsters-*.md")}
    for row in json.loads((folder / "monsters.json").read_text()):
        block = {_LABELS.get(key, key.replace("_", " ")): tidy(text or "") for key, text in row.items()}
        yield Source(block, _paragraphs(row["name"], row["family"], sections[row["source_file"]]))
