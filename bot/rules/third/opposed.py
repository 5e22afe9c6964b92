"""Opposed checks of bulk and balance."""

from bot.engine.checks import Check, Rolled
from bot.engine.scene import Scene
from bot.model.creature import Creature
from bot.model.narration import secret
from bot.model.stats import ABILITIES, SIZES
from bot.rules.third.conditions import changes_for


def opposed_check(scene: Scene, creature: Creature, *abilities: str) -> Check:
    """The better of the abilities, with size. Which is better is one of a creature's secrets."""
    checks = [Check(creature, ABILITIES[a], creature.modifier(a), changes_for(scene, creature, a)) for a in abilities]
    check = max(checks, key=lambda check: check.modifier)
    if len(checks) > 1 and scene.fight.is_secret(creature):
        check.label = secret(check.label, "Strength or Dexterity")
        check.modifiers = [(amount, secret(cause)) for amount, cause in check.modifiers]
    check.add(4 * (SIZES.index(creature.size) - SIZES.index("medium")), "size")
    return check


def wins(scene: Scene, starter: Check, opponent: Check) -> bool:
    def judge(mine: Rolled, theirs: Rolled) -> bool | None:
        # Of equal totals, the one with the lower die has the higher modifier, a typed bonus included.
        lead = (mine.total - theirs.total) or (theirs.natural - mine.natural)
        return lead > 0 if lead else None

    return scene.test(judge, starter, opponent)
