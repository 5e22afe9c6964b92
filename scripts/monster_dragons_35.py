"""The true dragons of the 3.5 SRD, which has tables by age in place of their stat blocks."""

import re
from collections.abc import Iterator
from pathlib import Path

from bot.model.stats import ABILITIES, SIZES, modifier_of
from bot.sheets.abilities import Entry
from scripts.monster_sources_35 import Source, sections_of, tables_in

_DRAGON_SIZES = SIZES[2:]
# The shape and type of each kind's breath, and its second breath, whose {n} is the age category.
_BREATHS = {
    "Black": ("line", "acid", "", ""),
    "Blue": ("line", "electricity", "", ""),
    "Green": ("cone", "acid", "", ""),
    "Red": ("cone", "fire", "", ""),
    "White": ("cone", "cold", "", ""),
    "Brass": ("line", "fire", "sleep breath", "Will DC {dc} or asleep for 1d6+{n} rounds"),
    "Bronze": ("line", "electricity", "repulsion breath", "Will DC {dc} or repelled for 1d6+{n} rounds"),
    "Copper": ("line", "acid", "slowing breath", "Fortitude DC {dc} or slowed for 1d6+{n} rounds"),
    "Gold": ("cone", "fire", "weakening breath", "Fortitude DC {dc} or {n} Str"),
    "Silver": ("cone", "cold", "paralyzing breath", "Fortitude DC {dc} or paralyzed for 1d6+{n} rounds"),
}
_NOT_SPELLS = re.compile(r"immunity|vulnerab|/magic|water breathing|walking|spider climb|alternate form|imitation|^\d")


def _by_size(table: list[list[str]]) -> dict[str, list[str]]:
    return {row[0].lower(): row[1:] for row in table if row[0].lower() in SIZES}


def _full_attack(dice: list[str], bonus: int, strength: int) -> str:
    limbs = (("bite", 0, 2), ("2 claws", -5, 1), ("2 wings", -5, 1), ("tail slap", -5, 3))
    return " and ".join(
        f"{name} {bonus + penalty:+} melee ({die}{f'{extra:+}' if (extra := strength * halves // 2) else ''})"
        for (name, penalty, halves), die in zip(limbs, dice, strict=False)
        if "d" in die
    )


def _specials(kind: str, age: int, size: str, row: list[str], arms: list[str], lengths: list[str]) -> dict[str, str]:
    shape, energy, second, its_effect = _BREATHS[kind]
    damage, dc = re.findall(r"\d+d\d+|\d+", row[14])[:2]
    line, cone = (length.split()[0] for length in lengths)
    weight = modifier_of(int(row[3])) * 3 // 2
    found = {
        "breath weapon": f"{line if shape == 'line' else cone}-foot {shape}, {damage} {energy}, Reflex DC {dc} half"
    }
    if second:
        found[second] = f"{cone}-foot cone, {its_effect.format(dc=dc, n=age)}"
    if row[15].isdigit():
        found["frightful presence"] = f"{30 * age} feet, Will DC {row[15]}, panicked or shaken for 4d6 rounds"
    if "d" in arms[5]:
        found["crush"] = f"Three sizes smaller, {arms[5]}+{weight} bludgeoning, Reflex DC {dc}"
    if "d" in arms[6]:
        feet = 40 if size == "colossal" else 30
        found["tail sweep"] = (
            f"{feet}-foot cone, four sizes smaller, {arms[6]}+{weight} bludgeoning, Reflex DC {dc} half"
        )
    return found


def read_dragons(folder: Path) -> Iterator[Source]:
    sections = sections_of(folder / "markdown" / "monsters-dr-dw.md")
    lengths, _, arms = map(_by_size, tables_in(next(s.text for s in sections if s.heading == "Dragon, True"))[:3])
    for kind in _BREATHS:
        text = next(section.text for section in sections if section.heading == f"{kind} Dragon")
        figures, abilities = (
            [row for row in table if len(row) > 5 and row[0] != "Age"][:12] for table in tables_in(text)[:2]
        )
        ratings = re.findall(r"\d+", re.findall(r"Challenge Ratings?:.*", text)[0])
        subtype = re.findall(r"\*\*Dragon (\(\w+\))", text)[0]
        gained: list[str] = []
        for age, (row, more) in enumerate(zip(figures, abilities, strict=True), 1):
            size = next(name for name in _DRAGON_SIZES if name[0] == row[1].lower())
            gained += [re.sub(r" \d+th$", "", each.strip().lower()) for each in more[4].split(",") if each.strip()]
            reduction = [f"damage reduction {each.removeprefix('dr ')}" for each in gained if "/magic" in each][-1:]
            specials = _specials(kind, age, size, row, arms[size], lengths[size])
            if spells := [each for each in gained if not _NOT_SPELLS.search(each)]:
                specials["spell-like abilities"] = f"By age: {', '.join(spells)}."
            if level := re.search(r"\d+(?=st|rd|th)", " ".join(more[4:6])):
                specials["spells"] = f"As a sorcerer, caster level {level[0]}."
            qualities = [each for each in gained if _NOT_SPELLS.search(each) and not re.search(r"/magic|^\d", each)]
            qualities += [*reduction, "blindsense 60 ft.", "darkvision 120 ft.", "keen senses"]
            qualities += [f"spell resistance {more[-1]}"] if more[-1].isdigit() else []
            attack = _full_attack(arms[size][1:5], int(re.sub("[^0-9]", "", row[10])), modifier_of(int(row[3])))
            block = {
                "name": f"{row[0].title()} {kind} Dragon",
                "size type": f"{size} dragon {subtype}",
                "hit dice": row[2],
                "initiative": more[2],
                "speed": more[1],
                "armor class": more[3],
                "base attack": row[9],
                "attack": attack.partition(" and ")[0],
                "full attack": attack,
                "space/reach": arms[size][0],
                "special attacks": ", ".join(specials),
                "special qualities": ", ".join(qualities),
                "saves": f"Fort {row[11]}, Ref {row[12]}, Will {row[13]}",
                "abilities": ", ".join(f"{key} {score}" for key, score in zip(ABILITIES, row[3:9], strict=True)),
                "challenge rating": ratings[age - 1],
            }
            marks = {name: " (Su)" if "breath" in name else "" for name in specials}
            yield Source(block, {name: Entry("", name + marks[name], said) for name, said in specials.items()})
