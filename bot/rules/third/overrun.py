"""The overrun's four steps."""

from msgspec.structs import replace

from bot.engine.conditions import inflict
from bot.engine.features import incapacity
from bot.engine.placing import board_of, place
from bot.engine.pools import note_out_of_turn, spend
from bot.engine.scene import Scene
from bot.engine.stages import manoeuvre, stage
from bot.model.battlemap import square
from bot.rules.common.acting import opponents, require_action
from bot.rules.common.moving.budget import what_is_left
from bot.rules.common.moving.chances import Chance
from bot.rules.common.moving.passage import Through, overrunning, stopping, walk_on, walk_up
from bot.rules.common.moving.walk import after_walk
from bot.rules.third.conditions import changes_for
from bot.rules.third.opportunity import AT_AN_OVERRUN
from bot.rules.third.opposed import opposed_check, wins
from bot.rules.third.trample import ride_over, tramples


class Overrun(Through, frozen=True):
    crowded: bool = False
    is_unopposed: bool = False  # the defender could make no attack of opportunity


@manoeuvre("overrun", "3.5", has_odds=True)
def overrun(scene: Scene, attempt: Overrun) -> None:
    """A standard action in a move, once a round, against a foe at most one size larger. To overrun a rider is to
    overrun its mount.

    1. The defender may take an attack of opportunity, which stops you only by dropping you.

    2. It avoids or blocks. Avoiding lets you through, and costs you neither the action nor the round's attempt. The
    helpless count as avoiding.

    3. A block is your Strength against the better of its Strength and Dexterity, each with 4 a size step from Medium,
    and +4 for a stable defender. Win, and it falls prone as you go on. Lose, and it may counter: its Strength against
    the better of your two, with size and nothing else.

    4. If you lost you go back 5 ft and stop, and fall prone if countered or if that square is occupied.

    Improved Overrun forbids avoiding and adds 4 to your check. Mounted, the mount's Strength and size count, and the
    defender may strike either of you. Trample, when mounted, forbids avoiding and earns a hoof attack on a fallen foe.
    """
    attempt = overrunning(scene, attempt)
    mover, foe = opponents(scene, attempt, "overruns")
    require_action(scene, mover)
    steed = scene.fight.steed(mover)
    if mover.has("disabled"):
        scene.forbid(f"{mover} is disabled, and cannot both move and act.")
    if foe.sizes_above(steed) > 1:
        scene.forbid(
            f"An overrun needs a foe at most one size larger, but {foe} is {foe.size} and {steed} {steed.size}."
        )
    if scene.this_round(mover, "overrun"):
        scene.forbid(f"{mover} has made its one overrun attempt of this round.")
    entering = Chance(foe.id, AT_AN_OVERRUN.key)
    is_unopposed = AT_AN_OVERRUN.ready_weapon(scene, mover, entering, None) is None
    walk_up(scene, replace(attempt, is_unopposed=is_unopposed), _stand_or_not, [entering])
    note_out_of_turn(scene, mover)


@after_walk("3.5.overrun.stand")
def _stand_or_not(scene: Scene, attempt: Overrun) -> None:
    mover, foe = scene[attempt.actor], scene[attempt.target]
    feat = "Improved Overrun" if "improved overrun" in mover.traits else "Trample" if tramples(mover) else ""
    choices = {"avoid": "Avoid", "block": "Block"}
    if attempt.is_unopposed:
        scene.step(AT_AN_OVERRUN.title, f"{foe} is not able to make one.")
    scene.step("Step 2: avoid or block")
    if helpless := scene.rules.helplessness(foe):
        scene.say(f"{foe} is {helpless}, which counts as avoiding.")
        del choices["block"]
    elif feat:
        scene.say(f"{feat} leaves {foe} no room to avoid.")
        del choices["avoid"]
    prompt = f"Does {foe} step aside unharmed, or block and risk being knocked down?"
    scene.ask(_block, attempt, foe.id, "block", prompt, choices, "block")


@stage("3.5.overrun.block")
def _block(scene: Scene, attempt: Overrun) -> None:
    mover, foe = scene[attempt.actor], scene[attempt.target]
    if attempt.answer == "avoid":
        if not scene.rules.helplessness(foe):
            scene.say(f"{foe} steps aside.")
        walk_on(scene, attempt, then=_avoided)
        return
    scene.say(f"{foe} blocks.")
    spend(scene, mover, scene.rules.action_name)
    scene.record(mover, "overrun")
    steed = scene.fight.steed(mover)
    push, stand = attempt.aided(opposed_check(scene, steed, "str")), opposed_check(scene, foe, "str", "dex")
    push.add(4 if "improved overrun" in mover.traits else 0, "Improved Overrun")
    stand.add(4 if "stable" in foe.traits or "quadruped" in foe.traits else 0, "stability")
    push.modifiers += changes_for(scene, steed, "check")
    stand.modifiers += changes_for(scene, foe, "check")
    scene.step("Step 3: the block", "The higher total wins, and a tie goes to the higher modifier.")
    if wins(scene, push, stand):
        scene.say(f"{steed} wins. {inflict(scene, foe, 'prone')}")
        ride_over(scene, attempt)
        return
    scene.say(f"{foe} holds its ground.")
    could_fall = not (steed.has("prone") or steed.immune_to("prone") or incapacity(scene, foe))
    choices = {"counter": "Counter", "hold": "Hold"} if could_fall else {"hold": "Hold"}
    scene.ask(_counter, attempt, foe.id, "counter", f"Does {foe} try to knock {steed} down?", choices, "counter")


@after_walk("3.5.overrun.avoided")
def _avoided(scene: Scene, attempt: Overrun) -> None:
    mover, kept = scene[attempt.actor], "This costs it neither its action nor its one overrun of the round."
    scene.finish("Avoided", f"{mover} passes through{stopping(scene, attempt)}. {kept}", what_is_left(scene, mover))


@stage("3.5.overrun.counter")
def _counter(scene: Scene, attempt: Overrun) -> None:
    mover, foe = scene[attempt.actor], scene[attempt.target]
    steed, falls = scene.fight.steed(mover), ""
    if attempt.answer == "counter":
        scene.step("Step 3: the counter", f"{foe} pushes back. Only ability and size count.")
        if wins(scene, opposed_check(scene, foe, "str"), opposed_check(scene, steed, "str", "dex")):
            falls = "The counter throws it down."
        scene.say(f"{foe} wins." if falls else f"{steed} keeps its feet.")
    if _falls_on_someone(scene, attempt) or attempt.crowded:
        falls = falls or "It trips over whoever is in that square."
    scene.record(mover, "repulsed")
    scene.record(steed, "repulsed")
    where = scene.fight.where(scene[mover.id]) if attempt.squares else ""
    scene.finish(
        False,
        f"{mover} is driven back 5 ft, and stops{where}.",
        falls and f"{falls} {inflict(scene, steed, 'prone')}",
        f"Whether {mover} stays in the saddle is the GM's call." if falls and mover.mount else "",
    )


def _falls_on_someone(scene: Scene, attempt: Overrun) -> bool:
    """If the square before the foe is taken, puts the mover there all the same."""
    body, board = scene.fight.body(scene[attempt.actor]), board_of(scene)
    if body.at not in attempt.squares[: attempt.entry + 1]:
        return False
    at, width = square(attempt.squares[attempt.entry]), board.space(body)[1]
    if board.walls.within(at, width) or not board.occupants(at, width, body):
        return False
    place(scene, {body.id: at})
    return True
