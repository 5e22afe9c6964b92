import pytest

BROKEN = ("withdrawing", "fleeing", "surrendered")


def muster(game, foes=1, party=1, stats="bonuses:morale 50"):
    for number in range(party):
        game.play(f"gm> /encounter add name:Hero {number} player:ana hp:5")
    for number in range(foes):
        game.play(f"gm> /encounter add name:Reaver {number} hp:5 {stats}")


def fate(game, die):
    game.play(f"gm> /morale targets:Reaver 0 dice:{die}")
    return game["Reaver 0"].has(*BROKEN)


def holds_up_to(game, die):
    assert (fate(game, die), fate(game, die + 1)) == ("", "withdrawing")


@pytest.mark.parametrize(
    ("stats", "score"),
    [("level:1", 55), ("level:4+3", 70), ("level:1/2", 50), ("level:1-1", 50), ("level:9 bonuses:morale 35", 35)],
)
def test_the_score(game, stats, score):
    muster(game, stats=stats)
    holds_up_to(game, score)


@pytest.mark.parametrize(
    ("over", "state"), [(25, "withdrawing"), (26, "fleeing"), (50, "fleeing"), (51, "surrendered")]
)
def test_how_badly_it_fails(game, over, state):
    muster(game, stats="bonuses:morale 40")
    assert fate(game, 40 + over) == state
    game.play("? success \n ? never 40")


@pytest.mark.parametrize(
    ("foes", "foes_down", "party", "party_down", "modifier"),
    [
        (2, 0, 3, 0, 10),
        (2, 0, 4, 0, 10 + 20),
        (3, 0, 2, 0, -10),
        (5, 1, 4, 0, 5),
        (4, 1, 3, 0, 5 + 5),
        (5, 2, 3, 0, 10 + 5),
        (4, 2, 2, 0, 10 + 5 + 15),
        (4, 0, 5, 1, -5),
        (3, 0, 4, 1, -5 - 5),
        (2, 0, 4, 2, -10 - 5 - 15),
    ],
)
def test_the_modifiers_add_up(game, foes, foes_down, party, party_down, modifier):
    muster(game, foes, party)
    for name in [f"Reaver {n + 1}" for n in range(foes_down)] + [f"Hero {n}" for n in range(party_down)]:
        game.play(f"gm> /damage target:{name} amount:5")
    holds_up_to(game, 50 - modifier)


@pytest.mark.parametrize(
    ("state", "party", "score"), [("fleeing", 4, 45), ("surrendered", 4, 45), ("withdrawing", 5, 50)]
)
def test_which_friends_count_as_lost(game, state, party, score):
    muster(game, 5, party)
    game.play(f"gm> /condition add target:Reaver 1 condition:{state}")
    holds_up_to(game, score)


def test_a_fallen_leader_and_the_list_on_the_card(game):
    muster(game, 5, 4)
    game.play("gm> /encounter edit creature:Reaver 1 traits:leader \n gm> /damage target:Reaver 1 amount:5")
    holds_up_to(game, 20)
    game.play("? says +25 leader down \n ? says +5 friends down")


def test_the_hidden_do_not_show_in_the_modifiers(game):
    muster(game)
    game.play("gm> /encounter add name:Lurker hp:5 hidden:True \n gm> /morale dice:51 65")
    game.play("? says no modifiers \n ? never Lurker \n ? Reaver 0 +withdrawing \n ? Lurker -withdrawing")


def test_after_holding_twice_it_fights_to_the_end(game):
    muster(game)
    assert [fate(game, die) for die in (1, 1, 100)] == ["", "", ""]
    game.play("? says fights to the end")


def test_one_that_withdraws_can_break_further(game):
    muster(game)
    assert [fate(game, die) for die in (51, 76)] == ["withdrawing", "fleeing"]
    game.play("? Reaver 0 -withdrawing")


@pytest.mark.parametrize("stats", ["traits:fearless", "traits:immune frightened", "player:ben"])
def test_who_never_checks(game, stats):
    muster(game, stats=stats)
    assert not fate(game, 100)
    game.play("? says no check \n ? failure")


def test_each_rolls_against_the_same_tracker(game):
    muster(game, 2, 2)
    game.play("gm> /morale dice:90 50 \n ? Reaver 0 +fleeing \n ? Reaver 1 -withdrawing")


def test_one_roll_serves_a_group(game):
    muster(game, 2, 2)
    game.play("gm> /encounter edit creature:Reaver 1 bonuses:morale 60 \n gm> /morale group:True dice:60")
    game.play("? Reaver 0 +withdrawing \n ? Reaver 1 -withdrawing")
