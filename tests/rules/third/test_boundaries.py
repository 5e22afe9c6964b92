"""3.5's manoeuvres and wounds, each played just inside and just outside its limit."""

import pytest

from bot.engine.conditions import inflict
from bot.model.abilities import Apply, Attack, Call, Feature, Save
from bot.model.creature import Condition
from bot.model.terms import SELF, Aim, Damage, Defence, Power
from tests.rules.bench import CLUB
from tests.rules.probes import act, edit, harm, is_true, on, play, refusal, settle, zap, zapper
from tests.rules.third.bouts import BOW, SWORD, bout

KNIFE = Attack("knife", 0, (Damage("1d4+9", "piercing"),), ("light",))
FLAIL = Attack("flail", 0, CLUB.damage)


def holds_all(card, *lines):
    return [line for line in lines if line not in card] == []


@pytest.mark.parametrize(
    ("traits", "wren", "ogre", "dice", "lines"),
    [
        (
            (),
            {},
            {},
            "9",
            ["is not able to make one", "Step 2: the touch attack", "Failure\nWren gets no grip on Ogre."],
        ),
        ((), {}, {}, "10 11 10", ["Step 3: the trip", "Wren wins. Ogre is prone.", "Success\nWren trips Ogre."]),
        ((), {}, {}, "10 10 10 9 10 9 10", ["dead heat", "Ogre keeps its feet.", "Step 4", "Wren keeps its feet too."]),
        ((), {}, {}, "10 9 10 11 10", ["Failure\nOgre stays up.\nThe counter wins. Wren is prone."]),
        ((), {"attacks": (FLAIL,)}, {}, "10 9 10 11 10", ["None, because of the flail.", "drops its flail so as not"]),
        ((), {}, {"traits": ("stable",)}, "10 14 10 1 20", ["+4 stability", "Ogre stays up."]),
        ((), {}, {"size": "large"}, "9 15 10", ["+4 size", "Wren trips Ogre."]),
        (
            ("improved trip",),
            {},
            {},
            "10 6 10 6 3",
            ["None, because of Improved Trip.", "a free attack", "Ogre takes 3"],
        ),
    ],
)
def test_a_trip(traits, wren, ogre, dice, lines):
    bench = bout(*traits, wren=wren, **ogre)
    card = play(bench, "trip", dice)
    assert holds_all(card, *lines), card
    assert bench["Wren"].dropped(FLAIL) == ("drops its" in card)


def test_a_rider_resists_a_trip_with_the_better_check_or_is_unhorsed():
    bench = bout(bonuses={"ride": 5}).add("Mule", size="large")
    bench.do("mount", "Ogre", mount="Mule")
    assert "Ogre stays up" in play(bench, "trip", "10 14 10 1 20")
    assert "Ogre is pulled from the saddle" in play(bench, "trip", "10 16 10")
    assert bench["Ogre"].mount == 0


@pytest.mark.parametrize(
    ("order", "ogre", "options", "saying"),
    [
        ("trip", {"size": "huge"}, {}, "at most one size larger"),
        ("trip", {"defences": (Defence("immune", "prone"),)}, {}, "cannot work on"),
        ("trip", {}, {"attack": "club"}, "not a tripping weapon"),
        ("bullrush", {"size": "huge"}, {}, "at most one size larger"),
        ("grapple", {"size": "huge"}, {}, "at most one size larger"),
        ("grapple", {}, {"how": "pin"}, "is not grappling"),
        ("grapple", {}, {"how": "tickle"}, "has no tickle"),
        ("disarm", {}, {}, "holds no weapon"),
        ("disarm", {"attacks": (Attack("claw", 0, (), ("natural",)),)}, {"item": "claw"}, "part of its body"),
        ("disarm", {}, {"item": "spiked gauntlet"}, "cannot be knocked loose"),
        ("sunder", {}, {"item": "shield", "attack": "knife"}, "slashing or bludgeoning"),
        ("feint", {"scores": {"int": 0}}, {}, "is mindless"),
        ("feint", {"traits": ("mindless",)}, {}, "is mindless"),
    ],
)
def test_what_is_refused(order, ogre, options, saying):
    with refusal(saying):
        play(bout(wren={"attacks": (CLUB, KNIFE)}, **ogre), order, **options)


@pytest.mark.parametrize("order", ["trip", "bullrush", "grapple", "disarm", "sunder", "feint"])
def test_each_needs_reach_and_takes_the_action(order):
    bench = bout(at="A1 C1", attacks=(SWORD,))
    with refusal("out of reach"):
        play(bench, order)
    edit(bench, "Ogre", at="B1").begin()
    play(bench, order, {"trip": "1", "grapple": "1", "disarm": "1 20 1 20"}.get(order, "1 20"))
    assert "already used its standard action" in bench.use("Wren", "total defense")


@pytest.mark.parametrize(
    ("order", "said"), [("disarm", "hurt Wren, so"), ("grapple", "hurt Wren, so"), ("trip", "no grip")]
)
def test_a_hit_spoils_some_attempts_and_a_fall_spoils_all(order, said):
    bench = bout(attacks=(CLUB,))
    assert said in play(bench, order, "15 1 1" if order == "trip" else "15 1")
    assert "Failure\nWren is stopped." in play(edit(bench, "Wren", hp=1), order, "15 6")


@pytest.mark.parametrize(
    ("wren", "options", "dice", "lines"),
    [
        ({}, {}, "2 11 10", ["Step 2: opposed", "Success\nOgre loses its sword, and it falls at its feet."]),
        ({"attacks": ()}, {}, "2 15 10", ["-4 light weapon", "Wren now holds it"]),
        ({"attacks": ()}, {}, "2 13 10", ["Failure\nOgre keeps its sword."]),
        ({"attacks": (FLAIL,)}, {}, "2 9 10", ["+2 disarming weapon", "Ogre loses"]),
        ({}, {"item": "bow"}, "2 7 10", ["-4 no melee weapon", "Ogre loses its bow"]),
        ({}, {}, "2 9 10 11 10", ["Step 3: the counter", "The counter wins, and Wren drops its club."]),
        ({}, {}, "2 9 10 9 10", ["Wren keeps its club too."]),
        ({"traits": ("improved disarm",)}, {}, "5 10", ["+4 Improved Disarm", "Ogre keeps its sword."]),
    ],
)
def test_a_disarm(wren, options, dice, lines):
    bench = bout(wren=wren, attacks=(SWORD, BOW))
    card = play(bench, "disarm", dice, **options)
    assert holds_all(card, *lines), card
    assert (bool(bench.conditions("Ogre")), bool(bench.conditions("Wren"))) == ("Ogre loses" in card, "drops" in card)


def test_a_weapon_is_sundered_blow_by_blow():
    bench = bout("improved sunder", wren={"attacks": (SWORD,)}, attacks=(SWORD,))
    assert "Failure\nOgre turns the blow aside." in play(bench, "sunder", "5 10")
    for damage, said in (
        ("9", "leaves 0.\n\nSuccess\nThe sword of Ogre has 5 of 5"),
        ("12", "3 of 5"),
        ("12", "1 of 5"),
    ):
        assert said in play(bench, "sunder", f"6 10 {damage}")
    assert "Success\nThe sword of Ogre is destroyed." in play(bench, "sunder", "6 10 11")
    assert bench.conditions("Ogre") == ["disarmed", "sundered"]
    with refusal("no longer holds its sword"):
        play(bench, "sunder", item="sword")


@pytest.mark.parametrize(("theirs", "hardness"), [((), 0), (("adamantine",), 20)])
def test_adamantine_ignores_lesser_hardness(theirs, hardness):
    mine = Attack("axe", 0, SWORD.damage, ("adamantine",))
    bench = bout("improved sunder", wren={"attacks": (mine,)}, attacks=(Attack("sword", 0, (), theirs),))
    assert f"against hardness {hardness} " in play(bench, "sunder", "6 10 2")


@pytest.mark.parametrize(
    ("traits", "options", "dice", "ends", "said"),
    [
        ((), {}, "14 10", "B1 C1", "Success\nWren drives Ogre back."),
        ((), {}, "15 10", "C1 D1", "Step 3: the push"),
        ((), {"stay": True}, "20 1", "B1 C1", "Step 2: Strength against Strength"),
        (("improved bull rush",), {}, "16 10", "D1 E1", "None, because of Improved Bull Rush."),
        ((), {}, "9 10", "A1 B1", "Failure\nOgre holds its ground, and Wren is back where it began."),
        ((), {"crowded": True}, "9 10", "A1 B1", "It trips over whoever is there. Wren is prone."),
    ],
)
def test_a_bull_rush(traits, options, dice, ends, said):
    bench = bout(*traits, at="A1 B1")
    bench.begin()
    assert said in play(bench, "bullrush", dice, **options)
    assert f"{bench['Wren'].at} {bench['Ogre'].at}" == ends


def test_a_bull_rush_is_held_to_the_speed_left_and_by_the_edge():
    bench = bout(at="B2 B3", wren={"speed": 10})
    bench.begin()
    play(bench, "bullrush", "20 1")
    assert (bench["Wren"].at, bench["Ogre"].at) == ("B4", "B5")
    with refusal("only 0 ft"):
        bench.do("move", "Wren", to="A4")
    assert "has nowhere to go" in play(bout(at="B1 A1"), "bullrush", "20 1")


@pytest.mark.parametrize(("face", "hp"), [("25", [50, 49]), ("26", [49, 50])])
def test_a_bystanders_blow_may_stray(face, hp):
    bench = bout(at="A1 B1").add("Imp", at="A2")
    assert ("goes at Ogre instead" in play(bench, "bullrush", f"{face} 15 1 1 20")) == (face == "25")
    assert bench.hp("Wren", "Ogre") == hp


@pytest.mark.parametrize(
    ("ogre", "die"),
    [
        ({}, 11),
        ({"type": "giant"}, 15),
        ({"scores": {"int": 2}}, 19),
        ({"scores": {"int": 3}}, 11),
        ({"bonuses": {"base attack": 3}}, 14),
    ],
)
def test_a_feint(ogre, die):
    bench = bout(**ogre)
    assert "Failure\nOgre is not fooled." in play(bench, "feint", f"{die - 2} 10")
    assert holds_all(play(bench, "feint", f"{die} 10"), "Bluff against Sense Motive", "Success\nOgre has no Dexterity")
    assert not is_true(bench, "target on guard")


def test_improved_feint_takes_the_move():
    bench = bout("improved feint", at="A1 B1")
    bench.begin()
    play(bench, "feint", "1 10")
    assert "already used" not in bench.attack("Wren", "Ogre", "2")
    with refusal("only 0 ft"):
        bench.do("move", "Wren", to="A4")


@pytest.mark.parametrize(
    ("choice", "dice", "is_dead"), [("", "1 1 12", False), ("", "1 1 11", True), ("sw", "3 3 15", True)]
)
def test_a_coup_de_grace(choice, dice, is_dead):
    bench = bout(wren={"attacks": (CLUB, SWORD)})
    bench.give("Ogre", "paralyzed")
    card = bench.use("Wren", "coup de grace", dice, targets="Ogre", choice=choice)
    assert holds_all(card, f"The blow, with its {'sword' if choice else 'club'}", "Critical hit, with no roll.")
    assert bool(bench["Ogre"].has("dead")) == is_dead


def locked(at=None, wren=None, **ogre):
    bench = bout("improved grapple", at=at, wren={"bonuses": {"grapple": 0}} | (wren or {}), **ogre)
    card = play(bench, "grapple", "10 11 10 1")
    assert holds_all(card, "Step 2: the grab", "Step 3: the hold", "Success\nWren and Ogre are grappling.", "Ogre can ")
    return bench


@pytest.mark.parametrize(("dice", "said"), [("9", "gets no grip"), ("10 9 10", "Ogre throws Wren off.")])
def test_a_grapple_that_fails(dice, said):
    bench = bout()
    assert holds_all(play(bench, "grapple", dice), "Failure", said)
    assert bench.conditions("Ogre") == []


@pytest.mark.parametrize(
    ("actor", "how", "dice", "said", "left", "hurt"),
    [
        ("Wren", "damage", "11 10 2", "Success\nWren has the better of Ogre.", ["grappling"], (50, 3)),
        ("Wren", "damage", "9 10", "Failure\nOgre fends Wren off", ["grappling"], (50, 1)),
        ("Wren", "lethal", "15 10 2", "-4 lethal damage", ["grappling"], (48, 1)),
        ("Wren", "pin", "11 10", "Success\nOgre is pinned until", ["grappling", "pinned"], (50, 1)),
        ("Wren", "pin", "9 10", "Failure\nOgre twists out", ["grappling"], (50, 1)),
        ("Wren", "release", "", "Success\nWren lets go of Ogre.", [], (50, 1)),
        ("Wren", "move", "11 10", "Success\nWren drags Ogre up to 15 ft.", ["grappling"], (50, 1)),
        ("Wren", "move", "9 10", "Failure\nThe grapple stays", ["grappling"], (50, 1)),
        ("Wren", "use weapon", "11 10 19 2", "Success\nWren turns the knife on Ogre", ["grappling"], (48, 1)),
        ("Wren", "use weapon", "9 10", "Failure\nOgre keeps control", ["grappling"], (50, 1)),
        ("Ogre", "escape", "11 10", "Success\nOgre breaks free of Wren.", [], (50, 1)),
        ("Ogre", "escape", "9 10", "Failure\nOgre is still held by Wren.", ["grappling"], (50, 1)),
    ],
)
def test_deeds_in_a_grapple(actor, how, dice, said, left, hurt):
    bench = locked(attacks=(KNIFE,))
    card = play(bench, "grapple", dice, actor, how=how)
    assert (said in card, "no longer grappling" in card) == (True, False), card
    assert (bench.conditions("Ogre"), (bench["Ogre"].hp, bench["Ogre"].nonlethal)) == (left, hurt)


@pytest.mark.parametrize(
    ("is_pinned", "actor", "how", "saying"),
    [
        (False, "Ogre", "release", "must escape"),
        (False, "Wren", "break pin", "is pinning nobody"),
        (False, "Wren", "use weapon", "holds no light weapon"),
        (True, "Ogre", "damage", "can only try to escape the pin"),
        (True, "Wren", "escape", "is busy pinning"),
    ],
)
def test_deeds_that_are_refused(is_pinned, actor, how, saying):
    bench = locked()
    if is_pinned:
        play(bench, "grapple", "11 10", how="pin")
    with refusal(saying):
        play(bench, "grapple", "", actor, how=how)


def test_a_pin_is_escaped_or_broken_by_a_friend():
    bench = locked(bonuses={"escape artist": 5}).add("Imp")
    play(bench, "grapple", "11 10", how="pin")
    assert "still pinned by Wren" in play(bench, "grapple", "4 10", "Ogre")
    assert "breaks the pin, but is still grappling" in play(bench, "grapple", "6 10", "Ogre")
    play(bench, "grapple", "11 10", how="pin")
    assert "+4 foe pinned" in play(bench, "grapple", "1 10", how="move")
    assert holds_all(play(bench, "grapple", "11 10 1", "Imp"), "joining a grapple", "the grab cannot miss")
    assert "Ogre is still pinned." in play(bench, "grapple", "9 10", "Imp", how="break pin")
    assert "no longer pinned" in play(bench, "grapple", "11 10", "Imp", how="break pin")
    assert bench.conditions("Ogre") == ["grappling"]


def test_whom_and_with_what_a_grappler_attacks():
    bench = locked(wren={"attacks": (CLUB, KNIFE)}).add("Imp", attacks=(BOW,))
    for attempt, saying in (
        (lambda: bench.attack("Wren", "Imp", "", attack="knife"), "can attack nobody else"),
        (lambda: bench.attack("Wren", "Ogre", "", attack="club"), "only a light or natural weapon"),
        (lambda: play(bench, "grapple", target="Imp"), "can attack nobody else"),
    ):
        with refusal(saying):
            attempt()
    assert "-4" in bench.attack("Wren", "Ogre", "2", attack="knife")
    assert "which of the grapplers" in bench.attack("Imp", "Wren", "2")
    assert (is_true(bench, "grapples target"), is_true(bench, "grapples target", "Wren", "Imp")) == (True, False)
    assert "Wren has the better" in play(bench, "grapple", "11 10 1")
    bench.give("Ogre", "dead")
    assert bench.conditions("Wren") == []


@pytest.mark.parametrize(
    ("options", "ends"),
    [
        ({}, "B5 C5"),
        ({"to": "E3"}, "E3 F3"),
        ({"to": "E12"}, "E8 F8"),
        ({"to": "H8"}, "G7 H7"),
        ({"to": "E4"}, "E4 F4"),
    ],
)
def test_a_grapple_is_dragged_at_half_speed(options, ends):
    bench = locked(at="E5 F5")
    assert "Wren drags Ogre" in play(bench, "grapple", "11 10", how="move", **options)
    assert (f"{bench['Wren'].at} {bench['Ogre'].at}", bench.fight.trail.squares[0]) == (ends, "E5")


@pytest.mark.parametrize("at", ["A5 B5", "E5 F5"])
def test_it_is_not_dragged_off_the_map_or_into_another(at):
    assert "no room to drag" in play(locked(at=at).add("Imp", at="D5"), "grapple", "11 10", how="move")


def jaws(**given):
    bite = Attack("bite", 0, (Damage("2"),), ("natural",), 10, on_hit=(Call("improved grab", given),))
    inside = Feature(
        "swallowed",
        actions=(
            act(Call("cut free", {"ac": 12, "damage": 22}), name="Cut", aim=SELF),
            act(Call("climb out"), name="Climb", aim=SELF),
        ),
    )
    gulp = act(
        Call("swallow whole", {"sizes": -1}, (Apply("swallowed", inside),)),
        name="Gulp",
        when=("holds one larger by at most:-1",),
    )
    crush = act(Call("to those it holds", do=(harm(1),), who="user"), name="Crush")
    return bout(at="A1 C1", wren={"attacks": (CLUB, KNIFE), "size": "small"}, attacks=(bite,), actions=(gulp, crush))


@pytest.mark.parametrize(
    ("given", "dice", "said"),
    [({}, "15 5 10", "Wren pulls away."), ({}, "15 7 10", "tries to hold"), ({"sticks": 1}, "15", "latches on to")],
)
def test_improved_grab_draws_its_prey_in(given, dice, said):
    bench = jaws(**given)
    assert said in bench.attack("Ogre", "Wren", dice)
    bench.use("Ogre", "Crush")
    is_held = "pulls away" not in said
    assert (bench["Wren"].at, bench.hp("Wren"), is_true(bench, "holds one larger by at most:-1", "Ogre")) == (
        "B1" if is_held else "A1",
        [48 - is_held],
        is_held,
    )
    assert not is_true(bench, "holds one larger by at most:-2", "Ogre")


def test_the_swallowed_cut_or_climb_their_way_out():
    bench = jaws(sticks=1)
    bench.attack("Ogre", "Wren", "15")
    assert "Failure\nWren is still held in the jaws" in bench.use("Ogre", "Gulp", "1 10", targets="Wren")
    assert "Success\nOgre swallows Wren" in bench.use("Ogre", "Gulp", "10 1", targets="Wren")
    assert (bench.conditions("Wren"), bench.conditions("Ogre"), bench.hp("Wren")) == (["swallowed"], [], [46])
    assert "Failure\nWren is still inside" in bench.use("Wren", "Climb", "1 10")
    assert "Success\nWren is back in the jaws" in bench.use("Wren", "Climb", "19 1")
    assert bench.conditions("Wren") == ["grappling"]
    bench.use("Ogre", "Gulp", "10 1", targets="Wren")
    for dice, said in (
        ("2", "Failure\nThe blade finds no purchase"),
        ("19 2", "Success\nThe hole is not yet"),
        ("19 2", "Success\nWren cuts its way out"),
    ):
        assert said in bench.use("Wren", "Cut", dice)
    assert bench.conditions("Wren") == []


@pytest.mark.parametrize(
    ("given", "ogre", "dice", "said"),
    [
        ({}, {}, "11 10", "Ogre is prone."),
        ({"bonus": 3}, {}, "6 10", "keeps its feet"),
        ({}, {"size": "large"}, "15 10", "Ogre is prone."),
        ({}, {"size": "huge"}, "", "on Ogre"),
    ],
)
def test_a_free_trip(given, ogre, dice, said):
    card = zap(zapper(Call("free trip", given), rules="3.5", **ogre), dice)
    assert (said in card, "tries to pull Ogre down" in card) == (True, bool(dice))


@pytest.mark.parametrize(
    ("properties", "damage"), [((), 4), (("two-handed",), 7), (("light",), 1), (("light", "natural"), 4)]
)
def test_power_attack(properties, damage):
    bench = bout(
        "power attack", wren={"bonuses": {"base attack": 3}, "attacks": (Attack("axe", 0, (Damage("1"),), properties),)}
    )
    assert "takes a number from 1 to 3" in bench.use("Wren", "power attack", choice="4")
    assert "Until its first turn" in bench.use("Wren", "power attack", choice="3")
    assert bench["Wren"].level_of("using power attack") == 3
    for die in ("12", "13"):
        bench.attack("Wren", "Ogre", die)
    assert bench.hp("Ogre") == [50 - damage]
    assert "is not using power attack" in bench.use("Wren", "power attack", choice="off")
    assert bench.conditions("Wren") == []


@pytest.mark.parametrize(("die", "left"), [("9", []), ("10", ["aided"])])
def test_aid_another(die, left):
    bench = bout().add("Pal", player=True)
    assert "Name the friend to aid" in bench.use("Wren", "aid another")
    assert ("it helps" if left else "short of 10") in bench.use("Wren", "aid another", die, targets="Pal")
    assert bench.conditions("Pal") == left


@pytest.mark.parametrize(("feat", "dice", "hp"), [("cleave", "15 5 15 5", 50), ("great cleave", "15 5 15 5 15 5", 45)])
def test_a_cleave(feat, dice, hp):
    bench = (
        bout(feat, at="B2 A1", max_hp=1).add("Imp", at="A2", max_hp=1, initiative=2).add("Rat", at="A3", initiative=1)
    )
    bench.begin()
    assert "Wren swings on into Imp." in bench.attack("Wren", "Ogre", dice)
    assert bench.hp("Rat") == [hp]


@pytest.mark.parametrize(
    ("ogre", "choice", "dice", "said"),
    [
        (
            {"attacks": (CLUB,)},
            "",
            "15 3 15",
            "Hurt while casting: Concentration, DC 15.\nWren: d20 (15✎) +0 Concentration = 15 → keeps",
        ),
        ({"attacks": (CLUB,)}, "", "15 3 14", "loses the spell\n\nThe spell\nZap fails"),
        ({"attacks": (CLUB,)}, "", "2", "The spell\nOgre takes 1"),
        ({"attacks": (CLUB,)}, "defensively", "16", "Casting defensively: Concentration, DC 17."),
        ({"bonuses": {"spell resistance": 15}}, "", "10", "→ gets through\nOgre takes 1"),
        ({"bonuses": {"spell resistance": 15}}, "", "9", "→ no effect"),
        ({"defences": (Defence("immune", "spells"),)}, "", "", "Ogre is immune to magic."),
    ],
)
def test_what_stands_between_a_spell_and_its_target(ogre, choice, dice, said):
    gift = Feature("Gift", actions=(act(harm(1)),), power=Power(slot=2, level=5, spell=True, magical=True))
    bench = bout(at="A1 B1", wren={"features": (gift,)}, **ogre)
    card = zap(bench, dice, choice=choice)
    assert said in card
    assert (bench.hp("Ogre") == [49]) == ("keeps" in said or "takes 1" in said)


def test_a_shot_provokes_each_foe_until_the_archer_drops():
    bench = bout(at="A1 B1", wren={"attacks": (BOW,)}, attacks=(CLUB,)).add("Imp", at="A2")
    assert "The attack\nWren: d20" in bench.attack("Wren", "Ogre", "15 1 15 1 15")
    assert bench.hp("Wren", "Ogre") == [48, 49]
    assert "The attack on Ogre is lost." in edit(bench, "Wren", hp=1).attack("Wren", "Ogre", "15 6")


@pytest.mark.parametrize(("answer", "dice", "hp"), [("Attack", "14 1", [49, 42]), ("Hold", "10", [50, 46])])
def test_the_trampled_strike_or_leap(answer, dice, hp):
    crush = Call("trample over", do=(Save("reflex", 10, damage=(Damage("8"),), half=True),))
    bench = zapper(crush, rules="3.5", at="A1 C1")
    zap(bench, dice)
    assert "Wren comes to a stop at D1." in bench.answer(answer)
    assert bench.hp("Wren", "Ogre") == hp


@pytest.mark.parametrize(
    ("kind", "points", "title", "hp", "state"),
    [
        ("con", 2, "takes 2 Constitution damage", 46, []),
        ("con drain", 10, "and at Constitution 0 it dies", -10, ["dead"]),
        ("strength damage", 10, "and at Strength 0 it is helpless", 50, ["helpless"]),
        ("wis", 10, "and at Wisdom 0 it is unconscious", 50, ["unconscious"]),
        ("negative levels", 3, "gains 3 negative levels", 35, []),
        ("energy drain", 4, "as many as it has levels: it dies", -10, ["dead"]),
        ("subdual", 49, "49 damage, nonlethal", 50, []),
        ("subdual", 50, "nonlethal", 50, ["staggered"]),
        ("nonlethal", 51, "nonlethal", 50, ["unconscious"]),
    ],
)
def test_other_kinds_of_wound(kind, points, title, hp, state):
    bench = bout(level=4)
    assert bench.damage("Ogre", points, kind).partition("\n")[0].endswith(title)
    states = [name for name in ("dead", "helpless", "unconscious", "staggered") if bench["Ogre"].has(name)]
    assert (bench.hp("Ogre"), states) == ([hp], state)
    with refusal("must be from 1"):
        bench.damage("Wren", 0, kind)


@pytest.mark.parametrize(
    ("kind", "is_immune"), [("str", True), ("wis", False), ("wis drain", True), ("energy drain", True)]
)
def test_what_the_undead_shrug_off(kind, is_immune):
    assert ("is immune" in bout(type="undead", level=4).damage("Ogre", 1, kind)) == is_immune


def test_a_critical_hit_doubles_a_drain():
    riders = (
        Call("energy drain", {"levels": 1}),
        Call("ability damage", {"kind": "str damage", "dice": "1d6", "doubles": 1, "kills": 1}),
    )
    bench = bout(wren={"attacks": (Attack("touch", 0, (), on_hit=riders),)}, level=9)
    assert holds_all(bench.attack("Wren", "Ogre", "20 20 3 4"), "2 negative levels", "7 Strength damage [1d6")
    assert bench["Wren"].temporary_hp == 10
    assert "Ogre dies of it." in bench.attack("Wren", "Ogre", "15 3")
    assert (bench["Wren"].temporary_hp, bool(bench["Ogre"].has("dead"))) == (15, True)


@pytest.mark.parametrize(("kind", "dice", "hp"), [("fire", "50", 50), ("fire", "51", 49), ("force", "", 49)])
def test_the_incorporeal_ignore_half_of_all_but_force(kind, dice, hp):
    bench = zapper(harm(1, kind), rules="3.5", tags=("incorporeal",))
    assert ("on a d100" in zap(bench, dice)) == bool(dice)
    assert bench.hp("Ogre") == [hp]


def test_regeneration_makes_wounds_nonlethal_and_mends_them():
    mend = on("turn start", Call("heal nonlethal", {"amount": 5}))
    bench = bout(defences=(Defence("immune", "lethal damage", unless=("fire",)),), features=(mend,))
    bench.begin()
    assert "48 of it nonlethal" in bench.damage("Ogre", "48[cold]+1[fire]")
    bench.damage("Ogre", 4)
    assert "Ogre heals 5, and comes round." in bench.next()
    assert (bench.hp("Ogre"), bench["Ogre"].nonlethal, bench.conditions("Ogre")) == ([49], 47, [])


@pytest.mark.parametrize(("points", "dice", "is_dead"), [(49, "", False), (50, "15", False), (50, "14", True)])
def test_massive_damage(points, dice, is_dead):
    bench = bout(max_hp=200)
    bench.damage("Ogre", points, dice=dice)
    assert bool(bench["Ogre"].has("dead")) == is_dead


@pytest.mark.parametrize(("face", "deed"), [("10", "attacks whoever"), ("11", "acts normally"), ("100", "the nearest")])
def test_the_confused_roll_for_their_turn(face, deed):
    assert deed in zap(zapper(Call("act confused"), rules="3.5"), face)


def test_steps_for_the_foes_around():
    bench = zapper(Call("to foes around", {"feet": 10}, (harm(1),)), rules="3.5", at="A1 L1", aim=Aim(range=99))
    zap(bench.add("Imp", at="C1").add("Rat", at="D1").add("Pal", at="A2", player=True))
    assert bench.hp("Ogre", "Imp", "Rat", "Pal") == [49, 49, 50, 50]


def test_later_attempts_in_a_turn_are_5_worse_each():
    bench = bout(wren={"bonuses": {"base attack": 11}})
    bench.begin()
    cards = [play(bench, "trip", "1") for _ in range(4)]
    assert [("-5 later" in card, "-10 later" in card, "later" in card, "already used" in card) for card in cards] == [
        *((False, False, False, False), (True, False, True, False), (False, True, True, False)),
        (False, False, False, True),
    ]


def test_a_deed_takes_an_attack_and_can_wait():
    bench = settle(locked(), prompts="all")
    bench.begin()
    play(bench, "grapple")
    assert (bench.fight.questions[0].default, bench.asked[-1]) == ("damage", "Nothing yet")
    assert "Wren does nothing yet." in bench.answer("Nothing yet")
    assert ["already used" in play(bench, "grapple", "1 10", how="pin") for _ in range(2)] == [False, True]
    play(bench, "grapple", "", "Ogre")
    assert bench.fight.questions[0].default == "escape"


@pytest.mark.parametrize(("how", "dice"), [("damage", "11 10 1"), ("pin", "11 10")])
def test_each_won_check_sets_off_a_constriction(how, dice):
    bench = locked(wren={"features": (on("wins grapple", harm(5)),)})
    assert "from Knack" in play(bench, "grapple", dice, how=how)
    assert bench.hp("Ogre") == [40]


@pytest.mark.parametrize(("size", "most"), [("medium", 4), ("large", 2)])
def test_only_so_many_can_grapple_one(size, most):
    bench = bout(wren={"attacks": ()})
    for number in range(most):
        bench.add(f"Imp {number}", size=size, attacks=())
        play(bench, "grapple", "20 1 1" if number else "19 20 1 1", f"Imp {number}")
    with refusal("no room for another"):
        play(bench, "grapple", "", "Ogre")


@pytest.mark.parametrize(("traits", "dice"), [((), "2 2"), (("improved unarmed strike",), "2")])
def test_a_punch_provokes_unless_it_is_trained(traits, dice):
    card = bout(*traits, wren={"attacks": (Attack("unarmed strike", 0, ()),)}, attacks=(CLUB,)).attack(
        "Wren", "Ogre", dice
    )
    assert ("attacks unarmed" in card) == (not traits)


def test_a_hidden_archer_provokes_nobody():
    bench = bout(at="A1 B1", attacks=(BOW,), hidden=True)
    assert "free attack" not in bench.attack("Ogre", "Wren", "2")


def test_a_counter_disarm_gains_the_feat_and_another_item_can_follow():
    bench = bout(attacks=(SWORD, KNIFE), traits=("improved disarm",))
    assert "+4 Improved Disarm" in play(bench, "disarm", "2 1 10 7 10")
    assert bench["Wren"].dropped(CLUB)
    for item in ("sword", "knife"):
        assert f"loses its {item}" in play(bench, "disarm", "2 20 1", item=item)


@pytest.mark.parametrize(
    ("dice", "said"), [("20 10 1 1", "Critical hit."), ("20 9 1", "Not confirmed: an ordinary hit.")]
)
def test_a_threat_is_confirmed_or_not(dice, said):
    assert holds_all(bout().attack("Wren", "Ogre", dice), "threatens a critical hit", said)


@pytest.mark.parametrize(
    ("traits", "dice", "said", "hp"),
    [
        ((), "15 50", "At 50 or less", 50),
        ((), "15 51 1", "Over 50", 49),
        (("blind-fight",), "15 50 51 1", "second roll", 49),
    ],
)
def test_striking_blind(traits, dice, said, hp):
    bench = bout(*traits)
    bench.give("Ogre", "invisible")
    assert (said in bench.attack("Wren", "Ogre", dice), bench.hp("Ogre")) == (True, [hp])


def test_dodge_is_against_one_foe_at_a_time():
    bench = bout("dodge").add("Imp")
    for target in ("Ogre", "Imp"):
        bench.use("Wren", "dodge", targets=target)
    assert (bench.conditions("Ogre"), bench.conditions("Imp")) == ([], ["dodged"])


def test_damage_calls_for_concentration():
    bench = bout()
    assert "Concentration" not in bench.damage("Wren", 3)
    bench.give("Wren", "concentrating")
    assert "Concentration check, DC 13 plus" in bench.damage("Wren", 3)


@pytest.mark.parametrize(("face", "hp", "left"), [("10", -1, ["stable"]), ("11", -2, [])])
def test_the_ferocious_fight_on_and_bleed(face, hp, left):
    bench = bout(traits=("ferocity",))
    bench.begin()
    bench.damage("Ogre", 49)
    bench.damage("Ogre", 2)
    bench.next(face)
    assert (bench.hp("Ogre"), bench.conditions("Ogre")) == ([hp], left)
    bench.next()
    assert ("clinging to life" in bench.next("" if left else "50")) == (not left)


def test_one_who_strikes_at_a_trampler_gets_no_save():
    bench = zapper(Call("trample over", do=(Save("reflex", 0, damage=(Damage("8"),), half=True),)), rules="3.5")
    zap(bench, "2")
    card = bench.answer("Attack")
    assert ("-4 trampled" in card, "Reflex" in card, bench.hp("Ogre")) == (True, False, [42])


@pytest.mark.parametrize(("options", "left"), [({}, 10), ({"full_speed": True}, 20)])
def test_a_tumble_pays_double_unless_at_full_speed(options, left):
    bench = bout(at="A1 B1", wren={"bonuses": {"tumble": 40}})
    bench.begin()
    assert f"Movement left: {left} ft" in play(bench, "tumble", "1", **options)


def test_a_dropped_weapon_is_no_longer_set():
    spear = Attack("spear", 0, CLUB.damage, ("set",))
    bench = bout(attacks=(spear,))
    bench.do("ready", "Ogre")
    bench.run(lambda scene: inflict(scene, bench["Ogre"], Condition("disarmed", "spear")))
    assert "braced" not in play(bench, "charge", "2")
