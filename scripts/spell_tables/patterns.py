"""Pieces that several spells share."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from bot.engine.barriers import ATTACKING, SEEING
from bot.model.abilities import Action, Alter, Apply, Aura, End, Event, If, Step, Steps, Trigger
from bot.model.creature import OBEYS
from bot.model.terms import SELF, Aim, Damage, Lasting, Modifier, Takes
from bot.rules.common.conditions import FLEES
from scripts.spell_tables.shorthand import (
    CHARMABLE,
    DAY,
    HOUR,
    THIS_TURN,
    Blow,
    Entry,
    Part,
    adds,
    advantage,
    again,
    area,
    call,
    damage,
    effect,
    feature,
    foes,
    gives,
    halved,
    hurt,
    melee,
    on,
    only_if,
    save,
    shakes_off,
    spell,
    together,
    usually,
    yours,
    zone,
)

ENTERS_OR_STARTS: tuple[Event, ...] = ("enters", "turn start")
ENTERS_OR_ENDS: tuple[Event, ...] = ("enters", "turn end")
ROUGH = "difficult ground"
WAKES = "ends on damage"
IF_FOUGHT = (advantage("save", when=("in turns", "target is foe")),)
UNTIL_HARMED = on("damaged", End(), when=("target is foe",))
UNTIL_IT_STRIKES = (
    on("has hit", End()),
    on("has missed", End()),
    on("contests", End()),
    on("casts", End(), when=("not spell attacks",)),
)
TURNS_ASIDE = (
    on("attacked", save("wis", Alter("fail"))),
    on("casts", save("wis", Alter("fail")), when=("harmful spell at it",), watches="foe", range=1000),
)
FALLS = Apply("prone", outlasts=True)
DIES = Apply("dead")
OPAQUE = Modifier((SEEING,), fails=True)
RUNS_AWAY = ("only moves", FLEES)
LOSES_ACTION = gives("loses its action", "only moves", lasts=THIS_TURN)


def charm(*parts: Part, fought: bool = True, also: tuple[str, ...] = ()) -> Step:
    return save("wis", gives("charmed", *parts, also=also), modifiers=IF_FOUGHT if fought else ())


def dominate(aim: Aim, **longer: Any) -> Entry:  # noqa: ANN401
    bound = gives("charmed", OBEYS, shakes_off("wis", at="damaged"))
    aim = replace(aim, when=(*aim.when, CHARMABLE))
    return spell(aim, save("wis", bound, call("take over"), modifiers=IF_FOUGHT), **longer)


def bars(*ways: str, when: tuple[str, ...] = ()) -> Modifier:
    """For a zone. The ways are those of bot/engine/barriers.py."""
    return Modifier(ways, fails=True, when=when)


def unswayed_by(kinds: str) -> tuple[Trigger, ...]:
    """It does not end a hold that they already have."""
    sways = ("charmed", "frightened", "possessed")
    whens = ((f"target is:{kinds}", f"against:{sway}", f"not has:{sway}") for sway in sways)
    return tuple(on("fails save", Alter("succeed"), when=when) for when in whens)


def borrowed_senses() -> Action:
    """Switches between a double's senses and the caster's own."""
    back = again("bonus action", SELF, End(), name="Use Own Senses")
    return again("bonus action", SELF, gives("blinded", back, also=("deafened",)), name="Use Double's Senses")


def holy_or_unholy(make: Callable[[str], Steps]) -> Step:
    """Sheets hold no alignment, so a fiend, an undead or one with the trait "evil" is taken to be evil."""
    holy, unholy = make("radiant"), make("necrotic")
    choices = usually(necrotic=unholy, radiant=holy), usually(radiant=holy, necrotic=unholy)
    return If(("is:evil|fiend|undead",), choices[:1], choices[1:], who="user")


def drifts(feet: int, *steps: Step, **given: str) -> Trigger:
    return on("turn start", call("drift", *steps, feet=feet, who="user", **given))


def banished(*parts: Part, lasts: Lasting | None = None) -> Apply:
    return gives("banished", "absent", "cannot act", *parts, lasts=lasts)


def flies(feet: int) -> tuple[Part, ...]:
    return "flying", Modifier(("speed",), feet, is_floor=True)


def best_of_five(ability: str, *third_failure: Step) -> Trigger:
    """A save at each turn's end. Three successes end the condition, and three failures bring on the steps."""
    failed = call("keep count", *third_failure, call("settle"), of="failed saves", to=3)
    return on(
        "turn end", save(ability, failed, passed=(call("keep count", End(), of="passed saves", to=3),), who="user")
    )


def turning_to_stone(outlasts: bool = False) -> Apply:
    return gives("restrained", best_of_five("con", gives("petrified", outlasts=outlasts)))


def repeats(takes: Takes, aim: Aim, *steps: Step, keeps: tuple[Part, ...] = (), note: str = "") -> Entry:
    """A spell that acts as it is cast, and lets its caster do the same on later turns."""
    return spell(aim, yours(again(takes, aim, *steps), *keeps), *steps, note=note)


def floating_weapon(feet: int, moves: int, *blow: Blow) -> Entry:
    """On a map it stays beside whatever it last struck, and can go only so far from there."""
    strike = melee(*blow, reach=1000)
    later = again("bonus action", Aim(range=1000, affects="foes"), call("hover", strike, feet=moves))
    return spell(Aim(range=feet + 5, affects="foes"), yours(later), call("hover", strike, feet=feet))


def steers(takes: Takes, aim: Aim, feet: int, *steps: Step) -> Action:
    """Moves the caster's zone."""
    return again(takes, aim, call("move zone", feet=feet, who="user"), *steps)


def more_damage(*parts: Damage) -> Alter:
    return Alter("damage", damage=parts)


def by_slot(make: Mapping[int, Step], test: str = "slot at least") -> Step:
    """The step under the highest slot level that the spell reaches."""
    highest = max(make)
    lower = {level: step for level, step in make.items() if level < highest}
    if not lower:
        return make[highest]
    return If((f"{test}:{highest}",), (make[highest],), (by_slot(lower, test),), who=make[highest].who)


def summons(note: str = "", **given: int | str) -> Entry:
    return spell(Aim(), call("summon" if "name" in given else "summon kind", who="user", **given), note=note)


def hunters_mark(extra: Modifier) -> Entry:
    moves = again("bonus action", foes(feet=90), call("move mark", gives("marked"), mark="marked"), name="Move Mark")
    keen = gives("tracking", advantage("perception", "survival", once=True), lasts=THIS_TURN)
    tracks = again("nothing", SELF, keen, name="Track Quarry")
    note = "Use Track Quarry before a check to find the target."
    return spell(gives("marked"), yours(extra, moves, tracks), note=note, longer={3: 8 * HOUR, 5: DAY})


def earthquake(rubble: str, *failed: Step, first: Steps = ()) -> Entry:
    """`failed` follows being thrown down."""
    ground, anyone = area("sphere", 100), foes(50, feet=1000)
    tremor = only_if("not airborne", save("dex", FALLS, *failed))
    buried = gives("restrained", escape=20, escape_by=("athletics",), outlasts=True)
    keeps = (
        on("turn end", call("in zone", tremor, radius=100, who="user")),
        again("nothing", anyone, save("dex", call("fall", feet="1d10*10")), name="Open Fissure"),
        again("nothing", anyone, halved("dex", damage(f"{rubble} bludgeoning"), FALLS, buried), name="Collapse"),
    )
    note = "Use Open Fissure on those over one of the GM's 1d6 fissures. Buildings take 50 a round: then use Collapse."
    return spell(ground, zone(ground, ROUGH, keeps=keeps), *first, tremor, note=note)


def storm(radius: int, acid: str, deaf_for: Lasting | None, *in_the_gale: Step) -> Entry:
    gale = feature(ROUGH, OPAQUE, bars(ATTACKING, when=("ranged", "weapon")))
    chill = call("in zone", hurt(damage("1d6 cold")), *in_the_gale, radius=radius)
    rounds = (
        call("in zone", hurt(damage(f"{acid} acid")), radius=radius),
        call("in zone", halved("dex", damage("10d6 lightning")), radius=radius, foes=6),
        call("in zone", hurt(damage("2d6 bludgeoning")), radius=radius),
        together(gives("freezing gale", Aura(area("sphere", radius), gale), who="user"), chill),
        chill,
    )
    return spell(
        area("sphere", radius),
        zone(area("sphere", radius), keeps=(on("turn start", call("count turn", *rounds)),)),
        save("con", damage("2d6 thunder"), gives("deafened", lasts=deaf_for, outlasts=bool(deaf_for))),
    )


def shillelagh(dice_by_level: dict[int, str], kind: str) -> Entry:
    """It changes a club or staff on the sheet. One who lists neither gets the blow as something to /use."""
    staff = ("attack named:club|quarterstaff|staff",)
    keener = adds(0, "attack", "damage", plus=("spellcasting over str",), when=staff)
    by_level: dict[int, Step] = {
        level: only_if(
            "wields:club|quarterstaff|staff",
            effect(keener, adds(dice, "damage die", type=kind, when=staff), "magical attacks"),
            otherwise=(effect(again("attack", foes(), melee(damage(f"{dice}+mod {kind}")))),),
        )
        for level, dice in dice_by_level.items()
    }
    return spell(SELF, by_slot(by_level, "level at least"), grows=False)
