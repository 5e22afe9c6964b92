"""Short and long rests, and hit dice."""

from collections import Counter

from msgspec.structs import replace

from bot.engine import pools
from bot.engine.conditions import inflict
from bot.engine.endings import end_and_tell
from bot.engine.features import has_trait, own_features
from bot.engine.scene import Scene
from bot.engine.situation import NO_FACTS, Held, Situation, holds
from bot.engine.stages import manoeuvre, stage
from bot.engine.triggers import Run, schedule
from bot.errors import Refusal
from bot.model.abilities import Call
from bot.model.creature import Creature
from bot.model.narration import plural, strong
from bot.model.terms import Pool
from bot.rules.common.harm import restore
from bot.rules.common.resting import Rest, begin_rest, refresh
from bot.rules.common.steps import procedure
from bot.rules.fifth.classes.build import build_of
from bot.rules.fifth.classes.powers import RELENTLESS_RAGE
from bot.rules.fifth.classes.uses import give_back
from bot.rules.fifth.conditions import is_revised, most_hit_points

_DIE_BY_SIZE = {"tiny": 4, "small": 6, "large": 10, "huge": 12, "gargantuan": 20}  # with no class; 8 if medium


def hit_dice(scene: Scene, creature: Creature) -> dict[int, Pool]:
    """By their sides, the largest first."""
    build, counts = build_of(creature, scene.rules.words.key), Counter[int]()
    for one in build.classes:
        counts[build.table(one.name).hit_die] += one.level
    counts = counts or Counter({_DIE_BY_SIZE.get(creature.size, 8): max(1, creature.level)})
    return {sides: Pool(f"d{sides} hit dice", count) for sides, count in sorted(counts.items(), reverse=True)}


def _dice_left(scene: Scene, creature: Creature) -> list[int]:
    return [
        sides for sides, pool in hit_dice(scene, creature).items() for _ in range(pools.left(scene, creature, pool))
    ]


@manoeuvre("rest", "5e")
def rest(scene: Scene, attempt: Rest) -> None:
    """Rest your own character, or as a GM the whole party, while no turns are running.

    A short rest is an hour. Spend hit dice with hit_dice: each heals its roll plus your Constitution modifier, and
    none is spent once you are whole. recover also uses a daily feature such as Arcane Recovery.

    A long rest brings back all hit points, slots and uses, and half your hit dice (all of them in the 2024 rules),
    and ends a level of exhaustion. It needs at least 1 hit point at its start.
    """
    if attempt.kind == "long" and (attempt.hit_dice or attempt.recover):
        raise Refusal("hit_dice and recover are for a short rest. A long one brings everything back.")
    if attempt.actor and attempt.hit_dice > (left := len(_dice_left(scene, scene[attempt.actor]))):
        raise Refusal(f"{scene[attempt.actor]} has {left} of its hit dice left, and cannot spend {attempt.hit_dice}.")

    def why_not(creature: Creature) -> str:
        if creature.hp <= 0 and not creature.has("stable"):
            return "is dying"
        if creature.hp <= 0 and attempt.kind == "short" and is_revised(scene):
            return "has no hit points"
        return "is petrified" if creature.has("petrified") else ""

    begin_rest(scene, attempt, _short_rest if attempt.kind == "short" else _long_rest, why_not)


@stage("5e.rest.short", lapses=False)
def _short_rest(scene: Scene, attempt: Rest) -> None:
    creature = scene[attempt.actor]
    if _spend_hit_dice(scene, creature, attempt.hit_dice):
        _song_of_rest(scene, creature, attempt.company)
    if scene[creature.id].hp < creature.max_hp or attempt.hit_dice:
        left = scene.fight.number(creature, f"{creature} has {len(_dice_left(scene, creature))} of its hit dice left.")
        scene.tell(creature, left)
    refresh(scene, creature, "short")
    pools.refill(scene, creature, [RELENTLESS_RAGE])
    for held in own_features(scene, scene[creature.id]):
        _set_off(scene, scene[creature.id], held, recover=attempt.recover)


def _set_off(scene: Scene, creature: Creature, held: Held, *, recover: bool) -> None:
    """The command has already answered for a feature that would ask, since between fights nobody can be asked."""
    for trigger in (trigger for trigger in held.feature.triggers if trigger.on == "short rest"):
        if recover or not trigger.asks:
            unasked = replace(held.feature, triggers=(replace(trigger, asks=False),))
            schedule(scene, "short rest", creature, held._replace(feature=unasked), 0, NO_FACTS)
        elif not pools.lack(scene, creature, trigger.cost) and holds(
            trigger.when, Situation(scene, creature, creature)
        ):
            hint = f"{creature} could use {strong(held.feature.name)}: add recover:True to a short rest."
            scene.tell(creature, scene.fight.number(creature, hint))


def _spend_hit_dice(scene: Scene, creature: Creature, most: int) -> bool:
    """Returns whether it spent any."""
    by_sides, modifier, has_spent = hit_dice(scene, creature), creature.modifier("con"), False
    for sides in _dice_left(scene, creature)[:most]:
        if scene[creature.id].hp >= most_hit_points(scene, scene[creature.id]):
            break
        pools.draw(scene, creature, by_sides[sides])
        roll = scene.dice.roll(f"1d{sides}{modifier:+}" if modifier else f"1d{sides}")
        _heal(scene, creature, "A hit die", max(roll.total, int(is_revised(scene))), roll.text)
        has_spent = True
    return has_spent


def _song_of_rest(scene: Scene, creature: Creature, company: tuple[int, ...]) -> None:
    """A bard who is here sings for those who rest without it, too."""
    friends = (c for c in scene.fight if c.classes and (c.id in company or c.side == creature.side) and not c.down)
    songs = [e.rest_die for friend in friends for e in build_of(friend, scene.rules.words.key).entries if e.rest_die]
    if songs and scene[creature.id].hp < creature.max_hp:
        roll = scene.dice.roll(max(songs, key=lambda dice: int(dice.partition("d")[2])))
        _heal(scene, creature, "Song of Rest", roll.total, roll.text)


def _heal(scene: Scene, creature: Creature, cause: str, amount: int, dice: str) -> None:
    gained = strong(plural(restore(scene, creature, amount), "hit point"))
    scene.tell(
        creature, f"{cause}: {creature} regains {scene.fight.number(creature, f'{gained}, {dice}', 'hit points')}."
    )


@stage("5e.rest.long", lapses=False)
def _long_rest(scene: Scene, attempt: Rest) -> None:
    creature = scene[attempt.actor]
    if creature.hp <= 0:
        restore(scene, creature, 1)
        scene.tell(creature, f"{creature} comes round with 1 hit point, and can now begin a long rest.")
        return
    end_and_tell(scene, creature, [c for c in creature.conditions if scene.rules.gives_trait(c, "ends on long rest")])
    _ease_exhaustion(scene, scene[creature.id])
    dice = hit_dice(scene, creature).values()
    regained = sum(pool.size for pool in dice)
    regained = regained if is_revised(scene) else max(1, regained // 2)
    for pool in dice:
        regained -= give_back(scene, creature, pool.name, regained)
    refresh(scene, creature, "long", but=[pool.name for pool in dice])
    creature = scene.update(creature, temporary_hp=0)
    restore(scene, creature, creature.max_hp)
    if has_trait(scene, creature, "resourceful") and not creature.has("heroic inspiration"):
        scene.tell(creature, inflict(scene, creature, "heroic inspiration"))


def _ease_exhaustion(scene: Scene, creature: Creature) -> None:
    if tired := creature.condition("exhaustion"):
        if tired.level <= 1:
            end_and_tell(scene, creature, [tired])
        else:
            eased = (replace(c, level=c.level - 1) if c is tired else c for c in creature.conditions)
            creature = scene.update(creature, conditions=tuple(eased))
            scene.tell(creature, f"{creature} is down to exhaustion ({creature.level_of('exhaustion')}).")


@procedure("ease exhaustion")
def ease_exhaustion(scene: Scene, run: Run, _call: Call) -> None:
    """Loses a level of exhaustion."""
    _ease_exhaustion(scene, scene[run.actor])
