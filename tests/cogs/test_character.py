import pytest

SAVED = """
    gm> /encounter start rules:5e
    ana> /character save name:Mira hp:24 ac:18 attacks:mace +4 1d6+2 bludgeoning
"""


@pytest.fixture(autouse=True)
def saved(game):
    game.play(SAVED)


def test_hit_points_carry_over_unless_full(game):
    game.play("""
        ana> /character join name:mi
        gm> /damage target:Mira amount:9
        gm> /damage target:Mira amount:5
        gm> /undo
        gm> /encounter end
        ! crash
        gm> /encounter start
        ana> /character join name:Mira
        ? Mira hp=15 max_hp=24
        ana> /character join name:Mira
        ? refused
        gm> /encounter remove creature:Mira
        ana> /character join name:Mira full:True
        ? Mira hp=24
    """)


def test_one_that_fell_joins_down(game):
    game.play("ana> /character join name:Mira\ngm> /damage target:Mira amount:24\ngm> /encounter end")
    game.room.new_game().play("gm> /encounter start\nana> /character join name:Mira\n? Mira hp=0 +unconscious")


def test_sheets_are_per_player_and_ruleset(game):
    game.play("""
        ben> /character join name:Mira
        ? refused
        gm> /encounter start rules:1e
        ana> /character join name:Mira
        ? refused
        ? says 1e characters
        ana> /character save name:Mira hp:7
        ana> /character list
        ? says (5e): level 1, 24/24
        ? says (1e): level 1, 7/7
    """)
    assert (game.suggest("ana", "/character join name:m"), game.suggest("ben", "/character join name:m")) == (
        ["Mira"],
        [],
    )


def test_saving_again_overwrites_nothing(game):
    game.play("ana> /character save name:MIRA hp:1\n? says already have\nana> /character join name:Mira\n? Mira hp=24")


def test_edit_and_delete(game):
    game.play("""
        ana> /character edit name:Mira hp:30 ac:19 label:Mirabel
        ana> /character join name:Mirabel
        ? Mirabel hp=30 ac=19
        ana> /character delete name:Mirabel
        ? says mace +4
        ana> /character list
        ? says None yet
        gm> /damage target:Mirabel amount:1
        ? Mirabel hp=29
    """)


def test_import_replaces_only_when_told_and_keeps_wounds(game, tmp_path):
    (tmp_path / "party.csv").write_text("name,hp,ac\nMira,31,20\nPip,12,14\n")
    game.play("""
        ana> /character join name:Mira
        gm> /damage target:Mira amount:4
        ana> /character import file:party.csv
        ? says replace:True
        ana> /character list
        ? hides Pip
        ana> /character import file:party.csv replace:True
        ana> /character list
        ? says 20/31 HP, AC 20
        ? says 12/12
        ? Mira hp=20 max_hp=31
        ? shown changed sheet
    """)
