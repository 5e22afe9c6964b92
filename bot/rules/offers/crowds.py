"""Keeping the panel quick on a crowded map, where each rehearsal would look at hundreds of creatures."""

from functools import cached_property

from msgspec.structs import replace

from bot.engine.scene import Scene
from bot.model.creature import Creature
from bot.rules.offers.planning import Repertoire
from bot.rules.offers.plans import Plan

MOST_ON_STAGE = 40


class RoughRepertoire(Repertoire):
    """Rehearses with only the nearest creatures and the targets on the map.

    So it may offer a way that someone far off blocks. The rule itself still refuses that when it is picked.
    """

    @cached_property
    def far_off(self) -> dict[int, Creature]:
        if not self.actor.at or len(self.scene.fight.order) <= MOST_ON_STAGE:
            return {}
        carriers = {creature.carrier for creature in self.scene.fight}
        far = [creature for creature in self.everyone if creature.at][MOST_ON_STAGE:]
        return {c.id: replace(c, at=None) for c in far if not (c.carrier or c.id in carriers or c is self.actor)}

    def stage_for(self, plan: Plan) -> Scene:
        scene = self.scene_for(plan)
        if not self.far_off:
            return scene
        creatures = scene.fight.creatures | self.far_off | {target.id: scene[target.id] for target in plan.targets}
        return Scene(replace(scene.fight, creatures=creatures), scene.rules, user=scene.user)
