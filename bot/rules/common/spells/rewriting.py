"""A spell's action as one casting changes it: by a higher slot, or by the caster's own knacks."""

from collections.abc import Callable, Collection
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bot.model.abilities import Action, Apply, Feature, Save
from bot.model.battlemap import Square
from bot.model.casting import Spell
from bot.model.terms import Aim, Lasting, Modifier
from bot.rules.common.saving import SURE_SAVE

Record = TypeVar("Record")
_A_DAY = 14_400  # rounds
_TOUCH_AT_A_DISTANCE = 30
_INSTANT = ("prone", "dead", "stable")  # these stay when the spell has ended
KNACKS = ("quickened", "twinned", "distant", "extended", "careful", "heightened", "sculpts spells", "potent cantrips")


def rewritten(record: Record, change: Callable[[Any], Any], skip: tuple[type, ...] = ()) -> Record:
    """With `change` applied to every record inside it, innermost first, but for those in a type to `skip`."""

    def walk(value: Any) -> Any:  # noqa: ANN401 - any field of any record
        if isinstance(value, tuple):
            return tuple(map(walk, value))
        if isinstance(value, dict):
            return {key: walk(each) for key, each in value.items()}
        if isinstance(value, Struct) and not isinstance(value, skip):
            return change(replace(value, **{name: walk(getattr(value, name)) for name in value.__struct_fields__}))
        return value

    result: Record = walk(record)
    return result


def lasting(action: Action, lasts: Lasting | None, instead_of: Lasting | None = None) -> Action:
    """Gives the conditions that it causes a duration, where they had none of their own."""

    def timed(step: object) -> object:
        is_bound = isinstance(step, Apply) and step.condition not in _INSTANT and not step.outlasts
        return replace(step, lasts=lasts) if isinstance(step, Apply) and is_bound and step.lasts == instead_of else step

    return rewritten(action, timed, skip=(Feature,))


def _for_rounds(spell: Spell, action: Action, rounds: int, *, held: bool) -> Action:
    if action.concentration and held:
        return replace(action, concentration=Lasting(rounds))
    before = None if action.concentration else Lasting(spell.rounds)
    return replace(lasting(action, Lasting(rounds) if rounds else None, before), concentration=None)


def _reaimed(action: Action, **changes: int | str) -> Action:
    """A zone that it leaves has the same area, so that changes too."""

    def changed(each: object) -> object:
        is_same = isinstance(each, Aim) and (each.shape, each.size) == (action.aim.shape, action.aim.size)
        return replace(each, **changes) if isinstance(each, Aim) and is_same else each

    return rewritten(action, changed)


def facing(wall: Action, caster: Square, at: Square) -> Action:
    """A wall lies across the caster's line of sight. As written it runs east and west."""
    is_turned = abs(at.x - caster.x) > abs(at.y - caster.y)
    return _reaimed(wall, size=wall.aim.width, width=wall.aim.size) if is_turned else wall


def at_level(spell: Spell, level: int) -> Action:
    action = spell.action
    if spell.wider and level > spell.level:
        action = _reaimed(action, size=action.aim.size + spell.wider * (level - spell.level))
    if reached := [start for start in spell.longer if start <= level]:
        action = _for_rounds(spell, action, spell.longer[max(reached)], held=not 0 < spell.unheld_from <= level)
    return action


def _with_saves(action: Action, change: Callable[[Save], Save]) -> Action:
    return rewritten(action, lambda each: change(each) if isinstance(each, Save) else each, skip=(Feature,))


def _modified(action: Action, modifier: Modifier) -> Action:
    return _with_saves(action, lambda save: replace(save, modifiers=(*save.modifiers, modifier)))


def _aim_with(aim: Aim, knacks: Collection[str], school: str) -> Aim:
    if "twinned" in knacks and aim.shape == "creature":
        aim = replace(aim, count=max(1, aim.count) + 1)
    if "distant" in knacks and (aim.range or aim.shape == "creature"):
        aim = replace(aim, range=2 * aim.range or _TOUCH_AT_A_DISTANCE)
    if "sculpts spells" in knacks and school == "evocation" and aim.is_area and aim.affects == "all":
        aim = replace(aim, when=(*aim.when, "target is foe or target is self"))
    return aim


def with_knacks(spell: Spell, action: Action, knacks: Collection[str], first_target: int) -> Action:
    """`knacks` are those of KNACKS that the caster has as traits, from metamagic or a subclass."""
    action = replace(action, aim=_aim_with(action.aim, knacks, spell.school))
    if "quickened" in knacks and action.cost.takes == "action" and not spell.time:
        action = replace(action, cost=replace(action.cost, takes="bonus action"))
    if "extended" in knacks and spell.rounds >= 10:
        action = _for_rounds(spell, action, max(spell.rounds, min(2 * spell.rounds, _A_DAY)), held=True)
    if "careful" in knacks:
        action = _modified(action, Modifier((SURE_SAVE,), when=("not target is foe",), label="Careful Spell"))
    if "heightened" in knacks:
        first = (f"is creature:{first_target}",) if first_target else ("target is foe",)
        action = _modified(action, Modifier(("save",), edge="disadvantage", when=first, label="heightened spell"))
    if "potent cantrips" in knacks and not spell.level:
        action = _with_saves(action, lambda save: replace(save, half=bool(save.damage)))
    return action
