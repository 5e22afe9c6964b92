"""5e attacks that are loosely worded or badly scanned."""

import re

from bot.sheets.abilities import Entry
from bot.sheets.text import quoted

# Each of these has one meaning, so the answer need not name it.
_REWORDINGS = (
    (re.compile(r"(?<=[.,;] )Hit\.? (?=\(?\d)"), "Hit: "),
    (re.compile(r"(?<=damage) &"), " plus"),
    (re.compile(r"(?<=damage),(?= \d{1,3} \(\d{1,3}d[\d +-]{1,12}\) ?[a-z]+ damage(?:,? and \d|\.))"), " plus"),
    (re.compile(r"( to hit)(.{0,120}?Hit: [\d ()d+-]{1,24}) magical(?= \w+ damage)"), r"\1, magical\2"),
)
# A scan reads 1 as l or I, and puts spaces inside dice.
_SCANNED_DICE = re.compile(r"(?<=\d \()[\dlI]{1,2} ?d ?(?:[1lI] ?[02]|2 ?0|[468])\b")
_UNSCANNED = str.maketrans("lI", "11", " ")


def mended(entry: Entry, notes: list[str]) -> Entry:
    """The entry in the published wording."""

    def unscanned(dice: re.Match[str]) -> str:
        if (meant := dice[0].translate(_UNSCANNED)) != dice[0]:
            notes.append(f"{quoted(dice[0])} was read as {meant}")
        return meant

    text = _SCANNED_DICE.sub(unscanned, entry.text)
    for loose, usual in _REWORDINGS if " to hit" in text else ():
        text = loose.sub(usual, text)
    return entry._replace(text=text)
