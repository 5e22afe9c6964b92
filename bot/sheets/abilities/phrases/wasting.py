"""Death, draining, burning and corrosion."""

from bot import dice
from bot.model.abilities import Call, Heal, Hurt
from bot.model.terms import Amount, Damage
from bot.sheets.abilities.draft import Branch, Moment, ending_action
from bot.sheets.abilities.reading import Match, Reading, expect, phrase
from bot.sheets.abilities.wording import ABILITY, DICE, TYPE


def _after_the_damage(reading: Reading, step: Call | Heal) -> None:
    """What depends on the damage of a save is done for each target, whether it fails or not."""
    save = reading.save
    is_elsewhere = save and reading.into is reading.moment.do and not reading.made  # as when the save is under an "if"
    if save and save.damage and (reading.into[-1:] == [save] or is_elsewhere):
        save.failed.append(step)
        save.passed.append(step)
    else:
        reading.add(step)


def _share_of_the_damage(reading: Reading, match: Match) -> Amount:
    drained = [node.given.get("type") for _, node in reading.made if isinstance(node, Call)]
    kind = match["type"] or next(iter(drained), "")
    quantity = f"dealt:{kind}" if kind else "damage"
    return Amount(plus=(f"half {quantity}" if match["half"] else quantity,))


@phrase(
    r"regains an equal (?:number|amount) of hp(?P<half>)(?P<type>)",
    rf"regains (?:a number of )?hp equal to (?P<half>half )?(?:of )?(?:that amount|this amount|the amount(?! of)"
    rf"|the(?: amount of)?(?: (?P<type>{TYPE}))? damage(?: dealt| taken| TARGET takes| it deals)?)",
)
def feeds(reading: Reading, match: Match) -> None:
    expect(reading.subject == "user" and not reading.is_standing)
    failed = reading.save.failed if reading.save else []
    drain = next((node for node in failed if isinstance(node, Call) and node.procedure == "drain"), None)
    if drain and not reading.made and "amount" in match[0]:  # it gains what the drain of the last sentence took
        reading.into, reading.made = failed, [(failed, drain)]
    _after_the_damage(reading, Heal(_share_of_the_damage(reading, match), who="user"))


@phrase(
    r"(?:have its |has its )?(?:hp maximum|maximum hp) (?:is |are )?(?:reduced|decreases) by "
    r"(?:(?:an |the )?amount equal to )?"
    rf"(?:the(?: amount of| total)?(?: (?P<type>{TYPE}))? damage(?: taken| dealt| it takes| it took)?"
    r"(?: from this attack)?|the same amount|that amount)"
)
def drains(reading: Reading, match: Match) -> None:
    expect(reading.subject == "target")
    _after_the_damage(reading, Call("drain", {"type": match["type"]} if match["type"] else {}))


@phrase(rf"(?:have its |has its )?(?:hp maximum|maximum hp) (?:is )?(?:reduced|decreases) by ({DICE})(?= and |$)")
def drains_by_dice(reading: Reading, match: Match) -> None:
    expect(reading.subject == "target" and not reading.within and not reading.is_standing)
    reading.add(Call("drain", {"dice": dice.checked(match[1])}))


@phrase(
    rf"(?P<ability>{ABILITY}) score (?:is reduced|decreases) by (?P<dice>{DICE})",
    rf"loses? (?P<dice>{DICE}) (?P<ability>{ABILITY})$",
)
def saps(reading: Reading, match: Match) -> None:
    reading.add(Call("sap", {"ability": match["ability"], "dice": dice.checked(match["dice"])}))


@phrase(
    r"TARGET dies if (?:this (?:effect |attack )?reduces (?:its \w+|that score|its hp maximum)"
    r"|its hp maximum is reduced) to 0"
)
def dies_if_drained(reading: Reading, _: Match) -> None:
    """Draining and sapping kill at 0."""


@phrase(r"(?:a creature|TARGET) dies(?: and turns to dust)? if (?:it is )?reduced to 0 hp by this attack")
def dies_if_brought_down(reading: Reading, _: Match) -> None:
    reading.add(Branch(["target hp at most:0"], [Call("die")]))


@phrase(r"dies?|is (?:killed|slain|destroyed)")
def dies(reading: Reading, match: Match) -> None:
    expect(reading.subject == "target" and not reading.is_standing)
    expect(reading.into is not reading.moment.do or match.string.startswith("if ", match.end()))
    reading.add(Call("die"))


@phrase(r"(?:drops?|is reduced|be reduced) to 0 hp")
def drops(reading: Reading, _: Match) -> None:
    expect(reading.subject == "target" and reading.into is not reading.moment.do)
    reading.add(Call("drop to 0"))


@phrase(r"(?:is|becomes) (?:made )?stable(?P<more> but(?= poisoned))?")
def is_stable(reading: Reading, match: Match) -> None:
    expect(reading.subject == "target" and reading.branch)
    reading.add(Call("stabilize"))
    if match["more"]:
        reading.give("poisoned")
        reading.skip_to += len("poisoned ")
        reading.skip_to = min(reading.skip_to, len(match.string))


@phrase(r"even (?:after regaining|if it regains) hp")
def even_after_healing(reading: Reading, _: Match) -> None:
    """Healing ends no condition but being down."""


@phrase(r"a (?:creature|target) (?:reduced|dropped) to 0 hp by [\w ]{1,40}?(?= is| dies)")
def one_brought_down(reading: Reading, _: Match) -> None:
    expect(reading.hit is not None)
    reading.branch = Branch(["target hp at most:0"])
    reading.add(reading.branch)
    reading.into, reading.subject = reading.branch.then, "target"


@phrase(r"drops? (?:its weapon|(?:whatever|one item) it is (?:currently )?holding)")
def drops_its_weapon(reading: Reading, _: Match) -> None:
    expect(reading.subject == "target" and "disarmed" in reading.block.words.conditions and not reading.is_standing)
    reading.add(Call("drop weapon"))


@phrase(r"ignites?|catches (?:on )?fire|starts? burning|(?:is|be) set on fire|catch fire")
def burns(reading: Reading, match: Match) -> None:
    expect(reading.subject == "target" and not reading.is_standing)
    burning = reading.give("burning")
    if "burning" in match[0] and not burning.listed:  # the hazard of the 2024 rules
        burning.at(Moment("turn start")).append(Hurt((Damage("1d4", "fire"),)))
        burning.actions.append(ending_action("Douse"))


@phrase(
    r"until (?:a creature|a target|someone|it|TARGET)(?: or another creature)? (?:takes|uses|spends) an action to "
    r"(?:(?:douse|extinguish|put out|smother) (?:the \w+|it)|put (?:the \w+|it) out)"
)
def until_doused(reading: Reading, _: Match) -> None:
    burning = reading.effect_named("burning")
    burning.actions.append(ending_action("Douse"))
    reading.within = burning


@phrase(
    r"(?:if TARGET is wearing )?nonmagical (?:metal )?armor (?:worn by TARGET |its armor )?"
    r"(?:is partly \w+ and )?takes a (?:permanent and cumulative )?-1 penalty to the ac it offers"
)
def corrodes_armour(reading: Reading, _: Match) -> None:
    expect(reading.hit is not None or reading.save)
    reading.add(Call("corrode armour"))


@phrase(
    r"(?:any )?nonmagical weapon (?:made of [\w ]{1,20}? that hits USER corrodes"
    r"|takes a cumulative -1 penalty to (attack) rolls after dealing damage to USER[\w ]{0,40})"
)
def corrodes_weapons(reading: Reading, match: Match) -> None:
    reading.begin("was hit", "melee", "weapon", "not magical", "not attack is:natural")
    reading.add(Call("corrode weapon", {"rolls": match[1] or "damage"}))


@phrase(
    r"the armor is destroyed if the penalty reduces its ac to 10|if its penalty drops to -5 the weapon is destroyed"
    r"|after dealing damage the weapon takes a permanent and cumulative -1 penalty to damage rolls"
    r"|the weapon is destroyed if the penalty reaches -5|nonmagical ammunition [\w ]{1,90}"
)
def how_corrosion_works(reading: Reading, _: Match) -> None:
    expect(any(isinstance(node, Call) for one in reading.moments for node in one.do) or reading.is_trait)


@phrase(
    rf"gains temporary hp equal to (?P<half>half )?(?:of )?(?:that amount|the(?: (?P<type>{TYPE}))? damage (?:dealt"
    r"|taken))"
)
def gorges(reading: Reading, match: Match) -> None:
    expect(reading.subject == "user" and not reading.is_standing)
    _after_the_damage(reading, Heal(_share_of_the_damage(reading, match), temporary=True, who="user"))
