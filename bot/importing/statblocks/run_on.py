"""A whole stat block on one line, as adventures print it and as some PDF readers copy it, cut into lines."""

import re
from collections.abc import Iterable, Iterator

from bot.importing.statblocks.layouts import ARMOR, HEALTH, Layout
from bot.importing.statblocks.markup import Line
from bot.importing.statblocks.titles import SIZE_AND_TYPE

_NAME_THEN_FIGURES = re.compile(
    r"(?i)(?P<name>[^.]{2,160}?)[ :,(-]{1,3}"
    r"(?=(?:armou?r class|ac):? \d.{0,80}?(?:hit points|hp):? \d.{0,60}?speed:? \d)"
)
_SECTION = r"(?:(?:Bonus|Legendary) Actions|(?<!Bonus )(?<!Legendary )Actions|Reactions|ACTIONS|REACTIONS)(?= [A-Z])"
_BREAK = re.compile(
    rf" ({_SECTION}) |(?<=[a-z]\.) (?=[A-Z])|(?<=XP\)) | (?=(?i:str:? (?:dex|\d))|Saving Throws|Skills|Senses"
    r"|(?:Damage|Condition) [RIV]|Languages|Challenge \d)"
)
_IN_AN_ADVENTURE = re.compile(
    r"(?:(?P<count>\d{1,3}) )?(?P<name>[^\W\d][^\d.:;()]{1,60}?)(?: \((?P<after>\d{1,3})\))?(?:: | \()"
)
_PIECE = re.compile(r"; |, (?=#AT |[A-Z]{1,5}0? |hp )")
_WEAPON_LAST = re.compile(
    r"(?P<roll>[+-][\d/+-]{1,20} (?:melee|ranged)(?: touch)?) \((?P<damage>[^,()]{1,60}), (?P<weapon>[^()]{1,60})\)"
)
_ABBREVIATIONS = {"D": "Damage", "SA": "Special Attacks", "SD": "Special Defenses", "AL": "Alignment"}
_LONGEST = 20_000


def _flattened(text: str) -> list[str]:
    if not (found := _NAME_THEN_FIGURES.match(text)):
        return []
    return [found["name"], *filter(None, _BREAK.split(text[found.end() :]))]


def _abbreviated(text: str, layout: Layout) -> list[str]:
    """As in "4 orcs: AC 6; HD 1; hp 5, 4, 4, 3; #AT 1; D 1-8"."""
    if not (title := _IN_AN_ADVENTURE.match(text)) or layout.labelled(text)[0]:
        return []
    rest = text[title.end() :].rstrip(".")
    pieces = _PIECE.split(rest.removesuffix(")") if title[0].endswith("(") else rest)
    labels = {layout.labelled(piece)[0] for piece in pieces}
    if not (labels & ARMOR and labels & HEALTH):
        return []
    count, sizes = title["count"] or title["after"], [piece for piece in pieces if SIZE_AND_TYPE.match(piece)]
    lines = [title["name"] + (f" x{count}" if count else ""), *sizes]
    return lines + [line for piece in pieces if piece not in sizes for line in _labelled(piece, layout)]


def _labelled(piece: str, layout: Layout) -> list[str]:
    """A piece that has no known label is given one, so that it is reported and joins no other."""
    if several := re.fullmatch(r"(hp \d+), ([\d, ]+)", piece):
        return [several[1], f"Other hit points: {several[2]}"]
    piece = _WEAPON_LAST.sub(r"\g<weapon> \g<roll> (\g<damage>)", piece)
    word, _, value = piece.partition(" ")
    for line in (piece, f"{_ABBREVIATIONS.get(word, word)}: {value}", f"Abilities: {piece}" if word == "Str" else ""):
        if layout.labelled(line)[0]:
            return [line]
    return [f"Also: {piece}"]


def cut_apart(lines: Iterable[Line], layout: Layout) -> Iterator[Line]:
    for line in lines:
        text = line.text if len(line.text) < _LONGEST else ""
        parts = _flattened(text) if layout.has_prose else _abbreviated(text, layout)
        yield from [Line(line.number, part) for part in parts] or [line]
