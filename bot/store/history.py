"""Which changes /undo and /redo would reverse, and which are kept, worked out from the journal alone."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

UNDO_DEPTH = 500
MOST_CHANGES = 5000  # however much of them is undoing and redoing
HISTORY_BYTES = 8 * 2**20

# A "sheet" change brings in an edit of a saved character, which /undo passes over.
# A player's undo reaches past the GM's unseen changes: "beneath" them, or "through" them if they cannot stand without
# it. The origin of such an undo is the first revision that it reverses.
Kind = Literal["command", "answer", "undo", "undo beneath", "undo through", "redo", "sheet"]
Direction = Literal["undo", "redo"]


class Change(NamedTuple):
    revision: int
    kind: Kind
    origin: int
    size: int
    user: int = 0


def _stacks(history: Sequence[Change]) -> tuple[list[list[int]], list[int]]:
    """What can be undone and redone. A command goes together with its answers when nothing else came between."""
    done: list[tuple[int, list[int]]] = []
    undone: list[int] = []
    for revision, kind, origin, *_ in history:
        if kind.startswith("undo"):
            if kind == "undo":
                del done[-1:]
            elif kind == "undo beneath":
                done = [command for command in done if origin not in command[1]]
            else:
                done = [command for command in done if command[1][-1] < origin]
            undone.append(revision)
        elif kind != "sheet":
            del undone[-1 if kind == "redo" else 0 :]
            if kind == "answer" and done and done[-1][0] == origin:
                done[-1][1].append(revision)
            else:
                done.append((origin, [revision]))
    return [revisions for _, revisions in done], undone


def to_reverse(history: Sequence[Change], direction: Direction) -> list[int]:
    """To redo is to reverse an undo."""
    done, undone = _stacks(history)
    if direction == "redo":
        return undone[-1:]
    return done[-1] if done else []


def oldest_kept(history: Sequence[Change]) -> int:
    """Far enough back to undo UNDO_DEPTH commands, as room allows. The last command is always kept."""
    done, undone = _stacks(history)
    wanted = min([done[-UNDO_DEPTH][0], *undone]) if len(done) > UNDO_DEPTH else 0
    oldest, size = history[-1].revision, 0
    for change in reversed(history[-MOST_CHANGES:]):
        size += change.size
        if size > HISTORY_BYTES or change.revision < wanted:
            break
        oldest = change.revision
    # A command and its answers stay or go together.
    return next((revisions[0] for revisions in done if revisions[0] < oldest <= revisions[-1]), oldest)
