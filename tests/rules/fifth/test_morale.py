import pytest

from tests.rules.common.cast import THUG, add, duel, give, refused, stale


@pytest.mark.parametrize(
    ("levels", "dc"),
    [
        ((), 12),
        *(((level,), dc) for level, dc in ((1, 12), (4, 12), (5, 13), (8, 13), (9, 14), (12, 14), (13, 15))),
        *(((level,), dc) for level, dc in ((16, 15), (17, 16), (20, 16))),
        ((4, 5), 13),
        ((4, 4, 5), 12),
    ],
)
def test_the_dc_follows_the_partys_average_level(game, levels, dc):
    for level in levels:
        add(game, "Hero", player="ana", hp=9, level=level)
    add(game, "Bruiser", **THUG, level=20)
    game.play(f"gm> /morale dice:{dc}\n? failure\n? Bruiser -turned")
    game.play(f"gm> /morale dice:{dc - 1}\n? success\n? Bruiser +turned")


def test_a_stated_save_beats_wisdom_and_dc_overrides(game):
    duel(game, thug={"wis": 6, "bonuses": "wis save +3"})
    game.play("gm> /morale dc:15 dice:12\n? Bruiser -turned\ngm> /morale dc:15 dice:11\n? Bruiser +turned")


def test_naturals_are_only_numbers(game):
    duel(game).play("gm> /morale dc:1 dice:1\n? failure\ngm> /morale dc:21 dice:20\n? success")


def test_one_roll_serves_a_group_each_with_its_own_bonus(game):
    add(duel(game), "Sage", hp=9, wis=12)
    game.play("gm> /morale group:True dice:11 20\n? Bruiser +turned\n? Sage -turned\n? says unused: 20")


def test_a_group_shares_its_advantage(game):
    add(duel(game), "Sage", hp=9)
    game.play("gm> /morale group:True edge:advantage dice:2 12\n? failure\n? hides unused")


@pytest.mark.parametrize("trait", ["immune frightened", "fearless"])
def test_the_fearless_and_the_down_use_no_die(game, trait):
    add(duel(game, thug={"traits": trait}), "Lackey", hp=9, count=2)
    give(game, "Lackey 1", "unconscious")
    game.play("gm> /morale dice:1 20\n? says immune\n? Bruiser -turned\n? Lackey 1 -turned\n? Lackey 2 +turned")


def test_targets_are_names_a_shared_name_or_a_side(game):
    add(duel(game), "Lackey", hp=9, count=2)
    add(game, "Rival", hp=9, side="pirates")
    game.play("""
        gm> /morale targets:Lackey dice:20 1
        ? Lackey 2 +turned
        ? Bruiser -turned
        gm> /morale targets:pirates; Bruiser dice:20 1
        ? Bruiser -turned
        ? Rival +turned
    """)


def test_it_is_the_gms_and_needs_a_foe(game):
    refused(duel(game), "ana> /morale", "Only a GM")
    give(game, "Bruiser", "dead")
    refused(game, "gm> /morale", "No foe is standing")


@pytest.mark.parametrize("command", ["attack", "charge", "overrun", "tumble", "shove", "disarm", "climb on"])
def test_the_turned_cannot_use_their_action(game, command):
    duel(game, {"size": "huge"}).play("gm> /morale dice:1")
    refused(game, f"gm> /{command} actor:Bruiser target:Brak", "turned")


def test_turned_lasts_ten_rounds(game):
    duel(game).play("""
        gm> /init roll
        gm> /morale dice:1
        gm*19> /init next
        ? Bruiser +turned
        gm> /init next
        ? round=11 turn=Brak
        ? Bruiser -turned
    """)


def test_only_damage_that_is_taken_ends_it(game):
    duel(game, thug={"traits": "immune fire"}).play("""
        gm> /morale dice:1
        gm> /damage target:Bruiser amount:5 type:fire
        ? Bruiser +turned
        gm> /heal target:Bruiser amount:5 temporary:True
        gm> /damage target:Bruiser amount:1
        ? says no longer turned
        ? Bruiser hp=100 -turned
    """)


def test_a_check_is_offered_once_at_half_hit_points(game):
    duel(game).play("gm> /damage target:Bruiser amount:49\n? no Morale\ngm> /damage target:Bruiser amount:1")
    offer = stale(game, "Morale")
    assert not offer[0].body.get("embeds")
    game.play("? Bruiser -turned\ngm> /init roll\ngm> /init next\n? turn=Bruiser")
    refused(game, "ana> [Morale]", "Only a GM")
    game.play("gm> /encounter edit creature:Bruiser bonuses:wis save -20\ngm> [Morale]\n? success\n? Bruiser +turned")
    assert "already made" in game.press("gm", offer).text
    game.play("gm> /heal target:Bruiser amount:50\ngm> /damage target:Bruiser amount:60\n? no Morale")


def test_no_offer_for_a_player_the_fallen_or_the_fearless(game):
    add(duel(game), "Statue", hp=10, traits="immune frightened")
    game.play("""
        gm> /damage target:Brak amount:20
        gm> /damage target:Statue amount:5
        gm> /damage target:Bruiser amount:100
        ? no Morale
    """)


@pytest.mark.parametrize("fall", ["/damage target:Chief amount:9", "/condition add target:Chief condition:unconscious"])
def test_a_fallen_leader_shakes_its_own_side(game, fall):
    add(duel(game, thug={"bonuses": "wis save -20"}), "Chief", hp=9, traits="leader")
    add(game, "Rival", hp=9, side="pirates", bonuses="wis save -20")
    game.play(f"gm> {fall}\ngm> [Morale]\n? Bruiser +turned\n? Rival -turned\n? Brak -turned")


def test_no_offer_for_those_felled_by_the_same_blast(game):
    add(game, "Chief", hp=9, traits="leader")
    add(game, "Lackey", hp=9)
    game.play("gm> /area targets:foes damage:9\n? Lackey +dead\n? no Morale")


def test_no_offer_for_one_halved_and_then_felled_by_a_routine(game):
    add(game, "Knight", side="party")
    add(game, "Lackey", hp=10)
    game.play("gm> /attack actor:Knight target:Lackey attack:multiattack dice:15 1 1 15 1 1\n? Lackey +dead")
    game.play("? no Morale")
