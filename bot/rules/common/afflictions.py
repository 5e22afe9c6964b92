"""Conditions that are typed in."""

import difflib
import re
from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from bot.engine.conditions import for_rounds, inflict
from bot.engine.endings import as_state, end_conditions
from bot.engine.features import is_immune
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.model.creature import DOWN, MAX_CONDITIONS, Condition, Creature, Ending
from bot.model.names import pick
from bot.model.narration import listing, plural
from bot.rules.common.harm import waver
from bot.rules.common.hit_points import in_view, named
from bot.rules.common.steps_effects import hold
from bot.spelling import clean_name, fold

Until = Literal["start-of-turn", "end-of-turn"]
_TYPO = 0.85  # about one wrong letter
_FROM_A_MANOEUVRE = {
    "clinging": "Clinging comes from /climb on, which knows who is climbed.",
    "holding": "Holding comes from /grapple, or from giving another creature grappled with this one as its source.",
}
_SPELLINGS = {"paralysed": "paralyzed", "concentration": "concentrating", "exhausted": "exhaustion"}


def add_condition(
    scene: Scene,
    targets: Sequence[Creature],
    typed: str,
    rounds: int | None,
    until: Until | None,
    whose: Creature | None,
    source: Creature | None,
) -> None:
    name, lines, lasting, shown = _condition_name(scene, typed), [], "", in_view(scene, targets) or targets
    if name in _FROM_A_MANOEUVRE:
        raise Refusal(_FROM_A_MANOEUVRE[name])
    if name == "dead" and (rounds or until or whose):
        raise Refusal("Death has no time limit. /condition remove brings a creature back.")
    for target in targets:
        ends, words = _ending(scene, target, rounds, until, whose)
        if ends and name in DOWN and target.down and target.hp <= 0:
            raise Refusal(
                f"{target} is already {target.has(*DOWN)} from its wounds, which no time limit ends. Use /heal."
            )
        line = _give(scene, target, Condition(name, source=source.id if source else 0, ends=ends))
        if target.hidden and target not in shown:
            scene.whisper(line)
        else:
            lines.append(line)
            lasting = words
    scene.card.title = lines[0][:-1] if len(shown) == 1 else f"{named(scene, targets)}: {name}"
    scene.step("", *(lines if len(lines) > 1 else ()))
    if any(scene[target.id].has(name) for target in shown):
        feature = scene.rules.words.conditions.get(name)
        scene.say(f"{feature.text[0].upper()}{feature.text[1:]}." if feature else "The GM's own: it changes no roll.")
        scene.say(lasting if len(shown) == 1 or whose or not until else "It ends with the turn of each.")
        if (rounds or until or whose) and not scene.fight.clock.round:
            scene.note("Turns have not begun, so the time runs from /init roll.")


def _give(scene: Scene, target: Creature, condition: Condition) -> str:
    name, holder = condition.name, scene.fight.creatures.get(condition.source)
    if name == "exhaustion" and name in scene.rules.words.conditions:
        condition = replace(condition, level=1)
        if condition.ends:
            condition = replace(condition, id=1 + max((c.id for c in target.conditions), default=0))
    elif name == "disarmed" and target.weapon:
        condition = replace(condition, item=target.weapon.name)
    elif name == "grappled" and holder and not is_immune(scene, target, name):
        condition = replace(condition, parent=hold(scene, holder, target))
    if (
        name not in scene.rules.words.conditions
        and not target.has(name)
        and len(target.shown_conditions) >= MAX_CONDITIONS
    ):
        raise Refusal(f"A creature can have {MAX_CONDITIONS} conditions at most. Remove one first.")
    line = inflict(scene, target, condition)
    waver(scene, target)
    return line


def remove_condition(scene: Scene, targets: Sequence[Creature], typed: str, source: Creature | None = None) -> None:
    """Of several dropped items, the one named is picked up, or else the first."""
    held = [condition for target in targets for condition in target.conditions]
    names = [*dict.fromkeys(condition.name for condition in held)]
    exact = {fold(f"{c.name} {c.item}"): c for c in held if c.item}.get(fold(re.sub(r"[()]", " ", typed)))
    spelt = typed if fold(typed) in names else _SPELLINGS.get(fold(typed), typed)
    name = exact.name if exact else pick(spelt, names, f"on {named(scene, targets)}")
    having = [t for t in targets if t.has(name) and (source is None or t.has_from(name, source))]
    if not having:
        raise Refusal(f"Nobody named is {name} because of {source}. Leave source out to end it whatever its source.")
    if all(target.hidden for target in having):
        scene.card.audience = "gm"
    for target in sorted(having, key=lambda target: not target.hidden):  # the title is worded for the last
        ending = [c for c in target.conditions if c.name == name and (source is None or c.source == source.id)]
        ending = [c for c in ending if c.item == exact.item] if exact else ending[:1] if name == "disarmed" else ending
        effect = ending[0].effect if ending else None
        state = as_state(ending[0] if name == "disarmed" and ending else Condition(name, effect=effect))
        verb = "is" if len(in_view(scene, having)) == 1 else "are"
        scene.card.title = f"{named(scene, having)} {verb} no longer {state}"
        end_conditions(scene, target, ending)
        if scene[target.id].has(name):
            kept = [str(c) for c in scene[target.id].shown_conditions if c.name == name]
            scene.tell(target, f"{target} is still {listing(kept)}.")
        if target.hp <= 0 and target.down and not scene[target.id].down:
            scene.rules.set_hit_points(scene, scene[target.id], 1)
            scene.tell(target, f"It comes round{scene.fight.number(target, ' with 1 hit point')}.")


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
