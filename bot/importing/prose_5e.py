"""The parts of a 5e stat block that carry no label: its scores, traits and actions."""

import re
from collections import deque
from collections.abc import Sequence

from bot.engine.stats import ABILITIES
from bot.errors import Refusal
from bot.sheets.actions_5e import ATTACK
from bot.sheets.notation_5e import SECTIONS
from bot.sheets.text import quoted, without_notes

# Small capitals come out of a PDF as "S tr".
_ABILITY = "|".join(f"{name[0]} ?{name[1:3]}(?:{name[3:]})?" for name in ABILITIES.values())
_SCORES_BEGIN = re.compile(
    rf"(?i)(?:(?:{_ABILITY})\b:?(?:$| ?\d| (?:{_ABILITY})\b)|(?:ability |score |mod |save )*(?:mod|save)$)"
)
_SCORE_WORD = re.compile(rf"(?i)(?P<ability>{_ABILITY})(?![a-z])|(?P<signed>[+-] ?\d+)|(?P<score>\d+)\b|[^\s,;:]+")
_HEADINGS = ("ability", "score", "mod", "save")
_TITLE = re.compile(r"(?P<words>[A-Z][\w'/,-]*(?: [\w'/,-]+){0,7})(?: ?\([^()]*\))?(?P<end>[.:!] ?|$)")
_SMALL_WORDS = frozenset(("a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"))
_LONGEST_TITLE = 120


def is_scores(line: str, *, continuing: bool) -> bool:
    return bool(_SCORES_BEGIN.match(line) or (continuing and re.match(r"[\d(+-]", line)))


def section_named(line: str) -> str:
    heading = line[:30].lower().rstrip(":")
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


def begins_entry(line: str, following: str = "") -> bool:
    """Whether the line opens a trait or an action, as "Pack Tactics. The wolf..." does."""
    title = _TITLE.match(line[:_LONGEST_TITLE])
    if not title or ATTACK.match(line) or title["words"] == "Hit":
        return False
    if ATTACK.match(f"{line[title.end() :][:40]} {following[:40]}".lstrip()):
        return True
    return "." in title["end"] and all(not word[0].islower() or word in _SMALL_WORDS for word in title["words"].split())


def read_sections(lines: Sequence[str]) -> dict[str, str]:
    """A line for each entry, under its heading."""
    sections: dict[str, list[list[str]]] = {section: [] for section in SECTIONS}
    section = "traits"
    entry: list[str] | None = None
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        if heading := section_named(line):
            section, entry = heading, None
            continue
        attack = ATTACK.search(f"{line[:_LONGEST_TITLE]} {following[:40]}")
        named_attack = attack is not None and re.fullmatch(r"[^.:]{1,100}[.:] ?", line[: attack.start()]) is not None
        if named_attack or (begins_entry(line, following) and (entry is None or entry[-1][-1] in '.)!"' or attack)):
            entry = [line if _TITLE.fullmatch(line) is None else f"{line.rstrip('.:')}."]
            # Short blocks often have no Actions heading.
            is_action = section == "traits" and (named_attack or line.lower().startswith("multiattack"))
            sections["actions" if is_action else section].append(entry)
        elif entry is not None:
            entry.append(line)
        elif section in ("traits", "actions"):  # the other sections open with a paragraph of their own
            sections[section].append(entry := [line])
    return {section: "\n".join(map(" ".join, entries)) for section, entries in sections.items()}
