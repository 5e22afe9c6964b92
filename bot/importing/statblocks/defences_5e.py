"""The resistances, immunities and vulnerabilities of a 5e stat block."""

import re

from bot.model.terms import PHYSICAL
from bot.rules.fifth.vocabulary import VOCABULARY
from bot.sheets.text import NOTHING, entries, without_notes
from bot.sheets.traits import harm_named

DEFENCES = {
    "damage vulnerabilities": "vulnerable",
    "damage resistances": "resist",
    "damage immunities": "immune",
    "condition immunities": "immune",
}
_WEAPONS = (*PHYSICAL, "physical")
_SPELLINGS = {"exhausted": "exhaustion", "blindness": "blinded", "deafness": "deafened", "b": "bludgeoning"}
_SPELLINGS |= {"blind": "blinded", "deaf": "deafened", "p": "piercing", "s": "slashing"}
_WORD = re.compile(r"\([^()]*\)?|,|[^\s,(/]+")
_MUNDANE = re.compile(r"\bnon[- ]?magic(?:al)?\b")
_METALS = {"silvered": "silver", "adamantine": "adamant", "cold iron": r"cold[- ](?:forged |wrought )?iron"}
_LIMITED = re.compile(r"\b(?:while|when|whilst|in|if|during|only|wielded|stoneskin)\b")
# A choice, or a condition in front, leaves no harm of the list certain.
_CHOICE = re.compile(r"\b(?:one of|either|choice|choose|chosen)\b|^(?:while|when|if|in|only)\b")
_ALL = re.compile(r"all(?: damage)?(?: types)?(?:,? (?:except|but|other than) (?P<spared>[a-z, ]{1,200}))?\.?")
_FIFTH_TYPES = (
    *PHYSICAL,
    *("acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant", "thunder"),
)
_PLAIN_WORDS = re.compile(
    rf"{_MUNDANE.pattern}|silver\w*|adamant\w*|{_METALS['cold iron']}|{'|'.join(_WEAPONS)}"
    r"|\b(?:from|by|dealt|that|which"
    r"|is|are|aren't|isn't|not|non|made|with|of|or|and|nor|an?|damage|attacks?|weapons?|sources?|unless|except)\b|\W"
)


def _harm(word: str) -> str | None:
    word = word.strip(".:")
    return harm_named(_SPELLINGS.get(word, word), VOCABULARY) if word not in ("weapon", "weapons") else None


def _runs(group: str) -> list[tuple[list[str], str]]:
    """Each list of harms with the words that qualify it: (["piercing", "slashing"], "from nonmagical attacks")."""
    runs: list[tuple[list[str], list[str]]] = [([], [])]
    words = _WORD.findall(re.sub(_METALS["cold iron"], "cold-iron", group))
    for before, word in zip([",", *words], words, strict=False):
        harms, qualifier = runs[-1]
        harm = _harm(word)
        awaits_weapons = harm in _WEAPONS and _MUNDANE.search(" ".join(qualifier)) and not {*harms} & {*_WEAPONS}
        if harm and qualifier and before in (",", "and") and not awaits_weapons:
            runs.append(([harm], []))
        elif harm and not qualifier:
            harms.append(harm)
        elif qualifier or word not in (",", "and", "&", "or", "to", "damage", "."):
            if not qualifier and harms and before == "," and not re.match(r"from|while|when|that|if|\(", word):
                runs.append(([], []))
            runs[-1][1].append(word)
    return [(harms, " ".join(qualifier).replace(" ,", ",").strip(" ,.")) for harms, qualifier in runs]


def _qualified(harms: list[str], qualifier: str) -> tuple[list[str], str]:
    """The typed harms, and the phrase that was not understood."""
    weapons = [harm for harm in harms if harm in _WEAPONS]
    others = [harm for harm in harms if harm not in _WEAPONS]
    ways = ["magical"] if _MUNDANE.search(qualifier) else []
    if ways or re.search(r"\b(?:not|aren't|isn't|non)", qualifier):
        ways += [metal for metal, sign in _METALS.items() if re.search(sign, qualifier)]
    if ways and not _LIMITED.search(qualifier):
        weapons += [harm for harm in PHYSICAL if harm in qualifier]
        unknown = _PLAIN_WORDS.sub("", qualifier)
        if weapons or not unknown:
            typed = [f"{harm} unless {' or '.join(ways)}" for harm in weapons or ["physical"]]
            return others + typed, qualifier if unknown else ""
    # "while raging" covers the whole list. Anything else covers the kinds of weapon damage, or the last harm.
    if re.match("while|when|if", qualifier) and not weapons:
        limited = harms
    else:
        limited = weapons if harms[-1:] == weapons[-1:] else harms[-1:]
    return [harm for harm in harms if harm not in limited], f"{', '.join(limited)} {qualifier}".strip()


def _all_but(spared: str) -> list[str]:
    """Every damage type but those listed. Nothing, if the list holds anything else."""
    harms = {_harm(word) for word in re.findall(r"[^\s,.]+", spared) if word not in ("and", "or", "for", "damage")}
    return [harm for harm in _FIFTH_TYPES if harm not in harms] if harms <= {*_FIFTH_TYPES} else []


def defences_of(label: str, text: str) -> tuple[list[str], list[str]]:
    """The typed defences, and the phrases that none can express."""
    kind = DEFENCES[label]
    everything = _ALL.fullmatch(text.lower()) if label.startswith("damage") else None
    if everything and (rest := _all_but(everything["spared"] or "")):
        return [f"{kind} {harm}" for harm in rest], []
    typed: list[str] = []
    unread: list[str] = []
    for group in entries(text.lower(), ";"):
        if _CHOICE.search(without_notes(group)):
            unread.append(group)
            continue
        for listed, qualifier in _runs(group) if group not in NOTHING else ():
            harms, phrase = _qualified(listed, qualifier) if qualifier else (listed, "")
            for harm in harms:
                if kind == "immune" or harm not in VOCABULARY.conditions:
                    typed.append(f"{kind} {harm}")
                else:
                    unread.append(harm)
            if phrase:
                unread.append(phrase)
    return typed, unread
