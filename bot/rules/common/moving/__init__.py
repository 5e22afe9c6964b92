"""Movement. `walk` is the one procedure that moves a creature; the rest plan for it, pay for it or react to it."""
