"""One creature, written in every 5e format, and what each format does its own way."""

import json
from pathlib import Path

import pytest

from bot.errors import Refusal
from bot.importing.reading import read
from bot.rules.fifth.vocabulary import VOCABULARY as FIFTH
from bot.rules.third.vocabulary import VOCABULARY as THIRD
from bot.sheets.describe import fields_of

SAMPLES = Path(__file__).parent / "samples"
WARDEN = {
    "name": "Mire Warden",
    "size": "large",
    "hp": "68",
    "ac": "15",
    "speed": "30, fly 40",
    "level": "3",
    "str": "18",
    "dex": "8",
    "con": "17",
    "int": "6",
    "wis": "9",
    "cha": "5",
    "bonuses": "con save +5, athletics +6",
    "attacks": "Root Club +6 2d8+4 bludgeoning reach 10; multiattack: Root Club x2",
    "traits": "flying, tremorsense, resist cold, resist slashing unless magical, immune prone",
    "languages": "giant",
}


def sample(name):
    return json.loads((SAMPLES / f"{name}.json").read_bytes())


def described(creature):
    return {key: text for key, text in fields_of(creature, FIFTH).items() if key in WARDEN}


def only(document):
    imported = read(json.dumps(document), FIFTH)
    (creature,) = imported.creatures
    return described(creature), "\n".join(imported.left_out)


@pytest.mark.parametrize(
    ("file", "kind"),
    [
        ("2014.txt", "stat block"),
        ("2024.txt", "stat block"),
        ("markdown.md", "stat block"),
        ("improved-initiative.json", "Improved Initiative file"),
        ("5etools.json", "5etools file"),
        ("open5e-v1.json", "Open5e file"),
        ("open5e-v2.json", "Open5e file"),
        ("foundry.json", "Foundry actor"),
    ],
)
def test_every_format_gives_the_same_creature(file, kind):
    content = (SAMPLES / file).read_bytes()
    imported = read(content, FIFTH)
    expected = WARDEN | {"bonuses": "initiative -1, " * (file == "2024.txt") + WARDEN["bonuses"]}
    assert [described(creature) for creature in imported.creatures] == [expected]
    assert imported.format == kind
    (warden,) = imported.creatures
    assert "Mossy" in [feature.name for feature in warden.features]
    assert any(action.name.startswith("Bellow") for action in warden.actions)
    with pytest.raises(Refusal, match=r"is a 5e .* but the rules here are 3\.5"):
        read(content, THIRD)


@pytest.mark.parametrize("name", ["improved-initiative", "5etools", "open5e-v1", "foundry"])
def test_whole_numbers_may_have_a_decimal_point(name):
    assert only(json.loads(json.dumps(sample(name)), parse_int=float))[0] == WARDEN


def test_improved_initiative_adds_its_modifier_to_dexterity():
    assert "initiative +2" in only(sample("improved-initiative") | {"InitiativeModifier": 3})[0]["bonuses"]


def test_improved_initiative_backups_and_encounters():
    block = sample("improved-initiative")
    assert (
        only({"ImprovedInitiative.Creatures.a1": json.dumps(block), "ImprovedInitiative.Spells.b": "{}"})[0] == WARDEN
    )
    assert only({"Name": "Ambush", "Combatants": [{"StatBlock": block}]})[0] == WARDEN


def test_5etools_tags_of_2024_and_proficient_initiative():
    action = {"name": "Pot", "entries": ["{@atkr m,r} {@hit 4}, reach 5 ft. or range 20/60 ft. {@h}1 Fire damage."]}
    fields, _ = only(sample("5etools")["monster"][0] | {"action": [action], "initiative": {"proficiency": 2}})
    assert fields["attacks"] == "Pot +4 1 fire thrown range 20/60"
    assert "initiative +3" in fields["bonuses"]


def character(attributes, *items):
    scores = {"str": {"value": 12}, "dex": {"value": 18}, "con": {"value": 14}, "wis": {"value": 16}}
    return {
        "name": "Ila",
        "type": "character",
        "system": {"abilities": scores, "attributes": attributes},
        "items": items,
    }


def test_a_foundry_character_derives_what_its_export_leaves_null():
    gains = [{"type": "HitPoints", "value": {"1": "max", "2": "avg", "3": 3}}]
    rapier = {"actionType": "mwak", "properties": {"fin": True}, "damage": {"parts": [["1d8 + @mod", "piercing"]]}}
    fields, _ = only(
        character(
            {
                "ac": {"calc": "unarmoredMonk", "flat": None},
                "hp": {"value": 4, "max": None},
                "movement": {"walk": None},
            },
            {"type": "class", "system": {"levels": 3, "hitDice": "d8", "advancement": gains}},
            {"type": "race", "system": {"movement": {"walk": 10.5, "units": "m"}}},
            {"type": "weapon", "name": "Rapier", "system": rapier | {"magicalBonus": 1, "proficient": None}},
        )
    )
    assert [fields[key] for key in ("hp", "ac", "speed", "level")] == ["22", "17", "35", "3"]
    assert fields["attacks"] == "Rapier +7 1d8+5 piercing"


@pytest.mark.parametrize(
    ("armor", "worn", "expected"),
    [
        ({"calc": "flat", "flat": 13}, "shield", "13"),
        ({"calc": "natural", "flat": 13}, "shield", "29"),
        ({"calc": "default"}, "heavy", "16"),
        ({"calc": "default"}, "medium", "18"),
        ({"calc": "custom", "formula": "12 + @abilities.wis.mod"}, "trinket", "15"),
    ],
)
def test_foundry_armor_class(armor, worn, expected):
    item = {
        "type": "equipment",
        "system": {"equipped": True, "type": {"value": worn}, "armor": {"value": 16, "dex": 2}},
    }
    assert only(character({"ac": armor, "hp": {"max": 9}}, item))[0]["ac"] == expected


def test_what_foundry_alone_can_work_out_is_reported():
    fist = {"actionType": "mwak", "damage": {"parts": [["@scale.monk.die", "bludgeoning"]]}}
    attributes = {"ac": {"calc": "custom", "formula": "@flags.own"}, "hp": {"value": 4, "max": None}}
    actor = character(attributes, {"type": "weapon", "name": "Fist", "system": fist}) | {"effects": [{"name": "Haste"}]}
    _, notes = only(actor)
    for said in ("armor class not read", "AC 10, speed 30", "current ones were taken", "Fist not read", "Haste"):
        assert said in notes


def test_plain_json_is_read_like_a_spreadsheet():
    fields, notes = only([{"Name": "Abel", "Hit Points": 9, "attacks": ["club +2 1d4", "bite +1 1"], "mood": "grim"}])
    assert (fields["hp"], fields["attacks"]) == ("9", "club +2 1d4 bludgeoning; bite +1 1")
    assert "keys not read: mood" in notes


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[{"Name": "Bea", "HP": {"Value": "plenty"}}]', r'Creature 1 \("Bea"\), hp: .*"plenty"'),
        ('{"monster": [{"name": "Bea", "_copy": {"name": "Abel"}}]}', 'differences from "Abel"'),
        ('{"name": "Bea", "system": {"attributes": {}}, "_stats": {"systemId": "pf2e"}}', "pf2e"),
        ('[{"name": "Abel", "hp": 3}, 7]', "Creature 2: It has no name"),
        ('{"name": "Bea",\n"hp": }', "broken at line 2"),
        ("[]", "holds no creatures"),
        ("[" * 100_000 + "]" * 100_000, "nested"),
        ('{"hp": {}, "action": ' + "[" * 500 + "1" + "]" * 500 + "}", "nested"),
        (json.dumps([{"name": "Abel", "hp": 3}] * 501), "500 creatures"),
        (json.dumps([{}] * 2001), "2,000 creatures"),
    ],
    ids=lambda text: text[:30],
)
def test_refusals(text, said):
    with pytest.raises(Refusal, match=said):
        read(text, FIFTH)
