import pytest

from bot.errors import Refusal
from bot.model.abilities import Attack
from bot.model.terms import Damage
from tests.rules.bench import Bench


@pytest.mark.parametrize(
    ("classes", "thac0", "poison", "spell"),
    [
        ("fighter 1", 20, 14, 17),
        ("fighter 9", 12, 8, 11),
        ("paladin 1", 20, 12, 15),
        ("cleric 4", 18, 9, 14),
        ("magic user 5", 21, 14, 12),
        ("thief 9", 16, 11, 11),
        ("monk 4", 18, 13, 15),
        ("fighter 3, magic-user 3", 18, 13, 12),
        ("fighter 1 bonuses:thac0 15, poison save 7", 15, 7, 17),
        ("fighter 1 con:14 traits:dwarf", 20, 10, 13),
    ],
)
def test_a_class_gives_thac0_and_saves_and_stated_numbers_win(game, classes, thac0, poison, spell):
    game.play(f"""
        gm> /encounter add name:Hero player:ana hp:9 attacks:staff class:{classes}
        gm> /encounter add name:Post hp:99 ac:5
    """)
    rolls = {
        "attack actor:Hero target:Post": thac0 - 5,
        "save actor:Hero ability:poison": poison,
        "save actor:Hero ability:spell": spell,
    }
    for command, needed in rolls.items():
        game.play(f"gm> /{command} dice:{needed - 1}\n? failure\ngm> /{command} dice:{needed}\n? success")


@pytest.mark.parametrize(
    ("sheet", "needed"), [("level:1-1", 20), ("level:2", 17), ("level:2+1", 16), ("level:6 int:0", 16)]
)
def test_a_monster_saves_by_hit_dice_and_a_mindless_one_worse(game, sheet, needed):
    game.play(f"""
        gm> /encounter add name:Thing hp:9 {sheet}
        gm> /save actor:Thing ability:breath dice:{needed - 1}
        ? failure
        gm> /save actor:Thing ability:breath dice:{needed}
        ? success
    """)


def test_an_unknown_class_is_refused(game):
    game.play("gm> /encounter add name:Hero hp:9 class:figther 3\n? refused\n? says Did you mean fighter?")


def test_a_weapons_name_brings_its_dice_by_the_targets_size_and_follows_strength(game):
    game.play("""
        gm> /encounter add name:Hero player:ana hp:9 str:17 attacks:longsword
        gm> /encounter add name:Post hp:99
        gm> /encounter add name:Tower hp:99 size:large
        gm> /attack actor:Hero target:Post dice:9 8
        ? Post hp=90
        gm> /attack actor:Hero target:Post dice:9 12
        ? refused
        gm> /attack actor:Hero target:Tower dice:9 12
        ? Tower hp=86
        gm> /encounter edit creature:Hero str:10
        gm> /attack actor:Hero target:Post dice:9
        ? failure
    """)


def test_rates_of_fire(game):
    game.play("""
        gm> /encounter add name:Hero player:ana hp:9 attacks:long bow; heavy crossbow
        gm> /encounter add name:Post hp:99
        gm> /init roll dice:3 3
        gm*2> /attack actor:Hero target:Post attack:long bow
        ? hides already
        gm> /attack actor:Hero target:Post attack:long bow
        ? says over the rate of fire
        gm> /init next dice:3 3
        gm> /attack actor:Hero target:Post attack:heavy crossbow
        ? hides reload
        gm> /init next dice:3 3
        gm> /attack actor:Hero target:Post attack:heavy crossbow
        ? says has not had time to reload
    """)


def test_a_weapon_stored_with_no_range_has_the_listed_one():
    dagger = Attack("dagger", 0, (Damage("1d4"),), ("thrown",))
    bench = Bench("1e").map("." * 14).add("Hero", player=True, at="A1", attacks=(dagger,))
    bench.add("Near", at="D1").add("Far", at="L1")
    assert "-2 range" in bench.attack("Hero", "Near", "1")
    with pytest.raises(Refusal, match="carries 50 ft"):
        bench.attack("Hero", "Far", "1")


def test_a_seventh_level_fighter_strikes_twice_every_other_round(game):
    game.play("""
        gm> /encounter add name:Hero player:ana hp:9 class:fighter 7 attacks:club
        gm> /encounter add name:Post hp:99
        gm> /init roll dice:3 3
        gm*2> /attack actor:Hero target:Post
        ? hides already
        gm> /init next dice:3 3
        gm*2> /attack actor:Hero target:Post
        ? says already used
    """)


def test_a_named_weapon_shows_its_dice_against_a_man(game):
    game.play("""
        gm> /encounter add name:Kay player:ana hp:9 attacks:long sword
        ? says long sword +0 1d8 slashing
    """)
