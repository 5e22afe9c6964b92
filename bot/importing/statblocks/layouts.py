"""How each ruleset lays out a stat block."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from bot.importing.raw_creature import wrong_rules
from bot.importing.statblocks import notation_1e, notation_5e, notation_35
from bot.model.stats import ABILITIES
from bot.model.vocabulary import Vocabulary

ARMOR = frozenset(("armor class", "armour class", "ac"))
HEALTH = frozenset(("hit points", "hp", "hit dice", "hd"))


@dataclass(frozen=True)
class Layout:
    translate: Callable[[Mapping[str, str]], tuple[dict[str, str], list[str]]]
    labels: tuple[str, ...]
    signs: str  # matches the start of a line that only this ruleset's blocks have
    spellings: Mapping[str, str] = field(default_factory=dict)  # other spellings of labels
    has_prose: bool = False  # whether scores, traits and actions stand outside the labelled lines

    @cached_property
    def _label(self) -> re.Pattern[str]:
        spellings = sorted({*self.labels, *self.spellings}, key=len, reverse=True)
        return re.compile(rf"(?i)({'|'.join(map(re.escape, spellings))})(?:(?: ?:|\.(?= ?\d)) ?| |$|(?=[\d+])|(?=-\d))")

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


LAYOUTS = {
    "5e": Layout(
        notation_5e.translate,
        ("name", *(label for label in notation_5e.LABELS if label not in ABILITIES)),
        r"(?:challenge|cr):? \d|.{0,100}?(?:(?:weapon|spell) attack:|attack roll:|passive perception)",
        {"ac": "armor class", "armour class": "armor class", "hp": "hit points", "saves": "saving throws"}
        | {
            "cr": "challenge",
            "challenge rating": "challenge",
            "size": "size type",
            "condition immunity": "condition immunities",
        }
        | {kind: f"damage {kind}" for kind in ("resistances", "immunities", "vulnerabilities")}
        | {"damage resistance": "damage resistances", "damage immunity": "damage immunities"},
        has_prose=True,
    ),
    "3.5": Layout(
        notation_35.translate,
        notation_35.LABELS,
        r"base attack|full attack|space/reach|saves:? fort|.{0,200}?flat-footed \d",
    ),
    "1e": Layout(
        notation_1e.translate,
        notation_1e.LABELS,
        r"thac[0o]|no\. (?:of attacks|encountered|appearing)|frequency\b|move:? \d|(?:armou?r class|ac):? -?\d+ \[",
    ),
}


def check_ruleset(text: str, words: Vocabulary) -> None:
    if not LAYOUTS[words.key].shows_in(text):
        for ruleset, layout in LAYOUTS.items():
            if layout.shows_in(text):
                raise wrong_rules("stat block", ruleset, words)
