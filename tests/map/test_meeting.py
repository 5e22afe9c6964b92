"""Where movement meets another rule."""

import pytest

from bot.errors import Refusal
from bot.model.abilities import Apply, Attack, Aura, Feature, Hurt, Trigger
from bot.model.terms import Aim, Damage
from tests.rules.bench import Bench

RULES = ["5e", "5e-2024", "3.5", "1e"]
BURN = Trigger("enters", (Hurt((Damage("3"),), who="user"),))


def embers(*traits):
    """In a corridor, where the only squares of the aura are those of Brak's allies."""
    aim = Aim("around", size=5, affects="foes")
    aura = Feature("Embers", aura=Aura(aim, Feature("Embers", traits=traits, triggers=(BURN,))))
    bench = Bench("1e").map("." * 8, "###.####").add("Brak", player=True, at="A1")
    for name, at in (("Al", "C1"), ("Bo", "D1"), ("Cy", "E1")):
        bench.add(name, player=True, at=at)
    return bench.add("Pyre", at="D2", attacks=(), features=(aura,))


@pytest.mark.parametrize(("traits", "hp"), [((), 47), (("every square",), 41)])
def test_an_aura_acts_on_squares_that_are_only_passed_through(traits, hp):
    bench = embers(*traits)
    card = bench.do("move", "Brak", to="G1")
    assert (bench["Brak"].at, bench.hp("Brak", "Al")) == ("G1", [hp, 50])
    assert "into Embers at C1" in card


def test_one_whom_it_drops_there_falls_on_the_last_free_square():
    bench = embers()
    bench.damage("Brak", 48)
    bench.do("move", "Brak", to="G1")
    assert (bench["Brak"].at, bench["Brak"].down) == ("B1", True)


def stable(rules="5e"):
    bench = Bench(rules).map().add("Brak", player=True, at="A1", initiative=20)
    bench.add("Steed", player=True, at="B1", size="large", speed=60, initiative=1).begin()
    return bench


def test_in_5e_mounting_and_dismounting_each_take_half_the_riders_speed():
    bench = stable()
    bench.do("mount", "Brak", mount="Steed")
    assert "Movement left: 35 ft" in bench.do("move", "Brak", to="G1")
    assert "Movement left: 0 ft" in bench.do("dismount", "Brak")
    with pytest.raises(Refusal, match="half the speed"):
        bench.do("mount", "Brak", mount="Steed")


def test_a_helpless_rider_is_lifted_down_for_nothing():
    bench = stable()
    bench.do("mount", "Brak", mount="Steed")
    bench.give("Brak", "paralyzed")
    bench.do("dismount", "Brak", force=True)
    assert (bench["Brak"].mount, bench.cards[0].notes) == (0, [])


def test_in_35_dismounting_takes_no_feet():
    bench = stable("3.5")
    bench.do("mount", "Brak", mount="Steed")
    assert "Movement left: 30 ft" in bench.do("dismount", "Brak")


@pytest.mark.parametrize(("order", "options"), [("move", {"to": "K1"}), ("charge", {"target": "Brak", "dice": "1 1"})])
def test_force_does_not_tell_the_table_that_a_secret_speed_fell_short(order, options):
    told = []
    for speed in (20, 60):
        bench = Bench().map().add("Ogre", at="A1", speed=speed).add("Brak", player=True, at="L1")
        for_gm = bench.do(order, "Ogre", force=True, **options)
        told.append((bench.public.strip().replace("\n\n\n\n", "\n\n"), "Forced" in for_gm))
    assert told == [(told[1][0], True), (told[1][0], False)]


def test_a_5e_disengage_covers_a_tumble():
    bench = Bench().map().add("Brak", player=True, at="B2", initiative=20)
    bench.add("Guard", at="A1", initiative=2).add("Post", at="D2", initiative=1).begin()
    bench.use("Brak", "disengage")
    bench.do("tumble", "Brak", "20 1", target="Post", using="bonus")
    assert (bench["Brak"].at, bench.asked) == ("E2", [])


def side_by_side(rules):
    return Bench(rules).map().add("Brak", player=True, at="C1").add("Guard", at="D1")


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("charmer", "asked"), [("Brak", []), ("Pip", ["Attack", "Hold"])])
def test_a_charmed_foe_does_not_strike_its_charmer(rules, charmer, asked):
    bench = side_by_side(rules).add("Pip", player=True, at="L9")
    bench.give("Guard", "charmed", source=charmer)
    bench.do("move", "Brak", to="A1")
    assert bench.asked == asked


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("fate", [Apply("swallowed"), Apply("banished", Feature("banished", traits=("absent",)))])
def test_the_swallowed_and_the_absent_strike_at_nobody(rules, fate):
    bench = side_by_side(rules).add("Toad", player=True, at="D2", attacks=(Attack("gulp", 20, (), on_hit=(fate,)),))
    bench.attack("Toad", "Guard", "15")
    bench.do("move", "Brak", to="A1")
    assert (bench["Brak"].at, bench.asked) == ("A1", [])


@pytest.mark.parametrize(("condition", "dice", "hp"), [(None, "15 2", 50), ("blinded", "15 2", 48)])
def test_a_foe_who_cannot_see_does_not_spoil_a_shot(condition, dice, hp):
    bench = Bench().map().add("Archer", at="C1", attacks=(Attack("bow", 0, (Damage("1d6"),), ("ranged",)),))
    bench.add("Brak", player=True, at="D1").add("Pip", player=True, at="C8")
    if condition:
        bench.give("Brak", condition)
    bench.attack("Archer", "Pip", dice)
    assert bench.hp("Pip") == [hp]


def test_a_35_step_after_moving_is_no_five_foot_step():
    bench = Bench("3.5").map().add("Guard", at="D1", initiative=20).add("Brak", player=True, at="A1", initiative=1)
    bench.begin()
    bench.next()
    bench.do("move", "Brak", to="C1")
    bench.do("move", "Brak", to="C2")
    assert bench.asked == ["Attack", "Hold"]


@pytest.mark.parametrize("rules", RULES)
def test_foes_strike_in_the_order_of_the_path(rules):
    bench = Bench(rules).map("." * 9, "#.###.###").add("Late", at="F2").add("Early", at="B2")
    bench.add("Brak", player=True, at="B1", speed=40).do("move", "Brak", to="I1")
    choosers = []
    while bench.asked:
        choosers.append(bench.fight.creatures[bench.fight.questions[-1].chooser].name)
        bench.answer("Hold")
    assert (choosers, bench["Brak"].at) == (["Early", "Late"], "I1")


@pytest.mark.parametrize("rules", ["3.5", "1e"])
@pytest.mark.parametrize(("at", "penalty"), [("C1", 0), ("D1", 2), ("E1", 2), ("F1", 4)])
def test_each_range_increment_after_the_first_is_2_worse(rules, at, penalty):
    dart = Attack("dart", 0, (Damage("1"),), ("ranged",), range=10, long_range=50)
    bench = Bench(rules).map().add("Brak", player=True, at="A1", attacks=(dart,)).add("Post", at=at)
    bench.attack("Brak", "Post", str(9 + penalty))
    assert bench.hp("Post") == [50]
    bench.attack("Brak", "Post", str(10 + penalty))
    assert bench.hp("Post") == [49]


def test_an_aura_that_sweeps_acts_on_those_it_is_carried_over():
    def ring(name, *traits):
        return Feature(name, aura=Aura(Aim("around", size=5), Feature(name, traits=traits, triggers=(BURN,))))

    bench = Bench().map().add("Priest", at="A1", features=(ring("Spirits", "sweeps"),))
    bench.add("Post", at="D2").add("Pyre", at="D3", features=(ring("Embers"),))
    assert "Post is caught in Spirits at D2" in bench.do("move", "Priest", to="G1")
    assert bench.hp("Post", "Pyre") == [47, 50]
