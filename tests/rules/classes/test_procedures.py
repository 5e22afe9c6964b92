"""The procedures behind class features, rests and masteries."""

import pytest

from bot.model.abilities import Apply, Attack, Call, Feature, Save
from bot.model.stats import Stats
from bot.model.terms import SELF, Aim, Cost, Damage, Modifier, Pool
from bot.rules import RULESETS
from bot.rules.fifth.classes.blows import without_modifier
from bot.rules.fifth.difficulty import difficulty
from tests.rules.bench import CLUB, Bench
from tests.rules.probes import act, classed, duel, edit, is_true, notes, on, refusal, settle, zap, zapper

MANY = Aim(range=60, count=9)


def pool(name, size, refills="long rest"):
    return on("dies", name=name, cost=Cost("nothing", Pool(name, size, refills)))


@pytest.mark.parametrize(
    ("rules", "classes", "slots"),
    [
        ("5e", "paladin 5", [4, 2]),
        ("5e", "paladin 5, wizard 2", [4, 3]),
        ("5e-2024", "paladin 5, wizard 2", [4, 3, 2]),
        ("5e", "paladin 1, wizard 3", [4, 2]),
        ("5e", "cleric 3, wizard 2", [4, 3, 2]),
        ("5e", "warlock 10", [2]),
        ("5e", "warlock 13", [3, 1, 1]),
        ("5e", "fighter 3", []),
    ],
)
def test_slots(rules, classes, slots):
    assert [each.size for each in RULESETS[rules].slots(Stats(name="W", max_hp=1, **classed(classes)))] == slots


@pytest.mark.parametrize(("classes", "figures"), [("wizard 5", (15, 7, 3)), ("warlock 13", (13, 5, 7))])
def test_a_classs_casting(classes, figures):
    (casting,) = RULESETS["5e"].castings(Stats(name="W", max_hp=1, **classed(classes, scores={"int": 18})))
    assert (casting.dc, casting.attack, casting.highest) == figures


@pytest.mark.parametrize(
    ("wren", "order", "options", "die", "total"),
    [
        (classed("bard 5"), "check", {"skill": "stealth"}, "5", 6),
        (classed("bard 5"), "save", {"ability": "str"}, "5", 5),
        (classed("bard 5"), "save", {"ability": "dex"}, "5", 8),
        (classed("bard 5", bonuses={"dex save": 1}), "save", {"ability": "dex"}, "5", 6),
        (classed("fighter 1, bard 1"), "save", {"ability": "dex"}, "5", 5),
        (classed("rogue 11", bonuses={"stealth": 1}), "check", {"skill": "stealth"}, "5", 11),
        (classed("rogue 11"), "check", {"skill": "history"}, "5", 5),
        (classed("rogue 11"), "save", {"ability": "dex"}, "5", 9),
        (classed("barbarian 18", scores={"str": 18}), "check", {"skill": "athletics"}, "5", 18),
        (classed("barbarian 18", scores={"str": 18}), "check", {"skill": "history"}, "5", 5),
    ],
)
def test_training(wren, order, options, die, total):
    assert f" = {total}\n" in duel(wren=wren).do(order, "Wren", die, **options) + "\n"


@pytest.mark.parametrize(("condition", "dice"), [("restrained", "2"), ("stunned", "2 2")])
def test_the_elusive_give_no_advantage_while_they_can_act(condition, dice):
    bench = duel(wren=classed("rogue 18"))
    bench.give("Wren", condition)
    assert ("is elusive" in bench.attack("Ogre", "Wren", dice)) == (condition == "restrained")


@pytest.mark.parametrize(
    ("wren", "properties", "dice", "damage"),
    [
        (classed("fighter 1", traits=("great weapon fighting",)), ("two-handed",), "15 1 5", 6),
        (classed("fighter 1", traits=("great weapon fighting",)), (), "15 1", 2),
        (classed("fighter 1", traits=("savage attacker",), rules="5e-2024"), (), "15 1 5", 6),
        (classed("fighter 1", traits=("savage attacker",), rules="5e-2024"), ("natural",), "15 1", 2),
        (classed("barbarian 9"), (), "20 1 2 3", 7),
        (classed("barbarian 9"), (), "15 1", 2),
        (classed("barbarian 9"), ("ranged",), "20 1 2", 4),
    ],
)
def test_what_changes_a_weapons_dice(wren, properties, dice, damage):
    bench = duel(wren=wren | {"attacks": (Attack("axe", 0, (Damage("1d6+1"),), properties),)})
    bench.attack("Wren", "Ogre", dice)
    assert bench.hp("Ogre") == [50 - damage]


@pytest.mark.parametrize(
    ("score", "dice", "left"),
    [(16, "1d6+3", "1d6"), (16, "1d6+4", "1d6+1"), (12, "1d6", "1d6-1"), (8, "1d6-1", "1d6-1")],
)
def test_damage_without_the_modifier(score, dice, left):
    weapon = Attack("axe", 0, (Damage(dice), Damage("1d4", "fire")))
    found = without_modifier(duel(wren={"scores": {"str": score}})["Wren"], weapon)
    assert [part.dice for part in found.damage] == [left, "1d4"]


@pytest.mark.parametrize(("traits", "hp"), [((), 48), (("two-weapon fighting",), 45)])
def test_the_off_hand(traits, hp):
    knives = tuple(Attack(name, 0, (Damage(dice),), ("light",)) for name, dice in (("a", "9+3"), ("b", "2+3")))
    bench = zapper(Call("off-hand attack"), wren={"attacks": knives, "scores": {"str": 16}, "traits": traits})
    zap(bench, "15")
    assert bench.hp("Ogre") == [hp]
    bench.give("Wren", "disarmed")
    with refusal("needs two light weapons"):
        zap(bench)


@pytest.mark.parametrize(
    ("call", "dice", "said"),
    [
        (Call("first weapon"), "2", "+0 club"),
        (Call("first weapon", {"ranged": 1}), "2", "+0 bow"),
        (
            Call("throw back", {"dice": "1d4"}),
            "6 1",
            "+4 caught missile = 10 → Hit against AC 10.\nOgre takes 3 damage",
        ),
        (Call("cleave"), "", "Wren uses Zap on Ogre"),
        (Call("divine intervention", {"chance": 10}), "10", "Help comes"),
        (Call("divine intervention", {"chance": 10}), "11", "needing 10 or less: no help comes"),
        (Call("divine intervention", {"chance": 20}), "", "Help comes"),
        (Call("drop to 0"), "", "Ogre: 0/50"),
    ],
)
def test_small_procedures(call, dice, said):
    assert said in zap(
        zapper(call, wren={"attacks": (CLUB, Attack("bow", 0, (), ("ranged",))), "scores": {"dex": 14}}), dice
    )


@pytest.mark.parametrize(
    ("call", "score", "dice", "hp"),
    [(Call("half damage"), 10, "2 5", 48), (Call("graze"), 12, "2", 49), (Call("graze"), 10, "2", 50)],
)
def test_a_miss_can_still_hurt(call, score, dice, hp):
    bench = duel(wren={"features": (on("has missed", call),), "scores": {"str": score}})
    assert ("Ogre takes" in bench.attack("Wren", "Ogre", dice)) == (hp < 50)
    assert bench.hp("Ogre") == [hp]


@pytest.mark.parametrize(
    ("imp", "cleaves"),
    [
        ({"at": "B2"}, True),
        ({"at": "C1"}, False),
        ({"at": "B2", "hidden": True}, False),
        ({"at": "B2", "player": True}, False),
    ],
)
def test_a_cleave_carries_on_to_a_second_foe(imp, cleaves):
    knack = on(
        "has hit", Call("cleave"), when=("second foe in reach", "last melee blow"), cost=Cost("nothing", Pool("cleave"))
    )
    bench = duel(at="A1 B1", wren={"features": (knack,)}).add("Imp", **imp)
    assert ("carries on to Imp" in bench.attack("Wren", "Ogre", "15 1 15 2" if cleaves else "15 1")) == cleaves
    assert bench.hp("Ogre", "Imp") == [49, 48 if cleaves else 50]


def test_an_opening_serves_one_attack_on_that_target_by_the_end_of_the_next_turn():
    bench = zapper(Call("opening", {"name": "Vex"})).add("Imp", initiative=1)
    bench.begin()
    assert "Vex: Wren has advantage on its next attack on Ogre." in zap(bench)
    for target, dice in (("Imp", "2"), ("Ogre", "2 2"), ("Ogre", "2")):
        assert ("advantage" in bench.attack("Wren", target, dice)) == (dice == "2 2")
    zap(bench)
    held = []
    for _ in range(4):
        bench.next()
        held.append(bool(bench.conditions("Wren")))
    assert held == [True, True, True, False]


@pytest.mark.parametrize(
    ("traits", "dice", "left"), [((), "1 1", ["blinded"]), (("two cunning strikes",), "1", ["blinded", "prone"])]
)
def test_cunning_strikes_are_paid_from_the_sneak_attack(traits, dice, left):
    strikes = {"Nick": "deafened", "Trip": "prone", "Blind": "blinded"}
    actions = tuple(
        act(Call("cunning strike", {"dice": 1}, (Apply(condition),)), name=name, aim=SELF)
        for name, condition in strikes.items()
    )
    sneak = on("hits", Call("cunning sneak attack", {"dice": "3d6"}))
    bench = duel(wren={"actions": actions, "features": (sneak,), "traits": traits})
    for name in strikes:
        bench.use("Wren", name)
    bench.attack("Wren", "Ogre", f"15 1 {dice}")
    assert (bench.conditions("Ogre"), bench.conditions("Wren"), bench.hp("Ogre")) == (
        left,
        [],
        [49 - len(dice.split())],
    )


def test_lay_on_hands_spends_what_it_heals():
    bench = edit(zapper(Call("lay on hands"), wren={"features": (pool("Lay on Hands", 10),)}), "Ogre", hp=45)
    for choice in ("0", "11", "all"):
        with refusal("from 1 to 10"):
            zap(bench, choice=choice)
    assert "Ogre regains 1 hit point.\n9 left in the pool." in zap(bench, choice="1")
    assert "Ogre regains 4 hit points.\n5 left" in zap(bench)
    assert "\n0 left" in zap(edit(bench, "Ogre", hp=5), choice="5")


def test_preserve_life_heals_the_weakest_up_to_half():
    bench = edit(edit(zapper(Call("preserve life", {"points": 10}), aim=MANY), "Ogre", hp=20), "Wren", hp=14)
    for hp in ([22, 22], [25, 25]):
        assert "None of them" not in zap(bench, targets="Wren, Ogre")
        assert bench.hp("Wren", "Ogre") == hp
    assert zap(bench, targets="Wren, Ogre").endswith("None of them is below half its hit points.")


def test_relentless_rage_gets_harder_until_a_rest():
    bench = edit(duel(wren={"features": (on("drops", Call("relentless rage", {"hp": 1})),)}), "Wren", hp=1)
    for dc in (10, 15, 20):
        assert f"DC {dc}" in bench.damage("Wren", 1, dice=str(dc))
    bench.do("rest", "Wren", kind="short")
    assert "DC 10" in bench.damage("Wren", 1, dice="9")
    assert bench["Wren"].down


def test_a_reroll_with_a_bonus():
    knack = on("fails save", Call("reroll with bonus", {"bonus": "level"}), cost=Cost("nothing", Pool("grit")))
    assert "makes the save" in duel(wren={"features": (knack,), "level": 9}).do(
        "save", "Wren", "2 1", ability="dex", dc=10
    )


def test_a_condition_until_it_saves():
    given = {"condition": "frightened", "ability": "str", "save": "wis save", "trait": "only moves"}
    bench = zapper(Call("until it saves", given), wren={"scores": {"str": 16}})
    bench.begin()
    zap(bench)
    with refusal("can only try to get away"):
        bench.attack("Ogre", "Wren", "")
    bench.next()
    assert "DC 13" in bench.next("13")
    assert bench.conditions("Ogre") == []


@pytest.mark.parametrize(
    ("traits", "wis", "dice", "hp"),
    [((), 14, "1", 50), (("sears undead",), 14, "3 4 1", 43), (("sears undead",), 8, "3 1", 47)],
)
def test_searing_adds_damage_to_a_failed_save(traits, wis, dice, hp):
    call = Call("sear undead", do=(Save("wis save", 10, failed=(Apply("prone"),)),))
    bench = zapper(call, wren={"traits": traits, "scores": {"wis": wis}})
    assert ("Sear Undead" in zap(bench, dice)) == bool(traits)
    assert (bench.hp("Ogre"), bench.conditions("Ogre")) == ([hp], ["prone"])


@pytest.mark.parametrize(
    ("traits", "left"), [((), ["hush", "innate sorcery"]), (("two metamagics",), ["far", "hush", "innate sorcery"])]
)
def test_one_metamagic_at_a_time(traits, left):
    actions = tuple(act(Call("metamagic", {"way": name}), name=name, aim=SELF) for name in ("Far", "Hush"))
    bench = duel(wren={"actions": actions, "traits": traits})
    bench.give("Wren", "innate sorcery")
    for name in ("Far", "Hush"):
        bench.use("Wren", name)
    assert bench.conditions("Wren") == left


def test_a_granted_spell_is_of_its_class_and_level():
    bench = zapper(Call("granted spell", {"class": "cleric", "highest": 1}))
    with refusal("Add choice, with a cleric spell of level 1 or lower."):
        zap(bench)
    for choice in ("mage armor", "silence"):
        with refusal("a cleric spell of level 1"):
            zap(bench, choice=choice)
    assert "Wren casts Bless." in zap(bench, choice="bless")


@pytest.mark.parametrize(
    ("call", "spent", "said"),
    [
        (Call("regain", {"pool": "ki", "uses": 2}), {"ki": 2}, "Wren regains 2 of its ki."),
        (Call("regain", {"pool": "ki", "uses": 9}), {}, "Wren regains 4 of its ki."),
        (Call("top up", {"pool": "ki", "to": 4}), {"ki": 1}, "Wren regains 3 of its ki."),
        (Call("top up", {"pool": "ki", "to": 0}), {"ki": 4}, "Ogre"),
        (Call("use up", {"pool": "qi"}), {"ki": 4, "qi": 1}, "Ogre"),
    ],
)
def test_uses_are_given_back(call, spent, said):
    bench = edit(zapper(call, wren={"features": (pool("ki", 5),)}), "Wren", spent={"ki": 4})
    assert (zap(bench).endswith(said), bench["Wren"].spent) == (True, spent)
    assert (is_true(bench, "has spent:ki"), is_true(bench, "none left:ki"), is_true(bench, "none left:chi")) == (
        bool(spent),
        False,
        True,
    )


@pytest.mark.parametrize(
    ("level", "spent", "said"),
    [
        (5, {1: 3, 2: 2}, "a level 2 slot and a level 1 slot"),
        (4, {1: 1, 3: 1}, "a level 1 slot."),
        (11, {5: 1, 6: 1}, "a level 5 slot."),
    ],
)
def test_arcane_recovery_takes_the_highest_slots_first(level, spent, said):
    bench = edit(
        duel(wren=classed(f"wizard {level}")), "Wren", spent={f"level {n} slots": used for n, used in spent.items()}
    )
    assert "could use Arcane Recovery: add recover:True" in bench.do("rest", "Wren", kind="short")
    assert f"Wren regains {said}" in bench.do("rest", "Wren", kind="short", recover=True)
    assert sum(bench["Wren"].spent.get(f"level {n} slots", 0) for n in spent) == sum(spent.values()) - said.count(
        "slot"
    )
    assert "could use" not in bench.do("rest", "Wren", kind="short")


def test_sorcery_points_and_slots_are_exchanged():
    actions = (act(Call("create slot"), name="Make", aim=SELF), act(Call("convert slot"), name="Melt", aim=SELF))
    bench = duel(wren=classed("sorcerer 5", actions=actions))
    for name, saying in (("Make", "has spent no slot"), ("Melt", "sorcery points to regain")):
        with refusal(saying):
            bench.use("Wren", name)
    edit(bench, "Wren", spent={"level 2 slots": 1, "level 3 slots": 2}).use("Wren", "Make")
    assert bench.asked == ["Level 2 (3 points)", "Level 3 (5 points)"]
    assert "regains a level 3 slot, for 5 sorcery points." in bench.answer("Level 3 (5 points)")
    assert "regains 2 of its Sorcery Points" in bench.use("Wren", "Melt", choice="Level 2")
    assert bench["Wren"].spent == {"level 2 slots": 2, "level 3 slots": 1, "Sorcery Points": 3}


def test_wild_shape_offers_the_strongest_beasts_that_are_allowed():
    bench = zapper(Call("wild shape", {"challenge": "1/4", "barred": "fly swim"}), aim=SELF, wren=classed("druid 5"))
    with refusal("is not a beast of challenge 1/4 or less with no fly or swim speed"):
        zap(bench, targets="", choice="owl")
    zap(bench, targets="")
    assert (len(bench.asked), "Wolf" in bench.asked, "Giant Bat" in bench.asked) == (10, True, False)
    bench.answer("Wolf")
    assert (bench.hp("Wren"), bench["Wren"].condition("wild shape").ends.starts) == ([11], 1200)
    with refusal("cannot cast"):
        bench.do("cast", "Wren", spell="druidcraft")
    bench.use("Wren", "Leave Wild Shape")
    assert (bench.hp("Wren"), bench.conditions("Wren")) == ([50], [])


@pytest.mark.parametrize(
    ("rules", "wren", "dice", "hp", "left"),
    [
        ("5e", classed("wizard 2, fighter 1", scores={"con": 14}), "10 6", 30, 1),
        ("5e", {"level": 2, "size": "large", "scores": {"con": 4}}, "10 1", 17, 0),
        ("5e-2024", {"level": 2, "scores": {"con": 4}}, "8 1", 16, 0),
        ("5e", classed("bard 2"), "1 1 6", 18, 0),
    ],
)
def test_hit_dice_are_spent_largest_first(rules, wren, dice, hp, left):
    bench = edit(duel(rules, wren=wren), "Wren", hp=10)
    card = bench.do("rest", "Wren", dice, kind="short", hit_dice=2)
    assert (bench.hp("Wren"), f"has {left} of its hit dice left." in card, card.count("A hit die: ")) == ([hp], True, 2)
    with refusal(f"has {left} of its hit dice left, and cannot spend {left + 1}"):
        bench.do("rest", "Wren", kind="short", hit_dice=left + 1)
    with refusal("are for a short rest"):
        bench.do("rest", "Wren", recover=True)


def test_no_hit_die_is_wasted():
    bench = edit(duel(wren=classed("bard 3")), "Wren", hp=45)
    assert "has 3 of its hit dice" in bench.do("rest", "Wren", kind="short")
    assert "has 2 of its hit dice" in bench.do("rest", "Wren", "5", kind="short", hit_dice=3)
    assert "hit dice" not in bench.do("rest", "Wren", kind="short")


@pytest.mark.parametrize(("rules", "spent"), [("5e", {"d6 hit dice": 3}), ("5e-2024", {})])
def test_a_long_rest(rules, spent):
    bench = duel(rules, wren=classed("wizard 4, fighter 1"))
    edit(bench, "Wren", hp=1, temporary_hp=4, spent={"d10 hit dice": 1, "d6 hit dice": 4})
    for _ in range(2):
        bench.give("Wren", "exhaustion")
    assert "is down to exhaustion (1)." in bench.do("rest", "Wren")
    assert (bench.hp("Wren"), bench["Wren"].temporary_hp, bench["Wren"].spent) == ([50], 0, spent)
    bench.do("rest", "Wren")
    assert bench.conditions("Wren") == []


def test_who_cannot_rest():
    bench = duel("5e-2024")
    bench.damage("Wren", 50)
    with refusal("is dying"):
        bench.do("rest", "Wren")
    bench.give("Wren", "stable")
    with refusal("has no hit points"):
        bench.do("rest", "Wren", kind="short")
    assert "comes round with 1 hit point" in bench.do("rest", "Wren")
    assert bench.hp("Wren") == [1]
    bench.give("Wren", "petrified")
    with refusal("is petrified"):
        bench.do("rest", "Wren")


@pytest.mark.parametrize(
    ("rules", "party", "foes", "verdict"),
    [
        (
            "5e",
            3,
            [75],
            "Easy for 3 characters: 75 XP, which counts as 75 (easy from 75, medium 150, hard 225, deadly 300).",
        ),
        ("5e", 2, [50, 50], "Deadly for 2 characters: 100 XP, which counts as 200"),
        ("5e", 5, [10] * 3, "Trivial for 5 characters: 30 XP, which counts as 60"),
        ("5e", 6, [100], "Trivial for 6 characters: 100 XP, which counts as 50"),
        ("5e-2024", 1, [75], "Moderate difficulty for 1 character: 75 XP (low up to 50, moderate 75, high 100)."),
        (
            "5e-2024",
            1,
            [101, None],
            "Beyond high difficulty for 1 character: 101 XP (low up to 50, moderate 75, high 100). It leaves out 1",
        ),
    ],
)
def test_the_difficulty_of_a_fight(rules, party, foes, verdict):
    bench = Bench(rules).add("Mule", side="party")
    for number, experience in enumerate(foes):
        bench.add(f"Imp {number}", experience=experience or 0, challenge="1" if experience else "")
    assert difficulty(bench.fight) == ""
    for number in range(party):
        bench.add(f"Hero {number}", player=True)
    assert difficulty(bench.fight).startswith(verdict)
    assert difficulty(settle(bench, rules="3.5").fight) == ""


@pytest.mark.parametrize(
    ("dice", "said"), [("11 10", "Wren holds Ogre, who can try /use escape."), ("10 10", "Ogre twists free.")]
)
def test_a_grapple(dice, said):
    bench = settle(duel(), prompts="none")
    bench.begin()
    card = bench.do("grapple", "Wren", dice, target="Ogre")
    assert ("In place of one attack: seize Ogre." in card, "Athletics against" in card, said in card) == (True,) * 3
    assert (is_true(bench, "did:attack"), "already used" in bench.attack("Wren", "Ogre", "2")) == (True, True)


def test_who_cannot_be_grappled_and_how_one_escapes():
    bench = (
        settle(duel(at="A1 B1", size="large"), prompts="none").add("Giant", at="A5", size="huge").add("Imp", at="L1")
    )
    for target, saying in (("Giant", "one size larger"), ("Imp", "out of reach")):
        with refusal(saying):
            bench.do("grapple", "Wren", target=target)
    bench.give("Ogre", "stunned")
    assert "Ogre is stunned, and cannot resist." in bench.do("grapple", "Wren", target="Ogre")
    with refusal("already grappling"):
        bench.do("grapple", "Wren", target="Ogre")
    bench.take("Ogre", "stunned")
    assert "Failure\nOgre is still held." in bench.use("Ogre", "escape", "10 10")
    assert "Success\nOgre breaks free." in bench.use("Ogre", "escape", "11 10")
    assert bench.conditions("Wren") == bench.conditions("Ogre") == []


@pytest.mark.parametrize(
    ("order", "options", "dice", "said"),
    [
        ("grapple", {}, "12", "Success\nWren holds"),
        ("grapple", {}, "13", "Failure\nOgre twists free."),
        ("grapple", {"bonus": "1"}, "13", "Success"),
        ("grapple", {"edge": "advantage"}, "20 2", "Success"),
        ("shove", {"how": "prone"}, "12", "Ogre is prone"),
        ("shove", {"how": "aside"}, "2 13", "Failure\nOgre does not budge."),
    ],
)
def test_in_2024_the_target_saves(order, options, dice, said):
    bench = duel("5e-2024", wren={"scores": {"str": 16, "dex": 20}}, scores={"dex": 12})
    bench.do(order, "Wren", dice, target="Ogre", **options)
    assert (bench.asked, bench.fight.questions[0].default) == (["Strength", "Dexterity"], "dex save")
    card = bench.answer("Strength")
    assert ("Strength save, DC 13" in card, said in card) == (True, True)


@pytest.mark.parametrize(
    ("edge", "die", "hides"),
    [(None, "13", True), (None, "12", False), ("advantage", "17", False), ("advantage", "18", True)],
)
def test_hiding_is_against_the_sharpest_foe(edge, die, hides):
    keen = Feature("Keen", modifiers=(Modifier(("perception",), edge=edge),))
    bench = duel(bonuses={"perception": 3}, features=(keen,)).add("Imp").add("Spy", hidden=True, scores={"wis": 30})
    assert ("Success\nWren slips out of sight." if hides else "Failure\nWren is noticed.") in bench.use(
        "Wren", "hide", die
    )


@pytest.mark.parametrize(
    ("die", "traits", "said"),
    [
        ("1", (), "fails twice, for a natural 1\nWren has 0 of 3 successes to be stable, and 2 of 3 failures to die."),
        ("9", (), "→ fails\n"),
        ("10", (), "→ succeeds\nWren has 1 of 3 successes"),
        ("18", ("defies death",), "A natural 18: Wren comes round"),
        ("17", ("defies death",), "Wren holds on."),
        ("19", (), "Wren holds on."),
    ],
)
def test_the_card_for_a_death_save(die, traits, said):
    bench = duel(wren={"traits": traits})
    bench.damage("Wren", 50)
    card = bench.do("save", "Wren", die, ability="death")
    assert (said in card, "Death save, DC 10" in card, notes(bench)) == (True, True, [])
    assert ("comes round" in card) == (die == "18")
