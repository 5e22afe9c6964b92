"""What an import yields: the sheets, what was left out of them, and the creatures that could not be read."""

from dataclasses import dataclass

from bot.errors import Refusal
from bot.model.stats import Stats

MAX_UPLOAD = 10 * 1024**2  # an export or a PDF can be larger than a text of creatures
MAX_RESULT = 20 * 1024**2  # bytes of sheets, which copies and counts can make far more of than the file has
_NAMES_IN_A_NOTE = 3


@dataclass(frozen=True, slots=True)
class Imported:
    creatures: list[Stats]
    format: str
    notes: list[list[str]]  # about each creature
    file_notes: list[str]
    refused: list[str]  # each creature that could not be read, with its place and the cause

    @property
    def left_out(self) -> list[str]:
        """Every note once, after the names of the creatures that it concerns."""
        names: dict[str, dict[str, None]] = {}
        for stats, notes in zip(self.creatures, self.notes, strict=True):
            for note in notes:
                names.setdefault(note, {})[stats.name] = None
        return [*self.refused, *self.file_notes, *(f"{_some([*some])}: {note}" for note, some in names.items())]

    def only(self, positions: list[int]) -> "Imported":
        """The bad creatures are not among those picked."""
        creatures, notes = [self.creatures[at] for at in positions], [self.notes[at] for at in positions]
        return Imported(creatures, self.format, notes, self.file_notes, [])


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _NAMES_IN_A_NOTE} more" if len(names) > _NAMES_IN_A_NOTE else ""
    return ", ".join(names[:_NAMES_IN_A_NOTE]) + more


def check_size(size: int, most: int = MAX_UPLOAD) -> None:
    if size > most:
        raise Refusal(f"An import can be {most // 1024**2} MB at most. Split the file.")
