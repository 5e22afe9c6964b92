"""Bundled monsters, played against what their stat blocks say."""

import random

import msgspec
import pytest

from bot.dice import Dice
from bot.engine import lifecycle, questions, roster, turns
from bot.engine.bestiary import listings, monster
from bot.engine.scene import Scene
from bot.engine.situation import read_predicate, read_quantity
from bot.errors import Refusal
from bot.model.encounter import Encounter
from bot.model.stats import Stats
from bot.rules import RULESETS, VOCABULARIES
from bot.rules.common.spellbook import spells
from bot.rules.common.steps import PROCEDURES
from bot.rules.fifth.difficulty import difficulty
from bot.rules.orders import carry_out
from bot.sheets.bestiary import by_challenge
from tests.rules.bench import GM, PLAYER, Bench

REVISIONS = ("5e", "5e-2024")


def facing(name, rules="5e", *, turns=False, at=(None, None), **brak):
    """Mon is the monster. Brak has AC 10, 50 hit points and no bonuses, and acts second."""
    bench, sheet = Bench(rules), monster(name, rules)
    if at[0]:
        bench.map()
    bench.add("Mon", initiative=20, at=at[0], **{k: v for k, v in roster.sheet_fields(sheet).items() if k != "name"})
    bench.add("Brak", player=True, initiative=10, at=at[1], **brak)
    if turns:
        bench.begin()
    return bench


def test_a_wight_drains_the_maximum():
    bench = facing("Wight")
    bench.attack("Mon", "Brak", "15 4 1", attack="Life Drain")
    bench.run(lambda scene: scene.rules.set_hit_points(scene, bench["Brak"], 50))
    assert bench.hp("Brak") == [44]


def test_a_vampire_feeds_on_the_necrotic_part_alone():
    bench = facing("Vampire Spawn")
    bench.damage("Mon", 20, "fire")
    bench.attack("Mon", "Brak", "15", attack="Claws (grapple)")
    bench.attack("Mon", "Brak", "15 1 2 2", attack="Bite")
    assert (bench.hp("Brak", "Mon"), bench["Brak"].level_of("drained")) == ([42, 66], 4)


def test_a_shadow_saps_strength_and_kills_at_none():
    bench = facing("Shadow", scores={"str": 6})
    bench.attack("Mon", "Brak", "15 1 1 4")
    assert "-2 lost strength" in bench.attack("Brak", "Mon", "2")
    bench.attack("Mon", "Brak", "15 1 1 2")
    assert bench["Brak"].has("dead")


def test_a_toad_swallows_digests_and_gives_up_its_meal_when_it_dies():
    bench = facing("Giant Toad", turns=True, at=("B2", "D2")).add("Pip", player=True, initiative=5, at="D3")
    bench.attack("Mon", "Brak", "15 1 1")
    bench.use("Mon", "Swallow", "15 15 1 1", targets="Brak")
    assert (bench.conditions("Brak"), bench["Brak"].at) == (["blinded", "restrained", "swallowed"], "B2")
    with pytest.raises(Refusal, match="from outside"):
        bench.attack("Pip", "Brak", "")
    bench.next(), bench.next(), bench.next("1 2 3")
    assert bench.hp("Brak") == [36]
    bench.damage("Mon", 99)
    assert bench.conditions("Brak") == ["prone"]


def test_enough_damage_from_inside_makes_a_worm_retch():
    bench = facing("Purple Worm", turns=True)
    bench.attack("Mon", "Brak", "15 1 1 1 1", attack="Bite")
    bench.next()
    bench.attack("Brak", "Mon", "19 19 1", extra="30")
    bench.next("1")
    assert bench.conditions("Brak") == ["prone"]


def test_a_snake_that_holds_one_cannot_constrict_another():
    bench = facing("Constrictor Snake").add("Pip", player=True)
    bench.attack("Mon", "Brak", "15 1", attack="Constrict")
    with pytest.raises(Refusal, match="cannot be used on"):
        bench.attack("Mon", "Pip", "", attack="Constrict")


@pytest.mark.parametrize(("second", "conditions"), [("1", ["petrified"]), ("20", [])])
def test_a_basilisk_petrifies_at_the_end_of_the_next_turn(second, conditions):
    bench = facing("Basilisk", turns=True, at=("B2", "E2"))
    bench.next("1"), bench.next(), bench.next()
    assert bench.conditions("Brak") == ["restrained"]
    bench.next(second)
    assert bench.conditions("Brak") == conditions


def test_one_who_shakes_off_a_dragons_presence_is_immune_to_it():
    bench = facing("Adult White Dragon", turns=True)
    bench.use("Mon", "Frightful Presence", "1", targets="Brak")
    bench.next(), bench.next("20")
    assert "unaffected" in bench.use("Mon", "Frightful Presence", targets="Brak")


def test_a_spiders_poison_leaves_its_victim_stable_and_paralyzed():
    bench = facing("Giant Spider", max_hp=10)
    bench.attack("Mon", "Brak", "15 1 4 4 1")
    assert bench.conditions("Brak") == ["paralyzed", "poisoned", "prone", "stable", "unconscious"]


def test_a_mephit_bursts_on_those_beside_it():
    bench = facing("Magma Mephit", at=("B2", "C2")).add("Pip", player=True, at="F2")
    bench.damage("Mon", 99, dice="3 3 1")
    assert bench.hp("Brak", "Pip") == [44, 50]


def test_a_knight_parries_only_a_blow_that_it_can_turn():
    bench = facing("Knight")
    bench.attack("Brak", "Mon", "18")
    bench.answer("Parry")
    assert bench.hp("Mon") == [52]
    bench.attack("Brak", "Mon", "18 3", bonus="+2")
    assert (bench.asked, bench.hp("Mon")) == ([], [49])


def test_a_golem_is_healed_by_what_it_absorbs():
    bench = facing("Flesh Golem")
    bench.damage("Mon", 20, "cold"), bench.damage("Mon", 8, "lightning")
    assert bench.hp("Mon") == [81]


def test_a_pudding_splits():
    bench = facing("Black Pudding")
    bench.damage("Mon", 5, "lightning")
    bench.answer("Split")
    assert [(one.size, one.hp) for one in bench.fight if one.type == "ooze"] == [("medium", 42)] * 2


@pytest.mark.parametrize(("kind", "heads", "hp"), [("cold", 6, 162), ("fire", 4, 142)])
def test_a_hydra_loses_a_head_and_grows_two_unless_burnt(kind, heads, hp):
    bench = facing("Hydra", turns=True)
    bench.next()
    bench.damage("Mon", 15, kind), bench.damage("Mon", 15, kind)
    assert len(bench["Mon"].routine) == 4
    bench.next(), bench.next()
    assert (len(bench["Mon"].routine), bench.hp("Mon")) == (heads, [hp])


def test_what_is_not_run_is_shown_to_the_gm_when_it_applies():
    bench = facing("Vampire")
    assert "turns to mist" in bench.damage("Mon", 999, "fire")
    assert "mist" not in bench.public


def test_a_rust_monster_corrodes_the_weapon():
    bench = facing("Rust Monster")
    bench.attack("Brak", "Mon", "19 4"), bench.attack("Brak", "Mon", "19 4")
    assert bench.hp("Mon") == [27 - 4 - 3]


def test_a_werewolf_changes_its_attacks_and_keeps_its_wounds():
    bench = facing("Werewolf")
    bench.damage("Mon", 8, "fire")
    bench.use("Mon", "Shapechanger", choice="Wolf")
    assert ([attack.name for attack in bench["Mon"].attacks], bench.hp("Mon")) == (["Bite"], [50])


def test_sunlight_is_switched_on_by_the_gm():
    bench = facing("Kobold")
    bench.use("Mon", "In sunlight")
    assert "disadvantage (Sunlight Sensitivity)" in bench.attack("Mon", "Brak", "15 2")


def test_a_bloodied_swarm_bites_for_less():
    bench = facing("Swarm of Rats")
    bench.attack("Mon", "Brak", "15 2 2")
    bench.damage("Mon", 12, "fire")
    bench.attack("Mon", "Brak", "15 2")
    assert bench.hp("Brak") == [44]


def test_a_warhorse_tramples_once():
    bench = facing("Warhorse")
    bench.do("charge", "Mon", "15 15 1 1 1 15 15 1 1", target="Brak", distance=30)
    assert (bench.hp("Brak"), bench.conditions("Brak")) == ([38], ["prone"])


def test_a_2024_chuul_paralyzes_after_its_pincers():
    bench = facing("Chuul", "5e-2024")
    bench.attack("Mon", "Brak", "15 1 15 1 1", attack="multiattack")
    assert bench.conditions("Brak") == ["grappled", "paralyzed", "poisoned"]


def test_a_2024_dragon_pounces_after_its_move_and_uses_some_actions_once_a_round():
    bench = facing("Adult Black Dragon", "5e-2024", turns=True, at=("A1", "K2"))
    bench.next()
    bench.use("Mon", "Pounce", targets="Brak")
    bench.do("move", "Mon", to="G1")
    bench.use("Mon", "Pounce attack", "15 1 1 1", targets="Brak")
    assert bench.hp("Brak") == [41]
    bench.use("Mon", "Cloud of Insects", "1 1 1 1 20", targets="Brak")
    with pytest.raises(Refusal, match="since its last turn"):
        bench.use("Mon", "Cloud of Insects", targets="Brak")


def _names_in(data):
    if isinstance(data, dict):
        yield from ((key, data[key]) for key in ("when", "plus", "procedure") if key in data)
        data = [*data.values()]
    for part in data if isinstance(data, list) else ():
        yield from _names_in(part)


@pytest.mark.parametrize("rules", REVISIONS)
def test_every_name_in_the_table_is_registered(rules):
    for listing in listings(rules):
        for key, value in _names_in(msgspec.json.decode(listing.sheet)):
            if key == "procedure":
                assert value in PROCEDURES, listing.name
            else:
                assert all(map(read_predicate if key == "when" else read_quantity, value))


def _play(fight, rules, act, *arguments):
    scene = Scene(fight, rules, 1, GM)
    act(scene, *arguments)
    questions.conclude(scene)
    if scene.fight.questions:
        question = scene.fight.questions[-1]
        return _play(scene.fight, rules, questions.answer, question, question.choices[0].key)
    assert "cannot run" not in str(scene.cards)
    assert "cannot use." not in str(scene.cards)
    return scene.fight


@pytest.mark.parametrize("key", REVISIONS)
def test_every_attack_and_action_can_be_played_and_its_effects_run_their_course(key, monkeypatch):
    seeded, rules = random.Random(1), RULESETS[key]
    monkeypatch.setattr(Dice, "throw", lambda _self, sides: seeded.randint(1, sides))
    start = _play(Encounter(), rules, lifecycle.start, rules)
    start = _play(start, rules, lambda scene: roster.add(scene, [Stats(name="Post", max_hp=999, ac=1)], player=PLAYER))
    for listing in listings(key):
        sheet = monster(listing.name, key)
        fight = _play(_play(start, rules, roster.add, [sheet]), rules, turns.roll_initiative)
        for ability in (*sheet.attacks, *sheet.actions):
            options = {"actor": sheet.name, "ability": ability.name, "targets": "Post", "force": True}
            after = _play(fight, rules, carry_out, "use", options)
            for _ in range(3 if any(creature.conditions for creature in after) else 0):
                after = _play(after, rules, turns.next_turn)


@pytest.mark.parametrize(
    ("rules", "levels", "foes", "said"),
    [
        ("5e", [3, 3, 3, 2], ["Bugbear", *["Hobgoblin"] * 3], "Hard for 4 characters: 500 XP, which counts as 1,000"),
        ("5e", [1], ["Goblin"], "Hard for 1 character: 50 XP, which counts as 75"),
        ("5e-2024", [1] * 4, ["Bugbear Warrior"], "Low difficulty for 4 characters: 200 XP"),
        ("5e-2024", [1] * 4, ["Ogre"], "Beyond high difficulty"),
    ],
)
def test_difficulty(rules, levels, foes, said):
    bench = Bench(rules)
    assert difficulty(bench.fight) == ""
    for number, level in enumerate(levels):
        bench.add(f"Hero {number}", player=True, level=level)
    bench.run(lambda scene: roster.add(scene, [monster(name, rules) for name in foes]))
    assert difficulty(bench.fight).startswith(said)


def test_search_by_challenge():
    found = by_challenge("CR 1/4-1/2 undead", VOCABULARIES["5e"])
    assert [one.name for one in found] == ["Skeleton", "Zombie", "Shadow", "Warhorse Skeleton"]
    assert by_challenge("crab", VOCABULARIES["5e"]) == []


@pytest.mark.parametrize("rules", REVISIONS)
def test_every_listed_spell_is_bundled(rules):
    castings = [casting for listing in listings(rules) for casting in monster(listing.name, rules).casting]
    assert {name for casting in castings for name in (*casting.spells, *casting.innate)} - {*spells(rules)} == set()
