import pytest

from bot.errors import Refusal
from bot.spelling import clean_name, fold, tidy
from bot.ui.text import markdown, plain


@pytest.mark.parametrize("typed", ["\u3164", "\u2800 \u2800", "\u200d", "\u202e", "\u2060\ufe0f", "\u0301", "\u00ad"])
def test_a_name_that_cannot_be_seen_is_refused(typed):
    with pytest.raises(Refusal, match="can be seen"):
        clean_name(typed)


@pytest.mark.parametrize(
    ("typed", "name"),
    [("\u202eBrak", "Brak"), ("Br\u200bak\u2067 \n Ox", "Brak Ox"), ("Zoe\u0308", "Zoë"), ("Ka’el ½", "Ka’el ½")],
)
def test_a_name_keeps_only_what_can_be_seen(typed, name):
    assert clean_name(typed) == name


@pytest.mark.parametrize("name", ["🧙\u200d♀\ufe0f", "علی\u200cرضا", "ゴブリン"])
def test_joined_emoji_and_other_scripts_are_kept_whole(name):
    assert clean_name(name) == name


def test_an_unseen_character_does_not_make_a_second_name():
    assert fold("Br\u200dak’s  ＯＸ") == fold("brak's ox")


def test_figures_are_made_plain():
    assert tidy("１d6 − 1 ×2,\u00a0½") == "1d6 - 1 x2, 1/2"


def test_a_direction_override_in_stored_text_is_not_shown():
    assert markdown("\u202eBrak hits") == plain("\u202eBrak hits") == "Brak hits"


def test_in_a_list_a_sides_name_means_the_side(game):
    game.play("""
        gm> /encounter add name:Orc count:2
        gm> /encounter add name:Foes player:ana hp:30
        gm> /area targets:foes damage:5
        ? Orc 1 hp=10
        ? Foes hp=30
    """)
