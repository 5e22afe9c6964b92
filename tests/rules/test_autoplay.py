import pytest
from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.abilities import Action, Alter, Feature, Heal, Save, Strike, Trigger
from bot.model.stats import RoutineEntry
from bot.model.terms import Aim, Amount, Cost, Damage, Defence, Pool, RunUp
from bot.rules import autoplay
from tests.rules.bench import CLUB, Bench

BOW = replace(CLUB, name="bow", properties=("ranged",), range=80)
BREATH = Action("Breath", (Save("dex save", 12, damage=(Damage("2d4", "fire"),), half=True),), aim=Aim("cone", size=15))
DODGE = Feature("Dodge", triggers=(Trigger("is hit", (Alter("halve"),), cost=Cost("reaction"), asks=True),))


def play(bench, *, everyone=False):
    bench.run(lambda scene: autoplay.play(scene, everyone=everyone))
    return titles(bench)


def titles(bench):
    return [card.title.replace("\x04", "") for card in bench.cards if card.is_played]


def field(*rows, ann="H1", rules="5e", **orc):
    bench = Bench(rules).map(*rows).add("Orc", **{"at": "A1", "initiative": 20} | orc)
    bench.add("Ann", player=True, at=ann, initiative=10).begin("1 6" if rules == "1e" else "")
    return bench


def go_auto(bench):
    bench.run(lambda scene: scene.change(setup=replace(scene.fight.setup, monsters="auto")))


@pytest.mark.parametrize("rules", ["5e", "3.5", "1e"])
def test_it_walks_round_a_wall_and_attacks(rules):
    bench = field(".#..", ".#..", "....", ann="C1", rules=rules, speed=60)
    assert play(bench) == ["Orc moves", "Orc attacks Ann"]
    assert bench.fight.is_acting(bench["Ann"]) or bench.fight.clock.round == 2


def test_it_charges_when_that_pays_and_never_off_a_map():
    assert play(field(ann="K1")) == ["Orc charges Ann"]
    assert play(field(ann="F1", routine=(RoutineEntry("club"),) * 2)) == ["Orc moves", "Orc attacks Ann"]
    bench = (
        Bench()
        .add("Orc", initiative=20, features=(Feature("Charge", run_up=RunUp(10)),))
        .add("Ann", player=True, initiative=1)
    )
    bench.begin()
    assert play(bench) == ["Orc attacks Ann"]


def test_it_dashes_toward_a_foe_that_it_cannot_reach():
    bench = field("." * 30, ann="AD1")
    assert play(bench) == ["Orc moves"]
    assert bench["Orc"].at == "M1"


def test_an_archer_shoots_from_where_it_stands():
    bench = field(attacks=(CLUB, BOW), ann="L12", speed=10)
    assert play(bench) == ["Orc attacks Ann"]
    assert bench["Orc"].at == "A1"


@pytest.mark.parametrize(("sides", "breathes"), [(("party", "party"), True), (("foes", "foes"), False)])
def test_it_breathes_on_a_crowd_of_foes_but_not_of_friends(sides, breathes):
    bench = (
        Bench()
        .map()
        .add("Orc", at="A3", initiative=20, actions=(BREATH,))
        .add("Ann", player=True, at="B3", initiative=9)
    )
    bench.add("Bob", at="C3", side=sides[0], initiative=2).add("Cy", at="D3", side=sides[1], initiative=1).begin()
    assert ("Orc uses Breath" in play(bench)) == breathes


def test_it_does_not_use_what_its_foe_is_immune_to():
    bench = Bench().add("Orc", initiative=20, actions=(BREATH,))
    bench.add("Ann", player=True, initiative=1, defences=(Defence("immune", "fire"),)).begin()
    assert play(bench) == ["Orc attacks Ann"]


def test_blows_left_from_a_kill_go_to_another_foe():
    sure = replace(CLUB, bonus=50, damage=(Damage("9"),))
    bench = Bench().add("Orc", initiative=20, attacks=(sure,), routine=(RoutineEntry("club"),) * 3)
    bench.add("Rat", side="party", max_hp=20, initiative=2).add("Ann", player=True, max_hp=21, initiative=1).begin()
    bench.damage("Rat", 19), bench.damage("Ann", 20)
    bench.run(lambda scene: autoplay.play(scene, everyone=False), "10 10 10")  # the last is a death save
    assert bench.hp("Rat", "Ann") == [0, 0]


def test_it_stands_up_first_and_heals_only_the_badly_hurt():
    mend = Action("Mend", (Heal(Amount("20")),), aim=Aim(affects="allies", range=30))
    bench = Bench().add("Orc", initiative=20, actions=(mend,)).add("Ann", player=True, initiative=1)
    bench.begin(), bench.give("Orc", "prone"), bench.damage("Orc", 20)
    assert play(bench) == ["Orc uses Stand up", "Orc attacks Ann"]
    bench.damage("Orc", 10), bench.next()
    assert play(bench) == ["Orc uses Mend"]


def test_the_broken_flee():
    bench = field(at="F1", ann="A1")
    bench.give("Orc", "turned")
    assert play(bench) == ["Orc moves"]
    assert bench["Orc"].at[0] == "L" or bench["Orc"].at[1:] == "12"


def test_it_stops_at_a_players_question_and_goes_on_after_the_answer():
    bench = (
        Bench()
        .add("Orc", initiative=20)
        .add("Imp", initiative=15)
        .add("Ann", player=True, features=(DODGE,), initiative=1)
    )
    bench.begin()
    bench.run(lambda scene: autoplay.play(scene, everyone=True), "15 4 2")
    assert (bench.up, bench.asked) == ("Orc", ["Dodge", "Pass"])
    bench.answer("Dodge")
    assert (bench.up, bench.hp("Ann")) == ("Ann", [48])
    assert "Imp attacks Ann" in titles(bench)


def test_only_a_gms_creature_is_played():
    bench = field()
    play(bench)
    with pytest.raises(Refusal, match="None of the GM's creatures"):
        play(bench)


def test_it_stops_by_itself_when_no_player_is_standing():
    sure = replace(CLUB, bonus=50, damage=(Damage("50"),))
    bench = (
        Bench()
        .add("Ann", player=True, initiative=30)
        .add("Orc", initiative=20, attacks=(sure,))
        .add("Imp", initiative=9)
    )
    bench.add("Mule", side="party", max_hp=900, initiative=1).begin(), go_auto(bench)
    bench.next("10")
    assert (titles(bench), bench.up) == (["Orc attacks Ann"], "Imp")


def test_with_no_players_play_all_takes_one_round():
    bench = Bench().add("Orc", initiative=20, max_hp=900).add("Elf", side="party", initiative=9, max_hp=900)
    bench.begin()
    assert play(bench, everyone=True) == ["Orc attacks Elf", "Elf attacks Orc"]
    assert (bench.fight.clock.round, bench.up) == (2, "Orc")


def test_by_itself_it_takes_legendary_actions_and_asks_the_gm_nothing():
    swipe = Action("Swipe", (Strike("club"),), Cost("legendary action", Pool("legendary actions", 3, "own turn")))
    bench = Bench().add("Ann", player=True, initiative=30).add("Bob", player=True, initiative=20)
    bench.add("Wyrm", initiative=9, actions=(swipe,), features=(DODGE,)).begin(), go_auto(bench)
    bench.attack("Ann", "Wyrm", "15 6")
    assert (bench.asked, bench.hp("Wyrm")) == ([], [47])
    bench.next()
    assert (titles(bench), bench.up) == (["Wyrm uses Swipe on Ann"], "Bob")
