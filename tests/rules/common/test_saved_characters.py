"""A saved character has one true state, which its creature follows and writes back."""

import pytest
from msgspec.structs import replace

from bot.engine import characters, lifecycle, roster
from bot.model.abilities import Feature
from bot.model.character import Character, State
from bot.model.creature import Condition, Link, OwnForm
from bot.model.stats import Stats
from bot.model.terms import Modifier
from bot.rules import RULESETS
from tests.rules.bench import GM, PLAYER, Bench
from tests.rules.probes import edit, notes, refusal, scene_of, settle

HERE, ELSEWHERE, SHEET = 100, 200, 7
AID = Condition("aid", effect=Feature("aid", modifiers=(Modifier(("max hp",), 5), Modifier(("ac",), 1))))
WREN = Stats(name="Wren", max_hp=20, ac=14)


def saved(hp=20, conditions=(), **changes):
    character = Character(
        id=SHEET,
        version=1,
        owner=PLAYER,
        rules="5e",
        stats=WREN,
        state=State(hp, conditions=conditions),
        channel=HERE,
        playing=True,
        state_since=3,
        stats_since=3,
    )
    return replace(character, **changes)


def joined(character=None, bench=None, *, rested=False):
    bench = bench or Bench()
    bench.run(lambda scene: characters.join(scene, character or saved(), rested=rested))
    return bench


def as_a_wolf(bench):
    own = OwnForm(Stats(**roster.sheet_fields(bench["Wren"])), bench["Wren"].hp)
    return edit(bench, "Wren", own_form=own, ac=13, hp=11, max_hp=11)


def written(bench, change, character):
    scene = scene_of(bench)
    change(scene)
    return characters.recorded(bench.fight, scene, {SHEET: character}, HERE)[SHEET]


def test_a_character_joins_with_its_wounds():
    wren = joined(saved(7))["Wren"]
    assert (wren.hp, wren.max_hp, wren.ac, wren.player, wren.sheet, wren.side) == (7, 20, 14, PLAYER, SHEET, "party")


def test_it_takes_the_place_of_its_players_creature_of_that_name():
    bench = joined(saved(7), Bench().add("Wren", player=True))
    assert [(c.name, c.hp, c.ac, c.sheet) for c in bench.fight] == [("Wren", 7, 14, SHEET)]
    assert "now follows its saved sheet" in bench.public


@pytest.mark.parametrize(("name", "player"), [("Wren", False), ("Pip", True)])
def test_it_takes_nobody_elses_place(name, player):
    bench = joined(bench=Bench().add(name, player=player))
    assert [(c.max_hp, c.sheet) for c in bench.fight] == [(50, 0), (20, SHEET)]


@pytest.mark.parametrize(
    ("hp", "conditions", "most", "after"),
    [
        (3, (Condition("poisoned"),), 20, (20, 20, [])),
        (3, (AID,), 25, (20, 20, [])),
        (3, (AID,), 5, (1, 1, [])),
        (0, (Condition("dead"),), 20, (0, 20, ["dead"])),
        (3, (Condition("petrified"), Condition("poisoned")), 20, (3, 20, ["petrified", "poisoned"])),
    ],
)
def test_joining_rested_ends_all_but_death_and_stone(hp, conditions, most, after):
    bench = joined(saved(hp, conditions, stats=replace(WREN, max_hp=most)), rested=True)
    assert (bench["Wren"].hp, bench["Wren"].max_hp, bench.conditions("Wren")) == after


@pytest.mark.parametrize(("hp", "is_down"), [(0, True), (1, False)])
def test_one_saved_with_no_hit_points_joins_on_the_ground(hp, is_down):
    assert joined(saved(hp))["Wren"].down == is_down


def test_death_saves_follow_the_dying_into_a_fight():
    state = State(0, death_saves=(1, 2), conditions=(Condition("unconscious"),))
    assert joined(saved(state=state))["Wren"].death_saves == (1, 2)


def test_a_sheet_that_says_it_has_fallen_ends_its_hold():
    bench = joined().add("Orc")
    bench.give("Orc", "grappled", source="Wren")
    bench.run(lambda scene: characters.embody(scene, bench["Wren"], saved(0, (Condition("dead"),))))
    assert bench.conditions("Orc") == []


def test_a_sheet_that_holds_another_spell_ends_the_first_on_everyone():
    bench = joined().add("Orc")
    edit(bench, "Wren", conditions=(Condition("concentrating", "Hold", id=1),))
    edit(bench, "Orc", conditions=(Condition("paralyzed", parent=Link(1, 1)),))
    bench.run(lambda scene: characters.embody(scene, bench["Wren"], saved(9)))
    assert bench.conditions("Orc") == ["paralyzed"]
    blur = (Condition("concentrating", "Blur", id=1), Condition("blur", parent=Link(-1, 1)))
    bench.run(lambda scene: characters.embody(scene, bench["Wren"], saved(9, blur)))
    assert (bench.conditions("Orc"), bench.conditions("Wren")) == ([], ["blur", "concentrating"])


def test_a_wound_and_a_new_maximum_are_written_to_the_sheet():
    bench = joined()
    after = written(bench, lambda scene: scene.update(bench["Wren"], hp=4, max_hp=25, ac=1), saved())
    assert after == saved(4, stats=replace(WREN, max_hp=25))


def test_a_sheet_is_ours_from_the_change_that_brings_it_here():
    bench, resting = Bench().add("Orc"), saved(playing=False, channel=ELSEWHERE)
    after = written(bench, lambda scene: characters.join(scene, resting, rested=False), resting)
    assert after == saved(state_since=bench.revision, stats_since=bench.revision)


@pytest.mark.parametrize("character", [saved(channel=ELSEWHERE), saved(playing=False)])
def test_a_copy_never_writes_to_a_sheet_that_has_moved_on(character):
    bench = joined()
    assert written(bench, lambda scene: scene.update(bench["Wren"], hp=4), character) == character


def test_ending_the_fight_frees_its_characters_and_other_changes_do_not():
    bench = joined().add("Orc")
    assert written(bench, lifecycle.end, saved()) == saved(playing=False)
    assert written(bench, lambda scene: scene.update(bench["Orc"], hp=4), saved(9)) == saved(9)


def edited(bench, **changes):
    new = saved(stats=replace(WREN, **changes))
    return bench.run(lambda scene: characters.follow_edit(scene, saved(), new))


def test_an_edit_of_the_sheet_keeps_what_the_gm_changed():
    bench = edit(joined(), "Wren", speed=5)
    assert "20/20 HP, AC 17\n" in edited(bench, ac=17) + "\n"
    assert (bench["Wren"].ac, bench["Wren"].speed, notes(bench)) == (17, 5, [])


def test_an_edit_notes_a_new_maximum_or_a_name_that_is_taken():
    bench = joined().add("Pip")
    edited(bench, max_hp=30)
    assert notes(bench) == ["The maximum hit points of Wren go from 20 to 30."]
    edited(bench, name="Pip")
    assert notes(bench) == ["The name Pip is taken in this fight."]
    edited(bench, name="Robin")
    assert (bench["Robin"].sheet, notes(bench)) == (SHEET, [])


def test_a_numbered_creature_is_not_told_that_its_name_is_taken_at_each_edit():
    bench = joined(bench=Bench().add("Wren"))
    edited(bench, ac=17)
    assert notes(bench) == []


def test_an_edit_reaches_the_own_form_of_one_in_another_shape():
    bench = as_a_wolf(joined())
    assert "AC 17, in its own form" in edited(bench, ac=17)
    assert (bench["Wren"].ac, bench["Wren"].own_form.stats.ac) == (13, 17)


def test_the_banned_cannot_edit_their_way_into_a_fight():
    with refusal("cannot be edited"):
        edited(settle(joined(), banned=(PLAYER,)), ac=17)


def loaded(bench, sheets, into=None):
    into = into or Bench()
    text = into.run(lambda scene: lifecycle.restore(scene, bench.fight, bench.rules, sheets, HERE))
    return into, text


def test_a_loaded_fight_takes_each_character_as_it_now_is():
    bench, text = loaded(joined().add("Orc"), {SHEET: saved(4, playing=False, channel=ELSEWHERE)})
    assert (bench.hp("Wren", "Orc"), notes(bench)) == ([4, 50], [])
    assert "A 5e fight of 2 creatures, before initiative." in text


def test_a_character_whose_sheet_is_gone_is_loaded_untied():
    assert loaded(joined(), {})[0]["Wren"].sheet == 0


def test_a_character_in_another_fight_is_left_out_and_its_turn_passes():
    bench = edit(joined(), "Wren", initiative=20).add("Orc", initiative=9).add("Imp", initiative=1)
    bench.begin()
    bench, text = loaded(bench, {SHEET: saved(channel=ELSEWHERE)})
    assert ([c.name for c in bench.fight], bench.up) == (["Orc", "Imp"], "Orc")
    assert "Wren is left out" in text
    assert "A 5e fight of 2 creatures" in text


def test_loading_over_a_fight_says_how_to_get_it_back():
    bench, _ = loaded(Bench().add("Orc"), {}, Bench().add("Imp"))
    assert notes(bench) == ["It replaces the fight that was here. /undo brings that back."]


def undone(bench, character, revision, *, before=None, joined_as=None):
    """The bench holds the fight as the undo leaves it. Returns the sheet."""
    sheets = {}

    def rewind(scene):
        scene.touched.add(1)
        sheets.update(
            characters.rewind(before or bench.fight, scene, {SHEET: character}, HERE, revision, joined_as or {})
        )

    bench.run(rewind)
    return sheets[SHEET]


@pytest.mark.parametrize(
    ("changes", "revision", "hp", "most"),
    [
        ({}, 3, 20, 20),
        ({}, 2, 4, 30),
        ({"state_since": 5}, 3, 4, 20),
        ({"stats_since": 5}, 3, 20, 30),
        ({"channel": ELSEWHERE, "playing": False}, 9, 4, 30),
    ],
)
def test_undo_leaves_what_has_changed_elsewhere_since(changes, revision, hp, most):
    bench = joined()
    undone(bench, saved(4, stats=replace(WREN, max_hp=30, ac=18), **changes), revision)
    assert (bench["Wren"].hp, bench["Wren"].max_hp, bench["Wren"].ac) == (hp, most, 14)
    assert notes(bench) == ["Wren has changed elsewhere since, and stays as its sheet has it."] * (hp == 4)


def test_undo_says_nothing_of_a_sheet_that_still_agrees():
    bench = joined()
    undone(bench, saved(), 2)
    assert notes(bench) == []


@pytest.mark.parametrize("how", ["removed", "another fight", "another shape"])
def test_one_that_an_undo_brings_back_has_all_of_its_new_sheet(how):
    bench = joined()
    before = {
        "removed": lambda: replace(bench.fight, creatures={}),
        "another fight": lambda: replace(bench.fight, setup=replace(bench.fight.setup, id=1)),
        "another shape": lambda: replace(as_a_wolf(joined()).fight, setup=bench.fight.setup),
    }[how]()
    undone(bench, saved(stats=replace(WREN, ac=18)), 2, before=before)
    assert bench["Wren"].ac == 18


def test_undo_unties_one_that_is_now_in_another_fight():
    bench = joined()
    undone(bench, saved(4, channel=ELSEWHERE), 9)
    assert (bench["Wren"].sheet, bench["Wren"].hp) == (0, 20)
    assert "is a copy" in notes(bench)[0]


@pytest.mark.parametrize(("had", "revision", "hp"), [(6, 3, 6), (25, 3, 20), (6, 2, 15), (None, 3, 15)])
def test_undoing_a_join_gives_back_the_state_that_it_joined_with(had, revision, hp):
    assert undone(Bench(), saved(15), revision, joined_as=had and {SHEET: State(had)}).state.hp == hp


def test_between_fights_a_party_rolls_its_own_dice_and_is_asked_nothing():
    pip = saved(5, id=8, stats=replace(WREN, name="Pip"))
    fight = characters.together([saved(), pip], RULESETS["5e"], GM).fight
    assert [(c.name, c.hp, c.side) for c in fight] == [("Wren", 20, "party"), ("Pip", 5, "party")]
    assert (fight.setup.running, fight.setup.player_dice, fight.setup.prompts) == (True, True, "none")


def test_between_fights_only_the_sheets_that_change_leave_their_last_fight():
    party = {SHEET: saved(playing=False), 8: saved(5, id=8, stats=replace(WREN, name="Pip"), playing=False)}
    scene = characters.together([*party.values()], RULESETS["5e"], GM)
    scene.update(scene[2], hp=9, max_hp=25)
    after = characters.after_together(party, scene)
    assert after[SHEET] == party[SHEET]
    assert (after[8].state.hp, after[8].stats.max_hp, after[8].channel) == (9, 25, 0)


@pytest.mark.parametrize(
    "change",
    [
        lambda scene: roster.add(scene, [Stats(name="Wolf", max_hp=11)]),
        lambda scene: scene.update(scene[1], size="large"),
        lambda scene: scene.update(scene[1], conditions=(Condition("bless", parent=Link(2, 1)),)),
    ],
)
def test_what_a_sheet_cannot_keep_is_refused_between_fights(change):
    scene = characters.together([saved(), saved(id=8, stats=replace(WREN, name="Pip"))], RULESETS["5e"], GM)
    change(scene)
    with refusal("could not be carried"):
        characters.after_alone(saved(), scene, is_edit=False)
    with refusal("could not be carried"):
        characters.after_together({SHEET: saved()}, scene)


def test_an_edit_between_fights_may_change_anything():
    scene = characters.alone(saved(), RULESETS["5e"])
    scene.update(scene[1], size="large")
    assert characters.after_alone(saved(), scene, is_edit=True).stats.size == "large"
