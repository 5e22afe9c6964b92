"""The ability scores of a 5e stat block, and the saves that the 2024 layout puts beside them."""

import re
from collections import deque
from collections.abc import Sequence

from bot.errors import Refusal
from bot.model.stats import ABILITIES, modifier_of
from bot.sheets.text import quoted, without_notes

# Small capitals come out of a PDF as "S tr".
_ABILITY = "|".join(f"{name[0]} ?{name[1:3]}(?:{name[3:]})?" for name in ABILITIES.values())
_HEADING = r"(?:abilit(?:y|ies)|stats?|scores?|value|mod(?:ifier)?s?|saves?)"
_BEGINS = re.compile(
    rf"(?i)(?:{_HEADING}:? )*(?:(?:{_ABILITY})\b:?(?:$| ?\d| (?:{_ABILITY})\b)|(?:score|mod|save|modifier)s?$)"
)
_GOES_ON = re.compile(rf"(?i)(?:{_HEADING}:? )?[\d(+-][\d\s()+,-]*$")
_WORD = re.compile(rf"(?i)(?P<ability>{_ABILITY})(?![a-z])|(?P<number>(?:[+-] ?)?\d{{1,9}})\b|[^\s,;:]+")
_MODIFIERS = re.compile(r"(?:(?:[+-]\d{1,2}|0) ){5}(?:[+-]\d{1,2}|0)")
FROM_MODIFIERS = "it has modifiers in place of scores, so each score is the even one that fits"
_ROW = re.compile(r"(?i)(mod(?:ifier)?|save)s?:? ((?:[+-]?\d{1,9} ?){6})")


def is_scores(line: str, *, continuing: bool) -> bool:
    return bool(_BEGINS.match(line[:200]) or (continuing and _GOES_ON.match(line)))


def _figures(text: str) -> dict[str, list[str]]:
    """The numbers that belong to each ability, whether they stand in a row, a column or interleaved."""
    waiting: deque[str] = deque()
    figures: dict[str, list[str]] = {}
    latest: list[str] = []
    for word in _WORD.finditer(without_notes(text)):
        if word["ability"]:
            waiting.append(word["ability"].replace(" ", "").lower()[:3])
        elif word[0].isdecimal() and word["number"] and waiting and waiting[0] not in figures:
            latest = figures[waiting.popleft()] = [word[0]]
        elif word["number"] and 0 < len(latest) < 3:
            latest.append(word[0].replace(" ", ""))
        elif not re.fullmatch(_HEADING, word[0].lower()):
            raise Refusal(f"{quoted(word[0])} does not fit among the ability scores. Write them like STR 18 (+4).")
    if waiting:
        raise Refusal(f"{waiting[0].upper()} has no score. Write the scores like STR 18 (+4).")
    return figures


def score_for(modifier: str) -> str:
    return str(10 + 2 * int(modifier))


def _with_scores(lines: Sequence[str], notes: list[str]) -> list[str]:
    """An unlabelled row of modifiers repeats the scores above it. With no other figure, it stands for them."""
    rows = [line for line in lines if re.search(r"\d", line)]
    modifiers = [row for row in rows if _MODIFIERS.fullmatch(row)]
    if len(rows) == len(modifiers) == 1:
        notes.append(FROM_MODIFIERS)
        return [" ".join(map(score_for, line.split())) if line == rows[0] else line for line in lines]
    return [f"mod {line}" if [line] == modifiers else line for line in lines]


def read_scores(lines: Sequence[str], notes: list[str]) -> tuple[dict[str, str], list[str]]:
    lines = _with_scores(lines, notes)
    rows = {row[1][0].lower(): row[2].split() for line in lines if (row := _ROW.fullmatch(line))}
    figures = _figures(" ".join(line for line in lines if not _ROW.fullmatch(line)))
    stated = dict(zip(figures, rows.get("s", ()), strict=False))
    stated |= {ability: found[2] for ability, found in figures.items() if len(found) == 3}
    saves = []
    for ability, save in stated.items():
        modifier = modifier_of(int(figures[ability][0]))
        if save.isdecimal() and modifier < 0 and int(save) == -modifier:
            notes.append(f"the {ability} save {save} has no sign, and was taken as {modifier}")
        elif int(save) != modifier:
            saves.append(f"{ability} {int(save):+}")
    return {ability: found[0] for ability, found in figures.items()}, saves
