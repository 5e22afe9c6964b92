import pytest

from bot.importing.building import sheet_of
from bot.importing.statblocks.notation_5e import Block5e, creature
from bot.rules.fifth.vocabulary import VOCABULARY as FIFTH
from bot.sheets.describe import fields_of


def read(label, text, key):
    raw = creature("Post", Block5e({"name": "Post", "hit points": "10", label: text}))
    stats, notes = sheet_of(raw, FIFTH, {})
    return fields_of(stats, FIFTH)[key], [note for note in notes if not note.startswith("not given")]


@pytest.mark.parametrize(
    ("text", "traits", "noted"),
    [
        (
            "Cold; Piercing and Slashing from Nonmagical Attacks that aren't Silvered",
            "resist cold, resist piercing unless magical or silvered, resist slashing unless magical or silvered",
            False,
        ),
        ("fire, nonmagical slashing", "resist fire, resist slashing unless magical", False),
        ("acid; piercing and slashing while asleep", "resist acid", True),
        ("None", "", False),
        (
            "piercing and slashing from nonmagical attacks, cold, acid",
            "resist piercing unless magical, resist slashing unless magical, resist cold, resist acid",
            False,
        ),
        (
            "slashing from nonmagical attacks not made with cold iron",
            "resist slashing unless magical or cold iron",
            False,
        ),
        ("slashing from weapons that aren't silvered", "resist slashing unless silvered", False),
        ("fire, damage from nonmagical weapons", "resist fire, resist physical unless magical", False),
        ("nonmagical piercing, and slashing", "resist piercing unless magical, resist slashing unless magical", False),
        ("cold, thunder (only when ethereal), fire", "resist cold, resist fire", True),
        ("cold; slashing from nonmagical attacks while in dim light", "resist cold", True),
        ("piercing from magic weapons wielded by good creatures", "", True),
        ("While masked: acid, cold, slashing from nonmagical attacks", "", True),
        ("one of the following: acid, cold, fire", "", True),
    ],
)
def test_resistances(text, traits, noted):
    typed, notes = read("damage resistances", text, "traits")
    assert (typed, bool(notes)) == (traits, noted)


@pytest.mark.parametrize(
    ("label", "text", "key", "typed"),
    [
        ("challenge", "1/4 (50 XP)", "level", "1"),
        ("challenge", "12 (XP 8,400; PB +4)", "level", "12"),
        ("armor class", "11 in small form, 13 (hide) in large form", "ac", "11"),
        ("size type", "Medium or Small Humanoid, Neutral", "size", "medium"),
        ("languages", "understands Orc and Giant but can't speak, telepathy 30 ft.", "languages", "orc, giant"),
        ("languages", "Orc plus any two languages", "languages", ""),
        ("armor class", "14 (natural armor), 11 while prone", "ac", "14"),
        ("armor class", "14 natural armor", "ac", "14"),
        ("hit points", "1,200 (many dice)", "hp", "1200"),
        ("languages", "hears the thoughts of whoever wound it", "languages", ""),
        ("skills", "Stealth +4 Sleight of Hand +2.", "bonuses", "stealth +4, sleight of hand +2"),
        ("saving throws", "Dex +5, WIS −1", "bonuses", "dex save +5, wis save -1"),
    ],
)
def test_lines(label, text, key, typed):
    assert read(label, text, key)[0] == typed
