"""Lists every trait, action, rider and reaction of an SRD as run, reminded or idle, and adds them up.

    uv run python -m scripts.census_monsters 5e PATH [--list]
    uv run python -m scripts.census_monsters 5e-2024 PATH [--list]
    uv run python -m scripts.census_monsters open5e PATH...     another publisher's Monster.json, with no overrides

The paths are those of build_monsters.py. "Run" means that no material part is left to the GM.
"""

import re
import sys
from collections import Counter
from pathlib import Path

from bot.model.stats import Stats
from bot.rules import VOCABULARIES
from bot.sheets.abilities import Records, read_entries
from bot.sheets.abilities.attack_lines import ATTACK
from bot.sheets.abilities.titles import read_title
from scripts.build_monsters import build_all
from scripts.monster_review import Override
from scripts.monster_sources import read_open5e

# An entry is plainly worded if it names a DC, uses only the effects below, and has at most four sentences. This is
# judged from the source's words alone, and not from what the reader makes of them.
_PLAIN_WORDS = """
a additional addition after also an and another any area as at attack away be become becomes but by can can't cone
condition creature creatures damage dc each effect end ending ends escape extra fail failed fails failure fall falls
feet foot for from ft grapple grappled half has hit hour hours if in is isn't it its itself knocked level line long make
makes minute minutes much must next not of on one or other plus pulled pushed repeat repeats round rounds save saving
smaller start succeed succeeds success successful take takes taking target that the their this throw to toward turn
turns until up way while wide tiny small medium large huge strength dexterity constitution intelligence wisdom charisma
str dex con int wis cha acid bludgeoning cold fire force lightning necrotic piercing poison psychic radiant slashing
thunder blinded charmed deafened frightened incapacitated paralyzed petrified poisoned prone restrained stunned
unconscious exhaustion gain suffer speed halved reduced hit point points hp maximum amount equal taken d
"""


def status_of(records: Records, override: Override) -> str:
    if override.note:
        return {"part": "reminded", "detail": "run, with a detail noted", "idle": "idle"}[override.left]
    if records.unrun:
        return "unaccounted"
    is_plain = records.attacks and not records.features and not any(attack.on_hit for attack in records.attacks)
    return "plain attack" if is_plain else "run"


def census(ruleset: str, path: Path, *, listing: bool) -> None:
    counts: Counter[str] = Counter()
    for stats, entries in build_all(ruleset, path):
        for records, override in entries:
            status = status_of(records, override)
            counts[status] += 1
            if listing:
                print(f"{status}\t{stats.name}\t{records.section}\t{records.name}\t{override.note}")
    for status, count in counts.most_common():
        print(f"{count:5} {status}")
    affecting = counts.total() - counts["idle"]
    run = affecting - counts["reminded"] - counts["unaccounted"]
    plain = counts["plain attack"]
    print(f"run: {run} of {affecting} that affect a fight, {run / affecting:.1%}")
    print(f"without plain attacks: {run - plain} of {affecting - plain}, {(run - plain) / (affecting - plain):.1%}")


def _effect_text(text: str) -> str:
    """A rider's words after "Hit:", or a breath's after its first sentence, which is description."""
    return re.split(r"Hit:?_?\**:?" if ATTACK.search(text) else r"(?<!ft)\. ", text, maxsplit=1)[-1].lower()


def census_of_others(paths: list[str]) -> None:
    counts: Counter[tuple[str, bool, bool]] = Counter()
    for source in (source for path in paths for source in read_open5e(Path(path))):
        stats = Stats(name=source.name[:60], max_hp=1)
        read = {records.name: records for records in read_entries(stats, source.entries, VOCABULARIES["5e"])}
        for section, name, text in source.entries:
            records = read.get(read_title(name).name)
            kind = "riders" if ATTACK.search(text) else "breaths" if "breath" in name.lower() else ""
            if records and kind and section == "actions" and "DC" in text:
                known = {
                    *_PLAIN_WORDS.split(),
                    *re.findall(r"[a-z']+", f"{source.name} {source.name}'s {name}".lower()),
                }
                known |= {f"{word}'s" for word in known}
                said = _effect_text(text)
                is_plain = {*re.findall(r"[a-z']+", said)} <= known and said.count(". ") < 4
                counts[kind, is_plain, not records.unrun] += 1
    for kind in ("riders", "breaths"):
        for label, plainness in (("plainly worded", (True,)), ("all", (True, False))):
            run = sum(counts[kind, plain, True] for plain in plainness)
            total = run + sum(counts[kind, plain, False] for plain in plainness)
            print(f"{kind}, {label}: {run} of {total} run, {run / max(total, 1):.1%}")


if __name__ == "__main__":
    if sys.argv[1] == "open5e":
        census_of_others(sys.argv[2:])
    else:
        census(sys.argv[1], Path(sys.argv[2]), listing="--list" in sys.argv)
