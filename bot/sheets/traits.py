"""Traits and defences: `stable, resist fire, dr 5/magic`."""

import re
from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.abilities import Feature
from bot.model.stats import TRAITS, Stats
from bot.model.terms import DAMAGE_TYPES, PHYSICAL, PROPERTIES, Defence
from bot.model.vocabulary import Vocabulary
from bot.sheets.abilities import KNOWN_TRAITS, known_name, with_typed
from bot.sheets.bonuses import REMOVAL
from bot.sheets.choices import choice_named, parent_race, with_note
from bot.sheets.kinds import SENSES, TAGS, TYPES, sense_in
from bot.sheets.text import FEET, NOTHING, entries, quoted, suggestion, whole

MAX_DEFENCES = 100
_USUAL_RANGE = 60

_TRAITS: dict[str, str] = {spelling: trait for trait in TRAITS for spelling in (trait, trait.replace("-", " "))}
_TRAITS |= {
    "dwarf": "stable",
    "stability": "stable",
    "fly": "flying",
    "flies": "flying",
    "flier": "flying",
    "flyer": "flying",
    "multiattack": "multi-attack",
    "four-legged": "quadruped",
    "ignore difficult terrain": "ignores difficult terrain",
}
_KINDS: dict[str, Literal["resist", "immune", "vulnerable"]] = {"r": "resist", "i": "immune", "v": "vulnerable"}
_SPELLINGS = (
    dict.fromkeys(("fear", "frighten"), "frightened")
    | dict.fromkeys(("crits", "critical", "criticals", "critical hit"), "critical hits")
    | dict.fromkeys(("paralysis", "paralysed"), "paralyzed")
    | dict.fromkeys(("weapons", "weapon"), "physical")
    | {"charm": "charmed", "stun": "stunned", "stunning": "stunned", "petrification": "petrified"}
    | {"magic": "magical", "silver": "silvered", "law": "lawful", "chaos": "chaotic"}
)
_DEFENCE = re.compile(r"(resist(?:s|ant|ances?)?|immun(?:e|ity|ities)|vulnerab(?:le|ility|ilities)):? (?:to )?(.+)")
_REDUCTION = re.compile(r"(?:dr|damage reduction):? ?(\d+) ?/ ?(.+)")
_WEAPON_TYPE = f"(?:{'|'.join(PHYSICAL)})"
_WEAPON_TYPES = re.compile(rf"(?<!/)(?<!unless )(?<! or ){_WEAPON_TYPE}(?:, (?:and )?{_WEAPON_TYPE}){{1,2}}")
_HARM = re.compile(r"(non-?magic(?:al)?(?: |$))?(.*?)(?: damage)?(?: (\d+))?")


def harm_named(name: str, words: Vocabulary) -> str | None:
    """What a defence can be against, in its usual spelling."""
    harms = (*DAMAGE_TYPES, *words.conditions, "physical", "frightened", "critical hits")
    return next((harm for harm in (name, _SPELLINGS.get(name)) if harm in harms), None)


def _ways_past(text: str) -> tuple[str, ...]:
    if text in ("", *NOTHING):
        return ()
    ways = [[_SPELLINGS.get(word, word) for word in way.split(" and ")] for way in text.split(" or ")]
    for word in (word for way in ways for word in way):
        if word not in PROPERTIES and word not in DAMAGE_TYPES:
            raise Refusal(
                f"{quoted(word)} cannot get past a defence. Use magical, silvered, a damage type or the like."
            )
    return tuple(" and ".join(way) for way in ways)


def _defences(kind: str, text: str, words: Vocabulary) -> list[Defence]:
    harms, _, exceptions = text.partition(" unless ")
    defences, mundane = [], ""
    for harm in re.split(" and |/", harms):
        own, name, points = match.groups("") if (match := _HARM.fullmatch(harm)) else ("", harm, "")
        mundane = own or (mundane if name in PHYSICAL else "")
        against = harm_named(name or "physical", words) if name or mundane else None
        is_damage = against in (*DAMAGE_TYPES, "physical")
        if against is None or not (is_damage or kind == "immune"):
            raise Refusal(
                f"{quoted(f'{kind} {harm}')} is not a defence in {words.key}."
                f"{suggestion(name, (*DAMAGE_TYPES, *words.conditions)) if against is None else ''}"
                " Name a damage type, or after immune a condition."
            )
        if points and kind != "resist":
            raise Refusal(f"{quoted(f'{kind} {harm}')} takes no number. Only resist does, as in resist fire 10.")
        unless = ("magical",) * bool(mundane) + _ways_past(exceptions)
        defences.append(Defence(_KINDS[kind[0]], against, whole(points or "0", "resist", 0), unless))
    return defences


def _read_defences(entry: str, kind: str, words: Vocabulary) -> list[Defence]:
    if match := _REDUCTION.fullmatch(entry):
        return [Defence("resist", "physical", whole(match[1], "dr", 1), _ways_past(match[2]))]
    if match := _DEFENCE.fullmatch(entry):
        return _defences(_KINDS[match[1][0]], match[2], words)
    first = re.split(" and | unless ", entry.removeprefix("nonmagical "))[0].rstrip("0123456789 ")
    if kind and harm_named(first, words):  # the "cold" of "resist fire, cold"
        return _defences(kind, entry, words)
    hint = suggestion(entry, (*TRAITS, *TYPES, *TAGS, *SENSES, *KNOWN_TRAITS, *words.features)) or (
        " Pick from those suggested as you type. Any other feat, subclass or race goes in abilities, as its name, "
        "a full stop and what it does."
    )
    defences = "Write defences like resist fire, immune prone, vulnerable cold or dr 5/magic."
    raise Refusal(f"{quoted(entry)} is not a trait that Fracas has.{hint} {defences}")


def _slot(defence: Defence) -> tuple[str, ...]:
    """A new defence replaces the one in its slot. Damage reductions with different ways past them stand together."""
    return defence.kind, defence.against, *(defence.unless if defence.against == "physical" else ())


def _without(defences: dict[tuple[str, ...], Defence], unwanted: list[Defence]) -> dict[tuple[str, ...], Defence]:
    gone = {(one.kind, one.against) for one in unwanted}
    gone |= {(kind, harm) for kind, against in gone if against == "physical" for harm in PHYSICAL}
    return {slot: defence for slot, defence in defences.items() if slot[:2] not in gone}


def _toggled(names: tuple[str, ...], name: str, *, wanted: bool) -> tuple[str, ...]:
    return tuple(sorted({*names, name} if wanted else {*names} - {name}))


def _with_sense(stats: Stats, sense: str, feet: int, *, wanted: bool) -> Stats:
    """Blindsight and tremorsense are traits too, and need no range. Another sense with no range has 60 ft."""
    senses = {name: reach for name, reach in stats.senses.items() if name != sense}
    feet = feet or stats.senses.get(sense, 0)
    if wanted and (feet or sense not in TRAITS):
        senses[sense] = feet or _USUAL_RANGE
    traits = _toggled(stats.traits, sense, wanted=wanted) if sense in TRAITS else stats.traits
    return replace(stats, senses=senses, traits=traits)


def with_senses(stats: Stats, senses: Mapping[str, int]) -> Stats:
    for sense in SENSES:
        stats = _with_sense(stats, sense, senses.get(sense, 0), wanted=sense in senses)
    return stats


def _with_mark(stats: Stats, entry: str, words: Vocabulary, *, wanted: bool) -> Stats | None:
    """The sheet with or without this trait, sense, type or tag; None if the entry is none of those."""
    if (sense := sense_in(entry)) and re.fullmatch(rf"[a-z]+:?(?: \d+{FEET})?", entry):
        return _with_sense(stats, *sense, wanted=wanted)
    if entry in TYPES:
        return replace(stats, type=entry if wanted else "humanoid" if stats.type == entry else stats.type)
    entry = choice_named(entry, words) or entry
    if entry not in words.features and (race := parent_race(entry, words)):
        stats, entry = with_note(stats, entry, words, wanted=wanted), race
    trait = entry if entry in words.features else _TRAITS.get(entry)
    if not trait and known_name(entry):
        return with_typed(stats, entry.title() if wanted else f"no {entry}", words)
    if entry in TAGS:
        stats = replace(stats, tags=_toggled(stats.tags, entry, wanted=wanted))
    elif not trait:
        return None
    return replace(stats, traits=_toggled(stats.traits, trait, wanted=wanted)) if trait else stats


def _weapon_types_joined(text: str) -> str:
    """So that "nonmagical" or "unless silvered" holds for all of "bludgeoning, piercing, slashing"."""
    text = _WEAPON_TYPES.sub(lambda listed: re.sub(", (?:and )?", " and ", listed[0]), text)
    return re.sub(r" from non-?magical (?:attacks|weapons)", " unless magical", text)


def with_traits(stats: Stats, text: str, words: Vocabulary) -> Stats:
    defences, kind = {_slot(one): one for one in stats.defences}, ""
    for typed in entries(_weapon_types_joined(text.lower())):
        if typed in NOTHING:
            stats, defences = replace(with_senses(stats, {}), traits=()), {}
            continue
        removal = REMOVAL.match(typed)
        entry = typed[removal.end() :] if removal else typed
        if marked := _with_mark(stats, entry, words, wanted=not removal):
            stats, kind = marked, ""
            continue
        found = _read_defences(entry, kind, words)
        kind = "" if removal else found[-1].kind
        defences = _without(defences, found) if removal else defences | {_slot(one): one for one in found}
        if len(defences) > MAX_DEFENCES:
            raise Refusal(f"A creature can have {MAX_DEFENCES} defences at most.")
    return replace(stats, defences=tuple(defences.values()))


def with_defences_as_traits(stats: Stats, words: Vocabulary) -> Stats:
    """Moves the defences of its features that `traits` can say to where `traits` can also remove them."""
    found = (one for feature in stats.features for one in feature.defences if harm_named(one.against, words))
    defences = tuple(dict.fromkeys((*stats.defences, *found)))
    rest = (replace(f, defences=tuple(one for one in f.defences if one not in defences)) for f in stats.features)
    return replace(stats, defences=defences, features=tuple(one for one in rest if one != Feature(one.name)))
