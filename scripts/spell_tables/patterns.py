"""Pieces that several spells share."""

from bot.model.abilities import Action, Alter, Apply, End, Event, If, Step, Trigger
from bot.model.terms import Aim, Damage, Lasting, Modifier, Takes
from scripts.spell_tables.shorthand import (
    DAY,
    HOUR,
    THIS_TURN,
    Blow,
    Entry,
    Part,
    advantage,
    again,
    area,
    call,
    damage,
    foes,
    gives,
    halved,
    hurt,
    melee,
    on,
    save,
    shakes_off,
    spell,
    yours,
    zone,
)

ENTERS_OR_STARTS: tuple[Event, ...] = ("enters", "turn start")
ENTERS_OR_ENDS: tuple[Event, ...] = ("enters", "turn end")
ROUGH = "difficult ground"
WAKES = "ends on damage"
IF_FOUGHT = (advantage("save", when=("in turns", "target is foe")),)
UNTIL_HARMED = on("damaged", End(), when=("target is foe",))
UNTIL_IT_STRIKES = (on("has hit", End()), on("has missed", End()), on("casts", End()))
TURNS_ASIDE = (
    on("attacked", save("wis", Alter("fail"))),
    on("casts", save("wis", Alter("fail")), when=("harmful spell at it",), watches="foe", range=1000),
)
FALLS = Apply("prone", outlasts=True)
DIES = Apply("dead")
LOSES_ACTION = gives("loses its action", "only moves", lasts=THIS_TURN)


def charm(*parts: Part, fought: bool = True, also: tuple[str, ...] = ()) -> Step:
    return save("wis", gives("charmed", *parts, also=also), modifiers=IF_FOUGHT if fought else ())


def dominate(aim: Aim, **longer: object) -> Entry:
    note = "The caster directs the target, and the GM acts for it as told."
    return spell(aim, charm(shakes_off("wis", at="damaged")), note=note, **longer)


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


def by_slot(make: dict[int, Step], test: str = "slot at least") -> Step:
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
    note = "The caster has advantage on checks to find the target."
    return spell(gives("marked"), yours(extra, moves), note=note, longer={3: 8 * HOUR, 5: DAY})


def storm(radius: int, acid: str, deaf_for: Lasting | None) -> Entry:
    rounds = (
        call("in zone", hurt(damage(f"{acid} acid")), radius=radius),
        call("in zone", halved("dex", damage("10d6 lightning")), radius=radius, foes=6),
        call("in zone", hurt(damage("2d6 bludgeoning")), radius=radius),
        call("in zone", hurt(damage("1d6 cold")), radius=radius),
    )
    return spell(
        area("sphere", radius),
        zone(area("sphere", radius), keeps=(on("turn start", call("count turn", *rounds)),)),
        save("con", damage("2d6 thunder"), gives("deafened", lasts=deaf_for, outlasts=bool(deaf_for))),
        note="From its fifth round the area is difficult ground, nobody can see in it, and missiles are useless.",
    )
