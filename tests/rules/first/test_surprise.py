import pytest


@pytest.fixture
def game(game):
    game.play("""
        gm> /encounter add name:Brak player:ana hp:30 attacks:club
        gm> /encounter add name:Pip player:ben hp:30 dex:16 attacks:club
    """)
    return game


def test_segments_come_before_initiative_and_dexterity_shortens_them(game):
    game.play("""
        gm> /encounter add name:Orc
        gm> /init roll surprised:party dice:2
        ? Brak +surprised
        gm> /attack actor:Pip target:Orc
        ? refused
        gm> /init next
        ? Pip -surprised
        ? Brak +surprised
        gm> /init next dice:6 1
        ? Brak -surprised
        ? round=1
        ? says party to act
    """)


@pytest.mark.parametrize(("foe", "state"), [("Orc", "-surprised"), ("Bugbear", "+surprised")])
def test_a_stealthy_monster_surprises_on_a_3(game, foe, state):
    game.play(f"gm> /encounter add name:{foe}\ngm> /init roll surprised:party dice:3\n? Brak {state}")


def test_an_alert_monster_is_never_surprised(game):
    game.play("gm> /encounter add name:Treant\ngm> /init roll surprised:foes dice:1\n? Treant -surprised")
