"""Joins a spell's figures from the source to what it does, as one record."""

import re
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.model.abilities import Action, Apply, Attack, Call, Choose, Feature, Trigger
from bot.model.casting import Spell
from bot.model.terms import MAX_NUMBER, SELF, Aim, Cost, Damage, Lasting, Pool, Takes
from bot.rules.common.spells.rewriting import lasting, rewritten
from scripts.spell_tables.shorthand import SPELL, Entry

_ROUNDS = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
_FEET = {"feet": 1, "mile": 5280}
_OPENING = 220  # characters, in which a spell says whom it is for
_SEEN_TARGET = re.compile(
    r"(?i)\b(?:creature|target|humanoid|beast|object|armor,)s?(?: of your choice)?(?: within 60 feet of you)?"
    r"(?: that)? you can see"
)


class Printed(NamedTuple):
    """A spell as its source gives it. Only its figures are kept."""

    name: str
    level: int
    school: str
    classes: tuple[str, ...]
    time: str
    range: str
    components: str
    duration: str
    ritual: bool
    concentration: bool
    prose: str

    @property
    def takes(self) -> Takes:
        return "reaction" if "reaction" in self.time else "bonus action" if "bonus" in self.time else "action"

    @property
    def rounds(self) -> int:
        match = re.search(r"(\d+) (round|minute|hour|day)", self.duration)
        return int(match[1]) * _ROUNDS[match[2]] if match else 0

    @property
    def feet(self) -> int:
        if match := re.match(r"([\d,]+) (feet|mile)", self.range):
            return min(MAX_NUMBER, int(match[1].replace(",", "")) * _FEET[match[2]])
        return 0 if self.range in ("self", "touch") else MAX_NUMBER


def _filled(printed: Printed, aim: Aim, grows: bool) -> Any:  # noqa: ANN401 - a change for `rewritten`
    def fill(record: object) -> object:
        match record:
            case Apply() if record.condition == SPELL:
                return replace(record, condition=printed.name.lower())
            case Action() | Attack() | Feature() | Pool() if record.name == SPELL:
                return replace(record, name=printed.name)
            case Damage() if grows and not printed.level:
                return replace(record, grows=True)
            case Aim() if record.is_area and not record.range and record.shape == aim.shape:
                return replace(record, range=aim.range)
            case Choose() if all(step.who == "user" for option in record.options.values() for step in option):
                return replace(record, who="user")
            case Call(procedure="summon") if printed.rounds and not printed.concentration:
                return replace(record, given=record.given | {"rounds": printed.rounds})
        return record

    return fill


def assembled(printed: Printed, entry: Entry) -> Spell:
    aim, extra = entry.aim or (SELF if printed.range == "self" else Aim(affects="foes")), {**entry.extra}
    if aim.shape != "self" and not aim.range:
        aim = replace(aim, range=printed.feet)
    lasts = extra.pop("lasts", None) or (Lasting(printed.rounds) if printed.rounds else None)
    extra.pop("implied", None)
    steps = entry.steps
    if not (lasts or printed.concentration) and entry.is_judged and aim.shape == "self":
        steps = ()  # there is nothing to count down
    held = (lasts or Lasting()) if printed.concentration else None
    action = Action(printed.name, steps, Cost(printed.takes, slot=printed.level), aim, (), held, True, entry.note)
    fill = _filled(printed, aim, extra.pop("grows", True))
    action = rewritten(action if held else lasting(action, lasts), fill)
    triggers: tuple[Trigger, ...] = tuple(
        replace(
            trigger,
            do=rewritten(trigger.do, fill) or action.steps,
            when=(*trigger.when, f"can cast:{printed.name.lower()}"),
            cost=action.cost,
            asks=True,
        )
        for trigger in extra.pop("triggers", ())
    )
    return Spell(
        action,
        printed.school,
        printed.classes,
        time="" if "action" in printed.time else printed.time,
        range=printed.range,
        duration="" if printed.duration == "instantaneous" else printed.duration,
        rounds=printed.rounds,
        components=printed.components,
        ritual=printed.ritual,
        triggers=triggers,
        needs_sight=aim.shape == "creature" and bool(_SEEN_TARGET.search(printed.prose[:_OPENING])),
        **extra,
    )
