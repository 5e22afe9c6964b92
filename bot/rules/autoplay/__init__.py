"""Fracas playing the GM's creatures. `worth` weighs their options, `choosing` picks one, and `turns` acts."""

from bot.rules.autoplay.turns import play, take_over

__all__ = ["play", "take_over"]
