"""Lists every special attack and defence of OSRIC's monsters as run, left to the GM or idle, and adds them up.

    uv run python -m scripts.census_monsters_1e PATH [--list]

The path is that of build_monsters_1e.py. An entry counts once for a monster, however many Hit Dice or ages it has.
"""

import re
import sys
from collections import Counter
from pathlib import Path

from bot.sheets.text import without_notes
from scripts.build_monsters_1e import build_all

_AGE = re.compile(r"^.* (?=\w+ Dragon$)")
_WORDS = {
    "run": "run",
    "detail": "run, with a detail noted",
    "part": "left to the GM, in whole or in part",
    "spells": "lists of spells",
    "idle": "idle",
    "unaccounted": "unaccounted",
    "unarmed": "lines on unarmed combat, which are run",
}


def census(path: Path, *, listing: bool) -> None:
    found = {
        (_AGE.sub("", without_notes(stats.name)), one.source): one.status
        for stats, _, read in build_all(path)
        for one in read
    }
    counts: Counter[str] = Counter()
    for (monster, entry), status in found.items():
        counts["unarmed" if status == "run" and entry.name.startswith("Unarmed Combat") else status] += 1
        if listing:
            print(f"{_WORDS[status]}\t{monster}\t{entry.name}")
    for status, words in _WORDS.items():
        print(f"{counts[status]:5} {words}")
    run = counts["run"] + counts["detail"]
    affecting = run + counts["part"] + counts["unaccounted"]
    for label, top, bottom in (
        ("without spell lists or unarmed combat", run, affecting),
        ("with spell lists", run, affecting + counts["spells"]),
        ("with both", run + counts["unarmed"], affecting + counts["spells"] + counts["unarmed"]),
    ):
        print(f"run, {label}: {top} of {bottom} that affect a fight, {top / bottom:.1%}")


if __name__ == "__main__":
    census(Path(sys.argv[1]), listing="--list" in sys.argv)
