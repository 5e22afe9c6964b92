"""What each condition does in 3.5. A modifier to a bare ability, such as "str", changes its modifier itself."""

from bot.model.abilities import Call, End, Feature, Trigger
from bot.model.stats import ABILITIES
from bot.model.terms import Modifier
from bot.rules.common.conditions import CANNOT_ACT, DEAD, FLYING, HALF_SPEED, HELPLESS, HOLDING, STILL, TURNED, by_name
from bot.rules.third.content import in_a_grapple
from bot.rules.third.content.stances import STANCES


def _by(amount: int, *to: str, when: tuple[str, ...] = (), group: str = "") -> Modifier:
    return Modifier(to, amount, when=when, group=group)


_FEAR = _by(-2, "attack", "save", "check", group="fear")  # its degrees do not add up
_OFF_GUARD = "no Dexterity to AC"
_BODY_SKILLS = (
    *("balance", "climb", "escape artist", "hide", "jump", "move silently"),
    *("open lock", "ride", "search", "sleight of hand", "swim", "tumble", "use rope"),
)
_AT_MERCY = (STILL, Modifier(("attacked",), 4, when=("melee",), label="target helpless", group="helpless"))
_FROZEN = (STILL, _by(-2, "ac"))
_BY_THE_FEINTER = ("target is source", "melee")
_SAPPED = (
    Feature(
        f"{name.lower()} {kind}",
        f"its {name} is lower by that many points",
        (Modifier((key,), plus=(f"minus modifier lost:{key}",), group=f"lost {key}", label=f"lost {name}"),),
    )
    for key, name in ABILITIES.items()
    for kind in ("damage", "drain")
)

CONDITIONS = by_name(
    *STANCES,
    *_SAPPED,
    Feature("asleep", "helpless, until it takes damage", _AT_MERCY, traits=(*HELPLESS, "ends on damage")),
    Feature("averting", "meets a gaze half the time, and misses the gazer one time in five"),
    Feature("charmed", "cannot attack whoever charmed it"),
    Feature("concealed", "attacks on it miss one time in five", (_by(20, "miss chance", group="miss chance"),)),
    Feature(
        "confused", "a d100 says what it does each turn", triggers=(Trigger("turn start", (Call("act confused"),)),)
    ),
    Feature("cutting free", "has dealt that much damage from inside"),
    Feature("damaged", "that item has lost hit points to a sunder"),
    Feature("disarmed", "cannot use that weapon until it is picked up"),
    Feature("diseased", "the disease takes its course after the fight"),
    Feature(
        "feinted",
        "no Dexterity to AC against the feinter's next melee attack",
        triggers=(Trigger("was hit", (End(),), _BY_THE_FEINTER), Trigger("was missed", (End(),), _BY_THE_FEINTER)),
    ),
    Feature("flanked", "melee attacks on it gain 2, and can be sneak attacks"),
    Feature(
        "hasted",
        "+1 to attacks, AC and Reflex; 30 ft faster; one more /attack after a full attack",
        (_by(1, "attack", "reflex"), _by(1, "ac", when=("on guard",)), _by(30, "speed")),
    ),
    Feature("in cover", "AC 4 better, and +2 to Reflex", (_by(4, "ac"), _by(2, "reflex"))),
    Feature(
        "negative levels",
        "-1 each to attacks, saves and checks, and 5 hit points each",
        (Modifier(("attack", "save", "check"), plus=("minus points of:negative levels",)),),
    ),
    Feature("sundered", "that item is destroyed"),
    Feature(
        "swallowed",
        "inside another creature, where nobody else can reach it",
        (STILL,),
        traits=(_OFF_GUARD, "absent", "no opportunity attacks"),
    ),
    Feature("totally concealed", "attacks on it miss half the time", (_by(50, "miss chance", group="miss chance"),)),
    DEAD,
    FLYING,
    HOLDING,
    TURNED,
    Feature(
        "blinded",
        "AC 2 worse, no Dexterity to AC, misses half the time; fails Spot checks",
        (HALF_SPEED, _by(-2, "ac"), _by(-4, *_BODY_SKILLS)),
        traits=("blind", _OFF_GUARD),
    ),
    Feature("charging", "AC 2 worse"),
    Feature("concentrating", "damage calls for a Concentration check", traits=("ends if unable",)),
    Feature("cowering", "cannot act; AC 2 worse, no Dexterity to AC", _FROZEN, traits=(*CANNOT_ACT, _OFF_GUARD)),
    Feature("dazed", "cannot act", (STILL,), traits=CANNOT_ACT),
    Feature("dazzled", "-1 to attack, Search and Spot", (_by(-1, "attack", "search", "spot"),)),
    Feature("deafened", "-4 to initiative; fails Listen checks", (_by(-4, "initiative"),)),
    Feature("disabled", "one action a turn, and an attack costs 1 hit point", (HALF_SPEED,)),
    Feature("dying", "loses 1 hit point a round until stable", _AT_MERCY, traits=HELPLESS),
    Feature("entangled", "-2 to attack, -4 Dexterity, cannot charge", (HALF_SPEED, _by(-2, "attack"), _by(-2, "dex"))),
    Feature(
        "exhausted", "-6 Strength and Dexterity, cannot charge", (HALF_SPEED, _by(-3, "str", "dex", group="tired"))
    ),
    Feature(
        "fascinated", "cannot act, until it is threatened or hurt", (STILL,), traits=(*CANNOT_ACT, "ends on damage")
    ),
    Feature("fatigued", "-2 Strength and Dexterity, cannot charge", (_by(-1, "str", "dex", group="tired"),)),
    Feature("flat-footed", "no Dexterity to AC, no attacks of opportunity"),
    Feature("frightened", "-2 to attacks, saves and checks; must flee", (_FEAR,)),
    Feature(
        "grappling",
        "cannot move; no Dexterity to AC against those outside the grapple, no attacks of opportunity",
        (STILL, _by(-4, "attack", when=("grapples target", "melee", "not attack is:rake"))),
        actions=in_a_grapple.ACTIONS,
    ),
    Feature("helpless", "Dexterity 0; melee attacks on it gain 4", _AT_MERCY, traits=HELPLESS),
    Feature(
        "invisible",
        "+2 to attack; missed half the time",
        (_by(2, "attack", when=("not target can see", "not target has:blinded")),),
        traits=("unseen",),
    ),
    Feature("nauseated", "can only move", traits=("only moves",)),
    Feature(
        "panicked", "-2 to saves and checks; drops what it holds, and can only flee", (_FEAR,), traits=("only moves",)
    ),
    Feature("paralyzed", "helpless", _AT_MERCY, traits=HELPLESS),
    Feature("petrified", "helpless", _AT_MERCY, traits=HELPLESS),
    Feature(
        "pinned",
        "cannot move or attack; Dexterity 0, and AC 4 worse in melee",
        (STILL, _by(-4, "ac", when=("melee", "not target is source"))),
        traits=("only moves",),
    ),
    Feature(
        "prone",
        "-4 to melee attacks; AC 4 worse in melee, 4 better at range",
        (_by(-4, "attack", "ac", when=("melee",)), _by(4, "ac", when=("ranged",))),
    ),
    Feature("set", "strikes a charger first, for double damage", traits=("ends if unable",)),
    Feature("shaken", "-2 to attacks, saves and checks", (_FEAR,)),
    Feature(
        "sickened", "-2 to attacks, weapon damage, saves and checks", (_by(-2, "attack", "damage", "save", "check"),)
    ),
    Feature(
        "slowed", "-1 to attacks, AC and Reflex; one action a turn", (HALF_SPEED, _by(-1, "attack", "ac", "reflex"))
    ),
    Feature("stable", "no longer loses hit points"),
    Feature("staggered", "one action a turn"),
    Feature(
        "stunned",
        "cannot act, and drops what it holds; AC 2 worse, no Dexterity to AC",
        _FROZEN,
        traits=(*CANNOT_ACT, _OFF_GUARD),
    ),
    Feature("unconscious", "helpless", _AT_MERCY, traits=HELPLESS),
)
