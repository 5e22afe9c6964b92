"""The predicates and quantities that class features add. Each docstring words one for /lookup."""

from fractions import Fraction

from msgspec.structs import replace

from bot.engine.features import has_trait, is_immune
from bot.engine.modifiers import speed_of
from bot.engine.situation import Situation, holds, predicate, quantity, read_quantity
from bot.engine.triggers import Pending
from bot.model.abilities import Heal, Strike
from bot.model.casting import Spell
from bot.rules.common.actions import Underway
from bot.rules.common.aiming import all_steps
from bot.rules.common.harm import Fall
from bot.rules.common.spellbook import spells
from bot.rules.common.steps import Sharing
from bot.rules.common.strike import Blow
from bot.rules.fifth.classes.arms import light_weapons, weapon_ability
from bot.spelling import fold


def rating(challenge: str) -> Fraction:
    return Fraction(challenge or 0)


@quantity("at least 1")
def _at_least_1(now: Situation, name: str) -> int:
    """Its {} modifier, and at least 1."""
    return max(1, read_quantity(name)(now))


@quantity("attack modifier")
def _attack_modifier(now: Situation) -> int:
    """The ability modifier of the attack."""
    return now.user.modifier(weapon_ability(now.user, now.facts.attack)) if now.facts.attack else 0


@predicate("target is standing")
def _target_is_standing(now: Situation) -> bool:
    """The target is still in the fight."""
    return not now.target.down


@predicate("target can be")
def _target_can_be(now: Situation, condition: str) -> bool:
    """The target is not yet {}, and could be."""
    return not (now.target.down or now.target.has(condition) or is_immune(now.scene, now.target, condition))


@predicate("target challenge at most")
def _target_challenge_at_most(now: Situation, limit: str) -> bool:
    """The target's challenge rating is {} or less."""
    return rating(now.target.challenge or str(now.target.level)) <= rating(limit)


@predicate("this turn")
def _this_turn(now: Situation, what: str) -> bool:
    """It has had a {} this turn."""
    return now.scene.this_turn(now.user, what)


@predicate("fought since its last turn")
def _fought_since_its_last_turn(now: Situation) -> bool:
    """It has attacked or taken damage since its last turn."""
    usage = (now.user.usage.get(what) for what in ("attack", "took any"))
    return any(done.tick > now.user.turn_before for done in usage if done)


@predicate("would fall unconscious")
def _would_fall_unconscious(now: Situation) -> bool:
    """The damage would not kill it outright."""
    fall, user = now.scene.pending(Fall), now.user
    if fall is None or user.hp > 0 or has_trait(now.scene, user, "borrowed hp"):
        return False
    return fall.amount - fall.hp < user.max_hp


@predicate("raging")
def _raging(now: Situation) -> bool:
    """It is raging."""
    return bool(now.user.has("rage"))


@predicate("using")
def _using(now: Situation, name: str) -> bool:
    """The blow is part of {}."""
    sharing = now.scene.pending(Sharing)
    return sharing is not None and sharing.actor == now.user.id and fold(sharing.name) == name


@predicate("a 20 would do")
def _a_20_would_do(now: Situation) -> bool:
    """A 20 on the die would succeed."""
    rolled, margin = now.scene.last_roll, now.facts.margin
    natural = now.facts.natural or (rolled.natural if rolled else 1)
    return margin is not None and margin + 20 - natural >= 0


@predicate("still fails")
def _still_fails(now: Situation) -> bool:
    """The roll still fails."""
    pending = now.scene.pending(Pending)
    return pending is not None and not pending.succeeds


@predicate("was rolled")
def _was_rolled(now: Situation) -> bool:
    """A die decided it."""
    return now.facts.margin is not None


@predicate("does damage")
def _does_damage(now: Situation) -> bool:
    """The attack deals damage."""
    return now.facts.attack is not None and bool(now.facts.attack.damage)


@predicate("attack deals")
def _attack_deals(now: Situation, kind: str) -> bool:
    """The attack deals {} damage."""
    return now.facts.attack is not None and any(
        (part.type or "bludgeoning") == kind for part in now.facts.attack.damage
    )


def _with_the_attacker(now: Situation) -> Situation:
    """For one who steps in when another is attacked."""
    blow = now.scene.pending(Blow)
    return replace(now, target=now.scene[blow.actor]) if blow else now


@predicate("sees the attacker")
def _sees_the_attacker(now: Situation) -> bool:
    """It can see the attacker."""
    return holds(("can see",), _with_the_attacker(now))


@predicate("attacker heeds words")
def _attacker_heeds_words(now: Situation) -> bool:
    """The attacker can hear, and can be charmed."""
    return holds(("not target has:deafened", "not target immune to:charmed"), _with_the_attacker(now))


@predicate("off the map")
def _off_the_map(now: Situation) -> bool:
    """The distance between them is not known."""
    return not (now.user.at and now.target.at)


@predicate("two light weapons")
def _two_light_weapons(now: Situation) -> bool:
    """It has two light weapons."""
    return len(light_weapons(now.user)) > 1


@predicate("moved at most half")
def _moved_at_most_half(now: Situation) -> bool:
    """It has moved no more than half its speed this turn."""
    return now.scene.since_its_turn(now.user, "feet") * 2 <= speed_of(now.scene, now.user)


@predicate("concentrating on")
def _concentrating_on(now: Situation, spell: str) -> bool:
    """It is concentrating on {}."""
    return any(c.name == "concentrating" and fold(c.item) == spell for c in now.user.conditions)


def _spell_in_hand(now: Situation) -> Spell | None:
    return spells(now.user.rules or now.scene.rules.words.key).get(now.facts.name.casefold())


@predicate("school")
def _school(now: Situation, school: str) -> bool:
    """The spell is of the school of {}."""
    spell = _spell_in_hand(now)
    return spell is not None and spell.school.lower() == school


@predicate("cantrip")
def _cantrip(now: Situation) -> bool:
    """The spell is a cantrip."""
    spell = _spell_in_hand(now)
    return spell is not None and not spell.level


# As a spell is cast, and as it heals, the engine gives the slot's level as the facts' damage.
@quantity("spell level")
def _spell_level(now: Situation) -> int:
    """The level of the spell."""
    return now.facts.damage


@predicate("levelled spell")
def _levelled_spell(now: Situation) -> bool:
    """It is a spell of level 1 or higher."""
    return "spell" in now.facts.tags and now.facts.damage > 0


@predicate("spell attacks")
def _spell_attacks(now: Situation) -> bool:
    """The spell makes an attack roll."""
    underway = now.scene.pending(Underway)
    return bool(underway and underway.succeeds and any(isinstance(s, Strike) for s in all_steps(underway.run.steps)))


@predicate("heals another")
def _heals_another(now: Situation) -> bool:
    """The spell heals someone else."""
    underway = now.scene.pending(Underway)
    if underway is None or set(underway.run.targets) <= {now.user.id}:
        return False
    return any(isinstance(step, Heal) and not step.temporary for step in all_steps(underway.run.steps))
