"""A 1e stat block, in OSRIC's layout or the classic one, turned into the typed syntax that `mapping.build` reads."""

import re
from collections.abc import Mapping

from bot.importing.statblocks.notation_1e_attacks import read_attacks
from bot.importing.statblocks.notation_1e_hit_dice import read_hit_dice
from bot.importing.statblocks.notation_35_and_1e import Block, expect
from bot.rules.first.vocabulary import VOCABULARY
from bot.sheets.figures import read_size
from bot.sheets.text import NOTHING, entries, quoted, without_notes

_SPELLINGS = {
    "name": (),
    "size": ("sz",),
    "move": ("movement", "mv"),
    "armour class": ("armor class", "ac"),
    "hit dice": ("hd",),
    "hit points": ("hp",),
    "thac0": ("thaco",),
    "attacks": ("melee attacks", "no. of attacks", "no of attacks", "number of attacks", "#at"),
    "damage": ("damage/attack", "damage per attack", "dmg"),
    "special attacks": (),
    "special defences": ("special defenses",),
    "morale": ("ml",),
    "languages": (),
    "intelligence": (),
}
_UNUSED = (
    *("frequency", "no. encountered", "no. appearing", "alignment", "senses", "magic resistance"),
    *("lair chance", "lair probability", "% in lair", "loot", "treasure", "treasure type", "experience"),
    *("level/xp", "level/x.p. value", "psionic ability", "attack/defense modes"),
)
LABELS = (*(spelling for label, others in _SPELLINGS.items() for spelling in (label, *others)), *_UNUSED)

_TALL = 12  # feet
_HIGHEST_OTHER_MORALE = 20  # other editions roll morale on 2d6 or 2d10
_FASTEST_IN_INCHES = 48
_GAITS = {"fl": "fly", "levitat": "fly", "sw": "swim", "underwater": "swim", "burrow": "burrow", "climb": "climb"}
_GAIT_MARKS = {"": "walk", "/": "fly", "//": "swim", "(": "burrow", "*": "climb", "@": "climb"}


def _size(text: str, block: Block) -> str:
    first = expect("^[a-z-]+", text, "Large or L")[0]
    if re.search(" to | or ", without_notes(text)):
        block.note("of several sizes, the first is used")
    return "gargantuan" if first == "gigantic" else read_size(first, VOCABULARY)


def _is_tall(size: str) -> bool:
    feet = re.search(r"(?<![\d.])(\d+)(?:\.\d+)?\+? ?(?:ft|feet|')", size)
    return feet is not None and int(feet[1]) >= _TALL and "wing" not in size


def _pace(entry: str, block: Block) -> str:
    pace = expect(r"(\d+) ?(ft|feet|')?", entry, '120 ft; 240 ft flying, or 12"/24"')
    gait = next((gait for sign, gait in _GAITS.items() if re.search(rf"\b{sign}(?!oat)", entry)), "walk")
    if not pace[2] and 0 < int(pace[1]) <= _FASTEST_IN_INCHES:
        block.note(f"a move of {pace[1]} is read as {pace[1]}0 feet")
        return f"{gait} {pace[1]}0"
    return f"{gait} {pace[1]}"


def _speed(text: str, block: Block) -> str:
    if text in (*NOTHING, "can't move"):
        return "0"
    # The classic layout counts tens of feet as inches, and marks the gait: 6"/18" walks 60 and flies 180.
    if inches := re.findall(r"""(//|[/(*@]?) ?(?<!\d)(\d+) ?(?:"|'')""", text):
        return ", ".join(f"{_GAIT_MARKS[mark]} {tens}0" for mark, tens in inches)
    paces = entries(without_notes(text)) or [text]
    if any(len(re.findall(r"\d+", pace)) > 1 for pace in paces):
        block.note("of several speeds for one gait, the first is used")
    return ", ".join(_pace(pace, block) for pace in paces)


def _armour_class(text: str, block: Block) -> str:
    descending = re.sub(r"\[[^\[\]]*\]", "", text)
    if len(re.findall(r"\d+", descending)) > 1:
        block.note("of several armour classes, the first is used")
    return expect(r"-?\d+", descending, "5 or 5 [15]")[0]


def _number(text: str, _: Block) -> str:
    return expect(r"^\d+", text, "19")[0]


def _morale(block: Block) -> tuple[list[str], list[str]]:
    """The bonus or the trait that the morale line gives."""
    text = block.line("morale")
    if without_notes(text) in NOTHING:
        return [], ["fearless"]
    score = re.match(r"\d+", text)
    if not score or int(score[0]) <= _HIGHEST_OTHER_MORALE:
        block.leave_out("morale that is no percentage", filter(None, [text]))
        return [], []
    if text.removesuffix("%") != score[0]:
        block.note(f"morale {quoted(text)} is read as {score[0]}")
    return [f"morale {score[0]}"], []


def translate(block: Mapping[str, str]) -> tuple[dict[str, str], list[str]]:
    """Fields for `build` from a block's text by label, and notes on what was left out."""
    lines = Block(block, _SPELLINGS)
    for label in ("name", "hit dice", "armour class"):
        lines.require(label)
    level, hit_points = lines.read("hit dice", read_hit_dice) or ("", 0)
    bonuses, traits = _morale(lines)
    if lines.line("thac0"):
        bonuses.append(f"thac0 {lines.read('thac0', _number)}")
    fields = {
        "name": lines.name(),
        "size": lines.read("size", _size),
        "hp": lines.read("hit points", _number) if lines.line("hit points") else str(hit_points),
        "ac": lines.read("armour class", _armour_class),
        "speed": lines.read("move", _speed),
        "level": level,
        "bonuses": ", ".join(bonuses),
        "attacks": read_attacks(lines),
        "traits": ", ".join([*traits, "tall"] if _is_tall(lines.line("size")) else traits),
        "languages": lines.line("languages"),
        "int": "0" if lines.line("intelligence").startswith("non") else "",
    }
    return {key: text for key, text in fields.items() if text}, lines.notes
