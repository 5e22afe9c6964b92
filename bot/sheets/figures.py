"""The fields that hold one figure: size, hit points, speed and level."""

import re

from bot.errors import Refusal
from bot.model.stats import Size
from bot.model.vocabulary import Vocabulary
from bot.sheets.text import FEET, entries, quoted, uses_thac0, whole, without_notes

_SHORT_SIZES = {"sm": "small", "md": "medium", "man-sized": "medium", "lg": "large", "grg": "gargantuan"}
_GAIT = r"walk|land|base|fly|swim|climb|burrow"
_PACE = re.compile(
    rf'(?:speed:? )?(?:({_GAIT})(?:ing|ming)?:? ?)?(\d+(?:\.0+)?)(")?{FEET}(?: ({_GAIT})(?:ing|ming)?)?'
    r"(?: hover)?\.?"
)


def read_size(text: str, words: Vocabulary) -> Size:
    typed = without_notes(text).rstrip(".")
    typed = _SHORT_SIZES.get(typed, typed)
    for size in words.sizes:
        if typed and size.startswith(typed):
            return size
    raise Refusal(f"{quoted(text)} is not a size in {words.key}. The sizes are {', '.join(words.sizes)}.")


def read_hit_points(text: str) -> int:
    """A number, or the average of Hit Dice such as 2d8+2."""
    typed = without_notes(text).removesuffix("hp").strip()
    if dice := re.fullmatch(r"(\d{1,4}) ?d ?(\d{1,4})(?: ?([+-]) ?(\d{1,6}))?", typed):
        average = int(dice[1]) * (int(dice[2]) + 1) // 2 + int(f"{dice[3]}{dice[4]}" if dice[3] else 0)
        typed = str(max(1, average))
    return whole(typed or text, "hp", 1)


def read_speed(text: str, words: Vocabulary) -> tuple[int, bool]:
    """The speed that a charge uses, and whether the creature flies."""
    paces: dict[str, int] = {}
    for entry in entries(without_notes(text)) or [text]:
        if entry == "hover":
            continue
        pace = _PACE.fullmatch(entry)
        if not pace or (pace[3] and not uses_thac0(words)):
            raise Refusal(f"{quoted(entry)} is not a speed. Give feet, such as 30, or 30 ft, fly 60 ft.")
        gait = pace[1] or pace[4] or "walk"
        feet = whole(pace[2], "speed", 0, 100_000) * (10 if pace[3] else 1)  # 1e counts tens of feet as inches
        paces.setdefault("walk" if gait in ("land", "base") else gait, feet)
    flying = paces.get("fly", 0)
    return max(paces.get("walk", 0), flying) or max(paces.values(), default=0), flying > 0


def read_level(text: str, words: Vocabulary) -> tuple[int, int]:
    """Whole levels or Hit Dice, and what is added to the dice."""
    if uses_thac0(words):
        if re.fullmatch(r"1/[2-8]|0?[.,]\d+", text):
            return 0, 0
        if dice := re.fullmatch(r"(\d{1,3}) ?([+-]) ?(\d{1,4})", text):
            return int(dice[1]), int(dice[2] + dice[3])
        if not text[0].isdigit() or re.search("[-+/a-z]", text):
            raise Refusal(f"level takes a number, or Hit Dice such as 1-1, 4+2 or 1/2, not {quoted(text)}.")
    return whole(text, "level", 0), 0
