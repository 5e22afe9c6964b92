import pytest


def meet(game, sentry="attacks:club +3 1d6"):
    game.play(f"""
        gm> /encounter add name:Pip player:ana hp:90 initiative:20 bonuses:tumble +0
        gm> /encounter add name:Sentry hp:20 initiative:10 {sentry}
    """)


def strikes(game, answer="Attack"):
    """How many of five stumbles in a row the sentry is asked about."""
    asked = 0
    for _ in range(5):
        game.play("gm> /tumble actor:Pip target:Sentry how:past dice:1 1")
        if game.button("Attack"):
            game.play(f"gm> [{answer}]")
            asked += 1
    return asked


def test_free_play_has_no_limit(game):
    meet(game)
    assert strikes(game) == 5


def test_none_while_flat_footed_and_then_one_a_round(game):
    meet(game)
    game.play("gm> /init roll")
    assert strikes(game) == 0
    for _ in range(2):
        game.play("gm*2> /init next")
        assert strikes(game) == 1


def test_holding_back_does_not_spend_it(game):
    meet(game)
    game.play("gm> /init roll \n gm*2> /init next")
    assert strikes(game, "Hold") == 5


@pytest.mark.parametrize(("dex", "count"), [(6, 1), (11, 1), (12, 2), (16, 4)])
def test_combat_reflexes_adds_dexterity_and_works_flat_footed(game, dex, count):
    meet(game, f"attacks:club +3 1d6 dex:{dex} traits:combat reflexes")
    game.play("gm> /init roll")
    assert strikes(game) == count


@pytest.mark.parametrize("sentry", ["", "attacks:longbow +3 1d8"])
def test_it_takes_a_melee_attack(game, sentry):
    meet(game, sentry)
    assert strikes(game) == 0


@pytest.mark.parametrize(
    "condition", ["stunned", "dazed", "disabled", "dying", "flat-footed", "grappling", "nauseated", "blinded", "turned"]
)
def test_who_gets_none(game, condition):
    meet(game)
    game.play(f"gm> /condition add target:Sentry condition:{condition}")
    assert strikes(game) == 0


@pytest.mark.parametrize(("traits", "count"), [("", 0), ("traits:blindsight", 5)])
def test_the_invisible_provoke_only_those_who_need_no_eyes(game, traits, count):
    meet(game, f"attacks:club +3 1d6 {traits}")
    game.play("gm> /condition add target:Pip condition:invisible")
    assert strikes(game) == count
