"""The skills, saves and conditions of 5e."""

from bot.model.stats import ABILITIES
from bot.model.vocabulary import Effect, Vocabulary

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
    other_bonuses=("initiative", "death save"),
    aliases={f"{name.lower()} save": f"{ability} save" for ability, name in ABILITIES.items()}
    | {"init": "initiative", "intimidate": "intimidation"},
    conditions={
        "blinded": Effect("attacks at disadvantage; attacked at advantage"),
        "charmed": Effect("cannot attack its charmer"),
        "clinging": Effect("moves with the foe it climbed, and attacks it at advantage"),
        "concentrating": Effect("damage calls for a Constitution save"),
        "dead": Effect("out of the fight", stops_actions=True, helpless=True, speed=0),
        "deafened": Effect("cannot hear"),
        "disarmed": Effect("cannot use what it dropped"),
        "dodging": Effect("attacked at disadvantage; Dexterity saves at advantage"),
        "exhaustion": Effect(
            "by level: checks at disadvantage, half speed, attacks and saves too, half HP, no speed, death"
        ),
        "flying": Effect("ignores difficult ground"),
        "frightened": Effect("attacks and checks at disadvantage"),
        "grappled": Effect("cannot move", speed=0),
        "incapacitated": Effect("no actions or reactions", stops_actions=True, helpless=True),
        "invisible": Effect("attacks at advantage; attacked at disadvantage"),
        "paralyzed": Effect("cannot act; close hits are critical", stops_actions=True, helpless=True, speed=0),
        "petrified": Effect(
            "cannot act; resists all damage; immune to poison", stops_actions=True, helpless=True, speed=0
        ),
        "poisoned": Effect("attacks and checks at disadvantage"),
        "prone": Effect(
            "crawls; attacks at disadvantage; attacked at advantage up close, disadvantage from afar", speed=0.5
        ),
        "restrained": Effect("cannot move; attacks at disadvantage; attacked at advantage", speed=0),
        "slowed": Effect("half speed", speed=0.5),
        "stable": Effect("makes no death saves"),
        "stunned": Effect("cannot act; attacked at advantage", stops_actions=True, helpless=True, speed=0),
        "turned": Effect("must flee and keep 30 ft away; no attacks or reactions"),
        "unconscious": Effect("cannot act; close hits are critical", stops_actions=True, helpless=True, speed=0),
    },
)
