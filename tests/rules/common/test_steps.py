"""What each kind of step does, and says."""

import pytest

from bot.model.abilities import (
    Action,
    Alter,
    Apply,
    Attack,
    Call,
    Choose,
    End,
    Feature,
    Heal,
    If,
    Remind,
    Save,
    Share,
    Strike,
    Trigger,
)
from bot.model.terms import SELF, Aim, Amount, Cost, Damage, Defence, Lasting, Modifier, Pool, Power
from bot.rules.common.amounts import dice_of
from tests.rules.bench import CLUB
from tests.rules.probes import act, duel, edit, effect, harm, marked, on, refusal, situation, zap, zapper

FIRE = (Damage("11", "fire"),)
TWO = Aim(range=60, count=2)
SPELL = Power(dc=13, attack=5, spell=True, magical=True)


def caster(*steps, features=(), **ogre):
    """Wren's Zap is a spell."""
    gift = Feature("Gift", actions=(act(*steps),), power=SPELL)
    return duel(wren={"features": (gift, *features)}, **ogre)


@pytest.mark.parametrize(
    ("amount", "power", "dice"),
    [
        (Amount("1d6+1", grows=True), Power(level=4), "1d6+1"),
        (Amount("d6+1", grows=True), Power(level=5), "2d6+2"),
        (Amount("2d6", grows=True), Power(level=17), "8d6"),
        (Amount("1d6", per_slot="1d4", every=2), Power(raised=5), "1d6+2d4"),
        (Amount("1d6", per_slot="1d4", every=2), Power(raised=1), "1d6"),
        (Amount(plus=("slot",)), Power(slot=3), "3"),
        (Amount("1d6", plus=("minus slot",)), Power(slot=3), "1d6-3"),
    ],
)
def test_how_dice_scale(amount, power, dice):
    assert dice_of(amount, situation(duel(), power=power)) == dice


def test_a_strike_needs_its_weapon():
    assert "Wren has no bite to attack with" in zap(zapper(Strike("bite")))
    bench = zapper(Strike("club"))
    bench.give("Wren", "disarmed")
    assert "Wren has no club to attack with" in zap(bench)
    assert "Wren has no weapon to attack with" in zap(zapper(Strike(), wren={"attacks": ()}))


def test_a_strike_says_whom_it_is_at_and_leaves_out_the_distant():
    bench = zapper(Strike(), aim=TWO, at="A1 B1").add("Imp", at="E1")
    card = zap(bench, "15 2", "Ogre, Imp")
    assert "At Ogre:" in card
    assert "Imp is out of reach of club" in card
    assert "At Ogre:" not in zap(bench, "15 2")
    zap(bench, "15 2", "Imp", force=True)
    assert bench.hp("Ogre", "Imp") == [46, 48]


def test_a_spell_attack_adds_the_casters_bonus_and_is_magical():
    ray = Attack("ray", 0, (Damage("4", "slashing"),), ("ranged", "spell"))
    bench = caster(Strike(own=ray), defences=(Defence("immune", "slashing", unless=("magical",)),))
    zap(bench, "4")
    zap(bench, "5")
    assert bench.hp("Ogre") == [46]


@pytest.mark.parametrize(
    ("trait", "half", "die", "hp"),
    [
        ("", True, "10", 45),
        ("", True, "9", 39),
        ("", False, "10", 50),
        ("evasion", True, "10", 50),
        ("evasion", True, "9", 45),
        ("evasion", False, "9", 39),
        ("lesser evasion", True, "10", 50),
        ("lesser evasion", True, "9", 39),
    ],
)
def test_what_a_save_leaves_of_the_damage(trait, half, die, hp):
    bench = zapper(Save("dex save", 10, damage=FIRE, half=half), features=(marked(trait),))
    card = zap(bench, die)
    assert bench.hp("Ogre") == [hp]
    assert f"Zap: 11 fire damage. Dexterity save, DC 10, for {'half' if half else 'none'}." in card
    assert f"→ {'saves' if die == '10' else 'fails'}" in card
    assert card.count(f"{hp}/50") == 1


def test_evasion_is_for_dexterity_saves_and_halves_are_rounded_once():
    bench = zapper(Save("con save", 10, damage=(*FIRE, Damage("3", "cold")), half=True), features=(marked("evasion"),))
    zap(bench, "10")
    assert bench.hp("Ogre") == [43]


@pytest.mark.parametrize(("rules", "save", "hp"), [("5e", "dex save", 45), ("3.5", "reflex", 39)])
def test_only_5e_lets_the_helpless_evade(rules, save, hp):
    bench = zapper(Save(save, 30, damage=FIRE, half=True), rules=rules, features=(marked("evasion"),))
    bench.give("Ogre", "paralyzed")
    assert ("is paralyzed, and does not roll" in zap(bench, "" if rules == "5e" else "2")) == (rules == "5e")
    assert bench.hp("Ogre") == [hp]


@pytest.mark.parametrize(
    ("bench", "dc"),
    [
        (lambda: zapper(Save("con save", 8, ("proficiency",))), 10),
        (lambda: caster(Save("con save")), 13),
        (lambda: zapper(Save("con save"), wren={"scores": {"cha": 18}}), 14),
    ],
)
def test_where_a_dc_comes_from(bench, dc):
    assert f"Zap: Constitution save, DC {dc}." in zap(bench(), "1")


def test_a_1e_save_is_against_the_sheet():
    bench = zapper(Save("poison save", failed=(harm(1),)), rules="1e", bonuses={"poison save": 14})
    assert "DC" not in zap(bench, "14")
    zap(bench, "13")
    assert bench.hp("Ogre") == [49]


def test_saves_go_in_tracker_order_and_take_the_better_ability():
    bench = zapper(Save("str save|dex save", 10, failed=(harm(1),)), aim=TWO, scores={"dex": 14}).add("Imp")
    assert "+2 Dexterity save" in zap(bench, "8 9", "Imp, Ogre")
    assert "+? Strength save or Dexterity save" in bench.public
    assert bench.hp("Ogre", "Imp") == [50, 49]


@pytest.mark.parametrize(("condition", "dice"), [("restrained", "5"), ("dodging", "5 5")])
def test_an_edge_counts_in_choosing_the_better(condition, dice):
    bench = zapper(Save("dex save|str save", 10), scores={"dex": 16} if condition == "restrained" else {"str": 16})
    bench.give("Ogre", condition)
    assert f"+0 {'Strength' if condition == 'restrained' else 'Dexterity'} save" in zap(bench, dice)


@pytest.mark.parametrize(("failed", "dice"), [((Apply("poisoned"),), ""), ((Apply("poisoned"), Apply("prone")), "20")])
def test_the_immune_roll_only_if_something_else_is_at_stake(failed, dice):
    bench = zapper(Save("con save", 10, failed=failed), defences=(Defence("immune", "poisoned"),))
    assert ("Ogre is immune to being poisoned" in zap(bench, dice)) == (not dice)


@pytest.mark.parametrize(
    "save",
    [
        Save("wis save", 10, against=("charmed",)),
        Save("wis save", 10, failed=(If((), (Apply("prone", also=(Apply("charmed"),)),)),)),
        Save("wis save", 10, failed=(effect("dazzled", implies=("charmed",)),)),
        Save("wis save", 10, modifiers=(Modifier(("save",), edge="advantage"),)),
    ],
)
def test_a_save_knows_what_it_is_against(save):
    fey = Feature("Fey", modifiers=(Modifier(("save",), edge="advantage", when=("against:charmed",)),))
    assert f"with advantage ({'Zap' if save.modifiers else 'Fey'})" in zap(zapper(save, features=(fey,)), "1 20")


@pytest.mark.parametrize(("die", "hp"), [("6", 50), ("5", 49)])
def test_the_margin_of_a_save_reaches_its_steps(die, hp):
    bench = zapper(Save("con save", 10, failed=(If(("failed by:5",), (harm(1),)),)))
    zap(bench, die)
    assert bench.hp("Ogre") == [hp]


@pytest.mark.parametrize("step", [harm(7), Save("con save", 30, damage=(Damage("7"),))])
def test_the_damage_dealt_reaches_the_next_step(step):
    feed = Heal(Amount(plus=("damage",)), who="user")
    steps = (Save("con save", 30, damage=step.damage, failed=(feed,)),) if isinstance(step, Save) else (step, feed)
    bench = edit(zapper(*steps), "Wren", hp=10)
    zap(bench, "1" if isinstance(step, Save) else "")
    assert bench.hp("Wren", "Ogre") == [17, 43]


def test_a_bonus_to_spell_damage_counts_once_and_only_for_spells():
    potent = Feature("Potent", modifiers=(Modifier(("spell damage",), 3),))
    spell, plain = caster(harm(1), features=(potent,)), zapper(harm(1), wren={"features": (potent,)})
    assert "Ogre takes 4 damage from Zap\n" in zap(spell)
    assert "Ogre takes 1 damage from Zap\n" in zap(plain)


def test_rolled_damage_shows_its_dice():
    assert "Ogre takes 3 fire damage from Zap: 1d6 (3" in zap(zapper(harm("1d6", "fire")), "3")


@pytest.mark.parametrize(
    ("user", "target", "hp", "said"),
    [
        (marked(), marked(), 12, "Zap: Ogre regains 2 hit points, 1d8"),
        (marked(), marked("most healing"), 18, "regains 8"),
        (marked("heals most"), marked(), 18, "regains 8"),
        (Feature("Disciple", modifiers=(Modifier(("healing",), 3),)), marked(), 15, "+3 Disciple"),
        (marked(), marked("cannot heal", name="rot"), 10, "cannot be healed (rot)"),
    ],
)
def test_what_changes_a_healing_spell(user, target, hp, said):
    bench = edit(caster(Heal(Amount("1d8")), features=(user,)), "Ogre", hp=10, features=(target,))
    assert said in zap(bench, "2")
    assert bench.hp("Ogre") == [hp]


def test_only_a_spell_is_rolled_for_the_unhurt():
    assert "regains" not in zap(zapper(Heal(Amount("1d8"))))
    assert "regains 0 hit points" in zap(caster(Heal(Amount("1d8"))), "2")


def test_temporary_hit_points_keep_the_higher_and_gain_no_healing_bonus():
    disciple = Feature("Disciple", modifiers=(Modifier(("healing",), 3),))
    bench = zapper(Heal(Amount("1d8"), temporary=True), wren={"features": (disciple,)})
    assert "Ogre gains 6 temporary hit points" in zap(bench, "6")
    assert "Ogre gains temporary hit points" in bench.public
    zap(bench, "2")
    assert bench["Ogre"].temporary_hp == 6


@pytest.mark.parametrize(
    ("holder", "event", "alter", "dice", "hp", "said"),
    [
        ("Wren", "attacks", Alter("advantage"), "2 15 4", 46, "with advantage (Knack)"),
        ("Ogre", "attacked", Alter("disadvantage"), "2 15", 50, "with disadvantage (Knack)"),
        ("Wren", "attacks", Alter("roll", Amount("2")), "8 4", 46, "Knack: +2 to the roll."),
        ("Ogre", "attacked", Alter("fail"), "", 50, "The attack on Ogre is lost."),
        ("Wren", "would miss", Alter("roll", Amount("1d4")), "7 3 4", 46, "That makes it a hit."),
        ("Wren", "would miss", Alter("roll", Amount("2")), "7", 50, "Wren misses Ogre."),
        ("Wren", "would miss", Alter("roll", Amount("30")), "1", 50, "natural 1"),
        ("Wren", "would miss", Alter("succeed"), "2 4", 46, "That makes it a hit."),
        ("Ogre", "would be hit", Alter("ac", Amount("1d4")), "12 3", 50, "to AC."),
        ("Ogre", "would be hit", Alter("ac", Amount("2")), "12 4", 46, "Hit against AC 10."),
        ("Ogre", "would be hit", Alter("fail"), "12", 50, "That makes it a miss."),
        ("Wren", "hits", Alter("critical"), "12 4 3", 43, "Critical hit (Knack)."),
        ("Wren", "hits", Alter("damage", damage=FIRE), "12 4", 35, "Knack adds to the damage."),
        ("Ogre", "is hit", Alter("halve"), "12 5", 48, "Knack halves the damage."),
        ("Ogre", "is hit", Alter("soften", Amount("1d4")), "12 5 3", 48, "Knack takes 3 [1d4"),
        ("Ogre", "is hit", Alter("soften", Amount("9")), "12 5", 50, "takes 0 bludgeoning"),
        ("Ogre", "was missed", harm(2, who="user"), "2", 48, "from Knack"),
        ("Wren", "has missed", harm(2), "2", 48, "from Knack"),
    ],
)
def test_what_a_trigger_can_do_to_an_attack(holder, event, alter, dice, hp, said):
    bench = edit(duel(), holder, features=(on(event, alter),))
    assert said in bench.attack("Wren", "Ogre", dice)
    assert bench.hp("Ogre") == [hp]


@pytest.mark.parametrize(("die", "hp"), [("12", 50), ("13 1", 49)])
def test_armour_gained_in_reaction_turns_a_hit_by_its_margin(die, hp):
    ward = effect("ward", modifiers=(Modifier(("ac",), 3),))
    bench = duel(features=(on("would be hit", Apply("ward", ward.effect, who="user")),))
    bench.attack("Wren", "Ogre", die)
    assert bench.hp("Ogre") == [hp]


@pytest.mark.parametrize(("die", "hp"), [("9", 49), ("10", 50)])
def test_a_failed_save_or_a_miss_can_be_rolled_again_once(die, hp):
    once = Cost("nothing", Pool("luck"))
    bench = zapper(Save("con save", 10, failed=(harm(1),)), features=(on("fails save", Alter("reroll"), cost=once),))
    zap(bench, f"2 {die}")
    assert bench.hp("Ogre") == [hp]
    edit(bench, "Wren", features=(on("would miss", Alter("reroll"), cost=once),), attacks=(Attack("pin", 0, FIRE),))
    assert ("Success" in bench.attack("Wren", "Ogre", f"2 {die}")) == (die == "10")


def test_each_target_takes_its_own_branch():
    bench = zapper(If(("target is:imp",), (harm(1),), (harm(2),)), aim=TWO).add("Imp")
    zap(bench, targets="Ogre, Imp")
    assert bench.hp("Ogre", "Imp") == [48, 49]


def test_darts_go_in_order_and_leave_the_fallen():
    bench = edit(zapper(Share((harm(5),), 4)).add("Imp"), "Imp", hp=5)
    zap(bench, targets="Ogre, Imp")
    assert bench.hp("Ogre", "Imp") == [35, 0]


def test_darts_stop_when_their_user_drops():
    bench = zapper(Share((harm(5),), 4), features=(on("damaged", harm(50)),))
    zap(bench)
    assert bench.hp("Ogre") == [45]


def test_a_choice_is_asked_unless_it_was_typed():
    bench = zapper(Choose({"fire": (harm(1),), "frost": (harm(2),)}))
    assert "Wren chooses frost." in zap(bench, choice="fro")
    zap(bench)
    assert bench.asked == ["Fire", "Frost"]
    bench.answer("Fire")
    assert bench.hp("Ogre") == [47]


def test_a_reminder_is_as_secret_as_its_owner():
    action = act(Remind("It glows."), text="It hums.")
    bench = duel(wren={"actions": (action,)}, actions=(action,))
    for user, target, is_public in (("Wren", "Ogre", True), ("Ogre", "Wren", False)):
        card = bench.use(user, "Zap", targets=target)
        for line in (f"Zap ({user}), for the GM to judge: It glows.", "Zap, for the GM to judge: It hums."):
            assert (line in card, line in bench.public) == (True, is_public)


def test_an_unknown_procedure_is_told_to_the_gm():
    assert 'needs "juggle"' in zap(zapper(Call("juggle")))


def turns_until_it_ends(bench, name="Ogre"):
    for passed in range(1, 12):
        bench.next()
        if not bench.conditions(name):
            return passed
    return None


@pytest.mark.parametrize(
    ("lasts", "dice", "turns"),
    [
        (Lasting(), "", 2),
        (Lasting(2), "", 4),
        (Lasting(1, "1d4"), "2", 6),
        (Lasting(until="this turn"), "", 1),
        (Lasting(until="start"), "", 1),
        (Lasting(until="end"), "", 2),
        (Lasting(2, until="end"), "", 4),
        (Lasting(until="start", whose="user"), "", 2),
        (Lasting(until="end", whose="user"), "", 3),
        (None, "", None),
    ],
)
def test_how_long_a_condition_lasts(lasts, dice, turns):
    bench = zapper(Apply("poisoned", lasts=lasts))
    bench.begin()
    assert "Ogre is poisoned." in zap(bench, dice)
    assert turns_until_it_ends(bench) == turns


def test_what_outlasts_concentration():
    steps = (Apply("blinded"), Apply("prone"), Apply("exhaustion"), Apply("deafened", outlasts=True))
    bench = duel(wren={"actions": (act(*steps, concentration=Lasting(10)),)})
    assert "Wren is concentrating (Zap)." in zap(bench)
    assert "Ogre is no longer blinded." in bench.take("Wren", "concentrating")
    assert [(c.name, c.source, c.level) for c in bench["Ogre"].conditions] == [
        ("prone", 0, 0),
        ("exhaustion", 0, 1),
        ("deafened", 1, 0),
    ]


def test_concentration_ends_with_its_time_or_the_next_or_when_nothing_is_left():
    first = act(Apply("blinded"), concentration=Lasting(1))
    second = act(Save("con save", 10, failed=(Apply("deafened"),)), name="Din", concentration=Lasting())
    bench = duel(wren={"actions": (first, second)})
    bench.begin()
    zap(bench)
    assert turns_until_it_ends(bench) == 2
    zap(bench)
    bench.use("Wren", "Din", "10", targets="Ogre")
    assert bench.conditions("Wren") == bench.conditions("Ogre") == []
    bench.use("Wren", "Din", "9", targets="Ogre")
    assert turns_until_it_ends(bench) is None


def test_nothing_is_given_once_its_cause_has_ended():
    steps = (Apply("blinded"), End(), Apply("deafened"))
    bench = duel(wren={"actions": (act(*steps, concentration=Lasting(10)),)})
    bench.give("Wren", "poisoned")
    zap(bench)
    assert (bench.conditions("Wren"), bench.conditions("Ogre")) == (["poisoned"], [])


def test_end_takes_only_the_conditions_named():
    bench = zapper(End(("poisoned",)))
    for condition in ("poisoned", "prone"):
        bench.give("Ogre", condition)
    assert "Ogre is no longer poisoned." in zap(bench)
    assert bench.conditions("Ogre") == ["prone"]


def test_an_effects_own_action_ends_it_and_what_it_gave():
    lash, shed = Action("Lash", (Apply("prone"), Apply("blinded"))), Action("Shed", (End(),), aim=SELF)
    bench = zapper(Apply("thorny", Feature("thorny", actions=(lash, shed)), also=(Apply("deafened"),), who="user"))
    zap(bench, targets="")
    bench.use("Wren", "Lash", targets="Ogre")
    bench.use("Wren", "Shed")
    assert (bench.conditions("Wren"), bench.conditions("Ogre")) == ([], ["prone"])


def test_one_immune_to_a_hold_is_not_held():
    grab = Apply("grappled", held=True, also=(Apply("restrained"),))
    bench = zapper(grab, defences=(Defence("immune", "grappled"),))
    zap(bench)
    assert bench.conditions("Wren") == bench.conditions("Ogre") == []


@pytest.mark.parametrize(("die", "left"), [("12", ["restrained"]), ("13", [])])
def test_an_escape_with_no_dc_is_against_the_casters(die, left):
    bench = caster(Apply("restrained", escape_by=("str check",)))
    zap(bench)
    card = bench.use("Ogre", "escape", die)
    assert bench.conditions("Ogre") == left
    assert "Breaking free, DC 13" in card
    assert ("is still held" if left else "breaks free") in card


def test_a_step_can_kill_outright():
    bench = zapper(Apply("dead"), traits=("leader",)).add("Imp")
    assert "Zap: Ogre dies.\nOgre: " in zap(bench)
    assert (bench.conditions("Ogre"), bool(bench["Imp"].offered)) == (["dead"], True)


def test_in_free_play_a_reactions_effect_ends_with_its_card():
    ward = Apply("ward", Feature("ward"), Lasting(until="start"), who="user")
    bench = duel(features=(on("attacked", ward, cost=Cost("reaction")),))
    assert "Ogre uses Knack." in bench.attack("Wren", "Ogre", "2")
    assert bench.conditions("Ogre") == []
    bench.begin()
    bench.attack("Wren", "Ogre", "2")
    assert bench.conditions("Ogre") == ["ward"]


def test_a_repeated_save_is_against_what_it_would_end():
    again = Trigger("turn end", (Save("con save", 10, passed=(End(),), who="user"),))
    hardy = Feature("Hardy", modifiers=(Modifier(("save",), 5, when=("against:ill",)),))
    bench = zapper(effect("ill", triggers=(again,)), features=(hardy,), attacks=(CLUB,))
    bench.begin()
    zap(bench)
    bench.next()
    assert "Ogre is no longer ill." in bench.next("5")


def test_what_stops_an_action():
    bench = duel(wren={"actions": (act(harm(1)), act(harm(1), name="Pounce", when=("has:hiding",)))})
    with refusal("can use Pounce only if it is hiding"):
        bench.use("Wren", "Pounce", targets="Ogre")
    bench.give("Wren", "turned")
    with refusal("can only try to get away"):
        zap(bench)
    assert "Wren uses Dodge" in bench.use("Wren", "dodge")
    bench.give("Wren", "stunned")
    with refusal("cannot act while stunned"):
        bench.use("Wren", "dodge")
