"""Spells that are typed into `abilities`, in the wordings that tables use."""

import pytest


def cast(table, wording, dice, order="use", **post):
    table.typed("Wiz", player=True, class_="wizard 5", abilities=wording).typed("Post", **post)
    name = wording.partition(" (")[0].partition(".")[0]
    return table.do(order, "Wiz", dice, targets="Post", **{"spell" if order == "cast" else "ability": name})


@pytest.mark.parametrize("order", ["use", "cast"])
@pytest.mark.parametrize(
    ("wording", "dice", "hp"),
    [
        ("Magic Missile (2/day)", "1 1 1", 44),
        ("Magic Missile (2/day). Three darts each deal 1d4+1 force damage to a creature within 120 feet.", "1 1 1", 44),
        ("Scorching Ray (Sp): +4 ranged touch, 2d6 fire damage.", "6 1 1", 48),
        ("Scorching Ray (Sp): ranged touch attack +1, 2d6 fire damage.", "8", 50),
        ("Inflict Wounds (Sp): melee touch attack +5, 1d8+3 negative energy damage.", "5 1", 46),
        ("Acid Burst (Sp): 10-foot radius, 2d6 acid, Reflex half.", "4 4 20", 46),
    ],
)
def test_a_spell_runs_with_its_own_figures(table, order, wording, dice, hp):
    cast(table, wording, dice, order)
    assert table.hp("Post") == [hp]


def test_healing_that_only_one_reader_understands_is_run(table):
    table.typed("Wiz", player=True, abilities="Mend (3/day). One creature it touches regains 1d8+3 hit points.")
    table.typed("Brak", player=True).damage("Brak", 20)
    table.use("Wiz", "mend", "2", targets="Brak")
    assert table.hp("Brak") == [35]


def test_a_boon_in_5e_s_wording_is_run(table):
    cast(table, "Bless (1/day). Up to three creatures gain a +1 bonus to attack rolls for 10 rounds.", "")
    assert table["Post"].has("bless")


@pytest.mark.parametrize(
    "wording",
    ["Fog (Sp): 2/day, a bank of mist hides the road.", "Zap. 60-foot line, 6d6 electricity, save vs spells for half."],
)
def test_what_is_not_understood_is_shown_when_the_spell_is_used(table, wording):
    assert "for the GM to judge" in cast(table, wording, "")


def test_casting_meets_spell_resistance(table):
    cast(table, "Zap. One creature within 60 feet takes 1d4 force damage.", "9", "cast", bonuses="spell resistance 15")
    assert table.hp("Post") == [50]


@pytest.mark.parametrize(
    ("wording", "dice", "hp"),
    [
        ("Zap (Sp): range 30 ft, 1d6 fire per caster level (maximum 10d6).", "1 1 1 1 1", 45),
        ("Zap (Sp): range 30 ft, 1d6/level electricity (max 3d6).", "1 1 1", 47),
        ("Zap (Sp): range 30 ft, 1d8 per two levels, CL 8.", "1 1 1 1", 46),
        ("Zap (Sp): range 30 ft, 1d8 damage +1 per level (max +4).", "1", 45),
        ("Slay (Sp): range 30 ft, Fortitude DC 15 or dies. On a success, 1d6+9 damage.", "20 1", 40),
        ("Magic Missile (CL 1)", "1", 48),
    ],
)
def test_a_figure_by_level_or_for_a_success_is_read(table, wording, dice, hp):
    cast(table, wording, dice)
    assert table.hp("Post") == [hp]


@pytest.mark.parametrize(
    ("lasts", "rounds"), [("for 1 round/level", 5), ("for 1 minute per level", 50), ("3 rounds", 3)]
)
def test_a_duration(table, lasts, rounds):
    cast(table, f"Dust (Sp): Will DC 14 or blinded {lasts}.", "1")
    assert table["Post"].condition("blinded").ends.starts == rounds


@pytest.mark.parametrize("limit", ["less than 5 HD", "4 Hit Dice or fewer"])
def test_a_limit_of_hit_dice(table, limit):
    assert "unaffected" in cast(table, f"Scare (Sp): creatures of {limit}, Will DC 14 or shaken.", "", level=5)


def test_a_pool_of_hit_dice_is_left_to_the_gm(table):
    assert "4 HD of" in cast(table, "Sleep (Sp): 4 HD of creatures, Will DC 13 or asleep.", "1")


def test_a_boon_for_several_allies(table):
    cast(table, "Haste (Sp): range 35 ft, up to 5 allies are hasted for 5 rounds.", "")
    aim = table["Wiz"].features[0].actions[0].aim
    assert (aim.affects, aim.count, aim.range) == ("allies", 5, 35)
