"""A monster of a 5etools bestiary."""

import re

from bot.errors import Refusal
from bot.importing.formats.node import Node, entry, modifier, signed_list, speeds
from bot.importing.statblocks.notation_5e import level_of
from bot.model.stats import ABILITIES, proficiency
from bot.sheets.text import quoted

_DEFENCES = {
    "damage vulnerabilities": "vulnerable",
    "damage resistances": "resist",
    "damage immunities": "immune",
    "condition immunities": "conditionImmune",
}
_SECTIONS = {
    "traits": ("trait", "spellcasting"),
    "actions": ("action",),
    "bonus actions": ("bonus",),
    "reactions": ("reaction",),
    "legendary actions": ("legendary",),
    "mythic actions": ("mythic",),
}
_TAG = re.compile(r"\{@(\w{1,30})(?: ([^{}]*))?\}")


def _untagged(tag: re.Match[str]) -> str:
    name, text = tag[1], (tag[2] or "").partition("|")[0]
    if name in ("atk", "atkr"):
        kinds = text.replace(" ", "").split(",")  # such as "mw,rw"
        reaches = [word for word in ("melee", "ranged") if any(kind.startswith(word[0]) for kind in kinds)]
        return f"{' or '.join(reaches or ['melee'])}{' spell' * kinds[0].endswith('s')} attack: "
    return {"h": "Hit: ", "hit": text if text.startswith(("+", "-")) else f"+{text}", "recharge": ""}.get(name, text)


def _plain(node: Node) -> str:
    """Entries nest, and so do the tags within them."""
    if isinstance(node.value, list | dict):
        return " ".join(
            map(_plain, node if isinstance(node.value, list) else node["entries"] or node["items"] or node["entry"])
        )
    return _TAG.sub(_untagged, _TAG.sub(_untagged, node.text))


def _defences(items: Node, key: str) -> str:
    """A group with a note, such as "from nonmagical attacks", stands apart between semicolons."""
    groups = []
    for item in items:
        if key in item:
            note = " ".join(filter(None, (_plain(item["preNote"]), _plain(item["note"]))))
            groups.append(f"{_defences(item[key], key).replace(';', ',')} {note}")
        else:
            groups.append(_plain(item.inner("special")))
    return "; ".join(groups)


def _first(options: Node, what: str, notes: list[str]) -> Node:
    listed = list(options)
    notes += [f"only the first {what} was read"] * (len(listed) > 1)
    return listed[0] if listed else options


def block_of(monster: Node, notes: list[str]) -> dict[str, str]:
    if "_copy" in monster:
        original = quoted(monster["_copy.name"].text)
        raise Refusal(f"It only lists its differences from {original}. Export it with its full stats.")
    armor = _first(monster["ac"], "armor class", notes)
    block = {
        "name": monster["name"].text,
        "size type": _first(monster["size"], "size", notes).text,
        "hit points": (monster["hp"].inner("average") or monster["hp.special"] or monster["hp.formula"]).text,
        "armor class": (armor.inner("ac") or armor["special"]).text,
        "speed": speeds(monster["speed"]),
        "challenge": monster["cr"].inner("cr").text or monster["level"].text,
        "saving throws": signed_list(monster["save"].pairs()),
        "skills": signed_list(monster["skill"].pairs()),
        "senses": _plain(monster["senses"]),
        "languages": ", ".join(map(_plain, monster["languages"])),
        "initiative": monster["initiative"].inner("initiative").text,
    }
    block |= {ability: monster[ability].text for ability in ABILITIES}
    block |= {label: _defences(monster[key], key) for label, key in _DEFENCES.items()}
    for label, keys in _SECTIONS.items():
        block[label] = "\n".join(entry(_plain(item["name"]), _plain(item)) for key in keys for item in monster[key])
    if times := monster["initiative.proficiency"].number():
        bonus = proficiency(int(level_of(block["challenge"] or "0")))
        block["initiative"] = str(modifier(monster["dex"]) + times * bonus)
    return block
