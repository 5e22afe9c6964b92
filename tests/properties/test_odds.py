"""/odds against the rules worked out again in icepool, and against the rule's own seeded resolutions."""

import math
import random
import re
from fractions import Fraction
from typing import NamedTuple

import icepool
import pytest
from icepool import d20, d100
from msgspec.structs import replace

from bot.engine.scene import Scene
from bot.engine.stages import MANOEUVRES
from bot.model.stats import MAX_ATTACKS, RoutineEntry
from bot.rules import RULESETS, odds
from bot.rules.orders import carry_out, read_attempt
from tests.wire.table import split_line

high_d20, low_d20 = d20.highest(2), d20.lowest(2)
TRIALS = 1000


def hit(die, bonus, ac):
    """5e and 3.5: a natural 20 hits and a natural 1 misses."""
    return die.map(lambda face: face == 20 or (face > 1 and face + bonus >= ac))


def opposed(mine, theirs):
    """3.5: a tie goes to the higher modifier, and is rolled again if those are equal."""

    def judge(a, b):
        return a + mine > b + theirs if a + mine != b + theirs else icepool.Reroll if mine == theirs else mine > theirs

    return icepool.map(judge, d20, d20)


class Case(NamedTuple):
    rules: str
    command: str  # the manoeuvre and its options
    succeeds: icepool.Die
    then: str = ""  # what the GM types first, with semicolons between


def _edit(name, options):
    return f"/encounter edit creature:{name} {options}"


def _is(name, condition):
    return f"/condition add target:{name} condition:{condition}"


CASTS = {
    "5e": (
        "level:5 bonuses:athletics +5, acrobatics +2, intimidation +4 attacks:longsword +6 1d8; greataxe +5 1d12",
        "size:large ac:15 bonuses:athletics +4, acrobatics +1, wis save +1 attacks:mace +6 1d6",
    ),
    "3.5": (
        "level:5 str:16 bonuses:tumble +12 attacks:longsword +6 1d8",
        "size:large ac:17 str:12 dex:14 bonuses:will +3 attacks:mace +6 1d6",
    ),
    "1e": ("level:3 attacks:long sword +1 1d8", "ac:3 dex:16 level:4 attacks:club +0 1d6"),
}
CLINGING = _edit("Ogre", "size:huge") + "; /climb on actor:Brak target:Ogre dice:20 1"
BARE_HANDED = _edit("Ogre", "size:medium ac:10 dex:10 attacks:fist +0 1d2")
CASES = [
    Case("5e", "attack", hit(d20, 6, 15)),
    Case("5e", "attack edge:disadvantage attack:greataxe", hit(low_d20, 5, 15)),
    Case("5e", "attack", hit(d20, 6, 40), _edit("Ogre", "ac:40")),
    Case("5e", "attack", hit(high_d20, 6, 2), f"{_edit('Ogre', 'ac:2')}; {_is('Ogre', 'prone')}"),
    Case(
        "5e",
        "attack bonus:1d4",
        icepool.map(lambda face, more: face == 20 or (face > 1 and face + more + 6 >= 15), d20, icepool.d4),
    ),
    Case(
        "5e",
        "grapple",
        d20 + 5 > d20 + 2,
        f"{_edit('Brak', 'bonuses:athletics +5')}; {_edit('Ogre', 'bonuses:athletics +2, acrobatics +1')}",
    ),
    Case(
        "5e",
        "attack attack:multiattack",
        hit(high_d20, 6, 15) | hit(d20, 6, 15),  # hiding ends with the first blow
        _edit("Brak", "attacks:longsword x2 +6 1d8") + "; /use actor:Brak ability:hide dice:20",
    ),
    Case(
        "5e",
        "attack attack:multiattack",
        hit(low_d20, 6, 15) | hit(d20, 6, 15) | hit(d20, 6, 15),
        _edit("Brak", "attacks:longsword x3 +6 1d8")
        + "; /cast actor:Ogre spell:vicious mockery targets:Brak force:True dice:1 1",
    ),
    Case("5e", "charge", hit(high_d20, 6, 15)),
    Case("5e", "charge", hit(d20, 6, 15), _is("Brak", "poisoned")),
    Case("5e", "charge", hit(high_d20, 6, 15), "/encounter settings charge:reckless"),
    Case("5e", "overrun", low_d20 + 5 > d20 + 4),
    Case("5e", "overrun", high_d20 + 5 > d20 + 4, _edit("Ogre", "size:small")),
    Case("5e", "tumble", high_d20 + 2 > d20 + 1),
    Case("5e", "tumble", d20 + 2 > low_d20 + 1, f"{_edit('Ogre', 'size:medium')}; {_is('Ogre', 'frightened')}"),
    Case("5e", "shove", low_d20 + 5 > d20 + 4),
    Case("5e", "shove how:prone", d20 + 5 > d20 + 7, _edit("Ogre", "bonuses:athletics +4, acrobatics +7")),
    Case("5e", "disarm", d20 + 6 > high_d20 + 4),
    Case("5e", "disarm attack:greataxe", high_d20 + 5 > low_d20 + 4, _edit("Ogre", "size:small")),
    Case("5e", "disarm", low_d20 + 6 > high_d20 + 4, _edit("Ogre", "attacks:greataxe +6 1d12")),
    Case("5e", "climb", d20 + 5 > d20 + 1, _edit("Ogre", "size:huge")),
    Case("5e", "dislodge actor:Ogre target:Brak", d20 + 4 > d20 + 5, CLINGING),
    Case("5e", "threaten", (d20 + 4 >= 11) & (d20 + 1 < 13)),
    Case(
        "5e",
        "threaten",
        (low_d20 + 4 >= 11) & (d20 + 1 < 13),
        f"{_edit('Ogre', 'languages:giant')}; {_edit('Brak', 'languages:common')}",
    ),
    Case("5e", "morale", d20 + 1 < 13),
    Case("5e", "morale", d20 > 20, _edit("Ogre", "traits:immune frightened")),
    Case("3.5", "attack", hit(d20, 6, 17)),
    Case("3.5", "attack", hit(d20, 6, 17 - 4), _is("Ogre", "prone")),
    Case("5e-2024", "grapple", d20 + 4 < 8 + 3),
    Case("5e-2024", "shove how:prone", d20 + 4 < 8 + 3),
    Case("3.5", "charge", hit(d20, 6 + 2, 17)),
    Case("3.5", "charge", hit(d20, 6 + 2, 17), "/ready actor:Ogre kind:set attack:mace force:True"),
    Case("3.5", "overrun", opposed(3, 2 + 4)),
    Case("3.5", "overrun", opposed(3, 3), _edit("Ogre", "size:medium dex:16")),
    Case(
        "3.5",
        "overrun",
        opposed(3 + 4, 2 - 4 + 4),
        f"{_edit('Ogre', 'size:small traits:stable')}; {_edit('Brak', 'traits:improved overrun')}",
    ),
    Case("3.5", "trip", hit(d20, 3, 8) & opposed(3, 2 + 4)),
    Case("3.5", "grapple", hit(d20, 3, 8) & opposed(3, 12)),
    Case("3.5", "bullrush", opposed(3, 1 + 4)),
    Case("3.5", "disarm", opposed(6, 6 + 4)),
    Case("3.5", "sunder", opposed(6, 6 + 4)),
    Case("3.5", "feint", opposed(-4, 3)),
    Case("3.5", "tumble", d20 + 12 >= 25),
    Case("3.5", "tumble how:past", d20 + 12 >= 15),
    Case("3.5", "morale", hit(d20, 3, 13).if_else(False, True)),
    Case("1e", "attack", d20 + 1 >= 18 - 3),
    Case("1e", "attack", d20 + 1 >= 20, _edit("Ogre", "ac:-6")),
    Case("1e", "attack", d20 + 1 + 4 >= 18 - (3 + 2), _is("Ogre", "prone")),
    Case("1e", "charge", d20 + 1 + 2 >= 18 - 3),
    Case("1e", "charge", d20 + 1 + 2 >= 18 - 3, _edit("Ogre", "attacks:spear +0 1d6")),
    Case("1e", "overbear", (d20 > 1) & (icepool.d6 - 1 >= 3), BARE_HANDED),  # 4 Hit Dice resist by 1
    Case("1e", "grapple", (d20 > 1) & (icepool.d8 > 1), BARE_HANDED),
    Case("1e", "morale", d100 > 50 + 5 * 4),
    Case("1e", "morale", d100 + 10 + 20 > 70, "/encounter add name:Pip player:ben hp:5"),
]


def set_up(game, rules, then=""):
    brak, ogre = CASTS[rules.removesuffix("-2024")]
    game.play(f"""
        gm> /encounter start rules:{rules}
        gm> /encounter add name:Brak player:ana hp:500 {brak}
        gm> /encounter add name:Ogre hp:500 {ogre}
        gm> /standing actor:Ogre answer:never attack
        gm> /encounter settings prompts:none
    """)
    game.play("\n".join(f"gm> {line}" for line in then.split("; ") if line))


def options_of(case):
    (name,), typed = split_line(case.command)
    return name, {"target": "Ogre"} | ({} if name == "morale" else {"actor": "Brak"}) | typed


def exactly(fight, name, typed):
    rules, gm = RULESETS[fight.setup.rules], fight.setup.gms[0]
    manoeuvre = rules.manoeuvres[name]
    return odds.chance(fight, rules, gm, manoeuvre, read_attempt(Scene(fight, rules, user=gm), manoeuvre, typed))


def percentages(answer):
    return [Fraction(found) for found in re.findall(r"([\d.]+)%", answer.text)]


def test_every_manoeuvre_with_odds_has_a_case():
    offered = {(key, name) for key, rules in RULESETS.items() for name, m in rules.manoeuvres.items() if m.has_odds}

    inherited = {(key, name) for key, name in offered if RULESETS[key].extends and name not in MANOEUVRES.get(key, ())}

    assert {(case.rules, options_of(case)[0]) for case in CASES} >= offered - inherited


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.rules} {case.command}")
def test_odds_match_icepool_and_seeded_resolutions(game, case):
    set_up(game, case.rules, case.then)
    (name, typed), fight, expected = options_of(case), game.fight, case.succeeds.probability(True)

    answer = game.play(f"gm> /odds manoeuvre:{name} {' '.join(f'{key}:{value}' for key, value in typed.items())}")

    assert answer.private
    assert exactly(fight, name, typed) == expected
    assert percentages(answer) == [Fraction(math.floor(expected * 1000 + Fraction(1, 2)), 10)]
    random.seed(0)
    wins = sum(_resolves(fight, name, typed) for _ in range(TRIALS))
    assert abs(wins - TRIALS * expected) <= 3.5 * math.sqrt(TRIALS * expected * (1 - expected))


def _resolves(fight, name, typed):
    scene = Scene(fight, RULESETS[fight.setup.rules], user=fight.setup.gms[0])
    carry_out(scene, name, typed)
    return scene.card.outcome == "Success"


def allow_runs(monkeypatch, most):
    runs, perform = iter(range(most)), odds.questions.perform

    def counted(*parts):
        assert next(runs, None) is not None, "the work grows faster than the number of rolls"
        perform(*parts)

    monkeypatch.setattr(odds.questions, "perform", counted)


def test_a_tumble_past_many_foes_is_weighed_no_further_than_its_first_stumble(game, monkeypatch):
    set_up(game, "3.5", _edit("Brak", "bonuses:tumble +13") + "; /encounter add name:Kobold count:9")
    allow_runs(monkeypatch, 21)  # each check's two verdicts

    found = exactly(game.fight, "tumble", {"actor": "Brak", "target": "Ogre", "how": "past", "passing": "Kobold"})

    assert found == math.prod((d20 + 13 >= 15 + 2 * before).probability(True) for before in range(10)) > 0


@pytest.mark.parametrize(
    ("rules", "then", "blow"),
    [
        ("5e", "", hit(d20, 0, 15)),
        ("3.5", "", hit(d20, 0, 17)),
        ("3.5", _is("Brak", "blinded"), hit(d20, 0, 17) & (d100 > 50)),
        ("1e", "", d20 >= 18 - 3),
    ],
)
def test_the_longest_routine_is_weighed_a_blow_at_a_time(game, monkeypatch, rules, then, blow):
    set_up(game, rules, then)
    fight, brak = game.fight, game["Brak"]
    bite = replace(brak.attacks[0], bonus=0, threat=15)
    brak = replace(brak, attacks=(bite,), routine=(RoutineEntry(bite.name),) * MAX_ATTACKS)
    fight = replace(fight, creatures=fight.creatures | {brak.id: brak})
    allow_runs(monkeypatch, 10 * MAX_ATTACKS)

    found = exactly(fight, "attack", {"actor": "Brak", "target": "Ogre", "attack": "routine"})

    assert found == (MAX_ATTACKS @ blow > 0).probability(True)


def test_a_player_gets_example_opponents_for_a_secret_one(game):
    set_up(game, "5e")

    answer = game.play("ana> /odds manoeuvre:attack target:Ogre")

    assert percentages(answer) == [100 * hit(d20, 6, ac).probability(True) for ac in (12, 15, 18)]


def test_a_player_gets_odds_on_a_hidden_creatures_turn(game):
    set_up(game, "5e", "/encounter add name:Lurker hp:5 hidden:True initiative:99; /init roll")

    assert len(percentages(game.play("ana> /odds manoeuvre:threaten target:Ogre"))) == 3
