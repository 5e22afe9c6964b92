import pytest

from bot.errors import Refusal
from bot.importing.statblocks.notation_35 import specials, translate
from bot.model.terms import Damage, Defence
from bot.rules.third.vocabulary import VOCABULARY
from bot.sheets.mapping import build

BRUTE = {
    "name": "Fen Brute",
    "size type": "Large Giant",
    "hit dice": "5d8+15 plus 2d10+6 (54 hp)",
    "initiative": "–1",
    "speed": "30 ft. in hide armor (6 squares); base speed 40 ft.",
    "armor class": "17 (–1 size, –1 Dex, +9 natural), touch 8, flat-footed 17",
    "attack": "Greataxe +11 melee (3d6+7/×3) or javelin +4 ranged (1d8+5)",
    "full attack": "Greataxe +9/+4 melee (3d6+7/×3) and 2 horns +4 melee (1d6+2); or javelin +4 ranged (1d8+5)",
    "space/reach": "10 ft./10 ft. (5 ft. with horns)",
    "special attacks": "Trample 2d6+7",
    "special qualities": "Scent",
    "saves": "Fort +9 (+13 against poison), Ref +0*, Will −2",
    "abilities": "Str 21, Dex 8, Con 17, Int 6, Wis 10, Cha 7",
    "skills": "Knowledge (bogs, fens) +2, Knowledge (local) +5 Tumble –1*, Juggle +3",
    "feats": "Improved Overrun, Combat Reflexes B, Toughness",
}


def sheet(**changes):
    return build(translate(BRUTE | {k.replace("_", " "): text for k, text in changes.items()})[0], VOCABULARY)


def test_figures():
    brute = sheet()
    assert (brute.name, brute.size, brute.max_hp, brute.ac, brute.level) == ("Fen Brute", "large", 54, 17, 7)
    assert brute.scores == {"str": 21, "dex": 8, "con": 17, "int": 6, "cha": 7}
    saves = {"fortitude": 9, "reflex": 0, "will": -2}
    assert brute.bonuses == saves | {"initiative": -1, "touch ac": 8, "knowledge": 5, "tumble": -1}


def test_an_attack_has_its_single_bonus_and_the_routine_its_own():
    brute = sheet()
    assert [(a.name, a.bonus, a.melee) for a in brute.attacks] == [
        ("greataxe", 11, True),
        ("javelin", 4, False),
        ("horn", 4, True),
    ]
    assert [(b.attack, b.bonus) for b in brute.routine] == [("greataxe", 9), ("greataxe", 4), *[("horn", None)] * 2]


def test_reach_is_the_creatures_unless_stated_and_doubles_with_a_reach_weapon():
    assert [attack.reach for attack in sheet().attacks if attack.melee] == [10, 5]
    assert sheet(attack="Longspear +9 melee (2d6+7)").attacks[0].reach == 20


def test_criticals_and_extra_damage():
    bite = sheet(attack="Bite + 6 melee (1d8–1/18–20/x3 plus 1d6 fire plus 1d4 Wisdom drain)").attacks[0]
    assert (bite.bonus, bite.threat, bite.multiplier) == (6, 18, 3)
    assert bite.damage == (Damage("1d8-1", "piercing"), Damage("1d6", "fire"))


def test_an_off_hand_has_its_own_damage():
    brute = sheet(attack="—", full_attack="2 daggers +3 melee (1d6+2/19–20, 1d6+1/19–20)")
    assert [blow.attack for blow in brute.routine] == ["dagger", "dagger (2)"]
    assert [attack.damage[0].dice for attack in brute.attacks] == ["1d6+2", "1d6+1"]


def test_blows_pass_the_creatures_own_kind_of_damage_reduction():
    axe, _, horn = sheet(size_type="Large Outsider (Evil)", special_qualities="DR 5/magic").attacks
    assert {"evil", "magical"} & set(axe.properties) == {"evil"}
    assert {"evil", "magical"} <= set(horn.properties)


def test_trample_counts_as_a_feat_and_not_as_a_special_attack():
    assert sheet().traits == ("combat reflexes", "improved overrun")
    assert sheet(feats="Trample, Ride-By Attack").traits == ("ride-by attack", "trample")


@pytest.mark.parametrize(
    ("text", "speed", "flies"),
    [
        (BRUTE["speed"], 30, False),
        ("10 ft. (2 squares), fly 80 ft. (average)", 80, True),
        ("40 ft., fly 20 ft. (poor)", 40, True),
        ("5 ft. (1 square), swim 50 ft.", 5, False),
        ("Swim 60 ft. (12 squares)", 60, False),
    ],
)
def test_speed(text, speed, flies):
    brute = sheet(speed=text)
    assert (brute.speed, "flying" in brute.traits) == (speed, flies)


def test_lists_of_defences_end_where_the_next_quality_begins():
    qualities = "Damage reduction 10/cold iron or good, immunity to sleep, fear, and acid, poison, "
    assert sheet(special_qualities=qualities + "resistance to cold 5 and fire 10 spell resistance 12").defences == (
        Defence("resist", "physical", 10, ("cold iron", "good")),
        Defence("immune", "frightened"),
        Defence("immune", "acid"),
        Defence("resist", "cold", 5),
        Defence("resist", "fire", 10),
    )


@pytest.mark.parametrize(
    ("kind", "no_criticals", "no_fear"),
    [("Undead", True, True), ("Plant", True, True), ("Elemental (Air)", True, False), ("Giant", False, False)],
)
def test_type_gives_immunities(kind, no_criticals, no_fear):
    brute = sheet(size_type=f"Large {kind}")
    assert (brute.immune_to("critical hits"), brute.immune_to("frightened")) == (no_criticals, no_fear)


def test_the_mindless_know_no_fear():
    brute = sheet(abilities="Str 21, Dex 8, Con 17, Int —, Wis 10, Cha 7")
    assert brute.immune_to("frightened")
    assert brute.modifier("int") == 0


def test_notes_name_what_is_left_out():
    notes = " ".join(translate(BRUTE | {"attack": "Sting +3 melee (1d4 plus poison) or web +2 ranged"})[1])
    assert all(word in notes for word in ("juggle", "knowledge", "web"))


def test_what_a_block_lists_becomes_entries_with_their_paragraphs():
    block = BRUTE | {"attack": "Sting +3 melee (1d4 plus poison)"}
    found = {entry.name: entry.text for entry in specials(block, ["Poison (Ex): Injury,", "Fortitude DC 12."])}
    assert found["poison (Ex)"] == "With sting. Injury, Fortitude DC 12."
    assert {"trample", "scent"} <= {name.split()[0] for name in found}


def test_a_bare_block_says_what_it_assumes():
    fields, notes = translate({"name": "Lump", "hd": "2d8+2", "ac": "12"})
    assert (fields["hp"], fields["level"], fields["ac"]) == ("11", "2", "12")
    assert {"no speed given", "no attack given", "no abilities given"} <= set(notes)


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("size type", "Enormous Giant"),
        ("hit dice", "lots"),
        ("armor class", "thick hide"),
        ("speed", "brisk"),
        ("saves", "Fort +2"),
        ("abilities", "Str 21"),
        ("attack", "Bites hard"),
        ("attack", "Bite +4 melee (1d6?3)"),
        ("full attack", "900 claws +4 melee (1d6)"),
    ],
)
def test_an_unreadable_value_is_named_with_its_field(label, text):
    with pytest.raises(Refusal) as refusal:
        translate(BRUTE | {label: text})
    assert f'{label} "{text}"' in str(refusal.value)
