"""Attacks of opportunity for deeds other than moving: shooting, casting, standing up and the manoeuvres."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.features import incapacity
from bot.engine.nearness import near
from bot.engine.scene import Scene
from bot.engine.situation import Facts
from bot.engine.stages import State, stage
from bot.engine.triggers import Pending, Run
from bot.model.abilities import Attack, Call
from bot.model.creature import Creature
from bot.rules.common.acting import cannot_go_on
from bot.rules.common.actions import Underway
from bot.rules.common.moving.chances import REACTIONS, Chance, Reaction
from bot.rules.common.moving.standing import AT_ONE_RISING
from bot.rules.common.steps import procedure
from bot.rules.common.strike import Blow, strike
from bot.rules.third.figures import class_level
from bot.rules.third.opportunity import OPPORTUNITY
from bot.rules.third.position import LONGEST_REACH
from bot.spelling import fold


def swing_at(scene: Scene, foe: Creature, target: Creature, weapon: Attack, *modifiers: tuple[int, str]) -> None:
    scene.record(foe, "opportunity")
    facts = Facts(tags=("opportunity", "provoked"))
    strike(scene, Blow(actor=foe.id, target=target.id, attack=weapon, facts=facts, modifiers=modifiers))


def provocation(key: str, deed: str, title: str = OPPORTUNITY.title) -> Reaction:
    why = f"{{mover}} {deed}, so {{foe}} gets a free attack."
    return Reaction(f"3.5.{key}", title, why, OPPORTUNITY.weapon, swing_at)


SHOOTING = provocation("shooting", "makes a ranged attack within reach of {foe}")
PUNCHING = provocation("punching", "attacks unarmed")
CASTING = provocation("casting", "casts within reach of {foe}")
DRAGGING = provocation("dragging", "moves the grapple out of a square that {foe} threatens")
STANDING = Reaction(
    AT_ONE_RISING, OPPORTUNITY.title, "{mover} stands up, so {foe} gets a free attack.", OPPORTUNITY.weapon, swing_at
)


class Provoked(State, frozen=True, kw_only=True):
    """The actor is who provokes."""

    chances: tuple[Chance, ...]


class Exposed(State, frozen=True, kw_only=True):
    wear: int = 0  # before the attacks of opportunity
    level: int = 0  # of the spell


def wear_of(creature: Creature) -> int:
    """Rises by all the damage that it takes."""
    return creature.nonlethal - creature.hp - creature.temporary_hp


def foes_around(scene: Scene, creature: Creature) -> list[Creature]:
    """Those who might threaten it, in tracker order. Off a map they are the foes that it is in melee with."""
    foes = {c.id for c in near(scene, creature, LONGEST_REACH) if c.side != creature.side}
    return [scene[key] for key in scene.fight.order if key in foes] if foes and not creature.hidden else []


def is_open_to(scene: Scene, creature: Creature, foe: Creature, reaction: Reaction) -> bool:
    return bool(reaction.ready_weapon(scene, creature, Chance(foe.id, reaction.key), creature.at))


def provoke(scene: Scene, creature: Creature, reaction: Reaction, foes: Sequence[Creature] | None = None) -> bool:
    """Offers each foe its attack in turn, while the creature stands. Returns whether anyone has one."""
    able = [
        f for f in (foes_around(scene, creature) if foes is None else foes) if is_open_to(scene, creature, f, reaction)
    ]
    if able:
        chances = tuple(Chance(foe.id, reaction.key) for foe in able)
        scene.then(_offer_next, Provoked(actor=creature.id, force=scene.force, chances=chances))
    return bool(able)


@stage("3.5.provoke", lapses=False)
def _offer_next(scene: Scene, provoked: Provoked) -> None:
    creature, chance = scene[provoked.actor], provoked.chances[0]
    if incapacity(scene, creature):
        return
    REACTIONS[chance.reaction].offer(scene, creature, chance, (creature.at,) if creature.at else ())
    if provoked.chances[1:]:
        scene.then(_offer_next, replace(provoked, chances=provoked.chances[1:]))


@procedure("provoke by attacking")
def _by_attacking(scene: Scene, run: Run, _call: Call) -> None:
    """Gives foes that threaten it an attack of opportunity."""
    user, attack = scene[run.actor], run.facts.attack
    if run.facts.ranged:
        is_innate = attack and "touch" in attack.properties and "spell" in run.facts.tags  # the casting provoked
        provoked = not is_innate and provoke(scene, user, SHOOTING)
    else:
        is_armed = class_level(user, "monk") or "improved unarmed strike" in user.traits
        provoked = not (is_armed or "opportunity" in run.facts.tags) and provoke(
            scene, user, PUNCHING, [scene[run.targets[0]]]
        )
    if provoked:
        scene.then(_attack_if_able, State(actor=user.id))


@stage("3.5.provoke.attack", lapses=False)
def _attack_if_able(scene: Scene, state: State) -> None:
    if cannot_go_on(scene, scene[state.actor]):
        scene.amend(Pending, succeeds=False, is_settled=True)
    else:
        scene.step("The attack")


@procedure("provoke by standing")
def _by_standing(scene: Scene, run: Run, _call: Call) -> None:
    """Gives foes that threaten it an attack of opportunity."""
    if not scene[run.actor].at:  # on a map, standing up offers them itself
        provoke(scene, scene[run.actor], STANDING)


@procedure("provoke by casting")
def _by_casting(scene: Scene, run: Run, _call: Call) -> None:
    """Gives foes that threaten it an attack of opportunity, unless it casts defensively."""
    user, casting = scene[run.actor], scene.pending(Underway)
    level = casting.run.power.slot if casting else 0
    if user.has("grappling", "pinned", "swallowed"):
        _concentrate(scene, user, 20 + level, "Casting in a grapple")
    elif casting and fold(casting.run.choice).startswith("defensive"):
        _concentrate(scene, user, 15 + level, "Casting defensively")
    elif provoke(scene, user, CASTING):
        scene.then(_cast_if_able, Exposed(actor=user.id, wear=wear_of(user), level=level))


@stage("3.5.provoke.cast", lapses=False)
def _cast_if_able(scene: Scene, exposed: Exposed) -> None:
    user = scene[exposed.actor]
    if cannot_go_on(scene, user):
        scene.amend(Underway, succeeds=False)
    elif (damage := wear_of(user) - exposed.wear) > 0:
        _concentrate(scene, user, 10 + damage + exposed.level, "Hurt while casting")
    scene.step("The spell")


def _concentrate(scene: Scene, caster: Creature, dc: int, why: str) -> None:
    scene.say(f"{why}: Concentration{scene.fight.number(caster, f', DC {dc}')}.")
    check = scene.rules.check(scene, caster, "concentration", facts=Facts(tags=("casting",)))
    holds = scene.test(lambda rolled: bool(rolled.total >= dc), check)
    scene.conclude(caster, "keeps the spell" if holds else "loses the spell")
    if not holds:
        scene.amend(Underway, succeeds=False)
