import pytest

from bot.engine.scene import Scene
from bot.model.abilities import Action, Attack, Heal, Save
from bot.model.stats import RoutineEntry
from bot.model.terms import Aim, Amount, Cost, Damage, Pool
from bot.rules import RULESETS
from bot.rules.offers.planning import Repertoire
from bot.rules.offers.plans import follow
from tests.rules.bench import CLUB, GM, Bench

BOW = Attack("bow", 0, (Damage("1d6", "piercing"),), ("ranged",), range=20, long_range=30)
FIRE = (Save("dex save", 30, damage=(Damage("4", "fire"),)),)
BREATH = Action("Breath", FIRE, Cost(pool=Pool("breath")), Aim("cone", size=15))
BALL = Action("Ball", FIRE, aim=Aim("sphere", range=60, size=10))


def repertoire(bench, name):
    return Repertoire(Scene(bench.fight, bench.rules, user=GM), bench[name])


def offered(bench, name):
    able = repertoire(bench, name)
    return {offer.name: offer for offer in able.offers if able.sample(offer)}


def targets(bench, name, what):
    able, offer = repertoire(bench, name), offered(bench, name)[what]
    return [plan.targets[0].name for plan in able.plans(offer, able.candidates(offer))]


def duel(rules="5e", **stats):
    bench = Bench(rules).add("Brak", player=True, initiative=6, **stats).add("Orc", initiative=1)
    bench.begin("6 1" if rules == "1e" else "")
    assert bench.fight.is_acting(bench["Brak"])
    return bench


@pytest.mark.parametrize("rules", RULESETS)
def test_whatever_is_offered_is_carried_out_without_refusal_or_note(rules):
    names = [*offered(duel(rules), "Brak")]
    assert {"Club", "Charge"} <= {*names}
    for name in names:
        bench = duel(rules)
        plan = repertoire(bench, "Brak").sample(offered(bench, "Brak")[name])
        bench.run(lambda scene, plan=plan: follow(scene, plan))
        assert "Brak" in bench.cards[0].title
        assert not [note for note in bench.cards[0].notes if "already used" in note or "out of turn" in note]


def test_a_manoeuvre_is_offered_only_against_those_that_its_rule_allows():
    bench = duel()
    assert not {"Climb", "Dislodge", "Climb off", "Dismount", "Stand up", "Escape"} & {*offered(bench, "Brak")}
    bench.add("Giant", size="huge", initiative=0).add("Lurker", hidden=True, initiative=0)
    assert targets(bench, "Brak", "Climb") == ["Giant"]
    assert targets(bench, "Brak", "Shove (prone)") == ["Orc"]
    assert targets(bench, "Brak", "Club") == ["Orc", "Giant"]


def test_a_spent_action_leaves_the_bonus_action_and_the_rest_of_a_routine():
    bench = duel(routine=(RoutineEntry("club"), RoutineEntry("club")))
    assert "Multiattack" in offered(bench, "Brak")
    bench.attack("Brak", "Orc", "1")
    assert {"Club", "Grapple", "Threaten", "Tumble (bonus)"} <= {*offered(bench, "Brak")}
    assert not {"Multiattack", "Tumble", "Dodge"} & {*offered(bench, "Brak")}
    bench.attack("Brak", "Orc", "1")
    assert "Club" not in offered(bench, "Brak")


def test_out_of_its_turn_a_creature_has_only_legendary_actions():
    tail = Action("Tail", FIRE, Cost("legendary action", Pool("legendary actions", 3, "own turn")))
    bench = duel().add("Dragon", initiative=0, actions=(tail, BREATH))
    assert [*offered(bench, "Dragon")] == ["Tail"]
    assert not offered(bench, "Orc")


def test_healing_is_for_friends_and_the_worst_hurt_first():
    bench = duel(actions=(Action("Mend", (Heal(Amount("3")),)),)).add("Pip", player=True, initiative=0)
    bench.damage("Pip", 50)
    assert targets(bench, "Brak", "Mend") == ["Pip", "Brak"]


def test_an_area_is_aimed_to_catch_foes_and_spare_friends():
    bench = Bench().map().add("Wren", player=True, at="A1", actions=(BALL, BREATH)).add("Brak", player=True, at="F6")
    bench.add("Orc", at="G6").add("Rat", at="H6").add("Bat", at="L12").add("Lurker", at="H7", hidden=True)
    able = repertoire(bench, "Wren")
    ball, breath = (next(offer for offer in able.offers if offer.name == name) for name in ("Ball", "Breath"))
    plan, aiming = able.aims(ball)[0]
    assert ([c.name for c in aiming.wanted], aiming.unwanted) == (["Orc", "Rat"], ())
    bench.run(lambda scene: follow(scene, plan))
    assert bench.hp("Orc", "Rat", "Brak", "Bat") == [46, 46, 50, 50]
    assert not able.aims(breath)


def test_a_missile_is_offered_within_its_range():
    bench = Bench().map().add("Pip", player=True, at="A1", attacks=(CLUB, BOW), speed=0)
    bench.add("Orc", at="F1").add("Rat", at="L1")
    assert targets(bench, "Pip", "Bow") == ["Orc"]
    assert "Club" not in offered(bench, "Pip")


def corridor(rules="5e"):
    bench = Bench(rules).map("." * 12).add("Brak", player=True, at="C1", initiative=9)
    bench.add("Orc", at="H1", initiative=2)
    return bench


def test_a_target_out_of_reach_is_walked_to_on_the_same_card():
    bench = corridor().add("Rat", at="L1", initiative=1)
    bench.begin()
    assert targets(bench, "Brak", "Club") == ["Orc"]
    plan = repertoire(bench, "Brak").sample(offered(bench, "Brak")["Club"])
    text = bench.run(lambda scene: follow(scene, plan), "1")
    assert (bench["Brak"].at, bench.cards[0].title.count("attacks"), bench.cards[0].outcome) == ("G1", 1, "Failure")
    assert "20 ft from C1 to G1" in text
    assert "Success" not in text


@pytest.mark.parametrize(("wounds", "orc"), [(0, 47), (49, 50)])
def test_the_attack_waits_for_a_question_on_the_way_and_needs_the_walker_standing(wounds, orc, monkeypatch):
    bench = corridor().add("Rat", at="B1", initiative=1)
    bench.begin()
    bench.damage("Brak", wounds)
    plan = repertoire(bench, "Brak").plan(offered(bench, "Brak")["Club"], [bench["Orc"]])
    bench.run(lambda scene: follow(scene, plan))
    assert bench.asked == ["Attack", "Hold"]
    monkeypatch.setattr("bot.dice.rolling.Dice.throw", lambda _, sides: 15 if sides == 20 else 3)
    bench.answer("Attack")
    assert bench.hp("Orc") == [orc]


def test_movement_is_offered_by_what_it_is_for():
    bench = Bench().map("." * 12, "...#" + "." * 8, "...#" + "." * 8).add("Pip", player=True, at="E1", speed=15)
    able = repertoire(bench.add("Orc", at="H3").add("Rat", at="L3"), "Pip")
    intents = {name: str(to.at) for name, to in able.moves.intents(able.foes)}
    assert [*intents] == ["Up to Orc", "Toward Rat", "Away", "Behind cover"]
    assert (intents["Up to Orc"], intents["Away"][0], intents["Behind cover"][0]) == ("G2", "B", "C")
