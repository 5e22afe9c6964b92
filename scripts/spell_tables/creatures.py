"""Spells that summon a creature or give one another's form. `choice` on /cast names it."""

from bot.model.abilities import Step
from bot.model.terms import Aim
from scripts.spell_tables.patterns import by_slot, summons
from scripts.spell_tables.shorthand import Entry, allies, call, save, spell

FAMILIARS = "Owl|Bat|Cat|Crab|Frog|Hawk|Lizard|Octopus|Poisonous Snake|Quipper|Rat|Raven|Sea Horse|Spider|Weasel"
_TURNS = "If concentration breaks, it stays and turns on the caster: add it again as a foe."


def _pack(kind: str, default: str, times: dict[int, int]) -> Entry:
    """One creature of challenge 2, or more that are weaker. `times` multiplies them, by slot level."""
    by_level = {
        level: call("summon pack", type=kind, default=default, times=n, who="user") for level, n in times.items()
    }
    return spell(Aim(), by_slot(by_level))


def shapes(**given: int | str) -> Step:
    return call("take form", **given)


SPELLS = {
    "Animal Shapes": spell(
        allies(50), shapes(type="beast", challenge="4", mind="own"), note="The beast is Large or smaller."
    ),
    "Animate Dead": summons(
        "It obeys for a day. Each needs a corpse or bones.", name="Skeleton|Zombie", more=2, stays="yes"
    ),
    "Animate Objects": spell(Aim(), call("animate objects", points=10, more=2, who="user")),
    "Conjure Animals": _pack("beast", "Dire Wolf", {3: 1, 5: 2, 7: 3, 9: 4}),
    "Conjure Celestial": spell(
        Aim(),
        by_slot(
            {
                level: call("summon kind", type="celestial", challenge=most, who="user")
                for level, most in ((7, 4), (9, 5))
            }
        ),
    ),
    "Conjure Elemental": summons(_TURNS, type="elemental", challenge=5, stronger=1),
    "Conjure Fey": summons(_TURNS, type="fey|beast", challenge=6, stronger=1),
    "Conjure Minor Elementals": _pack("elemental", "Gargoyle", {4: 1, 6: 2, 8: 3}),
    "Conjure Woodland Beings": _pack("fey", "Dryad", {4: 1, 6: 2, 8: 3}),
    "Create Undead": summons(
        (
            "It needs night and corpses. An 8th-level slot can raise two ghasts or wights "
            "instead, and a 9th three, or two mummies."
        ),
        name="Ghoul",
        count="3",
        more=1,
        stays="yes",
    ),
    "Find Familiar": summons("It cannot attack, and the caster has one at a time.", name=FAMILIARS, stays="yes"),
    "Find Steed": summons("The caster has one at a time.", name="Warhorse|Pony|Camel|Elk|Mastiff", stays="yes"),
    "Giant Insect": summons(name="Giant Scorpion|Giant Spider|Giant Wasp|Giant Centipede", count="1|3|5|10"),
    "Phantom Steed": summons("Its speed is 100 ft, and any damage ends it.", name="Riding Horse"),
    "Planar Ally": summons(
        "It wants payment, and the GM may send another.",
        type="celestial|elemental|fiend",
        challenge=30,
        default="Couatl",
        stays="yes",
    ),
    "Polymorph": spell(
        Aim(when=("not target is:shapechanger|immutable",)),
        call("unless willing", save("wis", shapes(type="beast", challenge="target", mind="form"))),
    ),
    "Shapechange": spell(shapes(challenge="target", mind="own"), note="The form is no construct or undead."),
    "True Polymorph": spell(
        Aim(when=("not target is:shapechanger|immutable",)),
        call("unless willing", save("wis", shapes(challenge="target", mind="form"))),
        note="It is for good if held to its end. The GM judges a change to or from an object.",
    ),
}
