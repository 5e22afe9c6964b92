import pytest
from msgspec.structs import replace

from bot.engine import roster
from bot.errors import Refusal
from bot.model.abilities import (
    Action,
    Apply,
    Attack,
    Aura,
    Choose,
    Each,
    Feature,
    Heal,
    Hurt,
    If,
    Remind,
    Save,
    Share,
    Strike,
    Trigger,
    Use,
    save_ends,
)
from bot.model.terms import SELF, Aim, Amount, Cost, Damage, Defence, Lasting, Modifier, Pool
from tests.rules.bench import CLUB, Bench

FIRE = (Damage("2d6", "fire"),)
BREATH = Action(
    "Breath",
    (Save("dex save", 12, damage=FIRE, half=True),),
    Cost(pool=Pool("Breath", refills="recharge", recharge=5)),
    Aim("cone", size=15),
)
HOLD = Action(
    "Hold",
    (Save("wis save", 12, failed=(Apply("paralyzed", Feature("paralyzed", triggers=(save_ends("wis save", 12),))),)),),
    aim=Aim(range=30, count=2, when=("target is:humanoid",)),
    concentration=Lasting(10),
)


def trio(*actions, **stats):
    bench = Bench().add("Wyrm", actions=actions, initiative=20, **stats)
    return bench.add("Ann", player=True, initiative=10).add("Bob", player=True, initiative=5)


def test_damage_is_rolled_once_and_then_each_saves_in_tracker_order():
    bench = trio(BREATH)
    bench.use("Wyrm", "breath", "4 5 12 11", targets="Bob, Ann")
    assert bench.hp("Ann", "Bob") == [46, 41]


def test_a_save_for_none_and_half_of_two_types():
    two = (Damage("3", "fire"), Damage("3", "cold"))
    bench = trio(
        Action("All", (Save("con save", 12, damage=FIRE),)),
        Action("Two", (Save("con save", 12, damage=two, half=True),)),
    )
    bench.use("Wyrm", "all", "4 5 12", targets="Ann")
    bench.use("Wyrm", "two", "12", targets="Bob")
    assert bench.hp("Ann", "Bob") == [50, 47]


@pytest.mark.parametrize(("face", "hp"), [("12", 50), ("11", 46)])
def test_evasion(face, hp):
    bench = trio(BREATH).add("Cat", features=(Feature("Evasion", traits=("evasion",)),))
    bench.use("Wyrm", "breath", f"4 5 {face}", targets="Cat")
    assert bench.hp("Cat") == [hp]


def test_a_recharge_is_no_limit_in_free_play_and_is_rolled_as_its_turn_starts():
    bench = trio(BREATH)
    for _ in range(2):
        bench.use("Wyrm", "breath", "1 1 1", targets="Ann")
    bench.begin()
    bench.use("Wyrm", "breath", "1 1 1", targets="Ann")
    for face in "45":
        with pytest.raises(Refusal, match="until it recharges"):
            bench.use("Wyrm", "breath", targets="Ann")
        bench.next(), bench.next()
        text = bench.next(face)
        assert "recharge" not in bench.public
    assert "has ready: Breath" in text
    bench.use("Wyrm", "breath", "1 1 1", targets="Ann")


def test_daily_uses_are_spent_in_free_play():
    bench = trio(
        Action("Mend", (Heal(Amount("1d4", plus=("con",))),), Cost(pool=Pool("Mend", 2)), SELF), scores={"con": 14}
    )
    bench.damage("Wyrm", 10)
    bench.use("Wyrm", "mend", "1"), bench.use("Wyrm", "mend", "2")
    assert bench.hp("Wyrm") == [47]
    with pytest.raises(Refusal, match="long rest"):
        bench.use("Wyrm", "mend")


def test_legendary_actions_are_counted_and_come_back_with_its_turn():
    swipe = Action("Swipe", (Strike("club"),), Cost("legendary action", Pool("legendary actions", 3, "own turn"), 2))
    bench = trio(swipe)
    bench.begin()
    with pytest.raises(Refusal, match="another creature's turn"):
        bench.use("Wyrm", "swipe", targets="Ann")
    bench.next()
    assert "out of turn" not in bench.use("Wyrm", "swipe", "10 3", targets="Ann")
    with pytest.raises(Refusal, match="only 1"):
        bench.use("Wyrm", "swipe", targets="Ann")
    for _ in range(3):
        bench.next()
    bench.use("Wyrm", "swipe", "10 3", targets="Ann")
    assert bench.hp("Ann") == [44]


def test_a_cone_catches_friends_and_the_hidden_without_showing_the_hidden():
    bench = Bench().map().add("Wyrm", actions=(BREATH,), at="B5").add("Imp", at="C5").add("Ann", player=True, at="H5")
    bench.add("Spy", hidden=True, at="D5")
    bench.use("Wyrm", "breath", "3 3 1 1", at="E5")
    assert bench.hp("Imp", "Spy", "Ann", "Wyrm") == [44, 44, 50, 50]
    assert "Spy" not in bench.public
    assert "unseen" not in bench.public
    assert "C5" in bench.fight.trail.area


@pytest.mark.parametrize(
    ("ability", "options", "reason"),
    [
        ("breath", {}, "Aim Breath with at"),
        ("hold", {}, "Say whom"),
        ("hold", {"targets": "Far"}, "reaches 30 ft"),
        ("hold", {"targets": "Ann, Bob, Far"}, "2 targets at most"),
    ],
)
def test_aim_is_checked(ability, options, reason):
    bench = Bench().map().add("Wyrm", actions=(BREATH, HOLD), at="A1")
    bench.add("Ann", at="G1").add("Bob", at="A2").add("Far", at="H1")
    with pytest.raises(Refusal, match=reason):
        bench.use("Wyrm", ability, **options)
    bench.use("Wyrm", "hold", "20", targets="Ann")


def test_concentration_ends_what_it_held_and_ends_when_nothing_is_left():
    bench = trio(HOLD).add("Ent", type="plant", initiative=1)
    bench.begin()
    assert "Ent is unaffected" in bench.use("Wyrm", "hold", "1", targets="Ann, Ent")
    bench.use("Wyrm", "hold", "1", targets="Bob")
    assert [bench.conditions(name) for name in ("Wyrm", "Ann", "Bob")] == [["concentrating"], [], ["paralyzed"]]
    bench.next(), bench.next()
    bench.next("12")
    assert bench.conditions("Bob") == bench.conditions("Wyrm") == []


@pytest.mark.parametrize(
    "stop",
    [
        lambda bench: bench.damage("Wyrm", 30, dice="14"),
        lambda bench: bench.give("Wyrm", "stunned"),
        lambda bench: bench.take("Wyrm", "concentrating"),
        lambda bench: bench.run(lambda scene: roster.remove(scene, bench["Wyrm"])),
    ],
)
def test_however_concentration_ends_its_effects_do(stop):
    bench = trio(HOLD)
    bench.use("Wyrm", "hold", "1 1", targets="Ann, Bob")
    bench.damage("Wyrm", 1, dice="10")
    assert "Ann is no longer paralyzed" in stop(bench)
    assert bench.conditions("Ann") == bench.conditions("Bob") == []


def test_a_spell_that_takes_hold_of_nobody_needs_no_concentration():
    bench = trio(HOLD)
    bench.use("Wyrm", "hold", "12", targets="Ann")
    assert bench.conditions("Wyrm") == []


def test_one_immune_to_all_that_a_save_does_rolls_none():
    bench = trio(HOLD).add("Golem", defences=(Defence("immune", "paralyzed"),))
    assert "immune" in bench.use("Wyrm", "hold", "1", targets="Golem, Bob")
    assert bench.conditions("Bob") == ["paralyzed"]


def test_darts_go_in_order_and_pass_over_the_fallen():
    darts = Action("Darts", (Share((Hurt((Damage("1d4", "force"),)),), 4),), aim=Aim(range=60))
    bench = trio(darts).add("Rat", max_hp=1)
    bench.use("Wyrm", "darts", "1 2 3 4", targets="Bob, Ann")
    assert bench.hp("Bob", "Ann") == [49, 41]
    bench.use("Wyrm", "darts", "1 1 1 1", targets="Rat, Rat, Bob")
    assert bench.hp("Rat", "Bob") == [0, 46]


def test_a_hold_lasts_until_it_is_broken_or_let_go():
    grip = replace(CLUB, on_hit=(Apply("grappled", also=(Apply("restrained"),), escape=13, held=True),))
    for free in (
        lambda bench: bench.use("Ann", "escape", "13"),
        lambda bench: bench.use("Wyrm", "let go"),
        lambda bench: bench.give("Wyrm", "paralyzed"),
        lambda bench: bench.take("Ann", "grappled"),
    ):
        bench = trio(attacks=(grip,))
        bench.attack("Wyrm", "Ann", "10 1")
        bench.use("Ann", "escape", "12")
        assert bench.conditions("Ann") == ["grappled", "restrained"]
        free(bench)
        assert bench.conditions("Ann") == []
        assert not bench["Wyrm"].has("holding")


def test_a_plain_grapple_is_escaped_by_a_contest():
    bench = trio()
    bench.do("grapple", "Wyrm", "11 10", target="Ann")
    bench.answer("Athletics (+0)")
    bench.use("Ann", "escape", "10 10")
    assert bench.conditions("Ann") == ["grappled"]
    bench.use("Ann", "escape", "11 10")
    assert bench.conditions("Ann") == bench.conditions("Wyrm") == []


def test_a_choice_is_asked_or_typed():
    moods = Action("Mood", (Choose({"fear": (Apply("frightened"),), "charm": (Apply("charmed"),)}),))
    bench = trio(moods)
    bench.use("Wyrm", "mood", targets="Ann")
    bench.answer("Charm")
    bench.use("Wyrm", "mood", targets="Bob", choice="fe")
    assert [bench.conditions("Ann"), bench.conditions("Bob")] == [["charmed"], ["frightened"]]


def test_if_is_judged_once_for_each_target():
    slay = Action(
        "Word", (If(("target hp at most:40",), (Apply("dead"),), (Hurt((Damage("10"),)),)),), aim=Aim(count=2)
    )
    bench = trio(slay)
    bench.damage("Ann", 10)
    bench.use("Wyrm", "word", targets="Ann, Bob")
    assert bench["Ann"].has("dead")
    assert bench.hp("Ann", "Bob") == [0, 40]


def test_a_death_burst_sets_off_another():
    burst = Feature(
        "Burst", triggers=(Trigger("dies", (Each(Aim("around", size=5), (Hurt((Damage("4"),)),), who="user"),)),)
    )
    bench = Bench().map().add("Ann", player=True, at="C1").add("Bob", player=True, at="D1")
    bench.add("A", max_hp=4, features=(burst,), at="A1").add("B", max_hp=4, features=(burst,), at="B1")
    bench.damage("A", 4)
    assert bench.hp("B", "Ann", "Bob") == [0, 46, 50]


def test_an_aura_counts_its_holders_figures_once_and_only_in_range():
    ward = Feature(
        "Ward",
        aura=Aura(
            Aim("around", size=10, affects="allies"), Feature("Ward", modifiers=(Modifier(("save",), plus=("cha",)),))
        ),
    )
    bench = Bench().map().add("Sol", features=(ward,), scores={"cha": 16}, at="A1")
    bench.add("Sel", features=(ward,), scores={"cha": 12}, at="A2").add("Near", at="C1").add("Far", at="D1")
    bench.add("Ann", player=True, at="B1")
    totals = [bench.do("save", name, "10", ability="wis").rpartition("= ")[2] for name in ("Sol", "Near", "Far", "Ann")]
    assert totals == ["13", "13", "10", "10"]
    bench.damage("Sol", 50)
    assert bench.do("save", "Near", "10", ability="wis").endswith("= 11")


def test_a_zone_stays_where_it_was_aimed_until_concentration_ends():
    burn = Feature("Blaze", triggers=(Trigger("turn start", (Hurt((Damage("5", "fire"),)),)),))
    zone = Apply("blaze", Feature("Blaze", aura=Aura(Aim("sphere", 60, 5), burn)), who="user")
    bench = (
        Bench()
        .map()
        .add(
            "Wyrm",
            actions=(Action("Blaze", (zone,), aim=Aim("sphere", 60, 5), concentration=Lasting(10)),),
            at="A1",
            initiative=9,
        )
    )
    bench.add("Ann", player=True, at="F5", initiative=5).add("Bob", player=True, at="H5", initiative=1).begin()
    bench.use("Wyrm", "blaze", at="F6")
    bench.next(), bench.next()
    bench.take("Wyrm", "concentrating")
    bench.next(), bench.next()
    assert bench.hp("Ann", "Bob") == [45, 50]


def test_a_reminder_for_a_secret_creature_is_the_gms_alone():
    bench = trio(attacks=(Attack("touch", 0, (), on_hit=(Remind("The victim ages."),)),))
    assert "The victim ages." in bench.attack("Wyrm", "Ann", "10")
    assert "ages" not in bench.public


def test_content_that_loops_is_refused_or_cut_short():
    echo = Feature("Echo", triggers=(Trigger("damaged", (Heal(Amount("1")), Hurt((Damage("1"),)))),))
    with pytest.raises(Refusal, match="without end"):
        trio(features=(echo,)).damage("Wyrm", 1)
    assert "cannot use" in trio(Action("Again", (Use("Again"),), aim=SELF)).use("Wyrm", "again")


def test_dodge_help_and_hide():
    bench = trio()
    bench.begin(), bench.next()
    bench.use("Ann", "dodge")
    assert "disadvantage (target dodging)" in bench.attack("Wyrm", "Ann", "2 2")
    bench.use("Ann", "help", targets="Bob")
    assert "advantage (helped)" in bench.attack("Bob", "Wyrm", "2 2")
    assert "advantage" not in bench.attack("Bob", "Wyrm", "2")
    bench.use("Bob", "hide", "9")
    assert not bench["Bob"].has("hiding")
    bench.use("Bob", "hide", "10")
    assert "advantage (hiding)" in bench.attack("Bob", "Wyrm", "2 2")
    assert not bench["Bob"].has("hiding")
