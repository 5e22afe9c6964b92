"""What the panel offers, says and leaves out."""

from tests.cogs.test_panel import BRAK, labels, text

OGRE = "gm> /encounter add name:Ogre initiative:1\ngm> /init roll"


def caster(build):
    return f"gm> /encounter add name:Wren player:ana class:{build} hp:90 initiative:20"


def test_a_feature_that_would_refuse_is_left_out(game):
    game.play(f"{caster('sorcerer 3 spells:magic missile')}\n{OGRE}")
    assert not {"Create Spell Slot", "Convert Spell Slot"} & {*labels(game.play("ana> [Act]"))}
    assert "Create Spell Slot" in labels(game.play("ana> /cast spell:magic missile targets:Ogre\nana> [Act]"))


def test_a_spell_shows_its_dice_for_the_casters_level_and_slot(game):
    panel = text(game.play(f"{caster('wizard 5 spells:fire bolt, burning hands')}\n{OGRE}\nana> [Act]"))
    assert "2d10 fire" in panel
    assert "3d6 fire" in panel
    assert "3d6+1d6 fire" in text(game.play("ana> [Slot]"))


def test_only_a_likely_steed_is_offered_as_a_mount(game):
    game.play(f"{BRAK}\ngm> /encounter add name:Mira player:bo hp:9 initiative:2\n{OGRE}")
    assert "Mount" not in labels(game.play("ana> [Act]"))
    assert "Mount" in labels(game.play("gm> /encounter add name:Warhorse side:party initiative:0\nana> [Act]"))


def test_a_lone_fighter_in_third_edition_has_its_weapon_first_and_nobody_to_aid_or_finish(game):
    offered = labels(game.play(f"gm> /encounter start rules:3.5\n{BRAK}\n{OGRE}\nana> [Act]"))
    assert offered[0] == "Longsword"
    assert not {"Aid another", "Coup de grace"} & {*offered}
