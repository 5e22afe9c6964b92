"""What each condition does in 1e."""

from bot.model.abilities import Call, End, Feature, Remind, Trigger
from bot.model.terms import Modifier
from bot.rules.common.conditions import CANNOT_ACT, DEAD, HALF_SPEED, HELPLESS, HOLDING, STILL, by_name

_EASY_MARK = Modifier(("attacked",), 4, group="off guard")

CONDITIONS = by_name(
    DEAD,
    HOLDING,
    Feature("addled", "has lost that much Wisdom"),
    Feature(
        "asleep", "cannot act; hit at +4; damage wakes it", (STILL, _EASY_MARK), traits=(*HELPLESS, "ends on damage")
    ),
    Feature("averting", "looks away: -4 to hit, and safe from gazes", (Modifier(("attack",), -4),)),
    Feature("bleeding", "loses hit points each round"),
    Feature("recovering", "cannot yet use that power again"),
    Feature("bruised", "temporary damage, which fades by 1 a round; out cold at its hit points or more"),
    Feature("charmed", "cannot attack its charmer"),
    Feature("confused", "what it does is the GM's call"),
    Feature("deafened", "cannot hear"),
    Feature("disarmed", "has dropped that weapon"),
    Feature("diseased", "ill, as the GM decides"),
    Feature("doomed", "dies in that many rounds", triggers=(Trigger("turn end", (Call("doom nears", who="user"),)),)),
    Feature("drained", "fights and saves that many levels lower"),
    Feature("dulled", "has lost that much Intelligence"),
    Feature("entangled", "can neither move nor attack", (STILL,), traits=("cannot attack",)),
    Feature(
        "grappled",
        "held, and can neither move nor cast",
        (STILL,),
        triggers=(Trigger("casts", (Remind("One who is grappling cannot cast."),)),),
    ),
    Feature("hasted", "twice its speed and attacks", (Modifier(("speed",), times=2),), traits=("extra action",)),
    Feature("numbed", "has lost that much Dexterity"),
    Feature("overborne", "cannot rise or regain its balance", traits=("cannot stand",)),
    Feature("petrified", "turned to stone", (STILL, _EASY_MARK), traits=HELPLESS),
    Feature("staggered", "off balance; hit at +2", (Modifier(("attacked",), 2, group="off guard"),)),
    Feature("sunlit", "in direct sunlight, which hinders orcs, goblins and kobolds"),
    Feature("surprised", "cannot act for that many segments", traits=CANNOT_ACT),
    Feature("swallowed", "cannot move; hits the inside at AC 10", (STILL,)),
    Feature(
        "turned",
        "flees, until it is attacked",
        triggers=(Trigger("attacked", (End(),)),),
        traits=("only moves", "ends on damage"),
    ),
    Feature("weakened", "has lost that much Strength"),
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
