"""Which spells a creature has, and how it pays for each."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import pools
from bot.engine.features import has_trait
from bot.engine.ruleset import Ruleset
from bot.engine.scene import Scene
from bot.model.abilities import Action, Call, Feature, If, Trigger
from bot.model.casting import Casting, Spell
from bot.model.creature import Creature
from bot.model.stats import Stats, proficiency
from bot.model.terms import Aim, Cost, Pool, Power
from bot.rules.common.aiming import all_steps
from bot.rules.common.spellbook import reaction_names, spells
from bot.spelling import fold

_MENTAL = ("int", "wis", "cha")
_UNKNOWN = "Fracas does not have this spell. To have it run, type it into abilities with /encounter edit."


class Castable(NamedTuple):
    """One way for one creature to cast one spell."""

    spell: Spell
    cost: Cost
    power: Power  # its slot is the level that it is cast at if it takes no slot

    @property
    def action(self) -> Action:
        return replace(self.spell.action, cost=self.cost)


def book_of(rules: Ruleset, stats: Stats) -> str:
    """A character's sheet may follow the other revision of 5e."""
    return stats.rules if stats.rules and spells(rules.words.key) else rules.words.key


def castings_of(rules: Ruleset, stats: Stats) -> tuple[Casting, ...]:
    """The best first. One who lists spells but has no class casts with its best mental score."""
    found = sorted(rules.castings(stats), key=lambda each: (not (each.source or each.slots), -each.dc))
    return tuple(found) or (Casting(max(_MENTAL, key=stats.modifier)),)


def power_of(stats: Stats, casting: Casting, level: int, raised: int = 0) -> Power:
    modifier = stats.modifier(casting.ability)
    bonus = modifier + proficiency(stats.level)
    dc = casting.dc or stats.bonuses.get("spell dc", 8 + bonus)
    usual = stats.bonuses.get("spell attack", casting.dc - 8 if casting.dc else bonus)
    attack = usual if casting.attack is None else casting.attack
    return Power(dc, attack, modifier, level + raised, raised, casting.level or stats.level, spell=True, magical=True)


def spell_named(rules: Ruleset, stats: Stats, name: str) -> Spell:
    """The sheet's own, the table's, or else one that is only a name, for the GM to judge."""
    if own := next((action for action in stats.actions if fold(action.name) == name and is_spell(action)), None):
        return Spell(own, "", triggers=tuple(_offering(own, trigger) for trigger in own.offered))
    return spells(book_of(rules, stats)).get(name) or unknown_spell(name)


def _offering(action: Action, trigger: Trigger) -> Trigger:
    """A trigger's target is the other party, so a spell on its own caster is turned on the user."""
    is_own = action.aim.shape == "self"
    steps = tuple(replace(step, who="user") if is_own else step for step in action.steps)
    return replace(
        trigger, do=steps, when=(*trigger.when, f"can cast:{fold(action.name).replace(' or ', ' ')}"), asks=True
    )


def unknown_spell(name: str) -> Spell:
    return Spell(Action(name.title(), aim=Aim(range=1000, count=100), magical=True, text=_UNKNOWN), "")


def is_spell(action: Action) -> bool:
    return (action.magical or bool(action.cost.slot)) and not casts_another(action)


def _casts_in(action: Action) -> list[Call]:
    return [step for step in all_steps(action.steps) if isinstance(step, Call) and step.procedure == "cast"]


def casts_another(action: Action) -> bool:
    """Such as a 2024 mage's Misty Step (3/Day), which only says when and how often it casts that spell."""
    return bool(_casts_in(action))


def cast_by_actions(rules: Ruleset, stats: Stats) -> dict[str, Action]:
    """By spell: the action or bonus action that casts it, such as a priest's Divine Aid, with that choice made."""
    found: dict[str, Action] = {}
    for action in (each for each in stats.actions if each.cost.takes in ("action", "bonus action")):
        choices = [call for call in _casts_in(action) if call.given] if len(action.steps) == 1 else []
        for call in choices:
            name = fold(str(call.given["spell"]))
            spell = spells(book_of(rules, stats)).get(name)
            aim = replace(spell.action.aim, when=()) if spell and len(choices) > 1 else action.aim
            found.setdefault(name, replace(action, steps=(call,), aim=aim))
    return found


def with_a_slot(rules: Ruleset, stats: Stats, spell: Spell, casting: Casting) -> Castable:
    """Nothing is counted for a creature whose sheet gives it no slots at all."""
    is_counted = rules.slots(stats) or (stats.classes and spells(rules.words.key))
    cost = spell.action.cost if is_counted else replace(spell.action.cost, slot=0)
    return Castable(spell, cost, power_of(stats, casting, spell.level))


def ways_to_cast(rules: Ruleset, stats: Stats, name: str, castings: tuple[Casting, ...]) -> Iterator[Castable]:
    """Those that need no slot come first."""
    spell = spell_named(rules, stats, name)
    for casting in (each for each in castings if name in each.innate):
        pool = Pool(casting.shared.get(name, name), uses) if (uses := casting.innate[name]) else None
        raised = max(0, casting.levels.get(name, 0) - spell.level)
        yield Castable(spell, Cost(spell.action.cost.takes, pool), power_of(stats, casting, spell.level, raised))
    is_chosen = name in stats.spells or spell.action in stats.actions
    on_list = [each for each in castings if each.source in spell.classes]
    knowing = [each for each in castings if name in each.spells]
    knowing += [each for each in on_list if is_chosen or (not stats.spells and spell.level <= each.highest)]
    if knowing or is_chosen:
        yield with_a_slot(rules, stats, spell, [*knowing, *castings][0])


def _listed(stats: Stats, castings: tuple[Casting, ...]) -> list[str]:
    return [*stats.spells, *(name for casting in castings for name in (*casting.innate, *casting.spells))]


def known_names(rules: Ruleset, stats: Stats) -> list[str]:
    """In lower case. With no spells listed, a class has its whole list, up to the level that it can know."""
    castings = castings_of(rules, stats)
    names = [*_listed(stats, castings), *(fold(action.name) for action in stats.actions if is_spell(action))]
    for casting in () if stats.spells else (each for each in castings if each.source):
        book = spells(book_of(rules, stats)).items()
        names += (name for name, spell in book if casting.source in spell.classes and spell.level <= casting.highest)
    return [*dict.fromkeys(names)]


def why_silent(scene: Scene, caster: Creature, spell: Spell) -> str:
    """Why it cannot cast at all, as a sentence; or an empty string."""
    if cause := has_trait(scene, caster, "cannot cast"):
        return f"{caster} cannot cast spells: {cause}."
    if "V" in spell.components and not has_trait(scene, caster, "subtle"):
        cause = has_trait(scene, caster, "silenced")
    return f"{spell.name} must be spoken, and {caster} cannot be heard: {cause}." if cause else ""


def castable(scene: Scene, caster: Creature) -> list[Castable]:
    """What it can cast and pay for now, in a turn's time. Give one's name to /cast, which picks the same way."""
    rules, found = scene.rules, []
    if not (caster.classes or caster.casting or caster.spells):
        return []
    castings = castings_of(rules, caster)
    served = {0, *(level for level in range(1, 10) if pools.slot_levels(scene, caster, level))}
    is_hampered = has_trait(scene, caster, "cannot cast") or has_trait(scene, caster, "silenced")
    for name in known_names(rules, caster):
        for way in ways_to_cast(rules, caster, name, castings):
            is_paid = way.cost.slot in served and not (way.cost.pool and pools.lack(scene, caster, way.cost))
            if is_paid and not way.spell.time and not (is_hampered and why_silent(scene, caster, way.spell)):
                found.append(way)
                break
    return found


def reaction_spells(rules: Ruleset, stats: Stats) -> tuple[Feature, ...]:
    """As features, for `Ruleset.granted`. A class's whole list gives none: they must be named."""
    names = [fold(action.name) for action in stats.actions if action.offered]
    if not (names or stats.spells or stats.casting or stats.classes):
        return ()
    castings = castings_of(rules, stats)
    if listed := _listed(stats, castings):
        names += [name for name in reaction_names(book_of(rules, stats)) if name in listed and name not in names]
    return tuple(_as_feature(rules, next(ways_to_cast(rules, stats, name, castings))) for name in names)


def _as_feature(rules: Ruleset, way: Castable) -> Feature:
    # Inside an If, since a trigger with a bare procedure is taken to do more with a higher slot.
    counted = (If((), (Call("note slot"),), who="user"),) if rules.one_slot_a_turn and way.cost.slot else ()
    triggers = tuple(replace(each, cost=way.cost, do=(*each.do, *counted)) for each in way.spell.triggers)
    return Feature(way.spell.name, triggers=triggers, power=way.power)
