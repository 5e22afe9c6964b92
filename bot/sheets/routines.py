"""A list of attacks, and the routine that it makes: `2 claws +3 1d4; bite +3 1d8`."""

import re
from collections.abc import Iterable, Sequence
from itertools import count

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.abilities import Attack
from bot.model.stats import MAX_ATTACKS, RoutineEntry
from bot.model.terms import MAX_NAME
from bot.model.vocabulary import Vocabulary
from bot.sheets.attacks import Entry, counted, read_attack
from bot.sheets.text import NOTHING, entries, quoted, whole
from bot.sheets.weapons import singular

ROUTINE = re.compile(r"(?:multi-? ?attack|full attack|routine) ?: ?", re.IGNORECASE)


def _blow(attack: Attack, bonus: int) -> RoutineEntry:
    return RoutineEntry(attack.name, None if bonus == attack.bonus else bonus)


def _filed(attack: Attack, attacks: dict[str, Attack]) -> Attack:
    """The same attack if it is there already; otherwise this one, added under a name of its own."""
    namesake = attacks.get(attack.name.casefold(), attack)
    marks = count(2)
    name, mark = (
        attack.name,
        str(next(marks)) if namesake.melee == attack.melee else "melee" if attack.melee else "ranged",
    )
    while True:
        known = attacks.setdefault(name.casefold(), replace(attack, name=name))
        if replace(known, name=attack.name, bonus=attack.bonus) == attack:
            return known
        name, mark = f"{attack.name[: MAX_NAME - 9]} ({mark})", str(next(marks))


def _stated_blows(text: str, attacks: Iterable[Attack]) -> list[RoutineEntry]:
    named = {singular(attack.name.casefold()): attack for attack in attacks}
    named |= {attack.name.casefold(): attack for attack in attacks}
    blows = []
    for entry in entries(text.casefold()):
        signed = None if entry in named else re.search(r" ([+-]\d+(?:/[+-]\d+)*)$", entry)
        name = entry[: signed.start()] if signed else entry
        name, times = (name, 1) if name in named else counted(name)
        attack = named.get(name) or named.get(singular(name))
        if attack is None:
            raise Refusal(f"The multiattack names {quoted(name)}, which is not among the attacks. Add it, or drop it.")
        bonuses = [whole(bonus, "An attack's bonus") for bonus in signed[1].split("/")] if signed else [attack.bonus]
        blows += [_blow(attack, bonus) for bonus in bonuses] * times
    return blows


def _implied_blows(listed: Sequence[Entry]) -> list[RoutineEntry]:
    """Any repeat makes a routine of all the melee attacks. Missiles make one only of themselves."""
    for melee in (True, False):
        blows = [_blow(attack, bonus) for attack, bonuses in listed if attack.melee == melee for bonus in bonuses]
        if len({blow.attack for blow in blows}) < len(blows) or (melee and _has_namesakes(blows)):
            return blows
    return []


def _has_namesakes(blows: Sequence[RoutineEntry]) -> bool:
    names = {blow.attack for blow in blows}
    return any(f"{name} (2)" in names for name in names)


def read_attacks(text: str, words: Vocabulary) -> tuple[tuple[Attack, ...], tuple[RoutineEntry, ...]]:
    typed = [entry for entry in entries(text, ";") if entry.lower() not in NOTHING]
    stated = [entry[heading.end() :] for entry in typed if (heading := ROUTINE.match(entry))]
    if len(stated) > 1:
        raise Refusal("A creature has one multiattack. Name all its attacks in one, such as multiattack: bite, claw.")
    if len(typed) - len(stated) > MAX_ATTACKS:
        raise Refusal(f"A creature can have {MAX_ATTACKS} attacks at most.")
    attacks: dict[str, Attack] = {}
    read = (read_attack(entry, words) for entry in typed if not ROUTINE.match(entry))
    listed = [Entry(_filed(attack, attacks), bonuses) for attack, bonuses in read]
    if not stated:
        routine = _implied_blows(listed)
    else:
        routine = [] if stated[0].lower() in NOTHING else _stated_blows(stated[0], attacks.values())
    if len(routine) > MAX_ATTACKS:
        raise Refusal(f"A routine can have {MAX_ATTACKS} attacks at most.")
    return tuple(attacks.values()), tuple(routine)
