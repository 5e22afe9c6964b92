"""JSON and YAML documents: finds the creatures in one, and the reader for each."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import orjson

from bot.errors import Refusal
from bot.importing.formats import dndbeyond, fantasy_statblocks, fivetools, foundry, improved_initiative, open5e
from bot.importing.formats.cells import row_creature
from bot.importing.formats.fivetools_copies import Originals
from bot.importing.formats.foreign import not_read
from bot.importing.formats.headings import PROSE, columns_of
from bot.importing.formats.loose_cells import Cell, typed_attack
from bot.importing.formats.node import Node, too_deep
from bot.importing.raw_creature import RawCreature, Reading, family_of, located, wrong_rules
from bot.importing.statblocks import notation_5e
from bot.importing.statblocks.notation_5e import Block5e
from bot.model.stats import Stats
from bot.model.vocabulary import Vocabulary
from bot.sheets.text import quoted
from bot.spelling import tidy

_FIVETOOLS, _PLAIN = "5etools file", "JSON file"
_READERS: dict[str, Callable[[Node], Block5e]] = {
    "Improved Initiative file": improved_initiative.block_of,
    "Foundry actor": foundry.block_of,
    "D&D Beyond character": dndbeyond.block_of,
    "Fantasy Statblocks creature": fantasy_statblocks.block_of,
    "Open5e file": open5e.block_of,
}
_LISTS = ("monster", "monsters", "results", "creatures", "Creatures", "Combatants", "actors", "data", "items")
_WRAPPERS = ("StatBlock", "fields", "character", "data")
# Improved Initiative's own backup has a key for each creature, whose value may be JSON again.
_BACKUP_KEY = re.compile(r"(?:ImprovedInitiative\.)?(?:Creatures|PersistentCharacters)\.")
_GROUPS = ("stats", "abilities", "scores", "ability_scores", "abilityscores", "attributes")
_ATTACK_KEYS = (("name",), ("bonus", "to_hit", "attack_bonus"), ("damage",), ("type", "damage_type"))
_TEXT_KEYS = ("description", "desc", "text")
_FOREIGN = {"attribs": "a Roll20 character", "build": "a Pathbuilder character", "hpText": "a Tetra-cube monster"}


def parsed(text: str) -> object:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        if re.search("depth|recursion", error.msg):
            raise too_deep() from None
        raise Refusal(f"This JSON is broken at line {error.lineno}, column {error.colno}: {error.msg}.") from None


def _format(record: Node) -> str:
    if "hpText" in record:
        return _PLAIN  # which names it as foreign
    if "Name" in record and ("Abilities" in record or "Value" in record["HP"]):
        return "Improved Initiative file"
    if "attributes" in record["system"] or "attributes" in record["data"]:
        return "Foundry actor"
    if "baseHitPoints" in record:
        return "D&D Beyond character"
    if "_copy" in record or isinstance(record["hp"].value, dict) or isinstance(record["ac"].value, list):
        return _FIVETOOLS
    if "hit_points" in record and any(
        key in record for key in ("actions", "ability_scores", "challenge_rating", "slug", "ability_score_strength")
    ):
        return "Open5e file"
    if isinstance(record["stats"].value, list) or any("desc" in action for action in record["actions"]):
        return "Fantasy Statblocks creature"
    return _PLAIN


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


def _flattened(record: Node) -> list[tuple[str, Node]]:
    """With the keys of a group such as "stats": {"str": 16} in its place. One that the record has too is not read."""
    pairs = []
    for key, value in record.pairs():
        if isinstance(value.value, dict) and key.lower() in _GROUPS:
            pairs += [(f"{key}.{inner}" if inner in record else inner, node) for inner, node in value.pairs()]
        else:
            pairs.append((key, value))
    return pairs


def _attack_text(item: Node) -> str:
    parts = [[tidy(item[key].text) for key in keys if key in item] for keys in _ATTACK_KEYS]
    is_all = sum(map(len, parts)) == len(item.pairs()) and all(len(part) < 2 for part in parts)
    return (is_all and typed_attack(*map("".join, parts))) or item.text


def _entry_text(item: Node) -> str:
    """Figures beside an entry's text are kept in it, so that none is lost."""
    if "name" not in item:
        return item.text
    parts = (node.text if key in _TEXT_KEYS else f"({key} {node.text})" for key, node in item.pairs() if key != "name")
    return f"{item['name'].text.rstrip('.')}. {' '.join(parts)}"


def _cell_text(meaning: str, value: Node) -> str:
    """An object in a list is an attack's figures, or an entry's name and text."""
    if meaning in (*PROSE, "abilities", "traits") and any("name" in item for item in value):
        return "\n\n".join(map(_entry_text, value))
    return "; ".join(map(_attack_text, value)) if meaning == "attacks" else value.joined("; ")


def _plain(place: str, record: Node, words: Vocabulary) -> RawCreature:
    """An object whose keys are a spreadsheet's headings."""
    with located(place):
        for key, what in _FOREIGN.items():
            if key in record:
                raise not_read(what)
        pairs = _flattened(record)
        columns = columns_of([key for key, _ in pairs], words)
        if "name" not in columns:
            raise Refusal(
                "It has no name. JSON must come from D&D Beyond, Foundry, 5etools, Open5e or Improved Initiative,"
                " or list objects with keys such as name, hp and ac."
            )
        cells = [
            Cell(meaning, quoted(pairs[at][0]), _cell_text(meaning, pairs[at][1])) for meaning, at in columns.items()
        ]
    raw = row_creature(place, cells, words)
    if ignored := [key for at, (key, _) in enumerate(pairs) if at not in columns.values()]:
        raw.notes.append(f"keys not read: {', '.join(ignored)}")
    return raw


def creature_of(record: Node, number: int, originals: Originals, words: Vocabulary, kind: str = "") -> RawCreature:
    name, kind = (record["name"] or record["Name"]).text, kind or _format(record)
    place = f"Creature {number}" + (f" ({quoted(name)})" if name else "")
    if kind == _PLAIN:
        return _plain(place, record, words)
    if family_of(words) != "5e":
        raise wrong_rules(kind, "5e", words)
    with located(place):
        block = fivetools.block_of(record, originals) if kind == _FIVETOOLS else _READERS[kind](record)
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
