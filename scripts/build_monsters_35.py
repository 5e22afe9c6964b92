"""Builds the 3.5 monster table from the SRD, through the reader that a pasted block goes through.

    uv run python -m scripts.build_monsters_35 PATH             writes data/3.5/monsters.jsonl
    uv run python -m scripts.build_monsters_35 PATH --census    counts the special attacks and qualities that are run
    uv run python -m scripts.build_monsters_35 PATH --list      lists each of them too

PATH is the folder with monsters.json and markdown/. None of the source's sentences is stored: what is not run has a
note in monster_overrides/3.5.toml. monster_overrides/3.5-figures.csv holds aliases, legs and repairs of broken cells.
"""

import csv
import sys
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from bot.engine.bestiary import Listing
from bot.importing.statblocks import notation_35
from bot.importing.statblocks.notation_35_specials import read_specials
from bot.importing.statblocks.notation_35_traits import sort_qualities
from bot.model.stats import Stats
from bot.rules.third.vocabulary import VOCABULARY
from bot.sheets.abilities import Entry, Records
from bot.sheets.abilities.records import with_read
from bot.sheets.mapping import build
from bot.sheets.text import entries
from bot.sheets.third.reader import IDLE, SPELL_LISTS, leave_to_the_gm, read_figures, read_special
from bot.sheets.third.special import title_of
from scripts.monster_dragons_35 import read_dragons
from scripts.monster_sources_35 import Source, read_monsters, words_of

HERE = Path(__file__).parent
OVERRIDES = tomllib.loads((HERE / "monster_overrides" / "3.5.toml").read_text())
with (HERE / "monster_overrides" / "3.5-figures.csv").open(newline="") as _table:
    FIGURES = {row["name"]: row for row in csv.DictReader(_table)}
RUN, DETAIL, REMINDED, SPELLS, IDLES = "run", "run, with a detail noted", "reminded", "spell list", "idle"


class Built(NamedTuple):
    stats: Stats
    statuses: list[tuple[str, str]]  # each entry's name, and how far it is run


def override(table: str, monster: str, ability: str) -> Any:  # noqa: ANN401 - a string or a table
    """The keys are "ability", or "words of the monster's name/ability". The one with the most words wins."""
    keys = ((key.rpartition("/"), value) for key, value in OVERRIDES[table].items())
    fitting = [
        (len(words_of(who)), value)
        for (who, _, what), value in keys
        if what == ability and words_of(who) <= words_of(monster)
    ]
    return max(fitting, key=lambda each: each[0], default=(0, ""))[1]


def _reworded(monster: str, entry: Entry) -> list[Entry]:
    """One entry may become several, as a retriever's eye rays do."""
    says = override("says", monster, title_of(entry.name).lower())
    if isinstance(says, dict):
        return [Entry(entry.section, name, text) for name, text in says.items()]
    return [entry._replace(text=says) if says else entry]


def _read(stats: Stats, entry: Entry) -> tuple[list[Records], str]:
    name = title_of(entry.name).lower()
    if IDLE.fullmatch(name):
        return [read_special(stats, entry._replace(text=""))], IDLES
    if note := override("idle", stats.name, name) or override("left", stats.name, name):
        records = Records(title_of(entry.name), "traits" if override("idle", stats.name, name) else entry.section)
        leave_to_the_gm(records, note)
        return [records], IDLES if override("idle", stats.name, name) else REMINDED
    read = [read_figures(stats, each) for each in _reworded(stats.name, entry)]
    first, is_run = read[0][0], all(is_run for _, is_run in read)
    part, detail = (override(table, stats.name, name) for table in ("part", "detail"))
    if name in SPELL_LISTS and not is_run:
        leave_to_the_gm(first, "It casts spells, which the GM chooses and runs.")
    elif part or detail:
        leave_to_the_gm(first, part or detail)
    status = (
        SPELLS
        if name in SPELL_LISTS
        else "unaccounted"
        if not is_run
        else REMINDED
        if part
        else DETAIL
        if detail
        else RUN
    )
    return [records for records, _ in read], status


def build_monster(source: Source) -> Built:
    name = source.block["name"]
    block = source.block | OVERRIDES["cells"].get(name, {})
    repairs = {key: text for key, text in FIGURES.get(name, {}).items() if key not in ("name", "aliases")}
    stats = build(repairs, VOCABULARY, build(notation_35.translate(block)[0], VOCABULARY))
    lines = notation_35.lines_of(block)
    statuses = [(entry, RUN) for entry in sort_qualities(lines).read if not IDLE.match(entry)]
    for entry in read_specials(lines, source.paragraphs, only_listed=True):
        read, status = _read(stats, entry)
        stats = with_read(stats, read)
        statuses.append((entry.name, status))
    return Built(stats, statuses)


def build_all(folder: Path) -> Iterator[Built]:
    return map(build_monster, (*read_monsters(folder), *read_dragons(folder)))


def census(monsters: list[Built], title: str) -> None:
    counts = Counter(status for _, statuses in monsters for _, status in statuses)
    run, affecting = counts[RUN] + counts[DETAIL], counts.total() - counts[IDLES]
    print(f"{title} ({len(monsters)}): {', '.join(f'{count} {status}' for status, count in counts.most_common())}")
    for label, whole in (("affect a fight", affecting), ("do so and are no spell list", affecting - counts[SPELLS])):
        print(f"  run: {run} of {whole} that {label}, {run / whole:.1%}")


def main(folder: str, option: str = "") -> None:
    monsters = sorted(build_all(Path(folder)), key=lambda built: built.stats.name)
    for stats, statuses in monsters:
        for name, status in statuses:
            if option == "--list" or status == "unaccounted":
                print(f"{status}\t{stats.name}\t{name}")
    if option:
        census(monsters, "All monsters")
        census([each for each in monsters if not _is_true_dragon(each)], "Without the true dragons")
        return
    listings = [
        Listing(
            s.name,
            tuple(entries(FIGURES.get(s.name, {}).get("aliases", ""), ";")),
            s.type,
            s.challenge,
            msgspec.Raw(msgspec.json.encode(s)),
        )
        for s, _ in monsters
    ]
    (HERE.parent / "data" / "3.5" / "monsters.jsonl").write_bytes(msgspec.json.Encoder().encode_lines(listings))
    print(f"{len(listings)} monsters; the largest has {max(len(one.sheet) for one in listings):,} bytes")


def _is_true_dragon(built: Built) -> bool:
    return "keen senses" in dict(built.statuses)


if __name__ == "__main__":
    main(*sys.argv[1:])
