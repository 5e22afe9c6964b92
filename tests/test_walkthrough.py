"""Plays docs/walkthrough.md, and counts the work."""

from collections import deque
from pathlib import Path

PAGE = Path(__file__).parents[1] / "docs" / "walkthrough.md"
MANOEUVRES = ("/charge", "/tumble", "/overrun", "/disarm", "/climb", "/threaten", "/shove", "/morale")


def test_the_walkthrough(game, monkeypatch):
    lines = [line for line in PAGE.read_text("utf-8").splitlines() if line.startswith("| ")]
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines if not line.startswith("| Turn")]
    faces = deque()
    monkeypatch.setattr("bot.dice.rolling.random", type("Known", (), {"randrange": lambda sides: faces.popleft() - 1}))
    typed, clicks = [], 0
    for turn, who, action, dice, says in rows:
        while turn and game.fight.acting()[0].name != turn:
            game.play("gm> [End turn]\n? accepted")
        faces.extend(map(int, dice.split()))
        if action.startswith("`"):
            typed.append(action.strip("`").replace("@", ""))
            answer = game.play(f"{who}> {typed[-1]}\n? accepted")
        else:
            clicks += 1
            answer = game.play(f"{who}> [{action.strip('*')}]\n? accepted")
        assert says in answer.text.replace("**", ""), action
        assert "out of turn" not in answer.text
        assert "already used" not in answer.text
    assert not faces
    assert (len(typed), sum(command.startswith(MANOEUVRES) for command in typed), clicks) == (31, 9, 4)
