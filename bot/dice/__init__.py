"""Dice: reading them as people type them, rolling them, and their chances."""

from bot.dice.chances import distribution, mean
from bot.dice.notation import TERM, Part, checked, read_faces, split_comment, typed_parts
from bot.dice.results import ENTERED, Face, Roll
from bot.dice.rolling import Dice

__all__ = [
    "ENTERED",
    "TERM",
    "Dice",
    "Face",
    "Part",
    "Roll",
    "checked",
    "distribution",
    "mean",
    "read_faces",
    "split_comment",
    "typed_parts",
]
