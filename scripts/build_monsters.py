"""Builds the monster table of either 5e revision from its SRD, through the reader that a pasted block goes through.

    uv run python -m scripts.build_monsters 5e PATH         PATH is 5e-SRD-Monsters.json
    uv run python -m scripts.build_monsters 5e-2024 PATH    PATH is the folder with monsters-A-Z.md and animals.md

It writes data/<rules>/monsters.jsonl. What the reader cannot run needs a note in monster_overrides/.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from bot.engine.bestiary import Listing
from bot.importing.building import sheet_of
from bot.importing.statblocks.notation_5e import Block5e, creature
from bot.model.abilities import Action, Feature
from bot.model.stats import Stats
from bot.model.vocabulary import Vocabulary
from bot.rules import VOCABULARIES
from bot.sheets.abilities import Entry, Records, read_entries
from bot.sheets.abilities.records import with_read
from bot.sheets.abilities.titles import read_title
from bot.sheets.mapping import build
from bot.sheets.qualities import qualified
from scripts.monster_review import LONGEST_LABEL, Override, Overrides, in_own_words, load
from scripts.monster_sources import Source, read_source

DATA = Path(__file__).parent.parent / "data"


class Built(NamedTuple):
    stats: Stats
    entries: list[tuple[Records, Override]]


def _figures(source: Source, words: Vocabulary) -> Stats:
    raw = creature(source.name, Block5e({"name": source.name, **source.lines}))
    stats, notes = sheet_of(raw, words, {})
    for note in notes:
        if "not given" not in note:
            print(f"{source.name}: {note}", file=sys.stderr)
    return replace(stats, features=())  # defences that hold only at times, in the source's words


def _does_something(records: Records) -> bool:
    has_feature = any(replace(feature, text="") != Feature(feature.name) for feature in records.features)
    return bool(
        has_feature or records.attacks or records.casting or records.routine or any(a.steps for a in records.actions)
    )


def _from_json(records: Records, record: str) -> None:
    data = {"name": records.name, **msgspec.json.decode(record)}
    if "steps" in data:
        cost = msgspec.to_builtins(records.actions[0].cost) if records.actions else {}
        records.features, records.actions = [], [msgspec.convert({"cost": cost} | data, Action)]
    else:
        records.features, records.actions = [msgspec.convert(data, Feature)], []
    records.unrun = []


def build_monster(source: Source, overrides: Overrides, words: Vocabulary) -> Built:
    def override_of(name: str) -> Override:
        return overrides.entry(source.name, read_title(name).name)

    stats = _figures(source, words)
    entries = [
        Entry(section, override_of(name).title or name, override_of(name).says or text)
        for section, name, text in source.entries
    ]
    read = [(records, override_of(records.name)) for records in read_entries(stats, entries, words)]
    for records, override in read:
        if override.record:
            _from_json(records, override.record)
        unsaid = [*records.unrun, *(caveat for caveat in records.caveats if len(caveat) > LONGEST_LABEL)]
        if (unsaid or not _does_something(records)) and not override.note:
            print(f"{source.name}/{records.name} needs a note: {unsaid}", file=sys.stderr)
        in_own_words(records, override)
    stats = with_read(stats, [records for records, _ in read])
    if corrections := overrides.monsters.get(source.name):
        attacks = [qualified(one, "natural") if one.name in corrections.natural else one for one in stats.attacks]
        attacks = [replace(one, bonus=corrections.attack_bonus or one.bonus) for one in attacks]
        stats = build(corrections.fields, words, replace(stats, attacks=(*attacks,)))
    return Built(stats, read)


def build_all(ruleset: str, path: Path) -> Iterator[Built]:
    overrides = load(ruleset)
    return (build_monster(source, overrides, VOCABULARIES[ruleset]) for source in read_source(ruleset, path))


def main(ruleset: str, path: str) -> None:
    named = load(ruleset).monsters
    listings = [
        Listing(
            stats.name,
            named[stats.name].aliases if stats.name in named else (),
            stats.type,
            stats.challenge,
            msgspec.Raw(msgspec.json.encode(stats)),
        )
        for stats, _ in sorted(build_all(ruleset, Path(path)), key=lambda built: built.stats.name)
    ]
    (DATA / ruleset / "monsters.jsonl").write_bytes(msgspec.json.Encoder().encode_lines(listings))
    print(f"{len(listings)} monsters; the largest has {max(len(one.sheet) for one in listings):,} bytes")


if __name__ == "__main__":
    main(*sys.argv[1:])
