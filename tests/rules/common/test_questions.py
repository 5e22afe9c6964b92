import pytest

from tests.rules.common.cast import THUG, add, duel, refused, stale


@pytest.fixture
def asked(game):
    """Ben's Picket is asked whether to strike at the charging Brak, who will then hit for 7."""
    add(duel(game), "Picket", **THUG, player="ben", side="foes", initiative=5)
    game.play("gm> /init roll\ngm> /charge target:Bruiser passing:Picket dice:12 3 4\n? asks ben: Attack, Hold")
    return game


def test_only_the_chooser_or_a_gm_answers_and_only_once(asked):
    refused(asked, "ana> [Hold]", "Picket")
    button = stale(asked, "Hold")
    asked.play("gm> [Hold]\n? success")
    assert "already answered" in asked.press("ben", button).text
    asked.play("? Bruiser hp=93")


def test_the_actor_and_the_turn_wait(asked):
    refused(asked, "ana> /attack target:Bruiser", "waiting on **Picket**")
    refused(asked, "gm> /init next", "waiting on **Picket**")
    asked.play("gm> /init next force:True\n? turn=Bruiser\nben> [Hold]\n? Bruiser hp=93")


def test_others_act_meanwhile_and_each_stage_reads_current_stats(asked):
    asked.play("""
        gm> /attack actor:Bruiser target:Brak dice:12 1
        gm> /encounter edit creature:Bruiser ac:19
        ben> [Hold]
        ? failure
        ? Brak hp=27
    """)


@pytest.mark.parametrize(
    "command",
    [
        "/damage target:Brak amount:30",
        "/damage target:Bruiser amount:100",
        "/condition add target:Brak condition:paralyzed",
        "/encounter remove creature:Brak",
        "/encounter remove creature:Bruiser",
    ],
)
def test_it_lapses_without_its_actor_or_target(asked, command):
    asked.play(f"gm> {command}\n? says Lapsed")
    assert not asked.fight.questions


@pytest.mark.parametrize("command", ["/damage target:Picket amount:100", "/encounter remove creature:Picket"])
def test_it_goes_on_without_a_bystander(asked, command):
    asked.play(f"gm> {command}\n? success\n? Brak hp=30\n? Bruiser hp=93")


def test_it_lapses_when_a_target_that_was_already_down_dies(game):
    add(duel(game), "Picket", **THUG)
    game.play("""
        gm> /condition add target:Bruiser condition:unconscious
        gm> /charge actor:Brak target:Bruiser passing:Picket
        gm> /damage target:Bruiser amount:99
        ? hides Lapsed
        gm> /damage target:Bruiser amount:1
        ? says Lapsed
    """)


def test_a_chooser_stunned_meanwhile_does_not_strike(asked):
    asked.play("gm> /condition add target:Picket condition:stunned\nben> [Attack]\n? Brak hp=30\n? Bruiser hp=93")


def test_undo_reopens_a_lapsed_question(asked):
    asked.play("gm> /damage target:Brak amount:30\ngm> /undo\ngm> /encounter show\nben> [Hold]\n? Bruiser hp=93")


def test_undo_takes_back_the_command_with_its_answers(asked):
    asked.play("ben> [Hold]\ngm> /undo\n? Bruiser hp=100")
    assert not asked.fight.questions


def test_cancelling_frees_the_table(asked):
    button = stale(asked, "Attack")
    asked.play("gm> /encounter cancel\ngm> /init next\n? turn=Bruiser")
    assert "cancelled" in asked.press("ben", button).text
