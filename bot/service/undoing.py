"""Who may undo and redo, and what the card says."""

from collections.abc import Sequence

from bot.engine.access import may_undo_back
from bot.engine.scene import Scene
from bot.engine.turns import whose_turn
from bot.errors import Refusal
from bot.model.encounter import Encounter
from bot.store.history import UNDO_DEPTH, Change, Direction
from bot.store.journal import WayBack

MOST_TOLD = 20


def require_may_reverse(scene: Scene, direction: Direction, history: Sequence[Change], ways: Sequence[WayBack]) -> None:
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
