"""Extra moves, checks and blows, and the odd things that a trait can depend on."""

from msgspec.structs import replace

from bot.engine.modifiers import speed_of
from bot.engine.nearness import near
from bot.engine.placing import ground_under
from bot.engine.scene import Scene
from bot.engine.sight import can_see
from bot.engine.situation import Facts, Situation, predicate
from bot.engine.triggers import Run, run_steps
from bot.model.abilities import Call, Share
from bot.model.narration import plural, strong
from bot.rules.common.moving import budget
from bot.rules.common.saving import Saving, roll_save
from bot.rules.common.steps import living_targets, procedure
from bot.rules.common.volley import Volley

_MOST_REPEATS = 25


@procedure("extra move")
def extra_move(scene: Scene, run: Run, call: Call) -> None:
    """Can move {distance}."""
    user, distance = scene[run.actor], str(call.given.get("distance", "its speed"))
    speed = speed_of(scene, user)
    feet = int(distance.split()[0]) if distance[0].isdecimal() else speed // 2 if "half" in distance else speed
    feet = feet if speed else 0
    unspent = 0 if scene.fight.is_acting(user) else budget.feet_left(scene, user)  # what its own turn left over is gone
    budget.use(scene, user, budget.SPENT, unspent - feet)
    if "provoking" in distance:
        budget.use(scene, user, budget.DISENGAGE)
    safely = ", without provoking" if "provoking" in distance else ""
    scene.tell(user, f"{user} can move {scene.fight.number(user, f'{feet} ft', 'now')}{safely}.")


@procedure("try")
def try_a_check(scene: Scene, run: Run, call: Call) -> None:
    """Makes a {skill} check."""
    user, skill, dc = scene[run.actor], str(call.given.get("skill")), call.given.get("dc")
    if isinstance(dc, int):
        roll_save(scene, Saving(actor=user.id, ability=skill, dc=dc, run=run, passed=call.do))
    else:
        scene.roll(scene.rules.check(scene, user, skill, None, Facts()))


@procedure("contest of strength")
def contest_of_strength(scene: Scene, run: Run, call: Call) -> None:
    """If it beats the target in a contest of Strength."""
    user = scene[run.actor]
    for target in living_targets(scene, run):
        checks = (
            scene.rules.check(scene, one, "str", other, Facts()) for one, other in ((user, target), (target, user))
        )
        if scene.test(lambda mine, theirs: mine.total > theirs.total, *checks):
            run_steps(scene, replace(run, steps=call.do, targets=(target.id,)))


@procedure("repeat")
def repeat(scene: Scene, run: Run, call: Call) -> None:
    """Does this {dice} times."""
    times = max(0, min(_MOST_REPEATS, scene.dice.roll(str(call.given.get("dice", 1))).total))
    scene.say(f"{strong(run.name)}: {plural(times, 'time')}.")
    run_steps(scene, replace(run, steps=(Share(call.do, times),)))


@procedure("second hit")
def second_hit(scene: Scene, run: Run, call: Call) -> None:
    """On its second such hit on one target in a turn."""
    user = scene[run.actor]
    for target in living_targets(scene, run):
        key = f"hit {target.id} with {call.given.get('name')}"
        scene.record(user, key)
        volley = scene.pending(Volley)  # free play has no turns, so one multiattack counts as one
        in_volley = volley.hits if volley and {*volley.struck} == {target.id} else 0
        if (scene.since_its_turn(user, key) if scene.fight.clock.round else in_volley) == 2:
            run_steps(scene, replace(run, steps=call.do, targets=(target.id,)))


@procedure("note use")
def note_use(scene: Scene, run: Run, call: Call) -> None:
    """Once a round."""
    scene.record(scene[run.actor], str(call.given.get("name")))


@predicate("unused this round")
def _unused_this_round(now: Situation, name: str) -> bool:
    """It has not used {} since its last turn."""
    return not now.scene.since_its_turn(now.user, name)


@predicate("chance")
def _chance(now: Situation, odds: str) -> bool:
    """A roll of the die comes up, with a chance of {}."""
    faces, _, sides = odds.partition(" of ")
    if not (faces.isdecimal() and sides.isdecimal() and 1 < int(sides) <= 100):
        return False
    face = now.scene.dice.face(int(sides))
    now.scene.tell(now.user, f"{now.user}: d{sides} ({face}), where {int(sides) - int(faces) + 1} or more counts.")
    return face.number > int(sides) - int(faces)


@predicate("running out")
def _running_out(now: Situation, name: str) -> bool:
    """This is its last turn of being {}."""
    return any(c.name == name and c.source == now.source and c.ends and not c.ends.starts for c in now.user.conditions)


@predicate("sees source")
def _sees_source(now: Situation) -> bool:
    """It can see whoever caused this."""
    return not now.target.has("dead") and can_see(now.scene, now.user, now.target)


@predicate("ally within")
def _ally_within(now: Situation, feet: int) -> bool:
    """It can see an ally within {} ft."""
    scene, user = now.scene, now.user
    others = near(scene, user, feet) if user.at else scene.fight.creatures.values()
    allies = (c for c in others if c.side == user.side and c.id != user.id and not (c.hidden or c.has("dead")))
    return any(can_see(scene, user, ally) for ally in allies)


@predicate("just bloodied")
def _just_bloodied(now: Situation) -> bool:
    """The damage has brought it to half of its hit points."""
    return now.user.hp * 2 <= now.user.max_hp < (now.user.hp + now.facts.damage) * 2


@predicate("within reach")
def _within_reach(now: Situation) -> bool:
    """The target is within its reach."""
    return not ground_under(now.scene, now.user, now.target).out_of_reach(now.user, now.target, now.user.reach)


@predicate("below half")
def _below_half(now: Situation) -> bool:
    """It has less than half of its hit points."""
    return now.user.hp * 2 < now.user.max_hp


@predicate("target rides it")
def _target_rides_it(now: Situation) -> bool:
    """The target is riding it."""
    return now.target.mount == now.user.id


@predicate("follows a hit")
def _follows_a_hit(now: Situation) -> bool:
    """It is made alone, or after its multiattack has hit the target."""
    return "no hit yet" not in now.facts.tags


@predicate("fresh target")
def _fresh_target(now: Situation) -> bool:
    """It is the first attack of a multiattack on that target."""
    return "same target" not in now.facts.tags


@predicate("target has hp")
def _target_has_hp(now: Situation) -> bool:
    """The target still has hit points."""
    return now.target.hp > 0
