"""/cast: finding the spell and its slot, and the limits on casting."""

import re

from msgspec.structs import replace

from bot.engine import pools
from bot.engine.features import has_trait
from bot.engine.modifiers import modifiers_for
from bot.engine.scene import Scene
from bot.engine.sight import can_see
from bot.engine.stages import manoeuvre, recast
from bot.errors import Refusal
from bot.model.abilities import Action, Call, Choose, Steps
from bot.model.battlemap import square
from bot.model.casting import Spell
from bot.model.creature import Creature
from bot.model.encounter import Trail
from bot.model.names import name_and_choice, pick
from bot.model.narration import plural
from bot.model.terms import Aim, Cost, Pool
from bot.rules.common.actions import Aimed, Using, begin_action, refuse_if_automatic, use
from bot.rules.common.aiming import find_targets, most_targets
from bot.rules.common.spellbook import spells, usual_name
from bot.rules.common.spells.repertoire import (
    Castable,
    book_of,
    cast_by_actions,
    castings_of,
    casts_another,
    known_names,
    spell_named,
    unknown_spell,
    ways_to_cast,
    why_silent,
    with_a_slot,
)
from bot.rules.common.spells.rewriting import KNACKS, at_level, facing, with_knacks
from bot.spelling import fold

SLOT_SPENT, BONUS_SPELL, _FULL_SPELL, FREE_SPELL = "slot", "bonus spell", "full spell", "free spell"
_SORCERY_POINTS = "Sorcery Points"


class Cast(Aimed, frozen=True, kw_only=True):
    spell: str = ""
    level: int = 0
    ritual: bool = False


@manoeuvre("cast")
def cast(scene: Scene, attempt: Cast) -> None:
    """Casts a spell that the creature knows, with a daily use if it has one, or else the lowest slot that serves.

    Name whom it is for with targets; a helpful spell with none is for the caster. On a map, at aims an area. level
    picks a higher slot, and choice picks among the things that the spell offers, such as the beast to summon.
    Fracas rolls the saves, keeps the duration and the concentration, and says what is left for the GM to judge.
    """
    caster = scene[attempt.actor]
    name, choice = _name(scene, caster, attempt.spell)
    attempt = replace(attempt, choice=attempt.choice or choice)
    if name in _spell_attacks(caster) and name not in known_names(scene.rules, caster):
        use(scene, recast(attempt, Using, ability=name))
        return
    if own := next((each for each in caster.actions if fold(each.name) == name and casts_another(each)), None):
        begin_action(scene, attempt, own)
        return
    if (own := cast_by_actions(scene.rules, caster).get(name)) and name not in known_names(scene.rules, caster):
        _require_sight(scene, caster, spell_named(scene.rules, caster, name), attempt)
        begin_action(scene, attempt, own)
        return
    way = _way(scene, caster, name, attempt)
    if way.spell == unknown_spell(name) and not any(name in each.innate for each in castings_of(scene.rules, caster)):
        way = _of_unknown_level(scene, caster, way, attempt.level)
    spell, cost, power = way.spell, way.cost, way.power
    if why := why_silent(scene, caster, spell):
        scene.forbid(why)
    _require_sight(scene, caster, spell, attempt)
    level = _level(scene, caster, way, attempt.level)
    power = replace(power, slot=level, raised=level - spell.level, subtle=bool(has_trait(scene, caster, "subtle")))
    power = replace(power, dc=power.dc + sum(each.amount for each in modifiers_for(scene, caster, ("spell dc",))))
    action = at_level(spell, level)
    action = replace(action, cost=cost, aim=replace(action.aim, when=(*action.aim.when, "spell reaches")))
    if knacks := [knack for knack in KNACKS if has_trait(scene, caster, knack)]:
        action = with_knacks(spell, action, knacks, next(iter(attempt.targets), 0))
        _pay_for_twinning(scene, caster, level if "twinned" in knacks else 0)
    if scene.fight.clock.round:
        action = _in_turns(scene, caster, spell, action)
    _require_enough_level(scene, action, attempt, power.raised)
    if spell.several and attempt.at and len(squares := re.findall(r"[A-Za-z]+ ?\d+", attempt.at)) > 1:
        attempt = _at_several(scene, action, spell.several, attempt, squares)
    aimed = replace(attempt, at=_square(scene, caster, action, attempt))
    if aimed.at and caster.at and action.aim.shape == "line" and action.aim.range:
        action = facing(action, square(caster.at), scene.fight.map.find(aimed.at))
    begin_action(scene, aimed, action, power=power, level=level if cost.slot else 0, verb="casts")


def _spell_attacks(caster: Creature) -> list[str]:
    """A stat block words these as attacks."""
    return [fold(attack.name) for attack in caster.attacks if "spell" in attack.properties]


def _name(scene: Scene, caster: Creature, typed: str) -> tuple[str, str]:
    """The spell, and any choice that was typed with it. Either half of "enlarge/reduce" is such a choice."""
    if fold(typed) in (book := spells(book_of(scene.rules, caster))):
        return fold(typed), ""
    known = known_names(scene.rules, caster)
    own = [*(fold(action.name) for action in caster.actions), *_spell_attacks(caster)]
    names = [*known, *own, *book]
    typed, choice = name_and_choice(typed, names)
    key = fold(typed)
    if key in names or (key := usual_name(key)) in names:
        return key, choice
    if whole := next((name for name in names if key in name.split("/")), None):
        return whole, choice or key
    if not (begun := [name for name in (*known, *own) if name.startswith(key)]):
        refuse_if_automatic(scene, caster, typed)
    return pick(typed, begun or names, f"a spell that {caster} can cast"), choice


def _way(scene: Scene, caster: Creature, name: str, attempt: Cast) -> Castable:
    rules, castings = scene.rules, castings_of(scene.rules, caster)
    ways = [*ways_to_cast(rules, caster, name, castings)]
    if not ways and (own := next((action for action in caster.actions if fold(action.name) == name), None)):
        ways = [with_a_slot(rules, caster, Spell(own, ""), castings[0])]
    if not ways:
        spell = spell_named(rules, caster, name)
        scene.forbid(f"{spell.name} is not among the spells of {caster}. /encounter edit sets its class and spells.")
        ways = [with_a_slot(rules, caster, spell, castings[0])]
    if attempt.ritual:
        if not ways[0].spell.ritual or scene.fight.clock.round:
            scene.forbid("Only a ritual spell can be cast as a ritual, and that takes 10 minutes, outside of turns.")
        return ways[-1]._replace(cost=Cost(ways[-1].cost.takes))
    if attempt.level and ways[-1].cost.slot:
        return ways[-1]
    return next((way for way in ways if not pools.lack(scene, caster, way.cost)), ways[-1])


def _of_unknown_level(scene: Scene, caster: Creature, way: Castable, typed: int) -> Castable:
    """A listed spell that the table lacks still takes a slot, so its level is typed or asked for."""
    if not scene.rules.slots(caster):
        return way
    if typed:
        return way._replace(cost=replace(way.cost, slot=typed))
    levels = range(1, 10) if scene.fight.is_secret(caster) else pools.slot_levels(scene, caster, 1)
    options: dict[str, Steps] = {f"Level {level}": (Call("spend slot", {"level": level}),) for level in levels}
    action = replace(way.spell.action, steps=(Choose(options | {"Cantrip": ()}, who="user"),))
    return way._replace(spell=replace(way.spell, action=action))


def _require_sight(scene: Scene, caster: Creature, spell: Spell, attempt: Cast) -> None:
    for target in map(scene.__getitem__, dict.fromkeys(attempt.targets) if spell.needs_sight else ()):
        if target.id != caster.id and not can_see(scene, caster, target):
            scene.forbid(f"{spell.name} needs a target that its caster can see, and {caster} cannot see {target}.")


def _require_enough_level(scene: Scene, action: Action, attempt: Cast, raised: int) -> None:
    if (
        action.aim.per_slot
        and 0 < (most := most_targets(action, raised)) < len({*attempt.targets})
        and not attempt.force
    ):
        scene.forbid(f"At this level {action.name} takes {plural(most, 'target')} at most. A higher level takes more.")


def _at_several(scene: Scene, action: Action, each: Aim, attempt: Cast, squares: list[str]) -> Cast:
    """Everyone in any of the areas is caught once."""
    if len(squares) > each.count:
        scene.forbid(f"{action.name} can be aimed at {each.count} squares at most.")
    one, caught, drawn = replace(action, aim=replace(each, count=0)), list[int](), list[str]()
    for at in squares:
        caught += (c.id for c in find_targets(scene, scene[attempt.actor], one, (), str(scene.fight.map.find(at))))
        drawn += scene.fight.trail.area
    scene.change(trail=Trail(area=tuple(dict.fromkeys(drawn))))
    return replace(attempt, at=squares[0], targets=attempt.targets or tuple(dict.fromkeys(caught)))


def _level(scene: Scene, caster: Creature, way: Castable, typed: int) -> int:
    spell = way.spell
    if typed and not spell.level and spell.school:
        raise Refusal(f"{spell.name} is a cantrip, which takes no slot. Leave level out.")
    if 0 < typed < spell.level:
        raise Refusal(f"{spell.name} is a level {spell.level} spell, so level must be {spell.level} or more.")
    if not way.cost.slot:
        if typed > way.power.slot and caster.casting:
            scene.forbid(f"{caster} casts {spell.name} with no slot, and so not at a higher level.")
        return typed or way.power.slot
    return typed or next(iter(pools.slot_levels(scene, caster, spell.level)), spell.level)


def _pay_for_twinning(scene: Scene, caster: Creature, level: int) -> None:
    """It costs the spell's level in 5e. One point was paid as the metamagic was chosen."""
    points: Pool | None = next((p for p in pools.pools_of(scene, caster) if p.name == _SORCERY_POINTS), None)
    if points and level > 1 and book_of(scene.rules, caster) == "5e":
        cost = Cost("nothing", points, level - 1)
        if lack := pools.lack(scene, caster, cost):
            scene.forbid(f"{caster} {lack}.")
        pools.pay(scene, caster, cost)


def _in_turns(scene: Scene, caster: Creature, spell: Spell, action: Action) -> Action:
    """Holds it to the limit on spells in one turn, and returns the action with what it now takes."""
    cost = action.cost
    if spell.time:
        scene.note(f"{spell.name} takes {spell.time} to cast. Fracas counts it as finished now.")
    if scene.this_turn(caster, FREE_SPELL):
        scene.forget(caster, FREE_SPELL)
        return replace(action, cost=replace(cost, takes="nothing"))
    if not spell.school:  # a typed spell, which may belong to other rules
        return action
    if scene.rules.one_slot_a_turn:
        if cost.slot and scene.this_turn(caster, SLOT_SPENT):
            scene.forbid(f"{caster} has already spent a spell slot this turn, and one is the limit.")
        made = SLOT_SPENT if cost.slot else ""
    else:
        made = BONUS_SPELL if cost.takes == "bonus action" else _FULL_SPELL if spell.level else ""
        clashing = {BONUS_SPELL: (BONUS_SPELL, _FULL_SPELL), _FULL_SPELL: (BONUS_SPELL,)}.get(made, ())
        if any(scene.this_turn(caster, other) for other in clashing):
            scene.forbid("In a turn with a bonus action spell, any other spell must be a cantrip of one action.")
    if made:
        scene.record(caster, made)
    return action


def _square(scene: Scene, caster: Creature, action: Action, attempt: Cast) -> str | None:
    """An area that stays needs a place, even when those caught are named."""
    if attempt.at or not (caster.at and action.aim.is_area):
        return attempt.at
    if action.aim.range and not attempt.targets:
        raise Refusal(f"Aim {action.name} with at, such as at:C4, or name who is caught with targets.")
    stays = action.concentration or any(step.who == "user" for step in action.steps)
    is_aimed = action.aim.range or action.aim.shape != "around"
    return next((scene[key].at for key in attempt.targets), None) if stays and is_aimed else None
