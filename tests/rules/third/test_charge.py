import pytest

SWORD = "attacks:longsword +4 1d8+3 slashing"
CHARGE = "gm> /charge actor:Brak target:Sentry"


def meet(game, brak=SWORD, sentry="attacks:club +3 1d6"):
    game.play(f"""
        gm> /encounter add name:Brak player:ana hp:60 ac:15 initiative:20 {brak}
        gm> /encounter add name:Sentry player:ben hp:60 ac:16 initiative:10 {sentry}
    """)


def saddle(game):
    game.play("""
        gm> /encounter add name:Dobbin player:ana size:large hp:30 speed:50 initiative:1
        gm> /mount actor:Brak mount:Dobbin
    """)


@pytest.mark.parametrize(
    ("feet", "claim"),
    [(9, "refused \n ? says at least 10"), (10, "accepted"), (60, "accepted"), (61, "refused \n ? says 60 ft")],
)
def test_from_ten_feet_to_twice_the_speed(game, feet, claim):
    meet(game)
    game.play(f"{CHARGE} distance:{feet} \n ? {claim}")


@pytest.mark.parametrize(("condition", "most"), [("staggered", 30), ("slowed", 15)])
def test_with_one_action_it_runs_only_its_speed(game, condition, most):
    meet(game)
    game.play(f"""
        gm> /condition add target:Brak condition:{condition}
        {CHARGE} distance:{most + 1}
        ? refused
        ? says {most} ft
        {CHARGE} distance:{most}
        ? accepted
    """)


@pytest.mark.parametrize("path", ["bent", "difficult", "blocked", "upstairs", "downstairs", "through-ally", "unseen"])
def test_barred_paths(game, path):
    meet(game)
    game.play(f"{CHARGE} path:{path} \n ? refused \n ? says cannot go")


@pytest.mark.parametrize(("path", "traits"), [("clear", ""), ("through-helpless", ""), ("difficult", "traits:flying")])
def test_open_paths(game, path, traits):
    meet(game, f"{SWORD} {traits}")
    game.play(f"{CHARGE} path:{path} dice:10 1 \n ? success")


@pytest.mark.parametrize("condition", ["fatigued", "exhausted", "entangled", "prone", "disabled", "blinded", "turned"])
def test_who_cannot_charge(game, condition):
    meet(game)
    game.play(f"gm> /condition add target:Brak condition:{condition} \n {CHARGE} \n ? refused \n ? says {condition}")


@pytest.mark.parametrize(("die", "claim"), [(10, "success \n ? Sentry hp=53"), (9, "failure \n ? Sentry hp=60")])
def test_the_attack_is_at_plus_two(game, die, claim):
    meet(game)
    game.play(f"{CHARGE} dice:{die} 4 \n ? {claim}")


def test_one_melee_attack_and_no_more_that_turn(game):
    meet(game, "attacks:greataxe +11/+6 1d12; longbow +5 1d8")
    game.play(f"""
        gm> /init roll
        {CHARGE} attack:longbow
        ? refused
        ? says melee
        {CHARGE} dice:15 5 15 5
        ? Sentry hp=55
        ana> /attack target:Sentry
        ? refused
        ? says whole turn
    """)


def test_ac_is_two_worse_until_its_next_turn(game):
    meet(game)
    game.play(f"""
        gm> /init roll
        {CHARGE} dice:1
        gm> /init next
        gm> /attack target:Brak dice:9
        ? failure
        gm> /attack target:Brak dice:10 1
        ? success
        gm> /init next
        ? Brak -charging
        gm> /attack actor:Sentry target:Brak dice:11
        ? failure
    """)


def test_in_free_play_the_penalty_ends_with_the_card(game):
    meet(game)
    game.play(f"{CHARGE} dice:1 \n ? hides next turn \n gm> /attack actor:Sentry target:Brak dice:11 \n ? failure")


def test_foes_passed_strike_in_tracker_order_before_the_attack(game):
    meet(game)
    game.play(f"""
        gm> /encounter add name:Clubber hp:9 attacks:club +3 1d6
        gm> /encounter add name:Knifer player:ben hp:9 attacks:dagger +0 1d4
        {CHARGE} passing:Knifer, Clubber dice:10 6 12 10 1
        ? asks gm: Attack, Hold
        gm> [Attack]
        ? asks ben: Attack, Hold
        ben> [Attack]
        ? success
        ? Brak hp=54
        ? Sentry hp=56
    """)


@pytest.mark.parametrize(
    ("weapon", "traits", "is_mounted", "damage"),
    [
        ("lance", "", False, 4),
        ("lance", "", True, 9),
        ("lance", "traits:spirited charge", True, 15),
        ("lance", "traits:spirited charge", False, 4),
        ("longsword", "", True, 4),
        ("longsword", "traits:spirited charge", True, 9),
    ],
)
def test_lances_and_spirited_charge(game, weapon, traits, is_mounted, damage):
    meet(game, f"attacks:{weapon} +4 1d8+3 {traits}")
    if is_mounted:
        saddle(game)
    game.play(f"{CHARGE} dice:10 1 2 3 \n ? Sentry hp={60 - damage}")


def test_a_critical_lance_adds_its_multipliers(game):
    meet(game, "attacks:lance +4 1d8+3")
    saddle(game)
    game.play(f"{CHARGE} dice:20 10 1 1 1 1 8 8 \n ? Sentry hp=44")


def test_a_rider_charges_at_the_mounts_speed_with_nothing_for_higher_ground(game):
    meet(game)
    saddle(game)
    game.play(f"""
        {CHARGE} distance:101
        ? refused
        ? says 100 ft
        {CHARGE} distance:100 dice:9
        ? failure
        ? says higher ground
    """)


@pytest.mark.parametrize("actor", ["Brak", "Dobbin"])
def test_rider_and_mount_share_the_penalty(game, actor):
    meet(game)
    saddle(game)
    game.play(f"""
        gm> /encounter edit creature:Dobbin attacks:hoof +0 1d4
        gm> /init roll
        gm> /charge actor:{actor} target:Sentry dice:1
        ? Brak +charging
        ? Dobbin +charging
    """)


@pytest.mark.parametrize("weapon", ["spear", "longspear", "trident", "halberd"])
def test_a_set_weapon_strikes_first_for_double_damage_once(game, weapon):
    meet(game, sentry=f"attacks:{weapon} +3 1d8+1")
    game.play(f"""
        ben> /ready kind:set
        {CHARGE} dice:10 2 3 10 1
        ? Brak hp=53
        ? Sentry hp=56 -set
    """)


def test_a_set_weapon_that_drops_the_charger_ends_the_charge(game):
    meet(game, sentry="attacks:spear +3 1d8+29")
    game.play(f"ben> /ready kind:set \n {CHARGE} dice:10 1 1 19 8 \n ? failure \n ? Sentry hp=60")


def test_a_weapon_stays_set_until_its_next_turn(game):
    meet(game, sentry="attacks:spear +3 1d8")
    game.play("""
        gm> /init roll
        gm> /init next
        ben> /ready kind:set
        gm> /init next
        ? Sentry +set
        gm> /init next
        ? Sentry -set
    """)


@pytest.mark.parametrize(("kind", "reason"), [("set", "no weapon that can be set"), ("missile", "1e rule")])
def test_what_cannot_be_readied(game, kind, reason):
    meet(game)
    game.play(f"ben> /ready kind:{kind} \n ? refused \n ? says {reason}")
