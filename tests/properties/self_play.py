"""Fights that Fracas plays on both sides, checked after every step and then undone to the start.

`python -m tests.properties.self_play FIRST COUNT` plays the fights of those seeds.
"""

import random
import sys
import traceback

import msgspec
from msgspec.structs import replace

from bot.engine import lifecycle, map_editing, questions, roster, turns
from bot.engine.scene import Scene
from bot.model.battlemap import DIFFICULT, WALL
from bot.model.encounter import Encounter
from bot.model.patch import difference, patched, read_patch
from bot.rules import RULESETS, autoplay
from bot.rules.autoplay.turns import act_for
from bot.sheets import bestiary
from bot.sheets.mapping import build
from bot.ui.embeds import card_embed

GM, PLAYER = 1, 2
MOST_ROUNDS, MOST_STEPS = 6, 400
_FIFTH = (
    {"class": "fighter 5", "str": "18", "ac": "18", "attacks": "longsword; javelin"},
    {"class": "wizard 5", "int": "18", "spells": "fire bolt, fireball, web, shield, counterspell, magic missile"},
    {
        "class": "cleric 7",
        "wis": "18",
        "attacks": "mace",
        "spells": "bless, healing word, spirit guardians, hold person",
    },
    {"class": "rogue 7", "dex": "18", "attacks": "rapier; shortbow"},
    {"class": "paladin 6", "str": "16", "cha": "16", "attacks": "greatsword"},
    {"class": "barbarian 5", "str": "18", "attacks": "greataxe"},
    {"class": "monk 5", "dex": "18", "wis": "16", "attacks": "quarterstaff"},
    {"class": "druid 5", "wis": "18", "attacks": "scimitar"},
    {"class": "warlock 5, bard 3", "cha": "18", "attacks": "dagger"},
)
_OLDER = (
    {"attacks": "longsword +6 1d8+3 slashing; longbow +4 1d8 piercing"},
    {"attacks": "spear +4 1d6+2 piercing", "size": "small"},
    {"attacks": "mace +3 1d6+1 bludgeoning; sling +2 1d4 bludgeoning"},
)
CASES = [(key, name) for key, rules in RULESETS.items() for name in bestiary.names(rules.words)]
random.Random(0).shuffle(CASES)


class SelfPlay:
    """Seed n plays case n, so as many seeds as there are cases play every bundled monster once."""

    def __init__(self, seed):
        random.seed(seed)
        self.chance = random.Random(seed)
        key, self.monster = CASES[seed % len(CASES)]
        self.rules, self.fight, self.ways_back, self.cards = RULESETS[key], Encounter(), [], []
        self.run(lambda scene: lifecycle.start(scene, self.rules))
        self.run(self._set_up)
        self.start, self.ways_back = self.fight, []

    def _set_up(self, scene):
        words, chance = self.rules.words, self.chance
        for number, fields in enumerate(chance.sample(_FIFTH if words.key.startswith("5e") else _OLDER, 3)):
            roster.add(scene, [build({"name": f"Hero {number}", "hp": "60", **fields}, words)], player=PLAYER)
        foes = roster.add(scene, [bestiary.find(self.monster, words)] * chance.choice((1, 1, 2, 3)))
        scene.change(setup=replace(scene.fight.setup, monsters=chance.choice(("auto", "manual"))))
        if chance.random() < 0.5:
            map_editing.lay_out(scene, 24, 14)
            map_editing.paint(scene, chance.choice(("F1-F6", "F4-F10", "E7")), chance.choice((WALL, DIFFICULT)))
            map_editing.set_down(scene, [c for c in scene.fight if c.player], "A5-C9")
            map_editing.set_down(scene, foes, chance.choice(("H2-X14", "L1-X14")))

    def run(self, act):
        scene = Scene(self.fight, self.rules, len(self.ways_back) + 3, GM)
        act(scene)
        questions.conclude(scene)
        back, onward = (_stored(patch) for patch in difference(self.fight, scene.fight, scene.touched))
        assert patched(self.fight, [onward]) == replace(scene.fight, watchers=None), "it would not load as it is"
        self.fight = scene.fight
        self.ways_back.append(back)
        self.cards += scene.cards
        for card in scene.cards:
            assert len(card_embed(card, gm=False)[0]) <= 6000
        check(self.fight)

    def step(self):
        fight = self.fight
        if fight.questions:
            question = fight.questions[0]
            self.run(lambda scene: questions.answer(scene, question, self.chance.choice(question.choices).key))
        elif waiting := [c for c in fight.acting() if c.player and (c.id, fight.clock.tick) not in self.played]:
            self.played.add((waiting[0].id, fight.clock.tick))
            self.run(lambda scene: act_for(scene, waiting[0]))
        elif any(c.player for c in fight.acting()) or not any(map(self._is_unplayed, fight.acting())):
            self.run(turns.next_turn)
        else:
            self.run(lambda scene: autoplay.play(scene, everyone=self.chance.random() < 0.5))

    def _is_unplayed(self, creature):
        played = creature.usage.get("played")
        return not (creature.has("dead") or (played and played.tick == self.fight.clock.tick))

    def play(self):
        self.played = set()
        self.run(turns.roll_initiative)
        while self.fight.questions or (self.fight.clock.round <= MOST_ROUNDS and not self.is_over):
            assert len(self.ways_back) < MOST_STEPS, "it is stuck"
            self.step()
        assert patched(self.fight, reversed(self.ways_back)) == replace(self.start, watchers=None), "undo differs"
        return self

    @property
    def is_over(self):
        return len({creature.side for creature in self.fight if not creature.down}) < 2


def _stored(patch):
    return read_patch(msgspec.json.encode(patch))


def check(fight):
    for creature in fight:
        assert creature.hp <= creature.max_hp, creature.name
        fights_on = creature.has("staggered") or any("ferocity" in feature.traits for feature in creature.features)
        assert creature.hp > 0 or creature.down or fights_on or fight.questions, f"{creature.name} is up at 0"
        assert not creature.at or fight.map.terrain(*fight.map.find(creature.at)) != WALL, creature.name
        for link in (condition.parent for condition in creature.conditions if condition.parent):
            assert any(c.id == link.id for c in fight.creatures[link.holder].conditions), f"{creature.name}: an orphan"


def main(first, count):
    failures = 0
    for seed in range(first, first + count):
        try:
            SelfPlay(seed).play()
        except Exception as error:
            failures += 1
            place = traceback.extract_tb(error.__traceback__)[-1]
            print(seed, CASES[seed % len(CASES)], f"{place.filename}:{place.lineno}", repr(error)[:200], flush=True)
    print(f"{count - failures} of {count} fights held")
    return failures


if __name__ == "__main__":
    sys.exit(bool(main(*map(int, sys.argv[1:]))))
