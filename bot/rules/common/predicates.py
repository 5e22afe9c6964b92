"""What content can ask about the user and the target with `when`. Each docstring words one for /lookup."""

from bot.engine.features import incapacity, own_features
from bot.engine.nearness import is_near, near
from bot.engine.placing import ground_under
from bot.engine.scene import Scene
from bot.engine.sight import can_see
from bot.engine.situation import Situation, predicate
from bot.model.creature import Creature
from bot.model.stats import SIZES
from bot.spelling import fold


def _is_a(scene: Scene, creature: Creature, kind: str) -> bool:
    is_named = kind in (creature.type, *creature.tags) or fold(creature.name).rstrip(" 0123456789") == kind
    # Auras are left out, since whom an aura affects is itself judged here.
    return (
        is_named
        or kind in creature.traits
        or any(kind in held.feature.traits for held in own_features(scene, creature))
    )


def _is_under(scene: Scene, creature: Creature, name: str) -> bool:
    if name == "incapacitated":
        return bool(incapacity(scene, creature))
    return any(c.name == name or (c.effect and name in c.effect.implies) for c in creature.conditions)


def _sees(scene: Scene, watcher: Creature, other: Creature) -> bool:
    return can_see(scene, watcher, other) and not ground_under(scene, watcher, other).wall_between(watcher, other)


def _has_ally_by(now: Situation, centre: Creature) -> bool:
    scene, user = now.scene, now.user
    for ally in near(scene, centre):
        is_able = not (ally.down or incapacity(scene, ally)) and (user.hidden or not ally.hidden)
        if ally.side == user.side and ally.id != user.id and is_able:
            now.detail = f"{ally.name} is beside {centre.name}" if not (ally.hidden or centre.hidden) else ""
            return True
    return False


def _score(now: Situation, text: str) -> tuple[int, int]:
    ability, _, limit = text.partition(" ")
    return now.target.scores.get(ability, 10), int(limit) if limit.isdecimal() else 0


@predicate("has")
def _has(now: Situation, name: str) -> bool:
    """It is {}."""
    return _is_under(now.scene, now.user, name)


@predicate("target has")
def _target_has(now: Situation, name: str) -> bool:
    """The target is {}."""
    return _is_under(now.scene, now.target, name)


@predicate("is")
def _is(now: Situation, kind: str) -> bool:
    """It is {}."""
    return _is_a(now.scene, now.user, kind)


@predicate("target is")
def _target_is(now: Situation, kind: str) -> bool:
    """The target is {}."""
    return _is_a(now.scene, now.target, kind)


@predicate("target size at most")
def _target_size_at_most(now: Situation, size: str) -> bool:
    """The target is {} or smaller."""
    return size in SIZES and SIZES.index(now.target.size) <= SIZES.index(size)


@predicate("target hp at most")
def _target_hp_at_most(now: Situation, limit: int) -> bool:
    """The target has {} hit points or fewer."""
    return now.target.hp <= limit


@predicate("hp at most")
def _hp_at_most(now: Situation, limit: int) -> bool:
    """It has {} hit points or fewer."""
    return now.user.hp <= limit


@predicate("bloodied")
def _bloodied(now: Situation) -> bool:
    """It has half of its hit points or fewer."""
    return now.user.hp * 2 <= now.user.max_hp


@predicate("target bloodied")
def _target_bloodied(now: Situation) -> bool:
    """The target has half of its hit points or fewer."""
    return now.target.hp * 2 <= now.target.max_hp


@predicate("target hurt")
def _target_hurt(now: Situation) -> bool:
    """The target has lost hit points."""
    return now.target.hp < now.target.max_hp


@predicate("target score at most")
def _target_score_at_most(now: Situation, text: str) -> bool:
    """The target's score is at most {}."""
    score, limit = _score(now, text)
    return score <= limit


@predicate("target score at least")
def _target_score_at_least(now: Situation, text: str) -> bool:
    """The target's score is at least {}."""
    score, limit = _score(now, text)
    return score >= limit


@predicate("target is source")
def _target_is_source(now: Situation) -> bool:
    """The other creature is the one that caused this."""
    return now.target.id == now.source


@predicate("target is self")
def _target_is_self(now: Situation) -> bool:
    """The target is itself."""
    return now.target.id == now.user.id


@predicate("target is foe")
def _target_is_foe(now: Situation) -> bool:
    """The target is a foe."""
    return now.target.side != now.user.side


@predicate("target has from user")
def _target_has_from_user(now: Situation, name: str) -> bool:
    """The target is {} by it."""
    return now.target.has_from(name, now.user)


@predicate("holding")
def _holding(now: Situation) -> bool:
    """It is holding a creature."""
    return bool(now.user.has("holding"))


@predicate("can see")
def _can_see(now: Situation) -> bool:
    """It can see the other creature."""
    return _sees(now.scene, now.user, now.target)


@predicate("target can see")
def _target_can_see(now: Situation) -> bool:
    """The other creature can see it."""
    return _sees(now.scene, now.target, now.user)


@predicate("fear in sight")
def _fear_in_sight(now: Situation) -> bool:
    """What it fears is alive and in its sight."""
    source = now.scene.fight.creatures.get(now.source)
    if source is None:
        return not now.source  # a fear with no stated source is the GM's to lift
    return not (source.has("dead") or source.is_absent) and (source.hidden or _sees(now.scene, now.user, source))


@predicate("can act")
def _can_act(now: Situation) -> bool:
    """It is able to act."""
    return not (now.user.down or incapacity(now.scene, now.user))


@predicate("own turn")
def _own_turn(now: Situation) -> bool:
    """It is its own turn."""
    return not now.scene.fight.clock.round or now.user.hidden or now.scene.fight.is_acting(now.user)


@predicate("in turns")
def _in_turns(now: Situation) -> bool:
    """Turns have begun."""
    return bool(now.scene.fight.clock.round)


@predicate("within")
def _within(now: Situation, feet: int) -> bool:
    """The other creature is within {} ft."""
    if now.facts.gap is not None:
        return now.facts.gap <= feet
    if now.user.at and now.target.at:
        return is_near(now.scene, now.user, now.target, feet)
    return not (now.facts.ranged and feet <= 10)  # off a map, range is taken to be enough


@predicate("ally beside target")
def _ally_beside_target(now: Situation) -> bool:
    """An ally that can act is within 5 ft of the target."""
    return _has_ally_by(now, now.target)


@predicate("ally beside user")
def _ally_beside_user(now: Situation) -> bool:
    """An ally that can act is within 5 ft of it."""
    return _has_ally_by(now, now.user)


@predicate("first round")
def _first_round(now: Situation) -> bool:
    """It is the first round."""
    return now.scene.fight.clock.round == 1


@predicate("target has not acted")
def _target_has_not_acted(now: Situation) -> bool:
    """The target has not yet had a turn."""
    return bool(now.scene.fight.clock.round) and not now.target.turn_began


@predicate("armed")
def _armed(now: Situation) -> bool:
    """It has a melee weapon in hand."""
    return any(a.melee and "natural" not in a.properties and not now.user.dropped(a) for a in now.user.attacks)


@predicate("took")
def _took(now: Situation, kind: str) -> bool:
    """It has taken {} damage since its last turn."""
    took = now.user.usage.get(f"took {kind}")
    return took is not None and took.tick >= now.user.turn_before


@predicate("did")
def _did(now: Situation, what: str) -> bool:
    """It has made an {} this turn."""
    return bool(now.scene.since_its_turn(now.user, what))


@predicate("level at least")
def _level_at_least(now: Situation, level: int) -> bool:
    """Its level is at least {}."""
    return now.owner.level >= level


@predicate("exhaustion at least")
def _exhaustion_at_least(now: Situation, level: int) -> bool:
    """It has {} or more levels of exhaustion."""
    return now.user.level_of("exhaustion") >= level
