"""What auras do to a mover: some make the ground difficult, and some act on whoever enters."""

from msgspec.structs import replace

from bot.engine.features import PASSIVE, features_of, has_trait, own_features, watchers
from bot.engine.nearness import is_affected
from bot.engine.placing import board_of
from bot.engine.scene import Scene
from bot.engine.situation import NO_FACTS, Held
from bot.engine.triggers import schedule
from bot.grid.areas import squares_in
from bot.grid.footing import FORMS
from bot.grid.geometry import Board
from bot.model.battlemap import Square, square
from bot.model.creature import Creature

DIFFICULT_GROUND = "difficult ground"
EVERY_SQUARE = "every square"  # the trait of an aura that is entered anew with each step inside it


def board_for(scene: Scene, mover: Creature, *, shows_hidden: bool = False) -> Board:
    """The map as a mover plans on it. Only one who is hidden itself knows where the hidden stand."""
    board, slowing = board_of(scene), set[Square]()
    for holder in map(scene.__getitem__, watchers(scene, f"aura {PASSIVE}")):
        for feature, condition, *_ in own_features(scene, holder) if mover.hidden or not holder.hidden else ():
            if (aura := feature.aura) and DIFFICULT_GROUND in aura.feature.traits:
                at = square(condition.at) if condition and condition.at else None
                if is_affected(aura.aim, holder, mover) and (at or holder.id != mover.id):
                    slowing |= squares_in(board, aura.aim, holder, at)
    fight = replace(scene.fight, map=scene.fight.map.roughened(slowing)) if slowing else scene.fight
    return Board(fight, diagonals_alternate=board.diagonals_alternate, shows_hidden=shows_hidden or mover.hidden)


def form_of(scene: Scene, mover: Creature) -> list[str]:
    return [form for form in FORMS if has_trait(scene, scene.fight.body(mover), form)]


def any_to_enter(scene: Scene) -> bool:
    return bool(watchers(scene, "aura enters"))


def auras_over(scene: Scene, body: Creature) -> dict[tuple[int, int, str], Held]:
    """Those that act on entry, by who is in each (the creature, or one that it carries), its holder and its name."""
    if not any_to_enter(scene):
        return {}
    aboard = (c for c in scene.fight if c.at == scene[body.id].at and scene.fight.body(c).id == body.id)
    return {
        (creature.id, held.source, held.feature.name): held
        for creature in aboard
        for held in features_of(scene, creature, "enters")
        if held.is_aura
    }


def enter(scene: Scene, body: Creature, before: dict[tuple[int, int, str], Held]) -> bool:
    """Sets off each aura that was not over it before, the first time on a turn. Returns whether any."""
    entered: dict[tuple[int, str], Held] = {}
    for (key, holder, name), held in auras_over(scene, body).items():
        is_new = (key, holder, name) not in before and not scene.this_turn(scene[key], f"entered {name}")
        if is_new or EVERY_SQUARE in held.feature.traits:
            entered[key, name] = held
    for (key, name), held in entered.items():
        scene.record(scene[key], f"entered {name}")
        scene.tell(scene[held.source], f"{scene[key]} moves into {name}{scene.fight.where(scene[key])}.")
        schedule(scene, "enters", scene[key], held, 0, NO_FACTS)
    return bool(entered)
