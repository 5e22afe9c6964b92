import pytest

from bot.errors import Refusal
from bot.importing.statblocks.notation_5e import translate
from bot.rules.fifth.vocabulary import VOCABULARY as FIFTH
from bot.sheets.describe import fields_of
from bot.sheets.mapping import build

BITE = "Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage"
CLAW = "Claw. Melee Attack Roll: +4, reach 5 ft. Hit: 4 (1d4 + 2) Slashing damage."


def read(label, text, key):
    fields, notes = translate({"name": "Post", "hit points": "10", label: text})
    return fields_of(build(fields, FIFTH), FIFTH)[key], notes


@pytest.mark.parametrize(
    ("ending", "more_damage", "noted"),
    [
        (".", "", False),
        (" plus 3 (1d6) fire damage.", " plus 1d6 fire", False),
        (", or 6 (1d8 + 2) piercing damage when grown, plus 3 (1d6) fire damage.", " plus 1d6 fire", True),
        (", plus 2 (1d4) Piercing damage if it is raining.", "", True),
        (". The target saves or takes 7 (2d6) poison damage.", "", True),
    ],
)
def test_only_damage_that_every_hit_deals_is_read(ending, more_damage, noted):
    notes = ["not read: other effects of Bite"] * noted
    assert read("actions", BITE + ending, "attacks") == (f"Bite +4 1d6+2 piercing{more_damage}", notes)


@pytest.mark.parametrize(
    ("action", "typed"),
    [
        (
            "Pot. Melee or Ranged Weapon Attack: +3 to hit, reach 5 ft. or range 20/60 ft. Hit: 1 fire damage.",
            "Pot +3 1 fire thrown range 20/60",
        ),
        (
            "Ray. Ranged Spell Attack: +3 to hit, range 90 ft. Hit: 7 (2d6) cold damage.",
            "Ray +3 2d6 cold ranged natural magical range 90",
        ),
        ("Glue (1/Day). Weapon Attack: +3 to hit, reach 10 ft. Hit: The target sticks.", "Glue +3 no damage reach 10"),
        ("Pot. +3 to hit, 1d6+1 bludgeoning", "Pot +3 1d6+1 bludgeoning"),
    ],
)
def test_kinds_of_attack(action, typed):
    assert read("actions", action, "attacks")[0] == typed


@pytest.mark.parametrize(
    ("prose", "routine"),
    [
        ("It makes three attacks: one with its bite and two with its claws.", "Bite, Claw x2"),
        ("It makes one Bite attack and two Claw attacks.", "Bite, Claw x2"),
        ("It makes two claw attacks or three bite attacks.", "Claw x2"),
        ("It makes two attacks, using Claw or Bite in any combination.", "Claw x2"),
        ("It makes two melee attacks.", "Bite x2"),
        ("It makes three attacks: one with its bite and two with its feet.", ""),
        ("It attacks once for each head.", ""),
    ],
)
def test_a_multiattack_is_read_or_reported(prose, routine):
    attacks, notes = read("actions", f"Multiattack. {prose}\n{BITE}.\n{CLAW}", "attacks")
    assert attacks.partition("multiattack: ")[2] == routine
    assert notes == ["actions not read: Multiattack"] * (not routine)


def test_unreadable_damage_is_refused():
    with pytest.raises(Refusal, match='damage of "Bite"'):
        read("actions", BITE.replace("1d6", "ld6"), "attacks")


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
        ("saving throws", "Dex +5, WIS −1", "bonuses", "dex save +5, wis save -1"),
    ],
)
def test_lines(label, text, key, typed):
    assert read(label, text, key)[0] == typed
