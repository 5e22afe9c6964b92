"""Spellcasting and Innate Spellcasting lists, and the heading of a pasted spell."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from bot.model.casting import Casting
from bot.model.stats import ABILITIES
from bot.model.terms import Lasting, Takes
from bot.rules.common.spellbook import usual_name
from bot.sheets.abilities.shorthand import in_full
from bot.sheets.abilities.titles import Title
from bot.sheets.abilities.wording import BEARS_ON_A_FIGHT, COUNT, sentences, span
from bot.sheets.text import SPELL_HEADING, SPELL_LEVEL, entries, spell_level, without_notes
from bot.spelling import MAX_NAME, tidy

_ABILITY = "|".join(f"{name.lower()}|{key}" for key, name in ABILITIES.items())
_LIST = re.compile(
    r"(?:(?P<will>at[ -]will|constant)|(?P<uses>\d{1,2}) ?(?:/|per) ?(?P<period>day|week|(?:short |long )?rest)"
    rf"(?: each)?) ?:|(?:\d\w\w ?- ?)?{SPELL_HEADING}"
)
# A list ends at a full stop, a footnote, or a line that is a sentence.
_LIST_END = re.compile(r"\.(?: |$)|\n(?=\W*\*|(?:it|the|if|when|while|he|she) )")
_CAST_AT = re.compile(rf"(?:(?:cast )?a[st] (?:an? )?)?({SPELL_LEVEL})(?: version| spell)?")
_OF_CASTING = re.compile(r"spell|cast|\bdc\b|components")
_SCHOOL = r"(?:abjuration|conjuration|divination|enchantment|evocation|illusion|necromancy|transmutation)"
_SPELL = re.compile(
    rf"(?i)\W*(?:({SPELL_LEVEL})(?: {_SCHOOL}|(?: spell)?(?=[.\n]))|{_SCHOOL} cantrip)(?: \([^()]{{1,80}}\))?\W*"
)
_FIELD = re.compile(r"(?i)\W*(casting time|range|components?|duration|classes)(?:/area)?\W*: ?")
_TIME = rf"(?:{COUNT}|an?) ?(?:round|min(?:ute)?|hour|hr|day)s?\b"
_VALUES = {
    "casting time": rf"(?:1 |one )?(?:bonus action|action|reaction[^.\n]{{0,200}})|{_TIME}",
    "range": r"(?:self(?: \([^()]{1,40}\))?|touch|sight|\d{1,5} ?(?:feet|ft\.?|miles?))",
    "component": r"[vsm, ]{1,8}(?:\([^()]{1,300}\)|(?<![a-z])|(?![a-z]))",
    "duration": rf"(?:conc(?:entration|\.)?,? \(?)?(?:up to )?(?:instant(?:aneous)?|until dispelled|{_TIME})\)?"
    r"(?:,? \(?conc(?:entration)?\)?)?",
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


def _spells(text: str, caveats: list[str]) -> dict[str, int]:
    """Each spell, with the level that it is cast at, or 0 for its own."""
    spells = {}
    listed, *after = _LIST_END.split(text, maxsplit=1)
    caveats += filter(BEARS_ON_A_FIGHT.search, sentences("".join(after)))
    for entry in entries(listed.replace("*", "").replace("\n", " ")):
        level = _CAST_AT.search(entry)
        if name := re.sub(r"^(?:and|or) ", "", without_notes(entry).strip(" -_•")):
            spells[usual_name(name[:MAX_NAME])] = spell_level(level[1]) if level else 0
        caveats += [entry] if re.search(r"\(\W{0,3}\w", _CAST_AT.sub("", entry)) else []
    return spells


def _figures(opening: str) -> Casting:
    ability = re.search(rf"(?:ability is|using|uses) ({_ABILITY})\b", opening)
    ability = ability or re.search(rf"\b({_ABILITY})\b", opening)
    dc = re.search(r"\bdc:? ?(\d{1,2})\b", opening)
    attack = re.search(r"\+(\d{1,2}) (?:to hit|(?:to )?(?:spell )?attack)|(?:attack|bonus|hit):? \+(\d{1,2})", opening)
    level = re.search(r"(\d{1,2})\w\w[ -]level|level (\d{1,2})", opening)
    return Casting(
        ability[1][:3] if ability else "cha",
        int(dc[1]) if dc else 0,
        int(attack[1] or attack[2]) if attack else None,
        int(level[1] or level[2]) if level else 0,
    )


def read_casting(title: Title, printed: str) -> tuple[Casting, list[str]] | None:
    """The lists, and what else is said that bears on a fight."""
    text = "\n".join(map(tidy, printed.lower().replace("_", "").replace("**", "").splitlines()))
    if not re.search("spell ?-?cast|^(?:innate )?spells ", f"{title.name.lower()} {text[:200]}"):
        return None
    heads = [*_LIST.finditer(text)]
    opening = text[: heads[0].start()] if heads else text
    caveats = [one for one in sentences(opening) if BEARS_ON_A_FIGHT.search(one) and not _OF_CASTING.search(one)]
    innate: dict[str, int] = {}
    levels: dict[str, int] = {}
    known: list[str] = []
    slots = [0] * 9
    for head, end in zip(heads, [*(head.start() for head in heads[1:]), len(text)], strict=False):
        spells = _spells(text[head.end() : end], caveats)
        levels |= {name: level for name, level in spells.items() if level}
        if head["will"] or head["uses"]:
            innate |= dict.fromkeys(spells, int(head["uses"] or 0))
        else:
            known += spells
        if head["period"] not in (None, "day", "long rest"):  # its uses are counted by the day
            caveats.append(f"{head[0]} {', '.join(spells)}")
        if (count := re.match(r"\d", head["slots"] or "")) and (level := spell_level(head["level"])):
            slots[level - 1] = int(count[0])
    alone = re.search(
        r"can (?:innately )?cast (?!the following|one of)([a-z' ,]{3,80}?)(?: at will| ?\(|,? requiring|\.)", opening
    )
    if alone and "spellcasting" in title.name.lower():
        uses = title.pool.size if title.pool and "at will" not in alone[0] else 0
        innate |= dict.fromkeys(_spells(alone[1].replace(" and ", ", "), caveats), uses)
    if not innate and not known:
        return None
    while slots and not slots[-1]:
        slots.pop()
    return replace(_figures(opening), slots=(*slots,), spells=(*known,), innate=innate, levels=levels), caveats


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
    time, duration = values["casting time"], re.search(_TIME, values["duration"])
    return SpellHeading(
        spell_level(heading[1] or "") if heading else title.spell_level or 0,
        "bonus action" if "bonus" in time else "reaction" if "reaction" in time else title.takes or "action",
        re.sub(r"(\d+) ?miles?", lambda miles: f"{min(int(miles[1]), 10) * 5280} feet", values["range"]),
        span(in_full(re.sub(r"(?<=\d)(?=[a-z])", " ", duration[0]))) if duration else None,
        title.concentrates or "conc" in values["duration"],
        text[at:].lstrip(" .\n"),
        time,
    )
