"""Flanking, cover and the near limit of a pole weapon, which a map shows. Off a map the GM gives them as conditions."""

from collections.abc import Callable
from itertools import product

from bot.engine.features import action_named, has_trait
from bot.engine.placing import board_of
from bot.engine.scene import Scene
from bot.engine.situation import Facts
from bot.grid.geometry import Board
from bot.grid.lines import cells
from bot.model.abilities import Attack
from bot.model.battlemap import FEET, WALL, Square, square
from bot.model.creature import Creature
from bot.rules.common.acting import cannot_go_on
from bot.rules.third.content.kinds import UNFLANKABLE

LONGEST_REACH = 30
_POLES = ("glaive", "guisarme", "lance", "longspear", "ranseur")
Space = tuple[Square, int]  # its top left square, and its width
Point = tuple[float, float]
_CORNERS = tuple(product((0.01, 0.99), repeat=2))  # just inside, so that a line along an edge is in one square


def is_too_close(board: Board, wielder: Creature, weapon: Attack, space: Space) -> bool:
    """A pole weapon cannot strike within the nearer half of its reach."""
    is_pole = weapon.melee and weapon.reach > FEET and weapon.name.lower().rpartition(" ")[2] in _POLES
    return is_pole and board.within(weapon.reach // 2, *space, wielder)


def why_too_close(scene: Scene, wielder: Creature, weapon: Attack, target: Creature) -> str:
    if weapon.reach > FEET and wielder.at and target.at:
        board = board_of(scene)
        if is_too_close(board, wielder, weapon, board.space(target)):
            return f"{target} is too close for the {weapon.name} of {wielder}. Step back, or use another attack."
    return ""


def _weapon_for(board: Board, foe: Creature, space: Space) -> Attack | None:
    """Its first melee weapon that is not too long for that space."""
    held = (attack for attack in foe.attacks if attack.melee and not foe.dropped(attack))
    return next((attack for attack in held if not is_too_close(board, foe, attack, space)), None)


def opening_for(scene: Scene, foe: Creature, mover: Creature, at: Square | None = None) -> Attack | None:
    """The weapon of an attack of opportunity on one who stands there. A wall's cover allows none."""
    if not (foe.at and mover.at):
        return foe.weapon
    board = board_of(scene)
    here, width = board.space(mover)
    space = (at or here, width)
    return None if _is_covered(board, foe, space, lambda _at: False) else _weapon_for(board, foe, space)


def _threatens(scene: Scene, board: Board, foe: Creature, target: Creature) -> bool:
    weapon = _weapon_for(board, foe, board.space(target))
    if not (weapon and weapon.reach) or cannot_go_on(scene, foe) or foe.has("grappling"):
        return False
    return board.within(weapon.reach, *board.space(foe), target)


def flanked_with(scene: Scene, attacker: Creature, target: Creature) -> str:
    """The cause to show for flanking, or an empty string."""
    if has_trait(scene, target, UNFLANKABLE):
        return ""
    if target.has("flanked"):
        return "flanking"
    if not (attacker.at and target.at and attacker.reach):
        return ""
    board = board_of(scene)
    for ally in board.near(target, LONGEST_REACH):
        is_ally = ally.side == attacker.side and ally.id != attacker.id and (attacker.hidden or not ally.hidden)
        if is_ally and _threatens(scene, board, ally, target) and _are_opposite(board, attacker, ally, target):
            return "flanking" if ally.hidden else f"flanking with {ally.name}"
    return ""


def _are_opposite(board: Board, one: Creature, other: Creature, target: Creature) -> bool:
    """Whether a line between the centres of two of their squares crosses opposite borders of the target's space."""
    corner, width = board.space(target)
    for mine, theirs in product(cells(*board.space(one)), cells(*board.space(other))):
        a, b = ((at.x + 0.5 - corner.x, at.y + 0.5 - corner.y) for at in (mine, theirs))
        if _crosses_both_sides(a, b, width) or _crosses_both_sides(a[::-1], b[::-1], width):
            return True
    return False


def _crosses_both_sides(a: Point, b: Point, width: int) -> bool:
    (ax, ay), (bx, by) = sorted((a, b))
    return ax < 0 and bx > width and all(0 <= ay + (by - ay) * (x - ax) / (bx - ax) <= width for x in (0, width))


def is_in_melee(scene: Scene, shooter: Creature, target: Creature) -> bool:
    """Whether the map shows a friend of the shooter fighting the target from less than 10 ft."""
    if not (shooter.at and target.at):
        return False
    board = board_of(scene)
    friends = (c for c in board.near(target) if c.side == shooter.side != target.side and not (c.hidden or c.down))
    others = (c for c in friends if scene.fight.body(c).id != scene.fight.body(shooter).id)
    return any(_threatens(scene, board, c, target) or _threatens(scene, board, target, c) for c in others)


def has_cover(scene: Scene, attacker: Creature, target: Creature, *, ranged: bool) -> bool:
    """From walls, and from creatures too unless the attack is in melee at an adjacent foe."""
    if not (attacker.at and target.at):
        return False
    board, own = board_of(scene), {scene.fight.body(attacker).id, scene.fight.body(target).id}

    def is_crowded(at: Square) -> bool:
        standing = (c for c in board.standing.get(at, ()) if c.id not in own)
        return any(not (c.hidden or c.down or c.has("prone")) for c in standing)

    is_point_blank = ranged and board.gap(attacker, target) <= FEET
    return not is_point_blank and _is_covered(board, attacker, board.space(target), is_crowded)


def _is_covered(board: Board, attacker: Creature, space: Space, also_blocks: Callable[[Square], bool]) -> bool:
    start, end = _nearest(board.space(attacker), space)
    if max(abs(start.x - end.x), abs(start.y - end.y)) <= 1:
        return any(board.map.terrain(x, y) == WALL for x, y in ((start.x, end.y), (end.x, start.y)))
    return _is_screened(start, end, lambda at: board.map.terrain(*at) == WALL or also_blocks(at))


def is_sheltered(scene: Scene, target: Creature, user: Creature, facts: Facts) -> bool:
    """Whether a wall gives it cover from where the user's area starts. Creatures give none, and a spread goes round."""
    action, _ = action_named(scene, user, facts.name)
    aim = action.aim if action else None
    if not (aim and aim.is_area and user.at and target.at) or aim.spreads:
        return False
    board, is_placed = board_of(scene), aim.range > 0 and aim.shape != "cone"
    if is_placed and not facts.at:
        return False
    start, end = _nearest((square(facts.at), 1) if is_placed and facts.at else board.space(user), board.space(target))
    return _is_screened(start, end, lambda at: board.map.terrain(*at) == WALL)


def _nearest(one: Space, other: Space) -> tuple[Square, Square]:
    pairs = product(cells(*one), cells(*other))
    return min(pairs, key=lambda pair: abs(pair[0].x - pair[1].x) + abs(pair[0].y - pair[1].y))


def _is_screened(start: Square, end: Square, blocks: Callable[[Square], bool]) -> bool:
    """Whether from every corner of one square, some line to a corner of the other is blocked."""
    columns, rows = (range(min(a, b), max(a, b) + 1) for a, b in zip(start, end, strict=True))
    between = (Square(x, y) for x in columns for y in rows)
    blockers = [at for at in between if _is_near_line(at, start, end) and blocks(at)]
    mine, theirs = ([(at.x + dx, at.y + dy) for dx, dy in _CORNERS] for at in (start, end))
    return all(any(_passes_through(a, b, at) for b in theirs for at in blockers) for a in mine)


def _is_near_line(at: Square, start: Square, end: Square) -> bool:
    dx, dy = end.x - start.x, end.y - start.y
    return abs(dx * (at.y - start.y) - dy * (at.x - start.x)) <= abs(dx) + abs(dy)


def _passes_through(a: Point, b: Point, at: Square) -> bool:
    enters, leaves = 0.0, 1.0
    for start, end, low in zip(a, b, at, strict=True):
        if start == end:  # every square between them is in that row or column
            continue
        first, last = sorted(((low - start) / (end - start), (low + 1 - start) / (end - start)))
        enters, leaves = max(enters, first), min(leaves, last)
    return leaves - enters > 1e-9
