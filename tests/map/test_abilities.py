"""Where movement meets features: run-ups, pushes, auras and odd bodies."""

import pytest

from bot.errors import Refusal
from bot.model.abilities import Action, Alter, Apply, Attack, Aura, Call, Feature, Hurt, Push, Trigger
from bot.model.terms import Aim, Damage, RunUp
from tests.rules.bench import CLUB, Bench

GORE = Attack("gore", 0, (Damage("1"),))
CHARGE = Feature(
    "Charge",
    triggers=(Trigger("hits", (Alter("damage", damage=(Damage("10"),)),), when=("after run-up",)),),
    run_up=RunUp(10, ("gore",)),
)
BURN = Trigger("enters", (Hurt((Damage("3"),), who="user"),))


def bull_at(at):
    bench = Bench().map().add("Bull", at=at, initiative=20, attacks=(CLUB, GORE), features=(CHARGE,))
    return bench.add("Brak", player=True, at="H4", initiative=10, attacks=())


def gore(bench):
    before = bench["Brak"].hp
    bench.attack("Bull", "Brak", "15", attack="gore")
    return before - bench["Brak"].hp


def test_a_straight_move_earns_the_trait_once():
    bench = bull_at("A4")
    bench.do("move", "Bull", to="G4")
    assert [gore(bench), gore(bench)] == [11, 1]


@pytest.mark.parametrize(
    ("start", "moves", "damage"), [("E4", "F4 G4", 11), ("F4", "G4", 1), ("G5", "G3", 1), ("F4", "E4 G4", 11)]
)
def test_only_the_feet_straight_at_the_target_count(start, moves, damage):
    bench = bull_at(start)
    bench.begin()
    for to in moves.split():
        bench.do("move", "Bull", to=to)
    assert gore(bench) == damage


def test_last_turns_run_does_not_count():
    bench = bull_at("A4")
    bench.begin()
    bench.do("move", "Bull", to="G4")
    bench.next()
    assert gore(bench) == 1


@pytest.mark.parametrize(("start", "dice", "may_go_on"), [("A4", "1 15", False), ("E4", "15", True)])
def test_its_attack_is_the_charges_default_and_a_short_run_gains_only_the_trait(start, dice, may_go_on):
    bench = bull_at(start)
    bench.begin()
    card = bench.do("charge", "Bull", dice, target="Brak")
    assert (bench["Brak"].hp, bench["Bull"].at, "Movement left: 20 ft" in card) == (39, "G4", may_go_on)


@pytest.mark.parametrize("options", [{"distance": 5}, {"distance": 10, "attack": "club"}])
def test_a_run_too_short_for_either_is_refused(options):
    bench = Bench().add("Bull", attacks=(CLUB, GORE), features=(CHARGE,)).add("Brak", player=True)
    with pytest.raises(Refusal, match="at least"):
        bench.do("charge", "Bull", target="Brak", **options)


def test_with_no_distance_given_the_run_is_taken_to_be_enough():
    bench = Bench().add("Bull", attacks=(CLUB, GORE), features=(CHARGE,)).add("Brak", player=True)
    bench.do("charge", "Bull", "1 15", target="Brak")
    assert bench.hp("Brak") == [39]


@pytest.mark.parametrize(("row", "feet", "end"), [("." * 9, 15, "G1"), (".....#...", 15, "E1"), ("." * 9, -30, "B1")])
def test_a_push_or_pull_stops_at_a_wall_or_a_creature_and_provokes_nobody(row, feet, end):
    gust = Action("Gust", (Push(feet),), aim=Aim(range=60))
    bench = Bench().map(row, "." * 9).add("Mage", at="A1", actions=(gust,)).add("Guard", at="C2")
    bench.add("Brak", player=True, at="D1").use("Mage", "Gust", targets="Brak")
    assert (bench["Brak"].at, bench.asked) == (end, [])


@pytest.mark.parametrize("step", [Push(10), Call("teleport")])
def test_being_parted_ends_a_hold(step):
    bench = Bench().map().add("Crab", at="C1", attacks=(Attack("claw", 0, (), on_hit=(Apply("grappled", held=True),)),))
    escape = Action("Begone", (step,), aim=Aim("sphere", range=30) if isinstance(step, Call) else Aim())
    bench.add("Wren", player=True, at="B1", actions=(escape,)).attack("Crab", "Wren", "15")
    assert bench.conditions("Wren") == ["grappled"]
    bench.use("Wren", "Begone", **({"at": "B6"} if isinstance(step, Call) else {"targets": "Crab"}))
    assert bench.conditions("Wren") == bench.conditions("Crab") == []


def zoned(*traits, triggers=(), **brak):
    aura = Feature("Embers", aura=Aura(Aim("around", size=5), Feature("Embers", traits=traits, triggers=triggers)))
    bench = Bench().map("." * 12, "####.#######").add("Brak", player=True, at="A1", initiative=20, **brak)
    bench.add("Pyre", at="E2", initiative=1, attacks=(), features=(aura,)).begin()
    return bench


def test_an_aura_acts_on_the_first_entry_of_a_turn():
    bench = zoned(triggers=(BURN,))
    for to in ("D1", "C1", "D1"):
        bench.do("move", "Brak", to=to)
    assert bench.hp("Brak") == [47]


def test_some_act_on_every_square():
    bench = zoned("every square", triggers=(BURN,))
    bench.do("move", "Brak", to="G1")
    assert (bench["Brak"].hp, bench["Brak"].at) == (41, "G1")


def test_a_mover_dropped_by_an_aura_falls_where_it_entered():
    bench = zoned(triggers=(BURN,), max_hp=3)
    bench.do("move", "Brak", to="G1")
    assert (bench["Brak"].hp, bench["Brak"].at) == (0, "D1")


def test_an_aura_can_make_the_ground_difficult():
    with pytest.raises(Refusal, match="It is 45 ft"):
        zoned("difficult ground").do("move", "Brak", to="G1")


def test_a_mover_knocked_down_on_the_way_stops_there():
    bite = Attack("bite", 0, (), on_hit=(Apply("prone"),))
    bench = Bench().map("." * 9, ".########").add("Brak", player=True, at="A1").add("Wolf", at="A2", attacks=(bite,))
    bench.do("move", "Brak", "15", to="G1")
    bench.answer("Attack")
    assert (bench["Brak"].at, bench.conditions("Brak")) == ("B1", ["prone"])


def test_a_flyer_uses_its_flying_speed_until_it_is_prone():
    bench = Bench().map("~" * 13).add("Hawk", at="A1", speed=10, speeds={"fly": 60})
    bench.do("move", "Hawk", to="M1")
    bench.give("Hawk", "prone")
    with pytest.raises(Refusal, match=r"It is 15 ft .*only 10 ft"):
        bench.do("move", "Hawk", to="L1")


@pytest.mark.parametrize(
    ("form", "row", "to", "feet"), [("shares space", "....", "B1", 5), ("incorporeal", "..#.", "D1", 25)]
)
def test_odd_bodies_go_where_others_cannot(form, row, to, feet):
    bench = Bench().map(row).add("Odd", at="A1", features=(Feature(form, traits=(form,)),))
    assert f"{feet} ft from A1" in bench.add("Brak", player=True, at="B1", attacks=()).do("move", "Odd", to=to)
    assert bench["Odd"].at == to


@pytest.mark.parametrize(
    ("traits", "to", "end"), [((), "G1", "G1"), ((), "H1", "A1"), (("cannot teleport",), "G1", "A1")]
)
def test_a_teleport_crosses_walls_within_its_range(traits, to, end):
    blink = Action("Blink", (Call("teleport", {"feet": 30}, who="user"),), aim=Aim("self", range=60))
    bench = Bench().map("..#.....").add("Wren", at="A1", actions=(blink,), features=(Feature("Ward", traits=traits),))
    bench.use("Wren", "Blink", at=to)
    assert bench["Wren"].at == end
