"""What a creature can do now, for the panel and for creatures that Fracas plays.

`listing` names what it has. `planning` finds whom each can be used on, by rehearsing the rule itself, so that no rule
is written twice.
"""
