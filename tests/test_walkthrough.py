"""Plays docs/walkthrough.md, and counts the work."""

import re
from collections import deque
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[1] / "docs" / "walkthrough.md").read_text("utf-8")
_, BY_BUTTONS, BY_TYPING = PAGE.split("\n## ")
MANOEUVRES = ("charge", "tumble", "overrun", "disarm", "climb", "dislodge", "threaten", "shove", "morale")


class Reader:
    def __init__(self, game):
        self.game, self.faces, self.rolls_low = game, deque(), False
        self.typed, self.pressed = [], []

    def throw(self, _sides):
        return 2 if self.rolls_low else self.faces.popleft()

    def play(self, section, *, ends_turns):
        lines = [line for line in section.splitlines() if line.startswith("| ") and not line.startswith("| Turn")]
        for turn, who, action, dice, says in ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines):
            while turn and self.game.fight.acting()[0].name != turn:
                assert ends_turns, f"it is not the turn of {turn}"
                self.game.play("gm> [End turn]\n? accepted")
            self.rolls_low = dice == "low"
            self.faces.extend(map(int, re.findall(r"\d+", dice)))
            text = self._act(who, action).text.replace("**", "")
            self.game.play("? accepted")
            assert says in text, action
            assert not re.search("out of turn|already used", text)
        assert not self.faces

    def _act(self, who, action):
        if action.startswith("`"):
            self.typed.append(action.strip("`").replace("@", ""))
            return self.game.play(f"{who}> {self.typed[-1]}")
        for label in re.findall(r"\*\*(.+?)\*\*", action):
            self.pressed.append(label)
            if " + " in label:
                message = self.game.case.last.messages[0]
                entries = [entry for entry in message.buttons if "value" in entry and entry["label"] in label]
                self.game.press(who, (message, entries[0] | {"values": [entry["value"] for entry in entries]}))
            else:
                self.game.play(f"{who}> [{label}]")
        return self.game.case.last


@pytest.fixture
def reader(game, monkeypatch):
    reader = Reader(game)
    monkeypatch.setattr("bot.dice.Dice.throw", lambda _, sides: reader.throw(sides))
    return reader


def test_by_buttons(reader):
    reader.play(BY_BUTTONS, ends_turns=False)
    assert all(command.startswith("/encounter add") for command in reader.typed)
    assert all(any(label.lower().startswith(name) for label in reader.pressed) for name in MANOEUVRES)
    assert len(reader.pressed) <= 75
    assert f"| {len(reader.typed)}, all of them set-up | {len(reader.pressed)}, ending turns included |" in PAGE


def test_by_typing(reader):
    reader.play(BY_TYPING, ends_turns=True)
    assert sum(command[1:].startswith(MANOEUVRES) for command in reader.typed) == len(MANOEUVRES)
    assert f"| {len(reader.typed)}, set-up included | {len(reader.pressed)}, and **End turn** |" in PAGE
