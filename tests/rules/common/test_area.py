from tests.rules.common.cast import add, duel, give, refused

BLAST = "gm> /area targets:Bruiser, Brak damage:2d6 type:fire"


def test_one_damage_roll_then_saves_in_tracker_order(game):
    duel(game).play(f"{BLAST} save:dex dc:12 dice:3 4 12 11\n? Brak hp=27\n? Bruiser hp=93")


def test_tracker_order_follows_initiative(game):
    duel(game, {"initiative": 1}).play(f"gm> /init roll\n{BLAST} save:dex dc:12 dice:3 4 12 11\n? Bruiser hp=97")


def test_without_half_a_save_avoids_it_all(game):
    duel(game).play(f"{BLAST} save:dex dc:12 half:False dice:3 4 12 11\n? Brak hp=30\n? Bruiser hp=93")


def test_without_a_save_all_take_it_all(game):
    duel(game).play(f"{BLAST} dice:3 4\n? Brak hp=23\n? Bruiser hp=93")


def test_the_save_halves_before_vulnerability_doubles(game):
    duel(game, {"traits": "vulnerable fire"}).play(f"{BLAST} save:dex dc:12 dice:3 4 12 11\n? Brak hp=24")


def test_conditions_bear_on_the_saves(game):
    add(duel(game), "Lackey", hp=20)
    give(game, "Brak", "restrained")
    give(game, "Bruiser", "stunned")
    game.play("""
        gm> /area targets:party, foes damage:10 save:dex dc:12 dice:20 11 12
        ? Brak hp=20
        ? Bruiser hp=90
        ? Lackey hp=15
    """)


def test_the_dead_use_no_die_and_nobody_is_hit_twice(game):
    give(duel(game), "Brak", "dead")
    game.play("gm> /area targets:Brak, Bruiser, foes damage:10 save:dex dc:12 dice:12 1\n? Bruiser hp=95")


def test_a_save_and_a_dc_go_together(game):
    refused(duel(game), f"{BLAST} save:dex", "Add dc")
    refused(game, f"{BLAST} dc:12", "needs a save")


def test_the_longest_known_name_wins(game):
    for name in ("Rex", "Rex, the Elder", "the Elder"):
        add(game, name, hp=9)
    game.play("gm> /area targets:Rex, the Elder damage:1\n? Rex, the Elder hp=8\n? Rex hp=9\n? the Elder hp=9")
