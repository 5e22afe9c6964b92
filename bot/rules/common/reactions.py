"""Foes' chances to strike at a mover, asked one at a time."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from bot.engine.placing import travel
from bot.engine.scene import Scene
from bot.engine.stages import Attempt, M, Opening, Stage, recast, stage
from bot.errors import Refusal
from bot.grid.ground import Passed
from bot.model.abilities import Attack
from bot.model.creature import Creature
from bot.rules.common.acting import cannot_go_on, is_charmed_by
from bot.rules.common.weapons import can_strike

REACTIONS: dict[str, "Reaction"] = {}


@dataclass(frozen=True, slots=True)
class Reaction:
    key: str  # stored in open questions
    title: str
    why: str  # with {foe} and {mover}
    weapon: Callable[[Scene, Creature, Creature], Attack | None]  # None if the foe gets no such strike
    strike: Callable[[Scene, Creature, Creature, Attack], object]
    is_asked: bool = True
    may_aim_at_mount: bool = False

    def __post_init__(self) -> None:
        REACTIONS[self.key] = self


def openings(
    scene: Scene, attempt: Attempt, reaction: str, named: Iterable[int], found: Iterable[Passed]
) -> list[Opening]:
    """One for each foe that was typed or that the map shows, in tracker order."""
    where = dict.fromkeys(named) | dict(found)
    if attempt.actor in where:
        raise Refusal(f"{scene[attempt.actor]} cannot strike at itself. Name only its foes.")
    return [Opening(foe, reaction, where[foe]) for foe in scene.fight.order if foe in where] if where else []


def offer_reactions(scene: Scene, attempt: M, chances: Iterable[Opening], then: Stage[M]) -> None:
    """Offers each strike in turn, and goes on at `then` unless the mover is stopped."""
    scene.then(_offer_next, recast(attempt, Attempt, openings=tuple(chances)))
    scene.then(then, attempt)


def _weapon(scene: Scene, attempt: Attempt, opening: Opening) -> Attack | None:
    foe, mover = scene.fight.creatures.get(opening.foe), scene[attempt.actor]
    if foe is None or not can_strike(scene, foe) or is_charmed_by(foe, mover):
        return None
    return REACTIONS[opening.reaction].weapon(scene, foe, mover)


@stage("reaction.next")
def _offer_next(scene: Scene, attempt: Attempt) -> None:
    for index, opening in enumerate(attempt.openings):
        if weapon := _weapon(scene, attempt, opening):
            reaction, foe, mover = REACTIONS[opening.reaction], scene.involve(scene[opening.foe]), scene[attempt.actor]
            scene.step(reaction.title, reaction.why.format(foe=foe, mover=mover))
            choices = {"attack": "Attack"}
            if reaction.may_aim_at_mount and mover.mount:
                choices = {"attack": "Attack rider", "mount": "Attack mount"}
            if reaction.is_asked:
                choices["hold"] = "Hold"
            scene.card.shows_map |= bool(attempt.squares)
            prompt = f"Does {foe} attack{f' ({weapon.name})' * (weapon.name.lower() != 'attack')}?"
            scene.ask(
                _react, replace(attempt, openings=attempt.openings[index:]), foe.id, "strike", prompt, choices, "attack"
            )
            return


@stage("reaction")
def _react(scene: Scene, attempt: Attempt) -> None:
    opening, mover = attempt.openings[0], scene[attempt.actor]
    weapon = _weapon(scene, attempt, opening)
    if weapon and attempt.answer != "hold":
        victim = scene.fight.steed(mover) if attempt.answer == "mount" else mover
        REACTIONS[opening.reaction].strike(scene, scene[opening.foe], victim, weapon)
    else:
        scene.say(f"{scene[opening.foe]} holds back." if weapon else "The chance is gone.")
    scene.then(_after, attempt)


@stage("reaction.after", lapses=False)
def _after(scene: Scene, attempt: Attempt) -> None:
    opening, mover = attempt.openings[0], scene[attempt.actor]
    fallen = [c for c in (scene[mover.id], scene.fight.steed(mover)) if cannot_go_on(scene, scene[c.id])]
    if not fallen:
        scene.then(_offer_next, replace(attempt, openings=attempt.openings[1:]))
        return
    scene.frames.pop()
    so_far = attempt.squares[: attempt.squares.index(opening.at) + 1] if opening.at in attempt.squares else ()
    scene.finish(False, f"{fallen[0]} is stopped{travel(scene, mover, so_far)}, and goes no further.")
