"""A 3.5 duel in which nobody is asked anything, and the weapons for it."""

from bot.model.abilities import Attack
from bot.model.terms import Damage
from tests.rules.probes import duel, settle

SWORD = Attack("sword", 0, (Damage("1d20", "slashing"),))
KNIFE = Attack("knife", 0, (Damage("1d4", "piercing"),), ("light",))
CLAW = Attack("claw", 0, (Damage("1", "slashing"),), ("natural",))
BITE = Attack("bite", 0, (Damage("2", "piercing"),), ("natural",))
BOW = Attack("bow", 0, (Damage("1"),), ("ranged",))


def bout(*traits, at=None, wren=None, **ogre):
    """The traits are Wren's. Ogre has no weapon unless it is given one."""
    bench = duel("3.5", at=at, wren={"traits": traits} | (wren or {}), **{"attacks": ()} | ogre)
    return settle(bench, prompts="none")


def in_turns(bench):
    """Wren's turn of the second round, when nobody is flat-footed."""
    bench.begin()
    while bench.fight.clock.round == 1:
        bench.next()
    return bench


def mounted(bench, rider, **steed):
    bench.add("Mule", **{"size": "large", "attacks": (), "side": bench[rider].side, "initiative": 1} | steed)
    bench.do("mount", rider, mount="Mule")
    return bench


def squares(bench, *names):
    return " ".join(bench[name].at for name in names or ("Wren", "Ogre"))
