"""Pieces that the rulesets' tables of conditions share."""

from bot.model.abilities import Feature
from bot.model.terms import Modifier

STILL = Modifier(("speed",), times=0)
HALF_SPEED = Modifier(("speed",), times=0.5)
CANNOT_ACT = ("cannot act",)
CAN_WALK = "can walk"  # though it cannot act
FLEES, WANDERS, LASHES_OUT = "flees", "wanders", "lashes out"  # what it must do, when Fracas plays its turn
HELPLESS = ("cannot act", "helpless")

DEAD = Feature("dead", "out of the fight", (STILL,), traits=HELPLESS)
FLYING = Feature("flying", "ignores difficult ground")
HOLDING = Feature("holding", "has another in its grip, until it lets go or cannot act", traits=("ends if unable",))
TURNED = Feature(
    "turned",
    "must flee and keep 30 ft away; no attacks or reactions",
    traits=("only moves", "no reactions", "ends on damage"),
)


def by_name(*features: Feature) -> dict[str, Feature]:
    return {feature.name: feature for feature in sorted(features, key=lambda feature: feature.name)}
