"""Contests, and the target's choice of skill that several of them begin with."""

from msgspec.structs import replace

from bot.engine.checks import Check, Rolled
from bot.engine.scene import Scene
from bot.engine.situation import Facts
from bot.engine.stages import Attempt, M, Stage, stage
from bot.engine.triggers import Pending, Run, fire
from bot.model.abilities import Call
from bot.model.creature import Creature
from bot.rules.common.steps import procedure

PREVAILS = Call("prevails")


class Losing(Pending, frozen=True, kw_only=True):
    """The actor is losing a contest to the target, and a feature such as a bard's die may still turn it."""

    is_starter: bool
    naturals: tuple[int, int]  # the loser's d20, and the winner's
    least_faces: tuple[int, int]  # of a reroll: with advantage, the die that is not rerolled still counts


def contest(scene: Scene, attempt: M, starter: Check, opponent: Check, then: Stage[M]) -> None:
    """Rolls both checks. `then` gets the attempt with `hits` set to 1 if the starter has won."""
    rolls: list[Rolled] = []

    def judge(mine: Rolled, theirs: Rolled) -> bool:
        rolls[:] = mine, theirs
        return mine.total > theirs.total

    scene.say("The higher total wins; on a tie the attempt fails.")
    wins = scene.test(judge, starter, opponent)
    if rolls:  # /odds takes the verdict without rolling
        loser, winner = reversed(rolls) if wins else rolls
        losing = Losing(
            actor=loser.check.who.id,
            target=winner.check.who.id,
            facts=Facts(natural=loser.natural, margin=loser.total - winner.total - (0 if wins else 1)),
            is_rolled=True,
            is_starter=not wins,
            naturals=(loser.natural, winner.natural),
            least_faces=(_least_face(loser), _least_face(winner)),
        )
        _let_it_recover(scene, losing)
    scene.then(then, replace(attempt, hits=int(wins)))


def _least_face(rolled: Rolled) -> int:
    return rolled.natural if rolled.check.edge > 0 else 1


def _let_it_recover(scene: Scene, losing: Losing) -> None:
    if fire(scene, "fails check", scene[losing.actor], losing.target, losing.facts):
        scene.then(_after_recovery, losing)


@stage("5e.contest.recovery", lapses=False)
def _after_recovery(scene: Scene, losing: Losing) -> None:
    loser, margin, natural = scene[losing.actor], losing.facts.margin or 0, losing.naturals[0]
    if losing.rerolls:
        face = scene.dice.face(20)
        scene.tell(loser, f"{loser} rolls again: d20 ({face}).")
        margin += max(face.number, losing.least_faces[0]) - natural
        natural = max(face.number, losing.least_faces[0])
    if margin < 0 and not (losing.succeeds and losing.is_settled):  # a bonus may have saved only the old die
        return
    scene.tell(loser, f"That turns the contest for {loser}.")
    scene.amend(Attempt, hits=int(losing.is_starter))
    answer = Losing(
        actor=losing.target,
        target=losing.actor,
        facts=Facts(natural=losing.naturals[1], margin=-1 - max(0, margin)),
        is_rolled=True,
        is_starter=not losing.is_starter,
        naturals=(losing.naturals[1], natural),
        least_faces=losing.least_faces[::-1],
    )
    _let_it_recover(scene, answer)


@procedure(PREVAILS.procedure)
def _prevails(scene: Scene, _run: Run, _call: Call) -> None:
    """Tells the manoeuvre that is waiting that this roll went its way."""
    scene.amend(Attempt, hits=1)


def sizes_of(one: Creature, other: Creature) -> str:
    return f"{one} is {one.size} and {other} is {other.size}"


def better_skill(scene: Scene, creature: Creature) -> str:
    return max(("athletics", "acrobatics"), key=lambda skill: scene.rules.check(scene, creature, skill).modifier)


def ask_skill(scene: Scene, attempt: M, then: Stage[M]) -> None:
    target = scene[attempt.target]
    choices = {skill: skill.capitalize() for skill in ("athletics", "acrobatics")}
    if not scene.fight.is_secret(target):
        choices = {key: f"{name} ({scene.rules.check(scene, target, key).modifier:+})" for key, name in choices.items()}
    scene.ask(then, attempt, target.id, "skill", f"How does {target} resist?", choices, better_skill(scene, target))
