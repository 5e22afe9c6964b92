"""Creatures, encounters, turns, questions and narration: what every ruleset stands on."""
