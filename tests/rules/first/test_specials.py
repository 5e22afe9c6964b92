import pytest

BRAK = "gm> /encounter add name:Brak player:ana hp:40 ac:9 class:fighter 4 attacks:long sword; dagger"


@pytest.fixture
def game(game):
    game.play(BRAK)
    return game


def test_a_ghouls_claw_paralyses_by_the_victims_save_but_never_an_elf(game):
    game.play("""
        gm> /encounter add name:Ghoul
        gm> /encounter add name:Ael player:ben hp:9 class:fighter 1 traits:elf
        gm> /attack actor:Ghoul target:Brak attack:claw dice:19 1 13
        ? Brak hp=39 -paralyzed
        gm> /attack actor:Ghoul target:Brak attack:claw dice:19 1 12
        ? Brak +paralyzed
        gm> /attack actor:Ghoul target:Ael attack:claw dice:19 1
        ? Ael hp=8 -paralyzed
    """)


def test_poison_kills_the_living_and_not_the_undead(game):
    game.play("""
        gm> /encounter add name:Wyvern
        gm> /encounter add name:Post hp:50 traits:immune poison
        gm> /attack actor:Wyvern target:Post attack:sting dice:19 1 1
        ? Post hp=48 -dead
        gm> /attack actor:Wyvern target:Brak attack:bite dice:19 1
        ? Brak -dead
        gm> /attack actor:Wyvern target:Brak attack:sting dice:19 1 1 2
        ? Brak +dead
    """)


def test_a_drained_level_costs_hit_points_thac0_and_saves_and_the_last_kills(game):
    game.play("""
        gm> /encounter add name:Spectre
        gm> /encounter add name:Post hp:50 ac:5
        gm> /attack actor:Spectre target:Brak dice:19 1
        ? Brak hp=19 +drained
        gm> /attack actor:Brak target:Post dice:13
        ? failure
        gm> /attack actor:Brak target:Post dice:14 1
        ? success
        gm> /save actor:Brak ability:poison dice:13
        ? failure
        gm> /attack actor:Spectre target:Brak dice:19 1
        ? Brak +dead
    """)


def test_a_dragon_breathes_its_full_hit_points_three_times_a_day(game):
    game.play("""
        gm> /encounter add name:Young Red Dragon label:Wyrm
        gm> /encounter add name:Post hp:500
        gm> /damage target:Wyrm amount:5
        gm> /use actor:Wyrm ability:breath targets:Brak, Post dice:16 16
        ? Brak hp=30
        ? Post hp=480
        gm*2> /use actor:Wyrm ability:breath targets:Post
        gm> /use actor:Wyrm ability:breath targets:Post
        ? refused
    """)


def test_a_troll_rises_in_the_fourth_round_but_never_mends_burns(game):
    game.play("""
        gm> /encounter add name:Troll
        gm> /damage target:Troll amount:29 type:fire
        gm> /damage target:Troll amount:20 type:slashing
        ? Troll hp=0 +unconscious -dead
        gm> /init roll dice:3 3
        gm*2> /init next dice:3 3
        ? Troll hp=0
        gm> /init next dice:3 3
        ? Troll hp=3 -unconscious
        gm*2> /init next dice:3 3
        ? Troll hp=4
        gm> /damage target:Troll amount:4 type:acid
        ? Troll +dead
    """)


@pytest.mark.parametrize(
    ("monster", "weapon", "lost"),
    [
        ("Wraith", "long sword", 0),
        ("Wraith", "silver long sword", 3),
        ("Wraith", "+1 long sword", 7),
        ("Stone Golem", "+1 long sword", 0),
        ("Stone Golem", "+2 long sword", 8),
        ("Mummy", "+1 long sword", 3),
        ("Skeleton", "long sword", 3),
        ("Skeleton", "staff", 6),
    ],
)
def test_the_weapon_that_it_takes(game, monster, weapon, lost):
    game.play(f"""
        gm> /encounter add name:{monster} label:It hp:50
        gm> /encounter edit creature:Brak attacks:{weapon}
        gm> /attack actor:Brak target:It dice:20 6
        ? It hp={50 - lost}
    """)


def test_a_big_monsters_blows_count_as_magical(game):
    game.play("""
        gm> /encounter add name:Wight hp:50
        gm> /encounter add name:Ogre
        gm> /encounter add name:Gnoll
        gm> /attack actor:Gnoll target:Wight dice:20 2 2
        ? Wight hp=50
        gm> /attack actor:Ogre target:Wight dice:20 5
        ? Wight hp=45
    """)


FIREBALL = "Fireball (1/day). A 20 ft radius takes 1d6 fire damage per level, save vs spells for half."


@pytest.mark.parametrize(("d100", "hp"), [("90", 50), ("91 2 2 2 1", 44), ("91 2 2 2 20", 47)])
def test_magic_resistance_is_higher_against_a_low_caster_and_comes_before_the_save(game, d100, hp):
    game.play(f"""
        gm> /encounter add name:Mira player:ben hp:9 class:magic-user 3 abilities:{FIREBALL}
        gm> /encounter add name:Dryad hp:50
        gm> /use actor:Mira ability:fireball targets:Dryad dice:{d100}
        ? Dryad hp={hp}
    """)


def test_typed_spells_heal_strike_and_hold(game):
    spells = (
        "Cure Light Wounds. Heals 1d8 hit points. Magic Missile. 2 missiles, each for 1d4+1 damage."
        " Hold Person. Up to 3 persons within 60 ft must save vs. spells or be paralysed for 6 rounds."
    )
    game.play(f"""
        gm> /encounter add name:Mira player:ben hp:9 class:cleric 3, magic-user 3 abilities:{spells}
        gm> /encounter add name:Ghoul hp:20
        gm> /use actor:Mira ability:magic missile targets:Brak, Ghoul dice:4 1
        ? Brak hp=35
        ? Ghoul hp=18
        gm> /use actor:Mira ability:cure targets:Brak dice:3
        ? Brak hp=38
        gm> /use actor:Mira ability:hold person targets:Brak, Ghoul dice:2
        ? Brak +paralyzed
        ? Ghoul -paralyzed
    """)


def test_a_spell_in_5e_wording_works_and_meets_magic_resistance(game):
    spell = "Frost Ray. One creature must succeed on a DC 12 Constitution saving throw or take 7 (2d6) cold damage."
    game.play(f"""
        gm> /encounter add name:Mira player:ben hp:9 class:magic-user 11 abilities:{spell}
        gm> /encounter add name:Dryad hp:50
        gm> /use actor:Mira ability:frost ray targets:Dryad dice:50
        ? Dryad hp=50
        gm> /use actor:Mira ability:frost ray targets:Dryad dice:51 3 3 11
        ? Dryad hp=44
    """)


def test_a_hug_hurts_each_round_until_the_hugger_dies(game):
    game.play("""
        gm> /encounter add name:Owlbear
        gm> /attack actor:Owlbear target:Brak attack:claw dice:17 1
        ? Brak hp=39 -grappled
        gm> /attack actor:Owlbear target:Brak attack:claw dice:18 1 1 1
        ? Brak hp=36 +grappled
        gm> /init roll dice:1 6 2 2
        ? Brak hp=32
        gm> /use actor:Brak ability:escape
        ? failure
        gm> /damage target:Owlbear amount:99
        ? Brak -grappled
    """)


@pytest.mark.parametrize(("rescued", "fate"), [(False, "+dead"), (True, "-dead -doomed")])
def test_the_swallowed_die_unless_cut_out(game, rescued, fate):
    game.play(f"""
        gm> /encounter add name:Purple Worm label:Worm
        gm> /attack actor:Worm target:Brak attack:bite dice:20 1 1
        ? Brak +swallowed +doomed
        gm> /init roll dice:3 3
        gm*5> /init next dice:3 3
        ? Brak -dead
        gm> /damage target:Worm amount:{999 if rescued else 1}
        gm> /init next
        ? Brak {fate}
    """)


def test_a_gaze_works_each_round_on_those_who_look(game):
    game.play("""
        gm> /encounter add name:Basilisk
        gm> /init roll dice:3 3 20
        gm> /attack actor:Brak target:Basilisk dice:1
        gm> /condition add target:Brak condition:averting
        gm> /init next dice:3 3 1
        gm> /attack actor:Brak target:Basilisk dice:1
        ? Brak -petrified
        gm> /condition remove target:Brak condition:averting
        gm> /init next dice:3 3 13
        ? Brak +petrified
    """)


def test_a_lion_rakes_only_when_both_claws_hit(game):
    game.play("""
        gm> /encounter add name:Lion
        gm> /attack actor:Lion target:Brak attack:routine dice:19 1 1 19 1
        ? Brak hp=38
        gm> /attack actor:Lion target:Brak attack:routine dice:19 1 19 1 19 1 19 1 1
        ? Brak hp=34
    """)


def test_a_rhinoceros_doubles_its_damage_on_a_charge(game):
    game.play("""
        gm> /encounter add name:Rhinoceros
        gm> /encounter add name:Post hp:50 side:party
        gm> /charge actor:Rhinoceros target:Post distance:60 dice:19 2 2
        ? Post hp=42
    """)


def test_a_whirlwind_slays_the_weak_and_hurts_the_rest(game):
    game.play("""
        gm> /encounter add name:Djinni
        gm> /encounter add name:Orc hp:50
        gm> /use actor:Djinni ability:whirlwind targets:Orc, Brak dice:2 2
        ? Orc +dead
        ? Brak hp=36
    """)


def test_a_boar_fights_on_past_0(game):
    game.play("""
        gm> /encounter add name:Wild Boar label:Boar hp:10
        gm> /damage target:Boar amount:12
        ? Boar hp=5 +doomed -dead
        gm> /damage target:Boar amount:5
        ? Boar +dead
    """)


def test_a_cleric_turns_by_type(game):
    game.play("""
        gm> /encounter add name:Mira player:ben hp:9 class:cleric 1
        gm> /encounter add name:Skeleton
        gm> /encounter add name:Ghoul
        gm> /use actor:Mira ability:turn undead targets:Skeleton, Ghoul dice:15
        ? Skeleton +turned
        ? Ghoul -turned
    """)


def test_a_spell_that_is_cast_is_saved_against_by_the_table(game):
    game.play("""
        gm> /encounter add name:Kay player:ana hp:30 class:fighter 1
        gm> /encounter add name:Mage hp:9 abilities:Fireball. Deals 2d6 fire damage, save vs spells for half.
        gm> /cast actor:Mage spell:fireball targets:Kay dice:2 2 16
        ? Kay hp=26
        gm> /cast actor:Mage spell:fireball targets:Kay dice:2 2 17
        ? Kay hp=24
    """)


def test_healing_does_not_bring_back_a_drained_level_s_hit_points(game):
    game.play("""
        gm> /encounter add name:Kay player:ana hp:40 class:fighter 4
        gm> /encounter add name:Wight label:Barrow
        gm> /attack actor:Barrow target:Kay dice:19 4
        gm> /heal target:Kay amount:30
        ? Kay hp=30
    """)
