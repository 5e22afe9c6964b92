"""Creatures that swallow, and those that attach themselves."""

from bot.model.abilities import Action, Call, End
from bot.model.creature import INSIDE
from bot.model.terms import FREE, Aim, Modifier
from bot.sheets.abilities.clauses import described
from bot.sheets.abilities.draft import Effect, Moment, Test, ending_action
from bot.sheets.abilities.phrases.holds import hold
from bot.sheets.abilities.reading import Match, Reading, expect, phrase
from bot.sheets.bonuses import bonus_key


@phrase(r"(?:USER|it) (?:attaches (?:to|by engulfing) TARGET's head|covers TARGET which)")
def covers_the_head(reading: Reading, _: Match) -> None:
    """The rest of the sentence says what that does."""
    reading.effect_named("attached")
    reading.subject = "target"


@phrase(
    r"(?:USER's|its) speed (?:also )?becomes 0 it can't benefit from any bonus to its speed and it moves with TARGET"
)
def rides_along(reading: Reading, _: Match) -> None:
    reading.effect_named("attached")
    reading.always.modifiers.append(Modifier(("speed",), times=0, when=("holds:attached",)))


@phrase(
    r"can't be targeted by USER's \w+|(?:USER|it) can't use \w+(?: while it has a swallowed target)?"
    r"|USER can't take this action"
)
def cannot_use_it_meanwhile(reading: Reading, match: Match) -> None:
    hold = reading.within or reading.effect_named(*INSIDE)
    named = (
        reading.name
        if "this action" in match[0]
        else next((reading.block.attacks[word] for word in match[0].split() if word in reading.block.attacks), "")
    )
    expect(named)
    when = f"not target has from user:{hold.name}" if "targeted" in match[0] else f"not holds:{hold.name}"
    reading.restrictions.append((named, when))


@phrase(r"(?:USER |it )?attaches(?: itself)? to (?:it|TARGET)")
def attaches(reading: Reading, _: Match) -> None:
    expect(not any(effect.name == "attached" for effect in reading.effects))
    hold(reading, "attached")


@phrase(r"(?:on its turn )?USER can detach itself(?: from TARGET)? by (?:spending|using) 5 feet of (?:its )?movement")
def lets_go(reading: Reading, _: Match) -> None:
    reading.effect_named("attached")
    aim = Aim(range=5, when=("target has from user:attached",))
    reading.always.actions.append(Action("Detach", (End(("attached",)),), FREE, aim))


@phrase(
    r"it does so (?:after|once) (?:it drains|it has drained|draining) (\d\d?) hp(?: of blood)? "
    r"from [\w ]{1,10} or TARGET dies"
)
def lets_go_when_fed(reading: Reading, match: Match) -> None:
    feeding = reading.effect_named("attached").moments
    expect(feeding)
    feeding[0].do.append(Call("feed", {"hp": int(match[1])}, (End(who="user"),)))


@phrase(
    r"(?:USER )?(?:doesn't attack|can't attack(?! an? | another | other )|can't make [\w ]{1,20}? attacks)(?! against)",
    r"instead(?= at)",
)
def busy_feeding(reading: Reading, match: Match) -> None:
    reading.within = reading.effect_named("attached")
    reading.attack_when += [] if match[0].startswith("instead") else ["not holds:attached"]
    reading.subject = "target"


@phrase(
    r"(?:a creature including TARGET|TARGET or a creature within 5 feet of it) can (?:use its action to )?detach USER"
    r"(?: as an action)?"
)
def pulled_off(reading: Reading, _: Match) -> None:
    reading.effect_named("attached").actions.append(ending_action("Pull Off"))


@phrase(
    r"(?:is|be)(?: also)? (swallowed|engulfed)(?: whole)?(?: by USER)?(?: and no longer grappled)?",
    r"USER (swallow|engulf)s (?:TARGET(?: which is no longer grappled)?|(?P<whom>an?))",
)
def swallows(reading: Reading, match: Match) -> None:
    expect(not reading.is_standing)
    if match.groupdict().get("whom"):
        only, reading.skip_to = described(reading, match.string, match.end())
        reading.moment.only += only
    reading.subject = "target"
    reading.add(End(("grappled",)))
    inside = reading.give(match[1].removesuffix("ed") + "ed")
    if inside.name == "engulfed" and "target has from user:grappled" in reading.moment.only:  # the grapple goes on
        inside.held = True
        inside.also.append(Effect("grappled", listed=True))
        return
    inside.at(Moment("dies", watches="source")).extend([Effect("prone", listed=True, outlasts=True), End()])


@phrase(
    r"(?:the|this) grapple(?:d condition)? ends|takes the bite's damage|isn't grappled"
    r"|(?:has|have) total cover (?:against|from) attacks (?:and other effects )?(?:from )?outside "
    r"(?:of )?(?:USER|it|the \w+)"
    r"|if USER dies (?:an?|any|the) (?:swallowed|engulfed) (?:creature|target) is no longer restrained[\w ]{0,120}"
)
def how_swallowing_works(reading: Reading, _: Match) -> None:
    expect("swallow" in reading.name.lower() or reading.effect_named(*INSIDE))


@phrase(
    r"if USER takes (\d{1,3}) (?:damage or more|or more damage) (?:on|in) a single turn from [\w ]{1,30}? "
    r"(?:USER|it) must succeed on "
    r"a dc (\d{1,2}) (\w{3}) save at the end of that turn or regurgitate[\w ]{1,140}"
)
def regurgitates(reading: Reading, match: Match) -> None:
    inside = reading.effect_named(*INSIDE)
    ability = bonus_key(f"{match[3]} save", reading.block.words)
    expect(ability)
    save = Test(str(ability), int(match[2]), "user", failed=[Call("disgorge", who="user")])
    inside.at(Moment("turn end", [f"hurt its source:{match[1]}"])).append(save)
    tally = Moment("damaged", [f"target has from user:{inside.name}"], [Call("tally")])
    reading.moments.insert(0, tally)
