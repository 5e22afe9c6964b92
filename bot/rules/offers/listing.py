"""A creature's attacks, actions, spells and manoeuvres, as far as it can pay for them. Targets are not judged here."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal, get_args

import msgspec

from bot.engine import pools
from bot.engine.scene import Scene
from bot.engine.stages import Manoeuvre, One
from bot.model.abilities import Action, Apply, Attack, Call, Feature, Heal, Hurt, Save, Strike, Use
from bot.model.battlemap import FEET
from bot.model.creature import Creature
from bot.model.encounter import Encounter
from bot.model.terms import Cost, Power
from bot.rules.common.actions import usable, why_unusable
from bot.rules.common.aiming import all_steps, most_targets, needs_targets
from bot.rules.common.attack import ROUTINE_WORDS
from bot.rules.common.spellbook import spells
from bot.rules.common.spells.repertoire import book_of, castable
from bot.rules.common.weapons import routine_of
from bot.rules.offers.rehearsal import rehearse
from bot.spelling import fold

Kind = Literal["attack", "routine", "action", "spell", "manoeuvre", "basic"]
_NOT_MANOEUVRES = ("attack", "use", "cast", "move", "check", "save", "rest")
_VARIED_BY = ("how", "kind", "using")  # each value of such an option is offered by itself


@dataclass(frozen=True, slots=True)
class Offer:
    kind: Kind
    name: str
    manoeuvre: str
    typed: Mapping[str, object]  # the command's options, but for who acts and on whom
    option: str = ""  # the option that names its targets; empty if it takes none
    most: int = 1  # how many targets; 0 if there is no limit
    reach: int = FEET  # how near to walk to a target that it cannot be used on from where the creature stands
    cost: Cost | None = None
    attacks: tuple[Attack, ...] = ()
    action: Action | None = None
    power: Power | None = None  # of a spell
    raised: int = 0  # how many levels above the spell's own the slot is

    @property
    def choice(self) -> str:
        return str(self.typed.get("choice", ""))

    def call_to(self, *procedures: str) -> Call | None:
        steps = all_steps(self.action.steps if self.action else ())
        return next((step for step in steps if isinstance(step, Call) and step.procedure in procedures), None)

    @property
    def key(self) -> str:
        return f"{self.kind} {self.name}"


def has_the_floor(fight: Encounter, creature: Creature) -> bool:
    """Whether it may take a turn's actions now. One that is hidden may at any time, as anyone may in free play."""
    return not fight.clock.round or fight.is_acting(creature) or creature.hidden


def offers(scene: Scene, actor: Creature, slot: int = 0, *, with_manoeuvres: bool = True) -> list[Offer]:
    """Out of its turn, a creature has only its legendary actions. Spells are cast with `slot` where that does more."""
    fight, actor = scene.fight, scene[actor.id]
    if actor.has("dead") or fight.question_of(actor.id):
        return []
    if not has_the_floor(fight, actor):
        return [offer for offer in _actions(scene, actor) if offer.cost and offer.cost.takes == "legendary action"]
    actions = [*_actions(scene, actor)]
    own, basic = ([offer for offer in actions if offer.kind == kind] for kind in ("action", "basic"))
    manoeuvres = _manoeuvres(scene, actor) if with_manoeuvres else ()
    return [*attacks_of(scene, actor), *own, *_spells(scene, actor, slot), *manoeuvres, *basic]


def attacks_of(scene: Scene, actor: Creature) -> Iterator[Offer]:
    if len(actor.routine) > 1 and (blows := tuple(routine_of(actor))):
        typed, reach = {"attack": ROUTINE_WORDS[0]}, min(map(_reach_of, blows))
        yield Offer("routine", scene.rules.routine_name, "attack", typed, "targets", len(blows), reach, attacks=blows)
    for attack in actor.attacks:
        if not (actor.dropped(attack) or (attack.cost and pools.lack(scene, actor, attack.cost))):
            name = attack.name[0].upper() + attack.name[1:]
            typed = {"attack": attack.name}
            yield Offer("attack", name, "attack", typed, "targets", 1, _reach_of(attack), attack.cost, (attack,))


def _reach_of(attack: Attack) -> int:
    return attack.reach if attack.melee else attack.range or attack.long_range or FEET


def _actions(scene: Scene, actor: Creature) -> Iterator[Offer]:
    for name, (action, held) in usable(scene, actor).items():
        if action.cost.takes != "reaction" and not why_unusable(scene, actor, action, held):
            is_basic = any(action is each for each in scene.rules.basic_actions)
            kind: Kind = "basic" if is_basic else "action"
            yield _offer_of(actor, _spelled_out(scene, actor, action), kind, "use", {"ability": name})


def _spelled_out(scene: Scene, actor: Creature, action: Action) -> Action:
    """An action that only casts a spell is described and weighed as that spell."""
    match action.steps:
        case (Call(procedure="cast", given={"spell": str(name)}),):
            if spell := spells(book_of(scene.rules, actor)).get(fold(name)):
                return msgspec.structs.replace(
                    action, steps=spell.action.steps, concentration=spell.action.concentration
                )
    return action


def _spells(scene: Scene, actor: Creature, slot: int) -> list[Offer]:
    """Those that harm or heal first, and of those the highest, since a long list is paged."""
    found = []
    for way in castable(scene, actor):
        if way.cost.takes != "reaction" and way.spell.action not in actor.actions:
            raised = slot - way.cost.slot if 0 < way.cost.slot < slot else 0
            typed = {"spell": way.spell.name, **({"level": slot} if raised else {})}
            offer = _offer_of(actor, way.action, "spell", "cast", typed)
            kinds = {type(step) for step in all_steps(way.spell.action.steps) if not _only_marks(step)}
            rank = (kinds.isdisjoint((Strike, Save, Hurt, Heal)), not kinds, -way.spell.level)
            found.append((rank, replace(offer, most=most_targets(way.action, raised), power=way.power, raised=raised)))
    return [offer for _, offer in sorted(found, key=lambda pair: pair[0])]


def _only_marks(step: object) -> bool:
    """As Tongues does: its effect is a name on the tracker, which changes nothing in a fight."""
    effect = step.effect if isinstance(step, Apply) else None
    return effect is not None and effect == Feature(effect.name, effect.text)


def _offer_of(actor: Creature, action: Action, kind: Kind, manoeuvre: str, typed: Mapping[str, object]) -> Offer:
    steps = [*all_steps(action.steps)]
    struck = {step.attack for step in steps if isinstance(step, Strike) and not step.own}
    reaches = [_reach_of(attack) for attack in actor.attacks if attack.name in struck]
    is_unmeasured = any(isinstance(step, Use) for step in steps)
    reach = action.aim.range or action.aim.size or min(reaches, default=FEET if is_unmeasured else actor.reach)
    # A web is an effect on its caster, but it is laid on someone.
    is_laid = action.aim.is_area and (action.aim.range or action.aim.shape != "around")
    # So are spirit guardians, where there is no map to say who is near.
    is_laid = is_laid or (action.aim.is_area and action.aim.affects == "foes" and not actor.at)
    option = "targets" if needs_targets(action) or is_laid else ""
    name = action.name[0].upper() + action.name[1:]
    return Offer(kind, name, manoeuvre, typed, option, most_targets(action), reach, action.cost, action=action)


def _manoeuvres(scene: Scene, actor: Creature) -> Iterator[Offer]:
    """Whatever the ruleset has registered, so a new manoeuvre is offered with no change here."""
    for name, manoeuvre in sorted(scene.rules.manoeuvres.items()):
        if manoeuvre.by_gm or name in _NOT_MANOEUVRES:
            continue
        for label, typed in _variants(manoeuvre):
            alone = rehearse(scene, manoeuvre, manoeuvre.attempt(actor=actor.id, **typed))  # type: ignore[arg-type]
            if alone.needs_target:
                option = [option for option, kind in manoeuvre.options.items() if kind is One][-1]
                yield Offer("manoeuvre", label, name, typed, option)
            elif not alone.refusal:
                yield Offer("manoeuvre", label, name, typed)


def _variants(manoeuvre: Manoeuvre) -> Iterator[tuple[str, dict[str, object]]]:
    name, usual = manoeuvre.name.capitalize(), manoeuvre.attempt()
    yield name, {}
    for option in _VARIED_BY:
        for value in get_args(manoeuvre.options.get(option)):
            if isinstance(value, str) and value != getattr(usual, option):
                yield f"{name} ({value})", {option: value}
