"""The reader of stat block wording. The monsters here are made up."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.model.abilities import Apply, If, Push, Remind, Save
from bot.model.stats import Stats
from bot.model.terms import Aim, Damage, Lasting
from bot.rules import VOCABULARIES
from bot.sheets.abilities import Entry, with_entries
from bot.sheets.describe import attack_text, routine_text
from bot.sheets.mapping import build

FIFTH = VOCABULARIES["5e"]
BITE = "Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage"
CLAW = "Claw. Melee Attack Roll: +4, reach 5 ft. Hit: 4 (1d4 + 2) Slashing damage."
HALF_OF_FIRE = Save("dex save", 12, damage=(Damage("3d6", "fire"),), half=True)


def sheet(abilities, rules="5e", **fields):
    return build({"name": "Bog Lurker", "hp": "10", "abilities": abilities, **fields}, VOCABULARIES[rules])


@pytest.mark.parametrize(
    "text",
    [
        "The lurker exhales fire in a 15-foot cone. Each creature in that area must make a DC 12 Dexterity saving "
        "throw, taking 10 (3d6) fire damage on a failed save, or half as much damage on a successful one.",
        "Dexterity Saving Throw: DC 12, each creature in a 15-foot Cone. Failure: 10 (3d6) Fire damage. "
        "Success: Half damage.",
        "Flames fill a 15-ft. cone. Creatures in the area make a DC 12 DEX save  taking 3d6 fire damage on a failure "
        "or half damage on a success.",
        "Each creature in a 15-foot cone takes 10 (3d6) fire damage, or half damage with a successful DC 12 Dexterity "
        "saving throw.",
    ],
)
def test_each_publishers_breath_is_the_same_action(text):
    (breath,) = sheet(f"Breath (Recharge 5–6). {text}").actions
    assert (breath.steps, breath.aim, breath.text) == ((HALF_OF_FIRE,), Aim("cone", size=15), "")
    assert (breath.cost.pool.refills, breath.cost.pool.recharge) == ("recharge", 5)


@pytest.mark.parametrize(
    ("ending", "rider"),
    [
        (
            ". The target must succeed on a DC 11 Strength saving throw or be pushed 10 feet and knocked prone.",
            (Save("str save", 11, failed=(Push(10), Apply("prone"))),),
        ),
        (
            ", and the target has the Poisoned condition until the start of the lurker's next turn.",
            (Apply("poisoned", lasts=Lasting(until="start", whose="user")),),
        ),
        (
            ". If the target is Large or smaller, it is grappled (escape DC 13) and restrained until the grapple ends.",
            (
                If(
                    ("target size at most:large",),
                    (Apply("grappled", also=(Apply("restrained"),), escape=13, held=True),),
                ),
            ),
        ),
        (
            " plus 7 (2d6) poison damage, or half as much poison damage with a successful DC 15 Constitution save.",
            (Save("con save", 15, damage=(Damage("2d6", "poison"),), half=True),),
        ),
        (
            ". If it is raining, the target is stunned.",
            (Remind("If it is raining, the target is stunned."),),
        ),
    ],
)
def test_riders(ending, rider):
    (bite,) = sheet(BITE + ending).attacks
    assert (bite.damage, bite.on_hit) == ((Damage("1d6+2", "piercing"),), rider)


def test_damage_that_comes_later_is_not_dealt_at_once():
    said = "The target must succeed on a DC 11 Dexterity save or take 2d6 fire damage at the start of its next turn."
    (save,) = sheet(f"{BITE}. {said}").attacks[0].on_hit
    (trigger,) = save.failed[0].effect.triggers
    assert (save.damage, trigger.on, trigger.do[0].damage) == ((), "turn start", (Damage("2d6", "fire"),))


def test_a_save_is_rolled_even_if_its_effect_is_left_to_the_gm():
    said = "The target must succeed on a DC 11 Wisdom saving throw or forget its own name."
    assert sheet(f"{BITE}. {said}").attacks[0].on_hit == (Save("wis save", 11, failed=(Remind(said),)),)


def test_a_condition_is_not_given_if_its_duration_is_not_understood():
    (step,) = sheet(f"{BITE}, and the target is blinded until the tide turns.").attacks[0].on_hit
    assert isinstance(step, Remind)


@pytest.mark.parametrize(
    ("action", "typed"),
    [
        (
            "Pot. Melee or Ranged Weapon Attack: +3 to hit, reach 5 ft. or range 20/60 ft. Hit: 1 fire damage.",
            "Pot +3 1 fire thrown range 20/60",
        ),
        ("Glue (1/Day). Weapon Attack: +3 to hit, reach 10 ft. Hit: The target sticks.", "Glue +3 no damage reach 10"),
        ("Pot. Melee Attack Roll: +4, reach 5 ft. 1 Fire damage.", "Pot +4 1 fire"),
        (
            "Pot. Melee Weapon Attack: +6 to hit. reach 10 ft. Hit: 2d8 cold damage. if it rains, no.",
            "Pot +6 2d8 cold reach 10",
        ),
        ("Pot. Melee Attack Roll: +4 (with Advantage if it rains), reach 5 ft. Hit: 1 Fire damage.", "Pot +4 1 fire"),
        ("Pot. +3 to hit, 1d6+1 bludgeoning", "Pot +3 1d6+1 bludgeoning"),
        ("Pot. Melee Weapon Attack. +4 to hit, reach 5 ft. Hit: (2d8 + 4) fire damage.", "Pot +4 2d8+4 fire"),
        (
            "Pot. Melee Weapon Attack: +4 to hit. Hit: The target takes 5 (1d6 + -1) cold damage + 3 (1d6) acid.",
            "Pot +4 1d6-1 cold plus 1d6 acid",
        ),
    ],
)
def test_kinds_of_attack(action, typed):
    assert attack_text(sheet(action).attacks[0], FIFTH) == typed


def test_a_versatile_weapon_is_two_attacks():
    attacks = sheet(f"{BITE}, or 6 (1d8 + 2) piercing damage if used with two hands, plus 1d4 fire damage.").attacks
    assert [(one.name, [part.dice for part in one.damage]) for one in attacks] == [
        ("Bite", ["1d6+2", "1d4"]),
        ("Bite (two-handed)", ["1d8+2", "1d4"]),
    ]


@pytest.mark.parametrize(
    ("prose", "routine", "others"),
    [
        ("It makes three attacks: one with its bite and two with its claws.", "Bite, Claw x2", []),
        ("It makes two claw attacks or three bite attacks.", "Claw x2", ["Bite x3"]),
        ("It makes two attacks, using Claw or Bite in any combination.", "Claw x2", ["Bite x2", "Claw, Bite"]),
        ("It makes two Claw attacks. It can replace one attack with a Bite attack.", "Claw x2", ["Claw, Bite"]),
    ],
)
def test_each_way_to_multiattack(prose, routine, others):
    stats = sheet(f"Multiattack. {prose}\n{BITE}.\n{CLAW}")
    assert routine_text(stats) == routine
    assert [action.name for action in stats.actions] == [f"Multiattack ({way})" for way in others]


def test_what_is_not_understood_is_kept_and_noted():
    entries = [
        Entry("actions", "Multiattack", "It makes two attacks with its feet."),
        Entry("actions", "Bite", "Melee Weapon Attack: +4 to hit. Hit: 5 (ld6 + 2) piercing damage."),
        Entry("traits", "Marsh Lights", "Lanterns near it burn green."),
    ]
    stats, notes = with_entries(Stats(name="Lurker", max_hp=1), entries, FIFTH)
    assert {feature.name: feature.text for feature in stats.features} == {name: text for _, name, text in entries}
    assert 'damage of "Bite"' in notes[0]
    assert notes[1].endswith("Multiattack")


def test_a_typed_parry_takes_the_reaction():
    (parry,) = sheet("Parry. The lurker adds 2 to its AC against one melee attack that would hit it.").features
    assert (parry.triggers[0].cost.takes, parry.triggers[0].asks) == ("reaction", True)


def test_spell_lists():
    (casting,) = sheet(
        "Spellcasting. It is a 3rd-level spellcaster. Its spellcasting ability is Wisdom (spell save DC 13, +5 to "
        "hit with spell attacks).\nCantrips (at will): light\n1st level (4 slots): bless, bane\n2nd level (2 slots): "
        "silence\n1/day each: fireball (level 4 version), fly (self only)"
    ).casting
    assert (casting.ability, casting.dc, casting.attack, casting.level, casting.slots) == ("wis", 13, 5, 3, (4, 2))
    assert casting.spells == ("light", "bless", "bane", "silence")
    assert (casting.innate, casting.levels) == ({"fireball": 1, "fly": 1}, {"fireball": 4})


def test_a_spell_in_the_books_wording():
    (spell,) = sheet(
        "Cinder Burst. 2nd-level evocation. Casting Time: 1 action. Range: 60 feet. Components: V, S. Duration: "
        "Instantaneous. Each creature in a 10-foot-radius sphere centered on a point within range must make a "
        "Dexterity saving throw. A target takes 3d6 fire damage on a failed save, or half as much damage on a "
        "successful one. At Higher Levels. When you cast this spell using a spell slot of 3rd level or higher, the "
        "damage increases by 1d6 for each slot level above 2nd."
    ).actions
    assert spell.steps == (Save("dex save", damage=(Damage("3d6", "fire", per_slot="1d6"),), half=True),)
    assert (spell.aim, spell.cost.slot, spell.magical) == (Aim("sphere", 60, 10), 2, True)


@pytest.mark.parametrize(
    ("rules", "said", "save"),
    [("3.5", "a DC 12 Reflex save", "reflex"), ("1e", "a saving throw vs. breath weapon", "breath save")],
)
def test_an_ability_names_its_rulesets_saves(rules, said, save):
    text = f"Gust. Each creature in a 20-foot cone must make {said}, taking 2d6 cold damage on a failed save."
    assert sheet(text, rules).actions[0].steps[0].ability == save


def test_abilities_are_added_replaced_and_removed_by_name():
    first = sheet("Pack Tactics, Legendary Resistance", traits="magic resistance")
    assert [one.name for one in first.features] == ["Magic Resistance", "Pack Tactics", "Legendary Resistance"]
    second = build({"abilities": "no pack tactics"}, FIFTH, first)
    assert [one.name for one in second.features] == ["Magic Resistance", "Legendary Resistance"]
    assert build({"abilities": "none"}, FIFTH, first).features == ()


def test_an_attack_that_is_typed_again_keeps_its_rider():
    before = sheet(f"{BITE}, and the target is knocked prone.")
    (bite,) = build({"attacks": "bite +9 2d6"}, FIFTH, before).attacks
    assert (bite.bonus, bite.on_hit) == (9, (Apply("prone"),))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Ebb. It uses Flow. Flow. The lurker uses Ebb.", "would never end"),
        ("Spit. The target takes 900d6 acid damage.", "100 dice"),
        ("Pack Tactic", "Did you mean pack tactics"),
        ("the target of this must make a save or fall over", "needs a name first"),
        (BITE.replace("+4", "well"), "has no bonus"),
        ("no Howl", "no trait or action called"),
    ],
)
def test_refusals(text, said):
    with pytest.raises(Refusal, match=said):
        sheet(text)


PIECES = (
    "Hit:|Melee Weapon Attack: +4 to hit|the target|the lurker|it|must succeed on a DC 12 Constitution saving throw|or|"
    "and|be poisoned|is grappled (escape DC 9)|takes 2d6 fire damage|0d0 cold damage|for 1 minute|for 9999 weeks|.|.|"
    "until the end of its next turn|While poisoned|On a failure|Success:|half damage|Each creature|within 10 feet|"
    "in a 15-foot cone|that starts its turn|repeats the save|at the start of each of its turns|If|is Large or smaller|"
    "When the lurker dies|Trigger:|has advantage on attack rolls|is swallowed|makes two|Bite attacks|uses|casts"
    "|Otherwise"
)


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(
    st.sampled_from(["Bite", "Multiattack", "Howl (1/Day)"]),
    st.sampled_from(["", "traits", "actions", "reactions", "legendary actions"]),
    st.lists(st.sampled_from(PIECES.split("|")), max_size=12).map(" ".join),
    st.sampled_from([*VOCABULARIES.values()]),
)
def test_any_wording_is_refused_or_gives_a_sheet_that_can_be_stored(name, section, text, words):
    try:
        stats, _ = with_entries(Stats(name="Lurker", max_hp=1), [Entry(section, name, text)], words)
    except Refusal:
        return
    assert msgspec.json.decode(msgspec.json.encode(stats), type=Stats) == stats
