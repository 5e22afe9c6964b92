"""Traits and defences: `stable, resist fire, dr 5/magic`."""

import re
from typing import Literal

from bot.errors import Refusal
from bot.model.stats import TRAITS
from bot.model.terms import DAMAGE_TYPES, PHYSICAL, PROPERTIES, Defence
from bot.model.vocabulary import Vocabulary
from bot.sheets.bonuses import REMOVAL
from bot.sheets.text import FEET, NOTHING, entries, quoted, suggestion, whole

MAX_DEFENCES = 100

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
    defences = []
    for harm in re.split(" and |/", harms):
        mundane, name, points = match.groups("") if (match := _HARM.fullmatch(harm)) else ("", harm, "")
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


def _read_entry(entry: str, kind: str, words: Vocabulary) -> str | list[Defence]:
    if trait := _TRAITS.get(re.sub(rf" \d+{FEET}$", "", entry) if entry.startswith(("blind", "tremor")) else entry):
        return trait
    if match := _REDUCTION.fullmatch(entry):
        return [Defence("resist", "physical", whole(match[1], "dr", 1), _ways_past(match[2]))]
    if match := _DEFENCE.fullmatch(entry):
        return _defences(_KINDS[match[1][0]], match[2], words)
    if kind and harm_named(entry.rstrip("0123456789 "), words):  # the "cold" of "resist fire, cold"
        return _defences(kind, entry, words)
    raise Refusal(
        f"{quoted(entry)} is not a trait."
        + (suggestion(entry, TRAITS) or f" The traits are {', '.join(TRAITS)}.")
        + " Write defences like resist fire, immune prone, vulnerable cold or dr 5/magic."
    )


def _slot(defence: Defence) -> tuple[str, ...]:
    """A new defence replaces the one in its slot. Damage reductions with different ways past them stand together."""
    return defence.kind, defence.against, *(defence.unless if defence.against == "physical" else ())


def _without(defences: dict[tuple[str, ...], Defence], unwanted: list[Defence]) -> dict[tuple[str, ...], Defence]:
    gone = {(one.kind, one.against) for one in unwanted}
    gone |= {(kind, harm) for kind, against in gone if against == "physical" for harm in PHYSICAL}
    return {slot: defence for slot, defence in defences.items() if slot[:2] not in gone}


def read_traits(
    text: str, words: Vocabulary, known_traits: tuple[str, ...], known_defences: tuple[Defence, ...]
) -> tuple[tuple[str, ...], tuple[Defence, ...]]:
    traits, defences, kind = set(known_traits), {_slot(one): one for one in known_defences}, ""
    for entry in entries(text.lower()):
        if entry in NOTHING:
            traits, defences = set(), {}
            continue
        removal = REMOVAL.match(entry)
        found = _read_entry(entry[removal.end() :] if removal else entry, kind, words)
        kind = "" if removal or isinstance(found, str) else found[-1].kind
        if isinstance(found, str):
            traits = traits - {found} if removal else traits | {found}
        else:
            defences = _without(defences, found) if removal else defences | {_slot(one): one for one in found}
        if len(defences) > MAX_DEFENCES:
            raise Refusal(f"A creature can have {MAX_DEFENCES} defences at most.")
    return tuple(sorted(traits)), tuple(defences.values())
