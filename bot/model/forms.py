"""A creature in another shape, such as a druid's wolf."""

from msgspec.structs import asdict, replace

from bot.model.creature import Condition, Creature, OwnForm
from bot.model.stats import Stats

CHANGES_FORM = "changes form"  # the trait of the condition that holds it in that shape
_UNCHANGED = ("name", "level", "languages")


def changes_form(condition: Condition) -> bool:
    return condition.effect is not None and CHANGES_FORM in condition.effect.traits


def _in_either_form(shaped: Creature) -> tuple[str, ...]:
    """These may have been edited since it changed."""
    return (*_UNCHANGED, "classes", "spells") if shaped.classes else _UNCHANGED


def in_own_form(creature: Creature) -> Creature:
    """As it would be if it changed back now. An own form with 0 hit points shares those of the other shape."""
    if creature.own_form is None:
        return creature
    sheet = asdict(creature.own_form.stats) | {name: getattr(creature, name) for name in _in_either_form(creature)}
    hp = 0 if creature.has("dead") else creature.own_form.hp or creature.hp
    conditions = tuple(condition for condition in creature.conditions if not changes_form(condition))
    return replace(creature, **sheet, hp=hp, conditions=conditions, own_form=None)


def in_shape_of(shaped: Creature, own: Creature) -> Creature:
    """The reverse of `in_own_form`, once its own form has been changed. One that is down stays in its own."""
    if shaped.own_form is None or own.down:
        return own
    sheet = {name: getattr(own, name) for name in Stats.__struct_fields__}
    borrows_hp = bool(shaped.own_form.hp)
    kept = (*_in_either_form(shaped), *(() if borrows_hp else ("hp", "max_hp")))
    body = {name: getattr(shaped, name) for name in (*sheet, "hp") if name not in kept}
    conditions = (*own.conditions, *filter(changes_form, shaped.conditions))
    return replace(own, **body, conditions=conditions, own_form=OwnForm(Stats(**sheet), own.hp if borrows_hp else 0))
