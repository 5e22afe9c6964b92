"""A saved character: its stats, and the one state that follows it from fight to fight."""

from msgspec import Struct
from msgspec.structs import replace

from bot.model.creature import Condition, Creature, Link
from bot.model.forms import in_own_form
from bot.model.stats import ABILITIES, Stats
from bot.model.vocabulary import Vocabulary

# Of a ruleset's own conditions, these outlast a fight. So do spells' effects, and conditions that a table invents.
_LASTING = {
    *("dead", "dying", "disabled", "stable", "unconscious", "petrified"),
    *("exhaustion", "exhausted", "fatigued", "poisoned", "diseased", "blinded", "deafened", "heroic inspiration"),
    *(f"{ability.lower()} {harm}" for ability in ABILITIES.values() for harm in ("damage", "drain")),
    *("negative levels", "drained", "weakened", "numbed", "dulled", "addled"),
}
_ROUNDS_OF_A_FIGHT = 100  # what has more rounds than this to run is still there afterwards
_ITSELF = -1  # a creature's id differs from fight to fight


class State(Struct, frozen=True, omit_defaults=True):
    hp: int
    temporary_hp: int = 0
    death_saves: tuple[int, int] = (0, 0)
    conditions: tuple[Condition, ...] = ()
    spent: dict[str, int] = {}
    nonlethal: int = 0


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


def state_of(creature: Creature, words: Vocabulary, *, between_fights: bool = False) -> State:
    """Between fights no time passes, so even a short spell is kept for the next one."""
    creature = in_own_form(creature)
    lasting = _lasting(creature, words, 0 if between_fights else _ROUNDS_OF_A_FIGHT)
    packed = tuple(_moved(condition, creature.id, _ITSELF) for condition in lasting)
    return State(creature.hp, creature.temporary_hp, creature.death_saves, packed, creature.spent, creature.nonlethal)


def in_state(creature: Creature, state: State, words: Vocabulary) -> Creature:
    """Conditions that belong to the fight, such as prone, stay as they are unless they clash with the state's."""
    if state_of(creature, words) == state:
        return creature
    creature = in_own_form(creature)
    lasting = _lasting(creature, words, _ROUNDS_OF_A_FIGHT)
    brought = [_moved(condition, _ITSELF, creature.id) for condition in state.conditions]
    passing = [c for c in creature.conditions if c not in lasting and not any(_clash(c, other) for other in brought)]
    return replace(
        creature,
        hp=state.hp,
        temporary_hp=state.temporary_hp,
        death_saves=state.death_saves,
        conditions=(*passing, *brought),
        spent=state.spent,
        nonlethal=state.nonlethal,
    )


def _clash(one: Condition, other: Condition) -> bool:
    return one.key == other.key or one.id == other.id != 0 or one.name == other.name == "concentrating"


def _lasting(holder: Creature, words: Vocabulary, rounds: int) -> list[Condition]:
    """Its own concentration lasts with what that holds on itself. What hangs on another creature ends."""
    if not holder.conditions:
        return []
    outlasting = [c for c in holder.conditions if not (c.escape or c.at or (c.ends and c.ends.starts <= rounds))]
    parents = {condition.parent for condition in outlasting}

    def lasts(condition: Condition) -> bool:
        if link := condition.parent:
            return link.holder == holder.id and any(c.id == link.id and not c.parent and lasts(c) for c in outlasting)
        if condition.name == "concentrating":
            return Link(holder.id, condition.id) in parents
        if condition.item == "nonlethal":  # staggered or knocked out by it
            return True
        if condition.name == "unconscious":
            return holder.hp <= 0
        return condition.name in _LASTING or condition.name not in (*words.conditions, "holding")

    return [*filter(lasts, outlasting)]


def _moved(condition: Condition, old: int, new: int) -> Condition:
    """With its holder under a new id, and no trace of anyone else. Its rounds count on the holder's own turns."""
    ends = condition.ends and replace(condition.ends, whose=new if condition.ends.whose else 0)
    parent = condition.parent and Link(new, condition.parent.id)
    return replace(condition, source=new if condition.source == old else 0, ends=ends, parent=parent, within=())
