"""Turning the undead."""

from bot.engine.checks import Check
from bot.engine.scene import Scene
from bot.engine.triggers import Run
from bot.model.abilities import Apply, Call
from bot.model.creature import Creature
from bot.model.terms import Lasting
from bot.rules.common.steps import living_targets, procedure
from bot.rules.common.steps_effects import give
from bot.rules.first.defences import figure
from bot.rules.first.specials import face_once
from bot.rules.first.tables import class_levels

_COLUMN_LEVELS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 14, 19)
# By type of undead: the roll needed, T for turned, D for destroyed, and D+ for more of them destroyed.
_TABLE = (
    "10 7 4 T T D D D+ D+ D+ D+",
    "13 10 7 T T D D D D+ D+ D+",
    "16 13 10 4 T T D D D D+ D+",
    "19 16 13 7 4 T T D D D D+",
    "20 19 16 10 7 4 T T D D D",
    "- 20 19 13 10 7 4 T T D D",
    "- - 20 16 13 10 7 4 T T D",
    "- - - 19 16 13 10 7 4 T D",
    "- - - 20 19 16 13 10 7 T T",
    "- - - - 20 19 16 13 10 7 4",
    "- - - - - 20 19 16 13 10 7",
    "- - - - - - 20 19 16 13 10",
    "- - - - - - - 20 19 16 13",
)


def turning_level(creature: Creature) -> int:
    levels = class_levels(creature)
    return max(levels.get("cleric", 0), levels.get("paladin", 0) - 2)


def _type_of(scene: Scene, creature: Creature) -> int:
    """Undead with no stated type go by their Hit Dice."""
    kind = figure(scene, creature, "undead type") or (max(1, creature.level) if creature.type == "undead" else 0)
    return max(0, min(len(_TABLE), kind))


@procedure("turn undead by type")
def turn_undead(scene: Scene, run: Run, _call: Call) -> None:
    """One d20 turns 2d6 of each type of undead for 3d4 rounds, or destroys those far below the cleric's level."""
    cleric, by_type = scene[run.actor], dict[int, list[Creature]]()
    column = sum(turning_level(cleric) >= level for level in _COLUMN_LEVELS[1:])
    fresh = {target.id for target in face_once(scene, run)}
    for target in living_targets(scene, run):
        if target.id in fresh or run.force or not _type_of(scene, target):
            by_type.setdefault(_type_of(scene, target), []).append(target)
        else:
            scene.tell(target, f"{cleric} has already tried to turn {target}, and cannot again today.")
    roll = scene.roll(run.aided(Check(cleric, "turning"))).total
    for kind, undead in sorted(by_type.items()):
        entry = _TABLE[kind - 1].split()[column] if kind else "-"
        count = 0
        if entry != "-" and (not entry.isdigit() or roll >= int(entry)):
            count = scene.dice.roll("1d2" if kind == len(_TABLE) else "1d6+6" if entry == "D+" else "2d6").total
        fate = Apply("dead")
        if count and not entry.startswith("D"):
            fate = Apply("turned", lasts=Lasting(scene.dice.roll("3d4").total))
        for target in undead[:count]:
            give(scene, run, fate, target, None)
        for target in undead[count:]:
            scene.tell(target, f"{target} is not turned.")
