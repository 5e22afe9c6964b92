"""Procedures for the 5e spells that plain steps cannot describe. Each docstring words one for /lookup."""
