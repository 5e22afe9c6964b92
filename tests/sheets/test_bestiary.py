import msgspec
import pytest

from bot.model.stats import Stats
from bot.rules.fifth.vocabulary import VOCABULARY as FIFTH
from bot.rules.first.vocabulary import VOCABULARY as FIRST
from bot.rules.third.vocabulary import VOCABULARY as THIRD
from bot.sheets import bestiary
from bot.sheets.describe import attack_text, fields_of
from bot.sheets.mapping import build


@pytest.mark.parametrize("words", [FIFTH, THIRD, FIRST], ids=lambda words: words.key)
def test_every_monster_can_be_stored_and_described(words):
    for name in bestiary.names(words):
        monster = bestiary.find(name, words)
        assert monster.name == name
        assert msgspec.json.decode(msgspec.json.encode(monster), type=Stats) == monster
        fields = fields_of(monster, words)
        assert fields_of(build(fields, words, monster), words) == fields


def test_the_whole_srd_is_there():
    assert len(bestiary.names(FIFTH)) == 334


@pytest.mark.parametrize(
    ("name", "key", "text"),
    [
        ("gOBLIN", "bonuses", "stealth +6"),
        ("Azer", "ac", "17"),
        ("Mage", "ac", "12"),
        ("Giant Shark", "speed", "0, swim 50"),
        ("Griffon", "speed", "30, fly 80"),
        ("Cat", "attacks", "Claws +0 1 slashing"),
        (
            "Ape",
            "attacks",
            "Fist +5 1d6+3 bludgeoning; Rock +5 1d6+3 bludgeoning ranged range 25/50; multiattack: Fist x2",
        ),
        ("werewolf", "name", "Werewolf"),
        ("Wolf", "languages", "none"),
        ("Commoner", "languages", ""),
        ("Shrieker", "traits", "blindsight, immune blinded, immune frightened, immune deafened"),
    ],
)
def test_figures_from_the_srd(name, key, text):
    assert fields_of(bestiary.find(name, FIFTH), FIFTH)[key] == text


def test_without_a_ruleset_an_attack_shows_every_property():
    greatclub, _ = bestiary.find("Ogre", FIFTH).attacks
    assert attack_text(greatclub) == "Greatclub +6 2d8+4 bludgeoning two-handed"


def test_only_a_whole_name_is_found_and_others_get_suggestions():
    assert bestiary.find("Gobl", FIFTH) is None
    assert bestiary.near("Gobiln", FIFTH)[0] == "Goblin"
    assert "Goblin" in bestiary.near("goblin boss", FIFTH)
    assert bestiary.near("Xyzzy", FIFTH) == []
