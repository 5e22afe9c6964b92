"""The spells of the 2024 rules that summon a creature with a stat block of its own."""

from bot.model.abilities import Action, Attack, Step, Strike
from bot.model.terms import FREE, Aim, Cost, Pool
from scripts.spell_tables.shorthand import (
    YOUR_END,
    YOUR_START,
    Part,
    adds,
    again,
    allies,
    area,
    call,
    damage,
    effect,
    foes,
    gives,
    halved,
    heal,
    immune,
    resists,
    save,
    speed,
    spell,
    usually,
    yours,
)

_BREATHS = ("fire", "acid", "cold", "lightning", "poison")
_MINDLESS = ("poison", "psychic", "charmed", "exhaustion", "frightened", "paralyzed", "poisoned")
_WEB = Attack(
    "Web Bolt",
    0,
    (damage("1d10+7 bludgeoning", "1"),),
    ("ranged", "spell"),
    on_hit=(gives("webbed", speed(0), lasts=YOUR_START),),
)


def _spirit(*parts: Part, **figures: int | str) -> Step:
    """The parts are the creature's own features."""
    return call("summon spirit", effect(*parts), who="user", **figures)


def _object(size: str, counts_as: int, hp: int, dice: str, more: str, **rest: str) -> Step:
    return _spirit(
        *map(immune, _MINDLESS),
        name="Animated Object",
        type="construct",
        size=size,
        scores="16 10 10 3 3 1",
        speed=30,
        ac=15,
        hp=hp,
        attack="Slam",
        dice=dice,
        more=more,
        harm="force",
        counts_as=counts_as,
        **rest,
    )


def _steed(kind: str, harm: str, gift: str, aim: Aim, step: Step) -> Step:
    return _spirit(
        Action(gift, (step,), Cost("bonus action", Pool(gift)), aim),
        name="Otherworldly Steed",
        type=kind,
        size="large",
        scores="18 12 14 6 12 8",
        speed=60,
        flies_from=4,
        ac=12,
        harder=1,
        hp=25,
        tougher=10,
        attack="Otherworldly Slam",
        dice="1d8+2",
        more="1",
        harm=harm,
        stays="yes",
        shares_healing="yes",
    )


def _insect(*parts: Part, flies_from: int = 0) -> Step:
    return _spirit(
        adds("1d4", "damage", type="poison", when=("attack is:poison jab",)),
        *parts,
        name="Giant Insect",
        type="beast",
        size="large",
        scores="17 13 15 4 14 3",
        speed=40,
        flies_from=flies_from,
        reach=10,
        ac=15,
        harder=1,
        hp=30,
        tougher=10,
        attack="Poison Jab",
        dice="1d6+7",
        more="1",
        harm="piercing",
        blows="half",
    )


def _dragon(kind: str) -> tuple[Step, ...]:
    spirit = _spirit(
        Action("Breath Weapon", (halved("dex", damage(f"2d6 {kind}")),), FREE, area("cone", 30)),
        *map(resists, _BREATHS),
        *map(immune, ("charmed", "frightened", "poisoned")),
        name="Draconic Spirit",
        type="dragon",
        size="large",
        scores="19 14 17 10 14 14",
        speed=60,
        flies_from=5,
        reach=10,
        ac=19,
        harder=1,
        hp=50,
        tougher=10,
        attack="Rend",
        dice="1d6+9",
        more="1",
        harm="piercing",
        blows="half",
    )
    return spirit, yours(resists(kind))


SPELLS = {
    "Animate Objects": spell(
        Aim(),
        usually(
            medium=_object("medium", 1, 10, "1d4+3", "1d4"),
            large=_object("large", 2, 20, "2d6+3", "1d6", plus="spellcasting"),
            huge=_object("huge", 3, 40, "2d12+3", "1d12", plus="spellcasting"),
        ),
    ),
    "Find Steed": spell(
        Aim(),
        usually(
            celestial=_steed("celestial", "radiant", "Healing Touch", allies(), heal("2d8+2", "1")),
            fey=_steed("fey", "psychic", "Fey Step", Aim(range=60), call("teleport", who="user")),
            fiend=_steed(
                "fiend", "necrotic", "Fell Glare", foes(feet=60), save("wis", gives("frightened", lasts=YOUR_END))
            ),
        ),
        note="The caster has one at a time.",
    ),
    "Giant Insect": spell(
        Aim(),
        usually(
            wasp=_insect(flies_from=4),
            spider=_insect(again("attack", foes(feet=60), Strike(own=_WEB), name="Web Bolt")),
            centipede=_insect(
                again(
                    "bonus action",
                    foes(feet=10),
                    save("con", gives("poisoned", lasts=YOUR_START)),
                    name="Venomous Spew",
                )
            ),
        ),
    ),
    "Summon Dragon": spell(Aim(), usually(**{kind: _dragon(kind) for kind in _BREATHS})),
}
