"""A creature's last attack or spell, on the same target."""

from bot.engine.scene import Scene
from bot.model.creature import Creature
from bot.rules.offers.areas import aimed_at
from bot.rules.offers.listing import Offer, attacks_of
from bot.rules.offers.planning import Repertoire
from bot.rules.offers.plans import Plan
from bot.spelling import fold


def again(scene: Scene, actor: Creature) -> Plan | None:
    """None if there is nothing to repeat. A plan that is no longer legal has its `refusal`."""
    last, creatures = actor.last_act, scene.fight.creatures
    if last is None or last.manoeuvre not in scene.rules.manoeuvres:
        return None
    targets = [creatures[key] for key in last.targets if key in creatures and not creatures[key].hidden]
    if len(targets) < len(last.targets):
        return None
    same = (offer.reach for offer in attacks_of(scene, actor) if offer.typed == last.options)
    reach = next(same, actor.reach)
    option = "targets" if last.manoeuvre in ("attack", "cast", "use") else "target"
    offer = Offer("manoeuvre", "Again", last.manoeuvre, last.options, option, reach=reach)
    able, at = Repertoire(scene, actor), last.options.get("at")
    plan = able.plan(offer, targets)
    if at and not (targets or plan.refusal or _is_still_well_aimed(able, offer, str(at))):
        return plan._replace(refusal=f"Aimed at {at}, it would now catch a friend, or no foe.")
    return plan


def _is_still_well_aimed(able: Repertoire, repeat: Offer, at: str) -> bool:
    name = fold(str(repeat.typed.get("spell") or repeat.typed.get("ability")))
    offer = next((each for each in able.offers if fold(each.name).startswith(name)), None)
    if not (offer and offer.action and able.is_aimed(offer)):
        return False
    meant = {mark.id for mark in able.marks(offer)}
    aiming = aimed_at(able.board, offer.action.aim, able.actor, able.scene.fight.map.find(at), meant)
    return aiming is not None and not aiming.unwanted
