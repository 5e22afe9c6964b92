"""The map through undo, a restart and an export."""

import json

from tests.map.field import field, refused


def layout(fight):
    return fight.map, fight.trail, [(c.name, c.at, c.mount) for c in fight]


def test_undo_and_redo_of_paint_and_movement(game):
    field(game, Brak="A1")
    states = [layout(game.fight)]
    for line in ("gm> /map paint area:B1 terrain:wall", "ana> /move to:C1"):
        game.play(line)
        states.append(layout(game.fight))
    assert states[2][1].squares == ("A1", "A2", "B2", "C2", "C1")
    for command, state in (("undo", 1), ("undo", 0), ("redo", 1), ("redo", 2)):
        game.play(f"gm> /{command}")
        assert layout(game.fight) == states[state]


def test_a_move_goes_on_after_a_restart(game):
    field(game, wall="H1-H3", Brak="A4", Thug="B4")
    game.play("ana> /move to:A1\n? Brak at=A3")
    before = layout(game.fight)
    game.play("! crash")
    assert layout(game.fight) == before
    game.play("gm> [Hold]\n? Brak at=A1")


def test_an_export_restores_the_map(game, room, tmp_path):
    field(game, wall="H1-H3", difficult="C7", Brak="A4", Steed="B4", Hill="K2", Post=None)
    game.play("gm> /mount actor:Brak mount:Steed\ngm> /move actor:Brak to:E4")
    document = game.export()
    assert [creature["at"] for creature in document["creatures"]] == ["E4", "E4", "K2", None]
    (tmp_path / "fight.json").write_text(json.dumps(document))
    other = room.new_game(tmp_path)
    other.play("gm> /encounter import file:fight.json")
    assert layout(other.fight) == layout(game.fight)


def test_an_export_with_someone_in_a_wall_is_refused(game, tmp_path):
    field(game, wall="B1", Brak="A1")
    document = game.export()
    document["creatures"][0]["at"] = "B1"
    (tmp_path / "fight.json").write_text(json.dumps(document))
    refused(game, "gm> /encounter import file:fight.json", "cannot be at B1")
