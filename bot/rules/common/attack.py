"""The plain attack."""

from msgspec.structs import replace

from bot.engine.features import has_trait
from bot.engine.placing import ground_under
from bot.engine.pools import spend_attack
from bot.engine.ruleset import Part
from bot.engine.scene import Scene
from bot.engine.stages import Attempt, Several, manoeuvre
from bot.errors import Refusal
from bot.model.abilities import Attack
from bot.model.creature import Creature
from bot.model.narration import listing
from bot.model.stats import MAX_ATTACKS
from bot.rules.common.acting import opponents, require_attack, require_range, require_reach
from bot.rules.common.hit_points import read_damage
from bot.rules.common.moving.running import earned_attack, with_run_up
from bot.rules.common.strike import Blow, blow_of
from bot.rules.common.volley import strike_all
from bot.rules.common.weapons import attack_named, can_use_on, choose_attack, routine_of, weapon_against
from bot.spelling import fold

ROUTINE_WORDS = ("multiattack", "multi-attack", "multi", "full attack", "routine")
_UNARMED_WORDS = ("unarmed strike", "unarmed", "punch", "kick")


class PlainAttack(Attempt, frozen=True):
    targets: Several = ()
    attack: str = ""
    thrown: bool = False
    extra: str = ""


@manoeuvre("attack", has_odds=True)
def attack(scene: Scene, attempt: PlainAttack) -> None:
    """One attack roll against the target's AC. A hit deals its damage after resistances, then does whatever else
    the attack does. extra adds damage to each hit, such as 2d6 fire.

    The default is the first melee attack that can be made, or that of a Pounce which a straight move has earned.
    A creature with a routine lists it among its attacks. Its blows go to the
    named targets in order, and the last takes the rest; blows left when they have all fallen are kept for another.
    On a map the target must be in reach or range with no wall between, and a weapon that can be thrown is thrown at a
    target out of reach.
    """
    targets = attempt.targets or (attempt.target,)
    actor = scene[attempt.actor]
    if len(targets) > MAX_ATTACKS:
        raise Refusal(f"One command makes {MAX_ATTACKS} attacks at most.")
    for key in targets:
        require_attack(scene, *opponents(scene, replace(attempt, target=key), "attacks"))
    if len(targets) > 1:
        scene.card.title = f"{actor} attacks {listing([str(scene[key]) for key in dict.fromkeys(targets)], most=3)}"
    is_routine = fold(attempt.attack) in ROUTINE_WORDS
    attacks = _routine(scene, actor) if is_routine else [_weapon(scene, attempt, scene[targets[0]])] * len(targets)
    blows = _blows(scene, attempt, targets, attacks)
    if attempt.extra:
        extra = tuple(Part(dice, kind, "extra") for dice, kind in read_damage(attempt.extra))
        blows = [replace(blow, extra=extra) for blow in blows]
    blows = with_run_up(scene, blows)
    if not is_routine and (made := scene.rules.instead_of(scene, actor, attacks, blows[0].facts.ran)):
        blows = [replace(blows[min(index, len(blows) - 1)], attack=each) for index, each in enumerate(made)]
    spend_attack(scene, actor, len(blows))
    scene.step(scene.rules.routine_name if is_routine else "Attack")
    strike_all(scene, blows, targets, closing=(), actions=_other_actions(actor, len(blows)) if is_routine else ())


def _other_actions(actor: Creature, blows: int) -> list[tuple[int, str]]:
    """The entries of its routine that are no attack, each with how many blows come before it."""
    others = [(at, entry.attack) for at, entry in enumerate(actor.routine) if not attack_named(actor, entry.attack)]
    return [(min(at - before, blows), name) for before, (at, name) in enumerate(others)]


def _weapon(scene: Scene, attempt: PlainAttack, target: Creature) -> Attack:
    actor, typed = scene[attempt.actor], attempt.attack
    if not typed and (usual := earned_attack(scene, actor, target) or weapon_against(scene, actor, target)):
        return usual
    key = fold(typed)
    if key not in _UNARMED_WORDS or any(fold(attack.name).startswith(key) for attack in actor.attacks):
        return choose_attack(scene, actor, typed)
    unarmed = attack_named(actor, _UNARMED_WORDS[0]) or scene.rules.unarmed_strike(actor)
    return unarmed or choose_attack(scene, actor, typed)


def _routine(scene: Scene, actor: Creature) -> list[Attack]:
    name = scene.rules.routine_name.lower()
    if cause := has_trait(scene, actor, "one attack"):
        scene.forbid(f"{actor} cannot make a {name}: {cause} allows it one attack.")
    scene.rules.before_routine(scene, actor)
    if routine := routine_of(actor):
        return routine
    raise Refusal(f"{actor} has no {name} it can make. Use /attack once for each attack.")


def _blows(scene: Scene, attempt: PlainAttack, targets: tuple[int, ...], attacks: list[Attack]) -> list[Blow]:
    """A routine is refused only if none of its blows can be made. The card says why any other is left out."""
    blows, refusals = [], []
    for index, weapon in enumerate(attacks):
        aimed = replace(attempt, target=targets[min(index, len(targets) - 1)])
        blow = replace(blow_of(aimed, weapon), thrown=_is_thrown(scene, aimed, weapon))
        try:
            _require_in_range(scene, blow)
        except Refusal as refusal:
            if blow.thrown or not weapon.melee or len({each.name for each in attacks}) == 1:
                raise
            refusals.append(refusal)
        blows.append(blow)
    if len(refusals) == len(blows):
        raise refusals[0]
    return blows


def _is_thrown(scene: Scene, attempt: PlainAttack, weapon: Attack) -> bool:
    actor, target = scene[attempt.actor], scene[attempt.target]
    throwable = "thrown" in weapon.properties
    if attempt.thrown and weapon.melee and not throwable:
        scene.forbid(f"{weapon.name} is not a weapon for throwing.")
    return attempt.thrown or (
        throwable and ground_under(scene, actor, target).out_of_reach(actor, target, weapon.reach)
    )


def _require_in_range(scene: Scene, blow: Blow) -> None:
    actor, target, weapon = scene[blow.actor], scene[blow.target], blow.attack
    scene.rules.before_striking(scene, actor, target, weapon)
    if weapon.melee and not blow.thrown:
        require_reach(scene, actor, target, weapon.reach)
    else:
        require_range(scene, actor, target, weapon)
    if not can_use_on(scene, actor, target, weapon):
        scene.forbid(f"{weapon.name} cannot be used on {target} as things stand. /encounter show says when it can.")
