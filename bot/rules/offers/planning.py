"""Whom an offer can be used on. Every answer comes from rehearsing the rule."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from bot.engine.scene import Scene
from bot.engine.situation import NO_POWER, Situation, holds
from bot.grid.geometry import Board
from bot.model.abilities import Action, Call, Heal
from bot.model.creature import Creature
from bot.rules.common.aiming import all_steps, is_harmful
from bot.rules.common.choices import LISTERS
from bot.rules.offers.areas import Aiming, best_aims
from bot.rules.offers.listing import Offer, has_the_floor, offers
from bot.rules.offers.moves import Moves
from bot.rules.offers.plans import Plan
from bot.rules.offers.rehearsal import rehearse

MOST_SAMPLED = 5
MOST_SORTED = 100  # of the likeliest targets, to look among for different sorts


class Repertoire:
    """One creature's choices as the fight now stands. Make another after anything changes.

    Hidden creatures are never among the targets, unless the creature is hidden too.
    """

    def __init__(self, scene: Scene, actor: Creature, slot: int = 0) -> None:
        """`slot` is the least level to cast spells at."""
        self.scene, self.actor, self.slot = scene, scene[actor.id], slot
        self._ways: dict[tuple[str, str], Plan | None] = {}

    @cached_property
    def offers(self) -> list[Offer]:
        """All that it can pay for. `sample` says which of them has anyone to be used on."""
        return offers(self.scene, self.actor, self.slot)

    def plan(self, offer: Offer, targets: Sequence[Creature] = (), at: str | None = None) -> Plan:
        """It walks up to the first target if it must. If it cannot be done, the plan's `refusal` says why."""
        targets = tuple(targets) if offer.option else ()
        plan = self._rehearsed(Plan(self.actor, offer, targets, at))
        if plan.refusal and targets and self.may_walk and (to := self.moves.within_reach_of(targets[0], offer.reach)):
            return self._rehearsed(plan._replace(walk=to))
        return plan

    def scene_for(self, plan: Plan) -> Scene:
        """As things will stand when it has walked."""
        return self.moves.after(plan.walk) if plan.walk else self.scene

    @property
    def may_walk(self) -> bool:
        return bool(self.actor.at) and has_the_floor(self.scene.fight, self.actor)

    @cached_property
    def moves(self) -> Moves:
        return Moves(self.scene, self.actor)

    def stage_for(self, plan: Plan) -> Scene:
        """Where it is rehearsed."""
        return self.scene_for(plan)

    def _rehearsed(self, plan: Plan) -> Plan:
        scene = self.stage_for(plan)
        manoeuvre = scene.rules.manoeuvres[plan.offer.manoeuvre]
        found = rehearse(scene, manoeuvre, plan.attempt(scene), in_full=_may_refuse_late(plan.offer))
        return plan._replace(takes=found.takes, refusal=found.refusal)

    def plans(self, offer: Offer, among: Sequence[Creature]) -> Iterator[Plan]:
        """One for each of these that it can be used on. Each costs a rehearsal, so give few or stop early."""
        return (plan for target in among if not (plan := self.plan(offer, [target])).refusal)

    def sample(self, offer: Offer) -> Plan | None:
        """Some way to use it, found by trying the nearest creature of each of a few sorts."""
        key = (offer.key, offer.choice)
        if key not in self._ways:
            self._ways[key] = self._find_a_way(offer)
        return self._ways[key]

    def _find_a_way(self, offer: Offer) -> Plan | None:
        if not offer.option:
            return None if (plan := self.plan(offer)).refusal else plan
        sorts: dict[object, Creature] = {}
        for each in (candidates := self.candidates(offer))[:MOST_SORTED]:
            sorts.setdefault((each.size, each.carrier, each.attacks[:1] and each.attacks[0].name), each)
        tried = [*{c.id: c for c in (*sorts.values(), *candidates[:3])}.values()][:MOST_SAMPLED]
        if offer.action and self.is_aimed(offer):
            farthest = offer.action.aim.range + offer.action.aim.size
            tried = [mark for mark in tried if mark.at and self.board.gap(self.actor, mark) <= farthest][:1]
            if tried and self.board.walls.between(*self.board.space(self.actor), self.board.space(tried[0])[0], 1):
                # A zone that is laid on that creature would be refused, but one beside it may still catch it.
                return next(self.plans(offer, tried), None) or next((plan for plan, _ in self.aims(offer, 1)), None)
        return next(self.plans(offer, tried), None)

    def candidates(self, offer: Offer) -> list[Creature]:
        """Whom it is meant for, likeliest first: those on their feet, and on a map the nearest."""
        if offer.call_to("revive"):
            return [c for c in self.scene.fight if c.has("dead") and c.side == self.actor.side and not c.hidden]
        for_foes, for_friends = _leaning(offer)
        found = [*(self._friends_for(offer) if for_friends else ()), *(self.foes if for_foes else ())]
        if offer.manoeuvre == "mount":
            return [creature for creature in found if _looks_rideable(creature, self.actor)]
        if offer.kind == "basic" and offer.action:
            when, others = offer.action.aim.when, (c for c in found if c.id != self.actor.id)
            return [c for c in others if not when or holds(when, Situation(self.scene, self.actor, c))]
        return found

    def is_for_friends(self, offer: Offer) -> bool:
        """Whether the likeliest of its candidates is a friend, without listing them all."""
        if offer.call_to("revive"):
            return bool(self.candidates(offer))
        return _leaning(offer)[1] and next(self._friends_affected(offer), None) is not None

    def _friends_affected(self, offer: Offer) -> Iterator[Creature]:
        """Only friends are sifted, since whether it affects a foe may be secret."""
        when, power = offer.action.aim.when if offer.action else (), offer.power or NO_POWER
        return (c for c in self.friends if not when or holds(when, Situation(self.scene, self.actor, c, power=power)))

    def _friends_for(self, offer: Offer) -> list[Creature]:
        """For healing, the worst hurt first."""
        if offer.action and _heals(offer.action):
            return sorted(self._friends_affected(offer), key=lambda friend: friend.hp / max(1, friend.max_hp))
        return [*self._friends_affected(offer)]

    def is_aimed(self, offer: Offer) -> bool:
        """Whether it is an area on the map, which takes one of `aims` in place of targets."""
        action = offer.action
        return bool(action and action.aim.is_area and self.actor.at and (offer.option or action.aim.range))

    def aims(self, offer: Offer, most: int = 5) -> list[tuple[Plan, Aiming]]:
        """The best places for an area, with whom each catches."""
        if offer.action is None:
            return []
        found = best_aims(self.board, offer.action.aim, self.actor, self.marks(offer))
        planned = ((self.plan(offer, at=aiming.at), aiming) for aiming in found[: 2 * most])
        return [*islice((pair for pair in planned if not pair[0].refusal), most)]

    def marks(self, offer: Offer) -> list[Creature]:
        """Whom an area on the map is meant to catch, nearest first."""
        for_foes, _ = _leaning(offer)
        return [c for c in (self.foes if for_foes else self.friends) if c.at and not (for_foes and c.down)]

    @cached_property
    def board(self) -> Board:
        return Board(self.scene.fight, diagonals_alternate=self.scene.rules.diagonals_alternate, shows_hidden=False)

    @cached_property
    def foes(self) -> list[Creature]:
        return [creature for creature in self.everyone if creature.side != self.actor.side]

    @cached_property
    def friends(self) -> list[Creature]:
        """With the creature itself."""
        return [creature for creature in self.everyone if creature.side == self.actor.side]

    @cached_property
    def everyone(self) -> list[Creature]:
        actor = self.actor

        def rank(creature: Creature) -> tuple[bool, int]:
            return creature.down, self.board.gap(actor, creature) if actor.at and creature.at else 0

        return sorted((c for c in self.scene.fight if (actor.hidden or not c.hidden) and not c.has("dead")), key=rank)


def _may_refuse_late(offer: Offer) -> bool:
    """A feature's own procedure makes its own checks. One that takes a choice would only ask for that."""
    steps = offer.action.steps if offer.action and offer.kind == "action" else ()
    return any(isinstance(step, Call) and step.procedure not in LISTERS for step in steps)


def _looks_rideable(steed: Creature, rider: Creature) -> bool:
    """/mount allows any friend, but a panel that offered to ride the cleric would only puzzle."""
    is_person = steed.type == "giant" or (steed.type in ("", "humanoid") and steed.size in ("small", "medium"))
    return steed.sizes_above(rider) > 0 and not is_person


def _leaning(offer: Offer) -> tuple[bool, bool]:
    """Whether it is for foes, and whether for friends."""
    action = offer.action
    if action is None:
        is_against = offer.option in ("target", "targets")
        return is_against, not is_against
    if action.aim.affects != "all":
        return action.aim.affects == "foes", action.aim.affects == "allies"
    if is_harmful(action):
        # A spell that takes a choice, as Polymorph does, can be a help as well.
        return True, any(isinstance(step, Call) and step.procedure in LISTERS for step in all_steps(action.steps))
    return not _heals(action), _heals(action) or not action.aim.is_area


def _heals(action: Action) -> bool:
    return any(isinstance(step, Heal) for step in all_steps(action.steps))
