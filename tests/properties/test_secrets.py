"""Two fights that differ only in secrets, and come out the same way, look the same to the players."""

import random
from collections import deque

import pytest

from bot.engine.scene import Scene
from bot.rules import RULESETS as RULES
from tests.properties.casts import CAST_SIZE, HIDDEN, RULESETS, cast, tour, variant
from tests.properties.improviser import Improviser
from tests.properties.seat import Seat
from tests.properties.watching import answered, assert_alike, shown, survey

# These hand a player the secrets on purpose, or another fight.
GIVING_AWAY = (
    *("encounter gm", "encounter start", "encounter end", "encounter settings secret_stats"),
    *("encounter edit player", "encounter edit hidden", "forgetme"),
)
# The shelves are the server's, so what one twin saved the other would find.
SHELVING = (
    *("character save", "character edit", "character delete", "bestiary keep", "bestiary remove"),
    *("encounter save", "encounter load", "encounter forget"),
)


def outcome(heard, before, fight):
    """What the rules let the table know."""
    creatures = [
        (c.name, c.health, [*map(str, c.conditions)], c.at, c.mount, c.offered, c.player and c.hp) for c in fight
    ]
    questions = [(q.actor, q.chooser, q.frames[-1].stage) for q in fight.questions]
    return fight is before, "Success" in heard.answer.text, creatures, fight.clock, questions


class Parted(AssertionError):
    """A secret decided something that no roll does, such as who is fast enough or who is bloodied."""


class Twins:
    """The second fight gets the first one's dice and verdicts, whatever its own numbers would make of them."""

    def __init__(self, room, monkeypatch, seed):
        self.first, self.second = Seat(room), Seat(room)
        self.chance = random.Random(seed)
        self._tape, self._is_replaying = deque(), False
        test, ask = Scene.test, Scene.ask
        monkeypatch.setattr(
            Scene, "test", lambda scene, judge, *checks: test(scene, lambda *r: self._same(judge(*r)), *checks)
        )
        # /odds makes scenes of its own kind, which must be left to their own numbers.
        monkeypatch.setattr(
            Scene,
            "ask",
            lambda s, *parts: ask(s, *parts[:-1], self._same(parts[-1]) if type(s) is Scene else parts[-1]),
        )

    def _same(self, decided):
        if self._is_replaying:
            return self._tape.popleft() if self._tape else decided
        self._tape.append(decided)
        return decided

    def act(self, line):
        (ours,), (theirs,) = variant(line, 0), variant(line, 1)
        seed, before = self.chance.random(), (self.first.fight, self.second.fight)
        self._tape.clear()
        one, other = self._play(self.first, ours, seed), self._play(self.second, theirs, seed)
        if outcome(one, before[0], self.first.fight) != outcome(other, before[1], self.second.fight):
            raise Parted(self.first.script)
        assert_alike(shown(one), shown(other), self.first)
        if one.who == "gm":
            assert one.is_private or (ours == theirs and HIDDEN not in ours), f"{ours} is answered in public"
        if one.who == "gm" or HIDDEN not in ours:
            assert HIDDEN.casefold() not in shown(one).casefold(), self.first.script

    def _play(self, seat, line, seed):
        self._is_replaying = seat is self.second
        random.seed(seed)
        return seat.act(line)

    def play(self, lines):
        for line in lines:
            self.act(line)


def lines_of(script):
    return [line.strip() for line in script.splitlines() if line.strip()]


def take_the_tour(room, monkeypatch, rules, on_map, seed):
    twins = Twins(room, monkeypatch, seed)
    twins.play(answered(twins.first, lines_of(cast(rules, on_map=on_map) + tour(rules)), twins.chance))
    twins.play(survey(twins.first, ["Imp 2", "Ogre", "Horse", HIDDEN]))
    twins.play(["gm> /encounter end", "gm> /undo"])
    return twins.first


def improvise(room, monkeypatch, rules, on_map, seed, steps):
    """Returns how many actions were compared."""
    twins = Twins(room, monkeypatch, seed)
    twins.play(lines_of(cast(rules, on_map=on_map)))
    assert len(twins.first.fight.order) == CAST_SIZE
    improviser = Improviser(twins.first, twins.chance, GIVING_AWAY + SHELVING)
    for step in range(steps):
        try:
            twins.act(improviser.line())
        except Parted:
            return step
    twins.play(survey(twins.first, ["Ogre"]))
    return steps


@pytest.mark.parametrize("on_map", [False, True], ids=["no map", "map"])
@pytest.mark.parametrize("rules", RULESETS)
def test_no_rule_or_surface_shows_a_secret(room, monkeypatch, rules, on_map):
    seat = take_the_tour(room, monkeypatch, rules, on_map, seed=1)

    carried_out = {heard.action for heard in seat.heard if not heard.answer.private}
    spelled = {"climb": "climb on", "dislodge": "climb dislodge"}
    untried = {
        m for m in RULES[rules].manoeuvres if not any(a.startswith(f"/{spelled.get(m, m)}") for a in carried_out)
    }
    assert untried <= (set() if on_map else {"move"})


@pytest.mark.parametrize("rules", RULESETS)
def test_random_play_shows_no_secret(room, monkeypatch, rules):
    compared, seeds = 0, iter(range(20))
    while compared < 60:
        with monkeypatch.context() as patches:
            seed = next(seeds)
            compared += improvise(room, patches, rules, seed % 2 == 0, seed, steps=60)


def test_the_pages_of_a_large_tracker_show_no_secret(room, monkeypatch):
    twins = Twins(room, monkeypatch, seed=0)
    twins.play(lines_of(cast("5e")))
    twins.act("gm> /encounter add name:Rat count:30 hp:{3|9} ac:{10|12}")
    twins.act(f"gm> /encounter add name:{HIDDEN} count:30 hp:5 hidden:True")
    twins.play(["ana> /encounter show", "ana> [Next page]"])

    assert "Page 2 of 2" in twins.first.heard[-1].answer.text


@pytest.mark.parametrize(
    "line",
    [
        "/attack target:{}",
        "/attack actor:{} target:Pip",
        "/charge target:Ogre passing:{}",
        "/area targets:{} damage:1",
        "/odds manoeuvre:attack target:{}",
        "/encounter show creature:{}",
        "?/attack target:{}",
        "?/area targets:{}",
        "?/disarm target:{} item:",
    ],
)
def test_guessing_a_hidden_name_tells_a_player_nothing(room, line):
    seat = Seat(room).set_up("5e")
    guesses = [f"ana> {line.format(guess)}" for guess in (HIDDEN, HIDDEN[:3], HIDDEN[1:])]

    while_hidden = [shown(seat.act(guess)) for guess in guesses]
    seat.act(f"gm> /encounter remove creature:{HIDDEN}")

    assert while_hidden == [shown(seat.act(guess)) for guess in guesses]


@pytest.mark.parametrize(
    "line",
    [
        "/encounter add name:Goblin ac:19",
        "/encounter add name:Vampire label:Old man",
        "/encounter add name:Goblin initiative:12",
        "/encounter edit creature:Ogre max_hp:70",
        "/encounter edit creature:Ogre hidden:True",
        f"/encounter edit creature:{HIDDEN} hidden:False label:Old man",
        f"/encounter edit creature:{HIDDEN} hidden:False hp:20",
        f"/area targets:Brak, {HIDDEN} damage:4",
        f"/morale targets:Ogre, {HIDDEN}",
        "/standing actor:Ogre answer:never attack",
    ],
)
def test_a_command_that_holds_a_secret_is_answered_privately(room, line):
    seat = Seat(room).set_up("5e")
    before = seat.fight

    assert seat.act(f"gm> {line}").is_private
    assert seat.fight is not before, "it was only refused"


@pytest.mark.parametrize("rules", RULESETS)
def test_a_hidden_creature_leaves_no_trace_on_what_players_look_up(room, rules):
    seat = Seat(room).set_up(rules, on_map=True)
    seat.act(f"gm> /encounter remove creature:{HIDDEN}")
    looks = [line for line in _looked(seat) if "#" not in line]
    before = [shown(seat.act(line)) for line in looks]

    seat.act(f"gm> /encounter add name:{HIDDEN} hp:9 hidden:True side:wraiths attacks:claw +1 1d4")
    seat.act(f"gm> /map place creature:{HIDDEN} at:E4")
    seat.act(f"gm> /move actor:{HIDDEN} to:F4 disengage:True")

    assert seat.game[HIDDEN].at == "F4"
    for line, seen in zip(looks, before, strict=True):
        assert shown(seat.act(line)) == seen, line


def _looked(seat):
    for line in survey(seat, ["Ogre"]):
        seat.act(line)
        yield line
