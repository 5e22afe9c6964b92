import pytest

NEXT_ROUND = "gm*2> /init next dice:6 1"


@pytest.fixture(autouse=True)
def pair(game):
    game.play("""
        gm> /encounter add name:Brak player:ana hp:20 attacks:club +0 1d6
        gm> /encounter add name:Reaver hp:20
        gm> /init roll dice:6 1
    """)


@pytest.mark.parametrize(
    ("name", "damage", "state"),
    [
        ("Brak", 19, ""),
        ("Brak", 20, "unconscious"),
        ("Brak", 29, "unconscious"),
        ("Brak", 30, "dead"),
        ("Reaver", 19, ""),
        ("Reaver", 20, "dead"),
    ],
)
def test_the_thresholds(game, name, damage, state):
    game.play(f"gm> /damage target:{name} amount:{damage} \n ? {name} hp={20 - damage}")
    assert [condition.name for condition in game[name].conditions] == state.split()


def test_the_fallen_lose_one_a_round_until_dead(game):
    game.play(f"""
        gm> /damage target:Brak amount:28
        gm> /init next
        ? Brak hp=-8
        gm> /init next dice:6 1
        ? Brak hp=-9 +unconscious
        {NEXT_ROUND}
        ? Brak hp=-10 +dead -unconscious
        {NEXT_ROUND}
        ? Brak hp=-10
    """)


@pytest.mark.parametrize(("aid", "hp"), [("condition add condition:stable", -3), ("heal amount:3", 0)])
def test_aid_stops_the_bleeding_until_the_next_wound(game, aid, hp):
    game.play(f"""
        gm> /damage target:Brak amount:23
        gm> /{aid} target:Brak
        {NEXT_ROUND}
        ? Brak hp={hp} +unconscious
        gm> /damage target:Brak amount:1
        {NEXT_ROUND}
        ? Brak hp={hp - 2}
    """)


def test_it_wakes_at_one_hit_point(game):
    game.play("""
        gm> /damage target:Brak amount:23
        ana> /attack target:Reaver
        ? refused
        ? says unconscious
        gm> /heal target:Brak amount:4
        ? Brak hp=1 -unconscious -stable
    """)
