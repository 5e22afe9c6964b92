"""The dice of an amount, once the caster's level, the slot and the user's own figures are counted."""

import re
from collections.abc import Iterable

from bot.engine.ruleset import Harm, Part
from bot.engine.situation import Situation, holds, total
from bot.model.terms import Amount, Damage, Power

_CANTRIP_LEVELS = (5, 11, 17)
_TERM = re.compile(r"(\d*)(d\d+)|(\d+)")


def cantrip_steps(power: Power) -> int:
    return sum(power.level >= level for level in _CANTRIP_LEVELS)


def _times(dice: str, times: int) -> str:
    return _TERM.sub(lambda m: f"{int(m[1] or 1) * times}{m[2]}" if m[2] else str(int(m[3]) * times), dice)


def dice_of(amount: Amount | Damage, situation: Situation) -> str:
    dice, power = amount.dice, situation.power
    if amount.grows:
        dice = _times(dice, 1 + cantrip_steps(power))
    if amount.per_slot and (raises := power.raised // amount.every):
        dice = f"{dice}+{_times(amount.per_slot, raises)}"
    if added := total(amount.plus, situation):
        dice = str(added) if dice == "0" else f"{dice}{added:+}"
    return dice


def parts_of(damage: Iterable[Damage], situation: Situation, cause: str = "") -> list[Part]:
    return [Part(dice_of(each, situation), each.type, cause) for each in damage if holds(each.when, situation)]


def roll_parts(situation: Situation, parts: Iterable[Part]) -> list[Harm]:
    return [part.rolled(situation.scene.dice.roll(part.dice)) for part in parts]
