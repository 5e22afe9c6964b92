"""/cast's suggestions, /effect and /lookup, as they are typed."""

import pytest

from bot.engine.bestiary import listings, monster
from bot.rules import RULESETS
from bot.sheets.wording import ability_lines
from bot.ui.reference import bundled_cards, entry_names

WREN = "gm> /encounter add name:Wren player:ana class:wizard 5 int:18 hp:32 ac:12"


def test_suggestions_keep_a_secret_casters_spells_secret(game):
    game.play(f"""
        {WREN} spells:fire bolt, shield
        gm> /encounter add name:Mage
    """)
    assert game.suggest("ana", "/cast spell:fi") == ["Fire Bolt"]
    assert game.suggest("gm", "/cast actor:Mage spell:cone") == ["Cone of Cold"]
    assert "Cure Wounds" in game.suggest("ana", "/cast actor:Mage spell:cure")


def test_a_pasted_spell_runs_with_the_casters_figures(game):
    lance = (
        "Frost Lance. 2nd-level evocation. Casting Time: 1 action. Range: 60 feet. Duration: Instantaneous. "
        "Choose a creature within range. The target must make a Constitution saving throw. A target takes 3d8 cold "
        "damage on a failed save, or half as much damage on a successful one. At Higher Levels. When you cast this "
        "spell using a spell slot of 3rd level or higher, the damage increases by 1d8 for each slot level above 2nd."
    )
    game.play(f"""
        {WREN} abilities:{lance}
        gm> /encounter add name:Post hp:50
        gm> /cast actor:Wren spell:frost lance level:3 targets:Post dice:2 2 2 2 14
        ? Post hp=42
        gm> /cast actor:Wren spell:frost lance targets:Post dice:2 2 2 15
        ? Post hp=39
    """)


def test_a_quick_effect_counts_and_runs_out(game):
    game.play(f"""
        {WREN} initiative:20
        gm> /encounter add name:Orc initiative:10
        gm> /init roll
        ana> /effect targets:Wren does:+2 AC and resist fire for 1 round name:Ward
        ? Wren +ward
        gm> /attack actor:Orc target:Wren dice:8
        ? failure
        gm> /damage target:Wren amount:10 type:fire
        ? Wren hp=27
        gm*2> /init next
        ? Wren -ward
    """)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("+2 AC for a minute", "+2 to AC. It lasts for 1 minute."),
        ("AC +1, −1d4 to attack rolls and saving throws", "-1d4 to attack rolls and saves"),
        ("advantage on Dexterity saves until the end of its next turn", "Advantage on Dexterity saves"),
        ("+1d6 fire damage", "+1d6 fire to damage"),
        ("+2 luck", "no roll or figure"),
        ("+1d4 AC", "plain number"),
        ("glows", "cannot read"),
    ],
)
def test_quick_effects_as_people_type_them(game, typed, said):
    game.play(f"""
        {WREN}
        gm> /effect targets:Wren does:{typed}
        ? says {said}
    """)


def test_lookup_needs_no_fight_and_is_private(game):
    game.play("""
        ana> /lookup name:fireball
        ? says 8d6 fire
        ana> /lookup name:cure wounds rules:5e-2024
        ? says 2d8
        ana> /lookup name:adult red dragon
        ? says Fire Breath
        ana> /lookup name:prone
        ? says disadvantage
        ana> /lookup name:sneak attack
        ? says rogue
        ana> /lookup name:pack tactics
        ? says ally
        ana> /lookup name:firebal
        ? says 8d6
        ana> /lookup name:fyreball
        ? says Did you mean Fireball
        ? never Fireball
    """)


def test_a_kept_monster_is_only_for_its_keeper(game):
    game.play("""
        gm> /encounter add name:Gloomfang hp:77
        gm> /bestiary keep
        gm> /lookup name:gloomfang
        ? says 77
        ana> /lookup name:gloomfang
        ? hides 77
    """)
    assert game.suggest("gm", "/lookup name:gloomf") == ["Gloomfang"]
    assert game.suggest("ana", "/lookup name:gloomf") == []


@pytest.mark.parametrize("key", RULESETS)
def test_every_suggested_entry_can_be_shown(key):
    rules = RULESETS[key]
    assert [name for name in entry_names(rules) if not bundled_cards(name, rules)] == []


@pytest.mark.parametrize("key", ["5e", "5e-2024"])
def test_no_monsters_wording_shows_a_gap(key):
    lines = [line for one in listings(key) for line in ability_lines(monster(one.name, key))]
    assert len(lines) > 500
    assert [line for line in lines if "{" in line or "|" in line] == []


def test_a_monsters_daily_spell_is_counted_whichever_command_casts_it(game):
    game.play("""
        gm> /encounter start rules:5e-2024
        gm> /encounter add name:Mage
        gm*2> /cast actor:Mage spell:misty step
        gm> /use actor:Mage ability:misty step
        ? accepted
        gm> /cast actor:Mage spell:misty step
        ? refused
    """)


def test_a_limit_beside_a_bundled_entrys_name_is_shown(game):
    game.play("""
        gm> /lookup name:Night Hag
        ? says For the GM: Hag Form Only
        ? says Plane shift (self only)
        gm> /lookup name:Aboleth rules:5e-2024
        ? says 4/Day in Lair
    """)
