"""5etools monsters that list only their differences from another."""

import json

from bot.importing.reading import survey
from bot.model.stats import Stats
from bot.rules.fifth.vocabulary import VOCABULARY as FIFTH


def blow(name, bonus):
    return {"name": name, "entries": [f"{{@atk mw}} {{@hit {bonus}}} to hit, reach 5 ft. {{@h}}1 piercing damage."]}


ABEL = {"name": "Abel", "source": "X", "ac": [13], "hp": {"average": 9}, "action": [blow("Jab", 1), blow("Nip", 2)]}


def copy(name, of, source="X", changes=None, **own):
    return {"name": name, "source": "X", "_copy": {"name": of, "source": source, "_mod": changes or {}}, **own}


def attacks(stats):
    return [(attack.name, attack.bonus) for attack in stats.attacks]


def test_a_copy_of_a_copy_in_the_same_file():
    changes = [{"mode": "removeArr", "names": "Jab"}, {"mode": "appendArr", "items": blow("Poke", 3)}]
    swap = {"mode": "replaceArr", "replace": "Nip", "items": blow("Nip", 9)}
    monsters = [
        copy("Cai", "Bea", changes={"action": swap}),
        copy("Bea", "Abel", "X", {"action": changes}, ac=[15]),
        ABEL,
    ]
    cai, bea, abel = survey(json.dumps({"monster": monsters}), FIFTH).creatures
    assert (cai.ac, cai.max_hp, attacks(cai)) == (15, 9, [("Nip", 9), ("Poke", 3)])
    assert (attacks(bea), attacks(abel)) == ([("Nip", 2), ("Poke", 3)], [("Jab", 1), ("Nip", 2)])


def test_a_copy_of_a_bundled_or_kept_monster():
    changes = {"action": {"mode": "removeArr", "names": "Shortbow"}, "_": {"mode": "addSkills"}}
    monsters = [copy("Bea", "Goblin", "MM", changes, hp={"average": 12}), copy("Cai", "Hob", "Y")]
    imported = survey(json.dumps(monsters), FIFTH, {"hob": Stats(name="Hob", max_hp=33)})
    bea, cai = imported.creatures
    assert (bea.name, bea.max_hp, bea.ac, attacks(bea), cai.max_hp) == ("Bea", 12, 15, [("Scimitar", 4)], 33)
    assert 'Bea: its change "addSkills" to the original was not applied' in imported.left_out


def test_a_missing_original_or_a_loop_spoils_only_that_copy():
    imported = survey(json.dumps([copy("Bea", "Nobody"), copy("Cai", "Cai"), ABEL]), FIFTH)
    assert [stats.name for stats in imported.creatures] == ["Abel"]
    assert '"Nobody", which is not in this file' in imported.refused[0]
    assert "of itself" in imported.refused[1]
