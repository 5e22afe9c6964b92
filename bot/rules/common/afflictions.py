"""Conditions that are typed in."""

import difflib
from typing import Literal

from bot.engine.conditions import as_state, for_rounds, inflict, lift
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.model.creature import DOWN, Condition, Creature, Ending
from bot.model.names import fold, pick
from bot.model.narration import plural
from bot.model.stats import clean_name
from bot.rules.common.harm import waver

Until = Literal["start-of-turn", "end-of-turn"]
_TYPO = 0.85  # about one wrong letter
_SPELLINGS = {"paralysed": "paralyzed", "concentration": "concentrating", "exhausted": "exhaustion"}


def add_condition(
    scene: Scene,
    target: Creature,
    typed: str,
    rounds: int | None,
    until: Until | None,
    whose: Creature | None,
    source: Creature | None,
) -> None:
    name = _condition_name(scene, typed)
    if name == "clinging":
        raise Refusal("Clinging comes from /climb on, which knows who is climbed.")
    ends, lasting = _ending(scene, target, rounds, until, whose)
    had = target.condition(name)
    if had and ends and name in DOWN and target.hp <= 0:
        raise Refusal(f"{target} is already {name} from its wounds, which no time limit ends. Use /heal.")
    level = (had.level if had else 0) + 1 if name == "exhaustion" and name in scene.rules.words.conditions else 0
    item = target.weapon.name if name == "disarmed" and target.weapon else ""
    scene.card.title = inflict(scene, target, Condition(name, item, source.id if source else 0, level, ends))[:-1]
    if scene[target.id].has(name):
        effect = scene.rules.words.conditions.get(name)
        meaning = f"{effect.summary[0].upper()}{effect.summary[1:]}." if effect else "The GM's own: it changes no roll."
        scene.step("", meaning, lasting)
        if ends and not scene.fight.clock.round:
            scene.note("Turns have not begun, so the time runs from /init roll.")
        scene.sum_up()
        waver(scene, target)


def remove_condition(scene: Scene, target: Creature, typed: str) -> None:
    names = [condition.name for condition in target.conditions]
    name = pick(typed if fold(typed) in names else _SPELLINGS.get(fold(typed), typed), names, f"on {target}")
    scene.card.title = f"{target} is no longer {as_state(Condition(name))}"
    lift(scene, target, name)
    if target.hp <= 0 and target.down and not scene[target.id].down:
        scene.rules.set_hit_points(scene, scene[target.id], 1)
        scene.say(f"It comes round{scene.fight.number(target, ' with 1 hit point')}.")


def _condition_name(scene: Scene, typed: str) -> str:
    known, name = scene.rules.words.conditions, clean_name(typed, "A condition")
    key = fold(name)
    if key in known or (key := _SPELLINGS.get(key, key)) in known:
        return key
    if not scene.by_gm:
        return pick(key, known, f"a condition in {scene.rules.words.key}, and only a GM can make one up")
    if near := difflib.get_close_matches(key, known, 1, _TYPO):
        raise Refusal(f"Did you mean {near[0]}? A condition of your own needs a name less like one of the rules'.")
    return name.lower()


def _ending(
    scene: Scene, target: Creature, rounds: int | None, until: Until | None, whose: Creature | None
) -> tuple[Ending | None, str]:
    if rounds is None and until is None and whose is None:
        return None, "It lasts until removed."
    if rounds and until is None and whose is None:
        return for_rounds(scene, target, rounds), f"It lasts {plural(rounds, 'round')}."
    whose = whose or target
    edge: Literal["start", "end"] = "end" if until == "end-of-turn" else "start"
    later = f", {plural(rounds, 'round')} from now" if rounds else ""
    which = "its" if rounds else "this" if edge == "end" and scene.fight.is_acting(whose) else "its next"
    moment = f"a later turn {edge}s" if whose.hidden else f"{whose} {edge}s {which} turn"
    return Ending(edge, whose.id, rounds or int(edge == "start")), f"It lasts until {moment}{later}."
