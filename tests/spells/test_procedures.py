"""The procedures behind the spells that plain steps cannot describe."""

import pytest

from bot.model.abilities import Apply, Attack, Aura, Call, Feature, Save, Strike, Trigger
from bot.model.terms import SELF, Aim, Damage, Defence, Lasting, Power
from tests.rules.bench import CLUB
from tests.rules.probes import FAR, act, amount, duel, edit, effect, harm, is_true, on, refusal, summoned, zap

MANY = Aim(range=120, count=9)
GAS = Feature("zap", aura=Aura(Aim("sphere", size=5), Feature("gas")))


def casting(*steps, aim=MANY, at=None, slot=3, raised=0, more=(), concentration=None, rules="5e", **ogre):
    """Wren's Zap is a spell, with +4 as its modifier. `more` are her other spells."""
    power = Power(dc=15, attack=7, modifier=4, slot=slot, raised=raised, spell=True, magical=True)
    gift = Feature("Gift", actions=(act(*steps, aim=aim, concentration=concentration), *more), power=power)
    return duel(rules, at=at, wren={"features": (gift,), "scores": {"int": 18}}, **ogre)


def afflicted(call, *conditions):
    bench = casting(call)
    for condition in conditions:
        bench.give("Ogre", condition)
    return bench


@pytest.mark.parametrize(
    ("call", "choice", "left"),
    [
        (Call("cure", {"kind": "disease|poison"}), "", ["blinded"]),
        (Call("cure one", {"of": "deafened|poison|blinded"}), "", ["blinded", "diseased"]),
        (Call("cure one", {"of": "poison|blinded"}), "blind", ["diseased", "poisoned"]),
        (Call("cure one", {"of": "curse"}), "", ["blinded", "diseased", "poisoned"]),
        (Call("shake off", {"conditions": "charmed poisoned blinded"}), "", ["blinded", "diseased"]),
    ],
)
def test_cures(call, choice, left):
    bench = afflicted(call, "blinded", "diseased", "poisoned")
    assert ("has nothing that Zap ends" in zap(bench, choice=choice)) == (len(left) == 3)
    assert bench.conditions("Ogre") == left


def test_exhaustion_is_cured_a_level_at_a_time():
    bench = afflicted(Call("cure one", {"of": "exhaustion"}), "exhaustion", "exhaustion", "prone")
    assert "loses a level of exhaustion" in zap(bench)
    assert bench["Ogre"].level_of("exhaustion") == 1
    zap(bench)
    assert bench.conditions("Ogre") == ["prone"]


@pytest.mark.parametrize(("points", "hp"), [(1, 1), ("all", 50)])
def test_the_dead_return(points, hp):
    bench = casting(Call("revive", {"points": points}, (Apply("prone"),)))
    assert "Ogre is not dead." in zap(bench)
    bench.damage("Ogre", 50)
    card = zap(bench)
    assert ("Ogre returns to life." in card, f"Ogre: {hp}/50" in card, bench.conditions("Ogre")) == (
        True,
        True,
        ["prone"],
    )


def test_healing_is_shared_in_the_order_named():
    bench = edit(edit(casting(Call("share healing", {"total": 30})), "Ogre", hp=40), "Wren", hp=10)
    assert "Ogre regains 10 hit points.\nWren regains 20 hit points." in zap(bench, targets="Ogre, Wren")


@pytest.mark.parametrize(("rolled", "asleep"), [("4 5", ["Rat"]), ("5 5", ["Imp", "Rat"]), ("1 1", [])])
def test_the_weakest_are_overcome_first(rolled, asleep):
    bench = casting(Call("weakest first", {"dice": "1d8", "more": "1d8"}, (Apply("prone"),)), raised=1)
    card = zap(bench.add("Imp", max_hp=7).add("Rat", max_hp=3), rolled, "Ogre, Imp, Rat")
    assert [c.name for c in bench.fight if c.has("prone")] == asleep
    assert (card.count("too strong"), "Zap rolls" in card) == (3 - len(asleep), True)


def test_a_splash_is_half():
    assert "Ogre takes 3 acid damage, which is half." in zap(casting(Call("splash", {"dice": 7, "type": "acid"})))


def test_a_raised_maximum_does_not_add_up_and_falls_back():
    bench = casting(Call("raise maximum", {"dice": 5}, (effect("aid"),)))
    assert "rise by 5" in zap(bench)
    assert "already under Zap" in zap(bench)
    assert (bench["Ogre"].hp, bench["Ogre"].max_hp) == (55, 55)
    assert "fall back to 50" in bench.take("Ogre", "aid")
    assert (bench["Ogre"].hp, bench["Ogre"].max_hp) == (50, 50)


def test_a_maximum_is_never_drained_to_nothing():
    bench = edit(casting(harm(30), Call("never to nothing", do=(Call("drain"),))), "Ogre", temporary_hp=99)
    zap(bench)
    zap(bench)
    assert bench.hp("Ogre") == [1]


@pytest.mark.parametrize(
    ("size", "by", "becomes"), [("medium", 1, "large"), ("medium", -1, "small"), ("tiny", -1, "tiny")]
)
def test_a_creature_is_resized_and_restored(size, by, becomes):
    bench = casting(Call("resize", {"by": by}, (effect("resized"),)), size=size)
    assert f"Ogre is now {becomes}." in zap(bench)
    bench.take("Ogre", "resized")
    assert bench["Ogre"].size == size


@pytest.mark.parametrize(("properties", "left"), [((), ["disarmed"]), (("natural",), [])])
def test_only_a_held_weapon_is_dropped(properties, left):
    bench = casting(Call("drop weapon"), attacks=(Attack("claw", 0, (), properties),))
    zap(bench)
    assert bench.conditions("Ogre") == left


def test_the_willing_do_not_save():
    bench = casting(Call("unless willing", do=(Save("con save", failed=(Apply("prone"),)),)))
    zap(bench, "20", "Wren, Ogre")
    assert (bench.conditions("Wren"), bench.conditions("Ogre")) == (["prone"], [])


@pytest.mark.parametrize(("dice", "hp"), [("1", 49), ("2", 49), ("3", 40), ("7", 40), ("8 2 7", 39)])
def test_a_roll_picks_among_steps(dice, hp):
    bench = casting(Call("roll for", {"die": 8, "bands": "2|7", "twice": 8}, (harm(1), harm(10))))
    assert f"Zap rolls {dice if len(dice) == 1 else '2 and 7'} for Ogre." in zap(bench, dice)
    assert bench.hp("Ogre") == [hp]


@pytest.mark.parametrize(("given", "counts"), [({"to": 3}, [1, 2, 3, 4]), ({"to": 5, "by": "damage"}, [2, 4, 6, 8])])
def test_a_count_sets_off_its_steps_once(given, counts):
    tally = Call("keep count", {"of": "knocks"} | given, (Apply("prone", who="user"),))
    bench = casting(Apply("ward", on("damaged", tally, name="ward")))
    zap(bench)
    cards = [bench.damage("Ogre", 2) for _ in counts]
    assert all(f"ward: {count} of {given['to']} knocks." in card for count, card in zip(counts, cards, strict=True))
    assert ["is prone" in card for card in cards] == [False, False, True, False]
    bench.take("Ogre", "ward")
    assert bench.conditions("Ogre") == ["prone"]


def test_a_settled_effect_no_longer_acts_as_turns_end():
    triggers = (
        Trigger("turn end", (harm(1, who="user"), Call("settle"))),
        Trigger("turn start", (harm(5, who="user"),)),
    )
    bench = casting(effect("rot", triggers=triggers))
    bench.begin()
    zap(bench)
    for _ in range(4):
        bench.next()
    assert bench.hp("Ogre") == [39]


@pytest.mark.parametrize(
    ("given", "dice", "loses"),
    [
        ({}, "9 10", True),
        ({}, "8 10", False),
        ({"bonus": 8}, "5 10", True),
        ({"smaller": "medium"}, "1 9 10", True),
        ({"smaller": "small"}, "1 9", False),
    ],
)
def test_a_contest_against_a_spell(given, dice, loses):
    bench = casting(Call("contest", {"against": "athletics|acrobatics"} | given, (harm(1),)), scores={"dex": 14})
    assert ("→ loses" if loses else "→ resists") in zap(bench, dice)
    assert bench.hp("Ogre") == [50 - loses]


def test_a_mark_moves_only_from_the_fallen():
    mark = Apply("marked", Feature("marked"))
    bench = casting(mark, more=(act(Call("move mark", {"mark": "marked"}, (mark,)), name="Shift"),)).add("Imp")
    zap(bench)
    assert "Ogre is still up" in edit(bench, "Ogre", hp=1).use("Wren", "Shift", targets="Imp")
    bench.damage("Ogre", 1)
    bench.use("Wren", "Shift", targets="Imp")
    assert (bench.conditions("Ogre"), bench.conditions("Imp")) == (["dead"], ["marked"])


@pytest.mark.parametrize(
    ("call", "hp"),
    [
        (Call("those caught", do=(harm(1),), who="user"), [50, 49, 50]),
        (Call("and beside", do=(harm(1),)), [49, 49, 49]),
    ],
)
def test_whom_steps_are_passed_to(call, hp):
    bench = casting(call, at="A1 F1").add("Imp", at="G1")
    zap(bench, targets="Wren, Ogre")
    assert bench.hp("Wren", "Ogre", "Imp") == hp


def test_what_spells_can_ask():
    bench = duel(size="large", senses={"truesight": 60}, defences=(Defence("immune", "fire"),), scores={"con": 14})
    true = ("target immune to:fire", "target has sense:truesight", "not on the caster's side", "not source is down")
    assert all(is_true(bench, predicate) for predicate in true)
    assert [is_true(bench, f"is larger than:{size}", "Ogre") for size in ("medium", "large", "x")] == [
        True,
        False,
        False,
    ]
    assert amount(bench, "own:con", "Ogre", source="Wren") == 2
    assert [is_true(edit(bench, "Wren", hp=hp), "source is down") for hp in (1, 0)] == [False, True]


@pytest.mark.parametrize(("slot", "dice", "left"), [(4, "", []), (3, "10", []), (3, "9", ["hex"])])
def test_dispelling_a_higher_spell_takes_a_check(slot, dice, left):
    hexed = Apply("hex", Feature("hex", power=Power(slot=4, spell=True)))
    bench = casting(Call("dispel"), slot=slot, actions=(act(hexed, effect("itch"), aim=SELF),))
    assert "There is no spell on Ogre" in zap(bench)
    bench.use("Ogre", "Zap")
    card = zap(bench, dice)
    assert (bench.conditions("Ogre"), "no spell" in card) == ([*left, "itch"], False)
    assert ("→ succeeds" in card, "→ fails" in card) == (dice == "10", dice == "9")


@pytest.mark.parametrize(
    ("when", "steps", "aim", "targets", "counters"),
    [
        ("can be countered", (harm(1),), FAR, "Ogre", True),
        ("cast at it:zap", (harm(1),), FAR, "Ogre", True),
        ("cast at it:zap", (harm(1),), FAR, "Wren", False),
        ("cast at it:hex", (harm(1),), FAR, "Ogre", False),
        ("harmful spell at it", (harm(1),), FAR, "Ogre", True),
        ("harmful spell at it", (harm(1),), FAR, "Wren", False),
        ("harmful spell at it", (Apply("prone"),), FAR, "Ogre", False),
    ],
)
def test_what_can_be_countered(when, steps, aim, targets, counters):
    guard = on("casts", Call("counter"), watches="foe", range=60, when=(when,))
    card = zap(casting(*steps, aim=aim, slot=0, features=(guard,)), targets=targets)
    assert ("Zap fails, and has no effect." in card) == counters


def test_a_counter_with_no_spell_is_left_to_the_gm():
    assert "No spell is being cast" in zap(casting(Call("counter")))


def mirrored(event, procedure):
    bench = casting(Apply("images", on(event, Call(procedure), name="Images"), who="user"), aim=SELF)
    zap(edit(bench, "Wren", ac=5, scores={"dex": 14}), targets="")
    return bench


def test_mirror_images_draw_attacks_until_they_are_gone():
    bench = mirrored("attacked", "mirror image")
    for dice, said in (
        ("5 19 1", "finds the real Wren"),
        ("6 11", "goes at an image"),
        ("6 12", "which leaves 2"),
        ("7 19 1", "finds the real Wren"),
        ("8 20", "which leaves 1"),
        ("11 1", "goes at an image"),
        ("11 12", "which leaves 0"),
    ):
        card = bench.attack("Ogre", "Wren", dice)
        assert (said in card, "destroyed" in card) == (True, "leaves" in said)
    assert (bench.hp("Wren"), bench.conditions("Wren")) == ([48], [])


def test_in_2024_an_image_takes_a_hit_on_a_3():
    bench = mirrored("would be hit", "image takes the hit")
    assert "Images rolls 2, 2, 2." in bench.attack("Ogre", "Wren", "15 2 2 2 4")
    for dice in ("15 1 1 3", "15 6 1", "15 3"):
        bench.attack("Ogre", "Wren", dice)
    assert (bench.hp("Wren"), bench.conditions("Wren")) == ([46], [])


def zoned(*steps, at="A1 H1"):
    zone = Apply(
        "zap",
        Feature("zap", aura=GAS.aura, actions=(act(*steps, name="Steer", aim=Aim("sphere", 120, 5)),)),
        who="user",
    )
    bench = casting(zone, aim=Aim("sphere", 120, 5), at=at)
    zap(bench, targets="", **({"at": "C1"} if at else {}))
    return bench


def zone_of(bench):
    return bench["Wren"].condition("zap")


@pytest.mark.parametrize(
    ("options", "at", "said"),
    [
        ({"at": "G1"}, "G1", "moves to G1."),
        ({"targets": "Ogre"}, "C1", "H1 is 25 ft from there"),
        ({"at": "H1", "force": True}, "H1", "moves to H1."),
    ],
)
def test_a_zone_moves_so_far(options, at, said):
    bench = zoned(Call("move zone", {"feet": 20}, who="user"))
    assert (said in bench.use("Wren", "Steer", **options), zone_of(bench).at) == (True, at)


@pytest.mark.parametrize("procedure", ["move zone", "hover"])
def test_off_a_map_it_moves_onto_those_named(procedure):
    bench = zoned(Call(procedure, {"feet": 20}), at=None)
    bench.use("Wren", "Steer", targets="Ogre")
    assert zone_of(bench).within == (2,)


@pytest.mark.parametrize(
    ("start", "end", "hp"), [("H1", "G1", 49), ("I1", "G1", 50), ("C9", "C5", 50), ("L9", "G5", 50)]
)
def test_a_hovering_weapon_strikes_if_it_gets_there(start, end, hp):
    bench = zoned(Call("hover", {"feet": 20}, (harm(1),)), at=f"A1 {start}")
    assert ("to go, and moves 20 ft toward Ogre" in bench.use("Wren", "Steer", targets="Ogre")) == (hp == 50)
    assert (zone_of(bench).at, bench.hp("Ogre"), bench.cards[0].shows_map) == (end, [hp], True)


def test_a_storm_does_something_new_each_turn_until_its_last():
    bench, hp = zoned(Call("count turn", do=(harm(1), harm(10)))), []
    for _ in range(3):
        bench.use("Wren", "Steer", targets="Ogre")
        hp += bench.hp("Ogre")
    assert hp == [49, 39, 29]


@pytest.mark.parametrize(
    ("given", "dice", "hp"), [({}, "1 1 1", [49, 49, 49]), ({"foes": 1, "adds": "d6"}, "3 1", [50, 46, 50])]
)
def test_steps_for_those_in_a_zone(given, dice, hp):
    blast = Save("dex save", damage=(Damage("1", "fire"),))
    bench = zoned(
        Call("count turn", do=(Call("note use"),)), Call("in zone", {"radius": 10} | given, (blast,)), at="B1 D1"
    )
    bench.add("Imp", at="E1").add("Rat", at="F1").use("Wren", "Steer", "20 20 20" if not given else "20", targets="Rat")
    bench.use("Wren", "Steer", dice, targets="Rat")
    assert bench.hp("Wren", "Ogre", "Imp", "Rat") == [*hp, 50]


@pytest.mark.parametrize(("at", "walls"), [("E3", {"E2", "E3"}), ("A6", {"A6", "B6"})])
def test_a_wall_rises_across_the_line_of_sight_and_falls_again(at, walls):
    bench = casting(
        Call("raise wall", {"length": 15}, who="user"), aim=Aim("sphere", 120), at="A3 E4", concentration=Lasting(9)
    )
    bench.map(*["~" * 8] * 8)
    zap(bench, targets="", at=at)
    rows = bench.fight.map.rows
    assert {f"{'ABCDEFGH'[x]}{y + 1}" for y in range(8) for x in range(8) if rows[y][x] == "#"} == walls
    bench.take("Wren", "concentrating")
    assert (bench.fight.map.rows, bench.cards[0].shows_map) == (("~" * 8,) * 8, True)


@pytest.mark.parametrize(
    ("call", "choice", "name", "count"),
    [
        (Call("summon", {"name": "Wolf|Rat", "count": "1|3"}), "", "Wolf", 1),
        (Call("summon", {"name": "Wolf|Rat", "count": "1|3", "more": 2}), "rat", "Rat", 7),
        (Call("summon", {"name": "Wolf|Rat", "default": "Rat"}), "", "Rat", 1),
        (Call("summon kind", {"type": "elemental", "challenge": 5}), "", "Air Elemental", 1),
        (Call("summon kind", {"type": "elemental", "challenge": 4, "stronger": 1}), "", "Invisible Stalker", 1),
        (Call("summon pack", {"type": "beast", "times": 1}), "dire wolf", "Dire Wolf", 2),
        (Call("summon pack", {"type": "beast", "times": 2}), "rat", "Rat", 16),
        (Call("animate objects", {"points": 10, "more": 2}), "large", "Animated Object", 3),
    ],
)
def test_what_is_summoned(call, choice, name, count):
    bench = casting(call, raised=2, at="A1 L9")
    card = zap(bench, targets="", at="D4", choice=choice)
    comers = summoned(bench)
    assert [(c.name.rstrip(" 0123456789"), c.side, c.player) for c in comers] == [(name, "party", 2)] * count
    assert (card.startswith("Wren uses Zap"), f"{'appears' if count == 1 else 'appear'}." in card) == (True, True)
    assert (comers[0].at, len({c.at for c in comers}), bench.cards[0].shows_map) == ("D4", count, True)


def test_too_strong_a_creature_is_refused():
    with refusal("can summon at this level"):
        zap(casting(Call("summon pack", {"type": "beast", "times": 1})), choice="mammoth")


@pytest.mark.parametrize("how", ["concentration", "damage", "time", "stays"])
def test_the_summoned_vanish(how):
    given = {"name": "Rat"} | {"time": {"rounds": 1}, "stays": {"stays": 1}}.get(how, {})
    bench = casting(Call("summon", given, who="user"), aim=SELF, concentration=Lasting(9))
    bench.begin()
    zap(bench, targets="")
    if how == "time":
        card = [bench.next("1"), bench.next(), bench.next()][-1]
    else:
        card = bench.damage("Rat", 1) if how == "damage" else bench.take("Wren", "concentrating")
    assert ("Rat vanishes." in card, len(summoned(bench))) == (how != "stays", int(how == "stays"))


def test_a_spirit_grows_with_its_slot():
    given = {"name": "Drake", "hp": 50, "tougher": 10, "ac": 14, "harder": 1, "speed": 40, "type": "dragon"}
    given |= {"size": "large", "scores": "19 14 17 10 14 14", "dice": "1d6", "more": "1", "harm": "fire"}
    given |= {"attack": "Rend"}
    breath = effect("breath", actions=(act(harm(1), name="Breath Weapon"),))
    bench = casting(Call("summon spirit", given | {"blows": 1, "flies from": 7}, (breath,)), slot=7, raised=2)
    zap(bench)
    drake, blow = bench["Drake"], bench["Drake"].attacks[0]
    assert (drake.hp, drake.ac, drake.size, len(drake.routine), len(summoned(bench))) == (70, 16, "large", 3, 1)
    assert (drake.flies, blow.bonus, blow.reach, blow.damage) == (True, 7, 5, (Damage("1d6+2", "fire"),))
    bench.use("Drake", "Breath Weapon", targets="Ogre")
    assert bench.hp("Ogre") == [49]
    crowd = casting(Call("summon spirit", given | {"counts as": 2}, (Apply("plain"),)))
    zap(crowd)
    assert [(c.routine, c.features, c.flies) for c in summoned(crowd)] == [((), (), False)] * 2


def test_a_form_lends_its_hit_points_and_passes_on_what_is_left_over():
    bench = casting(Call("take form", {"type": "beast"}), level=1, scores={"int": 18}, features=(Feature("Own"),))
    assert "is not a beast of challenge 1 or less. Ogre keeps its form" in zap(bench, choice="mammoth")
    assert "Ogre takes the form of Wolf.\nOgre: 11/11" in zap(bench, choice="wolf")
    assert (bench["Ogre"].scores["int"], bench["Ogre"].type, Feature("Own") in bench["Ogre"].features) == (
        3,
        "beast",
        False,
    )
    assert "back in its own form" in bench.damage("Ogre", 15)
    assert (bench.hp("Ogre"), bench.conditions("Ogre"), bench["Ogre"].scores) == ([46], [], {"int": 18})


@pytest.mark.parametrize(("target", "is_strong"), [("Wren", True), ("Ogre", False)])
def test_a_friend_becomes_the_strongest_form_and_a_foe_the_weakest(target, is_strong):
    bench = casting(Call("take form", {"type": "beast", "challenge": "2"}))
    zap(bench, targets=target)
    assert (bench[target].max_hp > 30) == is_strong


def test_a_form_can_keep_the_mind_and_give_temporary_hit_points():
    call = Call("take form", {"challenge": "1", "mind": "own", "hit points": "temporary"})
    bench = casting(call, at="B1 C1", scores={"int": 18, "str": 3}, bonuses={"stealth": 1, "perception": 9})
    zap(bench, choice="dire wolf")
    ogre = bench["Ogre"]
    assert (ogre.hp, ogre.temporary_hp, ogre.scores["int"], ogre.scores["str"], ogre.size) == (50, 37, 18, 17, "large")
    assert (ogre.bonuses["stealth"], ogre.bonuses["perception"]) == (4, 9)
    bench.damage("Ogre", 36)
    assert bench["Ogre"].own_form
    bench.damage("Ogre", 1)
    assert (bench["Ogre"].own_form, bench["Ogre"].size, bench.hp("Ogre")) == (None, "medium", [50])


@pytest.mark.parametrize(("face", "hp"), [("30", 49), ("31", 50)])
def test_a_percent_chance(face, hp):
    bench = casting(Call("percent chance", {"percent": 30}, (harm(1),)))
    assert f"against 30%, and {'it works' if hp == 49 else 'nothing comes of it'}." in zap(bench, face)
    assert bench.hp("Ogre") == [hp]


@pytest.mark.parametrize(
    ("ogre", "feet", "dice", "hp"),
    [({}, 29, "1 2", 47), ({}, 999, "1 " * 20, 30), ({"traits": ("flying",)}, 20, "", 50)],
)
def test_a_fall(ogre, feet, dice, hp):
    bench = casting(Call("fall", {"feet": feet}), **ogre)
    assert (f"falls {feet} ft." if dice else "comes to no harm") in zap(bench, dice)
    assert (bench.hp("Ogre"), bench.conditions("Ogre")) == ([hp], ["prone"] if dice else [])


@pytest.mark.parametrize(
    ("call", "at", "end"),
    [(Call("carry", {"feet": 15}), "C9", "C4"), (Call("carry", {"feet": 15}), "C1", "C1"), (Call("shove"), "C1", "H1")],
)
def test_forces_that_move_a_creature(call, at, end):
    bench = casting(call, at="A1 C1")
    assert ("is carried toward C4" in zap(bench, at=at), bench["Ogre"].at) == (end == "C4", end)


def bolt(dice, rider):
    return Strike(own=Attack("bolt", 0, (Damage(dice, "fire"),), ("ranged",), on_hit=(rider,)))


@pytest.mark.parametrize(("dice", "damage"), [("7", 7), ("8 3", 11), ("8 8 3", 19), ("8 8 8 8 8", 40)])
def test_a_die_bursts_as_often_as_the_modifier(dice, damage):
    bench = casting(bolt("1d8", Call("burst", {"face": 8})))
    assert ("bursts, and adds" in zap(bench, f"15 {dice}"), bench.hp("Ogre")) == (damage > 7, [50 - damage])


@pytest.mark.parametrize(
    ("dice", "at", "asked"), [("1 2", "E1", []), ("2 2", "E1", ["Imp", "Pass"]), ("2 2", "L1", [])]
)
def test_matching_dice_leap_once_a_slot_level(dice, at, asked):
    bench = casting(bolt("2d8", Call("leap", {"feet": 30})), slot=1, at="A1 C1").add("Imp", at=at)
    card = zap(bench, f"15 {dice}" + (" 15 3 3" if asked else ""))
    assert (bench.asked, "nobody to leap to" in card) == (asked, at == "L1")
    if asked:
        card = bench.answer("Imp")
        assert ("leaps at Imp" in card, "nobody" in card, bench.hp("Imp"), bench.asked) == (True, False, [44], [])


@pytest.mark.parametrize(("at", "said"), [("A1 C1", "Ogre stops at I1."), (None, "That provokes any foe beside it.")])
def test_one_who_is_made_to_flee_spends_its_reaction(at, said):
    bench = casting(Call("flee"), at=at)
    bench.begin()
    assert f"spends its reaction to run from Wren.\n{said}" in zap(bench)
    assert zap(bench).endswith("Ogre cannot run.")


def test_what_else_spells_can_ask():
    staff = Attack("oak staff", 0, ())
    bench = duel(wren={"attacks": (CLUB, staff), "scores": {"str": 12}}, senses={"truesight": 60})
    assert [amount(bench, "spellcasting over str", power=Power(modifier=m)) for m in (0, 4)] == [0, 3]
    for predicate in ("sees in magical darkness", "against the caster", "not wields:staff"):
        assert [is_true(bench, predicate, name, source="Wren") for name in ("Wren", "Ogre")] == [False, True]
    assert [is_true(bench, "attack named:staff", attack=each) for each in (None, CLUB, staff)] == [False, False, True]


@pytest.mark.parametrize(("given", "hp", "at"), [({}, [50, 49], "C1"), ({"carries": 1}, [49, 49], "E1")])
def test_a_zone_drifts_away_from_its_caster(given, hp, at):
    bench = zoned(Call("drift", {"feet": 10} | given, (harm(1),), who="user"), at="A1 C1").add("Imp", at="F1")
    assert "drifts to E1." in bench.use("Wren", "Steer", targets="Wren")
    assert (bench.hp("Ogre", "Imp"), bench["Ogre"].at) == (hp, at)


def test_fewer_images_roll_fewer_dice():
    bench = mirrored("would be hit", "image takes the hit")
    bench.attack("Ogre", "Wren", "15 3 3 3")
    assert "Images rolls 1, 2." in bench.attack("Ogre", "Wren", "15 1 2 4")


def test_an_unknown_creature_does_not_come():
    assert "Nothing comes." in zap(casting(Call("summon", {"name": "Snark"})))
