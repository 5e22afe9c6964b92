"""What auras do to a mover: some make the ground difficult, and some act on whoever enters."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.engine.barriers import closed_squares
from bot.engine.endings import end_conditions
from bot.engine.features import PASSIVE, features_of, has_trait, is_watched, own_features, watchers
from bot.engine.nearness import is_affected, is_in_aura, near
from bot.engine.placing import board_of
from bot.engine.scene import Scene
from bot.engine.situation import NO_FACTS, Held
from bot.engine.triggers import schedule
from bot.grid.areas import squares_in
from bot.grid.footing import FORMS
from bot.grid.geometry import Board
from bot.model.abilities import Aura
from bot.model.battlemap import Square, square
from bot.model.creature import Condition, Creature

DIFFICULT_GROUND = "difficult ground"
SWEEPS = "sweeps"  # an aura with this trait also acts on those whom its holder carries it over
EVERY_SQUARE = "every square"  # the trait of an aura that is entered anew with each step inside it
ENDS_OUTSIDE = "ends outside"  # the trait of what a zone does to a creature only while it is there


def board_for(scene: Scene, mover: Creature, *, shows_hidden: bool = False) -> Board:
    """The map as a mover plans on it. Only one who is hidden itself knows where the hidden stand."""
    board, slowing = board_of(scene), set[Square]()
    for holder in map(scene.__getitem__, watchers(scene, f"aura {PASSIVE}")):
        for feature, condition, *_ in own_features(scene, holder) if mover.hidden or not holder.hidden else ():
            if (aura := feature.aura) and DIFFICULT_GROUND in aura.feature.traits:
                at = square(condition.at) if condition and condition.at else None
                if is_affected(aura.aim, holder, mover) and (at or holder.id != mover.id):
                    slowing |= squares_in(board, aura.aim, holder, at)
    fight = replace(scene.fight, map=scene.fight.map.roughened(slowing)) if slowing else scene.fight
    if closed := closed_squares(scene, mover):
        fight = replace(fight, map=fight.map.walled(closed))
    return Board(fight, diagonals_alternate=board.diagonals_alternate, shows_hidden=shows_hidden or mover.hidden)


def form_of(scene: Scene, mover: Creature) -> list[str]:
    return [form for form in FORMS if has_trait(scene, scene.fight.body(mover), form)]


def any_to_enter(scene: Scene) -> bool:
    return bool(watchers(scene, "aura enters"))


def auras_over(scene: Scene, body: Creature, at: Square | None) -> dict[tuple[int, int, str], Held]:
    """Those that act on entry, by who is in each, its holder and its name.

    That is the creature, any that it carries, and any under an aura of theirs that sweeps. They are judged with the
    creature on that square, which may be one that it is only passing through.
    """
    if not any_to_enter(scene):
        return {}
    rests_at = scene[body.id].at
    aboard = [c for c in scene.fight if c.at == rests_at and scene.fight.body(c).id == body.id]
    passing = [scene.update(creature, at=at and str(at)) for creature in aboard]
    found = {(key, held.source, held.feature.name): held for mover in passing for key, held in _under(scene, mover)}
    for creature in aboard:
        scene.update(creature, at=rests_at)
    return found


def _under(scene: Scene, mover: Creature) -> Iterator[tuple[int, Held]]:
    yield from ((mover.id, held) for held in features_of(scene, mover, "enters") if held.is_aura)
    for aura in (held.feature.aura for held in own_features(scene, mover)):
        for other in near(scene, mover, aura.aim.size) if aura and SWEEPS in aura.feature.traits else ():
            over = (held for held in features_of(scene, other, "enters") if held.is_aura and held.source == mover.id)
            yield from ((other.id, held) for held in over if SWEEPS in held.feature.traits)


def enter(scene: Scene, body: Creature, before: dict[tuple[int, int, str], Held], at: Square | None) -> bool:
    """Sets off each aura on that square that was not over it before, the first time on a turn. Returns whether any."""
    entered: dict[tuple[int, str], Held] = {}
    for (key, holder, name), held in auras_over(scene, body, at).items():
        is_new = (key, holder, name) not in before and not scene.this_turn(scene[key], f"entered {name}")
        if is_new or EVERY_SQUARE in held.feature.traits:
            entered[key, name] = held
    for (key, name), held in entered.items():
        scene.record(scene[key], f"entered {name}")
        creature = scene[key]
        is_mover = scene.fight.body(creature).id == body.id
        how = (
            f"moves into {name}{f' at {at}' if at else ''}"
            if is_mover
            else f"is caught in {name}{scene.fight.where(creature)}"
        )
        scene.tell(creature if creature.hidden else scene[held.source], f"{creature} {how}.")
        schedule(scene, "enters", creature, held, 0, NO_FACTS)
    return bool(entered)


def slip_free(scene: Scene, creature: Creature) -> None:
    """For one that has been moved: a web no longer holds it once it is out of the web."""
    for condition in creature.conditions:
        if not (condition.effect and ENDS_OUTSIDE in condition.effect.traits):
            continue
        caster = scene.fight.creatures.get(condition.source, creature)
        zones = (held for held in own_features(scene, caster) if held.feature.name == condition.effect.name)
        if not any(f.aura and is_in_aura(scene, caster, zone, f.aura.aim, creature) for f, zone, *_ in zones):
            end_conditions(scene, creature, [condition])
            scene.aside(creature, f"{creature} is out of {condition.effect.name}, and no longer {condition}.")


def set_inside(scene: Scene, creature: Creature, holder: Creature, zone: Condition, *, is_inside: bool) -> None:
    """Off a map, a zone holds those who are named."""
    others = tuple(key for key in zone.within if key != creature.id)
    changed = replace(zone, within=(*others, creature.id) if is_inside else others)
    scene.update(holder, conditions=tuple(changed if c.key == zone.key else c for c in scene[holder.id].conditions))
    slip_free(scene, scene[creature.id])


def unmapped_zones(scene: Scene) -> list[tuple[Creature, Condition, Aura]]:
    """Each with its holder."""
    holders = (c for c in scene.fight if c.conditions and not c.at) if is_watched(scene) else ()
    kept = ((holder, c) for holder in holders for c in holder.conditions if not c.at)
    return [(holder, c, c.effect.aura) for holder, c in kept if c.effect and c.effect.aura]
