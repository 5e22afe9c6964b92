"""The events that set off a trait or a reaction."""

import re

from bot.model.abilities import Alter, Call
from bot.model.terms import Aim, Amount
from bot.sheets.abilities.clauses import described
from bot.sheets.abilities.reading import Match, Reading, expect, phrase
from bot.sheets.abilities.wording import DICE, TYPE

_WHEN = r"(?:if|when|whenever|each time|any time|trigger:)"
_TYPES = rf"(?P<types>{TYPE}(?: (?:or )?{TYPE}){{0,3}})"


def _of_type(match: Match) -> list[str]:
    return [f"damage is:{'|'.join(re.findall(TYPE, match['types']))}"] if match["types"] else []


@phrase(
    rf"{_WHEN} USER (?:dies|drops to 0 hp|is (?:killed|slain|destroyed|reduced to 0 hp))",
    r"USER explodes when it dies",
    frames=True,
)
def it_dies(reading: Reading, _: Match) -> None:
    expect(reading.is_trait)
    reading.begin("dies")
    reading.subject = "user"


@phrase(r"(?:explodes|bursts|shatters)(?: (?:in|into|with) [a-z ]{1,40}?)?(?= and each| dealing |$)")
def explodes(reading: Reading, _: Match) -> None:
    expect(reading.moment.on == "dies")


@phrase(
    r"(?:an?|any|each) creature that (?:(?:touches|grapples) USER or (?:that )?hits it|hits USER) "
    r"with a melee(?: weapon)? attack(?: roll)?"
    r"(?: (?:while|from) within (?P<feet>\d\d?) feet(?: of (?:it|USER))?)?",
    rf"{_WHEN} a creature within (?P<feet>\d\d?) feet(?: of (?:it|USER))? hits (?:it|USER) with "
    r"an?(?: melee)?(?: weapon)? attack",
    frames=True,
)
def it_is_struck(reading: Reading, match: Match) -> None:
    how = ["melee"] if "melee" in match[0] else []
    reading.begin("was hit", *how, *([f"within:{match['feet']}"] if match["feet"] else []))
    reading.subject = "target"


@phrase(rf"{_WHEN} USER (?:takes|is subjected to) (?:{_TYPES} )?damage", frames=True)
def it_is_hurt(reading: Reading, match: Match) -> None:
    expect(reading.is_trait or reading.takes == "reaction")
    expect(not match.string.startswith(("this trait", "or "), match.end()))
    reading.begin("damaged", *_of_type(match))
    reading.subject = "user"


@phrase(
    rf"{_WHEN} (?:an?|any) (?=\w)(?P<who>[\w' ]{{1,50}}?) (?P<edge>starts|ends) its turn within (?P<feet>\d{{1,3}}) "
    r"feet of (?:USER|it)",
    frames=True,
)
def another_comes_near(reading: Reading, match: Match) -> None:
    who = match["who"].replace(" USER can see", "")
    only, end = described(reading, who, 0)
    expect(end == len(who))
    moment = reading.begin("turn end" if match["edge"] == "ends" else "turn start")
    if reading.takes == "reaction":
        moment.watches, moment.range, moment.when = "foe", int(match["feet"]), [*moment.when, *only]
    else:
        moment.is_aura, moment.only = True, only
        moment.aim = Aim("around", size=int(match["feet"]), affects="foes" if "can force" in match.string else "all")
    reading.subject = "target"


@phrase(
    r"and (?:the two of them can see each other|can see USER)",
    r"(?:if|unless) USER (?:isn't|is) incapacitated(?: and can see TARGET)?",
)
def and_they_can_see(reading: Reading, match: Match) -> None:
    expect(reading.moment.on and ("if USER is " not in match[0]) and ("unless USER isn't" not in match[0]))
    where = reading.moment.only if reading.moment.is_aura else reading.moment.when
    where += ["can act"] if "incapacitated" in match[0] else ["target can see"]
    where += ["can see"] if "each other" in match[0] or "see TARGET" in match[0] else []


@phrase(
    rf"{_WHEN} USER (?:reduces a creature to 0 hp|kills a creature)( with a melee attack)?( on its turn)?", frames=True
)
def it_fells(reading: Reading, match: Match) -> None:
    expect(not match.string.startswith("with ", match.end()))
    reading.begin("fells", *(["own turn"] if match[2] else []), *(["melee"] if match[1] else []))
    reading.subject = "user"


@phrase(
    rf"{_WHEN} (?:(?:USER is )?hit (?:by|with) (?:an? )(?P<how>melee |ranged )?(?:weapon )?attack(?: roll)?"
    r"|an attack roll hits USER"
    r"|(?:a creature|an attacker|an enemy)(?P<seen> (?:that )?(?:it|USER) can see)? hits (?:USER|it) with an? "
    r"(?P<with>melee |ranged )?(?:weapon )?attack)(?P<armed> while holding a weapon)?"
    r"(?: and takes bludgeoning piercing or slashing damage from it)?",
    frames=True,
)
def it_is_hit(reading: Reading, match: Match) -> None:
    how = (match["how"] or match["with"] or "").split()
    reading.begin("was hit", *how, *(["armed"] if match["armed"] else []), *(["can see"] if match["seen"] else []))
    reading.subject = "user"


@phrase(
    rf"{_WHEN} USER hits (?:a creature |a target )?with (?:an?|any) (?P<how>melee |ranged )?(?P<weapon>weapon ?)?"
    r"(?:attack)?",
    frames=True,
)
def it_hits(reading: Reading, match: Match) -> None:
    expect("included in" not in match.string)
    reading.begin("has hit", *(match["how"] or "").split(), *(match["weapon"] or "").split())
    reading.subject = "target"


@phrase(r"USER emanates an aura in an? (\d{1,3}) feet emanation while it isn't incapacitated")
def has_an_aura(reading: Reading, match: Match) -> None:
    reading.moment.aim = Aim("around", size=int(match[1]))
    reading.throughout.append("can act")


@phrase(r"response:?")
def response(reading: Reading, _: Match) -> None:
    expect(reading.moment.on)


@phrase(
    r"(?:adds |can add |gains an? \+)(\d\d?)(?: bonus)? to (?:its )?ac against "
    r"(?:one (?P<how>melee |ranged )?(?:weapon )?attack that would hit it"
    r"|(?:that|the) attack(?: possibly causing (?:it|the attack) to miss)?)"
)
def parries(reading: Reading, match: Match) -> None:
    if "would hit" in match[0]:
        reading.begin("would be hit", *(match["how"] or "").split())
    expect(reading.moment.on in ("was hit", "would be hit"))
    reading.moment.on = "would be hit"
    reading.moment.when.append(f"margin under:{match[1]}")
    reading.add(Alter("ac", Amount(match[1])))


@phrase(
    r"(?:to do so )?(?:USER|it) must (?:be able to )?see TARGET(?P<armed> and (?:must )?be (?:wielding|holding) an? "
    r"[\w ]{1,30})?"
)
def to_do_so(reading: Reading, match: Match) -> None:
    expect(reading.moment.on)
    reading.moment.when += ["can see", "armed"] if match["armed"] else ["can see"]


@phrase(r"on a miss")
def on_a_miss(reading: Reading, _: Match) -> None:
    """A parry is offered only when it turns the blow."""
    expect(reading.moment.on == "would be hit")


@phrase(
    rf"reduces the damage (?:it takes )?(?:from the attack )?by ({DICE})",
    r"halves? the (?:attack's )?damage()(?: against it| (?:that )?it takes from an attack that hits it)?",
)
def softens(reading: Reading, match: Match) -> None:
    if "that hits it" in match[0]:
        reading.begin("was hit")
    expect(reading.moment.on == "was hit")
    reading.moment.on = "is hit"
    reading.add(Alter("soften", Amount(match[1])) if match[1] else Alter("halve"))


@phrase(rf"(?:takes no damage and )?(?:instead )?regains (?:a number of )?hp equal to the {_TYPES} damage dealt")
def absorbs(reading: Reading, match: Match) -> None:
    expect(reading.moment.on == "damaged" and not reading.moment.do)
    reading.always.traits += [f"absorbs {kind}" for kind in re.findall(TYPE, match["types"])]


@phrase(
    rf"when an? \w+ that is medium or larger is subjected to {_TYPES} damage it splits into two new \w+ if it has at "
    r"least 10 hp",
    r"trigger: while USER is large or medium and has 10\+ hp it (?P<bloodied>becomes bloodied) or is subjected "
    rf"to {_TYPES} damage",
)
def splits(reading: Reading, match: Match) -> None:
    cause = " or ".join([*_of_type(match), *(["just bloodied"] if match.groupdict().get("bloodied") else [])])
    reading.begin("damaged", cause, "can split")
    reading.add(Call("split", who="user"))
    reading.always.traits.append("reacts when immune")


@phrase(
    r"USER splits into two new [\w ]{1,30}|(?:each )?new \w+ (?:has|is|are) .{1,120}|the original \w+'s hp are "
    r"divided .{1,80}"
)
def how_splitting_works(reading: Reading, _: Match) -> None:
    expect(any(isinstance(node, Call) and node.procedure == "split" for node in reading.moment.do))


@phrase(r"after dealing damage to a creature that (?:is|was) already bloodied", frames=True)
def after_hurting_the_bloodied(reading: Reading, _: Match) -> None:
    """The GM judges the moment, as for any bonus action."""
    reading.moment.only.append("target bloodied")
