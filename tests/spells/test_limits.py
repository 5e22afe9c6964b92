"""How a caster's sheet, its slot and its knacks change a casting."""

import pytest
from msgspec.structs import replace

from bot.model.abilities import Action, Apply, Call, Save
from bot.model.battlemap import square
from bot.model.casting import Casting, ClassLevel, Spell
from bot.model.stats import Stats
from bot.model.terms import Aim, Cost, Damage, Lasting, Pool, Power
from bot.rules import RULESETS
from bot.rules.common.spells import repertoire, rewriting
from tests.rules.probes import act, edit, harm, is_true, marked, notes, on, refusal, scene_of
from tests.spells.table import duel, field

FIFTH = RULESETS["5e"]
HEX = Action("Hex", (Apply("hexed", lasts=Lasting(10)), Apply("prone"), Apply("dazed", lasts=Lasting(1))), Cost(slot=1))


def sheet(**fields):
    return Stats(name="Wren", max_hp=1, **{"level": 5, "scores": {"int": 18, "cha": 12}} | fields)


@pytest.mark.parametrize(
    ("casting", "bonuses", "dc", "attack", "level"),
    [
        (Casting("int"), {}, 15, 7, 5),
        (Casting("int", dc=12, level=9), {}, 12, 4, 9),
        (Casting("int", attack=2), {}, 15, 2, 5),
        (Casting("int"), {"spell dc": 17, "spell attack": 9}, 17, 9, 5),
    ],
)
def test_a_casters_figures(casting, bonuses, dc, attack, level):
    power = repertoire.power_of(sheet(bonuses=bonuses), casting, 2, 1)
    assert power == Power(dc, attack, 4, 3, 1, level, spell=True, magical=True)


def test_the_best_casting_comes_first():
    innate, weak, strong = Casting("cha", 20), Casting("wis", 11, slots=(1,)), Casting("int", 12, slots=(1,))
    assert repertoire.castings_of(FIFTH, sheet(casting=(innate, weak, strong))) == (strong, weak, innate)
    assert repertoire.castings_of(FIFTH, sheet()) == (Casting("int"),)


def test_a_class_knows_its_list_up_to_its_level_unless_spells_are_named():
    wizard = sheet(classes=(ClassLevel("wizard", 5),), actions=(HEX, act(name="Hum", magical=True), act(name="Kick")))
    asked = {"fireball", "ice storm", "cure wounds", "sleep", "hex", "hum", "kick"}
    assert asked.intersection(repertoire.known_names(FIFTH, wizard)) == {"fireball", "sleep", "hex", "hum"}
    assert repertoire.known_names(FIFTH, replace(wizard, spells=("sleep",))) == ["sleep", "hex", "hum"]
    castings = repertoire.castings_of(FIFTH, wizard)
    assert {name for name in asked if any(repertoire.ways_to_cast(FIFTH, wizard, name, castings))} >= {
        "fireball",
        "hex",
    }
    assert not any(any(repertoire.ways_to_cast(FIFTH, wizard, name, castings)) for name in ("ice storm", "cure wounds"))


def test_what_can_be_cast_now():
    def ready():
        return [way.spell.name for way in repertoire.castable(scene_of(table), table["Wren"])]

    casting = Casting("int", slots=(1,), spells=("bless", "alarm", "fireball", "light"), innate={"counterspell": 1})
    table = edit(duel(), "Wren", casting=(casting,))
    assert ready() == ["Counterspell", "Bless", "Light"]
    edit(table, "Wren", features=(marked("silenced", name="hush"),))
    assert ready() == ["Counterspell"]
    with refusal("cannot be heard: hush"):
        table.cast("Wren", "light")
    edit(table, "Wren", features=(marked("silenced", "subtle"),), spent={"counterspell": 1})
    table.cast("Wren", "bless")
    assert ready() == ["Light"]
    edit(table, "Wren", features=(marked("cannot cast", name="rage"),))
    assert (ready(), is_true(table, "can cast:light", "Wren", "Orc")) == ([], False)


def test_a_daily_use_goes_before_a_slot_and_has_its_own_level():
    casting = Casting("int", slots=(1, 1, 1), spells=("magic missile",), innate={"magic missile": 1})
    table = edit(duel(), "Wren", casting=(replace(casting, levels={"magic missile": 2}),))
    assert "A level 3 slot" in table.cast("Wren", "magic m", "1 1 1 1 1", targets="Orc", level=3)
    assert "slot" not in table.cast("Wren", "magic missile", "1 1 1 1", targets="Orc")
    assert "A level 1 slot" in table.cast("Wren", "magic missile", "1 1 1", targets="Orc")
    assert table.hp("Orc") == [26]
    with refusal("with no slot, and so not at a higher level"):
        edit(table, "Wren", casting=(Casting("int", innate={"bless": 0}),)).cast("Wren", "bless", level=2)
    assert "Wren casts Bless" in table.cast("Wren", "bless", level=1)


@pytest.mark.parametrize(
    ("spell", "options", "saying"),
    [
        ("light", {"level": 1}, "is a cantrip"),
        ("fireball", {"level": 2}, "must be 3 or more"),
        ("bless", {}, "not among the spells"),
        ("light", {"ritual": True}, "Only a ritual spell"),
    ],
)
def test_castings_that_are_refused(spell, options, saying):
    with refusal(saying):
        duel("light", "fireball").cast("Wren", spell, **options)


def test_a_ritual_takes_no_slot_and_no_turn():
    table = duel("alarm")
    table.cast("Wren", "alarm", ritual=True)
    assert (table["Wren"].spent, notes(table)) == ({}, [])
    table.begin()
    with refusal("outside of turns"):
        table.cast("Wren", "alarm", ritual=True)
    table.cast("Wren", "alarm")
    assert notes(table) == ["Alarm takes 1 minute to cast. Fracas counts it as finished now."]


def test_a_sheets_own_spell_and_an_unknown_one():
    table = edit(duel("odd hum"), "Wren", actions=(act(harm(1), name="Kick"), HEX))
    assert "A level 1 slot" in table.cast("Wren", "hex", targets="Orc")
    assert table.cast("Wren", "kick", targets="Orc").startswith("Wren casts Kick on Orc")
    assert "Fracas does not have this spell" in table.cast("Wren", "odd hum", targets="Orc, Brak")
    assert (table.conditions("Orc"), table.hp("Orc")) == (["dazed", "hexed", "prone"], [49])


@pytest.mark.parametrize(
    ("rules", "first", "second", "is_allowed"),
    [
        ("5e", "shield of faith", "bless", False),
        ("5e", "bless", "shield of faith", False),
        ("5e", "shield of faith", "light", True),
        ("5e", "bless", "bless", True),
        ("5e-2024", "bless", "bless", False),
        ("5e-2024", "bless", "light", True),
        ("5e-2024", "light", "bless", True),
    ],
)
def test_two_spells_in_a_turn(rules, first, second, is_allowed):
    table = duel(first, second, rules=rules, turns=True)
    table.cast("Wren", first)
    may_react = first == "light" or (rules, first) == ("5e", "bless")
    assert is_true(table, "can cast:shield", "Wren", "Orc") == may_react
    table.cast("Wren", second, force=True)
    assert any("Forced" in note for note in notes(table)) != is_allowed


@pytest.mark.parametrize(("rules", "may_cast"), [("5e", True), ("5e-2024", False)])
def test_a_reactions_slot_counts_for_the_turn_in_2024(rules, may_cast):
    table = duel("shield", rules=rules, turns=True)
    table.attack("Orc", "Wren", "12")
    assert "Wren uses Shield, with a level 1 slot." in table.answer("Shield")
    assert is_true(table, "can cast:counterspell", "Wren", "Orc") == may_cast


@pytest.mark.parametrize(("rules", "level", "spent"), [("5e", 1, 0), ("5e", 3, 2), ("5e-2024", 3, 0)])
def test_twinning_costs_the_spells_level(rules, level, spent):
    points = on("dies", cost=Cost("nothing", Pool("Sorcery Points", 3)))
    table = edit(duel("shield of faith", rules=rules), "Wren", features=(points, marked("twinned")))
    table.cast("Wren", "shield of faith", targets="Wren, Brak", level=level)
    assert (table["Wren"].spent.get("Sorcery Points", 0), table.conditions("Brak")) == (spent, ["shield of faith"])
    if spent:
        with refusal("only 1 of its Sorcery Points"):
            table.cast("Wren", "shield of faith", level=level)


@pytest.mark.parametrize(
    ("knack", "aim", "school", "becomes"),
    [
        ("twinned", Aim(), "", Aim(count=2)),
        ("twinned", Aim(count=3), "", Aim(count=4)),
        ("twinned", Aim("cone"), "", Aim("cone")),
        ("distant", Aim(), "", Aim(range=30)),
        ("distant", Aim("sphere", 60), "", Aim("sphere", 120)),
        ("distant", Aim("cone"), "", Aim("cone")),
        ("sculpts spells", Aim("cone"), "evocation", Aim("cone", when=("target is foe or target is self",))),
        ("sculpts spells", Aim("cone"), "illusion", Aim("cone")),
        ("sculpts spells", Aim(), "evocation", Aim()),
    ],
)
def test_knacks_that_change_the_aim(knack, aim, school, becomes):
    action = replace(HEX, aim=aim)
    assert rewriting.with_knacks(Spell(action, school, rounds=10), action, [knack], 0) == replace(action, aim=becomes)


@pytest.mark.parametrize(
    ("takes", "time", "becomes"),
    [("action", "", "bonus action"), ("reaction", "", "reaction"), ("action", "1 hour", "action")],
)
def test_a_quickened_spell(takes, time, becomes):
    action = replace(HEX, cost=Cost(takes))
    assert rewriting.with_knacks(Spell(action, "", time=time), action, ["quickened"], 0).cost.takes == becomes


@pytest.mark.parametrize(("rounds", "becomes"), [(9, 9), (10, 20), (10_000, 14_400), (20_000, 20_000)])
def test_an_extended_spell(rounds, becomes):
    held = replace(HEX, concentration=Lasting(rounds))
    extended = rewriting.with_knacks(Spell(held, "", rounds=rounds), held, ["extended"], 0)
    assert extended == replace(held, concentration=Lasting(becomes))


@pytest.mark.parametrize(("slot", "half"), [(0, True), (1, False)])
def test_a_potent_cantrip_deals_half_on_a_save(slot, half):
    action = Action("Spark", (Save("dex save", damage=(Damage("1"),)),), Cost(slot=slot))
    assert rewriting.with_knacks(Spell(action, ""), action, ["potent cantrips"], 0).steps[0].half == half


@pytest.mark.parametrize(("knack", "dice", "hp"), [("careful", "2", [42, 46]), ("heightened", "20 2 20", [42, 46])])
def test_knacks_that_change_a_save(knack, dice, hp):
    table = edit(duel("fireball"), "Wren", features=(marked(knack),))
    table.cast("Wren", "fireball", "1 " * 8 + dice, targets="Orc, Brak")
    assert table.hp("Orc", "Brak") == hp


@pytest.mark.parametrize(("level", "rounds"), [(1, 10), (2, 100), (3, 100), (4, None)])
def test_a_higher_slot_lasts_longer(level, rounds):
    steps = rewriting.at_level(Spell(HEX, "", rounds=10, longer={2: 100, 4: 0}), level).steps
    assert [step.lasts and step.lasts.rounds for step in steps] == [rounds, None, 1]


@pytest.mark.parametrize(("level", "held", "lasts"), [(2, Lasting(100), None), (3, None, Lasting(100))])
def test_a_higher_slot_can_need_no_concentration(level, held, lasts):
    action = replace(
        HEX, steps=(Apply("hexed"), Apply("prone"), Apply("ill", outlasts=True)), concentration=Lasting(10)
    )
    raised = rewriting.at_level(Spell(action, "", rounds=10, longer={2: 100}, unheld_from=3), level)
    assert (raised.concentration, [step.lasts for step in raised.steps]) == (held, [lasts, None, None])


def test_a_higher_slot_widens_the_area():
    fog = Spell(replace(HEX, aim=Aim("sphere", 60, 20)), "", wider=20)
    assert [rewriting.at_level(fog, level).aim.size for level in (1, 2, 4)] == [20, 40, 80]


@pytest.mark.parametrize(("at", "size"), [("H5", 5), ("E8", 30), ("H8", 30), ("A4", 5), ("D1", 30)])
def test_a_wall_lies_across_the_line_of_sight(at, size):
    wall = replace(HEX, aim=Aim("line", 60, 30, 5))
    assert rewriting.facing(wall, square("E5"), square(at)).aim.size == size


def test_an_area_with_a_range_needs_its_aim_and_a_zone_lies_on_the_first_named():
    table = field("fog cloud")
    with refusal("Aim Fog Cloud with at"):
        table.cast("Wren", "fog cloud")
    table.cast("Wren", "fog cloud", targets="Orc")
    assert [c.at for c in table["Wren"].conditions if c.at] == ["H5"]


@pytest.mark.parametrize(
    ("given", "dice", "options", "hp"),
    [
        ({"spell": "magic missile", "level": 2}, "1 1 1 1", {"targets": "Orc"}, [42, 50]),
        ({"spell": "fireball"}, "1 " * 9, {"targets": "Brak", "at": "J5"}, [42, 50]),
        ({"spell": "fireball"}, "1 " * 9, {"targets": "Brak"}, [50, 42]),
    ],
)
def test_a_spell_inside_an_action(given, dice, options, hp):
    table = edit(field(), "Wren", actions=(act(Call("cast", given)),))
    assert f"Wren casts {given['spell'].title()}." in table.use("Wren", "Zap", dice, **options)
    assert (table.hp("Orc", "Brak"), table["Wren"].spent) == (hp, {})
    assert "cannot cast spells" in edit(table, "Wren", traits=("cannot cast",)).use("Wren", "Zap", **options)


def test_an_action_that_frees_the_next_spell():
    table = edit(field("light"), "Wren", actions=(act(Call("cast", who="user")),))
    assert "can now use /cast without taking an action" in table.use("Wren", "Zap")
    assert ["already used" in table.cast("Wren", "light") for _ in range(2)] == [False, True]


def test_a_procedure_can_begin_concentration():
    table = edit(duel("bless"), "Wren", actions=(act(Call("concentrate", {"rounds": 3}, (Apply("hexed"),))),))
    table.cast("Wren", "bless")
    table.use("Wren", "Zap", targets="Orc")
    assert (table.conditions("Wren"), table.conditions("Orc")) == (["concentrating"], ["hexed"])
