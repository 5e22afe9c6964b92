"""What takes a whole turn in 3.5, and attacks that are typed one at a time."""

import pytest

from bot.errors import Refusal

SWORD = "longsword"


def fighter(table, **fields):
    """Brak acts first, at +6/+1, beside a Post."""
    brak = {"class_": "fighter 6", "attacks": f"{SWORD}; dagger"} | fields
    table.map().typed("Brak", player=True, at="C1", initiative=9, **brak)
    table.typed("Post", at="D1", initiative=1).begin()
    return table


@pytest.mark.parametrize("weapon", [SWORD, "dagger"])
@pytest.mark.parametrize(("dice", "hp"), [("8", 49), ("9 1", 48)])
def test_a_second_attack_has_the_second_bonus(table, weapon, dice, hp):
    fighter(table).do("attack", "Brak", "4 1", target="Post")
    table.do("attack", "Brak", dice, target="Post", attack=weapon)
    assert table.hp("Post") == [hp]


def test_the_blow_that_a_kill_leaves_has_the_second_bonus(table):
    fighter(table).typed("Rat", at="B1", hp=1, initiative=0)
    table.do("attack", "Brak", "15 8", target="Rat", attack="multiattack")
    assert "+1 longsword" in table.do("attack", "Brak", "8", target="Post")


def test_natural_weapons_have_no_later_attacks(table):
    table.monster("Dire Bear", initiative=9).typed("Post", player=True, hp=200, size="huge", initiative=1).begin()
    first, second = (table.do("attack", "Dire Bear", "10 1 1", target="Post") for _ in range(2))
    assert "+19 claw" in first
    assert "+19 claw" in second


def test_an_attack_out_of_turn_has_the_whole_bonus(table):
    fighter(table).do("attack", "Brak", "1", target="Post")
    table.next()
    assert "+6 longsword" in table.do("attack", "Brak", "1", target="Post")


def test_a_second_attack_after_a_move_is_noted(table):
    fighter(table).do("move", "Brak", to="E1")
    table.do("attack", "Brak", "1", target="Post")
    assert "already used its standard action" in table.do("attack", "Brak", "1", target="Post")


@pytest.mark.parametrize(
    "deed",
    [
        lambda table: table.do("attack", "Brak", "1 1", target="Post", attack="multiattack"),
        lambda table: [table.do("attack", "Brak", "1", target="Post") for _ in range(2)],
        lambda table: table.use("Brak", "two-weapon attack", "1 1 1", targets="Post"),
    ],
    ids=["whole", "one at a time", "two weapons"],
)
def test_a_full_attack_leaves_only_a_five_foot_step(table, deed):
    deed(fighter(table))
    with pytest.raises(Refusal, match="only a five-foot step"):
        table.do("move", "Brak", to="A1")
    table.do("move", "Brak", to="B1")
    assert table["Brak"].at == "B1"


def test_a_full_attack_that_ends_with_its_first_blow_leaves_the_move(table):
    fighter(table).typed("Rat", at="B1", hp=1, initiative=0)
    table.do("attack", "Brak", "15 8", target="Rat", attack="multiattack")
    table.do("move", "Brak", to="C4")
    assert table["Brak"].at == "C4"


def test_a_hydra_attacks_with_every_head_on_the_move(table):
    table.map().monster("Five-Headed Hydra", at="A1", initiative=9).typed("Post", player=True, at="G1", initiative=1)
    table.begin()
    table.do("move", "Five-Headed Hydra", to="C1")
    table.do("attack", "Five-Headed Hydra", "10 1 " * 5, target="Post", attack="multiattack")
    assert table.hp("Post") == [30]


def test_an_archer_on_a_moving_mount_makes_a_full_attack(table):
    table.map().typed("Kay", player=True, at="A1", initiative=9, class_="fighter 6", attacks="shortbow")
    table.typed("Dob", player=True, at="B1", size="large", initiative=2).typed("Post", at="H1", initiative=1)
    table.do("mount", "Kay", mount="Dob")
    table.begin()
    table.do("move", "Kay", to="D1")
    table.do("attack", "Kay", "15 1 15 1", target="Post", attack="multiattack")
    assert table.hp("Post") == [48]


@pytest.mark.parametrize(
    ("monster", "start", "dice", "hp"),
    [
        ("Rhinoceros", "A1", "10 1 1 1 1", 22),
        ("Rhinoceros", "D1", "10 1 1", 36),
        ("Lion", "A1", "10 1 10 1 1 10 1 10 1", 32),
        ("Lion", "D1", "10 1", 44),
    ],
)
def test_a_straight_move_of_10_ft_earns_a_powerful_charge_or_a_pounce(table, monster, start, dice, hp):
    table.map().monster(monster, at=start, initiative=9).typed("Post", player=True, at="G1", initiative=1).begin()
    table.do("move", monster, to="E1")
    table.do("attack", monster, dice, target="Post")
    assert table.hp("Post") == [hp]


@pytest.mark.parametrize("is_in_turns", [True, False])
def test_withdrawing_goes_up_to_twice_the_speed(table, is_in_turns):
    table.map("." * 16).typed("Brak", player=True, at="A1", initiative=9)
    if is_in_turns:
        table.begin()
    with pytest.raises(Refusal, match="only 60 ft"):
        table.do("move", "Brak", to="N1", disengage=True, dash=True)
    table.do("move", "Brak", to="M1", disengage=True)
    assert table["Brak"].at == "M1"


def test_a_coup_de_grace_takes_a_helpless_foe_and_the_whole_turn(table):
    fighter(table)
    with pytest.raises(Refusal, match="helpless"):
        table.use("Brak", "coup de grace", targets="Post")
    table.give("Post", "paralyzed")
    assert "Coup de grace: Fortitude" in table.use("Brak", "coup de grace", "1 1 20", targets="Post")
    with pytest.raises(Refusal, match="only a five-foot step"):
        table.do("move", "Brak", to="A1")


def zombie(table, at):
    table.map("." * 16).monster("Zombie", at="A1", initiative=9).typed("Post", player=True, at=at, initiative=1).begin()
    return table


@pytest.mark.parametrize(("at", "to", "is_noted"), [("C1", "B1", False), ("D1", "C1", True)])
def test_a_move_is_a_zombie_s_one_action(table, at, to, is_noted):
    zombie(table, at).do("move", "Zombie", to=to)
    assert ("already used its standard action" in table.do("attack", "Zombie", "1", target="Post")) == is_noted


def test_a_zombie_that_has_attacked_only_steps(table):
    zombie(table, "P1").do("attack", "Zombie", "1", target="Post", force=True)
    with pytest.raises(Refusal, match="only a five-foot step"):
        table.do("move", "Zombie", to="C1")


def test_a_zombie_charges_only_as_far_as_its_speed(table):
    with pytest.raises(Refusal, match="this takes 35 ft"):
        zombie(table, "I1").do("charge", "Zombie", target="Post")


def test_a_zombie_cannot_dash(table):
    with pytest.raises(Refusal, match=r"Go less far\."):
        zombie(table, "P1").do("move", "Zombie", to="H1", dash=True)
