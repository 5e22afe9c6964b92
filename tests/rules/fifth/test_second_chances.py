"""A 5e contest, morale save or death save that a feature turns after the dice are down."""

import pytest

from bot.errors import Refusal
from bot.model.abilities import Alter, Apply
from bot.model.terms import Amount, Cost, Defence, Pool
from tests.rules.fifth.duels import begun, bout, edge_on, knack
from tests.rules.probes import notes, on, play

REROLL = knack("fails check", "reroll")


def wins(bench, dice, **options):
    play(bench, "shove", dice, how="prone", **options)
    return bool(bench["Ogre"].has("prone"))


@pytest.mark.parametrize(("dice", "is_won"), [("8 10", True), ("7 10", False)])
def test_a_bonus_must_put_the_starter_ahead(dice, is_won):
    assert wins(bout({"features": (knack("fails check", "roll", 3),)}), dice) == is_won


@pytest.mark.parametrize(("dice", "is_won"), [("13 10", False), ("14 10", True)])
def test_a_bonus_need_only_bring_the_defender_level(dice, is_won):
    assert wins(bout(features=(knack("fails check", "roll", 3),)), dice) == is_won


@pytest.mark.parametrize(("dice", "is_won"), [("2 10 11", True), ("2 10 10", False), ("9 10 1", False)])
def test_a_reroll_replaces_the_die(dice, is_won):
    assert wins(bout({"features": (REROLL,)}), dice) == is_won


def test_a_feature_can_simply_win_the_contest():
    assert wins(bout({"features": (knack("fails check", "succeed"),)}), "1 20")


def test_a_reroll_is_a_d20():
    with pytest.raises(Refusal):
        wins(bout({"features": (REROLL,)}), "2 10 21")


def test_with_advantage_the_other_die_still_counts_after_a_reroll():
    bench = bout({"features": (REROLL,)})
    card = play(bench, "shove", "9 3 10 1", how="prone", edge="advantage")
    assert ("rolls again: d20 (1" in card, "does not budge" in card) == (True, True)


@pytest.mark.parametrize(
    ("dice", "is_won"), [("2 10 15 14", True), ("2 10 15 15", False), ("2 10 11 10", True), ("2 10 11 11", False)]
)
def test_the_new_loser_can_answer_a_reroll_with_its_own(dice, is_won):
    assert wins(bout({"features": (REROLL,)}, features=(REROLL,)), dice) == is_won


@pytest.mark.parametrize(("dice", "is_won"), [("2 10 13", False), ("2 10 14", True), ("2 10 11", False)])
def test_the_new_loser_can_answer_with_a_bonus(dice, is_won):
    assert wins(bout({"features": (REROLL,)}, features=(knack("fails check", "roll", 3),)), dice) == is_won


def test_the_buttons_give_a_players_modifiers_and_not_a_secret_creatures():
    bench = bout({"scores": {"str": 14}}, prompts="all")
    play(bench, "shove")
    assert bench.asked == ["Athletics", "Acrobatics"]
    bench.answer("Athletics")
    play(bench, "shove", actor="Ogre")
    assert bench.asked == ["Athletics (+2)", "Acrobatics (+0)"]


@pytest.mark.parametrize(
    ("order", "options", "helps"),
    [
        ("shove", {"how": "prone"}, True),
        ("shove", {"how": "away"}, False),
        ("overrun", {}, True),
        ("tumble", {}, False),
    ],
)
def test_sure_footing_helps_only_against_being_knocked_down(order, options, helps):
    bench = bout(features=(edge_on("check", "advantage", "against:prone"),))
    assert ("Talent" in play(bench, order, "1 10 10" if helps else "1 10", **options)) == helps


def morale(bench, dice, **options):
    return bench.do("morale", None, dice, **{"targets": "Ogre", "dc": 12} | options)


@pytest.mark.parametrize(("die", "said"), [("12", "→ holds"), ("11", "→ breaks")])
def test_the_card_for_a_morale_save(die, said):
    card = morale(bout(), die)
    assert ("Wisdom saves\nEach must meet DC 12." in card, said in card) == (True, True)
    assert "One roll serves all, against DC 12." in morale(bout(), die, group=True)


@pytest.mark.parametrize(
    ("feature", "dice", "holds"),
    [
        (knack("fails save", "succeed"), "1", True),
        (knack("fails save", "reroll"), "1 12", True),
        (knack("fails save", "reroll"), "1 11", False),
        (knack("fails save", "roll", 3), "9", True),
        (knack("fails save", "roll", 3), "8", False),
    ],
)
def test_a_feature_can_turn_a_failed_morale_save(feature, dice, holds):
    bench = bout(features=(feature,))
    assert ("Ogre holds after all." in morale(bench, dice), bench.conditions("Ogre")) == (
        holds,
        [] if holds else ["turned"],
    )


def test_one_that_rallies_leaves_the_rest_to_flee():
    bench = bout(features=(knack("fails save", "succeed"),)).add("Imp")
    morale(bench, "1 1", targets="Ogre, Imp")
    assert (bench.conditions("Ogre"), bench.conditions("Imp")) == ([], ["turned"])


@pytest.mark.parametrize("fear", ["frightened", "turned"])
def test_either_immunity_spares_a_morale_save(fear):
    assert "is immune to fear" in morale(bout(defences=(Defence("immune", fear),)), "")


@pytest.mark.parametrize(("save", "is_spent"), [("1", True), ("20", False)])
def test_a_feature_can_turn_the_save_against_a_threat(save, is_spent):
    bench = bout(features=(knack("fails save", "succeed"),))
    assert ("rattled, but holds" in play(bench, "threaten", f"20 {save}"), bool(bench["Ogre"].spent)) == (
        True,
        is_spent,
    )


@pytest.mark.parametrize("condition", ["turned", "incapacitated"])
def test_a_foe_that_cannot_react_is_still_turned_by_a_threat(condition):
    bench = bout()
    bench.give("Ogre", condition)
    assert "has no reaction left, but is turned" in play(bench, "threaten", "20 1")


def dying(*features, **wren):
    bench = bout({"features": features} | wren)
    bench.damage("Wren", 50)
    return bench


def death_save(bench, dice):
    return bench.do("save", "Wren", dice, ability="death")


@pytest.mark.parametrize(
    ("feature", "dice", "marks", "is_spent"),
    [
        (knack("fails save", "reroll"), "9 10", (1, 0), True),
        (knack("fails save", "reroll"), "1 9", (0, 1), True),
        (knack("fails save", "reroll"), "10", (1, 0), False),
        (knack("fails save", "roll", 3), "7", (1, 0), True),
    ],
)
def test_a_feature_can_turn_a_death_save(feature, dice, marks, is_spent):
    bench = dying(feature)
    death_save(bench, dice)
    assert (bench["Wren"].death_saves, bool(bench["Wren"].spent)) == (marks, is_spent)


def test_no_bonus_turns_a_1_on_a_death_save():
    bench = dying(knack("fails save", "roll", 15))
    death_save(bench, "1")
    assert bench["Wren"].death_saves == (0, 2)


def test_a_20_on_a_death_save_is_a_success_that_needs_no_help():
    bench = dying(knack("fails save", "reroll"))
    card = bench.do("save", "Wren", "20", ability="death", bonus="-15")
    assert ("Success" in card, bench.hp("Wren"), bench["Wren"].spent) == (True, [1], {})


def test_a_death_save_by_hand_in_a_fight_is_noted():
    bench = begun(bout())
    bench.damage("Wren", 50)
    death_save(bench, "10")
    assert notes(bench) == ["Fracas also rolls one as each of its turns starts."]


@pytest.mark.parametrize(("edge", "dice", "is_won"), [(None, "9 10 1", False), ("advantage", "9 3 10 1", True)])
def test_a_bonus_after_a_poor_reroll_builds_on_the_die_that_stands(edge, dice, is_won):
    both = on("fails check", Alter("reroll"), Alter("roll", Amount("3")), cost=Cost("nothing", Pool("Knack")))
    assert wins(bout({"features": (both,)}), dice, **{"edge": edge} if edge else {}) == is_won


def test_a_death_save_of_exactly_10_calls_for_no_help():
    bench = dying(on("fails save", Apply("blinded", who="user")))
    death_save(bench, "10")
    assert not bench["Wren"].has("blinded")


def test_a_third_success_makes_it_stable():
    bench = dying()
    assert ["three successes" in death_save(bench, "10") for _ in range(3)] == [False, False, True]
