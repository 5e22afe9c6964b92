"""What each condition does in 1e."""

from bot.model.abilities import Feature
from bot.model.terms import Modifier
from bot.rules.common.conditions import CANNOT_ACT, DEAD, HALF_SPEED, HELPLESS, HOLDING, STILL, by_name

_EASY_MARK = Modifier(("attacked",), 4, group="off guard")

CONDITIONS = by_name(
    DEAD,
    HOLDING,
    Feature(
        "blinded",
        "-4 to hit; cannot charge or shoot at a charger",
        (Modifier(("attack",), -4, when=("not can see",)),),
        traits=("blind",),
    ),
    Feature(
        "casting",
        "cannot engage a charger who throws; damage spoils the spell",
        traits=("ends if unable", "ends on damage"),
    ),
    Feature("charging", "no Dexterity bonus to AC, or else 1 worse"),
    Feature("fleeing", "runs from the fight", traits=("only moves",)),
    Feature("frightened", "afraid: what it does is the GM's call"),
    Feature("helpless", "cannot act; hit at +4", (STILL, _EASY_MARK), traits=HELPLESS),
    Feature(
        "invisible",
        "attacked at -4; cannot be charged",
        (Modifier(("attacked",), -4, when=("not target can see", "not target has:blinded")),),
        traits=("unseen",),
    ),
    Feature("missile ready", "may shoot a charger", traits=("ends if unable",)),
    Feature("overloaded", "cannot charge"),
    Feature("paralyzed", "cannot act; hit at +4", (STILL, _EASY_MARK), traits=HELPLESS),
    Feature("prone", "hit at +4, with no Dexterity bonus", (_EASY_MARK,)),
    Feature("set", "strikes a charger first, with double dice", traits=("ends if unable",)),
    Feature("slowed", "half speed; cannot charge", (HALF_SPEED,)),
    Feature("stable", "no longer loses hit points"),
    Feature("stunned", "cannot act; hit at +4, with no Dexterity bonus", (STILL, _EASY_MARK), traits=CANNOT_ACT),
    Feature("surrendered", "has given up", traits=CANNOT_ACT),
    Feature("unconscious", "cannot act; hit at +4", (STILL, _EASY_MARK), traits=HELPLESS),
    Feature("withdrawing", "backs out of the fight, still defending itself"),
)
