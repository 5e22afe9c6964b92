import pytest

from tests.rules.common.cast import THUG, add, duel, edge_of, give, refused

CHARGE = "/charge actor:Brak target:Bruiser"


@pytest.fixture(autouse=True)
def reckless(game):
    game.play("gm> /encounter start rules:5e charge:reckless")


@pytest.mark.parametrize("distance", [10, 60])
def test_runs_from_10_ft_to_twice_speed(game, distance):
    duel(game).play(f"gm> {CHARGE} distance:{distance} dice:2 9 4\n? success\n? Bruiser hp=93")


@pytest.mark.parametrize(("distance", "reason"), [(9, "at least 10"), (61, "60 ft at most")])
def test_other_distances_are_refused(game, distance, reason):
    refused(duel(game), f"gm> {CHARGE} distance:{distance}", reason)


def test_the_slowed_charge_half_as_far(game):
    give(duel(game), "Brak", "slowed")
    refused(game, f"gm> {CHARGE} distance:35", "30 ft at most")
    assert edge_of(game, f"{CHARGE} distance:30") == "advantage"


@pytest.mark.parametrize("path", ["bent", "difficult", "blocked", "upstairs", "downstairs", "through-ally", "unseen"])
def test_paths_refused(game, path):
    refused(duel(game), f"gm> {CHARGE} path:{path}", "a charge cannot go")


@pytest.mark.parametrize(
    ("path", "traits"),
    [
        ("through-helpless", None),
        ("difficult", "flying"),
        ("difficult", "ignores difficult terrain"),
        ("unseen", "blindsight"),
        ("unseen", "tremorsense"),
    ],
)
def test_paths_allowed(game, path, traits):
    assert edge_of(duel(game, {"traits": traits}), f"{CHARGE} path:{path}") == "advantage"


@pytest.mark.parametrize(("who", "condition"), [("Brak", "blinded"), ("Bruiser", "invisible")])
def test_the_target_must_be_sensed(game, who, condition):
    give(duel(game), who, condition)
    refused(game, f"gm> {CHARGE}", condition)
    game.play(f"gm> {CHARGE} force:True dice:9 1\n? Bruiser hp=96")
    game.play(f"gm> /encounter edit creature:Brak traits:tremorsense\ngm> {CHARGE} dice:9 1\n? Bruiser hp=92")


@pytest.mark.parametrize(
    ("weapon", "damage"),
    [("spear", 14), ("pike", 14), ("lance", 14), ("trident", 14), ("javelin", 14), ("halberd", 7), ("rapier", 7)],
)
def test_the_spear_family_doubles_dice_and_bonus(game, weapon, damage):
    duel(game, {"attacks": f"{weapon} +6 1d6+3 piercing"})
    game.play(f"gm> {CHARGE} dice:2 9 4\n? Bruiser hp={100 - damage}")


def test_critical_dice_then_doubling_then_resistance(game):
    duel(game).play(f"gm> {CHARGE} attack:spear dice:20 2 4 2\n? Bruiser hp=82")
    game.play("gm> /encounter edit creature:Bruiser traits:resist piercing")
    game.play(f"gm> {CHARGE} attack:spear dice:20 2 4 2\n? Bruiser hp=73")


def test_doubling_counts_when_disadvantage_cancels_the_advantage(game):
    give(duel(game), "Brak", "poisoned")
    game.play(f"gm> {CHARGE} attack:spear dice:9 4\n? Bruiser hp=86")


def test_further_attacks_are_plain(game):
    duel(game).play(f"""
        gm> /init roll
        gm> {CHARGE} attack:spear dice:2 3
        gm> /attack target:Bruiser attack:spear dice:9 4
        ? Bruiser hp=93
    """)


@pytest.mark.parametrize("earlier", ["attack", "charge distance:60", "shove", "disarm"])
def test_only_the_first_attack_of_a_round_gains(game, earlier):
    duel(game).play(f"""
        gm> /encounter settings prompts:none
        gm> /init roll
        gm> /{earlier} target:Bruiser dice:1 1 20
        gm> {CHARGE} attack:spear dice:9 4
        ? says not its first attack
        ? Bruiser hp=93
        gm*2> /init next
        gm> {CHARGE} attack:spear dice:2 9 4
        ? Bruiser hp=79
    """)


def test_in_free_play_every_charge_is_the_first(game):
    duel(game).play(f"gm*2> {CHARGE} attack:spear dice:2 9 4\n? Bruiser hp=72")


@pytest.mark.parametrize(("weapon", "damage"), [("spear", 10), ("club", 5)])
def test_each_foe_passed_has_advantage_and_its_spear_doubles(game, weapon, damage):
    add(duel(game), "Picket", **THUG | {"attacks": f"{weapon} +4 1d6+2 piercing"}, count=2)
    game.play(f"""
        gm> {CHARGE} passing:Picket dice:2 12 3 12 2 3 2 3
        gm*2> [Attack]
        ? failure
        ? Brak hp={30 - 2 * damage}
    """)


def test_a_foes_attack_on_its_own_turn_is_plain(game):
    duel(game, thug={"attacks": "spear +4 1d6+2 piercing"}).play(f"""
        gm> /init roll
        gm> {CHARGE} dice:2 3
        gm> /init next
        gm> /attack target:Brak dice:12 3
        ? Brak hp=25
    """)


def test_the_setting_can_change_during_a_fight(game):
    duel(game).play("gm> /encounter settings charge:standard")
    refused(game, f"gm> {CHARGE} distance:10", "at least 20")
