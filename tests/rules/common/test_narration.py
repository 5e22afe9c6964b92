"""What cards say of rolls, blows, turns and the roster, and who is told."""

import pytest
from msgspec.structs import replace

from bot.engine import access, lifecycle, questions, roster, standing_answers, turns
from bot.model.abilities import Alter, Apply, Attack, Aura, Feature, Save
from bot.model.creature import LastAct
from bot.model.stats import RoutineEntry, Stats
from bot.model.terms import Aim, Cost, Damage, Lasting, Modifier
from bot.rules.common.registered_words import provided, quantity_text, when_text
from bot.rules.common.soundness import check_content
from tests.rules.bench import CLUB, PLAYER, Bench
from tests.rules.probes import act, duel, edit, harm, notes, on, refusal, scene_of, settle, zap, zapper

THREE = (RoutineEntry("club"),) * 3


def with_modifiers(*modifiers, name="Knack"):
    return Feature(name, modifiers=modifiers)


def test_an_attack_as_the_gm_and_the_table_read_it():
    ward = with_modifiers(Modifier(("ac", "attack"), 2), name="Ward")
    bench = duel(wren={"features": (ward,)}, features=(ward,))
    card = bench.attack("Ogre", "Wren", "10 4")
    assert card.splitlines()[:5] == [
        *("Ogre attacks Wren", "", "Attack"),
        "Ogre: d20 (10✎) +0 club +2 Ward = 12 → Hit against AC 12 (10 +2 Ward).",
        "Wren takes 4 bludgeoning damage: 1d6 (4✎)",
    ]
    assert bench.public.splitlines()[3:5] == [
        "Ogre: d20 (10✎) +? club, counting Ward → Hit against AC 12 (10 +2 Ward).",
        "Wren takes 4 bludgeoning damage",
    ]
    bench.attack("Wren", "Ogre", "9")
    assert "Miss (AC changed by: Ward)." in bench.public


def test_edges_that_cancel_and_a_least_face():
    sure = with_modifiers(Modifier(("attack",), 10, is_floor=True), Modifier(("attack",), edge="advantage"))
    card = duel(wren={"features": (sure,)}).attack("Wren", "Ogre", "9 1", edge="disadvantage")
    assert "(9✎, counts as 10) +0 club = 10, with advantage (Knack) and disadvantage (declared), which cancel" in card
    assert "(10✎ and 2✎, keeps 10) +0" in duel(wren={"features": (sure,)}).attack("Wren", "Ogre", "10 2 1")


@pytest.mark.parametrize(
    ("modifiers", "ac"),
    [
        (
            [Modifier(("ac",), 13, is_floor=True), Modifier(("ac",), 12, is_floor=True), Modifier(("ac",), 1)],
            "14 (10 +3",
        ),
        ([Modifier(("ac",), 9, is_floor=True)], "10."),
        ([Modifier(("ac",), 2, group="shield"), Modifier(("ac",), -3, group="shield")], "7 (10 -3"),
        ([Modifier(("ac",), 2, when=("ranged",))], "10."),
    ],
)
def test_how_changes_to_armour_combine(modifiers, ac):
    assert f"against AC {ac}" in duel(features=(with_modifiers(*modifiers),)).attack("Wren", "Ogre", "2")


@pytest.mark.parametrize(
    ("modifier", "dice", "said"),
    [
        (Modifier(("damage",), 2), "", "7 bludgeoning damage: 1d6 (5✎) +2 Knack"),
        (Modifier(("damage",), 2, type="fire"), "", "5 bludgeoning damage and 2 fire damage"),
        (Modifier(("damage",), dice="1d4"), "3", "8 bludgeoning damage: 1d6 (5✎) + 1d4 (3✎) Knack"),
        (Modifier(("damage",), times=0.5), "", "Knack changes the damage, ×0.5.\nOgre takes 2 bludgeoning"),
        (Modifier(("spell damage",), 2), "", "5 bludgeoning damage"),
    ],
)
def test_what_is_added_to_damage(modifier, dice, said):
    card = duel(wren={"features": (with_modifiers(modifier),)}).attack("Wren", "Ogre", f"15 5 {dice}")
    assert (said in card, "counting" in card) == (True, False)


def test_a_modifier_for_one_roll_is_used_up():
    bench = zapper(Apply("mocked", with_modifiers(Modifier(("attack",), -5, once=True), name="Mockery")))
    assert "Ogre is mocked." in zap(bench)
    assert ["Mockery" in bench.attack("Ogre", "Wren", "2") for _ in range(2)] == [True, False]


@pytest.mark.parametrize(
    ("step", "state"),
    [(Apply("bane", Feature("Bane")), "under Bane"), (Apply("slow", Feature("slow")), "slow")],
)
def test_words_for_an_effect(step, state):
    assert f"Ogre is {state}." in zap(zapper(step))


def test_an_attack_with_no_damage_is_left_to_the_gm_unless_it_has_a_rider():
    bench = duel(attacks=(Attack("net", 0, ()), Attack("web", 0, (), on_hit=(Apply("prone"),), on_miss=(harm(1),))))
    assert ["the GM applies" in bench.attack("Ogre", "Wren", "15", attack=name) for name in ("net", "web")] == [
        True,
        False,
    ]
    bench.attack("Ogre", "Wren", "2 2", attack="web")
    assert bench.hp("Wren") == [49]


@pytest.mark.parametrize(
    ("targets", "dice", "lines"),
    [
        ("Wren", "2 2 2", ["Multiattack\n", "Failure\nOgre misses Wren."]),
        ("Wren", "15 1 2 2", ["Ogre hits Wren."]),
        ("Wren", "15 1 15 1 2", ["Ogre hits Wren twice."]),
        ("Wren", "15 1 15 1 15 1", ["Ogre hits Wren, 3 times."]),
        ("Wren, Pal", "15 1 15 1 2", ["Ogre attacks Wren and Pal", "At Wren:", "Ogre lands 2 blows."]),
        ("Wren, Pal", "2 2 2", ["Ogre misses Wren and Pal."]),
    ],
)
def test_the_card_for_a_routine(targets, dice, lines):
    card = duel(routine=THREE).add("Pal", player=True).attack("Ogre", targets, dice, attack="multiattack")
    assert [line for line in lines if line not in card] == []
    assert card.count("At ") == (2 if "Pal" in targets else 0)


def test_blows_left_over_are_kept_for_another():
    bench = edit(duel(wren={"routine": THREE}).add("Imp", initiative=1), "Ogre", hp=1)
    bench.begin()
    assert "Wren has club and club left for another target." in bench.attack(
        "Wren", "Ogre", "15 1", attack="multiattack"
    )
    assert ["already used" in bench.attack("Wren", "Imp", "2") for _ in range(3)] == [False, False, True]
    with refusal("already dead"):
        bench.attack("Wren", "Ogre", "")


def test_a_routine_stops_when_its_attacker_drops():
    bench = duel(wren={"features": (on("was hit", harm(50)),)}, routine=THREE)
    assert "left for another" not in bench.attack("Ogre", "Wren", "15 1", attack="multiattack")
    assert bench.hp("Wren") == [49]


def test_an_action_in_a_routine_comes_at_its_place():
    routine = (RoutineEntry("club"), RoutineEntry("Zap"), RoutineEntry("club"), RoutineEntry("Zap"))
    card = duel(routine=routine, actions=(act(harm(9)),)).attack("Ogre", "Wren", "15 1 15 2", attack="multiattack")
    assert [line.split()[2] for line in card.splitlines() if line.startswith("Wren takes")] == ["1", "9", "2", "9"]


def test_a_routine_leaves_out_only_the_blows_that_cannot_be_made():
    tail, stomp = (
        replace(CLUB, name="tail", reach=10),
        replace(CLUB, name="stomp", reach=10, when=("target has:prone",)),
    )
    routine = tuple(map(RoutineEntry, ("club", "tail", "stomp")))
    bench = duel(at="A1 C1", attacks=(CLUB, tail, stomp), routine=routine)
    card = bench.attack("Ogre", "Wren", "15 1", attack="multiattack")
    assert ("Wren is out of reach of club." in card, "stomp cannot be used on Wren" in card) == (True, True)
    with refusal("stomp cannot be used"):
        bench.attack("Ogre", "Wren", "", attack="stomp")
    with refusal("out of reach"):
        edit(bench, "Wren", at="F1").attack("Ogre", "Wren", "", attack="multiattack")


@pytest.mark.parametrize(
    ("ogre", "options", "saying"),
    [
        ({}, {"targets": "Ogre"}, "cannot be its own target"),
        ({}, {"attack": "multiattack"}, "has no multiattack"),
        ({}, {"thrown": True}, "not a weapon for throwing"),
        ({"attacks": ()}, {}, "has no attack."),
        ({}, {"targets": ", ".join(["Wren"] * 26)}, "25 attacks at most"),
        ({}, {"path": "clear"}, "The path option has no part in a 5e attack"),
    ],
)
def test_attacks_that_are_refused(ogre, options, saying):
    with refusal(saying):
        duel(**ogre).do("attack", "Ogre", **{"targets": "Wren"} | options)


def test_one_who_is_off_the_map_is_noted():
    bench = edit(duel(at="A1 B1"), "Ogre", at=None)
    bench.attack("Wren", "Ogre", "2")
    assert notes(bench) == ["Not on the map, so distances are the table's call: Ogre."]


def test_again_keeps_the_last_attack_over_a_later_manoeuvre():
    bench = duel(wren={"actions": (act(harm(1)),)})
    bench.attack("Wren", "Ogre", "2")
    assert bench["Wren"].last_act is None
    bench.begin()
    bench.do("tumble", "Wren", "1 20", target="Ogre")
    assert bench["Wren"].last_act == LastAct("tumble", {"using": "action"}, (2,))
    zap(bench)
    bench.use("Wren", "dodge")
    assert bench["Wren"].last_act == LastAct("use", {"ability": "Zap"}, (2,))
    for _ in range(2):
        bench.attack("Wren", "Ogre", "2", attack="club")
        zap(bench)
    assert bench["Wren"].last_act == LastAct("attack", {"attack": "club"}, (2,))


def test_the_card_that_begins_the_turns():
    bench = Bench().add("Lurker", hidden=True).add("Ogre").add("Wren", player=True, bonuses={"initiative": 1})
    with refusal("Turns have not begun"):
        bench.next()
    bench.give("Wren", "deafened")
    bench.give("Wren", "hexed")
    card = bench.begin("20 10 9")
    assert bench.public.startswith("Round 1: Wren to act")
    assert "Order\nWren then Ogre\n" in bench.public
    assert "Wren: 50/50 HP\n• deafened: cannot hear\n• hexed" in bench.public
    assert ("the turn of Lurker has come" in card, "Lurker" in bench.public) == (True, False)
    assert "It is hidden, so play goes on." in card
    with refusal("Everyone has an initiative already"):
        bench.begin()
    with refusal("nobody to roll for"):
        Bench().begin()


@pytest.mark.parametrize(("hidden", "audience"), [(False, "table"), (True, "gm")])
def test_a_newcomer_rolls_in(hidden, audience):
    bench = duel()
    bench.begin()
    bench.add("Imp", hidden=hidden)
    assert notes(bench) == ["Initiative is rolled when the turn next passes, or now if the GM uses /init roll."]
    assert bench.begin("15").startswith("The newcomers take their places")
    assert ([c.name for c in bench.fight], bench.cards[0].audience) == (["Wren", "Imp", "Ogre"], audience)


@pytest.mark.parametrize(("count", "hurt", "line"), [(3, 0, ""), (4, 0, "Unhurt: all 5."), (4, 1, "the other 4.")])
def test_of_a_large_side_only_the_hurt_are_listed(count, hurt, line):
    bench = duel("1e")
    for number in range(count):
        bench.add(f"Imp {number}")
    bench.damage("Ogre", hurt)
    card = bench.begin("1 6")
    assert card.startswith("Round 1: foes to act")
    assert (line in card, "Ogre: " in card, "Imp 1: " in card) == (True, not line or bool(hurt), not line)


@pytest.mark.parametrize(("other", "is_over"), [({"hidden": True}, True), ({}, False), ({"player": True}, True)])
def test_the_table_is_told_when_no_foe_that_it_knows_of_stands(other, is_over):
    bench = duel().add("Imp", initiative=1, **other)
    bench.begin()
    bench.give("Ogre", "dead")
    assert ("No foe is left standing" in bench.next()) == is_over


def test_a_tie_is_reordered_and_costs_nobody_a_turn():
    bench = duel().add("Imp", initiative=10).add("Rat", initiative=5)
    bench.begin()
    for name, value in (("Imp", 10), ("Ogre", 10), ("Imp", 10), ("Wren", 7)):
        bench.run(lambda scene, name=name, value=value: scene.rules.initiative.set(scene, bench[name], value))
    order = []
    for _ in range(7):
        bench.next()
        order.append((bench.fight.clock.round, bench.up))
    assert order == [(1, "Imp"), (1, "Ogre"), (1, "Rat"), (2, "Imp"), (2, "Ogre"), (2, "Wren"), (2, "Rat")]


def asking(event="turn end", **ogre):
    bench = duel(features=(on(event, harm(1, who="user"), asks=True),), **ogre).add("Imp", initiative=1)
    bench.begin()
    return bench


def test_a_turn_forced_past_a_question_does_not_pass_again_at_the_answer():
    bench = asking("turn start")
    bench.next()
    with refusal("The table is waiting on"):
        bench.next()
    bench.run(lambda scene: turns.next_turn(scene, force=True))
    assert notes(bench) == ["Forced by the GM while a question was open. It can still be answered, or cancelled."]
    assert "Round" not in bench.answer("Knack")
    assert (bench.up, bench.hp("Ogre")) == ("Imp", [49])


def test_a_hidden_creatures_turn_runs_unseen():
    bench = duel(hidden=True, features=(on("turn start", harm(1)), on("turn end", harm(2)))).add("Imp", initiative=1)
    bench.begin()
    card = bench.next()
    assert (bench.up, bench.hp("Ogre"), "Ogre is hidden" in card) == ("Imp", [47], True)
    assert bench.public == "Round 1: Imp to act\n\nImp: unhurt"


@pytest.mark.parametrize(("hidden", "audience"), [(False, "table"), (True, "gm")])
def test_cancelling_is_as_private_as_the_questions(hidden, audience):
    bench = asking("turn start", hidden=hidden)
    bench.next()
    assert "What was already rolled stands." in bench.run(questions.cancel_all)
    assert (bench.asked, bench.cards[0].audience) == ([], audience)


def parrying(**settings):
    parry = on("would be hit", Alter("fail"), cost=Cost("reaction"), asks=True)
    return settle(duel(wren={"features": (parry,)}, features=(parry,)), **settings)


@pytest.mark.parametrize(
    ("prompts", "target", "is_asked", "hp"),
    [
        ("all", "Ogre", True, 50),
        ("players", "Ogre", False, 50),
        ("players", "Wren", True, 50),
        ("none", "Wren", False, 49),
    ],
)
def test_who_is_asked(prompts, target, is_asked, hp):
    bench = parrying(prompts=prompts)
    bench.attack("Wren" if target == "Ogre" else "Ogre", target, "15 1" if hp < 50 else "15")
    assert (bench.asked, bench.hp(target)) == (["Knack", "Pass"] if is_asked else [], [hp])


@pytest.mark.parametrize(
    ("choices", "asked", "hp"), [(["option=use"], 0, 50), (["option=use", "usual"], 0, 49), (["usual", "ask"], 2, 50)]
)
def test_a_standing_answer_covers_every_option(choices, asked, hp):
    bench = parrying()
    for choice in choices:
        card = bench.run(lambda scene, choice=choice: standing_answers.set_standing(scene, bench["Wren"], choice))
        assert card == bench.public
        assert card.startswith(f"Wren: {standing_answers.ANSWERS[choice]}\n\nThis holds")
    bench.attack("Ogre", "Wren", "15 1" if hp < 50 else "15")
    assert (len(bench.asked), bench.hp("Wren")) == (asked, [hp])


def test_an_actor_waits_for_its_question_and_only_its_chooser_answers():
    bench = parrying()
    bench.attack("Wren", "Ogre", "15")
    with refusal("in the middle of something"):
        bench.attack("Wren", "Ogre", "")
    with refusal("This choice is for the GM."):
        access.require_chooser(scene_of(bench, PLAYER), bench.fight.questions[0])
    assert bench.fight.questions[0].prompt == "Does \x04Ogre\x04 use Knack?"


@pytest.mark.parametrize(
    ("watches", "watcher", "feet", "fires"),
    [
        ("ally", {"at": "C1"}, 5, True),
        ("ally", {"at": "D1"}, 5, False),
        ("foe", {"at": "C1"}, 5, False),
        ("foe", {"at": "C1", "player": True}, 5, True),
        ("ally", {"at": "C1", "hidden": True}, 5, False),
        ("ally", {}, 10, False),
        ("ally", {}, 11, True),
    ],
)
def test_a_trigger_that_watches_others(watches, watcher, feet, fires):
    guard = on("was missed", harm(1, who="user"), watches=watches, range=feet)
    bench = duel(at="A1 B1", features=(guard,)).add("Imp", features=(guard,), **watcher)
    bench.attack("Wren", "Ogre", "2")
    assert bench.hp("Imp", "Ogre") == [49 if fires else 50, 50]


def test_two_auras_of_one_name_act_once_and_end_with_their_holders():
    stench = Feature("Stench", aura=Aura(Aim("around", size=10, affects="foes"), on("attacks", harm(1, who="user"))))
    bench = duel(at="A1 B1", features=(stench,)).add("Imp", at="A2", features=(stench,)).add("Rat", at="B2")
    hp = []
    for leaving in ("Imp", "Ogre", "Rat"):
        bench.attack("Wren", "Rat", "2")
        hp += bench.hp("Wren")
        bench.run(lambda scene, leaving=leaving: roster.remove(scene, bench[leaving]))
    assert hp == [49, 48, 48]


@pytest.mark.parametrize(
    ("shape", "named", "hp"), [("around", "", [49, 50]), ("cone", "", [50, 50]), ("cone", "Imp", [50, 49])]
)
def test_off_a_map_an_aura_holds_those_in_melee_and_those_named(shape, named, hp):
    aim = Aim(shape, size=10)
    zone = Apply("fumes", Feature("fumes", aura=Aura(aim, on("turn start", harm(1, who="user")))), who="user")
    bench = zapper(zone, aim=aim).add("Imp", initiative=1)
    bench.begin()
    bench.attack("Wren", "Ogre", "2")
    zap(bench, targets=named)
    for _ in range(3):
        bench.next()
    assert bench.hp("Wren", "Ogre", "Imp") == [50, *hp]


def test_removing_the_acting_creature_passes_the_turn_and_hands_on_its_durations():
    bench = zapper(Apply("poisoned", lasts=Lasting(until="start", whose="user"))).add("Imp", initiative=1)
    bench.begin()
    zap(bench)
    card = bench.run(lambda scene: roster.remove(scene, bench["Wren"]))
    assert (card.startswith("Wren leaves the fight\nRound 1: Ogre to act"), bench.up) == (True, "Ogre")
    bench.next()
    assert bench.conditions("Ogre") == ["poisoned"]
    bench.next()
    assert bench.conditions("Ogre") == []
    assert bench.run(lambda scene: roster.remove(scene, bench["Imp"])) == "Imp leaves the fight"
    assert bench.run(lambda scene: roster.remove(scene, bench["Ogre"])) == "Ogre leaves the fight"
    assert bench.fight.clock.round == 0


def add(bench, *names, **placement):
    return bench.run(lambda scene: roster.add(scene, [Stats(name=name, max_hp=5) for name in names], **placement))


def test_names_hide_the_hidden():
    bench = Bench()
    assert add(bench, "Imp", "Imp") == "Imp 1 and Imp 2 join the fight"
    assert add(bench, "Imp", hidden=True) == "Imp 3 joins the fight"
    assert add(bench, "Imp", hidden=True) == "Imp 4 joins the fight"
    assert "The hidden Imp 3 is now Imp 5." in add(bench, "Imp")
    assert bench.public == "Imp 3 joins the fight"
    bench.run(lambda scene: roster.edit(scene, [replace(bench["Imp 5"], hidden=False)], None))
    assert sorted(c.name for c in bench.fight if not c.hidden) == ["Imp 1", "Imp 2", "Imp 3", "Imp 4"]
    with refusal("Only a GM's creature can be hidden"):
        add(bench, "Spy", hidden=True, player=PLAYER)
    with refusal("already a creature called"):
        bench.run(lambda scene: roster.edit(scene, [replace(bench["Imp 1"], name="Imp 2")], None))


@pytest.mark.parametrize(
    ("count", "last"), [(5, "The maximum hit points of Imp 5 go from 5 to 3."), (7, "for 2 more.")]
)
def test_a_changed_maximum_is_noted(count, last):
    bench = Bench()
    add(bench, *["Imp"] * count)
    bench.run(lambda scene: roster.edit(scene, [replace(c, max_hp=3) for c in bench.fight], None))
    assert (len(notes(bench)), notes(bench)[-1].endswith(last), bench.hp("Imp 1")) == (min(count, 6), True, [3])


def test_the_card_that_ends_a_fight():
    bench = duel().add("Imp", initiative=1).add("Lurker", hidden=True, initiative=0)
    bench.begin()
    bench.give("Imp", "dead")
    bench.give("Wren", "deafened")
    assert bench.run(lifecycle.end).split("\n\n") == [
        *("Encounter ends after 1 round", "Ended by mistake? /undo brings it back."),
        *("Party\nWren: 50/50 HP, deafened", "Foes\nOgre: 50/50 HP\nDead: Imp"),
    ]


def test_whom_a_command_means():
    def meant(user=PLAYER):
        return [creature.name for creature in access.usual_actors(bench.fight, user)]

    bench = duel().add("Pal", player=True, initiative=2).add("Steed", player=True, size="large", initiative=1)
    assert (meant(), meant(1)) == (["Wren", "Pal", "Steed"], [])
    bench.do("mount", "Wren", mount="Steed")
    bench.give("Pal", "unconscious")
    assert meant() == ["Wren"]
    bench.begin()
    bench.next()
    assert (meant(), meant(1)) == (["Wren"], ["Ogre"])
    bench.next()
    assert meant() == ["Pal"]


@pytest.mark.parametrize(
    ("named", "audience"), [(["Ogre"], "table"), (["Spy"], "gm"), (["Spy", "Ogre"], "both"), (["Ogre", "Spy"], "both")]
)
def test_naming_the_hidden_makes_an_answer_private(named, audience):
    scene = scene_of(duel().add("Spy", hidden=True))
    for name in named:
        access.named(scene, name)
    assert scene.card.audience == audience


def test_what_befalls_the_hidden_in_an_area_goes_to_the_gm_alone():
    blast = Save("dex save", 10, damage=(Damage("4"),), failed=(Apply("stunned"),))
    told = []
    for at in ("B2", "L9"):
        bench = zapper(blast, aim=Aim("around", size=5), at="A1 B1").add("Spy", hidden=True, at=at)
        bench.give("Spy", "dodging")
        card = zap(bench, "2 2 2" if at == "B2" else "2", targets="")
        told.append((bench.public, "Spy is stunned." in card and "Spy is no longer dodging." in card))
    assert told == [(told[1][0], True), (told[1][0], False)]


@pytest.mark.parametrize(
    ("when", "words"),
    [
        (("not can see", "bloodied or melee"), "it cannot see the other creature and it has half of its hit points or"),
        (("not target has:prone|dead",), "the target is not prone or dead"),
        (("not bloodied",), "it does not have half"),
        (("not target hurt",), "the target has not lost hit points"),
        (("not spell",), "it is untrue that it comes from a spell"),
        (("odd:thing",), "odd thing"),
    ],
)
def test_words_for_a_predicate(when, words):
    assert when_text(when).startswith(words)
    assert (provided("Zap", when).startswith(f"Zap if {words}"), provided("Zap", ())) == (True, "Zap")


def test_words_for_a_quantity():
    assert [*map(quantity_text, ("half level:rogue", "3 times wis"))] == [
        "half its rogue level",
        "3 times Wisdom modifier",
    ]


@pytest.mark.parametrize(
    ("step", "saying"),
    [
        (Save("con save", plus=("luck",)), "not a quantity"),
        (Save("con save", failed=(harm("1d"),)), "1d"),
        (Apply("x", on("hits", when=("lucky",))), "not a condition for a rule"),
    ],
)
def test_content_is_checked_to_its_depths(step, saying):
    check_content(act(harm(1)))
    with refusal(saying):
        check_content(act(step))
