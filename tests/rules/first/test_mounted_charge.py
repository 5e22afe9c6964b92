import pytest

CHARGE = "gm> /charge actor:Brak target:Post"


@pytest.fixture(autouse=True)
def rider(game):
    game.play("""
        gm> /encounter add name:Brak player:ana hp:20 speed:60 bonuses:thac0 18 attacks:lance +0 2d4+1; club +0 1d6+1
        gm> /encounter add name:Dobbin player:ana size:large hp:20 speed:150 traits:quadruped attacks:hoof +0 1d6
        gm> /encounter add name:Post hp:90 ac:6
        ana> /mount actor:Brak mount:Dobbin
    """)


@pytest.mark.parametrize(("outdoors", "most"), [(False, 300), (True, 375)])
def test_the_speed_is_the_mounts(game, outdoors, most):
    game.play(f"""
        {CHARGE} outdoors:{outdoors} distance:{most + 1}
        ? refused
        ? says {most} ft
        {CHARGE} outdoors:{outdoors} distance:{most}
        ? says may carry on past
    """)


def test_only_a_lance_from_a_mount_doubles_its_dice(game):
    game.play(f"""
        {CHARGE} dice:10 2 3
        ? Post hp=79
        {CHARGE} attack:club dice:10 2
        ? Post hp=76
        gm> /attack actor:Brak target:Post dice:12 2 3
        ? Post hp=70
        ana> /dismount actor:Brak
        {CHARGE} dice:10 2 3
        ? Post hp=64
    """)


@pytest.mark.parametrize("actor", ["Brak", "Dobbin"])
def test_both_are_charging_but_only_the_mount_must_rest(game, actor):
    game.play(f"""
        gm> /init roll dice:3 3
        gm> /charge actor:{actor} target:Post dice:1
        ? Brak +charging
        ? Dobbin +charging
        gm> /init next dice:3 3
        ? Brak -charging
        {CHARGE}
        ? refused
        ? says round 11
        ana> /dismount actor:Brak
        gm> /charge actor:Dobbin target:Post
        ? refused
        ? says round 11
        {CHARGE}
        ? accepted
    """)


def test_a_winded_rider_can_charge_on_a_fresh_mount(game):
    game.play(f"""
        ana> /dismount actor:Brak
        gm> /init roll dice:3 3
        {CHARGE} dice:1
        gm> /init next dice:3 3
        ana> /mount actor:Brak mount:Dobbin
        {CHARGE}
        ? accepted
    """)


@pytest.mark.parametrize("condition", ["overloaded", "slowed", "stunned"])
def test_an_unfit_mount_cannot_charge(game, condition):
    game.play(f"gm> /condition add target:Dobbin condition:{condition} \n {CHARGE} \n ? refused \n ? says {condition}")


def test_a_rider_whose_mount_dies_is_on_foot(game):
    game.play(f"gm> /damage target:Dobbin amount:30 \n {CHARGE} distance:121 \n ? refused \n ? says 120 ft")
