"""Every bundled 1e monster uses all that it has, through a turn of each side."""

import random

from bot.dice import Dice
from bot.engine import questions, roster, turns
from bot.engine.scene import Scene
from bot.model.encounter import Encounter, Setup
from bot.model.stats import Stats
from bot.rules import RULESETS
from bot.rules.orders import carry_out
from bot.sheets import bestiary, wording
from bot.ui.embeds import card_text

RULES, GM = RULESETS["1e"], 1
POST = Stats(name="Post", max_hp=100_000, level=4)


def play(monster, order):
    scene = Scene(Encounter(setup=Setup(running=True, rules="1e", gms=(GM,))), RULES, user=GM)
    roster.add(scene, [monster])
    roster.add(scene, [POST], player=2)
    for act in (turns.roll_initiative, order, turns.next_turn, turns.next_turn):
        act(scene)
        questions.drain(scene)
    return "\n".join(card_text(card, gm=True) for card in scene.cards)


def test_every_attack_and_action_is_played(monkeypatch):
    faces = random.Random(1)
    monkeypatch.setattr(Dice, "throw", lambda _self, sides: faces.choice((1, sides, sides)))
    played = set()
    for name in bestiary.names(RULES.words):
        monster = bestiary.find(name, RULES.words)
        if (specials := repr((monster.features, monster.actions))) in played:
            continue
        played.add(specials)
        assert all(wording.ability_lines(monster)), name
        for each in (*monster.attacks, *monster.actions):
            options = {"actor": name, "ability": each.name, "targets": "Post", "force": True}
            text = play(monster, lambda scene, options=options: carry_out(scene, "use", options))
            assert "cannot run" not in text, (name, each.name)
            assert "the GM applies its effect" not in text or name in ("Disenchanter", "Ghost", "Rust Monster"), name
    assert len(played) > 250
