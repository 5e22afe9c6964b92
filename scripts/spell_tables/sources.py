"""Reads the spells of each public source."""

import json
import re
from pathlib import Path

from scripts.spell_tables.assembly import Printed

_KIND = re.compile(r"_(?:Level (\d) (\w+)|(\w+) Cantrip) \(([^)]*)\)_")
# Where the JSON's own fields contradict the SRD, as a later printing of the same spell shows.
_MISPRINTS = {"1dl0": "1d10", "10d 10": "10d10"}


def from_json(path: Path) -> list[Printed]:
    """5e-SRD-Spells.json of 5e-bits."""

    def prose(spell: dict[str, list[str]]) -> str:
        text = " ".join([*spell["desc"], *spell.get("higher_level", [])])
        return re.sub("|".join(_MISPRINTS), lambda match: _MISPRINTS[match[0]], text)

    return [
        Printed(
            spell["name"],
            spell["level"],
            spell["school"]["index"],
            tuple(sorted(each["index"] for each in spell["classes"])),
            spell["casting_time"],
            spell["range"].lower(),
            "".join(spell["components"]),
            spell["duration"].lower().removeprefix("up to "),
            spell["ritual"],
            spell["concentration"],
            prose(spell),
        )
        for spell in json.loads(path.read_text(encoding="utf-8"))
    ]


def _field(block: str, label: str) -> str:
    match = re.search(rf"\*\*{label}:\*\* *(.*)", block)
    assert match, f"no {label} in {block[:40]}"
    return match[1].strip()


def from_markdown(path: Path) -> list[Printed]:
    """spells.md of SRD 5.2.1. A heading with no level under it belongs to a stat block in the spell before."""
    found: list[Printed] = []
    for block in path.read_text(encoding="utf-8").partition("## Spell Descriptions")[2].split("\n#### ")[1:]:
        name, _, rest = block.partition("\n")
        if not (kind := _KIND.match(rest.strip())):
            found[-1] = found[-1]._replace(prose=f"{found[-1].prose} {rest}")
            continue
        time, duration = _field(rest, "Casting Time").lower(), _field(rest, "Duration")
        found.append(
            Printed(
                name.strip(),
                int(kind[1] or 0),
                (kind[2] or kind[3]).lower(),
                tuple(sorted(kind[4].lower().split(", "))),
                re.split(r",| or | \(", time)[0],
                _field(rest, "Range").lower().partition(" (")[0],
                "".join(re.findall("[VSM]", _field(rest, "Components?").partition("(")[0])),
                re.sub(r"^(concentration,? )?(up to )?", "", duration.lower()),
                "ritual" in time,
                "Concentration" in duration,
                " ".join(rest.partition(f"**Duration:** {duration}")[2].split()),
            )
        )
    return found
