from importlib.resources import files

import pytest

from bot.errors import Refusal
from bot.importing.reading import MAX_BYTES, read
from bot.model.stats import Stats
from bot.rules.fifth.vocabulary import VOCABULARY as FIFTH
from bot.rules.first.vocabulary import VOCABULARY as FIRST
from bot.sheets.describe import fields_of


@pytest.mark.parametrize(
    "text",
    [
        "name,size,hp,ac\nZoë,small,27,15",
        "\ufeffWarband;;;\r\n;;;\r\nNAME;Size;Hit Points;Armour Class\r\n Zoë ;S;27 (5d8+5);15 (chain shirt)\r\n;;;",
        "Creature\tHP\tMax HP\tAC\tSize\tNotes\nZoë\t3\t27.0\t15\tSMALL\tlimps",
        '"name", "size", "max_hp", "armor_class"\r"Zoë", "Small", "27", "15"\rTotal,,27,',
        "| Name | Size | HP | AC |\n|---|:-:|---|---|\n| Zoë | small | 27 | 15 |",
        "```csv\nname,size,hp,ac\nZoë,small,27,15\n```",
    ],
)
def test_the_ways_that_spreadsheets_are_saved(text):
    assert read(text.encode(), FIFTH).creatures == [Stats(name="Zoë", size="small", max_hp=27, ac=15)]


def test_the_template_imports_with_nothing_left_out():
    imported = read(files("data").joinpath("template.csv").read_bytes(), FIFTH)
    assert [creature.name for creature in imported.creatures] == ["Gate Warden", "Gate Warden", "Ash Hound"]
    assert (imported.format, imported.left_out) == ("spreadsheet", [])


def test_ignored_columns_and_defaults_are_reported():
    assert read("name,hp,ac,mood,str\nAbel,9,12,grim,n/a\nBea,9,12,,", FIFTH).left_out == [
        'Columns not read: "mood"',
        "Abel, Bea: not given, so taken as medium, speed 30, level 1, scores of 10, no attacks",
    ]


def test_columns_that_feed_bonuses_traits_and_level():
    text = "name;hp;CR;Saves;Stealth;Immunities;Senses;traits\nAbel;9;4;Dex +3;5;fire, prone;blindsight 10 ft;leader"
    fields = fields_of(read(text, FIFTH).creatures[0], FIFTH)
    assert (fields["level"], fields["bonuses"]) == ("4", "dex save +3, stealth +5")
    assert fields["traits"] == "blindsight, leader, immune fire, immune prone"


def test_1e_headings():
    (abel,) = read("Name,HP,HD,THAC0,Move\nAbel,9,2+1,16,90", FIRST).creatures
    assert (abel.level, abel.hit_dice_bonus, abel.bonuses, abel.speed) == (2, 1, {"thac0": 16}, 90)


def test_a_monster_without_hit_points_comes_from_the_bestiary():
    imported = read("name,qty,ac\ngoblin,2,17", FIFTH)
    assert [(one.name, one.max_hp, one.ac) for one in imported.creatures] == [("Goblin", 7, 17)] * 2
    assert "bestiary" in imported.left_out[0]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"name,hp,ac\nAbel,10,12\n\nBea,plenty,13", 'Row 4, column "hp": .*"plenty"'),
        (b"name,hp\nAbel,", 'Row 2, column "hp": "Abel" needs hit points'),
        (b"name,hp,count\nAbel,3,few", 'Row 2, column "count": .*"few"'),
        (b"name,hp\nAbel,3,4", 'Row 2 has "4" beyond the last heading'),
        (b'name,hp\n"Abel,3\nBea,4', "Row 2 .* quotation mark"),
        (b"name,hp,HP\nAbel,3,4", 'Two columns are headed "HP"'),
        (b"name,hp", "holds no creatures"),
        (b"hp,ac\n3,4", "header row with name and hp"),
        (b"name,hp,count\nAbel,3,300\nBea,3,201", "500 creatures"),
        ("name,hp\nZoë,3".encode("cp1252"), "UTF-8"),
        ("name,hp\nAbel,3".encode("utf-16-le"), "UTF-8"),
        (b" " * (MAX_BYTES + 1), "5 MB"),
        (b"x\n" * 100_001, "100,000 lines"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_refusals(content, said):
    with pytest.raises(Refusal, match=said):
        read(content, FIFTH)


def test_a_data_set_with_whole_stat_blocks():
    block = "Abel\nAC 12\nActions\nJab. Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6\n+ 2) Pierc-\ning damage."
    text = (
        "name,cr,size,type,ac,hp,hp_number,speed,dex_save,resistances,immunities,senses,languages,full_text\n"
        'Abel,0.25,Medium or Small,Fey,12,9 (2d6 + 2),9,"Speed 10 ft., Fly 40 ft. (hover)",3,NA,"Fire; Prone",'
        f'Darkvision 60 ft.; Passive Perception 10,Sylvan; telepathy 30 ft.,"{block}"'
    )
    fields = fields_of(read(text, FIFTH).creatures[0], FIFTH)
    assert [fields[key] for key in ("size", "type", "speed", "bonuses", "attacks", "traits", "languages")] == [
        *("medium", "fey", "10, fly 40", "dex save +3", "Jab +4 1d6+2 piercing"),
        *("flying, immune fire, immune prone", "sylvan"),
    ]
