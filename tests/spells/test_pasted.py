"""Spells that are in no table, pasted in the books' turns of phrase."""

import pytest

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


@pytest.mark.parametrize(
    ("text", "dice", "hp"),
    [
        ("Deals 1d10 lightning damage to one target (Dex save for half).", "8 15", 46),
        ("Target makes a DEX save or takes 3d6 fire damage, half on a success.", "2 2 2 15", 47),
        ("Ranged spell attack, 3d6 lightning damage on a hit.", "3 1 1 1", 47),
        (
            "Make a ranged spell attack. On a hit, the target takes cold damage equal to 1d6 + "
            "your spellcasting ability modifier.",
            "3 1",
            45,
        ),
        ("You create two darts of glass. A dart deals 1d4 + 1 force damage to its target.", "1 2", 45),
    ],
)
def test_damage_in_ordinary_wording(text, dice, hp):
    table = knowing(f"Zap. 1st-level evocation. Range: 30 feet. {text}")
    table.cast("Wren", "zap", dice, targets="Orc")
    assert table.hp("Orc") == [hp]


@pytest.mark.parametrize(
    ("text", "hp"),
    [
        ("Heals one creature for 2d8+3 hit points.", 35),
        ("You regain hit points equal to 2d10 + your spellcasting ability modifier.", 36),
        ("You touch a creature and heal it for 2d8 hit points.", 32),
        ("Light washes over a creature you touch, restoring 2d4 + your spellcasting ability modifier hit points.", 36),
    ],
)
def test_healing_in_ordinary_wording(text, hp):
    table = knowing(f"Soothe. 1st-level evocation. Range: Touch. {text}")
    table.damage("Wren", 20)
    table.cast("Wren", "soothe", "1 1")
    assert table.hp("Wren") == [hp]


@pytest.mark.parametrize(
    ("text", "second", "hp"),
    [
        ("Until the spell ends, your weapon attacks deal an extra 1d6 fire damage on a hit.", "10 1 5", 38),
        ("The next time you hit with a melee weapon attack, the attack deals an extra 1d6 fire damage.", "10 1", 43),
    ],
)
def test_a_spell_adds_to_blows(text, second, hp):
    table = knowing(f"Edge. 1st-level evocation. Casting Time: 1 bonus action. Range: Self. Duration: 1 minute. {text}")
    table.cast("Wren", "edge")
    table.attack("Wren", "Orc", "10 1 5")
    table.attack("Wren", "Orc", second)
    assert table.hp("Orc") == [hp]


def test_a_reaction_spell_is_offered_when_its_caster_is_damaged():
    table = knowing(
        "Rime. 1st-level evocation. Casting Time: 1 reaction, which you take when you are damaged by a creature within "
        "60 feet of you that you can see. Range: 60 feet. The creature that damaged you must make a Dexterity saving "
        "throw. It takes 2d10 cold damage on a failed save, or half as much damage on a successful one."
    )
    table.next()
    table.attack("Orc", "Wren", "10 1 4 4 14")
    table.answer("Rime")
    assert (table.hp("Orc"), table["Wren"].spent) == ([42], {"level 1 slots": 1})


def test_a_reaction_spell_that_raises_ac_is_offered_only_if_it_would_turn_the_hit():
    table = knowing(
        "Deflect. 1st-level abjuration. Casting Time: 1 reaction, which you take when you are hit by an attack. Range: "
        "Self. Until the start of your next turn, you have a +3 bonus to AC, including against the triggering attack."
    )
    table.next()
    table.attack("Orc", "Wren", "13 1")
    table.attack("Orc", "Wren", "12")
    table.answer("Deflect")
    assert (table.hp("Wren"), table.conditions("Wren")) == ([49], ["deflect"])


def test_a_sphere_lies_on_the_point_that_an_earlier_sentence_names():
    table = knowing(
        "Shard. 2nd-level evocation. Range: 90 feet. Ice explodes at a point of your choice within range. Each "
        "creature in a 10-foot-radius sphere must make a Dexterity saving throw, taking 3d8 cold damage on a failed "
        "save, or half as much damage on a successful one."
    )
    aim = table["Wren"].actions[0].aim
    assert (aim.shape, aim.size, aim.range) == ("sphere", 10, 90)
