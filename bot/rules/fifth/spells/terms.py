"""The predicates and quantities that only spells name."""

from bot.engine.features import has_trait, is_immune
from bot.engine.sight import has_sense
from bot.engine.situation import Situation, predicate, quantity
from bot.grid.lines import offsets
from bot.model.abilities import Attack
from bot.model.battlemap import square
from bot.model.stats import SIZES
from bot.spelling import fold

_DEVILS_SIGHT = "devil's sight"


@predicate("on the caster's side")
def _on_the_casters_side(now: Situation) -> bool:
    """The target is on the caster's side."""
    return now.target.side == now.owner.side


@predicate("is larger than")
def _is_larger_than(now: Situation, size: str) -> bool:
    """It is larger than {}."""
    return size in SIZES and SIZES.index(now.user.size) > SIZES.index(size)


@predicate("target immune to")
def _target_immune_to(now: Situation, harm: str) -> bool:
    """The target is immune to {}."""
    return is_immune(now.scene, now.target, harm)


@predicate("target has sense")
def _target_has_sense(now: Situation, sense: str) -> bool:
    """The other creature is using {}."""
    return has_sense(now.scene, now.target, sense, now.user)


@quantity("own")
def _own(now: Situation, ability: str) -> int:
    """Its own {} modifier."""
    return now.user.modifier(ability)


@quantity("spellcasting over str")
def _spellcasting_over_str(now: Situation) -> int:
    """What its spellcasting modifier has over its Strength modifier."""
    return max(0, now.power.modifier - now.user.modifier("str"))


@predicate("against the caster")
def _against_the_caster(now: Situation) -> bool:
    """It is not on the caster's side."""
    return now.user.side != now.owner.side


@predicate("sees in magical darkness")
def _sees_in_magical_darkness(now: Situation) -> bool:
    """It has truesight or a devil's sight."""
    scene, user = now.scene, now.user
    is_devil = has_trait(scene, user, _DEVILS_SIGHT) or any(fold(each.name) == _DEVILS_SIGHT for each in user.features)
    return bool(is_devil) or has_sense(scene, user, "truesight", now.target)


def _is_named(attack: Attack | None, word: str) -> bool:
    """A stat block's "Club (shillelagh)" already has the spell's figures."""
    return attack is not None and word in fold(attack.name).split() and "shillelagh" not in fold(attack.name)


@predicate("attack named")
def _attack_named(now: Situation, word: str) -> bool:
    """The weapon is a {}."""
    return _is_named(now.facts.attack, word)


@predicate("wields")
def _wields(now: Situation, word: str) -> bool:
    """It has a {}."""
    return any(_is_named(attack, word) for attack in now.user.attacks)


@predicate("beside its")
def _beside_its(now: Situation, name: str) -> bool:
    """On a map, it is beside the Large spirit of its {}."""
    zone, user = now.user.condition(name), now.user
    return bool(zone and zone.at and user.at and max(offsets(square(user.at), 1, square(zone.at), 2)) <= 1)


@predicate("silenced")
def _silenced(now: Situation) -> bool:
    """It is in magical silence."""
    return bool(has_trait(now.scene, now.user, "silenced"))
