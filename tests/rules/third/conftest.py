import pytest


@pytest.fixture
def game(game):
    game.play("gm> /encounter start rules:3.5")
    return game
