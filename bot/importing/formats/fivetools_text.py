"""The tagged text of 5etools, as a stat block prints it."""

import re

from bot.importing.formats.node import Node
from bot.model.stats import ABILITIES
from bot.sheets.abilities import Entry

_TAG = re.compile(r"\{@(\w{1,30})(?: ([^{}]*))?\}")
_FIXED = {
    "h": "Hit: ",
    "m": "Miss: ",
    "hom": "Hit or Miss: ",
    "actSaveFail": "Failure:",
    "actSaveSuccess": "Success:",
    "actSaveSuccessOrFail": "Failure or Success:",
    "actTrigger": "Trigger:",
    "actResponse": "Response:",
}
_SHOWS_FIRST_PART = ("damage", "dice", "filter", "book", "adventure", "quickref", "link", "chance", "footnote")
_ORDINALS = {"1": "1st", "2": "2nd", "3": "3rd"}
_PERIODS = {"daily": "day", "rest": "rest", "restLong": "long rest", "weekly": "week", "monthly": "month"}


def _untagged(tag: re.Match[str]) -> str:
    name, parts = tag[1], (tag[2] or "").split("|")
    text = parts[0]
    match name:
        case "atk" | "atkr":
            kinds = text.replace(" ", "").split(",")  # such as "mw,rw"
            reaches = [word for word in ("Melee", "Ranged") if any(kind.startswith(word[0].lower()) for kind in kinds)]
            kind = "Attack Roll" if name == "atkr" else "Spell Attack" if kinds[0].endswith("s") else "Weapon Attack"
            return f"{' or '.join(reaches or ['Melee'])} {kind}:"
        case "hit":
            return text if text.startswith(("+", "-")) else f"+{text}"
        case "dc":
            return f"DC {text}"
        case "recharge":
            return "(Recharge 6)" if text in ("", "6") else f"(Recharge {text}-6)"
        case "actSave":
            return f"{ABILITIES.get(text, text)} Saving Throw:"
        case "actSaveFail" if text:
            return "First Failure:" if text == "1" else "Second Failure:"
    return _FIXED.get(name) or (parts[2] if len(parts) > 2 and parts[2] and name not in _SHOWS_FIRST_PART else text)


def plain(node: Node) -> str:
    """Entries nest, and so do the tags within them."""
    if isinstance(node.value, list):
        return "\n".join(filter(None, map(plain, node)))
    if isinstance(node.value, dict):
        body = plain(node["entries"] or node["items"] or node["entry"] or node["rows"])
        return f"{plain(node['name']).rstrip('.')}. {body}" if node["name"] else body
    return _TAG.sub(_untagged, _TAG.sub(_untagged, node.text)).replace(" [Area of Effect]", "")


def _spells(spells: Node) -> str:
    return ", ".join(map(plain, spells))


def _spell_lines(casting: Node) -> list[str]:
    hidden = [key.text for key in casting["hidden"]]
    lines = [f"At will: {_spells(casting['will'])}"] if casting["will"] and "will" not in hidden else []
    for key, period in _PERIODS.items():
        for uses, spells in casting[key].pairs() if key not in hidden else ():
            lines.append(f"{uses.rstrip('e')}/{period}{' each' if uses.endswith('e') else ''}: {_spells(spells)}")
    for level, known in casting["spells"].pairs():
        slots = f" ({known['slots'].text} slots)" if known["slots"] else ""
        heading = "Cantrips (at will)" if level == "0" else f"{_ORDINALS.get(level, f'{level}th')} level{slots}"
        lines.append(f"{heading}: {_spells(known['spells'])}")
    return lines


def entry_of(section: str, item: Node) -> Entry:
    lines = [plain(item.inner("entries") or item["headerEntries"]), *_spell_lines(item), plain(item["footerEntries"])]
    return Entry(section, plain(item["name"]).strip(), "\n".join(filter(None, lines)))
