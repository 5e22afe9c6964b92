"""Features that bring back uses or spell slots, or trade one for the other."""

from msgspec.structs import replace

from bot.engine import pools
from bot.engine.scene import Scene
from bot.engine.situation import Situation, predicate, read_quantity
from bot.engine.stages import stage
from bot.engine.triggers import Run
from bot.errors import Refusal
from bot.model.abilities import Call
from bot.model.creature import Creature
from bot.model.narration import listing, plural
from bot.model.terms import Cost, Pool
from bot.rules.common.steps import procedure

SORCERY_POINTS = "Sorcery Points"
_SLOT_PRICES = {1: 2, 2: 3, 3: 5, 4: 6, 5: 7}  # in sorcery points
_HIGHEST_RECOVERED = 5


def pool_named(scene: Scene, creature: Creature, name: str) -> Pool:
    """An empty one, if an edit has taken it away."""
    return next((pool for pool in pools.pools_of(scene, creature) if pool.name == name), Pool(name, 0))


def give_back(scene: Scene, creature: Creature, name: str, uses: int) -> int:
    """Returns how many it had spent and has now regained."""
    spent = {**scene[creature.id].spent}
    regained = max(0, min(uses, spent.get(name, 0)))
    if regained:
        spent[name] -= regained
        scene.update(creature, spent={name: used for name, used in spent.items() if used})
    return regained


def number_in(call: Call, key: str, situation: Situation) -> int:
    """A figure of a call, which may name a quantity."""
    given = str(call.given.get(key, 0))
    return int(given) if given.isdecimal() else read_quantity(given)(situation)


def _regain(scene: Scene, run: Run, name: str, uses: int) -> None:
    user = scene[run.actor]
    if regained := give_back(scene, user, name, uses):
        scene.tell(user, scene.fight.number(user, f"{user} regains {regained} of its {name}."))


@predicate("has spent")
def _has_spent(now: Situation, name: str) -> bool:
    """It has spent some of its {}."""
    return bool(now.user.spent.get(name))


@predicate("none left")
def _none_left(now: Situation, name: str) -> bool:
    """It has no {} left."""
    return not pools.left(now.scene, now.user, pool_named(now.scene, now.user, name))


@procedure("regain")
def regain(scene: Scene, run: Run, call: Call) -> None:
    """Regains {uses} of its {pool}."""
    _regain(scene, run, str(call.given.get("pool")), number_in(call, "uses", run.situation(scene)))


@procedure("top up")
def top_up(scene: Scene, run: Run, call: Call) -> None:
    """Regains its {pool} until it has {to}."""
    user, name = scene[run.actor], str(call.given.get("pool"))
    has = pools.left(scene, user, pool_named(scene, user, name))
    _regain(scene, run, name, number_in(call, "to", run.situation(scene)) - has)


@procedure("use up")
def use_up(scene: Scene, run: Run, call: Call) -> None:
    """Cannot use {pool} again until a long rest."""
    pools.draw(scene, scene[run.actor], Pool(str(call.given.get("pool"))))


def _recoverable(scene: Scene, creature: Creature, class_name: str) -> list[Pool]:
    """Spent slots whose levels add up to half its class level, the highest first."""
    levels = (sum(one.level for one in creature.classes if one.name == class_name) + 1) // 2
    chosen = []
    for pool in reversed(scene.rules.slots(creature)):
        if pool.slot <= _HIGHEST_RECOVERED and pool.refills == "long rest":
            count = min(creature.spent.get(pool.name, 0), levels // pool.slot)
            chosen += [pool] * count
            levels -= count * pool.slot
    return chosen


@predicate("slots to recover")
def _slots_to_recover(now: Situation, class_name: str) -> bool:
    """It has spent a slot no higher than half its {} level."""
    return bool(_recoverable(now.scene, now.user, class_name))


@procedure("recover slots")
def recover_slots(scene: Scene, run: Run, call: Call) -> None:
    """Regains spent slots whose levels add up to half its {class} level, the highest first."""
    user = scene[run.actor]
    recovered = _recoverable(scene, user, str(call.given.get("class")))
    for pool in recovered:
        give_back(scene, user, pool.name, 1)
    slots = listing([f"a level {pool.slot} slot" for pool in recovered]) or "nothing"
    scene.tell(user, scene.fight.number(user, f"{user} regains {slots}."))


def _ask_level(scene: Scene, run: Run, levels: dict[int, str], *, is_making: bool) -> None:
    then, choices = _slot_made if is_making else _slot_converted, {str(level): text for level, text in levels.items()}
    if (typed := run.choice.lower().removeprefix("level").strip()) in choices:
        scene.then(then, replace(run, answer=typed))
    else:
        scene.ask(then, run, run.actor, "choice", f"{run.name}: which level?", choices, next(iter(choices)))


@procedure("create slot")
def create_slot(scene: Scene, run: Run, _call: Call) -> None:
    """Regains a spent slot of level 1 to 5, for 2, 3, 5, 6 or 7 sorcery points."""
    user = scene[run.actor]
    points = pools.left(scene, user, pool_named(scene, user, SORCERY_POINTS))
    spent = (level for level in _SLOT_PRICES if user.spent.get(f"level {level} slots"))
    levels = {n: f"Level {n} ({_SLOT_PRICES[n]} points)" for n in spent if _SLOT_PRICES[n] <= points}
    if not levels:
        raise Refusal(f"{user} has spent no slot that its sorcery points could bring back.")
    _ask_level(scene, run, levels, is_making=True)


@stage("5e.sorcery.make", lapses=False)
def _slot_made(scene: Scene, run: Run) -> None:
    user, level = scene[run.actor], int(run.answer)
    cost = Cost("nothing", pool_named(scene, user, SORCERY_POINTS), _SLOT_PRICES[level])
    if lack := pools.lack(scene, user, cost):
        scene.say(f"{user} {lack}.")
    elif give_back(scene, user, f"level {level} slots", 1):
        pools.pay(scene, user, cost)
        scene.say(f"{user} regains a level {level} slot, for {plural(cost.amount, 'sorcery point')}.")


@procedure("convert slot")
def convert_slot(scene: Scene, run: Run, _call: Call) -> None:
    """Spends a slot, and regains as many sorcery points as its level."""
    user = scene[run.actor]
    levels = {level: f"Level {level}" for level in pools.slot_levels(scene, user, 1)}
    if not (levels and user.spent.get(SORCERY_POINTS)):
        raise Refusal(f"{user} needs a slot left, and sorcery points to regain.")
    _ask_level(scene, run, levels, is_making=False)


@stage("5e.sorcery.convert", lapses=False)
def _slot_converted(scene: Scene, run: Run) -> None:
    user, level = scene[run.actor], int(run.answer)
    cost = Cost("nothing", slot=level)
    if lack := pools.lack(scene, user, cost, level):
        scene.say(f"{user} {lack}.")
    else:
        _regain(scene, run, SORCERY_POINTS, pools.pay(scene, user, cost, level))
