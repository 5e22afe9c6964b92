"""The reader of 1e's special attacks and defences, such as "Sting. Anyone hit must save vs poison or die."."""

import re

from msgspec.structs import replace

from bot.model.abilities import Feature
from bot.model.stats import Stats, clean_name
from bot.model.terms import MAX_TEXT
from bot.sheets.abilities.entries import Entry
from bot.sheets.abilities.records import Records
from bot.sheets.specials.defences import Standing, read_defences
from bot.sheets.specials.delivery import deliver
from bot.sheets.specials.effects import read_effects
from bot.sheets.specials.qualities import read_qualities
from bot.sheets.specials.scanner import Scanner
from bot.sheets.text import without_notes

_LATER_EDITIONS = re.compile(r"\bDC ?\d|(?:Weapon|Spell) Attack:|Attack Roll:|advantage|\(Recharge|Multiattack")


def is_in_later_wording(entry: Entry) -> bool:
    return bool(_LATER_EDITIONS.search(f"{entry.name} {entry.text}"))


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
    if read.actions:
        read.actions[0] = replace(read.actions[0], text=text)
    elif read.features:
        read.features[0] = replace(read.features[0], text=text)
    else:
        read.features.append(Feature(read.name, text))
