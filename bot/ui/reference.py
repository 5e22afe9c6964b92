"""The entries that /lookup shows: bundled monsters and spells, features, basic actions and conditions."""

from collections.abc import Iterator
from functools import cache

from bot.engine.bestiary import listings
from bot.engine.ruleset import Ruleset
from bot.model.abilities import Action, Feature
from bot.model.narration import Card, Step, listing, strong
from bot.model.stats import Stats
from bot.rules.common.spellbook import spells
from bot.rules.fifth.classes.entries import GENERAL, feature_as_gained, features_named
from bot.rules.fifth.classes.tables import LINEAGES
from bot.sheets import bestiary
from bot.sheets.wording import action_text, feature_text, spell_lines
from bot.spelling import fold
from bot.ui.sheet import sheet_steps


def _class_features(rules: Ruleset) -> dict[str, tuple[str, str]]:
    return dict(features_named(rules.words.key)) if rules.words.key in LINEAGES else {}


@cache
def entry_names(rules: Ruleset) -> tuple[str, ...]:
    """Short names first, so that "fire" suggests Fireball before Delayed Blast Fireball."""
    names = [
        *(name.capitalize() for name in rules.words.conditions),
        *(spell.name for spell in spells(rules.words.key).values()),
        *bestiary.names(rules.words),
        *(title for _, title in _class_features(rules).values()),
        *(action.name for action in rules.basic_actions),
    ]
    return tuple(sorted({fold(name): name for name in names}.values(), key=len))


def monster_card(stats: Stats, rules: Ruleset) -> Card:
    return Card(stats.name, steps=sheet_steps(stats, rules.words))


def _text(ability: Feature | Action) -> str:
    return feature_text(ability) if isinstance(ability, Feature) else action_text(ability)


def ability_card(ability: Feature | Action, kind: str) -> Card:
    return Card(ability.name[0].upper() + ability.name[1:], steps=[Step("", [strong(kind), _text(ability)])])


def _of_monsters(key: str, rules: Ruleset) -> Iterator[Card]:
    """A trait or action of the bundled monsters, as the first that has it runs it."""
    mark = f'"name":"{key}"'.encode()
    owners = [one.name for one in listings(rules.words.key) if mark in bytes(one.sheet).lower()]
    if stats := owners and bestiary.find(owners[0], rules.words):
        abilities: list[Feature | Action] = [*stats.features, *stats.actions]
        for ability in (each for each in abilities if fold(each.name) == key):
            yield ability_card(ability, f"As the {owners[0]} has it. Monsters that do: {listing(owners)}.")


def bundled_cards(name: str, rules: Ruleset) -> list[Card]:
    """Everything of that name: Shield is a spell, and Invisible a condition, but Darkvision is two things."""
    key, words, cards = fold(name), rules.words, []
    if condition := words.conditions.get(key):
        cards.append(ability_card(condition, "A condition."))
    if spell := spells(words.key).get(key):
        cards.append(Card(spell.name, steps=[Step("", spell_lines(spell))]))
    if stats := bestiary.find(name, words):
        cards.append(monster_card(stats, rules))
    if place := _class_features(rules).get(key):
        level, feature = feature_as_gained(words.key, *place)
        gained = "A race's trait, or a feat." if place[0] == GENERAL else f"As a {place[0]} has it at level {level}."
        cards.append(ability_card(feature, gained))
    cards += [ability_card(each, "Anyone can /use this.") for each in rules.basic_actions if fold(each.name) == key]
    return cards or [*_of_monsters(key, rules)]
