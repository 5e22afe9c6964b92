"""Taking one form on top of another, and coming back to one's own."""

import pytest

from bot.engine.scene import Scene
from bot.engine.triggers import Run
from bot.model.abilities import Call
from bot.model.terms import SELF
from bot.rules.common.choices import LISTERS
from tests.rules.bench import GM, PLAYER
from tests.rules.fifth.duels import bout
from tests.rules.probes import act, classed, edit, refusal, scene_of, zap

POLYMORPH = Call("take form", {"type": "beast"})


def shifter(call, *, wren=None, **ogre):
    aim = {} if call.procedure == "take form" else {"aim": SELF}
    return bout({"actions": (act(call, **aim),)} | (wren or {}), **ogre)


def druid(level=2, rules="5e", **more):
    return bout(classed(f"druid {level}"), rules=rules, **more)


def test_a_larger_form_steps_aside_to_fit():
    bench = shifter(POLYMORPH, at="B2 A1", level=5)
    zap(bench, choice="brown bear")
    assert bench["Ogre"].at != "A1"


def test_its_own_larger_form_steps_aside_too():
    bench = shifter(POLYMORPH, at="E5 A1", level=5, size="large")
    zap(bench, choice="rat")
    card = edit(bench, "Wren", at="B2").take("Ogre", "zap")
    assert (bench["Ogre"].at != "A1", "Ogre: 50/50" in card) == (True, True)


def test_a_second_form_replaces_the_first_and_goes_by_its_own_level():
    bench = shifter(POLYMORPH, level=5)
    zap(bench, choice="rat"), zap(bench, choice="brown bear")
    assert (bench.hp("Ogre"), bench.conditions("Ogre")) == ([34], ["zap"])
    bench.take("Ogre", "zap")
    assert bench.hp("Ogre") == [50]


def test_its_own_wounds_wait_for_it():
    bench = edit(shifter(POLYMORPH, level=5), "Ogre", hp=1)
    zap(bench, choice="wolf")
    bench.damage("Ogre", 10)
    assert (bench.hp("Ogre"), bench.conditions("Ogre")) == ([1], ["zap"])
    assert bench["Ogre"].own_form
    bench.take("Ogre", "zap")
    assert bench.hp("Ogre") == [1]


def test_the_dying_take_no_form():
    bench = shifter(POLYMORPH).add("Pal", player=True)
    bench.damage("Pal", 50)
    assert "takes the form" not in zap(bench, targets="Pal")


@pytest.mark.parametrize(
    ("user", "target", "has_mammoth"), [(GM, "Ogre", False), (PLAYER, "Ogre", True), (PLAYER, "Wren", False)]
)
def test_the_forms_offered_to_a_player_do_not_give_away_a_secret_challenge(user, target, has_mammoth):
    bench = shifter(POLYMORPH, level=2)
    scene, run = Scene(bench.fight, bench.rules, bench.revision, user), Run(actor=1, targets=(bench[target].id,))
    offered = LISTERS["take form"](scene, run, POLYMORPH)
    assert ("Mammoth" in offered, "Wolf" in offered) == (has_mammoth, True)


def test_a_disguise_takes_the_body_and_keeps_the_mind_and_the_hit_points():
    bench = shifter(Call("disguise"), wren={"challenge": "1/2", "level": 9, "scores": {"int": 18}})
    assert "names any other humanoid or beast" in zap(bench, targets="")
    bench.use("Wren", "True Form")
    with refusal("of challenge 1/2 or less"):
        zap(bench, targets="", choice="brown bear")
    assert "names any other" not in zap(bench, targets="", choice="orc")
    wren = bench["Wren"]
    assert (wren.hp, wren.temporary_hp, wren.scores["str"], wren.scores["int"]) == (50, 0, 16, 18)
    bench.damage("Wren", 50)
    assert bench["Wren"].has("unconscious")


@pytest.mark.parametrize(
    ("rules", "condition", "ends"),
    [("5e", "stunned", False), ("5e", "unconscious", True), ("5e-2024", "stunned", True)],
)
def test_what_ends_a_wild_shape(rules, condition, ends):
    bench = druid(rules=rules)
    bench.use("Wren", "wild shape", choice="wolf")
    bench.give("Wren", condition)
    assert (bench["Wren"].own_form is None) == ends


@pytest.mark.parametrize(("rules", "hp"), [("5e", 41), ("5e-2024", 32)])
def test_a_wild_shape_lends_its_hit_points_only_before_2024(rules, hp):
    bench = druid(rules=rules)
    bench.use("Wren", "wild shape", choice="wolf")
    bench.damage("Wren", 20)
    assert bench.hp("Wren") == [hp]


def test_one_wild_shape_replaces_another_and_lasts_half_the_level_in_hours():
    bench = druid(3)
    bench.use("Wren", "wild shape", choice="wolf"), bench.use("Wren", "wild shape", choice="rat")
    assert bench["Wren"].condition("wild shape").ends.starts == 600
    bench.use("Wren", "leave wild shape")
    assert bench.hp("Wren") == [50]


def test_the_first_beast_offered_is_the_toughest_that_can_walk():
    bench = druid(8, prompts="all")
    bench.use("Wren", "wild shape")
    assert bench.asked[0] == "Giant Octopus"


def test_a_form_from_a_spell_ends_a_wild_shape():
    bench = druid(actions=(act(POLYMORPH),))
    bench.use("Wren", "wild shape", choice="wolf"), bench.use("Ogre", "Zap", targets="Wren", choice="rat")
    assert (bench.conditions("Wren"), bench.hp("Wren")) == (["zap"], [1])


def test_with_no_choice_a_friend_takes_the_first_form_offered_and_a_foe_the_last():
    bench = shifter(Call("take form", {"type": "beast", "challenge": "8"}))
    offered = LISTERS["take form"](scene_of(bench), Run(actor=1, targets=(1,)), bench["Wren"].actions[0].steps[0])
    assert f"takes the form of {offered[-1]}." in zap(bench)
    assert "takes the form of Tyrannosaurus Rex." in zap(bench, targets="Wren")


def test_the_forms_offered_for_several_targets_go_by_the_strongest():
    bench = shifter(POLYMORPH, level=6)
    assert "Mammoth" in LISTERS["take form"](scene_of(bench), Run(actor=1, targets=(1, 2)), POLYMORPH)


def test_one_disguise_replaces_another():
    bench = shifter(Call("disguise"), wren={"challenge": "1"})
    zap(bench, targets="", choice="orc")
    edit(bench, "Wren", actions=bench["Wren"].own_form.stats.actions)
    zap(bench, targets="", choice="goblin"), bench.use("Wren", "True Form")
    assert (bench["Wren"].scores, bench["Wren"].size) == ({}, "medium")
