"""Saves that are repeated, and being immune after one."""

from bot.model.abilities import End
from bot.model.terms import Lasting, Modifier
from bot.sheets.abilities.draft import Effect, Moment, Test
from bot.sheets.abilities.phrases.saves import PASSED, latest_save, test_of
from bot.sheets.abilities.reading import Match, Reading, UnreadError, expect, phrase
from bot.sheets.abilities.wording import SAVE, SPAN, span

_REPEATS = r"(?:can |must |may )?(?:also )?(?:repeats?|repeating|re-?attempts?) (?:the|this|its) (?:\w{3} )?save"
_ENDS = r"(?:ending|ends) (?:the|this|these|both) (?:\w+ )?\w+(?: on itself| early)?"


def _repeat(reading: Reading, effect: Effect, moment: Moment) -> Test:
    first = reading.first_save
    if not first:
        raise UnreadError
    again = Test(first.ability, first.dc, plus=first.plus, passed=[End()], against=[*first.against])
    again.against += [effect.name] if effect.listed else []
    effect.at(moment).append(again)
    reading.save = again
    return again


@phrase(
    rf"(?:at the (?P<first>end|start) of (?:each of )?its turns? (?:TARGET|it|a creature|an? \w+ \w+) )?{_REPEATS}"
    r"(?: (?:at the (?P<edge>end|start) of|on) (?:each of )?its (?:subsequent )?turns?)?"
    r"(?P<seen> with disadvantage if USER is (?:within|in) (?:its )?line of sight)?",
)
def repeats_each_turn(reading: Reading, match: Match) -> None:
    expect("its turn" in match[0] or "subsequent" in match[0])
    on_start = "start" in (match["first"], match["edge"])
    again = _repeat(reading, reading.within or reading.effect_named(), Moment("turn start" if on_start else "turn end"))
    if match["seen"]:
        again.modifiers.append(Modifier(("save",), edge="disadvantage", when=("sees source",)))


@phrase(r"\(?save ends\)?")
def save_ends(reading: Reading, _: Match) -> None:
    _repeat(reading, reading.effect_named(), Moment("turn end"))


@phrase(
    rf"{_REPEATS} at the end of its next turn(?: if it is still \w+)?",
    rf"(?:when|at which point|at the end of its next turn) (?:it|TARGET) {_REPEATS}",
)
def repeats_once(reading: Reading, _: Match) -> None:
    effect = reading.within or reading.effect_named()
    _repeat(reading, effect, Moment("turn end", [f"running out:{effect.name}"]))
    effect.lasts = Lasting(until="end")
    if reading.moment.is_aura:  # a gaze does not begin again, which would put off the second save for ever
        reading.moment.only += [f"not target has from user:{effect.name}", "not target has:petrified"]


@phrase(
    rf"(?:whenever|each time|if) (?:TARGET|it|the \w+ target) (?:takes damage|suffers any harm[\w ]{{0,40}}?) "
    rf"(?:TARGET|it) {_REPEATS}",
    rf"each time USER or [\w' ]{{1,30}} do anything harmful to TARGET it {_REPEATS}",
    rf"{_REPEATS} (?:whenever|each time) it takes damage(?: as well as after every 24 hours[\w ]{{0,50}}USER)?",
)
def repeats_when_hurt(reading: Reading, _: Match) -> None:
    _repeat(reading, reading.effect_named(), Moment("damaged"))


@phrase(
    rf"(?:or )?{_ENDS} {PASSED}|the (?:effect|\w+ condition) ends(?: on (?:it|TARGET|itself))?"
    rf"|a successful save {_ENDS}|to end the effect(?: early)?"
)
def success_ends_it(reading: Reading, _: Match) -> None:
    save = latest_save(reading)
    is_each_turn = any(save in moment.do for effect in reading.effects for moment in effect.moments)
    expect(save is not reading.first_save or is_each_turn)
    save.passed[:] = save.passed or [End()]


@phrase(rf"after ({SPAN}) it succeeds automatically")
def at_most(reading: Reading, match: Match) -> None:
    reading.effect_named().lasts = span(match[1])


@phrase(
    rf"(?P<either>(?:{PASSED}|if TARGET successfully saves against the effect) or (?:if )?the effect (?:on it )?ends"
    rf"(?: (?:for|on) it)? (?:TARGET|it) )?(?:is|becomes) immune to [\w' -]{{1,60}}?(?: \([^()]{{1,30}}\))? "
    rf"for (?:the next )?(?P<span>{SPAN})",
)
def immune_afterwards(reading: Reading, match: Match) -> None:
    save = reading.first_save
    expect(save and (match["either"] or reading.into is save.passed or reading.into is latest_save(reading).passed))
    assert save
    name = f"immune to {reading.name.lower()}"[:60]
    immunity = Effect(name, lasts=span(match["span"]), outlasts=True)
    save.passed.append(immunity)
    if match["either"] and reading.effects:
        reading.effect_named().at(Moment("ends")).append(immunity)
    reading.moment.only.append(f"not target has from user:{name}")


@phrase(
    rf"(?:must (?:succeed on|make)) {SAVE} at the (?P<edge>start|end) of (?:each of )?(?P<whose>its|USER's) turns?"
    r"(?P<or> or)",
    frames=True,
)
def saves_each_turn(reading: Reading, match: Match) -> None:
    effect, test = reading.within or reading.effect_named(), test_of(reading, match)
    moment = Moment("turn start" if match["edge"] == "start" else "turn end")
    moment.watches = "self" if match["whose"] == "its" else "source"
    effect.at(moment).append(test)
    reading.save, reading.into, reading.within = test, test.failed, None
    reading.first_save = reading.first_save or test


@phrase(rf"(?:can |must )?makes? {SAVE} at the (?P<edge>end|start) of each of its turns(?= ending)")
def saves_to_end_it(reading: Reading, match: Match) -> None:
    effect, test = reading.within or reading.effect_named(), test_of(reading, match)
    test.passed.append(End())
    effect.at(Moment("turn start" if match["edge"] == "start" else "turn end")).append(test)
    reading.save = test
