import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.dice import Dice, checked, read_faces
from bot.errors import Refusal


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("2D6 + 3", [4, 5], 12),
        (" 1d8 − 1", [1], 0),
        ("1 d 4", [3], 3),
        ("4d6kh3", [1, 2, 3, 4], 9),
        ("d%", [100], 100),
        ("(1d4+1)×2", [2], 6),
        ("２ｄ６", [1, 2], 3),
        ("1d6 [fire] + 2", [6], 8),
        ("5+1d20", [20], 25),
    ],
)
def test_dice_as_people_type_them(typed, faces, total):
    assert Dice(faces).roll(typed).total == total


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("101d6", "100 dice"),
        ("60d6+41d6", "100 dice"),
        ("1d1001", "1,000 sides"),
        ("1d0", "1,000 sides"),
        ("1+" * 50 + "1", "100 characters"),
        ("5d6" + "k>0" * 5, "4 operators"),
        ("1d1e1", "300 dice"),
        ("1/0", "divide by zero"),
        ("2d6 3", "two numbers"),
        ("fireball", "not dice"),
        ("", "not dice"),
    ],
)
def test_a_refusal_names_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        Dice().roll(typed)


def test_the_limits_themselves_are_allowed():
    assert 100 <= Dice().roll("100d1000" + "k>0" * 4).total <= 100_000


def test_entered_faces_come_first_and_are_marked():
    roll = Dice([1]).roll("2d1+3")
    assert (roll.total, roll.on_dice, roll.text) == (5, 2, "2d1 (1✎, 1) +3")


def test_doubling_the_dice_leaves_the_bonus_and_the_cached_expression_alone():
    assert Dice([1, 2]).roll("1d8+3", twice_the_dice=True).total == 6
    assert Dice([1, 2]).roll("1d8+3").total == 4


def test_a_face_that_the_die_lacks():
    with pytest.raises(Refusal, match="d6 has no face 7"):
        Dice([7]).roll("1d6")
    lenient = Dice([7, 1], lenient=True)
    assert not lenient.face(6).entered
    assert not lenient.faces


def test_faces_take_spaces_or_commas():
    assert read_faces(" 14, 7 3;00") == (14, 7, 3, 100)
    with pytest.raises(Refusal, match="not a face"):
        read_faces("14 seven")


@given(st.text("0123456789d+-*/%()khlpremia<>=,. []", max_size=30))
def test_any_text_is_rolled_or_refused(typed):
    try:
        total = Dice().roll(checked(typed)).total
    except Refusal:
        return
    assert isinstance(total, int)
