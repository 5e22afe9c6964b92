"""What 3.5 gives a creature by its type, its classes and its feats, as data."""
