"""The loop over an entry's sentences, and the judgement of those that are not understood."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from bot.model.abilities import Remind
from bot.sheets.abilities import phrases
from bot.sheets.abilities.reading import PHRASES, Phrase, Reading, UnreadError
from bot.sheets.abilities.targets import take_aim
from bot.sheets.abilities.wording import BEARS_ON_A_FIGHT, OWN_STATE, SPAN, of_itself, own_state, plain

LONGEST_SENTENCE = 700
LONGEST_ENTRY = 2000
MOST_SENTENCES = 20

_JOINT = re.compile(r"(?:(?:and|but|then|also|in addition|additionally|as well as|however) ){0,3}")
# Before anyone else is mentioned, "it" is the creature itself.
_ITSELF_FIRST = re.compile(r"^((?:if |when |whenever |while |once per turn |as an? (?:bonus )?action )?)it(s)?\b")
_NOT_ONLY_A_FAILURE = re.compile(r"\b(?:succe\w+|saves|either way|regardless|whether)\b")
_SETS_THE_SCENE = re.compile(rf"^(?:while|when|whenever|if|at|during|in|once) |\bfollowing\b|\bfor {SPAN}")
_QUALIFIES = re.compile(r"\b(?:instead|turns|unless|half)\b")


class Outcome(NamedTuple):
    reading: Reading
    unrun: list[str]  # sentences that bear on a fight and are not wholly run
    asides: list[str]  # sentences that do not
    opening: str  # the first sentence


@cache
def _compiled() -> list[tuple[re.Pattern[str], Phrase]]:
    phrases.load()
    return [(re.compile(one.pattern), one) for one in PHRASES]


def _next_phrase(reading: Reading, text: str, at: int) -> tuple[int, Phrase] | None:
    found = [(match, one) for pattern, one in _compiled() if (match := pattern.match(text, at))]
    for match, one in sorted(found, key=lambda pair: -pair[0].end()):
        try:
            reading.skip_to = match.end()
            one.handler(reading, match)
        except UnreadError:
            continue
        return reading.skip_to, one
    return None


def _is_safe_cut(reading: Reading, rest: str) -> bool:
    """Whether what has been read stays true whatever the rest says."""
    if rest.startswith("or until ") and reading.effects and not reading.undated():
        return True  # it may end early, which the GM judges
    if (
        not rest.startswith(("and ", "its ", "it ", "TARGET "))
        or _QUALIFIES.search(rest)
        or ("save" in rest and "success" in rest)
    ):
        return False
    if not rest.startswith("and ") and not (reading.made or reading.within):
        return False
    return not (reading.undated() and re.search(r"\b(?:for|until|while)\b", rest))


def _read(reading: Reading, text: str) -> int:
    """Runs the sentence's phrases. Returns how much of it is safely understood."""
    reading.begin_sentence()
    at = safe = 0
    while at < len(text):
        joint = _JOINT.match(text, at)
        step = _next_phrase(reading, text, at)
        if not step and joint and joint.end() > at:
            step = _next_phrase(reading, text, joint.end())
        if not step:
            return safe
        at = step[0]
        if (step[1].frames and not _QUALIFIES.search(text, at)) or _is_safe_cut(reading, text[at:]):
            safe = at
    return at


class _Sentence(NamedTuple):
    printed: str
    understood: str  # in plain wording
    rest: str = ""

    def read(self, reading: Reading) -> bool:
        """Returns whether the rest needed a reminder."""
        reading.printed = self.printed
        _read(reading, self.understood)
        reading.end_sentence()
        if not self.rest or phrases.is_aside(f"{self.understood} {self.rest}".lstrip(), self.rest):
            return False
        rest = take_aim(reading, self.rest)
        reading.is_in_doubt |= bool(_SETS_THE_SCENE.search(f"{self.understood} {self.rest}".lstrip()))
        is_a_rider = reading.hit is not None and rest.startswith("TARGET")
        is_an_outcome = self.understood and (reading.save or reading.branch or reading.made)
        if not (BEARS_ON_A_FIGHT.search(rest) or is_a_rider or is_an_outcome):
            reading.throughout += reading.when  # as after "While underwater, it is surrounded by mucus."
            return False
        is_of_any_outcome = not self.understood and reading.first_save and _NOT_ONLY_A_FAILURE.search(rest)
        (reading.after_the_save() if is_of_any_outcome else reading.into).append(Remind(self.printed))
        if re.search(r"\bdc \d", rest):  # later talk of success and failure is about a save that was not read
            reading.save = reading.first_save = None
        return True


def _first_sentence(reading: Reading, opening: str, text: str) -> str:
    if opening:
        return re.sub(rf"\b{reading.own_state}\b", OWN_STATE, opening) if reading.own_state else opening
    if reading.hit is not None:
        return text
    return _ITSELF_FIRST.sub(lambda found: found[1] + ("USER's" if found[2] else "USER"), text)


def read_sentences(begin: Callable[[], Reading], sentences: Sequence[str], opening: str = "") -> Outcome:
    """`opening` is what is left of an attack's first sentence, already in plain wording."""
    read = sum(length <= LONGEST_ENTRY for length in accumulate(map(len, sentences[:MOST_SENTENCES])))
    if read < len(sentences):  # the rest is one reminder
        sentences = [*sentences[:read], " ".join(sentences[read:])]
    history: list[_Sentence] = []
    unrun: list[str] = []
    asides: list[str] = []
    state = own_state(" ".join(sentences[:read]))

    def afresh() -> Reading:
        return replace(begin(), own_state=state) if state else begin()

    reading = afresh()
    is_about_itself = reading.block.is_nameless and reading.hit is None
    meant = of_itself("\n".join(sentences)).split("\n") if is_about_itself else sentences
    for index, printed in enumerate(sentences):
        text = plain(meant[index][:LONGEST_SENTENCE], reading.block.itself, state)
        if not index:
            text = _first_sentence(reading, opening, text)
        reading.printed = printed
        understood = _read(reading, text) if len(printed) <= LONGEST_SENTENCE and index < read else 0
        sentence = _Sentence(printed, text[:understood].rstrip(), text[understood:])
        if sentence.rest:  # the attempt may have changed the drafts, so they are made afresh
            reading = afresh()
            for earlier in history:
                earlier.read(reading)
            (unrun if sentence.read(reading) else asides).append(printed)
        else:
            reading.end_sentence()
        history.append(sentence)
    return Outcome(reading, unrun, asides, next(iter(sentences), ""))
