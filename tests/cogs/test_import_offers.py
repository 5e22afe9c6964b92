"""A file with bad creatures or too many, and what the answer to an import shows."""

import pytest

SOME_BAD = "name,hp\nAbel,10\nBea,plenty\nCai,4\nDov,lots\n"


@pytest.fixture
def imports(game, tmp_path):
    def imports(content, options="", command="encounter"):
        (tmp_path / "file").write_text(content)
        return game.play(f"gm> /{command} import file:file {options}")

    game.play("gm> /encounter start rules:5e")
    return imports


def names(game):
    return [creature.name for creature in game.fight]


def test_every_bad_creature_is_listed_and_the_rest_can_be_added_once(game, imports):
    answer = imports(SOME_BAD, "hidden:True")
    assert answer.private
    assert all(said in answer.text for said in ("Row 3", "plenty", "Row 5", "lots"))
    assert names(game) == []
    rest = game.button("Add the other 2")
    game.press("gm", rest)
    assert "already" in game.press("gm", rest).text
    assert [(creature.name, creature.hidden) for creature in game.fight] == [("Abel", True), ("Cai", True)]


def test_a_button_of_an_earlier_file_adds_nothing(game, imports):
    imports(SOME_BAD)
    rest = game.button("Add the other")
    imports("name,hp\nEve,1\nFay,x")
    assert "Import it again" in game.press("gm", rest).text
    assert names(game) == []


def test_picking_from_more_than_a_fight_holds(game, imports):
    answer = imports("name,hp\n" + "".join(f"Imp {number:03},{number + 1}\n" for number in range(600)))
    assert "room for 500" in answer.text
    game.play("gm> [Imp 007]\ngm> [Next]\ngm> [Imp 150]")
    assert [(creature.name, creature.hp) for creature in game.fight] == [("Imp 007", 8), ("Imp 150", 151)]


def test_only_takes_names_and_minds_no_other_creature(game, imports):
    assert "why 2 were not" in imports(SOME_BAD, "only:Bea").text
    imports(SOME_BAD, "only:cai, ab")
    assert names(game) == ["Abel", "Cai"]


def test_the_rest_of_a_file_of_characters(game, imports):
    imports(SOME_BAD, command="character")
    game.play("gm> [Add the other]\ngm> /character list\n? says Abel\n? says Cai\n? hides Bea")


def test_a_row_names_a_kept_monster(game, imports):
    game.play("gm> /encounter add name:Goblin hp:33 ac:19\ngm> /bestiary keep")
    game.play("gm> /encounter remove creature:Goblin")
    imports("name,count\ngoblin,2")
    assert [creature.ac for creature in game.fight] == [19, 19]


@pytest.mark.parametrize("rows", [1, 2])
def test_the_answer_shows_damage_and_defences(imports, rows):
    answer = imports("name,hp,attacks,resistances\n" + "Abel,9,jab +4 1d6+2 piercing plus 1d4 fire,cold\n" * rows)
    assert "jab +4 1d6+2 piercing plus 1d4 fire" in answer.text
    assert "resist cold" in answer.text
