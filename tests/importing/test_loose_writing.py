"""Creatures as people really write them. A guess is named, and what is in doubt is left out and named."""

import json
import time

import pytest

from bot.importing.reading import read, survey
from bot.rules.fifth.vocabulary import VOCABULARY as FIFTH
from bot.rules.first.vocabulary import VOCABULARY as FIRST
from bot.rules.third.vocabulary import VOCABULARY as THIRD
from bot.sheets.describe import fields_of

HEAD = "Abel\nSmall fey\nArmor Class 12\nHit Points 9\n"
SCORES = "STR DEX CON INT WIS CHA\n"
BITE = "Actions\nBite. Melee Weapon Attack: +4 to hit, reach 5 ft. "


def first(text, words=FIFTH):
    """The first creature's fields, and what the answer says beyond the defaults."""
    imported = read(text, words)
    notes = [note for note in imported.notes[0] if not note.startswith("not given")]
    return fields_of(imported.creatures[0], words), " | ".join(notes)


@pytest.mark.parametrize(
    ("cells", "attacks", "said"),
    [
        ("Bite,4,1d6+2,Piercing", "Bite +4 1d6+2 piercing", ""),
        ("Bite,-1,5 (1d6 + 2) piercing,", "Bite -1 1d6+2 piercing", ""),
        ("+4,,1d6,", "attack +4 1d6", ""),
        ("2,+4,1d6,", "attack +4 1d6; multiattack: attack x2", ""),
        ("Bite +4 1d6,,1d8,", "Bite +4 1d6", 'column "damage" was not read'),
        (",,12,", "", 'column "damage" was not read'),
        ("Bite/Claw,+4,1d6/1d4,", "", '"Bite/Claw" with damage "1d6/1d4" could not be joined into one attack'),
        ("Bite,,1d6,", "", '"Bite" with damage "1d6" could not be joined into one attack'),
    ],
)
def test_an_attack_spread_over_columns(cells, attacks, said):
    fields, notes = first(f"name,hp,attack,to hit,damage,damage type\nAbel,9,{cells}")
    assert (fields["attacks"], notes) == (attacks, said)


def test_a_1e_attack_in_columns_needs_no_bonus():
    fields, _ = first("name,hp,hd,attacks,damage\nAbel,9,2,2,1-4", FIRST)
    assert fields["attacks"] == "attack +0 1d4; multiattack: attack x2"


@pytest.mark.parametrize("date", ["4-Jan", "Jan-04", "1-Apr", "1/4/2024", "01.04.24", "2024-01-04 00:00:00"])
def test_a_challenge_rating_that_became_a_date(date):
    fields, notes = first(f"name,hp,cr\nAbel,9,{date}")
    assert (fields["challenge"], notes) == ("1/4 (50 XP)", f'the date "{date}" was read as challenge 1/4')


def test_current_and_maximum_hit_points():
    fields, notes = first("name,hp\nAbel,7/12")
    assert (fields["hp"], notes) == ("12", 'of "7/12" hit points, the maximum was read')
    assert '"12/7"' in survey("name,hp\nAbel,12/7", FIFTH).refused[0]


@pytest.mark.parametrize(
    ("text", "guessed"),
    [
        ("name,hp,str,dex,con\nAbel,9,3,-1,0", True),
        ("name,hp,str,dex,con\nAbel,9,+3,-1,+0", True),
        ("name,hp,str,dex,con\nAbel,9,16,8,10", False),
        (HEAD + SCORES + "+3 -1 0 +0 +0 +0", True),
        (HEAD + SCORES + "16 8 10 10 10 10\n+3 -1 +0 +0 +0 +0", False),
    ],
)
def test_modifiers_in_place_of_scores(text, guessed):
    fields, notes = first(text)
    assert [fields[key] for key in ("str", "dex", "con", "bonuses")] == ["16", "8", "10", ""]
    assert ("modifiers in place of scores" in notes) == guessed


def test_size_and_type_in_one_column():
    fields, notes = first('name,hp,meta\nAbel,9,"Large fey, neutral"')
    assert (fields["size"], fields["type"], notes) == ("large", "fey", "")
    assert first("name,hp,meta\nAbel,9,boss")[1] == 'column "meta" was not read'


def test_json_with_groups_and_objects():
    spit = "Ranged Weapon Attack: +3 to hit, range 20/60 ft. Hit: 3 (1d6) acid damage."
    abel = {
        "name": "Abel",
        "hp": 11,
        "stats": {"hp": 9, "str": 16, "luck": 3},
        "attacks": [{"name": "Bite", "to_hit": 4, "damage": "1d6+2", "type": "piercing"}],
        "actions": [{"name": "Spit", "description": spit}],
    }
    fields, notes = first(json.dumps(abel))
    assert (fields["hp"], fields["str"], notes) == ("11", "16", "keys not read: stats.hp, luck")
    assert fields["attacks"] == "Bite +4 1d6+2 piercing; Spit +3 1d6 acid ranged range 20/60"


BITTEN = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2)piercing damage."


@pytest.mark.parametrize("health", ["hp", "hit_points"])
@pytest.mark.parametrize("text_key", ["description", "desc", "text"])
@pytest.mark.parametrize("scores", [{"stats": {"str": 16}}, {"str": 16}, {"ability_scores": {"STR": 16}}])
def test_a_persons_own_json_is_not_taken_for_a_programs(health, text_key, scores):
    abel = {"name": "Abel", health: 9, "challenge_rating": 1, "actions": [{"name": "Bite.", text_key: BITTEN}]} | scores
    fields, notes = first(json.dumps(abel))
    assert (fields["hp"], fields["str"], fields["attacks"], notes) == ("9", "16", "Bite +4 1d6+2 piercing", "")


@pytest.mark.parametrize(
    "figures",
    [
        {"hp": {"average": 9, "formula": "2d8"}, "ac": [13], "stats": {"str": 16}},
        {"hp": {"current": 5, "max": 9}, "ac": {"value": 13}, "str": 16},
        {"hitPoints": 9, "armorClass": 13, "stats": [16, 12, 10, 8, 9, 7]},
        {"HP": {"Value": 9}, "AC": 13, "Abilities": {"Str": 16}},
    ],
)
def test_figures_with_details_in_a_persons_own_json(figures):
    more = {"Actions": [{"Name": "Bite", "Description": BITTEN}], "speed": {"walk": 40}, "saves": {"dex": 3}}
    fields, notes = first(json.dumps({"Name": "Abel"} | figures | more))
    assert [fields[key] for key in ("hp", "ac", "str", "speed", "bonuses")] == ["9", "13", "16", "40", "dex save +3"]
    assert (fields["attacks"], notes) == ("Bite +4 1d6+2 piercing", "")


@pytest.mark.parametrize(
    "actions", [{"Bite": BITTEN}, [{"title": "Bite", "body": BITTEN}], [{"name": "Bite", "entries": [BITTEN]}]]
)
def test_an_actions_text_is_found_wherever_it_is_kept(actions):
    assert first(json.dumps({"name": "Abel", "hp": 9, "actions": actions}))[0]["attacks"] == "Bite +4 1d6+2 piercing"


@pytest.mark.parametrize("layout", ["```statblock\n{}\n```", "---\n{}\n---"])
def test_a_note_may_say_description_for_desc(layout):
    block = f"name: Abel\nhp: 9\nstats: [16, 12, 10, 8, 9, 7]\nactions:\n- name: Bite\n  description: '{BITTEN}'"
    fields, notes = first(layout.format(block))
    assert (fields["str"], fields["attacks"], notes) == ("16", "Bite +4 1d6+2 piercing", "")


def test_keys_that_a_programs_format_lacks_are_named():
    abel = {"name": "Abel", "slug": "abel", "hit_points": 9, "strength": 16, "resistances": "fire", "saves": "Dex +3"}
    assert first(json.dumps(abel))[1] == "keys not read: resistances, saves"


@pytest.mark.parametrize(
    ("beside", "is_kept"), [({"to_hit": "+4", "dice": "1d6 + 2"}, False), ({"poison": "d6"}, True)]
)
def test_a_figure_beside_an_entry_is_kept_unless_its_text_gives_it(beside, is_kept):
    abel = {"name": "Abel", "hp": 9, "actions": [{"name": "Bite", "description": BITTEN, **beside}]}
    assert bool(read(json.dumps(abel), FIFTH).creatures[0].attacks[0].on_hit) == is_kept


def test_a_remark_among_the_skills_is_named_and_passed_over():
    fields, notes = first(json.dumps({"name": "Abel", "hp": 9, "skills": "Stealth +4 (+6 in dim light, or dark)"}))
    assert (fields["bonuses"], notes) == ("stealth +4", "what stands in brackets among its skills was not read")


def test_a_json_attack_with_more_than_its_figures_is_refused():
    bite = {"name": "Bite", "to_hit": 4, "damage": "1d6", "poison": "2d6"}
    assert '"attacks"' in survey(json.dumps({"name": "Abel", "hp": 9, "attacks": [bite]}), FIFTH).refused[0]


@pytest.mark.parametrize(
    ("defence", "count", "said"),
    [
        ("Damage Immunities all damage except fire and radiant", 11, False),
        ("Damage Immunities all; except fire", 0, True),
        ("Damage Immunities all except from magic weapons", 0, True),
        ("Damage Resistances all but fire (while raging)", 0, True),
        ("Condition Immunities all", 0, True),
    ],
)
def test_all_damage_except(defence, count, said):
    fields, notes = first(HEAD + defence)
    assert (len(fields["traits"].split()) // 2, "not applied" in notes) == (count, said)
    assert "fire" not in fields["traits"]


def test_jotted_attacks():
    imported = read(HEAD + "Attacks: claw +5 (1d6+3 slashing), longbow +4 1d8\nRanged: quill +3 1d4", FIFTH)
    attacks = [(attack.name, attack.bonus, not attack.melee) for attack in imported.creatures[0].attacks]
    assert attacks == [("claw", 5, False), ("longbow", 4, True), ("quill", 3, True)]
    assert sum("was read as typed attacks" in note for note in imported.left_out) == 2


@pytest.mark.parametrize("line", ["Attacks: two claws +5 1d6", "Bite +4 1d6 twice", "Touch +2 1d8 healing"])
def test_a_jotting_that_says_more_is_left_to_the_gm(line):
    fields, notes = first(HEAD + line)
    assert (fields["attacks"], "not wholly run" in notes) == ("", True)


@pytest.mark.parametrize(
    ("hit", "said"),
    [
        ("Hit 5 (1d6 + 2)piercing damage & 3 (1d6) fire damage.", ""),
        ("Hit: 5 (1d6 + 2) piercing damage, 3 (1d6) fire damage.", ""),
        ("Hit: `dice:1d6+2|avg|text(5)` (`1d6 + 2`) piercing damage plus `dice: 1d6` fire damage.", ""),
        ("Hit: 5 (ld6 + 2) piercing damage plus 3 (1d6) fire damage.", '"ld6" was read as 1d6'),
        ("Hit: 5 (1d6 + 2) piercing damage plus 3 (1 d 6) fire damage.", '"1 d 6" was read as 1d6'),
    ],
)
def test_loose_and_scanned_attacks(hit, said):
    fields, notes = first(HEAD + BITE + hit)
    assert (fields["attacks"], notes) == ("Bite +4 1d6+2 piercing plus 1d6 fire", said)


def test_a_count_and_a_rating_beside_the_name():
    imported = read("Idle Rat (CR 1/8) x3\nArmor Class (AC): 12\nHit Points (HP): 4\nType: beast", FIFTH)
    fields = fields_of(imported.creatures[0], FIFTH)
    assert [fields[key] for key in ("name", "challenge", "ac", "type")] == ["Idle Rat", "1/8 (25 XP)", "12", "beast"]
    assert len(imported.creatures) == 3
    assert "read as 3 of them" in imported.left_out[-1]


def test_a_5e_block_on_one_line_reads_as_it_does_on_many():
    block = (
        f"{HEAD}Speed 25 ft.\nSTR 8 (-1) DEX 14 (+2)\nSkills Stealth +4\nChallenge 1/4 (50 XP)\n{BITE}"
        "Hit: 5 (1d6 + 2) piercing damage. The target must succeed on a DC 11 Strength saving throw or be knocked"
        " prone.\nSpit. Ranged Weapon Attack: +4 to hit, range 20/60 ft. Hit: 3 (1d6) acid damage."
    )
    assert read(block.replace("\n", " "), FIFTH).creatures == read(block, FIFTH).creatures


def test_a_1e_adventures_short_block():
    imported = read('4 imps: AC 6; MV 9"; HD 1; hp 5, 4, 4, 3; #AT 1; D 1-8', FIRST)
    assert [(one.ac, one.speed, one.max_hp, len(one.attacks)) for one in imported.creatures] == [(6, 90, 5, 1)] * 4
    assert any("4, 4, 3" in note for note in imported.left_out)


def test_a_35_adventures_short_block():
    line = "Imp: Small fey; HD 2d6+2; hp 9; Spd 20 ft.; AC 14, touch 13; Grp -3; Atk +3 melee (1d4+1, claw)"
    fields, _ = first(line, THIRD)
    assert [fields[key] for key in ("size", "hp", "ac", "speed")] == ["small", "9", "14", "20"]
    assert fields["attacks"].startswith("claw +3 1d4+1")
    assert "grapple -3" in fields["bonuses"]


@pytest.mark.parametrize(
    ("opening", "repeated", "words"),
    [
        (HEAD, "a +1 1d6, ", FIFTH),
        (HEAD, "`dice:1|aaaaaaaa", FIFTH),
        (HEAD + BITE, " to hit Hit: 1 (ld", FIFTH),
        ("Abel AC 1 hp 1 speed 1 ", "a. B ", FIFTH),
        ("Imp: AC 1; hp 1; ", "+1 melee (a; ", FIRST),
    ],
    ids=["jottings", "rollers", "hits", "one line", "adventure"],
)
def test_repetition_takes_little_time(opening, repeated, words):
    start = time.process_time()
    survey(HEAD * (words is FIFTH) + "\n" + (opening + repeated * (18_000 // len(repeated)) + "\n") * 5, words)
    assert time.process_time() - start < 10
