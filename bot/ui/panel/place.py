"""Whose panel it is and for which turn, checked anew with every press."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

from discord import Embed

from bot.engine.questions import still_waiting
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.model.creature import Creature
from bot.model.encounter import Encounter
from bot.rules.common.acting import cannot_go_on
from bot.rules.offers.choosing import choices, with_choice
from bot.rules.offers.crowds import RoughRepertoire
from bot.rules.offers.listing import Offer, has_the_floor
from bot.rules.offers.planning import Repertoire
from bot.ui.embeds import INK
from bot.ui.message import Button, Menu, Message
from bot.ui.respond import require_same_turn
from bot.ui.text import clip, heading, markdown

PER_MENU = 25
PER_ROW = 5


class Place(NamedTuple):
    """The first values in each id on a panel."""

    encounter: int
    tick: int
    actor: int
    slot: int = 0  # the level to cast at; 0 for the lowest that serves

    @classmethod
    def of(cls, fight: Encounter, actor: Creature) -> "Place":
        return cls(fight.setup.id, fight.clock.tick, actor.id)

    def __str__(self) -> str:
        return ".".join(map(str, self))

    @classmethod
    def read(cls, text: str) -> "Place":
        return cls(*map(int, text.split(".")))

    def open(self, scene: Scene) -> Repertoire:
        require_same_turn(scene.fight, self.encounter, self.tick)
        actor = scene.fight.creatures.get(self.actor)
        if actor is None or not is_users(scene, actor):
            raise Refusal("That creature is no longer yours to play. Press Act again.")
        if waiting := scene.fight.question_of(actor.id):
            raise Refusal(f"{actor} is in the middle of something. {still_waiting(scene, [waiting])}")
        return RoughRepertoire(scene, actor, self.slot)


def is_users(scene: Scene, creature: Creature) -> bool:
    return scene.by_gm or (scene.fight.player_of(creature) == scene.user and not creature.hidden)


def playable(scene: Scene) -> list[Creature]:
    """Whom the user may act for now. Those that are up come before the hidden, and those that cannot act last."""
    fight = scene.fight
    able = (c for c in fight if has_the_floor(fight, c) and is_users(scene, c) and not c.has("dead"))
    return sorted(able, key=lambda creature: (creature.hidden, cannot_go_on(scene, creature)))


def short_key(offer: Offer) -> str:
    """A name may be too long for an id, or hold a colon."""
    return "~".join(map(_digest, filter(None, (offer.key, offer.choice))))


def _digest(name: str) -> str:
    return f"{zlib.crc32(name.encode()):x}"


def find_offer(able: Repertoire, key: str) -> Offer:
    what, _, chosen = key.partition("~")
    for offer in (offer for offer in able.offers if short_key(offer) == what):
        if not chosen:
            return offer
        for name in choices(able.scene, able.actor, offer, able.candidates(offer)):
            if _digest(name) == chosen:
                return with_choice(offer, name)
    raise Refusal(f"{able.actor} can no longer do that. Press Act to see what it can do now.")


def screen(
    scene: Scene, title: str, lines: Sequence[str], buttons: Sequence[Button], menus: Sequence[Menu] = ()
) -> Message:
    text = clip(markdown("\n".join(filter(None, lines)), gm=scene.by_gm), 3500)
    embed = Embed(title=heading(title, gm=scene.by_gm), description=text or None, colour=INK)
    turn = (scene.fight.setup.id, scene.fight.clock.tick)
    return Message(embed=embed, buttons=buttons, menus=menus, private=True, panel_of=turn)


def back(place: Place, row: int) -> Button:
    return Button("Back", "panel", (place, 0), row=row)
