"""The zones of the 2024 rules. Most act as they appear, on entry and as a turn ends."""

from typing import Any

from msgspec.structs import replace

from bot.model.abilities import End, Push, Step, Use
from bot.model.terms import SELF, Aim, Lasting, Takes
from scripts.spell_tables.barriers import COVER
from scripts.spell_tables.patterns import (
    ENTERS_OR_ENDS,
    ENTERS_OR_STARTS,
    FALLS,
    OPAQUE,
    ROUGH,
    RUNS_AWAY,
    WAKES,
    drifts,
    floating_weapon,
    holy_or_unholy,
    more_damage,
    steers,
)
from scripts.spell_tables.shorthand import (
    MINUTE,
    SPELL,
    THIS_TURN,
    YOUR_START,
    Entry,
    Part,
    advantage,
    again,
    area,
    call,
    damage,
    disadvantage,
    either,
    foes,
    gives,
    halved,
    heal,
    on,
    once_a_turn,
    only_if,
    save,
    shakes_off,
    speed,
    spell,
    suffers,
    zone,
)
from scripts.spell_tables.zones import (
    CRUSHED,
    DRIFTS,
    EMBERS,
    FOG,
    GUARDED,
    GUST,
    LOCUSTS,
    STEERED,
    ball,
    cloud,
    for_a_minute,
    ground,
    sigil,
    spirits,
    stuck,
)

_SWEEPS = "Off a map, /use it on whoever the caster carries it over."


def hazard(aim: Aim, harm: Step, *parts: Part, moves: tuple[Takes, int] | None = None, **rest: Any) -> Entry:  # noqa: ANN401
    """A creature suffers it once a turn at most. `moves` is what moving it takes, and how far it goes."""
    first = call("those caught", harm, who="user") if aim.shape == "around" else harm
    keeps = (*rest.pop("keeps", ()), *([steers(moves[0], aim, moves[1], harm)] if moves else []))
    triggers = (replace(trigger, cost=once_a_turn(SPELL)) for trigger in suffers(ENTERS_OR_ENDS, harm))
    return ground(aim, *parts, *triggers, first=(first,), keeps=keeps, **rest)


def emanation(feet: int, harm: Step, *parts: Part, keeps: tuple[Part, ...] = ()) -> Entry:
    sweep = again("nothing", foes(50, feet=feet + 60), harm)
    return hazard(area("around", feet, affects="foes"), harm, "sweeps", *parts, keeps=(sweep, *keeps), note=_SWEEPS)


def _spirit(kind: str) -> Step:
    held = gives("restrained", shakes_off("dex", damage(f"4d8 {kind}", "1d8"), at="turn start"))
    grasp = save("dex", damage(f"8d8 {kind}", "1d8"), held)
    return zone(_NEAR_SPIRIT, *suffers(ENTERS_OR_STARTS, grasp, when=("not has:restrained",)))


_NEAR_SPIRIT = ball(10, affects="foes")
_SWARM = area("around", 15, affects="foes")
_PILLAR = only_if(
    "on the caster's side", heal("4d12+mod", "1d12"), otherwise=(halved("dex", damage("6d12 radiant", "1d12")),)
)
_POISON = halved("con", damage("5d8 poison", "1d8"))
_SURGES = (save("str", damage(f"{dice}d10 bludgeoning")) for dice in range(5, 0, -1))
_WAVE = area("line", 300, width=50)
_REELS = gives("poisoned", "only moves", lasts=THIS_TURN)

SPELLS = {
    "Black Tentacles": hazard(area("cube", 20), save("str", CRUSHED, stuck("athletics")), ROUGH),
    "Blade Barrier": hazard(
        area("line", 100),
        halved("dex", damage("6d10 force")),
        ROUGH,
        COVER,
        note="It can be a ring 60 ft across.",
    ),
    "Cloudkill": hazard(FOG, _POISON, OPAQUE, moves=("nothing", 10), keeps=(drifts(10, _POISON),), note=DRIFTS),
    "Conjure Animals": hazard(
        ball(15, affects="foes"),
        save("dex", damage("3d10 slashing", "1d10")),
        moves=("nothing", 30),
        keeps=(advantage("str save", when=("beside its:conjure animals",)),),
    ),
    "Conjure Celestial": hazard(ball(10), _PILLAR, moves=("nothing", 30)),
    "Conjure Elemental": spell(
        _NEAR_SPIRIT,
        either(fire=_spirit("fire"), air=_spirit("lightning"), earth=_spirit("thunder"), water=_spirit("cold")),
        note="It holds one creature at a time.",
    ),
    "Conjure Fey": floating_weapon(60, 30, damage("3d12+mod psychic", "1d12"), gives("frightened", lasts=YOUR_START)),
    "Conjure Minor Elementals": spell(
        _SWARM,
        either(
            **{
                kind: zone(
                    _SWARM, ROUGH, keeps=(on("hits", more_damage(damage(f"2d8 {kind}", "1d8")), when=("within:15",)),)
                )
                for kind in ("fire", "acid", "cold", "lightning")
            }
        ),
    ),
    "Conjure Woodland Beings": emanation(
        10,
        halved("wis", damage("5d8 force", "1d8")),
        keeps=(again("bonus action", SELF, Use("disengage"), name="Slip Away"),),
    ),
    "Gust of Wind": hazard(
        GUST,
        save("str", Push(15)),
        moves=("bonus action", 1000),
        note="Moving toward the caster in it costs double. It clears gas and flames.",
    ),
    "Guardian of Faith": ground(
        ball(15, affects="foes"),
        *suffers(
            ENTERS_OR_STARTS,
            halved("dex", damage("20 radiant")),
            call("keep count", End(), of="damage dealt", to=60, by="damage"),
        ),
    ),
    "Incendiary Cloud": hazard(FOG, EMBERS, OPAQUE, moves=("nothing", 10), note=STEERED),
    "Insect Plague": hazard(FOG, LOCUSTS, ROUGH),
    "Moonbeam": hazard(
        ball(5),
        halved("con", damage("2d10 radiant", "1d10")),
        moves=("action", 60),
        note="A shape-shifter that fails takes its true form.",
    ),
    "Sleet Storm": cloud(ball(20), ROUGH, *suffers(ENTERS_OR_STARTS, save("dex", FALLS, End(("concentrating",))))),
    "Spirit Guardians": spell(
        GUARDED, holy_or_unholy(lambda kind: emanation(15, spirits(kind), speed(0.5)).steps), note=_SWEEPS
    ),
    "Stinking Cloud": cloud(FOG, *suffers(("turn start",), save("con", _REELS)), note="A wind ends it."),
    "Symbol": spell(
        SELF,
        either(
            death=sigil(halved("con", damage("10d10 necrotic"))),
            discord=for_a_minute("wis", "bickering", disadvantage("attack", "check")),
            fear=for_a_minute("wis", "frightened", *RUNS_AWAY),
            pain=for_a_minute("con", "incapacitated"),
            sleep=sigil(save("wis", gives("unconscious", WAKES, lasts=Lasting(10 * MINUTE)))),
            stunning=for_a_minute("wis", "stunned"),
        ),
        note="Use Set Off Symbol when it is sprung, and for whoever comes near in the next 10 minutes.",
    ),
    "Tsunami": spell(
        _WAVE,
        zone(
            _WAVE,
            keeps=(
                drifts(
                    50,
                    call("count turn", *(only_if("target size at most:huge", surge) for surge in _SURGES)),
                    carries="yes",
                ),
            ),
        ),
        halved("str", damage("6d10 bludgeoning")),
        note="Swimming in it takes an Athletics check against the spell's DC.",
        implied={"4d10", "3d10", "2d10"},
    ),
}
