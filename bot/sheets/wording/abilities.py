"""Sentences for steps, actions, triggers and features. They hold one another, so they share a file."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from bot.model import abilities as kinds
from bot.model.abilities import Action, Attack, Event, Feature, Step, Steps, Trigger
from bot.model.narration import listing
from bot.rules.common.registered_words import call_text, provided, when_text
from bot.sheets.wording import terms
from bot.sheets.wording.terms import amount_text, damage_text, sentence

# Each completes "when it ...".
_EVENTS: dict[Event, str] = {
    "turn start": "starts its turn",
    "turn end": "ends its turn",
    "attacked": "is attacked",
    "short rest": "takes a short rest",
    "contests": "grapples, shoves or disarms",
    "fails check": "fails a check",
    "wins grapple": "wins a grapple check",
    "fails save": "fails a save",
    "damaged": "takes damage",
    "healed": "is healed by a spell of level 1 or higher",
    "drops": "drops to 0 hit points",
    "fells": "brings a creature to 0 hit points",
    "casts": "casts a spell",
    "enters": "enters the area",
    "ends": "loses this",
}
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_ALTERED = {
    "advantage": "the roll has advantage",
    "disadvantage": "the roll has disadvantage",
    "roll": "add {amount} to the roll",
    "reroll": "roll again",
    "ac": "add {amount} to AC against that attack",
    "succeed": "the attempt succeeds",
    "fail": "the attempt fails",
    "critical": "the hit is critical",
    "damage": "add {damage}",
    "halve": "halve the damage",
    "soften": "take {amount} off the damage",
}


def _clauses(parts: Iterable[str]) -> str:
    return "; ".join(part.removesuffix(".") for part in parts if part)


def _unbracketed(text: str) -> str:
    while (shorter := _BRACKETED.sub("", text)) != text:
        text = shorter
    return text


def _inner(steps: Steps, holder: str = "the user") -> str:
    """In brackets if there are several clauses, so that it is clear where they end."""
    text = _clauses(_step(step, holder) for step in steps)
    return f"({text})" if "; " in _unbracketed(text) else text or "nothing"


def _save(step: kinds.Save, subject: str, holder: str) -> str:
    save = f"{terms.dc_text(step.dc, step.plus)}{terms.roll_name(step.ability)}"
    head = f"{subject} makes {'an' if save.startswith('Int') else 'a'} {save}"
    if step.modifiers:
        head += f" ({', '.join(terms.modifier_text(modifier, 'it') for modifier in step.modifiers)})"
    if step.damage and not (step.failed or step.passed):
        return f"{head}, taking {damage_text(step.damage)} on a failure" + (
            ", or half on a success" if step.half else ""
        )

    def then(damage: str, steps: Steps) -> str:
        rest = _inner(steps, holder).replace(f"{subject} ", "it ") if steps else ""
        return " and ".join(filter(None, [damage and f"it takes {damage}", rest]))

    failed, passed = then(damage_text(step.damage), step.failed), then("half" if step.half else "", step.passed)
    if failed and passed:
        return f"{head}; on a failure, {failed}; on a success, {passed}"
    return f"{head}, and on a {'failure' if failed else 'success'} {failed or passed}" if failed or passed else head


def _strike(step: kinds.Strike, holder: str) -> str:
    if not (attack := step.own):
        return f"attack with {step.attack or 'a weapon'}"
    kind = "melee" if attack.melee else "ranged"
    head = f"a {kind} spell attack" if "spell" in attack.properties else f"a {kind} attack at {attack.bonus:+}"
    hit = [damage_text(attack.damage), _inner(attack.on_hit, holder) if attack.on_hit else ""]
    miss = f"on a miss, {_inner(attack.on_miss, holder)}" if attack.on_miss else ""
    return _clauses([head, f"on a hit, {' and '.join(filter(None, hit))}" if any(hit) else "", miss])


def _condition(step: kinds.Apply) -> str:
    details = [_clauses(_feature_parts(step.effect))] if step.effect else []
    if step.escape or step.escape_by:
        by = f" with {terms.roll_name('|'.join(step.escape_by))}" if step.escape_by else ""
        details.append(f"escape DC {step.escape}{by}" if step.escape else f"escape{by}, against the caster's DC")
    if step.held:
        details.append("while the user holds on")
    title = step.effect.name if step.effect else step.condition
    text = f"under {title}" if title != step.condition == title.lower() else step.condition
    if step.lasts:
        text += f" {terms.lasting_text(step.lasts)}".replace("the target's", "its")
    if any(details):
        text += f" [{_clauses(details)}]"
    return listing([text, *map(_condition, step.also)])


def _share(step: kinds.Share, holder: str) -> str:
    more = f" ({terms.per_slot_text(step.per_slot)})" if step.per_slot else ""
    if step.grows:
        more += f" (+1 {terms.GROWTH})"
    times = "once" if step.times == 1 else f"{step.times} times"
    return f"{times}{more}, shared among the targets: {_inner(step.do, holder)}"


def _step(step: Step, holder: str) -> str:  # noqa: C901 - one case for each kind of step
    subject = holder if step.who == "user" else f"the {step.who}"
    match step:
        case kinds.Strike():
            return _strike(step, holder)
        case kinds.Save():
            return _save(step, subject, holder)
        case kinds.Hurt():
            return f"{subject} takes {damage_text(step.damage)}"
        case kinds.Heal(temporary=True):
            return f"{subject} gains {amount_text(step.amount, 'temporary hit points')}"
        case kinds.Heal():
            return f"{subject} regains {amount_text(step.amount, 'hit points')}"
        case kinds.Apply(effect=Feature(aura=kinds.Aura()) as zone):
            lasts = f" {terms.lasting_text(step.lasts)}" if step.lasts else ""
            return f"an area stays{lasts}, and acts {_clauses(_feature_parts(zone))}"
        case kinds.Apply(condition="exhaustion"):
            return f"{subject} gains a level of {_condition(step)}"
        case kinds.Apply():
            return f"{subject} is {_condition(step)}"
        case kinds.End():
            return f"{subject} loses {listing(step.conditions)}" if step.conditions else "this ends"
        case kinds.Push():
            return f"{subject} is {'pushed' if step.feet > 0 else 'pulled'} {abs(step.feet)} ft"
        case kinds.If():
            otherwise = f"; otherwise {_inner(step.otherwise, holder)}" if step.otherwise else ""
            return f"if {when_text(step.when)}, {_inner(step.then, holder)}{otherwise}"
        case kinds.Each():
            return f"for {terms.aim_text(step.aim)}, measured from {subject}: {_inner(step.do, holder)}"
        case kinds.Share():
            return _share(step, holder)
        case kinds.Use():
            return f"use {step.action}"
        case kinds.Choose():
            return "choose " + ", or ".join(f"{name}: {_inner(do, holder)}" for name, do in step.options.items())
        case kinds.Alter():
            return _ALTERED[step.what].format(amount=amount_text(step.amount), damage=damage_text(step.damage))
        case kinds.Remind():
            return f"for the GM to judge: {step.text}"
        case kinds.Call():
            return f"{call_text(step)}: {_inner(step.do, holder)}" if step.do else call_text(step)


def _spelled_out(step: Step) -> str:
    """A step that stands alone. An effect with many parts gets a sentence for each, in place of brackets."""
    effect = step.effect if isinstance(step, kinds.Apply) and not step.also else None
    if effect and not effect.aura and len(parts := _feature_parts(effect)) > 2:
        bare = _step(replace(step, effect=Feature(effect.name)), "the user")
        return " ".join(map(sentence, [bare, f"while that lasts: {parts[0]}", *parts[1:]]))
    return _step(step, "the user")


def steps_text(steps: Steps) -> str:
    return " ".join(sentence(_spelled_out(step)) for step in steps)


def _action_parts(action: Action) -> list[str]:
    return [
        provided(terms.cost_text(action.cost, action.name) or "free", action.when),
        f"concentration {terms.lasting_text(action.concentration)}" if action.concentration else "",
        f"targets {terms.aim_text(action.aim)}" if action.steps and action.aim.shape != "self" else "",
        *map(_spelled_out, action.steps),
        action.text,
    ]


def action_text(action: Action) -> str:
    return " ".join(sentence(part) for part in _action_parts(action) if part)


def trigger_text(trigger: Trigger, name: str = "", events: Iterable[Event] = ()) -> str:
    """`events` are all those that set off the same steps, where there are several."""
    moments = " or ".join(_EVENTS.get(event, event) for event in events or [trigger.on])
    who = {"self": "it", "ally": "an ally", "foe": "a foe", "source": "whoever caused this"}[trigger.watches]
    within = f" within {trigger.range} ft" if trigger.range else ""
    head = provided(f"when {who}{within} {moments}{',' if trigger.when else ''}", trigger.when)
    price = ", ".join(filter(None, ["by choice" if trigger.asks else "", terms.cost_text(trigger.cost, name)]))
    return f"{head}{f' ({price})' if price else ''}: {_clauses(_step(step, 'it') for step in trigger.do)}"


def _triggers(feature: Feature) -> list[str]:
    alike = [replace(trigger, on="ends") for trigger in feature.triggers]
    firsts = (trigger for index, trigger in enumerate(feature.triggers) if alike.index(alike[index]) == index)
    return [
        trigger_text(first, feature.name, [t.on for t in feature.triggers if replace(t, on=first.on) == first])
        for first in firsts
    ]


def _feature_parts(feature: Feature) -> list[str]:
    parts = [f"counts as {listing(feature.implies)}" if feature.implies else ""]
    parts += [*map(terms.modifier_text, feature.modifiers), *terms.defences_text(feature.defences)]
    parts += [", ".join(feature.traits), terms.run_up_text(feature.run_up) if feature.run_up else ""]
    parts += _triggers(feature)
    parts += [f"it can use {action.name} ({_clauses(_action_parts(action))})" for action in feature.actions]
    if feature.aura:
        inside = _clauses(_feature_parts(feature.aura.feature)) or feature.aura.feature.name
        parts.insert(0, f"on {terms.aim_text(feature.aura.aim)}: {inside}")
    return [part for part in (*parts, feature.text) if part]


def feature_text(feature: Feature) -> str:
    own = [action for action in feature.actions if action.name == feature.name]
    rest = replace(feature, actions=tuple(action for action in feature.actions if action not in own))
    return " ".join([*map(action_text, own), *map(sentence, _feature_parts(rest))])


def rider_text(attack: Attack) -> str:
    """What an attack does beyond its plain damage, and what limits it."""
    parts = [f"only if {when_text(attack.when)}" if attack.when else ""]
    if attack.cost and attack.cost.pool:
        parts.append(terms.pool_text(attack.cost.pool))
    if any(part.when for part in attack.damage):
        parts.append(damage_text(attack.damage))
    parts += [f"on a {way}, {_inner(do)}" for way, do in (("hit", attack.on_hit), ("miss", attack.on_miss)) if do]
    return " ".join(sentence(part) for part in parts if part)
