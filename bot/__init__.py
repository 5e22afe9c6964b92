"""Fracas, a referee for tabletop combat manoeuvres."""
