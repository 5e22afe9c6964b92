"""Who may do what, and whom a command means."""

from typing import Literal

from bot.dice import Dice, read_faces
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.model.creature import Creature
from bot.model.encounter import Encounter, Question
from bot.model.names import find, find_many
from bot.model.narration import listing

# "table" is a GM or a player with a creature in the fight. A "founder" is the GM, or anyone if there is no fight.
Role = Literal["gm", "table", "anyone", "founder"]
HOW_TO_JOIN = (
    "make your own with /character save name:Wren class:fighter 3 hp:20 attacks:longsword, then /character join."
)
NO_FIGHT = "There is no fight in this channel. A GM begins one with /encounter add or /encounter start."
BANNED = "A GM has banned you from this fight. They can lift that with /encounter ban remove:True."


def authorise(fight: Encounter, user: int, role: Role) -> None:
    if not fight.setup.running:
        if role != "founder":
            raise Refusal(NO_FIGHT)
    elif role == "anyone" or fight.is_gm(user):
        return
    elif role != "table":
        raise Refusal(
            "Only a GM of this fight can do that. To play, use /character save and /character join. "
            "To run it, ask a GM or anyone with Manage Server for /encounter gm."
        )
    elif user in fight.setup.banned:
        raise Refusal(BANNED)
    elif not any(creature.player == user for creature in fight.creatures.values()):
        raise Refusal(f"You have no creature in this fight. Ask the GM to add one, or {HOW_TO_JOIN}")


def require_may_join(scene: Scene) -> None:
    if scene.user in scene.fight.setup.banned:
        raise Refusal(BANNED)
    if not (scene.fight.setup.joining or scene.by_gm):
        raise Refusal("This fight is closed to newcomers. A GM can open it with /encounter settings joining:True.")


def may_undo_back(fight: Encounter) -> tuple[int, ...]:
    """The GMs of the last ended fight, until this one rolls initiative."""
    return fight.setup.former_gms if fight.setup.running and not fight.clock.round else ()


def named(scene: Scene, typed: str) -> Creature:
    return scene.involve(find(scene.fight, typed, gm=scene.by_gm))


def all_named(scene: Scene, typed: str) -> list[Creature]:
    creatures, entries = find_many(scene.fight, typed, gm=scene.by_gm)
    for creature in entries:
        scene.involve(creature)
    return creatures


def usual_actors(fight: Encounter, user: int) -> list[Creature]:
    """Whom a command with no actor could mean; it is clear when there is one."""
    creatures = [c for c in fight.acting() if not c.has("dead")] or fight.acting() if fight.is_gm(user) else []
    creatures = creatures or [c for c in fight if fight.player_of(c) == user]
    mounts = {creature.mount for creature in creatures}
    for narrows in (fight.is_acting, lambda c: c.id not in mounts and not c.has("summoned"), lambda c: not c.down):
        creatures = [*filter(narrows, creatures)] or creatures
    return creatures


def actor_for(scene: Scene, typed: str | None) -> Creature:
    if typed is None:
        creatures = usual_actors(scene.fight, scene.user)
        if len(creatures) == 1:
            return scene.involve(creatures[0])
        choices = f": {listing([str(c) for c in creatures], 'or')}" if creatures else ", or begin turns with /init roll"
        raise Refusal(f"Say who acts with the actor option{choices}.")
    actor = named(scene, typed)
    if not scene.by_gm and scene.fight.player_of(actor) != scene.user:
        raise Refusal(f"{actor} is not your creature. Leave actor out to act with your own.")
    return actor


def require_chooser(scene: Scene, question: Question) -> None:
    if scene.user in scene.fight.setup.banned:
        raise Refusal(BANNED)
    chooser = scene.fight.creatures.get(question.chooser)
    player = chooser and scene.fight.player_of(chooser)
    if not scene.by_gm and player != scene.user:
        whose = f"whoever plays {chooser}, or a GM" if player else "the GM"
        raise Refusal(f"This choice is for {whose}.")


def enter_dice(scene: Scene, typed: str | None) -> None:
    if typed is None:
        return
    if not (scene.by_gm or scene.fight.setup.player_dice):
        raise Refusal("Only a GM can enter dice. A GM can let players do so with /encounter settings player_dice:True.")
    scene.dice = Dice(read_faces(typed))


def require_may_force(scene: Scene, *, force: bool) -> None:
    if force and not scene.by_gm:
        raise Refusal("Only a GM can use force. Ask the GM to type the command for you.")
