"""Geometry on the battle map. Nothing here changes a fight."""
