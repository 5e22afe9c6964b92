"""Until a hidden creature acts on someone, players see just what they would see without it."""

import random
import re
from collections import Counter

import pytest

from bot.dice import Dice
from bot.engine.checks import Check
from bot.rules import RULESETS
from tests.properties.casts import HIDDEN, cast, variant
from tests.properties.improviser import Improviser
from tests.properties.seat import Seat
from tests.properties.test_secrets import GIVING_AWAY, SHELVING
from tests.properties.watching import assert_alike, shown, survey

# Faces typed in go to whoever rolls first, and the GM's undo takes back the hidden creature's own changes too.
LEFT_OUT = (*GIVING_AWAY, *SHELVING, "undo", "redo", "forgetme", "encounter add hidden")
_UNSEEN_IDS = re.compile(r'"custom_id": "[^"]*"')
LURKERS = {
    "a foe": "",
    "a leader of its own side": "side:wraiths traits:leader",
    "a namesake": "label:Imp",
}


class WithAndWithout:
    """Each creature has dice of its own, so the hidden one's rolls change nobody else's."""

    def __init__(self, room, monkeypatch, seed):
        self.haunted, self.plain, self.chance = Seat(room), Seat(room), random.Random(seed)
        self._seed, self._roller, self._rolls = 0, "", Counter()
        roll = Check.roll

        def roll_own(check, dice):
            self._roller = check.who.name
            try:
                return roll(check, dice)
            finally:
                self._roller = ""

        monkeypatch.setattr(Check, "roll", roll_own)
        monkeypatch.setattr(Dice, "throw", lambda _, sides: self._face(sides))

    def _face(self, sides):
        self._rolls[self._roller] += bool(self._roller)
        return random.Random(f"{self._seed} {self._roller} {self._rolls[self._roller]}").randint(1, sides)

    def act(self, line):
        """Returns whether the two fights are still alike, which they are not once someone has run into it."""
        self._seed, seen = self.chance.random(), []
        for seat in (self.haunted, self.plain):
            self._rolls.clear()
            seen.append(_UNSEEN_IDS.sub("", shown(seat.act(self._for(seat, line)))))
        if [c.at for c in self.haunted.fight if not c.hidden] != [
            c.at for c in self.plain.fight
        ] or "runs into" in seen[0]:
            return False
        assert_alike(*seen, self.haunted)
        return True

    def _for(self, seat, line):
        """A button by its number among those that the plain fight has shown."""
        who, _, number = line.partition("> #")
        if not number or seat is self.plain:
            return line
        message, button = self.plain.buttons[int(number)]
        alike = [n for n, (m, b) in enumerate(self.plain.buttons) if _is_like(m, b, message, button)]
        theirs = [n for n, (m, b) in enumerate(seat.buttons) if _is_like(m, b, message, button)]
        return f"{who}> #{theirs[alike.index(int(number))]}"


def _is_like(message, button, other_message, other):
    return not message.private and not other_message.private and button["label"] == other["label"]


def set_up(twins, rules, lurker, *, on_map):
    for line in variant(cast(rules, on_map=on_map), 0):
        if HIDDEN not in line:
            twins.act(line)
    twins.haunted.act(f"gm> /encounter add name:{HIDDEN} hp:40 hidden:True attacks:claw +1 1d4 {LURKERS[lurker]}")
    name = next(creature.name for creature in twins.haunted.fight if creature.hidden)
    twins.haunted.act(f"gm> /condition add target:{name} condition:prone rounds:2")
    if on_map:
        twins.haunted.act(f"gm> /map place creature:{name} at:E5")


def play(room, monkeypatch, rules, seed, steps):
    """Returns how many actions were compared."""
    twins = WithAndWithout(room, monkeypatch, seed)
    set_up(twins, rules, [*LURKERS][seed % len(LURKERS)], on_map=seed % 2 == 0)
    for line in ("gm> /morale", "gm> /init roll", *["gm> /init next"] * 7):
        twins.act(line)
    improviser = Improviser(twins.plain, twins.chance, LEFT_OUT)
    for step in range(steps):
        line = improviser.line()
        is_private = "> #" in line and twins.plain.buttons[int(line.partition("#")[2])][0].private
        if not (is_private or " dice:" in line or twins.act(line)):
            return step
    for line in survey(twins.plain, ["Ogre"]):
        if "> #" not in line or not twins.plain.buttons[int(line.partition("#")[2])][0].private:
            twins.act(line)
        else:
            break
    return steps


@pytest.mark.parametrize("rules", RULESETS)
def test_players_see_the_same_with_and_without_it(room, monkeypatch, rules):
    compared, seeds = 0, iter(range(30))
    while compared < 120:
        with monkeypatch.context() as patches:
            compared += play(room, patches, rules, next(seeds), steps=40)


UNSEEN_DEEDS = (
    *("/damage target:{} amount:1", "/condition add target:{} condition:prone", "/map place creature:{} at:A1-J8"),
    *("/use actor:{} ability:dash", "/encounter add name:Wisp hp:3 hidden:True", "/encounter edit creature:{} ac:9"),
)
PLAYERS_DEEDS = ("/init next", "/damage target:Ogre amount:2", "/move to:B2", "/move to:A4", "/dismount")


@pytest.mark.parametrize("rules", RULESETS)
def test_a_player_undoes_and_redoes_whatever_the_gm_does_unseen(room, rules):
    seat, chance = Seat(room).set_up(rules, on_map=True), random.Random(rules)
    start = seat.game.export()

    def unseen():
        for deed in chance.sample(UNSEEN_DEEDS, chance.randint(0, 3)):
            seat.act(f"gm> {deed.format(HIDDEN)}")

    def seen():
        return [(c.name, c.hp, c.at) for c in seat.fight if not c.hidden], seat.fight.clock.round

    seat.act("gm> /init roll")
    for _ in range(25):
        before = seen()
        if seat.act(f"ana> {chance.choice(PLAYERS_DEEDS)}").is_private or seat.fight.questions:
            seat.act("gm> /encounter cancel" if seat.fight.questions else "gm> /init next")
            continue
        after = seen()
        for command, expected in (("undo", before), ("redo", after))[: chance.randint(1, 2)]:
            unseen()
            assert not seat.act(f"ana> /{command}").is_private, seat.script
            assert seen() == expected, seat.script
    while "Undone: Round 1" not in seat.act("gm> /undo").answer.text or seat.fight.clock.round:
        assert set(seat.fight.order) == seat.fight.creatures.keys(), seat.script
    assert seat.game.export() == start
