import pytest
from msgspec.structs import replace

from bot.engine import roster
from bot.model.abilities import Action, Alter, Apply, Feature, Heal, Hurt, If, Save, Trigger
from bot.model.stats import RoutineEntry
from bot.model.terms import Aim, Amount, Cost, Damage, Defence, Lasting, Modifier, Pool
from tests.rules.bench import CLUB, Bench

REACTION = Cost("reaction")


def reaction(name, on, *do, when=(), **more):
    return Feature(name, triggers=(Trigger(on, do, when, REACTION, asks=True, **more),))


WARD = Apply(
    "ward", Feature("Ward", modifiers=(Modifier(("ac",), 5),)), Lasting(until="start", whose="user"), who="user"
)
SHIELD = reaction("Ward", "would be hit", WARD, when=("margin under:5",))
PARRY = reaction("Parry", "would be hit", Alter("ac", Amount("2")), when=("melee", "margin under:2"))
DODGE = reaction("Dodge", "is hit", Alter("halve"))
RESIST = Feature(
    "Resist", triggers=(Trigger("fails save", (Alter("succeed"),), cost=Cost("nothing", Pool("Resist")), asks=True),)
)
BLAST = Action("Blast", (Save("dex save", 15, damage=(Damage("20", "fire"),), half=True),), aim=Aim("sphere", 60, 20))


def duel(*features, **orc):
    return Bench().add("Orc", initiative=20, **orc).add("Ann", player=True, features=features, initiative=10)


@pytest.mark.parametrize(("face", "is_asked"), [(9, False), (10, True), (14, True), (15, False), (20, False)])
def test_a_reaction_is_offered_only_when_it_would_turn_the_hit(face, is_asked):
    bench = duel(SHIELD)
    bench.attack("Orc", "Ann", str(face))
    assert bench.asked == (["Ward", "Pass"] if is_asked else [])


def test_a_raised_ac_lasts_to_its_next_turn_and_takes_the_reaction():
    bench = duel(SHIELD, DODGE)
    bench.begin(), bench.attack("Orc", "Ann", "14")
    assert "miss" in bench.answer("Ward")
    bench.attack("Orc", "Ann", "14"), bench.attack("Orc", "Ann", "15 6")
    assert (bench.hp("Ann"), bench.asked) == ([44], [])
    bench.next()
    assert bench.conditions("Ann") == []


def test_in_free_play_a_reactions_effect_ends_with_its_card():
    bench = duel(SHIELD, routine=(RoutineEntry("club"),) * 2)
    bench.attack("Orc", "Ann", "14 14", attack="multiattack"), bench.answer("Ward")
    assert (bench.hp("Ann"), bench.conditions("Ann"), bench.asked) == ([50], [], [])


def test_each_blow_of_a_routine_can_stop_for_an_answer():
    bench = duel(PARRY, routine=(RoutineEntry("club"),) * 3)
    bench.attack("Orc", "Ann", "11 3 10 12 4", attack="multiattack")
    bench.answer("Pass")
    assert "hits Ann twice" in bench.answer("Parry")
    assert bench.hp("Ann") == [43]


def test_halving_comes_before_resistance_and_takes_from_the_whole():
    bench = duel(DODGE, Feature("Hide", defences=(Defence("resist", "bludgeoning"),)))
    bench.attack("Orc", "Ann", "10 5 5", extra="1d6 fire"), bench.answer("Dodge")
    assert bench.hp("Ann") == [47]  # 5 of the 10: 3 bludgeoning, resisted to 1, and 2 fire


def test_a_watcher_must_be_in_range():
    guard = reaction("Guard", "attacked", Alter("disadvantage"), watches="ally", range=5)
    bench = Bench().map().add("Orc", at="A1").add("Ann", player=True, at="B1").add("Cy", player=True, at="A2")
    bench.add("Bob", player=True, features=(guard,), at="C1")
    bench.attack("Orc", "Cy", "2")
    assert not bench.asked
    bench.attack("Orc", "Ann", "18 2")
    assert "disadvantage (Guard)" in bench.answer("Guard")


def test_one_targets_death_or_removal_does_not_lapse_an_area():
    for meanwhile in (lambda b: b.damage("Imp", 50), lambda b: b.run(lambda scene: roster.remove(scene, b["Imp"]))):
        bench = Bench().add("Ann", player=True, actions=(BLAST,)).add("Wyrm", features=(RESIST,)).add("Imp").add("Orc")
        bench.use("Ann", "blast", "1 1", targets="foes")
        meanwhile(bench)
        bench.answer("Resist")
        assert bench.hp("Wyrm", "Orc") == [40, 30]
        bench.use("Ann", "blast", "1", targets="Wyrm")
        assert bench.hp("Wyrm") == [20]


def test_a_hidden_creature_caught_in_an_area_is_not_waited_for():
    bench = (
        Bench()
        .map()
        .add("Ann", player=True, actions=(BLAST,), at="A1")
        .add("Wyrm", features=(RESIST,), hidden=True, at="J9")
    )
    bench.use("Ann", "blast", "1", at="J10")
    assert (bench.asked, bench.hp("Wyrm")) == ([], [40])
    assert "save" not in bench.public


def test_a_question_can_interrupt_the_passing_of_the_turn():
    sting = Feature("Sting", triggers=(Trigger("turn end", (Save("con save", 15, damage=(Damage("7"),)),)),))
    bench = duel(features=(sting, RESIST))
    bench.begin(), bench.next("1")
    assert bench.up == "Orc"
    assert "Ann to act" in bench.answer("Pass")
    assert (bench.up, bench.hp("Orc")) == ("Ann", [43])


def test_once_a_turn_comes_back_with_anyones_turn():
    once = Cost("nothing", Pool("Sneak", refills="any turn"))
    bench = duel(Feature("Sneak", triggers=(Trigger("hits", (Alter("damage", damage=(Damage("1d6"),)),), cost=once),)))
    bench.begin()
    bench.attack("Ann", "Orc", "20 1 1 2 2"), bench.attack("Ann", "Orc", "10 1"), bench.next()
    bench.attack("Ann", "Orc", "10 1 2")
    assert bench.hp("Orc") == [40]


@pytest.mark.parametrize(("kind", "dice", "hp"), [("cold", "15", 1), ("cold", "14", 0), ("radiant", "", 0)])
def test_dropping_can_be_saved_against(kind, dice, hp):
    rise = Save("con save", 5, ("damage",), passed=(Heal(Amount("1")),), who="user")
    bench = duel(
        max_hp=4, features=(Feature("Grit", triggers=(Trigger("drops", (rise,), ("not damage is:radiant",)),)),)
    )
    bench.damage("Orc", 10, kind, dice)
    assert (bench.hp("Orc"), bool(bench["Orc"].has("dead"))) == ([hp], not hp)


def test_regeneration_is_stopped_for_one_turn_only():
    mend = If(("took:fire",), (If(("hp at most:0",), (Apply("dead"),)),), (Heal(Amount("10")),))
    bench = duel(features=(Feature("Regrowth", triggers=(Trigger("turn start", (mend,)),), traits=("survives at 0",)),))
    bench.begin(), bench.damage("Orc", 30, "fire")
    for hp in (20, 30):
        bench.next(), bench.next()
        assert bench.hp("Orc") == [hp]
    bench.damage("Orc", 99), bench.next(), bench.next()
    assert (bench.hp("Orc"), bench.conditions("Orc")) == ([10], ["prone"])


def test_a_rider_gets_the_damage_dealt():
    bench = duel(attacks=(replace(CLUB, on_hit=(Heal(Amount(plus=("half damage",)), who="user"),)),))
    bench.damage("Orc", 10), bench.attack("Orc", "Ann", "10 5")
    assert bench.hp("Orc", "Ann") == [42, 45]


def test_a_routine_stops_when_its_maker_is_struck_down():
    thorns = Feature("Thorns", triggers=(Trigger("was hit", (Hurt((Damage("9"),)),)),))
    bench = duel(thorns, max_hp=5, routine=(RoutineEntry("club"),) * 3)
    bench.attack("Orc", "Ann", "10 1", attack="multiattack")
    assert bench.hp("Orc", "Ann") == [0, 49]


def test_off_a_map_an_ally_is_beside_whom_it_fought_this_round_or_the_last():
    pack = Feature("Pack", modifiers=(Modifier(("attack",), edge="advantage", when=("ally beside target",)),))
    bench = duel(features=(pack,)).add("Cub", initiative=1)
    bench.begin(), bench.attack("Ann", "Cub", "2")
    for _ in range(3):
        bench.next()
    assert "Cub is beside Ann" in bench.attack("Orc", "Ann", "2 2")
    for _ in range(3):
        bench.next()
    assert "advantage" not in bench.attack("Orc", "Ann", "2")


def test_nobody_is_asked_to_resist_what_could_not_harm_them():
    bench = Bench().add("Ann", player=True, actions=(BLAST,))
    bench.add("Wyrm", features=(RESIST,), defences=(Defence("immune", "fire"),)).use(
        "Ann", "blast", "1", targets="Wyrm"
    )
    assert not bench.asked
