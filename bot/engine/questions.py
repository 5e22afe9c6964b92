"""Running a scene's stages until one needs an answer, storing the question, and going on when the answer comes."""

import math
import time
from collections.abc import Callable, Sequence

import msgspec

from bot.dice import Dice
from bot.engine.conditions import end_fleeting
from bot.engine.features import incapacity, index_watchers
from bot.engine.scene import FOR_THE_GM, Scene
from bot.engine.stages import STAGES, Attempt, Frame, Manoeuvre
from bot.errors import Refusal
from bot.model.encounter import Ask, Encounter, Question, StoredFrame
from bot.model.narration import Card, listing, plural, secret

ASK = "ask"  # a standing answer that overrides a wider one
USUAL = "usual"  # a standing answer that means whatever the default is


def perform(scene: Scene, manoeuvre: Manoeuvre, attempt: Attempt) -> None:
    if attempt.actor and (waiting := scene.fight.question_of(attempt.actor)):
        raise Refusal(f"{scene[attempt.actor]} is in the middle of something. {still_waiting(scene, [waiting])}")
    scene.force, scene.actor = attempt.force, attempt.actor
    manoeuvre.begin(scene, attempt)
    drain(scene)


def conclude(scene: Scene) -> None:
    """Finishes a command: runs what it set off, and deals with open questions that it has overtaken."""
    scene.deadline = math.inf
    drain(scene)
    if scene.fight.questions:
        _settle(scene)
    _note_spare_faces(scene, is_asking=False)
    index_watchers(scene)
    if len(scene.cards) > 1:
        scene.cards.sort(key=lambda card: card.title == FOR_THE_GM)


def drain(scene: Scene) -> None:
    """Runs the waiting stages, until there are none, one must be asked about, or the scene's deadline has passed."""
    while frame := scene.next_frame():
        state = frame.state
        if frame.ask:
            if not (key := _automatic(scene, frame.ask)):
                _store(scene, frame, frame.ask)
                return
            state = msgspec.structs.replace(state, answer=key)
        scene.force = state.force
        frame.stage.run(scene, state)
        if time.monotonic() > scene.deadline and scene.has_work and not scene.is_apart:
            return
    if scene.fight.questions and any(question.card is scene.card for question in scene.fight.questions):
        return
    if scene.card.fleeting:
        end_fleeting(scene)
    scene.sum_up()


def run_apart(scene: Scene, card: Card, begin: Callable[[], None]) -> None:
    """Runs something on a card of its own. A question that it asks holds up nothing else."""
    with scene.apart(card):
        begin()
        drain(scene)


def awaited(fight: Encounter, question: Question) -> str:
    chooser = fight.creatures.get(question.chooser)
    return str(chooser) if chooser else "the GM"


def still_waiting(scene: Scene, questions: Sequence[Question]) -> str:
    who = listing(list(dict.fromkeys(awaited(scene.fight, question) for question in questions)))
    way_out = "You can answer for anyone, or use /encounter cancel" if scene.by_gm else "A GM can answer for them"
    return f"The table is waiting on {who}, and /encounter show posts the question again. {way_out}."


def answer(scene: Scene, question: Question, key: str) -> None:
    if _reopen(scene, question, question.frames, {"answer": key}):
        drain(scene)


def cancel_all(scene: Scene) -> None:
    fight = scene.fight
    if all(map(fight.is_private, fight.questions)):
        scene.card.audience = "gm"
    titles = [secret(q.card.title) if fight.is_private(q) else q.card.title for q in fight.questions]
    scene.change(questions=())
    scene.card.title = "Open questions are cancelled"
    scene.step("", *titles, "What was already rolled stands.")


def _settle(scene: Scene) -> None:
    """Deals with open questions whose creatures this command removed, dropped or stopped from acting."""
    first, origin = scene.card, scene.origin
    while question := next((q for q in scene.fight.questions if _is_overtaken(scene, q)), None):
        lapsed = [index for index, frame in enumerate(question.frames) if _has_lapsed(scene, frame)]
        if not lapsed:
            answer(scene, question, question.default)
        elif _reopen(scene, question, question.frames[: lapsed[0]], {}):
            scene.step("Lapsed", "Someone it needed is gone or cannot go on. It ends here, and nobody moves further.")
            drain(scene)
    scene.card, scene.origin = first, origin


def _is_overtaken(scene: Scene, question: Question) -> bool:
    if question.revision == scene.revision:
        return False
    chooser = scene.fight.creatures.get(question.chooser)
    is_lost = question.chooser in scene.touched and (chooser is None or chooser.down)
    return is_lost or any(_has_lapsed(scene, frame) for frame in question.frames)


def _has_lapsed(scene: Scene, frame: StoredFrame) -> bool:
    if frame.needs is None:
        return False
    actor = frame.state.get("actor", 0)

    def is_lost(key: int) -> bool:
        creature = scene.fight.creatures.get(key)
        if creature is None or (key in (frame.needs or ()) and creature.down):
            return True
        hindrance = incapacity(scene, creature) if key == actor else creature.has("dead")
        return bool(hindrance) and not frame.state.get("force")

    return any(map(is_lost, {actor, frame.state.get("target", 0), *frame.needs} & scene.touched))


def _reopen(scene: Scene, question: Question, frames: Sequence[StoredFrame], given: dict[str, str]) -> bool:
    """Takes up its card, its dice and these of its stages. `given` goes to the topmost."""
    scene.change(questions=tuple(q for q in scene.fight.questions if q is not question))
    scene.new_card(question.card.resumed())
    scene.origin, scene.actor = question.origin, question.actor
    scene.dice = Dice(question.faces, lenient=True)
    try:
        scene.frames = [_loaded(frame, given if frame is frames[-1] else {}) for frame in frames]
    except (KeyError, msgspec.ValidationError):
        scene.step("Closed", "This version of Fracas does not know that question. Type the command again.")
        return False
    return True


def _loaded(frame: StoredFrame, given: dict[str, str]) -> Frame:
    stage = STAGES[frame.stage]
    return Frame(stage, msgspec.convert(frame.state | given, stage.state, str_keys=True), frame.ask)


def _stored(scene: Scene, frame: Frame) -> StoredFrame:
    state, needs = frame.state, None
    if frame.stage.lapses:
        creatures = scene.fight.creatures
        mount = creatures[state.actor].mount if state.actor in creatures else 0
        needs = tuple(i for i in (state.actor, mount, state.target) if i in creatures and not creatures[i].down)
    # Through JSON, so that it is the same before and after a restart.
    return StoredFrame(frame.stage.name, msgspec.json.decode(msgspec.json.encode(state)), needs, frame.ask)


def _store(scene: Scene, frame: Frame, ask: Ask) -> None:
    faces = tuple(scene.dice.faces) if not scene.is_apart else ()
    if not scene.is_apart:
        _note_spare_faces(scene, is_asking=True)
    question = Question(
        revision=scene.revision,
        origin=scene.origin,
        actor=scene.actor or ask.chooser or frame.state.actor,
        frames=tuple(_stored(scene, each) for each in (*scene.frames, Frame(frame.stage, frame.state))),
        card=scene.card,
        faces=faces,
        **msgspec.structs.asdict(ask),
    )
    scene.frames = []
    scene.change(questions=(*scene.fight.questions, question))


def _note_spare_faces(scene: Scene, *, is_asking: bool) -> None:
    dice = scene.dice
    if dice.complaint:
        scene.note(f"{dice.complaint}, so it and the rest were dropped and Fracas rolled.")
    if dice.faces and not is_asking:
        spare = " ".join(map(str, [*dice.faces][:20]))
        scene.note(f"{plural(len(dice.faces), 'entered face')} left over, unused: {spare}.")
    dice.faces.clear()
    dice.complaint = ""


def _automatic(scene: Scene, ask: Ask) -> str:
    """The answer, where nobody need be asked for it."""
    setup, chooser = scene.fight.setup, scene.fight.creatures.get(ask.chooser)
    keys = [choice.key for choice in ask.choices]
    if len(keys) == 1:
        return keys[0]
    answers = setup.standing.get(ask.chooser, {})
    if (standing := answers.get(ask.kind) or answers.get(ask.kind.partition(" ")[0], ASK)) != ASK:
        return standing if standing in keys else ask.default
    if not (chooser and chooser.player) and scene.plays_for_the_gm:
        return ask.default
    if chooser is None:
        return "" if setup.prompts == "all" and not ask.chooser else ask.default
    is_asked = setup.prompts == "all" or (setup.prompts == "players" and chooser.player)
    is_unable = ask.kind.partition(" ")[0] != "option" and (chooser.down or incapacity(scene, chooser))
    # A public card that stopped to wait would give a hidden creature away.
    would_show = chooser.hidden and scene.card.audience == "table"
    return "" if is_asked and not (is_unable or would_show) else ask.default
