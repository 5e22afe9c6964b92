import contextlib
from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.dice import Dice, checked, distribution, mean, read_faces, split_comment, typed_parts
from bot.errors import Refusal
from bot.rules import RULESETS
from bot.sheets.attacks import read_attack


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
        ("4d6k3", [6, 5, 4, 1], 15),
        ("4d6dl1", [6, 5, 4, 1], 15),
        ("4d6d1", [6, 5, 4, 1], 15),
        ("4d6dh", [6, 5, 4, 1], 10),
        ("2d20kh", [3, 17], 17),
        ("2d20KL + 1", [3, 17], 4),
        ("1d20 adv", [3, 17], 17),
        ("1d4 + d20 + 5 with disadvantage", [2, 3, 17], 10),
        ("1d20 adv dis", [3, 17], 3),
        ("3d6!", [6, 1, 2, 6, 3], 18),
        ("1d6!+1d4!", [6, 1, 4, 2], 13),
        ("1d6 + -1", [4], 3),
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
        ("2d6 adv", "single die"),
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


@given(st.text("0123456789d+-*/%()khlpremia<>=,. []!", max_size=30))
def test_any_text_is_rolled_or_refused(typed):
    try:
        total = Dice().roll(checked(typed)).total
    except Refusal:
        return
    assert isinstance(total, int)


def test_only_the_faces_that_were_entered_are_marked(monkeypatch):
    monkeypatch.setattr(Dice, "throw", lambda _, sides: 4)
    assert Dice([1, 5]).roll("2d6ro1").text == "2d6ro1 (1✎→4, 5✎)"
    assert Dice([1, 5, 3]).roll("2d6ro1+1d8").text == "2d6ro1 (1✎→3✎, 5✎) +1d8 (4)"
    assert Dice([1]).roll("1d6mi2").text == "1d6mi2 (1✎→2)"


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [("2d12kh1+3", [12, 11, 2, 5], 20), ("4d6dl1", [1, 2, 2, 2, 6, 6, 6, 6], 24), ("d6ro1", [1, 2, 6], 8)],
)
def test_a_critical_doubles_what_is_kept(typed, faces, total):
    assert Dice(faces).roll(typed, twice_the_dice=True).total == total


@pytest.mark.parametrize(
    ("typed", "dice", "comment"),
    [
        ("1d20 + 5 Stealth, vs DC 15", "1d20+5", "Stealth, vs DC 15"),
        ("1d20+5 stealth adv", "2d20kh1+5", "stealth"),
        ("1d20 to take advantage of him", "1d20", "to take advantage of him"),
        ("1d20 dispel", "1d20", "dispel"),
        ("4d6k3#Strength", "4d6kh3", "Strength"),
        ("1d20 2nd attack", "1d20", "2nd attack"),
        ("2d6 fire + 1d4 cold", "2d6+1d4", "fire, cold"),
        ("2d6[fire]", "2d6", "fire"),
    ],
)
def test_other_words_are_a_comment(typed, dice, comment):
    assert split_comment(typed) == (dice, comment)


@pytest.mark.parametrize("typed", ["1d20 5", "1d20 1d4", "1d20 + str", "1d20 + 1d", "101d6 fire", "fire", "9" * 400])
def test_mistyped_dice_are_not_taken_for_a_comment(typed):
    with pytest.raises(Refusal):
        split_comment(typed)


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("2d6 + 1d4 + 3", [("2d6+1d4+3", "")]),
        ("2d6[Fire] + 1d4[cold] + 3", [("2d6", "fire"), ("1d4+3", "cold")]),
        ("2d6+3 fire", [("2d6+3", "fire")]),
        ("1d8 + 3 + 2d6 fire", [("1d8+3", ""), ("2d6", "fire")]),
        ("1d8 slashing plus 2d6 fire damage", [("1d8", "slashing"), ("2d6", "fire")]),
        ("5[fire] + 3[cold]", [("5", "fire"), ("3", "cold")]),
        ("(1d6+1)[acid] x 2 + -1d4", [("(1d6+1)*2-1d4", "acid")]),
    ],
)
def test_an_amount_is_split_by_its_types(typed, parts):
    assert list(typed_parts(typed)) == parts


@pytest.mark.parametrize(
    ("damage", "parts"),
    [
        ("1d6 + -1 bludgeoning", [("1d6-1", "bludgeoning")]),
        ("2d12kh slashing", [("2d12kh1", "slashing")]),
        ("1d6! piercing", [("1d6e6", "piercing")]),
        ("1d8[cold]+3 + 2d6 [fire]", [("1d8+3", "cold"), ("2d6", "fire")]),
    ],
)
def test_an_attack_takes_the_same_spellings(damage, parts):
    attack = read_attack(f"club +3 {damage}", RULESETS["5e"].words).attack
    assert [(part.dice, part.type) for part in attack.damage] == parts


@pytest.mark.parametrize(
    ("typed", "die"),
    [
        ("-1d4", -icepool.d4),
        ("3d4 - 1d6 + 2", 3 @ icepool.d4 - icepool.d6 + 2),
        ("1d20 adv", icepool.d20.highest(2)),
        ("2d6ro<3", 2 @ icepool.d6.reroll([1, 2], depth=1)),
        ("1d4/2 + 1d4/2", (2 @ icepool.d4) // 2),
    ],
)
def test_chances_agree_with_icepool(typed, die):
    assert distribution(typed) == {total: Fraction(ways, die.denominator()) for total, ways in die.items()}
    assert mean(typed) == pytest.approx(float(die.mean()))


def test_dice_too_many_to_weigh_still_have_a_mean():
    for typed in ("1d6!", "100d1000"):
        with pytest.raises(Refusal, match="too many ways"):
            distribution(typed)
    assert mean("100d1000 + 1") == 50_051
    assert mean("1d6!") == pytest.approx(4.2, abs=0.4)


@given(st.lists(st.sampled_from([*"126d+-*/(),.k![] #", "[fire]", " cold", "adv", "2d6"]), max_size=9).map("".join))
def test_any_text_is_read_or_refused(typed):
    for read in (split_comment, typed_parts, distribution, mean):
        with contextlib.suppress(Refusal):
            assert read(typed) is not None


@given(
    st.lists(st.tuples(st.sampled_from("+-"), st.sampled_from(["", "0", "1", "3"]), st.integers(4, 12)), min_size=1),
    st.lists(st.integers(1, 4), min_size=48, max_size=48),
    st.booleans(),
    st.booleans(),
)
def test_a_plain_sum_reads_and_adds_up_as_d20_has_it(terms, faces, is_doubled, has_sign):
    words = (f"{sign}{size}" if count == "1" else f"{sign}{count}d{size}" for sign, count, size in terms[:8])
    plain = "".join(words)[0 if has_sign else 1 :]
    ours = Dice(faces).roll(plain, twice_the_dice=is_doubled)
    theirs = Dice(faces).roll(f"({plain})", twice_the_dice=is_doubled)
    assert replace(ours, text=f"({ours.text})") == theirs
