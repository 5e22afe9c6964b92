import msgspec
import pytest

from bot.errors import Refusal
from bot.model.stats import Stats
from bot.model.terms import Defence
from bot.rules.fifth.vocabulary import VOCABULARY as FIFTH
from bot.rules.first.vocabulary import VOCABULARY as FIRST
from bot.rules.third.vocabulary import VOCABULARY as THIRD
from bot.sheets.mapping import build


def sheet(words=FIFTH, **fields):
    return build({"name": "Post", "hp": "10", **fields}, words)


def test_a_name_and_hit_points_are_enough():
    assert sheet() == Stats(name="Post", max_hp=10)
    assert sheet(FIRST).speed == 120


@pytest.mark.parametrize(
    ("key", "typed", "attribute", "value"),
    [
        ("name", "  Zoë \n the Red ", "name", "Zoë the Red"),
        ("size", "L", "size", "large"),
        ("hp", "27 (5d8+5)", "max_hp", 27),
        ("hp", "27,00", "max_hp", 27),
        ("hp", "2d8 + 2", "max_hp", 11),
        ("ac", "15 (chain shirt)", "ac", 15),
        ("ac", "−2", "ac", -2),
        ("str", "18 (+4)", "scores", {"str": 18}),
        ("con", "—", "scores", {}),
        ("speed", "30 ft., swim 40 ft.", "speed", 30),
        ("speed", "10 ft., fly 60 ft. (hover)", "speed", 60),
        ("speed", "10, fly 40 hover", "speed", 40),
        (
            "spells",
            "firebolt, shield and detect evil and good",
            "spells",
            ("fire bolt", "shield", "detect evil and good"),
        ),
        ("spells", "bless, and aid, hue and cry", "spells", ("bless", "aid", "hue and cry")),
        ("speed", "40 ft., fly 20 ft.", "traits", ("flying",)),
        ("speed", "0 ft., swim 40 ft., burrow 5 ft.", "speed", 40),
        ("languages", "Common and Deep Speech", "languages", ("common", "deep speech")),
        ("languages", "—", "languages", ("none",)),
        (
            "bonuses",
            "Athletics +6; Wisdom save –2, +3 init",
            "bonuses",
            {"athletics": 6, "wis save": -2, "initiative": 3},
        ),
        ("traits", "Dwarf, flies, blindsight 60 ft.", "traits", ("blindsight", "dwarf", "flying")),
    ],
)
def test_fields_are_read_as_people_write_them(key, typed, attribute, value):
    assert getattr(sheet(**{key: typed}), attribute) == value


@pytest.mark.parametrize(("typed", "dice"), [("1-1", (1, -1)), ("4 + 2", (4, 2)), ("½", (0, 0)), ("7", (7, 0))])
def test_a_level_in_1e_is_hit_dice(typed, dice):
    stats = sheet(FIRST, level=typed)
    assert (stats.level, stats.hit_dice_bonus) == dice


def test_each_ruleset_has_its_own_bonuses():
    assert sheet(THIRD, bonuses="tumble +9, fort +2").bonuses == {"tumble": 9, "fortitude": 2}
    stats = sheet(FIRST, bonuses="THAC0 19, morale 60%, poison save 14")
    assert stats.bonuses == {"thac0": 19, "morale": 60, "poison save": 14}


@pytest.mark.parametrize(
    ("typed", "defences"),
    [
        ("resist fire 10, cold", [Defence("resist", "fire", 10), Defence("resist", "cold")]),
        ("immune to fear", [Defence("immune", "frightened")]),
        ("immune critical hits", [Defence("immune", "critical hits")]),
        ("vulnerable cold", [Defence("vulnerable", "cold")]),
        ("resist nonmagical", [Defence("resist", "physical", 0, ("magical",))]),
        ("resist slashing unless magic or silver", [Defence("resist", "slashing", 0, ("magical", "silvered"))]),
        ("DR 10/cold iron and good", [Defence("resist", "physical", 10, ("cold iron and good",))]),
        ("dr 2/—", [Defence("resist", "physical", 2)]),
    ],
)
def test_defences(typed, defences):
    assert list(sheet(THIRD, traits=typed).defences) == defences


@pytest.mark.parametrize(
    ("key", "typed", "said"),
    [
        ("name", "x" * 61, "60 characters"),
        ("hp", "", "needs hit points"),
        ("hp", "0", "from 1 to 1,000,000"),
        ("hp", "1.234", '"1.234"'),
        ("ac", "1000001", "1,000,000"),
        ("size", "colossal", "not a size in 5e"),
        ("speed", "9 m", "not a speed"),
        ("level", "4+2", '"4+2"'),
        ("colour", "red", "not a stat"),
        ("bonuses", "athletcs +6", "Did you mean athletics?"),
        ("bonuses", "wis +2", "Did you mean wis save?"),
        ("bonuses", "athletics", "needs a name and a number"),
        ("traits", "quadraped", "Did you mean quadruped?"),
        ("traits", "resist prone", "not a defence"),
        ("traits", "immune fire 10", "takes no number"),
        ("traits", "dr 5/cheese", '"cheese"'),
    ],
)
def test_what_is_not_understood_is_refused_by_name(key, typed, said):
    with pytest.raises(Refusal) as refusal:
        sheet(**{key: typed})
    assert said in str(refusal.value)


def test_bonuses_and_traits_merge_into_a_base_and_attacks_replace():
    base = sheet(bonuses="stealth +4, athletics +1", traits="leader, stable, resist fire", attacks="2 claws +3 1d4")
    changes = {"bonuses": "athletics +6", "traits": "no leader, -resist fire, trample", "attacks": "bite +1 1d6"}
    stats = build(changes, FIFTH, base)
    assert stats.bonuses == {"stealth": 4, "athletics": 6}
    assert (stats.traits, stats.defences) == (("stable", "trample"), ())
    assert ([attack.name for attack in stats.attacks], stats.routine) == (["bite"], ())
    assert build(dict.fromkeys(changes, "none"), FIFTH, base) == sheet()


def test_a_base_keeps_its_type():
    wounded = msgspec.defstruct("Wounded", [("hp", int, 3)], bases=(Stats,), frozen=True, kw_only=True)
    assert build({"ac": "12"}, FIFTH, wounded(name="Post", max_hp=9)) == wounded(name="Post", max_hp=9, ac=12)


def test_the_headings_of_a_spell_list_are_no_part_of_its_names():
    typed = "Cantrips (at will): fire bolt, light. 1st level (4 slots): shield Level 2: web; 3rd: fireball"
    assert sheet(spells=typed).spells == ("fire bolt", "light", "shield", "web", "fireball")


@pytest.mark.parametrize("between", [" ", "\n"])
def test_an_abilitys_name_may_begin_with_cantrip(between):
    stats = sheet(abilities=f"Keen Eye. It sees far.{between}Cantrip Formulas. It knows many formulas.")
    assert [feature.name for feature in stats.features] == ["Keen Eye", "Cantrip Formulas"]
