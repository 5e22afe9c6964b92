import pytest

from tests.rules.common.cast import duel, refused

# A 12 against a 10 beats Brak's Athletics and loses to his Acrobatics.
SHOVE = "gm> /shove actor:Bruiser target:Brak how:prone dice:12 10"
CHARGE = "gm> /charge actor:Brak target:Bruiser passing:Bruiser dice:12 1 2 2"


@pytest.fixture(autouse=True)
def fighters(game):
    duel(game, {"bonuses": "acrobatics +3"})


def test_prompts_players_asks_players_and_defaults_the_gms(game):
    game.play(f"gm> /encounter settings prompts:players\n{CHARGE}\n? failure\n? Brak hp=27")
    game.play(f"gm> /overrun actor:Bruiser target:Brak dice:20 1\n? success\n{SHOVE}\n? asks ana: Athletics")


def test_prompts_none_asks_nobody(game):
    game.play(f"gm> /encounter settings prompts:none\n{SHOVE}\n? failure")


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        ("always Athletics", "success"),
        ("always Acrobatics", "failure"),
        ("always the better skill", "failure"),
        ("always the default", "failure"),
    ],
)
def test_a_standing_answer_spares_the_question(game, answer, outcome):
    game.play(f"ana> /standing answer:{answer}\n{SHOVE}\n? {outcome}")


def test_it_beats_the_default_when_nobody_is_asked(game):
    game.play("gm> /encounter settings prompts:none\ngm> /standing actor:Bruiser answer:never attack")
    game.play(f"{CHARGE}\n? says holds back\n? Brak hp=30")


def test_it_covers_only_its_own_kind_of_question(game):
    game.play(f"ana> /standing answer:never attack\n{SHOVE}\n? asks ana: Athletics")


def test_always_ask_withdraws_it(game):
    game.play(f"ana> /standing answer:always Athletics\nana> /standing answer:always ask\n{SHOVE}")
    game.play("? asks ana: Athletics")


def test_it_is_for_ones_own_creature(game):
    refused(game, "ana> /standing actor:Bruiser answer:never attack", "not your creature")


def test_one_reaction_can_have_its_own_answer(game):
    game.play("""
        gm> /encounter add name:Orc
        gm> /encounter add name:Wren player:ana class:wizard 5, rogue 5 hp:60 ac:12 spells:shield
        ana> /standing actor:Wren answer:never use reactions and options
        ana> /standing actor:Wren answer:always use reactions and options ability:shield
        ? says always use Shield
        gm> /attack actor:Orc target:Wren dice:10
        ? Wren hp=60
        gm> /attack actor:Orc target:Wren dice:19 7
        ? Wren hp=50
        ana> /standing actor:Wren answer:always ask ability:uncanny
        gm> /attack actor:Orc target:Wren dice:19 7
        ? asks ana: Uncanny Dodge, Pass
    """)
