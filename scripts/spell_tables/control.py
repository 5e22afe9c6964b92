"""Spells that charm, hold, curse or hinder."""

from bot.model.abilities import End, Step
from bot.model.creature import OBEYS
from bot.model.terms import SELF, Aim, Defence, Lasting, Modifier
from bot.rules.common.conditions import LASHES_OUT, WANDERS
from scripts.spell_tables.patterns import (
    DIES,
    FALLS,
    IF_FOUGHT,
    LOSES_ACTION,
    RUNS_AWAY,
    UNTIL_HARMED,
    WAKES,
    banished,
    best_of_five,
    charm,
    dominate,
    hunters_mark,
    more_damage,
    repeats,
    turning_to_stone,
)
from scripts.spell_tables.shorthand import (
    CHARMABLE,
    DAY,
    HOUR,
    ITS_END,
    MINUTE,
    THIS_TURN,
    YOUR_END,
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
    effect,
    either,
    foes,
    gives,
    hurt,
    immune,
    melee,
    on,
    only_if,
    ranged,
    save,
    shakes_off,
    speed,
    spell,
    suffers,
    usually,
    yours,
)

HUMANOID, BEAST = "target is:humanoid", "target is:beast"
ASLEEP = gives("unconscious", WAKES, text="Another can use an action to wake it.")
HELD = save("wis", gives("paralyzed", shakes_off("wis")))
CONFUSED = (
    "no reactions",
    on(
        "turn start",
        call(
            "roll for",
            gives(
                "wandering",
                "only moves",
                WANDERS,
                lasts=THIS_TURN,
                text="It moves as far as it can in a random direction.",
            ),
            gives("dazed", "only moves", speed(0), lasts=THIS_TURN),
            gives(
                "lashing out",
                speed(0),
                LASHES_OUT,
                lasts=THIS_TURN,
                text="It attacks a random creature in reach, if any.",
            ),
            die=10,
            bands="1|6|8",
            who="user",
        ),
    ),
)


def weakened(ability: str, *more: Part) -> tuple[Part, ...]:
    return disadvantage(f"{ability} check", f"{ability} save"), *more


def _sick(*parts: Part, also: tuple[str, ...] = ()) -> Step:
    return melee(effect("disease", best_of_five("con"), *parts, also=also))


def _cursed(*parts: Part) -> Step:
    return save("wis", effect("curse", *parts))


def _nightmare(up: str = "") -> Step:
    return save("wis", gives("frightened", shakes_off("wis", damage("4d10 psychic", up), at="turn start")))


def _obeys(*parts: Part, text: str = "") -> Step:
    return save("wis", effect(*parts, text=text, lasts=ITS_END))


def _upended(feet: int, *first: Step) -> Step:
    return save("dex", *first, effect("flying", speed(0), *suffers(("ends",), call("fall", feet=feet))))


_DEAF, _BLIND = (gives(name, lasts=Lasting(10 * MINUTE)) for name in ("deafened", "blinded"))
_STRICKEN = gives("stunned", also=("blinded", "deafened"), lasts=Lasting(HOUR))
_BY_HIT_POINTS = only_if("target hp at most:50", gives("deafened", lasts=Lasting(MINUTE)))
for _most, _steps in ((40, (_DEAF, _BLIND)), (30, (_STRICKEN,)), (20, (DIES,))):
    _BY_HIT_POINTS = only_if(f"target hp at most:{_most}", *_steps, otherwise=(_BY_HIT_POINTS,))
_SLUGGISH = ("no reactions", "one attack", "action or bonus action")
_SUGGESTED = save("wis", effect(UNTIL_HARMED), against=("charmed",))
_FOLLOWS = "A target follows a reasonable suggestion that it can understand, until that is done."

SPELLS = {
    "Animal Friendship": spell(foes(1, BEAST, "target score at most:int 3", more=1), charm(UNTIL_HARMED, fought=False)),
    "Antipathy/Sympathy": spell(
        foes(50),
        either(antipathy=save("wis", gives("frightened")), sympathy=save("wis", effect())),
        note="It acts on one kind of creature that sees the object or comes within 60 ft. Name those as the targets.",
    ),
    "Awaken": spell(
        allies(1, "target is:beast|plant", "target score at most:int 3"),
        gives("charmed", lasts=Lasting(30 * DAY)),
        note="It gains a language and an Intelligence of 10.",
    ),
    "Bane": spell(foes(3, more=1), save("cha", effect(adds("-1d4", "attack", "save")))),
    "Banishment": spell(
        foes(more=1), save("cha", banished()), note="A creature of another plane stays away after a full minute."
    ),
    "Bestow Curse": spell(
        either(
            wasted_turns=_cursed(*suffers(("turn start",), save("wis", LOSES_ACTION))),
            poor_aim=_cursed(disadvantage("attack", when=("target is source",))),
            more_damage=_cursed(on("is hit", more_damage(damage("1d8 necrotic")), when=("target is source",))),
            **by_ability(lambda ability: _cursed(*weakened(ability))),
        ),
        longer={4: 10 * MINUTE, 5: 8 * HOUR, 7: DAY, 9: 0},
        unheld_from=5,
    ),
    "Blindness/Deafness": spell(
        foes(more=1),
        usually(
            blindness=save("con", gives("blinded", shakes_off("con"))),
            deafness=save("con", gives("deafened", shakes_off("con"))),
        ),
    ),
    "Calm Emotions": spell(
        area("sphere", 20, HUMANOID),
        call(
            "unless willing",
            save("cha", End(("charmed", "frightened")), effect(immune("charmed"), immune("frightened"))),
        ),
        note=(
            "It can make a target indifferent instead, until provoked. A charm or fear that it stills comes back after."
        ),
    ),
    "Charm Person": spell(foes(1, HUMANOID, more=1), charm(UNTIL_HARMED)),
    "Color Spray": spell(
        area("cone", 15, "not target has:blinded|unconscious"),
        call("weakest first", gives("blinded", lasts=YOUR_END), dice="6d10", more="2d10"),
    ),
    "Command": spell(
        foes(1, "not target is:undead", more=1),
        either(
            halt=_obeys("only moves", speed(0), text="It stays still and does nothing this turn."),
            grovel=_obeys(
                "only moves",
                speed(0),
                "cannot stand",
                *suffers(("turn start",), FALLS),
                text="It grovels for its turn.",
            ),
            flee=_obeys(*RUNS_AWAY, text="It spends its turn getting away from the caster."),
            drop=_obeys(
                "only moves",
                speed(0),
                *suffers(("turn start",), call("drop weapon")),
                text="It drops what it holds, and its turn ends.",
            ),
            approach=_obeys("only moves", text="It spends its turn coming to the caster."),
        ),
        note="A target must understand the word.",
    ),
    "Compulsion": spell(
        foes(50, CHARMABLE),
        save(
            "wis",
            effect(shakes_off("wis"), text="It must move as far as it can in the direction that the caster names."),
        ),
    ),
    "Confusion": spell(area("sphere", 10), save("wis", effect(*CONFUSED, shakes_off("wis"))), wider=5),
    "Contagion": spell(
        either(
            blinding_sickness=_sick(*weakened("wis"), also=("blinded",)),
            filth_fever=_sick(*weakened("str", disadvantage("attack", when=("uses:str",)))),
            flesh_rot=_sick(disadvantage("cha check"), Defence("vulnerable", "all")),
            mindfire=_sick(*weakened("int", *CONFUSED)),
            seizure=_sick(*weakened("dex", disadvantage("attack", when=("uses:dex",)))),
            slimy_doom=_sick(*weakened("con", *suffers(("damaged",), gives("stunned", lasts=ITS_END)))),
        )
    ),
    "Divine Word": spell(
        foes(50, "not target has:deafened"),
        save("cha", _BY_HIT_POINTS, only_if("target is:celestial|elemental|fey|fiend", banished(lasts=Lasting(DAY)))),
    ),
    "Dominate Beast": dominate(foes(1, BEAST), longer={5: 10 * MINUTE, 6: HOUR, 7: 8 * HOUR}),
    "Dominate Monster": dominate(foes(), longer={9: 8 * HOUR}),
    "Dominate Person": dominate(foes(1, HUMANOID), longer={6: 10 * MINUTE, 7: HOUR, 8: 8 * HOUR}),
    "Enthrall": spell(foes(50, CHARMABLE), save("wis", effect(disadvantage("perception")), modifiers=IF_FOUGHT)),
    "Eyebite": repeats(
        "action",
        foes(feet=60),
        either(
            asleep=save("wis", ASLEEP),
            panicked=save("wis", gives("frightened", *RUNS_AWAY)),
            sickened=save("wis", gives("sickened", disadvantage("attack", "check"), shakes_off("wis"))),
        ),
        note="Whoever saves is safe from this casting. Panic ends 60 ft away and out of sight.",
    ),
    "Faerie Fire": spell(
        area("cube", 20), save("dex", effect("seen", advantage("attacked", when=("target can see",))))
    ),
    "Fear": spell(
        area("cone", 30),
        save(
            "wis",
            call("drop weapon"),
            gives(
                "frightened",
                *RUNS_AWAY,
                on("turn end", save("wis", passed=(End(),), who="user"), when=("not sees source",)),
            ),
        ),
    ),
    "Flesh to Stone": spell(
        save("con", turning_to_stone()), note="The stone is for good if the spell is held to its end."
    ),
    "Geas": spell(
        charm(again("nothing", SELF, hurt(damage("5d10 psychic"), who="user"), name="Defy Geas"), fought=False),
        note="Use Defy Geas on a day when it goes against its orders.",
        longer={7: 0},
    ),
    "Hideous Laughter": spell(
        foes(1, "target score at least:int 5"),
        save(
            "wis",
            FALLS,
            gives(
                "incapacitated",
                "cannot stand",
                shakes_off("wis"),
                shakes_off("wis", at="damaged", modifiers=(advantage("save"),)),
            ),
        ),
    ),
    "Hold Monster": spell(foes(1, "not target is:undead", more=1), HELD),
    "Hold Person": spell(foes(1, HUMANOID, more=1), HELD),
    "Hunter's Mark": hunters_mark(adds("1d6", "damage", when=("weapon", "target has from user:marked"))),
    "Hypnotic Pattern": spell(
        area("cube", 30, "not target has:blinded"), charm(WAKES, speed(0), fought=False, also=("incapacitated",))
    ),
    "Imprisonment": spell(
        either(
            chains=save("wis", gives("restrained")),
            slumber=save("wis", gives("unconscious")),
            prison=save("wis", banished()),
        )
    ),
    "Irresistible Dance": spell(
        foes(1, CHARMABLE),
        effect(
            speed(0),
            disadvantage("attack", "dex save"),
            advantage("attacked"),
            again("action", SELF, save("wis", passed=(End(),), who="user"), name="Stop Dancing"),
        ),
    ),
    "Levitate": spell(
        Aim(),
        call("unless willing", save("con", effect("flying", speed(0)))),
        note="It rises or sinks 20 ft at a time, and can pull itself along.",
    ),
    "Magic Jar": spell(
        effect(
            again(
                "action",
                foes(1, HUMANOID, feet=100),
                save("cha", gives("possessed", OBEYS), call("take over")),
                name="Possess",
            )
        ),
        note="The caster's body lies senseless. A host has the caster's mental scores and class features.",
    ),
    "Mass Suggestion": spell(foes(12, CHARMABLE), _SUGGESTED, note=_FOLLOWS, longer={7: 10 * DAY, 8: 30 * DAY, 9: 0}),
    "Maze": spell(
        gives(
            "in the maze",
            "absent",
            speed(0),
            again("action", SELF, save("int check", dc=20, passed=(End(),), who="user"), name="Leave the Maze"),
        )
    ),
    "Modify Memory": spell(
        charm(WAKES, also=("incapacitated",)), note="The caster can rewrite ten minutes of its last day."
    ),
    "Phantasmal Killer": spell(_nightmare("1d10")),
    "Planar Binding": spell(
        foes(1, "target is:celestial|elemental|fey|fiend"),
        save("cha", effect()),
        note="It serves the caster, to the letter.",
        longer={6: 10 * DAY, 7: 30 * DAY, 8: 0},
    ),
    "Plane Shift": spell(
        Aim(count=9),
        only_if("target is foe", melee(save("cha", banished())), otherwise=(banished(),)),
        note="They arrive on another plane.",
    ),
    "Power Word Stun": spell(foes(1, "target hp at most:150"), gives("stunned", shakes_off("con"))),
    "Ray of Enfeeblement": spell(
        ranged(effect(Modifier(("damage",), times=0.5, when=("weapon", "uses:str")), shakes_off("con")))
    ),
    "Resilient Sphere": spell(
        Aim(when=("target size at most:large",)),
        call("unless willing", save("dex", effect(immune("all"), "cannot attack", speed(0.5)))),
        note="Nothing passes in or out of the sphere.",
    ),
    "Reverse Gravity": spell(
        area("sphere", 50, "not airborne"),
        usually(
            open_sky=_upended(100),
            **{f"{feet} ft ceiling": _upended(feet, call("fall", feet=feet)) for feet in (10, 20, 30, 50)},
        ),
        note="Only one with something fixed in reach gets the save.",
    ),
    "Scrying": spell(
        foes(feet=1_000_000),
        usually(
            **{
                f"{known}{token}": save("wis", effect(), modifiers=(adds(knowledge + link, "save"),))
                for known, knowledge in {"met": 0, "heard of": 5, "familiar": -5}.items()
                for token, link in {"": 0, " with a likeness": -2, " with a belonging": -4, " with a hair": -10}.items()
            }
        ),
        note="The caster watches it.",
    ),
    "Sleep": spell(
        area(
            "sphere", 20, "not target has:unconscious", "not target is:undead|elf|half-elf|immune to sleep", CHARMABLE
        ),
        call("weakest first", ASLEEP, dice="5d8", more="2d8"),
    ),
    "Slow": spell(
        area("cube", 40, count=6, affects="foes"),
        save("wis", effect(speed(0.5), adds(-2, "ac", "dex save"), *_SLUGGISH, shakes_off("wis"))),
        note="Half the time, its spell takes a turn longer.",
    ),
    "Suggestion": spell(foes(1, CHARMABLE), _SUGGESTED, note=_FOLLOWS),
    "Telekinesis": repeats(
        "action",
        foes(1, "target size at most:huge", feet=60),
        call("contest", gives("restrained", lasts=YOUR_END), call("carry", feet=30), against="str"),
        note="Give at as well to carry the target there. It can move an object of up to 1,000 lb instead.",
    ),
    "True Strike": spell(
        gives("studied"), yours(advantage("attack", when=("target has from user:studied",), once=True)), lasts=YOUR_END
    ),
    "Weird": spell(area("sphere", 30), _nightmare()),
}
