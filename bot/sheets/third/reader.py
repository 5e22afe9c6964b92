"""Turns a 3.5 special attack or quality into records: by its name if that is known, and otherwise by its figures."""

import re

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.abilities import Action, Attack, Feature, Remind
from bot.model.stats import Stats
from bot.model.terms import MAX_TEXT, SELF
from bot.model.vocabulary import Vocabulary
from bot.sheets.abilities.block_reader import read_block
from bot.sheets.abilities.entries import Entry
from bot.sheets.abilities.known_traits import KNOWN_TRAITS
from bot.sheets.abilities.records import Records
from bot.sheets.specials import is_wholly_run
from bot.sheets.text import quoted
from bot.sheets.third import banes, holds, spells, wards  # noqa: F401 - they register their readers
from bot.sheets.third.delivery import Made, as_cast, delivered, limited
from bot.sheets.third.effects import read_effect
from bot.sheets.third.known import reader_of
from bot.sheets.third.special import Special, title_of

SPECIAL_ATTACKS = "actions"  # the section of an entry from that line
SPELL_LISTS = ("spell-like abilities", "psionics", "spells")
# These change no roll of a fight as Fracas plays it, which has no light, water, planes or stealth.
IDLE = re.compile(
    r"darkvision|(?:superior )?low-?light vision|(?:keen )?scent|keen senses|telepathy|tongues|hold breath|amphibious"
    r"|see in darkness|water breathing|\w+ empathy|speak with \w+|hive mind|detect \w+"
    r"|aquatic subtype|(?:also )?see text"
)
_LATER_WORDING = re.compile(r"(?i)saving throw|hit:|recharge \d|failed save|regains|has advantage")
_SAYS_MORE = 200  # characters. Longer prose holds rules that a search for figures would miss


def is_known(name: str) -> bool:
    """Whether the name, with any figures after it, is enough."""
    title = title_of(name).lower()
    return bool(reader_of(title) or title in spells.SPELLS or IDLE.fullmatch(title))


def _is_in_later_wording(entry: Entry) -> bool:
    """Whether it is for the reader of 5e's wording."""
    if not entry.text or re.search(r"\((?:Ex|Su)\b", entry.name) or reader_of(title_of(entry.name)):
        return False
    return bool(_LATER_WORDING.search(f"{entry.name} {entry.text}"))


def read_all(stats: Stats, entries: list[Entry], words: Vocabulary) -> list[Records]:
    """An entry may be in 5e's wording too, or be the bare name of a trait that 5e's reader knows."""
    bare = {one: "" if one.text or is_known(one.name) else KNOWN_TRAITS.get(one.name.lower(), "") for one in entries}
    later = [one._replace(text=one.text or text) for one, text in bare.items() if text or _is_in_later_wording(one)]
    found = []
    for records in _read_as_later(stats, later, words):
        entry = next((one for one in later if one.name.startswith(records.name)), None)
        own = read_special(stats, entry) if entry and _runs_nothing(records) else None
        found.append(own if own and is_wholly_run(own) else records)
    names = {one.name for one in later}
    for entry in (one for one in entries if one.name not in names):
        own = read_special(stats, entry)
        other = _read_as_later(stats, [entry], words) if entry.text and _runs_nothing(own) else []
        found += other if other and all(map(is_wholly_run, other)) else [own]
    return found


def _runs_nothing(read: Records) -> bool:
    has_effect = any(replace(each, text="") != Feature(each.name) for each in read.features)
    has_steps = any(not isinstance(step, Remind) for action in read.actions for step in action.steps)
    return bool(read.unrun) and not (read.attacks or has_effect or has_steps)


def _read_as_later(stats: Stats, entries: list[Entry], words: Vocabulary) -> list[Records]:
    read = read_block(stats, entries, words) if entries else []
    for records in read:
        entry = next((one for one in entries if one.name.startswith(records.name)), Entry("", records.name, ""))
        mark = " (Sp)" if records.name.lower() in spells.SPELLS else ""
        special, actions, records.actions = Special(stats, entry._replace(name=entry.name + mark)), records.actions, []
        _filled(records, [as_cast(special, action) for action in actions])
    return read


def _filled(records: Records, made: Made) -> Records:
    records.attacks += [each for each in made if isinstance(each, Attack)]
    records.features += [each for each in made if isinstance(each, Feature)]
    records.actions += [each for each in made if isinstance(each, Action)]
    return records


def _made(special: Special) -> Made | None:
    reader = None if special.kind == "sp" and special.title.lower() in spells.SPELLS else reader_of(special.title)
    if reader and (made := reader(special)) is not None:
        return made
    effect = read_effect(special)
    return delivered(special, effect) if effect else None


def _spell_of_the_table(stats: Stats, entry: Entry) -> Made:
    left = spells.SPELLS[title_of(entry.name).lower()].left
    return [_noted(each, left) for each in _made(Special(stats, entry)) or () if isinstance(each, Feature)]


def _noted(feature: Feature, text: str) -> Feature:
    """A spell's note goes with its action, so that the card shows it."""
    if feature.power:
        return replace(feature, actions=tuple(replace(action, text=text) for action in feature.actions))
    return replace(feature, text=text)


def leave_to_the_gm(records: Records, text: str) -> None:
    """Has the text shown with what the entry does, or by itself if it does nothing."""
    text = text[:MAX_TEXT]
    records.unrun = [text]
    action = next((each for each in records.actions if each.name == records.name), None)
    feature = next((each for each in records.features if each.name == records.name), None)
    if action:
        records.actions[records.actions.index(action)] = replace(action, text=text)
    elif feature:
        records.features[records.features.index(feature)] = _noted(feature, text)
    elif records.section == SPECIAL_ATTACKS:
        records.actions.append(Action(records.name, aim=SELF, text=text))
    else:
        records.features.append(Feature(records.name, text))


def read_figures(stats: Stats, entry: Entry) -> tuple[Records, bool]:
    """What the entry comes to, and whether any of it is run. None of its wording is kept."""
    special = Special(stats, entry)
    records, name = Records(special.title, entry.section), special.title.lower()
    if name in SPELL_LISTS:
        run, rest = spells.listed(special)
        _filled(records, [each for spell in run for each in _spell_of_the_table(stats, spell)])
        if rest:
            leave_to_the_gm(records, rest)
        return records, bool(run or rest)
    if name in spells.SPELLS and special.kind in ("", "sp") and not special.save and not read_effect(special):
        how_often = re.search(r"\d+/day", special.text)
        spell = spells.worded(name, special, special.text, how_often[0] if how_often else "")
        return _filled(records, _spell_of_the_table(stats, spell)), True
    if name in spells.SPELLS and not (special.kind or entry.section):
        special = Special(stats, entry._replace(name=f"{entry.name} (Sp)"))
    made = None if IDLE.fullmatch(name) else _made(special)
    return _filled(records, made or []), made is not None


def read_special(stats: Stats, entry: Entry) -> Records:
    """With the wording kept for the GM, wherever it may say more than is run."""
    try:
        records, is_run = read_figures(stats, entry)
    except Refusal as refusal:
        return Records(title_of(entry.name), entry.section, refusal=f"{quoted(entry.name)}: {refusal}")
    name, special = records.name.lower(), Special(stats, entry)
    has_unread_save = special.save is None and special.says(r"(?<!no )\bsav(?:e|ing throw)\b")
    has_unread_limit = special.says(r"\d (?:hd|hit dice) of")
    if IDLE.fullmatch(name):
        records.asides = [entry.name]
        records.features += [] if name in stats.senses else [Feature(records.name, special.figures)]
    elif not is_run:
        if name not in SPELL_LISTS and (special.kind == "sp" or special.says(r"\d/day")):
            records.actions.append(limited(special, Action(records.name, aim=SELF)))
        leave_to_the_gm(records, entry.text or special.figures or "The block gives no figures for it.")
    elif (len(entry.text) > _SAYS_MORE or has_unread_save or has_unread_limit) and not (
        records.unrun or reader_of(name)
    ):
        leave_to_the_gm(records, entry.text)
    return records
