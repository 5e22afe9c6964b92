"""Spellcasting and Innate Spellcasting lists, and the heading of a pasted spell."""

import re
from typing import NamedTuple

from bot.model.casting import Casting
from bot.model.stats import ABILITIES
from bot.model.terms import Lasting, Takes
from bot.rules.common.spellbook import usual_name
from bot.sheets.abilities.titles import Title
from bot.sheets.abilities.wording import span
from bot.sheets.text import entries, without_notes
from bot.spelling import MAX_NAME, tidy

_ABILITY = "|".join(f"{name.lower()}|{key}" for key, name in ABILITIES.items())
_LIST = re.compile(
    r"(?:cantrips?(?: \(at[ -]will\))?|(?P<will>at[ -]will|constant)|(?P<uses>\d{1,2}) ?/ ?(?:day|rest|week)(?: each)?"
    r"|(?:\d\w\w ?- ?)?(?P<level>\d)(?:st|nd|rd|th)[ -]level ?(?:\((?P<slots>\d)[^()]{0,30}\))?) ?:"
)
_SCHOOL = r"(?:abjuration|conjuration|divination|enchantment|evocation|illusion|necromancy|transmutation)"
_KIND = rf"(?: {_SCHOOL}|(?: spell)?(?=\.))"
_SPELL = re.compile(
    rf"(?i)\W*(?:(\d)\w\w[ -]level{_KIND}|level (\d){_KIND}|{_SCHOOL} cantrip|cantrip\.)(?: \([^()]{{1,80}}\))?\W*"
)
_FIELD = re.compile(r"(?i)\W*(casting time|range|components?|duration|classes)\W*: ?")
_VALUES = {
    "casting time": r"(?:1 )?(?:bonus action|action|reaction[^.\n]{0,200}|\d* ?minutes?|\d* ?hours?)",
    "range": r"(?:self(?: \([^()]{1,40}\))?|touch|sight|\d{1,5} (?:feet|ft\.?|miles?))",
    "component": r"[vsm, ]{1,8}(?:\([^()]{1,300}\)|(?<![a-z])|(?![a-z]))",
    "duration": r"(?:concentration,? up to )?(?:instantaneous|until dispelled|\d{1,3} \w{3,7})",
    "classe": r"[^.\n]{1,100}",
}


class SpellHeading(NamedTuple):
    level: int
    takes: Takes
    range: str
    lasts: Lasting | None
    concentrates: bool
    text: str
    time: str  # to cast, with what a reaction answers


def _spells(text: str) -> dict[str, int]:
    """Each spell, with the level that it is cast at, or 0 for its own."""
    spells = {}
    for entry in entries(re.split(r"\.(?: |$)|\n\W*\*", text)[0].replace("*", "").replace("\n", " ")):
        level = re.search(r"\((?:level (\d) version|(\d)\w\w[ -]level)", entry)
        if name := re.sub(r"^(?:and|or) ", "", without_notes(entry).strip(" -_•")):
            spells[usual_name(name[:MAX_NAME])] = int(level[1] or level[2]) if level else 0
    return spells


def read_casting(title: Title, printed: str) -> Casting | None:
    text = "\n".join(map(tidy, printed.lower().replace("_", "").replace("**", "").splitlines()))
    if not re.search("spell ?-?cast", f"{title.name.lower()} {text[:200]}"):
        return None
    heads = [*_LIST.finditer(text)]
    opening = text[: heads[0].start()] if heads else text
    innate: dict[str, int] = {}
    levels: dict[str, int] = {}
    known: list[str] = []
    slots = [0] * 9
    for head, end in zip(heads, [*(head.start() for head in heads[1:]), len(text)], strict=False):
        spells = _spells(text[head.end() : end])
        levels |= {name: level for name, level in spells.items() if level}
        if head["will"] or head["uses"]:
            innate |= dict.fromkeys(spells, int(head["uses"] or 0))
        else:
            known += spells
        if head["slots"] and head["level"] != "0":
            slots[int(head["level"]) - 1] = int(head["slots"])
    alone = re.search(
        r"can (?:innately )?cast (?!the following|one of)([a-z' ,]{3,80}?)(?: at will| ?\(|,? requiring|\.)", opening
    )
    if alone and "spellcasting" in title.name.lower():
        uses = title.pool.size if title.pool and "at will" not in alone[0] else 0
        innate |= dict.fromkeys(_spells(alone[1].replace(" and ", ", ")), uses)
    if not innate and not known:
        return None
    ability = re.search(rf"(?:ability is|using|uses) ({_ABILITY})\b", opening)
    dc, attack = re.search(r"\bdc (\d{1,2})\b", opening), re.search(r"\+(\d{1,2}) to hit", opening)
    level = re.search(r"(\d{1,2})\w\w[ -]level spell", opening)
    while slots and not slots[-1]:
        slots.pop()
    figures = (int(dc[1]) if dc else 0, int(attack[1]) if attack else None, int(level[1]) if level else 0)
    return Casting(ability[1][:3] if ability else "cha", *figures, (*slots,), (*known,), innate, levels=levels)


def spells_named(printed: str) -> list[str]:
    """The spells in "casts Bless, Healing Word, or Sanctuary, using...", in lower case and with their levels."""
    listed = re.search(
        r"\bcasts? (?:the )?(.{2,160}?)(?: spell| on (?:itself|that)| twice| in response|,? (?:requiring|using"
        r"|and it)|\.|$)",
        printed,
    )
    return [name.strip(" *_").lower() for name in re.split(r", (?:or )?| or ", listed[1])] if listed else []


def read_spell_heading(title: Title, text: str) -> SpellHeading | None:
    heading = _SPELL.match(text)
    if not heading and title.spell_level is None:
        return None
    at, values = heading.end() if heading else 0, dict.fromkeys(_VALUES, "")
    while field := _FIELD.match(text, at):
        key = field[1].lower().removesuffix("s")
        value = re.compile(rf"(?i)\W*({_VALUES[key]})").match(text, field.end())
        if not value:
            break
        values[key], at = value[1].lower(), value.end()
    time, duration = values["casting time"], re.search(r"\d+ (?:round|minute|hour|day)", values["duration"])
    return SpellHeading(
        int(heading[1] or heading[2] or 0) if heading else title.spell_level or 0,
        "bonus action" if "bonus" in time else "reaction" if "reaction" in time else title.takes or "action",
        values["range"],
        span(duration[0]) if duration else None,
        "concentration" in values["duration"],
        text[at:].lstrip(" .\n"),
        time,
    )
