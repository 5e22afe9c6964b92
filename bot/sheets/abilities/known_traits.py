"""Common traits that can be typed by name alone, in wording that the reader runs."""

KNOWN_TRAITS = {
    "aggressive": "As a bonus action, the monster can move up to its speed toward an enemy it can see.",
    "blood frenzy": "The monster has advantage on melee attacks against a creature that doesn't have all its hp.",
    "brave": "The monster has advantage on saves against being frightened.",
    "cunning action": "As a bonus action, the monster can take the Dash, Disengage or Hide action.",
    "dark devotion": "The monster has advantage on saves against being charmed or frightened.",
    "evasion": (
        "If the monster is subjected to an effect that allows it to make a Dex save to take only half damage, it takes "
        "none on a success and half on a failure."
    ),
    "fey ancestry": "The monster has advantage on saves against being charmed, and magic can't put it to sleep.",
    "flyby": "The monster doesn't provoke opportunity attacks when it flies out of an enemy's reach.",
    "legendary resistance": "If the monster fails a save, it can choose to succeed instead.",
    "magic resistance": "The monster has advantage on saves against magic.",
    "magic weapons": "The monster's weapon attacks are magical.",
    "martial advantage": (
        "Once per turn, the monster deals an extra 2d6 damage with a weapon attack if an ally is within 5 feet of the "
        "target."
    ),
    "nimble escape": "As a bonus action, the monster can take the Disengage or Hide action.",
    "pack tactics": "The monster has advantage on attacks if the target is within 5 feet of an ally of the monster.",
    "parry": "The monster adds 2 to its AC against one melee attack that would hit it.",
    "reckless": (
        "At the start of its turn, the monster can gain advantage on all melee weapon attack rolls during that turn, "
        "but attack rolls against it have advantage until the start of its next turn."
    ),
    "sunlight sensitivity": "While in sunlight, the monster has disadvantage on attack rolls.",
    "sure-footed": "The monster has advantage on Strength and Dexterity saves against being knocked prone.",
    "undead fortitude": (
        "If damage reduces the monster to 0 hp, it makes a Con save (DC 5 + the damage taken) unless the damage is "
        "radiant or from a critical hit."
    ),
}
