"""What the census cannot tell by itself. All of it is model-labelled."""

# Words of the prose that look like a part to scripts/spell_tables/parts.py, but are nothing that the spell does to a
# creature: they name what it cures, wards off or depends on, or what happens to an object.
_CHARMS = {"charmed", "frightened"}
NO_PART = {
    **{name: {"unconscious"} for name in ("animal shapes", "polymorph", "shapechange", "true polymorph")},
    **dict.fromkeys(("calm emotions", "dispel evil and good", "hallow", "magic circle"), _CHARMS),
    **{name: {"invisible"} for name in ("faithful hound", "magnificent mansion", "mind spike", "see invisibility")},
    "earthquake": {"50 bludgeoning"},
    "enthrall": {"incapacitated"},
    "find steed": {"incapacitated"},
    "freedom of movement": {"paralyzed", "restrained"},
    "guardian of faith": {"60 damage"},
    "lesser restoration": {"blinded", "deafened", "paralyzed", "poisoned"},
    "magic jar": {"incapacitated"},  # the soul in the jar, which is no creature of the fight
    "mass heal": {"blinded", "deafened", "poisoned"},
    "mirror image": {"blinded"},
    "power word heal": {*_CHARMS, "paralyzed", "poisoned", "prone", "stunned"},
    "prismatic wall": {"25 cold", "25 fire", "60 force"},
    "protection from evil and good": _CHARMS,
    "sacred flame": {"a bonus or penalty"},
    "simulacrum": {"healing"},
    "wish": {"1d10 necrotic"},  # it is dealt with no type, because nothing lessens it
}

# Spells that bear on a fight and leave a material part of that to the GM, of whatever kind.
LEFT_TO_THE_GM = {
    *("antipathy/sympathy", "compulsion", "contingency", "control water", "guards and wards"),
    *("magic jar", "simulacrum", "time stop", "wish"),
}
