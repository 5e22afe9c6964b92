"""The saves and conditions of 1e."""

from bot.model.stats import ABILITIES
from bot.model.vocabulary import Effect, Vocabulary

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
    conditions={
        "blinded": Effect("-4 to hit; cannot charge or shoot at a charger"),
        "casting": Effect("cannot engage a charger who throws; damage spoils the spell"),
        "charging": Effect("no Dexterity bonus to AC, or else 1 worse"),
        "dead": Effect("out of the fight", stops_actions=True, helpless=True, speed=0),
        "fleeing": Effect("runs from the fight"),
        "frightened": Effect("afraid: what it does is the GM's call"),
        "helpless": Effect("cannot act; hit at +4", stops_actions=True, helpless=True, speed=0),
        "invisible": Effect("attacked at -4; cannot be charged"),
        "missile ready": Effect("may shoot a charger"),
        "overloaded": Effect("cannot charge"),
        "paralyzed": Effect("cannot act; hit at +4", stops_actions=True, helpless=True, speed=0),
        "prone": Effect("hit at +4, with no Dexterity bonus"),
        "set": Effect("strikes a charger first, with double dice"),
        "slowed": Effect("half speed; cannot charge", speed=0.5),
        "stable": Effect("no longer loses hit points"),
        "stunned": Effect("cannot act; hit at +4, with no Dexterity bonus", stops_actions=True, speed=0),
        "surrendered": Effect("has given up", stops_actions=True),
        "unconscious": Effect("cannot act; hit at +4", stops_actions=True, helpless=True, speed=0),
        "withdrawing": Effect("backs out of the fight, still defending itself"),
    },
)
