"""Damage and healing."""

import re

from msgspec.structs import replace

from bot import dice
from bot.model.abilities import Alter, Attack, End, Heal, Hurt
from bot.model.terms import Aim, Amount, Damage
from bot.sheets.abilities.clauses import opposite
from bot.sheets.abilities.draft import Blow, Moment, Scaling, finished, scaled
from bot.sheets.abilities.reading import Match, Reading, UnreadError, expect, phrase
from bot.sheets.abilities.targets import read_targets
from bot.sheets.abilities.wording import DAMAGES, DICE, PLUS, TYPE, damages, quantities

_CURES = {
    "curse": "cursed",
    "disease": "diseased",
    "poison": "poisoned",
    "blindness": "blinded",
    "deafness": "deafened",
}


def _hurt(reading: Reading, parts: list[Damage], *, lingers: bool) -> None:
    save = reading.save
    blow = next((node for node in reading.moment.do if isinstance(node, Blow) and node.on_hit is reading.into), None)
    if save and reading.into is save.failed and not (save.damage or lingers) and reading.subject == save.who:
        save.damage += parts
    elif blow and not blow.attack.damage:
        blow.attack = Attack(blow.attack.name, 0, (*parts,), blow.attack.properties, range=blow.attack.range)
    else:
        expect(not reading.is_standing and (lingers or not reading.within))
        reading.add(Hurt((*parts,), who=reading.subject))


def _is_timed(match: Match) -> bool:
    return bool(
        re.match(r"(?:due to [\w ]{1,30}? |from \w+ )?at the (?:start|end|beginning)", match.string[match.end() :])
    )


@phrase(rf"(?:takes?|taking|suffers?|suffering) (?:another )?(?P<damage>{DAMAGES})(?: each$)?")
def takes_damage(reading: Reading, match: Match) -> None:
    _hurt(reading, damages(match["damage"]), lingers=_is_timed(match))


@phrase(rf"(?:it|TARGET) (?:instead takes (?P<first>{DAMAGES})|takes (?P<damage>{DAMAGES}) instead)$")
def takes_other_damage(reading: Reading, match: Match) -> None:
    branch, aim = reading.branch, reading.moment.aim
    parts = reading.save.damage if reading.save and reading.save.damage else reading.hit
    if not (parts and branch and reading.into is branch.then and not branch.then):
        raise UnreadError
    expect(not (aim and aim.is_area) and not any(part.when for part in parts))  # an area's damage is rolled once
    expect(not any(one.startswith("failed by") for one in branch.when))
    usual = [replace(part, when=(opposite(branch.when),)) for part in parts]
    parts[:] = [*usual, *damages(match["first"] or match["damage"], (*branch.when,))]


@phrase(
    rf"(?:(?:USER|this attack|this breath) )?(?:deals?|dealing|does) (?P<damage>{DAMAGES})"
    r"(?P<whom> to (?:TARGET|(?P<all>each|every|all|any)))?"
)
def deals_damage(reading: Reading, match: Match) -> None:
    expect(reading.hit is None and not reading.save and not reading.is_standing and not _is_timed(match))
    if match["all"]:
        reading.skip_to = read_targets(reading, match["all"], match.string, match.end())
    else:
        expect(match["whom"] or (reading.moment.aim and not reading.moment.on))
    reading.subject = "target"
    _hurt(reading, damages(match["damage"]), lingers=False)


@phrase(
    rf"(?:(?:takes?|taking|suffers?|suffering) )?(?P<damage>{DICE} ongoing (?:{TYPE} )?damage)"
    r"(?: at the (?P<edge>start|beginning|end) of each of its turns)?"
)
def ongoing_damage(reading: Reading, match: Match) -> None:
    """Where no time is given, it is taken as the victim's turn ends."""
    expect(reading.subject == "target" and not reading.is_standing and not _is_timed(match))
    effect = reading.within or reading.give("ongoing damage")
    hurt = Hurt((*damages(match["damage"].replace("ongoing ", "")),))
    effect.at(Moment("turn start" if match["edge"] in ("start", "beginning") else "turn end")).append(hurt)


@phrase(rf"(?:loses?|losing) (?:another )?({DICE}) hp(?: (?:due to|from) (?:blood loss|bleeding))?")
def loses_hit_points(reading: Reading, match: Match) -> None:
    _hurt(reading, damages(match[1]), lingers=_is_timed(match))


@phrase(
    r"(?:takes?|suffers?|(?:the attack |this attack )?(?:deals?|does)|can (?:choose to )?deal) "
    rf"(?:an? )?(?:extra|additional) (?P<damage>{DAMAGES})(?: from the attack)?"
)
def extra_damage(reading: Reading, match: Match) -> None:
    branch = reading.branch if reading.branch and reading.into is reading.branch.then else None
    is_of_the_hit = reading.into is reading.moment.do or (branch and any(n is branch for n in reading.moment.do))
    is_of_the_hit = is_of_the_hit and not match.string.startswith("on a fail", match.end())
    if "critical" in (*reading.moment.when, *(branch.when if branch else ())):  # these dice are not doubled
        _hurt(reading, damages(match["damage"]), lingers=False)
    elif reading.hit is not None and is_of_the_hit:
        reading.hit += damages(match["damage"], (*branch.when,) if branch else ())
    elif reading.moment.on == "has hit" and is_of_the_hit:
        when = [*reading.moment.when, *(branch.when if branch else ())]
        reading.moments.insert(-1, Moment("hits", when, [Alter("damage", damage=(*damages(match["damage"]),))]))
    else:
        is_all_it_does = reading.hit is None and not reading.moment.on and reading.moment.do in ([], [branch])
        expect(reading.subject == "target" and "deal" not in match[0] and not is_all_it_does)
        _hurt(reading, damages(match["damage"]), lingers=_is_timed(match))


@phrase(r"makes? an? (melee|ranged) spell attack(?: against (?:TARGET|it|a creature(?: within range)?))?")
def spell_attack(reading: Reading, match: Match) -> None:
    expect(reading.hit is None and not reading.is_trait)
    feet = reading.moment.aim.range if reading.moment.aim else 0
    properties = ("ranged", "spell", "magical") if match[1] == "ranged" else ("spell", "magical")
    reading.add(Blow(Attack(reading.name, 0, (), properties, range=feet)))  # type: ignore[arg-type]


@phrase(r"on a hit|if the attack hits", frames=True)
def on_a_hit(reading: Reading, _: Match) -> None:
    blow = reading.moment.do[-1] if reading.moment.do else None
    expect(isinstance(blow, Blow) or (reading.hit is not None and not reading.save))
    if isinstance(blow, Blow):
        reading.start = reading.into = blow.on_hit
    reading.subject = "target"


@phrase(r"miss:|on a miss|(hit or miss):?", frames=True)
def on_a_miss(reading: Reading, match: Match) -> None:
    expect(reading.hit is not None and not match.start())
    reading.into, reading.subject, reading.save = reading.hit_or_miss if match[1] else reading.missed, "target", None
    reading.start = reading.into if ":" in match[0] else reading.start


@phrase(rf"(?:can )?(?:regains?|heals?|recovers?) (?:(?:a number of )?hp equal to )?({DICE})({PLUS})?(?: hp)?")
def heals(reading: Reading, match: Match) -> None:
    expect(not reading.is_standing or _is_timed(match))
    amount = Amount(dice.checked(match[1]), plus=quantities(match[2]))
    reading.add(Heal(amount, who=reading.subject))


@phrase(rf"restores ({DICE}) hp to (?:a|one) (?:creature|ally)(?: it touches| within (\d{{1,3}}) feet(?: of it)?)")
def heals_another(reading: Reading, match: Match) -> None:
    expect(not (reading.is_standing or reading.moment.aim or reading.moment.on) and reading.hit is None)
    reading.moment.aim, reading.subject = Aim(range=int(match[2] or 0), affects="allies"), "target"
    reading.add(Heal(Amount(dice.checked(match[1]))))


@phrase(rf"(?:gains?|gaining) ({DICE}) temporary hp")
def temporary_hit_points(reading: Reading, match: Match) -> None:
    expect(not reading.is_standing)
    reading.add(Heal(Amount(dice.checked(match[1])), temporary=True, who=reading.subject))


@phrase(r"(?:is freed from|is cured of) any ([\w ]{1,70})$", r"the touch removes all ([\w ]{1,70}) afflicting TARGET")
def cures(reading: Reading, match: Match) -> None:
    cured = tuple(condition for harm, condition in _CURES.items() if harm in match[1])
    expect(cured)
    reading.add(End(cured))


@phrase(
    rf"(?:at higher levels:? )?(?:when USER cast [\w ]{{1,70}}?)?(?:the|this spell's) (?:(?P<type>{TYPE}) )?"
    rf"(?:damage|healing) increases by (?P<dice>{DICE}) (?:for each (?:spell )?(?:slot )?level above (?P<above>\w+)"
    r"|when USER reach(?:es)? .{1,80})"
)
def scales(reading: Reading, match: Match) -> None:
    above = re.match(r"\d", match["above"] or "")
    expect(not above or reading.spell_level in (None, int(above[0])))
    expect(match["above"] or re.search(r"\b5\D.{1,30}\b11\D.{0,30}\b17(?!\d)", reading.printed))
    scaling = Scaling(dice.checked(match["dice"]), match["type"], is_by_slot=bool(match["above"]))
    steps = finished(reading.moment.do)
    expect(scaled(steps, scaling) != steps)
    reading.scaling = scaling
