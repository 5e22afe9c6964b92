"""A creature's stat block, as a card."""

from bot.engine.conditions import bullet
from bot.model.creature import Creature
from bot.model.encounter import Encounter
from bot.model.narration import Card, Step, secret
from bot.model.stats import ABILITIES, Stats
from bot.model.vocabulary import Vocabulary
from bot.sheets.describe import fields_of


def sheet_steps(stats: Stats, words: Vocabulary) -> list[Step]:
    """In the syntax that /encounter edit takes."""
    fields = fields_of(stats, words)
    figures = (
        f"{stats.size.capitalize()}, {stats.max_hp} HP, AC {stats.ac}, speed {stats.speed} ft, level {fields['level']}"
    )
    steps = [Step("", [figures, ", ".join(f"{key.capitalize()} {fields[key]}" for key in ABILITIES)])]
    return steps + [
        Step(key.capitalize(), fields[key].split("; ")) for key in ("attacks", "bonuses", "traits", "languages")
    ]


def creature_steps(fight: Encounter, creature: Creature, words: Vocabulary) -> list[Step]:
    steps = sheet_steps(creature, words)
    if fight.is_secret(creature):
        steps = [Step(step.title, [*map(secret, step.lines)]) for step in steps]
        steps[0].lines.append(secret("", f"{creature.size.capitalize()}. The numbers are the GM's secret."))
    return steps


def stat_block(fight: Encounter, creature: Creature, words: Vocabulary) -> Card:
    steps = creature_steps(fight, creature, words)
    state = [f"{fight.health_of(creature)}{fight.where(creature)}, side: {creature.side}"]
    state += [bullet(condition, words) for condition in creature.conditions]
    return Card(str(creature), steps=[*steps, Step("Now", state)])
