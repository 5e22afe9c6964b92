"""The bull rush."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.checks import Check, Rolled
from bot.engine.conditions import inflict
from bot.engine.features import has_trait
from bot.engine.modifiers import speed_of
from bot.engine.nearness import note_melee
from bot.engine.placing import ground_under
from bot.engine.pools import spend
from bot.engine.scene import Scene
from bot.engine.stages import manoeuvre, recast, stage
from bot.errors import Refusal
from bot.grid.footing import Footing
from bot.grid.lines import line
from bot.model.abilities import Attack
from bot.model.battlemap import FEET, Square, square
from bot.model.creature import Creature
from bot.model.terms import MAX_NUMBER
from bot.rules.common.acting import cannot_go_on, opponents, require_attack, require_mobile
from bot.rules.common.charge import Charge
from bot.rules.common.moving import budget
from bot.rules.common.moving.chances import Reaction, provoked_by
from bot.rules.common.moving.forced import line_from, push
from bot.rules.common.moving.walk import Walk, after_walk, go_on, names
from bot.rules.common.moving.zones import board_for
from bot.rules.third.charge import rush
from bot.rules.third.manoeuvres.opening import STEP_ONE, Opened, end, face, feat, is_stopped, open_with, require_match
from bot.rules.third.opportunity import OPPORTUNITY
from bot.rules.third.opposed import beats, pushing, standing_firm
from bot.rules.third.provoking import foes_around, provocation, provoke, swing_at

STRAY_CHANCE = 25


class BullRush(Opened, frozen=True, kw_only=True):
    charging: bool = False
    stay: bool = False
    crowded: bool = False
    distance: int | None = None  # of the charge
    feet: int = 0  # that the defender is pushed
    left: int = MAX_NUMBER  # feet of its speed that the actor has for following
    start: str | None = None  # the defender's square


class ChargingRush(Charge, frozen=True, kw_only=True):
    stay: bool = False
    crowded: bool = False


def _may_stray(scene: Scene, foe: Creature, target: Creature, weapon: Attack) -> None:
    if rush := scene.pending(BullRush):
        other = scene.fight.creatures.get(rush.target if target.id == rush.actor else rush.actor, target)
        strays = scene.roll(Check(foe, "striking into the tangle", sides=100)).total <= STRAY_CHANCE
        scene.conclude(foe, f"the blow goes at {other} instead" if strays else f"over {STRAY_CHANCE}: its aim is true")
        target = other if strays else target
    swing_at(scene, foe, target, weapon)


_DEFENDER = provocation("bull rush", "barges into the space of {foe}", STEP_ONE)
_BYSTANDER = Reaction(
    "3.5.bull rush.bystander",
    OPPORTUNITY.title,
    "The bull rush takes {mover} out of a square that {foe} threatens, so {foe} gets a free attack.",
    OPPORTUNITY.weapon,
    _may_stray,
)


@manoeuvre("bullrush", "3.5", has_odds=True)
def bull_rush(scene: Scene, attempt: BullRush) -> None:
    """A standard action against an adjacent foe at most one size larger. With charging, you first run up to it as
    in /charge.

    1. Every foe that threatens you may take an attack of opportunity. One from a bystander goes at the defender
    instead on 25 or less on a d100.

    2. Strength goes against Strength, each with 4 a size step from Medium. You have +2 if charging, and a stable
    defender has +4.

    3. Win, and it goes back 5 ft, and 5 ft more for every 5 points of your lead, as far as your speed allows. You
    follow it. With stay, you push it 5 ft only. Being moved gives your allies attacks of opportunity on it. Lose, and
    you are back where you began, prone if that square is occupied.

    Improved Bull Rush adds 4, and the defender gets no attack of opportunity.
    """
    if attempt.charging:
        actor, target = opponents(scene, attempt, "bull rushes")
        require_attack(scene, actor, target)
    else:
        actor, target = face(scene, attempt, "bull rushes", FEET)
    steed = require_mobile(scene, actor)
    require_match(scene, steed, scene.fight.steed(target), "A bull rush", "bull rush")
    if scene.fight.body(target).id == steed.id:
        raise Refusal(f"{actor} and {target} move as one, so neither can push the other.")
    if steed.has("prone"):
        scene.forbid(f"{steed} is prone, and must first /use ability:stand up.")
    spend(scene, actor, scene.rules.action_name)
    if attempt.charging:
        rush(scene, recast(attempt, ChargingRush), _arrive, is_armed=False)
    else:
        _barge_in(scene, attempt)


@after_walk("3.5.bull rush.arrive")
def _arrive(scene: Scene, attempt: ChargingRush) -> None:
    actor, target = scene[attempt.actor], scene[attempt.target]
    if not attempt.force and ground_under(scene, actor, target).out_of_reach(actor, target, FEET):
        scene.finish(False, f"{target} is no longer in reach.")
    else:
        _barge_in(scene, recast(attempt, BullRush, charging=True))


def _barge_in(scene: Scene, attempt: BullRush) -> None:
    actor = scene[attempt.actor]
    spared_by = feat(actor, "Improved Bull Rush") or has_trait(scene, actor, "pushes freely")
    open_with(scene, attempt, _DEFENDER, spared_by, _past_the_others)


@stage("3.5.bull rush.others")
def _past_the_others(scene: Scene, attempt: BullRush) -> None:
    actor = scene[attempt.actor]
    provoke(scene, actor, _BYSTANDER, [foe for foe in foes_around(scene, actor) if foe.id != attempt.target])
    scene.then(_shove, attempt)


def _squares_won(mine: Rolled, theirs: Rolled) -> int | None:
    won = beats(mine, theirs)
    return 1 + (mine.total - theirs.total) // 5 if won else None if won is None else 0


@stage("3.5.bull rush.shove")
def _shove(scene: Scene, attempt: BullRush) -> None:
    if is_stopped(scene, attempt):
        return
    actor, target = scene[attempt.actor], scene[attempt.target]
    steed = scene.fight.steed(actor)
    if not attempt.force and (steed.has("prone") or not speed_of(scene, steed)):
        scene.finish(False, f"{actor} is stopped.")
        return
    note_melee(scene, actor, target)
    scene.step("Step 2: Strength against Strength", "The higher total wins, and a tie goes to the higher modifier.")
    check = attempt.aided(pushing(scene, steed))
    check.add(4, feat(actor, "Improved Bull Rush"))
    check.add(2 if attempt.charging else 0, "charge")
    squares = scene.test(_squares_won, check, standing_firm(scene, scene.fight.steed(target), "str"))
    if not squares:
        falls = f"It trips over whoever is there. {inflict(scene, steed, 'prone')}" if attempt.crowded else ""
        end(scene, attempt, f"{target} holds its ground, and {actor} is back where it began.", falls, won=False)
        return
    scene.decided("Success")
    # A charge has already taken the turn's whole budget, and may go on to twice its speed.
    left = 2 * speed_of(scene, steed) - (attempt.distance or 10) if attempt.charging else budget.feet_left(scene, steed)
    feet = FEET if attempt.stay else max(FEET, min(squares * FEET, left // FEET * FEET))
    scene.step("Step 3: the push")
    if not (actor.at and target.at):
        provoke(scene, target, _BYSTANDER, [foe for foe in foes_around(scene, target) if foe.id != actor.id])
    scene.then(_drive_back, replace(attempt, feet=feet, left=left))


@stage("3.5.bull rush.push", lapses=False)
def _drive_back(scene: Scene, attempt: BullRush) -> None:
    actor, target = scene[attempt.actor], scene[attempt.target]
    if actor.at and target.at:
        squares = line_from(scene, target, actor, attempt.feet)
        while len(squares) > 2 and _cost(scene, actor, _alongside(actor, squares)) > attempt.left:
            squares.pop()
        _shift(scene, target, squares, spares=actor)
        scene.then(_follow, replace(attempt, start=target.at))
    else:
        push(scene, target, actor, attempt.feet)
        scene.then(_close, attempt)


def _alongside(actor: Creature, squares: Sequence[Square]) -> list[Square]:
    """The actor's way, as it follows one who is pushed from the first of those squares to the last."""
    here, was, now = square(actor.at or ""), squares[0], squares[-1]
    return [here, *line(here, Square(here.x + now.x - was.x, here.y + now.y - was.y))]


def _cost(scene: Scene, actor: Creature, way: Sequence[Square]) -> int:
    footing = Footing(board_for(scene, actor), scene.rules, actor)
    return budget.in_feet(scene, scene.fight.steed(actor), footing.halves(way))


def _shift(scene: Scene, creature: Creature, squares: list[Square], spares: Creature, first: int = 0) -> None:
    """As far as they are free. It provokes from the square with index `first`, but not from the one it `spares`."""
    footing, way = Footing(board_for(scene, creature), scene.rules, creature), squares[:1]
    for at in squares[1:]:
        if not (footing.clears_walls(way[-1], at) and footing.tread(at).is_free):
            break
        way.append(at)
    chances = (c for c in provoked_by(scene, creature, way, _BYSTANDER.key, first) if c.foe != spares.id)
    scene.then(go_on, Walk(actor=creature.id, squares=names(way), chances=tuple(chances), is_pushed=True))


@stage("3.5.bull rush.follow", lapses=False)
def _follow(scene: Scene, attempt: BullRush) -> None:
    actor, target = scene[attempt.actor], scene[attempt.target]
    if actor.at and target.at and attempt.start and target.at != attempt.start:
        scene.tell(target, f"{target} is pushed from {attempt.start} to {target.at}.")
        way = _alongside(actor, (square(attempt.start), square(target.at)))
        if not cannot_go_on(scene, actor) or attempt.was_down:
            _shift(scene, actor, way, spares=target, first=1)  # it provoked for the first square in step 1
        budget.use(scene, scene.fight.steed(actor), budget.SPENT, _cost(scene, actor, way))
        budget.use(scene, scene.fight.steed(actor), budget.MOVED)
    scene.then(_close, attempt)


@stage("3.5.bull rush.close", lapses=False)
def _close(scene: Scene, attempt: BullRush) -> None:
    actor, target = scene[attempt.actor], scene[attempt.target]
    is_stuck = attempt.start and target.at == attempt.start
    result = f"{actor} wins, but {target} has nowhere to go." if is_stuck else f"{actor} drives {target} back."
    end(scene, attempt, result, won=True)
