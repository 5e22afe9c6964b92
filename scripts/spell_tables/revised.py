"""Where the spells of the 2024 rules differ from those of 5e. A new range, duration or casting time needs no entry."""

import dataclasses
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.model.abilities import Choose, End, Strike
from bot.model.terms import PHYSICAL, SELF, Aim, Cost, Lasting, Modifier
from bot.rules.common.harm import ENDS_ON_HARMING
from bot.rules.common.spells.rewriting import rewritten
from bot.rules.fifth.vocabulary import VOCABULARY
from scripts.spell_tables import barriers, control, creatures, harm, wards, zones
from scripts.spell_tables.control import ASLEEP, BEAST
from scripts.spell_tables.patterns import (
    DIES,
    FALLS,
    RUNS_AWAY,
    TURNS_ASIDE,
    UNTIL_HARMED,
    UNTIL_IT_STRIKES,
    WAKES,
    banished,
    best_of_five,
    by_slot,
    earthquake,
    flies,
    floating_weapon,
    hunters_mark,
    repeats,
    shillelagh,
    storm,
    turning_to_stone,
)
from scripts.spell_tables.shorthand import (
    DAY,
    ELEMENTS,
    ITS_END,
    ITS_START,
    OUTSIDERS,
    YOUR_END,
    YOUR_START,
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
    immune,
    melee,
    on,
    only_if,
    ranged,
    resists,
    save,
    shakes_off,
    speed,
    spell,
    suffers,
    together,
    usually,
    yours,
    zone,
)
from scripts.spell_tables.wards import magic_weapon, reverts

EARLIER = harm.SPELLS | wards.SPELLS | control.SPELLS | zones.SPELLS | barriers.SPELLS | creatures.SPELLS


def changed(name: str, *swaps: tuple[object, object], **fields: Any) -> dict[str, Entry]:  # noqa: ANN401
    """The 5e entry. Each swap is an old value and the new one to put wherever it stands."""
    entry = EARLIER[name]

    def swap(record: Struct) -> Struct:
        values = {key: getattr(record, key) for key in record.__struct_fields__}
        return replace(record, **{key: new for key, value in values.items() for old, new in swaps if value == old})

    swapped = dataclasses.replace(entry, steps=rewritten(entry.steps, swap))
    return {name: dataclasses.replace(swapped, **fields)}


_TWELVE = ("10d6", "12d6")
_BLUNTED = resists("physical")
_CURED = End(("blinded", "deafened", "poisoned"))
_ROOTED = gives("rooted", speed(0), lasts=YOUR_START)
_SKILLS = [*VOCABULARY.skills]
_FEAR = damage("4d10 psychic", "1d10")
_SUGGESTED = save("wis", gives("charmed", UNTIL_HARMED))
_DANCE = (speed(0), disadvantage("attack", "dex save"), advantage("attacked"))
_DREAM = harm.SPELLS["Dream"]
_TRANCE = gives("incapacitated", speed(0), again("nothing", SELF, End(), name="Leave the Trance"), who="user")
_HAND = either(
    fist=melee(damage("5d8 force", "2d8"), reach=1000),
    push=save("str", call("shove")),
    grasp=only_if(
        "target has from user:grappled",
        hurt(damage("4d6+mod bludgeoning", "2d6")),
        otherwise=(save("dex", gives("grappled", escape_by=("athletics", "acrobatics"))),),
    ),
    interpose=gives("held off", adds(-2, "attack", when=("target is source",)), lasts=YOUR_START),
)


def _shaped(note: str = "", **given: str) -> Entry:
    form = call("take form", hit_points="temporary", challenge="target", mind="form", **given)
    return spell(Aim(when=("not target is:immutable",)), call("unless willing", save("wis", form)), note=note)


SPELLS: dict[str, Entry] = {
    **changed("Arcane Hand", steps=repeats("bonus action", foes(feet=125), _HAND).steps),
    **changed(
        "Antipathy/Sympathy",
        ((effect(),), (gives("charmed"),)),
        note="It acts on one kind of creature that comes within 120 ft. Name those as the targets.",
    ),
    **changed("Meld Into Stone", ("bludgeoning", "force")),
    **changed("Barkskin", (16, 17)),
    **changed("Circle of Death", ("8d6", "8d8"), ("2d6", "2d8")),
    **changed("Cure Wounds", ("1d8", "2d8"), aim=allies()),
    **changed("False Life", ("1d4+4", "2d4+4")),
    **changed("Freedom of Movement", aim=allies(more=1)),
    **changed("Goodberry", (Cost(), Cost("bonus action"))),
    **changed("Healing Word", ("1d4", "2d4"), aim=allies()),
    **changed("Hideous Laughter", aim=foes(more=1)),
    **changed("Hold Monster", aim=foes(more=1)),
    **changed("Animal Friendship", aim=foes(1, BEAST, more=1)),
    **changed("Command", aim=foes(more=1), note=""),
    **changed("Ice Storm", ("2d8", "2d10"), ("1d8", "1d10")),
    **changed("Mass Cure Wounds", ("3d8", "5d8"), aim=area("sphere", 30, count=6, affects="allies")),
    **changed("Maze", ("int check", "investigation")),
    **changed("Prismatic Spray", _TWELVE),
    **changed("Prismatic Wall", _TWELVE),
    **changed(
        "Spare the Dying",
        aim=allies(1, "target hp at most:0"),
        note="Its range doubles at levels 5, 11 and 17: use force.",
    ),
    **changed("Vicious Mockery", ("1d4", "1d6"), aim=foes()),
    **changed("Web", (("str",), ("athletics",))),
    **changed("Entangle", (("str",), ("athletics",)), aim=area("cube", 20, "not target is self")),
    **changed("Wind Wall", ("3d8", "4d8")),
    **changed("Mass Suggestion", steps=(_SUGGESTED,)),
    **changed("Suggestion", steps=(_SUGGESTED,)),
    **changed(
        "Animal Shapes", steps=(call("take form", type="beast", challenge="4", mind="own", hit_points="temporary"),)
    ),
    **changed("Shapechange", steps=(call("take form", challenge="target", mind="own", hit_points="temporary"),)),
    **changed(
        "Find Familiar", steps=(call("summon kind", type="beast", challenge=0, default="Owl", stays="yes", who="user"),)
    ),
    "Acid Splash": spell(area("sphere", 5), save("dex", damage("1d6 acid"))),
    "Alter Self": spell(
        either(
            looks=effect(), gills=effect(), claws=effect(again("attack", foes(), melee(damage("1d6+mod slashing"))))
        ),
        note="The caster takes other looks, breathes and swims under water, or grows a weapon.",
    ),
    "Arcane Sword": floating_weapon(90, 30, damage("4d12+mod force")),
    "Blight": spell(
        halved("con", damage("8d8 necrotic", "1d8"), modifiers=(Modifier(("save",), fails=True, when=("is:plant",)),))
    ),
    "Blink": spell(
        effect(
            on(
                "turn end",
                call(
                    "roll for", together(), gives("ethereal", "absent", lasts=ITS_START), die=6, bands="3|6", who="user"
                ),
            )
        ),
        note="It may come back up to 10 ft from where it left.",
    ),
    "Chill Touch": spell(melee(damage("1d10 necrotic"), effect("cannot heal", lasts=YOUR_END))),
    "Color Spray": spell(area("cone", 15), save("con", gives("blinded", lasts=YOUR_END))),
    "Compulsion": spell(
        foes(50),
        save("wis", gives("charmed", shakes_off("wis"), text="It must move as far as it can where the caster points.")),
    ),
    "Contagion": spell(
        either(
            **by_ability(
                lambda ability: save(
                    "con",
                    damage("11d8 necrotic"),
                    gives("poisoned", disadvantage(f"{ability} save"), best_of_five("con")),
                )
            )
        ),
        note="Anything that would end the poison works only if the target makes a Constitution save.",
    ),
    "Counterspell": spell(
        save("con", call("counter and refund")),
        triggers=(on("casts", when=("can see", "can be countered"), watches="foe", range=60),),
    ),
    "Dispel Evil and Good": spell(
        effect(
            disadvantage("attacked", when=(f"target is:{OUTSIDERS}",)),
            again("action", allies(), End(("charmed", "frightened", "possessed")), End(), name="Break Enchantment"),
            again(
                "action",
                foes(1, f"target is:{OUTSIDERS}"),
                save("cha", replace(banished(), outlasts=True)),
                End(),
                name="Dismissal",
            ),
        )
    ),
    "Earthquake": earthquake("12d6", End(("concentrating",))),
    "Enhance Ability": spell(
        allies(more=1),
        either(**by_ability(lambda ability: effect(advantage(f"{ability} check")), "con")),
    ),
    "Enthrall": spell(foes(50, "not in turns"), save("wis", effect(adds(-10, "perception")))),
    "Eyebite": repeats(
        "action",
        foes(feet=60),
        either(
            asleep=save("wis", ASLEEP),
            panicked=save("wis", gives("frightened", *RUNS_AWAY)),
            sickened=save("wis", gives("poisoned")),
        ),
        note="Whoever saves is safe from this casting. Panic ends 60 ft away and out of sight.",
    ),
    "Faithful Hound": spell(
        SELF,
        effect(again("nothing", foes(feet=300), save("dex", damage("4d8 force")), name="Hound's Bite")),
        note=(
            "The hound barks at whoever comes within 30 ft, bites a foe beside it once a round, "
            "and moves 30 ft for an action."
        ),
    ),
    "Flame Blade": spell(effect(again("action", foes(), melee(damage("3d6+mod fire", "1d6"))))),
    "Flame Strike": spell(area("sphere", 10), halved("dex", damage("5d6 fire", "1d6"), damage("5d6 radiant", "1d6"))),
    "Flesh to Stone": spell(
        foes(1, "not target is:construct"),
        save("con", turning_to_stone(), passed=(_ROOTED,)),
        note="The stone is for good if the spell is held to its end.",
    ),
    "Gaseous Form": spell(
        allies(more=1),
        effect(
            *("flying", "cannot attack", "cannot cast", speed(1 / 3), _BLUNTED, immune("prone")),
            *(advantage("str save", "dex save", "con save"), on("drops", End())),
        ),
        note="It drifts 10 ft a turn, through cracks and others' spaces.",
    ),
    "Guidance": spell(allies(), Choose({skill.capitalize(): (effect(adds("1d4", skill)),) for skill in _SKILLS})),
    "Harm": spell(halved("con", damage("14d6 necrotic"), call("never to nothing", call("drain")))),
    "Haste": spell(
        allies(),
        effect(
            *(speed(2), adds(2, "ac"), advantage("dex save"), "extra action"),
            *suffers(("ends",), gives("incapacitated", speed(0), lasts=ITS_END, outlasts=True)),
            text=wards.HASTY,
        ),
    ),
    "Heal": spell(allies(), heal("70", "10"), _CURED),
    "Heroes' Feast": spell(
        allies(12, feet=30),
        call(
            "raise maximum",
            effect(resists("poison"), immune("poisoned"), immune("frightened"), lasts=Lasting(DAY)),
            dice="2d10",
            more="0",
        ),
    ),
    "Heroism": wards.heroism(),
    "Holy Aura": spell(
        zone(
            area("around", 30, affects="allies"),
            advantage("save"),
            disadvantage("attacked"),
            on("was hit", save("con", gives("blinded", lasts=ITS_END)), when=("melee", "target is:fiend|undead")),
        ),
        area("around", 30, affects="allies"),
    ),
    "Hunter's Mark": hunters_mark(adds("1d6", "damage", type="force", when=("target has from user:marked",))),
    "Inflict Wounds": spell(halved("con", damage("2d10 necrotic", "1d10"))),
    "Invisibility": spell(allies(more=1), gives("invisible", *UNTIL_IT_STRIKES, ENDS_ON_HARMING)),
    "Irresistible Dance": spell(
        save(
            "wis",
            gives(
                "charmed", *_DANCE, again("action", SELF, save("wis", passed=(End(),), who="user"), name="Stop Dancing")
            ),
            passed=(gives("rooted", speed(0), lasts=ITS_END, outlasts=True),),
        )
    ),
    "Magic Weapon": spell(allies(), by_slot({2: magic_weapon(1), 3: magic_weapon(2), 6: magic_weapon(3)})),
    "Mass Heal": spell(allies(50), call("share healing", total=700), _CURED),
    "Mass Healing Word": spell(allies(6), heal("2d4+mod", "1d4")),
    "Mirror Image": spell(
        effect(
            on(
                "would be hit",
                call("image takes the hit"),
                when=("not target has sense:blindsight|truesight", "not target has:blinded"),
            )
        )
    ),
    "Phantasmal Killer": spell(halved("wis", _FEAR, effect(disadvantage("attack", "check"), shakes_off("wis", _FEAR)))),
    "Plane Shift": spell(allies(9), banished(), note="They arrive on another plane."),
    "Poison Spray": spell(ranged(damage("1d12 poison"))),
    "Polymorph": _shaped(type="beast"),
    "Power Word Kill": spell(only_if("target hp at most:100", DIES, otherwise=(hurt(damage("12d12 psychic")),))),
    "Power Word Stun": spell(
        only_if("target hp at most:150", gives("stunned", shakes_off("con")), otherwise=(_ROOTED,))
    ),
    "Prayer of Healing": spell(
        allies(5, "not target has:prayed for"),
        heal("2d8", "1d8"),
        call("short rest"),
        gives("prayed for", "ends on long rest"),
        note="Each may also spend hit dice, with /rest.",
    ),
    "Produce Flame": spell(effect(again("action", foes(feet=60), ranged(damage("1d8 fire"))))),
    "Ray of Enfeeblement": spell(
        save(
            "con",
            effect(
                disadvantage("str check", "str save"),
                disadvantage("attack", when=("uses:str",)),
                adds("-1d8", "damage"),
                shakes_off("con"),
            ),
            passed=(gives("shaken aim", disadvantage("attack", once=True), lasts=YOUR_START, outlasts=True),),
        )
    ),
    "Resistance": spell(
        allies(),
        either(
            **{
                kind: effect(adds("-1d4", "damage taken", type=kind))
                for kind in (*PHYSICAL, *ELEMENTS, "necrotic", "poison", "radiant")
            }
        ),
    ),
    "Sanctuary": spell(
        allies(),
        effect(*TURNS_ASIDE, on("attacks", End()), on("casts", End()), ENDS_ON_HARMING),
    ),
    "Shillelagh": shillelagh({1: "1d8", 5: "1d10", 11: "1d12", 17: "2d6"}, "force"),
    "Shocking Grasp": spell(melee(damage("1d8 lightning"), effect("no opportunity attacks", lasts=ITS_START))),
    "Sleep": spell(
        area("sphere", 5, "not target is:elf|immune to sleep", "not target immune to:exhaustion", affects="foes"),
        save("wis", gives("incapacitated", WAKES, on("turn end", save("wis", ASLEEP, who="user"), End()))),
    ),
    **changed("Slow", note="One in four of its spells with gestures fails."),
    "Spiritual Weapon": floating_weapon(60, 20, damage("1d8+mod force", "1d8")),
    "Stoneskin": spell(allies(), effect(_BLUNTED)),
    "Storm of Vengeance": storm(300, "4d6", None),
    "Telekinesis": repeats(
        "action",
        foes(1, "target size at most:huge", feet=60),
        save("str", gives("restrained", lasts=YOUR_END), call("carry", feet=30)),
        note="Give at as well to carry the target there. It can move an object instead.",
    ),
    "Hallow": barriers.hallow(),
    "Demiplane": spell(
        SELF,
        yours(again("nothing", foes(20, feet=1000), FALLS, name="Shunt Out")),
        note="A door opens on a private room 30 ft across. Use Shunt Out on those who leave as it closes.",
    ),
    "Dream": dataclasses.replace(_DREAM, steps=(_TRANCE, *_DREAM.steps)),
    "Thaumaturgy": spell(
        SELF,
        usually(omen=(), booming_voice=effect(advantage("intimidation"))),
        note="A small omen: strange eyes, guttering flames, a slammed door.",
    ),
    "True Polymorph": _shaped("It is for good if held to its end. The GM judges a change to or from an object."),
    "True Strike": spell(
        foes(),
        yours(
            *(
                adds(0, "attack", "damage", plus=("spellcasting", f"minus own:{used}"), when=(f"uses:{used}",))
                for used in ("str", "dex")
            ),
            *(adds("1d6", "damage", type="radiant", when=(f"level at least:{level}",)) for level in (5, 11, 17)),
        ),
        Strike(),
        End(("true strike",), who="user"),
    ),
    "Weird": spell(
        area("sphere", 30, affects="foes"),
        halved("wis", damage("10d10 psychic"), gives("frightened", shakes_off("wis", damage("5d10 psychic")))),
    ),
    "Wind Walk": spell(
        allies(11),
        effect(*flies(300), _BLUNTED, immune("prone"), "cannot attack", "cannot cast", reverts("stunned")),
        note="A target can become cloud again, which also takes a minute.",
    ),
}
