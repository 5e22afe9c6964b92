"""Keeping names unique without a hidden creature showing as a gap in a series."""

import re
from collections.abc import Collection, Sequence

from bot.engine.scene import Scene
from bot.model.creature import Creature
from bot.model.encounter import Encounter
from bot.model.names import index_names, unused_name
from bot.model.narration import Card, Step, strong
from bot.spelling import fold

_NUMBERED = re.compile(r"(.+) (\d{1,9})")


def series_of(name: str) -> tuple[str, int]:
    """Goblin 3 gives Goblin and 3. A name with no number gives itself and 0."""
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, 0)


def seen_names(fight: Encounter) -> set[str]:
    return {name for name, key in fight.ids_by_name.items() if not fight.creatures[key].hidden}


def claim_names(scene: Scene, creatures: Sequence[Creature]) -> None:
    """Indexes their names. A hidden creature that had one of them moves to the end of its series."""
    held, claimed = scene.fight.ids_by_name, index_names(creatures)
    names, lines = held | claimed, []
    for displaced in [scene[held[name]] for name in claimed if name in held]:
        name = unused_name(names, series_of(displaced.name)[0], numbered=True)
        names[fold(name)] = scene.update(displaced, name=name).id
        lines.append(f"The hidden {strong(displaced.name)} is now {strong(name)}.")
    scene.change(ids_by_name=names)
    if lines:
        scene.cards.append(Card("Renamed, so that the table sees no gap", steps=[Step("", lines)], audience="gm"))


def names_when_revealed(fight: Encounter, revealed: Collection[int]) -> dict[int, str]:
    """They take the lowest numbers that are still hidden, or their own would tell how many more there are."""
    hidden = sorted((c for c in fight.creatures.values() if c.hidden), key=lambda c: series_of(c.name)[1])
    series: dict[tuple[str, int], list[Creature]] = {}
    for creature in hidden:
        series.setdefault((fold(series_of(creature.name)[0]), creature.ac), []).append(creature)
    return {
        creature.id: lowest.name
        for members in series.values()
        for creature, lowest in zip((c for c in members if c.id in revealed), members, strict=False)
    }
