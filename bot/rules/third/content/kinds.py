"""What a creature's type and subtypes make it immune or open to."""

from bot.model.abilities import Feature, Hurt, Remind, Trigger
from bot.model.terms import Damage, Defence

DESTROYED = "destroyed at 0 hit points"
UNLIVING = "unliving"
UNFLANKABLE = "cannot be flanked"
PAST_RESISTANCE = "allows no spell resistance"  # on the feature that holds a spell

_NO_ORGANS = ("critical hits", "poison", "paralyzed", "stunned", "asleep")
_NO_MIND = ("frightened", "mind-affecting")
_NO_LIFE = (*_NO_ORGANS, *_NO_MIND, "fatigued", "exhausted", "diseased", "nonlethal")
_NO_BODY = ("critical hits", "grappling", "prone", "bull rush")
_OPEN_TO_AREAS = (
    Trigger("damaged", (Hurt((Damage("0", plus=("half damage",)),), who="user"),), ("hurt by an area",)),
    Trigger("damaged", (Remind("If that was an area, it takes half as much again."),), ("hurt by command",)),
)


def immunities(*harms: str) -> tuple[Defence, ...]:
    return tuple(Defence("immune", harm) for harm in harms)


def _kind(name: str, harms: tuple[str, ...], *traits: str, triggers: tuple[Trigger, ...] = ()) -> tuple[str, Feature]:
    return name, Feature(f"{name.capitalize()} traits", defences=immunities(*harms), triggers=triggers, traits=traits)


KINDS = dict(
    (
        _kind("undead", _NO_LIFE, DESTROYED, UNLIVING),
        _kind("construct", _NO_LIFE, DESTROYED, UNLIVING),
        _kind("ooze", (*_NO_ORGANS, *_NO_MIND, "blinded"), UNFLANKABLE),
        _kind("plant", (*_NO_ORGANS, *_NO_MIND)),
        _kind("elemental", _NO_ORGANS, UNFLANKABLE),
        _kind("dragon", ("paralyzed", "asleep")),
        _kind("vermin", _NO_MIND),
        _kind("swarm", _NO_BODY, DESTROYED, UNFLANKABLE, triggers=_OPEN_TO_AREAS),
        _kind("incorporeal", _NO_BODY),
        _kind("elf", ("asleep",)),
    )
)
