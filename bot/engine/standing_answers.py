"""A creature's standing answers, which spare its player the question."""

from msgspec.structs import replace

from bot.engine.questions import USUAL
from bot.engine.scene import Scene
from bot.model.creature import Creature

ASK = "ask"
# The kind of question and the answer to it, as rules pass them to Scene.ask.
ANSWERS = {
    "strike=attack": "always attack",
    "strike=hold": "never attack",
    "block=block": "always block",
    "block=avoid": "always avoid",
    "counter=counter": "always counter",
    "counter=hold": "never counter",
    "hoof=hoof": "always hoof",
    "hoof=hold": "never hoof",
    "skill=athletics": "always Athletics",
    "skill=acrobatics": "always Acrobatics",
    f"skill={USUAL}": "always the better skill",
    "option=use": "always use reactions and options",
    "option=pass": "never use reactions and options",
    USUAL: "always the default",
    ASK: "always ask",
}


def set_standing(scene: Scene, creature: Creature, choice: str) -> None:
    setup = scene.fight.setup
    kind, _, answer = choice.partition("=")
    if answer:
        answers = setup.standing.get(creature.id, {}) | {kind: answer}
    else:
        answers = {} if choice == ASK else {key.partition("=")[0]: USUAL for key in ANSWERS if "=" in key}
    scene.change(setup=replace(setup, standing=setup.standing | {creature.id: answers}))
    scene.card.title = f"{creature}: {ANSWERS[choice]}"
    scene.say("This holds for questions from now on, until the fight ends or /standing changes it.")
    if scene.fight.is_secret(creature):
        scene.card.audience = "gm"
