"""What is typed into `abilities` is shown as it was read."""

import pytest

SAVE = "One creature within 60 feet must succeed on a DC 13 Wisdom saving throw or take 1d8 necrotic damage."


def test_an_edit_shows_the_new_ability_and_not_the_old(game):
    game.play(f"gm> /encounter add name:Wren player:ana hp:9 abilities:Zap. {SAVE}\n? says DC 13 Wisdom save")
    game.play(f"gm> /encounter edit creature:Wren abilities:Zing. {SAVE}\n? says Zing\n? hides Zap")


def test_a_monsters_typed_ability_is_shown_to_the_gm_alone(game):
    game.play(f"gm> /encounter add name:Wolf abilities:Zap. {SAVE}\n? says Zap\n? hides Pack Tactics\n? never Zap")
    game.play("gm> /encounter add name:Ogre hidden:True")
    game.play(f"gm> /encounter edit creature:Ogre hidden:False abilities:Zing. {SAVE}\n? never Zing\n? never as read")


@pytest.mark.parametrize(
    ("heading", "cost"), [("Cantrip.", "hides"), ("1st level.", "says"), ("Level 1 spell.", "says")]
)
def test_a_spell_needs_no_school(game, heading, cost):
    game.play(f"gm> /encounter add name:Wren player:ana hp:9 class:wizard 1 abilities:Zap. {heading} {SAVE}")
    game.play(
        f"gm> /encounter add name:Ogre\nana> /cast spell:zap targets:Ogre\n? says Wisdom save\n? {cost} level 1 slot"
    )
