import pytest


@pytest.fixture(autouse=True)
def pair(game):
    game.play("""
        gm> /encounter add name:Sentry hp:60 initiative:20
        gm> /encounter add name:Brak player:ana hp:60 initiative:10 attacks:club +0 1d6
    """)


def bring_to(game, hp, name="Brak"):
    game.play(f"gm> /damage target:{name} amount:{60 - hp} dice:20")  # the face is for a massive damage save


@pytest.mark.parametrize("name", ["Brak", "Sentry"])
@pytest.mark.parametrize(("hp", "state"), [(1, ""), (0, "disabled"), (-1, "dying"), (-9, "dying"), (-10, "dead")])
def test_the_thresholds_are_the_same_for_all(game, name, hp, state):
    bring_to(game, hp, name)
    assert (game[name].hp, [condition.name for condition in game[name].conditions]) == (hp, state.split())


@pytest.mark.parametrize(
    ("hp", "die", "after"),
    [(-1, 10, "hp=-1 +stable +unconscious -dying"), (-1, 11, "hp=-2 +dying"), (-9, 11, "hp=-10 +dead -dying")],
)
def test_the_dying_roll_as_their_turn_starts(game, hp, die, after):
    bring_to(game, hp)
    game.play(f"gm> /init roll \n gm> /init next dice:{die} \n ? Brak {after}")


def test_the_stable_lose_nothing_until_hurt_again(game):
    bring_to(game, -3)
    game.play("""
        gm> /condition add target:Brak condition:stable
        gm> /init roll
        gm> /init next dice:99
        ? Brak hp=-3 -dying
        gm> /damage target:Brak amount:1
        ? Brak hp=-4 +dying -stable
    """)


@pytest.mark.parametrize(
    ("amount", "after"),
    [(1, "hp=-2 +stable +unconscious"), (3, "hp=0 +disabled -unconscious"), (4, "hp=1 -disabled -unconscious")],
)
def test_healing_counts_up_from_below_zero(game, amount, after):
    bring_to(game, -3)
    game.play(f"gm> /heal target:Brak amount:{amount} \n ? Brak {after} -dying")


def test_an_attack_costs_the_disabled_a_hit_point(game):
    bring_to(game, 0)
    game.play("gm> /attack actor:Brak target:Sentry dice:15 4 \n ? Sentry hp=56 \n ? Brak hp=-1 +dying -disabled")


def test_the_dying_cannot_act(game):
    bring_to(game, -1)
    game.play("ana> /attack target:Sentry \n ? refused \n ? says dying")


@pytest.mark.parametrize(("amount", "face", "state"), [(49, 1, "-dead"), (50, 15, "hp=10 -dead"), (50, 14, "+dead")])
def test_massive_damage_calls_for_a_fortitude_save(game, amount, face, state):
    game.play(f"gm> /damage target:Brak amount:{amount} dice:{face} \n ? Brak {state}")


def test_typed_damage_that_drops_a_creature_leaves_the_massive_damage_save_to_the_gm(game):
    game.play("gm> /damage target:Brak amount:61 dice:1 \n ? says Massive damage \n ? Brak +dying")
