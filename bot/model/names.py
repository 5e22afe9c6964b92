"""Finding creatures and other named things from what people type."""

import difflib
import re
from collections.abc import Collection, Iterable

from bot.errors import Refusal
from bot.model.creature import Creature
from bot.model.encounter import Encounter
from bot.model.narration import listing
from bot.model.stats import MAX_CREATURES
from bot.spelling import MAX_NAME, fold, squeeze

MOST_COMMAS = 4
_BEFORE_CHOICE = re.compile("[:(]")
_NUMBER = re.compile(r" \d+$")


def index_names(creatures: Iterable[Creature]) -> dict[str, int]:
    return {fold(creature.name): creature.id for creature in creatures}


def pick(typed: str, names: Collection[str], what: str) -> str:
    """The whole name, or else the only one that begins so. `what` completes "... is not"."""
    key = fold(typed)
    folded = {fold(name): name for name in names}
    if found := folded.get(key) or folded.get(key.replace(" ", "")):
        return found
    begun = [name for known, name in folded.items() if key and known.startswith(key)]
    if len(begun) == 1:
        return begun[0]
    if begun:
        raise Refusal(f'"{typed}" could be {listing(begun, "or")}. Type more of the name.')
    squeezed = squeeze(key)
    if len(alike := [name for known, name in folded.items() if squeeze(known) == squeezed]) == 1:
        return alike[0]
    near = [folded[known] for known in difflib.get_close_matches(key[:MAX_NAME], folded)]
    hint = f"Did you mean {listing(near, 'or')}?" if near else f"Choose from {listing([*names], 'or', 12)}."
    raise Refusal(f'"{typed[:MAX_NAME]}" is not {what}. {hint if names else "There are none."}')


def name_and_choice(typed: str, names: Collection[str]) -> tuple[str, str]:
    """Parts "Wild Shape: wolf" or "Wild Shape (wolf)". Of "Channel Divinity: Turn Undead", the name comes second."""
    if len(parts := _BEFORE_CHOICE.split(typed, maxsplit=1)) == 1:
        return typed, ""
    known, whole = {*map(fold, names)}, fold(typed)
    if any(name.startswith(whole) for name in known):
        return typed, ""
    first, second = parts[0].strip(), parts[1].strip(" )")
    return (second, "") if fold(second) in known and fold(first) not in known else (first, second)


def find(fight: Encounter, typed: str, *, gm: bool) -> Creature:
    creature = fight.creatures.get(fight.ids_by_name.get(fold(typed), 0))
    if creature and (gm or not creature.hidden):
        return creature
    seen = {c.name: c for c in fight if gm or not c.hidden}
    key, folded = fold(typed), {name: fold(name) for name in seen}
    if key[:1].isalpha() and not any(name.startswith(key) for name in folded.values()):
        # "dragon" finds the Young Red Dragon.
        later = [name for name, known in folded.items() if f" {key}" in known]
        if len(later) > 1:
            raise Refusal(f'"{typed}" could be {listing(later, "or")}. Type more of the name.')
        if later:
            return seen[later[0]]
    return seen[pick(typed, seen, "in this fight")]


def find_many(fight: Encounter, typed: str, *, gm: bool) -> tuple[list[Creature], list[Creature]]:
    """All that a list of names, shared names and sides means, in tracker order; and one for each entry typed.

    A side's name means the side, even if a creature has the same name.
    """
    seen = {key: c for key, i in fight.ids_by_name.items() if not (c := fight.creatures[i]).hidden or gm}
    groups: dict[str, list[Creature]] = {}
    sides: dict[str, list[Creature]] = {}
    for key, creature in seen.items():
        family = _NUMBER.sub("", key)
        for group in (family, f"{family}s"):
            groups.setdefault(group, []).append(creature)
        sides.setdefault(fold(creature.side), []).append(creature)
    groups |= sides
    chosen: set[int] = set()
    named: list[Creature] = []
    pieces = re.split(r"([,;])", typed)  # separators are kept, since a name may hold one
    start = 0
    while start < len(pieces):
        ends = range(min(len(pieces), start + MAX_NAME), start, -1)
        joined = ((end, fold("".join(pieces[start:end]))) for end in ends if (end - start) % 2)
        end, key = next(((e, k) for e, k in joined if k in seen or k in groups), (start + 1, fold(pieces[start])))
        if key in sides or (key in groups and key not in seen):
            chosen.update(creature.id for creature in groups[key])
            named.append(min(groups[key], key=lambda creature: creature.hidden))
        elif key:
            named.append(seen.get(key) or find(fight, pieces[start].strip(), gm=gm))
        start = end + 1
    chosen.update(creature.id for creature in named)
    if not chosen:
        raise Refusal("Name at least one creature.")
    return [creature for creature in fight if creature.id in chosen], named


def unused_name(taken: Collection[str], name: str, *, numbered: bool) -> str:
    """`name`, or the next in its series: "Goblin 4" after "Goblin 3"."""
    key = fold(name)
    start = f"{key} "
    numbers = [int(rest) for known in taken if known.startswith(start) and (rest := known[len(start) :]).isdecimal()]
    if not (numbered or numbers or key in taken):
        return name
    full = f"{name} {max([*numbers, int(key in taken)]) + 1}"
    if len(full) > MAX_NAME:
        raise Refusal(f'With its number, "{full}" is over {MAX_NAME} characters. Give it a shorter label.')
    return full


def find_in_order(fight: Encounter, typed: str, *, gm: bool, groups: bool = True) -> list[Creature]:
    """In the order typed, and as often. Unless `groups`, each entry must be one creature."""
    found: list[Creature] = []
    pieces = [*filter(str.strip, typed.replace(";", ",").split(","))]
    sides = {*map(fold, {creature.side for creature in fight.creatures.values()})} if groups else set()
    keys = [*map(fold, pieces)]
    plain = [c for key in keys if key not in sides and (c := fight.creatures.get(fight.ids_by_name.get(key, 0)))]
    if 0 < len(plain) == len(keys) <= MAX_CREATURES and (gm or not any(creature.hidden for creature in plain)):
        return plain
    while pieces:
        # A name may hold a comma, so the longest run of pieces that is a name wins.
        runs = ((count, fold(",".join(pieces[:count]))) for count in range(min(len(pieces), MOST_COMMAS), 0, -1))
        named = ((count, fight.creatures.get(fight.ids_by_name.get(key, 0))) for count, key in runs if key not in sides)
        count, creature = next(((n, c) for n, c in named if c and (gm or not c.hidden)), (1, None))
        if creature:
            found.append(creature)
        else:
            found += find_many(fight, pieces[0], gm=gm)[0] if groups else [find(fight, pieces[0].strip(), gm=gm)]
        if len(found) > MAX_CREATURES:
            raise Refusal(f"Name {MAX_CREATURES} targets at most.")
        del pieces[:count]
    if not found:
        raise Refusal("Name at least one creature.")
    return found
