"""The chance of a plan, for a reader who may know it."""

from fractions import Fraction
from functools import cached_property

from bot.engine.features import index_watchers
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.rules.odds import as_seen, chance
from bot.rules.offers.planning import Repertoire
from bot.rules.offers.plans import Plan

EFFORT = 16  # for one panel, where an attack takes 1
MANOEUVRE = 4  # an opposed check has 400 outcomes, and a charge must find its way each time
CROWD = 100  # on a map with more creatures than this, there is time for a few attacks only


class Chances:
    """A player's are worked out without the hidden, and never against a creature whose numbers are secret."""

    def __init__(self, able: Repertoire) -> None:
        self._able, self._scene = able, able.scene
        self._left = MANOEUVRE - 1 if able.actor.at and len(able.scene.fight.order) > CROWD else EFFORT

    def of(self, plan: Plan) -> Fraction | None:
        scene = self._scene
        manoeuvre = scene.rules.manoeuvres[plan.offer.manoeuvre]
        is_known = scene.by_gm or not any(map(scene.fight.is_secret, (plan.actor, *plan.targets)))
        effort = 1 if plan.offer.kind == "attack" else MANOEUVRE
        if not (manoeuvre.has_odds and is_known and effort <= self._left):
            return None
        self._left -= effort
        stage = self._known.scene_for(plan)
        try:
            return chance(stage.fight, scene.rules, scene.user, manoeuvre, plan.attempt(scene))
        except Refusal:
            return None

    @cached_property
    def _known(self) -> Repertoire:
        scene = self._scene
        if scene.by_gm:
            return self._able
        seen = Scene(as_seen(scene.fight), scene.rules, user=scene.user)
        index_watchers(seen)
        return Repertoire(seen, self._able.actor)
