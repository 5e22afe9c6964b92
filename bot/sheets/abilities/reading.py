"""Reading an entry's sentences, a phrase at a time.

At each point the longest phrase that fits is taken. A sentence runs only as far as it is safely understood. If the rest
bears on a fight, the whole sentence becomes a reminder at the place where it would have applied.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.model.abilities import Aura, End, Event
from bot.model.casting import Casting
from bot.model.stats import Stats
from bot.model.terms import Aim, Damage, Lasting, RunUp, Takes
from bot.model.vocabulary import Vocabulary
from bot.sheets.abilities.draft import Around, Branch, Effect, Moment, Node, Scaling, Test, Who
from bot.sheets.abilities.wording import OWN_STATE

Match = re.Match[str]


class UnreadError(Exception):
    """The phrase does not fit here. It is raised before anything is changed."""


class Block(NamedTuple):
    """What is known of the whole stat block while one entry is read."""

    words: Vocabulary
    itself: str  # a pattern for the creature's own name
    attacks: Mapping[str, str]  # names as printed, by each way to mention them
    actions: Mapping[str, str]
    stats: Stats
    is_nameless: bool = False  # no entry uses its name, so "the creature" may be itself


@dataclass
class Reading:
    block: Block
    name: str
    is_trait: bool = False
    hit: list[Damage] | None = None  # an attack's own damage
    takes: Takes | None = None
    concentration: Lasting | None = None
    run_up: RunUp | None = None
    aura: Aura | None = None
    shared: Aim | None = None  # who has the standing modifiers, if not the creature alone
    is_instead: bool = False  # the rider takes the place of the damage
    own_state: str = ""  # the entry's word for OWN_STATE
    spell_level: int | None = None  # None if it is no spell
    has_uses: bool = False  # as in "(1/Day)"
    once_a_round: bool = False
    once_a_turn: bool = False
    scaling: Scaling | None = None
    restrictions: list[tuple[str, str]] = field(default_factory=list)  # an attack's name, and a predicate for it
    casting: Casting | None = None  # the figures that the entry states for its spells
    spells: list[str] = field(default_factory=list)
    is_aim_unread: bool = False  # part of what an attack says before "Hit:" is not understood
    missed: list[Node] = field(default_factory=list)  # what an attack does on a miss
    hit_or_miss: list[Node] = field(default_factory=list)
    times: int = 1  # how many bolts or rays do it all
    throughout: list[str] = field(default_factory=list)  # predicates of every later trigger
    attack_when: list[str] = field(default_factory=list)
    settings: list[str] = field(default_factory=list)  # such as "in sunlight", which the GM switches on and off
    moments: list[Moment] = field(default_factory=lambda: [Moment()])
    always: Effect = field(default_factory=lambda: Effect("always", "user"))  # the creature's standing modifiers

    # What later words refer to.
    subject: Who = "target"
    first_save: Test | None = None
    save: Test | None = None
    beside_save: list[Node] = field(default_factory=list)  # the steps among which the first save stands
    is_failure_open: bool = False  # later sentences go on from "On a failed save", while they are about the target
    is_in_doubt: bool = False  # a sentence that was not understood may say when, or for how long, the rest holds
    earlier_when: list[str] = field(default_factory=list)  # that of the sentence before
    effects: list[Effect] = field(default_factory=list)
    branch: Branch | None = None
    start: list[Node] = field(default_factory=list)  # where a new sentence puts its steps

    # The same, within one sentence.
    printed: str = ""  # the sentence as it was written
    skip_to: int = 0  # where the next phrase begins; a handler that reads on moves it
    into: list[Node] = field(default_factory=list)
    made: list[tuple[list[Node], Node]] = field(default_factory=list)
    within: Effect | None = None  # "while poisoned in this way"
    lasts: Lasting | None = None  # a duration that came first
    when: list[str] = field(default_factory=list)  # of standing modifiers
    modified: list[tuple[Effect, int]] = field(default_factory=list)  # the modifiers made, by place
    is_for_good: bool = False  # something was given that the creature always has

    def __post_init__(self) -> None:
        self.start = self.moment.do
        self.subject = "user" if self.is_trait else "target"

    @property
    def moment(self) -> Moment:
        return self.moments[-1]

    @property
    def is_spell(self) -> bool:
        return self.spell_level is not None

    @property
    def says_how_long(self) -> bool:
        return bool(re.search(r"\b(?:until|for)\b", self.printed))

    @property
    def is_standing(self) -> bool:
        """Whether what is said of the creature is always so."""
        return self.is_trait and not (self.moment.on or self.takes or self.within or self.lasts)

    def begin_sentence(self) -> None:
        self.earlier_when = self.when
        self.into, self.made, self.modified, self.when = self.start, [], [], []
        self.within = self.lasts = None
        self.is_for_good = False

    def after_the_save(self) -> list[Node]:
        """Where a step goes that does not depend on the outcome."""
        save = self.first_save
        is_in_an_outcome = save and (self.into is save.failed or self.into is save.passed)
        return self.beside_save if is_in_an_outcome else self.into

    def leave_the_failure(self) -> None:
        if self.is_failure_open:
            self.start = self.into = self.after_the_save()

    def leave_the_area(self) -> None:
        """What follows happens once, and not for each creature in a trigger's area."""
        if any(isinstance(node, Around) and node.do is self.into for node in self.moment.do):
            self.into = self.moment.do

    def end_sentence(self) -> None:
        """In "A frightened creature is pushed 10 feet", only one that was given the condition is."""
        if not self.within or self.within.who != "target" or self.within in self.into:
            return
        steps = [node for holder, node in self.made if holder is self.into and node in holder]
        if steps and self.into is self.start:
            del self.into[-len(steps) :]
            self.into.append(Branch([f"target has from user:{self.within.name}"], steps))

    def begin(self, on: Event, *when: str) -> Moment:
        """What follows happens at this event."""
        if self.hit is not None:
            raise UnreadError
        self.moments.append(Moment(on, [*when, *self.when, *self.throughout]))
        self.start = self.into = self.moment.do
        self.when = []
        return self.moment

    def add(self, *nodes: Node) -> None:
        for node in nodes:
            self.into.append(node)
            self.made.append((self.into, node))

    def undated(self) -> list[Effect]:
        """The effects of this sentence that have no duration yet."""
        effects = [node for _, node in self.made if isinstance(node, Effect)]
        return [effect for effect in effects if not effect.lasts and not effect.held and effect.name != "prone"]

    def effect_named(self, *names: str) -> Effect:
        names = tuple(map(self._as_printed, names))
        for effect in reversed(self.effects):
            if effect.name in names or (not names and effect.name != "prone"):
                return effect
        raise UnreadError

    def _as_printed(self, name: str) -> str:
        return self.own_state or name if name == OWN_STATE else name

    def give(self, name: str) -> Effect:
        name = self._as_printed(name)
        effect = Effect(name, self.subject, listed=name in self.block.words.conditions, lasts=self.lasts)
        depends_on_more = self.branch and self.into is self.branch.then and self.branch.when
        if self.within and depends_on_more and all(node is not self.within for node in self.into):
            effect.lasts = self.within.lasts
            self.within.at(Moment("ends")).append(End((name,)))
            self.add(effect)
            self.effects.append(effect)
        elif self.within and name != "prone":
            self.within.also.append(effect)
            self.effects.insert(0, effect)
        else:
            self.add(effect)
            self.effects.append(effect)
        return effect

    def bearer(self) -> Effect:
        """The effect that a penalty or a mark belongs to. If there is none, one is made under the entry's name."""
        if self.within and self.within.who == self.subject:
            return self.within
        is_besides = self.is_trait and self.printed.startswith("In addition") and not self.moment.on
        is_timed = self.lasts or self.says_how_long
        is_besides = is_besides and not (is_timed or self.effects)
        if (self.is_standing or is_besides) and self.subject == "user":
            expect(not (self.has_uses or self.once_a_turn))  # what is always so would never spend one
            expect(self.when or not self.is_in_doubt)
            self.is_for_good = True
            return self.always
        if self.within or self.is_standing:
            raise UnreadError
        name = self.name.lower()
        for effect in reversed(self.effects):
            is_open = effect in self.undated() or (effect.name == name and effect.lasts == self.lasts)
            if is_open and effect.who == self.subject and any(node is effect for node in self.into):
                return effect
        expect(not self.is_in_doubt or is_timed or self.is_spell or self.save or self.hit is not None)
        effect = self.give(name)
        effect.title = self.name
        return effect


Handler = Callable[[Reading, Match], None]


class Phrase(NamedTuple):
    pattern: str
    handler: Handler
    frames: bool  # it says when the rest applies, so it is worth keeping even if the rest is only a reminder


PHRASES: list[Phrase] = []


def phrase(*patterns: str, frames: bool = False) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        PHRASES.extend(Phrase(rf"(?:{pattern})(?: |$)", handler, frames) for pattern in patterns)
        return handler

    return register


def expect(condition: object) -> None:
    if not condition:
        raise UnreadError
