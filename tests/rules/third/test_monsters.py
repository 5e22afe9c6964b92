import random

import pytest

from bot.engine import lifecycle, questions, roster, turns
from bot.engine.features import actions_of
from bot.engine.scene import Scene
from bot.errors import Refusal
from bot.importing.reading import read
from bot.model.encounter import Encounter
from bot.model.stats import Stats
from bot.rules import RULESETS
from bot.rules.orders import carry_out
from bot.rules.third.vocabulary import VOCABULARY
from bot.sheets import bestiary
from bot.sheets.wording import ability_lines

RULES = RULESETS["3.5"]


def test_a_pounce_is_a_full_attack_with_rakes(table):
    table.monster("Leopard").typed("Brak", player=True)
    table.do("charge", "Leopard", "10 1 " * 5, target="Brak", distance=30)
    assert table.hp("Brak") == [50 - 4 - 2 * 4]


@pytest.mark.parametrize(("dice", "damage"), [("10 1 10 1 1 1 1", 25), ("10 1 1 10 1", 11)])
def test_a_rend_needs_both_claws(table, dice, damage):
    table.monster("Troll").typed("Brak", player=True).attack("Troll", "Brak", dice, attack="full attack")
    assert table.hp("Brak") == [50 - damage]


def test_a_powerful_charge_is_only_for_a_charge_and_takes_the_right_attack(table):
    table.monster("Minotaur").typed("Brak", player=True, ac=13)
    table.do("charge", "Minotaur", "2 1 1 1 1", target="Brak", distance=30)
    table.attack("Minotaur", "Brak", "15 1", attack="gore")
    assert table.hp("Brak") == [50 - 10 - 5]


def test_one_who_strikes_at_a_trampler_gets_no_save(table):
    table.monster("Elephant").typed("Brak", player=True, attacks="club +0 1d6")
    table.use("Elephant", "trample", "19 2 1 1", targets="Brak")
    table.answer("Attack")
    assert table.hp("Elephant", "Brak") == [102, 33]


def test_a_trample_ends_beyond_its_victim_and_takes_the_move(table):
    table.map().monster("Gorgon", at="A1", initiative=9).typed("Brak", player=True, at="E1", initiative=1).begin()
    table.use("Gorgon", "trample", "1 1", targets="Brak")
    assert table["Gorgon"].at == "F1"
    with pytest.raises(Refusal, match="this turn"):
        table.do("move", "Gorgon", to="G4")


def test_a_breath_waits_its_rounds_in_turns_and_evasion_escapes_it(table):
    table.typed("Hound", monster="Hellhound", initiative=9).typed("Pip", player=True, initiative=1, class_="rogue 2")
    table.begin()
    table.use("Hound", "breath", "6 6 10 1 1", targets="Pip")
    table.next(), table.next()
    with pytest.raises(Refusal, match="recharging"):
        table.use("Hound", "breath", targets="Pip")
    table.next(), table.next()
    table.use("Hound", "breath", "6 6 9 1 1", targets="Pip")
    assert table.hp("Pip") == [38]


@pytest.mark.parametrize(("traits", "dice", "state"), [("human", "15 1 2 1", ["paralyzed"]), ("elf", "15 1", [])])
def test_a_ghoul_paralyzes_all_but_elves(table, traits, dice, state):
    table.monster("Ghoul").typed("Brak", player=True, traits=traits).attack("Ghoul", "Brak", dice, attack="claw")
    assert table.conditions("Brak") == state


def test_a_gaze_meets_a_foe_as_its_turn_starts(table):
    table.map().monster("Medusa", at="A1", initiative=9).typed("Brak", player=True, at="G1", initiative=5)
    table.typed("Pip", player=True, at="H1", initiative=1).begin()
    table.next("2"), table.next()
    assert (table.conditions("Brak"), table.conditions("Pip")) == (["petrified"], [])


def test_a_swarm_needs_no_roll_and_a_bite_gets_past_any_kind_of_reduction(table):
    table.monster("Locust Swarm").monster("Hyena").typed("Brak", player=True, ac=40, traits="dr 5/slashing")
    table.attack("Locust Swarm", "Brak", "4 4")
    table.attack("Hyena", "Brak", "20 1 1 1 20")
    assert table.hp("Brak") == [50 - 3 - 4]


def test_a_golem_is_immune_to_spells_but_not_to_a_breath(table):
    table.monster("Stone Golem").monster("Winter Wolf").typed("Mage", player=True, abilities="Magic missile")
    table.use("Mage", "magic missile", targets="Stone Golem")
    table.use("Winter Wolf", "breath", "1 1 1 1 1", targets="Stone Golem")
    assert table.hp("Stone Golem") == [103]


def test_a_dragon_frightens_once_after_its_attack(table):
    table.typed("Wyrm", monster="Adult Red Dragon").typed("Brak", player=True, level=5)
    table.attack("Wyrm", "Brak", "1 2 1 1 1 1")
    assert table.conditions("Brak") == ["shaken"]
    assert "Will" not in table.attack("Wyrm", "Brak", "1")


def test_a_demon_summons_from_the_same_table(table):
    table.monster("Vrock").use("Vrock", "summon", "35 1 1", choice="dretch")
    assert [creature.name for creature in table.fight] == ["Vrock", "Dretch 1", "Dretch 2"]


def test_a_lycanthrope_changes_form_and_keeps_its_wounds(table):
    table.typed("Rolf", monster="Werewolf, Human Form").damage("Rolf", 3)
    table.use("Rolf", "alternate form", choice="wolf")
    assert (table["Rolf"].max_hp - table["Rolf"].hp, table["Rolf"].weapon.name) == (3, "bite")


BLOCK = """Fen Crawler
Large Magical Beast
Hit Dice: 4d10+8 (30 hp)
Armor Class: 15 (-1 size, +6 natural), touch 9, flat-footed 15
Base Attack/Grapple: +4/+12
Attack: Bite +7 melee (1d8+6 plus poison)
Special Attacks: Improved grab, constrict 1d6+6, poison, dirge
Special Qualities: Regeneration 2, spell resistance 14
Challenge Rating: 4

Poison (Ex): Injury, Fortitude DC 14, initial damage 1d4 Dex, secondary damage 2d4 Dex.
Regeneration (Ex): Cold deals normal damage to a fen crawler.
Dirge (Su): The dead of the fen stir when it hums.
"""


def test_a_pasted_block_runs_as_a_bundled_one_does(table):
    imported = read(BLOCK, VOCABULARY)
    (crawler,), notes = imported.creatures, str(imported.notes)
    assert (crawler.challenge, crawler.type) == ("4", "magical beast")
    assert "Dirge" in notes
    table.run(lambda scene: roster.add(scene, [crawler]))
    table.typed("Brak", player=True).attack("Fen Crawler", "Brak", "15 1 10 1 1 2 3")
    assert (table.hp("Brak"), table.conditions("Brak")) == ([36], ["dexterity damage", "grappling", "poisoned"])
    table.damage("Fen Crawler", 3, "fire"), table.damage("Fen Crawler", 4, "cold")
    assert (table.hp("Fen Crawler"), table["Fen Crawler"].nonlethal) == ([26], 3)


def _play(fight, act):
    scene = Scene(fight, RULES, 1, 1)
    act(scene)
    questions.conclude(scene)
    while scene.fight.questions:
        questions.answer(scene, scene.fight.questions[-1], scene.fight.questions[-1].default)
    assert not [line for card in scene.cards for step in card.steps for line in step.lines if "cannot run" in line]
    return scene.fight


def test_every_monster_plays_its_attacks_and_actions_and_can_be_worded():
    random.seed(35)
    victim = Stats(name="Victim", max_hp=5000, size="tiny", ac=1, level=9, bonuses={"fortitude": -30, "will": -30})
    empty, played = _play(Encounter(), lambda scene: lifecycle.start(scene, RULES)), 0
    for name in bestiary.names(VOCABULARY):
        sheet = bestiary.find(name, VOCABULARY)
        assert sheet.challenge
        assert all(ability_lines(sheet))
        fight = _play(
            empty, lambda scene, sheet=sheet: (roster.add(scene, [sheet]), roster.add(scene, [victim], player=2))
        )
        fight = _play(fight, turns.roll_initiative)
        monster = next(creature for creature in fight if not creature.player)
        actions = [action.name for action, _ in actions_of(Scene(fight, RULES), monster)]
        for ability in (*(attack.name for attack in sheet.attacks), *actions):
            typed = {"actor": name, "ability": ability, "targets": "Victim", "force": True}
            after = _play(fight, lambda scene, typed=typed: carry_out(scene, "use", typed))
            _play(_play(after, turns.next_turn), turns.next_turn)
            played += 1
    assert played > 2000


def test_every_natural_attack_that_deals_plain_damage_has_a_type():
    sheets = (bestiary.find(name, VOCABULARY) for name in bestiary.names(VOCABULARY))
    natural = (attack for sheet in sheets for attack in sheet.attacks if "natural" in attack.properties)
    assert not {a.name for a in natural if a.damage and not a.damage[0].type and "touch" not in a.properties}
