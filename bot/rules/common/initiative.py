"""Initiative creature by creature, as in 5e and 3.5."""

from msgspec.structs import replace

from bot.engine.ruleset import Initiative
from bot.engine.scene import Scene
from bot.engine.turns import begin_round, begin_turn, end_turn
from bot.errors import Refusal
from bot.model.creature import Creature
from bot.model.narration import listing


class ByCreature(Initiative):
    def roll(self, scene: Scene) -> None:
        rolled = self._roll_missing(scene)
        if not scene.fight.clock.round:
            begin_round(scene)
            self.arrange(scene)
            scene.step("Order", listing([str(creature) for creature in scene.fight if not creature.hidden], "then", 20))
            scene.step("")
            self._advance(scene, 0)
        elif not rolled:
            raise Refusal("Everyone has an initiative already. Use /init next to go on, or /init set to change one.")

    def pass_turn(self, scene: Scene) -> None:
        self._roll_missing(scene)
        fight = scene.fight
        end_turn(scene, fight.acting())
        self._advance(scene, fight.order.index(fight.clock.creature) + 1)

    def set(self, scene: Scene, creature: Creature, value: int) -> None:
        scene.update(creature, initiative=value)
        self.arrange(scene)

    def arrange(self, scene: Scene) -> None:
        def rank(creature: Creature) -> tuple[bool, int, int, int]:
            bonus = creature.bonuses.get("initiative", creature.modifier("dex"))
            waits = creature.initiative is None
            return waits, -(creature.initiative or 0), 0 if waits else -bonus, creature.id

        if scene.fight.clock.round:
            order = tuple(creature.id for creature in sorted(scene.fight, key=rank))
            if order != scene.fight.order:
                scene.change(order=order)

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

    def _advance(self, scene: Scene, start: int) -> None:
        """Begins the turn of the first living creature from `start`. What is tied to a skipped turn still ends."""
        order = scene.fight.order
        for index in range(start, start + len(order)):
            if index == len(order):
                begin_round(scene)
            creature = scene[order[index % len(order)]]
            scene.change(clock=replace(scene.fight.clock, creature=creature.id))
            begin_turn(scene, [creature])
            if not scene[creature.id].has("dead"):
                return
            end_turn(scene, [creature])
