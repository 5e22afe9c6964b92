"""What the panel says of a creature's turn, of each offer, and of each target."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from bot.engine import pools
from bot.engine.features import incapacity
from bot.engine.scene import Scene
from bot.engine.situation import NO_POWER, Situation
from bot.model.abilities import Action, Apply, Attack, Choose, Feature, Heal, Hurt, Save, Share, Strike
from bot.model.creature import Creature
from bot.model.narration import listing, plural
from bot.model.terms import Aim, Cost, Damage
from bot.rules.common.aiming import all_steps
from bot.rules.common.amounts import dice_of, parts_of
from bot.rules.common.moving import budget
from bot.rules.offers.areas import Aiming
from bot.rules.offers.listing import Offer
from bot.rules.offers.planning import Repertoire
from bot.rules.offers.plans import Plan
from bot.rules.third.content.in_a_grapple import ACTIONS as GRAPPLE_DEEDS
from bot.sheets.wording.terms import modifier_text
from bot.ui.text import plain, unwrapped

_LONGEST_GIST = 55  # so that the cost still fits in a menu entry
# What each manoeuvre, and each action that anyone can take, is for. One that is not here shows only its cost.
_GISTS = {
    "Aid another": "Give a friend +2 to attack",
    "Break a pin": "Free a friend who is pinned",
    "Bullrush": "Drive a foe back",
    "Charge": "Rush a foe and strike",
    "Climb": "Cling to a much larger foe",
    "Coup de grace": "Finish a helpless foe",
    "Damage": "Hurt your foe, nonlethally",
    "Dash": "Move further this turn",
    "Disarm": "Knock a weapon from a foe's hand",
    "Disengage": "Step away safely",
    "Dislodge": "Throw off a climber",
    "Dodge": "Be harder to hit until your next turn",
    "Enter area": "Walk into a spell's area",
    "Escape": "Break free",
    "Feint": "Catch a foe off its guard",
    "Fight defensively": "Trade attack bonus for AC",
    "Grapple": "Take hold of a foe",
    "Help": "Give a friend advantage",
    "Hide": "Try to go unseen",
    "Leave area": "Walk out of a spell's area",
    "Lethal damage": "Wound your foe",
    "Mount": "Get on a steed",
    "Move the grapple": "Drag your foe along",
    "Overbear": "Bear a foe to the ground",
    "Overrun": "Force your way through a foe",
    "Pin": "Hold your foe still",
    "Ready": "Set a weapon against a charge",
    "Ready (missile)": "Shoot at whoever charges",
    "Shove": "Push a foe aside",
    "Shove (away)": "Push a foe back",
    "Shove (prone)": "Knock a foe down",
    "Subdue": "Strike to knock out",
    "Sunder": "Break a foe's weapon",
    "Threaten": "Try to break a foe's nerve",
    "Total defense": "Only defend, for more AC",
    "Trip": "Knock a foe down",
    "Tumble": "Slip through a foe's space",
    "Use its weapon": "Turn your foe's weapon on it",
}


def joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def percent(share: Fraction | None) -> str:
    """Only certainty is shown as 0% or 100%."""
    if share is None:
        return ""
    return f"{int(share * 100) if share in (0, 1) else min(99, max(1, round(share * 100)))}%"


def what_is_left(scene: Scene, actor: Creature) -> list[str]:
    fight, rules = scene.fight, scene.rules
    state = joined(f"{fight.health_of(actor)}{fight.where(actor)}", *_conditions(actor))
    if hindrance := incapacity(scene, actor):
        return [state, f"It cannot act while {hindrance}."]
    parts = [rules.action_name] if pools.has_left(scene, actor, rules.action_name) else []
    if attacks := pools.attacks_left(scene, actor):
        parts.append(plural(attacks, "more attack"))
    if rules.has_advantage and pools.has_left(scene, actor, "bonus action"):
        parts.append("bonus action")
    if actor.at and (feet := budget.feet_left(scene, steed := fight.steed(actor))):
        parts.append(fight.number(steed, f"{feet} ft", "movement") if steed is not actor else f"{feet} ft")
    slots = Counter[int]()
    for pool in rules.slots(actor):
        slots[pool.slot] += pools.left(scene, actor, pool)
    by_level = ", ".join(f"{left} of level {level}" for level, left in sorted(slots.items()) if left)
    return [
        state,
        f"Left this turn: {listing(parts) or 'nothing'}.",
        f"Slots: {by_level or 'none left'}." if slots else "",
    ]


def _conditions(creature: Creature) -> list[str]:
    return [str(condition) for condition in creature.shown_conditions if condition.name != creature.health]


def describe(able: Repertoire, offer: Offer, takes: str = "") -> str:
    """Its figures and its cost, as plain text."""
    if offer.kind == "manoeuvre":
        return joined(
            _GISTS.get(offer.name) or _GISTS.get(offer.manoeuvre.capitalize(), ""), "" if takes == "attack" else takes
        )
    if offer.kind == "routine":
        return ", ".join(
            name if n == 1 else f"{name} x{n}" for name, n in Counter(a.name for a in offer.attacks).items()
        )
    cost = _cost(able, offer.cost, takes) if offer.cost else ""
    if offer.action:
        is_general = offer.kind == "basic" or any(offer.action is deed for deed in GRAPPLE_DEEDS)
        gist = _GISTS.get(offer.name, "") if is_general else _gist(able, offer, offer.action)
        return joined(gist, cost, _aim(offer.action.aim))
    attack = offer.attacks[0]
    damage = _damage(attack.damage, Situation(able.scene, able.actor, able.actor))
    return joined(f"{attack.bonus:+}", damage, f"{attack.range} ft" if attack.range else "", cost)


def explain(able: Repertoire, offer: Offer) -> str:
    """At more length: for a manoeuvre, the first sentence of its rule."""
    if offer.kind != "manoeuvre":
        return describe(able, offer)
    return re.split(r"(?<=\.)\s", unwrapped(able.scene.rules.manoeuvres[offer.manoeuvre].explanation))[0]


def _cost(able: Repertoire, cost: Cost, spends: str) -> str:
    """`spends` is what its rehearsal spent, which for a rogue's Dash is a bonus action."""
    scene, actor, pool = able.scene, able.actor, cost.pool
    words = {"nothing": "free", "action": scene.rules.action_name, "attack": "one attack"}
    takes = spends if spends == "bonus action" else words.get(cost.takes, cost.takes)
    slot = f"level {max(cost.slot, able.slot)} slot" if cost.slot else ""
    if pool is None:
        return joined(takes, slot)
    if pool.refills == "recharge":
        return joined(takes, slot, f"recharges on {pool.recharge}+")
    left = f"{pools.left(scene, actor, pool)} of {pools.size_of(scene, actor, pool)} left"
    return joined(takes, slot, f"costs {cost.amount}" if cost.amount > 1 else "", left)


def _gist(able: Repertoire, offer: Offer, action: Action) -> str:
    """What a spell or ability first deals or heals, at the slot chosen; or else what it gives or asks."""
    now = Situation(able.scene, able.actor, able.actor, power=replace(offer.power or NO_POWER, raised=offer.raised))
    each = " each" if any(isinstance(step, Share) for step in action.steps) else ""
    for step in all_steps(action.steps):
        match step:
            case Heal(temporary=False):
                return f"heals {dice_of(step.amount, now)}"
            case Save(damage=damage) | Hurt(damage=damage) | Strike(own=Attack(damage=damage)) if damage:
                return _damage(damage, now) + each
    for step in all_steps(action.steps):
        match step:
            case Apply() if step.condition in able.scene.rules.words.conditions and step.condition != "dead":
                return step.condition
            case Choose(asks=True):
                return listing([*step.options], "or", most=3)
    return _modifiers(action)


def _modifiers(action: Action) -> str:
    """Only where they are all that it does, as with Bless: a part could mislead."""
    match action.steps:
        case [Apply(effect=Feature() as effect)] | [Save(failed=[Apply(effect=Feature() as effect)])]:
            text = "; ".join(map(modifier_text, effect.modifiers))
            if effect == Feature(effect.name, modifiers=effect.modifiers) and len(text) <= _LONGEST_GIST:
                return text
    return ""


def _damage(damage: Sequence[Damage], now: Situation) -> str:
    return " plus ".join(f"{part.dice} {part.type}".strip() for part in parts_of(damage, now))


def _aim(aim: Aim) -> str:
    area = f"within {aim.size} ft" if aim.shape == "around" else f"{aim.size} ft {aim.shape}"
    return joined(area if aim.is_area else "", f"range {aim.range} ft" if aim.range else "")


def about_target(able: Repertoire, plan: Plan, share: Fraction | None) -> str:
    scene, target = able.scene, plan.targets[0]
    text = joined(
        percent(share),
        f"{scene.fight.health_of(target)}{scene.fight.where(target)}",
        *_conditions(target)[:3],
        f"walk to {plan.walk}" if plan.walk else "",
        "provokes" if plan.walk and able.moves.provokes(plan.walk) else "",
    )
    return plain(text, gm=scene.by_gm)


def who_is_caught(aiming: Aiming, most: int) -> str:
    wanted, others = (listing([c.name for c in group], most=most) for group in (aiming.wanted, aiming.unwanted))
    return f"{wanted}, but also {others}" if others else wanted
