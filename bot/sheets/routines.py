"""A list of attacks, and the routine that it makes: `2 claws +3 1d4; bite +3 1d8`."""

import re
from collections.abc import Iterable, Sequence
from itertools import count

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.abilities import Attack
from bot.model.stats import MAX_ATTACKS, RoutineEntry, Stats
from bot.model.vocabulary import Vocabulary
from bot.sheets.attacks import Entry, blow_count, counted, read_attack
from bot.sheets.text import NOTHING, entries, quoted, whole
from bot.sheets.weapons import listed_weapon, singular
from bot.spelling import MAX_NAME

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


def _stated_blows(text: str, attacks: Iterable[Attack], actions: Iterable[str]) -> list[RoutineEntry]:
    named = {singular(attack.name.casefold()): attack for attack in attacks}
    named |= {attack.name.casefold(): attack for attack in attacks}
    others = {name.casefold(): name for name in actions}
    if text.isdecimal() and named:  # "multiattack: 2" is the first attack twice
        return [RoutineEntry(next(iter(named.values())).name)] * blow_count(text)
    blows = []
    for entry in entries(
        text.casefold() if text.casefold() in named else re.sub(r"(?i),? and (?=\w)", ", ", text).casefold()
    ):
        if entry in others and entry not in named:
            blows.append(RoutineEntry(others[entry]))
            continue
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
    """A repeated natural attack makes a routine with the other natural attacks. A repeated weapon makes one alone."""
    for attack, _ in sorted(listed, key=lambda entry: not entry.attack.melee):
        is_natural = "natural" in attack.properties and attack.melee
        together = [
            _blow(other, bonus)
            for other, bonuses in listed
            if other.name.removesuffix(" (2)") == attack.name
            or (is_natural and "natural" in other.properties and other.melee)
            for bonus in bonuses
        ]
        if sum(blow.attack.removesuffix(" (2)") == attack.name for blow in together) > 1:
            return together
    return []


def _parted(entry: str, words: Vocabulary) -> list[str]:
    """Weapons that are given by name alone may have commas, "and" or the like between them."""
    parts = [part.strip() for part in re.split(r"(?i),? (?:and|or|&|\+) |[,/]", entry)]
    is_list = not re.search(r"\d?d\d|:", entry) and all(listed_weapon(part, words.key) for part in parts)
    return parts if is_list else [entry]


def read_attacks(
    text: str, words: Vocabulary, actions: Iterable[str] = ()
) -> tuple[tuple[Attack, ...], tuple[RoutineEntry, ...]]:
    """`actions` are the names of what else a multiattack can take in."""
    text = re.sub(rf"(?i)(?<=[^;\s]),? (?={ROUTINE.pattern})", "; ", text)
    typed = [one for entry in entries(text, ";") for one in _parted(entry, words) if one.lower() not in NOTHING]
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
        routine = [] if stated[0].lower() in NOTHING else _stated_blows(stated[0], attacks.values(), actions)
    if len(routine) > MAX_ATTACKS:
        raise Refusal(f"A routine can have {MAX_ATTACKS} attacks at most.")
    return tuple(attacks.values()), tuple(routine)


def with_attacks(stats: Stats, text: str, words: Vocabulary) -> Stats:
    """An attack that is typed again keeps its rider. Other ways to multiattack go if they name one that is gone."""
    attacks, routine = read_attacks(text, words, [action.name for action in stats.actions])
    before = {attack.name.casefold(): attack for attack in stats.attacks}
    attacks = tuple(
        replace(new, on_hit=old.on_hit, when=old.when, cost=old.cost)
        if (old := before.get(new.name.casefold()))
        else new
        for new in attacks
    )
    is_same = before.keys() <= {attack.name.casefold() for attack in attacks}
    actions = tuple(action for action in stats.actions if is_same or not action.name.startswith("Multiattack ("))
    return replace(stats, attacks=attacks, routine=routine, actions=actions)
