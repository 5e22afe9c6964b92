"""A creature of Obsidian's Fantasy Statblocks plugin, in its basic 5e layout."""

from bot.errors import Refusal
from bot.importing.formats.node import Node, entry, keys_not_read, speeds
from bot.importing.statblocks.defences_5e import DEFENCES
from bot.importing.statblocks.notation_5e import Block5e
from bot.model.stats import ABILITIES
from bot.sheets.abilities import Entry
from bot.sheets.abilities.entries import SECTIONS

_LINES = {
    "name": "name",
    "size type": "size",
    "armor class": "ac",
    "hit points": "hp",
    "challenge": "cr",
    "senses": "senses",
    "languages": "languages",
    **{label: label.replace(" ", "_") for label in DEFENCES},
}
_BASES = ("monster", "creature", "extends")
# These say how the block is drawn or filed, or repeat what other keys say.
_UNUSED = (
    *("alignment", "ac_class", "bestiary", "columns", "columnwidth", "columnheight", "forcecolumns", "dice", "image"),
    *("layout", "source", "statblock", "tags", "aliases", "cssclasses", "render", "export", "gear", "environment"),
)
_OTHERS = (
    *("type", "subtype", "hit_dice", "speed", "stats", "modifier", "initiative", "saves", "skillsaves", "spells"),
    *("legendary_description", *_BASES, *_UNUSED, *(section.replace(" ", "_") for section in SECTIONS)),
)


def _totals(node: Node) -> str:
    """From {dex: 3}, [{dex: 3}] or [{name: Dex, desc: "+3"}]."""
    totals = []
    for item in node:
        if "desc" in item:
            totals.append(f"{item['name'].prose} {item['desc'].text}")
        else:
            totals += [f"{name.replace('_', ' ')} {total.text}" for name, total in item.pairs()] or [item.prose]
    return ", ".join(totals)


def _entry(section: str, item: Node) -> Entry:
    """From {name, desc}, or the older [name, desc]."""
    if isinstance(item.value, list) and item:
        name, *text = item
        return entry(section, name, Node(", ".join(part.text for part in text)))
    return entry(section, item["name"], item.inner("desc") or item["description"] or item["text"])


def _spellcasting(spells: Node) -> Entry:
    lines = [", ".join(f"{level}: {names.prose}" for level, names in line.pairs()) or line.prose for line in spells]
    return Entry("traits", "Spellcasting", "\n".join(lines))


def block_of(creature: Node) -> Block5e:
    scores = [score.text for score in creature["stats"]]
    if len(scores) not in (0, len(ABILITIES)):
        raise Refusal(f"Its stats hold {len(scores)} numbers. Give six, from Strength to Charisma.")
    figures = {label: creature[key].prose.replace("\n", ", ") for label, key in _LINES.items()}
    figures |= dict(zip(ABILITIES, scores, strict=False)) | {
        "hit points": figures["hit points"] or creature["hit_dice"].text,
        "type": creature["type"].prose + (f" ({creature['subtype'].prose})" if creature["subtype"] else ""),
        "speed": Node(speeds(creature["speed"])).prose,
        "initiative": (creature["initiative"] or creature["modifier"]).text,
        "saving throws": _totals(creature["saves"]),
        "skills": _totals(creature["skillsaves"]),
    }
    block = Block5e(figures, base_name=next((creature[key].prose for key in _BASES if creature[key]), ""))
    if creature["legendary_description"]:
        block.entries.append(entry("legendary actions", Node(""), creature["legendary_description"]))
    for section in SECTIONS:
        key = section.replace(" ", "_")
        block.entries += [_entry(section, item) for item in (*creature[key], *creature[f"{key}+"])]
    if creature["spells"]:
        block.entries.append(_spellcasting(creature["spells"]))
    known = (*_LINES.values(), *_OTHERS)
    unknown = [key for key, value in creature.pairs() if value and key.lower().rstrip("+") not in known]
    block.notes += keys_not_read(unknown)
    return block
