"""Cards say each thing once, and names are found as people shorten them."""

from tests.cogs.test_panel import BRAK, text

DRAGON = "gm> /encounter add name:Young Red Dragon"


def test_a_hit_is_told_on_the_line_of_its_roll_and_not_again(game):
    card = text(game.play(f"{BRAK}\n{DRAGON}\ngm> /attack actor:Brak target:young dice:19 4\n? success"))
    assert "= 25 → Hit" in card
    assert "Brak hits" not in card


def test_a_later_word_of_a_name_finds_it_unless_two_share_that_word(game):
    game.play(f"{BRAK}\n{DRAGON}\ngm> /encounter add name:Young Blue Dragon hidden:True")
    game.play("ana> /attack target:dragon\n? says Brak attacks Young Red Dragon")
    game.play("gm> /attack actor:Brak target:dragon\n? refused\n? says could be")


def test_a_caster_is_not_told_to_get_a_weapon_and_may_split_a_spells_name(game):
    game.play(f"{DRAGON}\ngm> /encounter add name:Wren player:ana class:wizard 5 hp:30\n? hides No attack")
    game.play("ana> /cast spell:fire ball targets:dragon\n? says Wren casts Fireball")


def test_healing_that_nobody_needs_says_so(game):
    game.play("gm> /encounter add name:Brak player:ana class:fighter 3 hp:28\nana> /use ability:second wind")
    game.play("? says heals nothing\ngm> /encounter add name:Troll initiative:99\ngm> /init roll\n? hides nothing")


def test_a_mistyped_spell_is_pointed_out(game):
    card = game.play("gm> /encounter add name:Wren player:ana class:wizard 1 hp:8 spells:shield, magic misile").text
    assert 'no such spell: "magic misile" (did you mean magic missile?)' in card
    assert "no such spell" not in game.play("gm> /encounter edit creature:Wren spells:shield, magic missile").text


def test_a_played_walk_shares_the_heading_of_its_attack(game):
    game.play(
        "gm> /encounter add name:Wren player:ana hp:90 initiative:1\ngm> /encounter add name:Zombie initiative:9\n"
        "gm> /map new width:6 height:3\ngm> /map place creature:Wren at:A1\ngm> /map place creature:Zombie at:C1"
    )
    card = game.play("gm> /init roll\ngm> [Play turn]").text.replace("*", "")
    assert card.index("Zombie attacks Wren") < card.index("Zombie moves 5 ft from C1")
