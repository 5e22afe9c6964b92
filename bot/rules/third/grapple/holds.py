"""Who is grappling whom, and the grapple check.

Two who grapple each have a `grappling` condition whose source is the other, and each ends with the other.
"""

from msgspec.structs import replace

from bot.engine.checks import Check
from bot.engine.conditions import inflict, with_id
from bot.engine.endings import end_conditions
from bot.engine.scene import Scene
from bot.model.abilities import Feature
from bot.model.creature import Condition, Creature, Link
from bot.rules.third.conditions import changes_for
from bot.rules.third.figures import base_attack, bulk
from bot.rules.third.opposed import wins

GRAPPLING, PINNED = "grappling", "pinned"
TOOK_HOLD = "took hold"
_HOLDER = Feature(GRAPPLING, traits=("ends if unable",))


def bind(scene: Scene, holder: Creature, victim: Creature, attack: str = "") -> None:
    """`attack` is the natural weapon that it holds on with, if any."""
    part(scene, holder, victim)
    mine = with_id(scene[holder.id], Condition(GRAPPLING, attack, victim.id, effect=_HOLDER))
    theirs = with_id(scene[victim.id], Condition(GRAPPLING, source=holder.id, parent=Link(holder.id, mine.id)))
    # Not by inflict, which would drop the link to a condition that is not there yet.
    scene.update(victim, conditions=(*scene[victim.id].conditions, theirs))
    inflict(scene, holder, replace(mine, parent=Link(victim.id, theirs.id)), unavoidable=True)
    scene.record(holder, TOOK_HOLD)


def part(scene: Scene, one: Creature, other: Creature) -> None:
    """Says nothing, since each caller has its own words for it."""
    told = len(scene.card.asides)
    for creature, source in ((one, other), (other, one)):
        ending = [c for c in scene[creature.id].conditions if c.name in (GRAPPLING, PINNED) and c.source == source.id]
        end_conditions(scene, creature, ending)
    del scene.card.asides[told:]


def grip_on(creature: Creature, other: Creature) -> Condition | None:
    return next((c for c in creature.conditions if c.name == GRAPPLING and c.source == other.id), None)


def is_holder(creature: Creature, other: Creature) -> bool:
    grip = grip_on(creature, other)
    return bool(grip and grip.effect)


def locked_with(scene: Scene, creature: Creature) -> list[Creature]:
    sources = dict.fromkeys(c.source for c in scene[creature.id].conditions if c.name == GRAPPLING)
    return [scene[key] for key in sources if key in scene.fight.creatures]


def others_in_grapple(scene: Scene, creature: Creature) -> list[Creature]:
    """Those that it grapples, then those who grapple them, and so on."""
    found = [scene[creature.id]]
    for each in found:  # the list grows as it is read
        found += [other for other in locked_with(scene, each) if all(other.id != known.id for known in found)]
    return found[1:]


def pinners_of(scene: Scene, creature: Creature) -> list[Creature]:
    return [other for other in locked_with(scene, creature) if creature.has_from(PINNED, other)]


def pinned_by(scene: Scene, creature: Creature) -> list[Creature]:
    return [other for other in locked_with(scene, creature) if other.has_from(PINNED, creature)]


def grapple_check(scene: Scene, creature: Creature) -> Check:
    """A stated total already holds Strength, size and Improved Grapple."""
    if "grapple" in creature.bonuses:
        check = Check(creature, "grapple", creature.bonuses["grapple"])
    else:
        check = Check(creature, "grapple", base_attack(creature) + creature.modifier("str"))
        check.add(bulk(creature), "size")
        check.add(4 if "improved grapple" in creature.traits else 0, "Improved Grapple")
    check.modifiers += changes_for(scene, creature, "attack", "str")
    return check


def overpowers(scene: Scene, check: Check, *opponents: Creature) -> bool:
    """The helpless do not resist."""
    resisting = [other for other in opponents if not scene.rules.helplessness(other)]
    if not resisting:
        scene.say("Nobody is able to resist.")
    return not resisting or wins(scene, check, *(grapple_check(scene, other) for other in resisting))
