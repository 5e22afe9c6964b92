"""The special attacks and figures of an adventure's short block."""

import pytest

from bot.importing.reading import read
from bot.model.abilities import Save
from bot.rules.common.aiming import all_steps
from bot.rules.first.vocabulary import VOCABULARY as FIRST
from bot.rules.third.vocabulary import VOCABULARY as THIRD


def beast(specials):
    return read(f"Beast: AC 6; HD 2; hp 11; #AT 1; D 1-6; SA {specials}", FIRST).creatures[0]


@pytest.mark.parametrize(
    ("specials", "save", "change"),
    [
        ("poison (save at +1), surprise on 1-5", "poison save", 1),
        ("poison, save at +2", "poison save", 2),
        ("weak poison (+4 to save)", "poison save", 4),
        ("paralysis (-2)", "paralysis save", -2),
    ],
)
def test_a_change_to_the_save_is_the_victim_s(specials, save, change):
    feature = beast(specials).features[0]
    step = next(step for step in all_steps(feature.triggers[0].do) if isinstance(step, Save))
    assert (step.ability, step.modifiers[0].amount, feature.modifiers) == (save, change, ())


def test_a_poison_that_is_not_understood_gives_the_monster_no_bonus():
    feature = beast("sleep poison (save at +2)").features[0]
    assert "sleep poison" in feature.text
    assert not feature.modifiers


@pytest.mark.parametrize("specials", ["energy drain (2 levels)", "drains 2 levels"])
def test_a_drain_comes_with_a_hit(specials):
    assert beast(specials).features[0].triggers[0].do[0].given == {"levels": 2}


def test_a_list_of_immunities():
    stats = beast("immune to sleep, charm, hold and cold, regeneration")
    assert {each.against for each in stats.defences} == {"asleep", "charmed", "paralyzed", "cold"}
    assert [feature.name for feature in stats.features] == ["Regeneration"]


def test_a_lich():
    block = (
        "Lich: HD 11d12; hp 74; AC 23; Base Atk +5; Grp +7; Atk touch +5 melee (1d8+5 negative energy); "
        "SQ immunity to cold, polymorph, and mind-affecting attacks"
    )
    lich = read(block, THIRD).creatures[0]
    assert (lich.bonuses["grapple"], lich.attacks[0].damage[0].dice) == (7, "1d8+5")
    assert any(each.against == "mind-affecting" for feature in lich.features for each in feature.defences)
