"""Read-only tables, one folder a ruleset. NOTICE.md gives their origins and licences."""
