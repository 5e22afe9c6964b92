import json

import pytest

WARBAND = (
    '\ufeffThe warband;;\r\nName;Hit Points;Attacks\r\nZoë;27 (5d8+5);"axe +5 1d8+3 slashing"\r\n;;\r\nGrub;9;\r\n'
)
MINIMAL = {
    "format": 1,
    "rules": "5e",
    "round": 2,
    "turn": "Ogre",
    "creatures": [
        {
            "name": "Ogre",
            "size": "large",
            "hp": 52,
            "max_hp": 59,
            "ac": 11,
            "at": None,
            "conditions": [{"name": "prone"}],
        }
    ],
}


@pytest.fixture
def imports(game, tmp_path):
    def imports(content, options=""):
        (tmp_path / "file").write_bytes(content if isinstance(content, bytes) else content.encode())
        return game.play(f"gm> /encounter import file:file {options}")

    return imports


def test_an_import_is_private_and_one_undo(game, imports):
    game.play("gm> /encounter add name:Grub hp:1")
    answer = imports(WARBAND, "side:Rivals")
    assert answer.private
    assert "Left out" in answer.text
    assert [(c.name, c.hp, c.side) for c in game.fight][1:] == [("Zoë", 27, "rivals"), ("Grub 2", 9, "rivals")]
    game.play("gm> /undo\n? creatures=1")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("name,hp\nAbel,10\nBea,plenty\n", "plenty"),
        (b"x" * (5 * 2**20 + 1), "5 MB"),
        ("[" * 100_000, "nest"),
        ("name,hp\nZoë,1".encode("cp1252"), "UTF-8"),
        (json.dumps(MINIMAL | {"format": 3}), "Upgrade"),
        (json.dumps(MINIMAL | {"rules": "4e"}), "4e"),
        (json.dumps(MINIMAL | {"turn": "Nobody"}), "names nobody"),
        (json.dumps(MINIMAL | {"rules": "1e", "turn": "party", "creatures": []}), "names nobody"),
        (json.dumps(MINIMAL | {"creatures": MINIMAL["creatures"] * 2}), "share a name"),
        *(
            (json.dumps(MINIMAL | {"creatures": [MINIMAL["creatures"][0] | damage]}), cause)
            for damage, cause in [
                ({"hp": "lots"}, "Creature 1"),
                ({"at": "C4"}, "cannot be at C4"),
                ({"mount": 1}, "What carries"),
                ({"attacks": [{"name": "x", "bonus": 0, "damage": [{"dice": "999d6"}]}]}, "100 dice"),
            ]
        ),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_what_cannot_be_read_imports_nothing(game, imports, content, cause):
    game.play("gm> /encounter add name:Goblin")
    before = game.fight
    answer = imports(content)
    assert answer.private
    assert cause in answer.text
    assert game.fight is before


def test_the_least_that_an_export_holds_is_enough(game, imports):
    imports(json.dumps(MINIMAL))
    game.play("? Ogre hp=52 max_hp=59 +prone\n? round=2 turn=Ogre\ngm> /init next\n? round=3")


def test_an_export_restores_an_open_question_in_another_channel(game, imports):
    other = game.room.new_game()
    other.play("""
        gm> /encounter start rules:3.5
        gm> /encounter add name:Brak player:ana hp:30 ac:5
        gm> /encounter add name:Sentry player:ben hp:12 attacks:spear +3 1d8 piercing
        gm> /overrun actor:Brak target:Sentry dice:15 4
    """)
    game.play("gm> /encounter add name:Ogre")
    imports(json.dumps(other.export()))
    game.play("? asks ben: Attack, Hold\nben> [Attack]\n? Brak hp=26\n? Ogre absent\ngm> /undo\n? Ogre hp=59")
    assert other["Brak"].hp == 30


def test_a_prepared_encounter_starts_later_for_its_owner_only(game):
    game.play("""
        gm> /encounter start rules:1e
        gm> /encounter add name:Troll
        gm> /encounter save name:Under the bridge
    """)
    later = game.room.new_game()
    assert later.suggest("gm", "/encounter load name:") == ["Under the bridge"]
    later.play("""
        ana> /encounter load name:Under the bridge
        ? says There are none
        gm> /encounter load name:under
        ? Troll hp=33
        gm> /encounter forget name:under
        gm> /encounter load name:under
        ? refused
    """)
