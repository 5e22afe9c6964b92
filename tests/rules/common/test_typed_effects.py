"""Damage, healing, conditions, checks and morale that the GM types, and what their cards say."""

import pytest

from bot.model.abilities import Apply, Attack, Feature
from bot.model.terms import Damage, Defence, Lasting, Modifier
from bot.rules.common import afflictions, hit_points
from bot.rules.common.checks import save_key
from bot.rules.common.morale import morale_dc
from bot.rules.common.spells.quick import give_effect
from tests.rules.bench import Bench
from tests.rules.probes import duel, edit, harm, marked, notes, on, refusal, scene_of


def heal(bench, names, amount, dice="", *, temporary=False):
    targets = [bench[name] for name in names.split()]
    return bench.run(lambda scene: hit_points.heal(scene, targets, amount, temporary=temporary), dice)


def area(bench, names, amount, dice="", *, save="", dc=None, half=True, magical=False):
    targets = [bench[name] for name in names.split()]
    return bench.run(lambda s: hit_points.area(s, targets, amount, "fire", save, dc, half=half, magical=magical), dice)


def afflict(bench, names, condition, rounds=None, until=None, whose=None):
    targets, whose = [bench[name] for name in names.split()], whose and bench[whose]
    return bench.run(lambda s: afflictions.add_condition(s, targets, condition, rounds, until, whose, None))


def test_the_card_for_damage():
    bench = duel()
    assert bench.damage("Wren", 3, "fire").startswith("Wren takes 3 fire damage\n\nWren: 47/50")
    assert bench.damage("Wren", "1d6", dice="2").startswith("Wren takes 2 damage\n\n1d6 (2")
    assert bench.damage("Wren", "1d4-3", dice="1").startswith("Wren takes 0 damage")
    assert bench.damage("Wren", 0).startswith("Wren takes 0 damage")
    for amount in ("-1", "1000000+1"):
        with refusal("must be from 0"):
            bench.damage("Wren", amount)


def test_the_card_for_healing():
    bench = edit(duel().add("Lurker", hidden=True), "Wren", hp=40)
    assert heal(bench, "Wren", "4").startswith("Wren is healed for 4\n\nWren: 44/50")
    assert "regains" not in heal(bench, "Wren", "1d4", "4")
    card = heal(bench, "Wren Ogre Lurker", "4")
    assert card.startswith("Wren and Ogre are healed for 4\n\nWren regains 2 hit points.")
    assert "cannot be healed (rot)" in heal(
        edit(bench, "Wren", features=(marked("cannot heal", name="rot"),)), "Wren", "1"
    )
    bench.give("Ogre", "dead")
    with refusal("is dead"):
        heal(bench, "Ogre", "1")


def test_the_card_for_temporary_hit_points():
    bench = duel()
    assert heal(bench, "Wren", "1d6", "5", temporary=True).startswith("Wren gains temporary hit points\n\n5: 1d6")
    assert heal(bench, "Wren Ogre", "3", temporary=True).startswith(
        "Wren and Ogre gain temporary hit points\n\n3. They"
    )
    assert [bench[name].temporary_hp for name in ("Wren", "Ogre")] == [5, 3]


def test_the_card_for_an_area():
    bench = duel(defences=(Defence("immune", "fire", unless=("magical",)),))
    card = area(bench, "Wren Ogre", "6")
    assert card.startswith("An area effect strikes Wren and Ogre\n\nDamage\n6 fire\n\nNo save\nWren takes 6 fire")
    assert (bench.hp("Wren", "Ogre"), card.count("44/50")) == ([44, 50], 1)
    assert "Dexterity save, DC 12, for none\n" in area(
        bench, "Ogre", "6", "2", save="dex", dc=12, half=False, magical=True
    )
    assert bench.hp("Ogre") == [44]
    for options, saying in (({"dc": 12}, "needs a save"), ({"save": "dex"}, "Add dc")):
        with refusal(saying):
            area(bench, "Wren", "6", **options)
    bench.give("Ogre", "dead")
    with refusal("already dead"):
        area(bench, "Ogre", "6")


@pytest.mark.parametrize(
    ("defences", "kind", "taken"),
    [
        ([Defence("resist", "fire")], "fire", "4 fire damage (resisted)"),
        ([Defence("resist", "fire", 3), Defence("resist", "all", 5)], "fire", "4 fire damage (resisted)"),
        ([Defence("resist", "fire", 20)], "fire", "0 fire damage (resisted)"),
        ([Defence("resist", "fire"), Defence("vulnerable", "fire")], "fire", "8 fire damage (resisted, vulnerable)"),
        ([Defence("immune", "lightning")], "electricity", "0 electricity damage (immune)"),
        ([Defence("immune", "electricity")], "lightning", "0 lightning damage (immune)"),
        ([Defence("immune", "physical")], "slashing", "0 slashing damage (immune)"),
        ([Defence("immune", "slashing")], "piercing", "9 piercing damage"),
    ],
)
def test_defences(defences, kind, taken):
    assert duel(defences=tuple(defences)).damage("Ogre", 9, kind).startswith(f"Ogre takes {taken}\n")


@pytest.mark.parametrize(
    ("qualities", "hp"), [(("cold iron",), 50), (("good",), 50), (("cold iron", "good"), 43), (("epic",), 43)]
)
def test_cold_iron_and_good_takes_both(qualities, hp):
    sword = Attack("sword", 0, (Damage("7", "slashing"),), qualities)
    hide = Defence("resist", "physical", 10, ("cold iron and good", "epic"))
    bench = duel("3.5", wren={"attacks": (sword,)}, defences=(hide,))
    bench.attack("Wren", "Ogre", "15")
    assert bench.hp("Ogre") == [hp]


@pytest.mark.parametrize(("die", "hp"), [("12", 50), ("13", 49)])
def test_touch_ac_keeps_dexterity(die, hp):
    ray = Attack("ray", 0, (Damage("1"),), ("touch",))
    bench = duel("3.5", wren={"attacks": (ray,)}, ac=20, scores={"dex": 16})
    bench.attack("Wren", "Ogre", die)
    assert bench.hp("Ogre") == [hp]


def test_absorbed_damage_heals():
    bench = edit(duel(features=(marked("absorbs fire"),)), "Ogre", hp=20)
    assert "0 fire damage (absorbed) and 2 cold damage" in bench.damage("Ogre", "1[fire]+2[cold]")
    assert bench.hp("Ogre") == [19]


def test_felling_sets_off_a_trigger_once():
    bench = duel(features=(on("fells", harm(1, who="user")),))
    edit(bench, "Wren", hp=2).attack("Ogre", "Wren", "15 1")
    assert bench.hp("Ogre") == [50]
    bench.attack("Ogre", "Wren", "15 1")
    bench.attack("Ogre", "Wren", "15 15 1 1")
    assert bench.hp("Ogre") == [49]


def offered(bench):
    return [creature.name for creature in bench.fight if creature.offered == bench.revision]


def test_morale_is_offered_when_a_foe_is_first_brought_to_half():
    bench, offers = duel().add("Lurker", hidden=True).add("Golem", traits=("fearless",)), []
    for name, points in (("Ogre", 24), ("Ogre", 1), ("Ogre", 1), ("Wren", 30), ("Lurker", 30), ("Golem", 30)):
        bench.damage(name, points)
        offers += offered(bench)
        assert offered(bench) == (["Ogre"] if bench.hp(name) == [25] else [])
    heal(bench, "Ogre", "50")
    bench.damage("Ogre", 30)
    assert offers + offered(bench) == ["Ogre"]


@pytest.mark.parametrize(
    ("boss", "points", "shaken"),
    [({}, 50, ["Ogre"]), ({}, 1, []), ({"hidden": True}, 50, []), ({"traits": ()}, 50, [])],
)
def test_and_when_its_leader_falls(boss, points, shaken):
    bench = duel().add("Boss", **{"traits": ("leader",)} | boss).add("Rival", side="wolves")
    bench.damage("Boss", points)
    assert offered(bench) == shaken


@pytest.mark.parametrize(("levels", "dc"), [((4, 4), 12), ((4, 5), 13), ((4, 4, 5), 12), ((30,), 16), ((), 12)])
def test_the_morale_dc_follows_the_partys_level(levels, dc):
    bench = Bench().add("Ogre")
    for number, level in enumerate(levels):
        bench.add(f"Hero {number}", player=True, level=level)
    found, words = morale_dc(scene_of(bench))
    assert (found, words.partition(" for")[0]) == (dc, f"DC {dc} (10 + {dc - 10}")


def test_the_card_for_morale():
    bench = duel().add("Imp").add("Lurker", hidden=True).add("Golem", traits=("fearless",))
    card = bench.do("morale", "", "20 20 1")
    for line in (
        "Each must meet DC 12",
        "Golem is immune to fear, and makes no check.",
        "Nobody breaks\nThey fight on.",
    ):
        assert line in bench.public
    assert "Hidden from the table: Lurker breaks." in card
    assert "Imp breaks\nWhoever breaks is turned" in bench.do("morale", "", "1", targets="Imp")
    card = bench.do("morale", "", "1", targets="Ogre, Imp", group=True, dc=5)
    assert ("One roll serves all, against DC 5." in card, "Ogre and Imp break\n" in card) == (True, True)


@pytest.mark.parametrize(
    ("timing", "lasts"),
    [
        ({}, "until removed"),
        ({"rounds": 2}, "2 rounds"),
        ({"until": "start-of-turn"}, "until Ogre starts its next turn"),
        ({"until": "end-of-turn"}, "until Ogre ends its next turn"),
        ({"until": "end-of-turn", "whose": "Wren"}, "until Wren ends this turn"),
        ({"whose": "Wren"}, "until Wren starts its next turn"),
        ({"rounds": 2, "until": "end-of-turn"}, "until Ogre ends its turn, 2 rounds from now"),
        ({"whose": "Lurker"}, "until a later turn starts"),
    ],
)
def test_the_card_says_how_long_a_condition_lasts(timing, lasts):
    bench = duel().add("Lurker", hidden=True, initiative=1)
    afflict(bench, "Wren", "deafened", **timing)
    assert bool(notes(bench)) == bool(timing)
    bench.begin()
    assert afflict(bench, "Ogre", "deafened", **timing) == f"Ogre is deafened\n\nCannot hear.\nIt lasts {lasts}."


def test_the_card_for_several_or_for_the_immune():
    bench = duel(defences=(Defence("immune", "deafened"),))
    bench.begin()
    assert afflict(bench, "Wren Ogre", "deafened", until="end-of-turn").splitlines() == [
        *("Wren and Ogre: deafened", "", "Wren is deafened.", "Ogre is immune to being deafened."),
        *("Cannot hear.", "It ends with the turn of each."),
    ]
    assert afflict(bench, "Ogre", "deafened") == "Ogre is immune to being deafened"
    assert "Ogre is hexed\n\nThe GM's own: it changes no roll." in afflict(bench, "Ogre", "Hexed")
    assert "Ogre is paralyzed" in afflict(bench, "Ogre", "paralysed")


@pytest.mark.parametrize(
    ("typed", "saying"), [("poisond", "Did you mean poisoned?"), ("clinging", "/climb on"), ("holding", "/grapple")]
)
def test_conditions_that_cannot_be_typed(typed, saying):
    with refusal(saying):
        duel().give("Ogre", typed)


def test_a_creature_holds_25_made_up_conditions_and_still_takes_those_of_the_rules():
    bench = duel()
    for number in range(25):
        bench.give("Ogre", f"mark {number}")
    with refusal("25 conditions at most"):
        bench.give("Ogre", "mark 25")
    bench.give("Ogre", "prone")
    assert len(bench.conditions("Ogre")) == 26


def test_one_source_is_removed_at_a_time():
    bench = duel().add("Imp")
    for source in ("Ogre", "Imp"):
        bench.give("Wren", "charmed", source=source)
    assert bench.take("Wren", "charmed", source="Ogre") == "Wren is no longer charmed\n\nWren is still charmed."
    with refusal("Nobody named is charmed because of"):
        bench.take("Wren", "charmed", source="Ogre")
    assert bench.take("Wren", "charm") == "Wren is no longer charmed"


def test_dropped_weapons_come_back_one_at_a_time():
    bench = duel(attacks=tuple(Attack(name, 0, ()) for name in ("axe", "club", "knife")))
    for _ in range(3):
        bench.give("Ogre", "disarmed")
    assert bench.take("Ogre", "disarmed (club)").startswith("Ogre is no longer disarmed (club)")
    assert bench.take("Ogre", "disarmed").endswith("(axe)\n\nOgre is still disarmed (knife).")


def test_timed_exhaustion_leaves_the_lasting_levels():
    bench = duel()
    bench.begin()
    for rounds in (None, 1, 2):
        bench.give("Wren", "exhaustion", rounds=rounds)
    levels = []
    for _ in range(3):
        levels.append(bench["Wren"].level_of("exhaustion"))
        bench.next()
        bench.next()
    assert levels == [3, 2, 1]


def test_no_time_limit_ends_a_wound_and_waking_gives_a_hit_point():
    bench = duel()
    bench.damage("Wren", 50)
    with refusal("from its wounds"):
        bench.give("Wren", "unconscious", rounds=1)
    assert "It comes round with 1 hit point." in bench.take("Wren", "unconscious")
    bench.give("Wren", "unconscious")
    bench.give("Wren", "unconscious", rounds=1)
    assert "comes round" not in bench.take("Wren", "unconscious")
    assert bench.hp("Wren") == [1]


@pytest.mark.parametrize(
    ("lasts", "line"), [(None, "It lasts until /condition remove"), (Lasting(2), "ends it sooner")]
)
def test_a_typed_effect(lasts, line):
    bench, luck = duel(), Apply("luck", Feature("luck", "+1 to saves", (Modifier(("save",), 1),)), lasts)
    card = bench.run(lambda scene: give_effect(scene, [bench["Wren"]], luck))
    assert (card.startswith("Wren: luck"), "+1 to saves" in card, line in card) == (True, True, True)
    assert bool(notes(bench)) == bool(lasts)
    assert "+1 luck = 6" in bench.do("save", "Wren", "5", ability="dex")


@pytest.mark.parametrize(
    ("order", "options", "dice", "lines"),
    [
        ("check", {"skill": "stealth"}, "5", ["Wren makes a check", "\nStealth\n", "+2 Stealth = 7"]),
        ("check", {"skill": "dexterity", "dc": 7}, "5", ["Dexterity, DC 7", "Success\nWren meets the DC."]),
        ("check", {"skill": "dex", "dc": 8}, "5", ["Failure\nWren falls short of the DC."]),
        ("check", {"skill": "dex", "edge": "advantage"}, "5 9", ["keeps 9)", "with advantage (declared)"]),
        ("check", {"skill": "dex", "edge": "disadvantage", "bonus": "1d4"}, "5 9 3", ["+3 bonus [1d4", "= 10"]),
        ("save", {"ability": "dex"}, "5", ["Wren makes a saving throw", "\nDexterity save\n", "= 7"]),
        ("save", {"ability": "dex", "dc": 7}, "5", ["Dexterity save, DC 7", "Wren makes the save."]),
        ("save", {"ability": "dex", "dc": 7, "targets": "Ogre, Wren"}, "5 6", ["Wren and Ogre make", "6 → fails"]),
    ],
)
def test_the_card_for_a_check_or_save(order, options, dice, lines):
    card = duel(wren={"scores": {"dex": 14}}).do(order, "Wren", dice, **options)
    assert [line for line in lines if line not in card] == []


def test_a_1e_save_says_what_it_needs():
    card = duel("1e", wren={"bonuses": {"poison save": 14}}).do("save", "Wren", "13", ability="poison")
    assert ("Poison save, needing 14" in card, "fails the save" in card) == (True, True)


@pytest.mark.parametrize(
    ("rules", "named", "key"),
    [
        ("5e", "reflex", "dex save"),
        ("5e", "fortitude", "con save"),
        ("5e", "will", "wis save"),
        ("5e", "str check", "str"),
        ("5e", "stealth", "stealth"),
        ("3.5", "dex save", "reflex"),
        ("3.5", "str save", "str"),
    ],
)
def test_content_names_a_save_in_any_rulesets_words(rules, named, key):
    assert save_key(Bench(rules).rules.words, named) == key
