"""Spell-like abilities. Those whose effect is one roll or one condition are run, and the rest are listed.

The figures are the SRD's. See data/3.5/NOTICE.md.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from bot.model.terms import MAX_TEXT
from bot.sheets.abilities.entries import Entry
from bot.sheets.text import entries, without_notes
from bot.sheets.third.scaling import best_caster
from bot.sheets.third.special import Special


class Spell(NamedTuple):
    level: int  # a wizard's, or else a cleric's
    effect: str  # {level} is the caster level, {upto10} that level up to 10, and so on
    left: str = ""  # what is not run, which the GM is told
    levels_by_class: Mapping[str, int] = {}


_CHARMS = "Will DC {dc}, +5 if threatened, or charmed until attacked"
_HOLDS = "mind-affecting, Will DC {dc} or paralyzed for {level} rounds, saving each round"
_CURES = ". Undead are harmed instead, Will DC {dc} half"
SPELLS = {
    "blur": Spell(2, "an ally, concealed for {level} minutes"),
    "burning hands": Spell(1, "15-foot cone, {upto5}d4 fire, Reflex DC {dc} half"),
    "cause fear": Spell(
        1,
        "range {close} feet, 5 Hit Dice or fewer, Will DC {dc} or frightened for 1d4 rounds."
        " On a success, shaken for 1 round",
    ),
    "charm monster": Spell(4, "range {close} feet, " + _CHARMS, levels_by_class={"bard": 3}),
    "charm person": Spell(1, "range {close} feet, humanoids only, " + _CHARMS),
    "cone of cold": Spell(5, "60-foot cone, {upto15}d6 cold, Reflex DC {dc} half"),
    "confusion": Spell(
        4,
        "range {medium} feet, 15-foot radius, Will DC {dc} or confused for {level} rounds",
        levels_by_class={"bard": 3},
    ),
    "cure critical wounds": Spell(4, "heals 4d8+{upto20}" + _CURES, levels_by_class={"druid": 5}),
    "cure light wounds": Spell(1, "heals 1d8+{upto5}" + _CURES, levels_by_class={"ranger": 2}),
    "cure moderate wounds": Spell(
        2, "heals 2d8+{upto10}" + _CURES, levels_by_class=dict.fromkeys(("druid", "paladin", "ranger"), 3)
    ),
    "cure serious wounds": Spell(
        3, "heals 3d8+{upto15}" + _CURES, levels_by_class=dict.fromkeys(("druid", "paladin", "ranger"), 4)
    ),
    "fear": Spell(
        4,
        "30-foot cone, Will DC {dc} or panicked for {level} rounds. On a success, shaken for 1 round",
        levels_by_class={"bard": 3},
    ),
    "fireball": Spell(3, "range {long} feet, 20-foot spread, {upto10}d6 fire, Reflex DC {dc} half"),
    "greater invisibility": Spell(4, "an ally, invisible for {level} rounds"),
    "hold monster": Spell(5, "range {medium} feet, " + _HOLDS, levels_by_class={"bard": 4}),
    "hold person": Spell(3, "range {medium} feet, humanoids only, " + _HOLDS, levels_by_class={"bard": 2, "cleric": 2}),
    "ice storm": Spell(
        4,
        "range {long} feet, 20-foot radius, 3d6 bludgeoning plus 2d6 cold",
        "For a round, the area is crossed on foot at half speed.",
    ),
    "lightning bolt": Spell(3, "120-foot line, {upto10}d6 electricity, Reflex DC {dc} half"),
    "magic missile": Spell(1, "range {medium} feet, {missiles} missiles, each 1d4+1 force"),
    "slow": Spell(3, "range {close} feet, up to {level} creatures, Will DC {dc} or slowed for {level} rounds"),
    "sound burst": Spell(
        2,
        "range {close} feet, 10-foot spread, 1d8 sonic damage, and then Fortitude DC {dc} or stunned for 1 round,"
        " if it can hear",
    ),
    "stinking cloud": Spell(
        3,
        "range {medium} feet, 20-foot spread, no spell resistance, Fortitude DC {dc} or nauseated for 1d4+1 rounds",
        "The fog stays a round per caster level. Those in it save each round, and the nausea counts from leaving.",
    ),
    "waves of exhaustion": Spell(7, "60-foot cone, living creatures only, exhausted"),
    "waves of fatigue": Spell(5, "30-foot cone, living creatures only, fatigued"),
}
_OTHER_AIM = re.compile(r"self(?= only)|\d+ ft radius from")
_HOW_OFTEN = re.compile(r"(at will|by age|\d+/(?:day|week)) ?[-:]+ ?")


def worded(name: str, caster: Special, remarks: str, how_often: str) -> Entry:
    """The entry for a spell of the table. `remarks` are such as "(self only, dc 15)".

    With no DC, it is worked out from the best mental score.
    """
    stats, spell = caster.stats, SPELLS[name]
    usual_level, caster_class = best_caster(stats)
    level = max(1, caster.number(r"caster level #", usual_level))
    own_level = spell.levels_by_class.get(caster_class, spell.level)
    figures = {f"upto{most}": min(level, most) for most in (5, 10, 15, 20)}
    figures |= {"close": 25 + level // 2 * 5, "medium": 100 + 10 * level, "long": 400 + 40 * level}
    stated = re.search(r"dc (\d{1,4})", remarks)
    dc = stated[1] if stated else 10 + own_level + max(map(stats.modifier, ("int", "wis", "cha")))
    text = spell.effect.format(level=level, dc=dc, missiles=min(5, (level + 1) // 2), **figures)
    if aim := _OTHER_AIM.search(remarks):
        text = f"{aim[0]}, {text}"
    return Entry(
        "", f"{name.capitalize()} (Sp)", f"{text}. This is a level {own_level} spell, caster level {level}. {how_often}"
    )


def listed(special: Special) -> tuple[list[Entry], str]:
    """From "At will: blur, fear (DC 17); 1/day: wish", the spells that are run and a list of the rest."""
    run, rest = [], []
    _, *groups = _HOW_OFTEN.split(special.text)
    for how_often, names in zip(groups[::2], groups[1::2], strict=True):
        others = []
        for spell in entries(re.split(r"\.(?: |$)", names)[0], ",;"):
            name, dc = without_notes(spell).removeprefix("and ").strip(), re.search(r"dc (\d+)", spell)
            if name in SPELLS and how_often != "by age":
                run.append(worded(name, special, spell, how_often))
            elif 0 < len(name.split()) <= 5:
                others.append(f"{name} (DC {dc[1]})" if dc else name)
        rest += [f"{how_often.capitalize()}: {', '.join(others)}."] if others else []
    if (rest or special.says("^as a sorcerer")) and (level := special.number(r"caster level #")):
        rest.append(f"Caster level {level}.")
    return run, " ".join(rest)[:MAX_TEXT]
