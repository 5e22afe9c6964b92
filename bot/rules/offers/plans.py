"""A finished choice, and carrying it out by the path that a typed command takes."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec

from bot.engine.scene import Scene
from bot.engine.stages import Attempt, Frame, State, stage
from bot.errors import Refusal
from bot.model.creature import Creature
from bot.rules.common.moving.move import Move
from bot.rules.offers.listing import Offer
from bot.rules.offers.rehearsal import rehearse
from bot.rules.orders import carry_out, read_attempt, remember


class Plan(NamedTuple):
    actor: Creature
    offer: Offer
    targets: tuple[Creature, ...] = ()
    at: str | None = None  # where an area is aimed
    walk: str | None = None  # the square to move to first
    takes: str = ""  # the part of the turn that it spends
    refusal: str = ""  # why it cannot be done

    @property
    def typed(self) -> Mapping[str, object]:
        """The options of the command that does it."""
        named = {self.offer.option: ", ".join(target.name for target in self.targets)} if self.targets else {}
        return {"actor": self.actor.name, **self.offer.typed, **named, **({"at": self.at} if self.at else {})}

    def attempt(self, scene: Scene) -> Attempt:
        """The same by ids, without asking whose creature it is."""
        options: dict[str, Any] = {"actor": self.actor.id, **self.offer.typed, **({"at": self.at} if self.at else {})}
        if ids := tuple(target.id for target in self.targets):
            options[self.offer.option] = ids if self.offer.option == "targets" else ids[0]
        return scene.rules.manoeuvres[self.offer.manoeuvre].attempt(**options)


class _Next(State, frozen=True, kw_only=True):
    manoeuvre: str
    attempt: dict[str, Any]


def _next(name: str, attempt: Attempt) -> _Next:
    return _Next(actor=attempt.actor, target=attempt.target, manoeuvre=name, attempt=msgspec.to_builtins(attempt))


def follow(scene: Scene, plan: Plan) -> None:
    """As the user's command. A walk and what follows it share one card, and a question on the way holds up the rest."""
    name = plan.offer.manoeuvre
    if plan.refusal:
        raise Refusal(plan.refusal)
    if not plan.walk:
        carry_out(scene, name, plan.typed)
        return
    attempt = read_attempt(scene, scene.rules.manoeuvres[name], plan.typed)
    remember(scene, name, attempt)
    scene.frames.append(Frame(_go_on, _next(name, attempt)))
    carry_out(scene, "move", {"actor": plan.actor.name, "to": plan.walk})


def schedule(scene: Scene, plan: Plan) -> None:
    """From inside a stage, for a creature that Fracas plays."""
    if plan.walk:
        scene.then(_go_on, _next("move", Move(actor=plan.actor.id, to=plan.walk)))
    scene.then(_go_on, _next(plan.offer.manoeuvre, plan.attempt(scene)))


@stage("offer.go on", lapses=False)
def _go_on(scene: Scene, state: _Next) -> None:
    """What came before stands, so a manoeuvre that it has made impossible is told of and not refused."""
    manoeuvre = scene.rules.manoeuvres[state.manoeuvre]
    attempt = msgspec.convert(state.attempt, manoeuvre.attempt)
    is_gone = any(key not in scene.fight.creatures for key in getattr(attempt, "targets", ()))
    if why := "A target has left the fight." if is_gone else rehearse(scene, manoeuvre, attempt).refusal:
        scene.say(f"That is as far as it gets. {why}")
        return
    if scene.card.outcome:  # arriving was not the outcome
        arrival = scene.card.steps.pop()
        scene.card.outcome = None
        scene.card.steps[-1].lines += arrival.lines
    manoeuvre.begin(scene, attempt)
