"""A saved character has one true state, whatever fights, edits and undos it goes through."""

import pytest

from bot.model.character import in_state, state_of
from bot.model.creature import Condition, Creature, Ending, Link
from bot.rules import VOCABULARIES

JOIN = "ana> /character join name:Mira"
NEXT_FIGHT = f"gm> /encounter end\n! crash\ngm> /encounter start\n{JOIN}"


def sheet(text):
    return f"ana> /character list\n? says {text}"


def blow(amount):
    return f"gm> /damage target:Mira amount:{amount}"


def play(game, *lines):
    return game.play("\n".join(lines))


@pytest.fixture(autouse=True)
def saved(game):
    game.play("gm> /encounter start\nana> /character save name:Mira hp:30 ac:18")


def test_hp_never_lowers_a_maximum_and_a_new_maximum_is_told(game):
    play(game, "ana> /character edit name:Mira hp:12", sheet("12/30"), JOIN, "gm> /heal target:Mira amount:99")
    play(game, "gm> /encounter edit creature:Mira hp:12", "? Mira hp=12 max_hp=30")
    play(game, "gm> /encounter edit creature:Mira hp:99", "? says from 30 to 99", sheet("99/99"))
    play(game, "gm> /undo", sheet("12/30"))


def test_a_rested_join_is_undone_and_redone(game):
    play(game, "ana> /character edit name:Mira hp:4", f"{JOIN} full:True", sheet("30/30"))
    play(game, "gm> /undo", sheet("4/30"), "gm> /redo", "? Mira hp=30", sheet("30/30"))


def test_undo_leaves_what_has_changed_elsewhere(game):
    play(game, JOIN, blow(10), "gm> /encounter end", "ana> /character edit name:Mira hp:5 ac:20")
    play(game, "gm> /undo", "? Mira hp=5 ac=20", "gm> /undo", "? says changed elsewhere", "? Mira hp=5", sheet("5/30"))
    play(game, blow(2), sheet("3/30"), "gm> /undo", sheet("5/30"))


def test_undo_reaches_back_through_an_end_if_nothing_changed(game):
    play(game, JOIN, blow(10), "gm> /encounter edit creature:Mira ac:23", "gm> /encounter end", "gm> /undo")
    play(game, "? Mira ac=23", "gm*2> /undo", "? Mira hp=30", sheet("30/30 HP, AC 18, in a fight"))


@pytest.mark.parametrize(
    ("lines", "then"),
    [
        (blow(60), "+dead"),
        (f"{blow(30)}\ngm> /condition add target:Mira condition:stable", "+stable +unconscious"),
        (f"{blow(30)}\n{blow(1)}", "death_saves=[0, 1]"),
        ("gm> /heal target:Mira amount:7 temporary:True", "temporary_hp=7"),
        ("gm> /condition add target:Mira condition:exhaustion", "+exhaustion"),
        ("gm> /condition add target:Mira condition:prone", "-prone"),
    ],
)
def test_what_follows_it_into_the_next_fight(game, lines, then):
    play(game, JOIN, lines, NEXT_FIGHT, f"? Mira {then}")


def test_rest_does_not_raise_the_dead_but_an_edit_does(game):
    play(game, JOIN, blow(60), f"{NEXT_FIGHT} full:True", "? Mira +dead")
    play(game, "ana> /character edit name:Mira hp:1", "? Mira hp=1 -dead")


def test_spent_uses_and_long_effects_carry_over_to_another_id():
    ward = Condition("mage armor", source=3, ends=Ending("start", 8, 4800))
    passing = (Condition("bless", parent=Link(4, 1)), Condition("shield", ends=Ending("start", 3, 1)))
    mira = Creature(name="Mira", max_hp=9, id=3, hp=9, conditions=(ward, *passing), spent={"slot 1": 2})
    later = in_state(
        Creature(name="Mira", max_hp=9, id=5, hp=9), state_of(mira, VOCABULARIES["5e"]), VOCABULARIES["5e"]
    )
    assert later.spent == {"slot 1": 2}
    assert later.conditions == (Condition("mage armor", source=5, ends=Ending("start", 5, 4800)),)


def test_levelling_up_in_a_fight_holds_through_wounds_and_undo(game):
    play(game, JOIN, blow(10), "ana> /character edit name:Mira max_hp:45 ac:19", "? shown changed sheet")
    play(game, "? Mira hp=20 max_hp=45 ac=19", blow(1), sheet("19/45"), "gm*2> /undo", "? Mira hp=30 max_hp=45 ac=19")
    play(game, "! crash", sheet("30/45 HP, AC 19"))


def test_an_edit_from_another_channel_reaches_the_fight(game):
    play(game, JOIN, "ana@2> /character edit name:Mira hp:3 label:Mirabel", "? Mirabel hp=3", "? shown changed sheet")


def test_it_is_in_one_fight_at_a_time(game):
    other = game.room.new_game()
    play(game, JOIN, blow(25))
    play(other, "gm> /encounter start", JOIN, "? says in another fight", "? Mira absent", "ana> [Leave]", "? Mira hp=5")
    play(game, "? Mira absent", "? shown leaves the fight", "gm> /undo", "? says a copy", blow(4), sheet("5/30"))


def test_a_loaded_fight_ties_it_as_it_now_is(game):
    play(game, JOIN, "gm> /encounter save name:Night", blow(4), "gm> /encounter load name:Night", "? Mira hp=26")
    play(game, blow(6), sheet("20/30"), JOIN, "? says already in this fight")


def test_a_loaded_fight_leaves_it_out_while_it_is_in_another(game):
    play(game, JOIN, "gm> /encounter add name:Ogre", "gm> /init roll", "gm> /encounter save name:Night")
    play(game.room.new_game(), "gm> /encounter load name:Night", "? says left out", "? Mira absent", "? turn=Ogre")


def test_a_file_cannot_tie_a_creature_to_a_sheet_but_its_player_can(game, tmp_path):
    play(game, JOIN)
    creature = f'{{"name": "Mira", "hp": 30, "player": {game["Mira"].player}, "sheet": {game["Mira"].sheet}}}'
    (tmp_path / "f.json").write_text(f'{{"format": 2, "rules": "5e", "creatures": [{creature}]}}')
    play(game, "gm> /encounter import file:f.json", blow(9), sheet("30/30"), JOIN, "? creatures=1", "? Mira hp=30")
    play(game, blow(2), sheet("28/30"))


def test_a_name_borrows_no_monster(game):
    play(game, "ana> /character save name:Raven hp:9", "ana> /character join name:Raven", "? Raven size=medium ac=10")


def test_between_fights_it_checks_saves_and_heals(game):
    play(game, JOIN, blow(30), "gm> /encounter end", "ana> /heal target:Mira amount:1d8 dice:5", "? accepted")
    play(game, sheet("5/30"), "? hides unconscious", "ana> /check skill:athletics dc:10 dice:12", "? success")
    play(game, "ana> /save ability:dex dc:10 dice:3", "? failure", "ben> /check skill:athletics", "? says no fight")
    play(game, "ana> /character save name:Pip hp:5", "ana> /check skill:str", "? says Say who acts")
    play(game, "ana> /check skill:str actor:pip", "? says Pip makes a check")


def test_it_cannot_be_healed_from_outside_its_fight(game):
    play(game, JOIN, blow(9), "ana@2> /heal target:Mira amount:9", "? says in a running fight", "? Mira hp=21")


def test_class_spells_and_abilities_are_given_and_edited(game):
    play(game, "ana> /character save name:Ilo hp:20 class:wizard 4 spells:Fire Bolt", "ana> /character join name:Ilo")
    play(game, "ana> /character edit name:Ilo class:wizard 5 spells:fire bolt, fireball abilities:Lucky. It is lucky.")
    play(game, "gm> /encounter add name:Guard class:fighter 2", "gm> /encounter edit creature:Guard class:fighter 3")
    play(game, "? says class changed", "? Guard level=3", "? Ilo level=5")
    assert game["Ilo"].spells == ("fire bolt", "fireball")
    assert "Lucky" in [feature.name for feature in game["Ilo"].features]


def test_a_gm_is_told_when_a_players_creature_takes_a_monsters_stats(game):
    play(game, "gm> /encounter add name:Shadow player:ben hp:38", "? says those of the monster")


def test_undo_never_leaves_it_over_a_lowered_maximum(game):
    play(game, JOIN, blow(20), "ana> /character edit name:Mira max_hp:15", "gm> /undo", sheet("15/15"))


WOLF = f"ana> /character edit name:Mira class:druid 4\n{JOIN}\nana> /use ability:wild shape (wolf)"


def test_an_edit_changes_its_own_form_and_leaves_it_in_its_shape(game):
    play(game, WOLF, blow(3), "ana> /character edit name:Mira class:druid 5 max_hp:38 hp:20 ac:15")
    play(game, "? says in its own form", "? Mira hp=8 max_hp=11 ac=13")
    play(game, sheet("20/38 HP, AC 15"), blow(10), "? Mira hp=18 max_hp=38 ac=15")
    play(game, "gm> /undo", "? Mira hp=8 max_hp=11", sheet("20/38 HP, AC 15"))


def test_a_2024_shape_shares_the_edited_hit_points(game):
    play(game, "gm> /encounter start rules:5e-2024", "ben> /character save name:Fern class:druid 4 hp:30")
    play(game, "ben> /character join name:Fern", "ben> /use ability:wild shape (wolf)")
    play(game, "ben> /character edit name:Fern max_hp:38 hp:20", "? Fern hp=20 max_hp=38 ac=12")


def test_undoing_a_shape_keeps_an_edit_that_was_made_in_it(game):
    play(game, WOLF, "ana> /character edit name:Mira ac:15", "gm> /undo", "? Mira hp=30 ac=15")
    play(game, "gm> /redo", "? Mira hp=11 ac=13", blow(11), "? Mira hp=30 ac=15")


def test_a_loaded_fight_keeps_a_shape_unless_the_sheet_has_moved_on(game):
    play(game, WOLF, "gm> /encounter save name:den", "gm> /encounter load name:den", "? Mira hp=11", blow(12))
    play(game, "gm> /encounter load name:den", "? Mira hp=29 max_hp=30")


def test_one_that_has_died_since_a_fight_was_saved_holds_no_spell_in_it(game):
    play(game, "ana> /character edit name:Mira class:cleric 1", JOIN, "gm> /encounter add name:Pip player:ben hp:9")
    play(game, "ana> /cast spell:bless targets:Mira, Pip", "gm> /encounter save name:den", blow(60))
    play(game, "gm> /encounter load name:den", "? Mira +dead -concentrating", "? Pip -bless")


def test_the_turn_passes_from_those_that_a_loaded_fight_leaves_out(game):
    play(game, "ben> /character save name:Pip hp:9", JOIN, "ben> /character join name:Pip")
    play(game, "gm> /encounter add name:Brak player:cid hp:9", "gm> /init roll dice:20 15 1")
    play(game, "gm> /encounter save name:den", "gm@2> /encounter load name:den", "? says is restored")
    play(game, "? says Mira** is left out", "? says Pip** is left out", "? says Round 1: Brak to act")


def test_a_banned_player_cannot_change_the_fight_through_the_sheet(game):
    play(game, JOIN, blow(9), "gm> /encounter ban member:ana", "ana> /character edit name:Mira hp:30", "? refused")
    play(game, sheet("21/30"))


def test_the_table_is_told_the_name_that_it_keeps(game):
    play(game, JOIN, "gm> /encounter add name:Ogre", "ana> /character edit name:Mira label:Ogre")
    play(game, "? shown Mira has a changed sheet", "? shown is taken in this fight")


def test_its_sheet_shows_what_is_left(game):
    play(game, "gm> /encounter end", "ana> /character edit name:Mira class:wizard 1", "ana> /cast spell:mage armor")
    play(game, "ana> /character edit name:Mira", "? says level 1 slots: 1 of 2", "? says mage armor")


def test_harm_of_every_3_5_kind_follows_it_and_heals_by_the_night(game):
    start, join = "gm> /encounter start rules:3.5", "ben> /character join name:Pip"
    play(game, start, "ben> /character save name:Pip hp:30 level:3 dex:2", join)
    for amount, kind in ((2, "dex"), (1, "wis"), (3, "str drain"), (1, "negative levels"), (27, "nonlethal")):
        game.play(f"gm> /damage target:Pip amount:{amount} type:{kind}")
    play(game, "gm> /encounter end", start, join, "? Pip hp=25 nonlethal=27 +helpless +unconscious")
    play(game, "gm> /encounter end", "ben> /rest kind:long", start, join, "? Pip -helpless -unconscious")
    assert {*map(str, game["Pip"].conditions)} == {"dexterity damage (1)", "strength drain (3)", "negative levels (1)"}


def test_a_level_drained_in_1e_stays_lost(game):
    start, join = "gm> /encounter start rules:1e", "ben> /character join name:Pip"
    play(game, start, "ben> /character save name:Pip hp:30 class:fighter 5", join, "gm> /encounter add name:Wight")
    play(game, "gm> /attack actor:Wight target:Pip dice:19 1", "gm> /encounter end", start, join, "? Pip +drained")
