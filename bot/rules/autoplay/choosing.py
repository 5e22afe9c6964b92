"""The next thing that a played creature does: what promises most harm to its foes and spares its friends."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple, TypeVar

from bot.engine import pools
from bot.engine.features import has_trait
from bot.engine.nearness import is_near, near
from bot.engine.scene import Scene
from bot.engine.situation import NO_POWER, Situation, holds
from bot.model.abilities import Attack, Strike, Use
from bot.model.battlemap import FEET, NEIGHBOURS, Square
from bot.model.creature import Creature
from bot.model.terms import Aim
from bot.rules.autoplay import worth
from bot.rules.common.aiming import all_steps
from bot.rules.common.conditions import FLEES, LASHES_OUT, WANDERS
from bot.rules.common.moving.planning import Planner
from bot.rules.common.moving.running import run_ups
from bot.rules.common.moving.zones import unmapped_zones
from bot.rules.common.weapons import attack_named, routine_of
from bot.rules.offers.listing import Offer, offers
from bot.rules.offers.planning import Repertoire
from bot.rules.offers.plans import Plan

MOST_CONSIDERED = 3  # foes, for each thing that it could do
MOST_REHEARSED = 12
LEAST_WORTH = 0.2
ANY_BLOW = 0.5  # even one with no damage of its own, such as a shadow's touch, or one that is seldom felt
WALKING, PROVOKING, SHOOTING_IN_MELEE, SHOOTING_UNMAPPED = 0.85, 0.5, 0.6, 0.9
CHARGING, CHARGING_WITH_A_RUN_UP = 1.3, 2.2
QUEUEING = (15, 40)  # feet from a foe that it cannot get at
_FEET_A_TARGET = {"cone": 10, "cube": 10, "sphere": 7, "around": 10, "line": 30}  # off a map

_CHARGE = Offer("manoeuvre", "Charge", "charge", {}, "target")
WALK = "walk"
T = TypeVar("T")


class Idea(NamedTuple):
    worth: float
    offer: Offer
    targets: tuple[Creature, ...] = ()
    at: str | None = None
    is_too_far: bool = False  # it is known to need a walk first

    @property
    def rank(self) -> tuple[bool, float]:
        """A boost that leaves the action free, such as a rage, comes before the blows that it helps."""
        action = self.offer.action
        is_quick = action is not None and action.cost.takes in ("nothing", "bonus action") and not self.offer.option
        return not (action and is_quick and any(map(worth.is_a_boost, action.steps))), -self.worth


class Mind:
    """One creature's judgement of the fight as it now stands. `done` holds the keys of what it has done this turn."""

    def __init__(self, scene: Scene, actor: Creature, done: Collection[str] = ()) -> None:
        self.scene, self.actor, self.done = scene, scene[actor.id], done
        self.able = Repertoire(scene, actor)

    @cached_property
    def offers(self) -> list[Offer]:
        return offers(self.scene, self.actor, with_manoeuvres=False)

    @cached_property
    def foes(self) -> list[Creature]:
        """Those still fighting, the best to go for first."""
        actor = self.actor
        foes = [c for c in self.able.foes if not (c.down or c.has("surrendered") or actor.has_from("charmed", c))]
        if actor.at:
            return [foe for foe in foes if foe.at] or foes
        return sorted(foes, key=lambda foe: (actor.id not in foe.melees, len(foe.melees), foe.hp))

    @cached_property
    def planner(self) -> Planner:
        return Planner(self.scene, self.actor)

    def choose(self) -> Plan | None:
        if self.actor.has("prone") and (plan := self._basic("Stand up")):
            return plan
        if self._must(WANDERS):
            return self._wandering()
        if self._must(LASHES_OUT):
            return self._lashing_out()
        if self.is_broken:
            is_cornered = self.actor.at and WALK not in self.done
            return self._basic("Escape") or self._flight() or (self.best() if is_cornered else None)
        if self.actor.has("restrained", "pinned") and (plan := self._basic("Escape")):
            return plan
        if self._is_in_a_foes_zone and (plan := self._basic("Leave area")):
            return plan
        if prey := self._prey:
            return self._wrestling(prey)
        return self.best() or self._escape() or self._advance()

    @property
    def _has_action(self) -> bool:
        return pools.has_left(self.scene, self.actor, self.scene.rules.action_name)

    @property
    def _is_in_a_foes_zone(self) -> bool:
        """Off a map, where nothing else would take it out."""
        actor, zones = self.actor, unmapped_zones(self.scene)
        return any(holder.side != actor.side and actor.id in zone.within for holder, zone, _ in zones)

    def _escape(self) -> Plan | None:
        return self._basic("Escape") if self._has_action or not self.actor.has("grappling") else None

    @property
    def _prey(self) -> list[Creature]:
        """Those that it has taken hold of in a 3.5 grapple, where only the holder's condition has an effect."""
        held = (c.source for c in self.actor.conditions if c.name == "grappling" and c.effect)
        return [self.scene[key] for key in held if key in self.scene.fight.creatures]

    def _wrestling(self, prey: list[Creature]) -> Plan | None:
        """A grapple check does more than an attack at -4, and sets off constriction."""
        if self._has_action and (plan := self._basic("Swallow whole")):
            return plan
        if all(each.down for each in prey):
            return self._basic("Let go")
        return (self._basic("Damage") if self._has_action else None) or self.best()

    @property
    def is_broken(self) -> bool:
        """In 5e the frightened fight on, and the rule of movement keeps them from coming closer."""
        is_scared_off = self.actor.has("frightened") and self.scene.rules.words.key in ("3.5", "1e")
        return bool(
            is_scared_off or self.actor.has("turned", "fleeing", "withdrawing", "panicked") or self._must(FLEES)
        )

    def _must(self, trait: str) -> bool:
        return bool(self.actor.conditions and has_trait(self.scene, self.actor, trait))

    def _at_random(self, options: Sequence[T]) -> T:
        return options[self.scene.dice.throw(len(options)) - 1 if len(options) > 1 else 0]

    def _wandering(self) -> Plan | None:
        if not self.actor.at or WALK in self.done:
            return None
        (dx, dy), start = self._at_random(NEIGHBOURS), self.planner.footing.start

        def progress(at: Square) -> int:
            east, south = at.x - start.x, at.y - start.y
            return east * dx + south * dy - abs(east * dy - south * dx)

        to = max(self.planner.reachable(), key=progress)
        return self._move(str(to)) if progress(to) > 0 else None

    def _lashing_out(self) -> Plan | None:
        """One melee attack, on friend or foe."""
        blow = next((offer for offer in self.offers if offer.kind == "attack" and offer.attacks[0].melee), None)
        if blow is None or not self._has_action:
            return None
        in_reach = [c for c in near(self.scene, self.actor, blow.attacks[0].reach) if not c.hidden]
        plans = [*self.able.plans(blow, in_reach)]
        return self._at_random(plans) if plans else None

    @cached_property
    def _picks_its_way(self) -> bool:
        """A player steers the mount that they ride."""
        return bool(self.actor.at) and not any(c.player and c.mount == self.actor.id for c in self.scene.fight)

    def best(self) -> Plan | None:
        """If the best thing needs a walk, this is the walk; the creature chooses again from there."""
        ideas = (idea for offer in self._worth_weighing() for idea in self._ideas(offer) if idea.worth >= LEAST_WORTH)
        best: tuple[float, Plan] | None = None
        for idea in sorted(ideas, key=lambda idea: idea.rank)[:MOST_REHEARSED]:
            if best and idea.worth <= best[0]:
                break
            plan = None if idea.is_too_far else self.able.plan(idea.offer, idea.targets, idea.at)
            if plan and plan.refusal:
                continue
            if plan and not plan.walk:
                return plan
            if best is None and (walk := self._walk_for(idea)):
                provokes = self.able.moves.provokes(str(walk.offer.typed["to"]))
                best = idea.worth * (PROVOKING if provokes else WALKING), walk
        return best[1] if best else None

    def _worth_weighing(self) -> Iterator[Offer]:
        scene, actor = self.scene, self.actor
        is_own_turn = scene.fight.is_acting(actor)
        has_action = is_own_turn and pools.has_left(scene, actor, scene.rules.action_name)
        left = self._blows_left()
        for offer in self.offers:
            takes = offer.cost.takes if offer.cost and offer.action else "action"
            if offer.kind == "basic" or (offer.action and offer.action.concentration and actor.has("concentrating")):
                continue
            if offer.kind == "attack" and left and not has_action:
                yield from [offer] if offer.attacks[0].name == left[0].name else []
            elif offer.key not in self.done and (has_action or takes not in ("action", "attack")):
                yield offer
        is_foe_mapped = any(foe.at for foe in self.foes[:1])
        if has_action and is_foe_mapped and self._picks_its_way and actor.weapon and _CHARGE.key not in self.done:
            yield _CHARGE

    def _blows_left(self) -> list[Attack]:
        """Of a routine that it has begun. A thrown rock does not begin a routine of clubs."""
        routine = routine_of(self.actor)
        names = {blow.name for blow in routine}
        made = (offer.attacks[0].name for offer in self.offers if offer.kind == "attack" and offer.key in self.done)
        if not (pools.attacks_left(self.scene, self.actor) and names.issuperset(made)):
            return []
        return routine[self.scene.since_its_turn(self.actor, "attacks") :]

    def _ideas(self, offer: Offer) -> Iterator[Idea]:
        action = offer.action
        if action and action.aim.is_area:
            yield from self._area_ideas(offer, action.aim)
        elif action and not offer.option:
            inside = [foe for foe in self.foes[:MOST_CONSIDERED] if is_near(self.scene, self.actor, foe, 3 * FEET)]
            zones = sum(worth.of_zone(action.steps, self._at(foe, offer)) for foe in inside)
            yield Idea(self._worth(offer, self.actor) + zones, offer)
        else:
            for target in self._neediest if self.able.is_for_friends(offer) else self.foes[:MOST_CONSIDERED]:
                yield Idea(self._worth(offer, target), offer, (target,))

    @cached_property
    def _neediest(self) -> list[Creature]:
        """The worst hurt of its side, and itself."""
        hurt = sorted((c for c in self.able.friends if c.hp < c.max_hp), key=lambda c: c.hp / c.max_hp)
        return [*hurt[:1], self.actor]

    def _area_ideas(self, offer: Offer, aim: Aim) -> Iterator[Idea]:
        if not self.actor.at:
            caught = [foe for foe in self.foes if aim.size > 2 * FEET or self.actor.id in foe.melees]
            caught = caught[: aim.count or max(1, round(aim.size / _FEET_A_TARGET[aim.shape]))]
            yield Idea(sum(self._worth(offer, foe) for foe in caught), offer, tuple(caught))
            return
        if self.foes and self.able.board.gap(self.actor, self.foes[0]) <= aim.range + aim.size:
            for plan, aiming in self.able.aims(offer, most=2):
                harm = sum(self._worth(offer, each) for each in aiming.wanted[:MOST_REHEARSED])
                spared = sum(min(0, self._worth(offer, each)) for each in aiming.unwanted[:MOST_REHEARSED])
                yield Idea(harm + 2 * spared, offer, at=plan.at)
        if self.foes and not aim.range and WALK not in self.done:  # from closer, it would catch one at the least
            yield Idea(self._worth(offer, self.foes[0]) * WALKING, offer, is_too_far=True)

    def _at(self, target: Creature, offer: Offer) -> Situation:
        return Situation(self.scene, self.actor, target, power=getattr(offer, "power", None) or NO_POWER)

    def _worth(self, offer: Offer, target: Creature) -> float:
        now, action = self._at(target, offer), offer.action
        if action:
            is_affected = holds(action.aim.when, now)
            found = worth.of_steps(action.steps, now) + worth.of_zone(action.steps, now) if is_affected else 0
        elif offer is _CHARGE and (weapon := self.actor.weapon):
            found = worth.of_attack(weapon, now) * (
                CHARGING_WITH_A_RUN_UP if run_ups(self.scene, self.actor) else CHARGING
            )
        else:
            found = sum(max(ANY_BLOW, worth.of_attack(attack, now)) for attack in offer.attacks)
            if offer.kind == "routine":
                others = (e.attack for e in self.actor.routine if not attack_named(self.actor, e.attack))
                found += worth.of_steps(tuple(map(Use, others)), now)
        found *= self._shooting if self._is_a_shot(offer) else 1
        # Damage beyond a foe's last hit point does little, and among equals the nearer or weaker foe comes first.
        return found if found <= max(1, target.hp) or target.side == self.actor.side else target.hp + found / 100

    def _is_a_shot(self, offer: Offer) -> bool:
        steps = all_steps(offer.action.steps if offer.action else ())
        struck = (attack_named(self.actor, step.attack) for step in steps if isinstance(step, Strike))
        return any(attack and not attack.melee for attack in (*offer.attacks[:1], *struck))

    @cached_property
    def _shooting(self) -> float:
        if self.foes and is_near(self.scene, self.actor, self.foes[0], FEET):
            return SHOOTING_IN_MELEE
        return 1 if self.actor.at else SHOOTING_UNMAPPED

    def _walk_for(self, idea: Idea) -> Plan | None:
        target = idea.targets[0] if idea.targets else self.foes[0] if self.foes else None
        if not (self._picks_its_way and target and target.at) or idea.offer is _CHARGE or not self._may_walk:
            return None
        action = idea.offer.action
        feet = max(FEET, action.aim.size // 2) if action and action.aim.is_area else idea.offer.reach
        if self.able.board.gap(self.actor, target) > self.planner.most + feet + FEET:  # it could not arrive
            return None
        way = self.planner.approach(target, feet)
        return self._move(str(way.to)) if way and way.arrives else None

    @property
    def _may_walk(self) -> bool:
        return self.scene.fight.is_acting(self.actor) and [*self.done].count(WALK) < 2 and self.planner.most > 0

    def _advance(self) -> Plan | None:
        """Toward the nearest foe that there is a way to, with a dash if its action is still unspent."""
        scene, actor = self.scene, self.actor
        if not self._picks_its_way or WALK in self.done or not actor.attacks:
            return None
        dash = pools.has_left(scene, actor, scene.rules.action_name)
        if not (dash or self._prefers_melee):
            return None
        planner = Planner(scene, actor, dash=dash) if dash else self.planner
        ways = (planner.approach(foe, actor.reach) for foe in self.foes[:MOST_CONSIDERED] if foe.at)
        # Where friends take up all the room, it closes up behind them.
        behind = (planner.approach(foe, feet) for foe in self.foes[:1] if foe.at for feet in QUEUEING)
        way = next(filter(None, chain(ways, behind)), None)
        return self._move(str(way.to), dash=dash) if way else None

    @property
    def _prefers_melee(self) -> bool:
        """An archer or a caster stays where it can do harm from."""
        actor = self.actor
        now = Situation(self.scene, actor, self.foes[0] if self.foes else actor)
        best = max(actor.attacks, key=lambda attack: (worth.of_attack(attack, now), not attack.melee))
        return best.melee and not any(key.startswith("spell") for key in self.done)

    def _flight(self) -> Plan | None:
        if not self.actor.at or WALK in self.done:
            return None
        is_careful = bool(self.actor.has("withdrawing"))
        has_action = pools.has_left(self.scene, self.actor, self.scene.rules.action_name)
        dash = has_action and not is_careful
        to = Planner(self.scene, self.actor, dash=dash).retreat()
        return self._move(str(to), dash=dash, disengage=is_careful and has_action)

    def _move(self, to: str, **how: bool) -> Plan | None:
        plan = self.able.plan(Offer("basic", WALK, "move", {"to": to, **how}))
        return None if plan.refusal else plan

    def _basic(self, name: str) -> Plan | None:
        found = (offer for offer in self.offers if offer.name == name and offer.key not in self.done)
        return next((plan for offer in found if not (plan := self.able.plan(offer)).refusal), None)
