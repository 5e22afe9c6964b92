"""The full attack: who may make one, its later blows when they are typed one at a time, and the pounce."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.features import has_trait
from bot.engine.scene import Scene
from bot.engine.situation import Situation, predicate
from bot.engine.triggers import Run
from bot.model.abilities import Attack, Call
from bot.model.battlemap import FEET
from bot.model.creature import Creature
from bot.rules.common.moving import budget
from bot.rules.common.steps import procedure
from bot.rules.common.weapons import attack_named, routine_of
from bot.rules.third.content.feats import ON_THE_MOVE, POUNCE_FEET
from bot.rules.third.figures import attacks_a_round
from bot.rules.third.limits import is_limb


def one_action(scene: Scene, creature: Creature) -> str:
    """What limits it to a move or a standard action, if anything does."""
    return creature.has("staggered", "slowed", "disabled") or has_trait(scene, creature, "one action")


def why_one_attack(scene: Scene, attacker: Creature) -> str:
    """Why it lacks the whole turn that a full-round action takes, as a sentence; or an empty string."""
    if hindrance := one_action(scene, attacker):
        return f"{attacker} has one action a turn ({hindrance}), and cannot make a full attack."
    has_moved = budget.used(scene, scene.fight.steed(attacker), budget.SPENT) > FEET
    shoots_from_the_saddle = attacker.mount and attacker.routine and not any(a.melee for a in routine_of(attacker))
    if has_moved and scene.fight.is_acting(attacker):
        is_exempt = shoots_from_the_saddle or has_trait(scene, attacker, ON_THE_MOVE)
        return "" if is_exempt else f"{attacker} has used its move this turn, and can make only one attack."
    return ""


def why_no_full_attack(scene: Scene, attacker: Creature) -> str:
    names = {entry.attack for entry in attacker.routine}
    if attacker.has("grappling") and (len(names) > 1 or any(a.name in names and is_limb(a) for a in attacker.attacks)):
        return f"In a grapple {attacker} can attack with only one of its weapons. Name that one, or see /grapple."
    return why_one_attack(scene, attacker)


@predicate("can make a full attack")
def _can_make_a_full_attack(now: Situation) -> bool:
    """It has its whole turn for this."""
    return not why_no_full_attack(now.scene, now.user)


def attacks_allowed(scene: Scene, creature: Creature) -> int:
    most = max(len(creature.routine), attacks_a_round(creature)) + (1 if creature.has("hasted") else 0)
    return 1 if most > 1 and why_one_attack(scene, creature) else most


def give_up_move(scene: Scene, creature: Creature) -> None:
    """A five-foot step is still left. A rider's mount keeps its own move."""
    if scene.fight.is_acting(creature) and not has_trait(scene, creature, ON_THE_MOVE):
        budget.use(scene, creature, budget.FORGONE)


@procedure("take the whole turn")
def _take_the_whole_turn(scene: Scene, run: Run, _call: Call) -> None:
    """Takes its whole turn, but for a five-foot step."""
    give_up_move(scene, scene[run.actor])


def after_attack(scene: Scene, attacker: Creature) -> None:
    """One attack leaves the move, even if a full attack was meant, unless it has only one action."""
    attacker, made = scene[attacker.id], scene.since_its_turn(attacker, "attacks")
    if (made and one_action(scene, attacker)) or (made > 1 and attacks_allowed(scene, attacker) > 1):
        give_up_move(scene, attacker)


def pounce(scene: Scene, creature: Creature) -> list[Attack]:
    """Its full attack and its rakes, if it can pounce."""
    if not has_trait(scene, creature, "pounce") or creature.mount:
        return []
    rake = attack_named(creature, "rake")
    attacks = [attack for attack in routine_of(creature) if attack.melee]
    return [*(attacks or filter(None, [creature.weapon])), *([replace(rake, when=())] * 2 if rake else [])]


def one_at_a_time(scene: Scene, attacker: Creature, attacks: Sequence[Attack], ran: int) -> Sequence[Attack]:
    """Attacks that were typed singly, each with the bonus that its place in the full attack gives."""
    earlier = scene.since_its_turn(attacker, "attacks") if scene.fight.is_acting(attacker) else 0
    if earlier or len(attacks) > 1:
        return [_at_its_place(attacker, weapon, earlier + index) for index, weapon in enumerate(attacks)]
    blows = pounce(scene, attacker) if ran >= POUNCE_FEET else []
    return blows if blows and blows[0].name == attacks[0].name else ()


def _at_its_place(attacker: Creature, weapon: Attack, place: int) -> Attack:
    routine = attacker.routine
    if place < len(routine) and routine[place].attack == weapon.name:
        stated = routine[place].bonus
        return weapon if stated is None else replace(weapon, bonus=stated)
    has_one_weapon = len({entry.attack for entry in routine}) <= 1
    is_later = has_one_weapon and place < attacks_a_round(attacker) and not is_limb(weapon)
    return replace(weapon, bonus=weapon.bonus - 5 * place) if is_later else weapon
