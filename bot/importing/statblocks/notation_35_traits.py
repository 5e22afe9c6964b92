"""The traits and defences that a 3.5 creature has from its type, special qualities and feats."""

import re
from typing import NamedTuple

from bot.importing.statblocks.notation_35_and_1e import Block
from bot.rules.third.content import two_weapons
from bot.rules.third.content.feats import FEATS
from bot.rules.third.content.kinds import KINDS
from bot.rules.third.vocabulary import VOCABULARY
from bot.sheets.text import NOTHING, entries
from bot.sheets.traits import harm_named

# Trample is read only from Feats: the special attack of that name is another rule.
_FEATS: tuple[str, ...] = ("combat reflexes", "improved overrun", "ride-by attack", "spirited charge", "trample")
# A block's totals already count these.
_COUNTED = ("great fortitude", "improved initiative", "iron will", "lightning reflexes", "weapon finesse")
_FEATS += tuple(name for name in FEATS if name not in (*_COUNTED, *two_weapons.FEATS))

# The rules give each type its immunities. They go on the sheet too, where the GM reads them.
_BY_TYPE = {
    kind: tuple(f"immune {each.against}" for each in feature.defences if harm_named(each.against, VOCABULARY))
    for kind, feature in KINDS.items()
}
_BY_TYPE["incorporeal"] += ("immune physical unless magical",)
_BY_TYPE |= {
    "fire": ("immune fire", "vulnerable cold"),
    "cold": ("immune cold", "vulnerable fire"),
    "dwarf": ("stable",),
}
_HALVES_EDGES, _IGNORES_WEAPONS = ("resist slashing", "resist piercing"), ("immune physical",)
_BY_QUALITY = {
    "half damage from slashing and piercing": _HALVES_EDGES,
    "immune to weapon damage": _IGNORES_WEAPONS,
    "mindless": ("mindless", "immune frightened"),
    "stability": ("stable",),
}
_SENSE = re.compile(r"(?:blindsight|darkvision|tremorsense)(?: \d+)?(?= ?ft\.?$|$)")
_HEADING = re.compile(r"(resist|immun|vulnerab)[a-z]* (?:to )?")
_KINDS = {"resist": "resist", "immun": "immune", "vulnerab": "vulnerable"}
_NOUNS = {"resist": "resistance", "immune": "immunity", "vulnerable": "vulnerability"}
_OTHER_HARMS = ("sleep", "disease", "polymorph", "energy drain", "ability damage")
_REDUCTION = re.compile(r"(?:damage reduction|dr) (\d+ ?/ ?[a-z -]+)")
_LOST_COMMA = re.compile(r"(?<=\d) (?=spell|immun|vulnerab)")
_LIST_GOES_ON = re.compile(r"(?:[a-z]+(?: \d+)? )?(?:and )?[a-z-]+(?: \d+| effects| attacks| drain| damage)?")


def _defence(kind: str, text: str) -> str | None:
    name = text.rstrip("0123456789 ")
    points = text[len(name) :]
    harm = "frightened" if name.startswith("mind-affecting") else harm_named(name, VOCABULARY)
    # Only a resistance has a number, and in 3.5 it always has one.
    return f"{kind} {harm}{points}" if harm and bool(points) == (kind == "resist") else None


def _goes_on(kind: str, entry: str) -> bool:
    """Whether it carries on a list such as "immunity to acid, cold, and poison"."""
    first = entry.removeprefix("and ").split(" and ")[0]
    is_harm = entry.startswith("and ") or _defence(kind, first) or first in _OTHER_HARMS
    return bool(is_harm and _LIST_GOES_ON.fullmatch(entry))


class Qualities(NamedTuple):
    traits: list[str]  # in the typed syntax
    read: list[str]  # the entries that those came from
    others: list[str]


def sort_qualities(block: Block) -> Qualities:
    traits, read, unused = found = Qualities([], [], [])
    kind = ""  # carries "immunity to" along a list such as "acid, cold, and poison"
    for entry in entries(_LOST_COMMA.sub(", ", block.line("special qualities").rstrip("."))):
        entry = re.sub(r"^(?!spell)([a-z]+) resistance (?=\d)", r"resistance to \1 ", entry)
        heading = _HEADING.match(entry)
        before = len(traits)
        if known := _BY_QUALITY.get(entry):
            traits += known
        elif sense := _SENSE.match(entry):
            traits.append(sense[0])
        elif reduction := _REDUCTION.fullmatch(entry):
            traits.append(f"dr {reduction[1]}")
        elif heading or (kind and _goes_on(kind, entry)):
            kind = _KINDS[heading[1]] if heading else kind
            harms = entry[heading.end() if heading else 0 :].removeprefix("and ").split(" and ")
            defences = [_defence(kind, harm) for harm in harms]
            traits += filter(None, defences)
            left = (harm for harm, defence in zip(harms, defences, strict=True) if not defence or "mind-" in harm)
            unused += [f"{_NOUNS[kind]} to {harm}" for harm in left]
            read += [entry] if heading and len(traits) > before else []
            kind = "" if "and" in entry.split() else kind
            continue
        elif entry.removesuffix(" traits") in _BY_TYPE and entry != "dwarf traits":
            read.append(entry)
        elif entry not in NOTHING:
            unused.append(entry)
        read += [entry] if len(traits) > before else []
        kind = ""
    return found


def read_traits(block: Block) -> list[str]:
    feats = block.line("feats").replace("ride by", "ride-by")
    traits = [
        feat for feat in _FEATS if re.search(rf"(?<!great )\b{re.escape(feat)}", feats.replace("uncanny dodge", ""))
    ]
    for word in re.findall("[a-z]+", block.line("size type")):
        traits += _BY_TYPE.get(word, ())
    if re.search(r"\bint[ :]*-", block.line("abilities")):
        traits += _BY_QUALITY["mindless"]
    if "amorphous" in block.line("special qualities"):
        traits.append("immune critical hits")
    stated = sort_qualities(block).traits
    if "swarm" in block.line("size type") and {"resist slashing", "immune physical"}.isdisjoint(stated):
        traits += _HALVES_EDGES if block.line("size type").startswith("tiny") else _IGNORES_WEAPONS
    return list(dict.fromkeys(traits + stated))
