import pytest


def attack(game, weapon, dice, post="ac:15", options=""):
    """Returns the damage dealt."""
    game.play(f"""
        gm> /encounter add name:Brak player:ana hp:30 str:18 attacks:{weapon}
        gm> /encounter add name:Post hp:99 {post}
        gm> /attack actor:Brak target:Post dice:{dice} {options}
    """)
    return 99 - game["Post"].hp


@pytest.mark.parametrize(
    ("weapon", "dice", "damage"),
    [
        ("club +4 1d6+2", "11 3", 5),
        ("club +4 1d6+2", "10 3", 0),
        ("club +30 1d6+2", "1 3", 0),
        ("club -30 1d6+2", "20 19 3", 5),
        ("club -30 1d6+2", "20 20 3 4", 11),
        ("club +30 1d6+2", "20 1 3", 5),
        ("club +4 1d6+2", "19 3", 5),
        ("longsword +4 1d8+2", "18 3", 5),
        ("longsword +4 1d8+2", "19 10 3", 5),
        ("longsword +4 1d8+2", "19 11 3 4", 11),
        ("longsword -5 1d8+2", "19 20 3 4", 0),
        ("rapier +4 1d6", "18 11 3 4", 7),
        ("greataxe +4 1d12+2", "20 11 1 2 3", 12),
        ("club +4 1d6+2 plus 1d6 fire", "20 11 1 2 3 6", 10),
        ("club +4 1d6-4", "11 1", 1),
    ],
)
def test_hits_threats_and_damage(game, weapon, dice, damage):
    assert attack(game, weapon, dice) == damage


@pytest.mark.parametrize(
    ("trait", "weapon", "damage"),
    [
        ("dr 5/silvered", "club +9 1d6+2", 3),
        ("dr 5/silvered", "club +9 1d6+2 silvered", 8),
        ("dr 10/silvered", "club +9 1d6+2", 0),
        ("vulnerable fire", "torch +9 1d6+1 fire", 10),
    ],
)
def test_defences(game, trait, weapon, damage):
    assert attack(game, weapon, "10 6", f"traits:{trait}") == damage


def test_one_immune_to_critical_hits_is_not_rolled_against_again(game):
    assert attack(game, "club +4 1d6", "20 3 6", "traits:immune critical hits") == 3


def test_a_full_attack_has_a_bonus_for_each_blow(game):
    assert attack(game, "club +9/+4 1d6", "6 3 10 6", options="attack:full attack") == 3


def test_a_touch_attack_ignores_armour(game):
    assert attack(game, "touch +0 1d6 touch", "11 3", "ac:20 dex:12") == 3


def test_there_is_no_advantage(game):
    attack(game, "club +4 1d6", "1")
    game.play("ana> /attack target:Post edge:advantage \n ? refused \n ? says edge")


@pytest.mark.parametrize(
    ("bonus", "die", "claim"), [(3, 12, "success"), (3, 11, "failure"), (30, 1, "failure"), (-9, 20, "success")]
)
def test_a_save(game, bonus, die, claim):
    game.play(f"""
        gm> /encounter add name:Brak player:ana hp:30 bonuses:fortitude {bonus:+}
        gm> /save actor:Brak ability:fort dc:15 dice:{die}
        ? {claim}
    """)


def test_an_area_is_halved_by_a_reflex_save(game):
    game.play("""
        gm> /encounter add name:Raider count:2 hp:20 dex:14
        gm> /area targets:Raider 1, Raider 2 damage:2d6 save:reflex dc:15 dice:4 5 13 12
        ? Raider 1 hp=16
        ? Raider 2 hp=11
    """)
