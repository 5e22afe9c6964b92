"""Falling, bleeding and dying; temporary damage; and regeneration."""

from msgspec.structs import replace

from bot.engine.conditions import inflict
from bot.engine.endings import lift
from bot.engine.features import has_trait, is_immune
from bot.engine.scene import Scene
from bot.engine.situation import Facts
from bot.engine.triggers import Run
from bot.model.abilities import Call
from bot.model.creature import Condition, Creature
from bot.model.narration import plural, strong
from bot.model.terms import MAX_NUMBER
from bot.rules.common.harm import restore
from bot.rules.common.steps import procedure

DEAD_AT = -10
BURNS = "burns"  # the key in `spent` for damage that regeneration cannot mend
_BURNING = ("fire", "acid")
_KNOCKED_OUT = Condition("unconscious", "bruises")


def set_to(scene: Scene, creature: Creature, hp: int, *, is_stable: bool) -> None:
    scene.update(creature, hp=max(hp, -MAX_NUMBER if creature.player else 0))
    if hp <= 0 or creature.hp <= 0:
        lift(scene, creature, "unconscious", "stable", "dead")
    if hp <= (DEAD_AT if creature.player else 0):
        inflict(scene, creature, "dead")
    elif hp <= 0:
        _fall(scene, creature, is_stable=is_stable)
    elif creature.has("bruised", "unconscious"):
        _weigh_bruises(scene, scene[creature.id])


def share_of_levels(creature: Creature, levels: int) -> int:
    """The hit points that go with so many of its levels."""
    return creature.max_hp * levels // max(1, sum(one.level for one in creature.classes) or creature.level)


def _fall(scene: Scene, creature: Creature, *, is_stable: bool) -> None:
    for state in ("unconscious", "stable") if is_stable else ("unconscious",):
        inflict(scene, creature, state, unavoidable=True)


def wound(scene: Scene, creature: Creature, amount: int, facts: Facts) -> None:
    """One that rises again is only felled, unless fire or acid takes its last hit point or finds it down."""
    is_burnt = any(kind in facts.tags for kind in _BURNING) and has_trait(scene, creature, "scarred by burns")
    if is_burnt:
        creature = scene.update(creature, spent=creature.spent | {BURNS: creature.spent.get(BURNS, 0) + amount})
    if amount >= creature.hp and not is_burnt and has_trait(scene, creature, "rises again"):
        _fall(scene, scene.update(creature, hp=0), is_stable=True)
        if creature.hp > 0:
            scene.aside(creature, f"{creature} is down, but its wounds may yet close.")
    else:
        set_to(scene, creature, creature.hp - amount, is_stable=False)


@procedure("regrow")
def regrow(scene: Scene, run: Run, call: Call) -> None:
    """Regains {points} hit points, from round {from}."""
    user = scene[run.actor]
    mendable = user.max_hp - user.hp - user.spent.get(BURNS, 0)
    if mendable > 0 and scene.fight.clock.round >= int(call.given.get("from", 1)):
        gained = restore(scene, user, min(mendable, int(call.given.get("points", 1))))
        amount = scene.fight.number(user, strong(plural(gained, "hit point")), "hit points")
        scene.tell(user, f"{run.name}: {user} regains {amount}.")


def bruise(scene: Scene, creature: Creature, amount: int) -> int:
    """Deals temporary damage, and returns how much it took."""
    if amount <= 0 or creature.type in ("undead", "construct") or is_immune(scene, creature, "bruised"):
        return 0
    if scene[creature.id].has("dead"):
        return 0
    inflict(scene, creature, Condition("bruised", level=amount))
    _weigh_bruises(scene, scene[creature.id])
    return amount


def _weigh_bruises(scene: Scene, creature: Creature) -> None:
    is_out = creature.level_of("bruised") >= creature.hp
    if creature.hp > 0 and is_out and not creature.holds(_KNOCKED_OUT):
        inflict(scene, creature, _KNOCKED_OUT, unavoidable=True)
        scene.aside(creature, f"{creature} is knocked out.")
    elif not is_out and creature.holds(_KNOCKED_OUT):
        scene.update(creature, conditions=tuple(c for c in creature.conditions if c.key != _KNOCKED_OUT.key))
        scene.aside(creature, f"{creature} comes round.")


def end_round(scene: Scene) -> None:
    """The fallen lose a hit point, and a point of temporary damage fades."""
    for creature in [c for c in scene.fight if c.hp <= 0 and not c.has("dead", "stable")]:
        set_to(scene, creature, creature.hp - 1, is_stable=False)
        scene.tell(creature, f"{creature} loses 1 hit point: {scene.fight.health_of(scene[creature.id])}.")
    for creature in [c for c in scene.fight if c.has("bruised") and not c.has("dead")]:
        eased = (replace(c, level=max(0, c.level - 1)) if c.name == "bruised" else c for c in creature.conditions)
        _weigh_bruises(
            scene, scene.update(creature, conditions=tuple(c for c in eased if c.level or c.name != "bruised"))
        )
