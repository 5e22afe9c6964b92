"""What the creature itself does: attacks, other actions and movement."""

import re

from bot.model.abilities import Action, Call, Choose, Step, Strike, Use
from bot.model.terms import Cost
from bot.sheets.abilities.clauses import described
from bot.sheets.abilities.draft import Gate, Moment
from bot.sheets.abilities.multiattack import mentioned
from bot.sheets.abilities.reading import Match, Reading, UnreadError, expect, phrase
from bot.sheets.abilities.targets import read_targets

_BASIC = r"(?:dash|disengage|hide|dodge)"


def one_of(options: dict[str, Step]) -> Step:
    expect(options)
    if len(options) == 1:
        return next(iter(options.values()))
    return Choose({name[:60]: (step,) for name, step in options.items()})


def _named(reading: Reading, text: str) -> Step:
    names = mentioned(text, reading.block)
    attacks = reading.block.attacks.values()
    return one_of({name: Strike(name) if name in attacks else Use(name) for name in names})


@phrase(
    r"(?:can )?(?:also )?(?:makes?|uses?) (?P<what>[\w' -]{1,70}?)(?: against (?:it|TARGET)(?: if within range)?)?"
    r"(?P<bonus> as a bonus action)?(?= and |$)"
)
def makes_or_uses(reading: Reading, match: Match) -> None:
    expect(reading.subject == "user" and not reading.is_standing)
    step = _named(reading, match["what"])
    if match["bonus"] and reading.modified:  # for as long as the effect lasts
        reading.modified[-1][0].actions.append(Action(f"{reading.name[:45]} attack", (step,), Cost("bonus action")))
    elif match["bonus"] and reading.moment.on:
        when = reading.branch.when if reading.branch and reading.into is reading.branch.then else []
        when = [*when, "target has hp"] if reading.moment.on == "has hit" else when  # it is not asked first
        reading.moments.append(
            Moment(reading.moment.on, [*reading.moment.when, *when], [step], cost=Cost("bonus action"))
        )
    elif match["bonus"] and reading.hit is not None and reading.branch and reading.into is reading.branch.then:
        when = [f"attack is:{reading.name.lower()}", *reading.branch.when, "target has hp"]
        reading.moments.insert(0, Moment("has hit", when, [step], cost=Cost("bonus action")))
    else:
        expect(not match["bonus"])
        reading.add(step)


@phrase(r"makes one (?P<what>[\w ]{1,30}?) attack against an?(?= \w)")
def attacks_one_it_holds(reading: Reading, match: Match) -> None:
    """The rest of the entry happens if the attack hits."""
    step = _named(reading, match["what"])
    only, reading.skip_to = described(reading, match.string, match.end())
    reading.moment.only += only
    reading.add(step)


@phrase(r"(?:can )?makes? (?P<what>(?:one|an?) [\w ]{1,30}? attack) against each(?= \w)")
def attacks_all_around(reading: Reading, match: Match) -> None:
    expect(reading.subject == "user" and not reading.is_standing and reading.hit is None)
    step = _named(reading, match["what"])
    reading.skip_to = read_targets(reading, "each", match.string, match.end())
    reading.add(step)


@phrase(r"if (?:the|that|this) attack hits", frames=True)
def if_it_hits(reading: Reading, _: Match) -> None:
    strike = reading.into[-1] if reading.into else None
    if not isinstance(strike, Strike):
        raise UnreadError
    reading.into[-1] = hit = Gate(Call("strike then", {"attack": strike.attack}))
    reading.start = reading.into = hit.do
    reading.subject = "target"


@phrase(rf"(?:can )?(?:takes?|uses?) the (?P<which>{_BASIC}(?: (?:or |and )?{_BASIC}){{0,3}}) actions?")
def basic_actions(reading: Reading, match: Match) -> None:
    expect(reading.subject == "user")
    uses: dict[str, Step] = {name.capitalize(): Use(name, who="user") for name in re.findall(_BASIC, match["which"])}
    reading.moment.when += reading.when
    reading.add(*(uses.values() if " and " in match["which"] else [one_of(uses)]))


@phrase(r"makes an? \w{3} \((\w+)\) check")
def looks_about(reading: Reading, match: Match) -> None:
    expect(reading.subject == "user" and match[1] in reading.block.words.skills)
    reading.add(Call("try", {"skill": match[1]}, who="user"))


@phrase(
    r"(?:can )?(?:then )?(?:moves?|fly|flies|swims?|burrows?|jumps?) up to (?:(?P<half>half )?(?:of )?its "
    r"(?:\w+ )?speed(?: or \w+ speed)?|(?P<feet>\d{1,3}) feet)"
    r"(?P<paid> by spending 10 feet of movement)?(?: straight)?(?: toward an? (?:hostile creature|enemy) "
    r"(?:that )?it can \w+)?"
    r"(?P<safe> without provoking (?:an )?opportunity attacks?)?"
)
def moves(reading: Reading, match: Match) -> None:
    expect(reading.subject == "user")
    feet = int(match["feet"] or 0) - (10 if match["paid"] else 0)
    distance = f"{feet} ft" if feet > 0 else "half its speed" if match["half"] else "its speed"
    if reading.save and not reading.moment.on:  # it does not depend on the save
        reading.into = reading.moment.do
    reading.add(
        Call("extra move", {"distance": f"{distance} without provoking" if match["safe"] else distance}, who="user")
    )


@phrase(r"(?:at the end of this movement|before or after teleporting|after releasing the ink)")
def in_the_same_action(reading: Reading, _: Match) -> None:
    expect(reading.moment.do)
