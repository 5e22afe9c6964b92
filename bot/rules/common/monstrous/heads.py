"""A hydra's heads. It has one for each bite of its multiattack."""

from bot.engine import pools
from bot.engine.scene import Scene
from bot.engine.situation import holds
from bot.engine.triggers import Run
from bot.model.abilities import Call
from bot.model.narration import plural
from bot.model.stats import MAX_ATTACKS
from bot.rules.common.harm import restore
from bot.rules.common.steps import procedure

_SEVERED, _THIS_TURN = "severed heads", "damage this turn"


@procedure("lose a head")
def lose_a_head(scene: Scene, run: Run, call: Call) -> None:
    """A head dies if it has taken {damage} damage in this turn. With no head left, it dies."""
    hydra, least = scene[run.actor], int(call.given.get("damage", 25))
    if not scene.this_turn(hydra, _THIS_TURN):
        scene.forget(hydra, _THIS_TURN)
    before = scene.since_its_turn(hydra, _THIS_TURN)
    scene.record(hydra, _THIS_TURN, run.facts.damage)
    if hydra.has("dead") or not hydra.routine or not before < least <= before + run.facts.damage:
        return
    spent = hydra.spent | {_SEVERED: hydra.spent.get(_SEVERED, 0) + 1}
    hydra = scene.update(hydra, routine=hydra.routine[1:], spent=spent)
    scene.tell(hydra, f"One of the heads of {hydra} dies, leaving {len(hydra.routine) or 'none'}.")
    if not hydra.routine:
        scene.rules.slay(scene, hydra)


@procedure("regrow heads")
def regrow_heads(scene: Scene, run: Run, call: Call) -> None:
    """Unless it was burnt, grows two heads for each that died since its last turn, and regains hit points."""
    hydra = scene[run.actor]
    grown = 2 * hydra.spent.get(_SEVERED, 0)
    pools.refill(scene, hydra, [_SEVERED])
    if grown and hydra.routine and holds(["not took:fire"], run.situation(scene)):
        hydra = scene.update(hydra, routine=(hydra.routine + hydra.routine[:1] * grown)[:MAX_ATTACKS])
        restore(scene, hydra, int(call.given.get("each", 0)) * grown + int(call.given.get("in all", 0)))
        scene.tell(hydra, f"{hydra} grows {plural(grown, 'head')}, and now has {len(hydra.routine)}.")
