"""Morale on a d100, with its modifiers read from the tracker."""

from bot.engine.checks import Check, Rolled
from bot.engine.conditions import inflict
from bot.engine.endings import lift
from bot.engine.scene import Scene
from bot.engine.stages import manoeuvre
from bot.model.creature import Creature
from bot.model.narration import secret
from bot.rules.common.morale import Morale, finish_morale, roll_each, who_checks

_MEANINGS = {
    "withdrawing": "One that is withdrawing backs away, still defending itself.",
    "fleeing": "One that is fleeing runs, and cannot attack.",
    "surrendered": "One that has surrendered takes no further part.",
}


@manoeuvre("morale", "1e", has_odds=True, by_gm=True)
def morale(scene: Scene, attempt: Morale) -> None:
    """A creature holds if a d100 plus modifiers is at or under its morale: the stated score, or 50 plus 5 a whole Hit
    Die.

    The modifiers come from the tracker and all add up: +5 for each friend down or fled, +5 with a quarter of its side
    lost and +15 with half, +10 if outnumbered and +20 at two to one, +25 with its leader down; -5 for each enemy down,
    -5 with a quarter of the enemy lost and -15 with half, -10 if it outnumbers them. The hidden are not counted.

    Failing by up to 25 it withdraws, by up to 50 it flees, and by more it surrenders. One that has held twice fights to
    the end. Player characters, the fearless and those immune to being frightened never check.
    """
    scene.step("Morale checks", "To hold, a d100 plus modifiers must come to its morale or less.")
    creatures = who_checks(scene, attempt)
    trouble = {view: _trouble(scene, *view) for view in dict.fromkeys((c.side, c.hidden) for c in creatures)}
    for (side, is_hidden), modifiers in trouble.items():
        listed = ", ".join(f"{amount:+} {cause}" for amount, cause in modifiers) or "no modifiers"
        scene.say(secret(f"For the hidden among {side}: {listed}.") if is_hidden else f"For {side}: {listed}.")
    checks = [Check(c, "modifiers", sum(n for n, _ in trouble[c.side, c.hidden]), sides=100) for c in creatures]
    broken = []
    for creature, fate in roll_each(scene, attempt, checks, _fate):
        scene.conclude(creature, f"{fate}{scene.fight.number(creature, f' (morale {_score(creature)})')}")
        if fate == "holds":
            scene.update(creature, morale_holds=creature.morale_holds + 1)
        else:
            lift(scene, creature, "withdrawing")
            inflict(scene, creature, fate)
            broken.append(creature)
    seen = {scene[creature.id].has(*_MEANINGS) for creature in broken if not creature.hidden}
    finish_morale(scene, broken, " ".join(meaning for fate, meaning in _MEANINGS.items() if fate in seen))


def _score(creature: Creature) -> int:
    whole_dice = creature.level - (creature.level == 1 and creature.hit_dice_bonus < 0)
    return creature.bonuses.get("morale", 50 + 5 * whole_dice)


def _fate(rolled: Rolled) -> str:
    over = rolled.total - _score(rolled.check.who)
    return "holds" if over <= 0 else "withdrawing" if over <= 25 else "fleeing" if over <= 50 else "surrendered"


def _is_lost(creature: Creature) -> bool:
    return creature.down or bool(creature.has("fleeing", "surrendered"))


def _trouble(scene: Scene, side: str, counts_hidden: bool) -> list[tuple[int, str]]:
    """The table sees this list, so the hidden count only in one another's checks."""
    present = [c for c in scene.fight if counts_hidden or not c.hidden]
    friends, enemies = [c for c in present if c.side == side], [c for c in present if c.side != side]
    lost, their_lost = sum(map(_is_lost, friends)), sum(map(_is_lost, enemies))
    standing, theirs = len(friends) - lost, len(enemies) - their_lost
    modifiers = [
        (5 * lost, "friends down or fled"),
        (5 * (lost * 4 >= len(friends)), "a quarter lost"),
        (15 * (lost * 2 >= len(friends)), "half lost"),
        (10 * (theirs > standing), "outnumbered"),
        (20 * (theirs >= 2 * standing), "outnumbered two to one"),
        (25 * any("leader" in friend.traits and friend.down for friend in friends), "leader down"),
        (-5 * sum(enemy.down for enemy in enemies), "enemies down"),
        (-5 * (their_lost * 4 >= len(enemies) > 0), "a quarter of the enemy lost"),
        (-15 * (their_lost * 2 >= len(enemies) > 0), "half of the enemy lost"),
        (-10 * (standing > theirs and bool(enemies)), "outnumbering"),
    ]
    return [modifier for modifier in modifiers if modifier[0]]
