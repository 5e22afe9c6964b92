"""JSON files: finds the creatures in one, and the reader for each."""

import re
from collections.abc import Callable, Iterator

import orjson

from bot.errors import Refusal
from bot.importing.formats import fivetools, foundry, improved_initiative, open5e
from bot.importing.formats.node import Node, too_deep
from bot.importing.raw_creature import RawCreature, Reading, located, too_many, wrong_rules
from bot.importing.statblocks import notation_5e
from bot.importing.statblocks.headings import columns_of, loose_row
from bot.model.stats import MAX_CREATURES
from bot.model.vocabulary import Vocabulary
from bot.rules.fifth.vocabulary import VOCABULARY as FIFTH
from bot.sheets.text import quoted

_READERS: dict[str, Callable[[Node, list[str]], dict[str, str]]] = {
    "Improved Initiative file": improved_initiative.block_of,
    "Foundry actor": foundry.block_of,
    "5etools file": fivetools.block_of,
    "Open5e file": open5e.block_of,
}
_PLAIN = "JSON file"
_LISTS = ("monster", "monsters", "results", "creatures", "Creatures", "Combatants", "actors", "data", "items")
# Improved Initiative's own backup has a key for each creature, whose value may be JSON again.
_BACKUP_KEY = re.compile(r"(?:ImprovedInitiative\.)?(?:Creatures|PersistentCharacters)\.")


def _parsed(text: str) -> object:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        if re.search("depth|recursion", error.msg):
            raise too_deep() from None
        raise Refusal(f"This JSON is broken at line {error.lineno}, column {error.colno}: {error.msg}.") from None


def _records(root: Node) -> list[object]:
    found = root.value
    if isinstance(found, dict) and _format(root) == _PLAIN:
        backup = [value for key, value in found.items() if _BACKUP_KEY.match(key)]
        lists = (found[key] for key in _LISTS if isinstance(found.get(key), list))
        found = [_parsed(one) if isinstance(one, str) else one for one in backup] or next(lists, [found])
    records = found if isinstance(found, list) else [found]
    if len(records) > MAX_CREATURES:
        raise too_many()
    return [record.get("StatBlock", record) if isinstance(record, dict) else record for record in records]


def _format(record: Node) -> str:
    if "Name" in record and ("Abilities" in record or "Value" in record["HP"]):
        return "Improved Initiative file"
    if "attributes" in record["system"] or "attributes" in record["data"]:
        return "Foundry actor"
    if "_copy" in record or isinstance(record["hp"].value, dict) or isinstance(record["ac"].value, list):
        return "5etools file"
    if "hit_points" in record and any(
        key in record for key in ("actions", "ability_scores", "challenge_rating", "slug")
    ):
        return "Open5e file"
    return _PLAIN


def _plain(place: str, record: Node, words: Vocabulary) -> RawCreature:
    """An object whose keys are a spreadsheet's headings."""
    pairs = record.pairs()
    with located(place):
        columns = columns_of([key for key, _ in pairs], words)
        if "name" not in columns:
            raise Refusal(
                "It has no name. JSON must come from Improved Initiative, 5etools, Open5e or Foundry,"
                " or list objects with keys such as name, hp and ac."
            )
        cells = [(meaning, quoted(pairs[at][0]), pairs[at][1].joined("; ")) for meaning, at in columns.items()]
    loose = loose_row(place, cells)
    ignored = [key for at, (key, _) in enumerate(pairs) if at not in columns.values()]
    loose.notes += [f"keys not read: {', '.join(ignored)}"] * bool(ignored)
    return loose


def _creatures(records: list[Node], words: Vocabulary) -> Iterator[RawCreature]:
    for number, record in enumerate(records, 1):
        name, kind = (record["name"] or record["Name"]).text, _format(record)
        place = f"Creature {number}" + (f" ({quoted(name)})" if name else "")
        if kind == _PLAIN:
            yield _plain(place, record, words)
            continue
        if words.key != FIFTH.key:
            raise wrong_rules(kind, FIFTH.key, words)
        notes: list[str] = []
        with located(place):
            fields, left_out = notation_5e.translate(_READERS[kind](record, notes))
        yield RawCreature(place, fields, notes + left_out)


def read_document(text: str, words: Vocabulary) -> Reading:
    root = Node(_parsed(text))
    records = [Node(record) for record in _records(root)]
    notes = ["This is one page of a longer list"] * bool(root["next"] or root["previous"])
    return Reading(_format(records[0]) if records else _PLAIN, _creatures(records, words), notes)
