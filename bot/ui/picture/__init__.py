"""The battle map as a picture and in words. Importing this loads Pillow, so do it only when a map is used."""

from bot.ui.picture.description import alt_text
from bot.ui.picture.drawing import draw
from bot.ui.picture.view import view_of

__all__ = ["alt_text", "draw", "view_of"]
