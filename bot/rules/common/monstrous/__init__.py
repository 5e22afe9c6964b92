"""The predicates and procedures that monsters need beyond the usual steps."""
