"""What an import understood, set out so that a misreading can be seen."""

from collections.abc import Sequence

from bot.importing.results import Imported
from bot.model.narration import Step, strong
from bot.model.stats import Stats
from bot.model.vocabulary import Vocabulary
from bot.sheets.describe import attack_text, defence_text, routine_text
from bot.sheets.wording import ability_lines
from bot.ui.sheet import sheet_steps


def _summary(stats: Stats) -> str:
    parts = [f"{stats.size}, {stats.max_hp} HP, AC {stats.ac}", *map(attack_text, stats.attacks)]
    if stats.routine:
        parts.append(f"multiattack: {routine_text(stats)}")
    if stats.defences:
        parts.append(", ".join(map(defence_text, stats.defences)))
    return f"{strong(stats.name)}: {'; '.join(parts)}"


def import_steps(sheets: Sequence[Stats], imported: Imported, words: Vocabulary) -> list[Step]:
    """One creature is shown whole, and several a line each."""
    left_out = Step("Left out, or assumed", imported.left_out or ["Nothing."])
    if len(sheets) > 1:
        return [left_out, Step("Read", [*map(_summary, sheets)])]
    figures, *others = sheet_steps(sheets[0], words)
    first = Step("Read", [strong(sheets[0].name), *figures.lines])
    return [first, *others, left_out, Step("Abilities", ability_lines(sheets[0]))]
