"""What every reader hands over, and how that becomes creatures."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.errors import Refusal
from bot.model.stats import ABILITIES, MAX_CREATURES, Stats
from bot.model.vocabulary import Vocabulary
from bot.sheets import bestiary
from bot.sheets.mapping import BadField, build
from bot.sheets.text import NOTHING, shortened, tidy, uses_thac0

_LONGEST_NOTE = 200
_NAMES_IN_A_NOTE = 3


@dataclass(slots=True)
class RawCreature:
    """One creature in typed fields."""

    place: str  # such as "Row 3"
    fields: Mapping[str, str]
    notes: list[str]
    labels: Mapping[str, str] = field(default_factory=dict)  # where each field stood, such as 'column "HP"'
    count: int = 1
    from_bestiary: bool = False  # whether a monster's name may stand in for missing hit points


class Reading(NamedTuple):
    format: str
    creatures: Iterable[RawCreature]  # lazy, so that reading stops at the limit
    notes: Iterable[str] = ()  # about the whole file; complete once the creatures are read


@dataclass(frozen=True, slots=True)
class Imported:
    creatures: list[Stats]
    format: str
    left_out: list[str]


@contextmanager
def located(place: str, labels: Mapping[str, str] | None = None) -> Iterator[None]:
    """Says where a refusal arose."""
    try:
        yield
    except BadField as bad:
        raise Refusal(f"{place}, {(labels or {}).get(bad.key, bad.key)}: {bad}") from None
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None


def too_many() -> Refusal:
    return Refusal(f"An import can hold {MAX_CREATURES} creatures at most. Split the file.")


def wrong_rules(what: str, ruleset: str, words: Vocabulary) -> Refusal:
    return Refusal(f"This is a {ruleset} {what}, but the rules here are {words.key}. Import it under {ruleset} rules.")


def _defaults(loose: RawCreature, stats: Stats, words: Vocabulary) -> list[str]:
    usual = {
        "size": stats.size,
        "ac": f"AC {stats.ac}",
        "speed": f"speed {stats.speed}",
        "level": f"level {stats.level}",
    }
    missing = {key for key in (*usual, *ABILITIES) if tidy(loose.fields.get(key, "")).lower() in ("", *NOTHING)}
    used = [text for key, text in usual.items() if key in missing]
    scores = [ability for ability in ABILITIES if ability in missing]
    if scores and not uses_thac0(words):  # a 1e monster has no scores to give
        used.append("scores of 10" if len(scores) == len(ABILITIES) else f"10 for {', '.join(scores)}")
    used += ["no attacks"] * (not stats.attacks)
    return [f"not given, so taken as {', '.join(used)}"] * bool(used)


def _built(loose: RawCreature, words: Vocabulary) -> tuple[Stats, list[str]]:
    fields = loose.fields
    if (
        loose.from_bestiary
        and not tidy(fields.get("hp", ""))
        and (base := bestiary.find(fields.get("name", ""), words))
    ):
        return build({**fields, "name": ""}, words, base), ["no hit points given, so blanks come from the bestiary"]
    stats = build(fields, words)
    return stats, _defaults(loose, stats, words)


def _note(text: str, names: list[str]) -> str:
    more = f" and {len(names) - _NAMES_IN_A_NOTE} more" if len(names) > _NAMES_IN_A_NOTE else ""
    return f"{', '.join(names[:_NAMES_IN_A_NOTE])}{more}: {shortened(text, _LONGEST_NOTE)}"


def gather(reading: Reading, words: Vocabulary) -> Imported:
    creatures: list[Stats] = []
    defaults: dict[str, list[str]] = {}
    omissions: dict[str, list[str]] = {}
    for loose in reading.creatures:
        if len(creatures) + loose.count > MAX_CREATURES:
            raise too_many()
        with located(loose.place, loose.labels):
            stats, used = _built(loose, words)
        creatures += [stats] * loose.count
        for notes, texts in ((defaults, used), (omissions, loose.notes)):
            for text in dict.fromkeys(texts):
                notes.setdefault(text, []).append(stats.name)
    if not creatures:
        raise Refusal(f"This {reading.format} holds no creatures.")
    left_out = [shortened(note, _LONGEST_NOTE) for note in reading.notes]
    left_out += [_note(text, names) for text, names in (defaults | omissions).items()]
    return Imported(creatures, reading.format, left_out)
