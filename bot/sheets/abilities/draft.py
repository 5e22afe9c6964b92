"""Steps while they are being read. A later sentence often adds to an earlier one, so drafts can change."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from msgspec.structs import replace

from bot.model.abilities import (
    Action,
    Apply,
    Attack,
    Call,
    Each,
    End,
    Event,
    Feature,
    Heal,
    Hurt,
    If,
    Save,
    Step,
    Steps,
    Strike,
    Trigger,
)
from bot.model.terms import FREE, SELF, Aim, Amount, Cost, Damage, Defence, Lasting, Modifier

Figure = TypeVar("Figure", Amount, Damage)
Who = Literal["target", "user", "source"]
# In a condition's triggers, the user is whoever has the condition.
AS_HOLDER: Mapping[Who, Who] = {"target": "user", "user": "source"}


@dataclass(eq=False)
class Moment:
    """Steps with their aim: a trigger's, or with no event an action's."""

    on: Event | None = None
    when: list[str] = field(default_factory=list)
    do: list[Node] = field(default_factory=list)
    watches: Literal["self", "ally", "foe", "source"] = "self"
    range: int = 0
    cost: Cost = FREE
    aim: Aim | None = None
    only: list[str] = field(default_factory=list)  # what a target must be
    is_aura: bool = False  # the event is that of anyone in the area
    on_entering: bool = False  # as well


@dataclass(eq=False)
class Effect:
    """A condition or another lasting effect."""

    name: str
    who: Who = "target"
    title: str = ""  # of an effect that is named after its ability, for "is under Slowing Breath"
    listed: bool = False  # the ruleset knows it
    lasts: Lasting | None = None
    escape: int = 0
    escape_by: tuple[str, ...] = ()
    held: bool = False
    outlasts: bool = False
    only: list[str] = field(default_factory=list)  # it is given only then
    also: list[Effect] = field(default_factory=list)
    modifiers: list[Modifier] = field(default_factory=list)
    defences: list[Defence] = field(default_factory=list)
    traits: list[str] = field(default_factory=list)
    moments: list[Moment] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)

    @property
    def is_endless(self) -> bool:
        return not (self.lasts or self.moments or self.actions or self.listed)

    def at(self, moment: Moment) -> list[Node]:
        self.moments.append(moment)
        return moment.do


@dataclass(eq=False)
class Test:
    ability: str
    dc: int
    who: Who = "target"
    plus: tuple[str, ...] = ()  # added to the DC
    damage: list[Damage] = field(default_factory=list)
    half: bool = False
    failed: list[Node] = field(default_factory=list)
    passed: list[Node] = field(default_factory=list)
    modifiers: list[Modifier] = field(default_factory=list)
    against: list[str] = field(default_factory=list)


@dataclass(eq=False)
class Branch:
    when: list[str]
    then: list[Node] = field(default_factory=list)
    otherwise: list[Node] = field(default_factory=list)


@dataclass(eq=False)
class Blow:
    """A spell's own attack."""

    attack: Attack
    on_hit: list[Node] = field(default_factory=list)


@dataclass(eq=False)
class Around:
    aim: Aim
    do: list[Node] = field(default_factory=list)
    who: Who = "user"  # its centre


@dataclass(eq=False)
class Gate:
    """A procedure that decides whether its steps run."""

    call: Call
    do: list[Node] = field(default_factory=list)


@dataclass(frozen=True)
class Scaling:
    dice: str
    type: str | None  # of the damage that grows, if one is named
    is_by_slot: bool  # or else by the caster's level, as a cantrip's

    def of(self, figure: Figure) -> Figure:
        return replace(figure, per_slot=self.dice) if self.is_by_slot else replace(figure, grows=True)


Node = Step | Effect | Test | Branch | Blow | Around | Gate


def _trigger(moment: Moment, roles: Mapping[Who, Who]) -> Trigger:
    assert moment.on
    return Trigger(moment.on, finished(moment.do, roles), (*moment.when,), moment.cost, False, moment.watches)


def feature_of(effect: Effect, name: str) -> Feature:
    return Feature(
        name,
        modifiers=(*effect.modifiers,),
        defences=(*effect.defences,),
        triggers=tuple(_trigger(moment, AS_HOLDER) for moment in effect.moments if moment.do),
        actions=(*effect.actions,),
        traits=(*effect.traits,),
    )


def _apply(effect: Effect, roles: Mapping[Who, Who]) -> Apply:
    feature = feature_of(effect, effect.title or effect.name)
    return Apply(
        effect.name,
        None if effect.listed and feature == Feature(effect.name) else feature,
        effect.lasts,
        tuple(_apply(other, roles) for other in effect.also),
        effect.escape,
        effect.escape_by,
        held=effect.held,
        outlasts=effect.outlasts,
        who=roles.get(effect.who, effect.who),
    )


def _steps(node: Node, roles: Mapping[Who, Who]) -> Steps:
    match node:
        case Effect():
            return (If((*node.only,), (_apply(node, roles),)),) if node.only else (_apply(node, roles),)
        case Test():
            failed, passed = finished(node.failed, roles), finished(node.passed, roles)
            save = Save(node.ability, node.dc, node.plus, (*node.damage,), node.half, failed, passed)
            who = roles.get(node.who, node.who)
            return (replace(save, modifiers=(*node.modifiers,), against=(*node.against,), who=who),)
        case Branch():
            then, otherwise = finished(node.then, roles), finished(node.otherwise, roles)
            return (If((*node.when,), then, otherwise),) if node.when and (then or otherwise) else then
        case Blow():
            return (Strike(own=replace(node.attack, on_hit=finished(node.on_hit, roles))),)
        case Gate():
            return (replace(node.call, do=finished(node.do, roles), who=roles.get(node.call.who, node.call.who)),)
        case Around():
            return (Each(node.aim, finished(node.do), who=roles.get(node.who, node.who)),)
    return (replace(node, who=roles.get(node.who, node.who)),)


def finished(nodes: Iterable[Node], roles: Mapping[Who, Who] | None = None) -> Steps:
    return tuple(step for node in nodes for step in _steps(node, roles or {}))


def _grown(damage: tuple[Damage, ...], scaling: Scaling) -> tuple[Damage, ...]:
    """The first part of the type grows, and so does any that takes its place at times."""
    first = next((part for part in damage if scaling.type in (None, part.type)), None)
    return tuple(scaling.of(part) if part is first or (first and part.when) else part for part in damage)


def scaled(steps: Steps, scaling: Scaling | None) -> Steps:
    """A spell's first damage or healing grows with its slot or its caster."""
    if not scaling:
        return steps
    for at, step in enumerate(steps):
        if isinstance(step, Save | Hurt):
            step = replace(step, damage=_grown(step.damage, scaling))
        elif isinstance(step, Heal) and not scaling.type:
            step = replace(step, amount=scaling.of(step.amount))
        elif isinstance(step, Strike) and step.own:
            step = replace(step, own=replace(step.own, damage=_grown(step.own.damage, scaling)))
        if step != steps[at]:
            return (*steps[:at], step, *steps[at + 1 :])
    return steps


def ending_action(name: str) -> Action:
    """What the holder of a condition does to be rid of it, such as putting out a fire."""
    return Action(name, (End(who="user"),), aim=SELF)
