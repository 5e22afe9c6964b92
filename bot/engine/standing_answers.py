"""A creature's standing answers, which spare its player the question."""

from msgspec.structs import replace

from bot.engine.features import own_features
from bot.engine.questions import ASK, USUAL
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.model.creature import Creature
from bot.model.names import pick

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

_FOR_ONE = {"option=use": "always use {}", "option=pass": "never use {}", ASK: "always ask about {}"}


def set_standing(scene: Scene, creature: Creature, choice: str, ability: str = "") -> None:
    """With `ability`, the answer is for that one reaction or option."""
    setup = scene.fight.setup
    kind, _, answer = choice.partition("=")
    label = ANSWERS[choice]
    if ability:
        if choice not in _FOR_ONE:
            raise Refusal("With ability, the answer is to always use it, never to use it, or always to ask.")
        features = (held.feature for held in own_features(scene, creature))
        name = pick(
            ability, [f.name for f in features if any(t.asks for t in f.triggers)], f"a choice that {creature} has"
        )
        kind, answer, label = f"option {name.lower()}", answer or ASK, _FOR_ONE[choice].format(name)
    if answer:
        answers = setup.standing.get(creature.id, {}) | {kind: answer}
    else:
        answers = {} if choice == ASK else {key.partition("=")[0]: USUAL for key in ANSWERS if "=" in key}
    scene.change(setup=replace(setup, standing=setup.standing | {creature.id: answers}))
    scene.card.title = f"{creature}: {label}"
    scene.say("This holds for questions from now on, until the fight ends or /standing changes it.")
    if scene.fight.is_secret(creature):
        scene.card.audience = "gm"
