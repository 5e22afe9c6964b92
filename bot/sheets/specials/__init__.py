"""The reader of 1e's special attacks and defences, such as "Sting. Anyone hit must save vs poison or die."."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from bot.model.abilities import Action, Feature, Remind
from bot.model.stats import Stats
from bot.model.terms import MAX_TEXT
from bot.model.vocabulary import Vocabulary
from bot.sheets.abilities.block_reader import read_block
from bot.sheets.abilities.entries import Entry
from bot.sheets.abilities.records import Records
from bot.sheets.specials.defences import Standing, read_defences
from bot.sheets.specials.delivery import deliver, is_spell
from bot.sheets.specials.effects import read_effects
from bot.sheets.specials.qualities import read_qualities
from bot.sheets.specials.scanner import Scanner
from bot.sheets.text import without_notes
from bot.spelling import clean_name

_LATER_EDITIONS = re.compile(r"\bDC ?\d|(?:Weapon|Spell) Attack:|Attack Roll:|advantage|\(Recharge|Multiattack")


def read_specials(stats: Stats, entries: Sequence[Entry], words: Vocabulary) -> list[Records]:
    """An entry in 5e's wording goes to 5e's reader, as does one that only that reader wholly understands."""
    later = [one for one in entries if _LATER_EDITIONS.search(f"{one.name} {one.text}")]
    found = read_block(stats, later, words)
    for entry in (one for one in entries if one not in later):
        own = read_special(stats, entry)
        other = read_block(stats, [entry], words) if own.unrun else []
        found += other if other and all(map(is_wholly_run, other)) else [own]
    for read in found:
        if is_spell(Scanner(read.name, ""), stats):
            read.actions = [replace(action, magical=True) for action in read.actions]
    return found


def is_wholly_run(read: Records) -> bool:
    records: list[Action | Feature] = [*read.actions, *read.features]
    return bool(records) and not (read.unrun or read.asides or read.refusal or any(one.text for one in records))


def read_special(stats: Stats, entry: Entry) -> Records:
    """What is not understood stays as the text of a feature or an action, and is listed in `unrun`."""
    name = clean_name(without_notes(entry.name) or "Special")
    scan, standing, read = Scanner(entry.name, entry.text), Standing(), Records(name, entry.section)
    read_defences(scan, standing)
    read_qualities(scan, standing)
    if steps := read_effects(scan, stats, name):
        deliver(scan, stats, steps, read)
    if standing != Standing():
        own = read.features.pop() if read.features else Feature(name)
        parts = {
            key: (*getattr(own, key), *dict.fromkeys(found))
            for key, found in vars(standing).items()
            if key != "triggers"
        }
        read.features.append(replace(own, triggers=(*own.triggers, *standing.triggers), **parts))
    is_understood = read.features or read.actions or read.attacks or scan.name.startswith("unarmed combat")
    read.unrun = scan.unread if is_understood else [entry.text]
    if read.unrun:
        with_note(read, entry.text[:MAX_TEXT])
    return read


def with_note(read: Records, text: str) -> None:
    """The GM is shown it when the action is used or the blow lands, or else with the sheet."""
    if read.actions:
        read.actions[0] = replace(read.actions[0], text=text)
    elif read.features and (triggers := read.features[0].triggers) and triggers[0].on == "has hit":
        reminding = replace(triggers[0], do=(*triggers[0].do, Remind(text)))
        read.features[0] = replace(read.features[0], triggers=(reminding, *triggers[1:]))
    elif read.features:
        read.features[0] = replace(read.features[0], text=text)
    else:
        read.features.append(Feature(read.name, text))
