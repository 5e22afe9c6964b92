"""Whom an ability is aimed at: areas, ranges and the creatures that it picks."""

import re
from contextlib import suppress

from msgspec.structs import replace

from bot.model.battlemap import FEET
from bot.model.terms import Aim
from bot.sheets.abilities.clauses import DESCRIPTIONS, take
from bot.sheets.abilities.draft import Around
from bot.sheets.abilities.reading import Match, Reading, UnreadError, expect
from bot.sheets.abilities.wording import COUNT, number

_N = r"\d{1,4}"
_AREAS = (
    ("line", rf"(?P<size>{_N}) feet(?:[ -]long)?(?: (?:by )?(?P<width>{_N}) feet[ -]wide)? line"),
    ("line", rf"line (?:[a-z]+ ){{0,6}}?(?P<size>{_N}) feet long(?: and (?P<width>{_N}) feet wide)?"),
    ("line", rf"line (?:[a-z]+ ){{0,6}}?(?P<width>{_N}) feet wide and (?P<size>{_N}) feet long"),
    ("line", rf"(?P<width>{_N}) feet wide (?:and )?(?P<size>{_N}) feet[ -]long(?: line)?"),
    ("line", rf"(?P<size>{_N}) feet long (?:and )?(?P<width>{_N}) feet[ -]wide"),
    ("cone", rf"(?P<size>{_N}) feet(?:[ -]long)? cone"),
    ("cube", rf"(?P<size>{_N}) feet (?:cube|square)"),
    ("around", rf"(?P<size>{_N}) feet(?:[ -]radius(?: {_N} feet[ -](?:high|tall))?(?: sphere| cylinder)?| emanation)"),
    ("around", rf"(?P<size>{_N}) feet (?:sphere|cloud)"),
)
_AREA = "|".join(re.sub(r"\?P<\w+>", "?:", pattern) for _, pattern in _AREAS)
_WIDTH = rf" that is ({_N}) feet wide"
_POINT = rf"\b(?:point|spot|location|space)\b(?: [\w']+){{0,8}}? within (?:({_N}) feet|range)"
_SELF = r"(?:USER|it|itself)"
_ABOUT_ITSELF = r"emanation|(?:around|centered on|originating from) USER"
_A_POINT = r"a point(?: (?:that )?USER choose| of USER's choice)?(?: within range)?"
_PLACES = (
    r"(?:caught |standing )?(?:in|within|inside) (?:that|the|this|its) (?:area(?: of effect)?"
    r"|path of (?:this|the) \w+|line|cone|cloud|radius"
    r"|path"
    rf"|blast|aura|sphere|cube|emanation|gas|range|(?<=the )[a-z]{{3,12}}(?= must| makes?| takes?))"
    rf"|(?:that )?{_SELF} can (?:see|sense)|and aware of {_SELF}"
    r"|that is(?= within)|(?:standing )?on the ground"
    r"|(?:originating from|around|centered on|(?<=radius )of) (?:USER|it|itself|that point)|centered there"
    r"|when the song starts|other than USER"
    r"|that isn't currently affected by this breath|that is willing or|(?:or a )?willing(?: creature)?(?: or)?"
    r"|including ones behind barriers and around corners|with the object"
    r"|caught (?:in it|within|inside)|within range|at its destination space|in (?:its|USER's) (?:reach|line of sight)"
)
_WITHIN = rf"within ({_N}) feet(?: of (?:({_SELF})|{_A_POINT}|(?:that|the|this|its) (?:destination )?\w+))?"
_IN_ITS_SPACE = r"in (?:USER's|its|the) (?:destination )?space|whose space USER enters(?: for the first [\w ]{1,30})?"
_MOST_IN_A_SPACE = 8
_FOES = rf"of (?:its|USER's) choice|hostile(?: to {_SELF})?|enem(?:y|ies)|foes?"


def _change(reading: Reading, **figures: object) -> None:
    reading.moment.aim = replace(reading.moment.aim or Aim(), **figures)


def names_an_area(text: str) -> bool:
    return bool(re.search(rf"{_AREA}|\bpoint\b", text))


def _is_aimed_away(reading: Reading) -> bool:
    """Whether an area would be centred somewhere in range, as a fireball is."""
    aim = reading.moment.aim
    return bool(aim and (aim.shape == "sphere" or (aim.shape == "creature" and aim.range and reading.is_spell)))


def _take_area(reading: Reading, text: str) -> str:
    for shape, pattern in _AREAS:
        if area := re.search(pattern, text):
            width = area.groupdict().get("width") or next(iter(re.findall(_WIDTH, text)), 5)
            is_thrown = shape == "around" and _is_aimed_away(reading) and not re.search(_ABOUT_ITSELF, text)
            _change(reading, shape="sphere" if is_thrown else shape, size=int(area["size"]), width=int(width))
            return re.sub(_WIDTH, "", text.replace(area[0], ""))
    return text


def _take_point(reading: Reading, text: str) -> str:
    point = re.search(_POINT, text) if "jump" not in text else None
    point = point or re.search(rf"\b(?:throws|hurls|lobs) [a-z ]{{1,40}}? up to ({_N}) feet(?=.{{1,60}}radius)", text)
    if not point:
        return text
    aim = reading.moment.aim or Aim()
    _change(reading, shape="cube" if aim.shape == "cube" else "sphere", range=int(point[1] or aim.range))
    return text.replace(point[0], "")


def _here(pattern: str, text: str, at: int) -> Match | None:
    return re.compile(rf"(?:{pattern})(?: |$)").match(text, at)


def _within(reading: Reading, found: Match, *, everyone: bool) -> None:
    aim = reading.moment.aim
    is_aimed = _is_aimed_away(reading) if " of a point" in found[0] else aim and aim.shape == "sphere"
    if not everyone:
        _change(reading, range=int(found[1]))
        return
    expect(not (aim and aim.shape == "creature" and aim.range and found[2] == "it"))  # that "it" is the one targeted
    expect(is_aimed or found[2] or " of " not in found[0] or "its destination" in found[0])
    _change(reading, shape="sphere" if is_aimed and not found[2] else "around", size=int(found[1]))


def _where(reading: Reading, text: str, at: int, *, everyone: bool) -> Match | None:
    if found := _here(rf"(?:in|within) an? (?:{_AREA})(?:{_WIDTH})?", text, at):
        _take_area(reading, " ".join([found[0], *text[found.end() :].split()[:3]]))  # with any "centered on USER"
    elif found := _here(rf"(?:centered on|originating from) an? {_POINT}(?: of {_SELF})?", text, at):
        _take_point(reading, found[0])
    elif found := _here(_WITHIN, text, at):
        _within(reading, found, everyone=everyone)
    elif found := _here(_IN_ITS_SPACE, text, at):  # creatures seldom share squares, so the GM names them
        feet = max(FEET, reading.block.stats.speed) if "enters" in found[0] else FEET
        _change(reading, shape="creature", size=0, range=feet, count=_MOST_IN_A_SPACE if everyone else 0)
    return found


def _when(reading: Reading, text: str, at: int) -> Match | None:
    moment = reading.moment
    if found := _here(r"(?:that|who) (?:enters or )?(start|begin|end)s? its turn", text, at):
        expect("enters" not in found[0] or not moment.aim)  # a zone that is put somewhere is no aura
        aura = reading.begin("turn end" if found[1] == "end" else "turn start")
        aura.on_entering = "enters" in found[0]
        aura.is_aura, aura.aim, aura.only = True, moment.aim, moment.only
        moment.aim, moment.only = None, []
    elif found := _here(r"at the (start|end) of USER's turn", text, at):
        moment.when += reading.throughout
        moment.on = "turn end" if found[1] == "end" else "turn start"
    elif found := _here(r"while (?:it|USER) is underwater", text, at):
        reading.settings.append("underwater")
        moment.when.append("has:underwater")
    return found


def _qualifier(reading: Reading, text: str, at: int, *, everyone: bool) -> int:
    """Reads one thing that is said of the targets, and returns where it ends."""
    if found := _where(reading, text, at, everyone=everyone) or _when(reading, text, at):
        return found.end()
    if found := _here(_FOES, text, at):
        _change(reading, affects="foes")
    elif found := _here(r"all(?:y|ies)|allied|friendly", text, at):
        _change(reading, affects="allies")
    elif found := _here(r"\((\w+)s succeed automatically\)", text, at):
        reading.moment.only.append(f"not target is:{found[1]}")
    elif found := _here(rf"\((?:it|USER) can have (?:only|up to) ({COUNT}) creatures? swallowed at a time\)", text, at):
        reading.moment.only.append(f"holds fewer:{number(found[1])} swallowed")
    elif step := take(DESCRIPTIONS, reading, text, at):
        reading.moment.only += step[0]
        return step[1]
    else:
        found = _here(_PLACES, text, at)
    return found.end() if found else at


def read_targets(reading: Reading, how_many: str, text: str, at: int) -> int:
    """Reads on from "each" or "one", and returns where the description ends."""
    everyone = how_many in ("each", "every", "any", "all", "one or more", "")
    start = at
    has_targets = any(getattr(node, "who", "target") != "user" for node in reading.moment.do)
    expect(not has_targets or reading.is_trait or re.match(r"\w+ (?:in|within) (?:that|the)", text[at:]))
    while (end := _qualifier(reading, text, at, everyone=everyone or "its turn" in text[start:at])) > at:
        at = end
    if at == start:
        raise UnreadError
    aim = reading.moment.aim or Aim()
    if not aim.is_area and everyone and not aim.count:
        if not any("from user" in one for one in reading.moment.only):
            raise UnreadError
        _change(reading, shape="around", size=60)
    elif counted := re.fullmatch(rf"(?:up to )?({COUNT})", how_many):
        _change(reading, count=number(counted[1]) if number(counted[1]) > 1 else 0)
    if reading.moment.on and not reading.moment.is_aura and reading.moment.aim and reading.moment.aim.is_area:
        around = Around(replace(reading.moment.aim, when=(*reading.moment.only,)))
        reading.moment.aim, reading.moment.only = None, []
        reading.leave_the_area()
        reading.add(around)
        reading.start = reading.into = around.do
    reading.subject = "target"
    return at


def read_area(reading: Reading, text: str, at: int) -> int:
    """Reads an area that stands by itself, as in "15 ft line, DC 12 Dex save", and returns where it ends."""
    found = _here(rf"(?:{_AREA})(?:{_WIDTH})?", text, at)
    if not found or reading.moment.aim or reading.moment.do or reading.hit is not None:
        raise UnreadError
    _take_area(reading, found[0])
    reading.subject = "target"
    return found.end()


def take_aim(reading: Reading, text: str) -> str:
    """Takes the area or the range from a sentence of description, and returns the rest."""
    if reading.moment.do or reading.hit is not None:
        return text
    if placed := re.search(rf"\b(?:cube|sphere|radius)( within ({_N}) feet)", text):
        _change(reading, shape="sphere", range=int(placed[2]))
        text = text.replace(placed[1], "")
    if everyone := re.search(r"\b(each|every|all) (?=creatures? within \d+ feet(?: of (?:it|USER))?$)", text):
        with suppress(UnreadError):
            return text[: everyone.start()] + text[read_targets(reading, everyone[1], text, everyone.end()) :]
    text = _take_area(reading, _take_point(reading, text))
    if re.search(r" provided (?:that )?it has no creature grappled$", text):
        reading.moment.when.append("not holding")
        text = text.partition(" provided ")[0]
    some = re.search(rf"\b(an?|one|another|up to {COUNT}) (?=(?:\w+ ){{0,3}}(?:creature|target|humanoid)s?\b)", text)
    if some and not (reading.moment.aim and reading.moment.aim.is_area):
        how_many = some[1] if some[1].startswith("up to") else "one"
        with suppress(UnreadError):
            text = text[: some.start()] + text[read_targets(reading, how_many, text, some.end()) :]
    return re.sub(r"\b(?:turns|uses) its (?=(?:\w+ )?(?:gaze|eyes?|head|claws|tail|tongue|wings)\b)", "", text)
