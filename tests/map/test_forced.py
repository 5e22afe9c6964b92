"""Pushes, teleports, holds and mounts, and what their cards say."""

import pytest

from bot.engine import map_editing
from bot.model.abilities import Apply, Attack, Call, Feature, Push
from bot.model.encounter import Trail
from bot.model.terms import Aim, Damage, Modifier
from bot.rules.common.moving.planning import Planner
from tests.rules.bench import Bench
from tests.rules.probes import act, duel, edit, marked, notes, on, refusal, scene_of, settle, zap, zapper


@pytest.mark.parametrize(
    ("rules", "at", "feet", "said"),
    [
        ("5e", "E5 F6", 15, "pushed from F6 to I9"),
        ("3.5", "E5 F6", 15, "pushed from F6 to H8"),
        ("5e", "E5 D4", 10, "pushed from D4 to B2"),
        ("5e", "E5 E9", -10, "pulled from E9 to E7"),
        ("5e", "E5 E6", -10, "has no room to be pulled"),
        ("5e", "B1 A1", 10, "has no room to be pushed"),
        ("5e", None, 10, "pushed up to 10 ft away from Wren"),
        ("5e", None, -10, "pulled up to 10 ft toward Wren"),
    ],
)
def test_where_a_push_ends(rules, at, feet, said):
    assert f"{said}." in zap(zapper(Push(feet), rules=rules, at=at))


def test_a_pusher_off_the_map_moves_no_token():
    bench = edit(zapper(Push(10), at="A1 B1"), "Wren", at=None)
    assert ("up to 10 ft" in zap(bench), bench["Ogre"].at) == (True, "B1")


@pytest.mark.parametrize(("feet", "ends"), [(10, ["F1", "G1"]), (-10, ["B1", "C1"])])
def test_a_file_is_pushed_from_its_front_and_the_area_stays_drawn(feet, ends):
    bench = zapper(Push(feet), aim=Aim("line", size=30), at="A1 D1").add("Imp", at="E1")
    zap(bench, targets="", at="H1")
    assert ([bench["Ogre"].at, bench["Imp"].at], "D1" in bench.fight.trail.area) == (ends, True)


def blinker(at="A1 L9", **wren):
    return zapper(Call("teleport", {"feet": 30}, who="user"), aim=Aim("sphere", 100), at=at, wren=wren)


@pytest.mark.parametrize(
    ("options", "traits", "at", "said"),
    [
        ({"at": "G1"}, (), "G1", "Wren reappears at G1."),
        ({"at": "H1"}, (), "A1", "H1 is too far for Wren"),
        ({"at": "G1"}, ("cannot teleport",), "A1", "Wren cannot teleport"),
        ({"targets": "Wren"}, (), "A1", "Wren teleports. No square was given"),
    ],
)
def test_the_card_for_a_teleport(options, traits, at, said):
    bench = blinker(traits=traits)
    assert (said in zap(bench, **{"targets": ""} | options), bench["Wren"].at) == (True, at)


@pytest.mark.parametrize("rides", [True, False])
def test_a_teleport_parts_rider_and_mount(rides):
    bench = blinker("A1 B1")
    rider, steed = ("Wren", "Ogre") if rides else ("Ogre", "Wren")
    bench.do("mount", rider, mount=steed)
    zap(bench, targets="Wren", at="F5")
    assert (bench["Wren"].at, bench["Ogre"].at == "F5", bench[rider].mount) == ("F5", False, 0)
    assert bench.cards[0].shows_map


def test_off_a_map_a_teleport_still_breaks_a_hold():
    bench = blinker(None)
    bench.give("Wren", "grappled", source="Ogre")
    assert "Wren teleports.\n" in zap(bench, targets="")
    assert bench.conditions("Wren") == []


@pytest.mark.parametrize(("size", "left"), [("small", 0), ("tiny", 15)])
def test_dragging_is_slow_unless_the_held_is_two_sizes_smaller(size, left):
    bench = duel(at="B1 A1", size=size)
    bench.begin()
    bench.give("Ogre", "grappled", source="Wren")
    card = bench.do("move", "Wren", to="E1")
    assert (f"Movement left: {left} ft" in card, card.count("Ogre is dragged along."), bench["Ogre"].at) == (
        True,
        1,
        "D1",
    )


def test_who_cannot_mount_or_dismount():
    bench = duel(size="large").add("Pal", player=True).add("Mule", player=True)
    for order, actor, mount, saying in (
        ("mount", "Wren", "Wren", "cannot ride itself"),
        ("dismount", "Wren", "", "is not mounted"),
    ):
        with refusal(saying):
            bench.do(order, actor, **({"mount": mount} if mount else {}))
    assert bench.do("mount", "Wren", mount="Ogre") == "Wren mounts Ogre\n\nThey move together, at the mount's speed."
    for actor, mount, saying in (
        ("Wren", "Mule", "is already on"),
        ("Pal", "Ogre", "cannot take this rider"),
        ("Pal", "Wren", "cannot take this rider"),
        ("Ogre", "Mule", "cannot take this rider"),
    ):
        with refusal(saying):
            bench.do("mount", actor, mount=mount)
    assert "no larger than its rider" in bench.do("mount", "Pal", mount="Mule")
    assert bench.do("dismount", "Pal") == "Pal dismounts\n\nPal is on foot."
    bench.give("Mule", "stunned")
    for actor, mount in (("Pal", "Mule"), ("Mule", "Pal")):
        with refusal("cannot act while stunned"):
            bench.do("mount", actor, mount=mount)


def test_the_card_for_a_move_that_provokes():
    bench = duel(at="B1 A1")
    bench.begin()
    card = bench.do("move", "Wren", to="E1")
    assert card.split("\n\n") == [
        *("Wren moves", "The move\n15 ft from B1 to E1."),
        "Opportunity attack\nWren leaves the reach of Ogre, who may use its reaction to attack.",
    ]
    assert (bench.fight.questions[0].prompt.endswith("attack (club)?"), bench.cards[0].shows_map) == (True, True)
    assert "Ogre holds back.\n\nSuccess\nWren arrives at E1.\nMovement left: 15 ft." in bench.answer("Hold")
    assert bench.fight.trail == Trail(1, ("B1", "C1", "D1", "E1"))
    bench.run(lambda scene: map_editing.set_down(scene, [bench["Ogre"]], "A2"))
    assert bench.fight.trail.squares
    assert bench.run(lambda scene: map_editing.set_down(scene, [bench["Wren"]], "C3")) == "On the map: Wren at C3"
    assert bench.fight.trail == Trail()


@pytest.mark.parametrize("trait", ["only moves", "cannot attack", "no reactions"])
@pytest.mark.parametrize("rules", ["5e", "1e"])
def test_foes_that_get_no_free_attack(rules, trait):
    bench = duel(rules, at="B1 A1", features=(marked(trait),))
    bench.do("move", "Wren", to="E1")
    keeps_its_reaction = (rules, trait) == ("5e", "only moves")
    assert (bench["Wren"].at, bench.asked) == (("B1", ["Attack", "Hold"]) if keeps_its_reaction else ("E1", []))


@pytest.mark.parametrize("how", ["dash", "disengage"])
def test_a_dash_or_disengage_takes_the_action(how):
    bench = duel(at="A1 L9")
    bench.begin()
    assert (", disengaging" in bench.do("move", "Wren", to="C1", **{how: True})) == (how == "disengage")
    assert "already used its action" in bench.use("Wren", "dodge")


@pytest.mark.parametrize("condition", ["grappled", "stunned", "dead"])
def test_a_blow_that_stops_the_mover_ends_the_move(condition):
    bench = duel(at="B1 A1", attacks=(Attack("claw", 0, (Damage("1"),), on_hit=(Apply(condition),)),))
    bench.do("move", "Wren", "15", to="E1")
    assert "Wren is stopped at B1, and goes no further." in bench.answer("Attack")


def test_a_blow_that_pushes_the_mover_off_its_way_ends_the_move():
    bench = duel(at="B2 B1", features=(on("has hit", Push(10)),))
    bench.do("move", "Wren", "15 1", to="F2")
    assert "ends its move" in bench.answer("Attack")


@pytest.mark.parametrize(
    ("rules", "first", "left", "uses_action"),
    [("5e", "", 15, False), ("3.5", "", 0, False), ("3.5", "B1", 25, True), ("1e", "", 30, True)],
)
def test_what_standing_up_takes(rules, first, left, uses_action):
    bench = duel(rules, at="A1 L9")
    bench.begin("6 1" if rules == "1e" else "")
    if first:
        bench.do("move", "Wren", to=first)
    bench.give("Wren", "prone")
    assert f"stands up, which takes {bench.rules.standing_takes}. Movement left: {left} ft." in bench.use(
        "Wren", "stand up"
    )
    assert bool(scene_of(bench).since_its_turn(bench["Wren"], bench.rules.action_name)) == uses_action


def test_a_5e_charge_names_what_slows_it():
    slow = Feature("Mud", modifiers=(Modifier(("speed",), -5),))
    fast = Feature("Haste", modifiers=(Modifier(("speed",), 1), Modifier(("speed",), times=1)))
    with refusal("is reduced: Mud."):
        duel(wren={"features": (slow, fast)}).do("charge", "Wren", target="Ogre")


def test_the_map_overrules_a_typed_distance():
    for distance, noted in ((25, []), (40, ["The map makes the distance 25 ft, not 40."])):
        bench = duel(at="A1 G1")
        assert "Wren rushes 25 ft from A1 to F1." in bench.do("charge", "Wren", "1 1", target="Ogre", distance=distance)
        assert notes(bench) == noted
    bench.begin()
    edit(bench, "Wren", at="A1").do("charge", "Wren", "1 1", target="Ogre")
    with refusal("can neither move nor attack again"):
        bench.attack("Wren", "Ogre", "")


def test_off_a_map_a_charge_ends_at_its_weapons_reach():
    bench = duel(wren={"attacks": (Attack("pike", 0, (), reach=10),)})
    bench.give("Ogre", "prone")
    card = bench.do("charge", "Wren", "2", target="Ogre")
    assert ("target prone, from afar" in card, "in (assumed to cover 20 to 60 ft)" in card) == (True, True)


@pytest.mark.parametrize("state", ["rider stunned", "mount stunned", "charged", "frightened"])
def test_the_planner_knows_who_cannot_go(state):
    bench = duel(at="A1 H1").add("Steed", player=True, at="B1", size="large", initiative=1)
    bench.do("mount", "Wren", mount="Steed")
    bench.begin()
    if state == "charged":
        bench.run(lambda scene: scene.record(bench["Wren"], "charge"))
    else:
        bench.give("Steed" if "mount" in state else "Wren", state.split()[-1], source="Ogre")
    squares = Planner(scene_of(bench), bench["Wren"]).reachable()
    assert ("C1" in map(str, squares), len(squares) > 1) == (False, state == "frightened")


def test_a_hidden_movers_card_is_the_gms_and_shows_the_map():
    bench = duel(at="A1 B1", hidden=True)
    bench.do("move", "Ogre", to="E1")
    assert (bench.public, bench.cards[0].shows_map) == ("", True)


def test_a_swarm_stops_among_others_but_not_in_a_wall():
    bench = Bench().map("...#").add("Bats", at="A1", features=(marked("shares space"),)).add("Wren", at="C1")
    with refusal("D1 is a wall"):
        bench.do("move", "Bats", to="D1")
    bench.do("move", "Bats", to="C1")
    assert bench["Bats"].at == "C1"


def test_the_spat_out_step_aside():
    bench = duel(at="A1 B1", actions=(act(Apply("swallowed")),))
    bench.use("Ogre", "Zap", targets="Wren")
    bench.give("Wren", "prone")
    bench.take("Wren", "prone")
    assert bench["Wren"].at == "B1"
    bench.take("Wren", "swallowed")
    assert bench["Wren"].at == "A1"


@pytest.mark.parametrize(("rules", "dice"), [("5e", "20 1"), ("3.5", "15 20 1 1")])
@pytest.mark.parametrize(("to", "is_held"), [("B2", True), ("F1", False)])
def test_a_rider_carried_out_of_reach_is_no_longer_held(rules, dice, to, is_held):
    bench = settle(duel(rules, at="B1 A2", wren={"attacks": ()}, attacks=()), prompts="none")
    bench.add("Steed", player=True, at="C1", size="large").do("mount", "Wren", mount="Steed")
    edit(edit(bench, "Steed", at="B1"), "Wren", at="B1").do("grapple", "Ogre", dice, target="Wren")
    bench.do("move", "Steed", to=to)
    assert (bool(bench.conditions("Wren")), bool(bench.conditions("Ogre"))) == (is_held, is_held)


def test_the_swallowed_cannot_walk():
    bench = duel(at="A1 B1", actions=(act(Apply("swallowed")),))
    bench.use("Ogre", "Zap", targets="Wren")
    with refusal("it is inside"):
        bench.do("move", "Wren", to="E1")


def test_dragging_halves_a_charge():
    bench = duel("1e", at="A1 L1").add("Imp", at="A2")
    bench.give("Imp", "grappled", source="Wren")
    with refusal("can charge 30 ft at most"):
        bench.do("charge", "Wren", target="Ogre")


def test_a_teleport_leaves_no_arrow():
    bench = blinker()
    bench.do("move", "Wren", to="B1")
    zap(bench, targets="Wren", at="F5")
    assert bench.fight.trail.squares == ()


def test_overrunning_a_rider_is_told_and_the_mount_gives_way():
    bench = duel(at="A2 C2", attacks=()).add("Imp", at="D2", size="small", attacks=())
    bench.do("mount", "Imp", mount="Ogre")
    assert "Imp is riding, so it is Ogre that stands in the way." in bench.do("overrun", "Wren", "20 1", target="Imp")
    assert "Ogre is pushed aside, and stands at C1." in bench.answer("Aside")


@pytest.mark.parametrize(("order", "dice"), [("overrun", "1 20 20"), ("tumble", "1 20")])
def test_only_an_overrun_is_against_being_knocked_prone(order, dice):
    sure = Feature("Sure-footed", modifiers=(Modifier(("check",), edge="advantage", when=("against:prone",)),))
    assert ("Sure-footed" in duel(features=(sure,)).do(order, "Wren", dice, target="Ogre")) == (order == "overrun")


@pytest.mark.parametrize(("speed", "asked"), [(5, ["Attack", "Hold"]), (10, [])])
def test_a_five_foot_step_takes_a_speed_over_5(speed, asked):
    bench = duel("3.5", at="B1 A1", wren={"speed": speed})
    bench.do("move", "Wren", to="C1")
    assert bench.asked == asked


@pytest.mark.parametrize(("speed", "farthest"), [(10, "C1"), (14, "C1"), (15, "D1")])
def test_the_planner_uses_all_of_the_speed(speed, farthest):
    bench = duel(at="A1 L9", wren={"speed": speed})
    assert str(max(at for at in Planner(scene_of(bench), bench["Wren"]).reachable() if not at.y)) == farthest


@pytest.mark.parametrize(("feet", "left"), [(5, []), (-5, ["grappled"])])
def test_off_a_map_a_push_breaks_a_hold(feet, left):
    bench = zapper(Push(feet))
    bench.give("Ogre", "grappled", source="Wren")
    zap(bench)
    assert bench.conditions("Ogre") == left
