"""What a creature's type and subtypes make it immune to."""

from bot.model.abilities import Feature
from bot.model.terms import Defence

DESTROYED = "destroyed at 0 hit points"
UNLIVING = "unliving"
UNFLANKABLE = "cannot be flanked"

_NO_ORGANS = ("critical hits", "poison", "paralyzed", "stunned", "asleep")
_NO_MIND = ("frightened", "mind-affecting")
_NO_LIFE = (*_NO_ORGANS, *_NO_MIND, "fatigued", "exhausted", "diseased", "nonlethal")
_NO_BODY = ("critical hits", "grappling", "prone", "bull rush")


def immunities(*harms: str) -> tuple[Defence, ...]:
    return tuple(Defence("immune", harm) for harm in harms)


def _kind(name: str, harms: tuple[str, ...], *traits: str) -> tuple[str, Feature]:
    return name, Feature(f"{name.capitalize()} traits", defences=immunities(*harms), traits=traits)


KINDS = dict(
    (
        _kind("undead", _NO_LIFE, DESTROYED, UNLIVING),
        _kind("construct", _NO_LIFE, DESTROYED, UNLIVING),
        _kind("ooze", (*_NO_ORGANS, *_NO_MIND, "blinded"), UNFLANKABLE),
        _kind("plant", (*_NO_ORGANS, *_NO_MIND)),
        _kind("elemental", _NO_ORGANS, UNFLANKABLE),
        _kind("dragon", ("paralyzed", "asleep")),
        _kind("vermin", _NO_MIND),
        _kind("swarm", _NO_BODY, DESTROYED, UNFLANKABLE),
        _kind("incorporeal", _NO_BODY),
        _kind("elf", ("asleep",)),
    )
)
