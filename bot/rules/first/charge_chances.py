"""Who may strike at a charger, and at which square of its run."""

from collections.abc import Collection

from bot.engine.placing import board_of
from bot.engine.scene import Scene
from bot.grid.ground import Route
from bot.grid.lines import offsets
from bot.grid.threats import Melees, foes_of
from bot.model.abilities import Attack
from bot.model.battlemap import square
from bot.model.creature import Creature
from bot.model.terms import MAX_NUMBER
from bot.rules.common.charge import Charge, chances_on
from bot.rules.common.moving.chances import Chance, with_named
from bot.rules.common.ready import readied
from bot.rules.first.reactions import ENGAGING, LONGER, MISSILE, PASSED
from bot.rules.first.tables import length_of

ENGAGED_WITHIN = 15  # feet


def free_attacks(scene: Scene, attempt: Charge, route: Route) -> list[Chance]:
    """Foes left behind, and those whose melee it passes."""
    actor, found = (
        scene[attempt.actor],
        {chance.foe: chance for chance in chances_on(scene, attempt, route, PASSED.key)},
    )
    if route.squares and not actor.hidden:
        for foe, step in Melees(board_of(scene), actor).passed(scene[attempt.target], [*map(square, route.squares)]):
            found.setdefault(foe, Chance(foe, PASSED.key, step))
    return [*found.values()]


def missiles(scene: Scene, actor: Creature, route: Route) -> list[Chance]:
    """Each archer picks its moment: the last square of the run that it can see and has the range for."""
    board, found = board_of(scene), []

    def has_shot(archer: Creature, weapon: Attack, step: int) -> bool:
        if not (archer.at and route.squares):
            return True
        spaces = (*board.space(archer), square(route.squares[step]), board.space(actor)[1])
        weapon = scene.rules.with_range(weapon)
        farthest = weapon.long_range or weapon.range or MAX_NUMBER
        return board.feet(*offsets(*spaces)) <= farthest and not board.walls.between(*spaces)

    for archer in scene.fight:
        if archer.side != actor.side and not archer.hidden and (weapon := readied(archer, "missile ready")):
            steps = (step for step in range(_end_of(route), -1, -1) if has_shot(archer, weapon, step))
            if (step := next(steps, None)) is not None:
                found.append(Chance(archer.id, MISSILE.key, step))
    return found


def first_strikes(
    scene: Scene, attempt: Charge, route: Route, facing: Collection[int], weapon: Attack | None
) -> list[Chance]:
    """Foes at the end of the run whose weapon is longer than the charger's, or set."""
    actor, target = scene[attempt.actor], scene[attempt.target]
    own = length_of(actor, weapon) if weapon else 0

    def outreaches(foe: Creature) -> bool:
        return bool(readied(foe, "set") or (foe.weapon and length_of(foe, foe.weapon) > own))

    if not outreaches(target):
        scene.say(f"{target} strikes on its own initiative: its weapon is neither longer nor set.")
    foes = {target.id, *facing, *(foe.id for foe in foes_of(board_of(scene), actor) if route.squares)}
    return _at_the_end(scene, actor, route, {key for key in foes if outreaches(scene[key])}, facing, LONGER.key)


def engaging(scene: Scene, attempt: Charge, route: Route, facing: Collection[int]) -> list[Chance]:
    """Foes that a thrower ends near enough to."""
    actor, board = scene[attempt.actor], board_of(scene)
    foes = {attempt.target, *facing} if route.gap <= ENGAGED_WITHIN else set()
    if route.squares:
        end = square(route.squares[-1]), board.space(actor)[1]
        foes |= {foe.id for foe in foes_of(board, actor) if board.within(ENGAGED_WITHIN, *end, foe)}
    if not foes:
        scene.say(f"No foe can engage it unless it ends within {ENGAGED_WITHIN} ft.")
    return _at_the_end(scene, actor, route, foes, facing, ENGAGING.key)


def _end_of(route: Route) -> int:
    return max(0, len(route.squares) - 1)


def _at_the_end(
    scene: Scene, actor: Creature, route: Route, foes: Collection[int], typed: Collection[int], reaction: str
) -> list[Chance]:
    in_order = with_named(scene, actor, [], foes, reaction)
    return [Chance(chance.foe, reaction, _end_of(route), chance.foe in typed) for chance in in_order]
