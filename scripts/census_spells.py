"""Measures how much of an SRD's spells is run.

    uv run python -m scripts.census_spells 5e PATH [--list]
    uv run python -m scripts.census_spells 5e-2024 PATH [--list]

The paths are those of build_spells.py. It prints three measures.

1. Of the spells that deal damage, heal, impose a condition or change a roll, how many have all of that run. Those parts
   are found in the prose by pattern and looked for in the record. Each spell that falls short is named.
2. Of the spells that bear on a fight, how many leave nothing material to the GM, in the terms of census_monsters.py.
3. How often a spell that is pasted in the book's own wording is read to the same rolls as its record.

The exceptions to the first, and the judgements of the second, are model-labelled in scripts/spell_tables/review.py.
"""

import sys
from collections import Counter
from pathlib import Path

import msgspec

from bot.model.abilities import Action, Apply, Heal, Save, Share, Strike
from bot.model.casting import Spell
from bot.model.stats import Stats
from bot.model.terms import Amount, Damage, Modifier
from bot.rules import VOCABULARIES
from bot.rules.common.spellbook import spells
from bot.rules.common.spells.rewriting import rewritten
from bot.sheets.abilities import Entry, with_entries
from scripts.build_spells import dice_in, entries, printed_spells
from scripts.spell_tables.assembly import Printed
from scripts.spell_tables.parts import run_by, spoken_of
from scripts.spell_tables.review import LEFT_TO_THE_GM, NO_PART


def status_of(spell: Spell, *, is_judged: bool) -> str:
    if spell.name.lower() in LEFT_TO_THE_GM:
        return "reminded"
    if is_judged:
        return "idle"
    return "run, with a detail noted" if spell.action.text or b'"remind"' in msgspec.json.encode(spell) else "run"


def rolls_of(action: Action, conditions: set[str]) -> set[object]:
    """What it rolls and gives, and over what area, however its steps are arranged."""
    found: set[object] = {(action.aim.shape, action.aim.size)} if action.aim.is_area else set()

    def note(record: object) -> object:
        match record:
            case Damage() | Amount():
                found.add((record.dice, getattr(record, "type", ""), record.per_slot, record.plus, record.grows))
            case Save():
                found.add((record.ability, record.half))
            case Apply() if record.condition in conditions:
                found.add(record.condition)
            case Modifier():
                found.update((to, record.amount, record.dice, record.edge) for to in record.to)
            case Strike() | Heal() | Share():
                found.add(type(record))
        return record

    rewritten(action.steps, note)
    return found


def pasted(ruleset: str, printed: Printed) -> Action | None:
    kind = f"Level {printed.level} {printed.school}" if printed.level else f"{printed.school} cantrip"
    duration = f"concentration, up to {printed.duration}" if printed.concentration else printed.duration
    text = f"{kind}. Casting Time: {printed.time}. Range: {printed.range}. Duration: {duration}. {printed.prose}"
    stats, _ = with_entries(
        Stats(name="Caster", max_hp=1), [Entry("actions", printed.name, text)], VOCABULARIES[ruleset]
    )
    return next(iter(stats.actions), None)


def count_parts(ruleset: str, path: Path) -> None:
    short, having = {}, 0
    for printed in printed_spells(ruleset, path):
        name = printed.name.lower()
        parts, run = spoken_of(printed.prose) - NO_PART.get(name, set()), run_by(spells(ruleset)[name])
        having += bool(parts or run)
        if parts - run:
            short[printed.name] = parts - run
    print(f"damage, healing, conditions and changed rolls all run: {having - len(short)} of {having}")
    for name, unrun in short.items():
        print(f"      {name} lacks: {', '.join(sorted(unrun))}")


def census(ruleset: str, path: Path, *, listing: bool) -> None:
    counts: Counter[str] = Counter()
    agreed: Counter[bool] = Counter()
    known, conditions = entries(ruleset), {*VOCABULARIES[ruleset].conditions}
    for printed in printed_spells(ruleset, path):
        spell = spells(ruleset)[printed.name.lower()]
        status = status_of(spell, is_judged=known[printed.name.lower()].is_judged)
        counts[status] += 1
        rolls, action = rolls_of(spell.action, conditions), pasted(ruleset, printed)
        is_same = action is not None and rolls_of(action, conditions) == rolls
        if rolls:
            agreed[is_same] += 1
        if listing:
            unrolled = " ".join(sorted(dice_in(printed.prose) - dice_in(msgspec.json.encode(spell).decode())))
            print(
                f"{status}\t{spell.name}\t{'read alike' if rolls and is_same else ''}\t{unrolled}\t{spell.action.text}"
            )
    for status, count in counts.most_common():
        print(f"{count:5} {status}")
    affecting = counts.total() - counts["idle"]
    run = affecting - counts["reminded"]
    print(f"run: {run} of {affecting} that affect a fight, {run / affecting:.1%}")
    print(f"pasted, and read to the same rolls: {agreed[True]} of {agreed.total()}")


if __name__ == "__main__":
    count_parts(sys.argv[1], Path(sys.argv[2]))
    census(sys.argv[1], Path(sys.argv[2]), listing="--list" in sys.argv)
