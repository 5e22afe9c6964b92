"""One attack, from choosing the weapon to dealing the damage. Every rule that attacks comes through here."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.engine.checks import Check
from bot.engine.placing import ground_under
from bot.engine.ruleset import AttackRoll
from bot.engine.scene import Scene
from bot.engine.turns import note_out_of_turn, spend
from bot.errors import Refusal
from bot.model.abilities import Attack
from bot.model.creature import Creature
from bot.model.names import pick
from bot.model.narration import secret, strong
from bot.rules.common.acting import cannot_go_on
from bot.rules.common.harm import hurt


def choose_attack(scene: Scene, attacker: Creature, typed: str, *, melee: bool = False) -> Attack:
    if typed:
        by_name = {attack.name: attack for attack in attacker.attacks}
        attack = by_name[pick(typed, by_name, f"an attack of {attacker}")]
    else:
        kept = (a for a in attacker.attacks if not melee and not attacker.dropped(a))
        found = attacker.weapon or next(kept, None) or next((a for a in attacker.attacks if a.melee or not melee), None)
        if found is None:
            raise Refusal(
                f"{attacker} has no {'melee ' * melee}attack. The GM can give it one with /encounter edit, "
                "such as attacks:longsword +5 1d8+3 slashing."
            )
        attack = found
    if melee and not attack.melee:
        scene.forbid(f"This takes a melee attack, and {attack.name} is ranged.")
    if attacker.dropped(attack):
        scene.forbid(f"{attacker} has dropped its {attack.name}. Once it is picked up, /condition remove disarmed.")
    return attack


def attack_named(attacker: Creature, name: str) -> Attack | None:
    """The attack that an earlier stage chose, unless it has since been lost."""
    return next((attack for attack in attacker.attacks if attack.name == name), None)


def routine_of(attacker: Creature) -> list[Attack]:
    blows = ((attack_named(attacker, blow.attack), blow.bonus) for blow in attacker.routine)
    return [a if bonus is None else replace(a, bonus=bonus) for a, bonus in blows if a and not attacker.dropped(a)]


def spend_attack(scene: Scene, attacker: Creature, count: int = 1) -> None:
    """The first attack of a turn takes the action; a routine's worth of them share it."""
    made = scene.since_its_turn(attacker, "attacks")
    if 0 < made <= len(attacker.routine) - count:
        note_out_of_turn(scene, attacker)
    else:
        spend(scene, attacker, scene.rules.action_name)
    scene.record(attacker, "attacks", count)


def aim(
    scene: Scene,
    attacker: Creature,
    target: Creature,
    attack: Attack,
    *,
    thrown: bool = False,
    gap: int | None = None,
    at_charger: bool = False,
) -> AttackRoll:
    attacker, target = scene[attacker.id], scene[target.id]
    measured = ground_under(scene, attacker, target).gap(attacker, target)
    ranged = thrown or not attack.melee
    if measured is not None:
        # A mover still stands where it set out, but a blow at it lands as it passes within reach.
        gap = measured if ranged else min(measured, attack.reach)
    swing = AttackRoll(Check(attacker, attack.name, attack.bonus), target, attack, ranged, gap, at_charger=at_charger)
    scene.rules.aim(scene, swing)
    return swing


def strike(scene: Scene, swing: AttackRoll) -> bool:
    """Rolls to hit and deals the damage. Returns whether it hit."""
    attacker, target = swing.check.who, swing.target
    scene.record(attacker, "attack")
    if not scene.rules.hits(scene, swing):
        return False
    if not swing.attack.damage:
        scene.say(f"{swing.attack.name} deals no damage: the GM applies its effect.")
        return True
    harms = scene.rules.damage(scene, swing)
    weapon = harms[0]._replace(type=harms[0].type or "physical")
    taken = hurt(scene, target, [weapon, *harms[1:]], swing.attack.properties, critical=swing.critical)
    rolled = " + ".join(harm.dice for harm in harms)
    times = f" (counting ×{swing.multiplier} for {swing.multiplied_by})" if swing.multiplier > 1 else ""
    scene.say(f"{target} takes {strong(taken)}{scene.fight.number(attacker, f': {rolled}')}{times}")
    return True


def strike_all(scene: Scene, swings: Iterable[AttackRoll]) -> int:
    """A routine, until its target falls. Returns the number of hits."""
    hits = 0
    for swing in swings:
        if strike(scene, swing):
            hits += 1
            scene.decided("Success")
        if scene[swing.target.id].down and not swing.target.down:
            break
    return hits


def against(scene: Scene, target: Creature, ac: int, adjustments: Sequence[tuple[int, str]] = ()) -> str:
    """Words for the armour class that was attacked, with the causes that moved it."""
    terms = "".join(f" {amount:+} {cause}" for amount, cause in adjustments if amount)
    causes = ", ".join(cause for _, cause in adjustments)
    full = f" against AC {ac}{terms and f' ({target.ac}{terms})'}"
    return secret(full, causes and f" (AC changed by: {causes})") if scene.fight.is_secret(target) else full


def can_strike(scene: Scene, creature: Creature) -> bool:
    return not (cannot_go_on(scene, creature) or creature.has(*scene.rules.action_stoppers))
