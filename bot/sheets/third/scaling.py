"""Caster levels, and wording such as "1d6 per level (maximum 10d6)" worked out for one."""

import re

from bot.model.stats import Stats

# Each class that casts, and how many of its levels make a caster level.
_CASTERS = dict.fromkeys(("adept", "bard", "cleric", "druid", "sorcerer", "wizard"), 1) | {"paladin": 2, "ranger": 2}
_EVERY = {"two": 2, "2": 2, "three": 3, "3": 3}
_PER_LEVEL = re.compile(
    r"(?<![\w+-])(?:(?P<base>\d{1,3}d\d{1,3})(?: points?)?(?: of)?(?P<kind>(?: [a-z]+){0,2}) ?\+ ?)?"
    r"(?P<count>\d{1,3})(?P<what>(?:d\d{1,3})?(?: [a-z]+){0,4}?)"
    rf"(?: ?/ ?| per )(?:(?P<every>{'|'.join(_EVERY)}) )?(?:caster )?levels?\b"
    r"(?P<after>(?: [a-z]+){0,2}(?=,? \(?max))?(?:,? \(?max(?:imum|\.)?(?: of)? \+?(?P<most>\d{1,3})(?:d\d{1,3})?\)?)?"
)
_MOST = 100


def best_caster(stats: Stats) -> tuple[int, str]:
    """Its caster level, and the class that gives it. With no such class, its own level."""
    by_class = ((each.level // _CASTERS[each.name], each.name) for each in stats.classes if each.name in _CASTERS)
    return max(by_class, default=(stats.level, ""))


def at_level(text: str, level: int) -> str:
    def worked_out(found: re.Match[str]) -> str:
        times = max(1, level // _EVERY.get(found["every"], 1))
        amount = f"{min(int(found['count']) * times, int(found['most'] or _MOST))}{found['what']}"
        return (f"{found['base']}+{amount}{found['kind']}" if found["base"] else amount) + (found["after"] or "")

    return _PER_LEVEL.sub(worked_out, text)
