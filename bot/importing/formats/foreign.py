"""Files that people have and Fracas does not read, each named with the way out."""

import re

from bot.errors import Refusal

_PASTE = "Paste the stat block's text instead."
_SAVE = "Save a spreadsheet as CSV UTF-8, and a document as plain text."
_SIGNATURES = {
    rb"PK\x03\x04": ("an Excel, Word, OpenDocument or zip file", _SAVE),
    rb"\xd0\xcf\x11\xe0": ("an old Excel or Word file", _SAVE),
    rb"\{\\rtf": ("a rich text file", "Save it as plain text."),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP": ("a picture", _PASTE),
    rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:root|compendium|pc|document)\b": (
        "XML, as from Fantasy Grounds, Fight Club or Hero Lab",
        _PASTE,
    ),
}


def not_read(what: str, way_out: str = "Paste a stat block instead, or fill in a spreadsheet.") -> Refusal:
    return Refusal(f"This is {what}, which Fracas does not read. {way_out}")


def check_not_foreign(content: bytes) -> None:
    for signature, (what, way_out) in _SIGNATURES.items():
        if re.match(signature, content[:500], re.DOTALL):
            raise not_read(what, way_out)
