"""Spells cast from within another rule, and what content can ask about casting."""

from msgspec.structs import replace

from bot.engine import pools
from bot.engine.endings import end_and_tell
from bot.engine.features import ANTIMAGIC, has_trait
from bot.engine.scene import Scene
from bot.engine.situation import Situation, holds, predicate
from bot.engine.stages import STAGES
from bot.engine.triggers import Run
from bot.model.abilities import Call
from bot.model.terms import Cost, Lasting
from bot.rules.common.actions import Underway, set_off
from bot.rules.common.aiming import area_targets, needs_targets, require_fit_for_user
from bot.rules.common.spellbook import spells
from bot.rules.common.spells.cast import BONUS_SPELL, FREE_SPELL, SLOT_SPENT
from bot.rules.common.spells.repertoire import (
    book_of,
    castings_of,
    power_of,
    spell_named,
    unknown_spell,
    why_silent,
)
from bot.rules.common.spells.rewriting import at_level
from bot.rules.common.steps import procedure
from bot.spelling import fold

_GLOBE_STOPS = 5  # the highest level of spell


@predicate("can cast")
def _can_cast(now: Situation, name: str) -> bool:
    """It is free to cast {}."""
    scene, user = now.scene, now.user
    if user.has(name):  # free play does not count reactions, but a second Shield would add nothing
        return False
    is_spent = scene.this_turn(user, SLOT_SPENT) or scene.this_turn(user, BONUS_SPELL)
    return not (is_spent or why_silent(scene, user, spell_named(scene.rules, user, name)))


@predicate("spell reaches")
def _spell_reaches(now: Situation) -> bool:
    """No antimagic field or globe of invulnerability stops the spell."""
    scene, is_minor = now.scene, now.power.slot - now.power.raised <= _GLOBE_STOPS
    is_globed = is_minor and has_trait(scene, now.target, "globe") and not has_trait(scene, now.user, "globe")
    return not (is_globed or has_trait(scene, now.target, ANTIMAGIC))


@predicate("is creature")
def _is_creature(now: Situation, key: int) -> bool:
    """It is creature number {} of the fight."""
    return now.user.id == key


@procedure("cast")
def _cast_within(scene: Scene, run: Run, call: Call) -> None:
    """Casts a spell as part of this: {spell}."""
    caster, name = scene[run.actor], fold(str(call.given.get("spell", "")))
    if not name:
        scene.record(caster, FREE_SPELL)
        scene.tell(caster, f"{caster} can now use /cast without taking an action.")
        return
    castings = castings_of(scene.rules, caster)
    # The action that this is part of may have the spell's name, so the table comes first.
    spell = spells(book_of(scene.rules, caster)).get(name) or unknown_spell(name)
    if why := why_silent(scene, caster, spell):
        scene.tell(caster, why)
        return
    casting = next((each for each in castings if name in (*each.innate, *each.spells)), castings[0])
    level = max(spell.level, int(call.given.get("level", 0)) or casting.levels.get(name, 0))
    action, power = at_level(spell, level), power_of(caster, casting, spell.level, level - spell.level)
    targets = (caster.id,) if action.aim.shape == "self" else run.aimed or run.targets
    if action.aim.is_area and caster.at and (run.at or action.aim.shape == "around"):
        targets = tuple(creature.id for creature in area_targets(scene, action.aim, caster, run.at))
    elif targets == (caster.id,) and needs_targets(action) and not run.force:
        require_fit_for_user(action)
    inner = replace(run, name=spell.name, steps=action.steps, power=power, aimed=(), parent=None, condition=None)
    affected = tuple(key for key in targets if holds(action.aim.when, inner.situation(scene, key)))
    scene.tell(
        caster, f"{caster} casts {spell.name}." + (f" For the GM to judge: {action.text}" if action.text else "")
    )
    set_off(scene, replace(inner, targets=affected), action.concentration)


@procedure("note slot")
def _note_slot(scene: Scene, run: Run, _call: Call) -> None:
    """That is its one spell slot for this turn."""
    scene.record(scene[run.actor], SLOT_SPENT)


@procedure("spend slot")
def _spend_slot(scene: Scene, run: Run, call: Call) -> None:
    """It spends a slot of level {level}."""
    caster, cost = scene[run.actor], Cost("nothing", slot=int(call.given["level"]))
    lack = pools.lack(scene, caster, cost)
    words = lack or f"spends a level {pools.pay(scene, caster, cost)} slot"
    scene.tell(caster, scene.fight.number(caster, f"{caster} {words}."))


@procedure("concentrate")
def _concentrate(scene: Scene, run: Run, call: Call) -> None:
    """It concentrates for up to {rounds} rounds on this."""
    user, held = scene[run.actor], Lasting(int(call.given["rounds"]))
    end_and_tell(scene, user, [c for c in user.conditions if c.name == "concentrating"])
    spell = Underway(actor=user.id, run=replace(run, steps=call.do), succeeds=True, concentration=held)
    scene.then(STAGES["action.effect"], spell)
