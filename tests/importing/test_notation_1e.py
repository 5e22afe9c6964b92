import pytest

from bot.errors import Refusal
from bot.importing.statblocks.notation_1e import translate
from bot.model.terms import Damage
from bot.rules.first.vocabulary import VOCABULARY
from bot.sheets.mapping import build

LURKER = {
    "name": "Fen Lurker",
    "size": "Large (14ft long)",
    "move": "90ft; 150ft swimming",
    "armour class": "–1 [21]",
    "hit dice": "5+2",
    "melee attacks": "2 claws (1d4+1 slashing) and 1 bite (2d6 + poison) or by weapon",
    "morale": "75",
}
CLASSIC = {
    "name": "Crag Flapper",
    "size": "M (6' tall)",
    "move": '6"/18"',
    "armor class": "4",
    "hit dice": "3 + 1",
    "no. of attacks": "3",
    "damage/attack": "1-3/1-3/2-8",
    "special attacks": "Swoop",
    "special defenses": "+1 or better weapon to hit",
}


def sheet(block=LURKER, /, **changes):
    return build(translate(block | {k.replace("_", " "): text for k, text in changes.items()})[0], VOCABULARY)


def routine(stats):
    damage = {attack.name: attack.damage[0].dice for attack in stats.attacks}
    return [damage[blow.attack] for blow in stats.routine]


def test_an_osric_block():
    lurker = sheet()
    assert (lurker.size, lurker.ac, lurker.max_hp, lurker.speed) == ("large", -1, 24, 90)
    assert (lurker.bonuses, lurker.traits) == ({"morale": 75}, ("tall",))
    assert [blow.attack for blow in lurker.routine] == ["claw", "claw", "bite"]
    assert [attack.damage for attack in lurker.attacks] == [(Damage("1d4+1", "slashing"),), (Damage("2d6"),)]


def test_a_classic_block():
    flapper = sheet(CLASSIC)
    assert (flapper.size, flapper.ac, flapper.max_hp, flapper.speed) == ("medium", 4, 14, 180)
    assert flapper.traits == ("flying",)
    assert routine(flapper) == ["1d3", "1d3", "2d4"]


@pytest.mark.parametrize(
    ("count", "damage", "blows"),
    [("2", "1-6", ["1d6"] * 2), ("4", "1-4 (×3)/2-7", ["1d4"] * 3 + ["1d6+1"]), ("1", "1d8 or by weapon", [])],
)
def test_classic_damage_is_counted_out(count, damage, blows):
    assert routine(sheet(CLASSIC | {"no. of attacks": count, "damage/attack": damage})) == blows


@pytest.mark.parametrize(
    ("text", "level", "bonus", "hit_points"),
    [
        ("1", 1, 0, 4),
        ("1–1", 1, -1, 3),
        ("1d8-1 hit points", 1, -1, 3),
        ("½", 0, 0, 2),
        ("1-4 hit points", 0, 0, 2),
        ("12 (+1d6 hp)", 12, 3, 57),
        ("8 + 1-2", 8, 1, 37),
        ("4-6", 4, 0, 18),
        ("1 to 12", 1, 0, 4),
        ("60 hp", 14, 0, 60),
    ],
)
def test_hit_dice(text, level, bonus, hit_points):
    lurker = sheet(hit_dice=text)
    assert (lurker.level, lurker.hit_dice_bonus, lurker.max_hp) == (level, bonus, hit_points)


def test_stated_hit_points_and_thac0_are_kept():
    lurker = sheet(hp="31", thac0="12")
    assert (lurker.max_hp, lurker.bonuses["thac0"]) == (31, 12)


@pytest.mark.parametrize(
    ("text", "speed", "flies"),
    [
        ("60ft; 240ft flying (AA:IV)", 240, True),
        ("180ft swimming", 180, False),
        ("90ft floating", 90, False),
        ('3"//12"', 30, False),
        ('9" (3")', 90, False),
        ("12", 120, False),
        ("Nil", 0, False),
    ],
)
def test_move(text, speed, flies):
    lurker = sheet(move=text)
    assert (lurker.speed, "flying" in lurker.traits) == (speed, flies)


@pytest.mark.parametrize(
    ("size", "tall"), [("L (12' tall)", True), ("L (11.5ft)", False), ("L (20ft wingspan)", False)]
)
def test_tall_begins_at_twelve_feet(size, tall):
    assert ("tall" in sheet(size=size).traits) == tall


def test_morale_that_does_not_apply_is_fearless():
    lurker = sheet(morale="N/A (fights on)")
    assert "fearless" in lurker.traits
    assert not lurker.bonuses


def test_another_editions_morale_is_not_taken_for_a_percentage():
    fields, notes = translate(LURKER | {"morale": "8"})
    assert "bonuses" not in fields
    assert any("morale" in note for note in notes)


def test_a_weapon_left_open_is_a_spear_and_is_noted():
    fields, notes = translate(LURKER | {"melee attacks": "1 weapon"})
    assert fields["attacks"].startswith("spear +0 1d6")
    assert any("1 weapon" in note for note in notes)


def test_choices_of_attack_make_no_routine():
    lurker = sheet(melee_attacks="1 spear (1d6 piercing and 1d4 fire) or 2 kicks (1d3 blunt)")
    assert [attack.damage for attack in lurker.attacks] == [
        (Damage("1d6", "piercing"), Damage("1d4", "fire")),
        (Damage("1d3", "bludgeoning"),),
    ]
    assert not lurker.routine


def test_the_first_of_several_figures_is_used_and_noted():
    fields, notes = translate(LURKER | {"hit dice": "3 to 8", "armour class": "2 [18] or 6 [14]", "size": "S to M"})
    assert (fields["level"], fields["ac"], fields["size"]) == ("3", "2", "small")
    assert all(word in " ".join(notes) for word in ("3 to 8", "armour classes", "sizes", "poison"))


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("size", "Varies"),
        ("move", "brisk"),
        ("armour class", "By armour"),
        ("hit dice", "N/A"),
        ("attacks", "2 (a) (b)"),
    ],
)
def test_an_unreadable_value_is_named_with_its_field(label, text):
    with pytest.raises(Refusal) as refusal:
        translate(LURKER | {label: text})
    assert f'{label} "{text}"' in str(refusal.value)
