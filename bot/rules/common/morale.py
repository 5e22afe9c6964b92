"""Who checks morale, and the saving throw that 5e and 3.5 both use for it."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from bot.engine.checks import Check, Rolled
from bot.engine.conditions import for_rounds, inflict
from bot.engine.scene import Scene
from bot.engine.situation import Facts
from bot.engine.stages import Attempt, Many
from bot.errors import Refusal
from bot.model.creature import PARTY, Condition, Creature
from bot.model.narration import listing, secret
from bot.model.stats import proficiency
from bot.rules.common.checks import makes_save

TURNED_ROUNDS = 10
AGAINST_FEAR = Facts(tags=("frightened", "morale"))
Verdict = TypeVar("Verdict")


class Morale(Attempt, frozen=True):
    targets: Many = ()
    group: bool = False


class MoraleSave(Morale, frozen=True):
    dc: int | None = None


def who_checks(scene: Scene, attempt: Morale) -> list[Creature]:
    """Those named, or else every standing foe. The exempt are told and left out."""
    named = [scene[i] for i in attempt.targets or [attempt.target] if i]
    creatures = named or [c for c in scene.fight if c.side != PARTY and c.player is None and not c.down]
    if not creatures:
        raise Refusal("No foe is standing. Name who checks with targets.")
    scene.card.title = "Morale"
    if all(creature.hidden for creature in creatures):
        scene.card.audience = "gm"
    checking = []
    for creature in creatures:
        if why := (creature.down and f"is {creature.health}") or scene.rules.morale_exemption(scene, creature):
            scene.tell(creature, f"{creature} {why}, and makes no check.")
        else:
            checking.append(scene.update(creature, offered=0) if creature.offered else creature)
    return checking


def roll_each(
    scene: Scene, attempt: Morale, checks: Sequence[Check], judge: Callable[[Rolled], Verdict]
) -> Iterator[tuple[Creature, Verdict]]:
    """Each rolls, or with `group` the first one's die serves all."""
    shared = None
    for check in map(attempt.aided, sorted(checks, key=lambda check: attempt.group and check.who.hidden)):
        if attempt.group:
            shared = shared or attempt.aided(Check(check.who, "", sides=check.sides)).roll(scene.dice)
            check.advantages, check.disadvantages = shared.check.advantages, shared.check.disadvantages
            yield check.who, judge(scene.show(check.showing(shared.natural, shared.faces, shared.added)))
        else:
            yield check.who, scene.test(judge, check)


def morale_dc(scene: Scene) -> tuple[int, str]:
    """The DC, and words for how it comes about."""
    party = [creature for creature in scene.fight if creature.side == PARTY and not creature.hidden]
    level = max(1, (2 * sum(c.level for c in party) + len(party)) // (2 * len(party))) if party else 1
    bonus = min(6, proficiency(level))
    words = f"DC {10 + bonus} (10 + {bonus} for a party of level {level})"
    return 10 + bonus, secret(words, "the party's DC") if any(map(scene.fight.is_secret, party)) else words


def turn(scene: Scene, creature: Creature, source: int = 0) -> None:
    inflict(scene, creature, Condition("turned", source=source, ends=for_rounds(scene, creature, TURNED_ROUNDS)))


def what_turned_means(source: object) -> str:
    return (
        f"Whoever breaks is turned: it must flee and keep 30 ft from {source}, for {TURNED_ROUNDS} rounds or "
        "until it takes damage. It takes no reactions, and can only run, struggle free or, when cornered, dodge."
    )


def save_or_be_turned(scene: Scene, attempt: MoraleSave, save: str, name: str) -> None:
    dc, words = morale_dc(scene) if attempt.dc is None else (attempt.dc, f"DC {attempt.dc}")
    scene.step(f"{name} saves", f"{'One roll serves all, against' if attempt.group else 'Each must meet'} {words}.")
    checks = [scene.rules.check(scene, creature, save, facts=AGAINST_FEAR) for creature in who_checks(scene, attempt)]
    broken = []
    for creature, holds in roll_each(scene, attempt, checks, lambda rolled: makes_save(scene, rolled, dc)):
        scene.conclude(creature, "holds" if holds else "breaks")
        if not holds:
            turn(scene, creature)
            broken.append(creature)
    finish_morale(scene, broken, what_turned_means("the party"))


def finish_morale(scene: Scene, broken: Sequence[Creature], meaning: str) -> None:
    # Unless the GM named a hidden creature, its fate must not show in the outcome.
    seen = [str(creature) for creature in broken if scene.card.audience != "table" or not creature.hidden]
    if seen:
        scene.card.verdict = f"{listing(seen, most=3)} {'breaks' if len(seen) == 1 else 'break'}"
        scene.finish(True, f"{listing(seen)} break." if len(seen) > 4 else "", meaning)
    else:
        scene.card.verdict = "Nobody breaks"
        scene.finish(False, "They fight on.")
    if unseen := [str(creature) for creature in broken if creature.hidden and scene.card.audience == "table"]:
        scene.whisper(f"Hidden from the table: {listing(unseen)} {'breaks' if len(unseen) == 1 else 'break'}.")
