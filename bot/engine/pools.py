"""What actions and triggers cost: a part of the turn, uses from a pool, and spell slots."""

from collections.abc import Collection, Iterator

from bot.engine.features import actions_of, has_trait, incapacity, own_features
from bot.engine.scene import Scene
from bot.engine.situation import Situation, total
from bot.model.creature import Creature
from bot.model.terms import Cost, Pool

SPARE_ACTION = "spare action"  # recorded for a whole further action this turn, as Action Surge gives
_BY_TURN = ("any turn", "own turn", "recharge")
_REFILLED = {
    "any turn": "until the next turn",
    "own turn": "until its next turn",
    "recharge": "until it recharges",
    "short rest": "until a rest",
    "long rest": "until a long rest",
    "never": "at all",
}


def size_of(scene: Scene, creature: Creature, pool: Pool) -> int:
    return max(1, pool.size + total(pool.plus, Situation(scene, creature, creature))) if pool.plus else pool.size


def left(scene: Scene, creature: Creature, pool: Pool) -> int:
    """Limits by turn or round do not apply in free play."""
    creature = scene[creature.id]
    if pool.refills in _BY_TURN and not scene.fight.clock.round:
        used = 0
    elif pool.refills == "any turn":
        used = creature.usage[pool.name].amount if scene.this_turn(creature, pool.name) else 0
    elif pool.refills == "own turn":
        used = scene.since_its_turn(creature, pool.name)
    else:
        used = creature.spent.get(pool.name, 0)
    return max(0, size_of(scene, creature, pool) - used)


def draw(scene: Scene, creature: Creature, pool: Pool, amount: int = 1) -> None:
    if pool.refills == "any turn" and not scene.this_turn(creature, pool.name):
        scene.forget(creature, pool.name)
    if pool.refills in ("any turn", "own turn"):
        scene.record(creature, pool.name, amount)
    elif pool.refills != "recharge" or scene.fight.clock.round:
        spent, size = scene[creature.id].spent, size_of(scene, creature, pool)
        scene.update(creature, spent=spent | {pool.name: min(size, spent.get(pool.name, 0) + amount)})


def refill(scene: Scene, creature: Creature, names: Collection[str]) -> None:
    spent = scene[creature.id].spent
    scene.update(creature, spent={name: used for name, used in spent.items() if name not in names})


def pools_of(scene: Scene, creature: Creature) -> list[Pool]:
    """Those of its attacks, actions and triggers, and its spell slots."""

    def costs() -> Iterator[Cost | None]:
        yield from (attack.cost for attack in creature.attacks)
        yield from (action.cost for action, _ in actions_of(scene, creature))
        yield from (trigger.cost for held in own_features(scene, creature) for trigger in held.feature.triggers)

    found = {cost.pool.name: cost.pool for cost in costs() if cost and cost.pool}
    return [*found.values(), *scene.rules.slots(creature)]


def _slots_left(scene: Scene, creature: Creature, least: int) -> list[Pool]:
    """Lowest first. Of two at one level, the one that a short rest refills."""
    return [
        pool
        for pool in scene.rules.slots(creature)
        if (pool.slot == least if pool.is_exact else pool.slot >= least) and left(scene, creature, pool)
    ]


def slot_levels(scene: Scene, creature: Creature, least: int) -> list[int]:
    return [*dict.fromkeys([pool.slot for pool in _slots_left(scene, creature, least)])]


def has_reaction(scene: Scene, creature: Creature) -> bool:
    creature = scene[creature.id]
    is_unable = creature.down or incapacity(scene, creature) or has_trait(scene, creature, "no reactions")
    is_spent = scene.since_its_turn(creature, "reaction")
    if is_spent and has_trait(scene, creature, "a reaction a turn"):
        is_spent = scene.this_turn(creature, "reaction")
    elif is_spent and has_trait(scene, creature, "a reaction a head"):  # it has a head for each bite of its routine
        is_spent = is_spent >= len(creature.routine)
    return not (is_unable or is_spent)


def lack(scene: Scene, creature: Creature, cost: Cost, level: int = 0) -> str:
    """Why it cannot pay, as the end of a sentence about it; or an empty string."""
    if cost.takes == "reaction" and not has_reaction(scene, creature):
        return "has no reaction left"
    if cost.takes == "bonus action" and (cause := has_trait(scene, creature, "no bonus actions")):
        return f"cannot take a bonus action: {cause}"
    other = {"action": "bonus action", "bonus action": scene.rules.action_name}.get(cost.takes)
    if (
        other
        and scene.since_its_turn(creature, other)
        and (cause := has_trait(scene, creature, "action or bonus action"))
    ):
        return f"cannot take both an action and a bonus action: {cause}"
    if cost.pool and (has := left(scene, creature, cost.pool)) < cost.amount:
        how_many = f"only {has} of its" if has else "no more"
        return f"has {how_many} {cost.pool.name} {_REFILLED[cost.pool.refills]}"
    if not (cost.slot and scene.rules.counts_slots):
        return ""
    if not (levels := slot_levels(scene, creature, cost.slot)):
        return f"has no spell slot of level {cost.slot} or higher left"
    if level and level not in levels:
        return f"has no level {level} spell slot left that would serve"
    return ""


def pay(scene: Scene, creature: Creature, cost: Cost, level: int = 0) -> int:
    """Returns the level of the slot spent, which is the lowest that serves unless `level` is given."""
    if cost.takes == "reaction":
        scene.record(creature, "reaction")
    elif cost.takes == "attack":
        spend_attack(scene, creature)
    elif cost.takes in ("action", "bonus action"):
        spend(scene, creature, scene.rules.action_name if cost.takes == "action" else cost.takes)
    if cost.pool:
        draw(scene, creature, cost.pool, cost.amount)
    if not (cost.slot and scene.rules.counts_slots):
        return 0
    if slot := next((pool for pool in _slots_left(scene, creature, cost.slot) if level in (0, pool.slot)), None):
        draw(scene, creature, slot)
        return slot.slot
    return max(level, cost.slot)


def what_is_left(scene: Scene, creature: Creature, cost: Cost) -> str:
    """A sentence to add to a line, with a space before it. A secret creature's uses are secret."""
    pool = cost.pool
    if pool is None or pool.refills in ("any turn", "recharge") or size_of(scene, creature, pool) == 1:
        return ""
    return scene.fight.number(creature, f" {left(scene, creature, pool)} of {size_of(scene, creature, pool)} left.")


def spend(scene: Scene, actor: Creature, what: str) -> None:
    """Takes an action or a bonus action. Tables bend both limits so often that a breach is only noted."""
    note_out_of_turn(scene, actor)
    if _takes_spare(scene, actor, what):
        scene.forget(actor, SPARE_ACTION, what, "attacks")
    elif not has_left(scene, actor, what):
        scene.note(f"{actor} has already used its {what} this turn.")
    scene.record(actor, what)


def has_left(scene: Scene, actor: Creature, what: str) -> bool:
    used = scene.since_its_turn(actor, what)
    if not used or _takes_spare(scene, actor, what):
        return True
    return used == 1 and what != "bonus action" and bool(has_trait(scene, actor, "extra action"))


def _takes_spare(scene: Scene, actor: Creature, what: str) -> bool:
    has_spare = what == scene.rules.action_name and scene.since_its_turn(actor, SPARE_ACTION)
    return bool(has_spare and scene.since_its_turn(actor, what))


def attacks_left(scene: Scene, attacker: Creature) -> int:
    """Of an action already spent on attacking."""
    made = scene.since_its_turn(attacker, "attacks")
    left_over = max(0, scene.rules.attacks_allowed(scene, attacker) - made) if made else 0
    return 0 if left_over and attacker.conditions and has_trait(scene, attacker, "one attack") else left_over


def spend_attack(scene: Scene, attacker: Creature, count: int = 1) -> None:
    """The first attack of a turn takes the action; a routine's worth of them share it."""
    if attacks_left(scene, attacker) >= count:
        note_out_of_turn(scene, attacker)
    else:
        spend(scene, attacker, scene.rules.action_name)
    scene.record(attacker, "attacks", count)


def note_out_of_turn(scene: Scene, actor: Creature) -> None:
    if scene.fight.clock.round and not (scene.fight.is_acting(actor) or actor.hidden):
        scene.note(f"{actor} is acting out of turn.")
