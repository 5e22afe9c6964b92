import pytest

from tests.rules.common.cast import duel, edge_of, give, refused

SHOVE = "/shove actor:Brak target:Bruiser"
NO_PROMPTS = "gm> /encounter settings prompts:none"


@pytest.mark.parametrize(
    ("how", "edge"),
    [("", "disadvantage"), (" how:aside", "disadvantage"), (" how:prone", "plain"), (" how:away", "plain")],
)
def test_only_aside_is_at_disadvantage(game, how, edge):
    duel(game).play(NO_PROMPTS)
    assert edge_of(game, SHOVE + how) == edge


def test_the_card_warns_of_the_disadvantage_before_the_roll(game):
    duel(game).play(f"gm> {SHOVE} dice:19 11 10\n? says disadvantage\ngm> [Athletics]\n? success\n? Bruiser -prone")


def test_the_target_chooses_and_a_tie_fails(game):
    duel(game, {"bonuses": "athletics +3, acrobatics +1"}).play("""
        gm> /shove actor:Bruiser target:Brak how:prone dice:13 10
        ? asks ana: Athletics, Acrobatics
        ana> [Athletics]
        ? failure
        ? Brak -prone
        gm> /shove actor:Bruiser target:Brak how:prone dice:13 10
        ana> [Acrobatics]
        ? success
        ? Brak +prone
    """)


@pytest.mark.parametrize("size", ["tiny", "large"])
def test_size_gives_no_edge(game, size):
    duel(game, thug={"size": size}).play(f"{NO_PROMPTS}\ngm> {SHOVE} how:away dice:11 10\n? success\n? says 5 ft away")


def test_two_sizes_larger_is_refused(game):
    refused(duel(game, thug={"size": "huge"}), f"gm> {SHOVE}", "one size larger")


def test_the_immune_stay_up(game):
    duel(game, thug={"traits": "immune prone"})
    game.play(f"{NO_PROMPTS}\ngm> {SHOVE} how:prone dice:11 10\n? says immune\n? Bruiser -prone")


def test_an_incapacitated_target_is_not_asked(game):
    give(duel(game), "Bruiser", "stunned")
    game.play(f"gm> {SHOVE} how:prone dice:11 10\n? no Athletics\n? Bruiser +prone")


def test_to_needs_a_map(game):
    refused(duel(game), f"gm> {SHOVE} to:C3", "map")
