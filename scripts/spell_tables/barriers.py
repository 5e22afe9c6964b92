"""Spells that stand in the way of sight, blows or steps."""

from msgspec.structs import replace

from bot.engine.barriers import ATTACKING, ENTERING, LEAVING, REACHING, SEEING
from bot.model.abilities import Aura, End, Push, Step, Steps
from bot.model.terms import Aim, Defence, Lasting
from scripts.spell_tables.harm import RAYS
from scripts.spell_tables.patterns import (
    ENTERS_OR_ENDS,
    ENTERS_OR_STARTS,
    OPAQUE,
    ROUGH,
    bars,
    unswayed_by,
)
from scripts.spell_tables.shorthand import (
    ELEMENTS,
    ITS_END,
    MINUTE,
    OUTSIDERS,
    Entry,
    Part,
    adds,
    again,
    area,
    call,
    damage,
    disadvantage,
    either,
    feature,
    foes,
    gives,
    halved,
    hurt,
    immune,
    only_if,
    resists,
    save,
    spell,
    suffers,
    usually,
    yours,
    zone,
)
from scripts.spell_tables.zones import FOG, ball, cloud, ground

COVER = adds(-5, ATTACKING)
_DARK = bars(SEEING, when=("not sees in magical darkness",))
_FLAMES = damage("5d8 fire", "1d8")
_OUTSIDER, _LIVING = f"is:{OUTSIDERS}", "not is:undead|construct"
_KEPT_OUT: tuple[Part, ...] = bars(ENTERING, when=(_OUTSIDER,)), *unswayed_by(OUTSIDERS)
_ENERGIES = (*ELEMENTS, "necrotic", "radiant")
_UNMOVED = "unmoved by hallow"
_RESISTS = only_if(f"not target has:{_UNMOVED}", save("cha", passed=(gives(_UNMOVED),)))
_SAVES_AGAINST_IT = *suffers(("enters",), End((_UNMOVED,)), _RESISTS), *suffers(("turn start",), _RESISTS)


def hallow(*for_foes: Part) -> Entry:
    """`for_foes` is what foes also have in the area when the effect that is bound to it would hinder them."""

    def bound(name: str, affects: str, *parts: Part) -> Step:
        aim = area("sphere", 60, f"not target has:{_UNMOVED}", affects=affects)
        return gives(f"hallowed {name}", Aura(aim, replace(feature(*parts), name=f"Hallowed {name}")), who="user")

    def hinders(name: str, affects: str, *parts: Part) -> Steps:
        trial = Aura(ball(60, affects="foes"), replace(feature(*for_foes), name="Hallowed trial"))
        tested = gives("hallowed trial", trial, who="user")
        return (tested, bound(name, affects, *parts)) if for_foes else (bound(name, affects, *parts),)

    frees = call("break sway", kinds=OUTSIDERS)
    afraid = only_if(f"not target has:{_UNMOVED}", gives("frightened", lasts=ITS_END))
    return spell(
        ball(60),
        zone(ball(60), *_KEPT_OUT, *suffers(ENTERS_OR_STARTS, frees)),
        frees,
        either(
            other=(),
            courage=bound("courage", "allies", immune("frightened")),
            fear=hinders("fear", "foes", *suffers(ENTERS_OR_STARTS, afraid)),
            silence=hinders("silence", "all", "silenced"),
            darkness=bound("darkness", "all", _DARK),
            **{f"{kind} resistance": bound("resistance", "allies", resists(kind)) for kind in _ENERGIES},
            **{
                f"{kind} vulnerability": hinders("vulnerability", "foes", Defence("vulnerable", kind))
                for kind in _ENERGIES
            },
        ),
        note="The GM judges any other effect bound to it, and which kinds it spares.",
    )


SPELLS = {
    "Antilife Shell": ground(
        area("around", 10),
        bars(ENTERING, when=(_LIVING,)),
        bars(ATTACKING, when=(_LIVING, "melee", "within:5")),
        note="It ends if the caster's own move brings a living creature inside.",
    ),
    "Blade Barrier": ground(
        area("line", 100),
        ROUGH,
        COVER,
        *suffers(ENTERS_OR_STARTS, halved("dex", damage("6d10 slashing"))),
        note="It can be a ring 60 ft across.",
    ),
    "Darkness": ground(ball(15, spreads=True), _DARK),
    "Daylight": spell(
        Aim(),
        yours(),
        call("disperse", name="darkness", feet=60, level=3, who="user"),
        note="It gives bright light for 60 ft.",
    ),
    "Fog Cloud": cloud(FOG, wider=20, note="A wind ends it."),
    "Forcecage": spell(
        area("cube", 20),
        usually(
            cage=zone(area("cube", 20), bars(ENTERING, LEAVING), bars(ATTACKING, when=("melee",))),
            box=zone(area("cube", 10), bars(ENTERING, LEAVING, REACHING)),
        ),
        note="Teleporting out takes a Charisma save. Whoever is only partly inside is pushed out.",
    ),
    "Guards and Wards": cloud(
        area("cube", 50), note="Aim it at the fogged corridors. The GM places its locks, webs and one lesser spell."
    ),
    "Hallow": hallow(*_SAVES_AGAINST_IT),
    "Magic Circle": spell(
        ball(10),
        usually(
            outward=zone(ball(10), *_KEPT_OUT, disadvantage("attacked", when=(f"target is:{OUTSIDERS}",))),
            inward=zone(ball(10), bars(LEAVING, when=(_OUTSIDER,)), disadvantage("attack", when=(_OUTSIDER,))),
        ),
        note="It holds back all five otherworldly kinds. Teleporting across it takes them a Charisma save.",
    ),
    "Prismatic Wall": ground(
        area("line", 90, affects="foes"),
        bars(SEEING, REACHING),
        *suffers(("enters",), *RAYS),
        keeps=(
            again(
                "nothing",
                foes(50, feet=1000),
                save("con", gives("blinded", lasts=Lasting(MINUTE))),
                name="Wall's Glare",
            ),
        ),
        note="Use Wall's Glare on a foe that comes within 20 ft. The GM judges what breaks a layer.",
    ),
    "Tiny Hut": ground(
        area("around", 10),
        bars(ENTERING, REACHING, SEEING, when=("against the caster",)),
        note="It shelters ten, and stays where it was cast: end it if the caster leaves. No spell passes out of it.",
    ),
    "Wall of Fire": ground(
        area("line", 60),
        OPAQUE,
        *suffers(ENTERS_OR_ENDS, hurt(_FLAMES)),
        first=(halved("dex", _FLAMES),),
        keeps=(again("nothing", foes(50, feet=1000), hurt(_FLAMES), name="Wall's Heat"),),
        note="Use Wall's Heat on whoever ends a turn within 10 ft of its hot side. It can be a ring 20 ft across.",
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
        bars(ENTERING, REACHING),
        *suffers(("enters",), halved("con", damage("5d6 cold", "1d6"))),
        first=(halved("dex", damage("10d6 cold", "2d6")), Push(5)),
        note="A 10 ft section has AC 12 and 30 hit points, and is vulnerable to fire. Use force to pass a broken one.",
    ),
    "Wall of Thorns": ground(
        area("line", 60),
        ROUGH,
        OPAQUE,
        *suffers(ENTERS_OR_ENDS, halved("dex", damage("7d8 slashing", "1d8"))),
        first=(halved("dex", damage("7d8 piercing", "1d8")),),
        note="Each square of it costs 20 ft.",
    ),
    "Wind Wall": ground(
        area("line", 50),
        bars(ATTACKING, when=("ranged", "weapon", "not is larger than:large")),
        bars(ENTERING, when=("airborne or has:gaseous form", "not is larger than:small or has:gaseous form")),
        first=(halved("str", damage("3d8 bludgeoning")),),
        note="It holds back fog and gas.",
    ),
}
