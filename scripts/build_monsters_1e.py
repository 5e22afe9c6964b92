"""Builds the 1e monster table from chapter ten of OSRIC, through the reader that a pasted block goes through.

    uv run python -m scripts.build_monsters_1e PATH    PATH is the chapter as text

The figures come from monster_overrides/1e-figures.csv, because the text runs the columns of a block together. The
special attacks and defences are read from the chapter, with monster_overrides/1e.toml where its wording is irregular.
"""

import csv
import re
import sys
import tomllib
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from bot.engine.bestiary import Listing
from bot.importing.statblocks.notation_1e_specials import headed_entries
from bot.model.abilities import Feature
from bot.model.stats import Stats
from bot.rules.first.vocabulary import VOCABULARY
from bot.sheets.abilities import Entry, Records
from bot.sheets.abilities.records import with_records
from bot.sheets.mapping import build
from bot.sheets.specials import read_special, with_note
from bot.sheets.text import entries, without_notes
from bot.sheets.traits import with_defences_as_traits
from bot.sheets.weapons import singular
from bot.spelling import tidy

FOLDER = Path(__file__).parent / "monster_overrides"
TABLE = Path(__file__).parent.parent / "data" / "1e" / "monsters.jsonl"
OVERRIDES = tomllib.loads((FOLDER / "1e.toml").read_text(encoding="utf-8"))
_PAGE = re.compile(r"=====|.*CHAPTER TEN|\d+ \| OSRIC|[A-Z]\.?$")
_FIGURE = re.compile(
    r"FREQUENCY|NO\.|SIZE|ALIGN|MOVE|ARMOUR|HIT DICE|MELEE|SENSES|LAIR|INTELL|MORALE|LOOT|EXPERI|ENCOUNT"
)
_HEADING = re.compile(r"[A-Z][A-ZÄ ,;'()/&.-]+")
_JOINED = ("modifiers", "defences", "triggers", "traits")
_NOTE_KINDS = ("detail", "part", "spells", "idle")


class Read(NamedTuple):
    source: Entry
    status: str  # "run", one of _NOTE_KINDS, or "unaccounted"
    records: list[Records]


def _words(name: str) -> frozenset[str]:
    return frozenset(singular(word) for word in re.findall(r"[\w']+", without_notes(name).lower()))


def _matches(name: str, patterns: str) -> bool:
    return any(fnmatchcase(without_notes(name), one) or name == one for one in patterns.split("|"))


def _sections(path: Path) -> Iterator[tuple[list[str], list[str]]]:
    """The lines below each run of headings."""
    headings: list[str] = []
    lines: list[str] = []
    for line in map(tidy, [*path.read_text(encoding="utf-8").splitlines(), "THE END"]):
        if _HEADING.fullmatch(line) and not (_FIGURE.match(line) or _PAGE.match(line)):
            if lines:
                yield headings, lines
                headings, lines = [], []
            headings.append(line)
        elif line and not _PAGE.match(line):
            lines.append(line)


def read_source(path: Path, rows: list[dict[str, str]]) -> tuple[dict[str, list[Entry]], set[str]]:
    """Each monster's entries, and the monsters with no intelligence."""
    found: dict[str, list[Entry]] = {row["name"]: [] for row in rows}
    mindless: set[str] = set()
    bare = {row["name"]: {_words(one) for one in (row["name"], *entries(row["aliases"], ";"))} for row in rows}
    for headings, lines in _sections(path):
        listed = next((OVERRIDES["headings"][one] for one in headings if one in OVERRIDES["headings"]), None)
        kinds = {without_notes(name) for name in found if any(_words(one) in bare[name] for one in headings)}
        names = [name for name in found if (without_notes(name) in kinds if listed is None else _matches(name, listed))]
        own = [*headed_entries(lines)]
        if own and not names and listed is None:
            print(f"No monster is under {headings}", file=sys.stderr)
        for name in names:
            found[name] += own
        if any(re.fullmatch(r"(?i)INTELLIGENCE:?(?: non-? ?(?:\(0\))?)+", line) for line in lines):
            mindless.update(names)
    for key, title in OVERRIDES["in the description"].items():
        for name in (name for name in found if _matches(name, key)):
            found[name] += [Entry("", one, "") for one in title]
    return found, mindless


@cache
def _by_title(table: str) -> dict[str, list[tuple[str, str]]]:
    listed: dict[str, list[tuple[str, str]]] = {}
    for key, text in OVERRIDES[table].items():
        patterns, _, titles = key.rpartition(" / ")
        for title in titles.split("|"):
            listed.setdefault(title, []).append((patterns, text))
    return listed


def _override(table: str, monster: str, title: str) -> str | None:
    """One that names the monster wins over one for all."""
    listed = _by_title(table)
    found = [*listed.get(title, ()), *listed.get(without_notes(title), ())]
    own = (text for patterns, text in found if patterns and _matches(monster, patterns))
    return next(own, next((text for patterns, text in found if not patterns), None))


def _spell_names(text: str) -> str:
    """The names and how often, without the source's words about them."""
    known = rf"(?i)at will|\d/(?:day|hour|week)|\b(?:{'|'.join(OVERRIDES['spell names'])})\b"
    names = dict.fromkeys(name.lower() for name in re.findall(known, without_notes(text)))
    return re.sub(r"(at will|\d/\w+),", r"\1:", ", ".join(names)).capitalize() + "."


def _read(stats: Stats, entry: Entry) -> Read | None:
    says = _override("says", stats.name, entry.name)
    if says == "another's":
        return None
    kind, note = next(
        ((k, text) for k in _NOTE_KINDS if (text := _override(k, stats.name, entry.name)) is not None), ("", "")
    )
    note = note.replace("{names}", _spell_names(entry.text))
    if says == "in its figures":
        records = []
    elif says is not None:
        worded = (part.partition(". ") for part in says.split(" | "))
        records = [read_special(stats, Entry("", name, text)) for name, _, text in worded]
    else:
        records = [] if kind not in ("", "detail") else [read_special(stats, entry)]
    is_unread = any(one.unrun for one in records) and (says is not None or not kind)
    for one in records:
        one.features = [kept for each in one.features if (kept := replace(each, text="")) != Feature(each.name)]
        one.actions = [replace(action, text="") for action in one.actions]
    if note:
        records = records or [Records(without_notes(entry.name), "")]
        with_note(records[0], note)
    return Read(entry, "unaccounted" if is_unread else kind or "run", records)


def _union(known: tuple[object, ...], more: tuple[object, ...]) -> tuple[object, ...]:
    return (*known, *(one for one in more if one not in known))


def _assemble(stats: Stats, read: list[Records]) -> Stats:
    """Features of one name are joined."""
    features: dict[str, Feature] = {}
    for feature in (feature for one in read for feature in one.features):
        known = features.get(feature.name, feature)
        parts = {key: _union(getattr(known, key), getattr(feature, key)) for key in _JOINED}
        features[feature.name] = replace(known, text=known.text or feature.text, **parts)
    attacks, actions = [a for one in read for a in one.attacks], [a for one in read for a in one.actions]
    stats = with_records(stats, attacks=attacks, features=features.values(), actions=actions)
    return with_defences_as_traits(stats, VOCABULARY)


def build_all(path: Path) -> Iterator[tuple[Stats, list[str], list[Read]]]:
    """Each monster, its aliases, and what became of its entries."""
    with (FOLDER / "1e-figures.csv").open(encoding="utf-8") as lines:
        rows = list(csv.DictReader(lines))
    source, mindless = read_source(path, rows)
    for row in rows:
        aliases = entries(row.pop("aliases"), ";")
        stats = build(row | {"int": "0"} if row["name"] in mindless else row, VOCABULARY)
        read = [one for entry in dict.fromkeys(source[stats.name]) if (one := _read(stats, entry))]
        yield _assemble(stats, [records for one in read for records in one.records]), aliases, read


def main(path: str) -> None:
    listings = [
        Listing(stats.name, tuple(aliases), stats.type, "", msgspec.Raw(msgspec.json.encode(stats)))
        for stats, aliases, _ in build_all(Path(path))
    ]
    TABLE.write_bytes(msgspec.json.Encoder().encode_lines(listings))
    print(f"{len(listings)} monsters; the largest has {max(len(one.sheet) for one in listings):,} bytes")


if __name__ == "__main__":
    main(*sys.argv[1:])
