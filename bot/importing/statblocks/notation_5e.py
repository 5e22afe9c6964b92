"""A 5e stat block, in the layout of 2014 or 2024, as typed fields."""

import re
from collections.abc import Mapping

from bot.errors import Refusal
from bot.importing.statblocks.actions_5e import read_actions, split_action
from bot.model.stats import ABILITIES
from bot.model.terms import PHYSICAL
from bot.rules.fifth.vocabulary import VOCABULARY
from bot.sheets.bonuses import bonus_key
from bot.sheets.text import NOTHING, entries, quoted, tidy, without_notes
from bot.sheets.traits import harm_named

DEFENCES = {
    "damage vulnerabilities": "vulnerable",
    "damage resistances": "resist",
    "damage immunities": "immune",
    "condition immunities": "immune",
}
# Each of these holds a line for every entry, such as "Bite. Melee Weapon Attack: ...".
SECTIONS = ("traits", "actions", "bonus actions", "reactions", "legendary actions", "mythic actions", "lair actions")
_PLAIN = {"name": "name", "armor class": "ac", "hit points": "hp"} | {ability: ability for ability in ABILITIES}
LABELS = (
    *("armor class", "initiative", "hit points", "speed", *ABILITIES, "saving throws", "skills", *DEFENCES),
    *("gear", "senses", "languages", "challenge", "proficiency bonus"),
)

_MUNDANE = re.compile(r"\b(?:from |that is )?non[- ]?magic(?:al)?\b")
_UNKNOWN_TONGUES = re.compile(r"\b(?:any|all|languages?)\b")


def level_of(challenge: str) -> str:
    rating = re.match(r"(1/[248]|0[.,]\d+|\d{1,3})(?![\d/]|[.,]0*[1-9])", challenge)
    if not rating:
        raise Refusal(f"{quoted(challenge)} is not a challenge rating. Write it like 1/4 or 3.")
    return str(max(1, int(rating[1]))) if rating[1].isdigit() else "1"


def senses_of(text: str) -> list[str]:
    return [sense for sense in ("blindsight", "tremorsense") if sense in text.lower()]


def defences_of(kind: str, text: str) -> tuple[list[str], list[str]]:
    """The typed defences, and the phrases that none can express."""
    typed: list[str] = []
    unread: list[str] = []
    for group in entries(text.lower(), ";"):
        unless = ""
        if mundane := _MUNDANE.search(group):
            metals = [metal for metal in ("silvered", "adamantine") if metal[:6] in group]
            unless = " unless " + " or ".join(["magical", *metals])
            after = group[mundane.end() :]
            group = f"{group[: mundane.start()]}, {', '.join(kind for kind in PHYSICAL if kind in after)}"
            if not any(harm in group for harm in PHYSICAL):
                group += ", physical"
        else:
            after = group
        # A rider such as "(from stoneskin)" or "while raging" covers all three kinds of weapon damage before it.
        limited = re.search(r"\(|\b(?:while|when|in)\b", after) or (
            not mundane and re.search(r"ing (?:damage )?from", after)
        )
        for phrase in entries(re.sub(r"\band\b", ",", group)):
            harm = harm_named(phrase.removesuffix(" damage").rstrip("."), VOCABULARY)
            weapon = harm in (*PHYSICAL, "physical")
            if harm and not (weapon and limited) and (kind == "immune" or harm not in VOCABULARY.conditions):
                typed.append(f"{kind} {harm}{unless if weapon else ''}")
            elif phrase not in NOTHING:
                unread.append(phrase)
    return typed, unread


def _languages(text: str) -> str:
    """What it understands. An open list, such as "any two languages", stays unknown."""
    text = without_notes(text.lower())
    if _UNKNOWN_TONGUES.search(text):
        return ""
    text = re.sub(r"\bbut (?:can't|cannot|doesn't|does not) speak(?: it| them)?|\bunderstands\b|\band\b", ",", text)
    return ", ".join(name for name in entries(text) if not name.startswith("telepathy") and name.strip("."))


def _bonuses(block: Mapping[str, str], notes: list[str]) -> list[str]:
    bonuses = [f"initiative {without_notes(block['initiative'])}"] if block.get("initiative") else []
    for label, suffix in (("saving throws", " save"), ("skills", "")):
        for entry in entries(without_notes(block.get(label, "")).lower().rstrip(".")):
            name = entry.rstrip("+- 0123456789")
            if bonus_key(name + suffix, VOCABULARY):
                bonuses.append(f"{name}{suffix} {entry[len(name) :]}")
            elif entry.startswith(tuple(ABILITIES if suffix else VOCABULARY.skills)):
                raise Refusal(
                    f"{quoted(entry)} among its {label} cannot be read. Write a name and a bonus, such as +3."
                )
            elif entry not in NOTHING:
                notes.append(f"{label} not read: {quoted(entry)}")
    return bonuses


def translate(block: Mapping[str, str]) -> tuple[dict[str, str], list[str]]:
    """Typed fields from the text under each of LABELS, SECTIONS, "name" and "size type", and what was left out."""
    sections = {label: block.get(label, "").splitlines() for label in SECTIONS}
    block = {label: text if label == "name" else tidy(text) for label, text in block.items() if label not in SECTIONS}
    fields = {key: block.get(label, "") for label, key in _PLAIN.items()}
    magical = any("weapon attacks are magical" in line for line in sections["traits"])
    fields["attacks"], notes = read_actions(sections.pop("actions"), magical=magical)
    for label, lines in sections.items():
        if names := [without_notes(split_action(line)[0]) for line in lines if line.strip()]:
            notes.append(f"{label} not read: {', '.join(names)}")
    fields["ac"], *other_forms = re.split(
        r"(?<=\d) ?(?:,(?= )|in |with |while )", without_notes(fields["ac"]), maxsplit=1
    )
    notes += ["only the first armor class was read"] * bool(other_forms)
    fields["size"] = re.split(r"[ ,]", block.get("size type", ""))[0]
    fields["speed"] = re.sub(r"(?i)\.? it can hover\.?", "", block.get("speed", ""))
    challenge = block.get("challenge", "")
    fields["level"] = "" if without_notes(challenge).lower() in ("", "unknown", *NOTHING) else level_of(challenge)
    fields["bonuses"] = ", ".join(_bonuses(block, notes))
    traits = senses_of(block.get("senses", ""))
    for label, kind in DEFENCES.items():
        typed, unread = defences_of(kind, block.get(label, ""))
        traits += typed
        notes += [f"{label} not read: {quoted(', '.join(unread))}"] * bool(unread)
    fields["traits"] = ", ".join(traits)
    fields["languages"] = _languages(block.get("languages", ""))
    return fields, notes
