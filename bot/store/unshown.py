"""Which changes are between their commit and their answer, kept where a crash of the process does not lose it."""

import contextlib
import mmap
import struct
from collections.abc import Iterator
from pathlib import Path

_SLOT = struct.Struct("<QQ")  # a channel and a revision, or zeros
_SLOTS = 1024
_BYTES = _SLOTS * _SLOT.size


class Unshown:
    """A second commit for each answer would double the flushes, so this is memory that the system writes back."""

    def __init__(self, memory: mmap.mmap | bytearray | None = None) -> None:
        self._memory = bytearray(_BYTES) if memory is None else memory
        self._free: list[int] = [*range(0, _BYTES, _SLOT.size)]

    def note(self, channel: int, revision: int) -> int | None:
        """Returns the slot to clear, or None if all are taken."""
        if not self._free:
            return None
        _SLOT.pack_into(self._memory, slot := self._free.pop(), channel, revision)
        return slot

    def clear(self, slot: int | None) -> None:
        if slot is not None:
            _SLOT.pack_into(self._memory, slot, 0, 0)
            self._free.append(slot)

    @contextlib.contextmanager
    def left_over(self) -> Iterator[dict[int, list[int]]]:
        """The revisions, by channel, that the last process left. They are forgotten once they have been dealt with."""
        revisions: dict[int, list[int]] = {}
        for channel, revision in _SLOT.iter_unpack(bytes(self._memory)):
            if channel:
                revisions.setdefault(channel, []).append(revision)
        yield revisions
        self._memory[:] = bytes(_BYTES)


@contextlib.contextmanager
def open_unshown(path: Path) -> Iterator[Unshown]:
    """On a disk that has no room for the file, the bot runs without it."""
    with contextlib.ExitStack() as opened:
        memory = None
        with contextlib.suppress(OSError):
            if not path.exists() or path.stat().st_size != _BYTES:
                path.write_bytes(bytes(_BYTES))
            memory = opened.enter_context(mmap.mmap(opened.enter_context(path.open("r+b")).fileno(), _BYTES))
        yield Unshown(memory)
