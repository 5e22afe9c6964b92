"""A spell's own turns of phrase, restated as a stat block would put them, so that one reader serves both."""

import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from bot.model.abilities import Action, Apply, Heal, Hurt, Remind, Share, Strike
from bot.model.terms import Amount, Damage
from bot.rules.common.spells.rewriting import rewritten
from bot.sheets.abilities.spell_reactions import offers
from bot.sheets.abilities.wording import CONDITION, CONDITIONS, COUNT, TYPE, number

_SAVE = r"an? (\w+) saving throw"
_DIE = r"(?:an? |1)?(d\d{1,2})"
_ROLLS = r"an attack roll or a saving throw|an attack roll|a saving throw|an ability check"
_START = r"(?:(?<=\.)|^)[^.]{0,120}?"
_MORE_TARGETS = rf"{_START}\b(?:target|affect) one additional \w+ for each[^.]*\."
_MORE_BLOWS = rf"{_START}\bone (?:additional|more) (?:ray|dart|beam|bolt) for each[^.]*\."
_BLOWS = rf"\bYou (?:create|hurl|fire) ({COUNT}) (?:\w+ ){{0,2}}(?:ray|dart|beam|bolt)s\b[^.]*\."
_SPARES = r"Th(?:is|e) spell has no effect on (?:undead or constructs|constructs or undead)\."
_DICE = r"\d{1,2}d\d{1,3}(?: ?\+ ?\d{1,3})?"
_MODIFIER = rf"({_DICE}) (?:\+|plus) your spellcasting (?:ability )?modifier"
_AT_A_POINT = r"\b(?:point|spot|location)\b[^.]{0,40} within range"
_KIND = f"(?i:{TYPE})"
_BEAMS = r"The spell creates (?:more than one|two) (?:beam|ray|bolt)s? [^.]*\."
_RULES = re.compile(
    r"(?<![a-z])d\d+|\b(?:if(?! the target can hear)|while|unless|(?:dis)?advantage|bonus|penalty|each of two"
    rf"|{'|'.join(name.removesuffix('ed') for name in CONDITIONS)})"
)
_SEVERAL = rf"\b[Uu]p to ({COUNT}) (?:willing )?creatures"


def _adds(match: re.Match[str]) -> str:
    rolls = re.sub(r"an? ([a-z ]+?)(?= or |$)", r"\1s", match[2]).replace(" or ", " and ")
    change = f"+1{match[4]} bonus" if match[3] == "adds" else f"-1{match[4]} penalty"
    return f"{'On a failed save, the' if match[1] else 'The'} target has a {change} to {rolls}."


def _terse_save(match: re.Match[str]) -> str:
    half = "" if match[3] == "negates" else ", or half as much damage on a successful one"
    return f" The target must make a {match[2]} saving throw, taking {match[1]} on a failed save{half}"


_IN_SIGHT = "(?: that you can see)?(?: within range)?"
_ONE = r"(?:[Aa]|[Oo]ne|You or a) (?:willing )?creature (?:of your choice|you touch)" + _IN_SIGHT
_REPEATS = "The target can repeat the save at the end of each of its turns, ending the effect on itself on a success."
# In this order: each is a pattern and what takes its place.
_RESTATED: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"[*_]|(?:Using a Higher-Level Spell Slot|At Higher Levels|Cantrip Upgrade)[*_]*[.:] ?", ""),
    # What `with_targets` puts back.
    (f"{_MORE_TARGETS}|{_MORE_BLOWS}|{_BLOWS}|{_BEAMS}|{_SPARES}", ""),
    (_MODIFIER, r"\1"),
    (r"You can (?:hurl|direct) them at one \w+ or (?:at )?several\.| for each (?:ray|beam|bolt)", ""),
    (rf"(?:You \w+|Choose) {_SEVERAL}[^.]*\.", ""),
    # Growth.
    (
        r"(?:it|the spell) deals an (?:additional|extra) (\d*d\d+) (?:\w+ )?damage for each",
        r"it increases by \1 for each",
    ),
    (
        r"(?:(?<=\. )|^)(?=[^.]{0,200}(?i:damage|healing|hit points))"
        rf"[^.]{{0,120}}?({_KIND} )?(?:damage )?(?:increases? by|gain) (\d*d?\d+) "
        r"(?:additional [A-Za-z ]{1,25} )?"
        r"for (?:each|every) (?:spell )?slot level above (\w+)",
        r"The \1damage increases by \2 for each slot level above \3",
    ),
    (r"The spell's damage increases", "This spell's damage increases"),
    (r"by one die (when you reach [^.(]{1,20}\(2(d\d{1,2})\b)", r"by 1\2 \1"),
    # The heading gives the duration.
    (r"until the spell ends or (?:until )?it takes damage", "until it takes damage"),
    (r"(?:For the (?:spell's )?duration(?: of the spell)?|Until the spell ends), (\w)", lambda match: match[1].upper()),
    (r",? (?:for the (?:spell's )?duration(?: of the spell)?|(?:until|before) the spell ends)\b(?: or(?= until))?", ""),
    (r" during (?:this|the) spell's duration| before this spell ends|,? including against the triggering attack", ""),
    # Notes, as people write them for their own table.
    (
        rf"{_START}\b[Dd]eals ({_DICE} {_KIND} damage)[^.(,]{{0,40}}[(,.] ?(\w+) sav(?:e|ing throw) "
        r"(for half|halves|negates)\)?",
        _terse_save,
    ),
    (
        rf"{_START}\b((?i:melee|ranged) spell attack)[,:.] ({_DICE} {_KIND} damage)(?: on a hit)?",
        r" Make a \1. On a hit, the target takes \2",
    ),
    (r"\b(?:Each|A) (?:dart|bolt|missile) deals ([^.]{1,30} damage) to its target", r"The target takes \1"),
    (r"(?:(?<=\. )|^)Target\b", "The target"),
    (
        r"\b(?:makes|must make) an? (\w+) (?:save|saving throw) or takes? ([^.,]{1,40} damage),? "
        r"(?:or )?half[^.]{0,30} succe[^.]{0,20}",
        r"must make a \1 saving throw, taking \2 on a failed save, or half as much damage on a successful one",
    ),
    (
        rf"{_START}\b[Hh]eals (?:one|a|the) (?:creature|ally|target)[^.]{{0,30}}? "
        rf"for ({_DICE})(?: (?i:hit points|hp))?",
        r" The target regains \1 hit points",
    ),
    # Areas.
    (r"((?i:light)) in a (\d{1,3})-foot radius", r"\1 out to \2 feet"),  # which is not whom it affects
    (
        r"within (\d{1,3}) feet of a point (?:you choose |of your choice )?within range",
        r"in a \1-foot-radius sphere centered on a point within range",
    ),
    (
        r"centered on (?:each point you choose|a point (?:of your choice|you choose) within range)",
        "centered on a point within range",
    ),
    (r"Each creature(?: within range)?,? other than you,?(?: in that area)? must", "Each creature in that area must"),
    (
        r"(?:When the \w+ appears, )?\b(?:[Ee]ach|A|Any) creature (?:standing )?in (?:the|that|its) (?!line|cone)\w+"
        r"(?: when (?:you cast the spell|the spell is cast|it appears))? must",
        "Each creature in that area must",
    ),
    (r"\b(in|within) the (?i:cylinder|cube|sphere|emanation) (?=must|makes)", r"\1 that area "),
    # Who.
    (r"(?:Otherwise, the|The) (?:creature that \w+ you|beast|humanoid|attacker) must", "The target must"),
    (r"You force (?:a|one) creature[^.]{0,40} to make", "The target must make"),
    (r"(?<=[a-z] )an ally within range(?=, granting)", "a creature of your choice"),
    (r"If the target can hear you[^,]{0,50}, it must", "The target must"),
    (r"(?<=\. )Its (?=speed|AC)", "The target's "),
    (r"\bYou point\b", "You aim"),  # which is no point in space
    (r"Choose (?:one|a) creature[^.]{0,40} to make", "The target must make"),
    (rf"[^.]{{1,80}} {_ONE}, granting it ", " The target gains "),
    (rf"\b(?:(?:A|Each) target|{_ONE}|The [A-Za-z]+ed target)\b", "The target"),
    (rf"{_SEVERAL}(?: of your choice)?(?: (?:that )?you can see)?(?: within range)? (?:each )?", "The target "),
    (r"(?:(?<=\. )|^)[A-Z][^.,]{1,80}, (The target|you gain|make an?)", lambda match: match[1].capitalize()),
    (r"Each creature of your choice that you can see within range", "Each enemy in that area"),
    (r"(?:who|that) (?:sees|can see) the pattern |centered there ", ""),
    # Attacks and saves.
    (r"(spell attack) against [^.]{1,60}\.", r"\1 against the target."),
    (r"(saving throw)\. (The sphere spreads around corners\.) ([^.]{1,160}\.)", r"\1. \3 \2"),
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
    (
        rf"{_START}\b(?:restoring|restores|heals? (?:it|them|the target) for|causing it to regain) "
        rf"({_DICE}|\d{{1,3}}) (?i:hit points)",
        r" The target regains \1 hit points",
    ),
    (rf"({_KIND} damage|(?i:temporary hit points)) equal to ({_DICE})", r"\2 \1"),
    (rf"((?i:{CONDITION})) of you\b", r"\1"),
    (r"\bdrop whatever it is holding and (become \w+|have the \w+ condition)\.", r"\1. It drops what it holds."),
    (
        r"\b(?:[Aa]ny|[Oo]ther) creatures? ha(?:s|ve) ((?i:(?:dis)?advantage)) "
        r"on attack rolls against (you|the target|it)\b",
        r"attack rolls against \2 have \1",
    ),
    (
        r"the next attack roll made against (?:it|this target|the target) (before [\w ]{1,30} turn) "
        r"has (?i:advantage)[^.]*",
        r"the next attack against the target has advantage \1",
    ),
    (
        r"The (?:next|first) time you hit (?:a creature )?with an? ((?:melee )?(?:weapon )?)attack,"
        r"(?:[^.]{1,80}\. The| the| your) (?:attack|weapon) deals",
        r"Your next \1hit deals",
    ),
    (r"\bOnce, the target", "The target"),
    (r"\battacks with weapons\b", "weapon attacks"),
    (r"Choose (?:a|one) (?:willing )?creature(?: that you can see)?(?: within range)?\. (?=The target)", ""),
    (r"\b(attack|damage) and (attack|damage) rolls", r"\1 rolls and \2 rolls"),
    (r"target regain\b", "target regains"),
    (r"(?i:(regains?) hit points equal to)(?= \d)", r"\1 a number of hit points equal to"),
    (rf"(?:can|must) roll {_DIE} and add the number rolled", r"adds 1\1"),
    (rf"(?:can|must) roll {_DIE} and subtract the number rolled", r"must subtract 1\1"),
    (
        rf"Whenever a target( that fails [a-z ]+?)? makes ({_ROLLS}), the target (adds|must subtract) {_DIE} [^.]*\.",
        _adds,
    ),
)


def _without_loss(instead: str | Callable[[re.Match[str]], str], match: re.Match[str]) -> str:
    """The patterns pass over description. Where that would lose a rule, the words stay as they are."""
    new = instead(match) if callable(instead) else match.expand(instead)
    return new if {*_RULES.findall(match[0].lower())} <= {*_RULES.findall(new.lower())} else match[0]


def restated(text: str) -> str:
    for phrase, instead in _RESTATED:
        text = re.sub(phrase, partial(_without_loss, instead), text)
    return text


def _with_modifier(action: Action, printed: str) -> Action:
    worded = {found[1]: found[0] for found in re.finditer(_MODIFIER, printed)}
    dice = {each.replace(" ", "") for each in worded}

    def added(record: object) -> object:
        if isinstance(record, Amount | Damage) and record.dice in dice:
            return replace(record, plus=("spellcasting",))
        if isinstance(record, Remind | Action):  # what the GM is shown must have it too
            return replace(record, text=re.sub(_DICE, lambda found: worded.get(found[0], found[0]), record.text))
        return record

    return rewritten(action, added) if dice else action


def with_targets(action: Action, printed: str, time: str) -> Action:
    """Adds what `restated` took out: the caster's modifier, how many targets or blows there are, and who is spared."""
    action = _with_modifier(action, printed)
    aim, steps = action.aim, action.steps
    if aim.shape == "sphere" and not aim.size:
        aim = replace(aim, shape="creature")
    if aim.shape == "around" and aim.range and re.search(_AT_A_POINT, printed):
        aim = replace(aim, shape="sphere")
    if several := re.search(_SEVERAL, printed):
        aim = replace(aim, count=number(several[1]))
    if re.search(_MORE_TARGETS, printed):
        aim = replace(aim, per_slot=1)
    if re.search(_SPARES, printed):
        aim = replace(aim, when=(*aim.when, "not target is:undead|construct"))
    if steps and all(isinstance(step, Heal | Apply | Remind) for step in steps) and not aim.is_area:
        is_kind = any(isinstance(step, Heal) for step in steps) or re.search(
            "willing|bonus|adds? |increases|resistance|(?<!dis)advantage on", printed
        )
        aim = replace(aim, affects="allies") if is_kind and aim.shape == "creature" else aim
    blows, beams = re.search(_BLOWS, printed), bool(re.search(_BEAMS, printed))
    if (blows or beams) and (strikes := tuple(step for step in steps if isinstance(step, Strike | Hurt))):
        more = int(bool(re.search(_MORE_BLOWS, printed)))
        shared = Share(strikes, number(blows[1]) if blows else 1, more, grows=beams)
        steps = (shared, *(step for step in steps if step not in strikes))
    action = replace(action, aim=aim, steps=steps)
    return replace(action, offered=offers(time, action))
