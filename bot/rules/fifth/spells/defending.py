"""Undoing others' magic, and Mirror Image."""

from msgspec.structs import replace

from bot.engine.endings import end_and_tell
from bot.engine.scene import Scene
from bot.engine.situation import Situation, predicate
from bot.engine.triggers import Run, run_steps
from bot.model.abilities import Call, Hurt, Save, Strike
from bot.model.creature import Condition, Creature
from bot.model.narration import strong
from bot.rules.common.actions import Underway
from bot.rules.common.aiming import all_steps
from bot.rules.common.saving import Saving, roll_save
from bot.rules.common.spells.repertoire import castings_of, spell_named
from bot.rules.common.steps import procedure
from bot.rules.common.strike import Blow, aim
from bot.rules.fifth.spells.picking import count_of, count_up, link_to_own
from bot.spelling import fold

_IMAGES = 3
_LEAST_FACE_BY_IMAGES = {3: 6, 2: 8, 1: 11}
_LOST = "images lost"


def _overcome(scene: Scene, run: Run, level: int, won: Call) -> None:
    """A spell no higher than the slot spent is simply beaten. A higher one takes a check."""
    if level <= run.power.slot:
        run_steps(scene, replace(run, steps=(won,)))
        return
    caster = scene[run.actor]
    abilities = [casting.ability for casting in castings_of(scene.rules, caster)]
    ability = next((each for each in abilities if caster.modifier(each) == run.power.modifier), abilities[0])
    roll_save(scene, Saving(actor=caster.id, ability=ability, dc=10 + level, run=run, passed=(won,)))


@predicate("can be countered")
def _can_be_countered(now: Situation) -> bool:
    """The casting can be seen or heard."""
    casting = now.scene.pending(Underway)
    return bool(casting and casting.succeeds and not (casting.run.power.subtle or now.target.hidden))


@predicate("harmful spell at it")
def _harmful_spell_at_it(now: Situation) -> bool:
    """A spell that names it as a target would harm it with no attack roll."""
    casting = now.scene.pending(Underway)
    if not (casting and casting.succeeds and now.user.id in casting.run.targets):
        return False
    spell = spell_named(now.scene.rules, now.target, fold(casting.run.name))
    kinds = {type(step) for step in all_steps(casting.run.steps)}
    return not spell.action.aim.is_area and Strike not in kinds and bool(kinds & {Save, Hurt})


@predicate("spell affects a foe")
def _spell_affects_a_foe(now: Situation) -> bool:
    """The spell is for a foe, or catches one."""
    casting, user = now.scene.pending(Underway), now.user
    caught = map(now.scene.fight.creatures.get, casting.run.targets if casting else ())
    return any(other and other.side != user.side and (user.hidden or not other.hidden) for other in caught)


@predicate("source is down")
def _source_is_down(now: Situation) -> bool:
    """Whoever caused this has dropped to 0 hit points."""
    return now.owner.hp <= 0


@predicate("cast at it")
def _cast_at_it(now: Situation, name: str) -> bool:
    """The spell is {}, aimed at it."""
    casting = now.scene.pending(Underway)
    return bool(casting and casting.succeeds and fold(casting.run.name) == name and now.user.id in casting.run.targets)


@procedure("counter")
def counter(scene: Scene, run: Run, _call: Call) -> None:
    """The spell fails if its level is no more than the slot's, or on a spellcasting check against 10 + its level."""
    if (casting := scene.pending(Underway)) is None:
        scene.say("No spell is being cast, so the GM judges what is countered. Fracas offers this as a foe casts.")
    else:
        _overcome(scene, run, casting.run.power.slot, Call("spell fails", who="user"))


@procedure("spell fails")
def spell_fails(scene: Scene, _run: Run, _call: Call) -> None:
    """The spell that is being cast fails."""
    if scene.pending(Underway):
        scene.amend(Underway, succeeds=False)


@procedure("counter and refund")
def counter_and_refund(scene: Scene, _run: Run, _call: Call) -> None:
    """The spell fails, but its slot is not spent."""
    if casting := scene.pending(Underway):
        scene.amend(Underway, succeeds=False)
        caster, level = scene[casting.actor], casting.run.power.slot
        slots = (pool.name for pool in scene.rules.slots(caster) if pool.slot == level)
        if name := next((name for name in slots if caster.spent.get(name)), None):
            scene.update(caster, spent=caster.spent | {name: caster.spent[name] - 1})


def _spells_on(creature: Creature) -> list[tuple[Condition, str, int]]:
    effects = ((condition, condition.effect) for condition in creature.conditions if condition.effect)
    return [(c, effect.name, effect.power.slot) for c, effect in effects if effect.power and effect.power.spell]


@procedure("dispel")
def dispel(scene: Scene, run: Run, _call: Call) -> None:
    """Each spell on the target ends if its level is no more than the slot's, or on a check against 10 + its level."""
    for target in map(scene.__getitem__, run.targets):
        found = _spells_on(target)
        for name, level in dict.fromkeys((name, level) for _, name, level in found):
            _overcome(scene, run, level, Call("end spell", {"on": target.id, "name": name, "level": level}, who="user"))
        if not found:
            scene.tell(target, f"There is no spell on {target}. To end a zone, name its caster.")


@procedure("end spell")
def end_spell(scene: Scene, _run: Run, call: Call) -> None:
    """{name} ends."""
    if target := scene.fight.creatures.get(int(call.given["on"])):
        meant = [call.given["name"], call.given["level"]]
        end_and_tell(scene, target, [c for c, *spell in _spells_on(target) if spell == meant])


@procedure("mirror image")
def mirror_image(scene: Scene, run: Run, _call: Call) -> None:
    """A d20 of 6, 8 or 11 and up, with 3, 2 or 1 images left, turns the attack on an image of AC 10 + Dexterity."""
    blow, link, user = scene.pending(Blow), link_to_own(scene, run), scene[run.actor]
    if blow is None or link is None or blow.is_settled:
        return
    face = scene.dice.roll("1d20").total
    if face < _LEAST_FACE_BY_IMAGES[_IMAGES - count_of(scene, link, _LOST)]:
        scene.say(f"{strong(run.name)} rolls {face}: the attack finds the real {user}.")
        return
    scene.say(f"{strong(run.name)} rolls {face}: the attack goes at an image.")
    roll = scene.roll(aim(scene, blow).check)
    scene.amend(Blow, succeeds=False, is_settled=True)
    if roll.natural == 20 or (roll.natural > 1 and roll.total >= 10 + user.modifier("dex")):
        _lose_image(scene, run)


@procedure("image takes the hit")
def image_takes_the_hit(scene: Scene, run: Run, _call: Call) -> None:
    """Roll a d6 for each of three images that is left. On any 3 or more, an image takes the hit and is lost."""
    if link := link_to_own(scene, run):
        faces = [scene.dice.roll("1d6").total for _ in range(_IMAGES - count_of(scene, link, _LOST))]
        scene.say(f"{strong(run.name)} rolls {', '.join(map(str, faces))}.")
        if max(faces) >= 3:
            scene.amend(Blow, succeeds=False, is_settled=True)
            _lose_image(scene, run)


def _lose_image(scene: Scene, run: Run) -> None:
    if link := link_to_own(scene, run):
        user, left = scene[run.actor], _IMAGES - count_up(scene, link, _LOST)
        scene.say(f"An image is destroyed, which leaves {left}.")
        end_and_tell(scene, user, [] if left else [c for c in user.conditions if c.id == link.id])
