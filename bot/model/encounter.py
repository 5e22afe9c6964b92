"""One channel's fight, as immutable parts that are stored only when they change."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct, field

from bot.model.battlemap import BattleMap
from bot.model.creature import OBEYS, Creature
from bot.model.narration import Card, secret
from bot.model.terms import Count, Name

ChargeRule = Literal["standard", "reckless"]
Monsters = Literal["manual", "auto"]
Prompts = Literal["all", "players", "none"]


class Setup(Struct, frozen=True, kw_only=True):
    id: int = 0  # never reused, so that a button outliving its fight is known
    running: bool = False
    name: Name = "Encounter"
    rules: str = "5e"
    gms: tuple[int, ...] = ()
    former_gms: tuple[int, ...] = ()  # of the channel's last ended fight; they may undo back to it
    banned: tuple[int, ...] = ()  # members who may not join or act
    joining: bool = True
    charge: ChargeRule = "standard"
    prompts: Prompts = "all"
    monsters: Monsters = "manual"
    player_dice: bool = False
    secret_stats: bool = True
    last_creature: Count = 0
    standing: dict[int, dict[str, str]] = {}  # by creature, then by kind of question


class Clock(Struct, frozen=True, omit_defaults=True):
    round: Count = 0  # 0 in free play
    tick: int = 0  # counts turns
    creature: int = 0  # whose turn it is, where creatures take turns
    sides: tuple[str, ...] = ()  # whose turn it is, where sides do
    waiting: dict[str, int] = {}  # sides yet to act this round, with their rolls
    next: int | None = None  # who is due next, after a change of order; 0 for the next round
    done: tuple[int, ...] = ()  # moved down the order after having their turn of this round


class Choice(Struct, frozen=True, array_like=True):
    key: str
    label: str


class Ask(Struct, frozen=True, kw_only=True):
    chooser: int  # a creature, or 0 for the GM
    kind: str  # what a standing answer goes by
    prompt: str
    choices: tuple[Choice, ...]
    default: str


class StoredFrame(Struct, frozen=True, omit_defaults=True):
    stage: str
    state: dict[str, Any]
    needs: tuple[int, ...] | None = None  # who must stay on their feet; None if it never lapses
    ask: Ask | None = None


class Question(Ask, frozen=True, kw_only=True):
    """A rule stopped for an answer, with all that is needed to go on after a restart."""

    revision: int  # the one that opened it
    origin: int  # the revision of the command that began it
    actor: int
    frames: tuple[StoredFrame, ...]  # the last gets the answer, and then the others run from last to first
    card: Card
    faces: tuple[int, ...] = ()


class Trail(Struct, frozen=True):
    """The last movement on the map."""

    creature: int = 0
    squares: tuple[str, ...] = ()
    area: tuple[str, ...] = ()  # the last area that was aimed


class Memo(dict[int, Any]):
    """Results worth keeping from one command to the next. It is never stored, and is no part of a fight's value."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Memo)

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return Memo, ()


class Encounter(Struct, frozen=True, kw_only=True):
    setup: Setup = Setup()
    clock: Clock = Clock()
    order: tuple[int, ...] = ()
    questions: tuple[Question, ...] = ()
    map: BattleMap = BattleMap()
    trail: Trail = Trail()
    creatures: dict[int, Creature] = {}
    ids_by_name: dict[str, int] = {}  # derived, in lower case, so that a look-up does not grow with the fight
    watchers: dict[str, tuple[int, ...]] | None = None  # derived when first needed; see bot/engine/features.py
    kits: Memo = field(default_factory=Memo)  # likewise

    def __iter__(self) -> Iterator[Creature]:
        return map(self.creatures.__getitem__, self.order)

    def is_gm(self, user: int) -> bool:
        return user in self.setup.gms

    def is_secret(self, creature: Creature) -> bool:
        return creature.hidden or (creature.player is None and self.setup.secret_stats)

    def number(self, creature: Creature, text: str, otherwise: str = "") -> str:
        """Text that holds one of a creature's numbers."""
        return secret(text, otherwise) if self.is_secret(creature) else text

    def player_of(self, creature: Creature) -> int | None:
        """Who gives its commands: its own player, or the player of whoever dominates it."""
        for condition in creature.conditions:
            master = self.creatures.get(condition.source)
            if master and master.player and condition.effect and OBEYS in condition.effect.traits:
                return master.player
        return creature.player

    def is_acting(self, creature: Creature) -> bool:
        return creature.id == self.clock.creature or creature.side in self.clock.sides

    def acting(self) -> list[Creature]:
        if self.clock.sides:
            return [creature for creature in self if creature.side in self.clock.sides]
        return [self.creatures[self.clock.creature]] if self.clock.creature else []

    def carriers(self, creature: Creature) -> Iterator[Creature]:
        """All that are under or around it, nearest first."""
        while creature.carrier:
            yield (creature := self.creatures[creature.carrier])

    def body(self, creature: Creature) -> Creature:
        """Whoever stands on the ground under a rider or climber."""
        return [*self.carriers(creature)][-1] if creature.carrier else creature

    def steed(self, creature: Creature) -> Creature:
        """Whose legs it moves on: its mount, or itself."""
        return self.creatures[creature.mount] if creature.mount else creature

    def question_of(self, actor: int) -> Question | None:
        return next((q for q in self.questions if q.actor == actor), None) if self.questions else None

    def is_private(self, question: Question) -> bool:
        """Whether only the GM knows of it."""
        chooser = self.creatures.get(question.chooser)
        return question.card.audience == "gm" or bool(chooser and chooser.hidden)

    def answerer(self, question: Question) -> int:
        """The user who is awaited."""
        chooser = self.creatures.get(question.chooser)
        return (self.player_of(chooser) if chooser else None) or self.setup.gms[0]

    def health_of(self, creature: Creature) -> str:
        extra = f" +{creature.temporary_hp}" if creature.temporary_hp else ""
        state = f", {creature.nonlethal} nonlethal" if creature.nonlethal else ""
        state += f", {creature.health}" if creature.down else ""
        most = max(0, creature.max_hp - creature.drained_hp)
        return self.number(creature, f"{creature.hp}/{most}{extra} HP{state}", creature.health)

    def where(self, creature: Creature) -> str:
        """Its square, to follow a verb. Nothing off a map."""
        text = f" at {creature.at}" if creature.at else ""
        return secret(text) if creature.hidden else text
