"""The reviewed files in monster_overrides/, and how they change what the reader makes of an entry.

[monsters."Name"] may give `aliases`, `fields` in the typed syntax, an `attack_bonus`, and `natural`, the
attacks that are body parts.
[entries."Name"] or [entries."Monster/Name"] may give:

    title    a name to read in place of the source's, for its uses
    says     wording to read in place of the source's
    record   an Action or a Feature as JSON, in place of any wording
    note     what the GM is shown, in the project's own words
    on       the event at which a trait's note is shown, if its predicates in `when` hold
    left     what the note covers: "part" (the default) if that bears on a fight, "detail" if the entry is run and the
             rest is a small matter, or "idle" if the entry does not bear on a fight as Fracas plays one

A monster's name may end in * to match several. These judgements are model-labelled.
"""

import tomllib
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Literal, TypeVar

import msgspec
from msgspec.structs import replace

from bot.model.abilities import Action, Attack, Event, Feature, Remind, Trigger
from bot.sheets.abilities import Records

Record = TypeVar("Record", Attack, Action, Feature)
FOLDER = Path(__file__).parent / "monster_overrides"
LONGEST_LABEL = 40  # a caveat such as "Hag Form Only" is kept as it is. A longer one needs a note


class Override(msgspec.Struct, forbid_unknown_fields=True):
    title: str = ""
    says: str = ""
    record: str = ""
    note: str = ""
    on: Event | None = None
    when: tuple[str, ...] = ()
    left: Literal["part", "detail", "idle"] = "part"


class Corrections(msgspec.Struct, forbid_unknown_fields=True):
    aliases: tuple[str, ...] = ()
    fields: dict[str, str] = {}
    natural: tuple[str, ...] = ()
    attack_bonus: int | None = None


class Overrides(msgspec.Struct):
    monsters: dict[str, Corrections] = {}
    entries: dict[str, Override] = {}
    idle: dict[str, str] = {}  # short for an entry with only a note, which is idle

    def entry(self, monster: str, name: str) -> Override:
        for key, override in self.entries.items():
            who, _, what = key.rpartition("/")
            if who and what == name and fnmatchcase(monster, who):
                return override
        return self.entries.get(name) or Override(
            note=self.idle.get(name, ""), left="idle" if name in self.idle else "part"
        )


def load(ruleset: str) -> Overrides:
    both, own = (tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8")) for name in ("both", ruleset))
    return msgspec.convert({key: both.get(key, {}) | own.get(key, {}) for key in both.keys() | own.keys()}, Overrides)


def _reworded(data: object, note: str, seen: list[str]) -> object:
    """A record, as plain data, with no text. Its first reminder has the note, and the others are gone."""
    if isinstance(data, list | tuple):
        parts = [_reworded(part, note, seen) for part in data]
        return [part for part in parts if part is not None]
    if not isinstance(data, dict):
        return data
    if data.get("step") == "remind":
        seen.append(note)
        return data | {"text": note} if note and len(seen) == 1 else None
    kept = {key: _reworded(value, note, seen) for key, value in data.items() if key != "text"}
    return None if "on" in kept and not kept["do"] else kept  # a trigger with nothing left to do


def in_own_words(records: Records, override: Override) -> None:
    """Takes the source's sentences out. A note that bears on the fight is shown when its attack or action is used."""
    reminder = override.note if override.left == "part" else ""
    seen: list[str] = []

    def reworded(record: Record) -> Record:
        return msgspec.convert(_reworded(msgspec.to_builtins(record), reminder, seen), type(record))

    records.attacks[:] = map(reworded, records.attacks)
    records.actions[:] = map(reworded, records.actions)
    records.features[:] = map(reworded, records.features)
    remind = (Remind(reminder),) if reminder and not seen else ()
    if records.attacks:
        records.attacks[0] = replace(records.attacks[0], on_hit=(*records.attacks[0].on_hit, *remind))
    elif records.actions and records.name != "Multiattack":
        first = records.actions[0]
        records.actions[0] = replace(first, steps=(*first.steps, *remind), text="" if reminder else override.note)
    if (
        override.note
        and not (records.actions and records.name != "Multiattack")
        and not (reminder and (records.attacks or seen))
    ):
        records.features[:1] = [replace(next(iter(records.features), Feature(records.name)), text=override.note)]
    if override.on:
        feature = next(iter(records.features), Feature(records.name))
        shown = Trigger(override.on, (Remind(override.note),), override.when)
        records.features[:1] = [replace(feature, text="", triggers=(*feature.triggers, shown))]
        records.actions.clear()
    records.features[:] = [feature for feature in records.features if feature != Feature(feature.name)]
    records.show([caveat for caveat in records.caveats if len(caveat) <= LONGEST_LABEL])
