"""Every class, with all that it can choose, uses each of its actions and meets each kind of event."""

import random

import pytest

from bot.engine import lifecycle, questions, roster
from bot.engine.features import actions_of
from bot.engine.scene import Scene
from bot.engine.turns import next_turn, roll_initiative
from bot.errors import Refusal
from bot.model.encounter import Encounter
from bot.rules import RULESETS
from bot.rules.common.harm import restore
from bot.rules.fifth.classes.tables import LINEAGES, class_tables
from bot.rules.orders import carry_out
from bot.sheets.mapping import build

GM, PLAYER = 1, 2
SCORES = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), "16")
FOE = {
    "name": "Ghoul",
    "hp": "9999",
    "type": "undead",
    "size": "large",
    "attacks": "claw +9 2d6+3 slashing; shortbow +9 1d6 piercing",
    "abilities": "Wail. The target must succeed on a DC 18 Wisdom saving throw or be frightened for 1 minute.",
}


class Bout:
    """Answers every question at random, and keeps the names of the actions that were taken."""

    def __init__(self, rules, name, level):
        self.rules, self.taken, self.revision = RULESETS[rules], set(), 1
        words = self.rules.words
        traits = [trait for trait, owner in words.features.items() if owner == name]
        general = [trait for trait, owner in words.features.items() if not owner]
        traits += general[[*class_tables(rules)].index(name) :: len(class_tables(rules))]
        weapons = "shortsword; scimitar; greataxe; longbow; maul; greatsword"
        hero = {
            "name": "Hero",
            "hp": "200",
            "class": f"{name} {level}",
            "attacks": weapons,
            "traits": ", ".join(traits),
        }
        scene = Scene(Encounter(), self.rules, user=GM)
        lifecycle.start(scene, self.rules)
        (self.hero,) = (c.id for c in roster.add(scene, [build(hero | SCORES, words)], player=PLAYER))
        roster.add(scene, [build({"name": "Friend", "hp": "200"}, words)], player=PLAYER)
        roster.add(scene, [build(FOE, words)])
        self.fight = scene.fight

    def run(self, act):
        self.revision += 1
        scene = Scene(self.fight, self.rules, self.revision, GM)
        act(scene)
        questions.conclude(scene)
        assert "cannot run" not in str(scene.cards)
        assert "cannot use." not in str(scene.cards)
        self.fight = scene.fight
        if scene.fight.questions:
            question = scene.fight.questions[0]
            self.run(lambda scene: questions.answer(scene, question, random.choice(question.choices).key))

    def order(self, manoeuvre, **typed):
        try:
            self.run(lambda scene: carry_out(scene, manoeuvre, typed))
        except Refusal:
            return False
        return True

    def actions(self):
        scene = Scene(self.fight, self.rules)
        return {action.name: action for action, _ in actions_of(scene, scene[self.hero])}

    def use(self, action):
        self.run(self._refresh)
        targets = (
            {} if action.aim.shape == "self" else {"targets": "Friend" if action.aim.affects == "allies" else "Ghoul"}
        )
        if "granted spell" in str(action.steps):
            targets["choice"] = "light"
        if self.order("use", actor="Hero", ability=action.name, force=True, **targets):
            self.taken.add(action.name)

    def _refresh(self, scene):
        """With one of each use spent, so that there is something to regain."""
        spent = {"level 1 slots": 1, "Sorcery Points": 1}
        for creature in [*scene.fight]:
            restore(scene, scene.update(creature, spent=spent), 60)

    def exchange_blows(self):
        for weapon in ("shortsword", "greataxe", "longbow"):
            self.order("attack", actor="Hero", target="Ghoul", attack=weapon, edge="advantage")
        for weapon, target in (("claw", "Hero"), ("shortbow", "Hero"), ("claw", "Friend")):
            self.order("attack", actor="Ghoul", target=target, attack=weapon)
        self.order("save", actor="Hero", ability="wis", dc=18)
        self.order("check", actor="Hero", skill="athletics", dc=18)


@pytest.mark.parametrize("level", [3, 11, 20])
@pytest.mark.parametrize(("rules", "name"), [(rules, name) for rules in LINEAGES for name in class_tables(rules)])
def test_every_action_can_be_taken(rules, name, level):
    random.seed(f"{rules}{name}{level}")
    bout = Bout(rules, name, level)
    assert bout.order("rest", actor="Hero", kind="short", recover=True)
    bout.run(roll_initiative)
    offered = bout.actions()
    for action in sorted(offered.values(), key=lambda action: action.name == "Wild Shape"):
        bout.use(action)
        for granted in [each for name, each in bout.actions().items() if name not in offered]:
            bout.use(granted)
        bout.exchange_blows()
        bout.run(next_turn)
    assert offered.keys() <= bout.taken
    assert bout.order("rest", actor="Hero", kind="long", force=True) or bout.fight.creatures[bout.hero].down
