"""YAML: a file of it, the `statblock` fences of an Obsidian note, or the properties at the top of one."""

import re
from functools import partial

from bot.errors import Refusal
from bot.importing.formats.documents import FANTASY, creature_of, read_records, records_in
from bot.importing.formats.fivetools_copies import Originals
from bot.importing.formats.node import MAX_DEPTH, Node, too_deep
from bot.importing.raw_creature import RawCreature, Reading, family_of, located
from bot.importing.statblocks.markup import FRONT_MATTER, check_marks, markdown
from bot.model.vocabulary import Vocabulary

MAX_VALUES = 300_000
_FENCE = re.compile(r"(?m)^[> ]*(?:```|~~~)+ ?statblock\b")
# A list or a mapping under a key, which a stat block in plain text never has.
_YAML = re.compile(
    r"""(?m)\A\s*- ["']?name["']?: """
    r"""|^["']?(?:stats|actions|system|monsters?)["']?: *(?:\[|\n +\w+:|\n *- (?:[\d!]|["']?(?:name|desc)\b))"""
)


def _nulls(value: object) -> object:
    if isinstance(value, dict):
        return {key: _nulls(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_nulls, value))
    return None if value in ("null", "~") else value


def _parsed(text: str, first_line: int = 1) -> object:
    """Every value stays text, so that no tag or odd number can run code or take long."""
    import yaml

    text = text.replace("\u00a0", " ")  # as copied from a web page
    depth = 0
    try:
        for count, event in enumerate(yaml.parse(text, yaml.CBaseLoader)):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise too_deep()
            if isinstance(event, yaml.AliasEvent):
                raise Refusal("This YAML has an alias (a value that starts with *). Write it out, or put it in quotes.")
            if count > MAX_VALUES:
                raise Refusal(f"YAML can hold {MAX_VALUES:,} values at most. Split the file.")
        documents = [_nulls(document) for document in yaml.load_all(text, yaml.CBaseLoader) if document]
    except yaml.MarkedYAMLError as error:
        line = first_line + (error.problem_mark.line if error.problem_mark else 0)
        raise Refusal(f"This YAML is broken at line {line}: {error.problem}.") from None
    except (yaml.YAMLError, UnicodeError):
        raise Refusal("This YAML holds a character that is not text. Remove it.") from None
    return documents[0] if len(documents) == 1 else documents


def _fenced(text: str, line: int, number: int, words: Vocabulary) -> RawCreature:
    with located(f"The statblock at line {line}"):
        record = Node(_parsed(text, line + 1))
    return creature_of(record, number, Originals([], {}), words, FANTASY if family_of(words) == "5e" else "")


def read_yaml(text: str, words: Vocabulary) -> Reading | None:
    """None unless the text is YAML or has statblock fences."""
    if _FENCE.search(text):
        check_marks(text)
        tokens = markdown().parse(text)
        fences = [(one.content, one.map[0] + 1) for one in tokens if one.info.strip() == "statblock" and one.map]
        readers = [partial(_fenced, *fence, number, words) for number, fence in enumerate(fences, 1)]
        notes = ["The text outside the statblock fences was not read"] if len(tokens) > len(fences) else []
        return Reading("Fantasy Statblocks note", readers, notes) if readers else None
    front = FRONT_MATTER.match(text)
    if front and _YAML.search(front[1]) and re.search(r"(?m)^\W?actions\W?:", front[1]):
        return read_properties(text, words)
    if not front and _YAML.search(text):
        return read_records(records_in(_parsed(text)), words, {})
    return None


def read_properties(text: str, words: Vocabulary) -> Reading | None:
    """None unless the note's properties give hit points."""
    front = FRONT_MATTER.match(text)
    properties = _parsed(front[1], 2) if front else None
    if not isinstance(properties, dict) or "hp" not in map(str.lower, properties):
        return None
    if "name" not in map(str.lower, properties) and (heading := re.search(r"(?m)^#+ (.+)", text)):
        properties["name"] = heading[1]
    reading = read_records([Node(properties)], words, {}, ["The text below the note's properties was not read"])
    return reading._replace(format="note")
