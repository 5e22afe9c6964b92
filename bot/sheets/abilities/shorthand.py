"""Notes with their small words left out, spelt in full.

"each creature in area: 6d6 fire (dc 14 dex half)" becomes "each creature in the area takes 6d6 fire (dc 14 dex save
half)".
"""

import re

from bot.model.stats import ABILITIES

_SAVE = rf"dc ?\d\d? (?:{'|'.join(ABILITIES)})"
_LEADS = r"(?:^|\b(?:and|if|ends|instead|turns|also|then|when) )"
_VERB = "(?:is|must|can|takes|loses|dies|wakes|fails|grappled|restrained|and each)"
_WHO = r"\b(area|line|cone|of it|target|creature|smaller|construct|undead)"
_EXPANSIONS = (
    (r"(?<=\d) ?mins?\b", " minute"),
    (r"(?<=\d) ?hrs?\b", " hour"),
    (r"(?<!for)(?<=ed|us) (?=\d\d? (?:minute|hour|round)s?\b)", " for "),
    (r"\bmed\b(?= or)", "medium"),
    (r"\bhp max\b", "hp maximum"),
    (r"\bby (\d\d?)\+", r"by \1 or more"),
    (r"\b(attacks?|cover|advantage) vs\.?", r"\1 against"),
    (r"\bre-save\b", "repeat the save"),
    (r"\bsuccess ends effect\b( on itself)?", "ending the effect on a success"),
    (r"\bending effect\b", "ending the effect"),
    (r"^fail:", "failure:"),
    (rf"\(({_SAVE}) (?:for )?half(?: damage)?(?:,? (?:and )?(?:not|isn't) \w+)?\.?\)", r"(\1 save half)"),
    (rf"\(({_SAVE}) (?:negates|not \w+(?: speed)?)\.?\)", r"(\1 save negates)"),
    (r"\b(at|until) (?=(?:start|end) of\b|grapple ends)", r"\1 the "),
    (r"\bin (?=(?:area|line|cone)\b)", "in the "),
    (rf"^((?:and )?if .{{1,70}}){_WHO}: ", r"\1\2 it: "),
    (rf"(?:{_WHO}|(?<= it)): (?={_SAVE})", r"\1 must make a "),
    (rf"(?:{_WHO}|(?<= it)): (?=\d)", r"\1 takes "),
    (rf"(?:{_WHO}|(?<= it)): (?=(?:knocked|\w+ed)\b)", r"\1 is "),
    (
        rf"({_LEADS})target\b(?='s| {_VERB}\b)",
        r"\1the target",
    ),
    (rf"({_LEADS})creature (?=(?:is|must|can|takes)\b)", r"\1the creature "),
    (r"\b(attaches to|hit) target\b", r"\1 the target"),
    (r"^(?=(?:\w+ed|unconscious) (?:creature|target) (?:can|repeats)\b)", "the "),
)


def in_full(text: str) -> str:
    """`text` is one sentence, in lower case."""
    for short, full in _EXPANSIONS:
        text = re.sub(short, full, text)
    return text
