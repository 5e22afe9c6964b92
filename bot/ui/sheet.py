"""A creature's stat block, as a card."""

from difflib import get_close_matches

from bot.engine import pools
from bot.engine.conditions import bullet
from bot.engine.scene import Scene
from bot.model.creature import Creature
from bot.model.encounter import Encounter
from bot.model.narration import Card, Step, listing, secret, strong
from bot.model.stats import ABILITIES, Stats
from bot.model.vocabulary import Vocabulary
from bot.rules import RULESETS
from bot.rules.common.spellbook import spells
from bot.rules.common.spells.repertoire import book_of
from bot.rules.fifth.classes.build import build_of
from bot.rules.fifth.classes.casting import class_castings
from bot.rules.fifth.classes.tables import LINEAGES
from bot.rules.fifth.rest import hit_dice
from bot.sheets.describe import fields_of
from bot.sheets.wording import ability_lines
from bot.spelling import fold

MOST_UNKNOWN = 5
MOST_UNRUN = 20


def sheet_steps(stats: Stats, words: Vocabulary, *, in_full: bool = True) -> list[Step]:
    """In the syntax that /encounter edit takes. In full, it words each ability."""
    fields = fields_of(stats, words)
    level = f"{fields['class']}{stats.rules and f' ({stats.rules})'}" if stats.classes else f"level {fields['level']}"
    figures = f"{stats.size.capitalize()}, {stats.max_hp} HP, AC {stats.ac}, speed {stats.speed} ft, {level}"
    steps = [Step("", [figures, ", ".join(f"{key.capitalize()} {fields[key]}" for key in ABILITIES)])]
    if stats.challenge:
        steps[0].lines.append(
            f"{fields['type'].capitalize()}, challenge {fields['challenge']}, speed {fields['speed']}"
        )
    listed = ("attacks", "bonuses", "traits", "senses", "languages")
    steps += [Step(key.capitalize(), fields[key].split("; ")) for key in listed]
    if words.key in LINEAGES:
        steps += _class_steps(stats, words, in_full=in_full)
    steps.append(Step("Not run", _unrun_features(stats, words)))
    return [*steps, Step("Abilities", ability_lines(stats))] if in_full else steps


def _class_steps(stats: Stats, words: Vocabulary, *, in_full: bool) -> list[Step]:
    build = build_of(stats, words.key)
    trained = {
        key: ability for key, ability in (*words.saves.items(), *words.skills.items()) if key in build.proficient
    }
    totals = (
        f"{key} {stats.modifier(ability) + build.training(key, ability):+}"
        for key, ability in trained.items()
        if key not in stats.bonuses
    )
    castings = class_castings(stats, words.key)
    lines = [", ".join(totals), *dict.fromkeys(f"Spells: DC {one.dc}, {one.attack or 0:+} to hit" for one in castings)]
    if stats.classes:
        lines.append(", ".join(f"{pool.name}: {pool.size}" for pool in RULESETS[words.key].slots(stats)))
    lines.append(", ".join(f"{attack.name}: {attack.mastery}" for attack in stats.attacks if attack.mastery))
    lines.append(", ".join(dict.fromkeys(entry.feature.name for entry in build.entries)))
    lines += _unknown_spells(stats, words)
    notes = [f"{strong(f'{feature.name}.')} {feature.text}" for feature in build.features if feature.text and in_full]
    return [Step("Features", [*filter(None, lines)]), Step("Notes on them", notes)]


def _unrun_features(stats: Stats, words: Vocabulary) -> list[str]:
    if not stats.classes:
        return []
    table = RULESETS[words.key].unrun_features
    sources = [*((one.name, one.level) for one in stats.classes), *((tag, stats.level) for tag in stats.tags)]
    names = (name for source, level in sources for name, least in table.get(source, {}).items() if level >= least)
    listed = listing([*dict.fromkeys(names)], most=MOST_UNRUN)
    return [f"The table keeps track of {listed}."] if listed else []


def _unknown_spells(stats: Stats, words: Vocabulary) -> list[str]:
    """One may be of another book, or a slip of the keyboard."""
    if not stats.spells:
        return []  # without loading the table of spells
    book, own = spells(book_of(RULESETS[words.key], stats)), {fold(action.name) for action in stats.actions}
    unknown = [name for name in stats.spells if name not in book and name not in own]
    shown = [
        f'"{name}"' + "".join(f" (did you mean {near}?)" for near in get_close_matches(name, book, 1, 0.8))
        for name in unknown[:MOST_UNKNOWN]
    ]
    more = [f"{len(unknown) - len(shown)} more"] if len(unknown) > len(shown) else []
    return [f"⚠️ Left to the GM, since Fracas has no such spell: {listing([*shown, *more])}"] if unknown else []


def _as_seen(fight: Encounter, creature: Creature, steps: list[Step]) -> list[Step]:
    if fight.is_secret(creature):
        steps = [Step(step.title, [*map(secret, step.lines)]) for step in steps]
        steps[0].lines.append(secret("", f"{creature.size.capitalize()}. The numbers are the GM's secret."))
    return steps


def creature_steps(fight: Encounter, creature: Creature, words: Vocabulary, before: Stats | None = None) -> list[Step]:
    """With `before`, it also words the abilities that are new, so that a misreading can be seen."""
    steps = sheet_steps(creature, words, in_full=False)
    if before:
        known = set(ability_lines(before))
        steps.append(Step("Abilities, as read", [line for line in ability_lines(creature) if line not in known]))
    return _as_seen(fight, creature, steps)


def _uses_left(fight: Encounter, creature: Creature, words: Vocabulary) -> Step:
    scene = Scene(fight, RULESETS[words.key])
    counted = [pool for pool in pools.pools_of(scene, creature) if pool.refills != "any turn"]
    if creature.classes and words.key in LINEAGES:
        counted += hit_dice(scene, creature).values()
    left = (f"{p.name}: {pools.left(scene, creature, p)} of {pools.size_of(scene, creature, p)}" for p in counted)
    return Step("Left", [", ".join(left)] if counted else [])


def stat_block(fight: Encounter, creature: Creature, words: Vocabulary) -> Card:
    steps = _as_seen(fight, creature, [*sheet_steps(creature, words), _uses_left(fight, creature, words)])
    state = [f"{fight.health_of(creature)}{fight.where(creature)}, side: {creature.side}"]
    state += [bullet(condition, words) for condition in creature.conditions]
    return Card(str(creature), steps=[*steps, Step("Now", state)])
