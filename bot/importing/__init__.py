"""Creatures from spreadsheets, stat blocks, character sheets and other programs' files."""
