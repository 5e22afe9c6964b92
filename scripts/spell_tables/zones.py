"""Spells that stay on the ground."""

from typing import Any

from bot.model.abilities import End, Push, Step, Steps
from bot.model.terms import SELF, Aim, Lasting
from scripts.spell_tables.harm import RAYS
from scripts.spell_tables.patterns import ENTERS_OR_ENDS, ENTERS_OR_STARTS, FALLS, LOSES_ACTION, ROUGH, WAKES, steers
from scripts.spell_tables.shorthand import (
    ELEMENTS,
    ITS_END,
    MINUTE,
    OUTSIDERS,
    Entry,
    Part,
    advantage,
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
    only_if,
    save,
    speed,
    spell,
    suffers,
    yours,
    zone,
)

OBSCURED = (
    "blind",
    "unseen",
    disadvantage("attack", when=("not can see",)),
    advantage("attacked", when=("not can see",)),
    advantage("attack", when=("not target can see",)),
    disadvantage("attacked", when=("not target can see",)),
)
DRIFTS = "It drifts 10 ft away from the caster each round: /use it to move it. A strong wind ends it."


def ground(aim: Aim, *parts: Part, first: Steps = (), note: str = "", wider: int = 0, **rest: Any) -> Entry:  # noqa: ANN401
    """`first` falls on those who are in the area as it appears."""
    return spell(aim, zone(aim, *parts, **rest), *first, note=note, wider=wider)


def cloud(aim: Aim, *parts: Part, **rest: Any) -> Entry:  # noqa: ANN401
    """Those inside neither see nor are seen."""
    return ground(aim, *OBSCURED, *parts, **rest)


def ball(feet: int, **rest: Any) -> Aim:  # noqa: ANN401
    return area("sphere", feet, **rest)


def stuck(*checks: str) -> Step:
    return gives("restrained", escape_by=checks)


def sigil(step: Step) -> Step:
    return effect(again("nothing", ball(60, range=1000), step, name="Set Off Symbol"), who="user")


def for_a_minute(ability: str, condition: str, *parts: Part) -> Step:
    return sigil(save(ability, gives(condition, *parts, lasts=Lasting(MINUTE))))


def _runes(kind: str) -> Step:
    burst = halved("dex", damage(f"5d8 {kind}", "1d8"))
    return yours(again("nothing", ball(20, range=1000, spreads=True), burst, End(), name="Set Off Glyph"))


GUARDED = area("around", 15, affects="foes")
SPIRITS = halved("wis", damage("3d8 radiant", "1d8"))
FOG = ball(20, spreads=True)
CRUSHED = damage("3d6 bludgeoning")
SLIPS = save("dex", FALLS)
EMBERS = halved("dex", damage("10d8 fire"))
LOCUSTS = halved("con", damage("4d10 piercing", "1d10"))
SPHERE = halved("dex", damage("2d6 fire", "1d6"))
FLAMES = damage("5d8 fire", "1d8")
GUST = area("line", 60, width=10)
MOONLIGHT = halved("con", damage("2d10 radiant", "1d10"), modifiers=(disadvantage("save", when=("is:shapechanger",)),))

SPELLS = {
    "Antilife Shell": ground(area("around", 10), note="Only undead and constructs can pass or reach in."),
    "Antimagic Field": ground(
        area("around", 10),
        "cannot cast",
        "spellproof",
        keeps=("cannot cast", "spellproof"),
        note="Magic items, summoned creatures and spells already running do nothing inside.",
    ),
    "Black Tentacles": ground(
        area("cube", 20),
        ROUGH,
        *suffers(
            ENTERS_OR_STARTS,
            only_if("has:restrained", hurt(CRUSHED), otherwise=(save("dex", CRUSHED, stuck("str", "dex")),)),
        ),
    ),
    "Blade Barrier": ground(
        area("line", 100),
        ROUGH,
        *suffers(ENTERS_OR_STARTS, halved("dex", damage("6d10 slashing"))),
        note="It gives three-quarters cover, and can be a ring 60 ft across.",
    ),
    "Cloudkill": cloud(
        FOG,
        *suffers(ENTERS_OR_STARTS, halved("con", damage("5d8 poison", "1d8"))),
        keeps=(steers("nothing", FOG, 10),),
        note=DRIFTS,
    ),
    "Control Water": spell(
        area("cube", 50),
        either(
            flood_or_part=yours(),
            whirlpool=zone(area("cube", 50), *suffers(ENTERS_OR_STARTS, halved("str", damage("2d8 bludgeoning")))),
        ),
        note="The caster raises, parts, turns or whirls the water in a 100 ft cube.",
    ),
    "Darkness": cloud(ball(15, spreads=True), note="It also blocks sight across it."),
    "Entangle": ground(area("cube", 20), ROUGH, first=(save("str", stuck("str")),)),
    "Flaming Sphere": ground(
        area("around", 5),
        *suffers(("turn end",), SPHERE),
        keeps=(again("bonus action", foes(feet=1000), call("hover", SPHERE, feet=30)),),
    ),
    "Fog Cloud": cloud(FOG, wider=20, note="It also blocks sight across it. A wind ends it."),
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
    "Hallow": spell(
        ball(60),
        either(
            other=zone(ball(60)),
            courage=zone(ball(60, affects="allies"), immune("frightened")),
            fear=zone(
                ball(60, affects="foes"), *suffers(ENTERS_OR_STARTS, save("cha", gives("frightened", lasts=ITS_END)))
            ),
            silence=zone(ball(60), "silenced"),
        ),
        note=(
            "Celestials, elementals, fey, fiends and undead cannot come in. The GM judges any other effect bound to it."
        ),
    ),
    "Incendiary Cloud": cloud(
        FOG, *suffers(ENTERS_OR_ENDS, EMBERS), first=(EMBERS,), keeps=(steers("nothing", FOG, 10),), note=DRIFTS
    ),
    "Insect Plague": ground(FOG, ROUGH, *suffers(ENTERS_OR_ENDS, LOCUSTS), first=(LOCUSTS,)),
    "Magic Circle": ground(
        ball(10),
        disadvantage("attacked", when=(f"target is:{OUTSIDERS}",)),
        note="The chosen kinds cannot come in, or charm, frighten or possess those inside. It can face inward instead.",
    ),
    "Moonbeam": ground(
        ball(5),
        *suffers(ENTERS_OR_STARTS, MOONLIGHT),
        keeps=(steers("action", ball(5), 60),),
        note="A shapechanger that fails takes its true form.",
    ),
    "Plant Growth": ground(
        ball(100), ROUGH, speed(0.5), note="It needs plants. Cast over 8 hours, it doubles a year's harvest instead."
    ),
    "Prismatic Wall": ground(
        area("line", 90, affects="foes"),
        *suffers(("enters",), *RAYS),
        note=(
            "A foe within 20 ft that sees it makes a Constitution save or is blinded for a "
            "minute. The GM judges what it blocks, and what breaks a layer."
        ),
    ),
    "Silence": ground(ball(20), "silenced", immune("thunder"), note="Those inside cannot hear."),
    "Sleet Storm": cloud(
        ball(40),
        ROUGH,
        *suffers(ENTERS_OR_STARTS, SLIPS, only_if("has:concentrating", save("con", End(("concentrating",))))),
    ),
    "Spike Growth": ground(ball(20), ROUGH, "every square", *suffers(("enters",), hurt(damage("2d4 piercing")))),
    "Spirit Guardians": ground(
        GUARDED, speed(0.5), *suffers(ENTERS_OR_STARTS, SPIRITS), note="An evil caster's deal necrotic damage."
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
            fear=for_a_minute("wis", "frightened", "only moves"),
            hopelessness=for_a_minute("cha", "hopeless", "cannot attack"),
            insanity=for_a_minute("int", "insane", "only moves"),
            pain=for_a_minute("con", "incapacitated"),
            sleep=sigil(save("wis", gives("unconscious", WAKES, lasts=Lasting(10 * MINUTE)))),
            stunning=for_a_minute("wis", "stunned"),
        ),
        note="Use Set Off Symbol when it is sprung, and for whoever comes near in the next 10 minutes.",
    ),
    "Wall of Fire": ground(
        area("line", 60),
        *suffers(ENTERS_OR_ENDS, hurt(FLAMES)),
        first=(halved("dex", FLAMES),),
        keeps=(again("nothing", foes(50, feet=1000), hurt(FLAMES), name="Wall's Heat"),),
        note=(
            "Use Wall's Heat on whoever ends a turn within 10 ft of its hot side. It blocks "
            "sight, and can be a ring 20 ft across."
        ),
    ),
    "Wall of Force": spell(
        Aim(),
        call("raise wall", length=100, who="user"),
        note="It can be seen through. For a dome or a bend, use /map paint.",
    ),
    "Wall of Stone": spell(
        Aim(),
        call("raise wall", length=100, who="user"),
        note="Each 10 ft panel has AC 15 and 180 hit points. For a bend, or to make it last, use /map paint.",
    ),
    "Wall of Ice": ground(
        area("line", 100),
        *suffers(("enters",), halved("con", damage("5d6 cold", "1d6"))),
        first=(halved("dex", damage("10d6 cold", "2d6")),),
        note="It bars the way until a 10 ft section (AC 12, 30 hit points, vulnerable to fire) is broken.",
    ),
    "Wall of Thorns": ground(
        area("line", 60),
        ROUGH,
        *suffers(ENTERS_OR_ENDS, halved("dex", damage("7d8 slashing", "1d8"))),
        first=(halved("dex", damage("7d8 piercing", "1d8")),),
        note="It blocks sight, and each square of it costs 20 ft.",
    ),
    "Web": ground(
        area("cube", 20),
        ROUGH,
        *suffers(ENTERS_OR_STARTS, save("dex", stuck("str")), when=("not has:restrained",)),
        note="Fire clears a square in a round, and deals 2d4 to whoever starts a turn there.",
    ),
    "Wind Wall": ground(
        area("line", 50),
        first=(halved("str", damage("3d8 bludgeoning")),),
        note="Arrows, gases and small fliers cannot cross it.",
    ),
    "Zone of Truth": ground(
        ball(15), *suffers(ENTERS_OR_STARTS, save("cha", gives("cannot lie")), when=("not has:cannot lie",))
    ),
}
