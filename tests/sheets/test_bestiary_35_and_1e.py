import pytest

from bot.engine.bestiary import listings
from bot.model.terms import Defence
from bot.rules.first.vocabulary import VOCABULARY as FIRST
from bot.rules.third.vocabulary import VOCABULARY as THIRD
from bot.sheets.bestiary import find, names

tables = pytest.mark.parametrize(("words", "rows"), [(THIRD, 566), (FIRST, 591)], ids=["3.5", "1e"])


def blows(monster):
    return [blow.attack for blow in monster.routine]


@tables
def test_every_monster_loads(words, rows):
    assert len(names(words)) == rows
    assert [find(name, words).name for name in names(words)] == list(names(words))


@tables
def test_no_name_or_alias_means_two_monsters(words, rows):
    spellings = [(one.name, *one.aliases) for one in listings(words.key)]
    typed = [name.casefold() for each in spellings for name in each]
    assert len(set(typed)) == len(typed) > rows


@pytest.mark.parametrize(
    ("words", "name", "figures"),
    [
        (THIRD, "Ogre", ("large", 29, 16, 30, 4)),
        (THIRD, "Orc", ("medium", 5, 13, 30, 1)),
        (THIRD, "Heavy Warhorse", ("large", 30, 14, 50, 4)),
        (THIRD, "Red Dragon", ("huge", 253, 29, 150, 22)),
        (THIRD, "Tarrasque", ("colossal", 858, 35, 20, 48)),
        (FIRST, "Troll", ("large", 33, 4, 120, 6)),
        (FIRST, "Ogre", ("large", 19, 5, 90, 4)),
        (FIRST, "Wolf", ("small", 11, 7, 180, 2)),
        (FIRST, "Zombie", ("medium", 9, 8, 60, 2)),
        (FIRST, "Horse, Light", ("large", 9, 7, 240, 2)),
        (FIRST, "Hill Giant", ("large", 37, 4, 120, 8)),
        (FIRST, "Ancient Red Dragon", ("huge", 80, -1, 240, 10)),
        (FIRST, "Hell Hound (7 HD)", ("medium", 31, 4, 120, 7)),
    ],
    ids=lambda value: getattr(value, "key", None),
)
def test_size_hit_points_ac_speed_and_level(words, name, figures):
    monster = find(name, words)
    assert (monster.size, monster.max_hp, monster.ac, monster.speed, monster.level) == figures


@pytest.mark.parametrize("words", [THIRD, FIRST], ids=["3.5", "1e"])
@pytest.mark.parametrize(
    ("name", "legs"),
    [("Wolf", {"stable", "quadruped"}), ("Ankheg", {"stable"}), ("Dwarf", {"stable"}), ("Ogre", set())],
)
def test_legs(words, name, legs):
    assert {"stable", "quadruped"} & set(find(name, words).traits) == legs


def test_a_true_dragon_has_the_weapons_of_its_size_and_the_defences_of_its_age():
    dragon = find("Adult Red Dragon", THIRD)
    assert blows(dragon) == ["bite", "claw", "claw", "wing", "wing", "tail slap"]
    assert [(a.bonus, a.damage[0].dice, a.reach) for a in dragon.attacks[:2]] == [(31, "2d8+11", 15), (26, "2d6+5", 10)]
    assert Defence("resist", "physical", 5, ("magical",)) in dragon.defences
    assert dragon.immune_to("fire")


def test_a_skeleton_has_its_types_immunities_and_its_own():
    skeleton = find("Skeleton", THIRD)
    assert all(skeleton.immune_to(harm) for harm in ("critical hits", "frightened", "cold"))
    assert Defence("resist", "physical", 5, ("bludgeoning",)) in skeleton.defences


def test_an_elephants_trample_is_not_the_feat():
    assert "trample" not in find("Elephant", THIRD).traits


def test_osric_routines_morale_and_height():
    assert blows(find("Troll", FIRST)) == ["claw", "claw", "bite"]
    assert find("Troll", FIRST).bonuses == {"morale": 80}
    assert "fearless" in find("Zombie", FIRST).traits
    assert ["tall" in find(giant, FIRST).traits for giant in ("Hill Giant", "Fire Giant")] == [False, True]


def test_every_osric_monster_that_fights_is_armed():
    unarmed = [name for name in names(FIRST) if not find(name, FIRST).attacks]
    assert unarmed == ["Carbuncle", "Giant Ant, Queen", "Leprechaun", "Shrieker", "Sylph"]
