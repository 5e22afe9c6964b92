"""Whatever a GM orders of the bundled monsters, forced or not, is done or refused, and leaves a sound fight."""

import contextlib
import random

import pytest

from bot.engine import roster, turns
from bot.engine.stages import InOrder, Many, One, Several
from bot.errors import Refusal
from bot.model.export import export, read_export
from bot.rules import VOCABULARIES
from bot.rules.common import afflictions, hit_points
from bot.rules.common.actions import usable
from bot.rules.common.spellbook import spells
from bot.rules.orders import carry_out
from tests.properties.self_play import SelfPlay

ORDERS = 60
SQUARES = [f"{column}{row}" for column in "ACEGIK" for row in range(1, 14, 2)]


def options_of(scene, chance, manoeuvre, actor):
    names, typed = [creature.name for creature in scene.fight], {"actor": actor.name, "force": chance.random() < 0.4}
    values = {
        "ability": [*usable(scene, actor)],
        "spell": [*spells(scene.rules.words.key)] or ["none"],
        "attack": [*(attack.name for attack in actor.attacks), "multiattack"],
        "skill": [*(scene.rules.words.saves if manoeuvre.name == "save" else scene.rules.words.skills)] or ["str"],
        **({"at": SQUARES, "to": SQUARES} if actor.at else {"distance": [10, 30, 60]}),
        **manoeuvre.choices,
    }
    for name, kind in manoeuvre.options.items():
        if kind in (Many, InOrder, Several) and name == "targets":
            typed[name] = ", ".join(chance.sample(names, chance.randint(1, 2)))
        elif kind is One and "targets" not in manoeuvre.options:
            typed[name] = chance.choice(names)
        elif name in values:
            typed[name] = chance.choice(values[name])
    return typed


def give_an_order(scene, chance):
    creatures, rules, kind = [*scene.fight], scene.rules, chance.random()
    actor = chance.choice(creatures)
    if kind < 0.1:
        name, source = chance.choice([*rules.words.conditions]), chance.choice([None, *creatures])
        afflictions.add_condition(scene, [actor], name, chance.choice((None, 1)), None, None, source)
    elif kind < 0.14:
        hit_points.damage(scene, actor, chance.choice(("3", "30", "300")), "", magical=False)
    elif kind < 0.15 and len(creatures) > 2:
        roster.remove(scene, actor)
    else:
        name = chance.choice([*rules.manoeuvres, *["use", "cast"] * 8])
        carry_out(scene, name, options_of(scene, chance, rules.manoeuvres[name], actor))


@pytest.mark.parametrize("seed", range(60))
def test_any_order_is_done_or_refused(seed):
    table, chance = SelfPlay(seed), random.Random(seed)
    table.played = set()
    table.run(turns.roll_initiative)
    for _ in range(ORDERS):
        with contextlib.suppress(Refusal):
            if chance.random() < (0.7 if table.fight.questions else 0.25):
                table.step()
            else:
                table.run(lambda scene: give_an_order(scene, chance))
    assert len(table.ways_back) > ORDERS / 4
    assert read_export(export(table.fight), VOCABULARIES).order == table.fight.order
