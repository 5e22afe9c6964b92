import pytest


@pytest.fixture(autouse=True)
def sides(game):
    game.play("""
        gm> /encounter add name:Reaver hp:9 dex:18 attacks:spear +0 1d6
        gm> /encounter add name:Brak player:ana hp:20 attacks:club +0 1d6
    """)


@pytest.mark.parametrize(("dice", "first", "second"), [("4 3", "party", "foes"), ("3 4", "foes", "party")])
def test_the_party_rolls_first_and_the_higher_acts_first(game, dice, first, second):
    game.play(f"gm> /init roll dice:{dice} \n ? round=1 turn={first} \n gm> /init next \n ? round=1 turn={second}")


def test_the_sides_roll_again_each_round(game):
    game.play("gm> /init roll dice:6 1 \n gm> /init next \n gm> /init next dice:1 6 \n ? round=2 turn=foes")


def test_tied_sides_share_a_turn(game):
    game.play("""
        gm> /init roll dice:3 3
        ana> /attack target:Reaver
        ? hides out of turn
        gm> /attack actor:Reaver target:Brak
        ? hides out of turn
        gm> /init next dice:6 1
        ? round=2 turn=party
    """)


def test_a_third_side_takes_its_place(game):
    game.play("""
        gm> /encounter add name:Stray hp:9 side:beasts
        gm> /init roll dice:1 3 5
        ? turn=beasts
        gm> /init next
        ? turn=foes
        gm> /init next
        ? round=1 turn=party
    """)


def test_a_player_ends_only_its_own_sides_turn(game):
    game.play("gm> /init roll dice:6 1 \n ana> /init next \n ana> /init next \n ? refused \n ? says not your turn")


def test_a_side_that_has_died_is_skipped(game):
    game.play("gm> /init roll dice:6 1 \n gm> /damage target:Reaver amount:9 \n gm> /init next \n ? round=2 turn=party")


def test_rolling_twice_is_refused(game):
    game.play("gm> /init roll \n gm> /init roll \n ? refused \n ? says /init next")


@pytest.mark.parametrize(
    ("lasting", "turns"),
    [
        ("rounds:1", 2),
        ("rounds:2", 4),
        ("until:start-of-turn", 1),
        ("until:end-of-turn", 2),
        ("until:start-of-turn whose:Brak", 2),
        ("until:end-of-turn whose:Brak", 1),
    ],
)
def test_durations_go_by_the_turns_of_sides(game, lasting, turns):
    game.play(f"gm> /init roll dice:6 1 \n gm> /condition add target:Reaver condition:slowed {lasting}")
    for _ in range(turns):
        game.play("? Reaver +slowed \n gm> /init next dice:6 1")
    game.play("? Reaver -slowed")


@pytest.mark.parametrize("dice", ["1 6", "3 3"])
def test_what_is_tied_to_a_dead_side_counts_down_once_a_round(game, dice):
    game.play(f"""
        gm> /init roll dice:{dice}
        gm> /condition add target:Brak condition:slowed rounds:2
        gm> /damage target:Reaver amount:9
    """)
    while game.fight.clock.round < 3:
        game.play("? Brak +slowed \n gm> /init next")
    game.play("? Brak -slowed")


def test_what_is_tied_to_a_side_that_dies_before_its_turn_still_ends(game):
    game.play("""
        gm> /init roll dice:6 1
        gm> /condition add target:Brak condition:slowed until:end-of-turn whose:Reaver
        gm> /damage target:Reaver amount:9
        gm> /init next
        ? Brak -slowed
    """)


def test_a_weapon_stays_set_until_the_round_ends(game):
    game.play("""
        gm> /init roll dice:1 6
        gm> /ready actor:Reaver kind:set
        gm> /init next
        ? Reaver +set
        gm> /init next
        ? Reaver -set
    """)
