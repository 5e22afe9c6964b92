from pathlib import Path

import pytest

from bot.errors import Refusal
from bot.importing.reading import read
from bot.rules.fifth.vocabulary import VOCABULARY as FIFTH
from bot.rules.first.vocabulary import VOCABULARY as FIRST
from bot.rules.third.vocabulary import VOCABULARY as THIRD

SAMPLES = {path.stem: path.read_text(encoding="utf-8") for path in Path(__file__).with_name("samples").glob("*.txt")}
HEAD = "Abel\nSmall fey\nArmor Class 12\nHit Points 9\n"


@pytest.mark.parametrize(
    "scores",
    [
        "STR DEX\n18 (+4) 8 (−1)",
        "STR\nDEX\n18\n8",
        "STR\n18\n(+4)\nDEX\n8 (–1)",
        "Strength: 18, Dexterity: 8",
        "Mod Save\nStr\n18\n+4\n+4\nDex\n8\n−1\n−1",
    ],
)
def test_scores_in_a_row_a_column_or_interleaved(scores):
    (abel,) = read(HEAD + scores, FIFTH).creatures
    assert (abel.scores, abel.bonuses) == ({"str": 18, "dex": 8}, {})


@pytest.mark.parametrize(
    ("text", "name", "size"),
    [
        ("Abel\nAC 12, HP 9, Speed 25", "Abel", "medium"),
        ("Name: Abel\nSmall fey\nac: 12\nhp: 9", "Abel", "small"),
        ("Abel\nSmall fey\nArmor Class\n12\nHit Points\n9", "Abel", "small"),
        ("Speed Demon\nSmall fiend\nAC 12\nHP 9", "Speed Demon", "small"),
        ("Huge Spider\nAC 12\nHP 9", "Huge Spider", "medium"),
    ],
)
def test_short_blocks(text, name, size):
    creatures = read(f"{text}\n\n{text}", FIFTH).creatures
    assert [(one.name, one.size, one.ac, one.max_hp) for one in creatures] == [(name, size, 12, 9)] * 2


def test_an_attack_may_have_its_name_on_a_line_of_its_own():
    (abel,) = read(HEAD + "Bite\nMelee Weapon Attack: +2 to hit. Hit: 1 piercing damage.", FIFTH).creatures
    assert [attack.name for attack in abel.attacks] == ["Bite"]


def test_several_blocks_under_a_title():
    imported = read(f"My monsters.\n{SAMPLES['2014']}\n{HEAD}\n{SAMPLES['2024']}", FIFTH)
    assert [(one.name, len(one.attacks)) for one in imported.creatures] == [
        ("Mire Warden", 1),
        ("Abel", 0),
        ("Mire Warden", 1),
    ]
    assert '"My monsters."' in imported.left_out[0]


def test_third_edition_blocks():
    first, second = read(SAMPLES["third-edition"] * 2, THIRD).creatures
    assert first == second
    assert (first.name, first.size, first.max_hp, first.ac, first.scores["str"]) == ("Mire Warden", "large", 29, 16, 21)
    assert (first.bonuses["move silently"], first.attacks[0].bonus, first.defences[0].amount) == (2, 8, 5)


def test_first_edition_blocks():
    first, second = read(SAMPLES["first-edition"] * 2, FIRST).creatures
    assert first == second
    assert (first.name, first.ac, first.speed, first.level, len(first.routine)) == ("Mire Warden", 5, 90, 4, 2)


@pytest.mark.parametrize(
    ("text", "words", "said"),
    [
        (SAMPLES["third-edition"], FIFTH, "a 3.5 stat block, but the rules here are 5e"),
        (SAMPLES["first-edition"], THIRD, "a 1e stat block"),
        (SAMPLES["2014"] + SAMPLES["third-edition"], FIFTH, "Line 32 has a second armor class"),
        (SAMPLES["first-edition"].replace("SIZE Large", "SIZE Large Huge"), FIRST, "one column at a time"),
        (HEAD.replace("9", "plenty"), FIFTH, '"Abel" at line 1, hp: .*"plenty"'),
        (HEAD + "Skills Stealth lots", FIFTH, '"stealth lots" among its skills'),
        (HEAD + "STR DEX\n18", FIFTH, "DEX has no score"),
        (HEAD + "STR 18 DEX lots", FIFTH, '"lots"'),
        (HEAD + "Bea\nSmall fey\nArmor Class 11", FIFTH, '"Bea" needs hit points'),
        (HEAD + "Bea\nArmor Class 11", FIFTH, "second armor class"),
        ("Armor Class 12\nHit Points 9", FIFTH, "needs a name"),
        ("Dear diary", FIFTH, "No creature was found"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else value.key,
)
def test_refusals(text, words, said):
    with pytest.raises(Refusal, match=said):
        read(text, words)
