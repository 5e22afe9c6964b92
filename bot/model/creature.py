"""A creature in a fight: its sheet and all that has happened to it."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from bot.model.abilities import Attack, Feature
from bot.model.battlemap import FEET
from bot.model.narration import secret, strong
from bot.model.stats import Stats
from bot.model.terms import Count, Name, Number

PARTY, FOES = "party", "foes"
DOWN = ("dead", "dying", "unconscious", "disabled")
INSIDE = ("swallowed", "engulfed")  # it goes where their source goes, and nobody else can reach it
CARRIED = (*INSIDE, "clinging")  # by their source. A creature has one carrier at most, its mount included
OBEYS = "obeys"  # the trait of an effect whose source commands its holder
MAX_CONDITIONS = 25
UNSEEN = "Someone unseen"


class Ending(Struct, frozen=True):
    """The start or end of `whose` turn, once that turn has begun `starts` more times; or the end of the round."""

    edge: Literal["start", "end", "round", "card"]
    whose: int = 0
    starts: Count = 0


class Link(Struct, frozen=True, array_like=True):
    """Names one condition of one creature."""

    holder: int
    id: int


class Condition(Struct, frozen=True, omit_defaults=True):
    name: Name
    item: str = ""  # what was dropped or readied
    source: int = 0  # the creature feared, charmed by or clung to
    level: Count = 0
    ends: Ending | None = None
    id: Count = 0  # among its holder's conditions; 0 unless something refers to it
    parent: Link | None = None  # it ends when that one does
    effect: Feature | None = None  # beyond what the ruleset says of its name
    escape: Count = 0  # the DC to break free
    escape_by: tuple[str, ...] = ()
    at: str | None = None  # where its aura lies, if not around its holder
    within: tuple[int, ...] = ()  # who was named as inside its aura, off a map

    @property
    def key(self) -> tuple[object, ...]:
        """A condition is held once for each source. Each timed level of exhaustion is held apart."""
        timing = (self.ends.edge, self.id) if self.level and self.ends else None
        return self.name, self.item, self.source, self.parent, timing

    @property
    def is_laid(self) -> bool:
        """Its aura was laid on the ground, and does not move with its holder."""
        return bool(self.at or self.within)

    @property
    def bare(self) -> "Condition":
        """Enough to find it again."""
        return replace(self, effect=None)

    def __str__(self) -> str:
        detail = self.item or self.level
        return f"{self.name} ({detail})" if detail else self.name


class Usage(Struct, frozen=True, array_like=True):
    """When something was last done, and how much of it since the creature's turn last began."""

    round: int
    tick: int
    amount: int


class LastAct(Struct, frozen=True, array_like=True):
    """What the Again button repeats."""

    manoeuvre: str
    options: dict[str, str | int]  # those that say which attack or spell it was, and where it was aimed
    targets: tuple[int, ...]


class OwnForm(Struct, frozen=True):
    """What a creature in another shape goes back to."""

    stats: Stats
    hp: Number


class Creature(Stats, frozen=True, kw_only=True, omit_defaults=True):
    id: Count
    hp: Number
    temporary_hp: Count = 0
    nonlethal: Count = 0  # damage that costs no hit points, in 3.5
    player: int | None = None
    side: Name = FOES
    hidden: bool = False
    initiative: Number | None = None
    conditions: tuple[Condition, ...] = ()
    usage: dict[str, Usage] = field(default_factory=dict)
    spent: dict[str, Count] = field(default_factory=dict)  # by pool, until a rest or a recharge
    turn_began: int = 0  # the clock's tick; 0 until its first turn
    turn_before: int = 0  # the tick of its turn before that
    precedence: int = 0  # of equal initiatives, the one that the GM set last goes first
    melees: dict[int, int] = field(default_factory=dict)  # off a map: whom it last fought in melee, in which round
    death_saves: tuple[Count, Count] = (0, 0)  # successes and failures
    morale_holds: Count = 0
    wavered: bool = False  # has been down to half its hit points
    offered: int = 0  # the revision that offered the GM a morale check for it
    last_act: LastAct | None = None
    own_form: OwnForm | None = None
    mount: int = 0
    at: str | None = None
    ran_from: str | None = None  # where its straight run began, until it attacks or is moved
    sheet: int = 0  # the saved character that keeps its hit points

    def __str__(self) -> str:
        return secret(strong(self.name), strong(UNSEEN)) if self.hidden else strong(self.name)

    def condition(self, name: str) -> Condition | None:
        for condition in self.conditions:
            if condition.name == name:
                return condition
        return None

    def has(self, *names: str) -> str:
        """The first of its conditions that is among `names`, or an empty string."""
        for condition in self.conditions:
            if condition.name in names:
                return condition.name
        return ""

    def has_from(self, name: str, source: "Creature") -> bool:
        return bool(self.has(name)) and any(c.name == name and c.source == source.id for c in self.conditions)

    def holds(self, condition: Condition) -> bool:
        return any(each.key == condition.key for each in self.conditions)

    def level_of(self, name: str) -> int:
        return sum(c.level for c in self.conditions if c.name == name) if self.has(name) else 0

    @property
    def shown_conditions(self) -> list[Condition]:
        """Each once, however many sources it has, and with its levels added up."""
        if not self.conditions:
            return []
        with_item = {c.name for c in self.conditions if c.item}
        shown = (c for c in self.conditions if c.item or c.name not in with_item)
        return [*{(c.name, c.item): replace(c, level=self.level_of(c.name)) if c.level else c for c in shown}.values()]

    @property
    def down(self) -> bool:
        return bool(self.conditions and self.has(*DOWN))

    @property
    def carrier(self) -> int:
        """The creature that it is inside, rides or clings to, or 0."""
        clinging = self.condition("clinging")
        return self.inside or self.mount or (clinging.source if clinging else 0)

    @property
    def inside(self) -> int:
        """The creature that has swallowed it, or 0."""
        for condition in self.conditions:
            if condition.name in INSIDE:
                return condition.source
        return 0

    def _is_marked(self, trait: str) -> bool:
        """By its sheet, or by an effect such as a spell's."""
        return trait in self.traits or any(c.effect and trait in c.effect.traits for c in self.conditions)

    @property
    def is_absent(self) -> bool:
        """Banished, ethereal or the like. It keeps its square, to come back to, but takes no room there."""
        return bool(self.conditions) and self._is_marked("absent")

    @property
    def flies(self) -> bool:
        is_flier = self._is_marked("flying") or self.has("flying") or self.speeds.get("fly", 0) >= max(self.speed, 1)
        return bool(is_flier) and not self.has("prone")

    @property
    def base_speed(self) -> int:
        """By its best way of moving. One that has no legs swims or burrows."""
        if not self.speeds:
            return self.speed
        return max(self.speed, self.speeds.get("fly", 0) if self.flies else 0) or max(self.speeds.values(), default=0)

    @property
    def ignores_ground(self) -> bool:
        return self.flies or self._is_marked("ignores difficult terrain")

    @property
    def drained_hp(self) -> int:
        """How far a life drain has lowered its maximum. In 1e "drained" counts levels, and has no effect of its own."""
        return sum(c.level for c in self.conditions if c.name == "drained" and c.effect) if self.has("drained") else 0

    @property
    def weapon(self) -> Attack | None:
        """Its default melee attack: the first that it has not dropped."""
        return next((attack for attack in self.attacks if attack.melee and not self.dropped(attack)), None)

    @property
    def reach(self) -> int:
        weapon = self.weapon
        return weapon.reach if weapon else FEET

    def dropped(self, attack: Attack) -> bool:
        return bool(self.has("disarmed")) and any(
            c.name == "disarmed" and c.item == attack.name for c in self.conditions
        )

    @property
    def health(self) -> str:
        if self.down:
            return self.has("dead") or self.has(*DOWN)
        left = self.hp - self.nonlethal
        if left >= self.max_hp:
            return "unhurt"
        if left * 2 > self.max_hp:
            return "hurt"
        return "bloodied" if left * 4 > self.max_hp else "near death"
