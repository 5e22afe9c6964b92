"""A fight with no Discord and no database, for content written as records."""

from bot.dice import Dice
from bot.engine import lifecycle, questions, roster, turns
from bot.engine.scene import Scene
from bot.model.abilities import Attack
from bot.model.battlemap import BattleMap
from bot.model.encounter import Encounter
from bot.model.patch import as_stored
from bot.model.stats import Stats
from bot.model.terms import Damage
from bot.rules import RULESETS
from bot.rules.common import afflictions, hit_points
from bot.rules.orders import carry_out
from bot.ui.embeds import card_text

GM, PLAYER = 1, 2
CLUB = Attack("club", 0, (Damage("1d6", "bludgeoning"),))


class Bench:
    """Every score is 10, AC is 10 and hit points are 50, so a bare die is the total. Each command is a restart."""

    def __init__(self, rules="5e"):
        self.rules, self.fight, self.revision = RULESETS[rules], Encounter(), 0
        self.run(lambda scene: lifecycle.start(scene, self.rules))

    def run(self, act, dice=""):
        """Returns what the GM reads. Every entered face must be used."""
        self.revision += 1
        scene = Scene(self.fight, self.rules, self.revision, GM)
        scene.dice = Dice(map(int, dice.split()))
        act(scene)
        questions.conclude(scene)
        self.fight, self.cards = as_stored(scene.fight), scene.cards
        self.public = "\n".join(card_text(card, gm=False) for card in scene.cards if card.audience != "gm")
        text = "\n".join(card_text(card, gm=True) for card in scene.cards)
        assert "left over, unused" not in text, text
        return text

    def add(self, name, *, player=False, at=None, hidden=False, initiative=None, side=None, **stats):
        sheet = Stats(name=name, **{"max_hp": 50, "attacks": (CLUB,)} | stats)
        placement = {"player": PLAYER if player else None, "hidden": hidden, "initiative": initiative, "at": at}
        self.run(lambda scene: roster.add(scene, [sheet], **placement, **({"side": side} if side else {})))
        return self

    def map(self, *rows):
        self.run(lambda scene: scene.change(map=BattleMap(rows or ("." * 12,) * 12)))
        return self

    def do(self, manoeuvre, actor, dice="", **options):
        return self.run(lambda scene: carry_out(scene, manoeuvre, {"actor": actor, **options}), dice)

    def attack(self, actor, targets, dice, **options):
        return self.do("attack", actor, dice, targets=targets, **options)

    def use(self, actor, ability, dice="", **options):
        return self.do("use", actor, dice, ability=ability, **options)

    def damage(self, name, amount, kind="", dice=""):
        return self.run(lambda scene: hit_points.damage(scene, self[name], str(amount), kind, magical=False), dice)

    def give(self, name, condition, *, rounds=None, source=None):
        cause = source and self[source]
        return self.run(lambda s: afflictions.add_condition(s, [self[name]], condition, rounds, None, None, cause))

    def take(self, name, condition, *, source=None):
        return self.run(lambda s: afflictions.remove_condition(s, [self[name]], condition, source and self[source]))

    def begin(self, dice=""):
        return self.run(turns.roll_initiative, dice)

    def next(self, dice=""):
        return self.run(turns.next_turn, dice)

    def answer(self, label):
        question = self.fight.questions[-1]
        key = next(choice.key for choice in question.choices if choice.label == label)
        return self.run(lambda scene: questions.answer(scene, question, key))

    @property
    def asked(self):
        return [choice.label for question in self.fight.questions for choice in question.choices]

    @property
    def up(self):
        return self.fight.creatures[self.fight.clock.creature].name

    def __getitem__(self, name):
        return self.fight.creatures[self.fight.ids_by_name[name.lower()]]

    def hp(self, *names):
        return [self[name].hp for name in names]

    def conditions(self, name):
        return sorted(condition.name for condition in self[name].conditions)
