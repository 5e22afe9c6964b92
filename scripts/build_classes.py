"""Builds the class and weapon tables of either 5e revision from its SRD.

    uv run python -m scripts.build_classes 5e FOLDER         FOLDER holds the 5e-SRD-*.json files
    uv run python -m scripts.build_classes 5e-2024 FOLDER    FOLDER holds classes.md and equipment.md

It writes classes.json and weapons.csv in data/<rules>/. What each feature does is in data/<rules>/classes/.
"""

import csv
import json
import re
import sys
from pathlib import Path
from typing import Any

DATA = Path(__file__).parent.parent / "data"
Table = dict[str, Any]

# The sources have neither other spellings nor the families that a charge looks for.
ALIASES = {
    "quarterstaff": "staff",
    "greatsword": "two-handed sword",
    "longbow": "bow",
    "light crossbow": "crossbow, light; crossbow",
    "hand crossbow": "crossbow, hand",
    "heavy crossbow": "crossbow, heavy",
}
FAMILIES = dict.fromkeys(("javelin", "spear", "pike", "trident"), "spear") | {"lance": "spear lance"}
PROPERTIES = ("thrown", "two-handed", "finesse", "light", "heavy", "reach")
# The columns that features use, under the names that the feature files give them.
COLUMNS = {
    "rage_count": "rages",
    "rage_damage_bonus": "rage_damage",
    "bardic_inspiration_die": "bardic_die",
    "channel_divinity_charges": "channel_divinity",
    "ki_points": "ki",
    "focus_points": "ki",
} | {
    name: name
    for name in (
        *("rages", "rage_damage", "brutal_critical_dice", "bardic_die", "song_of_rest_die", "channel_divinity"),
        *("destroy_undead_cr", "wild_shape", "action_surges", "indomitable_uses", "second_wind", "martial_arts"),
        *("unarmored_movement", "aura_range", "favored_enemy", "sneak_attack", "sorcery_points", "weapon_mastery"),
    )
}
# Rows of a level table that only mark a choice, or are part of another feature.
_PLACEHOLDER = re.compile(
    r"Ability Score|Epic Boon| feature$|Subclass|Spellcasting|Pact Magic"
    r"|(?<!Beast)(?<!Sculpt) Spells$| Spell List|Spell Slots?$|^Ki$"
    r"|Primal Path|College|Domain|Circle|Archetype|Tradition|Oath|Origin|Otherworldly|^Channel Divinity$|^Aura [iE]"
    r"|^Bonus (Proficiency|Cantrip)|Intervention Improvement|Extra Attacks|Paladin's Smite"
)


def _weapon(name: str, kind: str, damage: str, properties: str, *, versatile: str, mastery: str = "") -> Table:
    """`kind` is such as "simple melee", and `properties` such as "light, thrown (range 20/60)"."""
    category, manner = kind.split()[:2]
    dice, _, damage_type = damage.partition(" ")
    words = ["ranged"] if manner == "ranged" else []
    words += [word for word in PROPERTIES if re.search(rf"\b{word}\b(?! \(unless)", properties)]
    words += [FAMILIES.get(name, "crossbow" if "crossbow" in name else ""), *re.findall(r"range \d+/\d+", properties)]
    return {
        "name": name,
        "aliases": ALIASES.get(name, ""),
        "type": damage_type,
        "words": " ".join(filter(None, words)),
        "dice": dice,
        "versatile": versatile,
        "category": category,
        "mastery": mastery,
    }


def _columns(levels: list[Table]) -> Table:
    return {ours: [level[name] for level in levels] for name, ours in COLUMNS.items() if name in levels[0]}


def _slots(counts: list[int]) -> list[int]:
    while counts and not counts[-1]:
        counts = counts[:-1]
    return counts


def _first_levels(features: list[tuple[str, int]]) -> dict[str, int]:
    first: dict[str, int] = {}
    for title, level in sorted(features, key=lambda feature: feature[1]):
        name = re.sub(
            r" \(.*|^Channel Divinity: |^Flexible Casting: ", "", title.replace("’", "'").replace(" On ", " on ")
        )
        if not _PLACEHOLDER.search(name):
            first.setdefault(name, level)
    return first


def _load(folder: Path, name: str) -> list[Table]:
    rows: list[Table] = json.loads((folder / f"5e-SRD-{name}.json").read_text(encoding="utf-8"))
    return rows


def _name_2014(listed: str) -> str:
    """Makes "Crossbows, light" into "light crossbow"."""
    return " ".join(word.removesuffix("s") for word in reversed(listed.lower().split(", ")))


def weapons_2014(folder: Path) -> list[Table]:
    weapons = []
    for item in _load(folder, "Equipment"):
        if "weapon_category" in item:
            damage, reach = item.get("damage"), item.get("throw_range") or item["range"]
            properties = " ".join(one["index"] for one in item["properties"])
            weapons.append(
                _weapon(
                    _name_2014(item["name"]),
                    item["category_range"].lower(),
                    f"{damage['damage_dice']} {damage['damage_type']['index']}" if damage else "",
                    f"{properties} range {reach['normal']}/{reach['long']}" if "long" in reach else properties,
                    versatile=item.get("two_handed_damage", {}).get("damage_dice", ""),
                )
            )
    return weapons


def _figure_2014(value: int | float | Table) -> int | float | str:
    return f"{value['dice_count']}d{value['dice_value']}" if isinstance(value, dict) else value


def classes_2014(folder: Path, weapons: list[Table]) -> Table:
    classes, all_levels = {}, _load(folder, "Levels")
    known = {"simple", "martial", *(weapon["name"] for weapon in weapons)}
    for entry in _load(folder, "Classes"):
        rows = [row for row in all_levels if row["class"]["index"] == entry["index"]]
        levels = sorted((row for row in rows if "subclass" not in row), key=lambda row: row["level"])
        trained = (_name_2014(one["name"]).removesuffix(" weapon") for one in entry["proficiencies"])
        classes[entry["index"]] = {
            "hit_die": entry["hit_die"],
            "saves": [save["index"] for save in entry["saving_throws"]],
            "weapons": [name for name in trained if name in known],
            "ability": entry["spellcasting"]["spellcasting_ability"]["index"] if "spellcasting" in entry else "",
            "slots": [
                _slots([row.get("spellcasting", {}).get(f"spell_slots_level_{slot}", 0) for slot in range(1, 10)])
                for row in levels
            ],
            "columns": _columns([{k: _figure_2014(v) for k, v in row["class_specific"].items()} for row in levels]),
            "features": _first_levels([(one["name"], row["level"]) for row in rows for one in row["features"]]),
        }
    return classes


def _html_tables(text: str) -> list[list[list[str]]]:
    return [
        [
            [re.sub("<.*?>", "", cell).strip().lower() for cell in re.findall(r"(?s)<t[hd][^>]*>(.*?)</t[hd]>", row)]
            for row in re.findall(r"(?s)<tr>(.*?)</tr>", table)
        ]
        for table in re.findall(r"(?s)<table>(.*?)</table>", text)
    ]


def weapons_2024(folder: Path) -> list[Table]:
    tables = _html_tables((folder / "equipment.md").read_text(encoding="utf-8"))
    weapons, kind = [], ""
    for row in next(table for table in tables if "mastery" in table[0])[1:]:
        if len(row) == 1:
            kind = row[0]
        else:
            versatile = "".join(re.findall(r"versatile \((\w+)\)", row[2]))
            weapons.append(_weapon(row[0], kind, row[1], row[2], versatile=versatile, mastery=row[3]))
    return weapons


def _figure_2024(cell: str) -> int | str:
    number = re.fullmatch(r"[+d]?(\d+)(?: ft\.)?", cell)
    return int(number[1]) if number else 0 if cell in ("—", "") else cell


def _trained_2024(text: str, weapons: list[Table]) -> list[str]:
    if "that have" not in text:
        return re.findall("simple|martial", text)
    wanted = {*re.findall("finesse|light", text)}
    return ["simple", *(w["name"] for w in weapons if w["category"] == "martial" and wanted & {*w["words"].split()})]


def _slots_2024(heading: list[str], row: list[str]) -> list[int]:
    if "slot level" in heading:
        return [0] * (int(row[heading.index("slot level")]) - 1) + [int(row[heading.index("spell slots")])]
    return _slots([int(_figure_2024(cell)) for cell in row[len(heading) - 1 :]]) if "slots" in heading[-1] else []


def classes_2024(folder: Path, weapons: list[Table]) -> Table:
    classes = {}
    for section in (folder / "classes.md").read_text(encoding="utf-8").split("\n## ")[1:]:
        core, table = _html_tables(section)[:2]
        traits, heading, rows = {row[0]: row[1] for row in core}, table[0], table[-20:]
        names = [name.replace(" ", "_") for name in heading]
        ability = re.search(r"(\w+) is (?:your|the) spellcasting ability", section)
        features = re.findall(r"(?m)^#+ Level (\d+): (.+)", section)
        classes[section.split()[0].lower()] = {
            "hit_die": _figure_2024(traits["hit point die"].split()[0]),
            "saves": [save[:3] for save in traits["saving throw proficiencies"].split(" and ")],
            "weapons": _trained_2024(traits["weapon proficiencies"], weapons),
            "ability": ability[1][:3].lower() if ability else "",
            "slots": [_slots_2024(heading, row) for row in rows],
            "columns": _columns([dict(zip(names, map(_figure_2024, row), strict=False)) for row in rows]),
            "features": _first_levels([(name, int(level)) for level, name in features]),
        }
    return classes


def main(rules: str, folder: Path) -> None:
    read_weapons, read_classes = {"5e": (weapons_2014, classes_2014), "5e-2024": (weapons_2024, classes_2024)}[rules]
    weapons = read_weapons(folder)
    with (DATA / rules / "weapons.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, weapons[0], lineterminator="\n")
        writer.writeheader()
        writer.writerows(weapons)
    blocks = (
        f'"{name}": {{\n' + ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in table.items()) + "\n}"
        for name, table in read_classes(folder, weapons).items()
    )
    (DATA / rules / "classes.json").write_text("{\n" + ",\n".join(blocks) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
