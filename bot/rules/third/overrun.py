"""The overrun's four steps."""

from bot.engine.checks import Check, Rolled
from bot.engine.conditions import inflict
from bot.engine.creature import Creature
from bot.engine.moves import Opening, manoeuvre, stage
from bot.engine.narration import secret
from bot.engine.scene import Scene
from bot.engine.stats import ABILITIES, SIZES, Attack
from bot.engine.survey import ground_under
from bot.engine.turns import note_out_of_turn, spend
from bot.rules.common.acting import opponents, require_action
from bot.rules.common.passage import Through, get_through, stop_short, walk_up
from bot.rules.common.reactions import openings, run_the_gauntlet
from bot.rules.common.strike import aim, can_strike, strike
from bot.rules.third.conditions import roll_penalties, weakness
from bot.rules.third.opportunity import AT_AN_OVERRUN, OPPORTUNITY


class Overrun(Through, frozen=True):
    crowded: bool = False


@manoeuvre("overrun", "3.5", has_odds=True)
def overrun(scene: Scene, move: Overrun) -> None:
    """A standard action in a move, once a round, against a foe at most one size larger.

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
    mover, foe = opponents(scene, move, "overruns")
    require_action(scene, mover)
    steed = scene.fight.steed(mover)
    if mover.has("disabled"):
        scene.forbid(f"{mover} is disabled, and cannot both move and act.")
    if foe.sizes_above(steed) > 1:
        scene.forbid(f"An overrun needs a foe at most one size larger, and {foe} is {foe.size} to {steed.size}.")
    if scene.this_round(mover, "overrun"):
        scene.forbid(f"{mover} has made its one overrun attempt of this round.")
    move, passed = walk_up(scene, move)
    note_out_of_turn(scene, mover)
    entering = Opening(foe.id, AT_AN_OVERRUN.key, move.squares[-1] if move.squares else None)
    run_the_gauntlet(scene, move, [*openings(scene, move, OPPORTUNITY.key, (), passed), entering], then=_stand_or_not)


def _tramples(mover: Creature) -> bool:
    return bool(mover.mount) and "trample" in mover.traits


@stage("3.5.overrun.stand")
def _stand_or_not(scene: Scene, move: Overrun) -> None:
    mover, foe = scene[move.actor], scene[move.target]
    feat = "Improved Overrun" if "improved overrun" in mover.traits else "Trample" if _tramples(mover) else ""
    choices = {"avoid": "Avoid", "block": "Block"}
    scene.step("Step 2: avoid or block")
    if helpless := scene.rules.helplessness(foe):
        scene.say(f"{foe} is {helpless}, which counts as avoiding.")
        del choices["block"]
    elif feat:
        scene.say(f"{feat} leaves {foe} no room to avoid.")
        del choices["avoid"]
    prompt = f"Does {foe} step aside unharmed, or block and risk being knocked down?"
    scene.ask(_block, move, foe.id, "block", prompt, choices, "block")


@stage("3.5.overrun.block")
def _block(scene: Scene, move: Overrun) -> None:
    mover, foe = scene[move.actor], scene[move.target]
    if move.answer == "avoid":
        scene.say(f"{foe} lets it by.")
        scene.finish(
            "Avoided", f"{mover} passes through{get_through(scene, move)}, and keeps its action and its attempt."
        )
        return
    scene.say(f"{foe} blocks.")
    spend(scene, mover, scene.rules.action_name)
    scene.record(mover, "overrun")
    steed = scene.fight.steed(mover)
    push, stand = move.aided(_heft(scene, steed, "str")), _heft(scene, foe, "str", "dex")
    push.add(4 * ("improved overrun" in mover.traits), "Improved Overrun")
    stand.add(4 * ("stable" in foe.traits or "quadruped" in foe.traits), "stability")
    push.modifiers += roll_penalties(steed)
    stand.modifiers += roll_penalties(foe)
    scene.step("Step 3: the block")
    if _wins(scene, push, stand):
        scene.say(f"{steed} wins. {inflict(scene, foe, 'prone')}")
        _offer_hoof(scene, move)
        return
    scene.say(f"{foe} holds its ground.")
    could_fall = not (steed.has("prone") or steed.immune_to("prone") or scene.rules.incapacity(foe))
    choices = {"counter": "Counter", "hold": "Hold"} if could_fall else {"hold": "Hold"}
    scene.ask(_counter, move, foe.id, "counter", f"Does {foe} try to knock {steed} down?", choices, "counter")


def _heft(scene: Scene, creature: Creature, *abilities: str) -> Check:
    """The better of the abilities, with size. Which is better is one of a creature's secrets."""
    checks = [Check(creature, ABILITIES[a], creature.modifier(a), weakness(creature, a)) for a in abilities]
    check = max(checks, key=lambda check: check.modifier)
    if len(checks) > 1 and scene.fight.is_secret(creature):
        check.label = secret(check.label, "Strength or Dexterity")
    check.add(4 * (SIZES.index(creature.size) - SIZES.index("medium")), "size")
    return check


def _wins(scene: Scene, starter: Check, opponent: Check) -> bool:
    def judge(mine: Rolled, theirs: Rolled) -> bool | None:
        lead = (mine.total - theirs.total) or (starter.modifier - opponent.modifier)
        return lead > 0 if lead else None

    scene.say("The higher total wins; a tie goes to the higher modifier.")
    return scene.test(judge, starter, opponent)


@stage("3.5.overrun.counter")
def _counter(scene: Scene, move: Overrun) -> None:
    mover, foe = scene[move.actor], scene[move.target]
    steed, falls = scene.fight.steed(mover), ""
    if move.answer == "counter":
        scene.step("Step 3: the counter")
        falls = "The counter throws it down." * _wins(
            scene, _heft(scene, foe, "str"), _heft(scene, steed, "str", "dex")
        )
        scene.say(f"{foe} wins." if falls else f"{steed} keeps its feet.")
    is_crowded = move.crowded or ground_under(scene, mover, foe).is_taken(mover, move.squares[-1:])
    falls = falls or "That square is occupied." * is_crowded
    scene.record(mover, "repulsed")
    scene.finish(
        False,
        f"{mover} is driven back 5 ft, and stops{stop_short(scene, move, may_share=True)}.",
        falls and f"{falls} {inflict(scene, steed, 'prone')}",
        f"Whether {mover} stays in the saddle is the GM's call." * bool(falls and mover.mount),
    )


def _hoof(scene: Scene, move: Overrun) -> Attack | None:
    mover = scene[move.actor]
    steed = scene.fight.steed(mover)
    if not (_tramples(mover) and scene[move.target].has("prone") and can_strike(scene, steed)):
        return None
    return next((a for a in steed.attacks if a.melee and a.name.lower().startswith(("hoof", "hoov"))), None)


def _offer_hoof(scene: Scene, move: Overrun) -> None:
    mover, foe = scene[move.actor], scene[move.target]
    choices = {"hoof": "Hoof", "hold": "Hold"} if _hoof(scene, move) else {"hold": "Hold"}
    prompt = f"Does {scene.fight.steed(mover)} strike the fallen {foe} with a hoof?"
    scene.ask(_ride_on, move, mover.id, "hoof", prompt, choices, "hoof")


@stage("3.5.overrun.hoof")
def _ride_on(scene: Scene, move: Overrun) -> None:
    mover, foe = scene[move.actor], scene[move.target]
    if move.answer == "hoof" and (hoof := _hoof(scene, move)):
        scene.step("Trample")
        strike(scene, aim(scene, scene.fight.steed(mover), foe, hoof))
    over = f"knocks {foe} prone and" if scene[foe.id].has("prone") else f"barges past {foe} and"
    scene.finish(True, f"{mover} {over} moves on{get_through(scene, move)}.")
