"""Creatures from spreadsheets, stat blocks and other trackers' files. An import is all or nothing."""

import re

from bot.errors import Refusal
from bot.importing.formats.documents import read_document
from bot.importing.formats.spreadsheet import read_spreadsheet
from bot.importing.raw_creature import Imported, gather
from bot.importing.statblocks.blocks import read_stat_blocks
from bot.model.vocabulary import Vocabulary

__all__ = ["MAX_BYTES", "Imported", "check_size", "decode", "read"]

MAX_BYTES = 5 * 1024 * 1024
MAX_UPLOAD = 10 * 1024 * 1024  # an export can be larger than a file of creatures
MAX_LINES = 100_000

_FENCE = re.compile(r"\s*```\w*")
_JSON = re.compile(r"""\s*(?://[^\n]*\n\s*)?(?:\{\s*(?:["'}/]|$)|\[\s*(?:[-\d"'{\[\]/]|null|$))""")


def check_size(size: int, most: int = MAX_UPLOAD) -> None:
    if size > most:
        raise Refusal(f"An import can be {most // 1024**2} MB at most. Split the file.")


def decode(content: bytes) -> str:
    check_size(len(content))
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("This file is not UTF-8 text. Save it as UTF-8 (in a spreadsheet, as CSV UTF-8).") from None


def read(content: bytes | str, words: Vocabulary) -> Imported:
    check_size(len(content), MAX_BYTES)
    text = decode(content) if isinstance(content, bytes) else content.removeprefix("\ufeff")
    if "\0" in text:
        raise Refusal("This file holds characters that are not text. Save it as UTF-8.")
    if fence := _FENCE.match(text):
        text = text[fence.end() :].rstrip().removesuffix("```")
    if _JSON.match(text):
        return gather(read_document(text, words), words)
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip(" \t\n\x1a")
    if text.count("\n") >= MAX_LINES:
        raise Refusal(f"An import can have {MAX_LINES:,} lines at most. Split the file.")
    return gather(read_spreadsheet(text, words) or read_stat_blocks(text, words), words)
