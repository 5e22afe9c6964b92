"""A spell's own turns of phrase, restated as a stat block would put them, so that one reader serves both."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from bot.model.abilities import Action, Apply, Heal, Remind, Share, Strike
from bot.sheets.abilities.wording import COUNT, number

_SAVE = r"an? (\w+) saving throw"
_DIE = r"(?:an? |1)?(d\d{1,2})"
_ROLLS = r"an attack roll or a saving throw|an attack roll|a saving throw|an ability check"
_START = r"(?:(?<=\.)|^)[^.]{0,120}?"
_MORE_TARGETS = rf"{_START}\b(?:target|affect) one additional \w+ for each[^.]*\."
_MORE_BLOWS = rf"{_START}\bone (?:additional|more) (?:ray|dart|beam|bolt) for each[^.]*\."
_BLOWS = rf"\bYou (?:create|hurl|fire) ({COUNT}) (?:\w+ ){{0,2}}(?:ray|dart|beam|bolt)s\b[^.]*\."
_SPARES = r"Th(?:is|e) spell has no effect on (?:undead or constructs|constructs or undead)\."
_SEVERAL = rf"\b[Uu]p to ({COUNT}) (?:willing )?creatures"


def _adds(match: re.Match[str]) -> str:
    rolls = re.sub(r"an? ([a-z ]+?)(?= or |$)", r"\1s", match[2]).replace(" or ", " and ")
    change = f"+1{match[4]} bonus" if match[3] == "adds" else f"-1{match[4]} penalty"
    return f"{'On a failed save, the' if match[1] else 'The'} target has a {change} to {rolls}."


_IN_SIGHT = "(?: that you can see)?(?: within range)?"
_ONE = r"(?:[Aa]|[Oo]ne|You or a) (?:willing )?creature (?:of your choice|you touch)" + _IN_SIGHT
_REPEATS = "The target can repeat the save at the end of each of its turns, ending the effect on itself on a success."
# In this order: each is a pattern and what takes its place.
_RESTATED: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"[*_]|(?:Using a Higher-Level Spell Slot|At Higher Levels|Cantrip Upgrade)[*_]*[.:] ?", ""),
    # What `with_targets` puts back.
    (f"{_MORE_TARGETS}|{_MORE_BLOWS}|{_BLOWS}|{_SPARES}", ""),
    (r"You can (?:hurl|direct) them at one \w+ or (?:at )?several\.| for each (?:ray|beam|bolt)", ""),
    (rf"(?:You \w+|Choose) {_SEVERAL}[^.]*\.", ""),
    # Growth.
    (
        r"(?:(?<=\. )|^)[^.]{0,120}?(?:increases? by|gain) (\d*d?\d+) (?:additional [A-Za-z ]{1,25} )?"
        r"for (?:each|every) (?:spell )?slot level above (\w+)",
        r"The damage increases by \1 for each slot level above \2",
    ),
    (r"The spell's damage increases", "This spell's damage increases"),
    (r"by one die (when you reach [^.(]{1,20}\(2(d\d{1,2})\))", r"by 1\2 \1"),
    # The heading gives the duration.
    (r"(?:For the (?:spell's )?duration(?: of the spell)?|Until the spell ends), (\w)", lambda match: match[1].upper()),
    (r",? (?:for the (?:spell's )?duration(?: of the spell)?|(?:until|before) the spell ends)\b(?: or(?= until))?", ""),
    # Who.
    (r"\bYou point\b", "You aim"),  # which is no point in space
    (r"Choose (?:one|a) creature[^.]{0,40} to make", "The target must make"),
    (rf"[^.]{{1,80}} {_ONE}, granting it ", " The target gains "),
    (rf"\b(?:(?:A|Each) target|{_ONE}|The [A-Za-z]+ed target)\b", "The target"),
    (rf"{_SEVERAL}(?: of your choice)?(?: that you can see)?(?: within range)? (?:each )?", "The target "),
    (r"(?:(?<=\. )|^)[A-Z][^.,]{1,80}, (The target|you gain|make an?)", lambda match: match[1].capitalize()),
    (r"Each creature of your choice that you can see within range", "The target"),
    (r"(?:who|that) (?:sees|can see) the pattern |centered there ", ""),
    # Attacks and saves.
    (r"(spell attack) against [^.]{1,60}\.", r"\1 against the target."),
    (r"must (?:each )?make (?:an? )?(\w+) saving throws?", r"must make a \1 saving throw"),
    (rf"\b(must make|makes) {_SAVE}\. (?:The target|A creature|It) takes (?=\d)", r"\1 a \2 saving throw, taking "),
    (
        r"At the end of each of (?:its|the target's) turns, [^.]{1,60}saving throw[^.]{0,20}\. "
        r"On a success[^.]* ends[^.]*\."
        r"|The target (?:must make|makes) a \w+ saving throw at the end of each of its turns"
        r"(?:\. On a success|, ending)[^.]*\.",
        _REPEATS,
    ),
    (r"At the end of each of its turns, the target repeats the save, ending[^.]{1,50} on a success\.", _REPEATS),
    # Effects.
    (
        r", and you regain (?i:hit points) equal to half the amount of \w+ damage dealt",
        ". You regain hit points equal to half the damage dealt",
    ),
    (r"target regain\b", "target regains"),
    (r"(?i:regains hit points equal to)", "regains a number of hit points equal to"),
    (r"\bplus (your spellcasting)", r"+ \1"),
    (rf"(?:can|must) roll {_DIE} and add the number rolled", r"adds 1\1"),
    (rf"(?:can|must) roll {_DIE} and subtract the number rolled", r"must subtract 1\1"),
    (
        rf"Whenever a target( that fails [a-z ]+?)? makes ({_ROLLS}), the target (adds|must subtract) {_DIE} [^.]*\.",
        _adds,
    ),
)


def restated(text: str) -> str:
    for phrase, instead in _RESTATED:
        text = re.sub(phrase, instead, text)
    return text


def with_targets(action: Action, printed: str, time: str = "") -> Action:
    """Adds what `restated` took out: how many targets or blows there are, and whom the spell spares."""
    aim, steps = action.aim, action.steps
    if aim.shape == "sphere" and not aim.size:
        aim = replace(aim, shape="creature")
    if several := re.search(_SEVERAL, printed):
        aim = replace(aim, count=number(several[1]))
    if re.search(_MORE_TARGETS, printed):
        aim = replace(aim, per_slot=1)
    if re.search(_SPARES, printed):
        aim = replace(aim, when=(*aim.when, "not target is:undead|construct"))
    if steps and all(isinstance(step, Heal | Apply | Remind) for step in steps) and not aim.is_area:
        is_kind = any(isinstance(step, Heal) for step in steps) or re.search("willing|bonus|adds? ", printed)
        aim = replace(aim, affects="allies") if is_kind and aim.shape == "creature" else aim
    if (blows := re.search(_BLOWS, printed)) and any(isinstance(step, Strike) for step in steps):
        strikes = tuple(step for step in steps if isinstance(step, Strike))
        shared = Share(strikes, number(blows[1]), int(bool(re.search(_MORE_BLOWS, printed))))
        steps = (shared, *(step for step in steps if step not in strikes))
    return replace(action, aim=aim, steps=steps)
