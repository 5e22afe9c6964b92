"""Procedures that decide whom a spell's steps fall on, or which of them run."""

from msgspec.structs import replace

from bot.engine.checks import Check
from bot.engine.conditions import inflict, with_id
from bot.engine.endings import end_and_tell
from bot.engine.nearness import near
from bot.engine.scene import Scene
from bot.engine.triggers import Run, run_steps
from bot.model.abilities import Call, Save
from bot.model.creature import Condition, Link
from bot.model.narration import strong
from bot.model.stats import SIZES
from bot.model.terms import Amount
from bot.rules.common.amounts import dice_of
from bot.rules.common.steps import living_targets, procedure


def rolled(scene: Scene, run: Run, call: Call) -> int:
    """The call's `dice`, with `more` for each higher slot level."""
    amount = Amount(str(call.given["dice"]), per_slot=str(call.given.get("more", "")))
    roll = scene.dice.roll(dice_of(amount, run.situation(scene)))
    if roll.on_dice:
        scene.tell(scene[run.actor], f"{strong(run.name)} rolls {strong(roll.total)}: {roll.text}")
    return roll.total


@procedure("weakest first")
def weakest_first(scene: Scene, run: Run, call: Call) -> None:
    """Roll {dice} (+{more} for each higher slot level), and spend that many hit points on the weakest targets first."""
    left, overcome = rolled(scene, run, call), []
    for target in sorted(living_targets(scene, run), key=lambda target: target.hp):
        if target.hp <= left:
            left -= target.hp
            overcome.append(target.id)
        else:
            scene.tell(target, f"{target} is too strong to be affected.")
    run_steps(scene, replace(run, steps=call.do, targets=tuple(overcome)))


@procedure("unless willing")
def unless_willing(scene: Scene, run: Run, call: Call) -> None:
    """An ally fails this save on purpose."""
    (save,), side = call.do, scene[run.actor].side
    assert isinstance(save, Save)
    willing = tuple(key for key in run.targets if scene[key].side == side)
    run_steps(scene, replace(run, steps=save.failed, targets=willing))
    run_steps(scene, replace(run, steps=call.do, targets=tuple(key for key in run.targets if key not in willing)))


@procedure("roll for")
def roll_for(scene: Scene, run: Run, call: Call) -> None:
    """Roll a d{die}. These results are in order, for rolls of up to {bands}."""
    bands, die = [int(most) for most in str(call.given["bands"]).split("|")], f"1d{call.given['die']}"
    for target in living_targets(scene, run):
        faces = [scene.dice.roll(die).total]
        if faces[0] == call.given.get("twice"):
            faces = [scene.dice.roll(f"1d{bands[-1]}").total for _ in range(2)]
        scene.tell(target, f"{strong(run.name)} rolls {' and '.join(map(str, faces))} for {target}.")
        for face in faces:
            band = sum(face > most for most in bands)
            run_steps(scene, replace(run, steps=call.do[band : band + 1], targets=(target.id,)))
        if faces[0] <= int(call.given.get("again to", 0)):
            run_steps(scene, replace(run, steps=(call,), targets=(target.id,)))


def link_to_own(scene: Scene, run: Run) -> Link | None:
    """The condition, or the zone, whose trigger or action this is."""
    if run.condition is None:
        return run.parent
    user = scene[run.actor]
    if (own := next((c for c in user.conditions if c.key == run.condition.key), None)) is None:
        return None
    marked = with_id(user, own)
    scene.update(user, conditions=tuple(marked if c is own else c for c in user.conditions))
    return Link(user.id, marked.id)


def count_of(scene: Scene, link: Link, name: str) -> int:
    return sum(c.level for c in scene[link.holder].conditions if (c.name, c.parent) == (name, link))


def count_up(scene: Scene, link: Link, name: str, by: int = 1) -> int:
    """The count is a condition of its own, so that the tracker shows it and it ends with the spell."""
    inflict(scene, scene[link.holder], Condition(name, level=by, parent=link, source=link.holder))
    return count_of(scene, link, name)


@procedure("keep count")
def keep_count(scene: Scene, run: Run, call: Call) -> None:
    """Count the {of}, and at {to}."""
    if (link := link_to_own(scene, run)) is None:
        return
    name, goal = str(call.given["of"]), int(call.given["to"])
    by = run.facts.damage if call.given.get("by") == "damage" else 1
    count = count_up(scene, link, name, by) if by else 0
    scene.tell(scene[link.holder], f"{run.name}: {count} of {goal} {name}.")
    if count >= goal > count - by:
        run_steps(scene, replace(run, steps=call.do))


@procedure("settle")
def settle(scene: Scene, run: Run, _call: Call) -> None:
    """It makes no more of these saves."""
    user = scene[run.actor]
    for own in (c for c in user.conditions if run.condition and c.key == run.condition.key):
        if effect := own.effect:
            quiet = replace(
                own, effect=replace(effect, triggers=tuple(t for t in effect.triggers if t.on != "turn end"))
            )
            scene.update(user, conditions=tuple(quiet if c is own else c for c in user.conditions))


@procedure("contest")
def contest(scene: Scene, run: Run, call: Call) -> None:
    """The spell's check is set against the target's {against}, and if the spell wins."""
    user, smaller = scene[run.actor], call.given.get("smaller")
    for target in living_targets(scene, run):
        mine = Check(user, run.name, int(call.given.get("bonus", run.power.modifier)))
        if smaller in SIZES and SIZES.index(target.size) <= SIZES.index(smaller):
            mine.lean(1, "smaller target", "")
        checks = (scene.rules.check(scene, target, key) for key in str(call.given["against"]).split("|"))
        theirs = max(checks, key=lambda check: check.modifier)
        wins = scene.test(lambda one, other: bool(one.total > other.total), mine, theirs)
        scene.conclude(target, "loses" if wins else "resists")
        run_steps(scene, replace(run, steps=call.do if wins else (), targets=(target.id,)))


@procedure("move mark")
def move_mark(scene: Scene, run: Run, call: Call) -> None:
    """Once whoever is {mark} has dropped to 0 hit points."""
    name = str(call.given["mark"])
    marks = [(c, mark) for c in scene.fight for mark in c.conditions if (mark.name, mark.source) == (name, run.actor)]
    if standing := [holder for holder, _ in marks if holder.hp > 0 and not run.force]:
        scene.say(f"{standing[0]} is still up, so the mark stays where it is.")
        return
    for holder, mark in marks:
        end_and_tell(scene, holder, [mark])
    run_steps(scene, replace(run, steps=call.do))


@procedure("those caught")
def those_caught(scene: Scene, run: Run, call: Call) -> None:
    """For anyone in the area as it appears."""
    run_steps(scene, replace(run, steps=call.do, targets=tuple(key for key in run.aimed if key != run.actor)))


@procedure("and beside")
def and_beside(scene: Scene, run: Run, call: Call) -> None:
    """For the target and each creature within 5 ft of it."""
    beside = (other.id for key in run.targets for other in near(scene, scene[key]))
    run_steps(scene, replace(run, steps=call.do, targets=(*run.targets, *beside)))
