KEPT = "gm> /encounter add name:Vexna hp:173 hidden:True\ngm> /encounter add name:Goblin hp:1\ngm> /bestiary keep"


def test_a_kept_monster_is_its_keepers_alone(game):
    game.play(KEPT)
    other = game.room.new_game()
    other.play("""
        ana> /bestiary list
        ? hides Vexna
        ana> /encounter add name:Vexna
        ? says no 5e monster
        ana> /bestiary remove name:Vexna
        ? says There are none
        ana> /encounter add name:Goblin
    """)
    assert other["Goblin"].hp == 7
    assert other.suggest("ana", "/encounter add name:vexn") == []
    game.room.new_game().play("gm> /encounter add name:Goblin\n? Goblin hp=1")


def test_a_shared_monster_stands_in_for_a_bundled_one_only_when_picked(game):
    game.play(f"{KEPT}\ngm> /bestiary share name:Goblin\ngm> /bestiary share name:Vexna")
    other = game.room.new_game()
    other.play(
        "ana> /encounter add name:Goblin\nana> /encounter add name:Goblin (shared)\nana> /encounter add name:Vexna"
    )
    assert [creature.hp for creature in other.fight] == [7, 1, 173]
    assert other.suggest("ana", "/encounter add name:vexn") == ["Vexna (shared)"]
    other.play("""
        ana> /bestiary keep creatures:Vexna
        ana> /bestiary share name:Vexna
        ? says already shares
        ana> /bestiary share name:Goblin stop:True
        ? says There are none
        admin> /bestiary share name:Goblin stop:True
        ana> /bestiary list
        ? hides Goblin
        gm> /bestiary list
        ? says Goblin
    """)


def test_replacing_is_never_silent(game):
    game.play(f"""
        {KEPT}
        gm> /encounter edit creature:Goblin hp:2
        gm> /bestiary keep
        ? says replace:True
        gm> /encounter add name:Goblin label:Old
        ? Old hp=1
        gm> /bestiary keep creatures:Goblin replace:True
        ? says That replaced
        gm> /encounter add name:Goblin label:New
        ? New hp=2
    """)


def test_a_series_is_kept_once_at_its_highest_maximum_and_a_lone_number_stays(game):
    game.play("""
        gm> /encounter add name:Unit 7 hp:20
        gm> /encounter add name:Imp count:3 hp:9
        gm> /encounter edit creature:Imp 2 hp:14
        gm> /encounter edit creature:Imp 3 ac:3
        gm> /bestiary keep
        gm> /encounter end
        gm> /encounter add name:Unit 7
        gm> /encounter add name:Imp
        ? Imp max_hp=14
        ? Unit 7 hp=20
    """)
    assert game.suggest("gm", "/bestiary remove name:") == ["Imp", "Imp 3", "Unit 7"]
