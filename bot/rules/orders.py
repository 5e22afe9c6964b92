"""From a typed command to a ruleset's manoeuvre and its options."""

from collections.abc import Mapping

from bot import dice
from bot.engine import access, questions
from bot.engine.ruleset import Ruleset
from bot.engine.scene import Scene
from bot.engine.stages import MANOEUVRES, Attempt, InOrder, Manoeuvre, Many, One, Several
from bot.errors import Refusal
from bot.model.creature import LastAct
from bot.model.names import find_in_order
from bot.model.narration import listing

_FAVOURED = ("attack", "cast")
_REPEATED = ("attack", "spell", "ability", "how", "kind", "using", "level", "choice", "at")


def manoeuvre_named(rules: Ruleset, name: str) -> Manoeuvre:
    if found := rules.manoeuvres.get(name):
        return found
    others = listing(sorted((key for key, known in MANOEUVRES.items() if name in known), reverse=True))
    raise Refusal(f"{rules.words.key} has no rule for {name}; it is played in {others}. /rules lists what these have.")


def read_attempt(scene: Scene, manoeuvre: Manoeuvre, typed: Mapping[str, object]) -> Attempt:
    """`typed` holds the options that were given, with creatures by name."""
    options: dict[str, object] = {}
    if manoeuvre.name == "save" and "targets" in typed:
        access.authorise(scene.fight, scene.user, "gm")
    elif not manoeuvre.by_gm:
        options["actor"] = access.actor_for(scene, str(typed["actor"]) if "actor" in typed else None).id
    for name, value in typed.items():
        kind = manoeuvre.options.get(name)
        if name in ("actor", "dice") or (kind is None and value is False):
            continue
        if kind is None or (name == "edge" and not scene.rules.has_advantage):
            raise Refusal(f"The {name} option has no part in a {scene.rules.words.key} {manoeuvre.name}. Leave it out.")
        if (choices := manoeuvre.choices.get(name)) and value not in choices:
            raise Refusal(f"For this {manoeuvre.name}, {name} is {listing(choices, 'or')}.")
        if kind is One:
            options[name] = access.named(scene, str(value)).id
        elif kind is Many:
            options[name] = tuple(creature.id for creature in access.all_named(scene, str(value)))
        elif kind is InOrder or kind is Several:
            options[name] = _in_order(scene, str(value), groups=kind is InOrder)
        else:
            options[name] = dice.checked(str(value)) if name == "bonus" else value
    return manoeuvre.attempt(**options)  # type: ignore[arg-type]


def _in_order(scene: Scene, typed: str, *, groups: bool) -> tuple[int, ...]:
    found = find_in_order(scene.fight, typed, gm=scene.by_gm, groups=groups)
    if any(creature.hidden for creature in found):
        access.all_named(scene, typed)  # a hidden creature that is only one of a side is not named
    else:
        scene.involve(found[0])
    return tuple(creature.id for creature in found)


def carry_out(scene: Scene, name: str, typed: Mapping[str, object]) -> None:
    manoeuvre = manoeuvre_named(scene.rules, name)
    if manoeuvre.by_gm:
        access.authorise(scene.fight, scene.user, "gm")
    access.require_may_force(scene, force=bool(typed.get("force")))
    access.enter_dice(scene, str(typed["dice"]) if "dice" in typed else None)
    attempt = read_attempt(scene, manoeuvre, typed)
    remember(scene, name, attempt)
    questions.perform(scene, manoeuvre, attempt)


def remember(scene: Scene, name: str, attempt: Attempt) -> None:
    """Keeps the last attack or spell for the Again button. Anything else counts only until there has been one."""
    if not (scene.fight.clock.round and attempt.actor):
        return
    targets = getattr(attempt, "targets", ()) or ((attempt.target,) if attempt.target else ())
    options = {key: value for key in _REPEATED if (value := getattr(attempt, key, None))}
    last = scene[attempt.actor].last_act
    if (targets or "at" in options) and (name in _FAVOURED or last is None or last.manoeuvre not in _FAVOURED):
        scene.update(scene[attempt.actor], last_act=LastAct(name, options, targets))
