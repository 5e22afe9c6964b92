"""Changing shape or places, and splitting in two."""

from msgspec.structs import replace

from bot.engine import roster
from bot.engine.bestiary import monster
from bot.engine.nearness import near
from bot.engine.placing import place, step_aside
from bot.engine.scene import Scene
from bot.engine.situation import Situation, predicate
from bot.engine.triggers import Run
from bot.model.abilities import Call
from bot.model.battlemap import square
from bot.model.creature import Creature
from bot.model.narration import strong
from bot.model.stats import MAX_CREATURES, SIZES, Stats
from bot.rules.common.harm import report
from bot.rules.common.steps import procedure
from bot.rules.common.strike import Blow
from bot.rules.common.volley import Volley

_BODY = ("size", "ac", "speed", "speeds", "traits", "defences", "attacks", "routine", "features", "actions")
_GAITS = ("walk", "burrow", "climb", "fly", "swim")
_LEAST_TO_SPLIT = 10


def _reshape(scene: Scene, run: Run, form: str, changes: dict[str, object]) -> None:
    before = scene[run.actor]
    after = scene.update(before, **changes)
    if form:
        scene.tell(after, f"{after} changes shape: {strong(form)}.")
    if SIZES.index(after.size) > SIZES.index(before.size):
        step_aside(scene, after)
    scene.card.shows_map |= bool(after.at) and after.size != before.size


@procedure("change shape")
def change_shape(scene: Scene, run: Run, call: Call) -> None:
    """Takes that form's size and speeds."""
    given, changes = call.given, dict[str, object]()
    if given.get("size") in SIZES:
        changes["size"] = given["size"]
    if speeds := {gait: feet for gait in _GAITS if isinstance(feet := given.get(gait), int)}:
        best = max(speeds.get("walk", 0), speeds.get("fly", 0)) or max(speeds.values())
        traits = {*scene[run.actor].traits} - {"flying"} | ({"flying"} if "fly" in speeds else set())
        others = {gait: feet for gait, feet in speeds.items() if (gait, feet) != ("walk", best)}
        changes |= {"speed": best, "speeds": others, "traits": tuple(sorted(traits))}
    _reshape(scene, run, str(given.get("form", "")), changes)


@procedure("become")
def become(scene: Scene, run: Run, call: Call) -> None:
    """Takes the body of {name}, and keeps its hit points."""
    if form := monster(str(call.given.get("name")), "5e"):  # only that table lists a creature's forms apart
        _reshape(scene, run, form.name.rpartition(", ")[2], {name: getattr(form, name) for name in _BODY})


def _stand_in(scene: Scene, user: Creature) -> Creature | None:
    allies = (c for c in near(scene, user) if c.side == user.side and c.size in ("small", "medium"))
    return next((c for c in allies if not (c.down or c.hidden or c.carrier)), None)


@predicate("has a stand-in")
def _has_a_stand_in(now: Situation) -> bool:
    """A Small or Medium ally is beside it."""
    return not now.user.carrier and _stand_in(now.scene, now.user) is not None


@procedure("redirect")
def redirect(scene: Scene, run: Run, _call: Call) -> None:
    """Swaps places with that ally, who is attacked instead."""
    user = scene[run.actor]
    if (ally := _stand_in(scene, user)) and scene.pending(Blow):
        if user.at and ally.at:
            place(scene, {user.id: square(ally.at), ally.id: square(user.at)})
            scene.card.shows_map = True
        scene.amend(Blow, target=ally.id)
        if volley := scene.pending(Volley):
            scene.amend(Volley, struck=(*volley.struck[:-1], ally.id))
        scene.tell(user, f"{user} swaps places with {ally}, who is attacked instead.")


@predicate("can split")
def _can_split(now: Situation) -> bool:
    """It is Medium or larger, and has at least 10 hit points."""
    has_room = len(now.scene.fight.order) < MAX_CREATURES
    return has_room and now.user.hp >= _LEAST_TO_SPLIT and SIZES.index(now.user.size) >= SIZES.index("medium")


@procedure("split")
def split(scene: Scene, run: Run, _call: Call) -> None:
    """Becomes two, each one size smaller and with half of its hit points."""
    whole, title = scene[run.actor], scene.card.title
    half = max(1, whole.hp // 2)
    one = scene.update(whole, size=SIZES[max(0, SIZES.index(whole.size) - 1)], hp=half, max_hp=half)
    sheet = replace(Stats(**roster.sheet_fields(one)), name=whole.name.rstrip(" 0123456789") or whole.name)
    placement = {
        "side": one.side,
        "player": one.player,
        "hidden": one.hidden,
        "initiative": one.initiative,
        "at": one.at,
    }
    (other,) = roster.add(scene, [sheet], **placement)
    step_aside(scene, other)
    scene.card.title = title
    scene.tell(one, f"{one} splits in two, and {other} is the other half.")
    report(scene, one)
