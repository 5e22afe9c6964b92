"""Ways to look inside a Bench, and small content to play on one."""

import re

import pytest
from msgspec.structs import replace

from bot.engine.scene import Scene
from bot.engine.situation import NO_POWER, Facts, Situation, holds, total
from bot.errors import Refusal
from bot.model.abilities import Action, Apply, Feature, Hurt, Trigger
from bot.model.casting import ClassLevel
from bot.model.narration import STRONG, reveal
from bot.model.terms import FREE, Aim, Damage
from bot.rules.offers.planning import Repertoire
from tests.rules.bench import GM, Bench

FAR = Aim(range=120)


def duel(rules="5e", *, at=None, wren=None, **ogre):
    """Wren is a player's and goes first. `at` holds their two squares."""
    bench, (here, there) = Bench(rules), at.split() if at else (None, None)
    bench = bench.map() if at else bench
    return bench.add("Wren", player=True, at=here, initiative=20, **wren or {}).add(
        "Ogre", at=there, initiative=10, **ogre
    )


def play(bench, order, dice="", actor="Wren", **options):
    """One of a duel acts on the other."""
    return bench.do(order, actor, dice, **{"target": "Ogre" if actor == "Wren" else "Wren"} | options)


def summoned(bench):
    return [creature for creature in bench.fight if creature.name not in ("Wren", "Ogre")]


def classed(text, **more):
    """From "fighter 3, rogue 2"."""
    classes = tuple(ClassLevel(name, int(level)) for name, level in map(str.split, text.split(", ")))
    return {"classes": classes, "level": sum(each.level for each in classes)} | more


def scene_of(bench, user=GM):
    return Scene(bench.fight, bench.rules, bench.revision, user)


def able(bench, user=GM, slot=0):
    return Repertoire(scene_of(bench, user), bench["Wren"], slot)


def situation(bench, user="Wren", target="Ogre", *, source=None, power=NO_POWER, **facts):
    return Situation(
        scene_of(bench), bench[user], bench[target], Facts(**facts), bench[source].id if source else 0, power
    )


def is_true(bench, predicate, *who, **facts):
    return holds([predicate], situation(bench, *who, **facts))


def amount(bench, quantity, *who, **facts):
    return total([quantity], situation(bench, *who, **facts))


def edit(bench, name, **changes):
    bench.run(lambda scene: scene.update(bench[name], **changes))
    return bench


def settle(bench, **settings):
    bench.run(lambda scene: scene.change(setup=replace(scene.fight.setup, **settings)))
    return bench


def refusal(saying):
    return pytest.raises(Refusal, match=f"{STRONG}?".join(map(re.escape, saying)))


def notes(bench):
    return [reveal(note, gm=True).replace("\x04", "") for card in bench.cards for note in card.notes]


def act(*steps, aim=FAR, name="Zap", **more):
    return Action(name, steps, aim=aim, **more)


def harm(points, kind="", **more):
    return Hurt((Damage(str(points), kind),), **more)


def on(event, *steps, name="Knack", cost=FREE, **more):
    """A feature with one trigger."""
    return Feature(name, triggers=(Trigger(event, steps, cost=cost, **more),))


def marked(*traits, name="Knack"):
    return Feature(name, traits=traits)


def effect(name, **parts):
    return Apply(name, Feature(name, **parts))


def zapper(*steps, rules="5e", at=None, aim=FAR, wren=None, **ogre):
    """A duel in which Wren has one action, Zap."""
    return duel(rules, at=at, wren={"actions": (act(*steps, aim=aim),)} | (wren or {}), **ogre)


def zap(bench, dice="", targets="Ogre", **options):
    return bench.use("Wren", "Zap", dice, **({"targets": targets} if targets else {}), **options)
