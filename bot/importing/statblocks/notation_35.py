"""A 3.5 stat block, turned into the typed syntax that `mapping.build` reads."""

import re
from collections.abc import Iterable, Mapping

from bot.importing.statblocks.notation_35_and_1e import Block, expect
from bot.importing.statblocks.notation_35_attacks import read_attacks
from bot.importing.statblocks.notation_35_specials import paragraphs_in, read_specials
from bot.importing.statblocks.notation_35_traits import read_traits
from bot.model.stats import ABILITIES
from bot.rules.third.vocabulary import VOCABULARY
from bot.sheets.abilities import Entry
from bot.sheets.bonuses import bonus_key
from bot.sheets.figures import read_hit_points, read_size
from bot.sheets.kinds import MAX_TAGS, TYPES
from bot.sheets.text import NOTHING, without_notes

_SPELLINGS = {
    "name": (),
    "size type": ("size/type", "size and type", "size"),
    "hit dice": ("hd",),
    "hit points": ("hp",),
    "initiative": ("init",),
    "speed": ("spd",),
    "armor class": ("armour class", "ac"),
    "attack": ("attacks", "atk"),
    "full attack": ("full atk",),
    "space/reach": ("space reach", "face/reach"),
    "special attacks": ("special attack", "sa"),
    "special qualities": ("sq",),
    "saves": ("sv",),
    "abilities": (),
    "skills": (),
    "feats": (),
    "languages": (),
    "base attack": ("base attack/grapple", "base attack grapple", "base atk"),
    "grp": (),
    "challenge rating": ("cr",),
}
_UNUSED = (
    *("environment", "climate/terrain", "organization"),
    *("treasure", "alignment", "advancement", "level adjustment"),
)
LABELS = (*(spelling for label, others in _SPELLINGS.items() for spelling in (label, *others)), *_UNUSED)

_SIGNED = r"[+-]? ?\d+"


def _size(text: str, _: Block) -> str:
    return read_size(text.split()[0].removesuffix("-size"), VOCABULARY)


def _type(block: Block) -> str:
    """Such as "outsider (evil, extraplanar)"."""
    line = block.line("size type")
    kind = max((name for name in TYPES if name in without_notes(line)), key=len, default="")
    tags = [tag for note in re.findall(r"\(([^()]*)\)", line) for tag in re.findall(r"[a-z][a-z -]{1,30}", note)]
    return f"{kind} ({', '.join(tags[:MAX_TAGS])})" if kind and tags else kind


def _challenge(block: Block) -> str:
    """The first that is printed. Experience in 3.5 depends on the party, so none is stored."""
    rating = re.match(r"1/(?:10|[23468])\b|\d{1,2}\b(?!/)", block.line("challenge rating"))
    return f"{rating[0]} (0 xp)" if rating else ""


def _hit_points(text: str, block: Block) -> str:
    if stated := re.search(r"\((\d[\d,]*) ?(?:hp)?\)|\bhp:? (\d+)|^(\d+)(?: hp)?$", text):
        return stated[stated.lastindex or 0].replace(",", "")
    block.note("no hit points given, so the average of the Hit Dice is used")
    return str(read_hit_points(text))


def _level(text: str, _: Block) -> str:
    """All its Hit Dice, of class and race alike. A fraction of a die counts as one."""
    counts = re.findall(r"(?<![\d/])(\d+)d\d", text) or re.findall(r"^\d+(?= \(|$)", text)
    return str(sum(map(int, counts)) or 1)


def _armor_class(text: str, block: Block) -> str:
    if " or " in without_notes(text).replace(",", " "):
        block.note("of several armor classes, the first is used")
    return expect(r"^(?:ac )?(-?\d+)", text, "16 (-1 size, +7 natural), touch 9")[1]


def _speed(text: str, _: Block) -> str:
    # What follows "base" is its speed without its armor.
    worn = without_notes(re.split(r"(?<=[;,]) base ", text)[0])
    if worn in NOTHING:
        return "0"
    pace = r"(?:(fly|swim|climb|burrow) (?:speed )?)?(?<![\d+])(\d+) ?(?:ft|feet|'|[,;]|$)"
    expect(pace, worn, "30 ft., fly 60 ft.")
    return ", ".join(f"{gait} {feet}".strip() for gait, feet in re.findall(pace, worn))


def _figures(names: Mapping[str, str], text: str, example: str) -> dict[str, str]:
    """The figure after each name, leaving out those that are a dash."""
    found = {key: expect(rf"\b{name}[ _:]*({_SIGNED}|-)", text, example)[1] for key, name in names.items()}
    return {key: figure.replace(" ", "") for key, figure in found.items() if figure != "-"}


def _scores(text: str, block: Block) -> dict[str, str]:
    scores = _figures({key: key for key in ABILITIES}, text, "Str 21, Dex 8, Con 15, Int 6, Wis 10, Cha 7")
    for key in ABILITIES:
        if key not in scores:
            block.note(f"no {ABILITIES[key]} score, so 10 is used")
    return scores


def _saves(text: str, _: Block) -> dict[str, str]:
    names = {"fortitude": "fort(?:itude)?", "reflex": "ref(?:lex)?", "will": "will"}
    return _figures(names, without_notes(text), "Fort +6, Ref +0, Will +1")


def _initiative(text: str, _: Block) -> dict[str, str]:
    return {"initiative": expect(rf"^{_SIGNED}", text, "+2")[0]}


def _skills(block: Block) -> dict[str, str]:
    """Of several Knowledge, Craft, Perform or Profession skills, the best."""
    totals: dict[str, list[int]] = {}
    unknown = []
    # Printed blocks often lack the comma between two skills.
    for entry in re.split(r"[,;]|(?<=\d) (?=[a-z])", without_notes(block.line("skills").replace("*", ""))):
        skill = re.fullmatch(rf"([a-z ]+?) ?({_SIGNED})", entry.strip(" ."))
        if skill and (key := bonus_key(skill[1], VOCABULARY)):
            totals.setdefault(key, []).append(int(skill[2].replace(" ", "")))
        elif entry.strip() not in ("", *NOTHING):
            unknown.append(entry)
    block.leave_out("skills", unknown)
    block.leave_out("lesser kinds of a skill", (key for key, kinds in totals.items() if len(set(kinds)) > 1))
    return {key: f"{max(kinds):+}" for key, kinds in totals.items()}


def _bonuses(block: Block) -> str:
    bonuses = (block.read("initiative", _initiative) or {}) | (block.read("saves", _saves) or {})
    if touch := re.search(r"touch:? (-?\d+)", block.line("armor class")):
        bonuses["touch ac"] = touch[1]
    if printed := re.match(rf"({_SIGNED})(?: ?/ ?({_SIGNED}))?", block.line("base attack")):
        bonuses |= {
            key: total for key, total in zip(("base attack", "grapple"), printed.groups(), strict=True) if total
        }
    if apart := re.match(_SIGNED, block.line("grp")):
        bonuses["grapple"] = apart[0]
    if attached := re.search(rf"({_SIGNED}) when attached", block.line("base attack")):  # it makes no check before then
        bonuses["grapple"] = attached[1]
    return ", ".join(f"{key} {total}" for key, total in (bonuses | _skills(block)).items())


def lines_of(block: Mapping[str, str]) -> Block:
    return Block(block, _SPELLINGS)


def specials(block: Mapping[str, str], prose: Iterable[str]) -> list[Entry]:
    """Its special attacks and qualities, with what the text below the figures says of each."""
    return read_specials(lines_of(block), paragraphs_in(prose))


def translate(block: Mapping[str, str]) -> tuple[dict[str, str], list[str]]:
    """Fields for `build` from a block's text by label, and notes on what was left out."""
    lines = lines_of(block)
    health = "hit points" if lines.line("hit points") else "hit dice"
    for label in ("name", health, "armor class"):
        lines.require(label)
    traits = read_traits(lines)
    fields = {
        "name": lines.name(),
        "size": lines.read("size type", _size),
        "type": _type(lines),
        "challenge": _challenge(lines),
        "hp": lines.read(health, _hit_points),
        "ac": lines.read("armor class", _armor_class),
        "speed": lines.read("speed", _speed),
        "level": lines.read("hit dice", _level),
        **(lines.read("abilities", _scores) or {}),
        "bonuses": _bonuses(lines),
        "attacks": read_attacks(lines, traits),
        "traits": ", ".join(traits),
        "languages": lines.line("languages"),
    }
    return {key: text for key, text in fields.items() if text}, lines.notes
