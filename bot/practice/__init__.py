"""Fracas without a token: the real cogs on simcord's offline Discord, in a browser or a terminal."""
