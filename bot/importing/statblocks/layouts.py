"""How each ruleset lays out a stat block."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from bot.importing.raw_creature import family_of, wrong_rules
from bot.importing.statblocks import notation_1e, notation_5e, notation_35
from bot.importing.statblocks.notation_1e_specials import read_specials
from bot.model.vocabulary import Vocabulary
from bot.sheets.abilities import Entry

ARMOR = frozenset(("armor class", "armour class", "ac"))
HEALTH = frozenset(("hit points", "hp", "hit dice", "hd"))


class Row(NamedTuple):
    number: int
    text: str
    label: str = ""
    value: str = ""
    heading: int = 0
    bold: bool = False


@dataclass(frozen=True)
class Layout:
    translate: Callable[[Mapping[str, str]], tuple[dict[str, str], list[str]]] | None  # 5e has its own way
    labels: tuple[str, ...]
    signs: str  # matches the start of a line that only this ruleset's blocks have
    spellings: Mapping[str, str] = field(default_factory=dict)  # other spellings of labels
    specials: Callable[[Mapping[str, str], Sequence[str]], list[Entry]] | None = (
        None  # from its figures and all its lines
    )

    @property
    def has_prose(self) -> bool:
        """Whether scores, traits and actions stand outside the labelled lines."""
        return self.translate is None

    @cached_property
    def _label(self) -> re.Pattern[str]:
        spellings = sorted({*self.labels, *self.spellings}, key=len, reverse=True)
        label = rf"({'|'.join(map(re.escape, spellings))})(?: \((?:ac|hp|cr)\))?"
        return re.compile(rf"(?i){label}(?:(?: ?[:=]|\.) ?| |$|(?=[\d+])|(?=-\d))")

    def labelled(self, line: str) -> tuple[str, str]:
        """The label that the line starts with, if any, and the rest."""
        match = self._label.match(line)
        if not match:
            return "", line
        label, rest = match[1].lower(), line[match.end() :]
        # A wrapped line can start with "abilities" or "hit points" by chance.
        if line[0].islower() and ":" not in match[0] and not re.search(r"^[+-]?\d|[+-]\d+$", rest):
            return "", line
        return self.spellings.get(label, label), rest

    def shows_in(self, text: str) -> bool:
        return re.search(rf"(?im)^(?:{self.signs})", text) is not None


_SPELLINGS_5E = {
    spelling: label
    for label, spellings in {
        "armor class": ("ac", "armour class"),
        "hit points": ("hp", "hitpoints"),
        "initiative": ("init",),
        "speed": ("movement",),
        "size type": ("size",),
        "type": ("type:", "creature type:"),
        "alignment": ("alignment:",),
        "saving throws": ("saves", "saving throw"),
        "skills": ("skill",),
        "languages": ("language",),
        "challenge": ("cr", "challenge rating"),
        "proficiency bonus": ("pb", "proficiency"),
        "condition immunities": ("condition immunity",),
        "damage resistances": ("damage resistance", "resistances", "resistance", "resistant", "resists", "resist"),
        "damage immunities": ("damage immunity", "immunities", "immunity", "immune"),
        "damage vulnerabilities": ("damage vulnerability", "vulnerabilities", "vulnerability", "vulnerable"),
    }.items()
    for spelling in spellings
}
LAYOUTS = {
    "5e": Layout(
        None,
        ("name", *notation_5e.LABELS),
        r"(?:challenge|cr):? \d|.{0,100}?(?:(?:weapon|spell) attack:|attack roll:|passive perception)",
        _SPELLINGS_5E,
    ),
    "3.5": Layout(
        notation_35.translate,
        notation_35.LABELS,
        r"base attack|full attack|space/reach|saves:? fort|.{0,200}?flat-footed \d",
        specials=notation_35.specials,
    ),
    "1e": Layout(
        notation_1e.translate,
        notation_1e.LABELS,
        r"thac[0o]|no\. (?:of attacks|encountered|appearing)|frequency\b|move:? \d|(?:armou?r class|ac):? -?\d+ \[",
        specials=read_specials,
    ),
}


def layout_of(words: Vocabulary) -> Layout:
    return LAYOUTS[family_of(words)]


def check_ruleset(text: str, words: Vocabulary) -> None:
    if not layout_of(words).shows_in(text):
        for ruleset, layout in LAYOUTS.items():
            if layout.shows_in(text):
                raise wrong_rules("stat block", ruleset, words)
