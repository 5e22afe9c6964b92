import pytest


@pytest.fixture(autouse=True)
def pair(game):
    """Without conditions, either weapon needs an 11."""
    game.play("""
        gm> /encounter add name:Brak player:ana hp:30 initiative:20 attacks:club +4 1d6+4; light crossbow +4 1d8
        gm> /encounter add name:Sentry hp:99 ac:15 dex:14 initiative:10
    """)


def give(game, name, conditions):
    for condition in conditions.split():
        game.play(f"gm> /condition add target:{name} condition:{condition}")


def needs(game, die, weapon="club"):
    attack = f"gm> /attack actor:Brak target:Sentry attack:{weapon}"
    game.play(f"{attack} dice:{die - 1} \n ? failure \n {attack} dice:{die} 1 \n ? success")


@pytest.mark.parametrize(
    ("conditions", "melee", "ranged"),
    [
        ("", 11, 11),
        ("prone", 15, 11),
        ("dazzled", 12, 12),
        ("shaken", 13, 13),
        ("shaken frightened", 13, 13),
        ("shaken sickened", 15, 15),
        ("entangled", 13, 15),
        ("fatigued", 12, 12),
        ("fatigued exhausted", 14, 14),
        ("invisible", 7, 7),
    ],
)
def test_on_the_attacker(game, conditions, melee, ranged):
    give(game, "Brak", conditions)
    needs(game, melee)
    needs(game, ranged, "light crossbow")


@pytest.mark.parametrize(
    ("conditions", "melee", "ranged"),
    [
        ("prone", 7, 15),
        ("flat-footed", 9, 9),
        ("blinded", 7, 7),
        ("cowering", 7, 7),
        ("stunned", 7, 7),
        ("stunned flat-footed", 7, 7),
        ("dazed", 11, 11),
        ("entangled", 9, 9),
        ("entangled flat-footed", 9, 9),
        ("exhausted", 8, 8),
        ("grappling", 9, 9),
    ],
)
def test_on_the_target(game, conditions, melee, ranged):
    give(game, "Sentry", conditions)
    needs(game, melee)
    needs(game, ranged, "light crossbow")


@pytest.mark.parametrize("condition", ["helpless", "paralyzed", "unconscious", "pinned"])
def test_one_held_still_has_dexterity_0_and_is_4_easier_in_melee(game, condition):
    game.play("gm> /encounter edit creature:Sentry ac:25")
    give(game, "Sentry", condition)
    needs(game, 10)
    needs(game, 14, "light crossbow")


def test_flat_footed_until_its_first_turn(game):
    game.play("gm> /init roll")
    needs(game, 9)
    game.play("gm*2> /init next")
    needs(game, 11)


def test_invisibility_is_no_help_against_blindsight(game):
    game.play("gm> /encounter edit creature:Sentry traits:blindsight")
    give(game, "Brak", "invisible")
    needs(game, 11)


@pytest.mark.parametrize(("name", "condition"), [("Brak", "blinded"), ("Sentry", "invisible")])
def test_an_unseen_target_is_missed_half_the_time(game, name, condition):
    give(game, name, condition)
    game.play("""
        gm> /attack actor:Brak target:Sentry dice:11 50
        ? failure
        gm> /attack actor:Brak target:Sentry dice:11 51 1
        ? Sentry hp=94
    """)


def test_the_prone_shoot_only_crossbows(game):
    give(game, "Brak", "prone")
    game.play("""
        gm> /encounter edit creature:Brak attacks:longbow +4 1d8
        ana> /attack target:Sentry
        ? refused
        ? says crossbow
    """)


@pytest.mark.parametrize(("condition", "damage"), [("sickened", 5), ("fatigued", 6), ("exhausted", 4), ("shaken", 7)])
def test_on_damage(game, condition, damage):
    give(game, "Brak", condition)
    game.play(f"gm> /attack actor:Brak target:Sentry dice:19 3 \n ? Sentry hp={99 - damage}")


@pytest.mark.parametrize(
    ("condition", "roll", "die"),
    [
        ("shaken", "save ability:will", 12),
        ("fatigued", "save ability:reflex", 11),
        ("fatigued", "save ability:will", 10),
        ("entangled", "check skill:balance", 12),
        ("blinded", "check skill:climb", 14),
        ("blinded", "check skill:search", 14),
        ("blinded", "check skill:listen", 10),
        ("dazzled", "check skill:spot", 11),
    ],
)
def test_on_checks_and_saves(game, condition, roll, die):
    give(game, "Brak", condition)
    command = f"gm> /{roll} actor:Brak dc:10"
    game.play(f"{command} dice:{die - 1} \n ? failure \n {command} dice:{die} \n ? success")
