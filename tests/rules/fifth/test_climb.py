import pytest

from tests.rules.common.cast import add, duel, edge_of, give, refused

CLIMB = "/climb on actor:Brak target:Bruiser"
DISLODGE = "/climb dislodge actor:Bruiser target:Brak"


@pytest.fixture
def aboard(game):
    duel(game, {"bonuses": "athletics +1, acrobatics +3"}, {"size": "huge", "str": 14})
    game.play(f"gm> {CLIMB} dice:20 1\n? Brak +clinging")
    return game


@pytest.mark.parametrize(("mine", "theirs"), [("medium", "large"), ("small", "medium"), ("huge", "medium")])
def test_the_foe_must_be_two_sizes_larger(game, mine, theirs):
    refused(duel(game, {"size": mine}, {"size": theirs}), f"gm> {CLIMB}", "two or more sizes")


@pytest.mark.parametrize("better", ["athletics", "acrobatics"])
def test_the_better_skill_meets_acrobatics_and_a_tie_fails(game, better):
    duel(game, {"size": "small", "bonuses": f"{better} +4"}, {"size": "large", "dex": 12, "str": 30}).play(f"""
        gm> {CLIMB} dice:7 10
        ? failure
        ? Brak -clinging
        gm> {CLIMB} dice:8 10
        ? success
        ? says difficult terrain
        ? says GM's call
        ? Brak +clinging
    """)


def test_skill_picks_the_other(game):
    duel(game, {"bonuses": "athletics +4"}, {"size": "huge"})
    game.play(f"gm> {CLIMB} skill:acrobatics dice:10 10\n? failure")


def test_advantage_against_that_foe_only(aboard):
    add(aboard, "Lackey", hp=9, ac=20)
    assert edge_of(aboard, "/attack actor:Brak target:Bruiser") == "advantage"
    assert edge_of(aboard, "/attack actor:Brak target:Lackey") == "plain"
    assert edge_of(aboard, "/attack actor:Bruiser target:Brak") == "plain"


def test_dislodging_is_athletics_against_the_climbers_choice(aboard):
    aboard.play(f"""
        gm> {DISLODGE} dice:11 10
        ? asks ana: Athletics, Acrobatics
        ana> [Acrobatics]
        ? failure
        ? Brak +clinging
        gm> {DISLODGE} dice:11 10
        ana> [Athletics]
        ? success
        ? Brak -clinging
    """)


def test_the_climber_defaults_to_its_better_skill(aboard):
    aboard.play(f"gm> /encounter settings prompts:none\ngm> {DISLODGE} dice:11 10\n? failure")
    aboard.play(f"gm> {DISLODGE} skill:athletics dice:11 10\n? success")


def test_only_the_one_climbed_can_dislodge(aboard):
    add(aboard, "Lackey", hp=9)
    refused(aboard, "gm> /climb dislodge actor:Lackey target:Brak", "not clinging")


def test_letting_go_needs_no_roll(aboard):
    refused(aboard, "ana> /climb on target:Bruiser", "already on")
    refused(aboard, "ana> /charge target:Bruiser", "/climb off")
    aboard.play("ana> /climb off\n? Brak -clinging")
    refused(aboard, "ana> /climb off", "not clinging")


@pytest.mark.parametrize(
    "command",
    [
        "/damage target:Bruiser amount:100",
        "/encounter remove creature:Bruiser",
        "/damage target:Brak amount:30",
        "/condition add target:Brak condition:stunned",
    ],
)
def test_the_climber_comes_off_when_either_is_out(aboard, command):
    aboard.play(f"gm> {command}\n? Brak -clinging")


def test_the_grappled_cannot_climb(game):
    give(duel(game, thug={"size": "huge"}), "Brak", "grappled")
    refused(game, f"gm> {CLIMB}", "grappled")
