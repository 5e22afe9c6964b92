"""Every bundled monster joins a fight and uses what it has."""

import pytest

from bot.dice import Dice
from bot.engine import roster
from bot.engine.scene import Scene
from bot.model.encounter import Encounter, Setup
from bot.model.stats import Stats
from bot.model.terms import Defence
from bot.rules import RULESETS
from bot.rules.orders import carry_out
from bot.sheets import bestiary

GM = 1
POST_HP = 100_000
UNMOVED = (Defence("immune", "grappling"), Defence("immune", "prone"))  # with fixed dice, a tie would never be broken


@pytest.fixture(autouse=True)
def sure_hits(monkeypatch):
    """Every die shows one less than its best: on a d20, neither a fumble nor a sure critical."""
    monkeypatch.setattr(Dice, "throw", lambda _self, sides: max(1, sides - 1))


def attack(rules, monster, name):
    """Returns the card, and the damage that a defenceless post took."""
    setup = Setup(running=True, rules=rules.words.key, gms=(GM,))
    scene = Scene(Encounter(setup=setup), rules, user=GM)
    _, post = roster.add(scene, [monster, Stats(name="Post", max_hp=POST_HP, level=99, defences=UNMOVED)])
    carry_out(scene, "attack", {"actor": monster.name, "target": "Post", "attack": name, "bonus": "+20"})
    return scene.card, POST_HP - scene[post.id].hp


def monsters(rules):
    found = [bestiary.find(name, rules.words) for name in bestiary.names(rules.words)]
    assert len(found) > 300
    return found


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_every_monster_joins_a_fight(rules):
    scene = Scene(Encounter(setup=Setup(running=True, rules=rules.words.key, gms=(GM,))), rules, user=GM)
    for monster in monsters(rules):
        (added,) = roster.add(Scene(scene.fight, rules, user=GM), [monster])
        assert (added.name, added.hp, added.down) == (monster.name, monster.max_hp, False)


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_every_attack_hits(rules):
    for monster in monsters(rules):
        for each in (each for each in monster.attacks if not each.when):
            card, damage = attack(rules, monster, each.name)
            assert card.outcome == "Success", (monster.name, each.name)
            assert damage > 0 or not each.damage, (monster.name, each.name)


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_every_routine_lands_all_its_blows(rules):
    for monster in monsters(rules):
        attacks = {each.name: each for each in monster.attacks}
        chosen = [attacks[entry.attack] for entry in monster.routine if entry.attack in attacks]
        if (blows := len(chosen)) and not any(each.when or "die" in str(each.on_hit) for each in chosen):
            card, _ = attack(rules, monster, "routine")
            assert card.outcome == "Success", monster.name
            assert blows == 1 or ("twice" if blows == 2 else f"{blows} times") in card.steps[-1].lines[0], monster.name
