"""The Hit Dice line of 1e: `4+1`, `1-1`, `12 (+1d6 hp)`, `1d4 hp`, `3 to 8`."""

import re

from bot.importing.statblocks.notation_35_and_1e import Block, expect
from bot.sheets.text import quoted

_AMOUNT = r"\d{1,4}d\d{1,4}(?:[+-]\d{1,4})?|\d{1,4}(?:-\d{1,4})?"
_HALVES_A_DIE = 9  # a Hit Die averages 4.5, so averages are counted in halves


def _halves(amount: str) -> int:
    """Twice the average of 3, 1-4 or 1d4+1."""
    if "d" not in amount:
        low, _, high = amount.partition("-")
        return int(low) + int(high or low)
    count, sides, *bonus = map(int, re.findall(r"[+-]?\d+", amount))
    return count * (sides + 1) + 2 * sum(bonus)


def _from_hit_points(amount: str) -> tuple[str, int]:
    if dice := re.fullmatch(r"(\d+)d8([+-]\d+)?", amount):
        level = dice[1] + (dice[2] or "")
    elif _halves(amount) <= _HALVES_A_DIE:
        level = "1/2"
    else:  # as OSRIC has it for golems: hit points over 4.5, rounded up
        level = str(-(-_halves(amount) // _HALVES_A_DIE))
    return level, max(1, _halves(amount) // 2)


def read_hit_dice(text: str, block: Block) -> tuple[str, int]:
    """The level in the typed syntax, and the average hit points, rounded down."""
    plain = re.sub(r"hit points?", "hp", re.sub(r"hit dice|hit die|hd", "", text))
    plain = re.sub(r"\((\+[^()]*)\)", r"\1", plain.replace(" to ", "-").replace(" ", ""))
    if points := re.fullmatch(rf"({_AMOUNT})hp|(\d{{1,4}}d\d{{1,4}}(?:[+-]\d{{1,4}})?)", plain):
        return _from_hit_points(points[1] or points[2])
    if fraction := re.fullmatch("1/([2-8])", plain):
        return plain, max(1, _HALVES_A_DIE // (2 * int(fraction[1])))
    dice = expect(
        rf"^([1-9]\d{{0,2}})(?:\+({_AMOUNT})(?:hp)?|(-1(?!\d)))?(?![\dd/.])", plain, "4+1, 1-1, 1/2 or 1d4 hp"
    )
    if dice.end() < len(plain):
        block.note(f"Hit Dice {quoted(text)} are read as {dice[0]}")
    extra = _halves(dice[2]) if dice[2] else -2 if dice[3] else 0
    level = dice[1] + (f"{extra // 2:+}" if extra // 2 else "")
    return level, max(1, (int(dice[1]) * _HALVES_A_DIE + extra) // 2)
