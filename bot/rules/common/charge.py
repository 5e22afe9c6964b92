"""The run of a charge, which all three rulesets share."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from bot.engine.barriers import closed_squares
from bot.engine.placing import ground_under
from bot.engine.pools import lack
from bot.engine.scene import Scene
from bot.engine.sight import can_see
from bot.engine.situation import Facts
from bot.engine.stages import Many, Stage
from bot.grid.ground import Declared, Ground, Hindrance, Path, Route
from bot.grid.map_ground import MapGround
from bot.model.abilities import Attack
from bot.model.battlemap import square
from bot.model.creature import Creature
from bot.rules.common.moving import budget
from bot.rules.common.moving.chances import Chance, provoked_by, with_named
from bot.rules.common.moving.running import run_ups
from bot.rules.common.moving.walk import Moving, Walk, set_out
from bot.rules.common.moving.zones import board_for
from bot.rules.common.strike import Blow, blow_of
from bot.rules.common.weapons import attack_named, can_use_on, choose_attack
from bot.spelling import fold

_IN_THE_WAY: dict[Path, str] = {
    "bent": "round an obstacle",
    "difficult": "over difficult ground",
    "blocked": "through an obstacle or a foe",
    "upstairs": "up stairs",
    "downstairs": "down stairs",
    "through-ally": "through an ally",
    "through-helpless": "through a helpless creature",
    "unseen": "at a target out of sight",
}


class Charge(Moving, frozen=True):
    distance: int | None = None
    attack: str = ""
    path: Path = "clear"
    passing: Many = ()


C = TypeVar("C", bound=Charge)


def charging_weapon(scene: Scene, actor: Creature, typed: str) -> Attack:
    """The attack of its own Charge or Pounce is the default."""
    ready = [a for a in actor.attacks if a.melee and not (actor.dropped(a) or (a.cost and lack(scene, actor, a.cost)))]
    if typed or not ready:
        return choose_attack(scene, actor, typed, melee=True)
    own = {fold(name) for each in run_ups(scene, actor) for name in each.attacks}
    return next((attack for attack in ready if fold(attack.name) in own), ready[0]) if own else ready[0]


def own_run_up(scene: Scene, actor: Creature, weapon: Attack) -> int | None:
    """The feet that its own Charge or Pounce asks for with that weapon."""
    suited = (
        each for each in run_ups(scene, actor) if not each.attacks or fold(weapon.name) in map(fold, each.attacks)
    )
    return min((each.feet for each in suited), default=None)


def require_unmoved(scene: Scene, actor: Creature, steed: Creature) -> None:
    for mover in (steed, actor):
        if budget.used(scene, mover, budget.SPENT) > 0 or budget.used(scene, mover, budget.MOVED):
            scene.forbid(f"A charge is all of a turn's movement, and {mover} has already moved.")


def find_route(
    scene: Scene, attempt: Charge, reach: int, allows: Callable[[Hindrance], bool], *, needs_sight: bool
) -> Route:
    actor, target = scene[attempt.actor], scene[attempt.target]
    ground: Ground = Declared(attempt.distance, attempt.path)
    if actor.at and target.at:
        ground = MapGround(board_for(scene, actor), scene.rules)
    route = ground.route(actor, target, reach, allows)
    hindrances = [*route.hindrances]
    if route.squares:
        hindrances += [] if attempt.path == "clear" else [Hindrance(attempt.path)]
        if attempt.distance not in (None, route.distance):
            scene.note(f"The map makes the distance {route.distance} ft, not {attempt.distance}.")
    if needs_sight and not (allows(Hindrance("unseen")) or can_see(scene, actor, target)):
        why = f"{actor} is blinded" if actor.has("blinded") else f"{target} is {target.has('invisible') or 'unseen'}"
        scene.forbid(f"In these rules a charger must sense its target, and {why}.")
    if barred := next((hindrance for hindrance in hindrances if not allows(hindrance)), None):
        what = barred.creature or (barred.at and closed_squares(scene, actor).get(square(barred.at)))
        who = f"{what} at " if what else ""
        where = f": {who}{barred.at} is in the way" if barred.at else ""
        scene.forbid(f"In these rules a charge cannot go {_IN_THE_WAY[barred.path]}{where}. Move and attack instead.")
    return route


def run_up(scene: Scene, attempt: Charge, route: Route, least: int, most: int) -> None:
    """Holds the run to its limits, and tells it."""
    actor = scene[attempt.actor]
    steed = scene.fight.steed(actor)
    most = (most - budget.used(scene, steed, budget.SPENT)) // budget.pace_of(scene, steed)
    if route.distance is not None and route.distance < least:
        scene.forbid(f"A charge must cover at least {least} ft, and this one covers {route.distance}. Use /attack.")
    if route.distance is None and least > most:
        reason = f"A charge must cover at least {least} ft, and {steed} is too slow for that. Use /attack."
        budget.forbid_too_far(scene, steed, reason)
    if route.distance is not None and route.distance > most:
        limit = scene.fight.number(steed, f"{most} ft", "as far as its speed allows")
        reason = f"{steed} can charge {limit} at most, and this takes {route.distance} ft. Move closer."
        budget.forbid_too_far(scene, steed, reason)
    span = scene.fight.number(steed, f"{least} to {most} ft", f"at least {least} ft")
    far = f"{route.distance} ft" if route.distance is not None else f"in (assumed to cover {span})"
    riding = f" on {steed}" if actor.mount else ""
    way = f" from {route.squares[0]} to {route.squares[-1]}" if route.squares else ""
    paths = dict.fromkeys(f", {_IN_THE_WAY[hindrance.path]}" for hindrance in route.hindrances)
    scene.step("The run", f"{actor} rushes {far}{riding}{scene.about(actor, way)}{''.join(paths)}.")


def chances_on(scene: Scene, attempt: Charge, route: Route, reaction: str) -> list[Chance]:
    """Those of the foes that were named in `passing`, and of those that the map shows."""
    actor = scene[attempt.actor]
    found = provoked_by(scene, actor, [*map(square, route.squares)], reaction)
    return with_named(scene, actor, found, attempt.passing, reaction)


def run(
    scene: Scene,
    attempt: C,
    route: Route,
    weapon: Attack | None,
    chances: Sequence[Chance],
    then: Stage[C],
    credit: int,
) -> None:
    """Sets out. `credit` is the feet that the charge adds to its speed."""
    actor, distance = scene[attempt.actor], route.distance
    if weapon and not can_use_on(scene, actor, target := scene[attempt.target], weapon):
        scene.forbid(f"{weapon.name} cannot be used on {target} as things stand. /encounter show says when it can.")
    if distance is None and weapon:  # nobody said, so it is taken to be enough
        distance = own_run_up(scene, actor, weapon)
    crosses = tuple(hindrance.creature.id for hindrance in route.hindrances if hindrance.creature)
    pace = budget.pace_of(scene, scene.fight.steed(actor))
    walk = Walk(squares=route.squares, chances=tuple(chances), crosses=crosses, pace=pace, credit=credit)
    set_out(scene, replace(attempt, attack=weapon.name if weapon else "", distance=distance), walk, then)


def arrive(scene: Scene, attempt: Charge, *, in_melee: bool = True) -> Blow | None:
    """The blow that ends the run. If what happened meanwhile leaves none, it finishes the card."""
    actor, target = scene[attempt.actor], scene[attempt.target]
    weapon, ground = attack_named(actor, attempt.attack), ground_under(scene, actor, target)
    if weapon is None or (actor.dropped(weapon) and not attempt.force):
        scene.finish(False, f"{actor} arrives without its {attempt.attack}, and cannot attack.")
    elif in_melee and not attempt.force and ground.out_of_reach(actor, target, weapon.reach):
        scene.finish(False, f"{target} is no longer in reach.")
    else:
        gap = weapon.reach if in_melee and not (actor.at and target.at) else None
        return replace(blow_of(attempt, weapon), facts=Facts(gap=gap, ran=attempt.distance or 0, tags=("charging",)))
    return None
