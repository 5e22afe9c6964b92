"""What the table is told when a hidden creature acts on someone, or is one of several that a GM names."""

import pytest

BRAK = "gm> /encounter add name:Brak player:ana hp:200 class:fighter 9 initiative:20"
ON_A_MAP = "gm> /map new width:12 height:12\ngm> /map place creature:Brak at:E5"


def test_an_area_that_it_aims_is_told_and_asks_the_player(game):
    game.play(f"""
        {BRAK}
        gm> /encounter add name:Young Red Dragon hidden:True
        {ON_A_MAP}
        gm> /map place creature:Young at:A5
        gm> /use actor:Young ability:fire breath at:A12
        ? never unseen
        gm> /use actor:Young ability:fire breath at:E5 dice:{"1 " * 17}
        ? asks ana: Indomitable
        ana> [Pass]
        ? Brak hp=184
        ? shown Someone unseen uses Fire Breath
        ? never Dragon
    """)


def test_so_is_the_result_of_its_aura_on_its_unseen_turn(game):
    game.play(f"""
        {BRAK}
        gm> /encounter add name:Balor hidden:True initiative:10
        {ON_A_MAP}
        gm> /map place creature:Balor at:F5
        gm> /init roll
        ana> /init next
        ? Brak hp<200
        ? shown Something unseen
        ? never Balor
    """)


def test_and_the_end_of_its_spell(game):
    game.play("""
        gm> /encounter add name:Brak player:ana hp:30
        gm> /encounter add name:Mage hidden:True
        gm> /cast actor:Mage spell:suggestion targets:Brak dice:1
        gm> /damage target:Mage amount:99
        ? shown Brak is no longer under Suggestion
        ? never 99
    """)


@pytest.mark.parametrize("rules", ["5e", "3.5", "1e"])
def test_the_morale_of_the_hidden_alone_is_the_gms_alone(game, rules):
    game.play(f"gm> /encounter start rules:{rules}\ngm> /encounter add name:Ogre hidden:True")
    game.play("gm> /morale\n? says Ogre\n? never morale")


@pytest.mark.parametrize(
    "line",
    [
        "/heal target:foes amount:1",
        "/heal target:foes amount:1 temporary:True",
        "/condition add target:foes condition:blinded until:end-of-turn",
        "/condition remove target:foes condition:prone",
        "/effect targets:foes does:+2 AC",
        "/area targets:foes damage:1",
        "/map place creature:foes at:A1-E5",
    ],
)
def test_a_side_reads_the_same_with_a_hidden_member(room, line):
    def told(lurkers):
        game = room.new_game()
        game.play(f"{BRAK}\n{lurkers}\ngm> /encounter add name:Orc\ngm> /map new width:5 height:5")
        game.play("gm> /condition add target:foes condition:prone")
        return [message.text for message in game.play(f"gm> {line}").messages if not message.private]

    assert told("gm> /encounter add name:Ogre hidden:True") == told("")
