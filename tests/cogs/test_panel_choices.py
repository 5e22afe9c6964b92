"""What the panel offers, says and leaves out."""

from tests.cogs.test_panel import BRAK, labels, text

OGRE = "gm> /encounter add name:Ogre initiative:1\ngm> /init roll"


def caster(build):
    return f"gm> /encounter add name:Wren player:ana class:{build} hp:90 initiative:20"


def test_a_summoning_asks_what_comes(game):
    game.play(f"{caster('druid 5 spells:conjure animals')}\n{OGRE}\nana> [Act]\nana> [Conjure Animals]\n? refused")
    game.play("ana> [Dire Wolf]\n? accepted\n? says Dire Wolf 2")


def test_a_granted_spell_is_picked_and_then_its_target(game):
    game.play(f"{caster('wizard 18 spells:light')}\n{OGRE}\nana> [Act]\nana> [Spell Mastery]\nana> [Magic Missile]")
    game.play("ana> [Ogre]\n? accepted\n? says force damage")


def test_a_form_is_offered_only_for_those_who_can_take_it(game):
    game.play(f"{caster('wizard 7 spells:polymorph')}\n{OGRE}\ngm> [Act]\ngm> [Polymorph]")
    game.play("gm> [Giant Ape]\n? accepted\n? says Wren casts Polymorph\n? hides Ogre")


def test_the_forms_on_offer_do_not_give_away_a_secret_challenge(game):
    game.play(f"{caster('wizard 7 spells:polymorph')}\n{OGRE}\nana> [Act]")
    assert "Tyrannosaurus Rex" in labels(game.play("ana> [Polymorph]"))


def test_a_feature_that_would_refuse_is_left_out(game):
    game.play(f"{caster('sorcerer 3 spells:magic missile')}\n{OGRE}")
    assert not {"Create Spell Slot", "Convert Spell Slot"} & {*labels(game.play("ana> [Act]"))}
    assert "Create Spell Slot" in labels(game.play("ana> /cast spell:magic missile targets:Ogre\nana> [Act]"))


def test_a_spell_shows_its_dice_for_the_casters_level_and_slot(game):
    panel = text(game.play(f"{caster('wizard 5 spells:fire bolt, burning hands')}\n{OGRE}\nana> [Act]"))
    assert "2d10 fire" in panel
    assert "3d6 fire" in panel
    assert "3d6+1d6 fire" in text(game.play("ana> [Slot]"))


def test_a_spell_that_only_changes_rolls_says_how(game):
    panel = text(game.play(f"{caster('cleric 5 spells:bless, bane, warding bond')}\n{OGRE}\nana> [Act]"))
    assert "+1d4 to attack rolls and saves" in panel
    assert "-1d4 to attack rolls and saves" in panel
    assert "+1 to AC" not in panel  # Warding Bond does more than that


def test_only_a_likely_steed_is_offered_as_a_mount(game):
    game.play(f"{BRAK}\ngm> /encounter add name:Mira player:bo hp:9 initiative:2\n{OGRE}")
    assert "Mount" not in labels(game.play("ana> [Act]"))
    assert "Mount" in labels(game.play("gm> /encounter add name:Warhorse side:party initiative:0\nana> [Act]"))


def test_a_lone_fighter_in_third_edition_has_its_weapon_first_and_nobody_to_aid_or_finish(game):
    offered = labels(game.play(f"gm> /encounter start rules:3.5\n{BRAK}\n{OGRE}\nana> [Act]"))
    assert offered[0] == "Longsword"
    assert not {"Aid another", "Coup de grace"} & {*offered}


def test_off_a_map_spirit_guardians_are_laid_on_a_foe(game):
    game.play(f"{caster('cleric 5 spells:spirit guardians')}\n{OGRE}\nana> [Act]\nana> [Spirit Guardians]")
    game.play("ana> [End turn]\n? says Wisdom save\n? says radiant damage")


def test_bless_takes_a_small_party_in_one_press(game):
    game.play(f"{caster('cleric 1 spells:bless')}\ngm> /encounter add name:Mira player:bo hp:9 initiative:2\n{OGRE}")
    card = text(game.play("ana> [Act]\nana> [Bless]\nana> [All of them]"))
    assert ("Wren" in card, "Mira" in card, "Ogre" in card) == (True, True, False)


def test_spells_that_change_a_fight_come_before_those_that_do_not(game):
    offered = labels(game.play(f"{caster('cleric 5')}\n{OGRE}\nana> [Act]"))
    assert offered.index("Bless") < offered.index("Tongues") < offered.index("Dodge")


def test_the_held_are_not_offered_a_dash(game):
    assert "Dash" in labels(game.play(f"{BRAK}\n{OGRE}\nana> [Act]"))
    offered = labels(game.play("gm> /condition add target:Brak condition:restrained\nana> [Act]"))
    assert ("Dodge" in offered, "Dash" in offered, "Disengage" in offered) == (True, False, False)


def test_on_a_sides_turn_each_creature_has_a_button_and_the_panel_says_whose_turn_ends(game):
    game.play("gm> /encounter start rules:1e\ngm> /encounter add name:Orc count:2")
    game.play("gm> /encounter add name:Pip player:ana hp:9\ngm> /init roll dice:1 6")
    assert "Orc 2" in text(game.play("gm> [Act]"))
    assert "End turn for the whole side" in labels(game.play("gm> [Orc 2]"))


LAIR = """
    gm> /encounter add name:Ogre initiative:2
    gm> /encounter add name:Kobold count:2 initiative:1
    gm> /map new width:13 height:7
    gm> /map paint area:F1-F2 terrain:wall
    gm> /map place creature:Wren at:A3
    gm> /map place creature:Ogre at:J2
    gm> /map place creature:Kobold at:L2-M2
    gm> /init roll
"""


def test_the_best_aim_is_found_though_the_nearest_foes_square_is_behind_a_wall(game):
    game.play(f"{caster('wizard 5 spells:fireball')}\n{LAIR}\nana> [Act]")
    best = labels(game.play("ana> [Fireball]"))[0]
    assert all(name in best for name in ("Ogre", "Kobold 1", "Kobold 2"))


def test_a_zone_is_offered_though_the_nearest_foes_square_is_behind_a_wall(game):
    assert "Web" in labels(game.play(f"{caster('wizard 5 spells:web')}\n{LAIR}\nana> [Act]"))
