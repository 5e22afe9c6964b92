"""The exact chance of a manoeuvre, found by running its own rule down every way the dice can decide it."""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from bot.engine import questions
from bot.engine.checks import Check, Rolled
from bot.engine.roster import sheet_fields
from bot.engine.ruleset import Ruleset
from bot.engine.scene import FORCED, Scene, Verdict
from bot.engine.stages import Attempt, M, Manoeuvre, Stage
from bot.model.abilities import Attack
from bot.model.creature import Creature
from bot.model.encounter import Encounter
from bot.model.narration import strong
from bot.model.stats import Stats
from bot.rules.orders import manoeuvre_named, read_attempt

_ANY_WEAPON = Attack("weapon", 0, ())


def _outcomes(check: Check) -> list[tuple[Rolled, int]]:
    """Each face that may be kept, with the number of ways to roll it."""
    faces = range(1, check.sides + 1)
    ways = (2 * face - 1 if check.edge > 0 else 2 * (check.sides - face) + 1 if check.edge else 1 for face in faces)
    return [(check.showing(face), count) for face, count in zip(faces, ways, strict=True)]


class _Branch(Scene):
    """Takes the given turning at each test, and the first at any test beyond them, as far as one blow of a routine."""

    def __init__(self, fight: Encounter, rules: Ruleset, user: int, turnings: tuple[int, ...], blow: int) -> None:
        super().__init__(fight, rules, user=user)
        self.turnings, self.blows_left = turnings, blow
        self.shares: list[Fraction] = []  # of each turning taken
        self.untaken: list[tuple[int, ...]] = []
        self.checks: list[Check] = []
        self.has_another_blow = False

    def record(self, creature: Creature, deed: str, amount: int = 1) -> None:
        if deed == "attack" and not self.card.outcome:
            self.blows_left -= 1
            self.has_another_blow = self.blows_left < 0
        super().record(creature, deed, amount)

    def test(self, judge: Callable[..., Verdict | None], *checks: Check) -> Verdict:
        self.checks += checks
        self.say("")
        ways: Counter[Any] = Counter()
        for rolls in itertools.product(*map(_outcomes, checks)):
            ways[judge(*(rolled for rolled, _ in rolls))] += math.prod(count for _, count in rolls)
        del ways[None]  # rolling again shares those out in proportion
        verdicts: list[Verdict] = list(ways)
        if self.card.outcome or self.has_another_blow:
            return verdicts[0]
        if len(self.shares) == len(self.turnings):
            self.untaken += [(*self.turnings, other) for other in range(1, len(verdicts))]
            self.turnings += (0,)
        verdict = verdicts[self.turnings[len(self.shares)]]
        self.shares.append(Fraction(ways[verdict], ways.total()))
        return verdict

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
        assumed = "hold" if "hold" in choices or kind == "strike" else default if default in choices else min(choices)
        super().ask(stage, attempt, chooser, kind, prompt, {assumed: ""}, assumed)


def _branches(
    fight: Encounter,
    rules: Ruleset,
    user: int,
    manoeuvre: Manoeuvre,
    attempt: Attempt,
    start: tuple[int, ...],
    blow: int,
) -> Iterator[_Branch]:
    fight = replace(fight, questions=())
    waiting = [start]
    while waiting:
        branch = _Branch(fight, rules, user, waiting.pop(), blow)
        questions.perform(branch, manoeuvre, replace(attempt, force=True))
        waiting += branch.untaken
        yield branch


def chance(fight: Encounter, rules: Ruleset, user: int, manoeuvre: Manoeuvre, attempt: Attempt) -> Fraction:
    """With nobody striking first, and every other choice at its default."""
    success, reached, blow = Fraction(), Fraction(1), 1
    start: tuple[int, ...] = ()
    while reached:
        before, known, reached = reached, start, Fraction()
        for branch in _branches(fight, rules, user, manoeuvre, attempt, known, blow):
            share = before * math.prod(branch.shares[len(known) :])
            if branch.has_another_blow:
                # Every way of missing leads to the same next blow. Following each would double the work a blow.
                reached, start = reached + share, branch.turnings
            elif branch.card.outcome in ("Success", "Avoided"):
                success += share
        blow += 1
    return success


def percent(share: Fraction) -> str:
    return f"{math.floor(share * 1000 + Fraction(1, 2)) / 10:.1f}%"


def tell_odds(scene: Scene, name: str, typed: Mapping[str, object]) -> None:
    manoeuvre = manoeuvre_named(scene.rules, name)
    attempt = read_attempt(scene, manoeuvre, {k: v for k, v in typed.items() if not (manoeuvre.by_gm and k == "actor")})
    target, cases = scene[attempt.target], {"": scene.fight}
    if not scene.by_gm and scene.fight.is_secret(target):
        cases = {f" against {example.name}": _posing(scene.fight, target, example) for example in scene.rules.examples}
    elif not scene.by_gm:
        cases = {"": _as_seen(scene.fight)}
    first = next(_branches(next(iter(cases.values())), scene.rules, scene.user, manoeuvre, attempt, (), 1))
    scene.card.title = f"Odds: {first.card.title}"
    scene.card.notes += [note.replace(FORCED, "As things stand it is refused:") for note in first.card.notes]
    if own := next((check for check in first.checks if check.who.id == attempt.actor), None):
        scene.step("The roll", f"{own.who}: d{own.sides}{own.terms()}{own.edges()}")
    scene.step("Chance of success")
    for words, fight in cases.items():
        scene.say(f"{strong(percent(chance(fight, scene.rules, scene.user, manoeuvre, attempt)))}{words}")
    if len(cases) > 1:
        scene.say(f"The numbers of {target} are the GM's secret, so these are example opponents of its size.")
    scene.say("This assumes that nobody strikes first, and that the foe resists as best it can.")


def _as_seen(fight: Encounter) -> Encounter:
    """Without the hidden, and with nothing on other secret creatures' sheets that a player could work back to."""

    def blank(creature: Creature) -> Creature:
        plain = Stats(name=creature.name, max_hp=999, size=creature.size)
        return replace(creature, **sheet_fields(plain), hp=999) if fight.is_secret(creature) else creature

    carriers = {creature.carrier for creature in fight}
    seen = {c.id: blank(c) for c in fight if not c.hidden or c.id in carriers}
    clock = fight.clock if fight.clock.creature in seen else replace(fight.clock, creature=0)
    return replace(fight, creatures=seen, order=tuple(seen), clock=clock)


def _posing(fight: Encounter, target: Creature, example: Stats) -> Encounter:
    seen = _as_seen(fight)
    sheet = replace(example, name=target.name, size=target.size, attacks=(_ANY_WEAPON,))
    return replace(
        seen, creatures=seen.creatures | {target.id: replace(seen.creatures[target.id], **sheet_fields(sheet))}
    )
