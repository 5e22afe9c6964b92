"""The filled fields of a PDF."""

import io
import logging
import re
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from bot.errors import Refusal
from bot.importing.formats import pdf_sheet
from bot.importing.formats.foreign import not_read
from bot.importing.raw_creature import RawCreature, Reading, family_of, located, wrong_rules
from bot.importing.statblocks import notation_5e
from bot.model.vocabulary import Vocabulary

if TYPE_CHECKING:
    from pypdf import PdfReader

MAX_PAGES = 50
MAX_FIELDS = 10_000
_LONGEST_VALUE = 20_000
_LARGEST_STREAM = 5_000_000
_LIMITS = (
    *("zlib_maximum_output_length", "lzw_maximum_output_length", "run_length_maximum_output_length"),
    *("brotli_maximum_output_length", "stream_decoding_work_maximum_length"),
)


def _widgets(reader: "PdfReader") -> Iterator[tuple[object, object]]:
    """Each field's name and value. D&D Beyond lists its fields on the pages only, not in the document's form."""
    for page in islice(reader.pages, MAX_PAGES):
        for annotation in page.annotations or ():
            widget = annotation.get_object()
            yield widget.get_inherited("/T"), widget.get_inherited("/V")


def _fields(content: bytes) -> dict[str, str]:
    """By name, in lower-case letters and digits only. An empty field is there too."""
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it would copy parts of a damaged file into the log
    fields: dict[str, str] = {}
    try:
        with pypdf.apply_configuration(None, **dict.fromkeys(_LIMITS, _LARGEST_STREAM)):
            for name, value in islice(_widgets(pypdf.PdfReader(io.BytesIO(content))), MAX_FIELDS):
                key = re.sub("[^a-z0-9]", "", name.lower()) if isinstance(name, str) else ""
                text = value if isinstance(value, str) and not isinstance(value, pypdf.generic.NameObject) else ""
                if key and not fields.get(key):
                    fields[key] = text[:_LONGEST_VALUE].replace("\r\n", "\n").replace("\r", "\n").strip()
    except (pypdf.errors.FileNotDecryptedError, pypdf.errors.DependencyError):
        raise Refusal("This PDF is encrypted. Save a copy without a password.") from None
    except Exception:  # pypdf documents that a damaged file can raise nearly anything
        raise Refusal("This PDF is damaged, or too large inside. Export it again.") from None
    return fields


def read_form(content: bytes, words: Vocabulary) -> Reading:
    fields = _fields(content)
    if not fields:
        way_out = "Copy the stat block's text and paste it, or export the character sheet again without printing it."
        raise not_read("a PDF with no form fields", way_out)
    if not pdf_sheet.is_sheet(fields):
        way_out = "It reads D&D Beyond's PDF export and the standard fillable 5e sheet. Otherwise use /character save."
        raise not_read("a PDF form of another layout", way_out)
    if family_of(words) != "5e":
        raise wrong_rules("character sheet", "5e", words)

    def creature() -> RawCreature:
        with located("The sheet"):
            return notation_5e.creature("The sheet", pdf_sheet.block_of(fields))

    return Reading("PDF character sheet", [creature])
