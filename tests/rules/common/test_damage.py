import pytest

from tests.rules.common.cast import add, duel, refused


@pytest.mark.parametrize(
    ("traits", "kind", "taken"),
    [
        ("resist fire", "fire", 3),
        ("resist fire", "cold", 7),
        ("immune fire", "fire", 0),
        ("vulnerable fire", "fire", 14),
        ("resist fire, vulnerable fire", "fire", 6),
        ("immune fire, vulnerable fire", "fire", 0),
    ],
)
def test_resistance_rounds_down_before_vulnerability(game, traits, kind, taken):
    duel(game, thug={"traits": traits})
    game.play(f"gm> /damage target:Bruiser amount:7 type:{kind}\n? Bruiser hp={100 - taken}")


def test_untyped_damage_is_not_resisted(game):
    duel(game, thug={"traits": "resist slashing"}).play("gm> /damage target:Bruiser amount:7\n? Bruiser hp=93")


def test_a_magic_weapon_gets_past_resistance_to_plain_ones(game):
    duel(game, {"attacks": "mace +6 1d6+3 bludgeoning; flail +6 1d6+3 bludgeoning magical"})
    add(game, "Wight", hp=40, ac=10)
    game.play("""
        gm> /attack actor:Brak target:Wight dice:9 4
        ? Wight hp=37
        gm> /attack actor:Brak target:Wight attack:flail dice:9 4
        ? Wight hp=30
    """)


def test_temporary_hit_points_keep_the_higher_and_go_first(game):
    duel(game, {"traits": "resist fire"}).play("""
        gm> /heal target:Brak amount:3 temporary:True
        gm> /heal target:Brak amount:6 temporary:True
        gm> /heal target:Brak amount:5 temporary:True
        gm> /damage target:Brak amount:8 type:fire
        ? Brak hp=30
        gm> /damage target:Brak amount:3
        ? Brak hp=29
    """)


def test_amounts_may_be_dice_and_healing_stops_at_the_maximum(game):
    duel(game).play("""
        gm> /damage target:Brak amount:2D6 + 1 dice:3, 4
        ? Brak hp=22
        gm> /heal target:Brak amount:1d4+2 dice:4
        ? Brak hp=28
        gm> /heal target:Brak amount:9
        ? Brak hp=30
    """)


@pytest.mark.parametrize(
    ("command", "reason"),
    [("damage amount:-3", "from 0"), ("heal amount:-3", "from 0"), ("damage amount:3 type:fyre", "fire")],
)
def test_bad_amounts_and_types_are_refused(game, command, reason):
    refused(duel(game), f"gm> /{command} target:Brak", reason)


def test_a_player_in_the_fight_may_damage_anyone_under_their_name(game):
    duel(game).play("ana> /damage target:Bruiser amount:3\n? accepted\n? says by ana\n? Bruiser hp=97")
    refused(game, "ben> /damage target:Bruiser amount:3", "no creature")
