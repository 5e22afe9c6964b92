"""Something that happens only some of the time."""

from msgspec.structs import replace

from bot.engine.scene import Scene
from bot.engine.triggers import Run, run_steps
from bot.model.abilities import Call
from bot.rules.common.steps import living_targets, procedure


@procedure("percent chance")
def percent_chance(scene: Scene, run: Run, call: Call) -> None:
    """With a {percent}% chance."""
    percent, chosen = int(call.given.get("percent", 0)), []
    for target in living_targets(scene, run):
        face = scene.dice.face(100)
        needed = scene.fight.number(run.situation(scene).owner, f" against {percent}%")
        verdict = "it works" if face.number <= percent else "nothing comes of it"
        scene.tell(target, f"{run.name} ({target}): d100 ({face}){needed}, and {verdict}.")
        if face.number <= percent:
            chosen.append(target.id)
    if chosen:
        run_steps(scene, replace(run, steps=call.do, targets=tuple(chosen)))
