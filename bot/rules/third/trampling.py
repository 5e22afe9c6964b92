"""A monster's trample. The feat of that name, which follows an overrun, is in trample.py."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.features import incapacity
from bot.engine.modifiers import speed_of
from bot.engine.scene import Scene
from bot.engine.situation import Situation, predicate
from bot.engine.stages import stage
from bot.engine.triggers import Run, run_steps
from bot.grid.footing import Footing
from bot.grid.lines import cells, line
from bot.model.abilities import Call, Hurt, Save
from bot.model.battlemap import FEET, MAX_SIDE, Square
from bot.model.creature import Creature
from bot.rules.common.moving import budget
from bot.rules.common.moving.chances import OFFERS, Chance, provoked_by
from bot.rules.common.moving.walk import Moving, Walk, after_walk, names, set_out
from bot.rules.common.moving.zones import board_for
from bot.rules.common.steps import living_targets, procedure
from bot.rules.common.weapons import can_strike
from bot.rules.third.opportunity import OPPORTUNITY
from bot.rules.third.provoking import swing_at

_UNDERFOOT = "3.5.trample"


class Trampling(Moving, frozen=True, kw_only=True):
    run: Run  # what each victim suffers
    ahead: tuple[int, ...] = ()  # named, and not yet reached
    met: tuple[int, ...] = ()  # trampled, or given their attack of opportunity
    trampled: tuple[int, ...] = ()
    feet: int = 0  # that it has left


@predicate("has its whole move")
def _has_its_whole_move(now: Situation) -> bool:
    """It is free to run, and has not moved this turn."""
    scene, user = now.scene, now.user
    has_moved = budget.used(scene, user, budget.MOVED) or budget.used(scene, user, budget.SPENT)
    return bool(speed_of(scene, user)) and not (has_moved or user.has("prone"))


@procedure("trample over")
def _trample(scene: Scene, run: Run, call: Call) -> None:
    """Runs over smaller foes. Each may strike at it at -4, and then gets no save."""
    user, named = scene[run.actor], tuple(dict.fromkeys(victim.id for victim in living_targets(scene, run)))
    if not named:
        return
    if not user.at:
        named = tuple(key for key in scene.fight.order if key in named)
    speed = speed_of(scene, user)
    budget.use(scene, user, budget.SPENT, speed)  # a trample takes the whole turn
    budget.use(scene, user, budget.MOVED)
    suffering = replace(run, steps=call.do)
    scene.then(_next_leg, Trampling(actor=user.id, force=run.force, run=suffering, ahead=named, feet=2 * speed))


@after_walk("3.5.trample.leg")
def _next_leg(scene: Scene, trampling: Trampling) -> None:
    user = scene[trampling.actor]
    ahead = [scene[key] for key in trampling.ahead if key in scene.fight.creatures and key not in trampling.trampled]
    if not ahead:
        if user.at:
            scene.tell(user, f"{user} comes to a stop{scene.fight.where(user)}.")
        return
    victim, trampling = ahead[0], replace(trampling, ahead=tuple(each.id for each in ahead[1:]))
    walk = Walk(chances=(Chance(victim.id, _UNDERFOOT),))
    if user.at and victim.at:
        walk, trampling = _leg(scene, trampling, victim)
        if all(chance.foe != victim.id for chance in walk.chances):
            scene.tell(victim, f"{user} cannot get as far as {victim}.")
    trampled = (chance.foe for chance in walk.chances if chance.reaction == _UNDERFOOT)
    met = (*trampling.met, *(chance.foe for chance in walk.chances))
    set_out(scene, replace(trampling, met=met, trampled=(*trampling.trampled, *trampled)), walk, then=_next_leg)


def _leg(scene: Scene, trampling: Trampling, victim: Creature) -> tuple[Walk, Trampling]:
    """Over one victim, and every smaller foe in that line. With no room beyond, it ends on the last free square."""
    user, body = scene[trampling.actor], scene.fight.body
    board = board_for(scene, user, shows_hidden=victim.hidden)
    named = {victim.id, *trampling.ahead}
    smaller = (c for c in scene.fight if c.at and c.side != user.side and user.sizes_above(c) > 0 and not c.has("dead"))
    unnamed = [c for c in smaller if not (c.id in named or c.hidden or c.carrier)]
    prey = [*(scene[key] for key in scene.fight.order if key in named and scene[key].at), *unnamed]
    crosses = tuple(body(each).id for each in prey)
    footing = Footing(board, scene.rules, user, crosses)
    way = _over(footing, victim, trampling.feet)
    last = max(step for step, at in enumerate(way) if not step or footing.may_stop(at))
    reached = {cell: step for step, at in reversed([*enumerate(way)]) for cell in cells(at, footing.width)}
    chances = []
    for each in (each for each in prey if each.id not in trampling.trampled):
        steps = [reached.get(cell) for cell in cells(*board.space(each))]
        if None not in steps:  # it must be wholly covered
            chances.append(Chance(each.id, _UNDERFOOT, min(last, max(0, min(step or 0 for step in steps) - 1))))
    spared = {*trampling.met, *named, *(chance.foe for chance in chances)}
    chances += (c for c in provoked_by(scene, user, way[: last + 1], OPPORTUNITY.key) if c.foe not in spared)
    walk = Walk(squares=names(way[: last + 1]), chances=tuple(chances), crosses=crosses, credit=trampling.feet)
    return walk, replace(trampling, feet=trampling.feet - budget.in_feet(scene, user, footing.halves(way)))


def _over(footing: Footing, victim: Creature, feet: int) -> list[Square]:
    """Straight to where it covers the victim and on to the first free square, as far as it can go."""
    start, (there, width) = footing.start, footing.board.space(victim)
    onto = Square(*(min(max(own, far + width - footing.width), far) for own, far in zip(start, there, strict=True)))
    way = [start]
    for at in line(start, onto, MAX_SIDE) if onto != start else ():
        is_too_far = footing.halves([*way, at]) // 2 * FEET > feet
        if is_too_far or footing.tread(at).is_barred or not footing.clears_walls(way[-1], at):
            break
        way.append(at)
        if onto in way and footing.may_stop(at):
            break
    return way


def _offer(scene: Scene, user: Creature, chance: Chance, _squares: Sequence[str]) -> bool:
    victim, trampling = scene.fight.creatures.get(chance.foe), scene.pending(Trampling)
    if not (victim and trampling) or victim.has("dead"):
        return False
    is_able = can_strike(scene, victim) and OPPORTUNITY.weapon(scene, victim, user)
    choices = {"attack": "Attack", "hold": "Hold"} if is_able else {"hold": "Hold"}
    prompt = f"Does {victim} attack {user} at -4, or hold and try to leap clear?"
    scene.ask(_underfoot, replace(trampling.run, target=victim.id), victim.id, "trampled", prompt, choices, "hold")
    return True


OFFERS[_UNDERFOOT] = _offer


@stage("3.5.trample.underfoot", lapses=False)
def _underfoot(scene: Scene, run: Run) -> None:
    user, victim = scene[run.actor], scene[run.target]
    weapon = OPPORTUNITY.weapon(scene, victim, user) if run.answer == "attack" else None
    if weapon:
        swing_at(scene, victim, user, weapon, (-4, "trampled"))
    scene.then(_crush, replace(run, answer="attack" if weapon else ""))


@stage("3.5.trample.crush", lapses=False)
def _crush(scene: Scene, run: Run) -> None:
    """The damage is rolled for the first victim, and is the same for the rest."""
    trampling = scene.pending(Trampling)
    if trampling is None or (incapacity(scene, scene[run.actor]) and not run.force):
        return
    steps = tuple(_rolled(scene, run, step) if isinstance(step, Save) else step for step in trampling.run.steps)
    scene.amend(Trampling, run=replace(trampling.run, steps=steps))
    if run.answer == "attack":
        steps = tuple(Hurt(step.damage) if isinstance(step, Save) else step for step in steps)
    run_steps(scene, replace(run, steps=steps, targets=(run.target,), answer=""))


def _rolled(scene: Scene, run: Run, save: Save) -> Save:
    rolls = [scene.dice.roll(part.dice) for part in save.damage]
    if any(roll.on_dice for roll in rolls):
        dice = " + ".join(roll.text for roll in rolls)
        scene.say(scene.fight.number(scene[run.actor], f"{run.name} damage: {dice}."))
    parts = (replace(part, dice=str(max(1, roll.total))) for part, roll in zip(save.damage, rolls, strict=True))
    return replace(save, damage=tuple(parts))
