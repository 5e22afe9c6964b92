"""A 5e duel in which nobody is asked anything, and the weapons for it."""

from bot.model.abilities import Alter, Attack, Feature
from bot.model.terms import Amount, Cost, Damage, Modifier, Pool
from tests.rules.probes import duel, on, settle

ROD = Attack("rod", 0, (Damage("1"),))
BOW = Attack("bow", 0, (Damage("1"),), ("ranged",), range=20, long_range=50)


def bout(wren=None, *, rules="5e", at=None, prompts="none", **ogre):
    bench = duel(rules, at=at, wren={"attacks": (ROD,)} | (wren or {}), **{"attacks": (ROD,)} | ogre)
    return settle(bench, prompts=prompts)


def begun(bench):
    bench.begin()
    return bench


def knack(event, what, points=0, **more):
    """A feature that alters one roll a day."""
    return on(
        event, Alter(what, Amount(str(points)) if points else Amount()), cost=Cost("nothing", Pool("Knack")), **more
    )


def edge_on(roll, edge="advantage", *when):
    return Feature("Talent", modifiers=(Modifier((roll,), edge=edge, when=when),))
