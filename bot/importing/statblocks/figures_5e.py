"""The figures of a 5e stat block as publishers word them, brought to the typed syntax."""

import re

from bot.errors import Refusal
from bot.model.stats import ABILITIES
from bot.rules.fifth.vocabulary import VOCABULARY
from bot.sheets.bonuses import bonus_key
from bot.sheets.kinds import SENSES, TYPES
from bot.sheets.text import NOTHING, entries, quoted, without_notes
from bot.spelling import MAX_NAME

_GAIT = re.compile(r"\b(?:walk|fly|swim|climb|burrow)")
_FEET = re.compile(r"(?<![\d.+])(\d+)(?:\.0+)?(?![\d.]*\s*(?:m\b|met|mi|km|sq|\d|d\d))")
_TYPE = re.compile(rf"(?:swarm of \w+ )?\b(?:{'|'.join(TYPES)}|monstrositie)s?\b(?: ?\([^()]*\))?")
_UNKNOWN_TONGUES = re.compile(r"\b(?:any|all|languages?)\b")
_BONUS = re.compile(r"([a-z][a-z .']*?):? ?([+-]? ?\d+)")
_WORDS_IN_A_LANGUAGE = 3


def size_of(text: str) -> str:
    """The first of "Medium or Small humanoid"."""
    size = re.split(r"[ ,/]", text)[0]
    return "gargantuan" if size.lower() in ("titanic", "colossal") else size  # other publishers' sizes beyond it


def type_of(text: str) -> str:
    kind = _TYPE.search(text.lower())
    return kind[0] if kind else ""


def hit_points_of(text: str) -> str:
    number = re.match(r"(\d{1,3}(?:,\d{3})+|\d+)(?:[;(]| \(| \d+d\d| ?(?:hp|hit points)\b)", text.lower())
    return number[1].replace(",", "") if number else text


def armor_class_of(text: str, notes: list[str]) -> str:
    bare = without_notes(text).replace(" ,", ",") or text
    number = re.match(r"(\d+)(?:[,;/]| (?=[a-zA-Z(])|\()(?! ?\d\d?$|plus|d\d)|(\d+)(?:,| or) \d+$", bare)
    if number and re.search(r"\d", bare[number.end(number.lastindex or 0) :]):
        notes.append("only the first armor class was read")
    return number[number.lastindex or 0] if number else bare


def speed_of(text: str, notes: list[str]) -> str:
    paces: list[str] = []
    unread: list[str] = []
    for entry in re.split(r"[,;]|(?<=ft\.) (?=walk|fly|swim|climb|burrow)", without_notes(text.lower())):
        feet, gaits = _FEET.search(entry), _GAIT.findall(entry)
        if feet and not re.search(r"\b(?:while|when|with|in|if)\b", entry if paces else ""):
            paces += [f"{gait} {feet[1]}" for gait in gaits or ["walk"]]
        elif entry.strip(" .") not in ("", "hover", "it can hover", *NOTHING):
            unread.append(entry.strip())
    if not paces and not all(map(_GAIT.fullmatch, unread)):
        return text  # refused as a typed speed would be
    if unread:
        notes.append(f"speed not understood: {quoted(', '.join(unread))}")
    return ", ".join(paces)


def senses_of(text: str) -> str:
    """Passive Perception follows from the skill."""
    listed = re.split(rf"[,;]| (?={'|'.join(SENSES)}|passive)", without_notes(text.lower()))
    return ", ".join(sense for sense in map(str.strip, listed) if sense.strip("-.") and "passive" not in sense)


def languages_of(text: str, notes: list[str]) -> str:
    """What it understands. An open list, such as "any two languages", stays unknown."""
    text = without_notes(text.lower())
    if _UNKNOWN_TONGUES.search(text):
        return ""
    text = re.sub(r"\bbut\b[^,;]*|\b(?:understands?|and)\b|telepathy[^,;]*|can(?:'t|not) speak", ",", text)
    names = [name for name in (entry.strip(". ") for entry in entries(text)) if name]
    if wordy := [name for name in names if len(name.split()) > _WORDS_IN_A_LANGUAGE or len(name) > MAX_NAME]:
        notes.append(f"languages not understood: {quoted(wordy[0])}")
        return ""
    return ", ".join(names)


def bonuses_of(label: str, text: str, notes: list[str]) -> list[str]:
    """The typed entries for a line of "skills" or "saving throws"."""
    suffix = "" if label == "skills" else " save"
    bonuses = []
    for entry in entries(re.sub(r"(?<=\d)\.? (?=[a-z])", ",", without_notes(text).lower().rstrip("."))):
        bonus = _BONUS.fullmatch(entry)
        if bonus and (key := bonus_key(bonus[1].strip(" .").removesuffix(" save") + suffix, VOCABULARY)):
            bonuses.append(f"{key} {bonus[2]}")
        elif entry.split()[0] in (ABILITIES if suffix else VOCABULARY.skills) and not bonus and " " in entry:
            raise Refusal(f"{quoted(entry)} among its {label} cannot be read. Write a name and a bonus, such as +3.")
        elif entry not in NOTHING:
            notes.append(f"{label} not understood: {quoted(entry)}")
    return bonuses
