"""Who runs a fight, who may be in it, and who may undo."""

import pytest

from bot.store.history import MOST_CHANGES, UNDO_DEPTH, Change, oldest_kept, to_reverse

TABLE = "gm> /encounter add name:Ogre\ngm> /encounter add name:Brak player:ana hp:30"
ENDED = "gm> /encounter add name:Ogre\ngm> /encounter end\nana> /encounter add name:Brak player:ana hp:30"


def test_the_last_gm_undoes_back_to_an_ended_fight(game):
    game.play(f"{ENDED}\nana> /encounter add name:Imp\nben> /undo\n? says Only a GM\ngm*3> /undo\n? Ogre hp=59")
    game.play("ana> /redo\n? says Only a GM")


def test_but_not_once_the_new_one_has_rolled_initiative(game):
    game.play(f"{ENDED}\nana> /init roll\ngm> /undo\n? says Only a GM")


def test_nor_does_that_tell_them_the_new_gms_secrets(game):
    game.play(f"{ENDED}\nana> /encounter add name:Vexna hp:9 hidden:True\ngm> /undo\n? hides Vexna")


def test_an_ousted_gm_cannot_undo_the_takeover(game):
    game.play(f"""
        gm> /encounter start
        gm> /encounter end
        {TABLE}
        admin> /encounter gm member:admin
        gm> /undo
        ? says took this fight over
        admin> /encounter gm member:gm remove:True
        gm> /undo
        ? says Only a GM
        admin*2> /undo
        ? says Undone
    """)
    assert len(game.fight.setup.gms) == 1


def test_a_banned_member_neither_acts_nor_joins_until_it_is_lifted(game):
    game.play(f"""
        {TABLE}
        ana> /character save name:Mira hp:9
        gm> /encounter ban member:ana
        ana> /damage target:Ogre amount:5
        ? says banned you
        gm> /encounter end
        gm> /encounter start
        ana> /forgetme
        ana> [Delete]
        ana> /character save name:Mira hp:9
        ana> /character join name:Mira
        ? says banned you
        gm> /encounter ban member:ana remove:True
        ana> /character join name:Mira
        ? Mira hp=9
    """)


def test_joining_can_be_closed(game):
    game.play(f"{TABLE}\ngm> /encounter settings joining:False\nben> /character save name:Pip hp:9")
    game.play("ben> /character join name:Pip\n? refused\n? says closed")


def test_a_player_takes_back_only_their_own_last_action(game):
    game.play(f"""
        {TABLE}
        ana> /undo
        ? refused
        ana*2> /damage target:Brak amount:5
        ana> /undo
        ? says 25/30
        ana> /undo
        ? refused
        ana> /redo
        ? Brak hp=20
        gm> /damage target:Ogre amount:1
        ana> /undo
        ? refused
    """)


def test_undoing_the_end_of_a_turn_gives_its_button_back(game):
    game.play(f"{TABLE}\ngm> /init roll dice:1 20\nana> [End turn]\nana> /undo\nana> [End turn]\n? turn=Ogre")


def test_every_command_of_the_promised_depth_is_undone(game):
    game.play(f"""
        gm> /encounter add name:Dummy hp:9000
        gm*{UNDO_DEPTH + 60}> /damage target:Dummy amount:1
        gm*{UNDO_DEPTH}> /undo
        ? Dummy hp=8940
    """)


def test_undoing_and_redoing_for_ever_is_bounded():
    history = [Change(1, "command", 1, 9), *(Change(n, ("undo", "redo")[n % 2], 1, 9) for n in range(2, 9000))]
    kept = history[oldest_kept(history) - 1 :]
    assert len(kept) == MOST_CHANGES
    assert to_reverse(kept, "undo") == [8999]


def test_a_hidden_change_is_undone_and_redone_for_the_gm_alone(game):
    game.play(f"{TABLE}\ngm> /encounter add name:Vexna hp:40 hidden:True\ngm> /damage target:Vexna amount:9")
    for line in ("gm> /undo\n? says 40/40", "gm> /redo\n? says 31/40"):
        assert game.play(f"{line}\n? says Vexna takes 9").private
    game.play("? never Undone\n? never Redone")


@pytest.mark.parametrize("hidden", ["", "name:Goblin", "name:Goblin count:3", "name:Ogre label:Goblin 2"])
def test_players_see_the_same_names_with_and_without_hidden_creatures(game, hidden):
    game.play(f"gm> /encounter add {hidden} hidden:True" if hidden else "gm> /encounter start")
    game.play("gm> /encounter add name:Goblin\ngm> /encounter add name:Goblin count:2")
    assert [creature.name for creature in game.fight if not creature.hidden] == ["Goblin", "Goblin 2", "Goblin 3"]
    assert len(game.fight.ids_by_name) == len({creature.name for creature in game.fight}) == len(game.fight.order)
    game.play("? never Renamed\n? never Goblin 4")


def test_revealing_one_does_not_tell_how_many_are_left(game):
    game.play("gm> /encounter add name:Goblin count:4 hidden:True\ngm> /encounter edit creature:Goblin 4 hidden:False")
    game.play("? shown Goblin 1\n? never Goblin 4\ngm> /encounter edit creature:Goblins hidden:False\n? shown Goblin 4")
    assert sorted(creature.name[-1] for creature in game.fight if not creature.hidden) == [*"1234"]


def test_a_group_is_edited_at_once(game):
    game.play(f"""
        {TABLE}
        gm> /encounter add name:Orc count:2
        gm> /encounter edit creature:Orc, Brak ac:3
        ? Orc 1 ac=3
        ? Orc 2 ac=3
        ? Brak ac=3
        ? Ogre ac=11
        ? never ac changed
        gm> /encounter edit creature:foes label:Twin
        ? refused
        gm> /undo
        ? Orc 2 ac=13
    """)


LURKING = f"{TABLE}\ngm> /encounter add name:Ghoul hidden:True\nana> /damage target:Ogre amount:9"


def test_a_players_undo_reaches_beneath_what_the_gm_did_unseen(game):
    game.play(f"""
        {LURKING}
        gm> /damage target:Ghoul amount:2
        gm> /encounter add name:Imp hidden:True
        gm> /damage target:Imp amount:1
        gm> /undo
        ! crash
        ana> /undo
        ? says Undone: Ogre takes 9
        ? Ogre hp=59
        ? Ghoul hp=20
        ana> /undo
        ? says Only a GM
        gm> /undo
        ? Imp absent
        ana> /redo
        ? Ogre hp=50
        ? Imp absent
        gm> /undo
        ? Ogre hp=59
        gm> /undo
        ? Ghoul hp=22
        gm> /undo
        ? Ghoul absent
    """)


def test_unseen_changes_that_are_built_on_it_go_too_and_the_gm_is_told(game):
    game.play(f"""
        {TABLE}
        gm> /encounter add name:Ghoul hidden:True
        gm> /init roll dice:1 20 10
        ana> /init next
        gm> /encounter remove creature:Ghoul
        ana> /undo
        ? turn=Brak
        ? Ghoul hp=22
        ? never Ghoul
    """)
    assert any("also took back" in m.text and "leaves the fight" in m.text for m in game.room.table.discord.history)
    game.play("gm> /redo\n? turn=Ogre\n? Ghoul absent\ngm*2> /undo\n? round=0\ngm> /undo\n? Ghoul absent")


def test_a_hidden_creature_gives_up_the_square_that_an_undo_returns_to(game):
    game.play(f"""
        {LURKING}
        gm> /map new width:9 height:9
        gm> /map place creature:Brak at:A1
        ana> /move to:C3
        gm> /map place creature:Ghoul at:A1
        ana> /undo
        ? Brak at=A1
    """)
    assert game["Ghoul"].at in ("A2", "B1", "B2")


@pytest.mark.parametrize(
    "private",
    ["/encounter edit creature:Ogre hidden:True", "/encounter save name:den\ngm> /encounter load name:den"],
)
def test_a_change_that_the_table_can_see_stops_a_players_undo(game, private):
    game.play(f"{LURKING}\ngm> {private}\nana> /undo\n? refused")
