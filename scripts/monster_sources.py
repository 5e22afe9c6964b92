"""The public sources of the monster tables, as labelled text and entries."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from bot.model.stats import ABILITIES
from bot.sheets.abilities import Entry
from bot.sheets.abilities.entries import SECTIONS


class Source(NamedTuple):
    name: str
    lines: dict[str, str]  # by the labels of a stat block
    entries: list[Entry]


def _usage(entry: dict[str, Any]) -> str:
    usage, spells = entry.get("usage"), entry.get("spellcasting", {}).get("spells", [])
    if not usage and len(spells) == 1 and spells[0].get("usage", {}).get("type") == "per day":
        usage = spells[0]["usage"]  # a mephit's limit is given on its one spell
    if not usage:
        return ""
    if usage["type"] == "recharge on roll":
        return f" (Recharge {usage['min_value']})"
    return f" ({usage['times']}/Day)" if usage["type"] == "per day" else " (Recharges after a Short or Long Rest)"


def _proficiencies(monster: dict[str, Any], kind: str) -> str:
    listed = [(one["proficiency"]["name"].partition(": "), one["value"]) for one in monster["proficiencies"]]
    return ", ".join(f"{name} {value:+}" for (label, _, name), value in listed if label == kind)


def read_json(path: Path) -> Iterator[Source]:
    """5e-SRD-Monsters.json of github.com/5e-bits/5e-database."""
    sections = {"special_abilities": "traits", "actions": "actions", "reactions": "reactions"}
    sections["legendary_actions"] = "legendary actions"
    for monster in json.loads(path.read_bytes()):
        worn = [ac["value"] for ac in monster["armor_class"] if ac["type"] not in ("spell", "condition")]
        speeds = [f"{gait} {feet}" for gait, feet in monster["speed"].items() if gait != "hover"]
        lines = {
            "size type": monster["size"],
            "type": monster["type"] + (f" ({monster['subtype']})" if "subtype" in monster else ""),
            "armor class": str(max(worn)),
            "hit points": str(monster["hit_points"]),
            "speed": ", ".join(speeds),
            "saving throws": _proficiencies(monster, "Saving Throw"),
            "skills": _proficiencies(monster, "Skill"),
            "condition immunities": ", ".join(one["index"] for one in monster["condition_immunities"]),
            "senses": ", ".join(f"{name} {feet}" for name, feet in monster["senses"].items() if "_" not in name),
            "languages": monster["languages"] or "none",
            "challenge": f"{monster['challenge_rating']} ({monster['xp']} XP)",
        }
        lines |= {key: str(monster[name.lower()]) for key, name in ABILITIES.items()}
        for label in ("damage vulnerabilities", "damage resistances", "damage immunities"):
            lines[label] = "; ".join(monster[label.replace(" ", "_")])
        entries = [
            Entry(section, entry["name"] + _usage(entry), entry["desc"])
            for key, section in sections.items()
            for entry in monster.get(key, ())
        ]
        yield Source(monster["name"], lines, entries)


def _markdown_entries(text: str) -> Iterator[Entry]:
    headings = re.split(rf"(?im)^#+ ({'|'.join(SECTIONS)})$", text)
    for section, body in zip(headings[1::2], headings[2::2], strict=True):
        body = re.sub(r"<hr>|&emsp;|^#.*", "", re.sub(r" ?<br>\s*", "\n", body), flags=re.MULTILINE)
        opening, *parts = re.split(r"(?m)^\*\*_(.+?)\._\*\* ?(?=.)", body)
        if opening.strip():
            yield Entry(section.lower(), "", opening.strip("\n _"))
        for name, words in zip(parts[::2], parts[1::2], strict=True):
            yield Entry(section.lower(), name, re.sub(r"[*_]", "", re.sub(r"\n\n+|(?<![.:_])\n", " ", words)).strip())


def _markdown_lines(text: str) -> dict[str, str]:
    said = {label: value.strip() for label, value in re.findall(r"\*\*(\w+)\*\* ([^*<\n]+)", text)}
    table = " ".join(re.sub("<.+?>", "", cell) for cell in re.findall("<td>(.*?)</td>", text)).replace("−", "-")
    # Some tables of the conversion have shifted cells, so each score is found by what follows it.
    cells = re.findall(
        r"([A-Z]{3}) (\d+) ([+-]\d+) ([+-]\d+)", table.replace("-2 2", "-2 -2").replace("STR -5", "STR 1 -5")
    )
    size, kind = re.findall(r"(?m)^_(\w+)(?: or \w+)? (.+), [\w ]+_$", text)[0]
    return {
        "size type": size,
        "type": kind,
        "armor class": said["AC"],
        "initiative": said.get("Initiative", ""),
        "hit points": said["HP"],
        "speed": said["Speed"],
        "saving throws": ", ".join(f"{key} {save}" for key, _, modifier, save in cells if save != modifier),
        "skills": said.get("Skills", ""),
        "damage vulnerabilities": said.get("Vulnerabilities", ""),
        "damage resistances": said.get("Resistances", ""),
        "damage immunities": said.get("Immunities", ""),
        "senses": said.get("Senses", ""),
        "languages": said.get("Languages", ""),
        "challenge": said["CR"],
        **{key.lower(): score for key, score, _, _ in cells},
    }


def read_markdown(folder: Path) -> Iterator[Source]:
    """monsters-A-Z.md and animals.md of github.com/downfallx/dnd-5e-srd-markdown."""
    for file in ("monsters-A-Z.md", "animals.md"):
        parts = re.split(
            r"(?m)^#+ (.+)\n\n(?=_\w+ .+_\n)",
            (folder / file).read_text(encoding="utf-8").replace("Long-strider", "Longstrider"),
        )
        for name, text in zip(parts[1::2], parts[2::2], strict=True):
            yield Source(name, _markdown_lines(text), [*_markdown_entries(text)])


def read_source(ruleset: str, path: Path) -> Iterator[Source]:
    return read_markdown(path) if ruleset == "5e-2024" else read_json(path)


def read_open5e(path: Path) -> Iterator[Source]:
    """The entries in a data/v1/*/Monster.json of github.com/open5e/open5e-api."""
    sections = {"special_abilities": "traits"} | {section.replace(" ", "_"): section for section in SECTIONS[1:5]}
    for monster in (row["fields"] for row in json.loads(path.read_bytes())):
        entries = [
            Entry(section, entry.get("name") or "", entry.get("desc") or "")
            for key, section in sections.items()
            for entry in json.loads(monster.get(f"{key}_json") or "null") or ()
        ]
        yield Source(monster["name"], {}, entries)
