"""The traits and defences that a 3.5 creature has from its type, special qualities and feats."""

import re

from bot.importing.statblocks.notation_35_and_1e import Block
from bot.rules.third.vocabulary import VOCABULARY
from bot.sheets.text import NOTHING, entries
from bot.sheets.traits import harm_named

# Trample is read only from Feats: the special attack of that name is another rule.
_FEATS = ("combat reflexes", "improved overrun", "ride-by attack", "spirited charge", "trample")

_NO_ORGANS = ("immune critical hits", "immune poison", "immune paralyzed", "immune stunned")
_NO_FEELINGS = (*_NO_ORGANS, "immune frightened")
_NO_LIFE = (*_NO_FEELINGS, "immune fatigued", "immune exhausted")
_BY_TYPE = {
    "undead": _NO_LIFE,
    "construct": _NO_LIFE,
    "ooze": _NO_FEELINGS,
    "plant": _NO_FEELINGS,
    "elemental": _NO_ORGANS,
    "dragon": ("immune paralyzed",),
    "swarm": ("immune critical hits",),
    "incorporeal": ("immune critical hits", "immune physical unless magical"),
    "fire": ("immune fire", "vulnerable cold"),
    "cold": ("immune cold", "vulnerable fire"),
    "dwarf": ("stable",),
}
_BY_QUALITY = {
    "amorphous": ("immune critical hits",),
    "blindsight": ("blindsight",),
    "half damage from slashing and piercing": ("resist slashing", "resist piercing"),
    "immune to weapon damage": ("immune physical",),
    "mindless": ("immune frightened",),
    "stability": ("stable",),
    "tremorsense": ("tremorsense",),
}
_HEADING = re.compile(r"(resist|immun|vulnerab)[a-z]* (?:to )?")
_KINDS = {"resist": "resist", "immun": "immune", "vulnerab": "vulnerable"}
_REDUCTION = re.compile(r"(?:damage reduction|dr) (\d+ ?/ ?[a-z -]+)")
_LOST_COMMA = re.compile(r"(?<=\d) (?=spell|immun|vulnerab)")
_LIST_GOES_ON = re.compile(r"(?:[a-z]+(?: \d+)? )?(?:and )?[a-z-]+(?: \d+| effects)?")


def _defence(kind: str, text: str) -> str | None:
    name = text.rstrip("0123456789 ")
    points = text[len(name) :]
    harm = "frightened" if name.startswith("mind-affecting") else harm_named(name, VOCABULARY)
    # Only a resistance has a number, and in 3.5 it always has one.
    return f"{kind} {harm}{points}" if harm and bool(points) == (kind == "resist") else None


def _qualities(block: Block) -> list[str]:
    traits: list[str] = []
    unused: list[str] = []
    kind = ""  # carries "immunity to" along a list such as "acid, cold, and poison"
    for entry in entries(_LOST_COMMA.sub(", ", block.line("special qualities").rstrip("."))):
        entry = re.sub(r"^(?!spell)([a-z]+) resistance (?=\d)", r"resistance to \1 ", entry)
        heading = _HEADING.match(entry)
        if known := _BY_QUALITY.get(re.sub(r" \d+ ?ft\.?$", "", entry)):
            traits += known
        elif reduction := _REDUCTION.fullmatch(entry):
            traits.append(f"dr {reduction[1]}")
        elif heading or (kind and _LIST_GOES_ON.fullmatch(entry)):
            kind = _KINDS[heading[1]] if heading else kind
            harms = entry[heading.end() if heading else 0 :].removeprefix("and ").split(" and ")
            defences = [_defence(kind, harm) for harm in harms]
            traits += filter(None, defences)
            unused += [harm for harm, defence in zip(harms, defences, strict=True) if not defence]
            if "and" not in entry.split():
                continue
        elif entry not in NOTHING and entry.removesuffix(" traits") not in _BY_TYPE:
            unused.append(entry)
        kind = ""
    block.leave_out("special qualities", unused)
    return traits


def read_traits(block: Block) -> list[str]:
    feats = block.line("feats").replace("ride by", "ride-by")
    traits = [feat for feat in _FEATS if feat in feats]
    for word in re.findall("[a-z]+", block.line("size type")):
        traits += _BY_TYPE.get(word, ())
    if re.search(r"\bint[ :]*-", block.line("abilities")):
        traits += _BY_QUALITY["mindless"]
    block.leave_out("special attacks", (one for one in entries(block.line("special attacks")) if one not in NOTHING))
    return list(dict.fromkeys(traits + _qualities(block)))
