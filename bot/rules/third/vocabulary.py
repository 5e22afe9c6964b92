"""The skills, saves and conditions of 3.5."""

from bot.model.stats import SIZES
from bot.model.vocabulary import Vocabulary
from bot.rules.third.condition_table import CONDITIONS
from bot.rules.third.content.feats import FEATS

_SKILLS = {
    "str": ("climb", "jump", "swim"),
    "dex": (
        *("balance", "escape artist", "hide", "move silently", "open lock"),
        *("ride", "sleight of hand", "tumble", "use rope"),
    ),
    "con": ("concentration",),
    "int": ("appraise", "craft", "decipher script", "disable device", "forgery", "knowledge", "search", "spellcraft"),
    "wis": ("heal", "listen", "profession", "sense motive", "spot", "survival"),
    "cha": (
        *("bluff", "diplomacy", "disguise", "gather information"),
        *("handle animal", "intimidate", "perform", "use magic device"),
    ),
}

VOCABULARY = Vocabulary(
    key="3.5",
    usual_speed=30,
    experience_by_challenge=False,
    sizes=SIZES,
    skills={skill: ability for ability, skills in _SKILLS.items() for skill in skills},
    saves={"fortitude": "con", "reflex": "dex", "will": "wis"},
    other_bonuses=("initiative", "touch ac", "base attack", "grapple", "spell resistance"),
    aliases=dict.fromkeys(("fort", "fort save", "fortitude save", "con save", "constitution save"), "fortitude")
    | dict.fromkeys(("ref", "ref save", "reflex save", "dex save", "dexterity save"), "reflex")
    | dict.fromkeys(("will save", "wis save", "wisdom save"), "will")
    | {"init": "initiative", "intimidation": "intimidate", "touch": "touch ac", "sr": "spell resistance"}
    | dict.fromkeys(("bab", "base attack bonus"), "base attack")
    | {name.replace("+", ""): name for name in FEATS if "+" in name}
    | {"sneak attack": "sneak attack +1d6", "blind fight": "blind-fight", "improved bullrush": "improved bull rush"},
    features=FEATS,
    conditions=CONDITIONS,
)
