"""What an entry's name says in brackets: "Fire Breath (Recharge 5-6)", "Wing Attack (Costs 2 Actions)"."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from bot.model.terms import Pool, Takes
from bot.sheets.abilities.wording import COUNT, number, sentences
from bot.sheets.text import SPELL_LEVEL, shortened, spell_level, without_notes
from bot.spelling import MAX_NAME, tidy

_TAKES: dict[str, Takes] = {
    "bonus action": "bonus action",
    "reaction": "reaction",
    "legendary": "legendary action",
    "free action": "nothing",
}
_REST = r"(?:short(?: rest)?(?: or |/)(?:a )?long|short|long) rest"
_PERIOD = rf"(?:day|turn|round|encounter|combat|fight|battle|{_REST}|rest|short|long|sr|lr)\b"
_TIMES = (
    rf"(?:once|twice|(?:up to )?{COUNT}(?: ?x| times?| uses?)?|pb|prof"
    r"|a number of times equal to (?:your|its) proficiency bonus)"
)
_USES = rf"\b(?P<times>{_TIMES})(?: ?/ ?| per | an? | each )(?P<period>{_PERIOD})"
_RECHARGE = re.compile(r"(?:recharges?:? ?(?:on (?:a )?)?|^(?=[2-5] ?- ?6$))([1-6])(?:(?: ?- ?| or )6|\+)?(?!\w| r)")
_RESTS = re.compile(rf"(?:^|recharges?:? )(?:(?:after|on|with|following) )?(?:an? )?(?P<period>{_REST})")
_COST = re.compile(rf"(?:costs? )?\b({COUNT}) (?:legendary )?actions?|costs? ({COUNT})$")
_BLOODIED = re.compile(r"^(?:only )?(?:(?:while|when|if) )?bloodied(?: only)?$")
_HIT_POINTS = re.compile(r"^(\d{1,4}) hp or (?:fewer|less)$")
# What changes nothing: the usual cost, a spell's components, and the marks of 3.5.
_IDLE = re.compile(r"\b(?:action|at[ -]will|each|spell|psionics|[vsm]|ex|su|sp)\b|\W")

_THIS = r"(?:this|it|do so)(?: (?:feature|ability|trait|action|reaction))?"
_WHO = r"(?:you|it|he|she|the [\w' -]{1,30}?)"
_AFTER_A_REST = rf"(?:when|until|after) {_WHO} (?:finish|complete)e?s? an? (?P<period>{_REST})"
# Whole sentences, and the opening words of one.
_STATED_USES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:(?:once|after) [\w' -]{{1,50}}?,? )?{_WHO} (?:can't|cannot) (?:use )?{_THIS} again {_AFTER_A_REST}\.?$",
        rf"{_WHO} can (?:use )?{_THIS} (?P<times>{_TIMES})[,.]? (?:and )?(?:{_WHO} )?regain(?:s|ing)? "
        rf"(?:all |any )?(?:expended |spent )?uses {_AFTER_A_REST}\.?$",
        rf"(?:{_WHO} can (?:use )?{_THIS} |usable )?(?!once (?:per|each|a) (?:turn|round)){_USES}(?:\.?$|, )",
    )
]


class Title(NamedTuple):
    name: str
    pool: Pool | None = None
    legendary_cost: int = 1
    takes: Takes | None = None
    spell_level: int | None = None
    concentrates: bool = False
    when: tuple[str, ...] = ()  # it can be used only then
    limit: str = ""  # that, as printed
    unread: tuple[str, ...] = ()  # the notes that are not wholly understood


def _pool(name: str, stated: re.Match[str]) -> Pool:
    """Uses for each encounter come back after a short rest."""
    times, period = (stated.groupdict().get("times") or "once").lower(), stated["period"].lower()
    count = re.search(rf"\b(?:once|twice|{COUNT})", times)
    pool = Pool(name, number(count[0])) if count else Pool(name, 0, plus=("proficiency",))
    refills = {"turn": "any turn", "round": "own turn", "day": "long rest", "long": "long rest", "lr": "long rest"}
    return replace(pool, refills=refills.get(period.split()[0], "short rest"))


def _with_note(title: Title, note: str) -> Title:
    rest = note.lower()

    def take(pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        nonlocal rest
        if found := re.search(pattern, rest):
            rest = rest.replace(found[0], " ", 1)
        return found

    if not title.pool and (recharge := take(_RECHARGE)):
        title = title._replace(pool=Pool(title.name, refills="recharge", recharge=int(recharge[1])))
    elif not title.pool and (uses := take(_USES) or take(_RESTS)):
        title = title._replace(pool=_pool(title.name, uses))
    if level := take(SPELL_LEVEL):
        title = title._replace(spell_level=spell_level(level[0]))
    if takes := re.search("|".join(_TAKES), rest):
        title = title._replace(takes=_TAKES[takes[0]])
    if cost := take(_COST):
        uses_spent = number(cost[1] or cost[2])
        is_legendary = uses_spent > 1 or "cost" in cost[0]  # even with no heading to say so
        title = title._replace(legendary_cost=uses_spent, takes="legendary action" if is_legendary else title.takes)
    take("|".join(_TAKES))
    if title.spell_level is not None and take("concentration"):
        title = title._replace(concentrates=True)
    if hurt := take(_BLOODIED) or take(_HIT_POINTS):
        title = title._replace(when=(f"hp at most:{hurt[1]}" if hurt.groups() else "bloodied",), limit=note)
    return title._replace(unread=(*title.unread, note)) if _IDLE.sub("", rest) else title


def read_title(printed: str) -> Title:
    printed = tidy(printed[:300]).replace("*", "").removeprefix("Variant: ")
    name = shortened(without_notes(printed).replace(",", "").replace(";", "").strip(" .:_"), MAX_NAME - 1) or "Note"
    title = Title(name)
    for brackets in re.findall(r"[(\[]([^()\[\]]*)[)\]]", printed):
        for note in re.split(r"; ?|, (?=\d|[VSM]\b|(?i:recharge|cost|conc|bonus|react|legend|free|while))", brackets):
            title = _with_note(title, note.strip())
    return title


def with_stated_uses(title: Title, text: str) -> tuple[Title, str]:
    """Moves a limit such as "You can use this twice per long rest." from the text to the title."""
    said = [] if title.pool else sentences(text)
    for at in range(len(said)):
        for length in (2, 1):  # when the uses come back may be a sentence of its own
            words = " ".join(said[at : at + length])
            stated = next(filter(None, (pattern.match(words) for pattern in _STATED_USES)), None)
            if not stated or (at and stated.end() < len(words)):  # it limits only that later sentence
                continue
            if (left := [*said[:at], words[stated.end() :], *said[at + length :]]) != [""]:
                return title._replace(pool=_pool(title.name, stated)), "\n".join(filter(None, left))
    return title, text
