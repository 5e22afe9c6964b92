"""What happens as any turn begins and ends, whoever's it is."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from bot.engine import pools
from bot.engine.conditions import bullet, count_down
from bot.engine.questions import run_apart, still_waiting
from bot.engine.reminders import remind_of_what_is_ready
from bot.engine.scene import Scene
from bot.engine.stages import STAGES, Stage, State, stage
from bot.engine.triggers import fire
from bot.errors import Refusal
from bot.model.creature import PARTY, Creature
from bot.model.encounter import Encounter
from bot.model.narration import Card, listing, secret, strong

MOST_LISTED = 4  # of a larger side, only the hurt are listed
PASSING = "The turn passes"


class Turn(State, frozen=True):
    creatures: tuple[int, ...] = ()


def _present(scene: Scene, creatures: Iterable[int]) -> list[Creature]:
    return [*filter(None, map(scene.fight.creatures.get, creatures))]


def begin_round(scene: Scene) -> None:
    if scene.fight.clock.round:
        count_down(scene, "round")
    scene.change(clock=replace(scene.fight.clock, round=scene.fight.clock.round + 1, done=()))


def begin_turn(scene: Scene, creatures: Sequence[Creature]) -> None:
    tick = scene.fight.clock.tick + 1
    scene.change(clock=replace(scene.fight.clock, tick=tick))
    count_down(scene, "start", {creature.id for creature in creatures})
    for creature in _present(scene, (creature.id for creature in creatures)):
        if creature.has("dead"):
            continue
        creature = scene.update(creature, turn_began=tick, turn_before=creature.turn_began)
        if creature.hidden and not scene.is_apart:
            _unseen(scene, creature, partial(_start, scene, creature))
        else:
            _start(scene, creature)


def _start(scene: Scene, creature: Creature) -> None:
    if creature.spent:
        scene.then(_recharge, State(actor=creature.id))
    fire(scene, "turn start", creature)
    if creature.conditions or creature.hp <= 0:
        scene.then(_struggle, State(actor=creature.id))


@stage("turn.recharge", lapses=False)
def _recharge(scene: Scene, state: State) -> None:
    creature = scene[state.actor]
    for pool in pools.pools_of(scene, creature):
        if pool.refills == "recharge" and pool.name in creature.spent:
            face = scene.dice.face(6)
            if is_back := face.number >= pool.recharge:
                pools.refill(scene, creature, [pool.name])
            line = f"{creature}: d6 ({face}), and {pool.name} {'recharges' if is_back else 'does not recharge'}."
            scene.say(secret(line) if scene.fight.is_secret(creature) else line)


@stage("turn.struggle", lapses=False)
def _struggle(scene: Scene, state: State) -> None:
    if not scene[state.actor].has("dead"):
        scene.rules.on_turn(scene, scene[state.actor])


def end_turn(scene: Scene, creatures: Sequence[Creature]) -> None:
    for creature in creatures:
        if creature.hidden and not scene.is_apart:
            run_apart(scene, _private_card(creature), partial(_end, scene, creature))
        else:
            _end(scene, creature)
    scene.then(_expire, Turn(creatures=tuple(creature.id for creature in creatures)))


def _end(scene: Scene, creature: Creature) -> None:
    if not creature.has("dead"):
        fire(scene, "turn end", creature)


@stage("turn.expire", lapses=False)
def _expire(scene: Scene, turn: Turn) -> None:
    count_down(scene, "end", {*turn.creatures})


def _private_card(creature: Creature) -> Card:
    return Card(f"{creature} is hidden", audience="gm")


def _unseen(scene: Scene, creature: Creature, begin: Callable[[], None]) -> None:
    card = Card(f"Round {scene.fight.clock.round}: the turn of {creature} has come", audience="gm")
    card.notes.append("It is hidden, so play goes on. Act for it whenever you like, with the actor option.")
    run_apart(scene, card, begin)


def roll_initiative(scene: Scene) -> None:
    if not scene.fight.order:
        raise Refusal("There is nobody to roll for. Add creatures with /encounter add.")
    if scene.fight.clock.round:
        scene.card.title = "The newcomers take their places"
        if all(creature.hidden for creature in scene.fight if creature.initiative is None):
            scene.card.audience = "gm"
        scene.rules.initiative.roll(scene)
    else:
        scene.card.title = "The turns begin"
        for creature in [*scene.fight]:
            fire(scene, "rolls initiative", creature)
        scene.rules.initiative.roll(scene)
        announce_turn(scene)


def next_turn(scene: Scene, *, force: bool = False) -> None:
    fight = scene.fight
    if not fight.clock.round:
        raise Refusal("Turns have not begun. The GM starts them with /init roll.")
    if not scene.by_gm and not any(fight.player_of(creature) == scene.user for creature in fight.acting()):
        raise Refusal(f"It is not your turn: {whose_turn(fight)} is up.")
    waiting = [question for question in fight.questions if not fight.is_private(question)]
    if waiting and not force:
        raise Refusal(still_waiting(scene, waiting))
    if waiting:
        _drop_turn_in_progress(scene)
        scene.note("Forced by the GM while a question was open. It can still be answered, or cancelled.")
    pass_turn(scene)


def _drop_turn_in_progress(scene: Scene) -> None:
    """A question asked as the turn passed must not pass it again when it is answered."""
    questions = (
        replace(q, frames=tuple(frame for frame in q.frames if not frame.stage.startswith(("turn.", "play."))))
        for q in scene.fight.questions
    )
    scene.change(questions=tuple(questions))


def pass_turn(scene: Scene, then: tuple[Stage[Any], State] | None = None) -> None:
    """`then` runs in place of telling whose turn it is."""
    scene.card.title = scene.card.title or PASSING
    if scene.fight.setup.monsters == "auto":
        scene.then(STAGES["play.legends"], State())
    scene.then(_pass, State())
    if then:
        scene.then(*then)
    else:
        announce_turn(scene)


@stage("turn.pass", lapses=False)
def _pass(scene: Scene, _state: State) -> None:
    scene.rules.initiative.pass_turn(scene)


def whose_turn(fight: Encounter) -> str:
    seen = [creature for creature in fight.acting() if not creature.hidden]
    seen = [creature for creature in seen if not creature.has("dead")] or seen
    if fight.clock.sides:
        return listing([strong(side) for side in dict.fromkeys(creature.side for creature in seen)]) or "the GM"
    return str(seen[0]) if seen else "the GM"


def announce_turn(scene: Scene) -> None:
    """After whatever is scheduled. With monsters:auto, the turn of a GM's creature is played instead."""
    if scene.fight.setup.monsters == "auto":
        scene.then(STAGES["play.next"], STAGES["play.next"].state())
    else:
        scene.then(TELL_TURN, State())


@stage("turn.announce", lapses=False)
def _announce(scene: Scene, _state: State) -> None:
    fight, card = scene.fight, scene.card
    up = [creature for creature in fight.acting() if not (creature.has("dead") or creature.hidden)]
    if card.hurt:  # whoever is up is listed below
        card.hurt = [key for key in card.hurt if all(key != creature.id for creature in up)]
    scene.sum_up()
    card.title, card.begins_turn = f"Round {fight.clock.round}: {whose_turn(fight)} to act", True
    scene.step("")
    listed = up if len(up) <= MOST_LISTED else [c for c in up if c.hp < c.max_hp or c.conditions]
    for creature in listed:
        scene.say(f"{creature}{fight.where(creature)}: {fight.health_of(creature)}")
        for condition in creature.shown_conditions:
            scene.say(bullet(condition, scene.rules.words))
    if unhurt := len(up) - len(listed):
        scene.say(f"Unhurt: {'all' if not listed else 'the other'} {unhurt}.")
    remind_of_what_is_ready(scene)
    if beaten := who_is_beaten(fight):
        scene.say(f"No {beaten} is left standing. The GM can close the fight with /encounter end.")


TELL_TURN = _announce


def who_is_beaten(fight: Encounter) -> str:
    """As far as the table can see, or the hint's absence would give a hidden creature away."""
    if _are_all_down(c for c in fight if c.side != PARTY and not c.hidden):
        return "foe"
    return "member of the party" if _are_all_down(c for c in fight if c.side == PARTY and not c.hidden) else ""


def _are_all_down(creatures: Iterator[Creature]) -> bool:
    first = next(creatures, None)
    return first is not None and first.down and all(creature.down for creature in creatures)
