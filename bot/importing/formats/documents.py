"""JSON and YAML documents: finds the creatures in one, and the reader for each."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import orjson

from bot.errors import Refusal
from bot.importing.formats import (
    dndbeyond,
    fantasy_statblocks,
    fivetools,
    foundry,
    improved_initiative,
    open5e,
    plain_json,
)
from bot.importing.formats.fivetools_copies import Originals
from bot.importing.formats.headings import usual_meaning
from bot.importing.formats.node import Node, keys_not_read, too_deep
from bot.importing.raw_creature import RawCreature, Reading, family_of, located, wrong_rules
from bot.importing.statblocks import notation_5e
from bot.importing.statblocks.defences_5e import DEFENCES
from bot.importing.statblocks.notation_5e import Block5e
from bot.model.stats import Stats
from bot.model.vocabulary import Vocabulary
from bot.sheets.text import quoted

_FIVETOOLS, _OPEN5E, _PLAIN = "5etools file", "Open5e file", "JSON file"
_INITIATIVE, FANTASY = "Improved Initiative file", "Fantasy Statblocks creature"
_READERS: dict[str, Callable[[Node], Block5e]] = {
    _INITIATIVE: improved_initiative.block_of,
    "Foundry actor": foundry.block_of,
    "D&D Beyond character": dndbeyond.block_of,
    FANTASY: fantasy_statblocks.block_of,
    _OPEN5E: open5e.block_of,
}
_LISTS = ("monster", "monsters", "results", "creatures", "Creatures", "Combatants", "actors", "data", "items")
_WRAPPERS = ("StatBlock", "fields", "character", "data")
# Improved Initiative's own backup has a key for each creature, whose value may be JSON again.
_BACKUP_KEY = re.compile(r"(?:ImprovedInitiative\.)?(?:Creatures|PersistentCharacters)\.")
# Where each program keeps the text of an action. 5etools has no "actions" at all.
_ACTION_TEXT = {_FIVETOOLS: "", _INITIATIVE: "Content", FANTASY: "desc", _OPEN5E: "desc"}
# By the meaning of a key, the figure that it would fill.
_FIGURES = {"saves": "saving throws", "skills": "skills", "attacks": ""} | {label: label for label in DEFENCES}


def parsed(text: str) -> object:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        if re.search("depth|recursion", error.msg):
            raise too_deep() from None
        raise Refusal(f"This JSON is broken at line {error.lineno}, column {error.colno}: {error.msg}.") from None


def _format(record: Node) -> str:
    kind = _resembles(record)
    return _PLAIN if kind in _ACTION_TEXT and _is_home_made(record, kind) else kind


def _resembles(record: Node) -> str:
    if "hpText" in record:
        return _PLAIN  # which names it as foreign
    if "Name" in record and ("Abilities" in record or "Value" in record["HP"]):
        return _INITIATIVE
    if "attributes" in record["system"] or "attributes" in record["data"]:
        return "Foundry actor"
    if "baseHitPoints" in record:
        return "D&D Beyond character"
    if "_copy" in record or isinstance(record["hp"].value, dict) or isinstance(record["ac"].value, list):
        return _FIVETOOLS
    if "hit_points" in record and any(
        key in record for key in ("actions", "ability_scores", "challenge_rating", "slug", "ability_score_strength")
    ):
        return _OPEN5E
    if isinstance(record["stats"].value, list) or any("desc" in action for action in record["actions"]):
        return FANTASY
    return _PLAIN


def _is_home_made(record: Node, kind: str) -> bool:
    """People's own files share keys with a program's, but keep their actions' text or their scores elsewhere."""
    actions = [action for action in record["actions"] or record["Actions"] if isinstance(action.value, dict)]
    if actions and not any(_ACTION_TEXT[kind] in action for action in actions):
        return True
    has_its_scores = {
        _FIVETOOLS: "str" in record,
        _INITIATIVE: "Str" in record["Abilities"],
        _OPEN5E: "strength" in (record["ability_scores"] or record),
        FANTASY: isinstance(record["stats"].value, list),
    }
    return not has_its_scores[kind] and plain_json.names_its_scores(record)


def _keys_passed_over(record: Node, block: Block5e) -> list[str]:
    """Those that a person would expect to count, though the program has no such key."""
    unfilled = {meaning for meaning, label in _FIGURES.items() if not block.figures.get(label)}
    return [key for key, value in record.pairs() if value and usual_meaning(key) in unfilled]


def _unwrapped(record: object) -> Node:
    node = Node(record)
    wrapped = (Node(node[key].value) for key in _WRAPPERS if isinstance(node[key].value, dict))
    return next(wrapped, node) if "StatBlock" in node or ("name" not in node and _format(node) == _PLAIN) else node


def records_in(found: object) -> list[Node]:
    if isinstance(found, dict) and _format(Node(found)) == _PLAIN:
        backup = [value for key, value in found.items() if _BACKUP_KEY.match(key)]
        lists = (found[key] for key in _LISTS if isinstance(found.get(key), list))
        found = [parsed(one) if isinstance(one, str) else one for one in backup] or next(lists, [found])
    return list(map(_unwrapped, found if isinstance(found, list) else [found]))


def creature_of(record: Node, number: int, originals: Originals, words: Vocabulary, kind: str = "") -> RawCreature:
    name, kind = (record["name"] or record["Name"]).text, kind or _format(record)
    place = f"Creature {number}" + (f" ({quoted(name)})" if name else "")
    if kind == _PLAIN:
        return plain_json.creature(place, record, words)
    if family_of(words) != "5e":
        raise wrong_rules(kind, "5e", words)
    with located(place):
        block = fivetools.block_of(record, originals) if kind == _FIVETOOLS else _READERS[kind](record)
        if kind in (_FIVETOOLS, _OPEN5E, _INITIATIVE):
            block.notes += keys_not_read(_keys_passed_over(record, block))
        return notation_5e.creature(place, block)


def read_records(
    records: Sequence[Node], words: Vocabulary, kept: Mapping[str, Stats], notes: Sequence[str] = ()
) -> Reading:
    kind, originals = _format(records[0]) if records else _PLAIN, Originals(records, kept)
    if kind != _PLAIN and family_of(words) != "5e":
        raise wrong_rules(kind, "5e", words)
    readers = (partial(creature_of, record, number, originals, words) for number, record in enumerate(records, 1))
    return Reading(kind, readers, notes)


def read_json(text: str, words: Vocabulary, kept: Mapping[str, Stats]) -> Reading:
    root = Node(parsed(text))
    notes = ["This is one page of a longer list"] if root["next"] or root["previous"] else []
    return read_records(records_in(root.value), words, kept, notes)
