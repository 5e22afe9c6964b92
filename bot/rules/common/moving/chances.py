"""Foes' chances to strike at a mover, which a walk offers one at a time."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from msgspec import Struct

from bot.engine.features import has_trait
from bot.engine.placing import board_of
from bot.engine.scene import Scene
from bot.engine.stages import State, stage
from bot.errors import Refusal
from bot.grid import threats
from bot.model.abilities import Attack
from bot.model.battlemap import Square, square
from bot.model.creature import Creature
from bot.rules.common.acting import is_charmed_by
from bot.rules.common.moving import budget
from bot.rules.common.moving.dragging import held_by
from bot.rules.common.weapons import can_strike

REACTIONS: dict[str, "Reaction"] = {}


class Chance(Struct, frozen=True, array_like=True):
    foe: int
    reaction: str
    step: int = 0  # the index of the square that the mover is on then
    is_named: bool = False  # by whoever typed the command, so the map has no say


# Each deals with one kind of chance as a walk comes to it, and returns whether it scheduled anything.
OFFERS: dict[str, Callable[[Scene, Creature, Chance, Sequence[str]], bool]] = {}


class Offered(State, frozen=True, kw_only=True):
    """The actor is the mover."""

    chance: Chance
    at: str | None = None


@dataclass(frozen=True)
class Reaction:
    key: str  # stored in open questions
    title: str
    why: str  # with {foe} and {mover}
    weapon: Callable[[Scene, Creature, Creature], Attack | None]  # None if the foe gets no such strike
    strike: Callable[[Scene, Creature, Creature, Attack], object]
    is_asked: bool = True
    may_aim_at_mount: bool = False
    needs_reach: bool = True

    def __post_init__(self) -> None:
        REACTIONS[self.key], OFFERS[self.key] = self, self.offer

    def ready_weapon(self, scene: Scene, mover: Creature, chance: Chance, at: str | None) -> Attack | None:
        """What the foe would strike with, if it can."""
        foe = scene.fight.creatures.get(chance.foe)
        if foe is None or not can_strike(scene, foe) or is_charmed_by(foe, mover):
            return None
        if foe.inside != mover.inside or any(has_trait(scene, each, "absent") for each in (foe, mover)):
            return None
        weapon = self.weapon(scene, foe, mover)
        if weapon and self.needs_reach and at and foe.at and mover.at and not chance.is_named:
            board = board_of(scene)
            return weapon if board.within(weapon.reach, square(at), board.space(mover)[1], foe) else None
        return weapon

    def offer(self, scene: Scene, mover: Creature, chance: Chance, squares: Sequence[str]) -> bool:
        """Returns whether there was anything to ask."""
        at = squares[chance.step] if squares else None
        if (weapon := self.ready_weapon(scene, mover, chance, at)) is None:
            return False
        foe = scene[chance.foe]
        choices = {"attack": "Attack"}
        if self.may_aim_at_mount and mover.mount:
            choices = {"attack": "Attack rider", "mount": "Attack mount"}
        if self.is_asked:
            choices["hold"] = "Hold"
        if not foe.hidden:
            scene.step(self.title, self.why.format(foe=scene.involve(foe), mover=mover))
        prompt = f"Does {foe} attack?" if weapon.name.lower() == "attack" else f"Does {foe} attack ({weapon.name})?"
        offered = Offered(actor=mover.id, force=scene.force, chance=chance, at=at)
        scene.ask(_react, offered, foe.id, "strike", prompt, choices, "attack")
        return True


@stage("walk.reaction")
def _react(scene: Scene, offered: Offered) -> None:
    mover, reaction = scene[offered.actor], REACTIONS[offered.chance.reaction]
    weapon = reaction.ready_weapon(scene, mover, offered.chance, offered.at)
    foe = scene.fight.creatures.get(offered.chance.foe)
    if foe and weapon and offered.answer != "hold":
        if foe.hidden:
            scene.step(reaction.title, reaction.why.format(foe=scene.involve(foe), mover=mover))
        reaction.strike(scene, foe, scene.fight.steed(mover) if offered.answer == "mount" else mover, weapon)
    else:
        scene.tell(foe or mover, f"{foe} holds back." if weapon else "The chance is gone.")


def provoked_by(scene: Scene, mover: Creature, way: Sequence[Square], reaction: str, first: int = 0) -> list[Chance]:
    """The chances that the map shows along a way, from the square with index `first`. Each foe gets one."""
    steed = scene.fight.steed(mover)
    if len(way) < first + 2 or mover.hidden or any(has_trait(scene, c, "provokes nothing") for c in (mover, steed)):
        return []
    if budget.used(scene, steed, budget.DISENGAGE) and not scene.rules.provokes_within_reach:
        return []
    threatens = partial(scene.rules.threatens, scene, mover)
    found = threats.provoked(
        board_of(scene), mover, way[first:], threatens, within_reach=scene.rules.provokes_within_reach
    )
    dragged = {victim.id for victim in held_by(scene, steed)}
    return [Chance(foe, reaction, first + step) for foe, step in found if foe not in dragged]


def with_named(scene: Scene, mover: Creature, found: list[Chance], named: Iterable[int], reaction: str) -> list[Chance]:
    """Adds the foes that were typed, in tracker order, unless the map has already shown them."""
    typed = {*named}.difference(chance.foe for chance in found)
    if mover.id in typed:
        raise Refusal(f"{mover} cannot strike at itself. Name only its foes.")
    return [*(Chance(foe, reaction, is_named=True) for foe in scene.fight.order if foe in typed), *found]
