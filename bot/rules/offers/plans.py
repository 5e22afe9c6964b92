"""A finished choice, and carrying it out by the path that a typed command takes."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec

from bot.engine.scene import Scene
from bot.engine.stages import Attempt, Frame, State, stage
from bot.model.creature import Creature
from bot.rules.offers.listing import Offer
from bot.rules.offers.rehearsal import rehearse
from bot.rules.orders import carry_out, read_attempt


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


class _AfterWalking(State, frozen=True, kw_only=True):
    manoeuvre: str
    attempt: dict[str, Any]


def follow(scene: Scene, plan: Plan) -> None:
    """A walk and what follows it share one card. A question on the way holds up the rest."""
    if not plan.walk:
        carry_out(scene, plan.offer.manoeuvre, plan.typed)
        return
    attempt = read_attempt(scene, scene.rules.manoeuvres[plan.offer.manoeuvre], plan.typed)
    target = next((creature.id for creature in plan.targets), 0)
    then = _AfterWalking(
        actor=plan.actor.id, target=target, manoeuvre=plan.offer.manoeuvre, attempt=msgspec.to_builtins(attempt)
    )
    scene.frames.append(Frame(_after_walking, then))
    carry_out(scene, "move", {"actor": plan.actor.name, "to": plan.walk})


@stage("offer.after walking", lapses=False)
def _after_walking(scene: Scene, state: _AfterWalking) -> None:
    """The walk stands whatever has happened on the way, so what is no longer possible is told and not refused."""
    manoeuvre = scene.rules.manoeuvres[state.manoeuvre]
    attempt = msgspec.convert(state.attempt, manoeuvre.attempt)
    is_gone = any(key not in scene.fight.creatures for key in getattr(attempt, "targets", ()))
    if why := "A target has left the fight." if is_gone else rehearse(scene, manoeuvre, attempt).refusal:
        scene.say(f"It goes no further. {why}")
        return
    scene.card.outcome, scene.card.steps[-1].title = None, ""  # arriving was not the outcome
    manoeuvre.begin(scene, attempt)
