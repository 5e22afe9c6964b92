"""How hard a fight is for the party, by the experience of its foes."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from bot.model.creature import PARTY
from bot.model.encounter import Encounter
from bot.model.narration import plural

# For each character, by level: where a fight becomes easy, medium, hard and deadly.
_THRESHOLDS = (
    *((25, 50, 75, 100), (50, 100, 150, 200), (75, 150, 225, 400), (125, 250, 375, 500), (250, 500, 750, 1100)),
    *((300, 600, 900, 1400), (350, 750, 1100, 1700), (450, 900, 1400, 2100), (550, 1100, 1600, 2400)),
    *((600, 1200, 1900, 2800), (800, 1600, 2400, 3600), (1000, 2000, 3000, 4500), (1100, 2200, 3400, 5100)),
    *((1250, 2500, 3800, 5700), (1400, 2800, 4300, 6400), (1600, 3200, 4800, 7200), (2000, 3900, 5900, 8800)),
    *((2100, 4200, 6300, 9500), (2400, 4900, 7300, 10_900), (2800, 5700, 8500, 12_700)),
)
_MULTIPLIERS = (0.5, 1, 1.5, 2, 2.5, 3, 4, 5)
_CROWDS = (1, 2, 3, 7, 11, 15)  # the numbers of foes at which the multiplier rises
# In the 2024 rules: the most that a low, a moderate and a high difficulty can spend.
_BUDGETS = (
    *((50, 75, 100), (100, 150, 200), (150, 225, 400), (250, 375, 500), (500, 750, 1100), (600, 1000, 1400)),
    *((750, 1300, 1700), (1000, 1700, 2100), (1300, 2000, 2600), (1600, 2300, 3100), (1900, 2900, 4100)),
    *((2200, 3700, 4700), (2600, 4200, 5400), (2900, 4900, 6200), (3300, 5400, 7800), (3800, 6100, 9800)),
    *((4500, 7200, 11_700), (5000, 8700, 14_200), (5500, 10_700, 17_200), (6400, 13_200, 22_000)),
)


def _for_the_party(table: Sequence[Sequence[int]], levels: Sequence[int]) -> list[int]:
    rows = (table[min(max(level, 1), len(table)) - 1] for level in levels)
    return [sum(column) for column in zip(*rows, strict=True)]


def _by_thresholds(experience: int, foes: int, levels: Sequence[int]) -> tuple[str, str]:
    small_party = 1 if len(levels) < 3 else -1 if len(levels) > 5 else 0
    counted = int(experience * _MULTIPLIERS[bisect_right(_CROWDS, foes) + small_party])
    limits = _for_the_party(_THRESHOLDS, levels)
    verdict = ("Trivial", "Easy", "Medium", "Hard", "Deadly")[bisect_right(limits, counted)]
    scale = "easy from {:,}, medium {:,}, hard {:,}, deadly {:,}".format(*limits)
    return verdict, f"{experience:,} XP, which counts as {counted:,} ({scale})"


def _by_budget(experience: int, levels: Sequence[int]) -> tuple[str, str]:
    limits = _for_the_party(_BUDGETS, levels)
    verdict = ("Low", "Moderate", "High", "Beyond high")[bisect_left(limits, experience)]
    scale = "low up to {:,}, moderate {:,}, high {:,}".format(*limits)
    return f"{verdict} difficulty", f"{experience:,} XP ({scale})"


def difficulty(fight: Encounter) -> str:
    """A sentence for the GM alone, since it counts hidden foes. Empty if there is no party or no rated foe."""
    levels = [creature.level for creature in fight if creature.player and creature.side == PARTY]
    foes = [creature for creature in fight if creature.side != PARTY]
    rated = [foe.experience for foe in foes if foe.challenge]
    if not (levels and rated and fight.setup.rules.startswith("5e")):
        return ""
    is_revised = fight.setup.rules != "5e"
    verdict, figures = _by_budget(sum(rated), levels) if is_revised else _by_thresholds(sum(rated), len(rated), levels)
    unrated = f" It leaves out {plural(len(foes) - len(rated), 'foe')} with no challenge." if foes[len(rated) :] else ""
    return f"{verdict} for {plural(len(levels), 'character')}: {figures}.{unrated}"
