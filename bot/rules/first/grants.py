"""The features that follow from a class or an ancestry."""

from bot.engine.situation import Situation, quantity
from bot.model.abilities import Action, Alter, Call, Feature, Trigger
from bot.model.creature import Creature
from bot.model.terms import Aim, Modifier
from bot.rules.first.tables import row
from bot.rules.first.turning import turning_level

_HARDINESS = {0: 0, 4: 1, 7: 2, 11: 3, 14: 4, 18: 5}
_HARDY_ANCESTRIES = frozenset(("dwarf", "gnome", "halfling"))


def strong_willed(name: str, percent: int) -> Feature:
    shrug = Call("percent chance", {"percent": percent}, (Alter("succeed"),), who="user")
    return Feature(name, triggers=(Trigger("fails save", (shrug,), ("against:asleep|charmed",)),))


_HARDY = Feature("Hardiness", modifiers=(Modifier(("poison save", "spell save", "wand save"), plus=("hardiness",)),))
_ELVEN = strong_willed("Elven resistance", 90)
_HALF_ELVEN = strong_willed("Elven resistance", 30)
_TURNING = Action("Turn Undead", (Call("turn undead by type"),), aim=Aim("around", size=100, affects="foes"))
_TURN_UNDEAD = Feature("Turn Undead", actions=(_TURNING,))
UNRUN = {
    "assassin": {"assassination": 1, "backstab": 1},
    "thief": {"backstab": 1},
    "monk": {"open-hand fighting": 1, "a monk's AC": 1, "a monk's speed": 1},
    "paladin": {"protection from evil": 1, "lay on hands": 1, "spell slots": 9},
    "ranger": {"damage against giants and their kin": 1, "spell slots": 8},
    **{name: {"spell slots": 1} for name in ("cleric", "druid", "illusionist", "magic-user")},
}


@quantity("hardiness")
def _hardiness(now: Situation) -> int:
    """Its Constitution's bonus against poison and magic."""
    return row(_HARDINESS, now.user.scores.get("con", 10))


def granted(creature: Creature) -> tuple[Feature, ...]:
    if not creature.classes:
        return ()
    tags = creature.tags
    is_stated = "poison save" in creature.bonuses or "spell save" in creature.bonuses
    given = (
        (_HARDY, not (is_stated or _HARDY_ANCESTRIES.isdisjoint(tags))),
        (_ELVEN, "elf" in tags),
        (_HALF_ELVEN, "half-elf" in tags),
        (_TURN_UNDEAD, turning_level(creature) > 0),
    )
    return tuple(feature for feature, applies in given if applies)
