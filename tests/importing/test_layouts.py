"""Notes, web pages and tables as people keep them."""

import pytest

from bot.errors import Refusal
from bot.importing.reading import read, survey
from bot.rules.fifth.vocabulary import VOCABULARY as FIFTH
from bot.rules.third.vocabulary import VOCABULARY as THIRD
from bot.sheets.describe import defence_text

HEAD = "Abel\nSmall fey\nArmor Class 12\nHit Points 9\n"
FIGURES = "- **Armor Class** 12\n- **Hit Points** 9 (`2d6 + 2`)\n- **Damage Resistances** [cold](rules.md#cold)\n"


def defences(stats):
    return [*map(defence_text, stats.defences)]


@pytest.mark.parametrize(
    "text",
    [
        f"# Abel\n![](abel.png#token)\n*Small fey, neutral*\n\n{FIGURES}",
        f"# [[Bestiary/abel|Abel]]\n![[abel.png]]\nA long tale.\n\n## Stat Block\n*Small fey*\n\n{FIGURES}",
        f"---\ntags:\n- size/large\nhp: 1\n---\n# Abel\n*Source: Me*\n"
        f"```ad-statblock\ntitle: Abel\n*Small fey*\n{FIGURES}```",
        f"# Abel\n**Abel** is a *Small Fey* of the fens.\n\n{FIGURES}",
        "{{monster\n## Abel\n*Small fey*\n___\n**Armor Class** :: 12\n**Hit Points** :: 9\n**Resist** :: cold\n}}",
        "> [!info] Abel\n> Small fey\n> **Armor Class.** 12\n> **Hit Points.** 9\n> **Damage Resistances.** cold",
        "<h2>Abel</h2><p><i>Small fey</i></p><p><b>AC</b> 12<br><b>HP</b> 9<br><b>Resistances</b>&nbsp;Cold</p>",
        "## Abel\nSmall fey\n\n| AC | HP | Resistances |\n|--|--|--|\n| 12 | 9 | cold |",
        "Abel\nSmall fey\nArmor Class 12 Hit Points 9 Damage Resistances cold",
        "Abel Small fey\nArmor Class 12\nHit Points 9\nresistances cold",
        "```statblock\nname: Abel\nsize: Small\nac: 12\nhp: 9\ndamage_resistances: '[cold](x.md)'\n```",
        "Lore.\n> ```statblock\n> name: Abel\n> size: Small\n> ac: 12\n> hp: 9\n> damage_resistances: cold\n> ```",
        "name: Abel\nsize: Small\nac: 12\nhp: 9\ndamage_resistances: cold\nstats: [10, 10, 10, 10, 10, 10]",
        "---\nsize: small\nAC: 12\nHP: 9\nresistances: [cold]\n---\n# Abel\nLore.",
    ],
    ids=range(14),
)
def test_each_way_to_write_a_note(text):
    (abel,) = read(text, FIFTH).creatures
    assert (abel.name, abel.size, abel.ac, abel.max_hp, defences(abel)) == ("Abel", "small", 12, 9, ["resist cold"])


@pytest.mark.parametrize("line", ["Wards: cold, acid", "Embers 3 (1d6)", "wards: cold", "**Wards** cold"])
def test_an_unknown_line_is_named_and_spoils_no_other(line):
    imported = read(f"{HEAD}Damage Vulnerabilities fire\n{line}\nSpeed 25 ft.", FIFTH)
    (abel,) = imported.creatures
    assert (defences(abel), abel.speed) == (["vulnerable fire"], 25)
    assert f'Abel: line 6 was not understood: "{line.replace("*", "")}"' in imported.left_out


def test_wrapped_figures_are_joined():
    (abel,) = read(f"{HEAD}Immunities Poison;\nCharmed, Prone\nLanguages Deep\nSpeech\nCR 1", FIFTH).creatures
    assert defences(abel) == ["immune poison", "immune charmed", "immune prone"]
    assert abel.languages == ("deep speech",)


@pytest.mark.parametrize(
    "table",
    [
        "|STAT|SCORE|MOD|SAVE|\n|-|-|-|-|\n"
        + "".join(f"|{a}|14|+2|+{5 if a == 'DEX' else 2}|\n" for a in ("STR", "DEX")),
        "|Stat|STR|DEX|CON|INT|WIS|CHA|\n|Value|14|14|10|10|10|10|\n|Mod|2|2|0|0|0|0|\n|Save|2|5|0|0|0|0|",
    ],
)
def test_tables_of_scores(table):
    (abel,) = read(HEAD + table, FIFTH).creatures
    assert (abel.scores, abel.bonuses) == ({"str": 14, "dex": 14}, {"dex save": 5})


def test_two_attacks_on_one_line():
    blow = "Melee Weapon Attack: +2 to hit, reach 5 ft., one target. Hit: 1 piercing damage."
    (abel,) = read(f"{HEAD}Actions\nBeak. {blow} Talons. {blow}", FIFTH).creatures
    assert [attack.name for attack in abel.attacks] == ["Beak", "Talons"]


def test_a_description_is_not_part_of_the_last_action():
    imported = read(f"{HEAD}## Actions\n***Hum.*** It hums.\n## Lore\nIt likes fens.", FIFTH)
    assert "fens" not in repr(imported.creatures)
    assert 'Abel: the text under "Lore" was not read' in imported.left_out


ROWS = [
    ("", "Pup", "Dam"),
    ("", "Small Animal", "Large Animal"),
    ("Hit Dice:", "1d8 (4 hp)", "4d8+4 (22 hp)"),
    ("Armor Class:", "11, touch 11, flat-footed 11", "14, touch 9, flat-footed 14"),
    ("Attack:", "Bite +0 melee (1d4--1)", "Bite +5 melee (1d8+3)"),
]
RULE = "  " + " ".join(["-" * 30] * 3)
GRID = "+" + "+".join(["-" * 30] * 3) + "+"


@pytest.mark.parametrize(
    "text",
    [
        "\n".join("\t".join(row) for row in ROWS),
        "\n".join(f"| {' | '.join(row)} |" for row in ROWS),
        "\n".join("   ".join(row) for row in ROWS),
        "<table>" + "".join("<tr><td>" + "</td>\n<td>".join(row) + "</td></tr>" for row in ROWS) + "</table>",
        "\n".join([RULE, *("  " + " ".join(cell.ljust(30) for cell in row) for row in ROWS), RULE]),
        "\n".join([GRID, *(f"|{'|'.join(cell.ljust(30) for cell in row)}|\n{GRID}" for row in ROWS)]),
    ],
    ids=["tabs", "bars", "spaces", "html", "ruled", "grid"],
)
def test_a_table_with_a_column_for_each_creature(text):
    found = [(c.name, c.size, c.max_hp, c.ac, c.attacks[0].damage[0].dice) for c in read(text, THIRD).creatures]
    assert found == [("Pup", "small", 4, 11, "1d4-1"), ("Dam", "large", 22, 14, "1d8+3")]


def test_one_bad_creature_spoils_no_other():
    imported = survey(HEAD + HEAD.replace("Abel", "Bea").replace("9", "plenty") + HEAD.replace("Abel", "Cai"), FIFTH)
    assert [stats.name for stats in imported.creatures] == ["Abel", "Cai"]
    (cause,) = imported.refused
    assert cause.startswith('"Bea" at line 5, hp:')


BOMB = "a: &a [x, x]\n" + "".join(f"{b}: &{b} [*{a}, *{a}]\n" for a, b in zip("abcdefgh", "bcdefghi", strict=True))


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (f"```statblock\n{BOMB}```", "alias"),
        (f"```statblock\nname: {'[' * 5000}\n```", "nest"),
        ("Lore\n```statblock\nname: Abel\nhp: [9\n```", "broken at line 5"),
        ("```statblock\nname: Abel\nhp: 9\nstats: [1, 2]\n```", "2 numbers"),
        ("[a" * 300_000, "too much markdown"),
        (b"PK\x03\x04\xff", "Excel"),
        (b"\x89PNG\r\n", "a picture"),
        (b'<?xml version="1.0"?>\n<compendium>', "XML"),
        ('{"schema_version": 3, "character": {"name": "Abel", "attribs": []}}', "Roll20"),
        ("https://www.dndbeyond.com/characters/1", "does not open links"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_what_is_not_read_is_named(content, said):
    with pytest.raises(Refusal, match=said):
        read(content, FIFTH)
