"""A 1e duel in which nobody is asked anything, and the weapons for it."""

from bot.engine.conditions import inflict
from bot.model.abilities import Attack
from bot.model.creature import Condition
from bot.model.terms import Damage
from tests.rules.probes import duel, settle

CLAW = Attack("claw", 0, (Damage("1"),), ("natural",))
BITE = Attack("bite", 0, (Damage("2"),), ("natural",))
SWORD = Attack("sword", 0, (Damage("1d8"),), length=3)
SPEAR = Attack("spear", 0, (Damage("1d6+1"),), ("set",), length=6)
DAGGER = Attack("dagger", 0, (Damage("1"),), ("thrown",), length=1)
BOW = Attack("bow", 0, (Damage("1"),), ("ranged",), range=10, long_range=30)


def brawl(wren=None, *, at=None, prompts="none", **ogre):
    """Neither has a weapon unless it is given one."""
    bench = duel("1e", at=at, wren={"attacks": ()} | (wren or {}), **{"attacks": ()} | ogre)
    return settle(bench, prompts=prompts)


def begun(bench):
    """The party acts first."""
    bench.begin("6 1")
    return bench


def next_round(bench):
    """From the party's turn to the party's turn."""
    return bench.next() + bench.next("6 1")


def afflict(bench, name, condition, level):
    bench.run(lambda scene: inflict(scene, bench[name], Condition(condition, level=level)))
    return bench
