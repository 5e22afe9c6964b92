import pytest

CHARGE = "gm> /charge actor:Brak target:Picket"
SWORD = "attacks:long sword +0 1d8"
SPEAR = "attacks:spear +0 1d6+1"
BOW = "attacks:short bow +0 1d6"


def add(game, name, stats):
    """It needs a 14 against Brak, and a 13 once he charges."""
    game.play(f"gm> /encounter add name:{name} hp:40 ac:6 bonuses:thac0 19 {stats}")


def meet(game, brak=SWORD, picket=""):
    """Brak needs a 12, and a 10 in a charge."""
    game.play(f"gm> /encounter add name:Brak player:ana hp:40 ac:5 speed:90 bonuses:thac0 18 {brak}")
    add(game, "Picket", picket)


@pytest.mark.parametrize(
    ("brak", "options", "claim"),
    [
        ("", "distance:10", "refused \n ? says over 10 ft"),
        ("", "distance:11", "accepted"),
        ("", "distance:180", "accepted"),
        ("", "distance:181", "refused \n ? says 180 ft"),
        ("", "distance:181 outdoors:True", "refused \n ? says 180 ft"),
        ("traits:quadruped", "distance:181", "refused \n ? says 180 ft"),
        ("traits:quadruped", "distance:225 outdoors:True", "accepted"),
        ("traits:quadruped", "distance:226 outdoors:True", "refused \n ? says 225 ft"),
        ("reach 15", "distance:15", "refused \n ? says melee range"),
    ],
)
def test_distance(game, brak, options, claim):
    meet(game, f"{SWORD} {brak}")
    game.play(f"{CHARGE} {options} \n ? {claim}")


@pytest.mark.parametrize(
    ("options", "segments"),
    [("18", "1 segment of"), ("19", "2 segments"), ("180", "10 segments"), ("45 outdoors:True", "2 segments")],
)
def test_the_card_gives_the_segments_and_the_reminder(game, options, segments):
    meet(game, f"{SWORD} traits:quadruped")
    game.play(f"{CHARGE} distance:{options} \n ? says {segments} \n ? says drawing a weapon")


@pytest.mark.parametrize("path", ["clear", "bent", "downstairs", "through-ally", "through-helpless"])
def test_open_paths(game, path):
    meet(game)
    game.play(f"{CHARGE} path:{path} dice:10 1 \n ? success")


@pytest.mark.parametrize("path", ["difficult", "blocked", "upstairs", "unseen"])
def test_barred_paths(game, path):
    meet(game, f"{SWORD} traits:flying")
    game.play(f"{CHARGE} path:{path} \n ? refused \n ? says cannot go")


@pytest.mark.parametrize("condition", ["overloaded", "slowed", "prone", "blinded", "stunned", "fleeing"])
def test_who_cannot_charge(game, condition):
    meet(game)
    game.play(f"gm> /condition add target:Brak condition:{condition} \n {CHARGE} \n ? refused \n ? says {condition}")


def test_overloaded_may_be_a_trait(game):
    meet(game, f"{SWORD} traits:overloaded")
    game.play(f"{CHARGE} \n ? refused \n ? says overloaded")


def test_once_in_ten_rounds_but_freely_before_initiative(game):
    meet(game)
    game.play(f"""
        gm*2> /charge actor:Brak target:Picket dice:1
        gm> /init roll dice:3 3
        gm> /init next dice:3 3
        {CHARGE} dice:1
        ? says round 12
        gm*9> /init next dice:3 3
        ? round=11
        {CHARGE}
        ? refused
        ? says round 12
        gm> /init next dice:3 3
        {CHARGE}
        ? accepted
    """)


@pytest.mark.parametrize(("dex", "lost"), [(3, 1), (14, 1), (15, 1), (16, 2), (17, 3), (18, 4), (19, 4)])
def test_ac_is_worse_until_the_round_ends(game, dex, lost):
    meet(game, f"{SWORD} dex:{dex}", "attacks:dagger +0 1d4")
    stab = "gm> /attack actor:Picket target:Brak dice:"
    game.play(f"""
        gm> /init roll dice:6 1
        {CHARGE} dice:1
        gm> /init next
        {stab}{13 - lost}
        ? failure
        {stab}{14 - lost} 1
        ? success
        gm> /init next dice:1 6
        {stab}13
        ? failure
    """)


@pytest.mark.parametrize(("die", "hp"), [(9, 37), (8, 40)])
def test_those_passed_strike_at_plus_four(game, die, hp):
    meet(game)
    add(game, "Knifer", "attacks:dagger +0 1d4")
    game.play(f"{CHARGE} passing:Knifer dice:{die} 3 \n ? asks gm: Attack, Hold \n gm> [Attack] \n ? Brak hp={hp}")


def test_a_free_attack_is_not_the_attack_for_the_round(game):
    meet(game)
    add(game, "Knifer", "attacks:dagger +0 1d4")
    game.play(f"gm> /init roll dice:6 1 \n {CHARGE} passing:Knifer dice:1 1 \n gm> [Attack] \n gm> /init next")
    game.play("gm> /attack actor:Knifer target:Brak \n ? accepted")


def test_the_passed_then_missiles_then_longer_weapons_then_the_charger(game):
    meet(game, picket=SPEAR)
    add(game, "Bowman", BOW)
    add(game, "Knifer", "attacks:dagger +0 1d4")
    game.play(f"""
        gm> /ready actor:Bowman kind:missile
        {CHARGE} passing:Knifer dice:9 1 13 2 13 3 10 8
        gm> [Attack]
        ? Brak hp=39
        gm> [Attack]
        ? Brak hp=37
        ? Bowman -missile ready
        gm> [Attack]
        ? Brak hp=33
        ? Picket hp=32
        ? success
    """)


@pytest.mark.parametrize(
    "hindrance",
    [
        "gm> /condition add target:Picket condition:blinded",
        "gm> /condition add target:Brak condition:invisible",
        "gm> /encounter edit creature:Picket side:party",
        "gm> /init roll dice:3 3 \n gm> /init next dice:3 3",
    ],
)
def test_a_missile_needs_a_foe_who_sees_and_declared_it_this_round(game, hindrance):
    meet(game, picket=BOW)
    game.play(f"gm> /ready actor:Picket kind:missile \n {hindrance} \n {CHARGE} dice:1 \n ? failure")


def test_an_undeclared_bow_does_not_shoot(game):
    meet(game, picket=BOW)
    game.play(f"{CHARGE} dice:1 \n ? failure")


def test_shooting_leaves_the_rest_of_the_round_to_the_gm(game):
    meet(game, picket=BOW)
    game.play(f"""
        gm> /init roll dice:6 1
        gm> /ready actor:Picket kind:missile
        {CHARGE} dice:1 1
        gm> [Attack]
        gm> /init next
        gm> /attack actor:Picket target:Brak
        ? accepted
        ? says has shot
    """)


LENGTHS = {
    "dagger": 1,
    "hand axe": 1.5,
    "heavy mace": 2.5,
    "bastard sword": 4.5,
    "pole arm": 8,
    "lance": 10,
    **dict.fromkeys(["short sword", "light mace", "light flail", "light pick", "light warhammer"], 2),
    **dict.fromkeys(["club", "scimitar"], 3),
    **dict.fromkeys(["long sword", "broad sword"], 3.5),
    **dict.fromkeys(["battle axe", "heavy flail", "heavy pick", "morning star", "heavy warhammer"], 4),
    **dict.fromkeys(["halberd", "javelin", "trident"], 5),
    **dict.fromkeys(["spear", "staff", "two-handed sword"], 6),
}


@pytest.mark.parametrize(
    ("picket", "feet"),
    [
        *((f"attacks:{weapon} +0 1d4", feet) for weapon, feet in LENGTHS.items()),
        ("attacks:bite +0 1d4 size:tiny", 1),
        ("attacks:bite +0 1d4 size:small", 1),
        ("attacks:bite +0 1d4", 2),
        ("attacks:flamberge +0 1d4", 2),
        ("attacks:bite +0 1d4 size:large", 4),
        ("attacks:bite +0 1d4 size:large traits:tall", 8),
        ("attacks:bite +0 1d4 size:huge", 8),
        ("attacks:dagger +0 1d4 size:huge", 1),
        ("attacks:dagger +0 1d4 length 7", 7),
    ],
)
def test_only_a_longer_weapon_strikes_first(game, picket, feet):
    meet(game, f"attacks:equal +0 1d4 length {feet}; shorter +0 1d4 length {feet - 0.5}", picket)
    game.play(f"""
        {CHARGE} attack:equal dice:1
        ? failure
        ? says own initiative
        {CHARGE} attack:shorter
        ? asks gm: Attack, Hold
    """)


def test_a_fist_is_shorter_than_anything(game):
    meet(game, "attacks:fist +0 1d2", "attacks:dagger +0 1d4")
    game.play(f"{CHARGE} \n ? asks gm: Attack, Hold")


def test_every_longer_weapon_facing_strikes_in_tracker_order(game):
    add(game, "Pikeman", "attacks:pole arm +0 1d10")
    meet(game, picket=SPEAR)
    add(game, "Knifer", "attacks:dagger +0 1d4")
    game.play(f"""
        {CHARGE} facing:Knifer, Pikeman, Picket dice:13 10 13 1 1
        gm> [Attack]
        ? Brak hp=30
        gm> [Attack]
        ? Brak hp=28
        ? failure
    """)


def test_a_charger_who_is_dropped_makes_no_attack(game):
    meet(game, picket="attacks:spear +0 1d6+39")
    game.play(f"{CHARGE} dice:13 1 20 8 \n gm> [Attack] \n ? failure \n ? Picket hp=40 \n ? Brak +unconscious")


@pytest.mark.parametrize(
    ("traits", "answer", "claim"),
    [
        ("", "Attack", "refused \n ? says multi-attack"),
        ("", "Hold", "accepted"),
        ("traits:multi-attack", "Attack", "accepted"),
    ],
)
def test_striking_first_is_the_attack_for_the_round(game, traits, answer, claim):
    meet(game, picket=f"{SPEAR} {traits}")
    game.play(f"""
        gm> /init roll dice:6 1
        {CHARGE} dice:1 1
        gm> [{answer}]
        gm> /init next
        gm> /attack actor:Picket target:Brak
        ? {claim}
        gm> /init next dice:1 6
        gm> /attack actor:Picket target:Brak
        ? accepted
    """)


def test_a_spent_defender_does_not_strike_a_second_charger(game):
    meet(game, picket=SPEAR)
    add(game, "Cora", f"player:ben {SWORD}")
    game.play(f"gm> /init roll dice:6 1 \n {CHARGE} dice:1 1 \n gm> [Attack]")
    game.play("gm> /charge actor:Cora target:Picket dice:1 \n ? failure")


@pytest.mark.parametrize("weapon", ["javelin", "trident", "spear", "pole arm", "lance"])
def test_a_set_weapon_strikes_first_at_any_length_and_doubles_its_dice(game, weapon):
    meet(game, "attacks:lance +0 1d6", f"attacks:dagger +0 1d4; {weapon} +0 1d6+1")
    game.play(f"gm> /ready actor:Picket kind:set \n {CHARGE} dice:13 4 1 \n gm> [Attack] \n ? Brak hp=31")


@pytest.mark.parametrize("kind", ["set", "missile"])
def test_a_halberd_cannot_be_readied(game, kind):
    meet(game, picket="attacks:halberd +0 1d10")
    game.play(f"gm> /ready actor:Picket kind:{kind} \n ? refused \n ? says no weapon")


@pytest.mark.parametrize(("die", "claim"), [(10, "success"), (9, "failure")])
def test_the_attack_is_at_plus_two(game, die, claim):
    meet(game)
    game.play(f"{CHARGE} dice:{die} \n ? {claim}")


@pytest.mark.parametrize("attacks", ["claw +0 1d4; claw +0 1d4; bite +0 1d8", "2 claws +0 1d4; bite +0 1d8"])
def test_claw_claw_and_bite_are_one_routine_on_either_side(game, attacks):
    meet(game, f"attacks:{attacks}", f"size:large attacks:{attacks}")
    game.play(
        f"{CHARGE} dice:13 1 13 2 13 8 10 4 9 10 5 \n gm> [Attack] \n ? Brak hp=29 \n ? Picket hp=31 \n ? success"
    )


@pytest.mark.parametrize(
    ("attacks", "hp"),
    [
        ("long sword 1d8; dagger 1d4", 36),
        ("katana 1d8 length 3; tanto 1d4 length 1", 36),
        ("horn 1d8; bite 1d4", 32),
        ("horn 1d8; bite 1d4; Multiattack: horn", 36),
    ],
)
def test_natural_weapons_strike_together_and_held_ones_do_not(game, attacks, hp):
    meet(game, f"attacks:{attacks}")
    game.play(f"{CHARGE} dice:10 4 10 4 \n ? Picket hp={hp}")


def test_the_attack_may_be_left_out_but_not_the_risk(game):
    meet(game, picket=SPEAR)
    game.play(f"{CHARGE} attack:none dice:13 1 20 8 \n gm> [Attack] \n ? Brak hp=38 \n ? Picket hp=40")


@pytest.mark.parametrize("command", ["attack target:Picket", "charge target:Picket", "ready kind:set"])
def test_the_charger_is_done_for_the_round_even_with_multi_attack(game, command):
    meet(game, f"{SPEAR} traits:multi-attack")
    game.play(f"gm> /init roll dice:6 1 \n {CHARGE} dice:1 \n ana> /{command} \n ? refused \n ? says has charged")


def test_a_charger_does_not_strike_first_at_one_who_charges_it(game):
    meet(game, SPEAR, "attacks:dagger +0 1d4")
    game.play(f"gm> /init roll dice:6 1 \n {CHARGE} dice:1 \n gm> /init next")
    game.play("gm> /charge actor:Picket target:Brak dice:1 \n ? failure")
