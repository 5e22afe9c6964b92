"""Initiative creature by creature, as in 5e and 3.5."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.conditions import inflict
from bot.engine.ruleset import Initiative
from bot.engine.scene import Scene
from bot.engine.stages import State, stage
from bot.engine.turns import begin_round, begin_turn, end_turn
from bot.errors import Refusal
from bot.model.creature import Creature
from bot.model.encounter import Encounter
from bot.model.narration import listing


class Passing(State, frozen=True):
    skipped: int = 0  # turns of the dead and the hidden so far


class ByCreature(Initiative):
    def surprise(self, scene: Scene, creatures: Sequence[Creature]) -> None:
        for creature in creatures:
            scene.tell(creature, inflict(scene, creature, "surprised"))

    def roll(self, scene: Scene) -> None:
        rolled = self._roll_missing(scene)
        if not scene.fight.clock.round:
            begin_round(scene)
            self.arrange(scene)
            scene.step("Order", listing([str(creature) for creature in scene.fight if not creature.hidden], "then", 20))
            scene.step("")
            scene.change(clock=replace(scene.fight.clock, next=scene.fight.order[0]))
            scene.then(_advance, Passing())
        elif not rolled:
            raise Refusal("Everyone has an initiative already. Use /init next to go on, or /init set to change one.")

    def pass_turn(self, scene: Scene) -> None:
        self._roll_missing(scene)
        end_turn(scene, scene.fight.acting())
        scene.then(_advance, Passing())

    def set(self, scene: Scene, creature: Creature, value: int) -> None:
        """It goes ahead of any that it ties with."""
        first = max(each.precedence for each in scene.fight)
        scene.update(creature, initiative=value, precedence=first + 1)
        self.rearrange(scene)

    def arrange(self, scene: Scene) -> None:
        def rank(creature: Creature) -> tuple[bool, int, int, int, int]:
            bonus = creature.bonuses.get("initiative", creature.modifier("dex"))
            waits = creature.initiative is None
            return waits, -(creature.initiative or 0), -creature.precedence, 0 if waits else -bonus, creature.id

        if (
            scene.fight.clock.round
            and (order := tuple(c.id for c in sorted(scene.fight, key=rank))) != scene.fight.order
        ):
            scene.change(order=order)

    def rearrange(self, scene: Scene) -> None:
        before = scene.fight
        self.arrange(scene)
        if before.clock.creature and scene.fight.order != before.order:
            _keep_turns_fair(scene, before)

    def _roll_missing(self, scene: Scene) -> bool:
        # Once the fight is on they stand last, so one look tells whether there are any.
        if scene.fight.clock.round and scene[scene.fight.order[-1]].initiative is not None:
            return False
        missing = [creature for creature in scene.fight if creature.initiative is None]
        scene.step("Initiative")
        for creature in missing:
            scene.update(creature, initiative=scene.roll(scene.rules.check(scene, creature, "initiative")).total)
        self.arrange(scene)
        scene.step("")
        return bool(missing)


def _keep_turns_fair(scene: Scene, before: Encounter) -> None:
    """After the order changes, whoever has had this round's turn does not get another, and nobody is passed over."""
    clock, order, due = before.clock, scene.fight.order, _due(before)
    had_turn = {*before.order[:due], *clock.done, clock.creature}
    waiting = (index for index, key in enumerate(order) if key not in had_turn and scene[key].initiative is not None)
    start = next(waiting, len(order))
    done = tuple(key for key in order[start:] if key in had_turn)
    following = order[start] if start < len(order) else 0
    scene.change(clock=replace(clock, next=None if start == order.index(clock.creature) + 1 else following, done=done))


def _due(fight: Encounter) -> int:
    """Where in the order the next turn is. Past the end is the next round."""
    clock = fight.clock
    if clock.next in fight.creatures:
        return fight.order.index(clock.next or 0)
    if clock.next == 0 or clock.creature not in fight.creatures:
        return len(fight.order)
    return fight.order.index(clock.creature) + 1


@stage("turn.advance", lapses=False)
def _advance(scene: Scene, passing: Passing) -> None:
    order, index = scene.fight.order, _due(scene.fight)
    while index < len(order) and order[index] in scene.fight.clock.done:
        index += 1
    if index == len(order):
        begin_round(scene)
        index = 0
    scene.change(clock=replace(scene.fight.clock, creature=order[index], next=None))
    begin_turn(scene, [scene[order[index]]])
    scene.then(_settle, passing)


@stage("turn.settle", lapses=False)
def _settle(scene: Scene, passing: Passing) -> None:
    """The turn of the dead or the hidden stops nothing, but what is tied to it still ends."""
    acting = scene.fight.acting()
    if all(c.hidden or c.has("dead") for c in acting) and passing.skipped < len(scene.fight.order) - 1:
        end_turn(scene, acting)
        scene.then(_advance, Passing(skipped=passing.skipped + 1))
