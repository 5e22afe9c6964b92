"""Starting a fight, setting it up, and ending it."""

import time

from msgspec.structs import replace

from bot.engine.access import may_undo_back
from bot.engine.characters import Characters, retie
from bot.engine.ruleset import Ruleset
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.model.creature import PARTY
from bot.model.encounter import ChargeRule, Encounter, Setup
from bot.model.narration import Step, listing, plural
from bot.spelling import clean_name


def replace_fight(scene: Scene, fight: Encounter, rules: Ruleset) -> None:
    """The GMs of a running fight stay GMs of the one that replaces it, and a GM's bans go on to their next."""
    old = scene.fight.setup
    gms = old.gms if old.running else (scene.user,)
    setup = replace(
        fight.setup,
        id=max(old.id + 1, time.time_ns() // 1000),
        running=True,
        rules=rules.words.key,
        gms=gms,
        former_gms=may_undo_back(scene.fight) if old.running else old.gms,
        banned=old.banned if scene.user in old.gms else (),
    )
    scene.touched.update(scene.fight.creatures, fight.creatures)
    scene.fight = replace(fight, setup=setup, creatures={**fight.creatures})
    scene.rules, scene.by_gm = rules, True


def start(scene: Scene, rules: Ruleset, charge: ChargeRule = "standard", name: str = "") -> None:
    require_charge_rule(rules, charge)
    setup = Setup(charge=charge, name=clean_name(name) if name else "Encounter")
    replace_fight(scene, Encounter(setup=setup), rules)


def require_charge_rule(rules: Ruleset, charge: ChargeRule | None) -> None:
    if charge == "reckless" and not rules.has_reckless_charge:
        raise Refusal(f"The reckless charge is a 5e variant, and these rules are {rules.words.key}.")


def end(scene: Scene) -> None:
    fight = scene.fight
    scene.change(setup=replace(fight.setup, running=False), questions=())
    rounds = f" after {plural(fight.clock.round, 'round')}" if fight.clock.round else ""
    scene.card.title = f"{fight.setup.name} ends{rounds}"
    seen = [creature for creature in fight if not creature.hidden]
    for side in sorted({creature.side for creature in seen}, key=lambda side: (side != PARTY, side)):
        members = [creature for creature in seen if creature.side == side]
        scene.step(side.capitalize())
        for creature in (c for c in members if not c.has("dead")):
            conditions = "".join(f", {c}" for c in creature.conditions if c.name != creature.health)
            scene.say(f"{creature}: {fight.health_of(creature)}{conditions}")
        if dead := [str(creature) for creature in members if creature.has("dead")]:
            scene.say(f"Dead: {listing(dead)}")
    scene.note("Ended by mistake? /undo brings it back.")


def restore(scene: Scene, fight: Encounter, rules: Ruleset, characters: Characters, channel: int) -> None:
    was_running = scene.fight.setup.running and bool(scene.fight.order)
    questions = tuple(replace(q, revision=scene.revision, origin=scene.revision) for q in fight.questions)
    replace_fight(scene, replace(fight, questions=questions), rules)
    card = scene.card
    card.audience = "gm"
    if was_running:
        scene.note("It replaces the fight that was here. /undo brings that back.")
    retie(scene, characters, channel)
    card.title, count = f"{fight.setup.name} is restored", len(scene.fight.order)
    stage = f"in round {fight.clock.round}" if fight.clock.round else "before initiative"
    summary = f"A {rules.words.key} fight of {plural(count, 'creature')}, {stage}."
    card.steps.insert(0, Step("", [summary]))
