"""The conditions that the 2024 rules change or add."""

from msgspec.structs import replace

from bot.engine.situation import Situation, quantity
from bot.model.abilities import Alter, End, Feature, Trigger
from bot.model.terms import Defence, Modifier
from bot.rules.common.conditions import CAN_WALK, STILL, by_name
from bot.rules.fifth.condition_table import CONDITIONS, KEEP_CONCENTRATING, better, worse

_HARDEST_CONCENTRATION = 30
_REROLL = (Alter("reroll"), End())


@quantity("capped concentration dc")
def _capped_concentration_dc(situation: Situation) -> int:
    """Half the damage, from 10 to 30."""
    return min(_HARDEST_CONCENTRATION, max(10, situation.facts.damage // 2))


def _with(name: str, *modifiers: Modifier) -> Feature:
    return replace(CONDITIONS[name], modifiers=(*CONDITIONS[name].modifiers, *modifiers))


_SLOW_TO_START = worse("initiative")
_STUNNED = _with("stunned", _SLOW_TO_START)

REVISED_CONDITIONS = by_name(
    *CONDITIONS.values(),
    *(_with(name, _SLOW_TO_START) for name in ("incapacitated", "paralyzed", "unconscious")),
    _with("invisible", better("initiative")),
    replace(
        _STUNNED,
        modifiers=tuple(modifier for modifier in _STUNNED.modifiers if modifier != STILL),
        traits=(*_STUNNED.traits, CAN_WALK),
    ),
    replace(
        _with("petrified", _SLOW_TO_START),
        text="cannot act; resists all damage; cannot be poisoned",
        defences=(Defence("resist", "all"), Defence("immune", "poisoned")),
    ),
    replace(
        _with("grappled", worse("attack", when=("not target is source",))),
        text="cannot move; attacks at disadvantage, except on its grappler",
    ),
    replace(
        CONDITIONS["concentrating"],
        triggers=(Trigger("damaged", (replace(KEEP_CONCENTRATING, plus=("capped concentration dc",)),)),),
    ),
    replace(CONDITIONS["hiding"], text="invisible until it attacks or casts a spell", modifiers=(), traits=()),
    Feature(
        "exhaustion",
        "each level takes 2 off its d20 rolls and 5 ft off its speed; the sixth kills",
        (
            Modifier(("attack", "save", "check", "initiative"), plus=("minus 2 times exhaustion",)),
            Modifier(("speed",), plus=("minus 5 times exhaustion",)),
        ),
    ),
    Feature(
        "heroic inspiration",
        "may reroll a failed attack, save or check, once",
        triggers=tuple(Trigger(event, _REROLL, asks=True) for event in ("would miss", "fails save", "fails check")),
    ),
    Feature(
        "surprised",
        "rolls initiative at disadvantage",
        (replace(_SLOW_TO_START, once=True),),
        triggers=(Trigger("turn start", (End(),)),),
    ),
)
