"""A 5e character in the fields of D&D Beyond's PDF export or of the standard fillable sheet."""

import re
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from bot.errors import Refusal
from bot.importing.formats.records import distinct_attacks, text_features
from bot.importing.statblocks.notation_5e import Block5e
from bot.model.abilities import Attack
from bot.model.stats import ABILITIES
from bot.rules.common import spellbook
from bot.rules.fifth.vocabulary import VOCABULARY
from bot.sheets.attacks import plain_attack, read_attack
from bot.sheets.text import quoted, without_notes
from bot.sheets.weapons import weapon_named
from bot.spelling import clean_name, fold, tidy

_FIELDS = {
    "name": ("charactername", "charactername2"),
    "size type": ("size",),
    "hit points": ("maxhp", "hpmax"),
    "armor class": ("ac",),
    "initiative": ("init", "initiative"),
    "speed": ("speed",),
    "senses": ("additionalsenses",),
}
_DEFENCES = {
    "resistances": "damage resistances",
    "immunities": "damage immunities",
    "vulnerabilities": "damage vulnerabilities",
}
_SMALL_RACES = re.compile(r"(?i)\b(?:halfling|gnome|goblin|kobold)\b")
_CLASS = re.compile(r"(?:(?:level|lvl|lv)\.? ?)?(\d{1,2})(?:st|nd|rd|th)?(?:[ -]level)?")
_CLASSES = re.compile(
    r"artificer|barbarian|bard|cleric|druid|fighter|monk|paladin|ranger|rogue|sorcerer|warlock|wizard"
)
_BEYOND_FEATURE = re.compile(r"(?m)^(?:\*| +\|) (?P<name>[^•\n]+?) •(?! \d).*$|^===.*$")
_WEAPON_ROWS = 30
_TYPE_LETTERS = re.compile(r"(?<=\d) ?[/,(]\s*(?=[a-zA-Z])")


def is_sheet(fields: Mapping[str, str]) -> bool:
    return "charactername" in fields and any(key in fields for key in _FIELDS["hit points"])


def _numbered(fields: Mapping[str, str], pattern: str) -> list[str]:
    return [text for key, text in fields.items() if text and re.fullmatch(pattern, key)]


def _score(fields: Mapping[str, str], ability: str, notes: list[str]) -> str:
    """The large box holds the score on some sheets and the modifier on others."""
    boxes = [tidy(fields.get(key, "")) for key in (ability, f"{ability}mod")]
    scores = [int(box) for box in boxes if re.fullmatch("[0-9]{1,2}", box)]
    signed = next((box for box in boxes if re.fullmatch("[+-][0-9]{1,2}", box)), "")
    if not scores and signed:
        notes.append("a score was worked out from its modifier")
        return str(10 + 2 * int(signed))
    return str(max(scores)) if scores else boxes[0]


def _classes(text: str) -> dict[str, str]:
    """From "Fighter 3 / Rogue 2", "5th-level Life Cleric" and the like."""
    text = tidy(text).lower()
    names, levels = _CLASSES.findall(text), _CLASS.findall(text)
    listed = ", ".join(f"{name} {level}" for name, level in zip(names, levels, strict=False))
    return {"class": listed if len(names) == len(levels) else text, "level": str(sum(map(int, levels)) or "")}


def _totals(fields: Mapping[str, str], keys: Mapping[str, str]) -> str:
    return ", ".join(f"{name} {fields[key]}" for name, key in keys.items() if fields.get(key))


def _attack(name: str, bonus: str, damage: str, remarks: str) -> Attack:
    signed = bonus if bonus.startswith(("+", "-")) else f"+{bonus}"
    typed = _TYPE_LETTERS.sub(" ", damage).rstrip(").")
    # The name is read apart, since the +1 of "Longsword, +1" is no attack bonus.
    figures = read_attack(f"weapon {signed} {typed}", VOCABULARY).attack
    usual = weapon_named(name, VOCABULARY).damage_type
    parts = tuple(replace(part, type=part.type or usual) for part in figures.damage)
    attack = replace(plain_attack(clean_name(name), VOCABULARY), bonus=figures.bonus, damage=parts)
    if span := re.search(r"Range \((\d{1,4})/(\d{1,4})\)", remarks):
        properties = (
            attack.properties if attack.range else (*attack.properties, "thrown" if "Thrown" in remarks else "ranged")
        )
        return replace(attack, range=int(span[1]), long_range=int(span[2]), properties=properties)
    return attack


def _attacks(fields: Mapping[str, str], spells: list[str], block: Block5e) -> Iterator[Attack]:
    """Adds to `spells` those that are listed among the weapons."""
    for row in range(1, _WEAPON_ROWS):
        keys = ("wpnname" if row == 1 else f"wpnname{row}", f"wpn{row}atkbonus", f"wpn{row}damage", f"wpnnotes{row}")
        name, bonus, damage, remarks = (tidy(fields.get(key, "")) for key in keys)
        if name and (fold(name) in spellbook.spells(VOCABULARY.key) or name in spells):  # it is cast, by its own rules
            spells.append(name)
        elif name:
            try:
                yield _attack(name, bonus, damage, remarks)
            except Refusal:
                block.notes.append(f"the attack {quoted(f'{name} {bonus} {damage}')} was not understood")


def _features(fields: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """D&D Beyond marks each feature's name. On the standard sheet, a line that starts with a short name is one."""
    text = "\n".join(_numbered(fields, r"featurestraits\d+"))
    starts = list(_BEYOND_FEATURE.finditer(text))
    for start, end in zip(starts, [*(one.start() for one in starts[1:]), len(text)], strict=False):
        yield start["name"] or "", tidy(text[start.end() : end])
    for key, title in (
        ("featuresandtraits", "Features"),
        ("feattraits", "More Features"),
        ("attacksspellcasting", "Attack Notes"),
    ):
        rest = []
        for line in filter(None, map(tidy, fields.get(key, "").split("\n"))):
            named = re.fullmatch(r"[-*• ]*([A-Z][\w']*(?: [\w']+){0,3})(?: ?(?:[:.(]| -) ?(.*))?", line)
            if named and key != "attacksspellcasting":
                yield named[1], named[2] or ""
            else:
                rest.append(line)
        if rest:
            yield title, "\n".join(rest)


def block_of(fields: Mapping[str, str]) -> Block5e:
    figures = {label: next(filter(None, map(fields.get, keys)), "") for label, keys in _FIELDS.items()}
    block, race = Block5e(figures), fields.get("race", "")
    spells = [without_notes(tidy(spell)) for spell in _numbered(fields, r"spellname\d+|spells\d+")]
    languages = re.search(r"(?i)languages(?: ===|:)\s*(.*)", fields.get("proficiencieslang", ""))
    skills = {skill: "animal" if skill == "animal handling" else skill.replace(" ", "") for skill in VOCABULARY.skills}
    figures |= _classes(fields.get("classlevel", "")) | {
        "size type": figures["size type"] or ("small" if _SMALL_RACES.search(race) else ""),
        "type": f"humanoid ({''.join(without_notes(race).split()[-1:])})",
        "speed": re.sub(r" ?\(([A-Za-z]+)ing\)", r"\1", figures["speed"]),  # as in "25 ft. (Walking)"
        "saving throws": _totals(fields, {ability: f"st{name.lower()}" for ability, name in ABILITIES.items()}),
        "skills": _totals(fields, skills),
        "languages": languages[1] if languages else "",
        **{ability: _score(fields, ability, block.notes) for ability in ABILITIES},
    }
    for kind, harms in re.findall(r"(?m)^(\w+) - (.*)", fields.get("defenses", "")):
        figures[_DEFENCES.get(kind.lower(), "condition immunities")] = harms.replace("*", " (at times)")
    block.attacks = distinct_attacks(_attacks(fields, spells, block), block.notes)
    figures["spells"] = ", ".join(dict.fromkeys(spells))
    block.features = text_features(_features(fields), block.notes)
    return block
