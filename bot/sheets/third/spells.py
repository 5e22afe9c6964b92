"""Spell-like abilities. Those whose effect is one roll or one condition are run, and the rest are listed."""

import re

from bot.model.terms import MAX_TEXT
from bot.sheets.abilities.entries import Entry
from bot.sheets.text import entries, without_notes
from bot.sheets.third.special import Special

# Each spell's level and effect. {level} is the caster level, {upto10} that level up to 10, and so on.
SPELLS = {
    "blur": (2, "self, concealed for {level} minutes"),
    "burning hands": (1, "15-foot cone, {upto5}d4 fire, Reflex DC {dc} half"),
    "cause fear": (
        1,
        "range {close} feet, Will DC {dc} or frightened for 1d4 rounds. On a success, shaken for 1 round",
    ),
    "charm monster": (4, "range {close} feet, Will DC {dc} or charmed"),
    "charm person": (1, "range {close} feet, humanoids only, Will DC {dc} or charmed"),
    "cone of cold": (5, "60-foot cone, {upto15}d6 cold, Reflex DC {dc} half"),
    "confusion": (4, "range {medium} feet, 15-foot radius, Will DC {dc} or confused for {level} rounds"),
    "cure critical wounds": (4, "heals 4d8+{upto20}"),
    "cure light wounds": (1, "heals 1d8+{upto5}"),
    "cure moderate wounds": (2, "heals 2d8+{upto10}"),
    "cure serious wounds": (3, "heals 3d8+{upto15}"),
    "fear": (4, "30-foot cone, Will DC {dc} or panicked for {level} rounds. On a success, shaken for 1 round"),
    "fireball": (3, "range {long} feet, 20-foot spread, {upto10}d6 fire, Reflex DC {dc} half"),
    "greater invisibility": (4, "self, invisible for {level} rounds"),
    "hold monster": (
        5,
        "range {medium} feet, mind-affecting, Will DC {dc} or paralyzed for {level} rounds, saving each round",
    ),
    "hold person": (
        3,
        "range {medium} feet, humanoids only, Will DC {dc} or paralyzed for {level} rounds, saving each round",
    ),
    "ice storm": (4, "range {long} feet, 20-foot radius, 3d6 bludgeoning plus 2d6 cold"),
    "lightning bolt": (3, "120-foot line, {upto10}d6 electricity, Reflex DC {dc} half"),
    "magic missile": (1, "range {medium} feet, {missiles} missiles, each 1d4+1 force"),
    "slow": (3, "range {close} feet, Will DC {dc} or slowed for {level} rounds"),
    "sound burst": (
        2,
        "range {close} feet, 10-foot radius, 1d8 sonic damage, and then Fortitude DC {dc} or stunned for 1 round",
    ),
    "stinking cloud": (
        3,
        "range {medium} feet, 20-foot radius, toxic, Fortitude DC {dc} or nauseated for 1d4+1 rounds",
    ),
    "waves of exhaustion": (7, "60-foot cone, living creatures only, exhausted"),
    "waves of fatigue": (5, "30-foot cone, living creatures only, fatigued"),
}
_HOW_OFTEN = re.compile(r"(at will|by age|\d+/(?:day|week)) ?[-:]+ ?")


def worded(name: str, caster: Special, dc: int = 0, how_often: str = "") -> Entry:
    """The entry for a spell of the table. With no DC, it is worked out from the best mental score."""
    stats, (own_level, effect) = caster.stats, SPELLS[name]
    level = max(1, caster.number(r"caster level #", stats.level))
    figures = {f"upto{most}": min(level, most) for most in (5, 10, 15, 20)}
    figures |= {"close": 25 + level // 2 * 5, "medium": 100 + 10 * level, "long": 400 + 40 * level}
    dc = dc or 10 + own_level + max(map(stats.modifier, ("int", "wis", "cha")))
    text = effect.format(level=level, dc=dc, missiles=min(5, (level + 1) // 2), **figures)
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
                run.append(worded(name, special, int(dc[1]) if dc else 0, how_often))
            elif 0 < len(name.split()) <= 5:
                others.append(f"{name} (DC {dc[1]})" if dc else name)
        rest += [f"{how_often.capitalize()}: {', '.join(others)}."] if others else []
    if (rest or special.says("^as a sorcerer")) and (level := special.number(r"caster level #")):
        rest.append(f"Caster level {level}.")
    return run, " ".join(rest)[:MAX_TEXT]
