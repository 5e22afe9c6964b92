import pytest

SPEAR = "attacks:spear +3 1d8+1 piercing"


def meet(game, brak="", sentry=""):
    game.play(f"""
        gm> /encounter add name:Brak player:ana hp:30 initiative:20 {brak}
        gm> /encounter add name:Sentry player:ben hp:20 initiative:10 {sentry}
    """)


def overrun(game, dice, *answers, options=""):
    game.play(f"gm> /overrun actor:Brak target:Sentry dice:{dice} {options}")
    for answer in answers:
        game.play(f"gm> [{answer}]")


@pytest.mark.parametrize(("size", "claim"), [("tiny", "accepted"), ("large", "accepted"), ("huge", "refused")])
def test_the_foe_is_at_most_one_size_larger(game, size, claim):
    meet(game, sentry=f"size:{size}")
    game.play(f"ana> /overrun target:Sentry \n ? {claim} \n ? says {'one size' if claim == 'refused' else 'block'}")


def test_the_four_steps_are_asked_of_the_defender_in_order(game):
    meet(game, sentry=SPEAR)
    game.play("""
        gm> /overrun actor:Brak target:Sentry dice:7 4 9 10 10 9
        ? asks ben: Attack, Hold
        ? no Block
        ben> [Attack]
        ? Brak hp=25
        ? asks ben: Avoid, Block
        ben> [Block]
        ? asks ben: Counter, Hold
        ben> [Counter]
        ? failure
        ? says back 5 ft
        ? Brak +prone
        ? Sentry -prone
    """)


def test_by_default_the_defender_attacks_blocks_and_counters(game):
    meet(game, sentry=SPEAR)
    game.play("gm> /encounter settings prompts:none")
    overrun(game, "7 4 9 10 10 9")
    game.play("? failure \n ? Brak hp=25 +prone")


@pytest.mark.parametrize(("hp", "claim"), [(6, "asks ben: Block"), (5, "failure"), (4, "failure")])
def test_damage_stops_the_mover_only_by_dropping_it(game, hp, claim):
    meet(game, sentry=SPEAR)
    game.play(f"gm> /damage target:Brak amount:{30 - hp}")
    overrun(game, "7 4", "Attack")
    game.play(f"? {claim}")


def test_avoiding_costs_neither_the_action_nor_the_attempt(game):
    meet(game)
    game.play("gm> /init roll")
    overrun(game, "1", "Avoid")
    game.play("? avoided \n ? Sentry -prone")
    overrun(game, "20 1", "Block")
    game.play("? success \n ? hides already")


def test_one_attempt_a_round_which_takes_the_standard_action(game):
    meet(game, brak="attacks:club +0 1d6")
    game.play("gm> /init roll")
    overrun(game, "1 20", "Block", "Hold")
    game.play("""
        ana> /overrun target:Sentry
        ? refused
        ? says one overrun attempt
        gm> /attack actor:Brak target:Sentry dice:1
        ? says already used its standard action
        gm*2> /init next
        ana> /overrun target:Sentry
        ? asks ben: Avoid, Block
    """)


def test_free_play_has_no_limit(game):
    meet(game)
    overrun(game, "1 20", "Block", "Hold")
    overrun(game, "20 1", "Block")
    game.play("? success")


@pytest.mark.parametrize(
    ("brak", "sentry", "lead"),
    [
        ("str:18 dex:30", "", 4),
        ("", "str:16 dex:12", -3),
        ("", "str:12 dex:16", -3),
        ("", "str:8 dex:6", 1),
        ("", "traits:stable", -4),
        ("", "traits:quadruped, stable", -4),
        ("traits:stable str:12", "", 1),
        ("traits:improved overrun", "", 4),
        ("size:small", "", -4),
        ("size:colossal", "size:gargantuan", 4),
        ("size:fine", "size:diminutive", -4),
        ("", "size:large", -4),
        ("size:huge", "size:small", 12),
    ],
)
@pytest.mark.parametrize("margin", [-1, 0, 1])
def test_the_block_and_its_ties(game, brak, sentry, lead, margin):
    """`lead` is the mover's modifier less the defender's, and `margin` the same of their totals."""
    meet(game, brak, sentry)
    game.play("gm> /encounter settings prompts:none")
    theirs = 16 if lead > 0 else 10
    overrun(game, f"{theirs - lead + margin} {theirs}")
    game.play("? success \n ? Sentry +prone" if (margin or lead) > 0 else "? failure \n ? Sentry -prone")


def test_a_tie_with_equal_modifiers_is_rolled_again(game):
    meet(game)
    overrun(game, "9 9 4 4 3 2", "Block")
    game.play("? success \n ? says roll again")


def test_a_typed_bonus_counts_in_breaking_a_tie(game):
    meet(game, sentry="str:12")
    overrun(game, "9 10", "Block", options="bonus:+2")
    game.play("? success")


def test_a_natural_20_is_only_a_number(game):
    meet(game, sentry="str:20")
    overrun(game, "20 16", "Block", "Hold")
    game.play("? failure")


@pytest.mark.parametrize(
    ("brak", "sentry", "dice", "fate"),
    [
        ("", "", "11 10", "+prone"),
        ("", "", "10 11", "-prone"),
        ("dex:16", "", "13 10", "-prone"),
        ("dex:16", "", "14 10", "+prone"),
        ("str:16", "", "13 10", "-prone"),
        ("", "dex:18", "10 11", "-prone"),
        ("", "str:14", "9 11", "+prone"),
        ("", "size:large", "7 11", "+prone"),
        ("", "size:large", "6 11", "-prone"),
        ("", "traits:stable", "10 11", "-prone"),
        ("traits:stable, improved overrun", "", "11 10", "+prone"),
    ],
)
def test_the_counter_counts_ability_and_size_and_nothing_else(game, brak, sentry, dice, fate):
    meet(game, brak, sentry)
    game.play("gm> /encounter settings prompts:none")
    overrun(game, f"1 20 {dice}")
    game.play(f"? failure \n ? Brak {fate}")


@pytest.mark.parametrize(("crowded", "fate"), [(True, "+prone"), (False, "-prone")])
def test_a_mover_driven_into_an_occupied_square_falls(game, crowded, fate):
    meet(game)
    overrun(game, "1 20", "Block", "Hold", options=f"crowded:{crowded}")
    game.play(f"? failure \n ? Brak {fate}")


def test_a_crowd_behind_does_not_trouble_a_winner(game):
    meet(game)
    overrun(game, "20 1", "Block", options="crowded:True")
    game.play("? success \n ? Brak -prone")


def test_improved_overrun_still_provokes_but_cannot_be_avoided(game):
    meet(game, "traits:improved overrun", SPEAR)
    overrun(game, "7 10", "Hold")
    game.play("? success \n ? Brak hp=30")


@pytest.mark.parametrize("condition", ["helpless", "paralyzed", "unconscious"])
def test_the_helpless_count_as_avoiding_even_the_feat(game, condition):
    meet(game, "traits:improved overrun", SPEAR)
    game.play(f"gm> /condition add target:Sentry condition:{condition} \n ana> /overrun target:Sentry \n ? avoided")


def test_a_defender_immune_to_falling_is_passed_but_stands(game):
    meet(game, sentry="traits:immune prone")
    overrun(game, "20 1", "Block")
    game.play("? success \n ? says immune \n ? Sentry -prone")


def test_no_counter_is_offered_against_one_who_cannot_fall(game):
    meet(game, "traits:immune prone")
    overrun(game, "1 20", "Block")
    game.play("? failure \n ? no Counter")


@pytest.mark.parametrize("condition", ["turned", "nauseated", "stunned", "disabled", "grappling"])
def test_who_cannot_overrun(game, condition):
    meet(game)
    game.play(f"""
        gm> /condition add target:Brak condition:{condition}
        ana> /overrun target:Sentry
        ? refused
        ? says {condition}
    """)


def test_the_table_cannot_tell_which_ability_a_secret_defender_used(game):
    game.play("gm> /encounter add name:Brak player:ana hp:30")
    game.play("gm> /encounter add name:Sentry hp:20 \n gm> /condition add target:Sentry condition:entangled")
    cards = set()
    for scores in ("str:18 dex:8", "str:8 dex:22"):
        game.play(f"gm> /encounter edit creature:Sentry {scores}")
        overrun(game, "1 20", "Block", "Hold")
        cards.add(game.case.last.text)
    assert len(cards) == 1
