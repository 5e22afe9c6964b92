"""The saves and conditions of 1e."""

from bot.model.stats import ABILITIES
from bot.model.vocabulary import Vocabulary
from bot.rules.first.condition_table import CONDITIONS

# For these a sheet states the number to meet, not a bonus.
SAVES_TO_MEET = [
    f"{kind} save" for kind in ("breath", "death", "paralysis", "petrification", "poison", "spell", "wand")
]

VOCABULARY = Vocabulary(
    key="1e",
    usual_speed=120,
    sizes=("tiny", "small", "medium", "large", "huge", "gargantuan"),
    sides_take_turns=True,
    skills={},
    saves={f"{ability} save": ability for ability in ABILITIES} | dict.fromkeys(SAVES_TO_MEET, ""),
    other_bonuses=("thac0", "morale"),
    aliases={f"{name.lower()} save": f"{ability} save" for ability, name in ABILITIES.items()} | {"thaco": "thac0"},
    conditions=CONDITIONS,
)
