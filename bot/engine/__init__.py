"""Scenes, stages, questions, checks, effects and turns: what every ruleset stands on."""
