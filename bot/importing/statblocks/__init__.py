"""Readers for stat blocks in each ruleset's printed notation."""
