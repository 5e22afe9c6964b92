"""Who may do what, and what a command is taken to mean."""

import pytest

from bot.engine import access, lifecycle, roster, turns
from bot.model.abilities import Apply, Attack, Feature
from bot.model.stats import RoutineEntry
from bot.model.terms import Aim, Cost, Damage, Modifier, Pool
from bot.rules import RULESETS
from bot.rules.orders import carry_out
from tests.rules.bench import GM, PLAYER, Bench
from tests.rules.probes import act, duel, harm, on, refusal, scene_of, settle, zap, zapper

STRANGER = 9


def test_the_banned_can_do_nothing():
    bench = settle(duel(wren={"features": (on("attacks", harm(1), asks=True),)}), banned=(PLAYER,))
    bench.attack("Wren", "Ogre", "")
    scene = scene_of(bench, PLAYER)
    for attempt in (
        lambda: access.authorise(bench.fight, PLAYER, "table"),
        lambda: access.require_may_join(scene),
        lambda: access.require_chooser(scene, bench.fight.questions[0]),
    ):
        with refusal("banned you"):
            attempt()


@pytest.mark.parametrize(
    ("order", "typed", "saying"),
    [
        ("attack", {"actor": "Ogre", "targets": "Wren"}, "not your creature"),
        ("attack", {"targets": "Ogre", "force": True}, "Only a GM can use force"),
        ("attack", {"targets": "Ogre", "dice": "20"}, "Only a GM can enter dice"),
        ("morale", {}, "Only a GM of this fight"),
        ("save", {"ability": "dex", "targets": "Ogre"}, "Only a GM of this fight"),
        ("mount", {"mount": "Ogre"}, "not on the side of"),
        ("shove", {"target": "Ogre", "how": "up"}, "how is aside, prone or away"),
    ],
)
def test_what_a_player_cannot_type(order, typed, saying):
    with refusal(saying):
        carry_out(scene_of(duel(), PLAYER), order, typed)


def test_strangers_and_closed_fights():
    bench = settle(duel(), joining=False)
    bench.begin()
    with refusal("no creature in this fight"):
        access.authorise(bench.fight, STRANGER, "table")
    with refusal("closed to newcomers"):
        access.require_may_join(scene_of(bench, STRANGER))
    with refusal("not your turn"):
        turns.next_turn(scene_of(bench, STRANGER))
    access.require_may_join(scene_of(bench, GM))


def test_only_5e_has_a_reckless_charge():
    with refusal("a 5e variant"):
        Bench().run(lambda scene: lifecycle.start(scene, RULESETS["3.5"], "reckless"))


def test_hiding_whoever_is_up_passes_the_turn():
    bench = duel()
    bench.begin()
    bench.next()
    bench.run(lambda scene: roster.edit(scene, [scene.update(bench["Ogre"], hidden=True)], None))
    assert (bench.up, bench.fight.clock.round) == ("Wren", 2)


def test_removing_a_swallower_frees_its_meal():
    bench = zapper(Apply("swallowed"))
    zap(bench)
    bench.run(lambda scene: roster.remove(scene, bench["Wren"]))
    assert bench.conditions("Ogre") == []


@pytest.mark.parametrize(
    ("feature", "saying"),
    [
        (on("hits", harm(1), asks=True), "offers it as a button"),
        (on("hits", harm(1)), "counts it whenever it applies"),
        (Feature("Knack", modifiers=(Modifier(("ac",), 1),)), "counts it whenever it applies"),
        (Feature("Knack", actions=(act(name="Hop"), act(name="Skip"))), "Say which: Hop or Skip."),
        (Feature("Knack"), "something that"),
    ],
)
def test_a_feature_typed_as_an_action(feature, saying):
    with refusal(saying):
        duel(wren={"features": (feature,)}).use("Wren", "knack")


def test_a_pool_names_its_one_action():
    bench = duel(wren={"actions": (act(harm(1), cost=Cost(pool=Pool("Zest"))),)})
    assert bench.use("Wren", "zest", targets="Ogre").startswith("Wren uses Zap on Ogre\n\nOgre takes 1")


def test_a_plainly_unfit_target_is_refused_and_another_only_unaffected():
    with refusal("only if the target is prone"):
        zap(zapper(harm(1), aim=Aim(when=("target has:prone",))))
    assert "Ogre is unaffected" in zap(zapper(harm(1), aim=Aim(when=("target is:undead",))))


def test_the_default_attack_is_the_first_that_can_be_made():
    stomp = Attack("stomp", 0, (Damage("9"),), when=("target has:prone",))
    bench = duel(attacks=(stomp, Attack("bite", 0, (Damage("1"),))))
    bench.attack("Ogre", "Wren", "15")
    assert bench.hp("Wren") == [49]
    with refusal("stomp cannot be used"):
        bench.do("charge", "Ogre", target="Wren", attack="stomp")


def test_two_actions_in_a_routine_keep_their_places():
    routine = tuple(map(RoutineEntry, ("Zap", "club", "Zap", "club", "club")))
    card = duel(routine=routine, actions=(act(harm(9)),)).attack("Ogre", "Wren", "15 1 15 2 15 3", attack="multiattack")
    assert [line.split()[2] for line in card.splitlines() if line.startswith("Wren takes")] == ["9", "1", "9", "2", "3"]


@pytest.mark.parametrize(
    ("who", "is_offered"), [({}, True), ({"side": "party"}, False), ({"player": True, "side": "foes"}, False)]
)
def test_morale_is_offered_only_for_the_gms_foes(who, is_offered):
    bench = duel().add("Imp", **who)
    bench.damage("Imp", 30)
    assert bool(bench["Imp"].offered) == is_offered


@pytest.mark.parametrize(("count", "is_listed"), [(4, False), (5, True)])
def test_many_who_break_are_listed_in_full(count, is_listed):
    bench = Bench()
    for number in range(count + 1):
        bench.add(f"Imp {number}")
    card = bench.do("morale", "", "20" + " 1" * count)
    assert (card.count("→ holds"), card.count("→ breaks"), " break." in card) == (1, count, is_listed)


def test_a_ward_comes_off_its_type_once_a_turn():
    ward = Apply("ward", Feature("Ward", modifiers=(Modifier(("damage taken",), dice="-1d4", type="fire"),)))
    bench = zapper(ward)
    bench.begin()
    zap(bench)
    bench.damage("Ogre", 5, "cold")
    assert "Ward: -3" in bench.damage("Ogre", 5, "fire", "3")
    bench.damage("Ogre", 5, "fire")
    assert bench.hp("Ogre") == [38]
