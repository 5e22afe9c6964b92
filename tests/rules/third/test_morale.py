import pytest


def meet(game, level=1, raider=""):
    game.play(f"""
        gm> /encounter add name:Brak player:ana hp:30 initiative:20 level:{level}
        gm> /encounter add name:Raider hp:20 initiative:10 attacks:club +3 1d6 {raider}
    """)


@pytest.mark.parametrize(("level", "dc"), [(1, 12), (4, 12), (5, 13), (16, 15), (17, 16), (20, 16)])
def test_the_dc_follows_the_partys_level(game, level, dc):
    meet(game, level)
    game.play(f"""
        gm> /morale dice:{dc}
        ? failure
        ? says house rule
        gm> /morale dice:{dc - 1}
        ? success
        ? Raider +turned
    """)


@pytest.mark.parametrize(("raider", "die"), [("wis:14", 10), ("wis:14 bonuses:will +5", 7)])
def test_it_is_a_will_save(game, raider, die):
    meet(game, raider=raider)
    game.play(f"gm> /morale dice:{die} \n ? Raider -turned \n gm> /morale dice:{die - 1} \n ? Raider +turned")


def test_one_roll_serves_a_group(game):
    meet(game)
    game.play("""
        gm> /encounter add name:Chief hp:20 bonuses:will +2
        gm> /morale group:True dc:15 dice:13
        ? Raider +turned
        ? Chief -turned
    """)


@pytest.mark.parametrize("trait", ["immune frightened", "fearless"])
def test_those_immune_to_fear_do_not_roll(game, trait):
    meet(game, raider=f"traits:{trait}")
    game.play("gm> /morale dice:1 \n ? says immune to fear \n ? Raider -turned")


def test_the_turned_neither_attack_nor_react_until_hurt(game):
    meet(game)
    game.play("""
        gm> /morale dice:2
        gm> /attack actor:Raider target:Brak
        ? refused
        ? says turned
        ana> /overrun target:Raider
        ? no Attack
        gm> [Avoid]
        gm> /damage target:Raider amount:1
        ? Raider -turned
    """)


def test_turned_lasts_ten_rounds(game):
    meet(game)
    game.play("""
        gm> /init roll
        gm> /morale dice:2
        gm*19> /init next
        ? Raider +turned
        gm> /init next
        ? Raider -turned
    """)
