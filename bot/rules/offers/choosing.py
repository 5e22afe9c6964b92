"""Offers that need one more pick before their target, such as the beast to summon."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from bot.engine.scene import Scene
from bot.engine.situation import NO_POWER
from bot.engine.triggers import Run
from bot.model.abilities import Call
from bot.model.creature import Creature
from bot.rules.common.aiming import all_steps
from bot.rules.common.choices import LISTERS
from bot.rules.offers.listing import Offer


def choices(scene: Scene, actor: Creature, offer: Offer, targets: Sequence[Creature]) -> Sequence[str]:
    """Those that suit at least one of the targets. Empty for an offer that takes no choice."""
    for step in all_steps(offer.action.steps if offer.action else ()):
        if isinstance(step, Call) and (lister := LISTERS.get(step.procedure)):
            power = msgspec.structs.replace(offer.power or NO_POWER, raised=offer.raised)
            return lister(scene, Run(actor=actor.id, targets=tuple(c.id for c in targets), steps=(), power=power), step)
    return ()


def with_choice(offer: Offer, choice: str) -> Offer:
    return replace(offer, typed={**offer.typed, "choice": choice})
