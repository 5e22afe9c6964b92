"""A monster of a 5etools bestiary."""

from bot.importing.formats.fivetools_copies import DEFENCES, SECTIONS, Originals
from bot.importing.formats.fivetools_text import entry_of, plain
from bot.importing.formats.node import Node, modifier, proficiency_at, signed_list, speeds
from bot.importing.statblocks.notation_5e import Block5e
from bot.model.stats import ABILITIES
from bot.sheets.abilities import Entry


def _defences(items: Node, key: str) -> str:
    """A group with a note, such as "from nonmagical attacks", stands apart between semicolons."""
    groups = []
    for item in items:
        if key in item:
            harms = _defences(item[key], key).replace(";", ",")
            groups.append(f"{plain(item['preNote'])} {harms} {plain(item['note'])}")
        else:
            groups.append(plain(item.inner("special")))
    return "; ".join(groups)


def _first(options: Node, what: str, notes: list[str]) -> Node:
    listed = list(options)
    if len(listed) > 1:
        notes.append(f"only the first {what} was read")
    return listed[0] if listed else options


def _type(kind: Node) -> str:
    name = next(iter(kind.inner("type").inner("choose")), kind).text
    tags = [tag.inner("tag").text for tag in kind["tags"]] + (["swarm"] if kind["swarmSize"] else [])
    return f"{name} ({', '.join(tags)})" if tags else name


def _entries(monster: Node) -> list[Entry]:
    entries = [entry_of(section, item) for key, section in SECTIONS.items() for item in monster[key]]
    entries += [entry_of(SECTIONS.get(item["displayAs"].text, "traits"), item) for item in monster["spellcasting"]]
    if monster["legendary"]:
        usual = f"It can take {monster['legendaryActions'].number(3)} legendary actions."
        entries.insert(0, Entry("legendary actions", "", plain(monster["legendaryHeader"]) or usual))
    return entries


def block_of(record: Node, originals: Originals) -> Block5e:
    notes: list[str] = []
    monster, base = originals.whole(record, notes)
    armor, health = _first(monster["ac"], "armor class", notes), monster["hp"]
    figures = {
        "name": monster["name"].text,
        "size type": _first(monster["size"], "size", notes).text,
        "type": _type(monster["type"]),
        "hit points": plain(health.inner("average") or health["special"] or health["formula"]),
        "armor class": plain(armor.inner("ac") or armor["special"]),
        "speed": speeds(monster["speed"]),
        "challenge": monster["cr"].inner("cr").text,
        "level": monster["level"].text,
        "saving throws": signed_list(monster["save"].pairs()),
        "skills": signed_list(monster["skill"].pairs()),
        "senses": ", ".join(map(plain, monster["senses"])),
        "languages": ", ".join(map(plain, monster["languages"])),
        "initiative": monster["initiative"].inner("initiative").text,
    }
    figures |= {ability: monster[ability].text for ability in ABILITIES}
    figures |= {label: _defences(monster[key], key) for key, label in DEFENCES.items()}
    if times := monster["initiative.proficiency"].number():
        figures["initiative"] = str(modifier(monster["dex"]) + times * proficiency_at(figures["challenge"]))
    if monster["legendaryGroup"]:
        notes.append("its lair actions are in another file of 5etools")
    return Block5e(figures, _entries(monster), notes=notes, base=base)
