"""The small records that attacks, features and actions are built from.

Two kinds of name stand for a registered function, written as `name` or `name:argument`. `when` holds predicates, which
must all be true. `plus` holds quantities, which are added up. See bot/rules/common/predicates.py and quantities.py.
"""

import re
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from bot.spelling import MAX_NAME

MAX_NUMBER = 1_000_000
MAX_TEXT = 6000

Number = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Count = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
Few = Annotated[int, Meta(ge=0, le=100)]
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
Names = tuple[str, ...]
Edge = Literal["advantage", "disadvantage"]

Property = Literal[
    "ranged",  # cannot be used in melee
    "thrown",  # can be thrown; a melee weapon too, unless also ranged
    "two-handed",
    "natural",
    "finesse",
    "light",
    "heavy",
    "spell",  # a spell attack, not a weapon
    "spear",  # the spear and lance family, which a reckless charge doubles
    "lance",
    "set",  # can be set against a charge
    "crossbow",
    "touch",
    "magical",
    "silvered",
    "adamantine",
    "cold iron",
    "good",
    "evil",
    "lawful",
    "chaotic",
    "epic",
    "nonlethal",
]
PROPERTIES: tuple[Property, ...] = get_args(Property)

PHYSICAL = ("bludgeoning", "piercing", "slashing")
DAMAGE_TYPES = (
    *PHYSICAL,
    *("acid", "cold", "electricity", "fire", "force", "lightning", "necrotic"),
    *("poison", "psychic", "radiant", "sonic", "thunder"),
)


class Term(Struct, frozen=True, omit_defaults=True, gc=False):
    """Immutable, and stored without the fields that are at their default. It can be in no cycle to collect."""


class Scaled(Term, frozen=True, kw_only=True):
    plus: Names = ()
    per_slot: str = ""  # dice or a number, added for each slot level above the spell's own
    every: Annotated[int, Meta(ge=1)] = 1  # how many slot levels one `per_slot` takes
    grows: bool = False  # a cantrip: the dice are rolled 2, 3 and 4 times from levels 5, 11 and 17


class Amount(Scaled, frozen=True):
    dice: str = "0"  # as bot.dice.checked spells it; may be a plain number


class Damage(Scaled, frozen=True):
    dice: str
    type: str = ""  # one of DAMAGE_TYPES. If empty on extra damage, it is the weapon's type
    when: Names = ()  # this part is rolled only then, as with a swarm's weaker bite


class Defence(Term, frozen=True):
    kind: Literal["resist", "immune", "vulnerable"]
    against: str  # a damage type, "physical" (any weapon), "all", a condition, or "critical hits"
    amount: Count = 0  # points taken off, as in 3.5; 0 means half
    unless: Names = ()  # any one gets past: a Property, a damage type, or several joined by " and "


class Modifier(Term, frozen=True):
    """A change to a roll or a figure of whoever has the feature.

    `to` selects rolls: "attack", "save", "check", "dex save", "str check", a skill, "initiative", "death save".
    It selects figures: "ac", "speed", "damage" (of a hit), "threat" (added to the lowest critical face), "healing"
    (that it gives), "spell damage" (once a spell).
    "attacked" selects others' attack rolls against the holder. "damage die" takes the place of a weapon's die, and
    "damage taken" is dice added to damage of its `type`, once a turn. bot/engine/barriers.py has those of an area.
    """

    to: Names
    amount: Number = 0
    dice: str = ""  # such as "1d4" or "-1d4"
    plus: Names = ()
    edge: Edge | None = None
    times: float = 1  # for speed
    is_floor: bool = False  # the amount is the least that the figure can be, as with Mage Armor
    fails: bool = False  # with no roll
    once: bool = False  # the condition that gives it ends when it has counted in a roll
    type: str = ""  # of added damage
    group: str = ""  # of modifiers in one group, only the largest counts
    label: str = ""  # on the card, in place of the feature's name
    when: Names = ()


class Pool(Term, frozen=True):
    """Uses that run out: a breath, spell slots, ki or legendary actions. Pools of one name are the same pool."""

    name: Name
    size: Count = 1
    # "own turn" refills as its holder's turn starts, and "any turn" as anyone's does.
    refills: Literal["any turn", "own turn", "recharge", "short rest", "long rest", "never"] = "long rest"
    recharge: Few = 0  # the least face of a d6 that refills it
    plus: Names = ()  # added to the size, which is then at least 1
    slot: Few = 0  # the level, if these are spell slots
    is_exact: bool = False  # such a slot serves only for a spell of its own level


Takes = Literal["action", "attack", "bonus action", "reaction", "legendary action", "nothing"]


class Cost(Term, frozen=True):
    takes: Takes = "action"
    pool: Pool | None = None
    amount: Count = 1  # from the pool
    slot: Few = 0  # also a spell slot of at least this level


FREE = Cost("nothing")


class Aim(Term, frozen=True):
    """Whom an action is for. "around" is everyone within `size` feet of the user, measured as reach is."""

    shape: Literal["self", "creature", "around", "sphere", "cone", "line", "cube"] = "creature"
    range: Count = 0  # to the target or to the area's centre. At 0 an area starts at the user, and a target is touched
    size: Count = 0  # a radius, a length or a side, in feet
    width: Count = 5  # of a line
    spreads: bool = False  # round corners
    count: Count = 0  # the most targets. 0 is one creature, or all in an area
    per_slot: Few = 0  # more targets for each slot level above the spell's own
    affects: Literal["all", "foes", "allies"] = "all"  # whom an area picks, and whom the panel offers
    when: Names = ()  # a target that fails these is unaffected

    @property
    def is_area(self) -> bool:
        return self.shape not in ("self", "creature")


SELF = Aim("self")


class Lasting(Term, frozen=True):
    """`rounds` from now; or until the next start or end of someone's turn; or until this turn ends."""

    rounds: Count = 0
    dice: str = ""  # rolled, and added to the rounds
    until: Literal["start", "end", "this turn"] | None = None
    whose: Literal["user", "target"] = "target"


class Power(Term, frozen=True):
    """The caster's figures, which a spell keeps for as long as it lasts."""

    dc: Count = 0
    attack: Number = 0
    modifier: Number = 0
    slot: Few = 0  # the level that it was cast at
    raised: Few = 0  # how far that is above its own
    level: Count = 0  # the caster's
    spell: bool = False
    magical: bool = False
    subtle: bool = False  # cast with no word or gesture, so that it cannot be countered
    has_hurt: bool = False  # an earlier ray or dart has had the "spell damage" bonus


class RunUp(Term, frozen=True):
    """What a monster's Charge or Pounce asks for: so many feet straight at the target, then one of these attacks."""

    feet: Count
    attacks: Names = ()  # any melee attack, if empty


def enchantment(item: str) -> int:
    """The plus in a name such as "+1 dagger", or 0."""
    return int(plus[1]) if (plus := re.search(r"\+(\d)(?!\d)", item)) else 0
