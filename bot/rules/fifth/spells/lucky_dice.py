"""Spell attacks that do more when their damage dice fall a certain way."""

from msgspec.structs import replace

from bot.engine.nearness import near
from bot.engine.scene import Scene
from bot.engine.stages import stage
from bot.engine.triggers import MOST_CHOICES, PASS, Run, run_steps
from bot.model.abilities import Call, Hurt, Strike
from bot.model.narration import strong
from bot.model.terms import Damage
from bot.rules.common.steps import procedure


@procedure("burst")
def burst(scene: Scene, run: Run, call: Call) -> None:
    """Each {face} on a damage die adds another such die, as many times as the caster's modifier."""
    best, attack = int(call.given["face"]), run.facts.attack
    due, added = run.facts.faces.count(best), list[int]()
    while due and len(added) < run.power.modifier:
        added.append(scene.dice.face(best).number)
        due -= added[-1] != best
    if attack and added:
        scene.say(f"{strong(run.name)} bursts, and adds {', '.join(map(str, added))}.")
        run_steps(scene, replace(run, steps=(Hurt((Damage(str(sum(added)), attack.damage[0].type),)),)))


@procedure("leap")
def leap(scene: Scene, run: Run, call: Call) -> None:
    """If two damage dice match, it leaps at a new target within {feet} ft, once for each level of the slot."""
    attack, faces, caster = run.facts.attack, run.facts.faces, scene[run.actor]
    struck = [*map(int, str(call.given.get("struck", "")).split()), *run.targets]
    if not (attack and run.targets) or len({*faces}) == len(faces) or len(struck) > run.power.slot:
        return
    last = scene[run.targets[0]]
    others = near(scene, last, int(call.given["feet"])) if last.at else scene.fight
    foes = [c for c in others if c.side != caster.side and c.id not in struck and not (c.down or c.hidden)]
    if not foes:
        scene.say(f"Two dice match, but {strong(run.name)} has nobody to leap to.")
        return
    again = replace(call, given=call.given | {"struck": " ".join(map(str, struck))})
    run = replace(run, steps=(Strike(own=replace(attack, on_hit=(again,))),))
    choices = {str(foe.id): foe.name for foe in foes[:MOST_CHOICES]} | {PASS: "Pass"}
    prompt = f"Two dice match. At whom does {run.name} leap?"
    scene.ask(_leap_at, run, caster.id, "choice", prompt, choices, str(foes[0].id))


@stage("5e.leap", lapses=False)
def _leap_at(scene: Scene, run: Run) -> None:
    if run.answer != PASS and (target := scene.fight.creatures.get(int(run.answer))):
        scene.say(f"{strong(run.name)} leaps at {target}.")
        run_steps(scene, replace(run, targets=(target.id,), aimed=(), answer=""))
