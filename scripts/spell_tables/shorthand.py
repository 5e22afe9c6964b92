"""Short ways to write the records of bot/model/abilities.py.

An entry states only what a spell does. Its level, casting time, range and duration come from the source, and
scripts/spell_tables/assembly.py fills them in.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from bot.model.abilities import (
    Action,
    Apply,
    Attack,
    Aura,
    Call,
    Choose,
    End,
    Event,
    Feature,
    Heal,
    Hurt,
    If,
    Save,
    Step,
    Steps,
    Strike,
    Trigger,
)
from bot.model.stats import ABILITIES
from bot.model.terms import DAMAGE_TYPES, SELF, Aim, Amount, Cost, Damage, Defence, Lasting, Modifier, Pool, Takes

SPELL = "*"  # stands for the spell's own name
MINUTE, HOUR, DAY = 10, 600, 14_400
YOUR_START, YOUR_END = Lasting(until="start", whose="user"), Lasting(until="end", whose="user")
ITS_START, ITS_END, THIS_TURN = Lasting(until="start"), Lasting(until="end"), Lasting(until="this turn")
ELEMENTS = ("fire", "acid", "cold", "lightning", "thunder")
SIX = ("wis", "str", "dex", "con", "int", "cha")
OUTSIDERS = "celestial|elemental|fey|fiend|undead"
LIVING = "not target is:undead|construct"
CHARMABLE = "not target immune to:charmed"

Part = Modifier | Defence | Trigger | Action | Aura | str  # of a feature; a string is a trait
Blow = Damage | Step


@dataclass(frozen=True)
class Entry:
    steps: Steps
    aim: Aim | None  # with none: the caster for a spell whose range is Self, and otherwise one foe
    note: str  # what the GM must judge
    extra: dict[str, Any] = field(default_factory=dict)  # further fields of Spell, and `lasts`, `grows`, `implied`
    is_judged: bool = False


def spell(*parts: Aim | Step, note: str = "", **extra: object) -> Entry:
    aims = [part for part in parts if isinstance(part, Aim)]
    return Entry(tuple(part for part in parts if not isinstance(part, Aim)), aims[0] if aims else None, note, extra)


def foes(count: int = 0, *when: str, more: int = 0, feet: int = 0) -> Aim:
    """`more` is how many further targets each higher slot level gives."""
    return Aim(range=feet, count=count if count > 1 else 0, per_slot=more, affects="foes", when=when)


def allies(count: int = 0, *when: str, more: int = 0, feet: int = 0) -> Aim:
    return replace(foes(count, *when, more=more, feet=feet), affects="allies")


def area(shape: Any, size: int, *when: str, **rest: Any) -> Aim:  # noqa: ANN401
    return Aim(shape, size=size, when=when, **rest)


def damage(text: str, up: str = "", **rest: Any) -> Damage:  # noqa: ANN401
    """Such as "8d6 fire". `up` is added for each higher slot level, and "+mod" adds the caster's modifier."""
    dice, _, kind = text.partition(" ")
    assert kind in (*DAMAGE_TYPES, ""), text
    return Damage(dice.removesuffix("+mod"), kind, per_slot=up, plus=_modifier(dice), **rest)


def _modifier(dice: str) -> tuple[str, ...]:
    return ("spellcasting",) if dice.endswith("+mod") else ()


def heal(dice: str, up: str = "", **rest: Any) -> Heal:  # noqa: ANN401
    return Heal(Amount(dice.removesuffix("+mod"), per_slot=up, plus=_modifier(dice)), **rest)


def _split(blows: tuple[Blow, ...]) -> tuple[tuple[Damage, ...], Steps]:
    return tuple(b for b in blows if isinstance(b, Damage)), tuple(b for b in blows if not isinstance(b, Damage))


def hurt(*parts: Damage, **rest: Any) -> Hurt:  # noqa: ANN401
    return Hurt(parts, **rest)


def save(ability: str, *failed: Blow, **rest: Any) -> Save:  # noqa: ANN401
    """The damage and steps are for a failure. A success takes nothing."""
    harm, steps = _split(failed)
    return Save(f"{ability} save" if ability in SIX else ability, damage=harm, failed=steps, **rest)


def halved(ability: str, *failed: Blow, **rest: Any) -> Save:  # noqa: ANN401
    """A success takes half the damage."""
    return save(ability, *failed, half=True, **rest)


def ranged(*hit: Blow, on_miss: Steps = ()) -> Strike:
    harm, steps = _split(hit)
    return Strike(own=Attack(SPELL, 0, harm, ("ranged", "spell"), on_hit=steps, on_miss=on_miss))


def melee(*hit: Blow, reach: int = 5) -> Strike:
    harm, steps = _split(hit)
    return Strike(own=Attack(SPELL, 0, harm, ("spell",), reach, on_hit=steps))


def feature(*parts: Part, text: str = "") -> Feature:
    def every(kind: type) -> tuple[Any, ...]:
        return tuple(part for part in parts if isinstance(part, kind))

    lists = (every(Modifier), every(Defence), every(Trigger), every(Action), every(str))
    return Feature(SPELL, text, *lists, (), next(iter(every(Aura)), None))


def gives(condition: str, *parts: Part, also: tuple[str, ...] = (), text: str = "", **rest: Any) -> Apply:  # noqa: ANN401
    """A condition, with more to it if there are parts. It lasts as long as the spell, unless `lasts` is given."""
    return Apply(condition, feature(*parts, text=text), also=tuple(map(Apply, also)), **rest)


def effect(*parts: Part, **rest: Any) -> Apply:  # noqa: ANN401
    """A condition under the spell's own name."""
    return gives(SPELL, *parts, **rest)


def yours(*parts: Part, **rest: Any) -> Apply:  # noqa: ANN401
    """The same, on the caster."""
    return effect(*parts, who="user", **rest)


def zone(aim: Aim, *parts: Part, keeps: tuple[Part, ...] = (), **rest: Any) -> Apply:  # noqa: ANN401
    """Whoever is in the area has the parts. The caster has those in `keeps`."""
    return yours(Aura(aim, feature(*parts)), *keeps, **rest)


def on(event: Event, *steps: Step, when: tuple[str, ...] = (), **rest: Any) -> Trigger:  # noqa: ANN401
    return Trigger(event, steps, when, **rest)


def suffers(events: tuple[Event, ...], *steps: Step, when: tuple[str, ...] = ()) -> tuple[Trigger, ...]:
    """Steps that fall on whoever has the feature, at each of the events."""
    return tuple(Trigger(event, tuple(replace(step, who="user") for step in steps), when) for event in events)


def shakes_off(ability: str, *failed: Blow, at: Event = "turn end", **rest: Any) -> Trigger:  # noqa: ANN401
    """The repeated save that ends a condition."""
    return on(at, save(ability, *failed, passed=(End(),), who="user", **rest))


def once_a_turn(name: str) -> Cost:
    return Cost("nothing", Pool(name, refills="any turn"))


def again(takes: Takes, aim: Aim, *steps: Step, name: str = SPELL, **rest: Any) -> Action:  # noqa: ANN401
    """An action that a spell's effect grants."""
    return Action(name, steps, Cost(takes), aim, magical=True, **rest)


def edge(way: Any, *rolls: str, when: tuple[str, ...] = (), once: bool = False) -> Modifier:  # noqa: ANN401
    return Modifier(rolls, edge=way, when=when, once=once)


def advantage(*rolls: str, **rest: Any) -> Modifier:  # noqa: ANN401
    return edge("advantage", *rolls, **rest)


def disadvantage(*rolls: str, **rest: Any) -> Modifier:  # noqa: ANN401
    return edge("disadvantage", *rolls, **rest)


def adds(figure: int | str, *rolls: str, **rest: Any) -> Modifier:  # noqa: ANN401
    return Modifier(rolls, figure, **rest) if isinstance(figure, int) else Modifier(rolls, dice=figure, **rest)


def speed(times: float) -> Modifier:
    return Modifier(("speed",), times=times)


def resists(harm: str, *unless: str) -> Defence:
    return Defence("resist", harm, unless=unless)


def immune(harm: str) -> Defence:
    return Defence("immune", harm)


def only_if(when: str, *steps: Step, otherwise: Steps = ()) -> If:
    return If((when,), steps, otherwise)


def together(*steps: Step) -> If:
    """Several steps where one is wanted."""
    return If((), steps)


def either(**options: Step | Steps) -> Choose:
    """The first is the default. An underscore in a name stands for a space."""
    named = {name.replace("_", " ").capitalize(): do for name, do in options.items()}
    return Choose({name: do if isinstance(do, tuple) else (do,) for name, do in named.items()})


def usually(**options: Step | Steps) -> Choose:
    """The same, but it takes the first unasked unless `choice` names another."""
    return replace(either(**options), asks=False)


def by_ability(make: Callable[[str], Step | Steps], *but: str) -> dict[str, Step | Steps]:
    """An option for each ability score, under its full name."""
    return {ABILITIES[ability]: make(ability) for ability in SIX if ability not in but}


def call(procedure: str, *steps: Step, who: Any = "target", **given: int | str) -> Call:  # noqa: ANN401
    return Call(procedure, {key.replace("_", " "): value for key, value in given.items()}, steps, who=who)


def judged(note: str, aim: Aim = SELF, **extra: object) -> Entry:
    """A spell that is the GM's to judge. It is marked on its targets for as long as it lasts."""
    return Entry((effect(),), aim, note, extra, is_judged=True)
