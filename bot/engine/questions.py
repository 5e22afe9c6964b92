"""Running a manoeuvre until it needs an answer, storing the question, and going on when the answer comes."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from bot.dice import Dice
from bot.engine.scene import Asking, Scene
from bot.engine.stages import STAGES, Attempt, Manoeuvre
from bot.errors import Refusal
from bot.model.encounter import Choice, Encounter, Question
from bot.model.narration import listing, plural, secret

USUAL = "usual"  # a standing answer that means whatever the default is


def perform(scene: Scene, manoeuvre: Manoeuvre, attempt: Attempt) -> None:
    if waiting := scene.fight.question_of(attempt.actor):
        raise Refusal(f"{scene[attempt.actor]} is in the middle of something. {still_waiting(scene, [waiting])}")
    scene.force = attempt.force
    manoeuvre.begin(scene, attempt)
    _run(scene, manoeuvre)


def awaited(fight: Encounter, question: Question) -> str:
    chooser = fight.creatures.get(question.chooser)
    return str(chooser) if chooser and not chooser.hidden else "the GM"


def still_waiting(scene: Scene, questions: Sequence[Question]) -> str:
    who = listing(list(dict.fromkeys(awaited(scene.fight, question) for question in questions)))
    way_out = "You can answer for anyone, or use /encounter cancel" if scene.by_gm else "A GM can answer for them"
    return f"The table is waiting on {who}, and /encounter show posts the question again. {way_out}."


def answer(scene: Scene, question: Question, key: str) -> None:
    _reopen(scene, question)
    scene.dice = Dice(question.faces, lenient=True)
    try:
        manoeuvre, stage = scene.rules.manoeuvres[question.manoeuvre], STAGES[question.stage]
        attempt = msgspec.convert(question.move | {"answer": key}, manoeuvre.attempt)
    except (KeyError, msgspec.ValidationError):
        scene.step("Closed", "This version of Fracas does not know that question. Type the command again.")
        return
    scene.force = attempt.force
    stage.run(scene, attempt)
    _run(scene, manoeuvre)


def cancel_all(scene: Scene) -> None:
    titles = [secret(q.card.title) if q.card.audience == "gm" else q.card.title for q in scene.fight.questions]
    scene.change(questions=())
    scene.card.title = "Open questions are cancelled"
    scene.step("", *titles, "What was already rolled stands.")


def settle(scene: Scene) -> None:
    """Deals with open questions whose creatures this command removed, dropped or stopped from acting."""
    first, origin = scene.card, scene.origin
    while found := next(((q, lost) for q in scene.fight.questions if (lost := _lost(scene, q))), None):
        question, lost = found
        if lost - {question.chooser} or question.chooser in question.needs:
            _reopen(scene, question)
            scene.step("Lapsed", "Someone it needed is gone or cannot go on. It ends here, and nobody moves further.")
            scene.sum_up()
        else:
            answer(scene, question, question.default)
    scene.card, scene.origin = first, origin


def note_spare_faces(scene: Scene) -> None:
    dice = scene.dice
    if dice.complaint:
        scene.note(f"{dice.complaint}, so it and the rest were dropped and Fracas rolled.")
    if dice.faces and not scene.asking:
        spare = " ".join(map(str, [*dice.faces][:20]))
        scene.note(f"{plural(len(dice.faces), 'entered face')} left over, unused: {spare}.")
    dice.faces.clear()
    dice.complaint = ""


def _lost(scene: Scene, question: Question) -> set[int]:
    creatures = scene.fight.creatures
    standing = {*question.needs, question.chooser} - {0}
    named = {question.actor, question.move.get("target", 0), *standing} - {0}

    def is_lost(i: int) -> bool:
        if i not in creatures or (i in standing and creatures[i].down):
            return True
        hindrance = scene.rules.incapacity(creatures[i]) if i == question.actor else creatures[i].has("dead")
        return bool(hindrance) and not question.move.get("force")

    return set(filter(is_lost, named & scene.touched))


def _reopen(scene: Scene, question: Question) -> None:
    scene.change(questions=tuple(q for q in scene.fight.questions if q is not question))
    scene.new_card(question.card.resumed())
    scene.origin = question.origin


def _run(scene: Scene, manoeuvre: Manoeuvre) -> None:
    # A loop, not recursion: hundreds of foes may each take their default.
    while (asking := scene.asking) and (key := _automatic(scene, asking)):
        scene.asking = None
        asking.stage.run(scene, replace(asking.attempt, answer=key))
    faces = tuple(scene.dice.faces)
    note_spare_faces(scene)
    if asking:
        actor = scene[asking.attempt.actor]
        scene.card.shows_map |= asking.kind == "strike" and bool(asking.attempt.squares)
        question = Question(
            revision=scene.revision,
            origin=scene.origin,
            actor=actor.id,
            chooser=asking.chooser,
            kind=asking.kind,
            prompt=asking.prompt,
            choices=tuple(Choice(*choice) for choice in asking.choices.items()),
            default=asking.default,
            manoeuvre=manoeuvre.name,
            stage=asking.stage.name,
            # Through JSON, so that it is the same before and after a restart.
            move=msgspec.json.decode(msgspec.json.encode(asking.attempt)),
            needs=tuple(i for i in (actor.id, actor.mount, asking.attempt.target) if i and not scene[i].down),
            card=scene.card,
            faces=faces,
        )
        scene.change(questions=(*scene.fight.questions, question))


def _automatic(scene: Scene, asking: Asking) -> str:
    """The answer, where nobody need be asked for it."""
    setup, chooser = scene.fight.setup, scene.fight.creatures.get(asking.chooser)
    if len(asking.choices) == 1:
        return next(iter(asking.choices))
    standing = setup.standing.get(asking.chooser, {}).get(asking.kind)
    if standing:
        return standing if standing in asking.choices else asking.default
    is_asked = setup.prompts == "all" or (setup.prompts == "players" and chooser and chooser.player)
    unable = chooser and (chooser.down or scene.rules.incapacity(chooser))
    return "" if is_asked and not unable else asking.default
