"""What an undo or a redo reverses, who may ask for it, and what the card says."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.access import may_undo_back
from bot.engine.placing import step_aside
from bot.engine.scene import Scene
from bot.engine.turns import whose_turn
from bot.errors import Refusal
from bot.model.encounter import Encounter
from bot.store.history import UNDO_DEPTH, Change, Direction, Kind, to_reverse
from bot.store.journal import Journal, WayBack

MOST_TOLD = 20
MOST_UNSEEN = 100  # changes that a player's undo looks past
_SHARED_PARTS = ("setup", "clock", "order", "questions", "map")


class Reversal(NamedTuple):
    """Each list is newest first."""

    direction: Direction
    asked: list[WayBack]
    unseen: list[WayBack]  # the GM's later changes, which would give a hidden creature away if they stood in the way

    @property
    def is_entangled(self) -> bool:
        """Whether the unseen changes are built on what is reversed, and so must go with it."""
        if not self.unseen:
            return False
        come_or_go = {key for way in self.unseen for key in way.patch.creatures}
        is_shared = any(way.patch.creatures or come_or_go & way.patch.edits.keys() for way in self.asked)
        return is_shared or not _fields(self.asked).isdisjoint(_fields(self.unseen))

    @property
    def ways(self) -> list[WayBack]:
        return [*self.unseen, *self.asked] if self.is_entangled else self.asked

    @property
    def kind(self) -> Kind:
        if not self.unseen:
            return self.direction
        if self.direction == "redo":
            return "command"
        return "undo through" if self.is_entangled else "undo beneath"


def _fields(ways: Sequence[WayBack]) -> set[tuple[int, str]]:
    parts = {(0, name) for way in ways for name in _SHARED_PARTS if getattr(way.patch, name) is not None}
    return parts | {(key, name) for way in ways for key, edit in way.patch.edits.items() for name in edit}


async def find_reversal(journal: Journal, channel: int, scene: Scene, direction: Direction) -> Reversal:
    history = await journal.history(channel)
    unseen = await _unseen_since_own_change(journal, channel, scene, history)
    del history[len(history) - len(unseen) :]
    asked = await journal.ways_back(channel, to_reverse(history, direction))
    _require_may_reverse(scene, direction, history, asked)
    return Reversal(direction, asked, unseen)


async def _unseen_since_own_change(
    journal: Journal, channel: int, scene: Scene, history: Sequence[Change]
) -> list[WayBack]:
    """All that has followed a player's last change, if the table has seen none of it."""
    own = max((change.revision for change in history[-MOST_UNSEEN:] if change.user == scene.user), default=0)
    later = [change.revision for change in history if change.revision > own]
    if scene.by_gm or scene.user in may_undo_back(scene.fight) or not (own and later):
        return []
    ways = await journal.ways_back(channel, later)
    return ways if all(_is_unseen(way, scene.fight) for way in ways) else []


def _is_unseen(way: WayBack, fight: Encounter) -> bool:
    """A private card is not enough: loading a fight has one, and so has hiding a creature."""
    if any(card.audience != "gm" for card in way.cards) or (way.patch.setup or fight.setup).id != fight.setup.id:
        return False
    edits = {key: edit for key, edit in way.patch.edits.items() if edit and key in fight.creatures}
    return all(fight.creatures[key].hidden and "hidden" not in edit for key, edit in edits.items())


def _require_may_reverse(
    scene: Scene, direction: Direction, history: Sequence[Change], ways: Sequence[WayBack]
) -> None:
    fight, user = scene.fight, scene.user
    is_own = bool(ways) and all(way.entry.user == user for way in ways) and user not in fight.setup.banned
    if direction == "redo":
        # Whoever undid the start of their own fight is no longer its GM, but may redo it.
        is_allowed = is_own
    else:
        is_followed = any(card.is_played for way in ways for card in way.cards)  # by the GM's creatures' turns
        is_last_action = is_own and ways[0].entry.revision == history[-1].revision and not is_followed
        is_allowed = is_last_action or user in may_undo_back(fight)
    if not (scene.by_gm or is_allowed) and (fight.setup.id or ways):
        exception = " A player can take back their own last action, while nothing has followed it."
        raise Refusal(f"Only a GM of this fight can {direction}.{exception if direction == 'undo' else ''}")
    if not ways:
        raise Refusal(f"There is nothing to {direction}. History reaches back {UNDO_DEPTH} commands.")
    if direction == "undo" and any(_is_takeover_from(user, fight, way) for way in ways):
        raise Refusal(
            "A member with Manage Server took this fight over. Only they, or the GM they named, can undo that."
        )


def _is_takeover_from(user: int, fight: Encounter, way: WayBack) -> bool:
    """Someone who was no GM changed who the GMs are."""
    was = way.patch.setup
    if was is None or was.id != fight.setup.id or was.gms == fight.setup.gms:
        return False
    return way.entry.user not in was.gms and user in was.gms


def settle_unseen(scene: Scene, reversal: Reversal) -> None:
    """The GM is told of what went too. A hidden creature gives up a square that someone has come back to."""
    if reversal.is_entangled:
        scene.whisper(f"A player's /{reversal.direction} also took back what you had built on it:")
        for card in [card for way in reversal.unseen for card in way.cards][:MOST_TOLD]:
            scene.whisper(f"• {card.title}")
    elif reversal.unseen and any("at" in edit for way in reversal.asked for edit in way.patch.edits.values()):
        placed = {key for way in reversal.unseen for key, edit in way.patch.edits.items() if "at" in edit}
        for creature in filter(None, map(scene.fight.creatures.get, placed)):
            step_aside(scene, creature)
            if (moved := scene[creature.id]).at != creature.at:
                scene.whisper(f"{creature} steps aside to {moved.at}, since someone is back at {creature.at}.")


def tell_reversal(before: Encounter, scene: Scene, direction: Direction, ways: Sequence[WayBack]) -> None:
    fight, card = scene.fight, scene.card
    card.title = f"{'Undone' if direction == 'undo' else 'Redone'}: {ways[-1].entry.label}"
    scene.by_gm |= direction == "redo" and fight.is_gm(scene.user)
    if scene.by_gm and all(told.audience == "gm" for way in ways for told in way.cards):
        card.audience = "gm"
    if fight.setup.id == before.setup.id:
        _tell_hit_points(before, scene)
    if fight.setup.running and fight.clock.round and fight.clock.tick != before.clock.tick:
        scene.say(f"It is round {fight.clock.round}, with {whose_turn(fight)} to act.")
        card.begins_turn = card.audience != "gm"
    scene.say("/redo brings it back." if direction == "undo" else "")
    moved = (key for way in ways for key, edit in way.patch.edits.items() if "at" in edit)
    card.shows_map = any(way.patch.map for way in ways) or any(
        not fight.creatures[key].hidden for key in moved if key in fight.creatures
    )


def _tell_hit_points(before: Encounter, scene: Scene) -> None:
    fight = scene.fight
    restored = [
        new
        for key in sorted(scene.touched)
        if (old := before.creatures.get(key))
        and (new := fight.creatures.get(key))
        and (old.hp, old.temporary_hp, old.max_hp) != (new.hp, new.temporary_hp, new.max_hp)
        and (scene.card.audience == "gm" or not new.hidden)
    ]
    for creature in restored[:MOST_TOLD]:
        scene.say(f"{creature}: {fight.health_of(creature)}")
    if len(restored) > MOST_TOLD:
        scene.say(f"And {len(restored) - MOST_TOLD} more.")
