"""The traits and actions of a 5e stat block, cut into entries."""

import re
from collections.abc import Iterator, Sequence

from bot.importing.statblocks.layouts import Row
from bot.sheets.abilities import Entry
from bot.sheets.abilities.entries import SECTIONS
from bot.sheets.text import quoted

_ATTACK = re.compile(
    r"(?i)(?:(?:melee or ranged|melee|ranged) (?:weapon |spell )?|weapon )attack(?: roll)? ?[:.]|(?=[+-]\d+ to hit)"
)
_TITLE = re.compile(
    r"(?P<name>(?P<words>(?:\+\d )?(?:Variant: )?[^\W\d][^.:()]{0,60}?)(?: ?\([^()]*\)){0,2})(?P<end>[.:!?])\.?(?: |$)"
)
_SMALL_WORDS = frozenset(
    ("a", "an", "and", "as", "at", "by", "for", "from", "in", "into", "of", "on", "or", "the", "to", "with")
)
_SECTIONS = {spelling: section for section in SECTIONS for spelling in (section, section.removesuffix("s"))}
_SECTIONS |= dict.fromkeys(("special traits", "special abilities", "features"), "traits") | {"attacks": "actions"}
# Actions of a kind that the rules lack, such as "Villain Actions", are kept as traits.
_HEADING = re.compile(
    r"(?P<words>(?P<other>[A-Z]\w{2,12} A(?i:ctions))|[A-Z][A-Za-z ]{1,25}?)(?: \((?P<note>[^()]{1,40})\))?:?"
)
_NOT_RULES = re.compile(r"(?i)description|lore|regional effects|about|environment|habitat|treasure|tactics")
# These begin a line within an entry, though they look like a title.
_WITHIN_AN_ENTRY = re.compile(
    r"(?i)(?:hit|miss|hit or miss|(?:first |second )?failure[\w ]*|success|trigger|response|at will|cantrips?|"
    r"legendary action uses|\d\w*[ /][^:]{1,30})(?: ?\([^()]*\))?:"
)
_RUN_ON_ATTACK = re.compile(
    r"(?<=[a-z]\.) (?=[A-Z][\w' -]{0,40}(?: \([^()]{0,60}\))?\. (?:Melee|Ranged)[\w ]{0,20} Attack(?: Roll)?:)"
)
_LONGEST_OPENING = 160
_LINES_IN_AN_OPENING = 4


def section_named(line: str) -> str:
    heading = _HEADING.fullmatch(line)
    return _SECTIONS.get(heading["words"].lower(), "traits" if heading["other"] else "") if heading else ""


def begins_entry(text: str) -> bool:
    """Whether the text opens a trait or an action, as "Pack Tactics. The wolf..." does."""
    title = _TITLE.match(text[:_LONGEST_OPENING])
    if not title or title["end"] == ":" or not text[0].isupper():
        return False
    return all(not word[0].islower() or word in _SMALL_WORDS for word in title["words"].split())


def _attack_opening(text: str) -> int:
    """The length of "Bite. Melee Weapon Attack:" if the text starts so, else 0."""
    title = _TITLE.match(text)
    attack = title and _ATTACK.match(text[title.end() :])
    return title.end() + attack.end() if title and attack else 0


def _opens(row: Row, text: str, *, after_sentence: bool) -> bool:
    """`text` is the row with the start of those below it."""
    if _WITHIN_AN_ENTRY.match(text) or _ATTACK.match(text):
        return False
    if row.heading or (row.bold and _TITLE.match(text)) or text.startswith(("Multiattack.", "Multiattack:")):
        return True
    if (after_sentence or text[0].isupper()) and _attack_opening(text):
        return True
    # A wrapped sentence can end on a line of its own, such as "Hit Points."
    return after_sentence and begins_entry(text)


def _paragraphs(rows: Sequence[Row]) -> list[str]:
    paragraphs: list[list[str]] = []
    opening = 0  # how much of the current attack's opening is still to come
    in_list = False  # a list of spells ends with no full stop
    for at, row in enumerate(rows):
        line = row.text.removeprefix("Variant: ")
        following = " ".join(one.text[:_LONGEST_OPENING] for one in rows[at + 1 : at + _LINES_IN_AN_OPENING])
        if (row.heading and line[-1] != ".") or (
            opening <= 0 and _ATTACK.match(following) and not re.search("[.:]", line)
        ):
            line += "."  # a name on a line of its own
        text = f"{line[:_LONGEST_OPENING]} {following}"[:_LONGEST_OPENING]
        above = paragraphs[-1][-1] if paragraphs else "."
        after_sentence = above[-1] in '.)!"' or (in_list and above[-1] not in ",:")
        if not paragraphs or (opening <= 0 and _opens(row, text, after_sentence=after_sentence)):
            opening, in_list = _attack_opening(text), False
            paragraphs.append([line])
        elif _WITHIN_AN_ENTRY.match(line) and re.match(r"(?i)\d|at will|cantrip", line):
            in_list = True
            paragraphs[-1].append(f"\n{line}")
        else:
            paragraphs[-1].append(f" {line}")
        opening -= len(line) + 1
    return ["".join(lines) for lines in paragraphs]


def _opening(row: Row) -> list[Row]:
    """What a heading says besides its section, as the section's first line."""
    heading = _HEADING.fullmatch(row.text)
    assert heading
    if heading["words"].lower() not in _SECTIONS:
        return [row._replace(text=f"{row.text.rstrip(':')}.")]
    return [row._replace(text=f"{heading['note']}.", heading=0, bold=False)] if heading["note"] else []


def _sections(rows: Sequence[Row], notes: list[str]) -> Iterator[tuple[str, list[Row]]]:
    """A heading that is no section and stands no lower than one begins the description, which is passed over."""
    section, level, start = "traits", 0, 0
    opening: list[Row] = []
    for at, row in enumerate(rows):
        named = section_named(row.text)
        is_entry = row.heading > level > 0 or any(_ATTACK.match(below.text) for below in rows[at + 1 : at + 2])
        if named or (section and (_NOT_RULES.fullmatch(row.text) or (row.heading and not is_entry))):
            yield section, [*opening, *rows[start:at]]
            section, level, start = named, row.heading, at + 1
            opening = _opening(row) if named else []
            if not named and start < len(rows):
                notes.append(f"the text under {quoted(row.text)} was not read")
    yield section, [*opening, *rows[start:]]


def _entry(section: str, paragraph: str) -> Entry:
    title = _TITLE.match(paragraph[:_LONGEST_OPENING])
    is_opening = section in SECTIONS[2:] and not begins_entry(paragraph) and not _attack_opening(paragraph[:200])
    if not title or is_opening:  # legendary actions open with a paragraph of rules
        return Entry(section, "", paragraph)
    if section == "traits" and (_attack_opening(paragraph[:_LONGEST_OPENING]) or title["words"] == "Multiattack"):
        section = "actions"  # short blocks often have no Actions heading
    return Entry(section, title["name"].strip(), paragraph[title.end() :].strip())


def read_entries(rows: Sequence[Row], notes: list[str]) -> list[Entry]:
    sections = [(section, under) for section, under in _sections(rows, notes) if section]
    paragraphs = ((section, paragraph) for section, under in sections for paragraph in _paragraphs(under))
    return [_entry(section, part) for section, paragraph in paragraphs for part in _RUN_ON_ATTACK.split(paragraph)]
