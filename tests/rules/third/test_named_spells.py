"""The spells that need only their names, against the SRD's figures."""

import pytest

from bot.model.abilities import Save
from bot.rules.common.aiming import all_steps


def caster(table, spell, classes="wizard 9", **fields):
    return table.typed("Wiz", player=True, class_=classes, abilities=spell, attacks="dagger", **fields)


def action_of(table):
    return table["Wiz"].features[0].actions[0]


@pytest.mark.parametrize(
    ("spell", "shape", "reach", "size", "spreads", "save", "dc", "dice"),
    [
        ("burning hands", "cone", 0, 15, False, "reflex", 11, "5d4"),
        ("cause fear", "creature", 45, 0, False, "will", 11, ""),
        ("charm monster", "creature", 45, 0, False, "will", 14, ""),
        ("cone of cold", "cone", 0, 60, False, "reflex", 15, "9d6"),
        ("confusion", "sphere", 190, 15, False, "will", 14, ""),
        ("cure critical wounds", "creature", 0, 0, False, "will", 14, "4d8+9"),
        ("cure light wounds", "creature", 0, 0, False, "will", 11, "1d8+5"),
        ("fear", "cone", 0, 30, False, "will", 14, ""),
        ("fireball", "sphere", 760, 20, True, "reflex", 13, "9d6"),
        ("hold monster", "creature", 190, 0, False, "will", 15, ""),
        ("lightning bolt", "line", 0, 120, False, "reflex", 13, "9d6"),
        ("sound burst", "sphere", 45, 10, True, "fortitude", 12, ""),
        ("stinking cloud", "sphere", 190, 20, True, "fortitude", 13, ""),
    ],
)
def test_the_figures_at_level_9(table, spell, shape, reach, size, spreads, save, dc, dice):
    action = action_of(caster(table, spell))
    step = next(step for step in all_steps(action.steps) if isinstance(step, Save))
    assert (action.aim.shape, action.aim.range, action.aim.size, action.aim.spreads) == (shape, reach, size, spreads)
    assert (step.ability, step.dc, "".join(part.dice for part in step.damage)) == (save, dc, dice)


@pytest.mark.parametrize(
    ("classes", "level", "spell_level"),
    [("wizard 5", 5, 3), ("cleric 5", 5, 2), ("fighter 4, bard 4", 4, 2), ("paladin 8", 4, 3), ("fighter 6", 6, 3)],
)
def test_the_casting_class_gives_both_levels(table, classes, level, spell_level):
    power = caster(table, "hold person", classes)["Wiz"].features[0].power
    assert (power.level, power.slot) == (level, spell_level)


def test_cause_fear_spares_six_hit_dice(table):
    caster(table, "cause fear").monster("Troll").monster("Owlbear")
    assert "unaffected" in table.use("Wiz", "cause fear", targets="Troll")
    table.use("Wiz", "cause fear", "1 2", targets="Owlbear")
    assert table["Owlbear"].has("frightened")


def test_a_cure_harms_the_undead_and_leaves_a_construct_alone(table):
    caster(table, "cure light wounds").typed("Ghoul", traits="undead").typed("Doll", traits="construct")
    table.use("Wiz", "cure light wounds", "3 1", targets="Ghoul")
    table.use("Wiz", "cure light wounds", "3 20", targets="Ghoul")
    table.damage("Doll", 10)
    table.damage("Wiz", 10)
    assert "unaffected" in table.use("Wiz", "cure light wounds", targets="Doll")
    table.use("Wiz", "cure light wounds", "3")
    assert table.hp("Ghoul", "Doll", "Wiz") == [38, 40, 48]


def test_a_spell_ignores_damage_reduction(table):
    caster(table, "ice storm").typed("Mummy", traits="dr 5/-")
    assert "half speed" in table.use("Wiz", "ice storm", "2 2 2 1 1", targets="Mummy")
    assert table.hp("Mummy") == [42]


def test_a_stinking_cloud_meets_no_spell_resistance_and_is_no_poison(table):
    caster(table, "stinking cloud").typed("Imp", bonuses="spell resistance 40", traits="immune poison")
    assert "save each round" in table.use("Wiz", "stinking cloud", "1 1", targets="Imp")
    assert table["Imp"].has("nauseated")


def test_the_deaf_are_hurt_by_a_sound_burst_but_not_stunned(table):
    caster(table, "sound burst").typed("Post").give("Post", "deafened")
    table.use("Wiz", "sound burst", "4", targets="Post")
    assert (table.hp("Post"), table.conditions("Post")) == ([46], ["deafened"])


def test_slow_takes_a_creature_a_level(table):
    assert action_of(caster(table, "slow")).aim.count == 9


@pytest.mark.parametrize(("spell", "state"), [("blur", "concealed"), ("greater invisibility", "invisible")])
def test_a_glamer_is_for_a_friend_or_else_the_caster(table, spell, state):
    caster(table, spell).typed("Brak", player=True)
    table.use("Wiz", spell, targets="Brak")
    assert not table["Wiz"].has(state)
    table.use("Wiz", spell)
    assert table["Wiz"].has(state)
    assert table["Brak"].has(state)


def test_a_charm_is_harder_in_a_fight_and_an_attack_breaks_it(table):
    caster(table, "charm person", initiative=20).typed("Post", initiative=1).begin()
    table.use("Wiz", "charm person", "6", targets="Post")
    assert not table["Post"].has("charmed")
    table.use("Wiz", "charm person", "5", targets="Post", force=True)
    assert table["Post"].has("charmed")
    table.attack("Wiz", "Post", "1", force=True)
    assert not table["Post"].has("charmed")


def test_a_monster_s_remark_changes_whom_its_spell_reaches(table):
    table.monster("Quasit").monster("Avoral")
    aims = {f.name: f.actions[0].aim for name in ("Quasit", "Avoral") for f in table[name].features if f.power}
    assert (aims["Cause fear"].shape, aims["Cause fear"].size, aims["Blur"].shape) == ("around", 30, "self")
