"""Traits that many stat blocks share and that are more than the sum of their phrases."""

import re

from msgspec.structs import replace

from bot.model.abilities import Alter, Aura, Call, Event, Feature, Heal, Hurt, If, Save
from bot.model.terms import Aim, Defence, Lasting, Modifier
from bot.sheets.abilities.draft import Branch, Effect, Moment
from bot.sheets.abilities.reading import Match, Reading, expect, phrase
from bot.sheets.abilities.wording import DAMAGE, TYPE, damages
from bot.sheets.bonuses import bonus_key

_OVER_ITS_BACK = 15  # feet: off a map, a smaller aura reaches only those in melee


@phrase(r"if USER fails a save it can choose to succeed instead")
def legendary_resistance(reading: Reading, _: Match) -> None:
    reading.begin("fails save")
    reading.add(Alter("succeed"))


def _regeneration(reading: Reading) -> Heal:
    heal = reading.moment.do[0] if reading.moment.do else None
    expect(isinstance(heal, Heal) and reading.moment.on == "turn start")
    assert isinstance(heal, Heal)
    return heal


@phrase(
    rf"if (?:USER|it) takes (?P<types>{TYPE}(?: damage)?(?: (?:or )?{TYPE}){{0,3}}) damage"
    rf"(?: or damage from [\w ]{{1,30}}?)? "
    r"(?:this trait doesn't (?:function|work)|(?:it|USER) (?:doesn't|can't) regenerate) "
    r"(?:at the start of|on) (?:USER's|its) next turn",
    rf"(?P<types>{TYPE}(?: (?:or )?{TYPE}){{0,3}}) damage (?:stops|prevents|suppresses) (?:this trait|(?:this|its) "
    r"regeneration)(?: from \w+)? (?:until the end of|on) its next turn",
)
def regeneration_stops(reading: Reading, match: Match) -> None:
    _regeneration(reading)
    reading.moment.when.append(f"not took:{'|'.join(re.findall(TYPE, match['types']))}")


@phrase(r"USER (?:dies|is destroyed) only if it starts its turn with 0 hp and doesn't regenerate")
def dies_only_unhealed(reading: Reading, _: Match) -> None:
    _regeneration(reading)
    moment = reading.moment
    moment.do[:] = [Branch(moment.when, [*moment.do]), If(("hp at most:0",), (Call("die", who="user"),), who="user")]
    moment.when = []
    reading.always.traits.append("survives at 0")


@phrase(
    r"if damage reduces USER to 0 hp it (?:must make|makes) a con save (?:with a dc of|\(dc) (\d\d?) ?(?:\+"
    r"|plus) ?the damage taken\)?"
    rf"(?: unless the damage is (?P<types>{TYPE}(?: (?:or )?{TYPE}){{0,2}})?(?: damage)?(?P<critical> ?(?:or )?from "
    r"a critical hit)?)?"
)
def fortitude(reading: Reading, match: Match) -> None:
    unless = [f"not damage is:{'|'.join(re.findall(TYPE, match['types']))}"] if match["types"] else []
    reading.begin("drops", *unless, *(["not critical"] if match["critical"] else []))
    stays_up = (Call("stay up", who="user"),)
    save = str(bonus_key("con save", reading.block.words))
    reading.add(Save(save, int(match[1]), ("damage",), passed=stays_up, who="user"))


@phrase(r"on a success(?:ful save)? USER drops to 1 hp instead")
def stays_up(reading: Reading, _: Match) -> None:
    expect(reading.moment.on == "drops")


@phrase(r"if USER takes (\d{1,3}) damage or less that would reduce it to 0 hp it is reduced to 1 hp instead")
def relentless(reading: Reading, match: Match) -> None:
    reading.begin("drops", f"damage at most:{match[1]}")
    reading.add(Call("stay up", who="user"))


@phrase(
    r"(?:if|when|the first time) USER (?:would (?:drop|be reduced)|is reduced|drops) to 0 hp"
    r"(?: but not killed outright)? it (?:can )?(?:instead )?(?:drops?|is reduced) to 1 hp(?: instead)?"
)
def endures(reading: Reading, _: Match) -> None:
    reading.begin("drops")
    reading.add(Call("stay up", who="user"))


@phrase(r"(?:if|when) (?:it|USER) (is hit by an attack|takes damage) this trait is (?:disrupted|suppressed)")
def disrupted(reading: Reading, match: Match) -> None:
    modifiers = reading.always.modifiers
    expect(modifiers and reading.is_standing)
    modifiers[:] = [replace(each, when=(*each.when, "not has:disrupted")) for each in modifiers]
    reading.begin("was hit" if "hit" in match[1] else "damaged")
    reading.subject = "user"
    reading.give("disrupted")


@phrase(r"for each head USER has beyond one it gets an extra reaction that can be used only for opportunity attacks")
def a_reaction_a_head(reading: Reading, _: Match) -> None:
    reading.always.traits.append("a reaction a head")


@phrase(r"USER can grant resistance to (\w+) damage to (?:anyone riding it|a rider while it is on USER)")
def shields_its_rider(reading: Reading, match: Match) -> None:
    aim = Aim("around", size=_OVER_ITS_BACK, affects="allies", when=("target rides it",))
    reading.aura = Aura(aim, Feature(reading.name, defences=(Defence("resist", match[1]),)))


@phrase(
    r"if USER is subjected to an effect that allows it to make a dex save to take only half damage"
    r"[\w' ]{1,30} (?:no damage|none) [\w' ]{1,60}? half [\w' ]{1,40}"
)
def evasion(reading: Reading, _: Match) -> None:
    reading.always.traits.append("evasion")


@phrase(
    r"at the start of its turn USER can (?:choose to )?gain advantage on all melee weapon attack rolls "
    r"(?:it makes )?during that turn "
    r"but attack rolls against it have advantage until the start of its next turn"
)
def reckless(reading: Reading, _: Match) -> None:
    bold = Modifier(("attack",), edge="advantage", when=("melee", "weapon", "own turn"))
    modifiers = [bold, Modifier(("attacked",), edge="advantage")]
    reading.takes = "nothing"
    reading.add(Effect(reading.name.lower(), "user", lasts=Lasting(until="start", whose="user"), modifiers=modifiers))


def _extra(reading: Reading, damage: str, *when: str) -> None:
    reading.begin("hits", *when)
    reading.add(Alter("damage", damage=(*damages(damage),)))


@phrase(
    rf"USER deals an extra ({DAMAGE}) when it hits a target with a weapon attack and has advantage on the attack "
    r"roll or when "
    r"TARGET is within 5 feet of an ally(?: of (?:USER|its))?(?: that (?:ally )?isn't incapacitated)?"
    r"(?: and USER doesn't have disadvantage on the attack roll)?"
)
def sneak_attack(reading: Reading, match: Match) -> None:
    reading.once_a_turn = True
    _extra(reading, match[1], "weapon", "advantage or ally beside target", "not disadvantage")


@phrase(rf"USER can deal an extra ({DAMAGE}) to a creature it hits with a weapon attack")
def deals_extra(reading: Reading, match: Match) -> None:
    _extra(reading, match[1], "weapon")


@phrase(r"if TARGET is within 5 feet of an ally of USER that isn't incapacitated")
def with_an_ally(reading: Reading, _: Match) -> None:
    expect(reading.moment.on == "hits")
    reading.moment.when.append("ally beside target")


@phrase(r"if USER surprises a creature and hits it with an attack during the first round of combat", frames=True)
def surprise_attack(reading: Reading, _: Match) -> None:
    reading.begin("has hit", "first round", "target has:surprised")


@phrase(r"any hit USER scores against a surprised creature is a critical hit")
def assassinates(reading: Reading, _: Match) -> None:
    reading.begin("hits", "target has:surprised")
    reading.add(Alter("critical"))


@phrase(r"during its first turn|(?:in|during) the first round of (?:each |a )?combat")
def in_the_first_round(reading: Reading, _: Match) -> None:
    expect(reading.is_standing and not reading.modified)
    reading.when.append("first round")


@phrase(r"USER can take one reaction on every turn (?:in|of) combat")
def reacts_again(reading: Reading, match: Match) -> None:
    reading.always.traits.append("a reaction a turn")


@phrase(
    r"(?:USER |it )?can (?:occupy another creature's space and vice versa|enter (?:a hostile creature's|a creature's"
    r"|an enemy's) space and stop there)",
    r"USER can move through other creatures and objects as if they were difficult terrain",
)
def passes_through(reading: Reading, match: Match) -> None:
    expect(reading.is_trait)
    reading.always.traits.append("incorporeal" if "objects" in match[0] else "shares space")


@phrase(
    r"(?:USER |it )?can move through (?:any opening large enough for a tiny \w+"
    r"|a space as narrow as 1 inch[\w ]{0,50}?)(?= and it|$)"
)
def seeps(reading: Reading, _: Match) -> None:
    expect(reading.is_trait)
    reading.always.traits.append("amorphous")


@phrase(r"USER can't use its blindsight while deafened(?: and unable to smell)?")
def echolocation(reading: Reading, _: Match) -> None:
    reading.always.traits.append("echolocation")


@phrase(r"whenever USER starts its turn (?:with (\d{1,3}) hp or fewer|bloodied) roll (?:a |1)d6")
def may_go_berserk(reading: Reading, match: Match) -> None:
    reading.begin(
        "turn start", f"hp at most:{match[1]}" if match[1] else "bloodied", "not has:berserk", "chance:1 of 6"
    )
    reading.add(Effect("berserk", "user"))


@phrase(r"on a 6 USER goes berserk")
def goes_berserk(reading: Reading, _: Match) -> None:
    expect(reading.moment.do)


@phrase(
    rf"USER takes (?P<damage>{DAMAGE}) (?:if|when) it (?P<edge>starts|ends) its turn (?P<where>in sunlight"
    r"|in running water)"
)
def harmed_by_its_setting(reading: Reading, match: Match) -> None:
    reading.settings.append(match["where"])
    event: Event = "turn start" if match["edge"] == "starts" else "turn end"
    hurt = Hurt((*damages(match["damage"]),), who="user")
    reading.moments.insert(0, Moment(event, [f"has:{match['where']}"], [hurt]))


@phrase(
    r"while in an? (\d{1,3}) feet emanation originating from USER USER and its allies have advantage on attack rolls "
    r"and saves provided USER isn't incapacitated"
)
def rallies(reading: Reading, match: Match) -> None:
    reading.aura = Aura(
        Aim("around", size=int(match[1]), affects="allies", when=("can act",)),
        Feature(reading.name, modifiers=(Modifier(("attack", "save"), edge="advantage"),)),
    )
    reading.always.modifiers.append(Modifier(("attack", "save"), edge="advantage"))


@phrase(r"it can't use this trait if it is incapacitated")
def only_if_able(reading: Reading, _: Match) -> None:
    expect("evasion" in reading.always.traits)


@phrase(r"USER can't be (frightened|charmed) while it can see an allied creature within (\d\d?) feet of it")
def steadfast(reading: Reading, match: Match) -> None:
    reading.begin("fails save", f"against:{match[1]}", f"ally within:{match[2]}")
    reading.add(Alter("succeed"))


@phrase(r"USER and any (\w+?)s within (\d\d?) feet of it have advantage on saves against effects that turn undead")
def turn_defiance(reading: Reading, match: Match) -> None:
    bold = Modifier(("save",), edge="advantage", when=("against:turned",))
    aim = Aim("around", size=int(match[2]), when=(f"target is:{match[1]}",))
    reading.aura = Aura(aim, Feature(reading.name, modifiers=(bold,)))
    reading.always.modifiers.append(bold)
