import pytest

THROW = "gm> /charge actor:Brak target:Picket distance:60 thrown:True"


@pytest.fixture(autouse=True)
def pair(game):
    game.play("""
        gm> /encounter add name:Brak player:ana hp:40 ac:5 bonuses:thac0 18 attacks:long sword +0 1d8; 3 darts +0 1d3
        gm> /encounter add name:Picket hp:40 ac:6 bonuses:thac0 19 attacks:pole arm +0 1d6; short bow +0 1d6
        gm> /encounter add name:Knifer hp:40 bonuses:thac0 19 attacks:dagger +0 1d4
    """)


@pytest.mark.parametrize(("die", "hp"), [(10, 37), (9, 40)])
def test_one_weapon_at_plus_two_whatever_its_rate_of_fire(game, die, hp):
    game.play(f"{THROW} dice:{die} 3 20 3 \n ? no Attack \n ? Picket hp={hp} \n ? says along the line")


@pytest.mark.parametrize("weapon", ["javelin +0 1d6", "javelin +0 1d6 ranged", "hand axe +0 1d6", "pan +0 1d6 thrown"])
def test_weapons_for_throwing(game, weapon):
    game.play(f"gm> /encounter edit creature:Brak attacks:{weapon} \n {THROW} dice:10 6 \n ? Picket hp=34")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("thrown:True attack:long sword", "for throwing"),
        ("thrown:True attack:none", "weapon to throw"),
        ("ends_at:10", "thrown:True"),
        ("attack:dart", "melee"),
    ],
)
def test_refusals(game, options, reason):
    game.play(f"gm> /charge actor:Brak target:Picket {options} \n ? refused \n ? says {reason}")


def test_a_missile_comes_before_the_throw(game):
    game.play(f"""
        gm> /ready actor:Picket kind:missile
        gm> /damage target:Brak amount:34
        {THROW} dice:13 6 20 3
        gm> [Attack]
        ? failure
        ? Picket hp=40
    """)


def test_nobody_engages_beyond_fifteen_feet_not_even_with_a_set_weapon(game):
    game.play(f"gm> /ready actor:Picket kind:set \n {THROW} ends_at:16 facing:Knifer dice:10 1 \n ? success")


def test_within_fifteen_feet_any_foe_may_engage(game):
    game.play(f"""
        {THROW} ends_at:15 facing:Knifer dice:13 6 13 4 10 1
        gm> [Attack]
        gm> [Attack]
        ? Brak hp=30
        ? Picket hp=39
    """)


def test_a_foe_who_is_casting_does_not_engage(game):
    game.play(f"gm> /condition add target:Picket condition:casting \n {THROW} ends_at:10 dice:10 1 \n ? success")
