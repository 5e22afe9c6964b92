"""Telling what kind of file this is, and reading it. Importing this module loads every reader."""

import re
from collections.abc import Mapping

from bot.errors import Refusal
from bot.importing.formats import documents, pdf_form, yaml_notes
from bot.importing.formats.foreign import check_not_foreign
from bot.importing.formats.spreadsheet import read_spreadsheet
from bot.importing.gathering import gather
from bot.importing.raw_creature import Reading
from bot.importing.results import Imported, check_size
from bot.importing.statblocks.blocks import no_creature, read_stat_blocks
from bot.model.stats import MAX_CREATURES, Stats
from bot.model.vocabulary import Vocabulary

MAX_BYTES = 5 * 1024 * 1024
MAX_LINES = 100_000

_FENCE = re.compile(r"\s*```(?:json|csv|tsv|ya?ml|md|markdown|te?xt)?(?![\w-])")
_JSON = re.compile(r"""\s*(?://[^\n]*\n\s*)?(?:\{\s*(?:["'}/]|$)|\[\s*(?:[-\d"'{\]/]|\[(?![^\W\d])|null|$))""")


def is_pdf(content: bytes | str) -> bool:
    return isinstance(content, bytes) and b"%PDF-" in content[:1024]


def decode(content: bytes) -> str:
    check_size(len(content))
    check_not_foreign(content)
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("This file is not UTF-8 text. Save it as UTF-8 (in a spreadsheet, as CSV UTF-8).") from None


def _reading(content: bytes | str, words: Vocabulary, kept: Mapping[str, Stats]) -> Reading:
    if isinstance(content, bytes) and is_pdf(content):
        check_size(len(content))
        return pdf_form.read_form(content, words)
    check_size(len(content), MAX_BYTES)
    text = decode(content) if isinstance(content, bytes) else content.removeprefix("\ufeff")
    if "\0" in text:
        raise Refusal("This file holds characters that are not text. Save it as UTF-8.")
    if fence := _FENCE.match(text):
        text = text[fence.end() :].rstrip().removesuffix("```")
    if _JSON.match(text):
        return documents.read_json(text, words, kept)
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip(" \t\n\x1a")
    if text.count("\n") >= MAX_LINES:
        raise Refusal(f"An import can have {MAX_LINES:,} lines at most. Split the file.")
    for reader in (yaml_notes.read_yaml, read_spreadsheet, read_stat_blocks, yaml_notes.read_properties):
        if reading := reader(text, words):
            return reading
    raise no_creature(text)


def survey(content: bytes | str, words: Vocabulary, kept: Mapping[str, Stats] | None = None) -> Imported:
    """Every creature that can be read, and why each other cannot. `kept` holds monsters by their folded names."""
    return gather(_reading(content, words, kept or {}), words, kept or {})


def read(content: bytes | str, words: Vocabulary) -> Imported:
    """All the creatures or none."""
    imported = survey(content, words)
    if imported.refused:
        raise Refusal(imported.refused[0])
    if len(imported.creatures) > MAX_CREATURES:
        raise Refusal(f"An import can hold {MAX_CREATURES} creatures at most. Split the file.")
    return imported
