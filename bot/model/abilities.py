"""What a creature can do, as data. These types hold one another, so they share a file.

An Action is chosen by someone. A Feature is always there: a condition, a trait, a class feature or a spell's effect.
Both do their work through steps, which bot/rules/common/steps.py runs.
"""

from __future__ import annotations

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, field, json
from msgspec.structs import replace

from bot.model.terms import (
    FREE,
    Aim,
    Amount,
    Cost,
    Count,
    Damage,
    Defence,
    Few,
    Lasting,
    Modifier,
    Name,
    Names,
    Number,
    Power,
    Property,
    RunUp,
    Term,
    Text,
)

# In a trigger's steps and predicates, the user is whoever has the feature, and the target is the party named here.
Event = Literal[
    "rolls initiative",
    "short rest",
    "turn start",
    "turn end",
    "attacks",  # its attack is about to be rolled; the target
    "attacked",  # the same, for the one attacked; the attacker
    "would miss",  # its roll fell short, and can still be raised; the target
    "would be hit",  # the roll against it succeeded, and can still be turned; the attacker
    "hits",  # before damage is rolled; the target
    "is hit",  # the same, for the one hit; the attacker
    "has hit",  # after the damage and the attack's own riders; the target
    "was hit",  # the same, for the one hit; the attacker
    "has missed",  # the target
    "was missed",  # the attacker
    "contests",  # it has made an attack that a contest decides, such as a 5e grapple; the target
    "fails save",  # before the failure takes effect; whoever forced the save
    "fails check",  # the same, for a check against a DC
    "damaged",  # whoever dealt it, if known
    "healed",  # by a spell with a slot, for the facts' damage; itself
    "drops",  # it is at 0 hit points and about to fall; healing now keeps it up
    "dies",
    "fells",  # it brought another to 0 hit points; that other
    "wins grapple",  # in 3.5, a check to "hold", "damage" or "pin", which is the facts' name; the loser
    "casts",  # a spell is about to take effect
    "enters",  # for an aura's feature: it has moved into the area
    "ends",  # for a condition's feature: the condition has ended
]


class BaseStep(Term, frozen=True, kw_only=True, tag_field="step", tag=str.lower):
    # "source" is who caused the condition or the aura that this belongs to.
    who: Literal["target", "user", "source"] = "target"


class Strike(BaseStep, frozen=True):
    """An attack roll, with one of the user's attacks by name or with an attack of the step's own."""

    attack: str = ""
    own: Attack | None = None  # a "spell" attack adds the caster's attack bonus


class Save(BaseStep, frozen=True):
    """The damage is rolled once, then each target saves."""

    ability: str  # a save of the ruleset, such as "dex save" or "reflex". With "a|b" the target takes the better
    dc: Count = 0  # with no dc and no plus: the caster's, or in 1e the number on the target's sheet
    plus: Names = ()  # added to the DC
    damage: tuple[Damage, ...] = ()
    half: bool = False  # on a success; otherwise a success takes none
    failed: Steps = ()
    passed: Steps = ()
    modifiers: tuple[Modifier, ...] = ()  # to this save, such as disadvantage for plants
    against: Names = ()  # beyond what its damage and conditions imply, such as "disease" or "concentration"


class Hurt(BaseStep, frozen=True):
    damage: tuple[Damage, ...]


class Heal(BaseStep, frozen=True):
    amount: Amount
    temporary: bool = False


class Apply(BaseStep, frozen=True):
    """Gives a condition of the ruleset, or an effect under its own lower-case name, or one with the other added."""

    condition: Name
    effect: Feature | None = None
    lasts: Lasting | None = None  # with none: as long as what caused it, or until removed
    also: tuple[Apply, ...] = ()  # these end with it, as restrained does with grappled
    escape: Count = 0  # the DC to break free of it with /use escape
    escape_by: Names = ()  # the checks that can; by default the ruleset's. With no DC, it is the caster's
    held: bool = False  # it ends if the user lets go, cannot act or is out of reach, as a grapple does
    outlasts: bool = False  # it does not end with the concentration or condition that caused it


class End(BaseStep, frozen=True):
    """Ends these conditions. With none named, it ends the condition whose trigger or action this is."""

    conditions: Names = ()


class Push(BaseStep, frozen=True):
    feet: Number  # away from the user; negative pulls


class If(BaseStep, frozen=True):
    """Judged for each target."""

    when: Names
    then: Steps = ()
    otherwise: Steps = ()


class Each(BaseStep, frozen=True):
    """Runs steps on everyone in an area, which is centred on `who`."""

    aim: Aim
    do: Steps


class Share(BaseStep, frozen=True):
    """Blows, rays or darts. Each step is one, and they go to the targets in order; the last target takes the rest."""

    do: Steps
    times: Few = 1
    per_slot: Few = 0
    grows: bool = False  # as a cantrip does


class Use(BaseStep, frozen=True):
    """Another of the user's actions, which still spends its own pool."""

    action: Name


class Choose(BaseStep, frozen=True):
    """Asks the user. The first option is the default."""

    options: dict[Name, Steps]
    asks: bool = True  # if not, it takes the default unless the command names another


class Alter(BaseStep, frozen=True):
    """Changes the attack or save that set off the trigger."""

    # "roll" and "ac" add the amount. "damage" adds the damage. "soften" takes the amount off the damage.
    what: Literal[
        "advantage", "disadvantage", "roll", "reroll", "ac", "succeed", "fail", "critical", "damage", "halve", "soften"
    ]
    amount: Amount = Amount()
    damage: tuple[Damage, ...] = ()


class Remind(BaseStep, frozen=True):
    """A rule that Fracas does not run, shown at the moment when it applies."""

    text: Text


class Call(BaseStep, frozen=True):
    """A registered procedure, for the odd case such as swallowing or summoning."""

    procedure: Name
    given: dict[str, int | str] = field(default_factory=dict)
    do: Steps = ()  # for the procedure to run as it sees fit


Step = Strike | Save | Hurt | Heal | Apply | End | Push | If | Each | Share | Use | Choose | Alter | Remind | Call
Steps = Annotated[tuple[Step, ...], Meta(max_length=50)]


class Attack(Term, frozen=True):
    name: Name
    bonus: Number
    damage: Annotated[tuple[Damage, ...], Meta(max_length=8)]  # the weapon's own first; empty for a net or a web
    properties: tuple[Property, ...] = ()
    reach: Count = 5
    range: Count = 0  # feet without penalty (5e), or one increment (3.5, 1e); 0 if unknown
    long_range: Count = 0  # the farthest it carries; 0 if unknown
    threat: Count = 20
    multiplier: Annotated[int, Meta(ge=1, le=10)] = 2
    length: float | None = None  # feet, in 1e; None for a natural weapon, whose length goes by size
    on_hit: Steps = ()
    on_miss: Steps = ()
    when: Names = ()  # it can be made only then, as against a prone target
    cost: Cost | None = None  # only its pool counts, as for a web that recharges
    mastery: str = ""  # in the 2024 rules, where its wielder has mastered it, such as "graze"
    from_sheet: bool = False  # only its name was given, so its numbers follow the sheet
    damage_from_sheet: bool = False  # only its name and its bonus were given

    @property
    def melee(self) -> bool:
        return "ranged" not in self.properties


class Action(Term, frozen=True):
    name: Name
    steps: Steps = ()
    cost: Cost = Cost()
    aim: Aim = Aim()
    when: Names = ()  # it can be used only then
    concentration: Lasting | None = None  # how long at most
    magical: bool = False
    text: Text = ""  # what the steps leave out
    offered: tuple[Trigger, ...] = ()  # when a typed reaction spell is offered; these have no steps of their own


class Trigger(Term, frozen=True):
    on: Event
    do: Steps
    when: Names = ()
    cost: Cost = FREE
    asks: bool = False  # whether its holder is asked first; anything else is simply done
    # For an ally's or a foe's event within `range` feet. The target is then that ally or foe.
    # On a condition's effect, "source" is for the event of whoever caused the condition, at any range.
    watches: Literal["self", "ally", "foe", "source"] = "self"
    range: Count = 0

    @property
    def scales(self) -> bool:
        """Whether a higher slot does more."""
        return b"per_slot" in json.encode(self.do) or any(isinstance(step, Call) for step in self.do)


class Aura(Term, frozen=True):
    """Everyone in the area has the feature. It is around its holder, or where the action that made it was aimed."""

    aim: Aim
    feature: Feature


class Feature(Term, frozen=True, dict=True, gc=True):
    name: Name
    text: Text = ""  # what the other fields leave out. A condition's is its summary
    modifiers: tuple[Modifier, ...] = ()
    defences: tuple[Defence, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    actions: tuple[Action, ...] = ()
    traits: Names = ()  # marks that procedures look for, such as "evasion" or "helpless"
    implies: Names = ()  # conditions whose features it has as well
    aura: Aura | None = None
    run_up: RunUp | None = None  # makes "after run-up" true, and joins /charge
    power: Power | None = None  # of the spell that it comes from

    @cached_property
    def topics(self) -> frozenset[str]:
        """The selectors, events and traits that it bears on, so that a roll can pass over it at a glance."""
        selectors = (selector for modifier in self.modifiers for selector in modifier.to)
        return frozenset((*selectors, *(trigger.on for trigger in self.triggers), *self.traits))

    def powered(self, power: Power) -> Feature:
        return replace(self, power=power)


def save_ends(ability: str, dc: int = 0, on: Event = "turn end") -> Trigger:
    """The repeated save that ends a condition."""
    return Trigger(on, (Save(ability, dc, passed=(End(),), who="user"),))
