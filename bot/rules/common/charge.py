"""The run of a charge, which all three rulesets share."""

from collections.abc import Callable

from bot.engine.placing import ground_under, travel
from bot.engine.scene import Scene
from bot.engine.stages import Attempt, Many
from bot.grid.ground import Declared, Ground, Hindrance, Path, Route
from bot.model.abilities import Attack
from bot.rules.common.weapons import attack_named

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


class Charge(Attempt, frozen=True):
    distance: int | None = None
    attack: str = ""
    path: Path = "clear"
    passing: Many = ()


def ground_of(scene: Scene, attempt: Charge) -> Ground:
    return ground_under(
        scene, scene[attempt.actor], scene[attempt.target], declared=Declared(attempt.distance, attempt.path)
    )


def find_route(
    scene: Scene, attempt: Charge, reach: int, allows: Callable[[Hindrance], bool], *, needs_sight: bool
) -> Route:
    actor, target = scene[attempt.actor], scene[attempt.target]
    route = ground_of(scene, attempt).route(actor, target, reach, allows)
    hindrances = [*route.hindrances]
    if route.squares:
        hindrances += [Hindrance(attempt.path)] * (attempt.path != "clear")
        if attempt.distance not in (None, route.distance):
            scene.note(f"The map makes the distance {route.distance} ft, not {attempt.distance}.")
    if needs_sight and not allows(Hindrance("unseen")):
        for creature, condition in ((actor, "blinded"), (target, "invisible")):
            if creature.has(condition):
                scene.forbid(f"In these rules a charger must sense its target, and {creature} is {condition}.")
    if barred := next((hindrance for hindrance in hindrances if not allows(hindrance)), None):
        where = f": {f'{barred.creature} at ' * bool(barred.creature)}{barred.at} is in the way" if barred.at else ""
        scene.forbid(f"In these rules a charge cannot go {_IN_THE_WAY[barred.path]}{where}. Move and attack instead.")
    return route


def run_up(scene: Scene, attempt: Charge, route: Route, least: int, most: int) -> None:
    """Holds the run to its limits, and tells it."""
    actor = scene[attempt.actor]
    steed = scene.fight.steed(actor)
    most -= scene.since_its_turn(steed, "feet")
    limit = scene.fight.number(steed, f"{most} ft", "as far as its speed allows")
    if route.distance is not None and route.distance < least:
        scene.forbid(f"A charge must cover at least {least} ft, and this one covers {route.distance}. Use /attack.")
    if route.distance is None and least > most:
        scene.forbid(f"A charge must cover at least {least} ft, and {steed} is too slow for that. Use /attack.")
    if route.distance is not None and route.distance > most:
        scene.forbid(f"{steed} can charge {limit} at most, and this takes {route.distance} ft. Move closer.")
    span = scene.fight.number(steed, f"{least} to {most} ft", f"at least {least} ft")
    far = f"{route.distance} ft" if route.distance is not None else f"in (assumed to cover {span})"
    riding = f" on {steed}" if actor.mount else ""
    way = f" from {route.squares[0]} to {route.squares[-1]}" if route.squares else ""
    paths = dict.fromkeys(f", {_IN_THE_WAY[hindrance.path]}" for hindrance in route.hindrances)
    scene.step("The run", f"{actor} rushes {far}{riding}{scene.about(actor, way)}{''.join(paths)}.")


def arrive(scene: Scene, attempt: Charge, *, in_melee: bool = True) -> Attack | None:
    """Ends the run. Returns the weapon, or finishes the card if what happened meanwhile leaves no attack."""
    travel(scene, scene[attempt.actor], attempt.squares)
    actor, target = scene[attempt.actor], scene[attempt.target]
    weapon = attack_named(actor, attempt.attack)
    if weapon is None or (actor.dropped(weapon) and not attempt.force):
        scene.finish(False, f"{actor} arrives without its {attempt.attack}, and cannot attack.")
    elif in_melee and not attempt.force and ground_of(scene, attempt).out_of_reach(actor, target, weapon.reach):
        scene.finish(False, f"{target} is no longer in reach.")
    else:
        return weapon
    return None
