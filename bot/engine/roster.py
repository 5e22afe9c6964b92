"""Creatures coming, changing and going."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from bot.engine.conditions import hand_over
from bot.engine.endings import end_conditions, lift
from bot.engine.naming import claim_names, names_when_revealed, seen_names
from bot.engine.placing import step_aside
from bot.engine.scene import Scene
from bot.engine.stages import State, stage
from bot.engine.ties import unseat_passengers
from bot.engine.turns import PASSING, announce_turn, pass_turn
from bot.errors import Refusal
from bot.model.creature import FOES, INSIDE, PARTY, Condition, Creature
from bot.model.encounter import Clock, Trail
from bot.model.export import require_room
from bot.model.names import index_names, unused_name
from bot.model.narration import Card, listing, secret
from bot.model.stats import MAX_CREATURES, Stats
from bot.spelling import clean_name, fold

MOST_NOTED = 5


def sheet_fields(stats: Stats, **changes: object) -> dict[str, Any]:
    return {name: getattr(stats, name) for name in Stats.__struct_fields__} | changes


def side_named(typed: str) -> str:
    side = clean_name(typed, "A side").lower()
    return {"foe": FOES, "the party": PARTY, "the foes": FOES}.get(side, side)


def add(scene: Scene, sheets: Sequence[Stats], **placement: Any) -> list[Creature]:  # noqa: ANN401 - Creature's own fields
    """Adds one creature a sheet, numbering names that are shared."""
    fight = scene.fight
    if (total := len(fight.order) + len(sheets)) > MAX_CREATURES:
        raise Refusal(f"An encounter holds {MAX_CREATURES} creatures at most, and this would make {total}.")
    placement.setdefault("side", PARTY if placement.get("player") else FOES)
    require_room(fight, sheets)
    taken = {*fight.ids_by_name} if placement.get("hidden") else seen_names(fight)
    times, added = Counter(fold(sheet.name) for sheet in sheets), []
    for number, sheet in enumerate(sheets, fight.setup.last_creature + 1):
        name = unused_name(taken, sheet.name, numbered=times[fold(sheet.name)] > 1)
        taken.add(fold(name))
        added.append(Creature(**sheet_fields(sheet, name=name), id=number, hp=sheet.max_hp, **placement))
        _require_visible_player(scene.put(added[-1]))
    scene.change(
        setup=replace(fight.setup, last_creature=fight.setup.last_creature + len(added)),
        order=(*fight.order, *(creature.id for creature in added)),
    )
    claim_names(scene, added)
    scene.rules.initiative.arrange(scene)
    scene.card.title = f"{listing([str(c) for c in added], most=2)} {'joins' if len(added) == 1 else 'join'} the fight"
    if fight.clock.creature and added[0].initiative is None:
        scene.note("Initiative is rolled when the turn next passes, or now if the GM uses /init roll.")
    return added


def restat(scene: Scene, creature: Creature, fields: Mapping[str, Any]) -> Creature:
    """Lays a saved character's stats over its creature. If the name is taken, it keeps the one that it has."""
    after = replace(creature, **fields)
    if after.name != creature.name and fold(after.name) in seen_names(scene.fight) - {fold(creature.name)}:
        after = replace(after, name=creature.name)
    if after != creature or creature.hp > creature.max_hp:
        _put_changed(scene, [after], None)
    return scene[creature.id]


def edit(scene: Scene, edited: Sequence[Creature], hp: int | None) -> list[Creature]:
    """`edited` are the creatures as they are to be. `hp` is what each now has, where that was given."""
    fight = scene.fight
    for after in edited:
        if fight.ids_by_name.get(fold(after.name), after.id) != after.id:
            raise Refusal(f'There is already a creature called "{after.name}". Choose another label.')
    require_room(fight, edited, leaving={after.id for after in edited})
    if revealed := {c.id for c in edited if scene[c.id].hidden and not c.hidden and c.name == scene[c.id].name}:
        names = names_when_revealed(fight, revealed)
        edited = [replace(after, name=names.get(after.id, after.name)) for after in edited]
    _note_new_maximums(scene, [after for after in edited if after.max_hp != scene[after.id].max_hp])
    _put_changed(scene, edited, hp)
    if any(after.hidden and fight.is_acting(after) for after in edited):
        scene.then(_pass_if_unseen, State())
    return [scene[after.id] for after in edited]


@stage("roster.hide", lapses=False)
def _pass_if_unseen(scene: Scene, _state: State) -> None:
    """The table never waits on a hidden creature, so hiding whoever is up passes the turn."""
    seen = [creature for creature in scene.fight if not (creature.hidden or creature.has("dead"))]
    if seen and not any(map(scene.fight.is_acting, seen)):
        scene.new_card(Card())
        pass_turn(scene)


def _note_new_maximums(scene: Scene, changed: Sequence[Creature]) -> None:
    for after in changed[:MOST_NOTED]:
        text = f"The maximum hit points of {after} go from {scene[after.id].max_hp} to {after.max_hp}."
        scene.note(scene.fight.number(after, text))
    if len(changed) > MOST_NOTED:
        scene.note(secret(f"The maximum changes for {len(changed) - MOST_NOTED} more."))


def _put_changed(scene: Scene, edited: Sequence[Creature], hp: int | None) -> None:
    renamed = {after.id: after for after in edited if after.name != scene[after.id].name}
    for after in edited:
        before = scene[after.id]
        # An earlier creature's edit may have unseated or moved this one.
        _require_visible_player(
            scene.put(replace(after, at=before.at, mount=before.mount, conditions=before.conditions))
        )
        if (now := min(after.max_hp, after.hp if hp is None else hp)) != after.hp:
            scene.rules.set_hit_points(scene, scene[after.id], now)
        if after.size != before.size:
            step_aside(scene, scene[after.id])
    if renamed:
        scene.change(ids_by_name={name: i for name, i in scene.fight.ids_by_name.items() if i not in renamed})
        claim_names(scene, [*renamed.values()])
    scene.rules.initiative.rearrange(scene)


def remove(scene: Scene, creature: Creature) -> None:
    scene.card.title = f"{creature} leaves the fight"
    for meal in [c for c in scene.fight.creatures.values() if c.conditions and c.inside == creature.id]:
        lift(scene, meal, *INSIDE)
    unseat_passengers(scene, creature)
    acting = scene.fight.acting()
    passes_turn = [c.id for c in acting] == [creature.id] and len(scene.fight.order) > 1
    end_conditions(scene, creature, [c for c in scene[creature.id].conditions if c.id or c.parent])
    if passes_turn:
        scene.new_card(Card(PASSING))
        # As one of the dead it is given no further turn, even if nobody else is left alive.
        scene.update(creature, conditions=(Condition("dead"),))
        scene.rules.initiative.pass_turn(scene)
    scene.then(_leave, State(actor=creature.id))
    if passes_turn:
        announce_turn(scene)


@stage("roster.leave", lapses=False)
def _leave(scene: Scene, state: State) -> None:
    creature = scene[state.actor]
    fight = scene.fight
    successor = fight.order[(fight.order.index(creature.id) + 1) % len(fight.order)]
    comrade = next((c.id for c in fight if fight.clock.sides and c.side == creature.side and c.id != creature.id), 0)
    hand_over(scene, creature, comrade or successor, same_turn=bool(comrade))
    del fight.creatures[creature.id]
    scene.touched.add(creature.id)
    scene.unindexed.add(creature.id)
    standing = {i: answers for i, answers in fight.setup.standing.items() if i != creature.id}
    scene.change(
        setup=replace(fight.setup, standing=standing),
        order=tuple(i for i in fight.order if i != creature.id),
        ids_by_name=index_names(fight.creatures.values()),
    )
    if fight.trail.creature == creature.id:
        scene.change(trail=Trail())
    if not fight.creatures:
        scene.change(clock=Clock(tick=fight.clock.tick))
    elif fight.clock.creature == creature.id:
        scene.change(clock=replace(fight.clock, creature=successor))


def _require_visible_player(creature: Creature) -> None:
    if creature.hidden and creature.player:
        raise Refusal("Only a GM's creature can be hidden. For a player's, use /condition add with invisible.")
