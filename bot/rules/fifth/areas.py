"""Walking into and out of a spell's area when there is no map to show it."""

from msgspec.structs import replace

from bot.engine.barriers import ENTERING, LEAVING
from bot.engine.modifiers import speed_of
from bot.engine.nearness import follows_holder, is_in_aura
from bot.engine.scene import Scene
from bot.engine.situation import Situation, predicate
from bot.engine.triggers import Run, run_steps
from bot.model.abilities import Action, Call, Choose, Steps
from bot.model.creature import Condition, Creature
from bot.model.terms import FREE, SELF
from bot.rules.common.moving import zones
from bot.rules.common.steps import procedure

ENTER_AREA = Action("Enter area", (Call("cross edge", {"way": ENTERING}),), FREE, SELF, when=(f"may try:{ENTERING}",))
LEAVE_AREA = Action("Leave area", (Call("cross edge", {"way": LEAVING}),), FREE, SELF, when=(f"may try:{LEAVING}",))


def _open_to(scene: Scene, mover: Creature, way: str) -> dict[str, tuple[Creature, Condition]]:
    """By name, the zones that it could walk into, or out of. One that follows its holder is entered by melee."""
    found = {}
    for holder, zone, aura in () if mover.at else zones.unmapped_zones(scene):
        is_outside = not (follows_holder(aura.aim) or is_in_aura(scene, holder, zone, aura.aim, mover))
        is_on_that_side = mover.id in zone.within if way == LEAVING else is_outside and not holder.hidden
        if is_on_that_side and not any(way in modifier.to for modifier in aura.feature.modifiers):
            found[aura.feature.name] = holder, zone
    return found


@predicate("may try")
def _may_try(now: Situation, way: str) -> bool:
    """It can move, and off a map there is an area that it could be {}."""
    return bool(_open_to(now.scene, now.user, way) and speed_of(now.scene, now.user))


@procedure("cross edge")
def cross_edge(scene: Scene, run: Run, call: Call) -> None:
    """Off a map, it is counted as {way} a spell's area."""
    mover, way = scene[run.actor], str(call.given["way"])
    areas = _open_to(scene, mover, way)
    if "area" not in call.given and len(areas) > 1:
        options: dict[str, Steps] = {name: (Call(call.procedure, call.given | {"area": name}),) for name in areas}
        run_steps(scene, replace(run, steps=(Choose(options),)))
        return
    for name in (name for name in areas if call.given.get("area", name) == name):
        before = zones.auras_over(scene, mover, None)
        zones.set_inside(scene, mover, *areas[name], is_inside=way == ENTERING)
        if not zones.enter(scene, mover, before, None):
            scene.tell(mover, f"{mover} moves {'into' if way == ENTERING else 'out of'} {name}.")
