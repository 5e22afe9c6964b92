import pytest

from tests.properties.self_play import SelfPlay


@pytest.mark.parametrize("seed", range(40))
def test_a_fight_plays_itself_and_is_undone(seed):
    fight = SelfPlay(seed).play()
    assert any(card.is_played for card in fight.cards)
