"""Casting: the bundled spells, who can cast which, and /cast."""
