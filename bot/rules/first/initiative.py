"""Initiative by side, rolled anew each round."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from bot.engine.conditions import count_down
from bot.engine.ruleset import Initiative
from bot.engine.scene import Scene
from bot.engine.stages import State, stage
from bot.engine.turns import begin_round, begin_turn, end_turn
from bot.errors import Refusal
from bot.model.creature import PARTY, Creature
from bot.model.narration import strong
from bot.rules.first.dying import end_round
from bot.rules.first.surprise import end_segment, next_segment, roll_surprise

_IN_SURPRISE = {"(initiative)": 0}  # what waits for its turn during a segment of surprise


class BySide(Initiative):
    def roll(self, scene: Scene) -> None:
        if scene.fight.clock.round:
            raise Refusal("In 1e the sides roll again by themselves as each round begins. Use /init next.")
        begin_round(scene)
        _segment_or_initiative(scene)

    def surprise(self, scene: Scene, creatures: Sequence[Creature]) -> None:
        roll_surprise(scene, creatures)

    def pass_turn(self, scene: Scene) -> None:
        end_turn(scene, scene.fight.acting())
        scene.then(_advance, State())

    def set(self, scene: Scene, creature: Creature, value: int) -> None:
        clock = scene.fight.clock
        if creature.side not in clock.waiting:
            raise Refusal("In 1e initiative goes by side: /init set changes the roll of a side yet to act this round.")
        scene.change(clock=replace(clock, waiting=clock.waiting | {creature.side: value}))

    def arrange(self, scene: Scene) -> None:
        """The tracker stays as added. A side that is new to the fight rolls with the next round."""


def _sides(scene: Scene) -> list[str]:
    """Those with anyone alive, the party first."""
    living = [c for c in scene.fight if not c.has("dead")] or scene.fight
    return sorted(dict.fromkeys(creature.side for creature in living), key=lambda side: side != PARTY)


@stage("turn.advance sides", lapses=False)
def _advance(scene: Scene, _state: State) -> None:
    if scene.fight.clock.waiting == _IN_SURPRISE:
        end_segment(scene)
        _segment_or_initiative(scene)
        return
    living = _sides(scene)
    _pass_over(scene, scene.fight.clock.waiting.keys() - living)
    if waiting := {side: roll for side, roll in scene.fight.clock.waiting.items() if side in living}:
        _begin(scene, waiting)
    else:
        end_round(scene)
        end_segment(scene)  # surprise that the GM gave by hand
        begin_round(scene)
        _roll_for_sides(scene)


def _segment_or_initiative(scene: Scene) -> None:
    """The segments of surprise belong to the first round."""
    if sides := next_segment(scene):
        _take_turn(scene, sides, _IN_SURPRISE)
    else:
        _roll_for_sides(scene)


def _roll_for_sides(scene: Scene) -> None:
    _pass_over(scene, {creature.side for creature in scene.fight} - {*_sides(scene)})
    scene.step("Initiative")
    rolls, seen = {}, _seen_sides(scene)
    for side in sorted(_sides(scene), key=lambda side: side not in seen):
        face = scene.dice.face(6)
        rolls[side] = face.number
        line = f"{strong(side)}: d6 ({face})"
        (scene.say if side in seen or not seen else scene.whisper)(line)
    scene.step("")
    _begin(scene, rolls)


def _seen_sides(scene: Scene) -> set[str]:
    return {creature.side for creature in scene.fight if not (creature.hidden or creature.has("dead"))}


def _begin(scene: Scene, waiting: dict[str, int]) -> None:
    highest = max(waiting.values())
    sides = tuple(side for side, roll in waiting.items() if roll == highest)
    if len(_seen_sides(scene).intersection(sides)) > 1:
        scene.say("On a tie the blows land together: one that is felled still strikes, with force:True.")
    _take_turn(scene, sides, {side: roll for side, roll in waiting.items() if roll < highest})


def _take_turn(scene: Scene, sides: tuple[str, ...], later: dict[str, int]) -> None:
    """The turn of a side that is all hidden stops nothing."""
    seen = _seen_sides(scene)
    scene.change(clock=replace(scene.fight.clock, sides=sides, waiting=later))
    begin_turn(scene, scene.fight.acting())
    if seen and seen.isdisjoint(sides):
        scene.then(_pass_unseen, State())


@stage("turn.pass unseen", lapses=False)
def _pass_unseen(scene: Scene, state: State) -> None:
    end_turn(scene, scene.fight.acting())
    scene.then(_advance, state)


def _pass_over(scene: Scene, sides: Collection[str]) -> None:
    """A side that has died out gets no turn, but what is tied to its turn still counts down once a round."""
    if gone := {creature.id for creature in scene.fight if creature.side in sides}:
        count_down(scene, "start", gone)
        count_down(scene, "end", gone)
