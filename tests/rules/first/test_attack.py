import pytest

ATTACK = "gm> /attack actor:Striker target:Post"
BY_HIT_DICE = {
    "1/2": 21,
    "1-2": 21,
    "1-1": 20,
    "1": 19,
    "1+1": 18,
    "2": 16,
    "3+3": 16,
    "4": 15,
    "5": 15,
    "6": 13,
    "7": 13,
    "8": 12,
    "9": 12,
    "10": 10,
    "11": 10,
    "12": 9,
    "13": 9,
    "14": 8,
    "15": 8,
    "16": 7,
    "17": 7,
    "18": 5,
    "19": 5,
    "20": 4,
    "21": 4,
    "22": 3,
    "23": 3,
    "24": 2,
}


def meet(game, striker="bonuses:thac0 20", post="ac:5", weapon="club +0 1d6"):
    game.play(f"gm> /encounter add name:Striker hp:9 attacks:{weapon} {striker}")
    game.play(f"gm> /encounter add name:Post hp:99 {post}")


def needs(game, total):
    """By a middling die and a typed bonus, so that any total can be tried."""
    game.play(
        f"{ATTACK} dice:10 bonus:{total - 11:+} \n ? failure \n {ATTACK} dice:10 bonus:{total - 10:+} \n ? success"
    )


@pytest.mark.parametrize(
    ("striker", "thac0"),
    [
        *((f"level:{dice}", thac0) for dice, thac0 in BY_HIT_DICE.items()),
        ("player:ana", 20),
        ("player:ana level:7", 14),
        ("level:9 bonuses:thac0 17", 17),
    ],
)
def test_thac0(game, striker, thac0):
    meet(game, striker, "ac:1")
    needs(game, thac0 - 1)


@pytest.mark.parametrize(("ac", "total"), [(10, 10), (1, 19), (0, 20), (-1, 20), (-5, 20), (-6, 21), (-10, 25)])
def test_twenty_repeats_six_times(game, ac, total):
    meet(game, post=f"ac:{ac}")
    needs(game, total)


@pytest.mark.parametrize(
    ("weapon", "ac", "dice", "damage"),
    [("club +0 1d6", -6, "20 3", 0), ("club +9 1d6", 10, "1 3", 3), ("club +0 1d6", 10, "20 3 3", 3)],
)
def test_no_automatic_hit_miss_or_critical(game, weapon, ac, dice, damage):
    meet(game, post=f"ac:{ac}", weapon=weapon)
    game.play(f"{ATTACK} dice:{dice} \n ? Post hp={99 - damage}")


@pytest.mark.parametrize(
    ("conditions", "dex", "total"),
    [("", 18, 15), ("prone", 14, 11), ("prone", 15, 10), ("stunned", 17, 8), ("prone stunned", 18, 7)],
)
def test_the_prone_and_stunned_are_hit_at_plus_four_without_dexterity(game, conditions, dex, total):
    meet(game, post=f"ac:5 dex:{dex}")
    for condition in conditions.split():
        game.play(f"gm> /condition add target:Post condition:{condition}")
    needs(game, total)


def test_a_routine_is_made_when_asked_for(game):
    meet(game, weapon="2 claws +0 1d4; bite +0 1d8")
    game.play(f"{ATTACK} attack:routine dice:15 1 14 15 8 \n ? Post hp=90")


def test_the_sums_are_told_only_between_players(game):
    meet(game, "player:ana bonuses:thac0 17", "ac:4")
    game.play(f"{ATTACK} dice:2 \n ? hides 13 \n gm> /encounter edit creature:Post player:ben")
    game.play(f"{ATTACK} dice:2 \n ? says needs 13")


@pytest.mark.parametrize(
    ("stats", "options", "die"),
    [
        ("bonuses:poison save 14", "ability:poison", 14),
        ("bonuses:poison save 14", "ability:poison dc:9", 9),
        ("", "ability:breath dc:16", 16),
        ("dex:16", "ability:dex dc:12", 9),
        ("dex:16 bonuses:dex save +5", "ability:dex dc:12", 7),
    ],
)
def test_saves(game, stats, options, die):
    meet(game, stats)
    save = f"gm> /save actor:Striker {options}"
    game.play(f"{save} dice:{die - 1} \n ? failure \n {save} dice:{die} \n ? success")


def test_in_an_area_each_meets_its_own_number(game):
    meet(game, "bonuses:breath save 13", "bonuses:breath save 14")
    game.play("""
        gm> /area targets:Post, Striker damage:2d6 save:breath dice:4 5 13 13
        ? Striker hp=5
        ? Post hp=90
        gm> /area targets:Post damage:2d6 save:wand dice:1 1 16
        ? Post hp=89
        gm> /area targets:Post damage:2d6 save:dex
        ? refused
        ? says Add dc
    """)


def test_damage_spoils_a_spell(game):
    meet(game)
    game.play(f"gm> /condition add target:Post condition:casting \n {ATTACK} dice:15 1 \n ? says spoiled")


@pytest.mark.parametrize(("name", "rules"), [("overrun", "3.5"), ("tumble", "3.5"), ("shove", "5e"), ("disarm", "5e")])
def test_a_missing_manoeuvre_names_the_rules_that_have_it(game, name, rules):
    meet(game)
    game.play(f"gm> /{name} actor:Striker target:Post \n ? refused \n ? says {rules}")
