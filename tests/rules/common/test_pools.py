"""What actions cost, and when it comes back."""

import pytest

from bot.engine import pools
from bot.model.abilities import Attack, Feature
from bot.model.casting import Casting, ClassLevel
from bot.model.stats import RoutineEntry
from bot.model.terms import Cost, Damage, Pool
from tests.rules.probes import act, duel, edit, harm, marked, notes, on, refusal, scene_of, zap


def paying(cost, *, begun=True, **wren):
    bench = duel(wren={"actions": (act(harm(1), cost=cost),)} | wren)
    if begun:
        bench.begin()
    return bench


@pytest.mark.parametrize(
    ("refills", "until", "turns"), [("any turn", "until the next turn", 1), ("own turn", "until its next turn", 2)]
)
def test_a_pool_that_refills_by_the_turn(refills, until, turns):
    bench = paying(Cost("nothing", Pool("zest", 2, refills)))
    for _ in range(2):
        zap(bench)
        zap(bench)
        for _ in range(turns):
            with refusal(f"has no more zest {until}"):
                zap(bench)
            bench.next()
    assert bench.hp("Ogre") == [46]


@pytest.mark.parametrize("refills", ["any turn", "own turn", "recharge"])
def test_it_is_not_counted_in_free_play(refills):
    bench = paying(Cost(pool=Pool("zest", 1, refills, 6)), begun=False)
    zap(bench)
    zap(bench)
    assert (bench.hp("Ogre"), bench["Wren"].spent) == ([48], {})


def test_the_card_counts_what_is_left():
    bench = paying(Cost("nothing", Pool("zest", 1, plus=("wis",)), 2), scores={"wis": 18})
    assert "Zest: 3 of 5 left." in zap(bench)
    zap(bench)
    with refusal("has only 1 of its zest until a long rest"):
        zap(bench)
    assert "Zest: 0 of 5 left." in zap(bench, force=True)
    assert bench["Wren"].spent == {"zest": 5}


def test_a_pool_holds_at_least_one_and_a_single_use_is_not_counted_aloud():
    bench = paying(Cost(pool=Pool("zest", 0, plus=("wis",))), scores={"wis": 6})
    assert "left" not in zap(bench)
    with refusal("no more zest"):
        zap(bench)


@pytest.mark.parametrize(("face", "said"), [("4", "does not recharge"), ("5", "zest recharges")])
def test_a_recharge_is_rolled_in_secret(face, said):
    bench = duel(actions=(act(harm(1), cost=Cost(pool=Pool("zest", 1, "recharge", 5))),))
    bench.begin()
    bench.use("Ogre", "Zap", targets="Wren")
    card = bench.next(face)
    assert (said in card, "zest" in bench.public, "Ogre has ready: Zap." in card) == (True, False, face == "5")


def test_the_gm_is_reminded_of_what_is_limited_or_takes_an_action():
    costs = {
        "Roar": Cost(),
        "Spit": Cost("bonus action", Pool("spit", 2)),
        "Hop": Cost("bonus action"),
        "Parry": Cost("reaction", Pool("parry")),
        "Multiattack": Cost(),
    }
    actions = tuple(act(name=name, cost=cost) for name, cost in costs.items())
    bench = duel(wren={"actions": actions}, actions=actions, casting=(Casting("int"),))
    assert "has ready" not in bench.begin()
    assert "Ogre has ready: Roar, Spit (2 left) and spells." in bench.next()


@pytest.mark.parametrize(("traits", "free"), [((), 1), (("extra action",), 2)])
@pytest.mark.parametrize("takes", ["action", "bonus action"])
def test_a_further_action_is_noted(takes, traits, free):
    bench, free = paying(Cost(takes), features=(marked(*traits),)), free if takes == "action" else 1
    noted = [f"already used its {takes}" in zap(bench) for _ in range(3)]
    assert noted == [False] * free + [True] * (3 - free)


def test_a_spare_action_serves_once():
    bench = paying(Cost())
    bench.run(lambda scene: scene.record(bench["Wren"], pools.SPARE_ACTION))
    assert ["already used" in zap(bench) for _ in range(3)] == [False, False, True]


def test_a_routines_worth_of_attacks_share_one_action():
    bench = paying(Cost("attack"), routine=(RoutineEntry("club"),) * 2)
    assert ["already used" in zap(bench) for _ in range(3)] == [False, False, True]


def test_acting_out_of_turn_is_noted_for_each_attack_but_not_for_the_hidden():
    bench = duel(routine=(RoutineEntry("club"),) * 2).add("Lurker", hidden=True, initiative=1)
    bench.begin()
    noted = ["out of turn" in bench.attack(name, "Wren", "2") for name in ("Ogre", "Ogre", "Lurker")]
    assert noted == [True, True, False]


def test_traits_that_limit_a_turn():
    bench = paying(Cost("bonus action"), features=(marked("no bonus actions", name="daze"),))
    with refusal("cannot take a bonus action: daze"):
        zap(bench)
    zap(edit(bench, "Wren", features=(marked("action or bonus action", name="slow"),)))
    with refusal("both an action and a bonus action: slow"):
        bench.use("Wren", "dodge")
    with refusal("cannot attack: calm"):
        edit(bench, "Wren", features=(marked("cannot attack", name="calm"),)).attack("Wren", "Ogre", "")
    with refusal("slow allows it one attack"):
        edit(bench, "Wren", features=(marked("one attack", name="slow"),)).attack("Wren", "Ogre", "", attack="multi")


@pytest.mark.parametrize(("traits", "back"), [((), False), (("a reaction a turn",), True)])
def test_a_reaction_comes_back(traits, back):
    bench = paying(Cost("reaction"), features=(marked(*traits),))
    zap(bench)
    with refusal("has no reaction left"):
        zap(bench)
    bench.next()
    assert pools.has_reaction(scene_of(bench), bench["Wren"]) == back


@pytest.mark.parametrize("condition", ["stunned", "surprised", "dead"])
def test_who_has_no_reaction(condition):
    bench = duel()
    bench.give("Wren", condition)
    assert not pools.has_reaction(scene_of(bench), bench["Wren"])


def test_a_legendary_action_waits_for_anothers_turn():
    bench = paying(Cost("legendary action"))
    with refusal("during another creature's turn"):
        zap(bench)
    bench.next()
    zap(bench)
    assert (bench.hp("Ogre"), notes(bench)) == ([49], [])


def test_the_lowest_slot_that_serves_is_spent():
    bench = paying(Cost("nothing", slot=2), casting=(Casting("int", slots=(4, 2, 1)),))
    for said in ("A level 2 slot, leaving 1.", "A level 2 slot, leaving 0.", "A level 3 slot, leaving 0."):
        assert said in zap(bench)
    with refusal("no spell slot of level 2 or higher left"):
        zap(bench)
    assert "A level 2 slot, leaving 0." in zap(bench, force=True)


def test_a_slot_that_a_short_rest_refills_goes_first():
    bench = paying(Cost(slot=1), begun=False, classes=(ClassLevel("wizard", 1), ClassLevel("warlock", 1)), level=2)
    zap(bench)
    spent = [pool.refills for pool in bench.rules.slots(bench["Wren"]) if pool.name in bench["Wren"].spent]
    assert spent == ["short rest"]


def test_an_attack_with_a_pool_is_spent_hit_or_miss():
    web = Attack("web", 0, (Damage("1"),), cost=Cost(pool=Pool("web")))
    bench = duel(attacks=(web,), routine=(RoutineEntry("web"),) * 2)
    assert "Ogre has no more web" in bench.attack("Ogre", "Wren", "2", attack="multiattack")
    with refusal("has no more web"):
        bench.attack("Ogre", "Wren", "")


@pytest.mark.parametrize(("kind", "left"), [("short", {"long rest", "never"}), ("long", {"never"})])
def test_what_a_rest_brings_back(kind, left):
    refills = ("recharge", "short rest", "long rest", "never")
    features = tuple(on("dies", name=each, cost=Cost("nothing", Pool(each, 2, each))) for each in refills)
    bench = edit(duel(wren={"features": (*features, Feature("Idle"))}), "Wren", spent=dict.fromkeys(refills, 1))
    assert "Wren regains its recharge" in bench.do("rest", "Wren", kind=kind)
    assert {*bench["Wren"].spent} == left


@pytest.mark.parametrize(("rules", "hp"), [("3.5", 14), ("1e", 11)])
def test_a_nights_rest_in_the_older_rules(rules, hp):
    bench = edit(duel(rules, wren={"level": 4, "actions": (act(cost=Cost(pool=Pool("zest"))),)}), "Wren", hp=10)
    zap(bench)
    for options in ({"kind": "short"}, {"hit_dice": 1}):
        with refusal("no short rests"):
            bench.do("rest", "Wren", **options)
    card = bench.do("rest", "Wren")
    assert (bench.hp("Wren"), bench["Wren"].spent) == ([hp], {})
    assert card.startswith("Wren takes a long rest")
    assert f"Wren regains {hp - 10} hit point" in card
    bench.damage("Wren", hp + 2)
    with refusal("gains nothing from a rest"):
        bench.do("rest", "Wren")


def test_a_rest_lets_time_pass():
    bench = duel()
    for condition, rounds in (("blinded", 600), ("deafened", 601), ("prone", None), ("poisoned", None)):
        bench.give("Wren", condition, rounds=rounds)
    bench.do("rest", "Wren", kind="short")
    assert [(c.name, c.ends and c.ends.starts) for c in bench["Wren"].conditions] == [
        ("deafened", 1),
        ("poisoned", None),
    ]
    bench.begin()
    with refusal("while turns are running"):
        bench.do("rest", "Wren")


def test_a_35_night_ends_fatigue():
    bench = duel("3.5")
    for condition in ("fatigued", "blinded"):
        bench.give("Wren", condition)
    bench.do("rest", "Wren")
    assert bench.conditions("Wren") == ["blinded"]


def test_the_gm_is_not_reminded_of_what_anyone_in_a_grapple_can_do():
    bench = duel("3.5", actions=(act(name="Roar"),))
    bench.begin(), bench.do("grapple", "Wren", "20 20 1 1", target="Ogre")
    assert bench.conditions("Ogre") == ["grappling"]
    assert "Ogre has ready: Roar." in bench.next()
