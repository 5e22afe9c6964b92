"""Grapples and webs, and breaking free of them."""

import re

from bot.model.abilities import Action, Alter, Call, End, Hurt, Push
from bot.model.creature import INSIDE
from bot.model.terms import SELF, Aim, Lasting, Modifier
from bot.sheets.abilities.draft import Around, Effect, Moment, ending_action
from bot.sheets.abilities.reading import Match, Reading, expect, phrase
from bot.sheets.abilities.wording import COUNT, DAMAGES, damages, number

_ESCAPE = r"\((?:escaped? )?dc ?(?P<dc>\d{1,2})(?: to escape)?\)"
_HELD = "target has from user:grappled"
_CHECK = (
    r"dc (?P<dc>\d{1,2}) (?P<ability>str|wis|medicine)(?: \((?P<skill>\w+)\))?(?P<nimbly> or dex \(acrobatics\))?"
    r"(?: check)?"
)


def hold(reading: Reading, name: str, escape: int = 0) -> Effect:
    expect(not reading.is_standing)
    reading.subject = "target"
    effect = reading.give(name)
    effect.held, effect.escape = True, escape
    return effect


def _limit(reading: Reading, most: int, *, stops_attack: bool = False) -> None:
    hold = reading.effect_named("grappled", "grappling", "attached", *INSIDE)
    room = f"holds fewer:{most} {hold.name}"
    if reading.hit is None:
        reading.moment.only.append(room)
    else:
        (reading.attack_when if stops_attack else hold.only).append(room)


@phrase(
    rf"(?:(?:is|are|be|becomes?|being|becoming)(?: also)? )?(?P<before>restrained and )?grappled(?: by (?:USER|it))?"
    rf"(?P<after> and restrained)? {_ESCAPE}(?: from (?:one of (?P<limbs>{COUNT})|(?P<all>both|all))[\w' ]{{1,30}}?"
    r"(?= and |$))?"
    r"(?P<later> and (?:is )?restrained(?! until| for))?",
    rf"(?:USER )?(?:can )?(?:grapples?|give it the grappled condition)(?: TARGET| it)? {_ESCAPE}",
)
def grapples(reading: Reading, match: Match) -> None:
    named = match.groupdict()
    name = "grappled" if "grappled" in reading.block.words.conditions else "grappling"
    grapple = hold(reading, name, int(match["dc"]))
    if named.get("before") or named.get("after") or named.get("later"):
        grapple.also.append(Effect("restrained", listed=True))
    if named.get("limbs") or named.get("all"):
        _limit(reading, number(named["limbs"] or "one"))


@phrase(
    r"(?:USER |it |the \w+ )?can't (?!use the same|.{1,40} can't )(?:use |make )?[\w' -]{1,40}? "
    r"(?:(?:another|other|a different) (?:target|creature)s?|anyone else)(?: with (?:its|this|that) \w+)?"
    r"(?: while it has a creature grappled)?",
    r"this (?:attack|\w+) (?:may be used only against|can only attack) the grappled (?:creature|target)",
    r"(?:USER |it )?can (?:\w+ only|only \w+|make this attack only against) (?:the grappled creature|TARGET)",
    r"USER can attack no other creature except TARGET",
)
def only_that_target(reading: Reading, _: Match) -> None:
    _limit(reading, 1, stops_attack=True)
    reading.subject = "user"


@phrase(
    rf"has (?P<n>{COUNT}) [\w ]{{1,20}}? each (?:of which )?can grapple (?:only )?(?:one|1|a single) "
    r"(?:target|creature)(?: at a time)?",
    rf"USER has (?P<n>{COUNT}) \w+ and can grapple one (?:creature|target) with each",
    rf"each of its (?P<n>{COUNT}) \w+ can grapple (?:only )?one (?:target|creature)",
    r"(?:(?:USER|an? [\w']+|it) )?can (?:only )?(?:have|grapple|smother|constrict|swallow) "
    rf"(?:only |up to |no more than )?(?P<n>{COUNT}) "
    r"(?:creature|target)s?"
    r"(?: (?:grappled|swallowed|engulfed))?(?: by this action| in this way| this way)? at (?:a time|one time|once)",
    rf"(?:only )?(?P<n>{COUNT}) creatures? can be grappled at a time",
)
def so_many_at_once(reading: Reading, match: Match) -> None:
    _limit(reading, number(match["n"]))
    if number(match["n"]) > 1:  # it was only the one limb that could not strike another
        reading.attack_when[:] = [when for when in reading.attack_when if not when.startswith("holds fewer:1 ")]


@phrase(
    r"(?:USER |it )?has advantage on (?:its |the )?(?:attack rolls?|(?:[\w ]{1,20}? )?attacks)"
    r"(?: to do so| against (?:it|TARGET|the grappled (?:creature|target))(?: it is grappling)?)?",
    r"USER (?:can automatically hit|automatically hits) (?:TARGET |the grappled (?:creature|target) )?with "
    r"(?:its|the|this) [\w-]+(?: (?!and |but )[\w-]+){0,2}",
)
def presses_its_hold(reading: Reading, match: Match) -> None:
    hold = reading.within
    expect(hold and hold.held and (reading.subject == "user" or match[0].startswith("USER")))
    assert hold
    attacks = {**reading.block.attacks, reading.name.lower(): reading.name}
    named = next(
        (name for said, name in attacks.items() if re.search(rf"\b{re.escape(said)}\b", match[0])), reading.name
    )
    when = (f"target has from user:{hold.name}", f"attack is:{named.lower()}")
    if "automatically" in match[0]:
        reading.moments.insert(0, Moment("would miss", [*when], [Alter("succeed")]))
    else:
        reading.always.modifiers.append(Modifier(("attack",), edge="advantage", when=when))


@phrase(r"(?:ability )?checks made to escape this grapple have disadvantage")
def hard_to_escape(reading: Reading, _: Match) -> None:
    against = ("against:grappled",)
    reading.effect_named("grappled").modifiers.append(Modifier(("check",), edge="disadvantage", when=against))


@phrase(
    r"(?:USER|it) can (?:grapple|have) any number of creatures[\w ]{0,80}|is pulled into USER's space"
    r"|(?:(?:USER|it) )?can't use the same \w+(?: \w+)? (?:on|against) (?:another target|other targets)"
)
def no_limit(reading: Reading, _: Match) -> None:
    """None of these changes what is run."""


@phrase(r"USER can grapple one large creature or up to two medium or smaller creatures at (?:one|a) time(?: with \w+)?")
def one_large_or_two(reading: Reading, _: Match) -> None:
    reading.effect_named("grappled").only.append("holds fewer:2 grappled")


@phrase(
    r"(?:as an action |to escape )?(?:(?:TARGET|it|an?|any|the) ?[\w ]{0,50}?)?(?:can|must) [\w' ]{0,110}?"
    rf"(?:make|making|succeed(?:ing)? on|with) an? (?:successful )?{_CHECK}"
    r"(?:[\w ()]{0,70}? on a success| as an action| and succeeding)?",
    rf"the wound closes after 1 minute after a spell restores hp to TARGET or after [\w ]{{1,120}} an? {_CHECK}",
)
def breaks_free(reading: Reading, match: Match) -> None:
    expect("action" in match[0] and reading.effects)
    is_treatment = match["ability"] != "str"
    holds = ("restrained", "attached", "grappled", *INSIDE)
    effect = reading.effect_named() if is_treatment else reading.effect_named(*holds)
    parent = next((one for one in reading.effects if effect in one.also), effect)
    if match[0].startswith("the wound closes"):
        parent.lasts = Lasting(10)
        parent.traits.append("ends on healing")
    if is_treatment:
        given: dict[str, int | str] = {"skill": match["skill"] or "medicine", "dc": int(match["dc"])}
        parent.actions.append(Action("Stanch", (Call("try", given, (End(who="user"),), who="user"),), aim=SELF))
    elif not parent.escape:
        parent.escape = int(match["dc"])
        parent.escape_by = () if match["nimbly"] else (match["skill"] or "str check",)


@phrase(rf"until it (?:escapes|breaks free) with an? (?:successful )?{_CHECK}(?: as an action)?")
def until_it_escapes(reading: Reading, match: Match) -> None:
    held = reading.effect_named("restrained")
    held.escape, held.escape_by = int(match["dc"]), () if match["nimbly"] else (match["skill"] or "str check",)


@phrase(r"until the (?:web|webbing|rope|net) is destroyed(?: \([^()]{1,150}\)| USER uses .{1,120})?")
def until_destroyed(reading: Reading, _: Match) -> None:
    reading.effect_named("restrained").actions.append(ending_action("Cut Free"))


@phrase(r"USER pulls each creature grappled by it up to (\d{1,3}) feet straight toward it")
def reels(reading: Reading, match: Match) -> None:
    reading.moment.aim, reading.moment.only = Aim("around", size=100), [_HELD]
    reading.add(Push(-int(match[1])))


@phrase(rf"USER deals (?P<damage>{DAMAGES}) to any creature (?P<both>it is grappling or any creature )?grappling it")
def hurts_grapplers(reading: Reading, match: Match) -> None:
    expect(reading.moment.on)
    when = f"held by target or {_HELD}" if match["both"] else "held by target"
    reading.add(Around(Aim("around", size=15, when=(when,)), [Hurt((*damages(match["damage"]),))]))
