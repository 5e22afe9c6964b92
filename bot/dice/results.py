"""What the dice showed."""

from msgspec import Struct

ENTERED = "✎"


class Face(Struct, frozen=True, order=True):
    number: int
    entered: bool = False

    def __str__(self) -> str:
        return f"{self.number}{ENTERED}" if self.entered else str(self.number)


class Roll(Struct, frozen=True):
    total: int
    on_dice: int  # what the dice alone show, without bonuses
    text: str  # such as "2d6 (3, 4) +2"
    faces: tuple[int, ...] = ()  # of the dice that count
