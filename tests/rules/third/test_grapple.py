import pytest

from bot.errors import Refusal


@pytest.fixture
def locked(table):
    """Brak holds the Guard, who has 1 point of nonlethal damage."""
    table.typed(
        "Brak", player=True, initiative=20, attacks="longsword +0 1d8; dagger +0 1d4", traits="improved grapple"
    )
    table.typed("Guard", initiative=10, dex=14, ac=12, attacks="dagger +2 1d4")
    table.typed("Pip", player=True, initiative=5, attacks="club +0 1d6")
    table.grapple("Brak", "Guard", "12 10 10 1")
    return table


def test_a_hold_deals_nonlethal_damage_and_tells_each_side_its_options(locked):
    assert (locked.hp("Guard"), locked["Guard"].nonlethal) == ([50], 1)
    assert locked.conditions("Brak") == locked.conditions("Guard") == ["grappling"]
    assert "can damage, pin, escape" in locked.public


def test_grappling_again_offers_only_what_is_allowed(locked):
    locked.grapple("Guard", "Brak", "20 1")
    assert locked.asked == [
        "Damage",
        "Lethal damage",
        "Pin",
        "Escape",
        "Move the grapple",
        "Use its weapon",
        "Nothing yet",
    ]
    locked.answer("Escape")
    assert locked.conditions("Brak") == locked.conditions("Guard") == []


@pytest.mark.parametrize(
    ("deed", "dice", "state"),
    [("damage", "7 10 3", (50, 4)), ("lethal", "11 10 3", (47, 1)), ("lethal", "9 10", (50, 1))],
)
def test_lethal_damage_costs_four(locked, deed, dice, state):
    locked.use("Brak", deed, dice)
    assert (locked["Guard"].hp, locked["Guard"].nonlethal) == state


def test_the_pinned_can_only_escape_the_pin_and_are_then_still_grappling(locked):
    locked.use("Brak", "pin", "15 1")
    for ability in ("damage", "let go"):
        with pytest.raises(Refusal):
            locked.use("Guard", ability)
    assert "Escape artist" in locked.use("Guard", "escape", "13 10")
    assert locked.conditions("Guard") == ["grappling"]


def test_a_pin_lasts_until_the_pinners_next_turn(locked):
    locked.begin()
    locked.use("Brak", "pin", "15 1")
    locked.next(), locked.next()
    assert locked.conditions("Guard") == ["grappling", "pinned"]
    locked.next()
    assert locked.conditions("Guard") == ["grappling"]


def test_only_those_outside_the_grapple_find_it_without_dexterity(locked):
    assert "Hit" in locked.attack("Pip", "Guard", "10 1")
    assert "Miss" in locked.attack("Brak", "Guard", "15", attack="dagger")
    assert "Hit" in locked.attack("Brak", "Guard", "16 1", attack="dagger")


@pytest.mark.parametrize(
    ("target", "weapon", "why"), [("Guard", "longsword", "light or natural"), ("Pip", "dagger", "nobody else")]
)
def test_attacks_in_a_grapple_are_limited(locked, target, weapon, why):
    with pytest.raises(Refusal, match=why):
        locked.attack("Brak", target, "", attack=weapon)


def test_one_who_joins_needs_no_grab_and_must_be_beaten_too(locked):
    locked.grapple("Pip", "Guard", "15 1 1")
    locked.use("Guard", "escape", "10 1 15")
    assert locked["Guard"].has("grappling")
    locked.use("Guard", "escape", "15 1 10")
    assert [locked.conditions(name) for name in ("Brak", "Guard", "Pip")] == [[], [], []]


def test_a_friend_can_break_a_pin(locked):
    locked.use("Guard", "pin", "20 1")
    locked.grapple("Pip", "Guard", "15 1 1")
    locked.grapple("Pip", "Guard", "15 1", how="break pin")
    assert locked.conditions("Brak") == ["grappling"]


@pytest.mark.parametrize(
    ("falls", "amount", "goes_on"), [("Brak", 52, False), ("Guard", 52, True), ("Guard", 70, False)]
)
def test_it_ends_when_the_holder_falls_or_the_held_dies(locked, falls, amount, goes_on):
    locked.damage(falls, amount)
    assert [bool(locked[name].has("grappling")) for name in ("Brak", "Guard")] == [goes_on, goes_on]


def test_a_grapple_moves_as_one_at_half_speed(table):
    table.map().typed("Brak", player=True, at="C3").typed("Guard", at="D3")
    table.grapple("Brak", "Guard", "15 15 1 1")
    table.grapple("Brak", "Guard", "15 1", to="C9")
    assert (table["Brak"].at, table["Guard"].at) == ("C6", "D6")


def test_a_later_attack_grapples_at_minus_five(table):
    table.typed("Brak", player=True, initiative=9, class_="fighter 6").typed("Guard", initiative=1).begin()
    table.grapple("Brak", "Guard", "10 10 1 1")
    assert "-5 later attack" in table.use("Brak", "pin", "8 10")
    assert not table["Guard"].has("pinned")


@pytest.mark.parametrize("foe", ["Elephant", "Shadow", "Rat Swarm"])
def test_the_huge_and_the_bodiless_cannot_be_grappled(table, foe):
    table.typed("Brak", player=True).monster(foe)
    with pytest.raises(Refusal, match="A grapple"):
        table.grapple("Brak", foe)


def test_improved_grab_then_constrict_adds_to_the_bite(table):
    table.monster("Constrictor Snake, Giant").typed("Brak", player=True)
    table.attack("Constrictor Snake, Giant", "Brak", "10 1 10 1 1")
    assert (table.hp("Brak"), table.conditions("Brak")) == ([28], ["grappling"])
    table.use("Constrictor Snake, Giant", "damage", "10 1 1 1")
    assert table.hp("Brak") == [6]


def test_improved_grab_needs_a_smaller_foe(table):
    table.monster("Leopard").typed("Brak", player=True).attack("Leopard", "Brak", "15 1")
    assert table.conditions("Brak") == []


def test_a_rake_waits_for_the_next_turn_and_has_no_penalty(table):
    table.monster("Lion", initiative=9).typed("Brak", player=True, initiative=1).begin()
    table.attack("Lion", "Brak", "15 1 15 1", attack="bite")
    with pytest.raises(Refusal):
        table.use("Lion", "rakes", targets="Brak")
    table.next(), table.next()
    table.use("Lion", "rakes", "3 1 3 1", targets="Brak")
    assert table.hp("Brak") == [50 - 3 - 3 - 3]


@pytest.fixture
def swallowed(table):
    table.monster("Tyrannosaurus", initiative=9)
    table.typed("Brak", player=True, initiative=1, hp=200, attacks="dagger +5 1d4+12")
    table.attack("Tyrannosaurus", "Brak", "10 1 1 1 10 1")
    table.use("Tyrannosaurus", "swallow", "10 1 1 1 1")
    return table


def test_the_swallowed_are_digested_until_they_cut_free(swallowed):
    assert (swallowed.hp("Brak"), swallowed["Tyrannosaurus"].has("grappling")) == ([168], "")
    swallowed.begin("1 1")
    assert swallowed.hp("Brak") == [150]
    swallowed.use("Brak", "cut free", "7 1")
    assert swallowed["Brak"].has("swallowed")
    swallowed.use("Brak", "cut free", "7 1")
    assert swallowed.conditions("Brak") == []


def test_the_swallowed_come_out_of_the_dead(swallowed):
    swallowed.damage("Tyrannosaurus", 500)
    assert swallowed.conditions("Brak") == []
