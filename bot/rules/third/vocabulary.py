"""The skills, saves and conditions of 3.5."""

from bot.model.stats import SIZES
from bot.model.vocabulary import Effect, Vocabulary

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
    sizes=SIZES,
    skills={skill: ability for ability, skills in _SKILLS.items() for skill in skills},
    saves={"fortitude": "con", "reflex": "dex", "will": "wis"},
    other_bonuses=("initiative", "touch ac"),
    aliases=dict.fromkeys(("fort", "fort save", "fortitude save", "con save", "constitution save"), "fortitude")
    | dict.fromkeys(("ref", "ref save", "reflex save", "dex save", "dexterity save"), "reflex")
    | dict.fromkeys(("will save", "wis save", "wisdom save"), "will")
    | {"init": "initiative", "intimidation": "intimidate", "touch": "touch ac"},
    conditions={
        "blinded": Effect("AC 2 worse, no Dexterity to AC, misses half the time; fails Spot checks", speed=0.5),
        "charging": Effect("AC 2 worse"),
        "concentrating": Effect("damage calls for a Concentration check"),
        "cowering": Effect("cannot act; AC 2 worse, no Dexterity to AC", stops_actions=True, speed=0),
        "dazed": Effect("cannot act", stops_actions=True, speed=0),
        "dazzled": Effect("-1 to attack, Search and Spot"),
        "dead": Effect("out of the fight", stops_actions=True, helpless=True, speed=0),
        "deafened": Effect("-4 to initiative; fails Listen checks"),
        "disabled": Effect("one action a turn, and an attack costs 1 hit point", speed=0.5),
        "dying": Effect("loses 1 hit point a round until stable", stops_actions=True, helpless=True, speed=0),
        "entangled": Effect("-2 to attack, -4 Dexterity, cannot charge", speed=0.5),
        "exhausted": Effect("-6 Strength and Dexterity, cannot charge", speed=0.5),
        "fascinated": Effect("cannot act", stops_actions=True, speed=0),
        "fatigued": Effect("-2 Strength and Dexterity, cannot charge"),
        "flat-footed": Effect("no Dexterity to AC, no attacks of opportunity"),
        "flying": Effect("ignores difficult ground"),
        "frightened": Effect("-2 to attacks, saves and checks; must flee"),
        "grappling": Effect("cannot move; no Dexterity to AC, no attacks of opportunity", speed=0),
        "helpless": Effect("Dexterity 0; melee attacks on it gain 4", stops_actions=True, helpless=True, speed=0),
        "invisible": Effect("+2 to attack; missed half the time"),
        "nauseated": Effect("can only move"),
        "panicked": Effect("-2 to saves and checks; can only flee"),
        "paralyzed": Effect("helpless", stops_actions=True, helpless=True, speed=0),
        "petrified": Effect("helpless", stops_actions=True, helpless=True, speed=0),
        "pinned": Effect("cannot move or attack; Dexterity 0, and AC 4 worse in melee", speed=0),
        "prone": Effect("-4 to melee attacks; AC 4 worse in melee, 4 better at range"),
        "set": Effect("strikes a charger first, for double damage"),
        "shaken": Effect("-2 to attacks, saves and checks"),
        "sickened": Effect("-2 to attacks, weapon damage, saves and checks"),
        "slowed": Effect("-1 to attacks, AC and Reflex; one action a turn", speed=0.5),
        "stable": Effect("no longer loses hit points"),
        "staggered": Effect("one action a turn"),
        "stunned": Effect("cannot act; AC 2 worse, no Dexterity to AC", stops_actions=True, speed=0),
        "turned": Effect("must flee and keep 30 ft away; no attacks"),
        "unconscious": Effect("helpless", stops_actions=True, helpless=True, speed=0),
    },
)
