"""Rules and arithmetic that more than one ruleset uses."""
