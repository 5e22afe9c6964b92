"""Ways of fighting that a creature takes up with /use, and keeps until its next turn."""

from bot.model.abilities import Action, Apply, Call, Feature
from bot.model.terms import FREE, SELF, Aim, Cost, Lasting, Modifier

UNTIL_ITS_TURN = Lasting(until="start", whose="user")
_MELEE = ("melee",)
_DODGING = ("on guard",)

STANCES = (
    Feature(
        "using power attack",
        "trades melee attack bonus for damage, doubled with two hands and none with a light weapon",
        (
            Modifier(("attack",), plus=("minus points of:using power attack",), when=_MELEE, label="Power Attack"),
            Modifier(("damage",), plus=("power attack damage",), when=_MELEE, label="Power Attack"),
        ),
    ),
    Feature(
        "using combat expertise",
        "trades attack bonus for AC",
        (
            Modifier(("attack",), plus=("minus points of:using combat expertise",), label="Combat Expertise"),
            Modifier(("ac",), plus=("points of:using combat expertise",), when=_DODGING, label="Combat Expertise"),
        ),
    ),
    Feature(
        "fighting defensively",
        "-4 to attack; AC 2 better",
        (Modifier(("attack",), -4), Modifier(("ac",), 2, when=_DODGING)),
    ),
    Feature(
        "in total defense",
        "AC 4 better; no attacks, of opportunity or otherwise",
        (Modifier(("ac",), 4, when=_DODGING, label="total defense"),),
        traits=("cannot attack",),
    ),
    Feature(
        "subduing",
        "-4 to melee attacks, which deal nonlethal damage",
        (Modifier(("attack",), -4, when=("melee", "not attack is:nonlethal")),),
    ),
)


def stance(name: str, condition: str, most: int | None = None) -> Action:
    """With `most`, it takes a number up to that and up to its base attack. 0 leaves only the base attack."""
    given: dict[str, int | str] = {"stance": condition} if most is None else {"stance": condition, "most": most}
    when = () if most is None else ("base attack at least:1",)
    return Action(name, (Call("take stance", given, who="user"),), FREE, SELF, when)


_AIDED = Feature("aided", modifiers=(Modifier(("attack",), 2, once=True),))
EVERYONES = (
    stance("Fight defensively", "fighting defensively"),
    stance("Subdue", "subduing"),
    Action("Total defense", (Apply("in total defense", lasts=UNTIL_ITS_TURN, who="user"),), aim=SELF),
    Action(
        "Aid another",
        (Call("aid another", do=(Apply("aided", _AIDED, UNTIL_ITS_TURN),)),),
        aim=Aim(range=10, affects="allies"),
        when=("not has:grappling",),
    ),
    Action(
        "Coup de grace",
        (Call("take the whole turn", who="user"), Call("coup de grace")),
        Cost("action"),
        Aim(affects="foes", when=("target is:helpless", "not target immune to:critical hits")),
        ("can make a full attack",),
    ),
)
