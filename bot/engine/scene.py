"""One command's work on an encounter: a draft of the next state, the dice, and the card being told."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from msgspec.structs import replace

from bot.dice import Dice
from bot.engine.checks import Check, Rolled
from bot.engine.ruleset import Ruleset
from bot.engine.stages import Frame, S, Stage, State, stage
from bot.errors import Refusal
from bot.model.creature import Creature, Link, Usage
from bot.model.encounter import Ask, Choice, Encounter
from bot.model.narration import Card, Outcome, Step, secret

Verdict = TypeVar("Verdict")
FORCED = "Forced by the GM, against the rules:"
_BEARS_ON_FEATURES = frozenset(("conditions", "features", "traits", "classes", "spells", "casting", "mount"))
_PASSING = frozenset(("hp", "death_saves", "usage", "spent", "melees", "last_act", "turn_began", "turn_before"))
FOR_THE_GM = "For the GM"
MOST_FRAMES = 20_000  # in one command, so that content that loops is refused


class Closing(State, frozen=True):
    outcome: Outcome = "Success"
    lines: tuple[str, ...] = ()


class Scene:
    """Nothing here touches the encounter it began from, so a refusal or an error leaves no trace."""

    def __init__(self, fight: Encounter, rules: Ruleset, revision: int = 0, user: int = 0) -> None:
        self.before = fight
        self.fight = replace(fight, creatures=fight.creatures.copy())
        self.rules = rules
        self.revision = revision
        self.origin = revision  # an answer belongs to the command that asked
        self.user = user
        self.by_gm = fight.is_gm(user)
        self.dice = Dice()
        self.force = False
        self.touched: set[int] = set()
        self.card = Card()
        self.cards = [self.card]
        self.actor = 0  # whose command this is
        self.frames: list[Frame] = []  # a stack: the last runs next
        self.is_apart = False
        self.last_roll: Rolled | None = None
        self.deadline = math.inf  # by time.monotonic, when to stop and let other work run
        self.wavering: dict[int, None] = {}  # creatures to offer a morale check for
        self.leaderless: set[str] = set()  # sides that have already been offered one for a fallen leader
        self.has_no_passengers = False  # spares each death of many a search for riders
        self.unindexed: set[int] = set()  # whose features may have changed since the watchers were indexed
        self._scheduled: list[Frame] = []  # by the stage that is running, in the order that they will run
        self._frames_run = 0
        self._holders: dict[Link, set[int]] | None = None  # made when first needed
        self._roll_line: str | None = None
        self._whispers: Card | None = None
        self._names_the_seen = False

    def __getitem__(self, creature: int) -> Creature:
        return self.fight.creatures[creature]

    def put(self, creature: Creature) -> Creature:
        self.unindexed.add(creature.id)
        self.has_no_passengers = False
        return self._keep(creature)

    def _keep(self, creature: Creature) -> Creature:
        self.fight.creatures[creature.id] = creature
        self.touched.add(creature.id)
        if self._holders is not None:
            _note_parents(self._holders, creature)
        return creature

    def holders_under(self, parent: Link) -> list[int]:
        """All who have a condition that ends with that one, and some who had."""
        if self._holders is None:
            self._holders = {}
            for creature in self.fight.creatures.values():
                _note_parents(self._holders, creature)
        return sorted(self._holders.get(parent, ()))

    def update(self, creature: Creature, **changes: object) -> Creature:
        """Changes the creature as it now is, however old the copy passed in."""
        old = self.fight.creatures[creature.id]
        changed = replace(old, **changes)
        if _PASSING.issuperset(changes):
            if (kit := self.fight.kits.get(old.id)) and kit.creature is old:
                kit.creature = changed  # its features are as they were
        elif not _BEARS_ON_FEATURES.isdisjoint(changes):
            self.unindexed.add(creature.id)
            self.has_no_passengers &= not changed.carrier
        return self._keep(changed)

    def change(self, **parts: object) -> None:
        self.fight = replace(self.fight, **parts)

    def involve(self, creature: Creature) -> Creature:
        """Marks a creature that the command names. Naming a hidden one makes the answer private."""
        card = self.card
        self._names_the_seen |= not creature.hidden or (self.origin != self.revision and card.audience != "gm")
        if creature.hidden or card.audience != "table":
            card.audience = "both" if self._names_the_seen or card.audience == "both" else "gm"
        return creature

    def new_card(self, card: Card) -> None:
        self.cards = [*(kept for kept in self.cards if kept.title or kept != Card()), card]
        self.card = card

    @contextmanager
    def apart(self, card: Card) -> Iterator[None]:
        """Sets the card and the waiting stages aside. The new card is kept if anything is said on it."""
        before = self.card, self.frames, self._scheduled, self.actor, self.is_apart
        self.card, self.frames, self._scheduled, self.actor, self.is_apart = card, [], [], 0, True
        yield
        if card.notes or any(step.lines for step in card.steps) or any(q.card is card for q in self.fight.questions):
            self.cards.append(card)
        self.card, self.frames, self._scheduled, self.actor, self.is_apart = before

    def whisper(self, line: str) -> None:
        """Tells the GM alone, whoever gave the command."""
        if (card := self._whispers) is None:
            card = self._whispers = Card(FOR_THE_GM, steps=[Step("", [])], audience="gm")
            self.cards.append(card)
        if card.steps[0].lines[-1:] != [line]:
            card.steps[0].lines.append(line)

    def step(self, title: str, *lines: str) -> None:
        self.card.steps.append(Step(title, [*lines]))

    def say(self, line: str) -> None:
        if not self.card.steps:
            self.step("")
        self.card.steps[-1].lines.append(line)

    @staticmethod
    def about(creature: Creature, text: str) -> str:
        """Text that the table does not get at all if the creature is hidden."""
        return secret(text) if creature.hidden else text

    def is_unseen(self, creature: Creature) -> bool:
        """Whether this card must not even hint at it. What is told of it then goes to the GM alone."""
        return creature.hidden and self.card.audience == "table"

    def tell(self, creature: Creature, line: str) -> None:
        if self.is_unseen(creature):
            self.whisper(line)
        else:
            self.say(self.about(creature, line))

    def aside(self, about: Creature, text: str) -> None:
        """Keeps a line for the end of the card."""
        if self.is_unseen(about):
            self.whisper(text)
        else:
            self.card.asides.append(self.about(about, text))

    def conclude(self, about: Creature, verdict: str) -> None:
        """Adds to the line of its roll."""
        card = self._whispers if self.is_unseen(about) else self.card
        if card and card.steps and card.steps[-1].lines:
            card.steps[-1].lines[-1] += self.about(about, f" → {verdict}")
        else:
            self.tell(about, f"{about} → {verdict}")

    def say_verdict(self, verdict: str) -> None:
        """On the line of the roll just made, unless something has come between or the roller is hidden."""
        lines = self.card.steps[-1].lines if self.card.steps else []
        if lines[-1:] == [self._roll_line]:
            lines[-1] += f" → {verdict}"
        else:
            self.say(verdict)

    def note(self, text: str) -> None:
        if text not in self.card.notes:
            self.card.notes.append(text)

    def finish(self, outcome: Outcome | bool, *lines: str) -> None:
        """Ends the card, after whatever is scheduled."""
        named: Outcome = outcome if isinstance(outcome, str) else "Success" if outcome else "Failure"
        self.decided(named)
        self.then(_close, Closing(outcome=named, lines=tuple(filter(None, lines))))

    def sum_up(self) -> None:
        """Tells how everyone who was hurt now fares."""
        for creature in filter(None, map(self.fight.creatures.get, self.card.hurt)):
            self.tell(creature, f"{creature}: {self.fight.health_of(creature)}")
        for aside in self.card.asides:
            self.say(aside)
        self.card.hurt, self.card.asides = [], []

    def decided(self, outcome: Outcome) -> None:
        """Marks how the manoeuvre ends, whatever is still to be rolled, so that /odds need look no further."""
        self.card.outcome = outcome

    def forbid(self, reason: str) -> None:
        """Refuses by the rules, unless the GM has forced it."""
        if not self.force:
            raise Refusal(f"{reason} {'Add' if self.by_gm else 'A GM can add'} force:True to allow it.")
        self.note(f"{FORCED} {reason}")

    def then(self, stage: Stage[S], state: S) -> None:
        """Runs a stage once this one has returned, after what it has already scheduled and all that that sets off."""
        self._scheduled.append(Frame(stage, state))

    def ask(
        self, stage: Stage[S], state: S, chooser: int, kind: str, prompt: str, choices: Mapping[str, str], default: str
    ) -> None:
        """As `then`, with `state.answer` set to a key of `choices`. Chooser 0 is the GM."""
        options = tuple(Choice(*choice) for choice in choices.items())
        ask = Ask(chooser=chooser, kind=kind, prompt=prompt, choices=options, default=default)
        self._scheduled.append(Frame(stage, state, ask))

    @property
    def plays_for_the_gm(self) -> bool:
        """Whether Fracas is playing the GM's creatures, and so answers for them."""
        return self.fight.setup.monsters == "auto" or any(frame.stage.name.startswith("play.") for frame in self.frames)

    @property
    def has_work(self) -> bool:
        return bool(self.frames or self._scheduled)

    def start_afresh(self) -> None:
        """Each played turn has the allowance of stages that a command has."""
        self._frames_run = 0

    def next_frame(self) -> Frame | None:
        """Takes the next stage off the stack. One whose actor or target has left the fight is skipped."""
        if self._scheduled:
            self.frames += reversed(self._scheduled)
            self._scheduled.clear()
        creatures = self.fight.creatures
        while self.frames:
            frame = self.frames.pop()
            self._frames_run += 1
            if self._frames_run > MOST_FRAMES:
                raise Refusal("These abilities set one another off without end, so nothing was done. Edit one of them.")
            actor, target = frame.state.actor, frame.state.target
            if (not actor or actor in creatures) and (not target or target in creatures):
                return frame
        return None

    def pending(self, kind: type[S]) -> S | None:
        """The state of the nearest waiting stage of that type: the rule that the running stage is part of."""
        for frame in reversed(self.frames):
            if isinstance(frame.state, kind):
                return frame.state
        return None

    def amend(self, kind: type[S], **changes: object) -> None:
        """Changes that state, which is how a rule returns a result to the one that is waiting for it."""
        for index in range(len(self.frames) - 1, -1, -1):
            if isinstance((frame := self.frames[index]).state, kind):
                self.frames[index] = replace(frame, state=replace(frame.state, **changes))
                return

    def roll(self, check: Check) -> Rolled:
        return self.show(check.roll(self.dice))

    def show(self, rolled: Rolled) -> Rolled:
        line = rolled.describe(is_secret=self.fight.is_secret(rolled.check.who))
        (self.whisper if self.is_unseen(rolled.check.who) else self.say)(line)
        self.last_roll, self._roll_line = rolled, None if rolled.check.who.hidden else line
        for use_up in rolled.check.once_rolled:
            use_up()
        return rolled

    def test(self, judge: Callable[..., Verdict | None], *checks: Check) -> Verdict:
        """Rolls the checks in order and judges them, again while the verdict is None.

        Every roll that decides something comes through here, which is how /odds weighs a rule without a copy of it.
        """
        while (verdict := judge(*map(self.roll, checks))) is None:
            self.say("A dead heat: both roll again.")
        return verdict

    def record(self, creature: Creature, what: str, amount: int = 1) -> None:
        """Remembers something that is limited by turn or round. Free play has no such limits."""
        clock = self.fight.clock
        if clock.round:
            done = Usage(clock.round, clock.tick, self.since_its_turn(creature, what) + amount)
            self.update(creature, usage=self[creature.id].usage | {what: done})

    def forget(self, creature: Creature, *what: str) -> None:
        self.update(creature, usage={name: done for name, done in self[creature.id].usage.items() if name not in what})

    def since_its_turn(self, creature: Creature, what: str) -> int:
        creature = self.fight.creatures[creature.id]
        done = creature.usage.get(what)
        return done.amount if done and done.tick >= creature.turn_began else 0

    def this_turn(self, creature: Creature, what: str) -> bool:
        done = self[creature.id].usage.get(what)
        return done is not None and done.tick == self.fight.clock.tick

    def this_round(self, creature: Creature, what: str) -> bool:
        done = self[creature.id].usage.get(what)
        return done is not None and done.round == self.fight.clock.round


def _note_parents(holders: dict[Link, set[int]], creature: Creature) -> None:
    for condition in creature.conditions:
        if condition.parent:
            holders.setdefault(condition.parent, set()).add(creature.id)


@stage("close", lapses=False)
def _close(scene: Scene, closing: Closing) -> None:
    scene.card.outcome = closing.outcome
    scene.step(scene.card.verdict or closing.outcome, *closing.lines)
    scene.sum_up()
