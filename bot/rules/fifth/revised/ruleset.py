"""The 2024 rules, where they differ from 5e."""

import dataclasses

from msgspec.structs import replace

from bot.engine.scene import Scene
from bot.engine.triggers import Run
from bot.model.abilities import Action, Apply, Call
from bot.model.creature import Condition
from bot.model.terms import SELF
from bot.rules.common.basic_actions import escape
from bot.rules.common.steps import procedure
from bot.rules.fifth.basic_actions import BASIC_ACTIONS, sneak
from bot.rules.fifth.classes.choices import CHOICES_2024
from bot.rules.fifth.revised.conditions import REVISED_CONDITIONS
from bot.rules.fifth.revised.unarmed import unarmed_dc
from bot.rules.fifth.ruleset import Fifth
from bot.rules.fifth.vocabulary import VOCABULARY

_HIDE_DC = 15
_HIDE = Action("Hide", (Call("hide by dc", who="user"),), aim=SELF)


class Revised(Fifth):
    """The 2024 revision (SRD 5.2.1). Attacks, damage and dying are as in 5e: advantage and disadvantage cancel to one
    d20, a natural 20 rolls the damage dice twice, and a player's creature makes death saves at 0 hit points.

    A grapple or a shove is a saving throw. Each level of exhaustion takes 2 off every d20 roll and 5 ft off speed.
    A grappled creature attacks anyone but its grappler at disadvantage, and a stunned one can still move. Hiding is a
    DC 15 Stealth check. The surprised roll initiative at disadvantage. A turn has room for one spell slot. Some
    classes master their weapons, and a long rest brings back every hit die.
    """

    words = dataclasses.replace(VOCABULARY, key="5e-2024", conditions=REVISED_CONDITIONS, features=CHOICES_2024)
    extends = ("5e",)
    evades_while_helpless = False
    one_slot_a_turn = True
    basic_actions = (*(action for action in BASIC_ACTIONS if action.name != _HIDE.name), _HIDE)

    def escape_grapple(self, scene: Scene, run: Run, hold: Condition) -> None:
        """For a grapple that the GM gave by hand, and so has no DC."""
        holder = scene.fight.creatures.get(hold.source)
        if holder is None:
            super().escape_grapple(scene, run, hold)
            return
        held = scene[run.actor]
        with_dc = (replace(c, escape=unarmed_dc(holder)) if c.key == hold.key else c for c in held.conditions)
        scene.update(held, conditions=tuple(with_dc))
        escape(scene, run, Call("escape"))


@procedure("hide by dc")
def hide(scene: Scene, run: Run, _call: Call) -> None:
    """Becomes invisible on a DC 15 Stealth check, until it attacks or casts a spell."""
    scene.step(f"Stealth, DC {_HIDE_DC}", "Whether it is out of every foe's sight is the GM's call.")
    hiding = Apply("hiding", also=(Apply("invisible"),))
    sneak(scene, run, _HIDE_DC, hiding, "A foe finds it with a Perception check that meets that total.")
