import pytest

from tests.rules.common.cast import add, duel, edge_in, edge_of, give, refused

DISARM = "/disarm actor:Brak target:Bruiser"
NO_PROMPTS = "gm> /encounter settings prompts:none"


def test_the_attack_roll_meets_the_targets_choice_and_a_tie_fails(game):
    duel(game, thug={"bonuses": "athletics +2, acrobatics +1"}).play(f"""
        gm> {DISARM} dice:6 10
        ? asks gm: Athletics, Acrobatics
        gm> [Athletics]
        ? failure
        gm> {DISARM} dice:6 10
        gm> [Acrobatics]
        ? success
        ? says disarmed (club)
        ? Bruiser hp=100 +disarmed
    """)


@pytest.mark.parametrize("better", ["athletics", "acrobatics"])
def test_the_default_is_the_better_skill(game, better):
    duel(game, thug={"bonuses": f"{better} +2"}).play(f"{NO_PROMPTS}\ngm> {DISARM} dice:6 10\n? failure")


def test_naturals_are_only_numbers(game):
    duel(game, thug={"bonuses": "athletics +6"}).play(f"{NO_PROMPTS}\ngm> {DISARM} dice:20 20\n? failure")
    game.play(f"gm> {DISARM} bonus:+1 dice:1 1\n? success")


@pytest.mark.parametrize(
    ("mine", "theirs", "option", "edge"),
    [
        ("mace", "mace", "", "plain"),
        ("maul", "mace", "", "advantage"),
        ("mace", "maul", "", "disadvantage"),
        ("maul", "maul", "", "plain"),
        ("mace", "mace", " two_hands:True", "disadvantage"),
        ("mace", "maul", " two_hands:False", "plain"),
    ],
)
def test_hands(game, mine, theirs, option, edge):
    duel(game, {"attacks": f"{mine} +6 1d6"}, {"attacks": f"{theirs} +4 1d6"}).play(NO_PROMPTS)
    assert edge_of(game, DISARM + option) == edge


@pytest.mark.parametrize(("size", "edge"), [("small", "disadvantage"), ("medium", "plain"), ("large", "advantage")])
def test_size_bears_on_the_target_alone(game, size, edge):
    text = duel(game, thug={"size": size}).play(f"{NO_PROMPTS}\ngm> {DISARM} dice:2 3 4").text
    assert (edge_in(text, 2, 3), edge_in(text)) == ("plain", edge)


def test_it_is_an_attack_roll_for_conditions(game):
    give(duel(game), "Bruiser", "prone")
    game.play(NO_PROMPTS)
    assert edge_of(game, DISARM) == "advantage"


def test_the_weapon_is_unusable_until_the_condition_is_removed(game):
    duel(game).play(f"{NO_PROMPTS}\ngm> /disarm actor:Bruiser target:Brak dice:20 1\n? Brak +disarmed")
    refused(game, "ana> /attack target:Bruiser attack:longsword", "dropped")
    refused(game, "gm> /disarm actor:Bruiser target:Brak item:longsword", "already dropped")
    game.play("""
        gm> /attack actor:Brak target:Bruiser dice:2
        ? says spear
        ana> /condition remove target:Brak condition:disarmed
        gm> /attack actor:Brak target:Bruiser attack:longsword dice:9 8
        ? Bruiser hp=89
    """)


def test_another_item_leaves_the_weapon_usable(game):
    duel(game).play(f"""
        {NO_PROMPTS}
        gm> {DISARM} item:lantern dice:20 1
        ? says disarmed (lantern)
        gm> /attack actor:Bruiser target:Brak dice:12 1
        ? Brak hp=27
    """)


def test_an_ambiguous_item_is_refused(game):
    refused(duel(game), "gm> /disarm actor:Bruiser target:Brak item:s", "spear or shortbow")


def test_natural_weapons_stay(game):
    add(duel(game), "Wolf")
    refused(game, "ana> /disarm target:Wolf", "natural")
    refused(game, "ana> /disarm target:Wolf item:bite", "natural")


def test_a_shot_needs_a_clear_line(game):
    duel(game).play("""
        gm> /map new width:5 height:1
        gm> /map place creature:Brak at:A1
        gm> /map place creature:Bruiser at:E1
        gm> /map paint area:C1 terrain:wall
    """)
    refused(game, f"gm> {DISARM} attack:shortbow", "wall")
