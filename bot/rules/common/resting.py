"""What every ruleset's rest shares: who rests, the time that passes, and the uses that come back."""

from collections.abc import Callable, Collection
from typing import Literal

from msgspec.structs import replace

from bot.engine import pools
from bot.engine.endings import end_and_tell, linked_condition
from bot.engine.scene import Scene
from bot.engine.stages import Attempt, Stage, manoeuvre, stage
from bot.errors import Refusal
from bot.model.creature import PARTY, Condition, Creature, Link
from bot.model.narration import listing, plural
from bot.model.stats import ABILITIES
from bot.rules.common.harm import report, restore

_ROUNDS = {"short": 600, "long": 4800}  # an hour, and eight
_HOURS_ASLEEP = 8  # each heals 1 nonlethal damage a level, in 3.5
_ABILITY_DAMAGE = {f"{ability.lower()} damage" for ability in ABILITIES.values()}
_LEFT_BEHIND = ("prone", "dodging", "holding", "readied", "disarmed", "clinging", "turned", "frightened", "shaken")


class Rest(Attempt, frozen=True, kw_only=True):
    kind: Literal["short", "long"] = "long"
    hit_dice: int = 0
    recover: bool = False
    company: tuple[int, ...] = ()  # all who rest


def begin_rest(scene: Scene, rest: Rest, benefits: Stage[Rest], why_not: Callable[[Creature], str]) -> None:
    """With no actor, the whole party rests. `why_not` ends a sentence about one who cannot."""
    if scene.fight.clock.round:
        scene.forbid("Nobody can rest while turns are running. Use /encounter end first.")
    party = [scene[rest.actor]] if rest.actor else [c for c in scene.fight if c.player or c.side == PARTY]
    if not party:
        raise Refusal("No player's creature is here to rest. Name one with the actor option.")
    scene.card.title = f"{party[0] if rest.actor else 'The party'} takes a {rest.kind} rest"
    scene.step("")
    reasons = {creature.id: "is dead" if creature.has("dead") else why_not(creature) for creature in party}
    for creature in party:
        if not (reason := reasons[creature.id]):
            company = tuple(key for key, why in reasons.items() if not why)
            scene.then(_time_passes, replace(rest, actor=creature.id))
            scene.then(benefits, replace(rest, actor=creature.id, company=company))
        elif rest.actor:
            raise Refusal(f"{creature} {reason}, and gains nothing from a rest.")
        else:
            scene.tell(creature, f"{creature} {reason}, and gains nothing.")


def _runs_out(scene: Scene, condition: Condition, rounds: int) -> bool:
    if condition.ends and condition.ends.starts <= rounds:
        return True
    if (link := condition.parent) and link.holder in scene.fight.creatures:
        parent = linked_condition(scene, link)
        return bool(parent and parent.ends and parent.ends.starts <= rounds)
    return condition.name in _LEFT_BEHIND and not condition.ends


@stage("rest.time", lapses=False)
def _time_passes(scene: Scene, rest: Rest) -> None:
    creature, rounds = scene[rest.actor], _ROUNDS[rest.kind]
    end_and_tell(scene, creature, [c for c in creature.conditions if _runs_out(scene, c, rounds)])
    shortened = (
        replace(c, ends=replace(c.ends, starts=c.ends.starts - rounds)) if c.ends and c.ends.starts > rounds else c
        for c in scene[creature.id].conditions
    )
    report(scene, scene.update(creature, conditions=tuple(shortened)))


def refresh(scene: Scene, creature: Creature, kind: str, *, but: Collection[str] = ()) -> None:
    """A long rest brings back everything that ever comes back, and a short one what says so."""
    creature = scene[creature.id]
    refills = {pool.name: pool.refills for pool in pools.pools_of(scene, creature)}
    if kind == "long":
        names = [name for name in creature.spent if refills.get(name) != "never" and name not in but]
    else:
        names = [name for name in creature.spent if refills.get(name) in ("short rest", "recharge")]
    if regained := [name for name in names if creature.spent[name]]:
        scene.tell(creature, scene.fight.number(creature, f"{creature} regains its {listing(regained)}."))
    pools.refill(scene, creature, names)


def _is_dying(creature: Creature) -> str:
    is_bleeding = creature.hp <= 0 and creature.has("dying", "unconscious") and not creature.has("stable")
    return "is dying" if is_bleeding else ""


def _night(scene: Scene, rest: Rest, hit_points: int) -> None:
    creature = scene[rest.actor]
    refresh(scene, creature, "long")
    if gained := restore(scene, creature, hit_points):
        scene.tell(
            creature, f"{creature} regains {scene.fight.number(creature, plural(gained, 'hit point'), 'hit points')}."
        )


def _require_night(scene: Scene, rest: Rest) -> None:
    if rest.kind == "short" or rest.hit_dice:
        raise Refusal(
            f"{scene.rules.words.key} has no short rests or hit dice to spend. A long rest is a night's sleep."
        )


@manoeuvre("rest", "3.5")
def rest_third(scene: Scene, rest: Rest) -> None:
    """A night's sleep heals 1 hit point a level and 1 point of each ability, ends fatigue, and restores daily uses."""
    _require_night(scene, rest)
    begin_rest(scene, rest, _third_night, _is_dying)


@stage("3.5.rest", lapses=False)
def _third_night(scene: Scene, rest: Rest) -> None:
    creature = scene[rest.actor]
    end_and_tell(scene, creature, [c for c in creature.conditions if c.name in ("fatigued", "exhausted")])
    for damage in [c for c in creature.conditions if c.name in _ABILITY_DAMAGE]:
        _mend_ability(scene, scene[creature.id], damage)
    if creature.nonlethal:
        creature = scene.update(creature, nonlethal=max(0, creature.nonlethal - _HOURS_ASLEEP * max(1, creature.level)))
        if creature.hp > 0:
            scene.rules.set_hit_points(scene, creature, creature.hp)  # so that it comes round
    _night(scene, rest, max(1, creature.level))


def _mend_ability(scene: Scene, creature: Creature, damage: Condition) -> None:
    if damage.level <= 1:
        end_and_tell(scene, creature, [damage])
        return
    mended = replace(damage, level=damage.level - 1)
    creature = scene.update(creature, conditions=tuple(mended if c == damage else c for c in creature.conditions))
    scene.tell(creature, f"{creature} is down to {mended}.")
    end_and_tell(scene, creature, [c for c in creature.conditions if c.parent == Link(creature.id, damage.id)])


@manoeuvre("rest", "1e")
def rest_first(scene: Scene, rest: Rest) -> None:
    """A day's rest heals 1 hit point, and brings back daily uses."""
    _require_night(scene, rest)
    begin_rest(scene, rest, _first_day, _is_dying)


@stage("1e.rest", lapses=False)
def _first_day(scene: Scene, rest: Rest) -> None:
    _night(scene, rest, 1)
