"""Builds data/<ruleset>/spells.json from a public source.

    uv run python -m scripts.build_spells 5e path/to/5e-SRD-Spells.json
    uv run python -m scripts.build_spells 5e-2024 path/to/spells.md

The figures come from the source. What a spell does comes from scripts/spell_tables. The build stops if a record rolls
dice that the spell's prose does not mention, unless its entry lists them as `implied`.
"""

import argparse
import re
from pathlib import Path

import msgspec

from bot.model.casting import Spell
from scripts.spell_tables import (
    added,
    barriers,
    control,
    creatures,
    harm,
    judged,
    revised,
    revised_zones,
    spirits,
    wards,
    zones,
)
from scripts.spell_tables.assembly import Printed, assembled
from scripts.spell_tables.shorthand import Entry
from scripts.spell_tables.sources import from_json, from_markdown

DATA = Path(__file__).parent.parent / "data"
_TABLES = (barriers.SPELLS, control.SPELLS, creatures.SPELLS, harm.SPELLS, judged.SPELLS, wards.SPELLS, zones.SPELLS)


def entries(ruleset: str) -> dict[str, Entry]:
    """By name in lower case."""
    tables = (
        _TABLES if ruleset == "5e" else (*_TABLES, revised.SPELLS, revised_zones.SPELLS, added.SPELLS, spirits.SPELLS)
    )
    return {name.lower(): entry for table in tables for name, entry in table.items()}


def printed_spells(ruleset: str, source: Path) -> list[Printed]:
    return from_json(source) if ruleset == "5e" else from_markdown(source)


def dice_in(text: str) -> set[str]:
    return {
        dice.removeprefix("1") if dice.startswith("1d") else dice for dice in re.findall(r"\b\d*d\d+(?=s?\b)", text)
    }


def unfounded_dice(spell: Spell, printed: Printed) -> set[str]:
    return dice_in(msgspec.json.encode(spell).decode()) - dice_in(printed.prose)


def build(ruleset: str, source: Path) -> list[Spell]:
    known, spells, faults = entries(ruleset), [], []
    for printed in printed_spells(ruleset, source):
        if (entry := known.get(printed.name.lower())) is None:
            faults.append(f"{printed.name} has no entry.")
            continue
        spells.append(assembled(printed, entry))
        if extra := unfounded_dice(spells[-1], printed) - entry.extra.get("implied", set()):
            faults.append(f"{printed.name} rolls {', '.join(sorted(extra))}, which its prose does not mention.")
    if faults:
        raise SystemExit("\n".join(faults))
    return spells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("ruleset", choices=("5e", "5e-2024"))
    parser.add_argument("source", type=Path)
    arguments = parser.parse_args()
    spells = build(arguments.ruleset, arguments.source)
    table = b"[\n" + b",\n".join(map(msgspec.json.encode, spells)) + b"\n]\n"
    msgspec.json.decode(table, type=list[Spell])  # which checks every limit
    (DATA / arguments.ruleset / "spells.json").write_bytes(table)
    print(f"{len(spells)} spells, {len(table):,} bytes")


if __name__ == "__main__":
    main()
