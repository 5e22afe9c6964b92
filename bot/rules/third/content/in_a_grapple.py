"""What a creature can do while it is grappling. bot/rules/third/grapple/deeds.py runs each."""

from bot.model.abilities import Action, Call
from bot.model.terms import SELF, Cost, Takes

# By the word that /grapple's `how` takes: the action's name, and what it costs.
DEEDS: dict[str, tuple[str, Takes]] = {
    "damage": ("Damage", "attack"),
    "lethal": ("Lethal damage", "attack"),
    "pin": ("Pin", "attack"),
    "escape": ("Escape", "attack"),
    "move": ("Move the grapple", "action"),
    "break pin": ("Break a pin", "attack"),
    "use weapon": ("Use its weapon", "attack"),
    "release": ("Let go", "nothing"),
}
ACTIONS = tuple(
    Action(name, (Call("grapple", {"deed": deed}),), Cost(takes), SELF, (f"grapple allows:{deed}",))
    for deed, (name, takes) in DEEDS.items()
)
