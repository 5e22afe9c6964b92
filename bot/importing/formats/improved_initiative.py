"""A stat block of Improved Initiative."""

from bot.importing.formats.node import Node, entry, modifier, signed_list
from bot.importing.statblocks.notation_5e import DEFENCES, SECTIONS
from bot.model.stats import ABILITIES, SIZES


def _key(label: str) -> str:
    return label.title().replace(" ", "")


def block_of(creature: Node, notes: list[str]) -> dict[str, str]:
    size = creature["Type"].text.partition(" ")[0].rstrip(",")
    block = {
        "name": creature["Name"].text,
        "size type": size if size.lower() in SIZES else "",  # Type is free text, and often just "Humanoid"
        "hit points": creature["HP"].inner("Value").text,
        "armor class": creature["AC"].inner("Value").text,
        "challenge": creature["Challenge"].text,
    }
    block |= {ability: creature["Abilities"][_key(ability)].text for ability in ABILITIES}
    block |= {label: creature[_key(label)].joined() for label in ("speed", "senses", "languages", *DEFENCES)}
    for label, key in (("saving throws", "Saves"), ("skills", "Skills")):
        block[label] = signed_list([(bonus["Name"].text, bonus["Modifier"]) for bonus in creature[key]])
    for label in SECTIONS:
        block[label] = "\n".join(entry(item["Name"].text, item.inner("Content").text) for item in creature[_key(label)])
    if extra := creature["InitiativeModifier"].number():
        block["initiative"] = str(modifier(creature["Abilities.Dex"]) + extra)
    if creature["InitiativeAdvantage"].on or creature["InitiativeSpecialRoll"]:
        notes.append("its special way of rolling initiative was not read")
    return block
