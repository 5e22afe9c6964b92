"""What each condition does in 5e."""

from bot.model.abilities import End, Feature, Save, Trigger
from bot.model.terms import Defence, Modifier
from bot.rules.common.conditions import CAN_WALK, DEAD, FLYING, HALF_SPEED, HELPLESS, HOLDING, STILL, TURNED, by_name


def better(*to: str, when: tuple[str, ...] = (), label: str = "") -> Modifier:
    return Modifier(to, edge="advantage", when=when, label=label)


def worse(*to: str, when: tuple[str, ...] = (), label: str = "") -> Modifier:
    return Modifier(to, edge="disadvantage", when=when, label=label)


_DEFENCELESS = (STILL, better("attacked"), Modifier(("str save", "dex save"), fails=True))
_AT_ITS_MERCY = (*HELPLESS, "close hits are critical")
_UNSEEN = (better("attack", when=("not target can see",)), worse("attacked", when=("not target can see",)))
KEEP_CONCENTRATING = Save(
    "con save", plus=("concentration dc",), failed=(End(),), against=("concentration",), who="user"
)
_EXHAUSTION = (
    worse("check"),
    Modifier(("speed",), times=0.5, when=("exhaustion at least:2",)),
    worse("attack", "save", when=("exhaustion at least:3",)),
    Modifier(("speed",), times=0, when=("exhaustion at least:5",)),
)

CONDITIONS = by_name(
    DEAD,
    FLYING,
    HOLDING,
    TURNED,
    Feature(
        "blinded",
        "attacks at disadvantage; attacked at advantage",
        (worse("attack", when=("not can see",)), better("attacked", when=("not can see",))),
        traits=("blind",),
    ),
    Feature("charmed", "cannot attack its charmer"),
    Feature(
        "clinging",
        "moves with the foe it climbed, and attacks it at advantage",
        (better("attack", when=("target is source",)),),
        traits=("ends if unable",),
    ),
    Feature(
        "concentrating",
        "damage calls for a Constitution save",
        triggers=(Trigger("damaged", (KEEP_CONCENTRATING,)),),
        traits=("ends if unable",),
    ),
    Feature("deafened", "cannot hear"),
    Feature("diseased", "has a disease, whose course is the GM's call"),
    Feature("disarmed", "cannot use what it dropped"),
    Feature(
        "dodging",
        "attacked at disadvantage; Dexterity saves at advantage",
        (worse("attacked", when=("can see",)), better("dex save")),
        traits=("ends if unable",),
    ),
    Feature(
        "exhaustion",
        "by level: checks at disadvantage, half speed, attacks and saves too, half HP, no speed, death",
        _EXHAUSTION,
    ),
    Feature("frightened", "attacks and checks at disadvantage", (worse("attack", "check", when=("fear in sight",)),)),
    Feature("grappled", "cannot move", (STILL,)),
    Feature(
        "hiding",
        "unseen until it attacks or casts a spell",
        _UNSEEN,
        triggers=(
            Trigger("has hit", (End(),)),
            Trigger("has missed", (End(),)),
            Trigger("contests", (End(),)),
            Trigger("casts", (End(),), ("not spell attacks",)),
        ),
        traits=("hiding",),
    ),
    Feature("incapacitated", "no actions or reactions", traits=(*HELPLESS, CAN_WALK)),
    Feature("invisible", "attacks at advantage; attacked at disadvantage", _UNSEEN, traits=("unseen",)),
    Feature("paralyzed", "cannot act; close hits are critical", _DEFENCELESS, traits=_AT_ITS_MERCY),
    Feature(
        "petrified",
        "cannot act; resists all damage; immune to poison",
        _DEFENCELESS,
        (Defence("resist", "all"), Defence("immune", "poison"), Defence("immune", "poisoned")),
        traits=HELPLESS,
    ),
    Feature("poisoned", "attacks and checks at disadvantage", (worse("attack", "check"),)),
    Feature(
        "prone",
        "crawls; attacks at disadvantage; attacked at advantage up close, disadvantage from afar",
        (
            worse("attack"),
            better("attacked", when=("within:5",)),
            worse("attacked", when=("not within:5",), label="target prone, from afar"),
        ),
    ),
    Feature(
        "restrained",
        "cannot move; attacks at disadvantage; attacked at advantage",
        (STILL, worse("attack", "dex save"), better("attacked")),
    ),
    Feature("slowed", "half speed", (HALF_SPEED,)),
    Feature("stable", "makes no death saves"),
    Feature("stunned", "cannot act; attacked at advantage", _DEFENCELESS, traits=HELPLESS),
    Feature(
        "surprised",
        "cannot move, act or react until its first turn ends",
        (STILL,),
        triggers=(Trigger("turn end", (End(),)),),
        traits=("only moves", "no reactions"),
    ),
    Feature("unconscious", "cannot act; close hits are critical", _DEFENCELESS, traits=_AT_ITS_MERCY),
)
