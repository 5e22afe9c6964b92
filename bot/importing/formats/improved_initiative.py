"""A stat block of Improved Initiative."""

from bot.importing.formats.node import Node, entry, modifier, signed_list
from bot.importing.statblocks.defences_5e import DEFENCES
from bot.importing.statblocks.notation_5e import Block5e
from bot.model.stats import ABILITIES, SIZES
from bot.sheets.abilities.entries import SECTIONS


def _key(label: str) -> str:
    return label.title().replace(" ", "")


def block_of(creature: Node) -> Block5e:
    size = creature["Type"].text.partition(" ")[0].rstrip(",")
    figures = {
        "name": creature["Name"].text,
        "size type": size if size.lower() in SIZES else "",  # Type is free text, and often just "Humanoid"
        "type": creature["Type"].text,
        "hit points": creature["HP"].inner("Value").text,
        "armor class": creature["AC"].inner("Value").text,
        "challenge": creature["Challenge"].text,
    }
    figures |= {ability: creature["Abilities"][_key(ability)].text for ability in ABILITIES}
    figures |= {label: creature[_key(label)].joined() for label in ("speed", "senses", "languages", *DEFENCES)}
    for label, key in (("saving throws", "Saves"), ("skills", "Skills")):
        figures[label] = signed_list([(bonus["Name"].text, bonus["Modifier"]) for bonus in creature[key]])
    if extra := creature["InitiativeModifier"].number():
        figures["initiative"] = str(modifier(creature["Abilities.Dex"]) + extra)
    block = Block5e(figures)
    for section in SECTIONS:
        block.entries += [entry(section, item["Name"], item.inner("Content")) for item in creature[_key(section)]]
    if creature["InitiativeAdvantage"].on or creature["InitiativeSpecialRoll"]:
        block.notes.append("its special way of rolling initiative was not read")
    return block
