import pytest


@pytest.fixture
def game(game):
    game.play("""
        gm> /encounter add name:Brak player:ana hp:30 attacks:long sword; dagger
        gm> /encounter add name:Thug hp:12
    """)
    return game


def test_a_weapon_fends_off_and_deals_no_damage(game):
    game.play("""
        gm> /grapple actor:Thug target:Brak dice:10
        ? failure
        ? Thug hp=12
        ? Brak -grappled
    """)


def test_a_hold_is_kept_until_temporary_damage_knocks_out_and_then_fades(game):
    game.play("""
        gm> /grapple actor:Brak target:Thug dice:2 6
        ? success
        ? Thug hp=10 +grappled +bruised -unconscious
        gm> /attack actor:Brak target:Thug attack:long sword
        ? refused
        gm> /use actor:Brak ability:keep hold
        ? Thug hp=8 +unconscious
        gm> /init roll dice:3 3
        gm> /init next dice:3 3
        ? Thug -unconscious
    """)


def test_the_undead_take_no_temporary_damage(game):
    game.play("""
        gm> /encounter add name:Zombie
        gm> /grapple actor:Brak target:Zombie dice:15 8
        ? Zombie hp=7 +grappled +prone -bruised
    """)


def test_an_escape_must_beat_the_hold(game):
    game.play("""
        gm> /grapple actor:Brak target:Thug dice:2 5
        gm> /use actor:Thug ability:escape dice:10 5
        ? failure
        ? Brak +grappled
        gm> /use actor:Thug ability:escape dice:10 7
        ? success
        ? Thug -grappled
        ? Brak -grappled -holding
    """)


def test_four_legs_can_overbear_but_neither_grapple_nor_be_overborne(game):
    game.play("""
        gm> /encounter add name:Wolf
        gm> /overbear actor:Brak target:Wolf
        ? refused
        gm> /grapple actor:Wolf target:Thug
        ? refused
        gm> /overbear actor:Wolf target:Thug dice:10 5
        gm> [Hold]
        ? success
        ? Thug hp=11 +prone +overborne
        gm> /use actor:Thug ability:stand up
        ? refused
        gm> /damage target:Wolf amount:99
        gm> /use actor:Thug ability:stand up
        ? Thug -prone
    """)


def test_a_failed_overbearing_floors_the_attacker_and_a_good_one_leads_to_a_hold(game):
    game.play("""
        gm> /overbear actor:Brak target:Thug dice:10 1
        ? failure
        ? Brak +prone
        gm> /undo
        gm> /overbear actor:Brak target:Thug dice:10 3 4
        ? asks ana: Attack, Grapple, Hold
        ana> [Grapple]
        ? Thug +staggered +grappled
    """)


@pytest.mark.parametrize(
    ("who", "manoeuvre", "chance"),
    [
        ("actor:Brak target:Thug", "overbear", "63.3%"),  # 19/20 x 4/6
        ("actor:Brak target:Thug", "grapple", "83.1%"),  # 19/20 x 7/8
        ("actor:Thug target:Brak", "grapple", "37.4%"),  # and Brak misses 9 times in 20
    ],
)
def test_odds(game, who, manoeuvre, chance):
    game.play(f"gm> /odds manoeuvre:{manoeuvre} {who}\n? says {chance}")
