"""A creature in another shape, such as a druid's wolf."""

from msgspec.structs import asdict, replace

from bot.model.creature import Condition, Creature

CHANGES_FORM = "changes form"  # the trait of the condition that holds it in that shape
_UNCHANGED = ("name", "level", "languages")


def changes_form(condition: Condition) -> bool:
    return condition.effect is not None and CHANGES_FORM in condition.effect.traits


def in_own_form(creature: Creature) -> Creature:
    """As it would be if it changed back now. An own form with 0 hit points shares those of the other shape."""
    if creature.own_form is None:
        return creature
    kept = (*_UNCHANGED, "classes", "spells") if creature.classes else _UNCHANGED  # which may have been edited since
    sheet = asdict(creature.own_form.stats) | {name: getattr(creature, name) for name in kept}
    hp = 0 if creature.has("dead") else creature.own_form.hp or creature.hp
    conditions = tuple(condition for condition in creature.conditions if not changes_form(condition))
    return replace(creature, **sheet, hp=hp, conditions=conditions, own_form=None)
