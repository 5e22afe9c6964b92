"""/cast in the rulesets that have no list of spells, where a spell is an ability that was typed."""

from msgspec.structs import replace

from bot.engine.features import actions_of
from bot.engine.scene import Scene
from bot.engine.situation import NO_POWER
from bot.engine.stages import manoeuvre
from bot.model.names import pick
from bot.rules.common.actions import begin_action
from bot.rules.common.spells.cast import Cast, cast
from bot.spelling import fold


@manoeuvre("cast", "3.5", "1e")
def cast_own(scene: Scene, attempt: Cast) -> None:
    """Casts a spell that was typed into the creature's abilities, with its own figures. /use runs it too.

    Name whom it is for with targets. On a map, at aims an area. Any other spell is left for the GM to judge.
    """
    caster = scene[attempt.actor]
    own = {action.name: (action, held) for action, held in actions_of(scene, caster)}
    if not any(fold(name).startswith(fold(attempt.spell)) for name in own):
        cast(scene, attempt)
        return
    action, held = own[pick(attempt.spell, own, f"a spell that {caster} can cast")]
    power = replace((held and held.feature.power) or NO_POWER, spell=True, magical=True)
    begin_action(scene, attempt, action, held=held, power=power, verb="casts")
