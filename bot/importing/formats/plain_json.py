"""A creature in a person's own JSON or YAML: an object whose keys are a spreadsheet's headings."""

import re

from bot.errors import Refusal
from bot.importing.formats.cells import row_creature
from bot.importing.formats.foreign import not_read
from bot.importing.formats.headings import PROSE, columns_of
from bot.importing.formats.loose_cells import Cell, typed_attack
from bot.importing.formats.node import Node, keys_not_read, signed_list, speeds
from bot.importing.raw_creature import RawCreature, located
from bot.model.stats import ABILITIES
from bot.model.vocabulary import Vocabulary
from bot.sheets.text import quoted
from bot.spelling import tidy

_FIGURE_KEYS = ("max", "maximum", "average", "value")
_GROUPS = ("stats", "abilities", "scores", "ability_scores", "abilityscores", "attributes")
_ATTACK_KEYS = (("name",), ("bonus", "to_hit", "attack_bonus"), ("damage",), ("type", "damage_type"))
_TEXT_KEYS = ("description", "desc", "text", "entries")
_FOREIGN = {"attribs": "a Roll20 character", "build": "a Pathbuilder character", "hpText": "a Tetra-cube monster"}


def _flattened(record: Node) -> list[tuple[str, Node]]:
    """With the keys of a group such as "stats": {"str": 16} in its place. One that the record has too is not read."""
    pairs = []
    for key, value in record.pairs():
        if isinstance(value.value, dict) and key.lower() in _GROUPS:
            pairs += [(f"{key}.{inner}" if inner in record else inner, node) for inner, node in value.pairs()]
        elif key.lower() in _GROUPS and _is_six_numbers(value):
            pairs += zip(ABILITIES, value, strict=True)
        else:
            pairs.append((key, value))
    return pairs


def _is_six_numbers(value: Node) -> bool:
    return isinstance(value.value, list) and [item.text.isdigit() for item in value] == [True] * len(ABILITIES)


def names_its_scores(record: Node) -> bool:
    groups = (value for key, value in record.pairs() if key.lower() in _GROUPS)
    return any(key.lower() in ("str", "strength") for holder in (record, *groups) for key, _ in holder.pairs())


def _attack_text(item: Node) -> str:
    parts = [[tidy(item[key].text) for key in keys if key in item] for keys in _ATTACK_KEYS]
    is_all = sum(map(len, parts)) == len(item.pairs()) and all(len(part) < 2 for part in parts)
    return (is_all and typed_attack(*map("".join, parts))) or item.text


def _all_text(value: Node) -> str:
    return " ".join(_all_text(inner) for _, inner in value.pairs()) or value.text


def _entry_text(item: Node) -> str:
    """Figures beside an entry's text are added to it, so that none is lost, unless the text gives them too."""
    if "name" not in item:
        return ". ".join(_all_text(inner) for _, inner in item.pairs()) or item.text
    text = " ".join(_all_text(item[key]) for key in _TEXT_KEYS if key in item)
    beside = ((key, _all_text(node)) for key, node in item.pairs() if key not in ("name", *_TEXT_KEYS))
    news = (f"({key} {figure})" for key, figure in beside if not re.search(_as_a_whole(figure), text, re.IGNORECASE))
    return " ".join(filter(None, (f"{item['name'].text.rstrip('.')}.", text, *news)))


def _as_a_whole(figure: str) -> str:
    return rf"(?<!\w){re.escape(figure)}(?!\w)"


def _in_lower_case(item: Node) -> Node:
    is_object = isinstance(item.value, dict)
    return Node({key.lower(): node.value for key, node in item.pairs()}, item.path) if is_object else item


def _cell_text(meaning: str, value: Node) -> str:
    """An object holds a figure with its details, an attack's figures, or an entry's name and text."""
    items = [*map(_in_lower_case, value)]
    if meaning in (*PROSE, "abilities", "traits") and any(isinstance(item.value, dict) for item in items):
        if isinstance(value.value, dict) and "name" not in items[0]:  # the keys are the entries' names
            return "\n\n".join(f"{name}. {_all_text(text)}" for name, text in value.pairs())
        return "\n\n".join(map(_entry_text, items))
    if isinstance(value.value, dict):
        if meaning in ("hp", "ac"):
            return next((items[0][key] for key in _FIGURE_KEYS if items and items[0][key]), value).text
        if meaning in ("skills", "saves", "senses"):
            return signed_list(value.pairs())
        if meaning == "speed":
            return speeds(value) or signed_list(value.pairs())
    return "; ".join(map(_attack_text, items)) if meaning == "attacks" else value.joined("; ")


def creature(place: str, record: Node, words: Vocabulary) -> RawCreature:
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
    raw.notes += keys_not_read([key for at, (key, _) in enumerate(pairs) if at not in columns.values()])
    return raw
