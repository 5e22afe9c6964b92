"""A Multiattack, as each of the ways that it can be made."""

import re
from collections.abc import Iterable, Mapping
from itertools import combinations_with_replacement, groupby

from bot.model.abilities import Attack
from bot.model.stats import MAX_ATTACKS
from bot.sheets.abilities.reading import Block, UnreadError
from bot.sheets.abilities.wording import COUNT, number
from bot.sheets.weapons import singular

Way = tuple[str, ...]  # the names of attacks and actions, in order
MOST_WAYS = 12

_COUNT = rf"(?:{COUNT}|an?|another)"
_FILLER = re.compile(
    r"\b(?:USER|it|can|may|then|also|either|makes?|uses?|using|use of|with|its|the|attacks?|melee|ranged|weapon|and"
    r"|to|of"
    r"|other|in any combination|if available|if it can|if able|when available|additional|action|them|strikes?)\b"
    r"|[:()]|\b[abc]\b"
)
_REPLACES = re.compile(
    rf"(?:it |USER )?can replace (?P<n>{COUNT}|any|the|each|either|both|up to \w+) (?P<old>.{{0,40}}?) ?with "
    r"(?P<new>.+)"
    rf"|(?:.{{1,40}} )?can (?:use|make) (?P<new2>.{{1,50}}?) (?:in place of|instead of) (?:its )?(?P<n2>{COUNT}"
    r"|any)? ?(?P<old2>.+)"
)


def mentions(names: Iterable[str]) -> dict[str, str]:
    """Each name as printed, by every way that a sentence may mention it."""
    names = [*names]
    said = {singular(name.lower()).split()[-1]: name for name in reversed(names) if singular(name.lower()).strip()}
    for name in reversed(names):
        one = singular(name.lower())
        said |= dict.fromkeys((one, f"{one}s", f"{one}es", name.lower()), name)
    return said | {name.lower(): name for name in reversed(names)}


def _marked(text: str, block: Block) -> tuple[str, list[str]]:
    """The text with each name replaced by @ and its place in the list."""
    known = {**block.actions, **block.attacks} | {name.lower(): name for name in block.actions.values()}
    known |= {name.lower(): name for name in block.attacks.values()}
    found: list[str] = []

    def mark(match: re.Match[str]) -> str:
        found.append(known[match[1]])
        return f"@{len(found) - 1}"

    names = "|".join(
        re.escape(name) for name in sorted(known, key=len, reverse=True) if name not in ("attack", "attacks")
    )
    return (re.sub(rf"\b({names})s?\b", mark, text) if names else text), found


def mentioned(text: str, block: Block) -> list[str]:
    """The choices in "one claw or tail attack"."""
    marked, names = _marked(text, block)
    if (
        re.search(r"@\d+ and\b", marked)
        or _FILLER.sub("", re.sub(r"@\d+|\b(?:or|one|an?|another)\b", "", marked)).strip()
    ):
        raise UnreadError
    return list(dict.fromkeys(names))


def _mixes(names: list[str], count: int) -> list[Way]:
    pure = [(name,) * count for name in names]
    return pure + ([*combinations_with_replacement(names, count)] if count * len(names) <= 12 else [])


def _any_attacks(text: str, count: int, attacks: Mapping[str, Attack]) -> list[Way]:
    """For "two melee attacks", which names none."""
    fitting = [
        name
        for name, attack in attacks.items()
        if not name.endswith(")")
        and (
            not attack.melee or "thrown" in attack.properties
            if "ranged" in text
            else attack.melee or "melee" not in text
        )
    ]
    fitting.sort(key=lambda name: not attacks[name].melee if "ranged" not in text else attacks[name].melee)
    return _mixes(fitting, count)


def _sequence(text: str, names: list[str], attacks: Mapping[str, Attack]) -> list[Way]:
    """The ways of "one @0 attack and two with its @1 or @2"."""
    if _FILLER.sub("", re.sub(rf"@\d+|\b(?:or|{_COUNT}|once|twice)\b", "", text)).strip():
        raise UnreadError
    text = re.sub(rf"\b{COUNT} (?:melee |ranged |weapon )?attacks(?: ?:)? (?={COUNT} )", "", text)
    ways: list[Way] = [()]
    for part in re.split(
        rf" (?=(?:{COUNT}|uses?)\b(?! of))|(?<!use of) (?=an? (?:@|melee|ranged))|(?<=\d) and (?!.*combination)", text
    ):
        options = [names[int(place)] for place in re.findall(r"@(\d+)", part)]
        counted = re.search(rf"(?<![@\d])\b(?:{_COUNT}|twice)\b", part)
        count = number(counted[0]) if counted else 1
        if options or (counted and "attack" in part):
            choices = _mixes(options, count) if options else _any_attacks(part, count, attacks)
            ways = [way + choice for way in ways for choice in dict.fromkeys(choices)][:MOST_WAYS]
    return [way for way in ways if way]


def _alternatives(text: str, block: Block, attacks: Mapping[str, Attack]) -> list[Way]:
    text, names = _marked(text, block)
    text = re.sub(r"(@\d+) \(?x ?(\d)\)?( and)?", r"\2 \1 and", text).removesuffix(" and")  # "claw x2"
    total = re.search(rf"\b({COUNT}) (?:melee )?attacks ?:", text)
    ways: list[Way] = [()]
    for stage in text.split(" and then "):
        parts = re.split(rf" ?\bor (?=(?:it |USER )?(?:can )?(?:makes?|uses?) |{COUNT} )", stage)
        options = [way for part in parts for way in _sequence(part, names, attacks)]
        if (
            total and options
        ):  # in "one with its bite and one with its claw or one with its tail", only the last differs
            size = number(total[1])
            options = [
                options[0][: size - len(way)] + way
                if len(way) < size == len(options[0]) and "ranged" not in text
                else way
                for way in options
            ]
        ways = [way + option for way in ways for option in options][:MOST_WAYS]
    return ways


def _replaced(ways: list[Way], match: re.Match[str], block: Block) -> list[Way]:
    how_many = (match["n"] or match["n2"] or "one").removeprefix("up to ")
    old = mentioned(re.sub(r"\b(?:of those|of these|other)\b", "", match["old"] or match["old2"] or ""), block)
    new = mentioned(match["new"] or match["new2"], block)
    if not new or not ways:
        raise UnreadError
    others: list[Way] = []
    for way in ways:
        places = [at for at, name in enumerate(way) if name in (old or block.attacks.values())]
        for name in new:
            if how_many in ("any", "each", "both"):
                others += [_swapped(way, places[-n:], (name,) * n) for n in range(1, len(places) + 1)]
            elif re.fullmatch(COUNT, how_many) and number(how_many) > 1:
                others.append(_swapped(way, places[-number(how_many) :], (name,)))
            else:
                others += [_swapped(way, [at], (name,)) for at in {way[at]: at for at in places}.values()]
    return ways + others


def _swapped(way: Way, places: list[int], new: Way) -> Way:
    return (*(name for at, name in enumerate(way) if at not in places), *new)


def _limited(text: str, block: Block, attacks: Mapping[str, Attack]) -> list[Way] | None:
    """For "two attacks, only one of which can be a bite" and "each with a different weapon"."""
    limit = re.fullmatch(
        rf"USER makes ({COUNT}) (?:melee )?attacks (?:only one of which can be (.+)|each (?:one )?with a different "
        r"weapon)",
        text,
    )
    if not limit:
        return None
    once = [*attacks]
    if limit[2]:
        once = _marked(limit[2], block)[1]  # in some forms it has no such attack
    ways = _any_attacks(text, number(limit[1]), attacks)
    ways = [way for way in ways if all(way.count(name) < 2 for name in once)]
    ways = [tuple(sorted(way, key=lambda name: name in once)) for way in ways]
    return sorted(ways, key=lambda way: (any(attacks[name].when for name in way), not {*once} & {*way}, len({*way})))


def more_ways(ways: list[Way], text: str, block: Block, attacks: Mapping[str, Attack]) -> list[Way]:
    """The ways so far, as one more sentence changes them."""
    text = re.sub(
        r"spellcasting to cast [\w' ]{1,30}?(?: \(level \d version\))?(?= or |$)|casts one spell", "spellcasting", text
    )
    text = re.sub(r" if it used [\w ]{1,20} this turn|^if USER is grappling a creature ", "", text)
    text = re.sub(
        r"^(?:when its [\w ]{1,30} is available|while flying|if it has an? \w+ drawn) | \(\w+ form\)", "", text
    )
    text = re.sub(r" each of which it can replace with ", ". it can replace any with ", text)
    first, _, second = text.partition(". ")
    if replacement := _REPLACES.fullmatch(first):
        ways = _replaced(ways, replacement, block)
    elif limited := _limited(first, block, attacks):
        ways = limited
    else:
        is_other = re.match(r"(?:or|alternatively|otherwise) ", first)
        found = _alternatives(first[is_other.end() :] if is_other else first.removesuffix(" instead"), block, attacks)
        if is_other or first.endswith(" instead"):
            ways = ways + found
        else:
            ways = [way + more for way in ways or [()] for more in found]
        if not found:
            raise UnreadError
    ways = _distinct(ways)
    return more_ways(ways, second, block, attacks) if second else ways


def _distinct(ways: list[Way]) -> list[Way]:
    if any(len(way) > MAX_ATTACKS for way in ways):
        raise UnreadError
    distinct: dict[Way, Way] = {}
    for way in ways:
        distinct.setdefault(tuple(sorted(way)), way)
    return [*distinct.values()][:MOST_WAYS]


def way_name(way: Way) -> str:
    runs = ((name, len([*same])) for name, same in groupby(way))
    return ", ".join(f"{name} x{times}" if times > 1 else name for name, times in runs)
