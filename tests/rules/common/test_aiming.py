"""Whom an action may be aimed at, and whom it reaches."""

import pytest

from bot.model.abilities import Apply, Attack, Call, Choose, Each, Heal, If, Save, Share, Strike, Use
from bot.model.stats import RoutineEntry
from bot.model.terms import SELF, Aim, Amount, Cost, Damage, Pool
from bot.rules.common.aiming import is_harmful, most_targets
from tests.rules.bench import CLUB, Bench
from tests.rules.probes import act, duel, edit, harm, marked, refusal, zap, zapper

MEND = Heal(Amount("3"))
PIKE = Attack("pike", 0, (Damage("1"),), reach=10)
KNIFE = Attack("knife", 0, (Damage("1"),), ("thrown",), range=10, long_range=20)
BOW = Attack("bow", 0, (Damage("1"),), ("ranged",), range=20)


@pytest.mark.parametrize(
    "step",
    [
        If((), (harm(1),)),
        If((), otherwise=(harm(1),)),
        Each(SELF, (harm(1),)),
        Share((Strike(),)),
        Call("repeat", do=(Save("con save"),)),
        Choose({"a": (MEND,), "b": (harm(1),)}),
    ],
)
def test_harm_is_found_however_deep(step):
    assert (is_harmful(act(MEND, step)), is_harmful(act(MEND))) == (True, False)


@pytest.mark.parametrize(
    ("aim", "step", "most"),
    [
        (Aim(), MEND, 1),
        (Aim(per_slot=2), MEND, 7),
        (Aim(count=3, per_slot=2), MEND, 9),
        (Aim("cone", size=15), MEND, 0),
        (Aim(), Share((MEND,)), 0),
    ],
)
def test_how_many_it_takes_three_slots_up(aim, step, most):
    assert most_targets(act(step, aim=aim), 3) == most


def test_too_many_names_are_refused():
    bench = zapper(harm(1), aim=Aim(count=2)).add("Imp").add("Rat")
    with refusal("takes 2 targets at most, and 3 are named"):
        zap(bench, targets="Ogre, Imp, Rat")
    assert "Wren uses Zap on Ogre and Imp" in zap(bench, targets="Ogre, Imp")


@pytest.mark.parametrize(
    ("steps", "aim", "attacks", "near", "far", "saying"),
    [
        ((harm(1),), Aim(range=20), (), "E1", "F1", "25 ft away, and Zap reaches 20 ft"),
        ((harm(1),), Aim(range=5), (PIKE,), "C1", "D1", "out of reach"),
        ((harm(1),), Aim(), (), "B1", "C1", "10 ft apart"),
        ((Strike("pike"),), Aim(), (CLUB, PIKE), "C1", "D1", "out of reach"),
        ((Strike(),), Aim(), (KNIFE,), "E1", "F1", "carries 20 ft"),
        ((Strike("bow"),), Aim(), (CLUB, BOW), "E1", "F1", "carries 20 ft"),
    ],
)
def test_how_far_an_action_reaches(steps, aim, attacks, near, far, saying):
    bench = zapper(*steps, aim=aim, at=f"A1 {far}", wren={"attacks": attacks}, ac=-30)
    with refusal(saying):
        zap(bench)
    zap(edit(bench, "Ogre", at=near), {(KNIFE,): "9 9", (CLUB, BOW): "9", (CLUB, PIKE): "9"}.get(attacks, ""))
    assert bench.hp("Ogre") == [49]


def walled(aim):
    return Bench().map("..#...", "..#...").add("Wren", at="A1", actions=(act(harm(1), aim=aim),)).add("Ogre", at="E1")


def test_a_wall_stops_the_aim():
    with refusal("The wall at C1 shields"):
        zap(walled(Aim(range=60)))
    with refusal("The wall at C1 is in the way of E1"):
        zap(walled(Aim("sphere", 60, 5)), targets="", at="E1")


def test_an_area_is_aimed_within_its_range():
    bench = zapper(harm(1), aim=Aim("sphere", 20, 5), at="A1 F1")
    with refusal("F1 is 25 ft away, and Zap reaches 20 ft"):
        zap(bench, targets="", at="F1")
    with refusal("Aim Zap with at"):
        zap(bench, targets="")
    assert zap(bench, targets="", at="e1").startswith("Wren uses Zap\n")
    assert (bench.hp("Ogre"), "F1" in bench.fight.trail.area, bench.cards[0].shows_map) == ([49], True, True)


def test_a_hidden_user_draws_no_area():
    bench = duel(at="A1 B1", hidden=True, actions=(act(harm(1), aim=Aim("around", size=5)),))
    bench.use("Ogre", "Zap")
    assert (bench.hp("Wren"), bench.fight.trail.area) == ([49], ())


def test_off_a_map_there_is_nowhere_to_aim():
    bench = zapper(harm(1), aim=Aim("sphere", 20, 5))
    with refusal("at aims on a map"):
        zap(bench, targets="", at="A1")
    with refusal("Say whom Zap is for"):
        zap(bench, targets="")


@pytest.mark.parametrize(
    ("aim", "hp"),
    [
        (Aim("around", size=5), [50, 49, 49]),
        (Aim("around", size=5, affects="foes"), [50, 49, 50]),
        (Aim("around", size=5, count=1), [50, 49, 50]),
        (Aim("around", size=5, when=("target is:ogre",)), [50, 49, 50]),
        (Aim("sphere", size=10, affects="foes"), [50, 49, 50]),
    ],
)
def test_an_area_around_the_user_needs_no_aim(aim, hp):
    bench = zapper(harm(1), aim=aim, at="A1 B1").add("Pal", player=True, at="A2")
    assert ("Pal is unaffected" in zap(bench, targets="")) == bool(aim.when)
    assert bench.hp("Wren", "Ogre", "Pal") == hp


@pytest.mark.parametrize("aim", [Aim(), Aim("around", size=10, affects="allies"), SELF])
def test_help_with_no_target_is_for_the_user(aim):
    bench = edit(zapper(MEND, aim=aim), "Wren", hp=10)
    zap(bench, targets="")
    assert bench.hp("Wren") == [13]


def test_an_action_for_the_user_ignores_names():
    bench = zapper(harm(1), aim=SELF)
    assert zap(bench).startswith("Wren uses Zap\n")
    assert bench.hp("Wren", "Ogre") == [49, 50]


@pytest.mark.parametrize(("step", "aim"), [(harm(1), Aim()), (Apply("prone"), Aim(affects="foes"))])
def test_harm_needs_a_target(step, aim):
    with refusal("Say whom Zap is for"):
        zap(zapper(step, aim=aim), targets="")


def test_steps_that_are_all_for_the_user_need_none():
    bench = zapper(harm(1, who="user"))
    zap(bench, targets="")
    assert bench.hp("Wren") == [49]


def test_the_charmed_may_help_the_charmer_but_not_harm_it():
    bench = edit(duel(wren={"actions": (act(harm(1)), act(MEND, name="Mend"))}), "Ogre", hp=10)
    bench.give("Wren", "charmed", source="Ogre")
    with refusal("charmed by"):
        zap(bench)
    bench.use("Wren", "Mend", targets="Ogre")
    assert bench.hp("Ogre") == [13]


def test_the_dead_and_the_absent_are_no_targets():
    bench = zapper(MEND).add("Ghost", features=(marked("absent", name="ethereal"),))
    bench.give("Ogre", "dead")
    with refusal("already dead"):
        zap(bench)
    for attempt in (lambda: zap(bench, targets="Ghost"), lambda: bench.attack("Wren", "Ghost", "")):
        with refusal("cannot be reached: ethereal"):
            attempt()


def test_an_area_passes_over_the_absent_and_the_swallowed():
    bench = zapper(harm(1), aim=Aim("around", size=10), at="A1 B1", actions=(act(Apply("swallowed")),))
    bench.add("Ghost", at="A2", features=(marked("absent"),)).add("Pal", player=True, at="B2")
    bench.use("Ogre", "Zap", targets="Pal")
    zap(bench, targets="")
    assert bench.hp("Ogre", "Ghost", "Pal") == [49, 50, 50]


def test_an_area_from_inside_catches_the_swallower_alone():
    bench = zapper(harm(1), aim=Aim("around", size=10), at="A1 B1", actions=(act(Apply("swallowed")),))
    bench.add("Imp", at="A2").use("Ogre", "Zap", targets="Wren")
    zap(bench, targets="")
    assert bench.hp("Ogre", "Imp") == [49, 50]


def test_the_swallowed_fight_only_their_swallower_and_each_other():
    bench = duel(actions=(act(Apply("swallowed")),)).add("Pal", player=True).add("Imp")
    bench.use("Ogre", "Zap", targets="Wren")
    with refusal("cannot be reached from outside"):
        bench.attack("Imp", "Wren", "")
    with refusal("cannot reach anyone outside"):
        bench.attack("Wren", "Imp", "")
    bench.use("Ogre", "Zap", targets="Imp")
    for attacker, target in (("Wren", "Ogre"), ("Ogre", "Wren"), ("Wren", "Imp")):
        bench.attack(attacker, target, "15 1")
    assert bench.hp("Wren", "Ogre", "Imp") == [49, 49, 49]


def test_use_makes_an_attack_or_a_routine_by_name():
    bench = duel(routine=(RoutineEntry("club"), RoutineEntry("club", 5)))
    with refusal("Say whom club is for"):
        bench.use("Ogre", "club")
    with refusal("something that"):
        bench.use("Wren", "Multiattack", targets="Ogre")
    bench.use("Ogre", "club", "10 1", targets="Wren")
    bench.use("Ogre", "Multiattack", "10 2 5 4", targets="Wren")
    assert bench.hp("Wren") == [43]


@pytest.mark.parametrize(
    ("aim", "hp"),
    [
        (Aim(range=60), [50, 49, 50, 50]),
        (Aim(range=60, count=2), [50, 49, 49, 50]),
        (Aim(range=60, when=("target is:imp",)), [50, 50, 49, 50]),
        (Aim(range=60, affects="allies"), [50, 50, 50, 50]),
        (SELF, [49, 50, 50, 50]),
        (Aim("around", size=5), [50, 49, 50, 49]),
        (Aim("sphere", 60, 5), [50, 49, 49, 50]),
    ],
)
def test_an_action_inside_another_keeps_its_own_aim(aim, hp):
    actions = (act(Use("sting"), aim=Aim()), act(harm(1), name="Sting", aim=aim))
    bench = duel(at="A1 B1", wren={"actions": actions}).add("Imp", at="H1").add("Rat", at="A2")
    zap(bench, targets="Ogre, Imp")
    assert bench.hp("Wren", "Ogre", "Imp", "Rat") == hp


def test_it_spends_its_own_pool_and_is_left_out_when_that_is_empty():
    sting = act(harm(1), name="Sting", cost=Cost(pool=Pool("sting")))
    bench = duel(wren={"actions": (act(Use("Sting"), Use("Sting"), Use("Bite")), sting)})
    assert "Zap needs Bite, which Wren cannot use" in zap(bench)
    assert bench.hp("Ogre") == [49]


def test_an_action_that_uses_itself_stops():
    bench = zapper(harm(1), Use("Zap"))
    zap(bench)
    assert bench.hp("Ogre") == [45]


@pytest.mark.parametrize(
    ("step", "at", "hp"),
    [
        (Each(Aim("around", size=5), (harm(1),)), None, [50, 50, 49, 49]),
        (Each(Aim("around", size=5, affects="foes"), (harm(1),)), None, [50, 50, 49, 50]),
        (Each(Aim("around", size=5, count=1), (harm(1),)), None, [50, 50, 49, 50]),
        (Each(Aim("around", size=5, when=("target is:pal",)), (harm(1),)), None, [50, 50, 50, 49]),
        (Each(Aim("around", size=5), (harm(1),), who="user"), "F1", [50, 50, 50, 50]),
        (Each(Aim("sphere", size=5), (harm(1),), who="user"), "G1", [50, 49, 49, 50]),
    ],
)
def test_a_burst_is_centred_on_whom_its_step_is_for(step, at, hp):
    bench = zapper(step, at="A1 F1").add("Imp", at="G1").add("Pal", player=True, at="E1")
    zap(bench, **({"at": at} if at else {}))
    assert bench.hp("Wren", "Ogre", "Imp", "Pal") == hp


@pytest.mark.parametrize(
    ("aim", "hp", "reminds"),
    [
        (Aim("around", size=10), [50, 49], False),
        (Aim("sphere", size=15), [49, 49], True),
        (Aim("around", size=10, affects="foes"), [50, 50], True),
    ],
)
def test_off_a_map_it_catches_those_in_melee(aim, hp, reminds):
    bench = zapper(Each(aim, (harm(1),))).add("Pal", player=True)
    bench.attack("Pal", "Ogre", "2")
    assert ("use /area for anyone else" in zap(bench)) == reminds
    assert bench.hp("Ogre", "Pal") == hp
