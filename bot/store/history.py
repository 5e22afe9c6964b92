"""Which changes /undo and /redo would reverse, worked out from the journal alone."""

from collections.abc import Iterable
from typing import Literal

from bot.store.journal import Kind


def to_reverse(history: Iterable[tuple[int, Kind, int]], direction: Literal["undo", "redo"]) -> list[int]:
    """A command goes together with its answers when nothing else came between. To redo is to reverse an undo."""
    done: list[tuple[int, list[int]]] = []
    undone: list[int] = []
    for revision, kind, origin in history:
        if kind == "undo":
            del done[-1:]
            undone.append(revision)
            continue
        del undone[-1 if kind == "redo" else 0 :]
        if kind == "answer" and done and done[-1][0] == origin:
            done[-1][1].append(revision)
        else:
            done.append((origin, [revision]))
    if direction == "redo":
        return undone[-1:]
    return done[-1][1] if done else []
