"""The straight run that earns a monster its Charge or Pounce."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.features import own_features
from bot.engine.placing import board_of
from bot.engine.pools import lack
from bot.engine.scene import Scene
from bot.grid.lines import offsets
from bot.model.abilities import Attack
from bot.model.battlemap import Square, square
from bot.model.creature import Creature
from bot.model.terms import RunUp
from bot.rules.common.moving import budget
from bot.rules.common.strike import Blow
from bot.spelling import fold


def run_ups(scene: Scene, creature: Creature) -> list[RunUp]:
    return [held.feature.run_up for held in own_features(scene, creature) if held.feature.run_up]


def _run_so_far(scene: Scene, steed: Creature) -> Square | None:
    is_current = not scene.fight.clock.round or scene.this_turn(steed, budget.MOVED)
    return square(steed.ran_from) if steed.ran_from and is_current else None


def start_of_run(scene: Scene, steed: Creature, way: Sequence[Square]) -> str | None:
    """Where the straight run that this way ends began: earlier in the turn, if the way only carries it on."""

    def steps(a: Square, b: Square) -> int:
        return max(offsets(a, 1, b, 1))

    earlier = _run_so_far(scene, scene[steed.id]) if scene.fight.clock.round else None
    start, end, walls, width = way[0], way[-1], board_of(scene).walls, board_of(scene).space(steed)[1]
    origins = [(earlier, steps(earlier, start))] if earlier else []
    origins += [(at, -index) for index, at in enumerate(way[:-1])]
    straight = (at for at, before in origins if steps(at, end) == before + len(way) - 1)
    return next((str(at) for at in straight if not walls.hides(at, width, end, width)), None)


def with_run_up(scene: Scene, blows: list[Blow]) -> list[Blow]:
    """Gives a plain attack's blows the run that came before them, and uses it up."""
    attacker = scene[blows[0].actor]
    if not attacker.ran_from:
        return blows
    runs = {key: _feet_run_at(scene, attacker, scene[key]) for key in {blow.target for blow in blows}}
    scene.update(attacker, ran_from=None)
    return [replace(blow, facts=replace(blow.facts, ran=runs[blow.target])) for blow in blows]


def earned_attack(scene: Scene, attacker: Creature, target: Creature) -> Attack | None:
    """The attack of its own Charge or Pounce, if it has just run far enough for that."""
    if not attacker.ran_from:
        return None
    feet = _feet_run_at(scene, attacker, target)
    earned = {fold(name) for each in run_ups(scene, attacker) if feet >= each.feet for name in each.attacks}
    suited = (attack for attack in attacker.attacks if fold(attack.name) in earned and not attacker.dropped(attack))
    return next((attack for attack in suited if not (attack.cost and lack(scene, attacker, attack.cost))), None)


def _feet_run_at(scene: Scene, attacker: Creature, target: Creature) -> int:
    """How much nearer to the target its last straight move brought it."""
    if not (target.at and attacker.at and (start := _run_so_far(scene, attacker))):
        return 0
    board = board_of(scene)
    before = board.feet(*offsets(start, board.space(attacker)[1], *board.space(target)))
    return max(0, before - board.gap(attacker, target))
