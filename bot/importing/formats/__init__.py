"""One reader per file format. Each returns a creature's fields as text, not yet checked."""
