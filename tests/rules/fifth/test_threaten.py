import pytest

from tests.rules.common.cast import add, duel, edge_of, give, refused

THREATEN = "/threaten actor:Brak target:Bruiser"


def test_intimidation_meets_10_plus_the_wisdom_save_and_then_morale_is_rolled(game):
    duel(game, {"level": 5, "bonuses": "intimidation +4"}, {"wis": 8, "bonuses": "wis save +3"}).play(f"""
        gm> {THREATEN} dice:8 1
        ? failure
        ? says unused: 1
        gm> {THREATEN} dice:9 10
        ? failure
        ? Bruiser -turned
        gm> {THREATEN} dice:9 9
        ? success
        ? says spends its reaction
        ? Bruiser +turned
    """)


@pytest.mark.parametrize("condition", ["blinded", "deafened", "unconscious", "petrified"])
def test_the_foe_must_see_and_hear(game, condition):
    give(duel(game), "Bruiser", condition)
    refused(game, f"gm> {THREATEN}", condition)


def test_the_invisible_cannot_threaten(game):
    give(duel(game), "Brak", "invisible")
    refused(game, f"gm> {THREATEN}", "cannot see")


@pytest.mark.parametrize(
    ("mine", "theirs", "option", "edge"),
    [
        ("common, orc", "Orc", "", "plain"),
        ("common", "orc", "", "disadvantage"),
        ("common", "orc", "language:waived", "plain"),
        ("common", "orc", "language:shared", "plain"),
        ("common", "common", "language:none", "disadvantage"),
        ("common", "none", "", "disadvantage"),
        ("none", "none", "", "disadvantage"),
        (None, "orc", "", "plain"),
        ("common", None, "", "plain"),
        ("all", "orc", "", "plain"),
        ("none", "all", "", "disadvantage"),
    ],
)
def test_language(game, mine, theirs, option, edge):
    assert edge_of(duel(game, {"languages": mine}, {"languages": theirs}), f"{THREATEN} {option}".strip()) == edge


def test_the_fearless_make_no_save(game):
    duel(game, thug={"traits": "immune frightened"})
    game.play(f"gm> {THREATEN} dice:20 1\n? failure\n? says immune\n? says unused: 1\n? Bruiser -turned")


def test_breaking_spends_the_reaction(game):
    add(duel(game), "Mark", hp=50, initiative=1)
    game.play(f"""
        gm> /init roll
        gm> {THREATEN} dice:20 1
        gm> /condition remove target:Bruiser condition:turned
        gm> /charge target:Mark passing:Bruiser dice:1 1
        ? no Attack
        ? failure
    """)


def test_a_foe_with_no_reaction_is_still_turned(game):
    add(duel(game), "Mark", hp=50, initiative=1)
    game.play(f"""
        gm> /init roll
        gm> /charge target:Mark passing:Bruiser dice:1 1 1
        gm> [Attack]
        gm> {THREATEN} dice:20 1
        ? says no reaction
        ? Bruiser +turned
    """)


def test_a_charmer_has_advantage_and_cannot_be_threatened(game):
    give(duel(game), "Bruiser", "charmed source:Brak")
    assert edge_of(game, THREATEN) == "advantage"
    refused(game, "gm> /threaten actor:Bruiser target:Brak", "charmed")
