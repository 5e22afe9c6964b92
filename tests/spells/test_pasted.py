"""Spells that are in no table, pasted in the books' turns of phrase."""

from bot.model.casting import Casting
from bot.rules import VOCABULARIES
from bot.sheets.mapping import build
from tests.spells.table import Table


def knowing(text):
    actions = build({"name": "Wren", "hp": "50", "abilities": text}, VOCABULARIES["5e"]).actions
    casting = Casting("int", dc=15, attack=7, level=5, slots=(2, 2, 2))
    table = Table().add("Wren", player=True, initiative=20, actions=actions, casting=(casting,), scores={"int": 18})
    table.add("Orc", initiative=10).begin()
    return table


def test_a_cantrip_grows_by_a_die():
    table = knowing(
        "Knell. Necromancy cantrip. Range: 60 feet. You point at one creature you can see within range. The target "
        "must succeed on a Wisdom saving throw or take 1d8 necrotic damage. The spell's damage increases by one die "
        "when you reach 5th level (2d8), 11th level (3d8), and 17th level (4d8)."
    )
    table.cast("Wren", "knell", "3 4 14", targets="Orc")
    assert table.hp("Orc") == [43]


def test_a_held_condition_has_its_repeated_save():
    table = knowing(
        "Frost Bind. 2nd-level evocation. Range: 60 feet. Duration: Concentration, up to 1 minute. The target must "
        "succeed on a Strength saving throw or be restrained for the duration. At the end of each of its turns, the "
        "target can make another Strength saving throw. On a success, the spell ends on the target."
    )
    table.cast("Wren", "frost bind", "14", targets="Orc")
    assert (table.conditions("Orc"), table.conditions("Wren")) == (["restrained"], ["concentrating"])
    table.next()
    table.next("15")
    assert table.conditions("Orc") == table.conditions("Wren") == []


def test_healing_with_no_target_is_for_the_caster():
    table = knowing(
        "Knit. 1st-level evocation. Range: Touch. A creature you touch regains a number of Hit Points equal to 2d6 "
        "plus your spellcasting ability modifier."
    )
    table.damage("Wren", 20)
    table.cast("Wren", "knit", "1 1")
    assert table.hp("Wren") == [36]


def test_rays_are_shared_and_a_higher_slot_adds_one():
    table = knowing(
        "Icicles. 1st-level evocation. Range: 90 feet. You create two rays of ice. Make a ranged spell attack for "
        "each ray. On a hit, the target takes 1d6 cold damage. You create one additional ray for each slot level "
        "above 1st."
    )
    table.cast("Wren", "icicles", "10 1 10 2 10 3", targets="Orc", level=2)
    assert table.hp("Orc") == [44]
