"""The spells that only the 2024 rules have."""

from bot.model.abilities import End, Steps
from bot.model.terms import MAX_NUMBER, SELF, Damage, Lasting
from scripts.spell_tables.patterns import UNTIL_HARMED, charm, more_damage
from scripts.spell_tables.shorthand import (
    DAY,
    ELEMENTS,
    HOUR,
    ITS_END,
    MINUTE,
    YOUR_END,
    Entry,
    adds,
    advantage,
    again,
    allies,
    area,
    by_ability,
    call,
    damage,
    disadvantage,
    effect,
    either,
    foes,
    gives,
    halved,
    heal,
    hurt,
    judged,
    on,
    ranged,
    resists,
    save,
    spell,
    suffers,
    usually,
    yours,
    zone,
)

_ORBS = (*ELEMENTS, "poison")


def smite(*blows: Damage, then: Steps = (), when: tuple[str, ...] = ("melee",), holds: bool = False) -> Entry:
    """Offered on a hit. Cast by name, it falls on a target that has just been hit."""
    after = (call("concentrate", *then, rounds=MINUTE),) if holds else then
    offer = on("hits", *([more_damage(*blows)] if blows else []), *after, when=("weapon", *when))
    return spell(foes(feet=600), *([hurt(*blows)] if blows else []), *then, triggers=(offer,))


def _hexed(ability: str) -> Steps:
    mark = gives("hexed", "curse", disadvantage(f"{ability} check"))
    moves = again("bonus action", foes(feet=90), call("move mark", mark, mark="hexed"), name="Move Hex")
    return mark, yours(adds("1d6", "damage", type="necrotic", when=("target has from user:hexed",)), moves)


_SEARS = damage("1d6 fire", "1d6")
_BURNING = effect(
    on("turn start", hurt(_SEARS, who="user"), save("con", passed=(End(),), who="user")), lasts=Lasting(MINUTE)
)
_THORNS = gives("restrained", *suffers(("turn start",), hurt(damage("1d6 piercing", "1d6"))), escape_by=("athletics",))
_IF_LARGE = (advantage("save", when=("is larger than:medium",)),)
_DISBELIEVES = again("action", SELF, save("investigation", passed=(End(),), who="user"), name="Study Phantasm")

SPELLS = {
    "Aura of Life": spell(
        area("around", 30, affects="allies"),
        zone(
            area("around", 30, affects="allies"),
            resists("necrotic"),
            *suffers(("turn start",), heal("1"), when=("hp at most:0",)),
        ),
        note="Nothing lowers the hit point maximum of an ally inside.",
    ),
    "Befuddlement": spell(
        halved("int", damage("10d12 psychic"), effect("cannot cast")), note="It saves again every 30 days."
    ),
    "Charm Monster": spell(foes(more=1), charm(UNTIL_HARMED)),
    "Chromatic Orb": spell(
        usually(**{kind: ranged(damage(f"3d8 {kind}", "1d8"), call("leap", feet=30)) for kind in _ORBS})
    ),
    "Dissonant Whispers": spell(halved("wis", damage("3d6 psychic", "1d6"), call("flee"))),
    "Divine Smite": smite(damage("2d8 radiant", "1d8"), damage("1d8 radiant", when=("target is:fiend|undead",))),
    "Dragon's Breath": spell(
        allies(),
        either(
            **{
                kind: effect(again("action", area("cone", 15), halved("dex", damage(f"3d6 {kind}", "1d6"))))
                for kind in _ORBS
                if kind != "thunder"
            }
        ),
    ),
    "Elementalism": judged("A small trick of air, earth, fire or water, within a 5 ft cube."),
    "Ensnaring Strike": smite(then=(save("str", _THORNS, modifiers=_IF_LARGE),), when=(), holds=True),
    "Hex": spell(usually(**by_ability(_hexed)), longer={2: 4 * HOUR, 3: 8 * HOUR, 5: DAY}),
    "Ice Knife": spell(ranged(damage("1d10 piercing")), call("and beside", save("dex", damage("2d6 cold", "1d6")))),
    "Mind Spike": spell(
        halved("wis", damage("3d8 psychic", "1d8"), effect("seen")), note="Only the caster is sure where it is."
    ),
    "Phantasmal Force": spell(
        save(
            "int",
            effect(_DISBELIEVES),
            yours(
                again(
                    "nothing", foes(1, "target has from user:phantasmal force", feet=1000), hurt(damage("2d8 psychic"))
                )
            ),
        ),
        note=(
            "The target takes an illusion of up to 10 ft for real. If that is a danger and beside "
            "it, /use it once a round."
        ),
    ),
    "Power Word Heal": spell(
        allies(),
        call("share healing", total=MAX_NUMBER),
        End(("charmed", "frightened", "paralyzed", "poisoned", "stunned")),
        note="It may use its reaction to stand.",
    ),
    "Ray of Sickness": spell(ranged(damage("2d8 poison", "1d8"), gives("poisoned", lasts=YOUR_END))),
    "Searing Smite": smite(_SEARS, then=(_BURNING,)),
    "Shining Smite": smite(damage("2d6 radiant", "1d6"), then=(effect("seen", advantage("attacked")),), holds=True),
    "Sorcerous Burst": spell(
        usually(**{kind: ranged(damage(f"1d8 {kind}"), call("burst", face=8)) for kind in (*_ORBS, "psychic")})
    ),
    "Starry Wisp": spell(ranged(damage("1d8 radiant"), effect("seen", lasts=YOUR_END))),
    "Vitriolic Sphere": spell(
        area("sphere", 20),
        halved(
            "dex", damage("10d4 acid", "2d4"), effect(*suffers(("turn end",), hurt(damage("5d4 acid"))), lasts=ITS_END)
        ),
    ),
}
