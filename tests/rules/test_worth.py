"""What Fracas reckons an act is worth when it plays a creature, and what it then does."""

import pytest
from msgspec.structs import replace

from bot.engine import roster
from bot.model.abilities import Apply, Attack, Aura, Call, Choose, Each, Heal, If, Save, Share, Strike, Use
from bot.model.stats import RoutineEntry
from bot.model.terms import SELF, Aim, Amount, Cost, Damage, Defence, Lasting, Modifier, Pool, Power
from bot.rules import autoplay
from bot.rules.autoplay import worth
from bot.rules.autoplay.choosing import Mind
from bot.sheets import bestiary
from tests.rules.bench import CLUB, Bench
from tests.rules.probes import act, duel, edit, effect, harm, on, refusal, scene_of, settle, situation

TEN = (Damage("10"),)
SPEAR = Attack("spear", 0, TEN)
BOW = Attack("bow", 0, TEN, ("ranged",), range=80)
BLESS = effect("bless", modifiers=(Modifier(("attack",), 1),))
FUMES = effect("fumes", aura=Aura(Aim("around", size=10), on("turn start", harm(10, who="user"))))


@pytest.mark.parametrize(
    ("step", "to_foe", "to_friend"),
    [
        (harm(10), 10, -10),
        (harm(10, "fire"), 5, -10),
        (harm("1d4-9"), 1, -1),
        (harm(10, who="user"), -10, -10),
        (Strike(), 6, -6),
        (Strike("bite"), 0, 0),
        (Strike(own=replace(SPEAR, on_hit=(harm(10),))), 12, -12),
        (Strike(own=replace(SPEAR, when=("target is foe",))), 6, 0),
        (Save("con save", damage=TEN), 5.5, -5.5),
        (Save("con save", damage=TEN, half=True, failed=(harm(10),)), 13.25, -13.25),
        (Heal(Amount("8"), temporary=True), -4, 3),
        (Heal(Amount("1"), temporary=True), -0.5, 0),
        (Heal(Amount("8")), 0, 8),
        (Heal(Amount("80")), 0, 25),
        (Apply("dead"), 50, -25),
        (Apply("stunned"), 25, -25),
        (Apply("turned"), 25, -25),
        (Apply("poisoned", also=(Apply("prone"),)), 12, -12),
        (Apply("charmed"), 0, -6),
        (Apply("invisible"), 0, 2.5),
        (BLESS, 6, 2.5),
        (effect("glow"), 0, 0),
        (FUMES, 0, 0),
        (If(("target is foe",), (harm(1),), (harm(2),)), 1, -2),
        (Share((harm(1),), 2, 3, grows=True), 9, -9),
        (Share((harm(1),), 2), 2, -2),
        (Choose({"a": (harm(1),), "b": (harm(2),)}), 1, -1),
        (Each(SELF, (harm(1),), who="user"), 1, -1),
        (Call("repeat", do=(harm(1),)), 1, -1),
        (Use("Zap"), 9, 0),
        (Use("Spent"), 0, 0),
        (Use("Other"), 0, 0),
    ],
)
def test_a_step_is_weighed_in_hit_points(step, to_foe, to_friend):
    zap = act(harm(3), Apply("prone"), aim=Aim(when=("target is foe",)), cost=Cost(pool=Pool("zap")))
    actions = (zap, act(harm(3), name="Spent", cost=Cost(pool=Pool("spent"))))
    defences = (Defence("resist", "fire"), Defence("immune", "charmed"))
    bench = duel(wren={"attacks": (SPEAR,), "actions": actions}, defences=defences).add("Pal", player=True)
    edit(edit(bench, "Wren", spent={"spent": 1}), "Pal", hp=25, temporary_hp=2)
    power = Power(raised=2, level=5)
    found = [worth.of_steps((step,), situation(bench, "Wren", name, power=power)) for name in ("Ogre", "Pal")]
    assert found == pytest.approx([to_foe, to_friend])


def test_a_condition_is_worth_30_at_most_and_healing_most_to_the_fallen():
    bench = duel(max_hp=500)
    assert worth.of_steps((Apply("stunned"),), situation(bench)) == 30
    assert worth.of_zone((FUMES, BLESS, harm(1)), situation(bench)) == 10
    values = []
    for points in (24, 1, 25):
        bench.damage("Wren", points)
        values.append(worth.of_steps((Heal(Amount("8")),), situation(bench, "Wren", "Wren")))
    assert values == [0, 8, 16]


def orc_up(*others, at=None, **orc):
    """Others are the names of players' creatures, each with its square on a map, as in "Ann B1"."""
    bench = Bench().map(*["." * 20] * 12) if at else Bench()
    bench.add("Orc", at=at, initiative=20, **orc)
    for name, _, square in (other.partition(" ") for other in others):
        bench.add(name, player=True, at=square or None, initiative=10)
    bench.begin()
    return bench


def chosen(bench, *done):
    plan = Mind(scene_of(bench), bench["Orc"], done).choose()
    return plan and (
        plan.offer.name,
        *(target.name for target in plan.targets),
        *filter(None, [plan.offer.typed.get("to")]),
    )


@pytest.mark.parametrize(
    ("at", "ann", "bow", "choice"),
    [
        (None, "Ann", 11, "Spear"),
        (None, "Ann", 12, "Bow"),
        ("A1", "Ann B1", 16, "Spear"),
        ("A1", "Ann B1", 17, "Bow"),
        ("A1", "Ann C1", 8, "walk"),
        ("A1", "Ann C1", 9, "Bow"),
        ("A1", "Ann H1", 12, "Charge"),
        ("A1", "Ann H1", 14, "Bow"),
    ],
)
def test_it_weighs_a_shot_against_a_blow(at, ann, bow, choice):
    bench = orc_up(ann, at=at, attacks=(SPEAR, replace(BOW, damage=(Damage(str(bow)),))))
    assert chosen(bench)[0] == choice


def test_it_picks_the_weakest_foe_that_it_may_attack():
    bench = edit(edit(orc_up("Ann", "Bo", "Cy"), "Bo", hp=20), "Cy", hp=30)
    assert chosen(bench) == ("Club", "Bo")
    bench.give("Orc", "charmed", source="Bo")
    assert chosen(bench) == ("Club", "Cy")
    bench.attack("Ann", "Orc", "2")
    assert chosen(bench) == ("Club", "Ann")


def test_harm_past_a_foes_hit_points_counts_for_little():
    bench = edit(orc_up("Ann", "Bo", attacks=(SPEAR,)), "Ann", hp=2)
    assert chosen(bench) == ("Spear", "Bo")


@pytest.mark.parametrize(
    ("aim", "caught"),
    [
        (Aim("cone", size=30), 3),
        (Aim("line", size=15), 1),
        (Aim("cone", size=30, count=2), 2),
        (Aim("cone", size=10), 0),
    ],
)
def test_off_a_map_an_area_catches_by_its_size(aim, caught):
    bench = orc_up("Ann", "Bo", "Cy", "Di", actions=(act(harm(9), aim=aim),))
    assert chosen(bench) == (("Zap", *["Ann", "Bo", "Cy"][:caught]) if caught else ("Club", "Ann"))


@pytest.mark.parametrize(("foes", "choice"), [(("Ann B1", "Bo A2"), "Club"), (("Ann B1", "Bo A2", "Cy C2"), "Zap")])
def test_a_friend_in_the_area_counts_double(foes, choice):
    bench = orc_up(*foes, at="A1", actions=(act(harm(9), aim=Aim("around", size=10)),)).add("Imp", at="B2")
    assert chosen(bench)[0] == choice


def test_it_walks_to_bring_a_breath_to_bear():
    bench = orc_up("Ann G1", at="A1", attacks=(), actions=(act(harm(9), aim=Aim("cone", size=20)),))
    assert (chosen(bench), chosen(bench, "walk")) == (("walk", "E1"), None)


@pytest.mark.parametrize(("ann", "choice"), [("Ann D1", ("Zap",)), ("Ann E1", None)])
def test_it_raises_a_zone_when_a_foe_is_near(ann, choice):
    bench = orc_up(ann, at="A1", attacks=(), actions=(act(replace(FUMES, who="user"), aim=SELF),))
    assert chosen(bench) == choice


def test_it_heals_its_worst_hurt_friend_and_keeps_its_concentration():
    mend = act(Heal(Amount("20")), concentration=Lasting(1))
    bench = orc_up("Ann", actions=(mend,)).add("Imp").add("Rat")
    assert chosen(edit(edit(bench, "Imp", hp=20), "Rat", hp=10)) == ("Zap", "Rat")
    bench.give("Orc", "concentrating")
    assert chosen(bench) == ("Club", "Ann")


def test_it_finishes_a_routine_and_then_only_what_takes_no_action():
    routine = (RoutineEntry("spear"), RoutineEntry("club"))
    bench = orc_up("Ann", attacks=(SPEAR, CLUB), routine=routine, actions=(act(harm(1), cost=Cost("bonus action")),))
    bench.attack("Orc", "Ann", "2")
    assert chosen(bench) == ("Club", "Ann")
    bench.attack("Orc", "Ann", "2", attack="club")
    assert (chosen(bench), chosen(bench, "action Zap")) == (("Zap", "Ann"), None)


@pytest.mark.parametrize(("attacks", "choice"), [((SPEAR,), ("walk", "G1")), ((SPEAR, BOW), None), ((), None)])
def test_with_its_action_spent_it_closes_in_only_if_it_prefers_melee(attacks, choice):
    bench = orc_up("Ann T1", at="A1", attacks=attacks)
    bench.use("Orc", "dodge")
    assert (chosen(bench), chosen(bench, "spell Zap"), chosen(bench, "walk")) == (choice, None, None)


def test_it_dashes_at_a_distant_foe_and_from_one_that_turned_it():
    bench = orc_up("Ann T1", at="A1")
    assert chosen(bench) == ("walk", "M1")
    edit(bench, "Orc", at="R1").give("Orc", "turned")
    assert (chosen(bench)[1][0], chosen(bench, "walk")) == ("F", None)


@pytest.mark.parametrize(
    ("conditions", "choice"), [(["prone"], "Stand up"), (["grappled"], "Club"), (["grappled", "restrained"], "Escape")]
)
def test_it_first_frees_itself(conditions, choice):
    bench = orc_up("Ann")
    for condition in conditions:
        bench.give("Orc", condition, source="Ann")
    assert chosen(bench)[0] == choice


def played(bench, **how):
    bench.run(lambda scene: autoplay.play(scene, **{"everyone": False} | how))
    return [card.title.replace("\x04", "") for card in bench.cards if card.title]


@pytest.mark.parametrize(
    ("condition", "title"), [("stunned", "Orc is stunned"), ("turned", "Orc flees"), ("", "Orc waits")]
)
def test_the_card_for_doing_nothing(condition, title):
    bench = orc_up("Ann", attacks=())
    if condition:
        bench.give("Orc", condition)
    assert (played(bench), bench.cards[0].is_played) == ([title, "Round 1: Ann to act"], True)
    with refusal("None of the GM's creatures is up"):
        played(bench)


def test_with_no_players_play_all_stops_at_the_rounds_end():
    bench = Bench().add("Orc", initiative=2, attacks=()).add("Elf", side="party", initiative=1, attacks=())
    bench.begin()
    assert played(bench, everyone=True) == ["Orc waits", "Elf waits", "Round 2: Orc to act"]


@pytest.mark.parametrize(("is_down", "up"), [(False, "Ann"), (True, "Orc")])
def test_it_takes_over_only_while_a_player_stands(is_down, up):
    bench = orc_up("Ann", attacks=())
    if is_down:
        bench.give("Ann", "unconscious")
    bench.run(autoplay.take_over)
    assert bench.up == up


@pytest.mark.parametrize(("condition", "hp"), [("deafened", 47), ("turned", 50)])
def test_it_takes_a_legendary_action_as_a_players_turn_ends(condition, hp):
    tail = act(harm(3), cost=Cost("legendary action"))
    bench = duel(actions=(tail,)).add("Pal", player=True, initiative=15)
    bench.begin()
    settle(bench, monsters="auto").give("Ogre", condition)
    bench.next()
    assert (bench.up, min(bench.hp("Wren", "Pal"))) == ("Pal", hp)


@pytest.mark.parametrize("condition", ["unconscious", "surrendered", "charmer"])
def test_it_leaves_alone_the_fallen_the_surrendered_and_its_charmer(condition):
    bench = orc_up("Ann")
    bench.give(*("Orc", "charmed") if condition == "charmer" else ("Ann", condition), source="Ann")
    assert chosen(bench) is None


@pytest.mark.parametrize(("ann", "choice"), [("Ann G1", "Zap"), ("Ann H1", None)])
def test_it_aims_an_area_to_the_edge_of_its_range(ann, choice):
    bench = orc_up(ann, at="A1", attacks=(), speed=0, actions=(act(harm(9), aim=Aim("sphere", 20, 10)),))
    assert (chosen(bench) or [None])[0] == choice


@pytest.mark.parametrize(
    ("rules", "name", "first", "never"),
    [
        ("5e", "Berserker", "attacks", "Reckless"),
        ("5e", "Mummy", "attacks", "uses"),
        ("5e", "Night Hag", "casts Magic Missile", "Sleep"),
        ("5e", "Unicorn", "attacks", "Calm Emotions"),
        ("5e-2024", "Knight", "attacks", "Crossbow"),
        ("3.5", "Shadow", "attacks", "waits"),
        ("3.5", "Ogre, 4th-Level Barbarian", "uses Rage", "waits"),
        ("1e", "Carcass Creeper", "attacks", "waits"),
    ],
)
def test_what_a_bundled_monster_opens_with(rules, name, first, never):
    bench = Bench(rules).add("Ann", player=True, max_hp=500, initiative=1)
    bench.run(lambda scene: roster.add(scene, [bestiary.find(name, bench.rules.words)], initiative=20))
    bench.begin("1 6" if rules == "1e" else "")
    titles = [title for title in played(bench) if "uses Dodge" not in title]
    assert first in titles[0]
    assert never not in " ".join(titles)


def test_a_blow_from_outside_its_routine_does_not_begin_one():
    bench = orc_up("Ann", attacks=(CLUB, SPEAR), routine=(RoutineEntry("club"),) * 2)
    assert played(bench) == ["Orc attacks Ann", "Round 1: Ann to act"]


def test_the_dodge_feat_is_not_moved_to_a_new_foe_each_turn():
    bench = Bench("3.5").add("Orc", initiative=20, traits=("dodge",), attacks=())
    bench.add("Ann", player=True, initiative=9).add("Bo", player=True, initiative=8).begin()
    assert played(bench)[0] == "Orc uses Dodge on Ann"
    bench.next(), bench.next()
    assert played(bench)[0] == "Orc waits"


def test_it_does_not_walk_for_what_it_could_not_do_there():
    stomp = replace(SPEAR, name="stomp", damage=(Damage("99"),), when=("target has:prone",))
    assert chosen(orc_up("Ann B1", "Bo E1", at="A1", attacks=(CLUB, stomp))) == ("Club", "Ann")


def test_it_does_not_provoke_for_a_slightly_better_target():
    bench = edit(orc_up("Ann B1", "Bo A5", at="A1", attacks=(SPEAR,)), "Ann", hp=4)
    assert chosen(bench) == ("Spear", "Ann")


def test_it_closes_up_behind_its_friends_in_a_corridor():
    bench = Bench().map("." * 12).add("Orc", at="L1", initiative=20).add("Imp", at="B1", initiative=2)
    bench.add("Ann", player=True, at="A1", initiative=1).begin()
    assert chosen(bench) == ("walk", "D1")


def test_it_does_not_charge_a_foe_that_is_off_the_map_or_carry_off_its_rider():
    assert chosen(orc_up("Ann", at="A1")) == ("Club", "Ann")
    bench = orc_up("Ann T1", at="A1", size="large").add("Bo", player=True, at="C1", side="foes")
    bench.do("mount", "Bo", mount="Orc")
    assert chosen(bench) is None


@pytest.mark.parametrize(("rules", "choice"), [("5e", "Club"), ("3.5", "walk"), ("1e", "walk")])
def test_the_frightened_flee_in_the_older_rules_unless_cornered(rules, choice):
    def frightened(*rows):
        bench = Bench(rules).map(*rows).add("Orc", at="B1", initiative=20)
        bench.add("Ann", player=True, at="A1", initiative=1).begin("1 6" if rules == "1e" else "")
        bench.give("Orc", "frightened", source="Ann")
        return chosen(bench)[0]

    assert (frightened("." * 12), frightened("..")) == (choice, "Club")


def test_one_that_the_gm_has_acted_for_is_not_said_to_wait():
    bench = orc_up("Ann")
    bench.attack("Orc", "Ann", "2")
    assert played(bench) == ["Round 1: Ann to act"]
