"""Two plain fighters for the rules' tests. Every score is 10, so a bare die is the total."""

import copy

BRAK = {
    "player": "ana",
    "hp": 30,
    "ac": 16,
    "attacks": "longsword +6 1d8+3 slashing; spear +6 1d6+3 piercing; shortbow +6 1d6+2 piercing",
}
THUG = {"hp": 100, "ac": 15, "attacks": "club +4 1d6+2 bludgeoning"}


def add(game, name, **options):
    typed = " ".join(f"{key}:{value}" for key, value in options.items() if value is not None)
    game.play(f"gm> /encounter add name:{name} {typed}")


def duel(game, brak=None, thug=None):
    """Ana's Brak against the GM's Bruiser, in free play. Brak hits on a 9 and Bruiser on a 12."""
    add(game, "Brak", **BRAK | {"initiative": 20} | (brak or {}))
    add(game, "Bruiser", **THUG | {"initiative": 10} | (thug or {}))
    return game


def give(game, target, *conditions):
    for condition in conditions:
        game.play(f"gm> /condition add target:{target} condition:{condition}")


def refused(game, line, reason):
    game.play(f"{line}\n? refused\n? says {reason}")


def stale(game, label):
    """A live button as it stays on a screen that never sees the message change."""
    return copy.deepcopy(game.button(label))


def edge_in(text, first=3, second=4):
    """How the d20 that was entered as `first` was rolled, with the greater `second` entered after it."""
    line = next(line for line in text.splitlines() if f"d20 ({first}✎" in line)
    return "advantage" if f"keeps {second}" in line else "disadvantage" if f"keeps {first}" in line else "plain"


def edge_of(game, command):
    return edge_in(game.play(f"gm> {command} dice:3 4").text)
