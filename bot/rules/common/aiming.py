"""Whom an action is for: the names given, or everyone that its area catches on the map."""

from collections.abc import Iterator, Sequence

from bot.engine.features import has_trait
from bot.engine.nearness import is_affected
from bot.engine.placing import board_of, ground_under
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.grid.areas import caught, squares_in
from bot.grid.lines import offsets
from bot.model.abilities import (
    Action,
    Apply,
    Call,
    Choose,
    Each,
    End,
    Heal,
    Hurt,
    If,
    Remind,
    Save,
    Share,
    Step,
    Steps,
    Strike,
    Use,
)
from bot.model.battlemap import FEET, square
from bot.model.creature import Creature
from bot.model.encounter import Trail
from bot.model.narration import plural
from bot.model.terms import Aim
from bot.rules.common.acting import require_attack, require_range, require_reach, why_shut_off
from bot.rules.common.weapons import attack_named


def all_steps(steps: Steps) -> Iterator[Step]:
    """With those inside them, short of what lasting effects do later."""
    for step in steps:
        yield step
        match step:
            case Save():
                yield from all_steps((*step.failed, *step.passed))
            case If():
                yield from all_steps((*step.then, *step.otherwise))
            case Each() | Share() | Call():
                yield from all_steps(step.do)
            case Apply():
                yield from all_steps(step.also)
            case Choose():
                for option in step.options.values():
                    yield from all_steps(option)


def is_harmful(action: Action) -> bool:
    return any(isinstance(step, Strike | Save | Hurt) for step in all_steps(action.steps))


def most_targets(action: Action, raised: int = 0) -> int:
    """0 if there is no limit."""
    aim = action.aim
    if aim.count:
        return aim.count + aim.per_slot * raised
    is_for_many = aim.is_area or any(isinstance(step, Share | Use) for step in all_steps(action.steps))
    return 0 if is_for_many else 1 + aim.per_slot * raised


def needs_targets(action: Action) -> bool:
    return action.aim.shape != "self" and any(step.who == "target" for step in action.steps)


def area_targets(
    scene: Scene, aim: Aim, centre: Creature, at: str | None, *, side_of: Creature | None = None
) -> list[Creature]:
    """Draws the area too."""
    board, aimed = board_of(scene), square(at) if at else None
    if not centre.hidden:
        scene.change(trail=Trail(area=tuple(map(str, sorted(squares_in(board, aim, centre, aimed))))))
        scene.card.shows_map = True
    inside = (c for c in caught(board, aim, centre, aimed) if is_affected(aim, side_of or centre, c))
    exposed = (c for c in inside if c.inside == centre.inside or c.id == centre.inside)
    targets = [c for c in exposed if not has_trait(scene, c, "absent")]
    if centre.hidden and not scene.is_apart and (seen := next((c for c in targets if not c.hidden), None)):
        scene.involve(seen)  # it acts on someone, so the table gets the card and its players their questions
    return targets


def find_targets(
    scene: Scene, user: Creature, action: Action, named: Sequence[int], at: str | None, raised: int = 0
) -> list[Creature]:
    aim, targets = action.aim, [*map(scene.__getitem__, named)]
    if aim.shape == "self":
        return [user] if not targets or not any(isinstance(s, Call) for s in all_steps(action.steps)) else targets
    if at:
        _require_square_in_range(scene, user, action, at)
    if not targets:
        return _unnamed(scene, user, action, at)
    if 0 < (most := most_targets(action, raised)) < len({*named}):
        scene.forbid(f"{action.name} takes {plural(most, 'target')} at most, and {len({*named})} are named.")
    for target in {target.id: target for target in targets}.values():
        if target.has("dead") and not (aim.is_area or any(isinstance(s, Call) for s in all_steps(action.steps))):
            scene.forbid(f"{target} is already dead.")
        if cause := has_trait(scene, target, "absent"):
            scene.forbid(f"{target} cannot be reached: {cause}.")
        if not aim.is_area and target.id != user.id:
            _require_in_range(scene, user, target, action)
    return _less_the_shut_off(scene, user, targets) if aim.is_area and not scene.force else targets


def _less_the_shut_off(scene: Scene, user: Creature, targets: list[Creature]) -> list[Creature]:
    """An area that names a whole side goes off without those whom it cannot reach, unless that is all of them."""
    reached = []
    for target in targets:
        if why := why_shut_off(scene, user, target):
            scene.note(scene.about(target, why))
        else:
            reached.append(target)
    if not reached:
        scene.forbid(why_shut_off(scene, user, targets[0]))
    return reached


def _unnamed(scene: Scene, user: Creature, action: Action, at: str | None) -> list[Creature]:
    aim = action.aim
    if aim.is_area and user.at and (at or aim.shape == "around" or (aim.shape == "sphere" and not aim.range)):
        inside = area_targets(scene, aim, user, at)
        if user.is_absent and not scene.force:
            inside = [creature for creature in inside if creature.id == user.id]
        return inside[: aim.count or None]
    if aim.is_area and user.at:
        raise Refusal(f"Aim {action.name} with at, such as at:C4, or name who is caught with targets.")
    if not needs_targets(action) or (at and not is_harmful(action)):
        return []
    require_fit_for_user(action)
    return [user]


def require_fit_for_user(action: Action) -> None:
    """With nobody named, only what plainly helps is taken to be for the one who uses it."""
    aim, aimed = action.aim, (step for step in action.steps if step.who == "target")
    is_harmless = aim.affects == "all" and not aim.is_area and all(map(_is_harmless, aimed))
    if not (aim.affects == "allies" or is_harmless):
        raise Refusal(f"Say whom {action.name} is for, with targets.")


def _is_harmless(step: Step) -> bool:
    """A spell that it casts is judged when it is known."""
    if isinstance(step, Call):
        return step.procedure in ("cast", "granted spell")
    return isinstance(step, Heal | End | Remind)


def _require_square_in_range(scene: Scene, user: Creature, action: Action, at: str) -> None:
    if not user.at:
        raise Refusal(f"at aims on a map, and {user} is not on one. Name who is caught with targets.")
    board, aimed, aim = board_of(scene), scene.fight.map.find(at), action.aim
    if aim.range:
        space = board.space(user)
        if (feet := board.feet(*offsets(*space, aimed, 1))) > aim.range:
            scene.forbid(f"{aimed} is {feet} ft away, and {action.name} reaches {aim.range} ft.")
        if wall := board.walls.between(*space, aimed, 1):
            scene.forbid(f"The wall at {wall} is in the way of {aimed}.")


def _require_in_range(scene: Scene, user: Creature, target: Creature, action: Action) -> None:
    if is_harmful(action):
        require_attack(scene, user, target)
    elif why := why_shut_off(scene, user, target):
        scene.forbid(why)
    if not (user.at and target.at):
        return
    steps = [*all_steps(action.steps)]
    own = [
        attack_named(user, s.attack) if s.attack else user.weapon for s in steps if isinstance(s, Strike) and not s.own
    ]
    weapons = [weapon for weapon in own if weapon]
    if action.aim.range > FEET:
        ground = ground_under(scene, user, target)
        if wall := ground.wall_between(user, target):
            scene.forbid(f"The wall at {wall} shields {target}.")
        if (gap := ground.gap(user, target) or 0) > action.aim.range and ground.out_of_reach(
            user, target, action.aim.range
        ):
            scene.forbid(f"{target} is {gap} ft away, and {action.name} reaches {action.aim.range} ft.")
    elif missile := next((w for w in weapons if not w.melee or "thrown" in w.properties), None):
        require_range(scene, user, target, missile)
    elif weapons or not any(isinstance(step, Use) for step in steps):
        paired = (s.own.reach for s in steps if isinstance(s, Strike) and s.own and s.attack)  # each hand must reach
        reach = max((weapon.reach for weapon in weapons), default=min(paired, default=user.reach))
        require_reach(scene, user, target, reach)
