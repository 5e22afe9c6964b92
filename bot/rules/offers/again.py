"""A creature's last attack or spell, on the same target."""

from bot.engine.scene import Scene
from bot.model.creature import Creature
from bot.rules.offers.listing import Offer, attacks_of
from bot.rules.offers.planning import Repertoire
from bot.rules.offers.plans import Plan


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
    return Repertoire(scene, actor).plan(offer, targets)
