"""The skills, saves and conditions of 5e."""

from bot.model.stats import ABILITIES
from bot.model.vocabulary import Vocabulary
from bot.rules.fifth.classes.choices import CHOICES, SPELLINGS
from bot.rules.fifth.condition_table import CONDITIONS

_SKILLS = {
    "str": ("athletics",),
    "dex": ("acrobatics", "sleight of hand", "stealth"),
    "int": ("arcana", "history", "investigation", "nature", "religion"),
    "wis": ("animal handling", "insight", "medicine", "perception", "survival"),
    "cha": ("deception", "intimidation", "performance", "persuasion"),
}

VOCABULARY = Vocabulary(
    key="5e",
    usual_speed=30,
    sizes=("tiny", "small", "medium", "large", "huge", "gargantuan"),
    skills={skill: ability for ability, skills in _SKILLS.items() for skill in skills},
    saves={f"{ability} save": ability for ability in ABILITIES},
    other_bonuses=("initiative", "death save", "spell dc", "spell attack"),
    aliases={f"{name.lower()} save": f"{ability} save" for ability, name in ABILITIES.items()}
    | {"init": "initiative", "intimidate": "intimidation"}
    | SPELLINGS,
    conditions=CONDITIONS,
    features=CHOICES,
)
