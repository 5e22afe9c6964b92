import pytest

HOOF = "attacks:bite +1 1d4; hoof +6 1d6+4 bludgeoning"
SPEAR = "attacks:spear +3 1d8+1 piercing"


def ride(game, brak="", dobbin=HOOF, sentry=""):
    game.play(f"""
        gm> /encounter add name:Brak player:ana hp:30 ac:18 str:6 dex:30 {brak}
        gm> /encounter add name:Dobbin player:ana size:large hp:8 ac:12 str:18 {dobbin}
        gm> /encounter add name:Sentry player:ben hp:20 ac:16 {sentry}
        gm> /mount actor:Brak mount:Dobbin
    """)


@pytest.mark.parametrize(("size", "claim"), [("huge", "accepted"), ("gargantuan", "refused \n ? says one size")])
def test_the_size_limit_is_the_mounts(game, size, claim):
    ride(game, sentry=f"size:{size}")
    game.play(f"ana> /overrun actor:Brak target:Sentry \n ? {claim}")


@pytest.mark.parametrize(("die", "fate"), [(2, "+prone"), (1, "-prone")])
def test_the_mount_makes_the_check(game, die, fate):
    ride(game)
    game.play(f"gm> /overrun actor:Brak target:Sentry dice:{die} 10 \n ben> [Block] \n ? Sentry {fate} \n ? no Hoof")


def test_the_riders_improved_overrun_helps_the_mount(game):
    ride(game, "traits:improved overrun")
    game.play("gm> /overrun actor:Brak target:Sentry dice:1 13 \n ? success")


@pytest.mark.parametrize(("die", "fate"), [(10, "+prone"), (9, "-prone")])
def test_the_counter_is_against_the_mount(game, die, fate):
    ride(game)
    game.play(f"""
        gm> /overrun actor:Brak target:Sentry dice:1 20 {die} 1
        ben> [Block]
        ben> [Counter]
        ? Dobbin {fate}
        ? Brak -prone
        ? {"says" if fate == "+prone" else "hides"} saddle
    """)


@pytest.mark.parametrize(("answer", "rider", "mount"), [("Attack rider", 26, 8), ("Attack mount", 30, 4)])
def test_the_attack_of_opportunity_aims_at_either(game, answer, rider, mount):
    ride(game, sentry=SPEAR)
    game.play(f"""
        gm> /overrun actor:Brak target:Sentry dice:15 3
        ? asks ben: Attack rider, Attack mount, Hold
        ben> [{answer}]
        ? Brak hp={rider}
        ? Dobbin hp={mount}
        ? asks ben: Avoid, Block
    """)


def test_the_rider_is_the_default_target(game):
    ride(game, sentry=SPEAR)
    game.play("gm> /encounter settings prompts:none \n gm> /overrun actor:Brak target:Sentry dice:15 3 \n ? Brak hp=26")


def test_dropping_the_mount_stops_the_overrun(game):
    ride(game, sentry=SPEAR)
    game.play("gm> /overrun actor:Brak target:Sentry dice:9 8 \n ben> [Attack mount] \n ? failure \n ? no Block")


@pytest.mark.parametrize(("die", "answer", "hp"), [(6, "Hoof", 13), (5, "Hoof", 20), (19, "Hold", 20)])
def test_trample_forbids_avoiding_and_earns_a_hoof_with_prone_counted_once(game, die, answer, hp):
    ride(game, "traits:trample")
    game.play(f"""
        gm> /overrun actor:Brak target:Sentry dice:10 10 {die} 3
        ? asks ana: Hoof, Hold
        ana> [{answer}]
        ? success
        ? Sentry +prone hp={hp}
    """)


def test_no_hoof_without_a_knock_down(game):
    ride(game, "traits:trample")
    game.play("gm> /overrun actor:Brak target:Sentry dice:1 20 \n ben> [Hold] \n ? failure \n ? no Hoof")


def test_a_mount_without_hooves_makes_no_attack(game):
    ride(game, "traits:trample", "attacks:bite +6 1d6")
    game.play("gm> /overrun actor:Brak target:Sentry dice:10 10 \n ? success \n ? says has none \n ? Sentry hp=20")


def test_trample_does_nothing_on_foot(game):
    ride(game, "traits:trample")
    game.play("gm> /dismount actor:Brak \n gm> /overrun actor:Brak target:Sentry \n ? asks ben: Avoid, Block")


def test_a_bundled_warhorse_tramples(game):
    game.play("""
        gm> /encounter add name:Brak player:ana hp:30 traits:trample
        gm> /encounter add name:Heavy Warhorse label:Dobbin player:ana
        gm> /encounter add name:Sentry hp:20 ac:16
        ana> /mount actor:Brak mount:Dobbin
        gm> /overrun actor:Brak target:Sentry dice:2 10 6 3
        ana> [Hoof]
        ? Sentry hp=13
    """)
