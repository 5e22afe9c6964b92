"""Spells that heal, strengthen or protect."""

from msgspec.structs import replace

from bot.model.abilities import Action, Attack, Aura, End, Remind, Step, Strike, Use
from bot.model.terms import DAMAGE_TYPES, MAX_NUMBER, SELF, Aim, Damage, Lasting, Modifier
from bot.rules.common.steps_effects import DEATH_WARD
from scripts.spell_tables.patterns import (
    FALLS,
    TURNS_ASIDE,
    UNTIL_IT_STRIKES,
    WAKES,
    banished,
    borrowed_senses,
    by_slot,
    flies,
    unswayed_by,
)
from scripts.spell_tables.shorthand import (
    DAY,
    ELEMENTS,
    ITS_END,
    ITS_START,
    LIVING,
    MINUTE,
    OUTSIDERS,
    Entry,
    Part,
    adds,
    advantage,
    again,
    allies,
    area,
    by_ability,
    call,
    damage,
    disadvantage,
    edge,
    effect,
    either,
    feature,
    foes,
    gives,
    heal,
    hurt,
    immune,
    melee,
    on,
    resists,
    save,
    speed,
    spell,
    suffers,
    together,
    usually,
    yours,
)

_CURED = (End(("blinded", "deafened")), call("cure", kind="disease"))
_MUNDANE = resists("physical", "magical")
_SIGHTED = ("not target has sense:blindsight|truesight",)
ORDEAL = gives(
    "shaken by death", adds(-4, "attack", "save", "check"), text="The penalty falls by 1 with each long rest."
)
HASTY = "Its extra action is one weapon attack, a dash, a disengage, a try at hiding or the use of an object."
WARDED = disadvantage("attacked", when=(f"target is:aberration|{OUTSIDERS}",))
_CLAWS = Attack("Grown Claws", 0, (Damage("1d6+1", "slashing", plus=("str",)),), ("natural", "magical"))


def _burns(kind: str, proof: str) -> Step:
    return effect(resists(proof), on("was hit", hurt(damage(f"2d8 {kind}")), when=("melee", "within:5")))


def _resized(way: str, dice: str, by: int) -> Step:
    parts = edge(way, "str check", "str save"), adds(dice, "damage", when=("weapon",))
    return call("unless willing", save("con", call("resize", effect(*parts), by=by)))


def reverts(state: str) -> Action:
    return again("action", SELF, gives(state, speed(0), lasts=Lasting(MINUTE)), End(), name="Take Solid Form")


def magic_weapon(bonus: int) -> Step:
    return effect("magical attacks", adds(bonus, "attack", "damage", when=("weapon",)))


def heroism(*parts: Part) -> Entry:
    bravery = effect(immune("frightened"), on("turn start", heal("0+mod", temporary=True, who="user")), *parts)
    return spell(allies(more=1), End(("frightened",)), bravery)


def _journey(mishap: int, similar: int, astray: int) -> Step:
    """Each is the highest roll of a d100 that gives that outcome."""
    jolt = hurt(damage("3d10 force"))
    outcomes = (
        together(jolt, call("those caught", jolt)),
        Remind("They arrive in a place that is only like the one meant."),
        Remind("They arrive some way off."),
        Remind("They arrive where they meant to."),
    )
    return call("roll for", *outcomes, die=100, bands=f"{mishap}|{similar}|{astray}|100", again_to=mishap, who="user")


_AILMENTS = "petrified|charmed|curse|exhaustion|feeblemind|insane|drained"
_ROLLS = ("attack", "save", "check")
_BACKLASH = by_slot({level: hurt(damage(f"{level}d10"), who="user") for level in range(1, 10)}, "damage at least")
_TOLL = (  # its damage has no type, because nothing lessens it
    gives("strained", on("casts", _BACKLASH, when=("levelled spell",)), "ends on long rest", who="user"),
    call("enfeeble", score=3, days="2d4", who="user"),
)

SPELLS = {
    "Aid": spell(allies(3), call("raise maximum", effect(), dice="5", more="5")),
    "Alter Self": spell(
        either(
            looks=effect(),
            gills=effect(),
            claws=effect(
                adds(1, "attack", plus=("str", "proficiency"), when=("attack is:grown claws",)),
                again("attack", foes(), Strike(own=_CLAWS), name="Grown Claws"),
            ),
        ),
        note="The caster takes other looks, breathes and swims under water, or grows a weapon.",
    ),
    "Barkskin": spell(allies(), effect(Modifier(("ac",), 16, is_floor=True))),
    "Beacon of Hope": spell(allies(50), effect(advantage("wis save", "death save"), "most healing")),
    "Bless": spell(allies(3, more=1), effect(adds("1d4", "attack", "save"))),
    "Blink": spell(
        effect(
            on(
                "turn end",
                call(
                    "roll for",
                    together(),
                    gives("ethereal", "absent", lasts=ITS_START),
                    die=20,
                    bands="10|20",
                    who="user",
                ),
            )
        ),
        note="It may come back up to 10 ft from where it left.",
    ),
    "Blur": spell(effect(disadvantage("attacked", when=_SIGHTED))),
    "Counterspell": spell(
        call("counter"), triggers=(on("casts", when=("can see", "can be countered"), watches="foe", range=60),)
    ),
    "Cure Wounds": spell(allies(1, LIVING), heal("1d8+mod", "1d8")),
    "Death Ward": spell(allies(), effect(on("drops", call("stay up"), End()), DEATH_WARD)),
    "Dimension Door": spell(
        Aim(),
        call("if square is free", call("teleport"), hurt(damage("4d6 force")), who="user"),
        note="One willing creature beside the caster can come too.",
    ),
    "Dispel Evil and Good": spell(
        effect(
            disadvantage("attacked", when=(f"target is:{OUTSIDERS}",)),
            again("action", allies(), End(("charmed", "frightened", "possessed")), End(), name="Break Enchantment"),
            again(
                "action",
                foes(1, f"target is:{OUTSIDERS}"),
                melee(save("cha", replace(banished(), outlasts=True))),
                End(),
                name="Dismissal",
            ),
        )
    ),
    "Dispel Magic": spell(Aim(), call("dispel")),
    "Enhance Ability": spell(
        allies(more=1),
        either(
            **by_ability(lambda ability: effect(advantage(f"{ability} check")), "con"),
            constitution=(effect(advantage("con check")), heal("2d6", temporary=True)),
        ),
    ),
    "Enlarge/Reduce": spell(
        Aim(), either(enlarge=_resized("advantage", "1d4", 1), reduce=_resized("disadvantage", "-1d4", -1))
    ),
    "Etherealness": spell(
        effect("absent", again("action", SELF, End(), name="Leave the Ethereal")),
        note="Each higher slot level takes three creatures.",
    ),
    "Expeditious Retreat": spell(effect(again("bonus action", SELF, Use("dash"))), Use("dash")),
    "False Life": spell(heal("1d4+4", "5", temporary=True)),
    "Feather Fall": spell(
        allies(5), effect(), note="They sink 60 ft a round and land unhurt. Cast it when someone falls."
    ),
    "Fire Shield": spell(either(warm=_burns("fire", "cold"), chill=_burns("cold", "fire"))),
    "Fly": spell(allies(more=1), effect(*flies(60))),
    "Foresight": spell(
        allies(), effect(advantage("attack", "check", "save"), disadvantage("attacked"), immune("surprised"))
    ),
    "Freedom of Movement": spell(
        allies(),
        End(("grappled", "restrained")),
        effect("ignores difficult terrain", *map(immune, ("paralyzed", "restrained", "grappled", "slowed"))),
        note="No magic slows it. Paralysis that is not magical still holds, and slipping a grapple costs it 5 ft.",
    ),
    "Gaseous Form": spell(
        allies(),
        effect(
            *("flying", "cannot attack", "cannot cast", speed(1 / 3), resists("all", "magical")),
            *(advantage("str save", "dex save", "con save"), on("drops", End())),
        ),
        note="It drifts 10 ft a turn, through cracks and others' spaces.",
    ),
    "Glibness": spell(effect(Modifier(("cha check",), 15, is_floor=True)), note="Magic finds it truthful."),
    "Goodberry": spell(
        SELF,
        effect(
            again("action", allies(), heal("1"), call("keep count", End(), of="berries eaten", to=10, who="user")),
            lasts=Lasting(DAY),
        ),
    ),
    "Greater Invisibility": spell(allies(), gives("invisible")),
    "Greater Restoration": spell(allies(), call("cure one", of=_AILMENTS)),
    "Guidance": spell(allies(), effect(adds("1d4", "check", once=True))),
    "Haste": spell(
        allies(),
        effect(
            *(speed(2), adds(2, "ac"), advantage("dex save"), "extra action"),
            *suffers(("ends",), gives("lethargic", "only moves", speed(0), lasts=ITS_END, outlasts=True)),
            text=HASTY,
        ),
    ),
    "Heal": spell(allies(1, LIVING), heal("70", "10"), *_CURED),
    "Healing Word": spell(allies(1, LIVING), heal("1d4+mod", "1d4")),
    "Heroes' Feast": spell(
        allies(13),
        End(("poisoned", "frightened")),
        call("cure", kind="disease"),
        call(
            "raise maximum",
            effect(*map(immune, ("poison", "poisoned", "frightened")), advantage("wis save"), lasts=Lasting(DAY)),
            dice="2d10",
            more="0",
        ),
    ),
    "Heroism": heroism(on("ends", call("lose temporary", most="modifier", who="user"))),
    "Holy Aura": spell(
        area("around", 30, affects="allies"),
        *(
            give(
                advantage("save"),
                disadvantage("attacked"),
                on("was hit", save("con", gives("blinded")), when=("melee", "target is:fiend|undead")),
            )
            for give in (yours, effect)
        ),
    ),
    "Invisibility": spell(allies(more=1), gives("invisible", *UNTIL_IT_STRIKES)),
    "Lesser Restoration": spell(allies(), call("cure one", of="paralyzed|blinded|poisoned|disease|deafened")),
    "Longstrider": spell(allies(more=1), effect(adds(10, "speed"))),
    "Mage Armor": spell(allies(), effect(Modifier(("ac",), 13, plus=("dex",), is_floor=True))),
    "Magic Weapon": spell(allies(), by_slot({2: magic_weapon(1), 4: magic_weapon(2), 6: magic_weapon(3)})),
    "Mass Cure Wounds": spell(area("sphere", 30, LIVING, count=6, affects="allies"), heal("3d8+mod", "1d8")),
    "Mass Heal": spell(allies(50, LIVING), call("share healing", total=700), *_CURED),
    "Mass Healing Word": spell(allies(6, LIVING), heal("1d4+mod", "1d4")),
    "Meld Into Stone": spell(
        SELF,
        effect(
            "absent",
            speed(0),
            disadvantage("perception"),
            again("nothing", SELF, End(), name="Leave the Stone"),
            again("nothing", SELF, hurt(damage("6d6 bludgeoning")), FALLS, End(), name="Stone Breaks"),
            again("nothing", SELF, hurt(damage("50 bludgeoning")), FALLS, End(), name="Stone Shatters"),
        ),
        note="If the stone is harmed, use Stone Breaks or Stone Shatters.",
    ),
    "Mind Blank": spell(allies(), effect(immune("psychic"), immune("charmed")), note="No magic can read or find it."),
    "Mirror Image": spell(effect(on("attacked", call("mirror image"), when=(*_SIGHTED, "not target has:blinded")))),
    "Mislead": spell(
        gives("invisible", *UNTIL_IT_STRIKES),
        effect(borrowed_senses()),
        note="A double stands in its place, and moves and speaks as it wishes.",
    ),
    "Misty Step": spell(Aim(range=30), call("teleport", who="user")),
    "Pass Without Trace": spell(yours(Aura(area("around", 30, affects="allies"), feature(adds(10, "stealth"))))),
    "Prayer of Healing": spell(allies(6, LIVING), heal("2d8+mod", "1d8")),
    "Protection From Energy": spell(allies(), either(**{kind: effect(resists(kind)) for kind in ELEMENTS})),
    "Protection from Evil and Good": spell(
        allies(),
        effect(
            WARDED,
            *unswayed_by(f"aberration|{OUTSIDERS}"),
            advantage("save", when=(f"target is:aberration|{OUTSIDERS}", "against:charmed|frightened|possessed")),
        ),
    ),
    "Protection from Poison": spell(
        allies(), End(("poisoned",)), effect(resists("poison"), advantage("save", when=("against:poisoned",)))
    ),
    "Raise Dead": spell(
        allies(1, "not target is:undead"),
        call("revive", End(("poisoned",)), ORDEAL, points=1),
        note="It has been dead for 10 days at most.",
    ),
    "Regenerate": spell(allies(), heal("4d8+15"), effect(on("turn start", heal("1", who="user")))),
    "Reincarnate": spell(
        allies(1, "target is:humanoid"), call("revive", points="all"), note="The GM picks its new race."
    ),
    "Remove Curse": spell(allies(), call("cure", kind="curse")),
    "Resistance": spell(allies(), effect(adds("1d4", "save", once=True))),
    "Resurrection": spell(
        allies(1, "not target is:undead"),
        call("revive", End(("poisoned",)), ORDEAL, points="all"),
        usually(
            within_a_year=(),
            longer=gives(
                "taxed", "cannot cast", "ends on long rest", disadvantage("attack", "check", "save"), who="user"
            ),
        ),
        note="It has been dead for a century at most.",
    ),
    "Revivify": spell(allies(), call("revive", points=1), note="It has been dead for a minute at most."),
    "Sanctuary": spell(
        allies(),
        effect(
            *TURNS_ASIDE,
            on("attacks", End()),
            on("contests", End()),
            on("casts", End(), when=("spell affects a foe",)),
        ),
    ),
    "See Invisibility": spell(effect("sees invisible")),
    "Sequester": spell(
        allies(), gives("invisible", WAKES, also=("unconscious",)), note="It does not age, and no divination finds it."
    ),
    "Shield": spell(
        yours(adds(5, "ac"), lasts=ITS_START),
        triggers=(
            on("would be hit", when=("margin under:5",)),
            on("casts", when=("cast at it:magic missile",), watches="foe", range=120),
        ),
    ),
    "Shield of Faith": spell(allies(), effect(adds(2, "ac"))),
    "Spare the Dying": spell(allies(1, LIVING, "target hp at most:0"), call("stabilize")),
    "Stoneskin": spell(allies(), effect(_MUNDANE)),
    "Teleport": spell(
        allies(9),
        either(
            circle_or_object=Remind("They arrive where they meant to."),
            very_familiar=_journey(5, 13, 24),
            seen_casually=_journey(33, 43, 53),
            seen_once_or_described=_journey(43, 53, 73),
            false_destination=_journey(50, 100, 100),
        ),
    ),
    "True Resurrection": spell(
        allies(), call("revive", End(("poisoned",)), call("cure", kind="curse|disease"), points="all")
    ),
    "True Seeing": spell(allies(), effect("sees invisible", "truesight")),
    "Warding Bond": spell(
        allies(),
        effect(
            adds(1, "ac", "save"),
            resists("all"),
            on("damaged", hurt(Damage("0", plus=("damage",)), who="source")),
            on("damaged", End(), when=("source is down",), watches="source"),
        ),
        note="It ends if the two are over 60 ft apart.",
    ),
    "Wish": spell(
        allies(20, feet=1000),
        usually(
            copy=(),
            other=_TOLL,
            healing=(call("share healing", total=MAX_NUMBER), call("cure", kind=_AILMENTS), *_TOLL),
            better_roll=(gives("wished well", advantage(*_ROLLS, once=True), lasts=Lasting(1)), *_TOLL),
            worse_roll=(gives("wished ill", disadvantage(*_ROLLS, once=True), lasts=Lasting(1)), *_TOLL),
            **{
                f"{kind} resistance": (effect(resists(kind)), *_TOLL)
                for kind in DAMAGE_TYPES
                if kind not in ("electricity", "sonic")
            },
        ),
        note="To copy a spell, cast it next with force. To redo a roll, undo it, wish it better or worse, and roll.",
        implied={f"{level}d10" for level in range(2, 10)},
    ),
    "Wind Walk": spell(
        allies(11),
        effect(*flies(300), _MUNDANE, "cannot attack", "cannot cast", reverts("incapacitated")),
        note="A target can become cloud again, which also takes a minute.",
    ),
}
