import pytest


@pytest.fixture
def game(game):
    game.play("gm> /encounter start rules:1e")
    return game
