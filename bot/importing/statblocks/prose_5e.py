"""The parts of a 5e stat block that carry no label: its scores, traits and actions."""

import re
from collections import deque
from collections.abc import Sequence

from bot.errors import Refusal
from bot.importing.statblocks.actions_5e import ATTACK
from bot.importing.statblocks.notation_5e import SECTIONS
from bot.model.stats import ABILITIES
from bot.sheets.text import quoted, without_notes

# Small capitals come out of a PDF as "S tr".
_ABILITY = "|".join(f"{name[0]} ?{name[1:3]}(?:{name[3:]})?" for name in ABILITIES.values())
_SCORES_BEGIN = re.compile(
    rf"(?i)(?:(?:{_ABILITY})\b:?(?:$| ?\d| (?:{_ABILITY})\b)|(?:ability |score |mod |save )*(?:mod|save)$)"
)
_SCORE_WORD = re.compile(rf"(?i)(?P<ability>{_ABILITY})(?![a-z])|(?P<signed>[+-] ?\d+)|(?P<score>\d+)\b|[^\s,;:]+")
_HEADINGS = ("ability", "score", "mod", "save")
_TITLE = re.compile(
    r"(?P<words>(?:\+\d )?(?:Variant: )?[^\W\d][^.:()]{0,60}?)(?: ?\([^()]*\))?(?P<end>[.:!])\.?(?: |$)"
)
_SMALL_WORDS = frozenset(("a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"))
_LONGEST_OPENING = 160
_LINES_IN_AN_OPENING = 4


def is_scores(line: str, *, continuing: bool) -> bool:
    return bool(_SCORES_BEGIN.match(line) or (continuing and re.match(r"[\d(+-]", line)))


def section_named(line: str) -> str:
    heading = line[:30].lower().rstrip(":") if line[0].isupper() else ""
    return next((section for section in SECTIONS if heading in (section, section.removesuffix("s"))), "")


def read_scores(lines: Sequence[str]) -> tuple[dict[str, str], list[str]]:
    """Scores in a row, a column or interleaved, and the saves that the 2024 layout puts beside them."""
    waiting: deque[str] = deque()
    figures: dict[str, list[str]] = {}
    latest: list[str] = []
    for word in _SCORE_WORD.finditer(without_notes(" ".join(lines))):
        if word["ability"]:
            waiting.append(word["ability"].replace(" ", "").lower()[:3])
        elif word["score"] and waiting and waiting[0] not in figures:
            latest = figures[waiting.popleft()] = [word["score"]]
        elif latest and (word["signed"] or word["score"] == "0"):
            latest.append(word[0].replace(" ", ""))
        elif word[0].lower() not in _HEADINGS:
            raise Refusal(f"{quoted(word[0])} does not fit among the ability scores. Write them like STR 18 (+4).")
    if waiting:
        raise Refusal(f"{waiting[0].upper()} has no score. Write the scores like STR 18 (+4).")
    saves = [f"{ability} {found[2]}" for ability, found in figures.items() if len(found) == 3 and found[1] != found[2]]
    return {ability: found[0] for ability, found in figures.items()}, saves


def begins_entry(text: str) -> bool:
    """Whether the text opens a trait or an action, as "Pack Tactics. The wolf..." does."""
    title = _TITLE.match(text[:_LONGEST_OPENING])
    if not title or title["end"] == ":" or not text[0].isupper():
        return False
    return all(not word[0].islower() or word in _SMALL_WORDS for word in title["words"].split())


def _attack_opening(text: str) -> int:
    """The length of "Bite. Melee Weapon Attack:" if the text starts so, else 0."""
    title = _TITLE.match(text)
    attack = title and ATTACK.match(text[title.end() :])
    return title.end() + attack.end() if title and attack else 0


def _entries(lines: Sequence[str]) -> list[str]:
    entries: list[list[str]] = []
    opening = 0  # how much of the current attack's opening is still to come
    for at, line in enumerate(lines):
        following = " ".join(one[:_LONGEST_OPENING] for one in lines[at + 1 : at + _LINES_IN_AN_OPENING])
        if opening <= 0 and ATTACK.match(following) and not re.search("[.:]", line):
            line += "."  # a name on a line of its own
        text = f"{line[:_LONGEST_OPENING]} {following}"[:_LONGEST_OPENING]
        after_sentence = not entries or entries[-1][-1][-1] in '.)!"' or text.startswith("Multiattack.")
        if opening <= 0 and (after_sentence or line[0].isupper()):
            opening = _attack_opening(text)
            if opening or not entries or (after_sentence and begins_entry(text)):
                entries.append([])
        entries[-1].append(line.removeprefix("Variant: "))
        opening -= len(line) + 1
    return [" ".join(entry) for entry in entries]


def read_sections(lines: Sequence[str]) -> dict[str, str]:
    """A line for each entry, under its heading."""
    under: dict[str, list[str]] = {section: [] for section in SECTIONS}
    section = "traits"
    for line in lines:
        if heading := section_named(line):
            section = heading
        else:
            under[section].append(line)
    sections: dict[str, list[str]] = {section: [] for section in SECTIONS}
    for section, text in under.items():
        for entry in _entries(text):
            is_action = _attack_opening(entry[:_LONGEST_OPENING]) or entry.lower().startswith("multiattack")
            if section == "traits" and is_action:  # short blocks often have no Actions heading
                sections["actions"].append(entry)
            elif section in ("traits", "actions") or begins_entry(entry):  # the others open with a paragraph of rules
                sections[section].append(entry)
    return {section: "\n".join(entries) for section, entries in sections.items()}
