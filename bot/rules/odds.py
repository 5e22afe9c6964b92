"""The exact chance of a manoeuvre, found by running its own rule down every way the dice can decide it."""

import contextlib
import itertools
import math
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from operator import methodcaller
from typing import Any

from msgspec import json
from msgspec.structs import replace

from bot.dice import Dice, distribution
from bot.engine import questions
from bot.engine.checks import Check, Rolled
from bot.engine.roster import sheet_fields
from bot.engine.ruleset import Ruleset
from bot.engine.scene import FORCED, Scene, Verdict
from bot.engine.stages import Attempt, Manoeuvre, S, Stage
from bot.errors import Refusal
from bot.model.abilities import Attack
from bot.model.creature import Creature
from bot.model.encounter import Encounter
from bot.model.narration import Outcome, strong
from bot.model.stats import Stats
from bot.rules.common.volley import VOLLEY, Volley
from bot.rules.orders import manoeuvre_named, read_attempt

_ANY_WEAPON = Attack("weapon", 0, ())
_PASSING = ("hold", "pass")
MOST_OUTCOMES = 20_000  # of one test
Begin = Callable[[Scene], None]


class _Decided(Exception):
    def __init__(self, chance: Fraction) -> None:
        self.chance = chance


class _Fork(Exception):
    """The rule has reached a test whose verdict is not yet chosen."""

    def __init__(self, shares: dict[Any, Fraction]) -> None:
        self.shares = shares


@dataclass
class _Met:
    """What was met on the way down the branches."""

    checks: list[Check] = field(default_factory=list)
    after_failure: Encounter | None = None


class _NoDice(Dice):
    def throw(self, sides: int) -> int:
        raise Refusal("Other dice come before the deciding roll here, so Fracas cannot give an exact chance.")


@lru_cache(maxsize=64)
def _faces(sides: int, edge: int, *, rerolls_ones: bool) -> Counter[int]:
    """The number of ways to keep each face."""
    faces, ways = range(1, sides + 1), Counter[int]()
    for rolled in itertools.product(faces, repeat=2 if edge else 1):
        for again in faces if rerolls_ones else (1,):
            kept = sorted(rolled)
            kept[0] = again if kept[0] == 1 else kept[0]
            ways[max(kept) if edge > 0 else min(kept)] += 1
    return ways


def _outcomes(check: Check) -> list[tuple[Rolled, int]]:
    """Each face and total, with the number of ways to roll it."""
    added = Counter({0: 1})
    for expression, _ in check.dice:
        shares, before, added = distribution(expression), added, Counter()
        scale = math.lcm(*(share.denominator for share in shares.values()))
        if len(shares) * len(before) > MOST_OUTCOMES:
            raise Refusal("Those bonus dice have too many results to weigh exactly. Use fewer or smaller dice.")
        for (one, ways), (other, share) in itertools.product(before.items(), shares.items()):
            added[one + other] += ways * int(share * scale)
    faces = _faces(check.sides, check.edge, rerolls_ones=check.rerolls_ones)
    shown = [(check.showing(face), ways) for face, ways in faces.items()]
    return [(replace(r, total=r.total + more) if more else r, n * m) for r, n in shown for more, m in added.items()]


class _Branch(Scene):
    """Takes the given verdicts in turn, and stops at the first test beyond them or when the outcome is known."""

    def __init__(self, fight: Encounter, rules: Ruleset, user: int, verdicts: tuple[Any, ...]) -> None:
        super().__init__(fight, rules, user=user)
        self.dice, self.verdicts = _NoDice(), [*verdicts]
        self.met = _Met()

    def decided(self, outcome: Outcome) -> None:
        raise _Decided(Fraction(outcome != "Failure"))

    def test(self, judge: Callable[..., Verdict | None], *checks: Check) -> Verdict:
        self.met.checks += checks
        self.say("")
        if self.verdicts:
            for use_up in (use_up for check in checks for use_up in check.once_rolled):
                use_up()
            verdict: Verdict = self.verdicts.pop(0)
            return verdict
        outcomes = [*map(_outcomes, checks)]
        if math.prod(map(len, outcomes)) > MOST_OUTCOMES:
            raise Refusal("Those bonus dice have too many results to weigh exactly. Use fewer or smaller dice.")
        ways: Counter[Any] = Counter()
        for rolls in itertools.product(*outcomes):
            ways[judge(*(rolled for rolled, _ in rolls))] += math.prod(count for _, count in rolls)
        del ways[None]  # rolling again shares those out in proportion
        raise _Fork({verdict: Fraction(count, ways.total()) for verdict, count in ways.items()})

    def then(self, stage: Stage[S], state: S) -> None:
        if isinstance(state, Volley) and len(state.blows) > 1 and state.closing is not None:
            raise _Decided(1 - self._all_miss(state))
        super().then(stage, state)

    def _all_miss(self, volley: Volley) -> Fraction:
        """Each kind of blow is weighed once, alone, and again only if a miss has used up Help or the like."""
        fight, all_miss, known = self.fight, Fraction(1), dict[bytes, Fraction]()
        for blow in volley.blows:
            met, kind = _Met(self.met.checks), json.encode(blow)
            if kind not in known:
                alone = methodcaller("then", VOLLEY, replace(volley, blows=(blow,)))
                known[kind] = _weigh(fight, self.rules, self.user, alone, (), met)
            all_miss *= 1 - known[kind]
            after = met.after_failure or fight
            for key in (blow.actor, blow.target):
                was, now = fight.creatures[key], after.creatures[key].conditions
                if [c.name for c in now] != [c.name for c in was.conditions]:
                    fight, known = replace(fight, creatures=fight.creatures | {key: replace(was, conditions=now)}), {}
        return all_miss

    def ask(
        self, stage: Stage[S], state: S, chooser: int, kind: str, prompt: str, choices: Mapping[str, str], default: str
    ) -> None:
        assumed = next((key for key in _PASSING if key in choices), "hold" if kind == "strike" else default)
        super().then(stage, replace(state, answer=assumed if kind == "strike" or assumed in choices else min(choices)))


def _weigh(fight: Encounter, rules: Ruleset, user: int, begin: Begin, verdicts: tuple[Any, ...], met: _Met) -> Fraction:
    branch, success = _Branch(fight, rules, user, verdicts), Fraction()
    branch.met = met
    try:
        begin(branch)
        questions.drain(branch)
    except _Decided as decided:
        success = decided.chance
    except _Fork as fork:
        each = (share * _weigh(fight, rules, user, begin, (*verdicts, v), met) for v, share in fork.shares.items())
        return sum(each, Fraction())
    if not success:
        met.after_failure = branch.fight
    return success


def chance(fight: Encounter, rules: Ruleset, user: int, manoeuvre: Manoeuvre, attempt: Attempt) -> Fraction:
    """With nobody striking first or reacting, and every other choice at its default."""
    return _weigh(replace(fight, questions=()), rules, user, _beginning(manoeuvre, attempt), (), _Met())


def _beginning(manoeuvre: Manoeuvre, attempt: Attempt) -> Begin:
    return lambda scene: questions.perform(scene, manoeuvre, replace(attempt, force=True))


def percent(share: Fraction) -> str:
    return f"{math.floor(share * 1000 + Fraction(1, 2)) / 10:.1f}%"


def tell_odds(scene: Scene, name: str, typed: Mapping[str, object]) -> None:
    manoeuvre = manoeuvre_named(scene.rules, name)
    attempt = read_attempt(scene, manoeuvre, {k: v for k, v in typed.items() if not (manoeuvre.by_gm and k == "actor")})
    target, cases = scene[attempt.target], {"": scene.fight}
    if not scene.by_gm and scene.fight.is_secret(target):
        cases = {f" against {example.name}": _posing(scene.fight, target, example) for example in scene.rules.examples}
    elif not scene.by_gm:
        cases = {"": as_seen(scene.fight)}
    first = _Branch(replace(next(iter(cases.values())), questions=()), scene.rules, scene.user, ())
    with contextlib.suppress(_Decided, _Fork):
        _beginning(manoeuvre, attempt)(first)
    scene.card.title = f"Odds: {first.card.title}"
    scene.card.notes += [note.replace(FORCED, "As things stand it is refused:") for note in first.card.notes]
    if own := next((check for check in first.met.checks if check.who.id == attempt.actor), None):
        dice = "".join(f" +{expression.removeprefix('+')} {cause}".replace("+-", "-") for expression, cause in own.dice)
        scene.step("The roll", f"{own.who}: d{own.sides}{own.terms()}{dice}{own.edges()}")
    scene.step("Chance of success")
    for words, fight in cases.items():
        scene.say(f"{strong(percent(chance(fight, scene.rules, scene.user, manoeuvre, attempt)))}{words}")
    if len(cases) > 1:
        scene.say(f"The numbers of {target} are the GM's secret, so these are example opponents of its size.")
    scene.say("This assumes that nobody strikes first or reacts, and that the foe resists as best it can.")


def as_seen(fight: Encounter) -> Encounter:
    """Without the hidden, and with nothing on other secret creatures' sheets that a player could work back to."""

    def blank(creature: Creature) -> Creature:
        return replace(creature, **_BLANK, hp=999) if fight.is_secret(creature) else creature

    carriers = {creature.carrier for creature in fight}
    seen = {c.id: blank(c) for c in fight if not c.hidden or c.id in carriers}
    clock = fight.clock if fight.clock.creature in seen else replace(fight.clock, creature=0)
    return replace(fight, creatures=seen, order=tuple(seen), clock=clock, watchers=None)


_BLANK = {key: value for key, value in sheet_fields(Stats(name="?", max_hp=999)).items() if key not in ("name", "size")}


def _posing(fight: Encounter, target: Creature, example: Stats) -> Encounter:
    seen = as_seen(fight)
    sheet = replace(example, name=target.name, size=target.size, attacks=(_ANY_WEAPON,))
    posed = replace(seen.creatures[target.id], **sheet_fields(sheet))
    return replace(seen, creatures=seen.creatures | {target.id: posed})
