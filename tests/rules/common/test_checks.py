import pytest

from tests.rules.common.cast import duel, refused

SHEET = {"str": 16, "dex": 9, "wis": 14, "bonuses": "stealth +5, wis save +7"}


@pytest.mark.parametrize(
    ("command", "bonus"),
    [
        ("check skill:stealth", 5),
        ("check skill:Sleight of Hand", -1),
        ("check skill:athl", 3),
        ("check skill:str", 3),
        ("check skill:wisdom", 2),
        ("save ability:wis", 7),
        ("save ability:Wisdom save", 7),
        ("save ability:dexterity", -1),
    ],
)
def test_the_stated_bonus_or_else_the_modifier_must_meet_the_dc(game, command, bonus):
    duel(game, SHEET).play(f"""
        gm> /{command} actor:Brak dc:{10 + bonus} dice:10
        ? success
        gm> /{command} actor:Brak dc:{10 + bonus} dice:9
        ? failure
    """)


@pytest.mark.parametrize("command", ["check skill:stealth", "save ability:wis"])
def test_naturals_are_only_numbers_in_5e(game, command):
    duel(game, SHEET).play(f"gm> /{command} actor:Brak dc:30 dice:20\n? failure")
    game.play(f"gm> /{command} actor:Brak dc:5 dice:1\n? success")


def test_with_no_dc_the_total_is_shown(game):
    duel(game, SHEET).play("gm> /check actor:Brak skill:stealth edge:advantage bonus:+1d4 dice:3 12 2\n? says **19**")


def test_unknown_names_are_refused(game):
    refused(duel(game), "ana> /check skill:stelth", "stealth")
    refused(game, "ana> /save ability:reflex", "saving throw in 5e")
