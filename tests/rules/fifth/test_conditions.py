import pytest

from tests.rules.common.cast import duel, edge_of, give, refused

ATTACK = "/attack actor:Brak target:Bruiser"
CHECK = "/check actor:Brak skill:athletics"
SAVE = "/save actor:Brak ability:dex"
UP, DOWN, EVEN = "advantage", "disadvantage", "plain"


@pytest.mark.parametrize(
    ("condition", "attack", "check", "save", "attacked"),
    [
        ("blinded", DOWN, EVEN, EVEN, UP),
        ("charmed", EVEN, EVEN, EVEN, EVEN),
        ("deafened", EVEN, EVEN, EVEN, EVEN),
        ("dodging", EVEN, EVEN, UP, DOWN),
        ("frightened", DOWN, DOWN, EVEN, EVEN),
        ("grappled", EVEN, EVEN, EVEN, EVEN),
        ("invisible", UP, EVEN, EVEN, DOWN),
        ("poisoned", DOWN, DOWN, EVEN, EVEN),
        ("prone", DOWN, EVEN, EVEN, UP),
        ("restrained", DOWN, EVEN, DOWN, UP),
    ],
)
def test_effect_on_each_roll(game, condition, attack, check, save, attacked):
    give(duel(game), "Brak", condition)
    commands = (ATTACK, CHECK, SAVE, "/attack actor:Bruiser target:Brak", "/save actor:Brak ability:con")
    assert [edge_of(game, command) for command in commands] == [attack, check, save, attacked, EVEN]


@pytest.mark.parametrize("condition", ["incapacitated", "paralyzed", "petrified", "stunned", "unconscious", "dead"])
def test_the_incapacitated_cannot_act(game, condition):
    give(duel(game), "Brak", condition)
    refused(game, f"gm> {ATTACK}", condition)
    refused(game, "ana> /threaten target:Bruiser", condition)


@pytest.mark.parametrize("condition", ["paralyzed", "petrified", "stunned", "unconscious"])
def test_the_defenceless_fail_strength_and_dexterity_saves_and_are_easy_to_hit(game, condition):
    give(duel(game), "Bruiser", condition)
    for ability, outcome in (("str", "failure"), ("dex", "failure"), ("con", "success")):
        game.play(f"gm> /save actor:Bruiser ability:{ability} dc:5 dice:20\n? {outcome}")
    assert edge_of(game, ATTACK) == UP


def test_merely_incapacitated_is_no_easier_to_hit(game):
    give(duel(game), "Bruiser", "incapacitated")
    assert edge_of(game, ATTACK) == EVEN


@pytest.mark.parametrize(("condition", "damage"), [("paralyzed", 8), ("unconscious", 8), ("stunned", 5)])
def test_close_hits_on_the_helpless_are_critical(game, condition, damage):
    give(duel(game), "Bruiser", condition)
    game.play(f"gm> {ATTACK} dice:2 9 2 3\n? Bruiser hp={100 - damage}")


def test_a_shot_at_the_paralyzed_is_not(game):
    give(duel(game), "Bruiser", "paralyzed")
    game.play(f"gm> {ATTACK} attack:shortbow dice:2 9 2 3\n? Bruiser hp=96")


def test_the_unconscious_fall_prone(game):
    give(duel(game), "Bruiser", "unconscious")
    game.play("? says is prone\n? Bruiser +prone")
    assert edge_of(game, f"{ATTACK} attack:shortbow") == EVEN


def test_the_petrified_resist_everything_and_ignore_poison(game):
    give(duel(game), "Bruiser", "petrified", "poisoned")
    game.play("""
        ? says immune
        ? Bruiser -poisoned
        gm> /damage target:Bruiser amount:9
        gm> /damage target:Bruiser amount:9 type:poison
        ? Bruiser hp=96
    """)


def test_exhaustion_level_by_level(game):
    give(duel(game), "Brak", "exhaustion")
    assert [edge_of(game, command) for command in (CHECK, ATTACK, SAVE)] == [DOWN, EVEN, EVEN]
    give(game, "Brak", "exhaustion")
    assert [edge_of(game, command) for command in (CHECK, ATTACK, SAVE)] == [DOWN, EVEN, EVEN]
    give(game, "Brak", "exhaustion")
    assert [edge_of(game, command) for command in (CHECK, ATTACK, SAVE)] == [DOWN, DOWN, DOWN]
    game.play("? Brak hp=30")
    give(game, "Brak", "exhaustion")
    game.play("? Brak hp=15\ngm> /heal target:Brak amount:9\n? Brak hp=15\nana> /tumble target:Bruiser\n? accepted")
    give(game, "Brak", "exhaustion")
    refused(game, "ana> /tumble target:Bruiser", "cannot move")
    give(game, "Brak", "exhaustion")
    game.play("? says is dead\n? Brak +dead")


def test_the_charmed_spare_only_their_charmer(game):
    give(duel(game), "Brak", "charmed source:Bruiser")
    refused(game, f"gm> {ATTACK}", "charmed")
    game.play("gm> /encounter add name:Wolf\nana> /attack target:Wolf\n? accepted")


@pytest.mark.parametrize("command", ["charge", "overrun", "tumble", "climb on"])
def test_the_frightened_do_not_close_with_what_they_fear(game, command):
    give(duel(game, thug={"size": "huge"}), "Brak", "frightened source:Bruiser")
    refused(game, f"ana> /{command} target:Bruiser", "frightened")


@pytest.mark.parametrize(("condition", "kept"), [("grappled", "-"), ("incapacitated", "-"), ("prone", "+")])
def test_dodging_needs_freedom_to_move(game, condition, kept):
    give(duel(game), "Brak", "dodging", condition)
    game.play(f"? Brak {kept}dodging")


def test_the_immune_do_not_get_it(game):
    give(duel(game, thug={"traits": "immune exhaustion"}), "Bruiser", "exhaustion")
    game.play("? says immune to exhaustion\n? Bruiser -exhaustion")
