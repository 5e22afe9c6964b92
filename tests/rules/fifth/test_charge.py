import pytest

from tests.rules.common.cast import THUG, add, duel, edge_of, give, refused

CHARGE = "/charge actor:Brak target:Bruiser"


@pytest.mark.parametrize(("speed", "distance"), [(30, 20), (30, 60), (25, 50), (10, 20)])
def test_runs_from_20_ft_to_twice_speed(game, speed, distance):
    duel(game, {"speed": speed}).play(f"gm> {CHARGE} distance:{distance} dice:2 9 4\n? success\n? Bruiser hp=93")


@pytest.mark.parametrize(("distance", "reason"), [(0, "at least 20"), (19, "at least 20"), (61, "60 ft at most")])
def test_other_distances_are_refused(game, distance, reason):
    refused(duel(game), f"gm> {CHARGE} distance:{distance}", reason)


def test_with_no_distance_the_card_gives_the_range(game):
    duel(game).play(f"gm> {CHARGE} dice:2 8\n? failure\n? says 20 to 60 ft\n? Bruiser hp=100")


def test_a_creature_too_slow_for_20_ft_cannot_charge(game):
    refused(duel(game, {"speed": 5}), f"gm> {CHARGE}", "too slow")


@pytest.mark.parametrize(
    "path", ["bent", "difficult", "blocked", "upstairs", "downstairs", "through-ally", "through-helpless"]
)
def test_needs_a_clear_path_even_when_flying(game, path):
    refused(duel(game, {"traits": "flying"}), f"gm> {CHARGE} path:{path}", "a charge cannot go")


def test_needs_no_sight(game):
    assert edge_of(duel(game), f"{CHARGE} path:unseen") == "advantage"
    give(game, "Brak", "blinded")
    assert edge_of(game, CHARGE) == "plain"


@pytest.mark.parametrize("conditions", [["prone"], ["grappled"], ["restrained"], ["slowed"], ["exhaustion"] * 2])
def test_reduced_movement_forbids_it(game, conditions):
    give(duel(game), "Brak", *conditions)
    refused(game, f"gm> {CHARGE} distance:20", conditions[0])


def test_one_level_of_exhaustion_does_not(game):
    give(duel(game), "Brak", "exhaustion")
    assert edge_of(game, CHARGE) == "advantage"


def test_takes_a_melee_attack(game):
    refused(duel(game), f"gm> {CHARGE} attack:shortbow", "melee attack")
    game.play("gm> /encounter edit creature:Brak attacks:shortbow +6 1d6+2 piercing")
    refused(game, f"gm> {CHARGE}", "no melee attack")


def test_a_spear_is_not_doubled(game):
    duel(game).play(f"gm> {CHARGE} attack:spear dice:9 2 4\n? Bruiser hp=93")


def test_a_reach_weapon_stops_too_far_off_to_gain_from_a_prone_target(game):
    give(duel(game, {"attacks": "glaive +6 1d10+3 slashing; mace +6 1d6+3 bludgeoning"}), "Bruiser", "prone")
    assert edge_of(game, CHARGE) == "plain"
    assert edge_of(game, f"{CHARGE} attack:mace") == "advantage"


@pytest.mark.parametrize("command", ["attack", "charge", "overrun", "tumble", "shove", "disarm"])
def test_no_more_movement_or_attacks_that_turn(game, command):
    duel(game).play(f"gm> /init roll\ngm> {CHARGE} dice:2 3")
    refused(game, f"ana> /{command} target:Bruiser", "has charged")


def test_a_threat_may_follow_and_the_next_turn_is_free(game):
    duel(game).play(f"""
        gm> /init roll
        gm> {CHARGE} dice:2 3
        gm> /threaten target:Bruiser dice:1
        ? failure
        gm*2> /init next
        gm> /attack target:Bruiser dice:9 1
        ? Bruiser hp=96
    """)


def test_in_free_play_the_limit_ends_with_the_card(game):
    duel(game).play(f"gm*2> {CHARGE} dice:9 2 1\n? Bruiser hp=92")


def test_passed_foes_strike_first_plainly_and_in_tracker_order(game):
    add(duel(game), "Picket", **THUG | {"attacks": "spear +4 1d6+2 piercing"}, count=2)
    game.play(f"""
        gm> {CHARGE} passing:Picket 2, Picket 1 dice:12 3 2 9 4
        ? asks gm: Attack, Hold
        ? says Does **Picket 1**
        gm> [Attack]
        ? Brak hp=25
        ? Bruiser hp=100
        ? says Does **Picket 2**
        gm> [Hold]
        ? success
        ? Bruiser hp=93
    """)


def test_a_charger_dropped_on_the_way_never_attacks(game):
    add(duel(game, {"hp": 8}), "Picket", **THUG, count=2)
    game.play(f"""
        gm> {CHARGE} passing:Picket dice:12 6 20 20
        gm> [Attack]
        ? failure
        ? no Attack
        ? Brak hp=0 +unconscious
        ? Bruiser hp=100
    """)


@pytest.mark.parametrize("condition", ["unconscious", "dead", "incapacitated", "stunned", "turned", "disarmed"])
def test_a_foe_that_cannot_strike_is_not_asked(game, condition):
    add(duel(game), "Picket", **THUG)
    give(game, "Picket", condition)
    game.play(f"gm> {CHARGE} passing:Picket dice:9 2 4\n? no Attack\n? Bruiser hp=93")


def test_an_archer_is_not_asked(game):
    add(duel(game), "Picket", hp=9, attacks="shortbow +4 1d6 piercing")
    game.play(f"gm> {CHARGE} passing:Picket dice:9 2 4\n? no Attack\n? Bruiser hp=93")


def test_a_rider_gains_only_the_mounts_speed(game):
    add(duel(game, {"attacks": "lance +6 1d12+3 piercing"}), "Dobbin", hp=19, size="large", speed=60, side="party")
    game.play("gm> /mount actor:Brak mount:Dobbin")
    refused(game, f"gm> {CHARGE} distance:125", "120 ft at most")
    game.play(f"gm> {CHARGE} distance:120 dice:9 2 4\n? Bruiser hp=93")
    give(game, "Dobbin", "slowed")
    refused(game, f"gm> {CHARGE} distance:20", "slowed")


def test_the_gm_can_force_it_and_the_card_says_so(game):
    refused(duel(game), "ana> /charge target:Bruiser distance:5 force:True", "Only a GM")
    game.play(f"gm> {CHARGE} distance:5 force:True dice:9 2 4\n? says Forced\n? Bruiser hp=93")
