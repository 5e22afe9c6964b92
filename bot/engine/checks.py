"""A die rolled by a creature, with every cause that bears on it."""

from collections.abc import Callable

from msgspec import Struct

from bot.dice import Dice, Face, Roll
from bot.model.creature import Creature
from bot.model.narration import reveal, secret, strong


class Check(Struct):
    who: Creature
    label: str
    base: int = 0
    modifiers: list[tuple[int, str]] = []
    advantages: list[str] = []
    disadvantages: list[str] = []
    dice: list[tuple[str, str]] = []  # added dice, such as 1d4, each with its cause
    sides: int = 20
    doomed: str = ""  # the condition that fails it with no roll
    least_face: int = 1  # a lower face counts as this
    rerolls_ones: bool = False  # once, on one die
    once_rolled: list[Callable[[], None]] = []  # ends what serves a single roll

    def add(self, amount: int, cause: str) -> None:
        if amount and cause:
            self.modifiers.append((amount, cause))

    def lean(self, toward: int, advantage: str, disadvantage: str) -> None:
        """Advantage above zero, disadvantage below."""
        if toward > 0:
            self.advantages.append(advantage)
        elif toward < 0:
            self.disadvantages.append(disadvantage)

    @property
    def edge(self) -> int:
        return bool(self.advantages) - bool(self.disadvantages)

    @property
    def modifier(self) -> int:
        return self.base + sum(amount for amount, _ in self.modifiers) if self.modifiers else self.base

    def roll(self, dice: Dice) -> "Rolled":
        edge = self.edge
        faces = [dice.face(self.sides), dice.face(self.sides)] if edge else [dice.face(self.sides)]
        if self.rerolls_ones and min(faces).number == 1:
            faces[faces.index(min(faces))] = dice.face(self.sides)
        kept = max(faces) if edge > 0 else min(faces)
        added = tuple((dice.roll(expression), cause) for expression, cause in self.dice) if self.dice else ()
        return self.showing(kept.number, tuple(faces), added)

    def showing(self, natural: int, faces: tuple[Face, ...] = (), added: tuple[tuple[Roll, str], ...] = ()) -> "Rolled":
        total = max(natural, self.least_face) + self.modifier
        for roll, _ in added:
            total += roll.total
        return Rolled(self, natural, total, faces, added)

    def terms(self) -> str:
        own = f" {self.base:+} {self.label}" if self.base or self.sides == 20 else f" for {self.label}"
        for amount, cause in self.modifiers:
            own += f" {amount:+} {cause}"
        return own

    def edges(self) -> str:
        if not (self.advantages or self.disadvantages):
            return ""
        sides = (("advantage", self.advantages), ("disadvantage", self.disadvantages))
        causes = " and ".join(f"{name} ({', '.join(causes)})" for name, causes in sides if causes)
        return f", with {causes}{'' if self.edge else ', which cancel'}"


class Rolled(Struct, frozen=True):
    check: Check
    natural: int
    total: int
    faces: tuple[Face, ...]
    added: tuple[tuple[Roll, str], ...]

    def describe(self, *, is_secret: bool) -> str:
        check = self.check
        kept = f", keeps {self.natural}" if len(self.faces) > 1 else ""
        kept += f", counts as {check.least_face}" if self.natural < check.least_face else ""
        die = f"{check.who}: d{check.sides} ({' and '.join(map(str, self.faces))}{kept})"
        bonus, edges = "", check.edges()
        for roll, cause in self.added:
            bonus += f" {roll.total:+} {cause} [{roll.text}]"
        full = f"{die}{check.terms()}{bonus} = {strong(self.total)}{edges}"
        if not is_secret:
            return full
        causes = (
            ", ".join(filter(None, (reveal(cause, gm=False) for _, cause in check.modifiers)))
            if check.modifiers
            else ""
        )
        public = f"{die} +? {check.label}{causes and f', counting {causes}'}{bonus}{edges}"
        return secret(full, "" if check.who.hidden else public)
