import pytest

from tests.rules.common.cast import add, duel, edge_of, give, refused

ATTACK = "/attack actor:Brak target:Bruiser"


def test_meeting_the_ac_hits_with_the_stated_bonus_alone(game):
    duel(game, {"str": 20, "level": 20}).play(f"""
        gm> {ATTACK} dice:8
        ? failure
        gm> {ATTACK} dice:9 5
        ? success
        ? Bruiser hp=92
    """)


def test_a_natural_1_misses_anything(game):
    duel(game, thug={"ac": 2}).play(f"gm> {ATTACK} dice:1\n? failure\ngm> {ATTACK} dice:2 1\n? success")


def test_a_natural_20_hits_anything_and_rolls_the_dice_twice(game):
    duel(game, thug={"ac": 40}).play(f"gm> {ATTACK} dice:19\n? failure\ngm> {ATTACK} dice:20 5 6\n? Bruiser hp=86")


def test_a_dropped_20_is_no_critical(game):
    duel(game).play(f"gm> {ATTACK} edge:disadvantage dice:20 9 5 6\n? Bruiser hp=92")


def test_each_damage_part_is_doubled_and_resisted_apart(game):
    duel(game, {"attacks": "brand +6 1d8+3 slashing + 1d6 fire"}, {"traits": "resist fire"})
    game.play(f"gm> {ATTACK} dice:20 1 2 3 4\n? Bruiser hp=91")


def test_damage_is_never_negative(game):
    duel(game, {"attacks": "twig +6 1d4-3 piercing"}).play(f"gm> {ATTACK} dice:9 1\n? success\n? Bruiser hp=100")


def test_a_bonus_is_added_to_the_roll_and_not_the_damage(game):
    duel(game).play(f"gm> {ATTACK} bonus:+1d4 dice:5 4 1\n? Bruiser hp=96")


def test_two_advantages_and_one_disadvantage_cancel(game):
    give(duel(game), "Bruiser", "prone", "blinded")
    assert edge_of(game, f"{ATTACK} edge:disadvantage") == "plain"
    game.play("? says prone\n? says blinded\n? says declared")


@pytest.mark.parametrize(
    ("option", "edge"),
    [("attack:spear", "advantage"), ("attack:shortbow", "disadvantage"), ("attack:spear thrown:True", "disadvantage")],
)
def test_the_prone_are_hard_to_hit_from_afar(game, option, edge):
    give(duel(game), "Bruiser", "prone")
    assert edge_of(game, f"{ATTACK} {option}") == edge


def test_the_default_is_the_first_melee_attack_or_else_a_ranged_one(game):
    duel(game, {"attacks": "sling +6 1d4 bludgeoning; mace +6 1d6+10 bludgeoning"}, {"attacks": "sling +4 1d4"})
    game.play(f"gm> {ATTACK} dice:9 1\n? Bruiser hp=89\ngm> /attack actor:Bruiser target:Brak dice:12 4\n? Brak hp=26")


def test_attack_names_match_a_unique_beginning(game):
    refused(duel(game), f"gm> {ATTACK} attack:s", "spear or shortbow")
    game.play(f"gm> {ATTACK} attack:SH dice:9 1\n? Bruiser hp=97")


def test_a_multiattack_rolls_damage_after_each_hit(game):
    add(duel(game), "Knight")
    game.play("gm> /attack actor:Knight target:Brak attack:multiattack dice:11 1 2 11 3 4\n? success\n? Brak hp=14")
    refused(game, f"gm> {ATTACK} attack:multiattack", "no multiattack")


def test_a_multiattack_stops_when_its_target_falls(game):
    add(duel(game, {"hp": 6}), "Knight")
    game.play("gm> /attack actor:Knight target:Brak attack:multiattack dice:11 1 2 19\n? says unused: 19\n? Brak -dead")


def test_the_dead_are_not_attacked(game):
    give(duel(game), "Bruiser", "dead")
    refused(game, f"gm> {ATTACK}", "already dead")


def test_a_crawling_mover_is_struck_from_close_by(game):
    duel(game, {"speed": 100}).play("""
        gm> /map new width:8 height:2
        gm> /map paint area:A2-C2 terrain:wall
        gm> /map place creature:Brak at:A1
        gm> /map place creature:Bruiser at:E2
        gm> /condition add target:Brak condition:prone
        gm> /move actor:Brak to:H1 dice:2 12 3
        gm> [Attack]
        ? Brak hp=25
    """)
