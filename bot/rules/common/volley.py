"""Several blows in a row, shared among targets, and the end of a card that says how they went."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine import pools
from bot.engine.placing import ground_under
from bot.engine.scene import Scene
from bot.engine.situation import Facts, Situation, holds
from bot.engine.stages import Attempt, stage
from bot.engine.triggers import Run, run_steps
from bot.model.abilities import Attack, Use
from bot.model.creature import Creature
from bot.model.narration import listing, plural
from bot.model.terms import Names
from bot.rules.common.acting import cannot_go_on
from bot.rules.common.strike import Blow, strike


class Volley(Attempt, frozen=True, kw_only=True):
    blows: tuple[Blow, ...]  # those still to come
    targets: tuple[int, ...]  # in the order named
    standing: tuple[int, ...]  # those who were on their feet when it began
    struck: tuple[int, ...] = ()  # the target of each blow so far
    actions: tuple[tuple[int, str], ...] = ()  # of a routine, each with how many blows come before it
    closing: tuple[str, ...] | None = None  # the card's last lines, if it ends the card


def strike_all(
    scene: Scene,
    blows: Sequence[Blow],
    targets: Sequence[int] = (),
    *,
    closing: Sequence[str] | None = None,
    actions: Sequence[tuple[int, str]] = (),
) -> None:
    """The blows go to the targets in order, and the last takes the rest. They stop when every target has fallen.

    With `closing`, the card then ends as a success if any hit.
    """
    first, targets = blows[0], tuple(targets or [blows[0].target])
    state = Volley(
        actor=first.actor,
        force=first.force,
        blows=tuple(blows),
        targets=targets,
        standing=tuple(key for key in targets if not scene[key].down),
        actions=tuple(actions),
        closing=None if closing is None else tuple(closing),
    )
    scene.then(VOLLEY, state)


def next_target(scene: Scene, targets: Sequence[int], standing: Sequence[int], index: int) -> Creature | None:
    """Whom blow number `index` is for. One meant for a target that has fallen goes to the next name."""
    start = min(index, len(targets) - 1)
    for key in (*targets[start:], *reversed(targets[:start])):
        target = scene.fight.creatures.get(key)
        if target and not (target.down if key in standing else target.has("dead") and index):
            return target
    return None


def why_not(
    scene: Scene, attacker: Creature, target: Creature, attack: Attack, *, thrown: bool, tags: Names = ()
) -> str:
    """Why this blow of several cannot be made, as a sentence; or an empty string. `tags` tell of the blows before."""
    ground = ground_under(scene, attacker, target)
    if attack.melee and not thrown and ground.out_of_reach(attacker, target, attack.reach):
        return f"{target} is out of reach of {attack.name}."
    if attack.cost and (lack := pools.lack(scene, attacker, attack.cost)):
        return f"{attacker} {lack}."
    if not holds(attack.when, Situation(scene, attacker, target, Facts(attack=attack, tags=tags))):
        return f"{attack.name} cannot be used on {target} as things stand."
    return ""


@stage("attack.volley", lapses=False)
def _next_blow(scene: Scene, volley: Volley) -> None:
    attacker = scene[volley.actor]
    target = next_target(scene, volley.targets, volley.standing, len(volley.struck))
    is_stopped = volley.struck and cannot_go_on(scene, attacker) and not volley.force
    if volley.actions and volley.actions[0][0] <= len(volley.struck) and target and not is_stopped:
        use = Use(volley.actions[0][1])
        run_steps(
            scene,
            Run(actor=attacker.id, targets=tuple(dict.fromkeys(volley.targets)), steps=(use,), force=volley.force),
        )
        scene.then(VOLLEY, replace(volley, actions=volley.actions[1:]))
        return
    if not volley.blows or target is None or is_stopped:
        _end(scene, volley)
        return
    blow, rest = volley.blows[0], volley.blows[1:]
    if (
        not volley.force
        and (volley.struck or rest)
        and (why := why_not(scene, attacker, target, blow.attack, thrown=blow.thrown, tags=_so_far(volley, target)))
    ):
        scene.say(why)
    else:
        if len(volley.targets) > 1 and volley.struck[-1:] != (target.id,):
            scene.say(f"At {target}:")
        strike(scene, replace(blow, target=target.id, counts=volley.closing is not None))
    scene.then(VOLLEY, replace(volley, blows=rest, struck=(*volley.struck, target.id)))


VOLLEY = _next_blow


def _so_far(volley: Volley, target: Creature) -> Names:
    """What a blow can depend on, as a grick's beak does on its tentacles."""
    is_repeat = target.id in volley.struck
    has_missed = bool(volley.struck) and not (is_repeat and volley.hits)
    return tuple(tag for tag, is_so in (("same target", is_repeat), ("no hit yet", has_missed)) if is_so)


def _end(scene: Scene, volley: Volley) -> None:
    attacker, kept = scene[volley.actor], ""
    if volley.closing is None:
        return
    if volley.blows and not cannot_go_on(scene, attacker) and scene.since_its_turn(attacker, "attacks"):
        scene.record(attacker, "attacks", -len(volley.blows))
        kept = f"{attacker} has {listing([blow.attack.name for blow in volley.blows])} left for another target."
    scene.rules.after_attack(scene, attacker)
    # One blow needs no summary, if the target's health will stand under the card's last heading.
    has_hurt = any(not c.hidden for c in map(scene.fight.creatures.get, scene.card.hurt) if c)
    is_told = scene.card.is_played or (has_hurt and len(volley.struck) == 1)
    struck = filter(None, map(scene.fight.creatures.get, dict.fromkeys(volley.struck)))
    summary = "" if is_told else hit_or_miss(attacker, [*map(str, struck)], volley.hits)
    scene.finish(bool(volley.hits), summary, kept, *volley.closing)


def hit_or_miss(actor: Creature, targets: Sequence[str], hits: int) -> str:
    if not targets:
        return f"The target of {actor} has left the fight."
    times = {0: "", 1: "", 2: " twice"}.get(hits, f", {hits} times")
    if hits and len(targets) > 1:
        return f"{actor} lands {plural(hits, 'blow')}."
    return f"{actor} {'hits' if hits else 'misses'} {listing(targets)}{times}."
