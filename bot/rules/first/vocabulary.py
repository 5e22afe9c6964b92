"""The saves and conditions of 1e."""

from bot.model.stats import ABILITIES
from bot.model.vocabulary import Vocabulary
from bot.rules.first.condition_table import CONDITIONS
from bot.rules.first.tables import SAVE_COLUMNS

VOCABULARY = Vocabulary(
    key="1e",
    usual_speed=120,
    sizes=("tiny", "small", "medium", "large", "huge", "gargantuan"),
    sides_take_turns=True,
    skills={},
    # For the saves with no ability, a sheet states the number to meet, not a bonus.
    saves={f"{ability} save": ability for ability in ABILITIES} | dict.fromkeys(sorted(SAVE_COLUMNS), ""),
    other_bonuses=("thac0", "morale", "magic resistance", "armour", "surprise", "alertness", "undead type"),
    aliases={
        **{f"{name.lower()} save": f"{ability} save" for ability, name in ABILITIES.items()},
        **{f"{name} save": "petrification save" for name in ("petrifaction", "polymorph")},
        **{f"{name} save": "wand save" for name in ("wands", "rod", "staff")},
        **{f"{name} save": "spell save" for name in ("spells", "magic")},
        "thaco": "thac0",
        "armor": "armour",
        "mr": "magic resistance",
    },
    conditions=CONDITIONS,
    example_attack="long sword",
)
