"""A player's sheet, from D&D Beyond, a PDF form or Foundry."""

import io
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, NameObject, TextStringObject

from bot.errors import Refusal
from bot.importing.reading import read
from bot.model.casting import ClassLevel
from bot.rules.fifth.vocabulary import VOCABULARY as FIFTH
from bot.rules.third.vocabulary import VOCABULARY as THIRD
from bot.sheets.describe import attack_text, defence_text


def figures(attack):
    return attack.name, attack.bonus, [(part.dice, part.type) for part in attack.damage]


def test_a_dndbeyond_character_is_worked_out_from_its_choices():
    imported = read(Path(__file__).with_name("samples").joinpath("dndbeyond.json").read_bytes(), FIFTH)
    (oda,) = imported.creatures
    # 40 + 6 levels x (Con 2 + 1); scale 14 + Dex 2 + shield 2 + style 1, and nothing for the unattuned ring.
    assert (oda.max_hp, oda.ac, oda.speed, oda.scores["con"]) == (58, 19, 25, 15)
    assert (oda.classes, oda.spells, oda.languages) == ((ClassLevel("paladin", 6),), ("bless",), ("deep speech",))
    assert (oda.bonuses["athletics"], oda.bonuses["wis save"], oda.bonuses["int save"]) == (9, 3, -1)
    assert [*map(figures, oda.attacks)] == [
        ("Warhammer, +1", 7, [("1d8+4", "bludgeoning")]),
        ("Dagger", 3, [("1d4+3", "piercing")]),
        ("Unarmed Strike", 6, [("4", "bludgeoning")]),
    ]
    assert [blow.attack for blow in oda.routine] == ["Warhammer, +1"] * 2
    assert [(feature.name, feature.text) for feature in oda.features] == [("Stone Sense", "It knows stone.")]
    assert [*map(defence_text, oda.defences)] == ["resist poison"]
    assert "resistance fire (underground)" in "".join(imported.left_out)


def pdf(fields, password=""):
    writer = PdfWriter()
    writer.add_blank_page(100, 100)
    for name, value in fields.items():
        widget = {"/Subtype": NameObject("/Widget"), "/T": TextStringObject(name), "/V": TextStringObject(value)}
        writer.add_annotation(0, DictionaryObject({NameObject(key): item for key, item in widget.items()}))
    if password:
        writer.encrypt(password)
    writer.write(file := io.BytesIO())
    return file.getvalue()


STANDARD = {
    "CharacterName": "Oda",
    "ClassLevel": "5th-level Fighter",
    "Race ": "Rock Gnome",
    "HPMax": "44",
    "AC": "10",
    "STR": "16",
    "STRmod": "+3",
    "DEX": "-1",
    "DEXmod ": "8",
    "Stealth ": "2",
    "ST Strength": "+6",
    "Speed": "30",
    "Wpn Name": "Longsword +1",
    "Wpn1 AtkBonus": "7",
    "Wpn1 Damage": "1d8 + 4 / S",
    "Wpn Name 2": "Rope",
    "Wpn2 AtkBonus ": "lots",
    "Features and Traits": "Stone Sense: It knows stone.",
}
BEYOND = {
    "CharacterName": "Oda",
    "CLASS  LEVEL": "Wizard 2 / Rogue 1",
    "MaxHP": "17",
    "AC": "12",
    "Init": "+7",
    "Speed": "25 ft. (Walking), 20 ft. (Flying)",
    "Defenses": "Resistances - Poison\nImmunities - Charmed",
    "Wpn Name": "Fire Bolt",
    "Wpn1 AtkBonus": "+5",
    "Wpn1 Damage": "1d10 Fire",
    "spellName0": "Fire Bolt",
    "Wpn Name 2": "Zapper",
    "Wpn2 AtkBonus ": "+4",
    "Wpn2 Damage ": "1d6+2 Piercing",
    "Wpn Notes 2": "Range (30/90)",
    "spellName1": "Detect Magic [R]",
    "FeaturesTraits1": "=== FEATS ===\n* Stone Sense • PHB 1\nIt knows stone.",
}


def test_the_standard_fillable_sheet():
    imported = read(pdf(STANDARD), FIFTH)
    (oda,) = imported.creatures
    assert (oda.max_hp, oda.ac, oda.size, oda.classes) == (44, 10, "small", (ClassLevel("fighter", 5),))
    assert (oda.scores, oda.bonuses) == ({"str": 16, "dex": 8}, {"str save": 6, "stealth": 2})
    assert [*map(figures, oda.attacks)] == [("Longsword +1", 7, [("1d8+4", "slashing")])]
    assert len(oda.routine) == 2
    assert [(feature.name, feature.text) for feature in oda.features] == [("Stone Sense", "It knows stone.")]
    assert 'Oda: the attack "Rope lots" was not understood' in imported.left_out


def test_dndbeyonds_pdf_export():
    (oda,) = read(pdf(BEYOND), FIFTH).creatures
    assert (oda.level, oda.speed, oda.speeds, oda.bonuses) == (3, 25, {"fly": 20}, {"initiative": 7})
    assert (oda.spells, [*map(defence_text, oda.defences)]) == (
        ("fire bolt", "detect magic"),
        ["resist poison", "immune charmed"],
    )
    assert [*map(attack_text, oda.attacks)] == ["Zapper +4 1d6+2 piercing ranged range 30/90"]
    assert [(feature.name, feature.text) for feature in oda.features] == [("Stone Sense", "It knows stone.")]


@pytest.mark.parametrize(
    ("content", "words", "said"),
    [
        (pdf({}), FIFTH, "no form fields"),
        (pdf({"Text1": "Oda"}), FIFTH, "another layout"),
        (pdf(STANDARD, "secret"), FIFTH, "encrypted"),
        (pdf(STANDARD)[:200], FIFTH, "damaged"),
        (pdf(STANDARD | {"HPMax": ""}), FIFTH, "needs hit points"),
        (pdf(STANDARD), THIRD, "a 5e character sheet"),
    ],
    ids=range(6),
)
def test_other_pdfs_are_named(content, words, said):
    with pytest.raises(Refusal, match=said):
        read(content, words)


@settings(max_examples=100)
@given(st.dictionaries(st.sampled_from([*STANDARD, *BEYOND]), st.text("019d+-/(), aS\n", max_size=8), max_size=4))
def test_any_text_in_a_pdfs_fields(fields):
    try:
        assert len(read(pdf(STANDARD | BEYOND | fields), FIFTH).creatures) == 1
    except Refusal as refusal:
        assert str(refusal).startswith("The sheet")  # noqa: PT017


def effect(key, value, mode=2, **more):
    return {"name": key, "transfer": True, "changes": [{"key": key, "mode": mode, "value": value}], **more}


def test_a_foundry_characters_lasting_effects_and_scales():
    die = {"configuration": {"identifier": "die", "scale": {"1": {"faces": 4}, "5": {"faces": 6}, "11": {"faces": 8}}}}
    fist = {"actionType": "mwak", "ability": "dex", "damage": {"parts": [["@scale.monk.die + @mod", "bludgeoning"]]}}
    ring = {"type": "equipment", "effects": [effect("system.attributes.ac.bonus", "+1")]}
    gifts = [
        effect("system.attributes.ac.calc", "unarmoredMonk", 5),
        effect("system.attributes.movement.walk", "10"),
        effect("system.traits.dr.value", "fire"),
        effect("system.abilities.dex.value", "2", disabled=True),
    ]
    actor = {
        "name": "Ila",
        "type": "character",
        "system": {
            "abilities": {"dex": {"value": 18}, "wis": {"value": 14}},
            "attributes": {"hp": {"max": 30}, "ac": {"calc": "default"}},
        },
        "effects": [effect("system.attributes.ac.bonus", "2", name="Haste", duration={"rounds": 10})],
        "items": [
            {"type": "class", "name": "Monk", "system": {"levels": 5, "advancement": [die]}},
            {"type": "race", "system": {"movement": {"walk": 30}}},
            {"type": "weapon", "name": "Fist", "system": fist},
            {"type": "feat", "name": "Extra Attack", "effects": gifts},
            ring | {"system": {"equipped": True}},
            ring | {"system": {"equipped": False}},
        ],
    }
    imported = read(json.dumps(actor), FIFTH)
    (ila,) = imported.creatures
    assert (ila.ac, ila.speed, [*map(defence_text, ila.defences)], len(ila.routine)) == (17, 40, ["resist fire"], 2)
    assert figures(ila.attacks[0]) == ("Fist", 7, [("1d6+4", "bludgeoning")])
    assert "Ila: effects not applied: Haste" in imported.left_out
