"""A saved character: its stats, and the one state that follows it from fight to fight."""

from msgspec import Struct
from msgspec.structs import replace

from bot.model.creature import Condition, Creature
from bot.model.forms import in_own_form
from bot.model.stats import Stats
from bot.model.vocabulary import Vocabulary

# Of a ruleset's own conditions, these outlast a fight. So do spells' effects, and conditions that a table invents.
_LASTING = {
    *("dead", "dying", "disabled", "stable", "unconscious", "petrified"),
    *("exhaustion", "exhausted", "fatigued", "poisoned", "diseased", "blinded", "deafened", "heroic inspiration"),
}
_ROUNDS_OF_A_FIGHT = 100  # what has more rounds than this to run is still there afterwards
_ITSELF = -1  # a creature's id differs from fight to fight


class State(Struct, frozen=True, omit_defaults=True):
    hp: int
    temporary_hp: int = 0
    death_saves: tuple[int, int] = (0, 0)
    conditions: tuple[Condition, ...] = ()
    spent: dict[str, int] = {}


class Character(Struct, frozen=True, kw_only=True):
    id: int
    version: int  # rises with every write, so that two writers cannot both succeed
    owner: int
    rules: str
    stats: Stats
    state: State
    channel: int  # of its last fight; 0 if it has been changed between fights since
    playing: bool  # that fight is running, and it is in it
    state_since: int  # from this revision of that channel on, only the fight has changed its state
    stats_since: int  # the same for its stats

    def plays_in(self, channel: int) -> bool:
        return self.playing and self.channel == channel

    def plays_outside(self, channel: int) -> bool:
        return self.playing and self.channel != channel


def state_of(creature: Creature, words: Vocabulary) -> State:
    creature = in_own_form(creature)
    lasting = tuple(_packed(c, creature.id) for c in creature.conditions if _lasts(c, creature, words))
    return State(creature.hp, creature.temporary_hp, creature.death_saves, lasting, creature.spent)


def in_state(creature: Creature, state: State, words: Vocabulary) -> Creature:
    """Conditions that belong to the fight, such as prone, stay as they are."""
    if state_of(creature, words) == state:
        return creature
    creature = in_own_form(creature)
    passing = [c for c in creature.conditions if not _lasts(c, creature, words)]
    return replace(
        creature,
        hp=state.hp,
        temporary_hp=state.temporary_hp,
        death_saves=state.death_saves,
        conditions=(*passing, *(_unpacked(c, creature.id) for c in state.conditions)),
        spent=state.spent,
    )


def _lasts(condition: Condition, holder: Creature, words: Vocabulary) -> bool:
    """What hangs on another condition, such as someone's concentration, ends with the fight."""
    if condition.parent or condition.escape or condition.at or condition.name in ("concentrating", "holding"):
        return False
    if condition.ends and condition.ends.starts <= _ROUNDS_OF_A_FIGHT:
        return False
    if condition.name == "unconscious":
        return holder.hp <= 0
    return condition.name in _LASTING or condition.name not in words.conditions


def _packed(condition: Condition, holder: int) -> Condition:
    """Without the ids of this fight. Its rounds go on counting on the holder's own turns."""
    ends = condition.ends and replace(condition.ends, whose=_ITSELF if condition.ends.whose else 0)
    return replace(condition, source=_ITSELF if condition.source == holder else 0, ends=ends, within=())


def _unpacked(condition: Condition, holder: int) -> Condition:
    ends = condition.ends and replace(condition.ends, whose=holder if condition.ends.whose else 0)
    return replace(condition, source=holder if condition.source else 0, ends=ends)
