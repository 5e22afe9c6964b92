"""One command's work on an encounter: a draft of the next state, the dice, and the card being told."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from bot.dice import Dice
from bot.engine.checks import Check, Rolled
from bot.engine.ruleset import Ruleset
from bot.engine.stages import Attempt, M, Stage
from bot.errors import Refusal
from bot.model.creature import Creature, Deed
from bot.model.encounter import Encounter
from bot.model.narration import Card, Outcome, Step, secret

Verdict = TypeVar("Verdict")
FORCED = "Forced by the GM, against the rules:"


class Asking(NamedTuple):
    stage: Stage[Any]
    attempt: Attempt
    chooser: int
    kind: str
    prompt: str
    choices: Mapping[str, str]
    default: str


class Scene:
    """Nothing here touches the encounter it began from, so a refusal or an error leaves no trace."""

    def __init__(self, fight: Encounter, rules: Ruleset, revision: int = 0, user: int = 0) -> None:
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
        self.asking: Asking | None = None
        self.wavering: list[int] = []  # creatures to offer a morale check for
        self._names_the_seen = False

    def __getitem__(self, creature: int) -> Creature:
        return self.fight.creatures[creature]

    def put(self, creature: Creature) -> Creature:
        self.fight.creatures[creature.id] = creature
        self.touched.add(creature.id)
        return creature

    def update(self, creature: Creature, **changes: object) -> Creature:
        """Changes the creature as it now is, however old the copy passed in."""
        return self.put(replace(self[creature.id], **changes))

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
        self.cards = [*(kept for kept in self.cards if kept != Card()), card]
        self.card, self.asking = card, None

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

    def tell(self, creature: Creature, line: str) -> None:
        self.say(self.about(creature, line))

    def conclude(self, about: Creature, verdict: str) -> None:
        """Adds to the line of its roll."""
        self.card.steps[-1].lines[-1] += self.about(about, f" → {verdict}")

    def note(self, text: str) -> None:
        if text not in self.card.notes:
            self.card.notes.append(text)

    def finish(self, outcome: Outcome | bool, *lines: str) -> None:
        self.card.outcome = outcome if isinstance(outcome, str) else "Success" if outcome else "Failure"
        self.step(self.card.outcome, *filter(None, lines))
        self.sum_up()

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

    def ask(
        self,
        stage: Stage[M],
        attempt: M,
        chooser: int,
        kind: str,
        prompt: str,
        choices: Mapping[str, str],
        default: str,
    ) -> None:
        """Goes on at `stage`, with `attempt.answer` set to a key of `choices`. Chooser 0 is the GM."""
        self.asking = Asking(stage, attempt, chooser, kind, prompt, choices, default)

    def roll(self, check: Check) -> Rolled:
        return self.show(check.roll(self.dice))

    def show(self, rolled: Rolled) -> Rolled:
        self.say(rolled.describe(is_secret=self.fight.is_secret(rolled.check.who)))
        return rolled

    def test(self, judge: Callable[..., Verdict | None], *checks: Check) -> Verdict:
        """Rolls the checks in order and judges them, again while the verdict is None.

        Every roll that decides something comes through here, which is how /odds weighs a rule without a copy of it.
        """
        while (verdict := judge(*map(self.roll, checks))) is None:
            self.say("A dead heat: both roll again.")
        return verdict

    def record(self, creature: Creature, deed: str, amount: int = 1) -> None:
        """Remembers a deed that is limited by turn or round. Free play has no such limits."""
        clock = self.fight.clock
        if clock.round:
            done = Deed(clock.round, clock.tick, self.since_its_turn(creature, deed) + amount)
            self.update(creature, deeds=self[creature.id].deeds | {deed: done})

    def since_its_turn(self, creature: Creature, deed: str) -> int:
        creature = self[creature.id]
        done = creature.deeds.get(deed)
        return done.amount if done and done.tick >= creature.turn_began else 0

    def this_turn(self, creature: Creature, deed: str) -> bool:
        done = self[creature.id].deeds.get(deed)
        return done is not None and done.tick == self.fight.clock.tick

    def this_round(self, creature: Creature, deed: str) -> bool:
        done = self[creature.id].deeds.get(deed)
        return done is not None and done.round == self.fight.clock.round
