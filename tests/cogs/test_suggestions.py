import pytest


@pytest.fixture(autouse=True)
def fight(game):
    game.play("""
        gm> /encounter add name:Brak player:ana hp:30 attacks:longsword +6 1d8; dagger +6 1d4
        gm> /encounter add name:Goblin count:2
        gm> /encounter add name:Hobgoblin
        gm> /encounter add name:Owlbear hidden:True
        gm> /condition add target:Brak condition:prone
    """)


@pytest.mark.parametrize(
    ("who", "line", "expected"),
    [
        ("ana", "/charge target:gob", ["Goblin 1", "Goblin 2", "Hobgoblin"]),
        ("ana", "/charge target:owl", []),
        ("gm", "/charge target:owl", ["Owlbear"]),
        ("ana", "/charge actor:", ["Brak"]),
        ("ana", "/attack attack:", ["longsword", "dagger"]),
        ("ana", "/attack actor:Goblin 1 attack:", []),
        ("gm", "/attack actor:Owlbear attack:", ["Beak", "Claws", "Multiattack"]),
        ("ana", "/area targets:Brak,hob", ["Brak, Hobgoblin"]),
        ("ana", "/area targets:fo", ["foes"]),
        ("ana", "/condition remove target:Brak condition:", ["prone"]),
        ("ana", "/condition add condition:pois", ["poisoned"]),
        ("ana", "/check skill:ath", ["athletics"]),
        ("ana", "/save ability:de", ["dex"]),
        ("ana", "/damage type:fi", ["fire"]),
        ("gm", "/encounter add traits:leader, resist fi", ["leader, resist fire"]),
        ("gm", "/encounter add name:ogre", ["Ogre", "Ogre Zombie"]),
    ],
)
def test_suggestions(game, who, line, expected):
    assert game.suggest(who, line) == expected


def test_a_long_list_is_cut_to_what_discord_takes(game):
    assert len(game.suggest("gm", "/encounter add name:")) == 25
    assert game.suggest("gm", f"/area targets:{'Brak, ' * 20}") == []
