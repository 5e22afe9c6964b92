"""Spells that bear on a fight and leave a material part of that to the GM. Model-labelled; the census counts them."""

_IN_BOTH = {
    # Barriers, and things that block sight.
    *("antilife shell", "forcecage", "wall of ice", "wind wall", "prismatic wall"),
    *("tiny hut", "magic circle", "hallow", "guards and wards", "darkness", "fog cloud"),
    # The world, or the order of turns.
    *("antimagic field", "control water", "earthquake", "reverse gravity", "storm of vengeance", "time stop", "wish"),
    *("contingency", "simulacrum", "magic jar", "teleport", "meteor swarm", "daylight"),
    # Someone else decides what the target does.
    *("compulsion", "dominate beast", "dominate monster", "dominate person", "antipathy/sympathy", "telekinesis"),
}
LEFT_TO_THE_GM = {
    "5e": _IN_BOTH,
    "5e-2024": _IN_BOTH
    | {"animate objects", "chromatic orb", "dissonant whispers", "giant insect", "tsunami"}
    | {"resistance", "sorcerous burst", "prayer of healing", "find steed"},
}
