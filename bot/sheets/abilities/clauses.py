"""What can follow "if" or "while", as predicates."""

import re
from collections.abc import Callable, Iterable

from bot.model.terms import RunUp
from bot.sheets.abilities.reading import Match, Reading, UnreadError
from bot.sheets.abilities.wording import CONDITION, COUNT, KIND, SIZE, TYPE, conditions_in, kinds_in, number

_KINDS = rf"(?:(?:an? )?{KIND}s?(?: (?:or|nor|and))?(?: |$)){{1,5}}"
_CONDITIONS = rf"{CONDITION}(?: (?:or )?{CONDITION}){{0,4}}"
_SETTING = r"in (?:direct )?(?:sunlight|bright light|dim light(?: or darkness)?|darkness|running water)|underwater"
Clause = tuple[str, Callable[[Reading, Match], Iterable[str]]]


def _always(*predicates: str) -> Callable[[Reading, Match], Iterable[str]]:
    return lambda _reading, _match: predicates


def _either(prefix: str, names: Iterable[str]) -> list[str]:
    return [f"{prefix}:{'|'.join(names)}"]


def _setting(reading: Reading, match: Match) -> list[str]:
    """Fracas knows nothing of light or water, so the GM switches each on and off."""
    names = [match[2].replace("direct ", "").removesuffix(" or darkness")]
    names += ["in running water"] if match[3] else []
    reading.settings += names
    return _either("not has" if match[1] else "has", names)


def run_up(reading: Reading, match: Match) -> list[str]:
    mentioned = [name for said, name in reading.block.attacks.items() if re.search(rf"\b{re.escape(said)}\b", match[0])]
    attacks = [reading.name] if reading.hit is not None else mentioned
    if not attacks and re.search(r"with (?!a melee|an attack|a weapon)", match[0]):
        raise UnreadError
    reading.run_up = RunUp(int(match[1]), tuple(dict.fromkeys(attacks)))
    return ["after run-up"]


# What a creature can be. These follow "TARGET is", and also "one" or "each".
DESCRIPTIONS: list[Clause] = [
    (rf"(?:an? )?(?:size )?({SIZE})(?:[ -]sized?)? or (?:smaller|less)", lambda _, m: [f"target size at most:{m[1]}"]),
    (r"(?:an? )?(?:small or medium|medium or small)", _always("target size at most:medium")),
    (rf"that is ({SIZE}) or smaller", lambda _, m: [f"target size at most:{m[1]}"]),
    (r"(?:an? )?breathing", _always("not target is:undead|construct")),
    (r"(?:an? )?(?:other )?(?:creatures?|targets?|those)(?: or (?:an? )?(?:flammable )?objects?)?", _always()),
    (r"(?:or|and) (?:each |an? )?(?:flammable )?objects?|that isn't being worn or carried", _always()),
    (r"(?:an? )?living", _always("not target is:undead|construct")),
    (rf"(?:an? )?non-?({KIND})", lambda _, m: [f"not target is:{m[1]}"]),
    (
        rf"(?:other than|(?:and )?(?:that )?(?:isn't|aren't|is neither)|neither|except) ({_KINDS})",
        lambda _, m: _either("not target is", kinds_in(m[1])),
    ),
    (_KINDS, lambda _, m: _either("target is", kinds_in(m[0]))),
    (
        rf"(?:that is |already )?({_CONDITIONS}) by (?:USER|it)",
        lambda _, m: [" or ".join(f"target has from user:{name}" for name in conditions_in(m[1]))],
    ),
    (r"(?:that )?(?:it|USER) is grappling", _always("target has from user:grappled")),
    (r"(?:not|that isn't) grappled by (?:USER|it)", _always("not target has from user:grappled")),
    (rf"(?:that is |already )?({_CONDITIONS})", lambda _, m: _either("target has", conditions_in(m[1]))),
    (r"(?:already )?bloodied", _always("target bloodied")),
    (r"and doesn't already have an? \w+ wound", _always("not target has:wounded")),
    (r"with blood", _always("not target is:construct|elemental|ooze|plant|undead")),
    (r"surprised", _always("target has:surprised")),
    (
        r"(?:that |who )?(?:has|with) (\d{1,4}) (?:hp or (?:fewer|less)|or fewer hp)",
        lambda _, m: [f"target hp at most:{m[1]}"],
    ),
    (r"that has 0 hp(?: and is still alive)?", _always("target hp at most:0")),
    (
        r"(?:that )?(?:doesn't have all (?:of )?its hp|(?:is )?(?:missing any (?:of its )?hp|below its hp maximum))",
        _always("target hurt"),
    ),
    (
        r"that hasn't (?:yet )?(?:taken a turn|acted)(?: yet)?(?: in (?:the )?combat)?(?: yet)?",
        _always("target has not acted"),
    ),
    (r"that is within 5 feet of (?:one of its allies|an ally)", _always("ally beside target")),
    (r"(?:that )?(?:it|USER) has surprised", _always("target has:surprised")),
    (
        r"(?:and )?(?:that |who )?(?:can|able to) see (?:USER's \w+(?: form)?|USER|it|the \w+)",
        _always("target can see"),
    ),
    (
        r"(?:and )?(?:that |who )?(?:can|able to) (?:see or )?hear(?: (?:USER|it|(?:its|the)(?: magical)? \w+))?",
        _always("not target has:deafened"),
    ),
]
_OF_THE_USER: list[Clause] = [
    (rf"(?:is|(isn't)) ({_SETTING})( or running water)?", _setting),
    (r"isn't incapacitated", _always("can act")),
    (r"is raging", _always("has:rage")),
    (rf"is ({CONDITION})", lambda _, m: [f"has:{m[1]}"]),
    (
        r"(?:is bloodied|has half (?:(?:of )?its hp(?: maximum)? or (?:fewer|less)|or fewer (?:of its )?hp))",
        _always("bloodied"),
    ),
    (
        r"(?:is at (?:or below )?|(?:drops|is reduced) to )half (?:(?:of )?its )?(?:hp|health)"
        r"(?: or (?:fewer|less|below))?",
        _always("bloodied"),
    ),
    (r"(?:is below|has (?:fewer|less) than) half (?:(?:of )?its )?(?:hp|health)(?: maximum)?", _always("below half")),
    (
        rf"(?:took|has(n't)? taken) ({TYPE}(?: (?:or )?{TYPE}){{0,3}}) damage "
        r"since (?:the (?:start|end) of )?its last turn",
        lambda _, m: _either("not took" if m[1] else "took", re.findall(TYPE, m[2])),
    ),
    (r"has (\d{1,4}) hp or (?:fewer|less)", lambda _, m: [f"hp at most:{m[1]}"]),
    (r"has at least (?:1|one) hp", _always("not hp at most:0")),
    (r"(?:has|had) advantage (?:on the attack(?: roll)?|against TARGET)", _always("advantage")),
    (r"(?:made|makes) the attack with advantage", _always("advantage")),
    (r"can see TARGET", _always("can see")),
    (r"is grappling a creature|has a creature grappled", _always("holding")),
    (
        r"isn't (?:already )?(?:grappling|constricting) (?:a|another) (?:creature|target)|has no creature grappled"
        r"|doesn't (?:already )?have (?:a|another) creature grappled",
        _always("holds fewer:1 grappled"),
    ),
    (
        rf"(?:doesn't (?:already )?have|isn't (?:already )?(?:grappling|constricting)) ({COUNT}) (?:other )?creatures"
        r"(?: grappled)?",
        lambda _, m: [f"holds fewer:{number(m[1])} grappled"],
    ),
    (
        r"(?:move[sd]|charges) (?:at least )?(\d{1,3})\+? feet(?: or more)?"
        r"(?: (?:straight |directly |in a straight line )?toward (?:it|TARGET|an? \w+|its target)| in a straight line"
        r"|(?= and (?:then )?hits))(?: before (?:the (?:hit|attack)|attacking|hitting)"
        r"| (?:and (?:then )?hits|(?:right |just )?before hitting) (?:it |TARGET |an? \w+ )?with "
        r"(?:[\w' -]{1,40}? (?:on|in|during) the same turn|(?:its|an?) (?:[\w-]+ ){1,2}attack|its [\w-]+))?",
        run_up,
    ),
]
_OTHERS: list[Clause] = [
    (rf"()({_SETTING})()", _setting),
    (r"bloodied", _always("bloodied")),
    (r"raging", _always("has:rage")),
    (r"(?:TARGET|it) dies", _always("target has:dead")),
    (r"the attack roll had advantage", _always("advantage")),
    (r"(?:the|this) attack (?:is|scores|scored) a critical hit|USER scores a critical hit", _always("critical")),
    (r"the attack is a melee attack(?: against a creature)?", _always("melee")),
    (r"(?:an ally|one of its allies) is within 5 feet of (?:it|USER)", _always("ally beside user")),
    (
        r"(?:(?:the|this|its|TARGET's|a creature's) save fails"
        r"|(?:TARGET|it|a creature) fails(?: (?:the|this|its) save)?) by (\d\d?) or more",
        lambda _, m: [f"failed by:{m[1]}"],
    ),
    (
        r"(?:the|this) (?:\w+ )?(?:damage|attack) reduces (?:TARGET|a creature) to 0 hp"
        r"|(?:TARGET|it) is reduced to 0 hp by this (?:attack|damage)",
        _always("target hp at most:0"),
    ),
    (
        r"(?:(?:at least )?(?:one|1) of (?:USER's|its) allies|an ally) is within 5 feet of TARGET"
        r"(?: and the ally isn't incapacitated)?"
        r"|TARGET is within 5 feet of an ally of USER(?: that isn't incapacitated)?",
        _always("ally beside target"),
    ),
    (r"the two of them can see each other", _always("can see", "target can see")),
]


def take(clauses: list[Clause], reading: Reading, text: str, at: int) -> tuple[list[str], int] | None:
    """The predicates of the longest clause that begins here, and where it ends."""
    found = [
        (m, make) for pattern, make in clauses if (m := re.compile(rf"(?:{pattern})(?: |$|(?<= ))").match(text, at))
    ]
    found = [(match, make) for match, make in found if match[0].strip()]
    if not found:
        return None
    match, make = max(found, key=lambda pair: pair[0].end())
    return [*make(reading, match)], match.end()


def described(reading: Reading, text: str, at: int) -> tuple[list[str], int]:
    predicates: list[str] = []
    while step := take(DESCRIPTIONS, reading, text, at):
        predicates, at = predicates + step[0], step[1]
    return predicates, at


def opposite(when: Iterable[str]) -> str:
    return " or ".join(one.removeprefix("not ") if one.startswith("not ") else f"not {one}" for one in when)


def _clause(reading: Reading, text: str, at: int) -> tuple[list[str], int] | None:
    if step := take(_OTHERS, reading, text, at):
        return step
    subject = re.compile(r"(?:(USER)|(TARGET|target)|it)(?:'s(?= a))? |").match(text, at)
    assert subject
    who = "user" if subject[1] else "target" if subject[2] else reading.subject
    if who == "user" and (step := take(_OF_THE_USER, reading, text, subject.end())):
        reading.subject = "user" if reading.is_trait else reading.subject
        return step
    if subject[0] == "it " and text.startswith("doesn't have another creature grappled", subject.end()):
        return take(_OF_THE_USER, reading, text, subject.end())
    if subject[1] or not subject[0]:
        return None
    start = subject.end() + (len(verb[0]) if (verb := re.match("(?:is|was)(?: also)? ", text[subject.end() :])) else 0)
    predicates, end = described(reading, text, start)
    if end == start:
        return None
    reading.subject = "target"
    return predicates, end


def read_clauses(reading: Reading, text: str, at: int) -> tuple[list[str], int]:
    """Clauses joined by "and"."""
    step = _clause(reading, text, at)
    if not step:
        raise UnreadError
    predicates, at = step
    while text.startswith("and ", at) and (step := _clause(reading, text, at + 4)):
        if text.startswith(("until ", "for "), step[1]):  # "and the target is restrained until" is an effect
            break
        predicates, at = predicates + step[0], step[1]
    return predicates, at
