"""Spells that stay on the ground."""

from typing import Any

from bot.model.abilities import End, Push, Step, Steps
from bot.model.terms import SELF, Aim, Lasting
from bot.rules.common.moving.zones import ENDS_OUTSIDE
from scripts.spell_tables.patterns import (
    ENTERS_OR_ENDS,
    ENTERS_OR_STARTS,
    FALLS,
    LOSES_ACTION,
    OPAQUE,
    ROUGH,
    RUNS_AWAY,
    WAKES,
    drifts,
    holy_or_unholy,
    steers,
)
from scripts.spell_tables.shorthand import (
    ELEMENTS,
    MINUTE,
    OUTSIDERS,
    Entry,
    Part,
    again,
    area,
    call,
    damage,
    disadvantage,
    effect,
    either,
    foes,
    gives,
    halved,
    hurt,
    immune,
    on,
    only_if,
    save,
    speed,
    spell,
    suffers,
    yours,
    zone,
)

DRIFTS = "It drifts 10 ft away from the caster each round. Off a map, /use it on those inside. A strong wind ends it."
STEERED = "It moves 10 ft each round: /use it to say where. A strong wind ends it."


def ground(aim: Aim, *parts: Part, first: Steps = (), note: str = "", wider: int = 0, **rest: Any) -> Entry:  # noqa: ANN401
    """`first` falls on those who are in the area as it appears."""
    return spell(aim, zone(aim, *parts, **rest), *first, note=note, wider=wider)


def cloud(aim: Aim, *parts: Part, **rest: Any) -> Entry:  # noqa: ANN401
    """Nobody sees into it, out of it or across it."""
    return ground(aim, OPAQUE, *parts, **rest)


def ball(feet: int, **rest: Any) -> Aim:  # noqa: ANN401
    return area("sphere", feet, **rest)


def stuck(*checks: str) -> Step:
    return gives("restrained", ENDS_OUTSIDE, escape_by=checks)


def sigil(step: Step) -> Step:
    return effect(again("nothing", ball(60, range=1000), step, name="Set Off Symbol"), who="user")


def for_a_minute(ability: str, condition: str, *parts: Part) -> Step:
    return sigil(save(ability, gives(condition, *parts, lasts=Lasting(MINUTE))))


def _runes(kind: str) -> Step:
    burst = halved("dex", damage(f"5d8 {kind}", "1d8"))
    return yours(again("nothing", ball(20, range=1000, spreads=True), burst, End(), name="Set Off Glyph"))


def spirits(kind: str) -> Step:
    return halved("wis", damage(f"3d8 {kind}", "1d8"))


GUARDED = area("around", 15, affects="foes")
_DEAFENED = gives("deafened", on("turn end", End(), when=("not silenced",)))
FOG = ball(20, spreads=True)
CRUSHED = damage("3d6 bludgeoning")
SLIPS = save("dex", FALLS)
EMBERS = halved("dex", damage("10d8 fire"))
LOCUSTS = halved("con", damage("4d10 piercing", "1d10"))
SPHERE = halved("dex", damage("2d6 fire", "1d6"))
GUST = area("line", 60, width=10)
MOONLIGHT = halved("con", damage("2d10 radiant", "1d10"), modifiers=(disadvantage("save", when=("is:shapechanger",)),))

SPELLS = {
    "Antimagic Field": ground(
        area("around", 10),
        "cannot cast",
        "spellproof",
        keeps=("cannot cast", "spellproof"),
        note="Take off what magic items add inside, and set aside summoned creatures.",
    ),
    "Black Tentacles": ground(
        area("cube", 20),
        ROUGH,
        *suffers(
            ENTERS_OR_STARTS,
            only_if("has:restrained", hurt(CRUSHED), otherwise=(save("dex", CRUSHED, stuck("str", "dex")),)),
        ),
    ),
    "Cloudkill": cloud(
        FOG,
        *suffers(ENTERS_OR_STARTS, halved("con", damage("5d8 poison", "1d8"))),
        keeps=(drifts(10), steers("nothing", FOG, 10)),
        note=DRIFTS,
    ),
    "Control Water": spell(
        area("cube", 50),
        either(
            flood_or_part=yours(),
            whirlpool=zone(
                area("cube", 50),
                disadvantage("athletics"),
                *suffers(ENTERS_OR_STARTS, halved("str", damage("2d8 bludgeoning"))),
            ),
        ),
        note="The caster raises, parts, turns or whirls the water in a 100 ft cube.",
    ),
    "Entangle": ground(area("cube", 20), ROUGH, first=(save("str", stuck("str")),)),
    "Flaming Sphere": ground(
        area("around", 5),
        *suffers(("turn end",), SPHERE),
        keeps=(again("bonus action", foes(feet=1000), call("hover", SPHERE, feet=30)),),
    ),
    "Forbiddance": spell(
        area("cube", 200),
        either(
            **{
                kind: zone(
                    area("cube", 200, f"target is:{OUTSIDERS}", affects="foes"),
                    *suffers(ENTERS_OR_STARTS, hurt(damage(f"5d10 {kind}"))),
                )
                for kind in ("radiant", "necrotic")
            }
        ),
        note="Nobody can teleport in. A password spares whoever speaks it.",
    ),
    "Globe of Invulnerability": ground(
        area("around", 10),
        "globe",
        keeps=("globe",),
        note="It should stay where it was cast: end it if the caster moves away. A higher slot stops higher spells.",
    ),
    "Glyph of Warding": spell(
        SELF,
        either(**{kind: _runes(kind) for kind in ELEMENTS}),
        note="Use Set Off Glyph when it is sprung. It can hold a spell instead.",
    ),
    "Grease": ground(area("cube", 10), ROUGH, *suffers(ENTERS_OR_ENDS, SLIPS), first=(SLIPS,)),
    "Guardian of Faith": ground(
        ball(15, affects="foes"),
        *suffers(
            ("enters",),
            halved("dex", damage("20 radiant")),
            call("keep count", End(), of="damage dealt", to=60, by="damage"),
        ),
    ),
    "Gust of Wind": ground(
        GUST,
        *suffers(("turn start",), save("str", Push(15))),
        keeps=(steers("bonus action", GUST, 1000),),
        note="Moving toward the caster in it costs double. It clears gas and puts out flames.",
    ),
    "Incendiary Cloud": cloud(
        FOG, *suffers(ENTERS_OR_ENDS, EMBERS), first=(EMBERS,), keeps=(steers("nothing", FOG, 10),), note=STEERED
    ),
    "Insect Plague": ground(FOG, ROUGH, *suffers(ENTERS_OR_ENDS, LOCUSTS), first=(LOCUSTS,)),
    "Moonbeam": ground(
        ball(5),
        *suffers(ENTERS_OR_STARTS, MOONLIGHT),
        keeps=(steers("action", ball(5), 60),),
        note="A shapechanger that fails takes its true form.",
    ),
    "Plant Growth": ground(
        ball(100), ROUGH, speed(0.5), note="It needs plants. Cast over 8 hours, it doubles a year's harvest instead."
    ),
    "Silence": ground(ball(20), "silenced", immune("thunder"), *suffers(("enters",), _DEAFENED), first=(_DEAFENED,)),
    "Sleet Storm": cloud(
        ball(40),
        ROUGH,
        *suffers(ENTERS_OR_STARTS, SLIPS, only_if("has:concentrating", save("con", End(("concentrating",))))),
    ),
    "Spike Growth": ground(ball(20), ROUGH, "every square", *suffers(("enters",), hurt(damage("2d4 piercing")))),
    "Spirit Guardians": spell(
        GUARDED, holy_or_unholy(lambda kind: (zone(GUARDED, speed(0.5), *suffers(ENTERS_OR_STARTS, spirits(kind))),))
    ),
    "Stinking Cloud": cloud(
        FOG,
        *suffers(
            ("turn start",), only_if("not target immune to:poison", save("con", LOSES_ACTION, against=("poison",)))
        ),
        note="A wind ends it.",
    ),
    "Symbol": spell(
        SELF,
        either(
            death=sigil(halved("con", damage("10d10 necrotic"))),
            discord=for_a_minute("con", "bickering", disadvantage("attack", "check")),
            fear=for_a_minute("wis", "frightened", *RUNS_AWAY),
            hopelessness=for_a_minute("cha", "hopeless", "cannot attack"),
            insanity=for_a_minute("int", "insane", "only moves"),
            pain=for_a_minute("con", "incapacitated"),
            sleep=sigil(save("wis", gives("unconscious", WAKES, lasts=Lasting(10 * MINUTE)))),
            stunning=for_a_minute("wis", "stunned"),
        ),
        note="Use Set Off Symbol when it is sprung, and for whoever comes near in the next 10 minutes.",
    ),
    "Web": ground(
        area("cube", 20),
        ROUGH,
        *suffers(ENTERS_OR_STARTS, save("dex", stuck("str")), when=("not has:restrained",)),
        keeps=(again("nothing", foes(50, feet=1000), hurt(damage("2d4 fire")), name="Burning Web"),),
        note="Fire clears a square in a round. Use Burning Web on whoever starts a turn there.",
    ),
    "Zone of Truth": ground(
        ball(15), *suffers(ENTERS_OR_STARTS, save("cha", gives("cannot lie")), when=("not has:cannot lie",))
    ),
}
