import pytest

TUMBLE = "gm> /tumble actor:Pip target:Sentry"


@pytest.fixture(autouse=True)
def guards(game):
    game.play("""
        gm> /encounter add name:Pip player:ana hp:20 ac:15 bonuses:tumble +9
        gm> /encounter add name:Sentry hp:20 dex:20 attacks:club +3 1d6
        gm> /encounter add name:Guard count:2 hp:20 attacks:club +3 1d6
    """)


def test_only_the_trained(game):
    game.play("gm> /tumble actor:Sentry target:Pip \n ? refused \n ? says trained")


def test_a_stated_bonus_of_zero_is_training(game):
    game.play(f"gm> /encounter edit creature:Pip bonuses:tumble +0 \n {TUMBLE} how:past dice:15 \n ? success")


@pytest.mark.parametrize(("options", "die"), [("", 16), ("how:past", 6), ("how:past full_speed:True", 16)])
def test_the_dc_is_met_or_the_foe_is_provoked(game, options, die):
    game.play(f"""
        {TUMBLE} {options} dice:{die}
        ? success
        ? no Attack
        {TUMBLE} {options} dice:{die - 1} 12 4
        ? asks gm: Attack, Hold
        gm> [Attack]
        ? failure
        ? Pip hp=16
    """)


@pytest.mark.parametrize(("how", "words"), [("through", "stops short"), ("past", "keeps going")])
def test_only_failing_to_go_through_stops_the_tumbler(game, how, words):
    game.play(f"{TUMBLE} how:{how} dice:1 \n gm> [Hold] \n ? says {words}")


def test_natural_1_and_20_are_only_numbers(game):
    game.play(f"{TUMBLE} how:past bonus:+5 dice:1 \n ? success")
    game.play(f"{TUMBLE} full_speed:True dice:20 \n gm> [Hold] \n ? failure")


@pytest.mark.parametrize(("dice", "foe"), [("6 7 10", "Guard 1"), ("6 8 9", "Guard 2")])
def test_each_further_foe_adds_two(game, dice, foe):
    game.play(f"""
        {TUMBLE} how:past passing:Guard 1, Guard 2 dice:6 8 10
        ? success
        {TUMBLE} how:past passing:Guard 1, Guard 2 dice:{dice}
        ? says Does **{foe}** attack
        gm> [Hold]
        ? failure
    """)


def test_a_stopped_tumbler_meets_no_further_foe(game):
    game.play(f"{TUMBLE} passing:Guard 1 dice:1 \n gm> [Hold] \n ? failure \n ? hides Guard")


def test_a_fallen_foe_takes_no_check(game):
    game.play(f"""
        gm> /damage target:Guard 1 amount:25
        {TUMBLE} how:past passing:Guard 1, Guard 2 dice:6 8
        ? success
    """)


def test_the_footing_is_left_to_the_gm(game):
    game.play(f"{TUMBLE} dice:16 \n ? says footing")


def test_the_overloaded_cannot_tumble(game):
    game.play(f"gm> /encounter edit creature:Pip traits:overloaded \n {TUMBLE} \n ? refused \n ? says overloaded")


def test_it_takes_no_action(game):
    game.play(f"gm> /init roll dice:20 1 1 1 \n {TUMBLE} dice:16 \n {TUMBLE} dice:16 \n ? success \n ? hides already")
