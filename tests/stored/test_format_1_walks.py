"""Movement that format 1 stored halfway."""

import json

from bot.model.export import read_export
from bot.rules import VOCABULARIES
from tests.rules.bench import Bench
from tests.stored.opening import FIXTURES

AT_THE_BLOCK = FIXTURES / "format-1" / "exports" / "9.json"


def test_an_overrun_does_not_pay_again_for_its_walk_up():
    """Format 1 kept the mover on its first square, with the 20 ft into the foe's space paid."""
    stored = json.loads(AT_THE_BLOCK.read_text(encoding="utf-8"))
    stored |= {"round": 1, "turn": "Brak", "clock": {"tick": 1}, "map": {"rows": ["." * 8]}}
    stored["creatures"][0] |= {"at": "A1", "turn_began": 1, "deeds": {"feet": [1, 1, 20]}}
    stored["creatures"][1] |= {"at": "E1", "side": "foes"}
    stored["questions"][0] |= {"faces": []}
    stored["questions"][0]["move"] |= {"squares": ["A1", "B1", "C1", "D1"], "onward": ["E1", "F1"], "beyond": 5}
    bench = Bench("3.5")
    bench.fight = read_export(json.dumps(stored), VOCABULARIES)
    assert "Movement left: 5 ft" in bench.answer("Avoid")
    assert bench["Brak"].at == "F1"
