"""Spells that deal damage or kill."""

from bot.model.abilities import End, Heal, If, Push, Share
from bot.model.terms import SELF, Amount, Damage, Lasting, Modifier
from scripts.spell_tables.patterns import (
    DIES,
    ROUGH,
    banished,
    earthquake,
    floating_weapon,
    more_damage,
    repeats,
    shillelagh,
    storm,
    turning_to_stone,
)
from scripts.spell_tables.shorthand import (
    HOUR,
    ITS_END,
    ITS_START,
    LIVING,
    MINUTE,
    YOUR_END,
    YOUR_START,
    adds,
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
    melee,
    on,
    only_if,
    ranged,
    save,
    shakes_off,
    spell,
    suffers,
    usually,
    yours,
    zone,
)

_ACID = damage("4d4 acid", "1d4")
_SUN_SHY = (disadvantage("save", when=("is:undead|ooze",)),)
_BLIGHT = halved("con", damage("8d8 necrotic", "1d8"))
_BLIGHT_PLANT = halved("con", damage("64 necrotic", "8"), modifiers=(disadvantage("save"),))
RAYS = (
    *(halved("dex", damage(f"10d6 {kind}")) for kind in ("fire", "acid", "lightning", "poison", "cold")),
    save("dex", turning_to_stone(outlasts=True)),
    save("dex", gives("blinded", on("ends", save("wis", banished(), who="user")), lasts=YOUR_START)),
)
SCORCHED = (
    hurt(damage("2d8 fire", "1d8")),
    save(
        "con",
        gives(
            "scorched",
            disadvantage("attack", "check"),
            lasts=YOUR_START,
            text="It drops the metal instead, if it can.",
        ),
    ),
)
_HAND = either(
    fist=melee(damage("4d8 force", "2d8"), reach=1000),
    push=call(
        "contest",
        call("shove"),
        bonus=8,
        against="athletics",
        smaller="medium",
    ),
    grasp=only_if(
        "target has from user:grappled",
        hurt(damage("2d6+mod bludgeoning", "2d6")),
        otherwise=(
            call("contest", gives("grappled", escape=18), bonus=8, against="athletics|acrobatics", smaller="medium"),
        ),
    ),
    interpose=gives("held off", adds(-2, "attack", when=("target is source",)), lasts=YOUR_START),
)
_SHOCK = melee(damage("1d8 lightning"), effect("no reactions", lasts=ITS_START))
_BOLT = area("sphere", 5, range=120)
_BEAD = Damage("12d6", "fire", per_slot="1d6")
_DISTRACTS = only_if(
    "target has:concentrating", save("con", End(("concentrating",)), dc=10, against=("concentration",))
)

SPELLS = {
    "Acid Arrow": spell(
        ranged(
            _ACID,
            effect(*suffers(("turn end",), hurt(damage("2d4 acid", "1d4"))), lasts=ITS_END),
            on_miss=(call("splash", dice="4d4", more="1d4", type="acid"),),
        )
    ),
    "Acid Splash": spell(
        foes(2), save("dex", damage("1d6 acid")), note="Two targets must be within 5 ft of each other."
    ),
    "Arcane Hand": repeats(
        "bonus action",
        foes(feet=125),
        _HAND,
        note="The hand moves 60 ft a turn. It has AC 20 and the caster's hit point maximum.",
    ),
    "Arcane Sword": floating_weapon(60, 20, damage("3d10 force")),
    "Blight": spell(foes(1, LIVING), only_if("target is:plant", _BLIGHT_PLANT, otherwise=(_BLIGHT,))),
    "Branding Smite": spell(
        effect(on("hits", more_damage(damage("2d6 radiant", "1d6")), gives("branded", "seen"), End(), when=("weapon",)))
    ),
    "Burning Hands": spell(area("cone", 15), halved("dex", damage("3d6 fire", "1d6"))),
    "Call Lightning": spell(
        _BOLT,
        usually(
            calm=repeats("action", _BOLT, halved("dex", damage("3d10 lightning", "1d10"))).steps,
            storm=repeats("action", _BOLT, halved("dex", damage("4d10 lightning", "1d10"))).steps,
        ),
        note="It needs room overhead for a cloud.",
        implied={"4d10"},
    ),
    "Chain Lightning": spell(
        foes(4, more=1),
        halved("dex", damage("10d8 lightning")),
        note="The others must be within 30 ft of the first target.",
    ),
    "Chill Touch": spell(
        ranged(
            damage("1d8 necrotic"),
            effect("cannot heal", lasts=YOUR_START),
            only_if(
                "target is:undead", gives("chilled", disadvantage("attack", when=("target is source",)), lasts=YOUR_END)
            ),
        )
    ),
    "Circle of Death": spell(area("sphere", 60), halved("con", damage("8d6 necrotic", "2d6"))),
    "Cone of Cold": spell(area("cone", 60), halved("con", damage("8d8 cold", "1d8"))),
    "Contact Other Plane": spell(
        save("int", damage("6d6 psychic"), gives("insane", "cannot act", lasts=Lasting(8 * HOUR)), dc=15),
        note="On a success the GM answers five questions, a word each.",
    ),
    "Delayed Blast Fireball": spell(
        area("sphere", 20, spreads=True),
        zone(
            area("sphere", 20, spreads=True),
            keeps=(
                on("turn end", call("count turn", who="user")),
                on("ends", call("in zone", halved("dex", _BEAD), radius=20, adds="d6", who="user")),
                again("nothing", SELF, End(("concentrating",), who="user"), name="Detonate"),
            ),
        ),
        note="Whoever touches the bead makes a Dexterity save to throw it 40 ft, and sets it off on a failure.",
    ),
    "Disintegrate": spell(save("dex", damage("10d6+40 force", "3d6"), only_if("target hp at most:0", DIES))),
    "Divine Favor": spell(effect(adds("1d4", "damage", type="radiant", when=("weapon",)))),
    "Dream": spell(
        foes(),
        either(
            message=effect(),
            nightmare=save("wis", damage("3d6 psychic")),
            nightmare_with_a_token=save("wis", damage("3d6 psychic"), modifiers=(disadvantage("save"),)),
        ),
        note="The target must be asleep. A nightmare spoils its rest.",
    ),
    "Earthquake": earthquake(
        "5d6", first=(If(("target has:concentrating", "not airborne"), (save("con", End(("concentrating",))),)),)
    ),
    "Eldritch Blast": spell(Share((ranged(damage("1d10 force")),), grows=True), grows=False),
    "Faithful Hound": spell(
        SELF,
        effect(again("nothing", foes(feet=105), melee(damage("4d8 piercing"), reach=1000), name="Hound's Bite")),
        note="The hound stays put, barks at whoever comes within 30 ft, and bites a foe beside it once a round.",
    ),
    "Feeblemind": spell(
        hurt(damage("4d6 psychic")),
        save(
            "int",
            effect(
                "cannot cast",
                *(
                    Modifier((f"{ability} check", f"{ability} save"), -5, plus=(f"minus own:{ability}",))
                    for ability in ("int", "cha")
                ),
            ),
        ),
        note="It loses all language, and saves again every 30 days.",
    ),
    "Finger of Death": spell(
        halved("con", damage("7d8+30 necrotic")),
        note="A humanoid that this kills is the caster's zombie a round later.",
    ),
    "Fire Bolt": spell(ranged(damage("1d10 fire"))),
    "Fire Storm": spell(
        area("cube", 30),
        halved("dex", damage("7d10 fire")),
        note="For another layout, give at the squares of up to ten 10 ft cubes.",
        several=area("cube", 10, range=150, count=10),
    ),
    "Fireball": spell(area("sphere", 20, spreads=True), halved("dex", damage("8d6 fire", "1d6"))),
    "Flame Blade": spell(effect(again("action", foes(), melee(damage("3d6 fire", "1d6", every=2))))),
    "Flame Strike": spell(area("sphere", 10), halved("dex", damage("4d6 fire"), damage("4d6 radiant", "1d6"))),
    "Freezing Sphere": spell(
        area("sphere", 60),
        halved("con", damage("10d6 cold", "1d6")),
        usually(dry_ground=(), swimmers=gives("restrained", escape_by=("athletics",), lasts=Lasting(MINUTE))),
        note="It can be kept for a minute and thrown.",
    ),
    "Guiding Bolt": spell(
        ranged(damage("4d6 radiant", "1d6"), effect(advantage("attacked", once=True), lasts=YOUR_END))
    ),
    "Harm": spell(
        gives("clings to life", on("drops", call("stay up"))),
        halved("con", damage("14d6 necrotic"), call("never to nothing", call("drain"))),
        End(("clings to life",)),
    ),
    "Heat Metal": spell(
        yours(
            again("bonus action", foes(1, "target has from user:heat metal", feet=60), *SCORCHED, name="Reheat Metal")
        ),
        effect(),
        *SCORCHED,
        note="The target must hold or wear metal.",
    ),
    "Hellish Rebuke": spell(
        halved("dex", damage("2d10 fire", "1d10")),
        triggers=(on("damaged", when=("target is foe", "can see", "within:60")),),
    ),
    "Ice Storm": spell(
        area("sphere", 20),
        halved("dex", damage("2d8 bludgeoning", "1d8"), damage("4d6 cold")),
        zone(area("sphere", 20), ROUGH, lasts=YOUR_END),
    ),
    "Inflict Wounds": spell(melee(damage("3d10 necrotic", "1d10"))),
    "Lightning Bolt": spell(area("line", 100), halved("dex", damage("8d6 lightning", "1d6"))),
    "Magic Missile": spell(Share((only_if("not target has:shield", hurt(damage("1d4+1 force"))),), 3, 1)),
    "Meteor Swarm": spell(
        area("sphere", 40, spreads=True),
        halved("dex", damage("20d6 fire"), damage("20d6 bludgeoning")),
        several=area("sphere", 40, spreads=True, range=5280, count=4),
    ),
    "Poison Spray": spell(save("con", damage("1d12 poison"))),
    "Power Word Kill": spell(foes(1, "target hp at most:100"), DIES),
    "Prismatic Spray": spell(area("cone", 60), call("roll for", *RAYS, die=8, bands="1|2|3|4|5|6|7", twice=8)),
    "Produce Flame": spell(foes(feet=30), ranged(damage("1d8 fire")), note="Held instead of thrown, it lights 10 ft."),
    "Ray of Frost": spell(ranged(damage("1d8 cold"), effect(adds(-10, "speed"), lasts=YOUR_START))),
    "Sacred Flame": spell(save("dex", damage("1d8 radiant"))),
    "Scorching Ray": spell(Share((ranged(damage("2d6 fire")),), 3, 1)),
    "Shatter": spell(
        area("sphere", 10),
        halved("con", damage("3d8 thunder", "1d8"), modifiers=(disadvantage("save", when=("is:construct",)),)),
    ),
    "Shillelagh": shillelagh({1: "1d8"}, "bludgeoning"),
    "Shocking Grasp": spell(
        usually(plain=_SHOCK, metal_armor=(gives("conducting", advantage("attack", once=True), who="user"), _SHOCK))
    ),
    "Spiritual Weapon": floating_weapon(60, 20, damage("1d8+mod force", "1d8", every=2)),
    "Storm of Vengeance": storm(360, "1d6", Lasting(5 * MINUTE), _DISTRACTS),
    "Sunbeam": repeats(
        "action",
        area("line", 60),
        halved("con", damage("6d8 radiant"), gives("blinded", lasts=YOUR_START), modifiers=_SUN_SHY),
    ),
    "Sunburst": spell(
        area("sphere", 60),
        halved(
            "con",
            damage("12d6 radiant"),
            gives("blinded", shakes_off("con"), lasts=Lasting(MINUTE)),
            modifiers=_SUN_SHY,
        ),
        call("disperse", name="darkness", feet=60, level=9, who="user"),
    ),
    "Thunderwave": spell(area("cube", 15), halved("con", damage("2d8 thunder", "1d8"), Push(10))),
    "Vampiric Touch": repeats(
        "action", foes(), melee(damage("3d6 necrotic", "1d6"), Heal(Amount(plus=("half damage",)), who="user"))
    ),
    "Vicious Mockery": spell(
        foes(1, "not target has:deafened"),
        save("wis", damage("1d4 psychic"), effect(disadvantage("attack", once=True), lasts=ITS_END)),
    ),
}
