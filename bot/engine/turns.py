"""What happens as any turn begins and ends, whoever's it is."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.conditions import bullet, count_down
from bot.engine.questions import still_waiting
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.model.creature import PARTY, Creature
from bot.model.encounter import Encounter
from bot.model.narration import listing, strong


def begin_round(scene: Scene) -> None:
    if scene.fight.clock.round:
        count_down(scene, "round")
    scene.change(clock=replace(scene.fight.clock, round=scene.fight.clock.round + 1))


def begin_turn(scene: Scene, creatures: Sequence[Creature]) -> None:
    tick = scene.fight.clock.tick + 1
    scene.change(clock=replace(scene.fight.clock, tick=tick))
    count_down(scene, "start", {creature.id for creature in creatures})
    for creature in creatures:
        if not scene[creature.id].has("dead"):
            scene.rules.on_turn(scene, scene.update(creature, turn_began=tick))


def end_turn(scene: Scene, creatures: Sequence[Creature]) -> None:
    count_down(scene, "end", {creature.id for creature in creatures})


def spend(scene: Scene, actor: Creature, what: str) -> None:
    """Takes an action or a bonus action. Class features bend both limits so often that a breach is only noted."""
    note_out_of_turn(scene, actor)
    if scene.since_its_turn(actor, what):
        scene.note(f"{actor} has already used its {what} this turn.")
    scene.record(actor, what)


def note_out_of_turn(scene: Scene, actor: Creature) -> None:
    if scene.fight.clock.round and not scene.fight.is_acting(actor):
        scene.note(f"{actor} is acting out of turn.")


def roll_initiative(scene: Scene) -> None:
    if not scene.fight.order:
        raise Refusal("There is nobody to roll for. Add creatures with /encounter add.")
    has_begun = scene.fight.clock.round
    scene.rules.initiative.roll(scene)
    if has_begun:
        scene.card.title = "The newcomers take their places"
    else:
        announce_turn(scene)


def next_turn(scene: Scene, *, force: bool = False) -> None:
    fight = scene.fight
    if not fight.clock.round:
        raise Refusal("Turns have not begun. The GM starts them with /init roll.")
    if not scene.by_gm and not any(creature.player == scene.user for creature in fight.acting()):
        raise Refusal("It is not your turn. Whoever is up, or a GM, can end it.")
    if fight.questions and not force:
        raise Refusal(still_waiting(scene, fight.questions))
    scene.rules.initiative.pass_turn(scene)
    announce_turn(scene)
    if fight.questions:
        scene.note("Forced by the GM while a question was open. It can still be answered, or cancelled.")


def whose_turn(fight: Encounter) -> str:
    seen = [creature for creature in fight.acting() if not creature.hidden]
    if fight.clock.sides:
        return listing([strong(side) for side in dict.fromkeys(creature.side for creature in seen)]) or "the GM"
    return str(seen[0]) if seen else "the GM"


def announce_turn(scene: Scene) -> None:
    fight, card = scene.fight, scene.card
    card.title, card.begins_turn = f"Round {fight.clock.round}: {whose_turn(fight)} to act", True
    scene.step("")
    for creature in fight.acting():
        if not creature.has("dead"):
            scene.tell(creature, f"{creature}{fight.where(creature)}: {fight.health_of(creature)}")
            for condition in creature.conditions:
                scene.tell(creature, bullet(condition, scene.rules.words))
    if _is_won(fight):
        scene.say("No foe is left standing. The GM can close the fight with /encounter end.")


def _is_won(fight: Encounter) -> bool:
    """As far as the table can see, or the hint's absence would give a hidden foe away."""
    foes = (creature for creature in fight if creature.side != PARTY and not creature.hidden)
    first = next(foes, None)
    return first is not None and first.down and all(foe.down for foe in foes)
