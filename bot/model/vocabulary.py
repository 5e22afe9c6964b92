"""The words that a ruleset knows, for reading what people type."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from bot.model.abilities import Feature
from bot.model.stats import Size


@dataclass(frozen=True, slots=True)
class Vocabulary:
    key: str  # also the name of the ruleset's folder in data/
    usual_speed: int
    sizes: tuple[Size, ...]
    skills: Mapping[str, str]  # each with its ability
    saves: Mapping[str, str]  # each with its ability, or "" for none
    other_bonuses: tuple[str, ...]
    conditions: Mapping[str, Feature]
    aliases: Mapping[str, str] = field(default_factory=dict)  # other spellings of skills, saves and bonuses
    features: Collection[str] = ()  # the names that `traits` can give, which Ruleset.granted knows
    sides_take_turns: bool = False
    experience_by_challenge: bool = True  # in 3.5 the award depends on the party's level too
    example_attack: str = "longsword +5 1d8+3 slashing"  # for hints
