"""Whatever anyone types or presses, the bot answers within Discord's limits and the fight stays whole."""

import pickle
import random
import re

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.engine.features import index_watchers
from bot.engine.scene import Scene
from bot.model.encounter import Encounter
from bot.model.patch import patched, read_patch
from bot.rules import RULESETS as RULES
from tests.properties.casts import RULESETS, tour, variant
from tests.properties.improviser import Improviser, meddle
from tests.properties.seat import PEOPLE, Seat


def frozen(fight):
    """A copy that a change made in place cannot reach, without the index that is not stored."""
    return pickle.loads(pickle.dumps(replace(fight, watchers=None)))


def watchers_of(fight):
    scene = Scene(fight, RULES[fight.setup.rules])
    index_watchers(scene)
    return {topic: {*ids} for topic, ids in scene.fight.watchers.items()}


def portable(fight):
    """Without what belongs to the channel: ids, GMs, bans, revisions and links to saved characters."""
    return frozen(
        replace(
            fight,
            setup=replace(fight.setup, id=0, gms=(), former_gms=(), banned=()),
            questions=tuple(replace(question, revision=0, origin=0) for question in fight.questions),
            creatures={c.id: replace(c, sheet=0, offered=0) for c in fight},
        )
    )


class Audited(Seat):
    """Checks each action against a plain list of the states so far."""

    def __init__(self, room):
        super().__init__(room)
        self.revision, self.state = 0, frozen(self.fight)
        self.past, self.future = [], []

    def act(self, line):
        heard, before = super().act(line), self.state
        patches, revision = self.room.run(self.room.table.bot.service.journal.stored(int(self.game.case.channel)))
        stored = patched(Encounter(), map(read_patch, patches))
        self.state = frozen(self.fight)
        assert stored == self.state, f"the database differs after\n{self.script}"
        assert watchers_of(self.fight) == watchers_of(stored), f"the index of watchers is stale after\n{self.script}"
        if heard.answer.private and not any(message.body.get("embeds") for message in heard.answer.messages):
            assert (revision, self.state) == (self.revision, before), f"a refusal changed the fight\n{self.script}"
        if revision != self.revision:
            self._follow(heard, before)
        self.revision = revision
        return heard

    def _follow(self, heard, before):
        if heard.action == "/undo":
            earlier, was_answer = self.past.pop()
            while was_answer and earlier != self.state:  # a command may go together with its answers
                earlier, was_answer = self.past.pop()
            assert self.state == earlier, f"undo differs after\n{self.script}"
            self.future.append((before, heard.who, was_answer))
        elif heard.action == "/redo":
            later, _, was_answer = self.future.pop()
            assert self.state == later, f"redo differs after\n{self.script}"
            self.past.append((before, was_answer))
        else:
            is_answer = heard.action[0] == "#" and "answer:" in self.buttons[int(heard.action[1:])][1]["custom_id"]
            self.past.append((before, is_answer))
            self.future.clear()

    def rewind_and_replay(self):
        for steps in range(len(self.past), 0, -1):
            if self.past:
                self.act(f"{self.gm}> /undo")
                assert len(self.past) < steps, f"undo was refused\n{self.script}"
        for _, who, _ in self.future[::-1]:
            self.act(f"{who}> /redo")
        assert not self.future, f"redo was refused\n{self.script}"

    def copy_elsewhere(self, folder):
        if self.fight.setup.running:
            (message,) = self.act(f"{self.gm}> /encounter export").answer.messages
            (file := folder / "fight.json").write_bytes(*message.files.values())
            other = Seat(self.room)
            said = other.act(f"gm> /encounter import file:{file}").answer.text
            assert portable(other.fight) == portable(self.fight), f"the import differs after\n{self.script}\n{said}"


def play_at_random(room, folder, rules, on_map, seed, steps):
    random.seed(seed)
    seat = Audited(room).set_up(rules, on_map=on_map)
    improviser = Improviser(seat, random.Random(seed), without=("forgetme",))  # it rewrites history
    for step in range(1, steps + 1):
        seat.act(improviser.line())
        if step % 25 == 0:
            seat.copy_elsewhere(folder)
    seat.rewind_and_replay()


@pytest.mark.parametrize("on_map", [False, True], ids=["no map", "map"])
@pytest.mark.parametrize("rules", RULESETS)
@settings(max_examples=2, phases=[Phase.generate])  # a seed cannot be shrunk; a failure prints its script
@given(seed=st.integers(0, 2**32))
def test_random_play(room, tmp_path, rules, on_map, seed):
    play_at_random(room, tmp_path, rules, on_map, seed, steps=50)


def interrupt_questions(room, rules, on_map, seed, rounds):
    """Returns how many questions were interrupted."""
    random.seed(seed)
    seat, chance, interrupted = Audited(room).set_up(rules, on_map=on_map), random.Random(seed), 0
    seat.act("gm> /mount actor:Brak mount:Horse force:True" if seed % 2 else "gm> /init roll")
    start = len(seat.past)
    manoeuvres = [
        line for line in variant(tour(rules), 0) if re.match(r"\w+> /(charge|overrun|tumble|shove|disarm)", line)
    ]
    manoeuvres.append("gm> /charge actor:Imp 2 target:Brak passing:Pip, Imp 1, Ogre force:True")
    for _ in range(rounds):
        seat.act(chance.choice(manoeuvres))
        interrupted += bool(seat.fight.questions)
        while (fight := seat.fight).questions:
            if chance.random() < 0.6:
                seat.act(f"gm> {meddle(fight, chance)}")
                continue
            press = chance.choice(seat.open_answers() or ["/encounter show"])
            seat.act(f"{PEOPLE[fight.answerer(chance.choice(fight.questions))]}> {press}")
        while len(seat.past) > start:
            seat.act("gm> /undo")
    return interrupted


@pytest.mark.parametrize("on_map", [False, True], ids=["no map", "map"])
@pytest.mark.parametrize("rules", RULESETS)
def test_edits_and_removals_while_a_question_is_open(room, rules, on_map):
    assert interrupt_questions(room, rules, on_map, seed=1, rounds=10) >= 3


def test_a_foe_hidden_while_a_player_is_asked(room):
    seat = Audited(room).set_up("5e")
    seat.act("gm> /charge actor:Brak target:Ogre passing:Pip, Imp 1")
    seat.act("gm> /encounter edit creature:Imp 1 hidden:True")

    assert not seat.act("ben> [Hold]").is_private


@pytest.mark.parametrize("rules", RULESETS)
def test_the_largest_fight_with_the_longest_names_fits_discord(room, rules):
    random.seed(0)
    seat, name = Seat(room), "*" * 56
    seat.act(f"gm> /encounter start rules:{rules} name:{name}")
    seat.act(f"gm> /encounter add name:Brak player:ana hp:9999 attacks:a{name} +1 100d6")
    for count in (100, 100, 100, 100, 99):
        seat.act(f"gm> /encounter add name:{name} count:{count} hp:50 side:{name} attacks:a{name} +1 1d4")
    for line in (
        "/encounter settings prompts:none secret_stats:False",
        f"/charge actor:Brak target:{name} 1 passing:{name}",
        "/init roll",
        f"/area targets:{name} damage:30",
        "/morale",
        "/init next",
        "/encounter show",
        "/encounter log",
        "/encounter end",
    ):
        assert seat.act(f"gm> {line}").answer.messages[0].body.get("embeds"), f"{line} was refused"
