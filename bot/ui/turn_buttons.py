"""The buttons of whoever is up. They follow play down the channel, so that they are on the newest card."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.engine.scene import Scene
from bot.engine.turns import who_is_beaten, whose_turn
from bot.model.creature import Creature
from bot.model.encounter import Encounter
from bot.model.narration import listing
from bot.rules.autoplay.turns import left_to_play
from bot.rules.offers.again import again
from bot.ui.message import Button, Message
from bot.ui.text import clip, markdown

TURN_KINDS = ("act", "again", "next", "play", "end")  # their values begin with the fight's id and the clock's tick
MOST_REPEATERS = 3  # of a side, to try for Again


def seen_acting(fight: Encounter) -> list[Creature]:
    return [creature for creature in fight.acting() if not creature.hidden]


def end_turn_label(up: Sequence[Creature]) -> str:
    return "End turn for the whole side" if len(up) > 1 else "End turn"


def turn_buttons(scene: Scene) -> list[Button]:
    fight = scene.fight
    turn = (fight.setup.id, fight.clock.tick)
    up = seen_acting(fight)
    buttons = [Button("Act", "act", turn, ButtonStyle.primary)]
    repeaters = [creature for creature in up if creature.last_act and not creature.down][:MOST_REPEATERS]
    if plan := next((plan for each in repeaters if (plan := again(scene, each)) and not plan.refusal), None):
        whom = listing([*dict.fromkeys(c.name for c in plan.targets)], most=1) or str(plan.typed.get("at", "")).upper()
        buttons.append(Button(clip(f"Again: {whom}" if len(up) == 1 else "Again", 30), "again", turn))
    buttons.append(Button(end_turn_label(up), "next", turn))
    if who_is_beaten(fight):
        buttons.append(Button("End the fight", "end", turn, ButtonStyle.danger))
    elif left_to_play(scene):
        buttons.append(Button("Play turn", "play", (*turn, 0), ButtonStyle.success))
        buttons.append(Button("Play all", "play", (*turn, 1), ButtonStyle.success))
    return buttons


def _public_questions(fight: Encounter) -> int:
    return sum(not fight.is_private(question) for question in fight.questions)


def is_anyone_up(fight: Encounter) -> bool:
    """While the table waits for an answer, the question's buttons are the ones to press."""
    return bool(fight.setup.running and fight.clock.round) and not _public_questions(fight)


def with_turn_buttons(scene: Scene, messages: Sequence[Message], *, always: bool) -> list[Message]:
    """Unless `always`, only after a change that may have left whoever is up with no buttons in sight."""
    before, fight = scene.before, scene.fight
    is_new_turn = (before.setup.id, before.clock.tick) != (fight.setup.id, fight.clock.tick)
    is_due = always or is_new_turn or (before.questions and _public_questions(before))
    if not (is_due and is_anyone_up(fight)) or any(b.kind == "next" for m in messages for b in m.buttons):
        return [*messages]
    card = next((m for m in reversed(messages) if m.embed and not (m.private or m.only_for)), None)
    if card:
        card.buttons = [*turn_buttons(scene), *card.buttons]
    return [*messages, whose_turn_it_is(scene)] if is_new_turn and not card else [*messages]


def whose_turn_it_is(scene: Scene) -> Message:
    text = f"Round {scene.fight.clock.round}: {whose_turn(scene.fight)} to act."
    return Message(clip(markdown(text), 1900), buttons=turn_buttons(scene))
